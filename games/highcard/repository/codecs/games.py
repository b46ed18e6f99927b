"""A saved game, and its line in a list."""

from collections.abc import Sequence

from games.highcard import wording
from games.highcard.engine.decks import write_card
from games.highcard.records import AMONG_BOTS, Deal, End, Entry, GameLog, Round
from games.highcard.repository.codecs.entries import read_deal, read_end, read_round, write_entry
from games.highcard.repository.codecs.setups import read_setup, write_setup
from games.kit.versions import require_readable
from games.lobby.saved.records import Draft, Record, Result

VERSION = 1
CARDS_IN_PREVIEW = 6


def write_bot_game(log: GameLog, seed: int) -> Draft:
    entries: list[Entry] = [log.deal, *log.rounds, log.end]
    return Draft(
        game="highcard",
        kind=AMONG_BOTS,
        format_version=VERSION,
        title=f"{wording.title(log.setup)} for {len(log.names)}",
        names=log.names,
        setup={**write_setup(log.setup), "seed": str(seed)},
        log=[write_entry(entry) for entry in entries],
        result=write_result(log.names, latest=log.rounds[-1] if log.rounds else log.deal, end=log.end),
    )


def read_log(record: Record) -> GameLog:
    """A finished game of either kind."""
    require_readable(record.format_version, newest=VERSION, what="This game")
    return GameLog(
        names=record.names,
        setup=read_setup(record.setup),
        deal=next(read_deal(event.data) for event in record.log if event.kind == "deal"),
        rounds=[read_round(event.data) for event in record.log if event.kind == "round"],
        end=next(read_end(event.data) for event in record.log if event.kind == "end"),
    )


def read_seed(record: Record) -> str | None:
    """None for a game with people."""
    return record.setup.get("seed")


def write_result(names: Sequence[str], *, latest: Deal | Round, end: End | None) -> Result:
    """What lists show of a game. `names` are the seats' names now, and `end` is None while it is in play."""
    last_battle = latest.battles[-1] if isinstance(latest, Round) else ()
    preview = {"cards": [write_card(lay.up) for lay in last_battle[:CARDS_IN_PREVIEW]]}
    if end is None:
        rounds_played = latest.number if isinstance(latest, Round) else 0
        return Result(f"Round {rounds_played + 1:,}", preview=preview)
    winners = [] if end.winner is None else [names[end.winner]]
    return Result(wording.verdict(names, end), winners, preview=preview)
