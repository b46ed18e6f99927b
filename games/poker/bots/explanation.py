"""The coach's reason, in words. It is made from the numbers as they are shown, so that the two agree."""

from collections import Counter
from dataclasses import dataclass

from games.poker.bots.policy import Mix

WORTH_A_WORD = 10
"""The percentage from which the reason covers an action."""
CLEAR_MARGIN = 1.1
"""How many times an even share a hand needs to count as ahead."""


@dataclass(frozen=True)
class Situation:
    equity: int
    """This and the pot odds are whole percentages."""
    pot_odds: int | None
    rivals: int
    """How many hands the equity is against."""
    is_unraised: bool
    """Whether it is before the flop, and nobody has raised."""
    is_drawing: bool
    opens_betting: bool
    cards_to_come: bool
    betting_to_come: bool
    """Whether the player could have another turn after a check or a call."""

    @property
    def is_ahead(self) -> bool:
        return self.equity * (self.rivals + 1) > 100 * CLEAR_MARGIN

    @property
    def is_behind(self) -> bool:
        return self.equity * (self.rivals + 1) < 100 / CLEAR_MARGIN

    @property
    def covers_price(self) -> bool:
        return self.equity >= (self.pot_odds or 0)


def whole_percent(share: float) -> int:
    return round(100 * share)


def explain(mix: Mix, situation: Situation) -> str:
    """Where the player stands, and then what each action that the shark takes is for.

    No sentence speaks against another action, since the shark may take that one too.
    """
    shares = Counter[str]()
    for action, chance in mix.items():
        shares[action.kind] += whole_percent(chance)  # Bets of all sizes count together.

    sentences = [] if situation.is_unraised else [_standing(situation)]
    for place, (kind, share) in enumerate(shares.most_common()):
        if share >= WORTH_A_WORD:
            subject = "It" if place else "The shark"
            sentences.append(f"{subject} {_how_often(share)}{_DEEDS[kind](situation)}.")
    return " ".join(sentences)


def _how_often(share: int) -> str:
    if share >= 99:
        return ""
    if share >= 60:
        return "mostly "
    return "often " if share >= 40 else "sometimes "


def _standing(situation: Situation) -> str:
    if situation.pot_odds is not None:
        return f"A call needs {situation.pot_odds}% of the pot, and you have about {situation.equity}%."
    if situation.rivals > 1:
        amount = "more than" if situation.is_ahead else "less than" if situation.is_behind else "about"
        return f"Against {situation.rivals} others, you have {amount} an even share."
    if situation.is_ahead:
        return "You are probably ahead."
    return "You are probably behind." if situation.is_behind else "The chances are about even."


def _raises(situation: Situation) -> str:
    verb = "bets" if situation.opens_betting else "raises"
    if situation.is_unraised:
        return f"{verb} from this seat, which may win the pot at once"
    if situation.is_ahead:
        return f"{verb}, to make worse hands pay"
    if situation.is_drawing:
        return f"{verb}, since they may fold, and the hand can still improve if they call"
    if situation.is_behind:
        return f"{verb} as a bluff, to make better hands fold"
    return f"{verb}, which may win the pot at once"


def _checks(situation: Situation) -> str:
    if situation.is_unraised:
        return "checks, to see the flop for nothing"
    if not situation.betting_to_come:
        return "checks, to reach the showdown for nothing"
    if situation.is_ahead:
        return "checks, to let them bet worse hands"
    return "checks, to keep the pot small"


def _calls(situation: Situation) -> str:
    if situation.covers_price:
        return "calls, since the equity covers the price"
    if situation.cards_to_come and situation.betting_to_come:
        return "calls though short of the price, to win more later if the hand improves"
    return "calls though short of the price, since a player who folds too much is easy to bluff"


def _folds(situation: Situation) -> str:
    if not situation.covers_price:
        return "folds, since the equity is short of the price"
    if situation.is_unraised:
        return "folds from this seat, since the hands that would play on are the strong ones"
    if situation.betting_to_come:
        return "folds despite the price, since more betting could push you off the hand"
    return "folds despite the price, since the equity is an estimate, and may flatter the hand"


_DEEDS = {"raise": _raises, "check": _checks, "call": _calls, "fold": _folds}
