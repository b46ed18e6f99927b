"""Settling one hand from a real table, with the reason for each pot."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from games.kit.cards import Card
from games.kit.errors import InvalidInput, blame, require_between
from games.kit.money import write_amount
from games.kit.names import clean_names
from games.kit.notation import require_different
from games.kit.words import counted, does, is_you, listed, whom, whose
from games.poker.engine.betting.pots import Pot, build_pots
from games.poker.engine.hand.state import Payout, pay_pot
from games.poker.engine.ranking.dealing import MAX_PLAYERS, hand_needs
from games.poker.engine.text.pots import ORDINALS, UNCONTESTED, compare, odd_chips
from games.poker.engine.variants import HOLDEM, Variant

MOST_CHIPS = 10**15


@dataclass(frozen=True)
class Contribution:
    name: str
    put_in: int
    folded: bool = False
    cards: tuple[Card, ...] = ()
    place: int | None = None
    """In place of cards: 1 for the best hand. Equal places tie."""


@dataclass(frozen=True)
class Settlement:
    """Seats are in the order given."""

    stakes: Sequence[Contribution]
    pots: Sequence[Pot]
    awards: Sequence[Mapping[int, int]]
    """For each pot, over both boards if there are two."""
    reasons: Sequence[str]
    returned: Mapping[int, int]

    @property
    def won(self) -> list[int]:
        """What each player takes from the pots. An uncalled bet is not won."""
        return [sum(paid.get(seat, 0) for paid in self.awards) for seat in range(len(self.stakes))]

    @property
    def payouts(self) -> list[int]:
        return [chips + self.returned.get(seat, 0) for seat, chips in enumerate(self.won)]


def settle(
    stakes: Sequence[Contribution],
    board: Sequence[Card] = (),
    chip: int = 1,
    *,
    button: int = -1,
    decimals: int = 0,
    variant: Variant = HOLDEM,
    second_board: Sequence[Card] = (),
) -> Settlement:
    require_between(len(stakes), 2, MAX_PLAYERS, field="players", what="The number of players")
    stakes = _checked(
        stakes,
        board,
        second_board,
        variant=variant,
        chip=require_between(chip, 1, MOST_CHIPS, field="chip", what="The chip"),
        decimals=decimals,
    )
    pots, returned = build_pots(
        [each.put_in for each in stakes], [s for s, each in enumerate(stakes) if not each.folded]
    )

    boards = [board, second_board] if second_board else [board]
    awards, reasons = [], []
    for number, pot in enumerate(pots):
        in_order = tuple(sorted(pot.eligible, key=lambda seat: (seat - button - 1) % len(stakes)))
        contests = [_contest({seat: stakes[seat] for seat in in_order}, each, variant) for each in boards]
        payouts = pay_pot(pot._replace(eligible=in_order), number, [places for places, _ in contests], chip)
        paid = Counter[int]()
        for payout in payouts:
            paid.update(payout.paid)
        awards.append(dict(paid))
        reasons.append(" ".join(_why(each, contests[each.run or 0][1], stakes, decimals) for each in payouts))
    return Settlement(stakes=stakes, pots=pots, awards=awards, reasons=reasons, returned=returned)


def require_second_board(board: Sequence[Card], second: Sequence[Card]) -> tuple[Card, ...]:
    """All the cards of the two boards. The second may share the first's flop, or its turn too."""
    if not second:
        return tuple(board)
    with blame("second_board"):
        if len(second) != 5:
            raise InvalidInput(
                f"The second board has {counted(len(second), 'card')}; it needs five.", code="wrong_count"
            )
        shared = 0
        if len(board) >= 3 and set(board[:3]) == set(second[:3]):
            shared = 4 if tuple(board[3:4]) == (second[3],) else 3
        require_different(cards := (*board, *second[shared:]))
    return cards


def _why(payout: Payout, reason: str, stakes: Sequence[Contribution], decimals: int) -> str:
    odd = odd_chips({stakes[seat].name: chips for seat, chips in payout.paid.items()})
    why = f"{reason} {odd}".strip()
    if payout.run is None:
        return why
    return f"On the {ORDINALS[payout.run]} board, for {write_amount(payout.pot.amount, decimals)}: {why}"


def _contest(
    claims: Mapping[int, Contribution], board: Sequence[Card], variant: Variant
) -> tuple[dict[int, int], str]:
    if len(claims) == 1:
        return {}, UNCONTESTED
    by_cards = any(stake.cards for stake in claims.values()) and not all(
        stake.place for stake in claims.values()
    )
    for seat, stake in claims.items():
        if not (stake.cards if by_cards else stake.place):
            needs = "cards, as the others have" if by_cards else "cards or a place"
            message = (
                f"{does(stake.name, 'be')} still in, and {'need' if is_you(stake.name) else 'needs'} {needs}."
            )
            raise InvalidInput(message, field=f"players.{seat}")
    if not by_cards:
        places = {seat: stake.place or 0 for seat, stake in claims.items()}
        best = [stake.name for stake in claims.values() if stake.place == min(places.values())]
        if len(best) > 1:
            return places, f"{listed(best)} tie."
        owner = "yours" if is_you(best[0]) else whose(best[0])
        return places, f"The best hand in this pot is {owner}."
    if len(board) != 5:
        message = f"Judging by cards needs a board of five, and this has {counted(len(board), 'card')}."
        raise InvalidInput(message, code="wrong_count", field="board")
    ranked, reason = compare(board, {stake.name: stake.cards for stake in claims.values()}, variant)
    return dict(zip(claims, ranked, strict=True)), reason


def _checked(
    stakes: Sequence[Contribution],
    board: Sequence[Card],
    second_board: Sequence[Card],
    *,
    variant: Variant,
    chip: int,
    decimals: int,
) -> list[Contribution]:
    with blame("board"):
        require_different(board)
        if len(board) > 5:
            raise InvalidInput(
                f"The board has {len(board)} cards; it takes five at most.", code="wrong_count"
            )
    seen = list(require_second_board(board, second_board))
    with blame("players"):
        names = clean_names(stake.name for stake in stakes)
    for seat, (name, stake) in enumerate(zip(names, stakes, strict=True)):
        with blame(f"players.{seat}"):
            require_between(stake.put_in, 0, MOST_CHIPS, field="", what=f"What {whom(name)} put in")
            if stake.put_in % chip:
                amount = write_amount(stake.put_in, decimals)
                size = write_amount(chip, decimals)
                raise InvalidInput(f"{name} put in {amount}, which chips of {size} cannot make.")
            if (held := len(stake.cards)) not in (0, variant.hole_cards):
                message = f"{does(name, 'have')} {counted(held, 'card')}; {hand_needs(variant, held)}."
                raise InvalidInput(message, code="wrong_count")
            if stake.place is not None:
                require_between(
                    stake.place, 1, 1000, field="", what=f"{whose(name, starts_sentence=True)} place"
                )
            if stake.cards and stake.place:
                raise InvalidInput(f"Give {whom(name)} cards or a place, not both.")
            if stake.place and second_board and not stake.folded:
                raise InvalidInput(
                    f"With two boards, give {whom(name)} cards: one place cannot serve for both."
                )
            require_different(seen := [*seen, *stake.cards])
    if all(stake.folded for stake in stakes):
        raise InvalidInput("Everybody has folded. The last player in wins without folding.", field="players")
    return [replace(stake, name=name) for name, stake in zip(names, stakes, strict=True)]
