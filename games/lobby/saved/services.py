"""What pages and API routes may do with saved games and tokens."""

from contextlib import AbstractContextManager
from dataclasses import replace

from games.kit.errors import InvalidInput, blame, require_between, require_choice
from games.kit.names import clean_label
from games.lobby.accounts.repository import credentials
from games.lobby.records import LONGEST_TITLE
from games.lobby.registry import all_games, game_choices, winning_hand_choices
from games.lobby.saved import repository as saved
from games.lobby.saved.records import Draft, Filters, Page, Record, SaveRequest
from games.lobby.throttling import limits
from games.lobby.throttling.gate import costly

PER_PAGE = 20
MOST_SAVED = 20_000
LONG_LOG = 1000
"""In entries. Reading a longer one is a costly calculation."""


def save(draft: Draft, save_request: SaveRequest) -> str:
    save_request = replace(save_request, title=clean_title(save_request.title))
    require_room(save_request.visitor)
    return saved.create(draft, save_request)


def require_room(visitor: int) -> None:
    """Count one save against the visitor's limits, or raise `Busy`."""
    limits.spend(limits.SAVES)
    limits.require_room(lambda: saved.count_kept(visitor), MOST_SAVED, "saved games")


def read(game_id: str, visitor: int | None) -> Record:
    with _gate_for(game_id):
        return saved.read(game_id, visitor)


def read_with_raw_log(game_id: str, visitor: int | None) -> tuple[Record, str]:
    """A game with no log, and its log as JSON text, which is far cheaper than reading each entry."""
    with _gate_for(game_id):
        return saved.read_with_raw_log(game_id, visitor)


def _gate_for(game_id: str) -> AbstractContextManager[None]:
    return costly(when=saved.log_length(game_id) > LONG_LOG)


def list_saved(visitor: int | None, filters: Filters, page: int = 1, per_page: int = PER_PAGE) -> Page:
    """One page of the visitor's games, newest first. A page past the end gives the last one."""
    if filters.game:
        require_choice(filters.game, game_choices(), field="game", what="game")
    if filters.winning_hand:
        require_choice(
            filters.winning_hand, winning_hand_choices(), field="winning_hand", what="winning hand"
        )
    require_between(page, 1, 10**9, field="page", what="The page")
    if filters.players is not None:
        require_between(filters.players, 1, 200, field="players", what="The number of players")
    if filters.days is not None:
        require_between(filters.days, 1, 36_500, field="days", what="The number of days")
    with blame("search"):
        search = clean_label(filters.search, what="search", longest=LONGEST_TITLE)
    with blame("kind"):
        kind = clean_label(filters.kind, what="kind", longest=20)
    if visitor is None:
        return Page([], number=1, pages=1, total=0)
    unlisted = [kind for game in all_games() for kind in game.unlisted_kinds]
    return saved.list_for(
        visitor,
        filters=replace(filters, search=search, kind=kind),
        page=page,
        per_page=per_page,
        unlisted=unlisted,
    )


def rename(game_id: str, visitor: int, title: str) -> None:
    if not (cleaned := clean_title(title)):
        raise InvalidInput("The title is blank.", code="blank_title", field="title")
    saved.rename(game_id, visitor, cleaned)


def delete(game_id: str, visitor: int) -> None:
    saved.delete(game_id, visitor)


def issue_token(visitor: int | None = None) -> str:
    limits.spend(limits.SAVES if visitor else limits.NEWCOMERS)
    return credentials.issue(credentials.TOKEN, visitor)[1]


def revoke_tokens(visitor: int) -> int:
    """Revoke all the visitor's tokens, and return how many there were."""
    return credentials.revoke_tokens(visitor)


def clean_title(title: str) -> str:
    with blame("title"):
        return clean_label(title, what="title", longest=LONGEST_TITLE)
