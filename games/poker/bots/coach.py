"""The shark's opinion of a decision, from what the player could see. It is an estimate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.poker.bots import prices, strength
from games.poker.bots.departures import Opinion, Opponent, departure
from games.poker.bots.explanation import Situation, explain, whole_percent
from games.poker.bots.policy import Mix
from games.poker.bots.reading import Spot
from games.poker.bots.shark import player
from games.poker.bots.shark.preflop import translation, uncharted
from games.poker.engine.betting.actions import CALL, Action
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import View
from games.poker.equity.combos import HANDS, number_of

NEAR = 1.5


class Option(NamedTuple):
    """An action as it is listed."""

    action: Action
    percent: int
    is_taken: bool
    """Whether the player chose it, or a raise to which it is the nearest in size."""


@dataclass(frozen=True)
class Advice:
    mix: Mix
    """The likeliest first."""
    equity: float
    against: str
    """What the equity is against, such as `one random hand`."""
    pot_odds: float | None
    why: str
    opens_betting: bool
    cost: float | None = None
    """In chips, what the action taken gave up against the best one, where a solve or a chart gives values."""
    caveat: str = ""
    """What the shark does not know about this spot, if its charts leave something out."""
    taken: Action | None = None
    """In a review, what the player did."""
    departure: str = ""
    """How this differs from the sound play and why, if what is known of the opponents has changed it."""

    @property
    def options(self) -> list[Option]:
        """The mix without what rounds to 0%, unless the player chose it."""
        shown = {action: percent for action, chance in self.mix.items() if (percent := whole_percent(chance))}
        nearest = None
        if taken := self.taken:
            alike = [action for action in shown if action.kind == taken.kind]
            nearest = min(alike, key=lambda action: abs(action.to - taken.to), default=taken)
            shown.setdefault(nearest, 0)
        return [Option(action, percent, is_taken=action == nearest) for action, percent in shown.items()]


def advise(
    view: View, taken: Action | None = None, opponents: Mapping[int, Opponent] | None = None
) -> Advice:
    """`opponents` are by seat. Without them it is the sound play."""
    context = player.context_of(view, {seat: each.notes for seat, each in (opponents or {}).items()})
    spot, policy = player.READER.read(view.betting, view.board, context)
    combo = number_of(view.cards)
    mix = dict(sorted(policy.of(view.cards).items(), key=lambda pair: -pair[1]))
    entered = view.betting.entered - {view.seat}
    rivals = [spot.ranges[seat] for seat in entered] or [strength.ANY_TWO]
    if view.board:
        rivals = spot.rivals
    found_in_charts = [] if view.board else translation.matches(spot)
    if view.board or found_in_charts or view.betting.bet <= view.betting.big_blind:
        equity = float(strength.equity(view.board, rivals)[combo])
    else:
        equity = float(uncharted.equity(spot)[combo])
    odds = prices.pot_odds(spot.betting) if view.betting.legal_actions().call else None
    made = float(strength.made_hands(view.board).equity(rivals)[combo]) if view.board else equity

    departs = ""
    if opponents and context.notes:
        sound_spot, sound = player.READER.read(view.betting, view.board, player.context_of(view, {}))
        departs = departure(Opinion(spot, mix), Opinion(sound_spot, sound.of(view.cards)), combo, opponents)
    after_staying = view.betting.after(view.betting.legal_actions().stay)
    situation = Situation(
        equity=whole_percent(equity),
        pot_odds=None if odds is None else whole_percent(odds),
        rivals=len(rivals),
        is_unraised=not view.board and view.betting.bet <= view.betting.big_blind,
        is_drawing=equity > made + 0.08,
        opens_betting=not view.betting.bet,
        cards_to_come=len(view.board) < 5,
        betting_to_come=after_staying.to_act is not None and after_staying.stacks[view.seat] > 0,
    )
    return Advice(
        mix=mix,
        equity=equity,
        against=_against(len(rivals) if view.board else len(entered)),
        pot_odds=odds,
        why=explain(mix, situation),
        opens_betting=situation.opens_betting,
        cost=_cost(spot, taken, combo, found_in_charts) if taken else None,
        caveat="" if view.board else _caveat(view.betting, found_in_charts, taken),
        taken=taken,
        departure=departs,
    )


def _cost(spot: Spot, taken: Action, combo: int, matches: Sequence[translation.Match]) -> float | None:
    if found := player.solved_street(spot, taken):
        values = found[0].values(found[1], combo)
        return max(values.values()) - values[taken]
    if spot.board or translation.limpers_in(spot.betting):
        return None
    costs = translation.costs(spot.betting, matches)
    # The charts have one size beside all-in, which stands for those near it.
    near = [
        each for each in costs if each.kind == taken.kind and taken.to / NEAR <= each.to <= taken.to * NEAR
    ]
    nearest = min(near, key=lambda each: abs(each.to - taken.to), default=None)
    return spot.betting.big_blind * float(costs[nearest][HANDS[combo]]) if nearest else None


def _against(rivals: int) -> str:
    """`rivals` are those whose play has said something of their cards."""
    if not rivals:
        return "one random hand"
    return f"the likely hands of {'one opponent' if rivals == 1 else f'{rivals} opponents'}"


def _caveat(betting: Betting, matches: Sequence[translation.Match], taken: Action | None) -> str:
    if not matches:
        return "The charts do not cover this spot, so this is only a rough guide."
    if translation.limpers_in(betting):
        return "The charts leave out players who only called the big blind, so this is only a rough guide."
    call_in_question = betting.bet > betting.big_blind or taken == CALL
    if call_in_question and any(match.chart.omits_call(match.node) for match in matches):
        return "The charts weigh only raising and folding here, so they cannot say how good a call is."
    return ""
