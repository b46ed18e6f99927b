"""Playing one setup many times. Game number n depends only on the setup, the seed and n."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Self, get_args

import numpy as np

from games.highcard.engine.kernels import war
from games.highcard.engine.kernels.twister import Ints
from games.highcard.engine.results import Kind
from games.highcard.engine.rules import CHOICES
from games.highcard.engine.setup import Setup
from games.kit.chance import seeded_source

KINDS: tuple[Kind, ...] = get_args(Kind)
MOST_GAMES = 10_000_000
PLAIN_COST = 200
"""Roughly how many cards the kernel plays while the plain engine plays one."""
_KEY_WORDS = 5


def game_seed(seed: int, number: int) -> int:
    """The seed that replays a simulation's game. The top bit is set so that every key is as long."""
    stem = int.from_bytes(seeded_source(seed, "simulation")(16), "big") | 1 << 127
    return stem << 32 | number


def on_kernel(setup: Setup) -> bool:
    """Whether the kernel can play this setup. It knows only the strategy `top`."""
    return set(setup.strategies) == {"top"}


def play_plainly(setup: Setup, seed: int, first: int, count: int) -> Ints:
    """A row for each game: its kind, the winner's seat or -1, its rounds, its period, and the scores."""
    rows = []
    start = game_seed(seed, first)
    for each in range(start, start + count):
        game = setup.deal(each, suits=False)
        while not (outcome := game.outcome()):
            game.play_round()
        winner = setup.names.index(outcome.winner) if outcome.winner else -1
        ending = [KINDS.index(outcome.kind), winner, outcome.rounds, outcome.period or 0]
        rows.append([*ending, *outcome.scores.values()])
    return np.array(rows, np.int64)


def play_on_kernel(setup: Setup, seed: int, first: int, count: int) -> Ints:
    rules, players, cards = setup.rules, len(setup.names), len(setup.deck)
    plan = war.Plan(
        players=players,
        dealt=cards if rules.extra_cards == "deal" else cards // players * players,
        ring=1 << cards.bit_length(),
        shuffle=setup.shuffle,
        war=rules.ties == "war",
        face_down=min(rules.face_down or 0, cards),
        split=rules.leftover == "split",
        to_hand=rules.winnings == "hand",
        pickup=CHOICES["pickup"].index(rules.pickup or "laid"),
        sign=-1 if rules.compare == "low" else 1,
        by_value=rules.scoring == "value",
        first_empty=rules.end == "first_empty",
        max_rounds=rules.max_rounds or cards + 1,
    )
    key = np.frombuffer(game_seed(seed, first).to_bytes(4 * _KEY_WORDS, "little"), "<u4").astype(np.int64)
    results = np.empty((count, war.SCORES + players), np.int64)
    war.play_games(np.array(setup.deck, np.int64), plan, key, results)
    return results


@dataclass
class Totals:
    """What is kept of the games so far. It does not depend on how they were batched."""

    wins: list[int]
    points: list[int]
    kinds: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    longest_game: int = 0
    """The number of the first game that lasted longest."""

    @classmethod
    def empty(cls, setup: Setup) -> Self:
        return cls(wins=[0] * len(setup.names), points=[0] * len(setup.names))

    @property
    def games(self) -> int:
        return self.kinds.total()

    def play(self, setup: Setup, seed: int, count: int) -> None:
        """Add the next `count` games."""
        first = self.games + 1
        play_games = play_on_kernel if on_kernel(setup) else play_plainly
        results = play_games(setup, seed=seed, first=first, count=count)
        rounds = results[:, war.ROUNDS]
        if rounds.max() > max(self.lengths, default=-1):
            self.longest_game = first + int(rounds.argmax())
        self.lengths.update(_tally(rounds))
        self.kinds.update({KINDS[kind]: games for kind, games in _tally(results[:, war.KIND]).items()})
        wins = _tally(results[:, war.WINNER])
        for seat, points in enumerate(results[:, war.SCORES :].sum(axis=0).tolist()):
            self.wins[seat] += wins.get(seat, 0)
            self.points[seat] += points


def _tally(column: Ints) -> dict[int, int]:
    values, counts = np.unique(column, return_counts=True)
    return dict(zip(values.tolist(), counts.tolist(), strict=True))


def estimate_work(setup: Setup) -> int:
    """The work in one game, in cards played on the kernel. It is counted from a few games, never timed."""
    cards, players = len(setup.deck), len(setup.names)
    if on_kernel(setup):
        per_round, per_deal = players, 200 + cards
    else:
        per_round, per_deal = players * PLAIN_COST * (1 + cards // 20), 200 + 20 * cards
    pilot, work = Totals.empty(setup), 0
    while pilot.games < 50 and work < 10**7:
        pilot.play(setup, 0, 1)
        rounds = sum(length * games for length, games in pilot.lengths.items())
        work = pilot.games * per_deal + rounds * per_round
    return work // pilot.games
