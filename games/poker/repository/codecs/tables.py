"""A table: its setup, and its hidden state while it is in play."""

from games.kit.notation import write_cards
from games.kit.versions import require_readable
from games.lobby.records import Json
from games.poker.bots.habits.notes import Notebook
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import ForcedBet, PostKind
from games.poker.engine.hand.codec import read_event, write_event
from games.poker.engine.hand.events import Show, Undealt
from games.poker.engine.hand.log import EquityCalculator
from games.poker.engine.table.config import Blinds, TableConfig
from games.poker.engine.table.dealt_hand import DealtHand
from games.poker.engine.table.player import Entry, Player
from games.poker.engine.table.positions import Positions
from games.poker.engine.table.rules import Table
from games.poker.engine.tournament.online import Hold
from games.poker.engine.variants import VARIANTS
from games.poker.histories.cards import CARDS
from games.poker.records import HandLink, LiveTable, Pace, TournamentNote
from games.poker.repository.codecs import notebooks

KIND, VERSION = "table", 1
_ENTRIES = {"": Entry.PLAYING, "new": Entry.NEW, "returning": Entry.RETURNING}
_WAITS = {entry: word for word, entry in _ENTRIES.items()}

# These keys are stored only while they differ from the values here.
_USUAL_RULES: Json = {
    "decimals": 0,
    "variant": "holdem",
    "limit": None,
    "time_bank": 0,
    "rabbit_hunting": False,
    "least_buy_in": 0,
    "most_buy_in": 0,
    "straddle": False,
    "run_it_twice": False,
    "bomb_pot": 0,
    "bomb_pot_every": 0,
    "bomb_pot_boards": 1,
}
_USUAL_TABLE: Json = {
    "next_stakes": None,
    "bomb_pot_called": False,
    "orbits": 0,
    "hands_left_in_orbit": 0,
    "time_bank": 0,
}
_USUAL_PLAYER: Json = {
    "will_call": None,
    "tops_up": False,
    "timed_out": False,
    "straddles": False,
    "buy_in": 0,
    "time_bank_used": 0,
    "moved_to": "",
    "was_bot": False,
}
_USUAL_HAND: Json = {
    "variant": "holdem",
    "limit": "no",
    "dead_small_blind": 0,
    "double_board": False,
    "asked": [],
    "runs_twice": False,
    "afterwards": [],
}


def _less(usual: Json, stored: Json) -> Json:
    return {key: value for key, value in stored.items() if key not in usual or value != usual[key]}


def write_config(config: TableConfig) -> Json:
    stored = {
        "chairs": config.seats,
        "small_blind": config.small_blind,
        "big_blind": config.big_blind,
        "ante": config.ante,
        "big_blind_ante": config.big_blind_ante,
        "buy_in": config.buy_in,
        "clock": config.clock,
        "level_hands": config.level_hands,
        "decimals": config.decimals,
        "variant": config.variant,
        "limit": config.limit,
        "time_bank": config.time_bank,
        "rabbit_hunting": config.rabbit_hunting,
        "least_buy_in": config.least_buy_in,
        "most_buy_in": config.most_buy_in,
        "straddle": config.straddle,
        "run_it_twice": config.run_it_twice,
        "bomb_pot": config.bomb_pot,
        "bomb_pot_every": config.bomb_pot_every,
        "bomb_pot_boards": config.bomb_pot_boards,
    }
    return _less(_USUAL_RULES, stored)


def read_config(stored: Json) -> TableConfig:
    stored = {**_USUAL_RULES, **stored}
    return TableConfig(
        seats=stored["chairs"],
        small_blind=stored["small_blind"],
        big_blind=stored["big_blind"],
        ante=stored["ante"],
        big_blind_ante=stored["big_blind_ante"],
        buy_in=stored["buy_in"],
        clock=stored["clock"],
        level_hands=stored["level_hands"],
        decimals=stored["decimals"],
        variant=stored["variant"],
        limit=stored["limit"],
        time_bank=stored["time_bank"],
        rabbit_hunting=stored["rabbit_hunting"],
        least_buy_in=stored["least_buy_in"],
        most_buy_in=stored["most_buy_in"],
        straddle=stored["straddle"],
        run_it_twice=stored["run_it_twice"],
        bomb_pot=stored["bomb_pot"],
        bomb_pot_every=stored["bomb_pot_every"],
        bomb_pot_boards=stored["bomb_pot_boards"],
    )


