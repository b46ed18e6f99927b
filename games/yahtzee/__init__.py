"""Yahtzee: scoring, playing, and a perfect coach."""
