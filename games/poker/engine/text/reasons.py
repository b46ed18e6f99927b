"""The sentence that tells each player why they won, split or lost."""

from collections.abc import Sequence
from typing import NamedTuple

from games.kit.cards import ACE, RANK_NAMES, Card, plural
from games.kit.words import does, listed, whom, whose
from games.poker.engine.ranking.categories import Category
from games.poker.engine.ranking.hands import RankedHand


class Rival(NamedTuple):
    name: str
    hand: RankedHand
    place: int
    plays_board: bool
    plays: str = ""
    """In Omaha, a sentence on which two cards play."""
    mistake: str = ""
    """In Omaha, a sentence on why a better hand that seems to be there is not."""


def explain(rivals: Sequence[Rival], *, complete: bool) -> list[str]:
    """A reason for each rival, in the order given."""
    ranked = sorted(rivals, key=lambda rival: rival.place)
    ties = "Splits the pot" if complete else "Level"
    reasons = []
    for rival in rivals:
        why = _why_first(rival, ranked, ties) if rival.place == 1 else _why_behind(rival, ranked, complete)
        reasons.append(" ".join(filter(None, [why, rival.plays, rival.mistake])))
    return reasons


def why_won(rivals: Sequence[Rival]) -> str:
    """The first winner's reason at a showdown, worded to stand alone."""
    ranked = sorted(rivals, key=lambda rival: rival.place)
    why = _why_first(ranked[0], ranked, f"{does(ranked[0].name, 'split')} the pot")
    plays = [rival.plays for rival in ranked if rival.place == 1]
    mistakes = dict.fromkeys(rival.mistake for rival in ranked if rival.place > 1)
    return " ".join(filter(None, [why, *plays, *mistakes]))


def with_article(hand: RankedHand) -> str:
    return hand.category.article + hand.name


def _why_first(winner: Rival, ranked: Sequence[Rival], ties: str) -> str:
    """`ties` starts the sentence if others are level."""
    level = [whom(rival.name) for rival in ranked if rival.place == 1 and rival is not winner]
    runner_up = next((rival for rival in ranked if rival.place > 1), None)
    if winner.plays_board:
        sharing = listed([whom(winner.name), *level]) if len(level) <= 3 else f"{len(level) + 1} players"
        split = f", so {sharing} split the pot" if level else ""
        return f"The board plays: no hole card improves on its {winner.hand.name}{split}."
    if not level:
        return _beats(winner, runner_up) if runner_up else f"The best five cards make {_described(winner)}."
    others = listed(level) if len(level) <= 3 else f"{len(level)} others"
    tie = (
        f"{ties} with {others}: "
        f"{'both' if len(level) == 1 else 'all'} have {_described(winner)}. "
        "Only five cards play, and suits never break a tie."
    )
    return f"{tie} {_beats(winner, runner_up)}" if runner_up else tie


def _why_behind(loser: Rival, ranked: Sequence[Rival], complete: bool) -> str:
    winner = ranked[0]
    sentences = ["The board plays for this hand."] if loser.plays_board else []
    if loser.hand.category is winner.hand.category:
        return " ".join([*sentences, _beats(winner, loser)])

    sentences.append(f"{'Loses to' if complete else 'Behind'} {whose(winner.name)} {winner.hand.name}.")
    # Two hands with one name in different places start arguments too, most of all over side pots.
    above = [rival for rival in ranked if rival.place < loser.place][-1]
    if above.hand.category is loser.hand.category and above.hand.name == loser.hand.name:
        sentences += [f"Also behind {whom(above.name)}.", _beats(above, loser)]
    return " ".join(sentences)


def _beats(better: Rival, worse: Rival) -> str:
    high, low = better.hand, worse.hand
    plainly = f"{whose(better.name, starts_sentence=True)} {high.name} beats {whose(worse.name)} {low.name}"
    if high.category is not low.category:
        return f"{plainly}."

    at = next(at for at in range(5) if high.best[at].rank != low.best[at].rank)
    over, under = high.best[at].rank, low.best[at].rank
    if at >= len(high.made):
        shared = _with(high.best[len(high.made) : at])
        return (
            f"{better.name} and {whom(worse.name)} both have {with_article(high)}{shared}; "
            f"{whose(better.name)} {RANK_NAMES[over]} kicker beats the {RANK_NAMES[under]}."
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
