"""API routes for tokens and saved games."""

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from games.kit.errors import InvalidInput
from games.kit.words import quote
from games.lobby.accounts.visitors import Token, token_holder
from games.lobby.saved import services
from games.lobby.saved.records import Filters
from games.lobby.saved.schemas import SavedOut, SummaryOut
from games.lobby.web.schemas import REFUSALS, Request, Title, example

router = Router()


class TokenOut(BaseModel):
    token: str = Field(description="Shown only this once.")


class ListIn(BaseModel):
    search: str = Field("", description="Part of a title, a result or a player's name.")
    game: str = ""
    kind: str = Field("", description="Poker's played hands are listed only when this is hand.")
    winning_hand: str = Field("", description="A category, such as fullhouse.")
    players: int | None = None
    days: int | None = Field(None, description="Only games saved in the last so many days.")
    page: int = Field(1, description="A page past the end gives the last one.")


class ListOut(BaseModel):
    games: list[SummaryOut]
    page: int
    pages: int
    total: int


class RenameIn(Request):
    model_config = example(title="Friday's bad beat")
    title: Title


def created(request: HttpRequest, game_id: str) -> HttpResponse:
    """The answer of every route that saves a game."""
    return _saved_game(request, game_id, status=201)


def _saved_game(request: HttpRequest, game_id: str, status: int = 200) -> HttpResponse:
    body = SavedOut.written(request, *services.read_with_raw_log(game_id, Token()(request)))
    return HttpResponse(body, "application/json; charset=utf-8", status)


@router.post("tokens", response={201: TokenOut, **REFUSALS})
def get_a_token(request: HttpRequest) -> Status[TokenOut]:
    """Become a new visitor. For a token that shares a browser's saved games, use its Saved page."""
    return Status(201, TokenOut(token=services.issue_token()))


@router.get("saved", auth=Token(), response={200: ListOut, **REFUSALS})
def list_your_games(request: HttpRequest, query: Query[ListIn]) -> ListOut:
    """Newest first, twenty to a page."""
    if unknown := request.GET.keys() - ListIn.model_fields:
        name = min(unknown)
        raise InvalidInput(f"The field {quote(name)} is unknown.", code="unknown_field", field=name)
    filters = Filters(
        search=query.search,
        game=query.game,
        winning_hand=query.winning_hand,
        players=query.players,
        days=query.days,
        kind=query.kind,
    )
    page = services.list_saved(token_holder(request), filters, query.page)
    games = [SummaryOut.of(request, summary) for summary in page.games]
    return ListOut(games=games, page=page.number, pages=page.pages, total=page.total)


@router.get("saved/{id}", response={200: SavedOut, **REFUSALS})
def read_a_game(request: HttpRequest, id: str) -> HttpResponse:
    """Whoever has the id may read what a spectator could. A token adds what its own seat saw."""
    return _saved_game(request, id)


@router.patch("saved/{id}", auth=Token(), response={200: SavedOut, **REFUSALS})
def rename_a_game(request: HttpRequest, id: str, body: RenameIn) -> HttpResponse:
    services.rename(id, token_holder(request), body.title)
    return read_a_game(request, id)


@router.delete("saved/{id}", auth=Token(), response={204: None, **REFUSALS})
def delete_a_game(request: HttpRequest, id: str) -> Status[None]:
    """A game that others keep too is removed for you alone."""
    services.delete(id, token_holder(request))
    return Status(204, None)
