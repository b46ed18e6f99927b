"""What a server process does between requests: it tells listeners of changes, and makes steps on time."""
