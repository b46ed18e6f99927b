"""Saved games and their round logs."""
