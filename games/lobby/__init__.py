"""What all games share: visitors, saved games, round logs and limits. It imports no game."""
