"""A hand as a log of events with their amounts. The format is in docs/storage.md."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from games.kit.notation import write_cards
from games.poker.engine.betting import BOARD_SIZES, RIVER, Betting
from games.poker.engine.play import Cards, Play
from games.poker.engine.pots import build_pots
from games.poker.engine.settlement import compare, odd_chips

Equities = Callable[[Sequence[Cards], Cards], Sequence[float]]


class Happening(NamedTuple):
    kind: str
    data: Mapping[str, Any]

    @property
    def private_to(self) -> int | None:
        return self.data["seat"] if self.kind == "cards" else None


def tell(
    play: Play, names: Sequence[str], equities: Equities, muckers: Collection[int] = ()
) -> Iterator[Happening]:
    """All that has happened so far."""
    whole = play.betting
    betting = Betting(whole.starting_stacks, whole.posts, whole.big_blind)
    for post, paid in zip(betting.posts, betting.posted, strict=True):
        if paid:
            yield Happening("post", {"seat": post.seat, "amount": paid, "what": post.kind})
    for seat, hand in enumerate(play.hands):
        yield Happening("cards", {"seat": seat, "cards": write_cards(hand)})
    for turn in whole.turns:
        kind = "bet" if turn.action.kind == "raise" and not betting.bet else turn.action.kind
        to = betting.bets[turn.seat] + turn.paid
        betting.apply(turn.action)
        yield Happening(kind, {"seat": turn.seat, "amount": turn.paid, "to": to})
        if betting.street > turn.street:
            yield _gather(betting)
            yield _street(play, betting.street)
    if whole.to_act is None:
        yield from _end(play, names, equities, muckers)


def _end(
    play: Play, names: Sequence[str], equities: Equities, muckers: Collection[int]
) -> Iterator[Happening]:
    ending = play.ending(muckers)
    for seat, chips in ending.returned.items():
        yield Happening("return", {"seat": seat, "amount": chips})
    yield _gather(play.betting)
    for seat in ending.order:
        shows = seat in ending.shown
        yield (
            Happening("show", {"seat": seat, "cards": write_cards(play.hands[seat])})
            if shows
            else Happening("muck", {"seat": seat})
        )
    for street in range(play.betting.street, RIVER) if ending.order else ():
        shares = equities([play.hands[seat] for seat in ending.order], play.board[: BOARD_SIZES[street]])
        yield Happening(
            "equity", {"shares": [[seat, round(s, 4)] for seat, s in zip(ending.order, shares, strict=True)]}
        )
        yield _street(play, street + 1)

    for pot, paid in zip(ending.pots, ending.awards, strict=True):
        shown = {names[seat]: play.hands[seat] for seat in pot.eligible if seat in ending.shown}
        if len(shown) > 1:
            reason = (
                f"{compare(play.board, shown)[1]} {odd_chips({names[seat]: paid[seat] for seat in paid})}"
            )
        elif len(pot.eligible) > 1:
            reason = "No better hand was shown."
        else:
            reason = "Nobody else is in this pot." if ending.order else "Everybody else folded."
        told = {"amount": pot.amount, "eligible": list(pot.eligible), "awards": [*map(list, paid.items())]}
        yield Happening("pot", {**told, "reason": reason.strip()})


def _gather(betting: Betting) -> Happening:
    pots, _ = build_pots(betting.put_in, betting.still_in, betting.dead)
    return Happening("gather", {"pots": [pot.amount for pot in pots]})


def _street(play: Play, street: int) -> Happening:
    return Happening("board", {"run": 0, "cards": write_cards(play.board[: BOARD_SIZES[street]])})
