"""One round of betting among any number of players, before the flop or after it."""
