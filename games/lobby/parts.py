"""The code that a game hands to the lobby."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import URLPattern
from ninja import Router

from games.lobby.accounts.visitor_data import VisitorData
from games.lobby.clubs.parts import ClubParts
from games.lobby.live.records import GameDriver, GameView, V
from games.lobby.live.schemas import ViewOut
from games.lobby.live.screens import Parts, Screen
from games.lobby.runs.records import Job, LargeJob, RunRecord
from games.lobby.saved.records import Record

Page = tuple[str, dict[str, Any]]
"""A template's name, and its context."""


@dataclass(frozen=True)
class LiveParts(Generic[V]):
    """For playing the game at `/play/<id>/`. `V` is its view: all that some seats may see."""

    driver: GameDriver[V]
    template: str
    """Its page. It extends `lobby/live/live.html`, and puts the parts in their places."""
    screen: Callable[[GameView[V], QueryDict], Screen]
    """One visitor's parts, from their view and the address's query."""
    move: Callable[[QueryDict, str, int, int], None]
    """Makes the move in a page's form. It gets the form, the game's id, the visitor and the version."""
    view_schema: type[ViewOut[V]]
    shared_parts: Callable[[GameView[V]], Parts] = lambda live: {}
    """The parts that are the same for everybody, from a spectator's view."""
    page_context: Callable[[GameView[V], QueryDict], dict[str, Any]] = lambda live, query: {}
    """What the page needs outside its parts. It may be slow, since it is never pushed."""


@dataclass(frozen=True)
class RunKind:
    job: Job | LargeJob
    page: Callable[[RunRecord], Page | HttpResponse]
    """A response is for a run that is shown on another page."""
    can_resume: bool = False
    """Whether it can simply go on after it was cancelled."""


@dataclass(frozen=True)
class GameParts:
    urls: Sequence[URLPattern]
    router: Router
    """This and `urls` are mounted under the game's label."""
    saved_page: Callable[[HttpRequest, Record], HttpResponse]
    live: LiveParts[Any]
    live_kinds: Mapping[str, LiveParts[Any]] = field(default_factory=dict)
    """For kinds of game in play that `live` does not run."""
    runs: Mapping[str, RunKind] = field(default_factory=dict)
    """By the kind that stored runs name."""
    visitor_data: VisitorData = field(default_factory=VisitorData)
    clubs: ClubParts = field(default_factory=ClubParts)
    beside_saved_games: Callable[[int | None], Page] | None = None
    """A section for a visitor's list of saved games."""
