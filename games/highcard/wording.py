"""What the options are called, and how rounds and endings are told."""

from collections.abc import Sequence
from typing import NamedTuple

from games.highcard.engine.rules import Rules
from games.highcard.engine.setup import Setup
from games.highcard.records import Deal, End, Round
from games.kit.words import counted, does, listed, somebody_else, whom


class Option(NamedTuple):
    label: str
    choices: dict[str, str]


OPTIONS = {
    "shuffle": Option("Order of the deck", {"yes": "shuffled", "no": "as typed"}),
    "extra_cards": Option("Extra cards", {"drop": "left out", "deal": "dealt"}),
    "compare": Option("A round goes to", {"high": "the highest card", "low": "the lowest card"}),
    "ties": Option("A tie", {"pot": "leaves the pot", "war": "starts a war"}),
    "winnings": Option("Cards won go", {"pile": "to a pile", "hand": "under the hand"}),
    "pickup": Option(
        "Picked up", {"laid": "as they were laid", "winner_first": "winner's first", "shuffled": "shuffled"}
    ),
    "end": Option(
        "The game ends",
        {"": "as usual", "first_empty": "when one runs out", "last_standing": "when one is left"},
    ),
    "leftover": Option("The last pot is", {"discard": "discarded", "split": "split"}),
    "scoring": Option("A card scores", {"cards": "one point", "value": "its value"}),
}
BOTS = {
    "top": "Bot: top card",
    "highest": "Bot: highest card",
    "lowest": "Bot: lowest card",
    "random": "Bot: random card",
    "counter": "Bot: counter, learns habits",
}


def title(setup: Setup, *, choosing: bool = False) -> str:
    if choosing or set(setup.strategies) != {"top"}:
        return "Choose Your Card"
    return "War" if setup.rules.winnings == "hand" else "High Card"


def summary(setup: Setup) -> list[str]:
    """The setup in a few phrases, leaving out what is as in plain High Card."""
    phrases = [counted(len(setup.deck), "card")]
    if not setup.shuffle:
        phrases.append("order of the deck: as typed")
    plain, rules = Rules().as_keywords(), setup.rules.as_keywords()
    for name, option in OPTIONS.items():
        if name in rules and rules[name] != plain[name]:
            phrase = f"{option.label.lower()} {option.choices[rules[name]]}"
            if name == "ties":
                phrase += f" with {setup.rules.face_down} face down"
            phrases.append(phrase)
    if setup.rules.max_rounds:
        phrases.append(f"up to {counted(setup.rules.max_rounds, 'round')}")
    return phrases


def caption(names: Sequence[str], entry: Deal | Round) -> str:
    """What happened in the deal or in a round."""
    if isinstance(entry, Deal):
        return "The cards are dealt"
    if entry.winner is None:
        return f"A tie leaves {counted(entry.counts.pot, 'card')} in the pot"
    taken = f"{counted(entry.won, 'card')} to {whom(names[entry.winner])}"
    wars = len(entry.battles) - 1
    if wars == 0:
        return taken
    return f"{taken} after a war" if wars == 1 else f"{taken} after {wars} wars"


def waiting_for(names: Sequence[str]) -> str:
    return f"Waiting for {_few_names([somebody_else(name) for name in names])}"


def verdict(names: Sequence[str], end: End) -> str:
    """How the game ended, as a sentence without its full stop."""
    rounds = counted(end.rounds, "round")
    if end.outcome == "cycle":
        assert end.period
        return f"Nobody wins: the game repeats itself every {counted(end.period, 'round')}"
    if end.outcome == "capped":
        return f"Nobody has won after {rounds}, the most allowed"
    best = max(end.scores)
    leaders = [name for name, score in zip(names, end.scores, strict=True) if score == best]
    if end.outcome == "win":
        return f"{does(leaders[0], 'win')} with {counted(best, 'point')} after {rounds}"
    return f"{_few_names(leaders)} tie on {counted(best, 'point')} after {rounds}"


def _few_names(names: Sequence[str]) -> str:
    """The names, or only their number if there are many."""
    return listed(names) if len(names) <= 3 else f"{len(names)} players"
