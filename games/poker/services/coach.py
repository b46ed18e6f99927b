"""The coach: a hint at the table, and a review of a hand afterwards."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile
from typing import NamedTuple

from games.kit.errors import IllegalMove
from games.kit.notation import parse_cards
from games.lobby.throttling.gate import costly
from games.poker.bots.coach import Advice, advise
from games.poker.bots.departures import Opponent
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import UNKNOWN, Board, CardNames, HandEvent, Post, Wager
from games.poker.engine.hand.state import View
from games.poker.engine.table.view import TableView
from games.poker.engine.variants import HOLDEM, Variant
from games.poker.histories.following import follow, opening
from games.poker.histories.history import HandHistory
from games.poker.solver.marking import IN_THE_MIX

MOST_REVIEWED = 12
VERDICTS = {"blunder": 5, "mistake": 1, "inaccuracy": 0.1}
"""Each with its least cost, in big blinds."""
USUAL_DEPTH = 100
"""In big blinds, for a stack that the file does not give."""


class Turn(NamedTuple):
    view: View
    """What the player could see."""
    taken: Action | None
    """None if they are still to act."""


class Reviewed(NamedTuple):
    """One decision, and what the coach makes of it."""

    view: View
    taken: Action
    advice: Advice

    @property
    def verdict(self) -> str:
        """A word for its cost, if that is known. A choice that the shark often makes is good."""
        if self.advice.cost is None:
            return ""
        if self.advice.mix.get(self.taken, 0) >= IN_THE_MIX:
            return "good"
        blinds = self.advice.cost / self.view.betting.big_blind
        return next((word for word, least in VERDICTS.items() if blinds >= least), "good")


class Review(NamedTuple):
    decisions: Sequence[Reviewed]
    lost_track: bool
    """Whether the hand goes on in a way that the coach cannot follow."""


def can_advise(view: TableView) -> bool:
    """Whether the hand on the table is of a kind that the coach knows."""
    return not _unknown(view.variant, view.limit, view.events)


def what_is_unknown(hand: HandHistory) -> str:
    """What the coach does not know in a hand, such as `Omaha` or `bomb pots`. Empty if it knows it all."""
    return _unknown(hand.variant, hand.limit, hand.events)


def _unknown(variant: Variant, limit: Limit, events: Sequence[HandEvent]) -> str:
    """The shark's charts and solves are for no-limit Hold'em with two blinds and one board."""
    if variant != HOLDEM:
        return variant.label
    if limit is not Limit.NO:
        return "pot limit"
    posts = {event.kind for event in events if isinstance(event, Post)}
    if PostKind.BOMB_POT in posts:
        return "bomb pots"
    if PostKind.STRADDLE in posts:
        return "straddles"
    return "play on two boards" if plays_on_two_boards(events) else ""


def plays_on_two_boards(events: Sequence[HandEvent]) -> bool:
    """Running it twice does not count, since that comes after the last decision."""
    from_second_board = dropwhile(lambda event: not (isinstance(event, Board) and event.run), events)
    return any(isinstance(event, Wager) for event in from_second_board)


def stacks_of(hand: HandHistory) -> list[int]:
    """With a guess for each that the file does not give."""
    guess = max(USUAL_DEPTH * hand.big_blind, hand.pot)
    return [guess if stack is None else stack for stack in hand.stacks]


def hint(view: TableView, opponents: Mapping[int, Opponent]) -> Advice | None:
    """Advice for a lone player's turn. It is worked out from their own view, so it can hold nothing else."""
    if not view.your_turn or not view.you or not view.you.alone or view.your_seat is None:
        return None
    if not can_advise(view):
        return None
    *_, current = _turns(
        view.events,
        stacks=view.starting_stacks,
        big_blind=view.blinds.big_blind,
        seat=view.your_seat,
        hole_cards=view.cards,
    )
    with costly():
        return advise(current.view, opponents=opponents)


def review(hand: HandHistory) -> Review:
    """The coach's advice on each of your own decisions."""
    if hand.you is None:
        return Review([], lost_track=False)
    if hand.you not in hand.cards or what_is_unknown(hand):
        return Review([], lost_track=True)

    turns = _turns(
        hand.events,
        stacks=stacks_of(hand),
        big_blind=hand.big_blind,
        seat=hand.you,
        hole_cards=hand.cards[hand.you],
    )
    made, lost_track = [], False
    try:
        for view, taken in turns:
            if taken:
                made.append((view, taken))
    except IllegalMove:
        lost_track = True
    with costly():
        decisions = [Reviewed(view, taken, advise(view, taken)) for view, taken in made[:MOST_REVIEWED]]
    return Review(decisions, lost_track)


def _turns(
    events: Sequence[HandEvent], *, stacks: Sequence[int], big_blind: int, seat: int, hole_cards: CardNames
) -> Iterator[Turn]:
    """Each turn of one seat. It raises `IllegalMove` where the hand can be followed no further."""
    betting = opening(stacks, big_blind, events)
    cards = parse_cards(" ".join(hole_cards))
    board = ""
    for event, action in follow(betting, events):
        if isinstance(event, Board):
            is_run_again_too_soon = event.run > 0 and betting.to_act is not None
            if UNKNOWN in event.cards or is_run_again_too_soon:
                raise IllegalMove("The coach needs one board, and all its cards.")
            board = " ".join(event.cards)
        elif isinstance(event, Wager) and event.seat == seat:
            # `after` with no actions is a copy, which the rest of the hand leaves alone.
            yield Turn(View(cards, parse_cards(board), betting.after()), taken=action)
    if betting.to_act == seat:
        yield Turn(View(cards, parse_cards(board), betting), taken=None)
