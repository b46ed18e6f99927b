"""Tournaments through the API, with real hands."""

from datetime import timedelta

import pytest
from django.test import Client

from games.lobby.accounts import services as accounts
from games.lobby.live import repository
from games.lobby.models import Participant, SavedGame
from games.poker.engine.betting.actions import FOLD
from games.poker.live import bots
from tests.conftest import Api
from tests.html import text

LEVELS = [
    {"seconds": 60, "small_blind": 5, "big_blind": 10},
    {"seconds": 40, "break": True},
    {"seconds": 60, "small_blind": 25, "big_blind": 50, "ante": 5},
    {"seconds": 60, "small_blind": 200, "big_blind": 400, "big_blind_ante": 400},
]


class Tournament:
    def __init__(self, people=0, **rules):
        self.host = Api().with_token()
        answer = self.host.post(
            "poker/tournaments", **{"chips": 1000, "levels": LEVELS, "buy_in": 10, **rules}
        )
        assert answer.status_code == 201, answer.json()
        self.id, self.people = answer.json()["id"], {}
        self.route = f"poker/tournaments/{self.id}"
        for name in "ABCDEFGHIJ"[:people]:
            self.join(name)

    def join(self, name):
        return self.people.setdefault(name, Api().with_token()).post(f"{self.route}/join", name=name)

    def ask(self, request, who=None, **more):
        return (self.people[who] if who else self.host).post(
            f"{self.route}/requests", request=request, **more
        )

    def started(self):
        assert self.ask("start").json()["state"] == "running"
        return self

    def read(self):
        return Api().get(self.route).json()

    def players(self):
        return {player["name"]: player for player in self.read()["players"]}

    def tables(self):
        return {
            each: Api().get(f"play/{each}").json()
            for each in {p["table"] for p in self.read()["players"]} - {None}
        }

    def everybody_goes_all_in(self, table):
        while (view := Api().get(f"play/{table}").json()["view"])["to_act"] is not None:
            player = self.people[view["names"][view["to_act"]]]
            seen = player.get(f"play/{table}").json()
            action = "all-in" if seen["view"]["legal"]["max_raise_to"] else "call"
            assert player.post(f"poker/tables/{table}/moves", version=seen["version"], action=action).json()[
                "applied"
            ]

    def visitor(self, name):
        return Participant.objects.get(game__slug=self.id, name=name).visitor_id

    def check(self):
        """Everybody with chips sits at one table, the one that the lobby names, and the chips add up."""
        players, tables = self.players(), self.tables()
        chairs = [
            (chair["name"], key)
            for key, table in tables.items()
            for chair in table["view"]["chairs"]
            if chair
        ]
        if self.read()["state"] != "finished":
            assert sorted(chairs) == sorted(
                (name, each["table"]) for name, each in players.items() if each["chips"]
            )
        assert {
            *SavedGame.objects.filter(parent__slug=self.id, in_play=True).values_list("slug", flat=True)
        } == {*tables}
        assert sum(each["chips"] for each in players.values()) == 1000 * sum(
            each["entries"] for each in players.values()
        )
        assert all(sum(line["net"] for line in table["view"]["ledger"]) == 0 for table in tables.values())

    def play_out(self, time, step=20):
        for _ in range(200):
            self.check()
            if self.read()["state"] == "finished":
                return self.players()
            time.passes(step)
        raise AssertionError("It never ended.")


def test_registering(time):
    tournament = Tournament(bots=["casual", "casual"], title="Friday")
    answer = tournament.join("Ann").json()
    assert (answer["state"], answer["level"], answer["url"]) == (
        "registering",
        0,
        f"http://testserver/play/{tournament.id}/",
    )
    assert [
        (p["name"], p["yours"], p["chips"], p["table"], p["place"], p["prize"]) for p in answer["players"]
    ] == [(name, name == "Ann", 1000, None, None, 0) for name in ("Casual 1", "Casual 2", "Ann")]
    assert len(tournament.join("Ann").json()["players"]) == 3, "a second click"
    assert tournament.join("ann").json()["error"]["code"] == "duplicate_name"
    assert (
        "already registered"
        in tournament.people["Ann"].post(f"{tournament.route}/join", name="Bo").json()["error"]["message"]
    )
    assert tournament.ask("start", "Ann").status_code == 403
    tournament.join("Cy")
    for _ in range(2):
        tournament.ask("leave", "Ann")
        tournament.ask("fill", players=4)
    assert list(tournament.players()) == ["Casual 1", "Casual 2", "Cy", "Regular 1"]
    assert [
        p["name"] for p in tournament.people["Cy"].get(tournament.route).json()["players"] if p["yours"]
    ] == ["Cy"]
    assert "closed" in tournament.started().join("Di").json()["error"]["message"]


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["holdem", "omaha"])
def test_bots_and_absent_people_play_to_the_end(time, variant):
    tournament = Tournament(
        2, bots=["casual", "regular"] * 4, table_size=4, payouts=[50, 30, 20], variant=variant
    )
    assert sorted(sum(map(bool, t["view"]["chairs"])) for t in tournament.started().tables().values()) == [
        3,
        3,
        4,
    ]
    players = tournament.play_out(time).values()
    assert sum(player["prize"] for player in players) == 100
    assert [(p["chips"], p["prize"]) for p in players if p["place"] == 1] == [(10_000, 50)]
    assert all(player["place"] and not player["table"] for player in players)
    page = Client().get(tournament.read()["url"], follow=True)
    assert (page.redirect_chain[-1][0], "10 players" in text(page)) == (f"/saved/{tournament.id}/", True)
    assert [game["id"] for game in tournament.people["A"].get("saved").json()["games"]] == [tournament.id]


