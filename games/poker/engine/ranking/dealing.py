"""A table of hole cards and a board, dealt or typed in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from games.kit.cards import DECK, Card
from games.kit.chance import parse_seed, secure_source, seeded_source
from games.kit.errors import InvalidInput, blame, require_between
from games.kit.names import clean_names
from games.kit.notation import parse_cards, write_cards
from games.kit.shuffle import shuffled
from games.kit.words import counted, does, whose
from games.poker.engine.variants import HOLDEM, OMAHA, Variant, variant_named

MIN_PLAYERS, MAX_PLAYERS = 2, 23
STREETS = {3: "flop", 4: "turn", 5: "river"}
"""Each street, by the size of the board once it is dealt."""


@dataclass(frozen=True, slots=True)
class Deal:
    """Named hands, and a board of three to five. No card is in two places."""

    board: tuple[Card, ...]
    hands: tuple[tuple[Card, ...], ...]
    names: tuple[str, ...]
    variant: Variant = HOLDEM

    def __post_init__(self) -> None:
        if len(self.board) not in STREETS:
            message = f"The board has {_counted(self.board)}; it needs three, four or five."
            raise InvalidInput(message, code="wrong_count", field="board")
        _require_hand_count(len(self.hands), self.variant)
        if len(self.names) != len(self.hands):
            message = f"{counted(len(self.names), 'name')} cannot go with {counted(len(self.hands), 'hand')}."
            raise InvalidInput(message, code="wrong_count", field="names")

        places: dict[Card, str] = {}
        _place(cards=self.board, place="on the board", field="board", places=places)
        for seat, (name, hand) in enumerate(zip(self.names, self.hands, strict=True)):
            if len(hand) != self.variant.hole_cards:
                message = f"{does(name, 'have')} {_counted(hand)}; {hand_needs(self.variant, len(hand))}."
                raise InvalidInput(message, code="wrong_count", field=f"hands.{seat}")
            _place(cards=hand, place=f"in {whose(name)} hand", field=f"hands.{seat}", places=places)

    @classmethod
    def parse(
        cls, board: str, hands: Sequence[str], names: Sequence[str] | None = None, variant: str = "holdem"
    ) -> Self:
        """A deal as people type it. A blank name becomes `Player 1`, `Player 2` and so on."""
        _require_hand_count(len(hands), variant_named(variant))
        with blame("board"):
            community = parse_cards(board)
        hole_cards = []
        for seat, hand in enumerate(hands):
            with blame(f"hands.{seat}"):
                hole_cards.append(parse_cards(hand))
        typed = [""] * len(hands) if names is None else names[: 2 * MAX_PLAYERS]
        named = clean_names(name.strip() or _default_name(seat) for seat, name in enumerate(typed))
        return cls(community, tuple(hole_cards), named, variant_named(variant))

    @classmethod
    def numbered(
        cls, board: Sequence[Card], hands: Sequence[Sequence[Card]], variant: Variant = HOLDEM
    ) -> Self:
        names = tuple(map(_default_name, range(len(hands))))
        return cls(tuple(board), tuple(map(tuple, hands)), names, variant)


def hand_needs(variant: Variant, held: int = 0) -> str:
    """The end of a refusal of a hand with the wrong number of cards."""
    if variant is HOLDEM and held == OMAHA.hole_cards:
        return "a hand needs two, unless you choose Omaha"
    return "a hand needs two" if variant is HOLDEM else f"a hand of {variant.label} needs four"


def _default_name(seat: int) -> str:
    return f"Player {seat + 1}"


def _counted(cards: Sequence[Card]) -> str:
    return f"{counted(len(cards), 'card')} ({' '.join(write_cards(cards))})" if cards else "no cards"


def _require_hand_count(count: int, variant: Variant) -> None:
    if not 1 <= count <= variant.most_players:
        message = f"Give from 1 to {variant.most_players} hands, not {count:,}."
        raise InvalidInput(message, code="wrong_count", field="hands")


def _place(cards: Sequence[Card], place: str, field: str, places: dict[Card, str]) -> None:
    for card in cards:
        if card in places:
            where = f" {place}" if places[card] == place else f": {places[card]} and {place}"
            message = f"The {card.name} ({card}) is given twice{where}."
            raise InvalidInput(message, code="duplicate_card", field=field)
        places[card] = place


def require_players(players: int, variant: Variant = HOLDEM) -> int:
    what = "The number of players" if variant is HOLDEM else f"In {variant.label}, the number of players"
    return require_between(players, MIN_PLAYERS, variant.most_players, field="players", what=what)


def hole_cards(deck: Sequence[Card], players: int, variant: Variant) -> list[tuple[Card, ...]]:
    """Each player's cards, dealt one at a time round the table from the top of the deck."""
    return [tuple(deck[seat : variant.hole_cards * players : players]) for seat in range(players)]


def deal(players: int, seed: int | None = None, variant: str = "holdem") -> Deal:
    """Shuffle, deal round the table, then the board. Nothing is burnt: 23 players need 51 cards."""
    game = variant_named(variant)
    dealt = game.hole_cards * require_players(players, game)
    deck = shuffled(DECK, secure_source if seed is None else seeded_source(parse_seed(seed), "deal"))
    return Deal.numbered(deck[dealt : dealt + 5], hole_cards(deck, players, game), game)
