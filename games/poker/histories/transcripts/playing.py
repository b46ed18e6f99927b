"""Making a hand of a transcript. The builder checks each amount."""

from collections.abc import Iterable, Sequence

from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import CardNames
from games.poker.histories import money
from games.poker.histories.builder import HandBuilder
from games.poker.histories.cards import wrong_game
from games.poker.histories.closing import close, from_the_button, not_seated
from games.poker.histories.history import HandHistory, Unreadable
from games.poker.histories.transcripts.paying import payout_of, require_agreement
from games.poker.histories.transcripts.transcript import Step, Street, Transcript, Verb

_PLAIN_POSTS = {
    Verb.LIVE_BLIND: PostKind.LIVE_BLIND,
    Verb.DEAD_BLIND: PostKind.DEAD_BLIND,
    Verb.STRADDLE: PostKind.STRADDLE,
}
_WAGERS = frozenset({Verb.FOLD, Verb.CHECK, Verb.CALL, Verb.WAGER, Verb.RAISE_TO})


def first_that_adds_up(readings: Iterable[Transcript]) -> HandHistory:
    """Where none does, the first one's fault is the reason."""
    faults = []
    for reading in readings:
        try:
            return play(reading)
        except Unreadable as fault:
            faults.append(fault)
    raise faults[0]


def play(told: Transcript) -> HandHistory:
    steps = [step for step in told.steps if isinstance(step, Step)]
    if not told.seats or not steps:
        raise Unreadable("It is cut off before its first bet.")
    # A seat that is sitting out may be dealt in or not, and only the action tells.
    present = dict.fromkeys(step.name for step in steps if step.verb is not Verb.LEAVE)
    for name in present:
        if name not in told.seats:
            raise not_seated(name)
    chairs = {name: told.seats[name].chair for name in present}
    button = _button(steps, chairs) if told.button is None else told.button
    names = from_the_button(chairs, button)
    small_blind, big_blind = _blinds(told, steps)

    stacks = [told.seats[name].stack or None for name in names]
    builder = HandBuilder(names, stacks, big_blind, told.variant, told.limit)
    dealer = _Dealer(builder, told, steps, small_blind)
    dealer.follow()
    payout = payout_of(told, builder)
    hand = close(
        builder,
        payout,
        format=told.format,
        id=told.id,
        small_blind=small_blind,
        unit=told.unit,
        button=len(names) - 1 if chairs[names[-1]] == button else None,
        when=told.when,
        table=told.table,
        you=dealer.seats.get(told.you or ""),
    )
    require_agreement(told, hand, builder, payout)
    return hand


def _button(steps: Sequence[Step], chairs: dict[str, int]) -> int:
    """For a file that names none. Heads-up, it posts the small blind."""
    blind = next((step for step in steps if step.verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND)), steps[0])
    chair = chairs.get(blind.name, 0)
    return chair if len(chairs) == 2 and blind.verb is Verb.SMALL_BLIND else chair - 1


def _blinds(told: Transcript, steps: Sequence[Step]) -> tuple[int, int]:
    """From the posts, unless they were short or missing. A header can be wrong, or give none."""
    antes = {step.name: step.amount for step in steps if step.verb is Verb.ANTE}

    def whole(verb: Verb) -> list[int]:
        posts = [step for step in steps if step.verb is verb and step.amount and not step.all_in]
        return [
            each.amount
            for each in posts
            if each.amount + antes.get(each.name, 0) != told.seats[each.name].stack
        ]

    smalls, bigs = whole(Verb.SMALL_BLIND), whole(Verb.BIG_BLIND)
    usual_small, usual_big = told.stakes or (0, 0)
    if bigs:
        big = min(bigs)
    elif usual_big and smalls[:1] in ([], [usual_small]):
        big = usual_big
    else:
        posts = [step.amount for step in steps if step.verb in (Verb.ANTE, Verb.SMALL_BLIND, Verb.BIG_BLIND)]
        guess = 2 * smalls[0] if smalls else min(whole(Verb.CALL)[:1], default=0)
        big = max([guess, *posts])
    if smalls:
        return min(smalls[0], big), big
    half = big // 200 * 100 if told.unit in money.CHIPS else big // 2
    return usual_small if big == usual_big else half, big


