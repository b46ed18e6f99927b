"""Why the coach's advice is not the sound play. A reason is given only if the notes bear it out here."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from games.kit.words import counted, listed
from games.poker.bots import strength
from games.poker.bots.habits import model
from games.poker.bots.habits.model import Move, Situation
from games.poker.bots.habits.notes import Notes
from games.poker.bots.policy import Mix
from games.poker.bots.reading import Spot
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.rules import Betting

DEPARTS = 0.3
"""The share of the mix that must have moved, to another kind of action."""
NOTABLE = 0.04
"""The least difference, in a chance or an equity, that is given as a reason."""


class Opponent(NamedTuple):
    name: str
    notes: Notes


class Opinion(NamedTuple):
    """A spot as it is read, and the play there."""

    spot: Spot
    mix: Mix


def departure(advised: Opinion, sound: Opinion, combo: int, opponents: Mapping[int, Opponent]) -> str:
    """One sentence, or nothing if the two mostly agree."""
    betting = advised.spot.betting
    ours, usual = _by_move(advised.mix, betting), _by_move(sound.mix, betting)
    if sum(max(ours[move] - usual[move], 0) for move in Move) < DEPARTS:
        return ""
    more, less = (pick(Move, key=lambda move: ours[move] - usual[move]) for pick in (max, min))
    mix = advised.mix if more > less else sound.mix
    raises = [action for action in mix if Move.of(action, betting) == max(more, less) > Move.STAY]
    bet = max(raises, key=mix.__getitem__, default=None)

    watched = {
        seat: each
        for seat, each in opponents.items()
        if seat in betting.still_in and seat != betting.to_act and each.notes.is_telling
    }
    if not watched:
        return ""
    reasons = [
        (size, f"in {counted(each.notes.hands, 'hand')}, {each.name} {words}")
        for seat, each in watched.items()
        for size, words in _reasons(advised.spot, sound.spot, seat, combo, bet, is_bolder=more > less)
        if size >= NOTABLE
    ]
    names = listed([each.name for each in watched.values()], "and")
    why = (
        max(reasons)[1]
        if reasons
        else f"this allows for how {names} {'has' if len(watched) == 1 else 'have'} played"
    )
    return f"Sound play would {_verb(less, betting, beside=more)} more often here, but {why}."


def _reasons(
    spot: Spot, sound: Spot, seat: int, combo: int, bet: Action | None, *, is_bolder: bool
) -> Iterator[tuple[float, str]]:
    """How far each thing that would explain it is so of this opponent."""
    equity, usual_equity = (
        float(strength.equity(spot.board, [each.ranges[seat]])[combo]) for each in (spot, sound)
    )
    if is_bolder:
        yield equity - usual_equity, "has seemed to play this way with weaker hands than a sound player"
    else:
        yield usual_equity - equity, "has seemed to play this way with stronger hands than a sound player"
    if not bet or not (facing := _facing(spot.betting, bet, seat)):
        return
    held = spot.ranges[seat] / spot.ranges[seat].sum()
    folds, usual_folds = (
        float(
            model.chances(habits, [Situation.of(facing)], model.hand_terms(spot.board))[0, Move.FOLD] @ held
        )
        for habits in (spot.context.habits(seat), model.prior().weights)
    )
    is_ahead = equity > 0.6
    if is_bolder != is_ahead:
        yield folds - usual_folds, "has seemed to fold more readily than a sound player"
    else:
        yield usual_folds - folds, "has seemed to fold less readily than a sound player"


def _facing(betting: Betting, bet: Action, seat: int) -> Betting | None:
    """The seat's turn after this bet, if those between fold."""
    state = betting.after(bet)
    while state.to_act not in (seat, None) and state.street == betting.street:
        state.apply(state.legal_actions().give_up)
    return state if state.to_act == seat and state.street == betting.street else None


def _by_move(mix: Mix, betting: Betting) -> Mapping[Move, float]:
    shares = dict.fromkeys(Move, 0.0)
    for action, chance in mix.items():
        shares[Move.of(action, betting)] += chance
    return shares


def _verb(move: Move, betting: Betting, beside: Move) -> str:
    if move is Move.FOLD:
        return "fold"
    if move is Move.STAY:
        return "call" if betting.legal_actions().call else "check"
    verb = "raise" if betting.bet else "bet"
    if beside <= Move.STAY:
        return verb
    return f"choose a {'larger' if move is Move.OVERBET else 'smaller'} {verb}"
