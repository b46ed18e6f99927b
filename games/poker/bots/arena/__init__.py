"""Bots against each other on duplicate deals."""
