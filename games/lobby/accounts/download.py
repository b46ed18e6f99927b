"""Saved games and runs as the download of a visitor's data writes them, key by key."""

from games.lobby.records import Json
from games.lobby.runs.records import RunRecord
from games.lobby.saved.records import Event, Record, Summary


def write_game(record: Record) -> Json:
    return {
        "summary": _write_summary(record.summary),
        "format_version": record.format_version,
        "names": record.names,
        "setup": record.setup,
        "log": [_write_event(event) for event in record.log],
        "mine": record.mine,
        "may_rename": record.may_rename,
    }


def write_run(run: RunRecord) -> Json:
    return {
        "id": run.id,
        "game": run.game,
        "kind": run.kind,
        "title": run.title,
        "visitor": run.visitor,
        "input": run.input,
        "state": run.state,
        "done": run.done,
        "total": run.total,
        "status": run.status.value,
        "step": run.step,
        "created": run.created,
    }


def _write_summary(summary: Summary) -> Json:
    result = summary.result
    return {
        "id": summary.id,
        "game": summary.game,
        "kind": summary.kind,
        "title": summary.title,
        "players": summary.players,
        "result": {
            "text": result.text,
            "winners": result.winners,
            "winning_hand": result.winning_hand,
            "preview": result.preview,
            "scores": result.scores,
        },
        "created": summary.created,
        "in_play": summary.in_play,
    }


def _write_event(event: Event) -> Json:
    return {"kind": event.kind, "data": event.data, "audience": event.audience.value, "seat": event.seat}
