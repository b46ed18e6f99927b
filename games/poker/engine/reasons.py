"""The sentence that tells each player why they won, split or lost."""

from collections.abc import Sequence
from typing import NamedTuple

from games.kit.cards import ACE, RANK_NAMES, Card, plural
from games.kit.words import listed
from games.poker.engine.categories import Category
from games.poker.engine.hands import Hand


class Rival(NamedTuple):
    name: str
    hand: Hand
    place: int
    plays_board: bool


def explain(rivals: Sequence[Rival], *, complete: bool) -> list[str]:
    """A reason for each rival, in the order given."""
    ranked = sorted(rivals, key=lambda rival: rival.place)
    return [
        _why_first(rival, ranked, complete) if rival.place == 1 else _why_behind(rival, ranked, complete)
        for rival in rivals
    ]


def with_article(hand: Hand) -> str:
    return hand.category.article + hand.name


def _why_first(winner: Rival, ranked: Sequence[Rival], complete: bool) -> str:
    level = [rival.name for rival in ranked if rival.place == 1 and rival is not winner]
    runner_up = next((rival for rival in ranked if rival.place > 1), None)
    if winner.plays_board:
        split = f", so {'both' if len(level) == 1 else 'all'} split the pot" if level else ""
        return f"The board plays: no hole card improves on its {winner.hand.name}{split}."
    if not level:
        return _beats(winner, runner_up) if runner_up else f"The best five cards make {_described(winner)}."
    others = listed(level) if len(level) <= 3 else f"{len(level)} others"
    tie = (
        f"{'Splits the pot' if complete else 'Level'} with {others}: "
        f"{'both' if len(level) == 1 else 'all'} have {_described(winner)}. "
        "Only five cards play, and suits never break a tie."
    )
    return f"{tie} {_beats(winner, runner_up, name_both=True)}" if runner_up else tie


def _why_behind(loser: Rival, ranked: Sequence[Rival], complete: bool) -> str:
    winner = ranked[0]
    sentences = ["The board plays for this hand."] if loser.plays_board else []
    if loser.hand.category is winner.hand.category:
        return " ".join([*sentences, _beats(winner, loser)])

    sentences.append(f"{'Loses to' if complete else 'Behind'} {winner.name}'s {winner.hand.name}.")
    # Two hands with one name in different places start arguments too, most of all over side pots.
    above = [rival for rival in ranked if rival.place < loser.place][-1]
    if above.hand.category is loser.hand.category and above.hand.name == loser.hand.name:
        sentences += [f"Also behind {above.name}.", _beats(above, loser)]
    return " ".join(sentences)


def _beats(better: Rival, worse: Rival, *, name_both: bool = False) -> str:
    high, low = better.hand, worse.hand
    plainly = f"{better.name}'s {high.name} beats {worse.name}'s {low.name}"
    if high.category is not low.category:
        return f"{plainly}."

    at = next(at for at in range(5) if high.best[at].rank != low.best[at].rank)
    over, under = high.best[at].rank, low.best[at].rank
    if at >= len(high.made):
        both = f"{better.name} and {worse.name} both" if name_both else "Both"
        shared = _with(high.best[len(high.made) : at])
        return (
            f"{both} have {with_article(high)}{shared}; "
            f"{better.name}'s {RANK_NAMES[over]} kicker beats the {RANK_NAMES[under]}."
        )
    if high.category in (Category.TWO_PAIR, Category.FULL_HOUSE):
        if at:
            return f"{plainly}: the {plural(high.best[0].rank)} are level, and {_outrank(over, under)}."
        first = "higher pair" if high.category is Category.TWO_PAIR else "three of a kind"
        return f"{plainly}: the {first} counts first, and {_outrank(over, under)}."
    if low.best[-1].rank == ACE and low.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        return f"{plainly}, in which the ace counts low."
    return f"{plainly}."


def _outrank(over: int, under: int) -> str:
    return f"{plural(over)} beat {plural(under)}"


def _described(rival: Rival) -> str:
    return with_article(rival.hand) + _with(rival.hand.kickers)


def _with(kickers: Sequence[Card]) -> str:
    names = [f"{'an' if card.rank in (8, ACE) else 'a'} {RANK_NAMES[card.rank]}" for card in kickers]
    return f" with {listed(names)}" if names else ""
