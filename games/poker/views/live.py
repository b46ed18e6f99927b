"""A table in play."""

from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from games.kit.cards import RANK_NAMES, plural
from games.kit.notation import parse_cards
from games.lobby import forms
from games.lobby.live.records import Glimpse
from games.lobby.records import Json
from games.poker.engine.actions import Legal
from games.poker.engine.debts import settle_up
from games.poker.engine.scene import Scene
from games.poker.engine.telling import Happening
from games.poker.services import coach
from games.poker.services import tables as services
from games.poker.session import PACES
from games.poker.views.oval import oval

LINES_SHOWN = 40


def page(live: Glimpse, asked: QueryDict) -> tuple[str, dict[str, Any]]:
    view, you = live.view, live.view["you"]
    scene = Scene.after(
        view["names"], view["starting_stacks"], (Happening(each["kind"], each) for each in view["events"])
    )
    chairs = [chair and _chair(chair, scene, view) for chair in view["chairs"]]
    mine = None if view["your_seat"] is None else scene.places[view["your_seat"]]
    lines = [line for line in scene.lines if line]
    level = live.setup["level_hands"]
    context = {
        "view": view,
        "you": you,
        "your_turn": view["your_turn"],
        "holding": view["holding"] or _starting_hand(view["cards"]),
        "in_the_hand": bool(mine and view["in_hand"] and not mine.folded and mine.stack),
        "acting": None if view["to_act"] is None else view["names"][view["to_act"]],
        "lines": lines[: -LINES_SHOWN - 1 : -1],
        "status": ". ".join([*lines[-1:], *["Your turn"] * view["your_turn"]]),
        "paces": list(PACES),
        "until_rise": level and level - max(view["hand_number"] - 1, 0) % level,
        **ledger(view["ledger"]),
        **oval(
            scene, chairs, bottom=you["chair"] if you else 0, button=view["button"], to_act=view["to_act"]
        ),
    }
    # A hint's address names its turn, so that the next turn starts without one.
    context["hint_key"] = f"{view['hand_number']}-{len(view['events'])}"
    if asked.get("hint") == context["hint_key"]:
        context["advice"] = coach.hint(live)
    if mine and view["legal"]:
        context |= _choices(Legal(**view["legal"]), scene, mine.bet, mine.stack)
    return "poker/live.html", context


def ledger(rows: list[Json]) -> dict[str, Any]:
    people = [row for row in rows if not row["bot"]]
    payments, rest = settle_up({row["name"]: row["net"] for row in people})
    query = {field: [row[field] for row in people] for field in ("name", "bought", "stack")}
    settling = urlencode(query, doseq=True) if len(people) > 1 else ""
    return {"ledger": rows, "payments": payments, "with_bots": rest, "settling": settling, "decimals": 0}


def _chair(chair: Json, scene: Scene, view: Json) -> dict[str, Any]:
    playing = view["in_hand"] and chair["seat"] is not None
    note = ""
    if chair["sitting_out"]:
        note = "Sitting out"
    elif not playing and not chair["stack"]:
        note = f"Place {chair['place']}" if chair["place"] else "No chips"
    elif chair["seat"] is None and view["hand_number"]:
        note = "Waiting"
    return {**chair, "note": note, "stack": scene.places[chair["seat"]].stack if playing else chair["stack"]}


def _choices(legal: Legal, scene: Scene, bet: int, stack: int) -> dict[str, Any]:
    sizes = {
        legal.raise_near(bet + legal.call + share * (scene.pot + legal.call)).to: label
        for label, share in (("½ pot", 0.5), ("Pot", 1))
    }
    return {
        "legal": legal,
        "calls_all_in": legal.call == stack,
        "verb": "Raise to" if any(place.bet for place in scene.places) else "Bet",
        "sizes": sorted((sizes | {legal.max_raise_to: "All-in"}).items()) if legal.max_raise_to else [],
    }


def _starting_hand(cards: list[str]) -> str:
    if not cards:
        return ""
    low, high = sorted(parse_cards(" ".join(cards)))
    if low.rank == high.rank:
        return f"a pair of {plural(low.rank)}"
    return f"{RANK_NAMES[high.rank]}-{RANK_NAMES[low.rank]}{' suited' * (low.suit == high.suit)}"


def move(sent: QueryDict, game_id: str, visitor: int, version: int) -> None:
    if "request" in sent:
        services.ask(game_id, visitor, sent.get("request", ""), forms.number(sent, "hand", "The hand"))
    else:
        action = sent.get("action") or f"raise {forms.required(sent, 'amount', 'The amount')}"
        services.bet(game_id, visitor, version, action)
