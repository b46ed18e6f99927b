"""What PokerNow's log and its JSON share. They must seat and name players alike, or a hand would double."""

from collections import Counter
from collections.abc import Mapping, Sequence

from games.poker.engine.hand.events import UNKNOWN, Show
from games.poker.histories.builder import HandBuilder
from games.poker.histories.closing import Payout, from_the_button


def seating(chairs: Mapping[str, int], dealer: str | None, first_blind: str | None) -> Sequence[str]:
    """The players, each `name @ id`, from the button's left. With a dead button, from the first blind."""
    if dealer is not None and dealer in chairs:
        return from_the_button(chairs, chairs[dealer])
    return from_the_button(chairs, chairs.get(first_blind or "", 1) - 1)


def name_of(player: str) -> str:
    return player.rpartition(" @ ")[0]


def names_of(players: Sequence[str]) -> list[str]:
    """Each player's name, with the id only where two share one."""
    uses = Counter(name_of(player) for player in players)
    return [name_of(player) if uses[name_of(player)] == 1 else player for player in players]


def note_mucks(builder: HandBuilder, payout: Payout) -> None:
    """Log a muck for all who stayed in but neither showed all their cards nor won. The site records none."""
    shown = {event.seat for event in builder.events if isinstance(event, Show) and UNKNOWN not in event.cards}
    for seat in sorted({*builder.chips.still_in} - shown - {award.seat for award in payout.awards}):
        builder.muck(seat)
