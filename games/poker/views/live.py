"""A table in play, as the parts of its page."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import QueryDict

from games.kit.debts import settle_up
from games.lobby.live.records import GameView
from games.lobby.live.screens import CommonPart, Part, Parts, Screen, players_context
from games.poker.bots.roster import plays
from games.poker.engine.hand.replay import ReplayState
from games.poker.engine.table.player import LedgerLine
from games.poker.engine.table.view import SeatedPlayer, TableView
from games.poker.engine.text.narration import narrate
from games.poker.engine.variants import HOLDEM, game_name
from games.poker.forms.tables import MoveForm, TableForm
from games.poker.live.driver import SHOW_CARDS
from games.poker.live.timing import AGREEMENT_SECONDS
from games.poker.live.view import LiveTableView
from games.poker.services import coach
from games.poker.services import tables as services
from games.poker.services.pots import MOST_DEBTORS
from games.poker.views import controls
from games.poker.views.log import draw_log, latest_sound
from games.poker.views.oval import DrawnSeat, Occupant, oval
from games.poker.views.seat import Clock, draw_seat

_CENTRE = ("pot", "gathered", "boards", "playing", "pots", "winning_hand", "decimals")

Table = GameView[LiveTableView]


def shared_parts(live: Table) -> Parts:
    view = live.view.table
    state, lines = narrate(view.names, view.starting_stacks, view.events, view.config.decimals)
    drawn = _oval(live, state)
    decimals = view.config.decimals
    heading = {
        "hand_number": view.hand_number,
        "game": _game(view),
        "blinds": view.blinds,
        "decimals": decimals,
        "until_rise": _hands_until_rise(view),
        "tournament": live.view.tournament,
        "level_seconds_left": live.view.level_seconds_left,
    }
    waiting = {
        "acting": "" if view.to_act is None else view.names[view.to_act],
        "paused": view.paused,
        "closing": view.closing,
        "asking": ", ".join(view.names[seat] for seat in view.asked),
        "next_is_bomb_pot": view.next_is_bomb_pot and not view.closing,
        "hold": live.view.tournament and live.view.tournament.hold,
    }
    log = {
        "lines": lines,
        "news": live.view.news,
        "sound": f"{latest_sound(view.events)} {controls.turn_key(view)}" if view.hand_number else "",
    }
    centre = {"in_play": True, "is_bomb_pot": view.is_bomb_pot}
    why = {name: drawn[name] for name in ("pots", "table", "names", "decimals")} if drawn["pots"] else {}
    results = {} if live.view.tournament else _remembered_ledger(live.id, tuple(view.ledger), decimals)
    return {
        "heading": Part("poker/tables/heading.html", heading),
        "waiting": CommonPart("poker/tables/waiting.html", waiting),
        "centre": Part("poker/tables/centre.html", {name: drawn[name] for name in _CENTRE} | centre),
        "why": Part("poker/tables/why.html", why | {"in_play": True}),
        "log": Part(draw_log, log),
        "ledger": Part("poker/tables/ledger.html", results),
        **{f"seat-{seat.at}": _seat(live, seat) for seat in drawn["drawn_seats"]},
    }


def screen(live: Table, query: QueryDict) -> Screen:
    view, you = live.view.table, live.view.table.you
    last_hand = {"hand": live.view.last_hand, "table_id": live.id if you else ""}
    parts = {
        "standing": CommonPart(
            "poker/tables/standing.html", controls.standing(view, in_tournament=bool(live.view.tournament))
        ),
        "controls": controls.buttons(live),
        "options": Part("poker/tables/options.html", controls.options(live)),
        "rules": controls.rules(live),
        "players": Part("poker/tables/seats.html", players_context(live) | _seating(live)),
        "previous": Part("poker/tables/previous.html", last_hand),
    }
    if live.view.tournament:
        parts["deleting"] = Part("lobby/live/deleting.html", {"game_id": live.id, "takes_part": False})
    additions: dict[str, dict[str, Any]] = {}
    if you:
        additions[f"seat-{you.table_seat}"] = {"is_yours": True, "own_cards": view.cards}
        if view.your_turn:
            additions["waiting"] = {"is_you": True, "hint": controls.turn_key(view) if you.alone else ""}
            if you.alone and not coach.can_advise(view):
                additions["waiting"] = {"is_you": True, "has_no_hint": True}
        elif you.is_asked:
            additions["waiting"] = {"is_asked": True}
    your_turn = view.your_turn or bool(you and you.is_asked)
    return Screen(parts, your_turn, status="Your turn." if your_turn else "", additions=additions)


def page_context(live: Table, query: QueryDict) -> dict[str, Any]:
    view = live.view.table
    turn = controls.turn_key(view)
    return {
        "size": view.config.seats,
        "turn": turn,
        "tournament": live.view.tournament,
        "decimals": view.config.decimals,
        "advice": coach.hint(view, live.view.opponents()) if query.get("hint") == turn else None,
    }


def move(sent: QueryDict, game_id: str, visitor: int, version: int) -> None:
    form = MoveForm(sent)
    if "rules" in sent:
        services.change_rules(game_id, visitor, TableForm(sent).changed)
    elif "show_cards" in sent:
        services.ask(game_id, visitor, SHOW_CARDS, form.value("hand"), cards=form.value("show_cards"))
    elif "request" in sent:
        amount = form.typed_buy_in() if "amount" in sent else form.value("price")
        services.ask(game_id, visitor, form.value("request"), form.value("hand"), amount=amount)
    else:
        services.bet(game_id, visitor, version, form.bet())


def ledger(table_id: str, lines: Sequence[LedgerLine], decimals: int) -> dict[str, Any]:
    """What `poker/tables/ledger.html` needs."""
    people = [line for line in lines if not line.bot]
    payments, rest = settle_up({line.name: line.net for line in people})
    return {
        "ledger": lines,
        "decimals": decimals,
        "payments": payments,
        "with_bots": rest if len(people) > 1 else {},
        "settling": f"table={table_id}" if 2 <= len(people) <= MOST_DEBTORS else "",
    }


_remembered_ledger = lru_cache(maxsize=1024)(ledger)  # It is the same all through a hand.


def _oval(live: Table, state: ReplayState) -> dict[str, Any]:
    view = live.view.table
    players = [view.leavers.get(number, player) for number, player in enumerate(view.seats)]
    occupants = [
        _occupant(player, view, state, is_away=seat.away) if player else None
        for player, seat in zip(players, live.seats, strict=True)
    ]
    return oval(
        state,
        occupants,
        button=view.button,
        to_act=view.to_act,
        decimals=view.config.decimals,
        variant=view.variant,
    )


def _seat(live: Table, seat: DrawnSeat) -> Part:
    table, seconds_left = live.view.table, live.view.seconds_left
    context = dict[str, Any](seat=seat, decimals=table.config.decimals, hand_number=table.hand_number)
    if seconds_left is not None and seat.is_acting:
        context["clock"] = Clock(table.time_bank or table.config.clock, seconds_left)
    elif seconds_left is not None and seat.occupant and seat.occupant.hand_seat in table.asked:
        context["clock"] = Clock(AGREEMENT_SECONDS, seconds_left)
    return Part(draw_seat, context)


def _occupant(player: SeatedPlayer, view: TableView, state: ReplayState, *, is_away: bool) -> Occupant:
    stack = player.stack
    if view.in_hand and player.hand_seat is not None:
        stack = state.chips.stacks[player.hand_seat]
    note = _note(player, view) or ("Away" if is_away else "")
    return Occupant(player.name, stack, hand_seat=player.hand_seat, note=note, is_bot=bool(player.bot))


def _note(player: SeatedPlayer, view: TableView) -> str:
    if player.place and player.place > 1:
        return f"Out, {ordinal(player.place)}"
    if player.has_left:
        return "Left"
    if player.timed_out:
        return "Timed out"
    if player.sitting_out:
        return "Sitting out" if view.hand_number else "Not ready"
    if not player.stack:
        return "No chips"
    if view.time_bank and player.hand_seat == view.to_act:
        return "Time bank"
    return "Waiting" if player.hand_seat is None and view.names else ""


def _seating(live: Table) -> dict[str, Any]:
    view = live.view.table
    variants = (view.next_config or view.config).variants
    return {
        "is_for_good": bool(live.view.tournament or (view.config.level_hands and view.hand_number)),
        "only_holdem": [bot for bot in live.bots if not all(plays(bot, variant) for variant in variants)],
    }


def _game(view: TableView) -> str:
    """As much of the game's name as needs saying. Plain Hold'em needs none."""
    if view.limit is not view.variant.limit:
        return game_name(view.variant, view.limit)
    return "" if view.config.variant == HOLDEM.name and view.variant is HOLDEM else view.variant.label


def _hands_until_rise(view: TableView) -> int:
    """0 in a cash game."""
    level = view.config.level_hands
    return level - max(view.hand_number - 1, 0) % level if level else 0
