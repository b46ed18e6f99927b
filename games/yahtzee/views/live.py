"""A game in play, or a scorepad."""

from typing import Any

from django.http import QueryDict

from games.kit.errors import InvalidInput
from games.kit.notation import parse_number
from games.kit.words import does
from games.lobby import forms
from games.lobby.live.records import Glimpse
from games.lobby.records import Json
from games.yahtzee import services, wording
from games.yahtzee.dealer import SCOREPAD, Action
from games.yahtzee.engine import parse_dice
from games.yahtzee.engine.scorecard import Scorecard
from games.yahtzee.engine.scoring import LABELS
from games.yahtzee.views.sheet import sheet

HINTS_SHOWN = 5


def page(live: Glimpse, asked: QueryDict) -> tuple[str, dict[str, Any]]:
    view, names = live.view, [seat.name for seat in live.seats]
    cards = [Scorecard(card["boxes"], card["yahtzee_bonus"]) for card in view["cards"]]
    pad = _pad(live, cards, asked) if live.kind == SCOREPAD else {}
    last, turn = view["last_box"], pad["seat"] if pad else view["seat"]
    whose = (
        "Your turn"
        if view["your_turn"] and sum(s.yours for s in live.seats) == 1
        else f"{names[turn]} to play"
    )
    context = {
        "view": view,
        "your_turn": view["your_turn"] and not pad,
        "whose": whose,
        "turn": len(cards[turn].boxes) + 1,
        "news": told(names, "score", last) if last else "",
        "status": " ".join(
            [told(names, "score", last) if last else "", f"{whose}.", *map(str, view["dice"])]
        ),
        "joker": wording.JOKERS[live.setup["joker"]],
        "hinted": [names[seat] for seat in view["hinted"]],
        "hint": (view["hint"] or [])[:HINTS_SHOWN],
        "yours": [seat.number for seat in live.seats if seat.yours and not seat.bot and not seat.closed],
        "sheet": sheet(
            names,
            cards,
            turn=turn,
            offers=pad.get("offers", view["boxes"]),
            latest=(last["seat"], last["category"]) if last else None,
            dropped=[seat.number for seat in live.seats if seat.closed],
        ),
    }
    return f"yahtzee/{'pad' if pad else 'live'}.html", context | pad


def _pad(live: Glimpse, cards: list[Scorecard], asked: QueryDict) -> dict[str, Any]:
    """The address says what is being entered: a box whose score is wanted, or dice that need a box."""
    yours = [
        seat.number
        for seat in live.seats
        if seat.yours and not seat.closed and not cards[seat.number].is_full
    ]
    usual = live.view["seat"] if live.view["seat"] in yours or not yours else yours[0]
    seat = next((seat for seat in yours if str(seat) == asked.get("seat")), usual)
    card, joker, box = cards[seat], live.setup["joker"], asked.get("box", "")
    pad: dict[str, Any] = {"seat": seat, "name": live.seats[seat].name, "typed": asked.get("dice", "")}
    pad["players"] = {str(seat): live.seats[seat].name for seat in yours}
    if yours and box in LABELS and box not in card.boxes:
        return pad | {"box": box, "about": wording.ABOUT[box], "possible": card.possible(box, joker)}
    if yours and pad["typed"]:
        try:
            dice = parse_dice(pad["typed"])
        except InvalidInput as error:
            return pad | {"error": error}
        return pad | {"rolled": dice, "offers": card.position(joker).boxes(dice)}
    return pad


def told(names: list[str], kind: str, data: Json) -> str:
    """One entry of the log, in words."""
    name = names[data["seat"]]
    if kind == "score":
        bonus = f", and a bonus of {data['bonus']}" if data["bonus"] else ""
        return f"{does(name, 'score')} {data['points']} in {LABELS[data['category']]}{bonus}."
    if kind == "roll":
        return f"{does(name, 'roll')}{f', holding {held}' if (held := len(data['held'])) else ''}."
    return {
        "take_back": f"{does(name, 'take')} the box back.",
        "hint": f"{does(name, 'ask')} for a hint.",
        "drop": f"{does(name, 'leave')} the game.",
    }[kind]


def move(sent: QueryDict, game_id: str, visitor: int, version: int) -> None:
    points = sent.get("choice") or sent.get("points", "")
    points, _, bonus = points.partition("+")
    action = Action(
        sent.get("action", "score"),
        hold=[parse_number(place, field="hold", what="A die's place") for place in sent.getlist("hold")],
        category=sent.get("category", ""),
        seat=forms.number(sent, "seat", "The seat"),
        dice=parse_dice(dice) if (dice := sent.get("dice")) else (),
        points=parse_number(points, field="points", what="The score") if points.strip() else None,
        extra_yahtzee=bool(bonus),
    )
    services.act(game_id, visitor, version, action)
