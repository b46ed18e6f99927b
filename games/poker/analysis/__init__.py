"""What a player's hands add up to: facts, searches and statistics. No Django."""
