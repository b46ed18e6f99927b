"""What the betting alone tells the player to act."""

from games.poker.engine.betting.posts import PostKind
from games.poker.engine.betting.rules import Betting


def live_blind(betting: Betting) -> int:
    """What it costs to enter a pot that nobody has raised: the straddle, or else the big blind."""
    straddles = [post.amount for post in betting.posts if post.kind is PostKind.STRADDLE]
    return max([betting.big_blind, *straddles])


def effective_stack(betting: Betting) -> int:
    """The most that the player can win or lose on this street."""
    totals = {seat: betting.stacks[seat] + betting.bets[seat] for seat in betting.still_in}
    return min(totals.pop(_seat(betting)), max(totals.values()))


def in_position(betting: Betting) -> bool:
    return _seat(betting) >= max(betting.entered, default=0)


def pot_odds(betting: Betting) -> float:
    """The call as a share of the pot that the player could win."""
    call = betting.legal_actions().call
    stake = betting.put_in[_seat(betting)] + call
    return call / (call + betting.dead + sum(min(chips, stake) for chips in betting.put_in))


def _seat(betting: Betting) -> int:
    assert betting.to_act is not None
    return betting.to_act
