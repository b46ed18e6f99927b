"""Five dice: rolling them, and reading them as people type them."""

import json
import re
from collections.abc import Iterable, Sequence
from numbers import Integral

from games.kit.chance import Source, below, secure_source
from games.kit.errors import IllegalMove, InvalidInput
from games.kit.notation import plain_text
from games.kit.words import quote

FACES = range(1, 7)
Dice = tuple[int, ...]

_PICTURES = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456", "\u20e3")  # The last is the keycap of an emoji digit.
_LONGEST_TEXT = 200


def roll(count: int, source: Source = secure_source) -> Dice:
    return tuple(1 + below(6, source) for _ in range(count))


def require_dice(dice: Iterable[object]) -> Dice:
    if isinstance(dice, str):
        return parse_dice(dice)
    if not isinstance(dice, Iterable) or isinstance(dice, dict | bytes):
        raise InvalidInput(f"Give the dice as a list of five numbers, not {_shown(dice)}.", field="dice")
    faces = tuple(map(_face, dice))
    if len(faces) != 5:
        raise InvalidInput(f"Yahtzee takes five dice, not {len(faces):,}.", code="wrong_count", field="dice")
    return faces


def parse_dice(text: str) -> Dice:
    """The dice in `11123`, `1 1 1 2 3`, `[1,1,1,2,3]` or `⚀⚀⚀⚁⚂`."""
    if len(text) > _LONGEST_TEXT:
        raise InvalidInput(f"{quote(text)} is too long for five dice.", code="too_long", field="dice")
    tidy = re.sub(r"(?<=\d)[-–](?=\d)| [-–] |\.$|\band\b", " ", plain_text(text).translate(_PICTURES))
    words = re.findall(r"""[^\s,;、|/+\[\](){}'"]+""", tidy)
    if len(words) < 5:  # Then some are run together.
        words = [part for word in words for part in (word if word.isdecimal() else [word])]
    return require_dice([int(word) if word.isdecimal() else word for word in words])


def write_dice(dice: Dice) -> str:
    """The dice as `11123`, which `parse_dice` reads back."""
    return "".join(map(str, dice))


def places_of(keep: Sequence[int], dice: Dice) -> tuple[int, ...]:
    """Where these faces lie among the dice."""
    places: list[int] = []
    for face in keep:
        free = [place for place, die in enumerate(dice) if die == face and place not in places]
        if not free:
            raise IllegalMove(f"The dice {list(dice)} have no {quote(face)} left to keep.", field="keep")
        places.append(free[0])
    return tuple(sorted(places))


def _face(die: object) -> int:
    if isinstance(die, bool) or not isinstance(die, Integral) or int(die) not in FACES:
        message = f"A die shows a whole number from 1 to 6, not {_shown(die)}."
        raise InvalidInput(message, code="unknown_face", field="dice")
    return int(die)


def _shown(value: object) -> str:
    return json.dumps(value) if isinstance(value, bool | None) else quote(value)
