"""The figures at one point of a solution: by action, by hand, by kind of hand, and by next card."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import DECK, Card
from games.poker.equity.answer import equity_by_combo
from games.poker.equity.combos import COMBOS, MEMBERS, NAMES, Floats
from games.poker.solver import kinds
from games.poker.solver.betting import action_name, after_deal, choices
from games.poker.solver.lines import Position
from games.poker.views.picker import PICKER_DECK
from games.poker.views.solver.shown import action_label

LEAST_SHOWN = 0.002
"""Of the likeliest combo's weight. A hand with less is left blank on the grid."""
SHADES_OF_BET = 4


class Choice(NamedTuple):
    action: str
    label: str
    colour: str
    """The end of a CSS class."""


class Mix(NamedTuple):
    choices: Sequence[Choice]
    chances: Sequence[float]


class Group(NamedTuple):
    """Some combos, taken together."""

    name: str
    cards: Sequence[Card]
    """If it is just one."""
    weight: float
    """In combos."""
    mix: Mix
    values: Sequence[float]
    """By action. These and the next two are NaN where the opponent's cards rule the combos out."""
    ev: float
    equity: float


class Cell(NamedTuple):
    hand: str
    fullness: float
    mix: Mix | None


class CardRow(NamedTuple):
    card: Card
    line: str
    ev: float
    equity: float
    mixes: Sequence[Mix]


class Decision:
    """The range of the player to act."""

    def __init__(self, position: Position, decimals: int) -> None:
        self._position, self._player = position, int(position.point.kind)
        self._held = position.street.spot.combos[self._player]
        self._weights = position.weights[self._player]
        self.choices = coloured(position.actions, position.street.spot.stack, decimals)

    @cached_property
    def _equity(self) -> Floats:
        # The range at the street's start, so that a combo that never gets here has an equity too.
        weights = self._position.weights.copy()
        weights[self._player] = self._position.street.spot.weights[self._player]
        return equity_by_combo(weights, self._position.board, self._player)[0]

    def whole(self) -> Group:
        return self._group("The whole range", self._held)

    def cells(self) -> list[Cell]:
        possible = self._position.street.spot.weights[self._player] > 0
        heaviest = max(self._weights.max(), 1e-300)
        cells = []
        for name, members in zip(NAMES, MEMBERS, strict=True):
            weights = self._weights[members] / heaviest
            mix = None
            if weights.max() > LEAST_SHOWN:
                mix = Mix(
                    self.choices, (self._position.chances[:, members] @ weights / weights.sum()).tolist()
                )
            cells.append(Cell(name, float(weights.sum() / max(possible[members].sum(), 1)), mix))
        return cells

    def heaviest_hand(self) -> str:
        return NAMES[int(np.argmax([self._weights[members].sum() for members in MEMBERS]))]

    def combos(self, hand: str = "") -> list[Group]:
        """Those of one hand of the grid, or all."""
        chosen = np.intersect1d(self._held, MEMBERS[NAMES.index(hand)]) if hand else self._held
        return [
            self._group("".join(map(str, COMBOS[combo])), np.array([combo]))._replace(cards=COMBOS[combo])
            for combo in chosen[::-1]
        ]

    def by_kind(self) -> tuple[list[Group], list[Group]]:
        """Made hands, and draws. Kinds that hardly get here are left out."""
        members = defaultdict[kinds.Made | kinds.Draw | None, list[int]](list)
        for combo in self._held.tolist():
            for kind in (kinds.made_hand, kinds.draw):
                members[kind(COMBOS[combo], self._position.board)].append(combo)
        least = LEAST_SHOWN * self._weights.max()
        made, draws = (
            [
                self._group(kind.value, np.array(members[kind]))
                for kind in listed
                if self._weights[members[kind]].sum() > least
            ]
            for listed in (kinds.Made, kinds.Draw)
        )
        return made, draws

    def _group(self, name: str, combos: NDArray[np.int64]) -> Group:
        position = self._position
        chances, values = position.chances[:, combos], position.values[:, combos]
        meetings = position.meetings[combos] + 1e-200
        return Group(
            name=name,
            cards=(),
            weight=float(self._weights[combos].sum()),
            mix=Mix(self.choices, (chances @ meetings / meetings.sum()).tolist()),
            values=[_mean(row, meetings) for row in values],
            ev=_mean((chances * values).sum(axis=0), meetings),
            equity=_mean(self._equity[combos], meetings),
        )


def coloured(actions: Sequence[str], all_in: int, decimals: int) -> list[Choice]:
    """Bets darken as they grow."""
    found = []
    sizes = [action for action in actions if " " in action and not action.endswith(f" {all_in}")]
    for action in actions:
        colour = {"fold": "f", "check": "x", "call": "c"}.get(action, "a")
        if action in sizes:
            colour = (
                f"r{1 + round((SHADES_OF_BET - 1) * (sizes.index(action) + 1) / (len(sizes) + 0.5) - 0.4)}"
            )
        found.append(Choice(action, action_label(action, all_in, decimals), colour))
    return found


def next_choices(position: Position, decimals: int) -> list[list[Choice]]:
    """On the next street: the first player's, and the second's after a check. None if they are all-in."""
    spot = position.street.spot
    first = after_deal(spot, position.point)
    return [
        coloured(
            [action_name(point, each) for each in choices(spot, point)], spot.stack - first.earlier, decimals
        )
        for point in (first, *choices(spot, first)[:1])
        if point.is_decision
    ]


def card_rows(position: Position, decimals: int) -> Iterator[CardRow]:
    """Each card that can come, from the ace down."""
    runouts, menus = position.street.runouts[position.node], next_choices(position, decimals)
    equities = equity_by_combo(position.weights, position.board, 0)[1]
    for card in sorted(PICKER_DECK, reverse=True):
        if found := runouts.get(card):
            yield CardRow(
                card=card,
                line=",".join([*position.line, str(card)]),
                ev=found.ev,
                equity=float(equities[DECK.index(card)]),
                mixes=[Mix(*pair) for pair in zip(menus, (found.first, found.second), strict=False)],
            )


def _mean(numbers: Floats, weights: Floats) -> float:
    known = ~np.isnan(numbers)
    return float(numbers[known] @ weights[known] / weights[known].sum()) if known.any() else np.nan
