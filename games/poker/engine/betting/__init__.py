"""Betting and pots. Nothing here knows a card, so all of it is public."""