def test_levels_breaks_and_a_pause(time):
    tournament = Tournament(2, clock=5).started()
    [table] = tournament.tables()
    time.passes(20)
    assert tournament.ask("pause").json()["state"] == "paused"
    before = tournament.tables()
    time.passes(500)
    assert (tournament.tables(), tournament.read()["seconds_left"]) == (before, 40)
    assert before[table]["view"]["paused"]
    tournament.ask("resume")
    time.passes(50)
    on_break = tournament.tables()[table]["view"]
    time.passes(29)
    assert (tournament.read()["level"], on_break["in_hand"]) == (1, False)
    assert tournament.tables()[table]["view"]["hand_number"] == on_break["hand_number"]
    time.passes(1.1)
    view = tournament.tables()[table]["view"]
    assert (view["hand_number"], view["blinds"]["big_blind"], view["blinds"]["ante"]) == (
        on_break["hand_number"] + 1,
        50,
        5,
    )


def test_it_starts_at_its_time_once_it_has_two_players(time):
    tournament = Tournament(1, starts_at=(time.now + timedelta(minutes=5)).isoformat())
    other = Tournament(2, starts_at=(time.now + timedelta(minutes=5)).isoformat())
    time.passes(299)
    assert other.read()["state"] == "registering"
    time.passes(2)
    assert SavedGame.objects.filter(parent__slug=other.id).count() == 1, "with nobody looking"
    assert tournament.read()["state"] == "registering"
    assert tournament.join("B").json()["state"] == "running"


def test_a_player_whose_table_breaks_is_told_where_to_go(time):
    tournament = Tournament(4, table_size=3, clock=0).started()
    first, second = tournament.tables()
    while tournament.players() and len(tournament.tables()) == 2:  # They could split the pot.
        tournament.everybody_goes_all_in(first)
        time.passes(15)
    tournament.check()
    [loser] = [name for name, player in tournament.players().items() if player["place"] == 4]
    [winner] = [name for name, player in tournament.players().items() if player["chips"] == 2000]
    moved = {
        name: tournament.people[name].get(f"play/{first}").json()["moved_to"] for name in (winner, loser)
    }
    assert moved == {winner: second, loser: tournament.id}
    assert tournament.people[winner].get(f"play/{second}").json()["view"]["you"]["stack"] == 2000


def test_a_move_that_is_cut_off_leaves_every_table_as_it_was(time, monkeypatch):
    tournament = Tournament(6, table_size=3, clock=0, late_levels=1).started()
    before, commit, commits = (tournament.read(), tournament.tables()), repository._store_seats, []

    def die_at_the_new_table(*arguments):
        commits.append(commit(*arguments))
        if len(commits) == 2:
            raise SystemExit

    monkeypatch.setattr(repository, "_store_seats", die_at_the_new_table)
    with pytest.raises(SystemExit):
        tournament.join("Late")
    assert (tournament.read(), tournament.tables()) == before
    tournament.check()


def test_a_rebuy(time):
    tournament = Tournament(2, clock=0, rebuy_levels=2).started()
    [table] = tournament.tables()
    assert tournament.ask("rebuy", "A").status_code == 400
    while not (out := [name for name, player in tournament.players().items() if player["place"]]):
        tournament.everybody_goes_all_in(table)
        time.passes(15)
    answer = tournament.ask("rebuy", out[0]).json()
    assert (answer["pool"], sorted(player["chips"] for player in answer["players"])) == (30, [1000, 2000])
    assert tournament.people[out[0]].get(f"play/{table}").json()["moved_to"] is None
    tournament.check()


def test_a_tournaments_table_has_no_host_and_no_free_seats(time):
    tournament = Tournament(2)
    tournament.people["Host"] = host = tournament.host
    tournament.join("Host")
    [table] = tournament.started().tables()
    answers = [
        host.post(f"poker/tables/{table}/requests", request="close"),
        host.post(f"poker/tables/{table}/rules", big_blind=500),
        host.post(f"poker/tables/{table}/requests", request="rebuy"),
        host.post(f"poker/tables/{table}/requests", request="next_hand"),
        Api().with_token().post(f"play/{table}/join", name="Zed"),
        host.post(f"play/{table}/again"),
        host.post(f"play/{tournament.id}/again"),
        host.send("delete", f"saved/{table}"),
        host.post(f"poker/tables/{tournament.id}/moves", version=1, action="fold"),
        host.get(f"poker/tournaments/{table}"),
        tournament.ask("instant"),
    ]
    assert [answer.status_code for answer in answers] == [
        403,
        403,
        400,
        400,
        400,
        400,
        400,
        404,
        404,
        404,
        400,
    ]


