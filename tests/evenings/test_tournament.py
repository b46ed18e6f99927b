from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from games.lobby.live import seating
from games.lobby.live import services as live
from games.lobby.models import SavedGame
from games.poker.engine.table.config import Blinds
from games.poker.engine.tournament.config import Level, TournamentConfig
from games.poker.services import tables, tournaments
from tests.evenings.evening import Evening, killed_at_the_commit, seeds

pytestmark = pytest.mark.slow

LEVELS = (
    Level(60, Blinds(5, 10, 0, 0)),
    Level(10),
    Level(100, Blinds(10, 20, 1, 0)),
    Level(100, Blinds(50, 100, 0, 100)),
    Level(10, Blinds(5000, 10_000, 0, 0)),
)


class Tournament(Evening):
    mishaps = 0.3

    def __init__(self, seed, monkeypatch):
        self.now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        super().__init__(seed)
        for person in self.people:
            tournaments.join(self.id, person.visitor, person.name)

    def open(self, save_request):
        pick = self.chance.choice
        config = TournamentConfig(
            chips=100,
            levels=LEVELS,
            table_size=pick([2, 3, 4, 6]),
            buy_in=7,
            late_levels=pick([0, 2]),
            rebuy_levels=pick([0, 2]),
            variant=pick(["holdem", "omaha"]),
        )
        return tournaments.open_tournament(config, save_request, bots=["casual"] * pick([0, 2, 5]))

    def at_their_table(self, person):
        lobby = self.look(person).view
        return live.view_of(table, person.visitor) if (table := lobby.table_of(lobby.you)) else None

    def has_the_turn(self, seen):
        return False

    def go_on(self):
        for person in self.people:
            if (seen := self.at_their_table(person)) and (legal := seen.view.table.legal):
                action = self.chance.choice(["fold", "all-in", "call", "call"])
                if action == "all-in" and legal.max_raise_to:
                    action = f"raise {legal.max_raise_to}"
                elif action != "fold" or not legal.call:
                    action = "call" if legal.call else "check"
                tables.bet(seen.id, person.visitor, seen.version, action)
        if not self.let_time_pass():
            self.ask(
                self.the_host(), "start" if self.look().view.tournament.stage == "registering" else "resume"
            )
            self.arrive()

    def let_time_pass(self):
        games = SavedGame.objects.filter(due__isnull=False).order_by("due")
        if first := games.first():
            self.now = max(self.now, first.due) + timedelta(seconds=1)
            for game_id in games.filter(due__lte=self.now).values_list("slug", flat=True):
                live.step_unwatched(game_id)
        return first

    def restart(self):
        with suppress(SystemExit), killed_at_the_commit():
            self.let_time_pass()

    def troubles(self):
        return [*super().troubles(), *[self.ask] * 8, *[self.ask_at_a_table] * 3, self.leave_a_table]

    def ask(self, person=None, request=None):
        request = request or self.chance.choice(
            ["start", "pause", "resume", "resume", "fill", "fast", *["rebuy"] * 3]
        )
        with self.trying("request"):
            tournaments.ask(self.id, (person or self.chance.choice(self.people)).visitor, request, players=8)
        for each in self.people:
            if self.look(each).view.may_rebuy and self.chance.random() < 0.5:
                tournaments.ask(self.id, each.visitor, "rebuy")

    def ask_at_a_table(self):
        person = self.chance.choice(self.people)
        if seen := self.at_their_table(person):
            with self.trying("request"):
                request = self.chance.choice(
                    ["sit_out", "come_back", "check_fold", "show_cards", "pause", "top_up"]
                )
                tables.ask(seen.id, person.visitor, request)
            self.page(person, f"/play/{seen.id}/")

    def leave_a_table(self):
        person = self.chance.choice(self.people)
        if (seen := self.at_their_table(person)) and seen.view.table.you:
            with self.trying("leave"):
                seating.hand_over(seen.id, person.visitor, seen.view.table.you.table_seat, "open")

    def wind_up(self, seen):
        if not self.look(self.the_host()).hosting and seen.view.tournament.stage != "running":
            pytest.skip("The host has deleted a tournament that nobody else can start.")

    def check(self, seen):
        """Read as it is stored, since looking at a table could make a step."""
        seated = []
        for table_id in SavedGame.objects.filter(parent__slug=self.id, in_play=True).values_list(
            "slug", flat=True
        ):
            players = live.repository.load(table_id).state["table"]["players"]
            seated += [
                (each["name"], table_id, each["chair"]) for each in players if each["chair"] is not None
            ]
        view = seen.view.tournament
        assert sorted(seated) == sorted(
            (each.name, seen.view.table_of(each), each.chair.seat) for each in view.players if each.chair
        )
        assert view.stage in ("registering", "finished") or all(
            bool(p.chips) == bool(p.chair) for p in view.players
        )
        assert sum(each.chips for each in view.players) == 100 * view.entries
        assert seen.names == [each.name for each in view.players]

    def check_the_end(self, seen):
        view = seen.view.tournament
        assert (view.ranked[0].place, view.ranked[0].chips) == (1, 100 * view.entries)
        assert sum(each.prize for each in view.players) == 7 * view.entries
        assert all(each.place for each in view.players)

    def for_the_club(self, seen):
        return "net", [
            100 * (each.prize - 7 * each.entries) for each in seen.view.tournament.players if not each.bot
        ]


@pytest.mark.parametrize("seed", seeds(6))
def test_an_evening(seed, monkeypatch):
    Tournament(seed, monkeypatch).run(turns=100)
