"""Replaying a record under our own rules of betting, for the coach and for export."""

from collections.abc import Iterator, Sequence

from games.kit.errors import IllegalMove
from games.poker.engine.betting.actions import CHECK, Action
from games.poker.engine.betting.posts import ForcedBet, PostKind
from games.poker.engine.betting.rules import BOARD_SIZES, Betting
from games.poker.engine.hand.events import Bet, Board, Call, Check, HandEvent, Post, Raise, Wager

_NEAREST = {
    PostKind.LIVE_BLIND: PostKind.SMALL_BLIND,
    PostKind.BOMB_POT: PostKind.ANTE,
    PostKind.ANTE: PostKind.ANTE,
    PostKind.DEAD_BLIND: PostKind.BIG_BLIND_ANTE,
    PostKind.SMALL_BLIND: PostKind.SMALL_BLIND,
    PostKind.BIG_BLIND: PostKind.BIG_BLIND,
    PostKind.STRADDLE: PostKind.BIG_BLIND,
    PostKind.BIG_BLIND_ANTE: PostKind.BIG_BLIND_ANTE,
}
"""Our own post that does the same. In this order, the real blinds are the last of their kinds."""


def opening(stacks: Sequence[int], big_blind: int, events: Sequence[HandEvent]) -> Betting:
    """Our own betting, as it stands after the hand's posts."""
    recorded = [event for event in events if isinstance(event, Post)]
    recorded.sort(key=lambda post: list(_NEAREST).index(post.kind))
    posts = [ForcedBet(post.seat, post.amount, _NEAREST[post.kind]) for post in recorded]
    if not any(post.kind in (PostKind.BIG_BLIND, PostKind.BOMB_POT) for post in recorded):
        # The ante took all that the big blind had.
        follows_small = len(stacks) > 2 and any(post.kind == PostKind.SMALL_BLIND for post in posts)
        posts.append(ForcedBet(1 if follows_small else 0, 0, PostKind.BIG_BLIND))
    betting = Betting(stacks, posts, big_blind)
    if any(post.kind is PostKind.BOMB_POT for post in recorded):
        # As in PHH, a bomb pot is antes and then a round of checks, with no blind to call.
        betting.bet = max(betting.bets)
    return betting


def follow(betting: Betting, events: Sequence[HandEvent]) -> Iterator[tuple[HandEvent, Action | None]]:
    """Each event and its action, with `betting` as it stood before it. Checks that were left out are put in.

    It raises `IllegalMove` where the site's rules part from ours.
    """
    for event in events:
        while (seat := betting.to_act) is not None and _must_have_checked(betting, event):
            yield Check(seat, 0, betting.bets[seat]), CHECK
            betting.apply(CHECK)
        if not isinstance(event, Wager):
            yield event, None
        elif not isinstance(event, Check) or betting.to_act is not None:
            action = Action("raise", event.to) if isinstance(event, Bet | Raise) else Action(event.kind)
            if isinstance(event, Call) and betting.legal_actions().call != event.amount:
                raise IllegalMove("The call is not the one that our rules ask for.")
            betting.after(action)  # An illegal action is refused before anybody is told of it.
            yield event, action
            betting.apply(action)


def _must_have_checked(betting: Betting, event: HandEvent) -> bool:
    """Whether the record has gone past the player to act."""
    if isinstance(event, Board):
        return event.run == 0 and betting.street < BOARD_SIZES.index(len(event.cards))
    return isinstance(event, Wager) and event.seat != betting.to_act
