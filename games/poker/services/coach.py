"""Hints and reviews."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.kit.errors import IllegalMove
from games.kit.notation import parse_cards
from games.lobby.gate import costly
from games.lobby.live.records import Glimpse
from games.poker.bots.coach import Advice, advise
from games.poker.engine.actions import Action
from games.poker.engine.play import View
from games.poker.engine.scene import BOMB_POT, UNKNOWN
from games.poker.engine.telling import Happening
from games.poker.histories import Hand
from games.poker.histories.following import follow, opening
from games.poker.histories.hand import Cards

MOST_REVIEWED = 12
USUAL_DEPTH = 100
"""In big blinds, for a stack that the file does not give."""


class Reviewed(NamedTuple):
    view: View
    taken: Action
    advice: Advice


class Review(NamedTuple):
    decisions: Sequence[Reviewed]
    lost_track: bool
    """Whether the hand goes on in a way that the coach cannot follow."""


def hint(live: Glimpse) -> Advice | None:
    """It is worked out from the player's own view, so it can hold nothing else."""
    view = live.view
    if not view["your_turn"] or not view["you"]["alone"]:
        return None
    events = [Happening(each["kind"], each) for each in view["events"]]
    own = next(data for kind, data in events if kind == "cards")
    *_, (now, _) = _turns(
        view["starting_stacks"], view["blinds"]["big_blind"], events, own["seat"], own["cards"]
    )
    with costly():
        return advise(now)


def review(hand: Hand) -> Review:
    """Your own decisions."""
    if (
        hand.you is None
        or hand.you not in hand.cards
        or any(data.get("what") == BOMB_POT for _, data in hand.events)
    ):
        return Review([], lost_track=hand.you is not None)
    stacks = [
        max(USUAL_DEPTH * hand.big_blind, hand.pot) if stack is None else stack for stack in hand.stacks
    ]
    own, lost_track = [], False
    try:
        for view, taken in _turns(stacks, hand.big_blind, hand.events, hand.you, hand.cards[hand.you]):
            own += [(view, taken)] if taken else []
    except IllegalMove:
        lost_track = True
    with costly():
        return Review(
            [Reviewed(view, taken, advise(view, taken)) for view, taken in own[:MOST_REVIEWED]], lost_track
        )


def _turns(
    stacks: Sequence[int], big_blind: int, events: Sequence[Happening], seat: int, held: Cards
) -> Iterator[tuple[View, Action | None]]:
    """Each turn of the seat, as it stood then, and what was done."""
    betting, cards, board = opening(stacks, big_blind, events), parse_cards(" ".join(held)), ""
    for (kind, data), action in follow(betting, events):
        if kind == "board":
            if UNKNOWN in data["cards"] or (data["run"] and betting.to_act is not None):
                raise IllegalMove("The coach needs one board, and all its cards.")
            board = " ".join(data["cards"])
        elif action and data["seat"] == seat:
            yield View(cards, parse_cards(board), betting.after()), action
    if betting.to_act == seat:
        yield View(cards, parse_cards(board), betting), None
