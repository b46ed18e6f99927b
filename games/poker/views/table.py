"""A deal laid out for the felt and for the table of results."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote_plus

from games.poker.engine import Card, Deal, Hand, Showdown, best_hand
from games.poker.equity.question import MOST_PLAYERS


@dataclass(frozen=True)
class Seat:
    name: str
    cards: Sequence[Card]
    mark: str = ""


@dataclass(frozen=True)
class Table:
    board: Sequence[Card]
    seats: Sequence[Seat]
    showdown: Showdown | None = None
    playing: frozenset[Card] = frozenset()
    """The cards of the winning hands."""

    @classmethod
    def of(cls, showdown: Showdown, *, final: bool = True, paid: Container[str] = ()) -> Self:
        """Those who are `paid` without the best hand have won a side pot."""
        winners = showdown.winners
        mark = "Winner" if len(winners) == 1 else "Split"
        if not (final and showdown.complete):
            mark = "Ahead"
        seats = [
            Seat(player.name, player.cards, mark if player.winner else "Side pot" * (player.name in paid))
            for player in showdown.players
        ]
        playing = frozenset(card for winner in winners for card in winner.hand.best)
        return cls(showdown.board, seats, showdown, playing)

    @classmethod
    def before_the_flop(cls, deal: Deal) -> Self:
        return cls((), [Seat(name, cards) for name, cards in zip(deal.names, deal.hands, strict=True)])

    @property
    def community(self) -> Hand | None:
        return best_hand(self.board) if len(self.board) == 5 else None

    @property
    def streets_query(self) -> str:
        """What to ask for the equity on each street, or nothing at a table too large or small for that."""
        if not 2 <= len(self.seats) <= MOST_PLAYERS:
            return ""
        hands = "".join(
            f"&hand={a}{b}&name={quote_plus(seat.name)}" for seat in self.seats for a, b in [seat.cards]
        )
        return f"board={''.join(map(str, self.board))}{hands}"

    @property
    def sides(self) -> dict[str, Sequence[Seat]]:
        """The seats clockwise from the top left."""
        seats = self.seats
        ends = 1 if len(seats) >= 6 else 0
        top = (len(seats) - 2 * ends + 1) // 2
        left = len(seats) - ends
        return {
            "top": seats[:top],
            "right": seats[top : top + ends],
            "bottom": seats[top + ends : left],
            "left": seats[left:],
        }
