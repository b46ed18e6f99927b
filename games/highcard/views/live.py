"""A game that people are playing."""

from typing import Any

from django.http import QueryDict

from games.highcard import services, wording
from games.highcard.engine.decks import parse_deck
from games.highcard.engine.setup import Setup
from games.highcard.views import scene
from games.kit.errors import InvalidInput
from games.lobby import forms
from games.lobby.live.records import Glimpse


def page(live: Glimpse, asked: QueryDict) -> tuple[str, dict[str, Any]]:
    view, setup, names = live.view, Setup.restore(live.setup), [seat.name for seat in live.seats]
    told, caption = view["recent"][-1], scene.caption(names, view["recent"][-1])
    number = told.get("number", 0)
    if view["war"]:
        told = {
            **told,
            "battles": view["war"],
            "winner": None,
            "hands": view["hand_sizes"],
            "pot": view["pot"],
        }
        caption, number = "War!", number + 1
    yours = [live.seats[seat] for seat in view["your_turn"]]
    waiting = "" if yours else scene.waiting_for(names, view["waiting"])
    return "highcard/live.html", {
        "names": names,
        "rules": wording.summary(setup),
        "step": number,
        "told": told,
        "seats": scene.seats(names, setup, told),
        "caption": caption,
        "your_turn": yours,
        "waiting": waiting,
        "status": f"{caption}. {waiting or 'Your turn'}.",
        "choices": list(zip(view["choices"], view["copies"], strict=True)),
        "sharing": sum(seat.yours and not seat.bot for seat in live.seats) > 1,
        "rows": scene.rows(names, [each for each in reversed(view["recent"]) if "battles" in each]),
    }


def move(sent: QueryDict, game_id: str, visitor: int, version: int) -> None:
    cards = parse_deck(sent.get("card", ""))
    if len(cards) > 1:
        raise InvalidInput("Play one card at a time.", field="card")
    services.play_card(
        game_id, visitor, version, forms.required(sent, "seat", "The seat"), next(iter(cards), None)
    )
