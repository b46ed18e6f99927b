"""One roll that was scored and saved."""

from games.kit.versions import require_readable
from games.lobby.saved.records import Draft, Event, Record, Result
from games.yahtzee.engine.variants import LABELS
from games.yahtzee.records import ROLL, ScoredRoll
from games.yahtzee.repository.codecs.games import read_variant, write_variant

VERSION = 1


def write_roll(roll: ScoredRoll) -> Draft:
    best = max(roll.scores, key=lambda category: roll.scores[category])
    return Draft(
        game="yahtzee",
        kind=ROLL,
        format_version=VERSION,
        title=f"A roll of {' '.join(map(str, roll.dice))}",
        names=["Player"],
        setup=write_variant(roll.variant),
        log=[Event("scored_roll", {"dice": list(roll.dice), "scores": dict(roll.scores)})],
        result=Result(f"At best {roll.scores[best]}, in {LABELS[best]}", preview={"dice": list(roll.dice)}),
    )


def read_roll(record: Record) -> ScoredRoll:
    require_readable(record.format_version, newest=VERSION, what="This roll")
    stored = next(event.data for event in record.log if event.kind == "scored_roll")
    return ScoredRoll(dice=tuple(stored["dice"]), scores=stored["scores"], variant=read_variant(record.setup))
