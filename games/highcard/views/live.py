"""A game that people are playing, as the parts of its page."""

from django.http import QueryDict

from games.highcard import services, wording
from games.highcard.engine.decks import write_card
from games.highcard.forms.pages import MoveForm
from games.highcard.live.view import HighCardView
from games.highcard.records import Round
from games.highcard.views import scene
from games.highcard.views.arena import arena
from games.lobby.live.records import GameView
from games.lobby.live.screens import Part, Parts, Screen

Table = GameView[HighCardView]


def shared_parts(live: Table) -> Parts:
    rounds = [each for each in reversed(live.view.recent) if isinstance(each, Round)]
    return {
        "felt": Part("highcard/arena.html", {"arena": arena(live)}),
        "log": Part("highcard/recent.html", {"rows": scene.log_rows(live.names, rounds)}),
    }


def screen(live: Table, query: QueryDict) -> Screen:
    view = live.view
    now, standing = scene.in_play(view, live.names), _standing(live)
    turn = {
        "your_turn": [(seat, live.names[seat]) for seat in view.your_turn if live.in_play],
        "standing": standing,
        "is_over": not live.in_play,
        "choosing": view.choosing,
        "choices": [(write_card(choice.card), choice.copies) for choice in view.choices],
        "chosen": None if view.chosen is None else write_card(view.chosen),
        "battle": f"{now.round_number}-{len(view.war)}" if view.choices else "",
        "sharing": sum(seat.yours and not seat.bot for seat in live.seats) > 1,
    }
    parts = {"turn": Part("highcard/turn.html", turn)}
    return Screen(parts, your_turn=bool(view.your_turn), status=f"{now.caption}. {standing}.")


def page_context(live: Table, query: QueryDict) -> dict[str, object]:
    return {"rules": wording.summary(live.view.setup)}


def move(sent: QueryDict, game_id: str, visitor: int, version: int) -> None:
    form = MoveForm(sent)
    services.play_card_on_page(
        game_id, visitor=visitor, version=version, seat=form.value("seat"), card=form.chosen_card()
    )


def _standing(live: Table) -> str:
    view = live.view
    if not live.in_play:
        return wording.verdict(live.names, view.end) if view.end else "The game is over"
    if view.your_turn:
        return "Your turn"
    return wording.waiting_for([live.names[seat] for seat in view.waiting])
