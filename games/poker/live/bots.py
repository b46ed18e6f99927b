"""Asking a bot at a table for its move."""

import logging
from contextlib import nullcontext

from games.kit.chance import secure_source
from games.kit.errors import InvalidInput
from games.lobby.throttling import gate
from games.poker.bots.policy import draw
from games.poker.bots.roster import BOTS, QUICK, plays
from games.poker.engine.betting.actions import Action
from games.poker.engine.table.config import TableConfig
from games.poker.engine.table.dealt_hand import DealtHand

logger = logging.getLogger(__name__)


def require_plays(bot: str, config: TableConfig) -> None:
    if not all(plays(bot, variant) for variant in config.variants):
        message = f"The bot “{bot}” plays only Hold'em. For Omaha, seat “casual” or “regular” in its place."
        raise InvalidInput(message, field="variant")


def bots_action(bot: str, hand: DealtHand, *, hurried: bool) -> Action:
    """The bot's action, or a check or fold if it breaks or is no longer installed.

    It raises `Busy` if there is no turn to think. A quick bot needs none for one move, but in a hurry a
    request makes dozens.
    """
    legal = hand.legal_actions()
    if bot not in BOTS:
        return legal.give_up
    with nullcontext() if bot in QUICK and not hurried else gate.THINKING.turn():
        try:
            action = draw(BOTS[bot](hand.state.view()), secure_source)
        except Exception:
            logger.exception("The bot %s failed, so it checks or folds", bot)
            return legal.give_up
    return legal.raise_near(action.to) if action.kind == "raise" else action
