"""Tournaments, played here or at real tables. The hands themselves are `engine.table`'s."""
