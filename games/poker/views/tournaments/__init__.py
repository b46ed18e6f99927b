"""The pages of tournaments, and of clocks for real tables."""
