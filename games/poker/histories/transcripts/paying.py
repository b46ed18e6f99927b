"""Who was paid what, where a site leaves out the rake, or hides an uncalled bet among the wins."""

from collections.abc import Mapping, Sequence

from games.kit.words import quote
from games.poker.engine.betting.posts import NOT_BETS, PostKind
from games.poker.engine.hand.events import Post
from games.poker.histories import money
from games.poker.histories.builder import HandBuilder
from games.poker.histories.closing import Award, Payout
from games.poker.histories.history import HandHistory, Unreadable
from games.poker.histories.money import write_money
from games.poker.histories.transcripts.transcript import Transcript
from games.poker.histories.verdict import pots_of


def payout_of(told: Transcript, builder: HandBuilder) -> Payout:
    seats = {name: seat for seat, name in enumerate(builder.names)}
    wins = [win for win in told.wins if win.amount]
    if strangers := [win.name for win in wins if win.name not in seats]:
        raise Unreadable(f"It does not add up: {quote(strangers[0])} is paid, but took no part.")
    won = [Award(seats[win.name], win.amount, win.run, win.pot) for win in wins]
    if not won:
        raise Unreadable("It is cut off, or was called off: nobody wins the pot.")
    pot, uncalled = builder.chips.pot, sum(builder.assumed.values())
    for is_inside in told.wins_hold_uncalled:
        awards = _less(won, builder.assumed) if is_inside else won
        if awards is None or told.total not in (None, pot + uncalled if is_inside else pot):
            continue
        left = pot - sum(award.amount for award in awards)
        if _could_be_the_fees(left, told, builder):
            builder.assumed.clear()
            return Payout(awards, fees={"rake": left} if told.fees is None else told.fees)
    paid = sum(award.amount for award in won) + sum((told.fees or {}).values())
    said = f"{write_money(paid)} is paid out{'' if told.fees is None else ', with the rake'}"
    if told.total not in (None, pot, pot + uncalled):
        said = f"the pot is given as {write_money(told.total or 0)}"
    raise Unreadable(f"It does not add up: the bets come to {write_money(pot)}, but {said}.")


def require_agreement(told: Transcript, hand: HandHistory, builder: HandBuilder, payout: Payout) -> None:
    is_guessed = told.fees is None and told.total is None
    if (
        hand.disputed
        and is_guessed
        and 2 * payout.fees["rake"] >= min(pot.amount for pot in pots_of(builder.chips))
    ):
        raise Unreadable("It does not add up: a small pot is paid to nobody, and could pass for the rake.")
    if is_guessed and payout.fees["rake"] and _lacks_small_blind(hand):
        raise Unreadable("It does not add up: its small blind is not printed, so its rake cannot be told.")
    for name, net in zip(hand.names, hand.nets, strict=True):
        if name in told.nets and (ours := hand.in_hundredths(net or 0)) != told.nets[name]:
            given, found = (write_money(each, signed=True) for each in (told.nets[name], ours))
            raise Unreadable(f"It does not add up: {quote(name)} makes {found}, but is said to make {given}.")


def _lacks_small_blind(hand: HandHistory) -> bool:
    """Whether somebody sits where it is due, and posts nothing. With no small blind, nobody sits there."""
    blinds = {
        each.seat: each.kind for each in hand.events if isinstance(each, Post) and each.kind not in NOT_BETS
    }
    small, big = (1, 0) if len(hand.names) == 2 else (0, 1)
    return blinds.get(big) is PostKind.BIG_BLIND and small not in blinds


def _could_be_the_fees(left: int, told: Transcript, builder: HandBuilder) -> bool:
    if told.fees is not None:
        return left == sum(told.fees.values())
    is_raked = told.unit != money.TOURNAMENT and (told.rakes_every_pot or bool(builder.dealt.boards[0]))
    return 0 <= left <= (told.most_rake * builder.chips.pot + 1 if is_raked else 0)


def _less(awards: Sequence[Award], uncalled: Mapping[int, int]) -> list[Award] | None:
    """The awards without the uncalled bets, or None if they do not hold them."""
    kept = list(awards)
    for seat, amount in uncalled.items():
        own = [award for award in kept if award.seat == seat]
        if sum(award.amount for award in own) < amount:
            return None
        # It is a side pot of its own, or else a part of the last.
        for award in sorted(own, key=lambda award: (award.amount != amount, -(award.pot or 0))):
            taken = min(award.amount, amount)
            kept[kept.index(award)] = award._replace(amount=award.amount - taken)
            amount -= taken
    return [award for award in kept if award.amount]
