"""Players that are programs. docs/bots.md shows how to write one."""

from games.poker.bots.policy import Bot, Policy
from games.poker.bots.roster import bot_named, register
from games.poker.engine.hand.state import View

__all__ = ["Bot", "Policy", "View", "bot_named", "register"]