def write_state(live: LiveTable) -> Json:
    table, positions = live.table, live.table.positions
    inner = {
        "stakes": write_config(table.config),
        "players": [_write_player(player) for player in table.players],
        "positions": positions and [positions.button, positions.small, positions.big],
        "hand": table.hand and _write_hand(table.hand),
        "hands_dealt": table.hands_dealt,
        "next_stakes": table.next_config and write_config(table.next_config),
        "bomb_pot_called": table.bomb_pot_called,
        "orbits": table.orbits,
        "hands_left_in_orbit": table.hands_left_in_orbit,
        "time_bank": table.time_bank,
    }
    return {
        "table": _less(_USUAL_TABLE, inner),
        "last": live.last_hand and write_link(live.last_hand),
        "paused": table.paused,
        "started": table.started,
        "closing": table.closing,
        "pace": live.chosen_pace.value,
        "notice": live.notice,
        **({"news": live.news} if live.news else {}),
        **({"tournament": _write_note(live.tournament)} if live.tournament else {}),
        **({"notebook": notebooks.write(live.notebook)} if live.notebook.players else {}),
    }


def read_state(stored: Json, calculator: EquityCalculator | None = None) -> LiveTable:
    require_readable(stored.get("version", 1), newest=VERSION, what="This table")
    inner = {**_USUAL_TABLE, **stored["table"]}
    note = _read_note(stored["tournament"]) if "tournament" in stored else None
    table = Table(
        config=read_config(inner["stakes"]),
        players=[_read_player(player) for player in inner["players"]],
        positions=inner["positions"] and Positions(*inner["positions"]),
        hand=inner["hand"] and _read_hand(inner["hand"]),
        hands_dealt=inner["hands_dealt"],
        paused=stored["paused"],
        started=stored["started"],
        closing=stored["closing"],
        next_config=inner["next_stakes"] and read_config(inner["next_stakes"]),
        bomb_pot_called=inner["bomb_pot_called"],
        orbits=inner["orbits"],
        hands_left_in_orbit=inner["hands_left_in_orbit"],
        time_bank=inner["time_bank"],
        is_directed=note is not None,
        is_held=note is not None and note.hold is not None,
        calculator=calculator,
    )
    return LiveTable(
        table,
        chosen_pace=Pace(stored["pace"]),
        last_hand=stored["last"] and read_link(stored["last"]),
        notice=stored.get("notice", ""),
        news=list(stored.get("news", ())),
        tournament=note,
        notebook=notebooks.read(stored["notebook"]) if "notebook" in stored else Notebook(),
    )


def read_owners(stored: Json) -> list[int]:
    """The visitors in a state's ledger, without the cost of reading it all."""
    require_readable(stored.get("version", 1), newest=VERSION, what="This table")
    return [player["visitor"] for player in stored["table"]["players"] if player["visitor"] is not None]


def is_between_directed_hands(stored: Json) -> bool:
    """Whether it is a tournament's table with no hand in play, without the cost of reading it all."""
    hand = stored["table"]["hand"]
    return "tournament" in stored and (not hand or hand["settled"])


def write_blinds(blinds: Blinds) -> Json:
    return {
        "small_blind": blinds.small_blind,
        "big_blind": blinds.big_blind,
        "ante": blinds.ante,
        "big_blind_ante": blinds.big_blind_ante,
    }


def read_blinds(stored: Json) -> Blinds:
    return Blinds(
        small_blind=stored["small_blind"],
        big_blind=stored["big_blind"],
        ante=stored["ante"],
        big_blind_ante=stored["big_blind_ante"],
    )


def _write_note(note: TournamentNote) -> Json:
    return {
        "id": note.id,
        "level_ends": note.level_ends,
        "next_blinds": note.next_blinds and write_blinds(note.next_blinds),
        "hold": note.hold and note.hold.value,
        "players_left": note.players_left,
        "hand_for_hand": note.is_hand_for_hand,
        "prizes": list(note.prizes),
    }


