"""One moment of a game, as `highcard/felt.html` and `highcard/log.html` draw it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.highcard import wording
from games.highcard.engine.rules import Rules
from games.highcard.live.view import HighCardView
from games.highcard.records import Battles, Counts, Deal, Round
from games.kit.words import counted


@dataclass(frozen=True)
class DrawnSeat:
    number: int
    name: str
    held: int
    points: str
    won: bool


@dataclass(frozen=True)
class Scene:
    round_number: int
    """0 for the deal."""
    caption: str
    battles: Battles
    pot: int
    """Cards that wait for a winner."""
    seats: Sequence[DrawnSeat]


@dataclass(frozen=True)
class LogRow:
    number: int
    battles: Battles
    caption: str


def after(entry: Deal | Round, names: Sequence[str], rules: Rules) -> Scene:
    """The table just after the deal or a round."""
    played = entry if isinstance(entry, Round) else None
    winner = played.winner if played else None
    return Scene(
        round_number=played.number if played else 0,
        caption=wording.caption(names, entry),
        battles=played.battles if played else (),
        pot=entry.counts.pot if winner is None else 0,
        seats=_seats(names, rules, counts=entry.counts, winner=winner),
    )


def in_play(view: HighCardView, names: Sequence[str]) -> Scene:
    """The table now: a war that is under way, or else the latest round."""
    latest, rules = view.recent[-1], view.setup.rules
    before = after(latest, names, rules)
    if not view.war:
        return before
    return Scene(
        round_number=before.round_number + 1,
        caption="War!",
        battles=view.war,
        pot=view.pot,
        seats=_seats(names, rules, counts=latest.counts._replace(hands=list(view.hand_sizes)), winner=None),
    )


def log_rows(names: Sequence[str], rounds: Iterable[Round]) -> list[LogRow]:
    return [LogRow(each.number, each.battles, wording.caption(names, each)) for each in rounds]


def _seats(names: Sequence[str], rules: Rules, *, counts: Counts, winner: int | None) -> list[DrawnSeat]:
    def points(seat: int) -> str:
        has_piles = rules.winnings == "pile"
        if counts.scores and (has_piles or rules.scoring == "value"):
            return counted(counts.scores[seat], "point")
        return f"{counts.piles[seat]:,} won" if has_piles else ""

    return [
        DrawnSeat(number=seat, name=name, held=counts.hands[seat], points=points(seat), won=seat == winner)
        for seat, name in enumerate(names)
    ]
