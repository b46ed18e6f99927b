"""Following a line of actions and cards through a solution."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from games.kit.cards import Card
from games.kit.errors import IllegalMove, InvalidInput, blame
from games.kit.notation import parse_cards
from games.kit.words import listed, quote
from games.poker.engine.betting.actions import Action
from games.poker.equity.combos import Floats, weights_met
from games.poker.solver.betting import Kind, Point, action_name, after_deal, choices, start_of
from games.poker.solver.reading import Deal
from games.poker.solver.spot import Spot
from games.poker.solver.street import Street

LONGEST_LINE = 1000
RARE = 0.002
Later = Callable[[tuple[Deal, ...], Spot], Street]
"""From the deals so far and the spot that they make, the street that begins there."""


@dataclass(frozen=True, eq=False)
class Position:
    """Somewhere in a solution."""

    street: Street
    later: Later
    node: int = 0
    deals: tuple[Deal, ...] = ()
    line: tuple[str, ...] = ()
    """As the solver writes it."""
    is_rare: bool = False
    """Whether the line has an action that is so seldom taken that the solve says little of what follows."""

    @property
    def point(self) -> Point:
        return self.street.point(self.node)

    @property
    def board(self) -> tuple[Card, ...]:
        return self.street.spot.board

    @property
    def pot(self) -> int:
        """With this street's bets."""
        return self.street.spot.pot + self.point.higher + self.point.lower

    @cached_property
    def actions(self) -> list[str]:
        return list(self.street.round.actions(self.node))

    @cached_property
    def chances(self) -> Floats:
        return self.street.chances_at(self.node)

    @cached_property
    def values(self) -> Floats:
        return self.street.values_at(self.node)

    @cached_property
    def weights(self) -> Floats:
        return self.street.weights_at(self.node)

    @cached_property
    def meetings(self) -> Floats:
        """For each combo of the player to act, the weight of the deals in which they hold it here."""
        return np.asarray(self.weights[self.point.kind] * weights_met(self.weights[1 - self.point.kind]))

    @cached_property
    def frequencies(self) -> Floats:
        """How often each action is taken here."""
        return self.chances @ self.meetings / max(float(self.meetings.sum()), 1e-300)

    def cost(self, combo: int, action: str) -> float | None:
        """The chips that an action gives up against the combo's best, or None if the solve cannot say."""
        values = self.values[:, combo]
        if not self.street.spot.weights[self.point.kind, combo] or np.isnan(values).any():
            return None
        return float(values.max() - values[self.actions.index(action)])

    def after(self, step: str) -> "Position":
        """The position after an action, as the referee takes them, or a card."""
        if self.point.kind is Kind.DEAL:
            card = _card(step)
            deals = (*self.deals, (self.node, card))
            street = self.later(deals, self.street.next_spot(self.node, card))
            return replace(self, street=street, node=0, deals=deals, line=(*self.line, str(card)))
        name = action_name(self.point, _chosen(self.street.spot, self.point, step))
        is_rare = self.is_rare or bool(self.frequencies[self.actions.index(name)] < RARE)
        node = self.street.round.actions(self.node)[name]
        return replace(self, node=node, line=(*self.line, name), is_rare=is_rare)

    def along(self, line: Sequence[str]) -> Iterator["Position"]:
        """This position, and the one after each step."""
        require_line(line)
        yield (position := self)
        for number, step in enumerate(line):
            with blame(f"line.{number}"):
                position = position.after(step)
            yield position


def require_line(line: Sequence[str]) -> None:
    if isinstance(line, str) or len(line) > LONGEST_LINE:
        raise InvalidInput(f"A line is a list of up to {LONGEST_LINE:,} actions and cards.", field="line")


def require_decision(point: Point) -> None:
    if not point.is_decision:
        why = "a card is to come" if point.kind is Kind.DEAL else "the hand is over"
        raise InvalidInput(f"The line must end at a decision, but {why}.", code="no_decision", field="line")


def check_line(spot: Spot, line: Sequence[str]) -> Point:
    """The decision that a line leads to. It refuses any other line, without the wait for a solve."""
    require_line(line)
    point, held = start_of(spot, spot.street), spot
    for number, step in enumerate(line):
        with blame(f"line.{number}"):
            if point.kind is Kind.DEAL:
                point, held = after_deal(spot, point), held.with_card(_card(step))
            else:
                point = _chosen(spot, point, step)
    require_decision(point)
    return point


def _chosen(spot: Spot, point: Point, text: str) -> Point:
    """Where a typed action leads."""
    onward = {action_name(point, choice): choice for choice in choices(spot, point)}
    if not onward:
        raise IllegalMove(f"The hand is over before {quote(text)}.")
    names = []
    with suppress(InvalidInput):
        asked, all_in = Action.parse(text), spot.stack - point.earlier
        total = all_in if asked.kind == "all-in" else asked.to
        names = [asked.kind, f"bet {total}", f"raise {total}"]
        if asked.kind == "all-in" and point.higher == all_in:
            names = ["call"]
    for name in names:
        if name in onward:
            return onward[name]
    raise IllegalMove(f"{quote(text)} is not in the tree. Here the player may {listed(list(onward), 'or')}.")


def _card(text: str) -> Card:
    try:
        (card,) = parse_cards(text)
    except ValueError:
        raise InvalidInput(f"One card must come here, not {quote(text)}.", code="unknown_card") from None
    return card
