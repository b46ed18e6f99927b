"""Replaying a record under our own rules of betting, for the coach and for export."""

from collections.abc import Iterator, Sequence

from games.kit.errors import IllegalMove
from games.poker.engine.actions import ANTE, BIG_BLIND, BIG_BLIND_ANTE, CHECK, SMALL_BLIND, Action, Post
from games.poker.engine.betting import BOARD_SIZES, Betting
from games.poker.engine.scene import BOMB_POT, DEAD_BLIND, LIVE_BLIND, STRADDLE, WAGERS
from games.poker.engine.telling import Happening

_NEAREST = {
    LIVE_BLIND: SMALL_BLIND,
    BOMB_POT: SMALL_BLIND,
    ANTE: ANTE,
    DEAD_BLIND: BIG_BLIND_ANTE,
    SMALL_BLIND: SMALL_BLIND,
    BIG_BLIND: BIG_BLIND,
    STRADDLE: BIG_BLIND,
    BIG_BLIND_ANTE: BIG_BLIND_ANTE,
}
"""Our own post that does the same. In this order, the real blinds are the last of their kinds."""


def opening(stacks: Sequence[int], big_blind: int, events: Sequence[Happening]) -> Betting:
    told = sorted(
        (data for kind, data in events if kind == "post"), key=lambda data: list(_NEAREST).index(data["what"])
    )
    posts = [Post(data["seat"], data["amount"], _NEAREST[data["what"]]) for data in told]
    if not any(data["what"] in (BIG_BLIND, BOMB_POT) for data in told):  # The ante took all that it had.
        posts.append(
            Post(int(len(stacks) > 2 and any(post.kind == SMALL_BLIND for post in posts)), 0, BIG_BLIND)
        )
    return Betting(stacks, posts, big_blind)


def follow(betting: Betting, events: Sequence[Happening]) -> Iterator[tuple[Happening, Action | None]]:
    """Each event, with `betting` as it stood before it. Checks that the record leaves out are put in.

    It raises `IllegalMove` where the site's rules part from ours.
    """
    for event in events:
        kind, data = event
        street = BOARD_SIZES.index(len(data["cards"])) if kind == "board" and not data["run"] else 0
        while (seat := betting.to_act) is not None and (
            betting.street < street or (kind in WAGERS and seat != data["seat"])
        ):
            yield Happening("check", {"seat": seat, "amount": 0, "to": betting.bets[seat]}), CHECK
            betting.apply(CHECK)
        if kind not in WAGERS:
            yield event, None
        elif kind != "check" or betting.to_act is not None:
            action = Action("raise", data["to"]) if kind in ("bet", "raise") else Action(kind)
            if kind == "call" and betting.legal_actions().call != data["amount"]:
                raise IllegalMove("The call is not the one that our rules ask for.")
            betting.after(action)
            yield event, action
            betting.apply(action)
