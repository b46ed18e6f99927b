"""What poker's API routes take and give."""
