"""Who wins a deal, and in what order everyone finishes."""

from dataclasses import dataclass

from games.kit.cards import Card
from games.kit.words import does, listed
from games.poker.engine.ranking.dealing import STREETS, Deal
from games.poker.engine.ranking.hands import RankedHand, best_hand
from games.poker.engine.text.omaha import how_it_plays
from games.poker.engine.text.reasons import Rival, explain, with_article
from games.poker.engine.variants import HOLDEM, Variant


@dataclass(frozen=True, slots=True)
class Standing:
    seat: int
    name: str
    cards: tuple[Card, ...]
    hand: RankedHand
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
    variant: Variant = HOLDEM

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
        ahead = f"ahead on the {self.street}"
        if len(names) == 1:
            outcome = does(names[0], "win") if self.complete else f"{does(names[0], 'be')} {ahead}"
        else:
            who = listed(names) if len(names) <= 3 else f"{len(names)} players"
            outcome = f"{who} split the pot" if self.complete else f"{who} are {ahead}"
        return f"{outcome} with {with_article(self.winners[0].hand)}"


def judge(deal: Deal) -> Showdown:
    rivals = rivals_in(deal)
    reasons = explain(rivals, complete=len(deal.board) == 5)
    players = (
        Standing(
            seat=seat,
            name=rival.name,
            cards=deal.hands[seat],
            hand=rival.hand,
            place=rival.place,
            reason=reasons[seat],
        )
        for seat, rival in enumerate(rivals)
    )
    return Showdown(deal.board, tuple(players), deal.variant)


def rivals_in(deal: Deal) -> list[Rival]:
    """Each player's best five and place, in seat order."""
    variant, board = deal.variant, deal.board
    strengths = variant.strengths(deal.hands, board)
    order = sorted(strengths, reverse=True)
    board_hand = best_hand(board) if len(board) == 5 and variant.must_play is None else None
    board_strength = board_hand.strength if board_hand else None

    rivals = []
    for name, cards, strength in zip(deal.names, deal.hands, strengths, strict=True):
        # When the board plays, show its own cards rather than a hole card of the same rank.
        hand = board_hand if board_hand and strength == board_strength else variant.best_hand(cards, board)
        plays, mistake = how_it_plays(name, hand, hole=cards, board=board) if variant.must_play else ("", "")
        place = order.index(strength) + 1
        rivals.append(Rival(name, hand, place, plays_board=hand is board_hand, plays=plays, mistake=mistake))
    return rivals
