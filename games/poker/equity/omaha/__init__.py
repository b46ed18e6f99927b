"""Equity in Omaha, where a player has four known cards or four at random."""
