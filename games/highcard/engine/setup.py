"""All that makes a game except its seed, within the limits that a shared server needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from games.highcard.engine.decks import NUMBERED, require_size, whole_numbers, with_suits
from games.highcard.engine.game import CardGame
from games.highcard.engine.rules import Rules
from games.kit.errors import InvalidInput, require_between

LARGEST_CARD = 10**9
MOST_ROUNDS = 50_000
# With winnings to the hand, a round costs time for each player, and memory for each card.
# Each `counter` also goes through the whole deck.
MOST_PLAYER_ROUNDS, MOST_CARD_ROUNDS = 300_000, 10_000_000
LARGEST_DECK_TO_CHOOSE_FROM = 1000


@dataclass(frozen=True)
class Setup:
    deck: tuple[int, ...]
    names: tuple[str, ...]
    shuffle: bool
    strategies: tuple[str, ...]
    rules: Rules

    @classmethod
    def of(
        cls,
        deck: Sequence[int] | str = NUMBERED,
        names: Sequence[str] = ("A", "B"),
        shuffle: bool = True,
        strategies: Sequence[str] | None = None,
        **rules: Any,
    ) -> Self:
        """A checked setup. The options are `CardGame`'s."""
        require_size(len(deck))
        cards = whole_numbers(deck)
        for card in (min(cards, default=0), max(cards, default=0)):
            require_between(card, -LARGEST_CARD, LARGEST_CARD, field="deck", what="A card")
        if (cap := rules.get("max_rounds")) is not None:
            require_between(cap, 1, MOST_ROUNDS, field="max_rounds", what="The most rounds")
        # A game with no cards checks the rest, and fills in the defaults.
        empty = CardGame([], names, seed=0, strategies=strategies, **rules)
        setup = cls(
            deck=tuple(cards),
            names=empty.names,
            shuffle=shuffle,
            strategies=empty.state().strategies,
            rules=empty.rules,
        )
        setup._require_within_limits()
        return setup

    def _require_within_limits(self) -> None:
        cards, players = len(self.deck), len(self.names)
        if cards > LARGEST_DECK_TO_CHOOSE_FROM and set(self.strategies) != {"top"}:
            most = LARGEST_DECK_TO_CHOOSE_FROM
            message = f"Players can choose from a deck of up to {most:,} cards, not {cards:,}."
            raise InvalidInput(message, code="too_large", field="deck")
        if self.rules.winnings == "hand" and self.rules.max_rounds:
            weight = max(cards * (1 + 2 * self.strategies.count("counter")), 1)
            most = min(MOST_PLAYER_ROUNDS // players, MOST_CARD_ROUNDS // weight)
            if self.rules.max_rounds > most:
                raise InvalidInput(
                    f"With these {players} players, {cards:,} cards and winnings to the hand, "
                    f"the most rounds can be up to {most:,}, not {self.rules.max_rounds:,}.",
                    code="too_large",
                    field="max_rounds",
                )

    def deal(self, seed: int | Random, *, suits: bool = True) -> CardGame:
        deck = with_suits(self.deck) if suits else self.deck
        return CardGame(
            deck=deck,
            names=self.names,
            seed=seed,
            shuffle=self.shuffle,
            strategies=self.strategies,
            **self.rules.as_keywords(),
        )
