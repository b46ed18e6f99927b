"""What a box can look for in five dice."""

from collections.abc import Callable
from itertools import permutations

from games.yahtzee.engine.dice import Dice


def sum_of_face(face: int, dice: Dice) -> int:
    return face * dice.count(face)


def groups(*sizes: int) -> Callable[[Dice], int]:
    """The highest sum of groups of these sizes, each of a different face. It is 0 if there are none."""

    def highest(dice: Dice) -> int:
        sums = [0]
        for faces in permutations(set(dice), len(sizes)):
            chosen = list(zip(faces, sizes, strict=True))
            if all(dice.count(face) >= size for face, size in chosen):
                sums.append(sum(face * size for face, size in chosen))
        return max(sums)

    return highest


def any_run(*runs: str) -> Callable[[Dice], bool]:
    """Whether the dice show every face of one of these runs, such as `1234`."""
    return lambda dice: any(all(int(face) in dice for face in run) for run in runs)
