"""Games that are started from a club count by themselves."""

import re

import pytest
from django.test import Client

from games.lobby.clubs.repository import games
from games.lobby.models import SavedGame
from games.yahtzee.engine import CATEGORIES
from tests.html import text
from tests.live import join, move
from tests.lobby.clubs.club import night_form, table

ACES_BEAT_KINGS, KINGS_RIVER_A_SET = "Ah Kh Ad Kd Js 9d 7h 4c 2s", "Ah Kh Ad Kd Js 9d 7h 4c Ks"
ACES_EQUITY = (1_410_336 + 9_308 / 2) / 1_712_304
"""Against kings of the same two suits: the wins and the ties among all boards."""


def open_table(club, **fields):
    sent = {"club": club.id, "name": ["Ann", ""], "who": ["person", "friend"]}
    return club.organiser.post("/poker/tables/", sent | fields).url


def all_in(game, time, *clients):
    """Both go all in, and the board is run out."""
    for action in ("all-in", "call"):
        on_turn = next(client for client in clients if client.get(game).context["your_turn"])
        assert move(on_turn, game, action=action).status_code == 302
    time.passes(15)


def results(club, *headings):
    night = re.search(r'href="([^"]*/nights/[\w-]{22}/)"', club.get("nights/").content.decode())[1]
    return [tuple(row[each] for each in headings) for row in table(club.organiser.get(night), "results")]


def test_a_cash_table_counts_after_each_hand_with_its_luck(club, owner, stacked, time):
    stacked.cards = KINGS_RIVER_A_SET
    bo, game = club.join("Bo"), open_table(club, small_blind="0.05", big_blind="0.10", buy_in="10")
    assert f"{game}?name=Bo" in club.get(client=bo).content.decode(), "it is being played now"
    join(bo, game, "Card Shark")
    assert club.standings() == []
    all_in(game, time, owner, bo)
    luck = f"{20 * ACES_EQUITY:.2f}"
    assert results(club, "Net", "Luck") == [("+10", "+17"), ("−10", "−17")]
    assert f",{luck}" in club.get("standings.csv").content.decode()
    assert sorted(club.nets()) == ["Ann", "Bo"]
    assert "Still being played" in text(club.get())

    before = club.standings()
    bo.post("/account/delete/")
    move(owner, game, request="close")
    assert (club.standings(), "Being played now" in text(club.get())) == (before, False)
    assert "started from Thursdays" in text(owner.get(game, follow=True))
    assert "Thursdays" not in text(Client().get(game, follow=True))
    owner.post(f"/saved/{game.split('/')[2]}/delete/")
    assert club.standings() == before


def test_the_last_settings_and_the_members_names_are_offered(club, owner):
    club.post("members/", names="Gran")
    open_table(
        club,
        small_blind="25",
        big_blind="50",
        buy_in="5000",
        variant="omaha",
        name=["Ann", "", ""],
        who=["person", "friend", "friend"],
    )
    page = owner.get("/poker/tables/", {"club": club.id})
    assert (page.context["rules"]["big_blind"], page.context["rules"]["variant"]) == ("50", "omaha")
    assert [row.name for row in page.context["rows"]] == ["Ann", "", ""]
    assert 'data-add-name="Gran"' in page.content.decode()
    assert owner.get("/poker/tables/").context["rules"]["big_blind"] == "10"

    owner.post("/yahtzee/scorepad/", {"club": club.id, "name": ["Gran", "Ann"], "variant": "yatzy"})
    page = owner.get("/yahtzee/scorepad/", {"club": club.id})
    assert ([row.name for row in page.context["rows"]], page.context["variant"].name) == (
        ["Gran", "Ann"],
        "yatzy",
    )

    owner.post(
        "/poker/clock/", {"club": club.id, "open": "", "names": "Gran, Ann", "chips": "7,000", "hours": 2}
    )
    rules = owner.get("/poker/clock/", {"club": club.id}).context["rules"]
    assert (rules["names"], rules["chips"]) == ("Gran\nAnn", "7,000")


