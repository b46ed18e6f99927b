"""The options that make one variation differ from another."""

from dataclasses import dataclass
from typing import Any

from games.highcard.engine.plugins import COMPARISONS, ENDINGS, SCORINGS, Compare, End, Scoring
from games.kit.errors import InvalidInput, require_between, require_choice

CHOICES = {
    "extra_cards": ("drop", "deal"),
    "ties": ("pot", "war"),
    "leftover": ("discard", "split"),
    "winnings": ("pile", "hand"),
    "pickup": ("laid", "winner_first", "shuffled"),
    "compare": tuple(COMPARISONS),
    "scoring": tuple(SCORINGS),
    "end": tuple(ENDINGS),
}
PLUGINS = ("compare", "scoring", "end")
USUAL_FACE_DOWN, MOST_FACE_DOWN = 3, 1000
USUAL_MAX_ROUNDS = 10_000


@dataclass(frozen=True)
class Rules:
    """A variation's checked options.

    One left as None gets the default that suits the others, or stays None where it has no effect.
    """

    extra_cards: str = "drop"
    ties: str = "pot"
    face_down: int | None = None
    leftover: str = "discard"
    winnings: str = "pile"
    pickup: str | None = None
    compare: str | Compare = "high"
    scoring: str | Scoring = "cards"
    end: str | End | None = None
    max_rounds: int | None = None

    def __post_init__(self) -> None:
        to_hand = self.winnings == "hand"
        self._default("end", "last_standing" if to_hand else "first_empty")
        if self.ties == "war":
            self._default("face_down", USUAL_FACE_DOWN)
        if to_hand:
            self._default("pickup", "laid")
            self._default("max_rounds", USUAL_MAX_ROUNDS)

        for option, choices in CHOICES.items():
            value = getattr(self, option)
            is_plugin = option in PLUGINS and callable(value)
            is_unused = option == "pickup" and value is None
            if not is_plugin and not is_unused:
                require_choice(value, choices, field=option)
        if self.face_down is not None:
            self._needs("face_down", "ties", "war")
            require_between(self.face_down, 0, MOST_FACE_DOWN, field="face_down", what="The cards face down")
        if self.pickup is not None:
            self._needs("pickup", "winnings", "hand")
        if self.max_rounds is not None:
            require_between(self.max_rounds, 1, 10**12, field="max_rounds", what="The most rounds")

    def _default(self, option: str, value: object) -> None:
        if getattr(self, option) is None:
            object.__setattr__(self, option, value)

    def _needs(self, option: str, other: str, value: str) -> None:
        if getattr(self, other) != value:
            message = f"“{option}” has no effect unless “{other}” is “{value}”."
            raise InvalidInput(message, code="no_effect", field=option)

    def as_keywords(self) -> dict[str, Any]:
        """The rules as `CardGame` takes them."""
        return {
            "extra_cards": self.extra_cards,
            "ties": self.ties,
            "face_down": self.face_down,
            "leftover": self.leftover,
            "winnings": self.winnings,
            "pickup": self.pickup,
            "compare": self.compare,
            "scoring": self.scoring,
            "end": self.end,
            "max_rounds": self.max_rounds,
        }

    def plugins(self) -> tuple[Compare, Scoring, End]:
        assert self.end is not None
        return (
            COMPARISONS[self.compare] if isinstance(self.compare, str) else self.compare,
            SCORINGS[self.scoring] if isinstance(self.scoring, str) else self.scoring,
            ENDINGS[self.end] if isinstance(self.end, str) else self.end,
        )
