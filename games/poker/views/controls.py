"""What a player at a table holds, and the buttons that they have."""

import zlib
from functools import lru_cache
from typing import Any, NamedTuple

from games.kit.cards import RANK_NAMES, plural
from games.kit.notation import parse_cards
from games.lobby.live.records import GameView
from games.lobby.live.screens import CommonPart, Part
from games.poker.engine.betting.actions import Legal
from games.poker.engine.betting.chips import Chips
from games.poker.engine.hand.replay import chips_after
from games.poker.engine.table.config import TableConfig
from games.poker.engine.table.view import TableView
from games.poker.engine.text.table import house_rules
from games.poker.engine.variants import HOLDEM, Variant
from games.poker.forms.tables import fields_for
from games.poker.live.view import LiveTableView
from games.poker.records import Pace

OPENING_RAISES = (2, 2.5, 3)
"""In big blinds."""
POT_SHARES = {"⅓ pot": 1 / 3, "½ pot": 1 / 2, "¾ pot": 3 / 4}


class BetSize(NamedTuple):
    amount: int
    label: str


class InAdvance(NamedTuple):
    """What a player may choose before their turn, and has chosen."""

    checks_or_folds: bool
    price: int | None
    calls: bool


def turn_key(view: TableView) -> str:
    """It names one turn, so that what was typed or asked for in it does not outlive it."""
    return f"{view.hand_number}-{len(view.events)}"


def standing(view: TableView, *, in_tournament: bool) -> dict[str, Any]:
    """What `poker/tables/standing.html` needs."""
    context = {
        "is_first_hand_to_come": not view.hand_number,
        "needs_players": view.needs_players and not view.paused and not in_tournament,
        "in_tournament": in_tournament,
    }
    if (you := view.you) is None:
        return context
    return context | {
        "holding": _holding(view.variant, tuple(view.cards), tuple(map(tuple, view.boards))),
        "place": you.place,
        "timed_out": you.timed_out,
        "sitting_out": you.sitting_out,
        "is_broke": not you.stack,
        "has_bought_in": you.has_bought_in,
        "was_not_dealt_in": view.hand_number
        and view.your_seat is None
        and (view.in_hand or not in_tournament),
    }


def buttons(live: GameView[LiveTableView]) -> Part:
    view = live.view.table
    if view.legal and view.your_seat is not None:
        return Part("poker/tables/your_turn.html", _your_turn(view, view.legal, view.your_seat))
    context: dict[str, Any] = {
        "hand_number": view.hand_number,
        "decimals": view.config.decimals,
        "can_resume": view.paused and live.hosting,
    }
    if live.hosting and view.config.level_hands and not view.hand_number:
        context["ready"] = len([player for player in view.seats if player and not player.sitting_out])
    if you := view.you:
        context |= {
            "can_come_back": you.sitting_out and not you.place,
            "rebuy": you.buy_in if you.can_rebuy and not you.stack else 0,
            "buy_ins": view.config.buy_ins if view.config.has_choice_of_buy_in else None,
            "is_asked": you.is_asked,
            "can_show": tuple(you.can_show),
            "can_hunt_rabbit": you.can_hunt_rabbit,
            "can_hurry": you.can_hurry and not view.paused,
        }
        if you.can_act_later and not you.timed_out and not view.paused:
            context["in_advance"] = InAdvance(you.checks_or_folds, you.price, you.will_call is not None)
    return CommonPart("poker/tables/not_your_turn.html", context)


