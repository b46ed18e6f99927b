"""What pages and API routes may do with saved games and tokens."""

from dataclasses import replace

from games.kit.errors import InvalidInput, blame, require_between, require_choice
from games.kit.names import clean_label
from games.lobby import limits
from games.lobby.records import LONGEST_TITLE, Draft, Filters, Page, Record, Saver, Scores
from games.lobby.registry import all_games, game_choices, winning_hand_choices
from games.lobby.repository import credentials, saved

PER_PAGE = 20
MOST_SAVED = 20_000


def save(draft: Draft, saver: Saver) -> str:
    saver = replace(saver, title=clean_title(saver.title))
    require_room(saver.visitor)
    return saved.create(draft, saver)


def require_room(visitor: int) -> None:
    """For one more game."""
    limits.spend(limits.SAVES)
    limits.require_room(lambda: saved.count_kept(visitor), MOST_SAVED, "saved games")


def read(game_id: str, visitor: int | None) -> Record:
    return saved.read(game_id, visitor)


def list_saved(visitor: int | None, filters: Filters, page: int = 1, per_page: int = PER_PAGE) -> Page:
    """Newest first. A page past the end gives the last one."""
    if filters.game:
        require_choice(filters.game, game_choices(), field="game", what="game")
    if filters.winning_hand:
        require_choice(
            filters.winning_hand, winning_hand_choices(), field="winning_hand", what="winning hand"
        )
    require_between(page, 1, 10**9, field="page", what="The page")
    if filters.players is not None:
        require_between(filters.players, 1, 100, field="players", what="The number of players")
    if filters.days is not None:
        require_between(filters.days, 1, 36_500, field="days", what="The number of days")
    with blame("search"):
        search = clean_label(filters.search, what="search", longest=LONGEST_TITLE)
    with blame("kind"):
        kind = clean_label(filters.kind, what="kind", longest=20)
    if visitor is None:
        return Page([], number=1, pages=1, total=0)
    unlisted = [kind for game in all_games() for kind in game.unlisted_kinds]
    return saved.list_for(visitor, replace(filters, search=search, kind=kind), page, per_page, unlisted)


def scores_by_name(visitor: int | None, game: str) -> list[Scores]:
    return [] if visitor is None else saved.scores_by_name(game, visitor)


def rename(game_id: str, visitor: int, title: str) -> None:
    if not (cleaned := clean_title(title)):
        raise InvalidInput("The title is blank.", code="blank_title", field="title")
    saved.rename(game_id, visitor, cleaned)


def delete(game_id: str, visitor: int) -> None:
    saved.delete(game_id, visitor)


def issue_token(visitor: int | None = None) -> str:
    limits.spend(limits.SAVES if visitor else limits.NEWCOMERS)
    return credentials.issue(credentials.TOKEN, visitor)[1]


def revoke_tokens(visitor: int) -> None:
    credentials.revoke_tokens(visitor)


def clean_title(title: str) -> str:
    with blame("title"):
        return clean_label(title, what="title", longest=LONGEST_TITLE)
