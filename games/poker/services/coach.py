"""Hints and reviews."""

from collections.abc import Iterator
from typing import NamedTuple

from games.kit.notation import parse_cards
from games.lobby.gate import costly
from games.lobby.live.records import Glimpse
from games.lobby.records import Record
from games.poker.bots.coach import Advice, advise
from games.poker.engine.actions import BIG_BLIND, Action, Post
from games.poker.engine.betting import Betting
from games.poker.engine.play import View
from games.poker.engine.scene import WAGERS
from games.poker.engine.telling import Happening
from games.poker.repository import hands

MOST_REVIEWED = 12


class Reviewed(NamedTuple):
    view: View
    taken: Action
    advice: Advice


def hint(live: Glimpse) -> Advice | None:
    """It is worked out from the player's own view, so it can hold nothing else."""
    view = live.view
    if not view["your_turn"] or not view["you"]["alone"]:
        return None
    events = [Happening(each["kind"], each) for each in view["events"]]
    *_, (now, _) = _turns(view["starting_stacks"], view["blinds"]["big_blind"], events)
    with costly():
        return advise(now)


def review(record: Record) -> list[Reviewed]:
    """The reader's own decisions."""
    turns = _turns(record.setup["stacks"], record.setup["big_blind"], hands.events_of(record))
    own = [(view, taken) for view, taken in turns if taken]
    with costly():
        return [Reviewed(view, taken, advise(view, taken)) for view, taken in own[:MOST_REVIEWED]]


def _turns(
    stacks: list[int], big_blind: int, events: list[Happening]
) -> Iterator[tuple[View, Action | None]]:
    """Each turn of the seat whose cards were dealt to the reader, as it stood then, and what was done."""
    own = next((event.data for event in events if event.kind == "cards"), None)
    if own is None:
        return
    posts = [Post(data["seat"], data["amount"], data["what"]) for kind, data in events if kind == "post"]
    if all(post.kind != BIG_BLIND for post in posts):  # The ante took all that the big blind had.
        posts.append(Post(int(len(stacks) > 2 and any(p.kind == "small_blind" for p in posts)), 0, BIG_BLIND))
    betting, cards, board = Betting(stacks, posts, big_blind), parse_cards(" ".join(own["cards"])), ""
    for kind, data in events:
        if kind == "board":
            board = " ".join(data["cards"])
        elif kind in WAGERS:
            action = Action("raise", data["to"]) if kind in ("bet", "raise") else Action(kind)
            if data["seat"] == own["seat"]:
                yield View(cards, parse_cards(board), betting.after()), action
            betting.apply(action)
    if betting.to_act == own["seat"]:
        yield View(cards, parse_cards(board), betting), None
