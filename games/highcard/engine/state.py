"""A snapshot of a game, and its JSON."""

import json
from dataclasses import dataclass
from typing import Any, Self

from games.highcard.engine.decks import read_card, write_card
from games.highcard.engine.results import Battle, Lay, RoundResult
from games.kit.errors import InvalidInput

FORMAT_VERSION = 1
Cards = tuple[int, ...]


@dataclass(frozen=True)
class GameState:
    """A snapshot of a game. It holds every hand, so it must not be shown to players."""

    names: tuple[str, ...]
    rules: tuple[tuple[str, Any], ...]
    strategies: tuple[str, ...]
    deck: Cards
    """In the order dealt."""
    hands: tuple[Cards, ...]
    won: tuple[Cards, ...]
    pot: Cards
    log: tuple[RoundResult, ...]
    battles: tuple[Battle, ...]
    """Those of a round that is under way."""
    choices: tuple[tuple[int, int | None], ...]
    """Each seat in the next battle, and its card if it has chosen."""
    chance: tuple[int, ...] | None
    """The generator's state. A game on the system's secure source has none."""

    def to_json(self) -> str:
        return json.dumps(
            {
                "names": self.names,
                "rules": dict(self.rules),
                "strategies": self.strategies,
                "deck": write_cards(self.deck),
                "hands": [write_cards(hand) for hand in self.hands],
                "won": [write_cards(pile) for pile in self.won],
                "pot": write_cards(self.pot),
                "log": [_write_round(result) for result in self.log],
                "battles": [write_battle(battle) for battle in self.battles],
                "choices": self.choices,
                "chance": self.chance,
                "version": FORMAT_VERSION,
            }
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            saved = json.loads(text)
            if saved["version"] != FORMAT_VERSION:
                raise ValueError(f"its format is {saved['version']}")
            return cls(
                names=tuple(saved["names"]),
                rules=tuple(saved["rules"].items()),
                strategies=tuple(saved["strategies"]),
                deck=read_cards(saved["deck"]),
                hands=tuple(map(read_cards, saved["hands"])),
                won=tuple(map(read_cards, saved["won"])),
                pot=read_cards(saved["pot"]),
                log=tuple(map(_read_round, saved["log"])),
                battles=tuple(map(read_battle, saved["battles"])),
                choices=tuple((seat, card) for seat, card in saved["choices"]),
                chance=saved["chance"] and tuple(saved["chance"]),
            )
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InvalidInput(f"That is not the state of a game: {error!r}.", field="state") from error


def write_cards(cards: Cards) -> list[int | str]:
    return [write_card(card) for card in cards]


def read_cards(written: list[int | str]) -> Cards:
    return tuple(map(read_card, written))


def write_battle(battle: Battle) -> list[Any]:
    return [[lay.name, write_card(lay.up), write_cards(lay.down)] for lay in battle]


def read_battle(written: list[Any]) -> Battle:
    return tuple(Lay(name, read_card(up), read_cards(down)) for name, up, down in written)


def _write_round(result: RoundResult) -> list[Any]:
    battles = [write_battle(battle) for battle in result.battles]
    return [battles, result.winner, result.pot_size, write_cards(result.taken), result.tied]


def _read_round(written: list[Any]) -> RoundResult:
    battles, winner, pot_size, taken, tied = written
    return RoundResult(
        battles=tuple(map(read_battle, battles)),
        winner=winner,
        pot_size=pot_size,
        taken=read_cards(taken),
        tied=tuple(tied),
    )
