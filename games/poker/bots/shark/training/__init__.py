"""What `cardsite train` does."""
