"""A game that people play, or keep score of."""
