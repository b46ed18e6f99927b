"""The shark's opinion of a decision, from what the player could see. It is an estimate."""

from dataclasses import dataclass

from games.poker.bots import regular, strength
from games.poker.bots.policy import Mix
from games.poker.bots.shark import player
from games.poker.engine.actions import Action
from games.poker.engine.play import View
from games.poker.equity.combos import number_of


@dataclass(frozen=True)
class Advice:
    mix: Mix
    """The likeliest first."""
    equity: float
    """Against the ranges that the shark infers."""
    pot_odds: float | None
    why: str
    opens_betting: bool
    cost: float | None = None
    """In chips, what the action taken gave up against the best one, where a solve gives values."""


def advise(view: View, taken: Action | None = None) -> Advice:
    spot, policy = player.READER.read(view.betting, view.board)
    combo, mix = number_of(view.cards), dict(sorted(policy.of(view.cards).items(), key=lambda pair: -pair[1]))
    entered = view.betting.entered - {view.seat}
    rivals = [spot.ranges[seat] for seat in entered] or [strength.ANY_TWO]
    if view.board:
        rivals = spot.rivals
    equity = float(strength.equity(view.board, rivals)[combo])
    odds = regular.pot_odds(spot) if view.betting.legal_actions().call else None
    made = float(strength.made_hands(view.board).equity(rivals)[combo]) if view.board else equity

    cost = None
    if taken and (found := player.solved_street(spot, taken)):
        values = found[0].values(found[1], combo)
        cost = max(values.values()) - values[taken]
    opening = not view.board and view.betting.bet == view.betting.big_blind
    why = (
        _opening(next(iter(mix)))
        if opening
        else _why(next(iter(mix)), equity, odds, drawing=equity > made + 0.08)
    )
    return Advice(mix, equity, odds, why, not view.betting.bet, cost)


def _opening(favourite: Action) -> str:
    return {
        "fold": "With the players still to act, this hand loses more than it wins from this seat.",
        "check": "You can see the flop for nothing, and this hand gains little from a bigger pot.",
        "call": "The price is low enough to see a flop, but a raise would gain little.",
        "raise": "This hand is good enough to raise from this seat, and that may win the pot at once.",
    }[favourite.kind]


def _why(favourite: Action, equity: float, odds: float | None, *, drawing: bool) -> str:
    if favourite.kind == "raise":
        if equity > 0.55:
            return "You are probably ahead, and worse hands can pay you."
        if drawing:
            return "You may be behind, but they may fold, and your hand can still improve if they call."
        return "You would seldom win a showdown cheaply, so the gain is in making better hands fold."
    if odds is None:
        if equity > 0.75:
            return "You are well ahead, and checking lets them bluff or catch up enough to pay."
        if equity > 0.35:
            return "A bet would mostly be called by better hands, so keep the pot small."
        return "This hand is weak, and a poor one to bluff with."
    if favourite.kind == "call":
        if equity >= odds:
            return f"You need {odds:.0%} of the pot to call, and have about {equity:.0%}."
        return f"You are short of the {odds:.0%} that the call needs, but can win more later when you hit."
    if equity < odds:
        return f"A call needs {odds:.0%} of the pot, and you have only about {equity:.0%}."
    return f"Your {equity:.0%} covers the price, but more betting would often push you off it."