@pytest.mark.parametrize(
    "address", ["/poker/tables/", "/poker/tournaments/", "/poker/clock/", "/yahtzee/", "/yahtzee/scorepad/"]
)
def test_only_a_member_starts_a_game_for_a_club(club, stranger, address):
    assert (
        f'name="club" value="{club.id}"' in club.join("Bo").get(address, {"club": club.id}).content.decode()
    )
    assert stranger.get(address, {"club": club.id}).status_code == 404
    sent = {"club": club.id, "open": "", "name": ["Zed", "Yan"], "players": 2, "chips": 1000, "hours": 1}
    assert (stranger.post(address, sent).status_code, SavedGame.objects.count()) == (404, 0)


def test_a_sit_and_go_and_its_rematch_count_and_a_guest_becomes_a_plain_name(club, owner, stacked, time):
    guest, game = Client(), open_table(club, format="sit_and_go", level_hands=10)
    join(guest, game, "Zed")
    move(owner, game, request="start")
    all_in(game, time, owner, guest)
    luck = f"{2 * (1 - ACES_EQUITY):.2f}"
    assert results(club, "Place", "Points", "Luck") == [("1", "2", f"+{luck}"), ("2", "1", f"−{luck}")]
    assert (sorted(club.nets()), club.to_pay(), club.get(client=guest).status_code) == (
        ["Ann", "Zed"],
        [],
        404,
    )
    again = guest.post(f"{game}again/").url
    assert again not in club.get().content.decode(), "a guest alone cannot add to the club's results"
    assert owner.post(f"{game}again/").url == again
    assert again in club.get().content.decode()


def fold(game, time, *clients):
    """A hand in which the small blind folds."""
    while not (on_turn := [client for client in clients if client.get(game).context["your_turn"]]):
        time.passes(1)
    move(on_turn[0], game, action="fold")


def test_a_newcomer_whose_first_hand_is_a_bomb_pot_counts(club, owner, time):
    game = open_table(club, name=["Ann", "", ""], who=["person", "friend", "friend"], bomb_pot="50")
    join(bo := club.join("Bo"), game, "Bo")
    while not any(client.get(game).context["your_turn"] for client in (owner, bo)):
        time.passes(1)
    join(cy := club.join("Cy"), game, "Cy")
    assert move(owner, game, request="bomb_pot").status_code == 302
    for _ in range(3):
        fold(game, time, owner, bo, cy)
    nets = {name: int(net.replace("−", "-")) for name, net in results(club, "Name", "Net")}
    assert (sum(nets.values()), nets["Cy"] in (-50, 100)) == (0, True)


def test_a_sit_and_go_tells_people_from_bots_whatever_they_are_called(club, owner, time):
    game = open_table(club, format="sit_and_go", name=["Ann", "", ""], who=["person", "friend", "casual"])
    join(guest := Client(), game, "Shark 1")
    move(owner, game, request="start")
    fold(game, time, owner, guest)
    for client, seat in ((guest, 1), (owner, 2)):
        assert client.post(game, {"seat": seat, "to": "open"}).status_code == 302
    move(owner, game, request="close")
    while SavedGame.objects.get(kind="table").in_play:
        move(owner, game, action="fold")
        time.passes(5)
    assert sorted(club.nets()) == ["Ann", "Shark 1"]


def test_a_guest_with_the_name_of_a_member_who_is_at_the_table_is_somebody_else(club, owner, time):
    guest, game = Client(), open_table(club, name=["Annie", ""])
    join(guest, game, "Ann")
    fold(game, time, owner, guest)
    assert sorted(club.nets()) == ["Ann", "Ann 2"]
    club.change("Ann 2", "merge", other=club.member("Ann"))
    fold(game, time, owner, guest)
    assert club.nets() == {"Ann": "0"}


def test_a_guest_stays_one_name_though_they_join_the_club_or_sit_down_under_another(club, owner, time):
    guest, game = Client(), open_table(club)
    join(guest, game, "Zed")
    fold(game, time, owner, guest)
    guest.post(game, {"seat": 1, "to": "open"})
    join(guest, game, "Z")
    club.join("Zedekiah", guest)
    fold(game, time, owner, guest)
    assert sorted(club.nets()) == ["Ann", "Zed"]


