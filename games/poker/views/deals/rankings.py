"""What beats what: the kinds of hand, their odds, and how kickers work."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.poker.engine import Showdown
from games.poker.engine.ranking.categories import HAND_LABELS
from games.poker.engine.ranking.odds import FIVE_CARD_HANDS, SEVEN_CARD_HANDS, WAYS
from games.poker.services import deals as services

# For each kind of hand, five cards and its rule. A space sets the kickers apart.
EXAMPLES = {
    "royalflush": ("AsKsQsJsTs", "Ace down to ten, all of one suit. Nothing beats it."),
    "straightflush": ("9h8h7h6h5h", "Five in a row, all of one suit. The higher top card wins."),
    "fourofakind": ("9s9h9d9c Kd", "All four of a rank. The higher rank wins, then one kicker."),
    "fullhouse": ("JsJhJc4d4c", "Three of one rank and two of another. The three count first."),
    "flush": ("KdJd8d5d2d", "Five of one suit. Compare from the top card down."),
    "straight": ("QcJdTs9h8c", "Five in a row. An ace is high or low, but never in the middle."),
    "threeofakind": ("4s4h4d QcJh", "Three of a rank. The higher rank wins, then two kickers."),
    "twopair": ("KhKc9s9d 5h", "The higher pair counts first, then the lower, then one kicker."),
    "pair": ("6h6c AsQd8c", "Two of a rank. The higher pair wins, then three kickers."),
    "highcard": ("Ad Qs9h7c3s", "None of the above. Compare from the top card down."),
}

# Each is a title, a board and two hands.
KICKER_LESSONS = [
    ("The first kicker decides", "Jd9s4d6cQh", ["Ac6d", "Ks6s"]),
    ("If that is level, the next one does", "AdJc7s4h2d", ["Ah9c", "As8c"]),
    ("A sixth card never counts", "AsKd9h8c2d", ["Ah5c", "Ad3c"]),
    ("Sometimes the board plays", "QsQd8h8cKd", ["Jh3c", "4c4d"]),
]


@dataclass(frozen=True)
class Odds:
    """How many hands are of one kind, out of all that there are."""

    ways: int
    total: int

    @property
    def percent(self) -> str:
        return f"{100 * self.ways / self.total:#.3g}%"

    @property
    def one_in(self) -> str:
        ratio = self.total / self.ways
        return f"{ratio:,.1f}" if ratio < 100 else f"{ratio:,.0f}"


@dataclass(frozen=True)
class RankingRow:
    slug: str
    label: str
    card_groups: list[str]
    """The cards that make the hand, then any kickers."""
    rule: str
    in_five: Odds
    in_seven: Odds


class Lesson(NamedTuple):
    title: str
    showdown: Showdown


@require_safe
def rankings(request: HttpRequest) -> HttpResponse:
    rows = [
        RankingRow(
            slug=slug,
            label=HAND_LABELS[slug],
            card_groups=cards.split(),
            rule=rule,
            in_five=Odds(WAYS[slug].of_five, FIVE_CARD_HANDS),
            in_seven=Odds(WAYS[slug].of_seven, SEVEN_CARD_HANDS),
        )
        for slug, (cards, rule) in EXAMPLES.items()
    ]
    lessons = [Lesson(title, services.judge_typed(board, hands)) for title, board, hands in KICKER_LESSONS]
    context = {"hands": rows, "lessons": lessons, "fives": FIVE_CARD_HANDS, "sevens": SEVEN_CARD_HANDS}
    return render(request, "poker/deals/rankings.html", context)
