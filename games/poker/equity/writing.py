"""Writing a range in few characters."""

from collections.abc import Iterator, Sequence, Set
from itertools import combinations, groupby

import numpy as np

from games.kit.cards import ACE, RANK_LETTERS
from games.poker.equity.combos import COMBOS, HANDS, MEMBERS, NAMES, SIZES, Floats, cell

KINDS = {"": (True, False), "s": (True,), "o": (False,)}


def write_weights(weights: Floats) -> str:
    """Heaviest first. A weight that several terms share goes round them in brackets, if that is shorter."""
    groups = []
    for weight in sorted(set(weights.tolist()) - {0.0}, reverse=True):
        terms = _terms(weights == weight)
        if weight == 1:
            groups.append(",".join(terms))
        else:
            plain, percent = (f"{number:f}".rstrip("0").rstrip(".") for number in (weight, 100 * weight))
            each = ",".join(f"{term}:{min(plain, percent + '%', key=len)}" for term in terms)
            groups.append(min(each, f"[{percent}]{','.join(terms)}[/{percent}]", key=len))
    return ",".join(groups)


def _terms(chosen: np.ndarray) -> list[str]:
    if chosen.all():
        return ["random"]
    counts = np.bincount(HANDS[chosen], minlength=len(SIZES))
    hands = set(np.flatnonzero(counts == SIZES).tolist())
    parts = np.flatnonzero((counts > 0) & (counts < SIZES))
    odd = [combo for hand in parts for combo in MEMBERS[hand][::-1] if chosen[combo]]

    # Rows usually say it best. A diagonal such as T9s-65s is taken out whenever that saves room.
    diagonals: list[str] = []
    while True:
        rows = _by_rows(hands)
        tries = [
            (_size([*_by_rows(hands - cells), term]), term, cells) for term, cells in _diagonals(hands, rows)
        ]
        size, term, cells = min(tries, default=(_size(rows), "", set()))
        if size >= _size(rows):
            return [*rows, *diagonals, *("".join(map(str, COMBOS[combo])) for combo in odd)]
        diagonals.append(term)
        hands -= cells


def _by_rows(hands: Set[int]) -> list[str]:
    terms = _runs([(rank, rank) for rank in range(ACE, 1, -1) if cell(rank, rank, False) in hands], "")
    later = []
    for high in range(ACE, 2, -1):
        suited, offsuit = (
            [(high, low) for low in range(high - 1, 1, -1) if cell(high, low, kind) in hands]
            for kind in KINDS[""]
        )
        both = [hand for hand in suited if hand in offsuit]
        apart = _runs(suited, "s"), _runs(offsuit, "o")
        rest = [[hand for hand in kind if hand not in both] for kind in (suited, offsuit)]
        merged = _runs(both, "") + _runs(rest[0], "s"), _runs(rest[1], "o")
        first, last = min(apart, merged, key=lambda way: _size(way[0] + way[1]))
        terms += first
        later += last
    return terms + later


def _runs(hands: Sequence[tuple[int, int]], kind: str) -> list[str]:
    """Hands with a falling lower card, as runs."""
    terms = []
    for _, group in groupby(enumerate(hands), lambda each: each[0] + each[1][1]):
        run = [hand for _, hand in group]
        (high, low) = run[0]
        first = _name(*run[0], kind)
        last = _name(*run[-1], kind)
        from_top = low in (ACE, high - 1)
        terms.append(first if len(run) == 1 else f"{last}+" if from_top else f"{first}-{last}")
    return terms


def _diagonals(hands: Set[int], rows: Sequence[str]) -> Iterator[tuple[str, set[int]]]:
    """Those whose ends now stand alone, since only they can save anything."""
    for kind, suits in KINDS.items():
        for gap in range(1, 12):
            highs = range(ACE, gap + 1, -1)
            names = {
                high: {_name(high, high - gap, ""), *(NAMES[cell(high, high - gap, s)] for s in suits)}
                for high in highs
            }
            alone = [high for high in highs if not names[high].isdisjoint(rows)]
            for top, bottom in combinations(alone, 2):
                cells = {
                    cell(high, high - gap, suited) for high in range(bottom, top + 1) for suited in suits
                }
                if cells <= hands:
                    yield f"{_name(top, top - gap, kind)}-{_name(bottom, bottom - gap, kind)}", cells


def _name(high: int, low: int, kind: str) -> str:
    return RANK_LETTERS[high] + RANK_LETTERS[low] + kind


def _size(terms: Sequence[str]) -> int:
    return sum(len(term) + 1 for term in terms)
