"""Whose log it is. It says “Your hand is” and names nobody, so that is told from the cards that are shown."""

import re
from collections.abc import Mapping, Sequence

YOUR_HAND = "Your hand is "
MOST_PLAYERS = 200
_SHOWS = re.compile(r"\"(.{1,250})\" shows a (.{1,40}?)\.?", re.S)

Evidence = Mapping[str, bool]
"""By player, as `name @ id`: whether they have shown your cards, or else only others."""


class Owner:
    def __init__(self) -> None:
        self._showed_yours: dict[str, bool] = {}

    def watch(self, entries: Sequence[str]) -> None:
        """Note what one hand shows."""
        if not (yours := _your_cards(entries)):
            return
        for entry in entries:
            if (found := _SHOWS.fullmatch(entry)) and len(self._showed_yours) < MOST_PLAYERS:
                player, shown = found[1], _cards(found[2])
                self._showed_yours[player] = self._showed_yours.get(player, False) or shown <= yours

    def evidence(self, entries: Sequence[str]) -> Evidence:
        """What the whole log says of one hand's players. A hand that shows your cards needs none."""
        yours = _your_cards(entries)
        if not yours or any(_cards(found[2]) <= yours for found in map(_SHOWS.fullmatch, entries) if found):
            return {}
        stacks = next((entry for entry in entries if entry.startswith("Player stacks: ")), "")
        return {player: showed for player, showed in self._showed_yours.items() if f'"{player}"' in stacks}


def not_holders(players: Sequence[str], evidence: Evidence) -> list[int]:
    """The seats that cannot be the owner's."""
    if any(evidence.values()):
        return [seat for seat, player in enumerate(players) if not evidence.get(player)]
    return [seat for seat, player in enumerate(players) if player in evidence]


def _your_cards(entries: Sequence[str]) -> set[str]:
    return next(
        (_cards(entry.removeprefix(YOUR_HAND)) for entry in entries if entry.startswith(YOUR_HAND)), set()
    )


def _cards(text: str) -> set[str]:
    return {card.strip() for card in text.split(",")}
