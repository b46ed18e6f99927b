"""What every engine shares. Nothing here imports Django."""
