"""What Hold'em's API routes take and give."""
