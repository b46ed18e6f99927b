"""High Card and War without Django. docs/highcard.md is the lesson, and docs/python.md lists the names."""

from games.highcard.engine.game import CardGame
from games.highcard.engine.plugins import predictable
from games.highcard.engine.results import Lay, Outcome, RoundResult
from games.highcard.engine.state import GameState
from games.highcard.engine.strategies import View
from games.highcard.engine.table import Player

__all__ = ["CardGame", "GameState", "Lay", "Outcome", "Player", "RoundResult", "View", "predictable"]
