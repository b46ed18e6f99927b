"""A deal laid out for the felt and for the table of results."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self
from urllib.parse import quote_plus

from games.poker.engine import Card, Deal, Showdown, best_hand
from games.poker.engine.ranking.hands import RankedHand
from games.poker.engine.variants import HOLDEM, Variant
from games.poker.equity.question import MOST_PLAYERS

FEWEST_TO_FILL_THE_ENDS = 6
"""With fewer players, all sit along the top and the bottom."""


class Badge(StrEnum):
    WINNER = "Winner"
    SPLIT = "Split"
    AHEAD = "Ahead"
    SIDE_POT = "Side pot"


@dataclass(frozen=True)
class SeatLayout:
    name: str
    cards: Sequence[Card]
    badge: Badge | None = None


@dataclass(frozen=True)
class DealLayout:
    board: Sequence[Card]
    seats: Sequence[SeatLayout]
    showdown: Showdown | None = None
    playing: frozenset[Card] = frozenset()
    """The cards of the winning hands."""
    variant: Variant = HOLDEM

    @classmethod
    def of(cls, showdown: Showdown, *, paid: Container[str] = ()) -> Self:
        """The layout of a judged deal.

        Before the river, the best hand is only ahead. Anybody else who is `paid` has won a side pot.
        """
        best_badge = _badge_for_best_hand(showdown)
        seats = []
        playing: set[Card] = set()
        for player in showdown.players:
            badge = None
            if player.winner or player.name in paid:
                badge = best_badge if player.winner else Badge.SIDE_POT
                playing.update(player.hand.best)
            seats.append(SeatLayout(player.name, player.cards, badge))
        return cls(
            board=showdown.board,
            seats=seats,
            showdown=showdown,
            playing=frozenset(playing),
            variant=showdown.variant,
        )

    @classmethod
    def before_the_flop(cls, deal: Deal) -> Self:
        seats = [SeatLayout(name, cards) for name, cards in zip(deal.names, deal.hands, strict=True)]
        return cls(board=(), seats=seats, variant=deal.variant)

    @property
    def community(self) -> RankedHand | None:
        """The hand that the board makes by itself, once it has five cards, in a game where it can play."""
        return best_hand(self.board) if len(self.board) == 5 and not self.variant.must_play else None

    @property
    def streets_query(self) -> str:
        """The query for the equity on each street, or nothing at a table too large or small for that."""
        if (
            not 2
            <= len(self.seats)
            <= (MOST_PLAYERS if self.variant is HOLDEM else self.variant.most_players)
        ):
            return ""
        # By hand, since `urlencode` would quote every card too, on a page that has to be quick.
        parts = ["board=" + "".join(map(str, self.board))]
        for seat in self.seats:
            parts.append(f"hand={''.join(map(str, seat.cards))}&name={quote_plus(seat.name)}")
        if self.variant is not HOLDEM:
            parts.append(f"variant={self.variant.name}")
        return "&".join(parts)

    @property
    def sides(self) -> dict[str, Sequence[SeatLayout]]:
        """The seats on each side of the felt, clockwise from the top left."""
        seats = self.seats
        at_each_end = 1 if len(seats) >= FEWEST_TO_FILL_THE_ENDS else 0
        along_the_sides = len(seats) - 2 * at_each_end
        first_right = (along_the_sides + 1) // 2  # An odd seat goes on top.
        first_bottom = first_right + at_each_end
        first_left = len(seats) - at_each_end
        return {
            "top": seats[:first_right],
            "right": seats[first_right:first_bottom],
            "bottom": seats[first_bottom:first_left],
            "left": seats[first_left:],
        }


def _badge_for_best_hand(showdown: Showdown) -> Badge:
    if not showdown.complete:
        return Badge.AHEAD
    return Badge.WINNER if len(showdown.winners) == 1 else Badge.SPLIT
