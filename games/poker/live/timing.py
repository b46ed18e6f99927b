"""When a table's next step falls due."""

from games.poker.engine.table.moves import Waiting
from games.poker.records import LiveTable, Pace

BOT_SECONDS = {Pace.SLOW: 2.0, Pace.NORMAL: 1.0, Pace.FAST: 0.4, Pace.INSTANT: 0.0}
RUN_OUT_SECONDS, RESULT_SECONDS, SHOWDOWN_SECONDS = 1.8, 3.0, 6.5
"""At the normal pace. A quicker one shortens them."""
AGREEMENT_SECONDS = 8
"""To agree to run it twice."""


def seconds_until_step(live: LiveTable) -> float | None:
    """None if only a person can move things on."""
    table, bot_seconds = live.table, BOT_SECONDS[live.pace]
    match table.waiting_for():
        case Waiting.PLAYERS:
            return None
        case Waiting.PERSON:
            return table.time_bank or table.config.clock or None
        case Waiting.AGREEMENT:
            return AGREEMENT_SECONDS
        case Waiting.ABSENT_PLAYER:
            return 0
        case Waiting.BOT:
            return bot_seconds
        case Waiting.RUN_OUT:
            return RUN_OUT_SECONDS * min(bot_seconds, 1)
        case Waiting.DEAL | Waiting.DIRECTOR:
            if not table.hands_dealt or (table.is_directed and live.pace is Pace.INSTANT):
                return 0
            was_shown_down = table.hand is not None and len(table.hand.betting.still_in) > 1
            return (SHOWDOWN_SECONDS if was_shown_down else RESULT_SECONDS) * min(bot_seconds + 0.3, 1)