def _read_note(stored: Json) -> TournamentNote:
    return TournamentNote(
        id=stored["id"],
        level_ends=stored["level_ends"],
        next_blinds=stored["next_blinds"] and read_blinds(stored["next_blinds"]),
        hold=stored["hold"] and Hold(stored["hold"]),
        players_left=stored["players_left"],
        is_hand_for_hand=stored["hand_for_hand"],
        prizes=tuple(stored.get("prizes", ())),
    )


def write_link(link: HandLink) -> Json:
    return {"id": link.id, "number": link.number, "text": link.text}


def read_link(stored: Json) -> HandLink:
    return HandLink(id=stored["id"], number=stored["number"], text=stored["text"])


def _write_player(player: Player) -> Json:
    stored = {
        "name": player.name,
        "visitor": player.owner,
        "bot": player.bot,
        "chair": player.table_seat,
        "stack": player.stack,
        "bought": player.bought,
        "sitting_out": player.sitting_out,
        "waits": _WAITS[player.entry],
        "mucks": player.mucks,
        "gives_up": player.checks_or_folds,
        "place": player.place,
        "will_call": player.will_call,
        "tops_up": player.tops_up,
        "timed_out": player.timed_out,
        "straddles": player.straddles,
        "buy_in": player.buy_in,
        "time_bank_used": player.time_bank_used,
        "moved_to": player.moved_to,
        "was_bot": player.was_bot,
    }
    return _less(_USUAL_PLAYER, stored)


def _read_player(stored: Json) -> Player:
    stored = {**_USUAL_PLAYER, **stored}
    return Player(
        name=stored["name"],
        owner=stored["visitor"],
        bot=stored["bot"],
        table_seat=stored["chair"],
        stack=stored["stack"],
        bought=stored["bought"],
        sitting_out=stored["sitting_out"],
        entry=_ENTRIES[stored["waits"]],
        mucks=stored["mucks"],
        checks_or_folds=stored["gives_up"],
        place=stored["place"],
        will_call=stored["will_call"],
        tops_up=stored["tops_up"],
        timed_out=stored["timed_out"],
        straddles=stored["straddles"],
        buy_in=stored["buy_in"],
        time_bank_used=stored["time_bank_used"],
        moved_to=stored["moved_to"],
        was_bot=stored["was_bot"],
    )


def _write_hand(hand: DealtHand) -> Json:
    stored = {
        "players": list(hand.players),
        "chairs": list(hand.table_seats),
        "stacks": list(hand.stacks),
        "posts": [[post.seat, post.amount, post.kind.value] for post in hand.posts],
        "big_blind": hand.big_blind,
        "cards": write_cards(hand.cards),
        "actions": [[action.kind, action.to] for action in hand.actions],
        "muckers": list(hand.muckers),
        "revealed": hand.revealed,
        "settled": hand.settled,
        "variant": hand.variant.name,
        "limit": hand.limit.value,
        "dead_small_blind": hand.dead_small_blind,
        "double_board": hand.is_double_board,
        "asked": list(hand.asked),
        "runs_twice": hand.runs_twice,
        "afterwards": [list(write_event(event)) for event in hand.afterwards],
    }
    return _less(_USUAL_HAND, stored)


def _read_hand(stored: Json) -> DealtHand:
    stored = {**_USUAL_HAND, **stored}
    afterwards = [read_event(kind, data) for kind, data in stored["afterwards"]]
    return DealtHand(
        players=tuple(stored["players"]),
        table_seats=tuple(stored["chairs"]),
        stacks=tuple(stored["stacks"]),
        posts=tuple(ForcedBet(seat, amount, PostKind(kind)) for seat, amount, kind in stored["posts"]),
        big_blind=stored["big_blind"],
        cards=tuple(CARDS[name] for name in stored["cards"]),
        actions=tuple(Action(kind, to) for kind, to in stored["actions"]),
        muckers=tuple(stored["muckers"]),
        revealed=stored["revealed"],
        settled=stored["settled"],
        variant=VARIANTS[stored["variant"]],
        limit=Limit(stored["limit"]),
        dead_small_blind=stored["dead_small_blind"],
        is_double_board=stored["double_board"],
        asked=tuple(stored["asked"]),
        runs_twice=stored["runs_twice"],
        afterwards=tuple(event for event in afterwards if isinstance(event, Show | Undealt)),
    )
