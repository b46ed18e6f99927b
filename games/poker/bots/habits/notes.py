"""What has been learnt of the players at a table, from their public actions and the cards that they showed.

A player's habits are believed only as far as they have been foretelling that player better than sound ones.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from games.poker.bots.habits import model
from games.poker.bots.habits.learning import Choice, Habits, Seen
from games.poker.bots.habits.model import Habit, Move, Situation
from games.poker.engine.betting.rules import BOARD_SIZES, Betting
from games.poker.engine.hand.state import Cards
from games.poker.engine.ranking.masks import mask_of
from games.poker.equity.combos import MASKS, SIZES, Floats, number_of, without

MOST_LEAN = 0.9
"""For the rest, an opponent is always taken to play as well as they could."""
REFUTED, CONVINCED, MOST_EVIDENCE = -5, 3, 12
"""Log-odds. The last is low, so that a few surprises undo the lean when a player changes their ways."""
HEARSAY = 0.25
"""What unsound play before the flop says about play after it, and the other way round."""
MOST_PLAYERS = 15
"""A full table, and some who have left and may come back."""
MOST_TURNS = 60
"""Of one hand, so that a war of raises is quickly learnt from."""

ByStage = tuple[float, float]
"""Before the flop, and after it."""
Key = TypeVar("Key", bound=Hashable)
SOUND = Habits()
_STAGES = (np.arange(len(Habit)) >= Habit.BETS).astype(int)


class Notes(NamedTuple):
    """On one player."""

    hands: int = 0
    habits: Habits = SOUND
    evidence: ByStage = (0, 0)
    """The log-odds that they play by habits, and not soundly."""
    likeness: ByStage = (0, 0)
    """The log-odds that the whole table's habits foretell them better than their own, which rest on less."""

    def lean(self, street: int) -> float:
        """How far the habits are believed on this street."""
        own, other = self.evidence[street > 0], self.evidence[street == 0]
        return MOST_LEAN * min(max((own + HEARSAY * max(other, 0)) / CONVINCED, 0), 1)

    @property
    def is_telling(self) -> bool:
        return max(self.evidence) > 0


@dataclass
class Notebook(Generic[Key]):
    players: dict[Key, Notes] = field(default_factory=dict)
    """The last to play comes last."""
    table: Habits = SOUND
    """Those of all the players together."""

    def on(self, player: Key) -> Notes:
        """The notes to play by: at each stage, with their own habits or else the table's."""
        notes = self.players.get(player, Notes())
        if max(notes.likeness) <= 0:
            return notes
        alike = (np.array(notes.likeness) > 0)[_STAGES, None]
        shifts = np.where(alike, self.table.shifts, notes.habits.shifts)
        precisions = np.where(alike[..., None], self.table.precisions, notes.habits.precisions)
        return notes._replace(habits=Habits(shifts, precisions))

    def add(
        self, watched: Mapping[int, Key], betting: Betting, board: Cards, cards: Mapping[int, Cards]
    ) -> None:
        """Learn from a finished hand. `watched` says who was in the seats of interest.

        `cards` count only if they were shown at the showdown. What a player chooses to show would mislead.
        """
        seen = _seen(list(watched), betting, board, cards)
        for seat, player in watched.items():
            self.players[player] = self._after(self.players.pop(player, Notes()), seen[seat])
        if len(watched) > 1:
            for each in seen.values():
                self.table = self.table.after(each)
        self.players = dict(list(self.players.items())[-MOST_PLAYERS:])

    def _after(self, notes: Notes, seen: Seen) -> Notes:
        sound, own = SOUND.log_likelihoods(seen), notes.habits.log_likelihoods(seen)
        shared = own if self.table == SOUND else self.table.log_likelihoods(seen)
        evidence = notes.evidence + np.where(np.array(notes.likeness) > 0, shared, own) - sound
        likeness = np.clip(notes.likeness + shared - own, -MOST_EVIDENCE / 2, MOST_EVIDENCE / 2)
        habits, refuted = notes.habits.after(seen), evidence < REFUTED
        if refuted.any():
            # They have changed, or it was chance. Either way the older lessons should count for less.
            kept = np.where(refuted, 0.5, 1)[_STAGES, None]
            habits = Habits(kept * habits.shifts, kept[..., None] * habits.precisions)
        evidence = np.where(refuted, 0, np.minimum(evidence, MOST_EVIDENCE))
        return Notes(notes.hands + 1, habits, tuple(evidence.tolist()), tuple(likeness.tolist()))


def _seen(seats: list[int], betting: Betting, board: Cards, cards: Mapping[int, Cards]) -> dict[int, Seen]:
    held = {seat: _holdings(seat, betting, board, cards) for seat in seats}
    choices: dict[int, list[Choice]] = {seat: [] for seat in seats}
    state = betting.from_the_start()
    for turn in betting.turns[:MOST_TURNS]:
        if turn.seat in held:
            situation = Situation.of(state)
            hands = model.hand_terms(board[: BOARD_SIZES[turn.street]])[held[turn.seat] > 0]
            answers = Move.of(turn.action, state).answers(situation)
            choices[turn.seat] += [Choice(*each, hands, np.array(situation.terms())) for each in answers]
        state.apply(turn.action)
    return {seat: Seen(choices[seat], held[seat][held[seat] > 0]) for seat in seats}


def _holdings(seat: int, betting: Betting, board: Cards, cards: Mapping[int, Cards]) -> Floats:
    weights = np.zeros(len(MASKS))
    if seat in cards and seat in betting.still_in and len(betting.still_in) > 1:
        weights[number_of(cards[seat])] = 1
    elif streets := [turn.street for turn in betting.turns if turn.seat == seat and turn.street]:
        weights = without(weights + 1, mask_of(board[: BOARD_SIZES[max(streets)]]))
    else:
        weights[model.ONE_OF_EACH] = SIZES
    return weights
