"""Playing again. However many ask, and from whichever earlier game, one rematch is in play at a time."""

from dataclasses import replace

from games.lobby.clubs.repository import clubs
from games.lobby.clubs.repository import games as club_games
from games.lobby.errors import Forbidden
from games.lobby.live import repository, services
from games.lobby.live.records import LiveGame, Rematch
from games.lobby.registry import driver_of
from games.lobby.saved.records import SaveRequest


def play_again(game_id: str, visitor: int) -> str:
    """The id of a new game for the same seats. Asking is agreeing to play."""
    live = repository.load(game_id)
    if not _took_part(live, visitor):
        raise Forbidden("Only those who played this game can play it again.")
    driver, key = driver_of(live.game, live.kind), repository.rematch_key(game_id)
    if (rematch := in_play(game_id, visitor)) and rematch.id != game_id:
        return _accept(rematch.id, visitor, after=live)
    repository.free_key(key, unless_kept_by=visitor, asked_from=game_id)
    again = services.start(
        game=live.game,
        kind=live.kind,
        title=live.title,
        setup=driver.setup_again(live),
        seats=[
            replace(seat, invited=seat.visitor not in (None, visitor)) for seat in driver.seats_again(live)
        ],
        save_request=SaveRequest(live.host or visitor, idempotency_key=key),
    )
    return _accept(again, visitor, after=live)


def _accept(game_id: str, visitor: int, *, after: LiveGame) -> str:
    """A club's game stays in the club once a member has agreed to it. A guest cannot add to its results."""
    if after.club and (club := clubs.of_game(after.id, visitor)):
        club_games.link(game_id, club.row)
    services.change(
        game_id, lambda new: driver_of(new.game, new.kind).accept(new, visitor) if new.in_play else None
    )
    return game_id


def is_reopened(game_id: str, visitor: int | None) -> bool:
    """Whether a game of theirs that had results is in play again, because its last move was taken back."""
    live = repository.load(game_id)
    return live.in_play and _took_part(live, visitor)


def may_be_asked(game_id: str, visitor: int | None) -> bool:
    """Whether somebody else could ask this visitor to play again."""
    live = repository.load(game_id)
    return _took_part(live, visitor) and len(live.keepers) > 1


def in_play(game_id: str, visitor: int | None) -> Rematch | None:
    """The rematch, for somebody who has a part in it."""
    # Release 0.1 gave each rematch a key of its own.
    again = repository.in_play_with_key(f"again {game_id}", repository.rematch_key(game_id))
    if again is None or not _took_part(live := repository.load(again), visitor):
        return None
    others = [seat for seat in live.seats if seat.visitor in live.seen and seat.visitor != visitor]
    return Rematch(id=again, present=[seat.name for seat in others])


def _took_part(live: LiveGame, visitor: int | None) -> bool:
    return visitor is not None and (
        visitor == live.host or any(seat.visitor == visitor for seat in live.seats)
    )
