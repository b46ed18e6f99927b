"""The input of the run that gives older hands the newer figures."""

from typing import NamedTuple

from games.lobby.records import Json


class UpdateRun(NamedTuple):
    visitor: int
    total: int


def write_run(run: UpdateRun) -> Json:
    return {"visitor": run.visitor, "total": run.total}


def read_run(work: Json) -> UpdateRun:
    return UpdateRun(visitor=work["visitor"], total=work["total"])
