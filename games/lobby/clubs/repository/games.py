"""Games that were started from a club. Their results are stored with the move that makes them."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction

from games.lobby.clubs import corrections
from games.lobby.clubs.models import ClubGame, ClubNight
from games.lobby.clubs.parts import DealtIn, Outcome, Played
from games.lobby.clubs.records import night_of
from games.lobby.clubs.repository import clubs, nights
from games.lobby.clubs.repository.roster import Roster
from games.lobby.clubs.standings import places_by
from games.lobby.live.records import Change, LiveGame
from games.lobby.models import SavedGame
from games.lobby.registry import game_named

logger = logging.getLogger(__name__)


class ClubUpdate(NamedTuple):
    """What one change to a game means for its club."""

    dealt_in: Sequence[DealtIn]
    outcome: Outcome | None


def link(game_id: str, club: int) -> None:
    with transaction.atomic():
        # The game first, as a move locks them.
        game = SavedGame.objects.select_for_update().filter(slug=game_id).values_list("pk", flat=True).first()
        if game and clubs.lock(club):
            ClubGame.objects.get_or_create(game_id=game, defaults={"club_id": club})


def in_play(club: int, most: int) -> list[str]:
    """The newest first."""
    games = ClubGame.objects.filter(club_id=club, game__in_play=True).order_by("-pk")
    return list(games.values_list("game__slug", flat=True)[:most])


def latest(club: int, game: str, kind: str) -> str | None:
    games = ClubGame.objects.filter(club_id=club, game__game=game, game__kind=kind).order_by("-pk")
    return games.values_list("game__slug", flat=True).first()


def prepare(live: LiveGame, change: Change) -> ClubUpdate | None:
    """Ask the game, before the transaction begins, since luck takes time to work out."""
    if live.club is None or not (change.over or change.saved):
        return None
    parts = game_named(live.game).parts.clubs
    after = replace(live, state=change.state, seats=change.seats or live.seats, in_play=not change.over)
    try:
        dealt_in = [player for part in change.saved for player in parts.dealt_in(after, part)]
        return ClubUpdate(dealt_in, None if live.parent_row else parts.outcome(after))
    except Exception:  # The game must go on.
        logger.exception("A fault in counting a game of %s for its club", live.game)
        return None


def store(live: LiveGame, update: ClubUpdate) -> None:
    assert live.club
    if not clubs.lock(live.club):
        return
    game = ClubGame.objects.select_related("game", "club").get(pk=live.parent_row or live.row)
    roster = Roster(live.club)
    for key, visitor, luck in update.dealt_in:
        if luck:
            game.luck[key] = game.luck.get(key, 0) + luck
        if member := roster.of_visitor(visitor):
            game.members.setdefault(key, member)
    if update.outcome and update.outcome.people and _is_trusted(live, update.outcome, roster):
        _count(game, update.outcome, roster)
    game.save(update_fields=["luck", "members"])


def _is_trusted(live: LiveGame, outcome: Outcome, roster: Roster) -> bool:
    """Those who keep a finished game can change or reopen it, but they may have left the club since."""
    has_counted = outcome.leaderboard.has_places and ClubNight.objects.filter(game_id=live.row).exists()
    return (live.in_play and not has_counted) or any(map(roster.of_visitor, live.keepers))


def _count(game: ClubGame, outcome: Outcome, roster: Roster) -> None:
    night = ClubNight.objects.filter(game_id=game.pk).first() or _new_night(game, outcome)
    if night.has_typed_results:
        return
    before, people = nights.read(game.club_id, night.slug), _ranked(outcome.people, game.luck)
    members = roster.members_for(people, game.members)
    game.members |= {person.key: member for person, member in zip(people, members, strict=True)}
    after = replace(before, results=nights.results_for(people, members))
    nights.store_results(night, after.results)
    changes: list[str] = []
    if outcome.leaderboard.has_places:  # These count only at the end, so a second time is a change.
        changes += corrections.changes(before, after, roster.names)
    if outcome.had_bots and not night.had_bots:  # What a bot has won or lost is owed by nobody.
        ClubNight.objects.filter(pk=night.pk).update(had_bots=True, adds_debts=False)
        changes += ["A bot was dealt in, so it no longer adds to the debts."] if night.adds_debts else []
    if changes and before.results:
        nights.note(night.pk, changes, by="")


def _new_night(game: ClubGame, outcome: Outcome) -> ClubNight:
    return ClubNight.objects.create(
        club_id=game.club_id,
        game_id=game.pk,
        leaderboard=outcome.leaderboard.key,
        title=game.game.title,
        date=night_of(game.game.created, game.club.minutes_behind_utc),
        adds_debts=outcome.leaderboard.has_money,
    )


def _ranked(people: Sequence[Played], luck: Mapping[str, float]) -> list[Played]:
    """With their places among people alone, and the luck of their hands."""
    places = places_by([person.place or -(person.score or 0) for person in people])
    return [
        replace(
            person,
            place=None if person.place is None and person.score is None else place,
            luck=None if person.luck is None else person.luck + round(luck.get(person.key, 0)),
        )
        for person, place in zip(people, places, strict=True)
    ]
