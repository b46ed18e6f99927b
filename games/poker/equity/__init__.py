"""How often a hand or a range wins. The public names are in docs/python.md."""

from games.poker.equity.calculator import equity
from games.poker.equity.ranges import Range
from games.poker.equity.summary import Equity, PlayerEquity

__all__ = ["Equity", "PlayerEquity", "Range", "equity"]
