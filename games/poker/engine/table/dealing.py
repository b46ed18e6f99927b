"""Starting a hand at a table: who is dealt in, which game it is, and what is posted."""

from collections.abc import Mapping, Sequence

from games.kit.cards import DECK
from games.kit.chance import Source, below
from games.kit.shuffle import shuffled
from games.poker.engine.betting.posts import ForcedBet, bomb_pot_posts, usual_posts
from games.poker.engine.table.dealt_hand import DealtHand
from games.poker.engine.table.player import Entry, Player
from games.poker.engine.table.positions import Positions, is_between, next_hand
from games.poker.engine.table.state import TableState
from games.poker.engine.variants import Variant

STRADDLE = 2
"""In big blinds."""
TIME_BANK_HANDS = 25
"""Everybody's time bank is filled again after so many."""


def deal_hand(table: TableState, source: Source) -> None:
    config, ready, is_bomb_pot = table.config, table.ready(), table.next_is_bomb_pot
    if table.positions is None:
        drawn = sorted(ready)[below(len(ready), source)]
        table.positions = Positions(button=drawn, small=drawn, big=drawn)
    # A bomb pot comes between the hands of an orbit, so that nobody skips a blind, unless every hand is one.
    is_extra = is_bomb_pot and config.bomb_pot_every != 1
    if is_extra:
        table_seats = _keep_the_button(table, table.positions, ready)
    else:
        table_seats = _move_the_button(table, table.positions, ready)
    dealt_in = [ready[seat] for seat in table_seats]
    variant = _next_variant(table, orbit=len(dealt_in), counts=not is_extra)

    for player in table.players:
        player.checks_or_folds, player.will_call = player.sitting_out, None
        if table.hands_dealt % TIME_BANK_HANDS == 0:
            player.time_bank_used = 0
    table.hands_dealt += 1
    table.bomb_pot_called = False
    if table.is_tournament:
        table.started = True

    size, dead_small = len(dealt_in), not is_bomb_pot and table.positions.small not in table_seats
    is_double_board = is_bomb_pot and config.bomb_pot_boards == 2
    boards = 2 if is_double_board or config.run_it_twice else 1
    table.hand = DealtHand(
        players=tuple(map(table.players.index, dealt_in)),
        table_seats=tuple(table_seats),
        stacks=tuple(player.stack for player in dealt_in),
        posts=bomb_pot_posts(size, config.bomb_pot_amount)
        if is_bomb_pot
        else _blinds(table, dealt_in, dead_small),
        big_blind=table.blinds.big_blind,
        cards=tuple(shuffled(DECK, source)[: variant.hole_cards * size + 5 * boards]),
        variant=variant,
        limit=config.limit_of(variant),
        dead_small_blind=table.blinds.small_blind if dead_small else 0,
        is_double_board=is_double_board,
    )


def _keep_the_button(table: TableState, last: Positions, ready: Mapping[int, Player]) -> list[int]:
    """All who are ready are dealt in, from the button's left. Sitting it out is missing a hand."""
    for player in table.players:
        if player.table_seat in ready and not table.hands_dealt:
            player.entry = Entry.PLAYING
        elif player.table_seat not in ready and player.entry is Entry.PLAYING:
            player.entry = Entry.RETURNING
    return sorted(ready, key=lambda seat: (seat - last.button - 1) % table.config.seats)


def _move_the_button(table: TableState, last: Positions, ready: Mapping[int, Player]) -> list[int]:
    """It gives the seats that are dealt in, from the button's left."""
    returning = [seat for seat, player in ready.items() if player.entry is Entry.RETURNING]
    new = [seat for seat, player in ready.items() if player.entry is Entry.NEW and table.hands_dealt]
    if table.is_directed:  # They did not choose the seat, so they wait only between the button and the blind.
        new = [seat for seat in new if is_between(table.config.seats, seat, last.small, last.big)]
    table.positions, table_seats = next_hand(
        table.config.seats, last=last, ready=ready, returning=returning, new=new
    )
    for player in table.players:
        if player.table_seat in table_seats:
            player.entry = Entry.PLAYING
        elif player.entry is Entry.PLAYING:
            player.entry = Entry.RETURNING
    return table_seats


def _next_variant(table: TableState, *, orbit: int, counts: bool) -> Variant:
    """In a mixed game each variant has as many hands as there were players when it began."""
    variants = table.config.variants
    if len(variants) == 1:
        return variants[0]
    if not table.hands_left_in_orbit:
        table.orbits, table.hands_left_in_orbit = table.orbits + 1, orbit
    if counts:
        table.hands_left_in_orbit -= 1
    return variants[(table.orbits - 1) % len(variants)]


def _blinds(table: TableState, dealt_in: Sequence[Player], dead_small: bool) -> tuple[ForcedBet, ...]:
    blinds, straddle = table.blinds, 0
    if table.config.straddle and len(dealt_in) > 2:
        player = dealt_in[1 if dead_small else 2]
        if player.straddles and player.stack - blinds.ante > STRADDLE * blinds.big_blind:
            straddle = STRADDLE * blinds.big_blind
    return usual_posts(len(dealt_in), *blinds, dead_small=dead_small, straddle=straddle)
