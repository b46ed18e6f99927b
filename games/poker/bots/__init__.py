"""Players that are programs. docs/writing-a-bot.md shows how to write one."""

from games.poker.bots.memory import FinishedHand, Player
from games.poker.bots.policy import Bot, Policy
from games.poker.bots.roster import bot_named, register
from games.poker.engine.hand.state import View

__all__ = ["Bot", "FinishedHand", "Player", "Policy", "View", "bot_named", "register"]
