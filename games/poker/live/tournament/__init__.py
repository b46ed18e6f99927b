"""Runs tournaments and clocks for the lobby. The rules are in `engine.tournament`."""
