"""An arena's results, for people and for programs."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from games.kit.estimates import Estimate
from games.kit.words import counted
from games.poker.bots.arena.results import Part, Result

FAULTS_SHOWN = 5


class Comparison(NamedTuple):
    """Two challengers' results against one opponent."""

    first: Result
    second: Result

    def __str__(self) -> str:
        lead = self.first.lead_over(self.second)
        verdict = "better" if lead.low > 0 else "worse" if lead.high < 0 else "too close to tell"
        return (
            f"{_bot(self.first)} less {_bot(self.second)}, against {_opponent(self.first)}: "
            f"{_rate(lead)} on the same deals, which is {verdict}"
        )


def headline(result: Result) -> str:
    length = result.pairing.rules.length
    matches = f", in {result.matches:,} matches of {length:,} from each seat" if length > 1 else ""
    return (
        f"{_bot(result)} against {_opponent(result)}: {_rate(result.rate)} "
        f"big blinds per 100 hands (95% interval, {result.hands:,} hands{matches})"
    )


def details(result: Result) -> Iterator[str]:
    def rows(title: str, parts: Sequence[Part]) -> list[list[str]]:
        return [
            [title, "Hands", "bb/100"],
            *([each.name, f"{each.hands:,}", _rate(each.rate)] for each in parts),
        ]

    by_street = [*rows("Ended at", result.by_street()), ["luck, taken out", "", _rate(result.luck)]]
    for table in (rows("Position", result.by_position()), by_street):
        yield from ("  " + line for line in _aligned(table))


def faults(result: Result) -> Iterator[str]:
    if result.fault_count:
        count = counted(result.fault_count, "fault")
        yield f"{count} in {_bot(result)} against {_opponent(result)}. A bot that fails to act folds."
    for fault in result.faults[:FAULTS_SHOWN]:
        yield f"  Hand {fault.hand}, {fault.bot}: {fault.problem} {fault.story}"


def cross_table(results: Sequence[Result]) -> Iterator[str]:
    """Each row's rate against each column, the best mean first."""
    rates = {(_bot(result), _opponent(result)): result.rate for result in results}
    for (bot, opponent), rate in list(rates.items()):
        rates.setdefault((opponent, bot), Estimate(-rate.value, -rate.high, -rate.low))
    names = list(dict.fromkeys(bot for bot, _ in rates))
    means = {
        bot: sum(rates[bot, other].value for other in names if other != bot) / (len(names) - 1)
        for bot in names
    }
    names.sort(key=lambda bot: -means[bot])
    rows = [
        [bot, *("" if other == bot else _rate(rates[bot, other]) for other in names), f"{means[bot]:+.1f}"]
        for bot in names
    ]
    return _aligned([["bb/100 against", *names, "Mean"], *rows])


def as_json(results: Sequence[Result], comparisons: Sequence[Comparison]) -> dict[str, Any]:
    def parts(found: Sequence[Part]) -> dict[str, Any]:
        return {part.name: {"hands": part.hands, **_figures(part.rate)} for part in found}

    rules = results[0].pairing.rules
    return {
        "seed": str(rules.seed),
        "variant": rules.variant.name,
        "players": rules.players,
        "stack": rules.big_blinds,
        "match_length": rules.length,
        "results": [
            {
                "bot": _bot(result),
                "opponent": _opponent(result),
                "hands": result.hands,
                "matches": result.matches,
                **_figures(result.rate),
                "by_position": parts(result.by_position()),
                "by_street": parts(result.by_street()),
                "luck": _figures(result.luck),
                "fault_count": result.fault_count,
                "faults": [fault._asdict() for fault in result.faults],
            }
            for result in results
        ],
        "comparisons": [
            {
                "bot": _bot(first),
                "other": _bot(second),
                "opponent": _opponent(first),
                **_figures(first.lead_over(second)),
            }
            for first, second in comparisons
        ],
    }


def _figures(rate: Estimate) -> dict[str, float]:
    return {"bb_per_100": round(rate.value, 6), "margin": round(rate.margin, 6)}


def _rate(rate: Estimate) -> str:
    return f"{rate.value:+z.1f} ± {rate.margin:.1f}"


def _bot(result: Result) -> str:
    return result.pairing.challenger.name


def _opponent(result: Result) -> str:
    return result.pairing.opponent.name


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first column to the left, and the rest to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])
