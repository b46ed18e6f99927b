"""Runs a table for the lobby: clocks, bots' turns and saving. The rules are in `engine.table`."""
