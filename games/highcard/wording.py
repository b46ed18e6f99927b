"""What the options, the presets and the endings are called."""

from collections.abc import Sequence
from typing import NamedTuple

from games.highcard.engine.setup import Setup
from games.kit.words import counted, does, listed
from games.lobby.records import Json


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
    plain, options = Setup.of().options(), setup.options() | {"shuffle": "yes" if setup.shuffle else "no"}
    phrases = [counted(len(setup.deck), "card")]
    for name, (label, choices) in OPTIONS.items():
        if name in options and options[name] not in (plain.get(name), "yes"):
            phrases.append(f"{label.lower()}{':' * (name == 'shuffle')} {choices[options[name]]}")
        if name == "ties" and setup.rules.face_down is not None:
            phrases[-1] += f" with {setup.rules.face_down} face down"
    if setup.rules.max_rounds:
        phrases.append(f"up to {counted(setup.rules.max_rounds, 'round')}")
    return phrases


def leaders(names: Sequence[str], scores: Sequence[int]) -> list[str]:
    return [name for name, score in zip(names, scores, strict=True) if score == max(scores)]


def verdict(names: Sequence[str], end: Json) -> str:
    rounds = counted(end["rounds"], "round")
    if end["outcome"] == "cycle":
        return f"Nobody wins: the game repeats itself every {counted(end['period'], 'round')}"
    if end["outcome"] == "capped":
        return f"Nobody has won after {rounds}, the most allowed"
    best, points = leaders(names, end["scores"]), counted(max(end["scores"]), "point")
    if end["outcome"] == "win":
        return f"{does(best[0], 'win')} with {points} after {rounds}"
    return f"{listed(best) if len(best) <= 3 else f'{len(best)} players'} tie on {points} after {rounds}"
