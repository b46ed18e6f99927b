"""Who wins a deal, and in what order everyone finishes."""

from dataclasses import dataclass

import numpy as np

from games.kit.cards import Card
from games.kit.words import listed
from games.poker.engine.dealing import STREETS, Deal
from games.poker.engine.hands import Hand, best_hand
from games.poker.engine.masks import evaluate_many, mask_of
from games.poker.engine.reasons import Rival, explain, with_article


@dataclass(frozen=True, slots=True)
class Standing:
    seat: int
    name: str
    cards: tuple[Card, ...]
    hand: Hand
    place: int
    """Ties share a place: 1, 1, 3."""
    reason: str

    @property
    def winner(self) -> bool:
        return self.place == 1


@dataclass(frozen=True, slots=True)
class Showdown:
    board: tuple[Card, ...]
    players: tuple[Standing, ...]
    """In seat order."""

    @property
    def street(self) -> str:
        return STREETS[len(self.board)]

    @property
    def complete(self) -> bool:
        """Until the river, a winner is only ahead."""
        return len(self.board) == 5

    @property
    def ranked(self) -> list[Standing]:
        return sorted(self.players, key=lambda player: player.place)

    @property
    def winners(self) -> list[Standing]:
        return [player for player in self.players if player.winner]

    @property
    def verdict(self) -> str:
        """The result in one line: `Ann wins with a Pair of Sixes`."""
        names = [winner.name for winner in self.winners]
        who = listed(names) if len(names) <= 3 else f"{len(names)} players"
        if self.complete:
            outcome = "wins" if len(names) == 1 else "split the pot"
        else:
            outcome = f"{'is' if len(names) == 1 else 'are'} ahead on the {self.street}"
        return f"{who} {outcome} with {with_article(self.winners[0].hand)}"


def judge(deal: Deal) -> Showdown:
    board = mask_of(deal.board)
    strengths = evaluate_many(np.array([board | mask_of(hand) for hand in deal.hands], np.uint64)).tolist()
    order = sorted(strengths, reverse=True)
    board_hand = best_hand(deal.board) if len(deal.board) == 5 else None
    board_strength = board_hand.strength if board_hand else None

    rivals = []
    for name, cards, strength in zip(deal.names, deal.hands, strengths, strict=True):
        # When the board plays, show its own cards rather than a hole card of the same rank.
        hand = board_hand if board_hand and strength == board_strength else best_hand(deal.board + cards)
        rivals.append(Rival(name, hand, order.index(strength) + 1, plays_board=hand is board_hand))

    reasons = explain(rivals, complete=board_hand is not None)
    return Showdown(
        deal.board,
        tuple(
            Standing(seat, rival.name, deal.hands[seat], rival.hand, rival.place, reasons[seat])
            for seat, rival in enumerate(rivals)
        ),
    )
