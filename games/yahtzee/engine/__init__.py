"""Yahtzee without Django. The public names are in docs/python.md."""

from games.yahtzee.engine.coach import Option, advise, expected_score
from games.yahtzee.engine.dice import parse_dice
from games.yahtzee.engine.scoring import CATEGORIES, Position, yahtzee_scores

__all__ = ["CATEGORIES", "Option", "Position", "advise", "expected_score", "parse_dice", "yahtzee_scores"]
