import statistics
import time


def rates(*works, rounds=11):
    """The median rate of each `(function, items)`. They take turns, so that noise falls on all alike."""
    seconds = [[] for _ in works]
    for _ in range(rounds + 1):
        for (function, _items), taken in zip(works, seconds, strict=True):
            began = time.perf_counter()
            function()
            taken.append(time.perf_counter() - began)
    return [items / statistics.median(taken[1:]) for (_, items), taken in zip(works, seconds, strict=True)]


def per_second(rate, unit):
    return f"{rate / 1e6:,.{0 if rate >= 1e8 else 2}f} M {unit}/s" if rate >= 1e5 else f"{rate:,.0f} {unit}/s"


def faster(work, ours, peer, theirs, unit):
    ratio = ours / theirs
    times = f"{ratio:,.{0 if ratio >= 20 else 2}f} times"
    return row(work, per_second(ours, unit), f"{peer}: {per_second(theirs, unit)}", times)


def measured(work, value, unit, beside=""):
    return row(work, f"{value:.3g} {unit}", beside, "")


def row(*cells):
    return f"| {' | '.join(cells)} |"
