"""How poker counts in a club's standings."""

from collections.abc import Sequence

from games.lobby.clubs.parts import (
    ClubParts,
    DealtIn,
    Leaderboard,
    Outcome,
    OutsideNight,
    Played,
    Scoring,
    Start,
)
from games.lobby.live.records import LiveGame
from games.lobby.saved.records import Draft
from games.poker.analysis.facts import facts_of
from games.poker.engine.table.player import Entry
from games.poker.engine.table.rules import Table
from games.poker.engine.tournament.state import Tournament
from games.poker.engine.tournament.view import TournamentView
from games.poker.histories.ledgers import read_ledger
from games.poker.repository.codecs import played_hands, tables, tournaments

CASH = Leaderboard(
    key="cash",
    label="Cash games",
    title="Cash game",
    scoring=Scoring.NET,
    luck="Luck is what all-in hands won, less what they were worth when the chips went in.",
)
TOURNAMENTS = Leaderboard(
    key="tournaments",
    label="Tournaments",
    title="Tournament",
    scoring=Scoring.PLACE,
    luck="Luck is in starting stacks: what all-in hands won, less their worth when the chips went in.",
)


def outcome(live: LiveGame) -> Outcome | None:
    """A cash game counts after every hand, since people often walk away from a table without closing it."""
    if live.kind == tables.KIND:
        table = tables.read_state(live.state).table
        if not table.hands_dealt or (table.is_tournament and live.in_play):
            return None
        return _sit_and_go(table) if table.is_tournament else _cash_game(table)
    if live.in_play:
        return None
    if live.kind == tournaments.CLOCK_KIND:
        return _tournament(tournaments.read_clock(live.state).clock, live, luck=None)
    return _tournament(tournaments.read_state(live.state).tournament, live, luck=0)


def _cash_game(table: Table) -> Outcome:
    scale = 10 ** (2 - table.config.decimals)
    # A newcomer plays a bomb pot at once, and is still new after it.
    played = [each for each in table.players if each.entry is not Entry.NEW or each.stack != each.bought]
    people = [
        Played(
            player.name,
            net=(player.stack - player.bought) * scale,
            luck=0,
            key=_key(table, player.name),
            visitor=player.owner,
        )
        for player in played
        if not player.bot
    ]
    return Outcome(CASH, people, had_bots=len(people) < len(played))


def _sit_and_go(table: Table) -> Outcome:
    """If it was closed early, those who were left are placed by their chips."""
    stacks = [player.stack for player in table.players if player.place is None]
    people = [
        Played(
            player.name,
            place=player.place or 1 + sum(stack > player.stack for stack in stacks),
            luck=0,
            key=_key(table, player.name),
            visitor=player.owner,
        )
        for player in table.players
        if not (player.bot or player.was_bot)
    ]
    return Outcome(TOURNAMENTS, people, had_bots=len(people) < len(table.players))


def _tournament(tournament: Tournament, live: LiveGame, *, luck: int | None) -> Outcome:
    view, visitors = TournamentView.of(tournament), {seat.name: seat.visitor for seat in live.seats}
    buy_in = view.config.buy_in
    people = [
        Played(
            player.name,
            net=100 * (player.prize - player.entries * buy_in) if buy_in else None,
            place=player.place,
            luck=luck,
            key=player.name,
            visitor=visitors.get(player.name),
        )
        for player in view.ranked
        if player.place and not player.bot
    ]
    return Outcome(TOURNAMENTS, people, had_bots=any(player.bot for player in view.players))


def dealt_in(live: LiveGame, draft: Draft) -> list[DealtIn]:
    """Luck is in hundredths of a chip, or in a tournament, of a starting stack."""
    hand, table = played_hands.as_spectators_saw_it(draft), tables.read_state(live.state).table
    stack = table.config.buy_in / 10**table.config.decimals if table.is_tournament else 1
    return [
        DealtIn(_key(table, name), visitor, luck=facts.luck / stack)
        for name, visitor, facts in zip(hand.names, draft.visitors, facts_of(hand).seats, strict=True)
    ]


def _key(table: Table, name: str) -> str:
    """A tournament knows players by name. Elsewhere one may return under another, to the same ledger line."""
    return name if table.is_directed else str([player.name for player in table.players].index(name))


def read_pokernow_ledger(rows: Sequence[Sequence[str]]) -> OutsideNight | None:
    if (ledger := read_ledger(rows)) is None:
        return None
    return OutsideNight(
        leaderboard=CASH,
        people=[
            Played(player.name, net=int(100 * player.net), outside_id=f"pokernow {player.id}")
            for player in ledger.players
        ],
        identity=f"pokernow {ledger.identity}",
        began=ledger.began,
        may_be_cents=ledger.may_be_cents,
    )


PARTS = ClubParts(
    leaderboards=[CASH, TOURNAMENTS],
    starts=[
        Start("Poker table", "poker:tables", "chip"),
        Start("Tournament", "poker:tournaments", "cup"),
        Start("Blind clock", "poker:clock", "clock"),
    ],
    outcome=outcome,
    dealt_in=dealt_in,
    readers=[read_pokernow_ledger],
)
