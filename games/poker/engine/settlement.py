"""Settling one hand from a real table, with the reason for each pot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from games.kit.cards import Card
from games.kit.errors import InvalidInput, blame, require_between
from games.kit.money import write_amount
from games.kit.names import clean_names
from games.kit.notation import require_different
from games.kit.words import counted, does, listed
from games.poker.engine.dealing import MAX_PLAYERS, Deal
from games.poker.engine.pots import Pot, award, build_pots
from games.poker.engine.showdown import judge

MOST_CHIPS = 10**15


@dataclass(frozen=True)
class Stake:
    name: str
    put_in: int
    folded: bool = False
    cards: tuple[Card, ...] = ()
    place: int | None = None
    """In place of cards: 1 for the best hand. Equal places tie."""


@dataclass(frozen=True)
class Settlement:
    """Seats are in the order given."""

    stakes: Sequence[Stake]
    pots: Sequence[Pot]
    awards: Sequence[Mapping[int, int]]
    reasons: Sequence[str]
    returned: Mapping[int, int]

    @property
    def payouts(self) -> list[int]:
        return [
            sum(paid.get(seat, 0) for paid in (*self.awards, self.returned))
            for seat in range(len(self.stakes))
        ]


def settle(
    stakes: Sequence[Stake], board: Sequence[Card] = (), chip: int = 1, *, button: int = -1, decimals: int = 0
) -> Settlement:
    require_between(len(stakes), 2, MAX_PLAYERS, field="players", what="The number of players")
    stakes = _checked(
        stakes, board, require_between(chip, 1, MOST_CHIPS, field="chip", what="The chip"), decimals
    )
    pots, returned = build_pots(
        [each.put_in for each in stakes], [s for s, each in enumerate(stakes) if not each.folded]
    )

    awards, reasons = [], []
    for pot in pots:
        in_order = tuple(sorted(pot.eligible, key=lambda seat: (seat - button - 1) % len(stakes)))
        places, reason = _contest({seat: stakes[seat] for seat in in_order}, board)
        paid = award(pot._replace(eligible=in_order), places, chip)
        awards.append(paid)
        reasons.append(" ".join(filter(None, [reason, odd_chips({stakes[s].name: paid[s] for s in paid})])))
    return Settlement(stakes, pots, awards, reasons, returned)


def compare(board: Sequence[Card], hands: Mapping[str, Sequence[Card]]) -> tuple[list[int], str]:
    """Each hand's place, and why the best one wins."""
    showdown = judge(Deal(tuple(board), tuple(map(tuple, hands.values())), tuple(hands)))
    first = showdown.winners[0]
    reason = first.reason.replace(
        "Splits the pot", f"{does(first.name, 'split')} the pot", len(showdown.winners) > 1
    )
    return [player.place for player in showdown.players], reason


def odd_chips(paid: Mapping[str, int]) -> str:
    lucky = [name for name, chips in paid.items() if chips > min(paid.values())]
    if not lucky:
        return ""
    chips = "odd chip goes" if len(lucky) == 1 else "odd chips go"
    return f"The {chips} to {listed(lucky)}, first from the button's left."


def _contest(claims: Mapping[int, Stake], board: Sequence[Card]) -> tuple[dict[int, int], str]:
    if len(claims) == 1:
        return {}, "Nobody else is in this pot."
    by_cards = any(stake.cards for stake in claims.values()) and not all(
        stake.place for stake in claims.values()
    )
    for seat, stake in claims.items():
        if not (stake.cards if by_cards else stake.place):
            needs = "cards, as the others have" if by_cards else "cards or a place"
            raise InvalidInput(f"{stake.name} is still in, and needs {needs}.", field=f"players.{seat}")
    if not by_cards:
        places = {seat: stake.place or 0 for seat, stake in claims.items()}
        best = [stake.name for stake in claims.values() if stake.place == min(places.values())]
        return places, f"The best hand in this pot is {best[0]}'s." if len(
            best
        ) == 1 else f"{listed(best)} tie."
    if len(board) != 5:
        message = f"Judging by cards needs a board of five, and this has {counted(len(board), 'card')}."
        raise InvalidInput(message, code="wrong_count", field="board")
    ranked, reason = compare(board, {stake.name: stake.cards for stake in claims.values()})
    return dict(zip(claims, ranked, strict=True)), reason


def _checked(stakes: Sequence[Stake], board: Sequence[Card], chip: int, decimals: int) -> list[Stake]:
    seen = list(board)
    with blame("board"):
        require_different(seen)
        if len(board) > 5:
            raise InvalidInput(
                f"The board has {len(board)} cards; it takes five at most.", code="wrong_count"
            )
    with blame("players"):
        names = clean_names(stake.name for stake in stakes)
    for seat, (name, stake) in enumerate(zip(names, stakes, strict=True)):
        with blame(f"players.{seat}"):
            require_between(stake.put_in, 0, MOST_CHIPS, field="", what=f"What {name} put in")
            if stake.put_in % chip:
                amount, size = write_amount(stake.put_in, decimals), write_amount(chip, decimals)
                raise InvalidInput(f"{name} put in {amount}, which chips of {size} cannot make.")
            if len(stake.cards) not in (0, 2):
                raise InvalidInput(
                    f"{name} has {counted(len(stake.cards), 'card')}; a hand needs two.", code="wrong_count"
                )
            if stake.place is not None:
                require_between(stake.place, 1, 1000, field="", what=f"{name}'s place")
            if stake.cards and stake.place:
                raise InvalidInput(f"Give {name} cards or a place, not both.")
            require_different(seen := [*seen, *stake.cards])
    if all(stake.folded for stake in stakes):
        raise InvalidInput("Everybody has folded. The last player in wins without folding.", field="players")
    return [replace(stake, name=name) for name, stake in zip(names, stakes, strict=True)]
