"""Asking a bot at a table for its move, and letting the shark watch the others."""

import logging
from contextlib import nullcontext
from dataclasses import replace

from games.kit.chance import secure_source
from games.kit.errors import InvalidInput
from games.lobby.throttling import gate
from games.poker.bots.departures import Opponent
from games.poker.bots.habits.notes import Notebook
from games.poker.bots.policy import draw
from games.poker.bots.roster import BOTS, QUICK, SHARK, plays, sharks_mix
from games.poker.engine.betting.actions import Action
from games.poker.engine.table.config import TableConfig
from games.poker.engine.variants import HOLDEM
from games.poker.records import LiveTable

logger = logging.getLogger(__name__)


def require_plays(bot: str, config: TableConfig) -> None:
    if not all(plays(bot, variant) for variant in config.variants):
        message = f"The bot “{bot}” plays only Hold'em. For Omaha, seat “casual” or “regular” in its place."
        raise InvalidInput(message, field="variant")


def bots_action(bot: str, live: LiveTable, *, hurried: bool) -> Action:
    """The bot's action, or a check or fold if it breaks or is no longer installed.

    It raises `Busy` if there is no turn to think. A quick bot needs none for one move, but in a hurry a
    request makes dozens.
    """
    hand = live.table.hand
    assert hand
    legal = hand.legal_actions()
    if bot not in BOTS:
        return legal.give_up
    with nullcontext() if bot in QUICK and not hurried else gate.THINKING.turn():
        try:
            view = replace(hand.state.view(), prizes=_prizes(live))
            notes = {seat: each.notes for seat, each in opponents(live).items()}
            action = draw(sharks_mix(view, notes) if bot == SHARK else BOTS[bot](view), secure_source)
        except Exception:
            logger.exception("The bot %s failed, so it checks or folds", bot)
            return legal.give_up
    return legal.raise_near(action.to) if action.kind == "raise" else action


def opponents(live: LiveTable) -> dict[int, Opponent]:
    """Those in the hand of whom something is known, by hand seat."""
    table = live.table
    return {
        seat: Opponent(table.players[number].name, live.notebook.on(number))
        for seat, number in enumerate(table.hand.players if table.hand else ())
        if number in live.notebook.players
    }


def watch(live: LiveTable) -> None:
    """Learn from the hand that has just ended, if a shark is here, or somebody who may ask the coach."""
    table, hand = live.table, live.table.hand
    has_shark = any(player.bot == SHARK for player in table.seated.values())
    if (
        not hand
        or hand.variant is not HOLDEM
        or hand.is_double_board
        or not (has_shark or table.has_one_person)
    ):
        return
    watched = {
        seat: hand.players[seat]
        for seat, player in enumerate(table.dealt_in)
        if player.bot != SHARK and (has_shark or player.bot)
    }
    state = hand.state
    shown = {seat: state.hands[seat] for seat in state.ending(hand.muckers).shown}
    try:
        live.notebook.add(watched, hand.betting, state.board, shown)
    except Exception:
        logger.exception("The shark could not learn from a hand, so it starts afresh")
        live.notebook = Notebook()


def _prizes(live: LiveTable) -> tuple[float, ...]:
    """Somebody who has just been moved here may sit a hand out, and the stacks then do not tell it all."""
    note = live.tournament
    return note.prizes if note and note.players_left == len(live.table.dealt_in) else ()