@pytest.mark.parametrize("way", ["lobby", "table", "removed", "deleted", "erased"])
def test_whoever_goes_is_blinded_away(time, way):
    tournament = Tournament(1, bots=["always-raise"], clock=0).started()
    [table], person = tournament.tables(), tournament.people["A"]
    chair = person.get(f"play/{table}").json()["view"]["you"]["chair"]
    {
        "lobby": lambda: tournament.ask("leave", "A"),
        "table": lambda: person.post(f"play/{table}/seat", seat=chair, to="open"),
        "removed": lambda: tournament.ask("remove", name="A"),
        "deleted": lambda: person.send("delete", f"saved/{tournament.id}"),
        "erased": lambda: accounts.erase(tournament.visitor("A")),
    }[way]()
    assert tournament.play_out(time, step=60)["A"]["place"]


def test_it_goes_with_its_tables_when_the_last_who_kept_it_does(time):
    tournament = Tournament(1, bots=["casual"] * 5, table_size=3).started()
    time.passes(100)
    visitor = tournament.visitor("A")
    assert tournament.id in "".join(accounts.download(visitor, None))
    accounts.erase(visitor)
    time.passes(10)
    tournament.check()
    tournament.host.send("delete", f"saved/{tournament.id}")
    assert not SavedGame.objects.exclude(kind="hand").exists()


def test_the_host_can_end_it_and_the_chips_decide(time):
    tournament = Tournament(bots=["casual"] * 7, table_size=3).started()
    time.passes(50)
    players = tournament.ask("finish").json()["players"]
    left = [player for player in players if player["chips"]]
    assert all(each["place"] == 1 + sum(other["chips"] > each["chips"] for other in left) for each in left)
    assert sum(player["prize"] for player in players) == 70
    tournament.check()


def test_with_no_people_left_it_can_be_played_out_at_once(time):
    tournament = Tournament(bots=["regular"] * 8, table_size=3).started()
    tournament.ask("instant")
    time.passes(1.1)
    assert tournament.read()["state"] == "finished"
    assert not SavedGame.objects.filter(kind="hand").exists()


def test_a_host_may_have_only_so_many(time, settings):
    settings.RATE_LIMITS = True
    host = Api().with_token()
    answers = [host.post("poker/tournaments", chips=100, levels=LEVELS).status_code for _ in range(11)]
    assert answers == [201] * 10 + [429]


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"levels": []}, "levels"),
        ({"levels": LEVELS[:2]}, "levels"),
        ({"levels": [{"seconds": 9, "small_blind": 1, "big_blind": 2}]}, "levels.0"),
        ({"levels": [{"seconds": 10, "small_blind": 3, "big_blind": 2}]}, "levels.0"),
        ({"levels": [{"seconds": 10}]}, "levels.0"),
        ({"levels": [{"seconds": 10, "break": True, "big_blind": 2}, LEVELS[0]]}, "levels.0"),
        ({"levels": [{**LEVELS[0], "is_break": False}]}, "levels.0.is_break"),
        ({"chips": 0}, "chips"),
        ({"table_size": 11}, "table_size"),
        ({"buy_in": -1}, "buy_in"),
        ({"payouts": [50, 30]}, "payouts"),
        ({"payouts": [120, -20]}, "payouts"),
        ({"bots": ["nobody"]}, "bots"),
        ({"bots": ["casual"] * 201}, "bots"),
        ({"bots": ["shark"], "variant": "omaha"}, "variant"),
        ({"variant": "stud"}, "variant"),
        ({"clock": 1}, "clock"),
        ({"starts_at": "2001-01-01T00:00:00Z"}, "starts_at"),
        ({"starts_at": "2101-01-01T00:00:00"}, "starts_at"),
    ],
)
def test_refusals(api, db, sent, field):
    answer = api.with_token().post("poker/tournaments", **{"chips": 1000, "levels": LEVELS, **sent})
    assert (answer.status_code, answer.json()["error"]["field"]) == (400, field)
    assert not SavedGame.objects.exists()


@pytest.mark.parametrize(
    ("rules", "prizes"),
    [({}, (60, 40)), ({"table_size": 2}, ()), ({"rebuy_levels": 1}, ()), ({"late_levels": 1}, ())],
)
def test_a_tournament_tells_the_prizes_once_one_table_holds_all_who_can_play(
    monkeypatch, time, rules, prizes
):
    views = []
    monkeypatch.setattr(bots, "sharks_mix", lambda view, notes: views.append(view) or {FOLD: 1})
    Tournament(bots=["shark"] * 4, levels=LEVELS[:1], payouts=[60, 40], **rules).started()
    time.passes(10)
    assert views[0].prizes == prizes
