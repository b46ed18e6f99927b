"""Compiled loops for playing in bulk."""
