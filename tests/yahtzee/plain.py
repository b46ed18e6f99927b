"""Playing for a prize, and following best play, just as the rules say. They check the kernels."""

from collections import Counter
from functools import cache
from statistics import fmean

from games.yahtzee.engine import advise
from games.yahtzee.engine.keeps import parts_of

FACES = range(1, 7)


def gain(position, dice, box, points):
    return points + position.yahtzee_bonus(dice) + position.upper_bonus(box, points)


def prize_values(prize):
    """`scored` and `kept`, which give what each choice is worth when n more points earn `prize(n)`."""

    @cache
    def scored(position, gained, dice, box):
        points = position.boxes(dice)[box]
        after, gained = position.after(box, points), gained + gain(position, dice, box, points)
        return kept(after, gained, (), 3) if after.open else prize(gained)

    @cache
    def rolled(position, gained, dice, rolls_left):
        values = [scored(position, gained, dice, box) for box in position.boxes(dice)]
        if rolls_left:
            values += [kept(position, gained, keep, rolls_left) for keep in parts_of(dice)[1:]]
        return max(values)

    @cache
    def kept(position, gained, keep, rolls_left):
        if len(keep) == 5:
            return rolled(position, gained, keep, rolls_left - 1)
        return fmean(kept(position, gained, tuple(sorted((*keep, face))), rolls_left) for face in FACES)

    return scored, kept


@cache
def points_to_come(position):
    """The chance of each number of points, when the coach's first choice is always taken."""
    if not position.open:
        return {0: 1.0}
    found, keeps = Counter(), {(): 1.0}
    for rolls_left in (2, 1, 0):
        rolls, keeps = _roll_the_rest(keeps), Counter()
        for dice, chance in rolls.items():
            best = advise(dice, rolls_left, position)[0]
            if best.category is None:
                keeps[best.keep] += chance
                continue
            points = position.boxes(dice)[best.category]
            now = gain(position, dice, best.category, points)
            for later, likely in points_to_come(position.after(best.category, points)).items():
                found[now + later] += chance * likely
    return found


def _roll_the_rest(keeps):
    chances = Counter(keeps)
    for size in range(5):
        for keep in [each for each in chances if len(each) == size]:
            chance = chances.pop(keep)
            for face in FACES:
                chances[tuple(sorted((*keep, face)))] += chance / 6
    return chances
