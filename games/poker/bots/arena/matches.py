"""A match: the same deals, played once from each seat by a bot that has never seen them."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from games.kit.cards import DECK
from games.kit.chance import seeded_source
from games.kit.shuffle import shuffled
from games.poker.bots.arena.entrants import Entrant, SeatedBot
from games.poker.bots.arena.luck import fair_stack, luck_of_answer
from games.poker.bots.arena.records import as_phh, describe
from games.poker.bots.memory import FinishedHand
from games.poker.bots.roster import require_plays
from games.poker.engine.betting.posts import usual_posts
from games.poker.engine.betting.rules import BOARD_SIZES, RIVER, Betting
from games.poker.engine.hand.state import HandState
from games.poker.engine.ranking.dealing import hole_cards
from games.poker.engine.variants import HOLDEM, Variant
from games.poker.equity.combos import MASKS, Floats

BIG_BLIND = 100
SHOWDOWN = RIVER + 1


@dataclass(frozen=True)
class Rules:
    players: int
    seed: int
    length: int = 1
    """The deals in a match."""
    big_blinds: int = 100
    variant: Variant = HOLDEM
    """It is played with its usual limit."""
    writes_hands: bool = False


class Fault(NamedTuple):
    bot: str
    hand: str
    """Its id, as in the PHH file."""
    problem: str
    story: str
    """The bot's cards, and the hand up to then."""


@dataclass
class Outcome:
    """One match, from the challenger's side. Arrays go by its seat, and by where its hand ended."""

    won: Floats
    """In big blinds."""
    hands: Floats
    luck: Floats
    """By seat alone: how much of `won` came of how bets were answered. By street its mean would not be 0."""
    faults: list[Fault] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    """Each hand as PHH."""

    @classmethod
    def empty(cls, players: int) -> Self:
        shape = players, SHOWDOWN + 1
        return cls(won=np.zeros(shape), hands=np.zeros(shape), luck=np.zeros(players))

    @property
    def by_seat(self) -> Floats:
        """What it won, less that luck."""
        earned: Floats = self.won.sum(axis=1) - self.luck
        return earned


@dataclass(frozen=True)
class Pairing:
    """A challenger against a table of one opponent."""

    challenger: Entrant
    opponent: Entrant
    rules: Rules

    def __post_init__(self) -> None:
        for entrant in (self.challenger, self.opponent):
            require_plays(entrant.name, self.rules.variant)

    def play(self, match: int) -> Outcome:
        size, length = self.rules.players, self.rules.length
        outcome = Outcome.empty(size)
        for rotation in range(size):
            with ExitStack() as afterwards:
                seated = self._sit_down()
                for bot in seated:
                    afterwards.callback(bot.match_ended)
                for number in range(match * length, (match + 1) * length):
                    # The button moves on with every deal, as at a real table.
                    seat = (rotation - number) % size
                    self.play_hand([*seated[size - seat :], *seated[: size - seat]], seat, number, outcome)
            for bot in seated:
                last = f"{number + 1}-{seat}"
                outcome.faults += [Fault(bot.name, last, each, "The match had ended.") for each in bot.faults]
        return outcome

    def _sit_down(self) -> list[SeatedBot]:
        """The challenger first."""
        name, others = self.opponent.name, range(1, self.rules.players)
        is_plain = len(others) == 1 and name != self.challenger.name
        opponents = [SeatedBot(self.opponent, name if is_plain else f"{name} {number}") for number in others]
        return [SeatedBot(self.challenger, self.challenger.name), *opponents]

    def play_hand(self, seated: Sequence[SeatedBot], challenger: int, number: int, outcome: Outcome) -> None:
        """`seated` are in the order of this hand's seats, and `challenger` is one of those."""
        rules, names, hand_id = (
            self.rules,
            tuple(bot.name for bot in seated),
            f"{number + 1}-{challenger}",
        )
        state = _deal(rules, number)

        def take_faults(seat: int) -> None:
            while seated[seat].faults:
                outcome.faults.append(
                    Fault(names[seat], hand_id, seated[seat].faults.pop(0), describe(state, names, seat))
                )

        for seat, bot in enumerate(seated):
            bot.hand_started(names, seat)
        # A seat has the same luck whoever sits in it, so equal play cancels out.
        luck = [seeded_source(rules.seed, f"arena/{number}/{seat}") for seat in range(rules.players)]
        ranges, lucky = np.ones((rules.players, len(MASKS))), 0.0
        while (acting := state.betting.to_act) is not None:
            action, chances, policy = seated[acting].move(state.view(), luck[acting])
            take_faults(acting)
            if policy:
                lucky += luck_of_answer(state, challenger, ranges, policy, action)
            ranges[acting] *= chances
            state.betting.apply(action)
        for seat, bot in enumerate(seated):
            if bot.remembers:
                bot.hand_ended(as_seen(state, names, seat))
            take_faults(seat)

        place = challenger, _last_street(state.betting, challenger)
        outcome.hands[place] += 1
        outcome.won[place] += fair_stack(state, challenger, ranges) / BIG_BLIND - rules.big_blinds
        outcome.luck[challenger] += lucky / BIG_BLIND
        if rules.writes_hands:
            outcome.written.append(as_phh(state, names, challenger, hand_id))


def _deal(rules: Rules, number: int) -> HandState:
    deck = shuffled(DECK, seeded_source(rules.seed, f"arena/{number}"))
    posts = usual_posts(rules.players, BIG_BLIND // 2, BIG_BLIND)
    return HandState(
        betting=Betting(
            [rules.big_blinds * BIG_BLIND] * rules.players, posts, BIG_BLIND, rules.variant.limit
        ),
        hands=hole_cards(deck, rules.players, rules.variant),
        board=tuple(deck[-5:]),
        variant=rules.variant,
    )


def as_seen(state: HandState, names: Sequence[str], seat: int) -> FinishedHand:
    betting, ending = state.betting, state.ending()
    return FinishedHand(
        names=names,
        seat=seat,
        betting=betting.after(),
        board=state.board if ending.shown else state.board[: BOARD_SIZES[betting.street]],
        cards={each: state.hands[each] for each in sorted({seat, *ending.shown})},
        nets=[after - before for after, before in zip(ending.stacks, betting.starting_stacks, strict=True)],
    )


def _last_street(betting: Betting, seat: int) -> int:
    if seat not in betting.still_in:
        return max(turn.street for turn in betting.turns if turn.seat == seat)
    return SHOWDOWN if len(betting.still_in) > 1 else betting.street
