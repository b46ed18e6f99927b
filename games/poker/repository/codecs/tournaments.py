"""Tournaments and clocks: their setup, their state, and their results."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TypeVar

from games.kit.versions import require_readable
from games.lobby.records import Json
from games.lobby.saved.records import Event
from games.poker.engine.tournament.clock import Clock
from games.poker.engine.tournament.config import Level, TournamentConfig
from games.poker.engine.tournament.online import OnlineTournament
from games.poker.engine.tournament.seating import Chair, Seating, SeatPlan
from games.poker.engine.tournament.state import Entrant, Stage, Tournament
from games.poker.engine.tournament.timer import Timer
from games.poker.engine.tournament.view import TournamentView
from games.poker.records import Pace
from games.poker.repository.codecs.tables import read_blinds, write_blinds
from games.poker.tournament_records import LiveClock, LiveTournament, Undo

KIND, CLOCK_KIND, VERSION = "tournament", "clock", 1

T = TypeVar("T", bound=Tournament)


def write_config(config: TournamentConfig) -> Json:
    return {
        "chips": config.chips,
        "levels": [write_level(level) for level in config.levels],
        "table_size": config.table_size,
        "buy_in": config.buy_in,
        "payouts": [str(share) for share in config.payouts],
        "late_levels": config.late_levels,
        "rebuy_levels": config.rebuy_levels,
        "most_rebuys": config.most_rebuys,
        "clock": config.clock,
        "time_bank": config.time_bank,
        "variant": config.variant,
        "limit": config.limit,
    }


def read_config(stored: Json) -> TournamentConfig:
    return TournamentConfig(
        chips=stored["chips"],
        levels=tuple(
            Level(each["seconds"], None if each.get("break") else read_blinds(each))
            for each in stored["levels"]
        ),
        table_size=stored["table_size"],
        buy_in=stored["buy_in"],
        payouts=tuple(map(Decimal, stored["payouts"])),
        late_levels=stored["late_levels"],
        rebuy_levels=stored["rebuy_levels"],
        most_rebuys=stored["most_rebuys"],
        clock=stored["clock"],
        time_bank=stored["time_bank"],
        variant=stored["variant"],
        limit=stored["limit"],
    )


def write_level(level: Level) -> Json:
    return {"seconds": level.seconds, **(write_blinds(level.blinds) if level.blinds else {"break": True})}


def write_setup(config: TournamentConfig, *, bots: Sequence[str], starts_at: float | None) -> Json:
    return {**write_config(config), "bots": list(bots), "starts_at": starts_at}


def read_setup(stored: Json) -> tuple[TournamentConfig, list[str], float | None]:
    """What `write_setup` was given."""
    return read_config(stored), stored["bots"], stored["starts_at"]


def write_state(live: LiveTournament) -> Json:
    tournament = live.tournament
    return {
        "version": VERSION,
        "config": write_config(tournament.config),
        "progress": write_progress(tournament),
        "hand_for_hand": tournament.is_hand_for_hand,
        "just_broke": [dict(table) for table in tournament.just_broke if table],
        "last_chance_ends": tournament.last_chance_ends,
        "starts_at": live.starts_at,
        "table_ids": list(map(list, live.table_ids.items())),
        "pace": live.chosen_pace.value,
        "news": live.news,
    }


def read_state(stored: Json) -> LiveTournament:
    require_readable(stored["version"], newest=VERSION, what="This tournament")
    tournament = read_progress(OnlineTournament, read_config(stored["config"]), stored["progress"])
    tournament.is_hand_for_hand = stored["hand_for_hand"]
    tournament.just_broke = [dict(table) for table in stored["just_broke"]]
    tournament.last_chance_ends = stored["last_chance_ends"]
    return LiveTournament(
        tournament,
        starts_at=stored["starts_at"],
        table_ids=dict(stored["table_ids"]),
        chosen_pace=Pace(stored["pace"]),
        news=list(stored["news"]),
    )


def write_clock(live: LiveClock) -> Json:
    return {
        "version": VERSION,
        "config": write_config(live.clock.config),
        "progress": write_progress(live.clock),
        "undo": [{"what": each.what, "progress": each.progress} for each in live.undo],
        "news": live.news,
    }


def read_clock(stored: Json) -> LiveClock:
    require_readable(stored["version"], newest=VERSION, what="This clock")
    return LiveClock(
        read_progress(Clock, read_config(stored["config"]), stored["progress"]),
        undo=[Undo(each["what"], each["progress"]) for each in stored["undo"]],
        news=list(stored["news"]),
    )


def write_progress(tournament: Tournament) -> Json:
    timer = tournament.timer
    return {
        "stage": tournament.stage.value,
        "timer": {"level": timer.level, "spent": timer.spent, "played": timer.played, "at": tournament.now},
        "players": [_write_entrant(entrant) for entrant in tournament.entrants.values()],
        "out": [list(group) for group in tournament.out],
        "tables": [_write_table(number, table) for number, table in tournament.seating.tables.items()],
    }


def read_progress(kind: type[T], config: TournamentConfig, stored: Json) -> T:
    timer = stored["timer"]
    return kind(
        config,
        Seating(config.table_size, {table["number"]: _read_table(table) for table in stored["tables"]}),
        entrants={each["name"]: _read_entrant(each) for each in stored["players"]},
        out=[list(group) for group in stored["out"]],
        stage=Stage(stored["stage"]),
        timer=Timer(level=timer["level"], spent=timer["spent"], played=timer["played"]),
        now=timer["at"],
    )


def results_entry(view: TournamentView) -> Event:
    """The last entry of its log."""
    players = [
        {
            "name": each.name,
            "bot": each.bot,
            "entries": each.entries,
            "place": each.place,
            "prize": each.prize,
        }
        for each in view.ranked
    ]
    return Event("results", {"players": players})


def _write_entrant(entrant: Entrant) -> Json:
    optional = {
        "bot": entrant.bot,
        "rebuys": entrant.entries - 1,
        "left": entrant.has_left,
        "last_chair": entrant.last_chair and [entrant.last_chair.table, entrant.last_chair.seat],
    }
    agreed = {} if entrant.agreed_prize is None else {"agreed_prize": entrant.agreed_prize}
    return {
        "name": entrant.name,
        "chips": entrant.chips,
        **{key: value for key, value in optional.items() if value},
        **agreed,
    }


def _read_entrant(stored: Json) -> Entrant:
    return Entrant(
        stored["name"],
        stored["chips"],
        bot=stored.get("bot", ""),
        entries=stored.get("rebuys", 0) + 1,
        has_left=stored.get("left", False),
        last_chair=Chair(*stored["last_chair"]) if "last_chair" in stored else None,
        agreed_prize=stored.get("agreed_prize"),
    )


def _write_table(number: int, table: SeatPlan) -> Json:
    return {
        "number": number,
        "seats": list(table.seats),
        "in_hand": table.in_hand,
        "big_blind": table.big_blind,
        "hands_dealt": table.hands_dealt,
    }


def _read_table(stored: Json) -> SeatPlan:
    return SeatPlan(
        list(stored["seats"]),
        in_hand=stored["in_hand"],
        big_blind=stored["big_blind"],
        hands_dealt=stored["hands_dealt"],
    )
