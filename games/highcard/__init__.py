"""High Card, War and their variations."""
