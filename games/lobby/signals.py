"""For a game that keeps more about its saved games. Both are sent inside the transaction."""

from django.dispatch import Signal

game_saved = Signal()
"""With the `draft`, and the stored `game`."""
game_dropped = Signal()
"""With the stored `game`, and the `visitor` who has taken it off their list."""