def options(live: GameView[LiveTableView]) -> dict[str, Any]:
    """What `poker/tables/options.html` needs."""
    view, you = live.view.table, live.view.table.you
    context: dict[str, Any] = {
        "hosting": live.hosting,
        "paused": view.paused,
        "closing": view.closing,
        "decimals": view.config.decimals,
        "has_bomb_pots": not view.config.level_hands,
        "bomb_pot_called": view.bomb_pot_called,
    }
    if you:
        context |= {
            "is_seated": True,
            "sitting_out": you.sitting_out,
            "mucks": you.mucks,
            "can_top_up": you.can_top_up,
            "tops_up": you.tops_up,
            "buy_in": you.buy_in,
            "buy_ins": view.config.buy_ins if view.config.has_choice_of_buy_in else None,
            "can_straddle": view.config.straddle,
            "straddles": you.straddles,
            "time_bank": you.time_bank if view.config.time_bank else None,
            "paces": list(Pace) if you.alone else [],
            "pace": live.view.pace,
        }
    return context


def rules(live: GameView[LiveTableView]) -> Part:
    view = live.view.table
    if live.view.tournament:  # Its lobby has them.
        return Part("poker/tables/rules.html", {})
    context = _rules(
        view.next_config or view.config, is_coming=view.next_config is not None, hosting=live.hosting
    )
    return Part("poker/tables/rules.html", context)


@lru_cache(maxsize=1024)
def _rules(config: TableConfig, *, is_coming: bool, hosting: bool) -> dict[str, Any]:
    in_words = "; ".join(house_rules(config))
    return {
        "in_words": in_words,
        "is_coming": is_coming,
        "rules": fields_for(config) if hosting else None,
        "is_fixed": bool(config.level_hands),
        "key": zlib.crc32(in_words.encode()),
    }


def bet_sizes(legal: Legal, chips: Chips, seat: int, *, unraised_blind: int) -> list[BetSize]:
    """The usual sizes that are legal, the smallest first. `unraised_blind` is 0 after a raise or the flop."""
    if legal.min_raise_to is None or legal.max_raise_to is None:
        return []
    called, pot = chips.bets[seat] + legal.call, chips.pot + legal.call
    if unraised_blind:
        usual = {f"{times}×": times * unraised_blind for times in OPENING_RAISES}
    else:
        usual = {label: called + share * pot for label, share in POT_SHARES.items()}
    labels = {round(amount): label for label, amount in (usual | {"Pot": called + pot}).items()}
    sizes = [BetSize(*each) for each in labels.items() if legal.min_raise_to <= each[0] < legal.max_raise_to]
    is_all_in = legal.max_raise_to == chips.bets[seat] + chips.stacks[seat]
    # Where a short blind counts as full, the limit is a little more than the pot that is there.
    sizes = [size for size in sizes if is_all_in or size.label != "Pot"]
    return [*sorted(sizes), BetSize(legal.max_raise_to, "All-in" if is_all_in else "Pot")]


def _your_turn(view: TableView, legal: Legal, seat: int) -> dict[str, Any]:
    chips = chips_after(view.starting_stacks, view.events)
    big_blind = view.blinds.big_blind
    is_unraised = not view.board and max(chips.bets) <= big_blind
    return {
        "legal": legal,
        "decimals": view.config.decimals,
        "can_come_back": view.you and view.you.sitting_out,
        "turn": turn_key(view),
        "calls_all_in": legal.call == chips.stacks[seat],
        "verb": "Raise to" if any(chips.bets) else "Bet",
        "sizes": bet_sizes(legal, chips, seat, unraised_blind=big_blind if is_unraised else 0),
        "slider_step": view.blinds.small_blind or big_blind,
    }


@lru_cache(maxsize=4096)
def _holding(variant: Variant, cards: tuple[str, ...], boards: tuple[tuple[str, ...], ...]) -> str:
    """Before the flop, only a hand of Hold'em has a name."""
    hole = parse_cards(" ".join(cards))
    if not hole:
        return ""
    if boards or variant is not HOLDEM:
        return " / ".join(variant.best_hand(hole, parse_cards(" ".join(board))).name for board in boards)
    low, high = sorted(hole)
    if low.rank == high.rank:
        return f"Pair of {plural(low.rank).title()}"
    ranks = f"{RANK_NAMES[high.rank]}-{RANK_NAMES[low.rank]}"
    return f"{ranks} suited" if low.suit == high.suit else ranks
