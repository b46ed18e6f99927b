"""Making a spot of a hand that was played: its pot, its stacks, its sizes, and ranges from its action."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

import numpy as np

from games.kit.cards import Card
from games.kit.errors import IllegalMove, InvalidInput
from games.kit.notation import parse_cards
from games.lobby.throttling.gate import costly
from games.poker.bots.shark.player import READER
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.betting.rules import PREFLOP, Betting
from games.poker.engine.hand.events import UNKNOWN, Board, Wager
from games.poker.engine.variants import HOLDEM
from games.poker.equity import Range
from games.poker.equity.combos import Floats, number_of
from games.poker.histories.following import follow, opening
from games.poker.histories.history import HandHistory
from games.poker.services import coach
from games.poker.services.solver import solving
from games.poker.services.solver.presets import TREES
from games.poker.solver.answer import Question
from games.poker.solver.betting import Kind, Point, action_name, after_deal, choices, start_of
from games.poker.solver.estimate import TooLarge
from games.poker.solver.marking import Played
from games.poker.solver.sizes import MOST_SIZES, Size, Unit
from games.poker.solver.spot import FLOP, RIVER, STREETS, TURN, Spot

WEIGHT_STEP = 0.05
NEAR = Decimal("1.35")
"""A usual size gives way to a real one that is within this factor of it."""


@dataclass
class _Start:
    """A street that began heads-up, with chips behind."""

    betting: Betting
    board: tuple[Card, ...]
    steps: list[Action | Card]
    """All that happened from there on."""


def solvable_streets(hand: HandHistory, seat: int | None = None) -> list[str]:
    """With a seat, only those in which it is one of the two."""
    return [street for street, start in _starts(hand).items() if seat in (None, *start.betting.still_in)]


def question_from(hand: HandHistory, street: str) -> Question:
    """Its tree has every size that was really bet, and as many usual ones as the site has room for."""
    if not (start := _starts(hand).get(street)):
        message = (
            "Only a street of no-limit Hold'em that began with two players and chips behind can be solved."
        )
        raise InvalidInput(message, field="street")
    betting, seats = start.betting, start.betting.still_in
    cards = parse_cards(" ".join(hand.cards.get(hand.you, ()))) if hand.you in seats else ()
    player = seats.index(hand.you) if hand.you in seats else 0
    as_read = _as_bomb_pot(betting) if hand.is_bomb_pot else betting
    with costly():
        weights = READER.read(as_read, start.board)[0].ranges[seats]
        ranges = [_as_text(weights[each].tobytes(), cards if each == player else ()) for each in range(2)]
    bare = Spot.parse(
        ranges=ranges,
        board=" ".join(map(str, start.board)),
        pot=betting.pot,
        stack=min(betting.stacks[seat] for seat in seats),
        bets={},
    )
    real, line = _with_real_sizes(bare, start.steps)
    for spot in _trees(real):
        with suppress(TooLarge):
            solving.storable_size_of(spot)
            break
    played = Played(line=line, player=player, cards=cards, decimals=hand.decimals)
    return Question(spot=spot, ranges=ranges, target=solving.CLOSER_TARGETS[spot.street], played=played)


def _starts(hand: HandHistory) -> dict[str, _Start]:
    if hand.variant != HOLDEM or hand.limit is not Limit.NO or coach.plays_on_two_boards(hand.events):
        return {}
    starts: dict[str, _Start] = {}
    betting = opening(coach.stacks_of(hand), hand.big_blind, hand.events)
    # With nobody all-in, a record that has no more betting has reached the table's cap.
    last = max((at for at, event in enumerate(hand.events) if isinstance(event, Wager)), default=0)
    with suppress(IllegalMove):
        for event, action in follow(betting, hand.events[: last + 1]):
            board: tuple[Card, ...] = ()
            if isinstance(event, Board):
                if event.run or UNKNOWN in event.cards:
                    break
                board = parse_cards(" ".join(event.cards))
            if step := action or (board and board[-1]):
                for start in starts.values():
                    start.steps.append(step)
            if board and betting.to_act is not None and len(betting.still_in) == 2:
                starts[STREETS[len(board) - 3]] = _Start(betting.after(), board, [])
    return starts


def _as_bomb_pot(betting: Betting) -> Betting:
    """A record has antes and a round of checks, which would be read as weak hands."""
    posts = [post._replace(kind=PostKind.BOMB_POT) for post in betting.posts]
    actions = [turn.action for turn in betting.turns if turn.street > PREFLOP]
    return Betting(betting.starting_stacks, posts, betting.big_blind).after(*actions)


@lru_cache(maxsize=16)
def _as_text(weights: bytes, own: tuple[Card, ...]) -> str:
    """In round weights. The player's real cards are always in, so that they have an answer."""
    rounded: Floats = np.round(np.frombuffer(weights) / WEIGHT_STEP) * WEIGHT_STEP
    if own:
        rounded[number_of(own)] = max(rounded[number_of(own)], WEIGHT_STEP)
    return str(Range(rounded.round(2)))


