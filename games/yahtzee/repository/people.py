"""The people in a visitor's games. A person is a name, in whatever case it was typed."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Sum, TextField
from django.db.models.functions import Cast

from games.kit.names import name_key
from games.lobby.models import Participant, SavedGame
from games.yahtzee.engine.variants import VARIANTS, Variant
from games.yahtzee.records import ROLL, HeadToHead, LastGame, Tally
from games.yahtzee.repository.codecs.games import read_rules, read_variant

MOST_NAMES = 100
RECENT_SEATS = 200
_SETUP = Cast("game__setup", TextField())


class _Sums(NamedTuple):
    """Over the cards of one spelling of a name, with one setup."""

    name: str
    games: int
    wins: int
    best: int
    points: int


def tallies(visitor: int | None) -> dict[Variant, list[Tally]]:
    """For each variant that has been played, the most wins first. With None, over everybody's games."""
    higher = Participant.objects.filter(game=OuterRef("game"), score__gt=OuterRef("score"), closed=False)
    won = Q(game__players__gt=1, closed=False) & ~Exists(higher)
    rows = (
        _finished_cards(visitor)
        .values_list("name", _SETUP)
        .annotate(Count("pk"), wins=Count("pk", filter=won), best=Max("score"), points=Sum("score"))
    )
    found: dict[Variant, dict[str, list[_Sums]]] = {
        variant: defaultdict(list) for variant in VARIANTS.values()
    }
    for name, setup, *sums in rows:
        found[read_variant(json.loads(setup))][name_key(name)].append(_Sums(name, *sums))
    return {
        variant: sorted(map(_tally, people.values()), key=_rank)[:MOST_NAMES]
        for variant, people in found.items()
        if people
    }


def head_to_head(visitor: int, name: str, variant: Variant) -> list[HeadToHead]:
    """Against each rival, the commonest first."""
    cards: dict[int, list[tuple[str, int]]] = defaultdict(list)
    setups: dict[str, Variant] = {}
    for game, player, score, setup in _finished_cards(visitor).values_list(
        "game_id", "name", "score", _SETUP
    ):
        if setup not in setups:
            setups[setup] = read_variant(json.loads(setup))
        if setups[setup] is variant:
            cards[game].append((player, score))

    leads: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for game_cards in cards.values():
        own = next((score for player, score in game_cards if name_key(player) == name_key(name)), None)
        for rival, score in game_cards:
            if own is not None and name_key(rival) != name_key(name):
                leads[name_key(rival)].append((rival, own - score))
    found = [
        HeadToHead(
            rival=_usual_spelling(Counter(rival for rival, _ in games)),
            ahead=sum(lead > 0 for _, lead in games),
            level=sum(lead == 0 for _, lead in games),
            behind=sum(lead < 0 for _, lead in games),
        )
        for games in leads.values()
    ]
    return sorted(found, key=lambda each: (-each.games, each.rival))[:MOST_NAMES]


def recent_names(visitor: int) -> list[str]:
    """Each person once, from the newest game back."""
    seats = Participant.objects.filter(game__in=_games_of(visitor), seat__isnull=False, bot="")
    names = seats.order_by("-game_id", "seat").values_list("name", flat=True)[:RECENT_SEATS]
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for name in names:
        spellings[name_key(name)][name] += 1
    return [_usual_spelling(each) for each in spellings.values()]


def last_game(visitor: int, kind: str) -> LastGame | None:
    game = _games_of(visitor).filter(kind=kind).first()
    if game is None:
        return None
    people = game.participants.filter(seat__isnull=False, bot="")
    return LastGame(list(people.values_list("name", flat=True)), read_rules(game.setup))


def _games_of(visitor: int | None) -> QuerySet[SavedGame]:
    games = SavedGame.objects.filter(game="yahtzee").exclude(kind=ROLL)
    if visitor is None:
        return games
    return games.filter(pk__in=Participant.objects.filter(visitor_id=visitor).values("game_id"))


def _finished_cards(visitor: int | None) -> QuerySet[Participant]:
    return Participant.objects.filter(game__in=_games_of(visitor), score__isnull=False).order_by()


def _tally(sums: Sequence[_Sums]) -> Tally:
    spellings = Counter[str]()
    for each in sums:
        spellings[each.name] += each.games
    return Tally(
        name=_usual_spelling(spellings),
        games=spellings.total(),
        wins=sum(each.wins for each in sums),
        best=max(each.best for each in sums),
        average=sum(each.points for each in sums) / spellings.total(),
    )


def _rank(tally: Tally) -> tuple[int, int, str]:
    return -tally.wins, -tally.best, tally.name


def _usual_spelling(spellings: Counter[str]) -> str:
    """The commonest, and of those one with a capital."""
    return min(spellings, key=lambda name: (-spellings[name], not name.istitle(), name))
