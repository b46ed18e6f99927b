"""Clubs: the same people, night after night. docs/clubs.md describes them."""