class _Dealer:
    def __init__(
        self, builder: HandBuilder, told: Transcript, steps: Sequence[Step], small_blind: int
    ) -> None:
        self.builder, self.told, self.small_blind = builder, told, small_blind
        self.seats = {name: seat for seat, name in enumerate(builder.names)}
        self._verbs = {step.verb for step in steps}
        self._antes = {step.name: step.amount for step in steps if step.verb is Verb.ANTE}
        self._posted: set[PostKind] = set()
        self._gone: set[int] = set()

    def follow(self) -> None:
        told, builder = self.told, self.builder
        if told.house_money:
            builder.drop(told.house_money)
        is_unmarked = bool(told.board) and not any(isinstance(step, Street) for step in told.steps)
        for step in told.steps:
            if isinstance(step, Street):
                self._deal(step)
            elif step.name in self.seats:
                if is_unmarked and step.verb in _WAGERS and self._is_street_over():
                    self._deal_from_the_summary()
                self._take(self.seats[step.name], step)
        while len(builder.dealt.boards[0]) < len(told.board):
            self._deal_from_the_summary()
        self._fold_those_who_left()
        builder.end_street()

    def _take(self, seat: int, step: Step) -> None:
        builder, (_, verb, amount, all_in, cards) = self.builder, step
        if verb is Verb.FOLD:
            builder.fold(seat)
        elif verb is Verb.CHECK:
            builder.check(seat)
        elif verb is Verb.CALL:
            builder.call(seat, amount, all_in=all_in)
        elif verb is Verb.WAGER:
            builder.raise_to(seat, builder.chips.bets[seat] + amount, all_in=all_in)
        elif verb is Verb.RAISE_TO:
            builder.raise_to(seat, amount, all_in=all_in)
        elif verb is Verb.DEALT:
            self._deal_to(seat, cards)
        elif verb is Verb.SHOW:
            builder.show(seat, cards or builder.dealt.holes.get(seat, ()))
        elif verb is Verb.MUCK:
            builder.muck(seat)
        elif verb is Verb.RETURNED:
            self._fold_those_who_left()
            builder.give_back(seat, amount)
        elif verb is Verb.LEAVE:
            self._gone.add(seat)
        else:
            self._post(seat, step)

    def _deal_to(self, seat: int, cards: CardNames) -> None:
        if cards and len(cards) != self.told.variant.hole_cards:
            raise wrong_game(cards)
        if cards:
            self.builder.deal(seat, cards)

    def _post(self, seat: int, step: Step) -> None:
        builder, (name, verb, amount, all_in, _) = self.builder, step
        if verb is Verb.SHORT_POST:
            if self._antes and name not in self._antes:
                ante = min(amount, max(self._antes.values()))
                builder.post(seat, ante, PostKind.ANTE, all_in=True)
                amount -= ante
            is_small = seat == (len(self.seats) == 2) and Verb.SMALL_BLIND not in self._verbs
            is_small = is_small and (Verb.BIG_BLIND in self._verbs or amount <= self.small_blind)
            verb, all_in = Verb.SMALL_BLIND if is_small else Verb.BIG_BLIND, True
            if not amount:
                return

        if verb is Verb.BOTH_BLINDS or (verb is Verb.BIG_BLIND and amount > builder.big_blind):
            dead = amount - builder.big_blind if amount > builder.big_blind else min(amount, self.small_blind)
            builder.post(seat, dead, PostKind.DEAD_BLIND)
            kind, amount = PostKind.LIVE_BLIND, amount - dead
        elif verb is Verb.SMALL_BLIND:
            kind = PostKind.DEAD_BLIND if PostKind.SMALL_BLIND in self._posted else PostKind.SMALL_BLIND
        elif verb is Verb.BIG_BLIND:
            kind = PostKind.LIVE_BLIND if PostKind.BIG_BLIND in self._posted else PostKind.BIG_BLIND
        elif verb is Verb.ANTE:
            is_alone = len(self._antes) == 1 and Verb.SHORT_POST not in self._verbs
            kind = PostKind.BIG_BLIND_ANTE if is_alone else PostKind.ANTE
        else:
            kind = _PLAIN_POSTS[verb]
        self._posted.add(kind)
        builder.post(seat, amount, kind, all_in=all_in)

    def _deal(self, street: Street) -> None:
        boards = self.builder.dealt.boards
        so_far = boards[street.run] if street.run < len(boards) else boards[0]
        whole = [*so_far[: max(street.size - len(street.cards), 0)], *street.cards]
        if len(whole) != street.size:
            raise Unreadable(f"The board {' '.join(whole)} has the wrong number of cards.")
        self._fold_those_who_left()
        self.builder.board(street.run, whole)

    def _deal_from_the_summary(self) -> None:
        size = max(len(self.builder.dealt.boards[0]) + 1, 3)
        if size > len(self.told.board):
            raise Unreadable("There is more betting than the board has streets.")
        self._deal(Street(size, self.told.board[:size]))

    def _is_street_over(self) -> bool:
        builder = self.builder
        with_chips = set(builder.chips.still_in) - builder.all_in
        return len(with_chips) > 1 and with_chips <= builder.acted

    def _fold_those_who_left(self) -> None:
        for seat in self._gone.intersection(self.builder.owing()) if self._gone else ():
            self.builder.fold(seat)