def test_a_member_who_walks_away_from_a_sit_and_go_keeps_their_place(club, owner, time):
    bo, game = club.join("Bo"), open_table(club, format="sit_and_go", level_hands=1, buy_in=40)
    join(bo, game, "Bobby")
    move(owner, game, request="start")
    fold(game, time, owner, bo)
    bo.post(game, {"seat": 1, "to": "open"})
    move(owner, game, request="close")
    while (page := owner.get(game)).status_code == 200:
        move(owner, game, action="fold") if page.context["your_turn"] else time.passes(1)
    assert sorted(club.nets()) == ["Ann", "Bo"]


def test_a_night_in_play_goes_on_counting_when_only_its_heading_is_changed(club, owner, time):
    bo, game = club.join("Bo"), open_table(club)
    join(bo, game, "Bo")
    fold(game, time, owner, bo)
    correct = f"{club.url}nights/{club.get().context['nights'][0].id}/correct/"
    form = night_form(owner.get(correct))
    fold(game, time, owner, bo)
    assert owner.post(correct, form | {"title": "Bo's birthday"}).status_code == 302
    assert set(club.nets().values()) == {"0"}
    fold(game, time, owner, bo)
    assert (set(club.nets().values()), "Bo's birthday" in text(club.get())) == ({"+5", "−5"}, True)


def test_a_bot_that_sits_down_later_stops_the_debts_and_that_shows(club, owner, time):
    bo, game = club.join("Bo"), open_table(club, name=["Ann", "", ""], who=["person", "friend", "friend"])
    join(bo, game, "Bo")
    fold(game, time, owner, bo)
    owner.post(game, {"seat": 2, "to": "casual"})
    while not (night := club.get().context["nights"][0]).had_bots:
        fold(game, time, owner, bo)
    assert "A bot was dealt in" in text(club.get(f"nights/{night.id}/"))
    assert club.to_pay() == []


def test_somebody_who_has_been_removed_cannot_change_a_result_through_their_pad(club):
    bo = club.join("Bo")
    pad = fill_pad(club, bo, Ann=20, Bo=18)
    club.change("Bo", "take_out")
    move(bo, pad, version=1, action="correct", seat=1, category="chance", points=28)
    assert results(club, "Name", "Score") == [("Ann", "20"), ("Bo", "18")]
    emptied = move(bo, pad, version=1, action="correct", seat=1, category="chance", points="")
    assert (emptied.status_code, SavedGame.objects.get().in_play) == (302, True)
    move(bo, pad, seat=1, category="chance", points=29)
    assert not SavedGame.objects.get().in_play
    assert results(club, "Name", "Score") == [("Ann", "20"), ("Bo", "18")]


def test_a_tournament_counts_once_with_its_prizes_and_the_luck_of_its_tables(club, owner, stacked, time):
    bo = club.join("Bo")
    sent = {
        "club": club.id,
        "open": "",
        "name": "Annie",
        "players": 2,
        "chips": 1000,
        "hours": 1,
        "buy_in": 10,
    }
    lobby = owner.post("/poker/tournaments/", sent).url
    join(bo, lobby, "Robert")
    move(owner, lobby, request="start")
    time.passes(10)
    game = f"/play/{SavedGame.objects.get(kind='table').slug}/"
    assert len(club.get().context["in_progress"]) == 1
    all_in(game, time, owner, bo)
    luck = f"{2 * (1 - ACES_EQUITY):.2f}"
    assert results(club, "Place", "Net", "Luck") == [("1", "+10", f"+{luck}"), ("2", "−10", f"−{luck}")]
    assert (sorted(club.nets()), len(table(club.get("nights/"), "nights")), len(club.to_pay())) == (
        ["Ann", "Bo"],
        1,
        1,
    )


