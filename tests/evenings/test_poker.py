from dataclasses import replace

import pytest

from games.lobby.models import SavedGame
from games.poker.api.schemas.table_view import TableViewOut
from games.poker.engine.table.config import TableConfig
from games.poker.services import tables
from tests.evenings.evening import Evening, seeds

pytestmark = pytest.mark.slow

REQUESTS = (
    *("sit_out", "come_back", "rebuy", "check_fold", "wait_my_turn", "muck", "show", "next_hand"),
    *("instant", "normal", "pause", "resume", "start", "stay_open", "top_up", "no_top_up"),
    *("straddle", "straddle", "no_straddle", "bomb_pot", "no_bomb_pot", "show_cards", "rabbit", "run_once"),
)


class Poker(Evening):
    mishaps = 0.2
    companies = (("casual", "regular"), ("friend",), ("friend", "friend", "casual"))
    variants = ("holdem", "omaha", "mixed")

    def __init__(self, seed, *, sit_and_go):
        self.sit_and_go = sit_and_go
        super().__init__(seed)

    def open(self, save_request):
        pick = self.chance.choice
        others = pick(self.companies)
        players = [(self.host.name, "person"), *(("", pick(others)) for _ in range(pick([1, 2, 3, 5, 9])))]
        config = TableConfig(
            seats=len(players),
            small_blind=pick([5, 5, 5, 0]),
            big_blind=10,
            ante=pick([0, 0, 0, 1]),
            big_blind_ante=pick([0, 0, 0, 10]),
            buy_in=pick([25, 100, 300]),
            clock=pick([0, 30]),
            decimals=pick([0, 2]),
            level_hands=pick([1, 4]) if self.sit_and_go else 0,
        )
        return tables.open_table(self.with_house_rules(config), players, save_request)

    def with_house_rules(self, config):
        pick = self.chance.choice
        config = replace(
            config,
            variant=pick(self.variants),
            limit=pick([None, None, "no", "pot"]),
            time_bank=pick([0, config.clock]),
            rabbit_hunting=pick([False, True]),
        )
        if self.sit_and_go:
            return config
        return replace(
            config,
            least_buy_in=pick([0, 0, 15]),
            straddle=pick([False, True]),
            run_it_twice=pick([False, True, True]),
            bomb_pot_every=pick([0, 0, 3]),
            bomb_pot_boards=pick([1, 2]),
        )

    def change_rules(self):
        with self.trying("request"):
            tables.change_rules(self.id, self.chance.choice(self.people).visitor, self.with_house_rules)

    def look(self, person=None):
        """The table with its view as the API gives it."""
        seen = super().look(person)
        return replace(seen, view=TableViewOut.of(seen.view).model_dump())

    def has_the_turn(self, seen):
        return seen.view["your_turn"] or bool(seen.view["you"] and seen.view["you"]["is_asked"])

    def move(self, person, seen):
        legal = seen.view["legal"]
        if not legal:
            return lambda: tables.ask(self.id, person.visitor, "run_twice", seen.view["hand_number"])
        actions = ["fold", "fold", *["call" if legal["call"] else "check"] * 3]
        if legal["max_raise_to"]:
            actions += [f"raise {legal['min_raise_to']}", f"raise {legal['max_raise_to']}"]
        action = self.chance.choice(actions)
        return lambda: tables.bet(self.id, person.visitor, seen.version, action)

    def is_a_request(self, seen):
        return not seen.view["legal"]

    def troubles(self):
        return [*super().troubles(), *[self.ask] * 6, *[self.call_in_advance] * 3, self.change_rules]

    def ask(self, person=None, request=None):
        with self.trying("request"):
            person = person or self.chance.choice(self.people)
            tables.ask(self.id, person.visitor, request or self.chance.choice(REQUESTS))

    def call_in_advance(self):
        person = self.chance.choice(self.people)
        you = self.look(person).view["you"] or {}
        with self.trying("request"):
            tables.ask(self.id, person.visitor, "call", amount=you.get("price") or 0)

    def unblock(self, seen):
        if not seen.in_play:
            return None
        assert seen.view["paused"] or not seen.view["in_hand"], "The hand is waiting for nobody."
        host = self.the_host()
        if not self.look(host).hosting:  # All who are left have stood up, so the next to sit is the host.
            if not seen.open_seats:
                pytest.skip("The host has deleted a table at which nobody else can sit.")
            return self.arrive()
        if seen.view["paused"]:
            return self.ask(host, "resume")
        for person in self.people:
            self.ask(person, "come_back")
            self.ask(person, "rebuy")
        self.arrive()
        if self.sit_and_go and self.chance.random() < 0.5:
            self.ask(host, "start")
        return None

    def wind_up(self, seen):
        if not self.sit_and_go:
            self.ask(self.the_host(), "close")

    def check(self, seen):
        ledger = seen.view["ledger"]
        assert sum(row["stack"] for row in ledger) == sum(row["bought"] for row in ledger)
        assert all(row["stack"] >= 0 for row in ledger)
        seated = [chair and chair["name"] for chair in seen.view["chairs"]]
        assert all(
            seat.closed or name == (None if seat.open else seat.name)
            for seat, name in zip(seen.seats, seated, strict=True)
        )

    def for_the_club(self, seen):
        table = tables.public_view(self.id)
        if self.sit_and_go:
            people = [
                line for line in table.ledger if not line.name.startswith(("Casual", "Regular", "Shark"))
            ]
            return "place", [1 + sum(other.place < line.place for other in people) for line in people]
        return "net", [line.net * 10 ** (2 - table.config.decimals) for line in table.ledger if not line.bot]

    def check_the_end(self, seen):
        """The hands that were saved, added up, give the ledger."""
        nets = {}
        hands = SavedGame.objects.filter(kind="hand", pk__gt=self.begun)
        for hand in hands:
            names = [each.name for each in hand.participants.filter(seat__isnull=False)]
            gains = [0] * len(names)
            for entry in hand.log.all():
                if "seat" in entry.data:
                    amount = entry.data.get("amount", 0)
                    gains[entry.data["seat"]] += amount if entry.kind == "return" else -amount
                for seat, chips in entry.data.get("awards", ()):
                    gains[seat] += chips
            assert sum(gains) == 0
            for name, gain in zip(names, gains, strict=True):
                nets[name] = nets.get(name, 0) + gain
        ledger = seen.view["ledger"]
        if len(hands) == seen.view["hand_number"]:  # Otherwise some went with their only player's account.
            assert {row["name"]: row["net"] for row in ledger} == {row["name"]: 0 for row in ledger} | nets
        else:
            assert self.happened["erase"]
        if self.sit_and_go:
            assert (ledger[0]["place"], ledger[0]["stack"]) == (1, sum(row["bought"] for row in ledger))
            assert all(row["place"] for row in ledger)

    def draw_what_was_saved(self):
        super().draw_what_was_saved()
        for person in self.people:
            for address in (
                "",
                "statistics/",
                "opponents/",
                "export/",
                "leaks/",
                "leaks/button-nothing-fold/drill/",
            ):
                self.page(person, f"/poker/hands/{address}")


@pytest.mark.parametrize("seed", seeds(8))
@pytest.mark.parametrize("sit_and_go", [False, True], ids=["cash", "sit-and-go"])
def test_an_evening(seed, sit_and_go):
    Poker(seed, sit_and_go=sit_and_go).run(turns=120)


class WithSharks(Poker):
    companies = (("shark", "casual"), ("shark", "friend"))
    variants = ("holdem",)


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("sit_and_go", [False, True], ids=["cash", "sit-and-go"])
def test_an_evening_with_sharks_that_watch(seed, sit_and_go, caplog):
    WithSharks(seed, sit_and_go=sit_and_go).run(turns=80)
    assert not [each for each in caplog.records if each.name == "games.poker.live.bots"]
