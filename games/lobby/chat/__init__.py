"""What players say to each other during a game."""