def test_a_clock_counts_by_names_with_rebuys(club, owner):
    club.post("members/", names="Gran")
    sent = {"club": club.id, "open": "", "names": "ann, gran, Cy", "chips": 1000, "hours": 1, "buy_in": 10}
    clock = owner.post("/poker/clock/", sent | {"rebuy_levels": 1, "payouts": "75 25"}).url
    for fields in (
        {"request": "start"},
        {"rebuy": "Cy"},
        {"request": "next_level"},
        {"knock_out": "Cy"},
        {"knock_out": "ann"},
        {"request": "finish"},
    ):
        owner.post(clock, {"version": SavedGame.objects.get().version, **fields})
    assert results(club, "Name", "Points", "Net") == [
        ("Gran", "3", "+20"),
        ("Ann", "2", "0"),
        ("Cy", "1", "−20"),
    ]
    assert club.to_pay() == [("Cy pays Gran", "20")]


def test_bots_are_left_out_and_are_owed_nothing(club, owner, time):
    game = open_table(club, who=["person", "casual"])
    while not club.standings():
        move(owner, game, action="fold") if owner.get(game).context["your_turn"] else time.passes(1)
    assert (list(club.nets()), table(club.get("debts/"), "balances")) == (["Ann"], [])
    assert "Out by" not in text(club.get())


def fill_pad(club, keeper=None, **chances):
    """Each player scores only in Chance."""
    keeper = keeper or club.organiser
    pad = keeper.post("/yahtzee/scorepad/", {"club": club.id, "name": list(chances)}).url
    for box in CATEGORIES:
        for seat, points in enumerate(chances.values()):
            move(keeper, pad, version=1, seat=seat, category=box, points=points * (box == "chance"))
    return pad


def test_a_scorepad_counts_and_a_change_on_it_shows_until_an_organiser_corrects_it(club, owner):
    pad = fill_pad(club, Gran=20, ann=18)
    assert results(club, "Place", "Name", "Score") == [("1", "Gran", "20"), ("2", "Ann", "18")]
    move(owner, pad, version=1, action="correct", seat=1, category="chance", points=28)
    assert results(club, "Place", "Name", "Score") == [("1", "Ann", "28"), ("2", "Gran", "20")]
    night = f"{club.url}nights/{club.get().context['nights'][0].id}/"
    assert all(
        words in text(owner.get(night))
        for words in ("in the game itself", "Ann: 18 points became 28 points.")
    )
    owner.post(f"{night}correct/", night_form(owner.get(f"{night}correct/")) | {"score": ["29", "20"]})
    move(owner, pad, version=1, action="correct", seat=1, category="chance", points=5)
    assert results(club, "Name", "Score")[0] == ("Ann", "29")


def test_the_keeper_of_a_scorepad_is_not_taken_for_its_player(club):
    fill_pad(club, Gran=20)
    assert results(club, "Name") == [("Gran",)]


def play_alone(club, name):
    owner = club.organiser
    game = owner.post("/yahtzee/", {"club": club.id, "name": [name], "who": ["person"]}).url
    for _ in CATEGORIES:
        move(owner, game, action="roll")
        move(owner, game, category=next(iter(owner.get(game).context["live"].view.boxes)))
    return game


def test_a_device_that_is_lent_to_a_plain_name_counts_for_them(club):
    club.post("members/", names="Gran")
    play_alone(club, "gran")
    assert results(club, "Name") == [("Gran",)]


def test_the_luck_of_the_dice_is_that_of_the_review_and_survives_a_correction(club, owner):
    game = play_alone(club, "Nick")
    ((name, score, luck),) = results(club, "Name", "Score", "Luck")
    review = owner.get(game, follow=True).context["review"]
    assert (name, int(luck.replace("−", "-"))) == (
        "Ann",
        pytest.approx(float(review.bars[1].figure.replace("−", "-")), abs=0.56),
    )
    night = f"{club.url}nights/{club.get().context['nights'][0].id}/correct/"
    owner.post(night, night_form(owner.get(night)) | {"name": ["Nick"]})
    assert results(club, "Name", "Score", "Luck") == [("Nick", score, luck)]


def test_a_fault_in_counting_stops_no_game(club, owner, monkeypatch, caplog):
    monkeypatch.setattr(
        games, "game_named", lambda label: type("Game", (), {"parts": type("P", (), {"clubs": None})})
    )
    assert owner.get(fill_pad(club, Ann=20)).url.startswith("/saved/")
    assert "A fault in counting" in caplog.text
    caplog.clear()