def _with_real_sizes(spot: Spot, steps: Sequence[Action | Card]) -> tuple[Spot, list[str]]:
    """The spot with each size that was bet, and the steps as a line of its tree."""
    point, line = start_of(spot, spot.street), []
    for step in steps:
        if isinstance(step, Card):
            if point.kind is not Kind.DEAL:
                break
            point = after_deal(spot, point)
            line.append(str(step))
            continue
        total = min(step.to, spot.stack - point.earlier)
        if total > point.higher and len(spot.raises) < MOST_SIZES // 2:
            spot = _with_size(spot, point, total)
        stay = "call" if point.higher else "check"
        names = (
            ["fold"]
            if step.kind == "fold"
            else [stay]
            if total <= point.higher
            else [f"bet {total}", f"raise {total}"]
        )
        onward = {action_name(point, choice): choice for choice in choices(spot, point)}
        if not (name := next((name for name in names if name in onward), "")):
            break
        point = onward[name]
        line.append(name)
    return spot, line


def _with_size(spot: Spot, point: Point, total: int) -> Spot:
    """Add the size with the fewest decimals that comes to this total, unless the tree has the total."""
    if any(choice.higher == total for choice in choices(spot, point)):
        return spot
    faced, behind = point.higher, spot.stack - point.earlier
    pot = spot.pot + 2 * (point.earlier + faced)
    unit, exact = (Unit.BET, Decimal(total) / faced) if faced else (Unit.POT, Decimal(100 * total) / pot)
    rounded = (Size(unit, round(exact, places)) for places in range(10))
    size = next((each for each in rounded if each.number and each.total(faced, pot, behind) == total), None)
    size = Size(Unit.STACK) if total == behind or not size else size
    if faced:
        return replace(spot, raises=(*spot.raises, size))
    return replace(
        spot, bets=tuple((size,) if street == point.street else each for street, each in enumerate(spot.bets))
    )


def _trees(real: Spot) -> Iterator[Spot]:
    """From the largest to the smallest."""
    for name in ("medium", "small"):
        *typed, raises = TREES[name][real.street]
        yield replace(
            real,
            bets=tuple(map(_beside, real.bets, typed)),
            raises=real.raises or _beside((), raises),
        )
    usual = [_beside((), text) for text in TREES["small"][real.street][:3]]
    for last in (RIVER, TURN, FLOP):
        bets = (sizes or (usual[street] if street <= last else ()) for street, sizes in enumerate(real.bets))
        yield replace(real, bets=tuple(bets))


def _beside(real: Sequence[Size], usual: str) -> tuple[Size, ...]:
    def is_near(size: Size, other: Size) -> bool:
        return size.unit is other.unit and other.number / NEAR <= size.number <= other.number * NEAR

    sizes = [Size.parse(text, is_raise=True) for text in usual.replace(",", " ").split()]
    kept = [size for size in sizes if not any(is_near(size, other) for other in real)]
    return tuple(sorted([*real, *kept], key=lambda size: (size.unit is Unit.STACK, size.number)))
