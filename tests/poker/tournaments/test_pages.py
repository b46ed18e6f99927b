from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client

from games.lobby.live import services as live
from games.lobby.models import SavedGame
from games.poker.engine.table.config import Blinds
from games.poker.engine.tournament.config import Level
from games.poker.services import tournaments
from tests.html import text
from tests.live import game_id, join, move
from tests.lobby.test_accounts import sign_in, sign_up

SETUP = "/poker/tournaments/"


def as_shown(page):
    """The form's fields, as a browser would send them back."""
    rows = page.context["rows"]
    columns = {name: [getattr(row, name) for row in rows] for name in rows[0]._fields}
    return {**page.context["rules"], **columns, "suggested_for": page.context.get("suggested_for", "")}


def view(address):
    return live.view_of(game_id(address), None).view


def opened(client, **fields):
    return client.post(SETUP, as_shown(client.get(SETUP)) | {"open": "", "name": "Ann"} | fields).url


def test_suggested_levels_follow_the_stack_and_edited_ones_stay(owner):
    assert view(opened(owner, chips="2,000")).tournament.blinds == Blinds(10, 20, 0, 0)
    edited = {
        "small_blind": ["7", "1k"],
        "big_blind": ["", "3k"],
        "ante": ["", "50"],
        "minutes": ["2.5", ""],
        "rest": ["5", ""],
    }
    levels = view(opened(owner, chips="2,000", ante_from="all", **edited)).tournament.config.levels
    assert levels == (Level(150, Blinds(7, 14, 0, 0)), Level(300), Level(150, Blinds(1000, 3000, 50, 0)))
    page = owner.post(SETUP, as_shown(owner.get(SETUP)) | edited | {"suggest": "", "players": "40"})
    assert (page.context["rows"][0].small_blind, page.context["usual_payouts"].count(",")) == ("50", 5)


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"payouts": "50 40"}, "add up to 90 per cent"),
        ({"small_blind": ["5", "x"]}, "The small blind of level 2"),
        ({"minutes": ["soon"]}, "The minutes of level 1"),
        ({"hours": "40"}, "12 hours"),
        ({"players": "201"}, "from 2 to 200"),
        ({"buy_in": "2.50"}, "whole number"),
        ({"starts_at": "Friday"}, "a date and a time"),
        ({"name": "You"}, "as themselves"),
        ({"name": "Regular 1" * 9}, "over 40"),
    ],
)
def test_a_refusal_keeps_what_was_typed(owner, sent, words):
    page = owner.post(SETUP, as_shown(owner.get(SETUP)) | {"open": "", "title": "Kept <b>"} | sent)
    assert (page.status_code, words in text(page), "Kept &lt;b&gt;" in page.content.decode()) == (
        400,
        True,
        True,
    )
    assert not SavedGame.objects.exists()


def test_a_set_time_is_the_hosts_own(owner, time):
    at = (time.now + timedelta(days=1)).replace(second=0, microsecond=0)
    in_paris = (at + timedelta(hours=1)).strftime("%Y-%m-%dT%H:%M")
    assert view(opened(owner, starts_at=in_paris, minutes_behind_utc="-60")).starts_at == at


def test_from_the_link_to_the_results_and_another_like_it(owner, stranger, time):
    lobby = opened(owner, bots="2", title="Friday", payouts="70, 30")
    join(stranger, lobby, "<i>Bo")
    assert "You are registered as <i>Bo" in text(stranger.get(lobby))
    move(owner, lobby, request="start")
    table = f"/play/{view(lobby).table_ids[1]}/"
    assert f'href="{table}"' in stranger.get(lobby).content.decode()
    assert "Table 1 · Friday" in text(stranger.get("/"))
    assert "4 left" in text(stranger.get(table))
    deal = Client().get("/poker/icm/", {"tournament": game_id(lobby)}).context["deal"]
    assert [(share.stack, share.by_icm) for share in deal.shares] == [("10,000", 10)] * 4
    move(owner, lobby, request="finish")
    assert stranger.get(table, follow=True).redirect_chain[-1][0] == f"/saved/{game_id(lobby)}/"
    assert "The tournament" in text(Client().get(table, follow=True))
    again = owner.post(SETUP, as_shown(owner.get(SETUP, {"like": game_id(lobby)})) | {"open": ""}).url
    assert view(again).tournament.config == view(lobby).tournament.config


def test_the_host_changes_the_structure_in_play(owner, stranger, time):
    move(owner, lobby := opened(owner, bots="1"), request="start")
    page = f"/poker/tournaments/{game_id(lobby)}/structure/"
    sent = as_shown(owner.get(page)) | {"payouts": "60 40", "minutes": ["20"]}
    assert [client.post(page, sent).status_code for client in (stranger, owner)] == [403, 302]
    assert (view(lobby).tournament.prizes, view(lobby).tournament.seconds_left) == ([12, 8], 1200)


def test_signing_in_keeps_a_seat_and_drops_the_accounts_other(owner, stranger, time):
    account = {"username": "ann", **dict.fromkeys(("password", "password1", "password2"), "a long password")}
    owner.post("/account/sign-up/", account)
    join(stranger, lobby := opened(owner, bots="1"), "Bo")
    move(owner, lobby, request="start")
    stranger.post("/account/sign-in/", account)
    table = owner.get(f"/play/{view(lobby).table_ids[1]}/").context["live"].view.table
    assert owner.get(lobby).context["live"].view.you.name == table.seats[table.you.table_seat].name == "Bo"
    assert view(lobby).tournament.players[0].has_left


def test_signing_in_after_leaving_as_a_guest_keeps_the_accounts_seat(owner, stranger, time):
    sign_up(owner)
    join(stranger, lobby := opened(owner, bots="1"), "Bo")
    move(owner, lobby, request="start")
    move(stranger, lobby, request="leave")
    sign_in(stranger)
    table = stranger.get(f"/play/{view(lobby).table_ids[1]}/").context["live"].view.table
    assert (
        stranger.get(lobby).context["live"].view.you.name == table.seats[table.you.table_seat].name == "Ann"
    )
    assert [player.name for player in view(lobby).tournament.players if player.has_left] == ["Bo"]


def test_a_seats_number_sent_twice_removes_nobody_else(owner, stranger):
    join(stranger, lobby := opened(owner, bots="0"), "Bo")
    join(Client(), lobby, "Cy")
    for _ in range(2):
        owner.post(lobby, {"seat": 0, "to": "open"})
    assert [player.name for player in view(lobby).tournament.players] == ["Bo", "Cy"]


def test_levels_that_no_row_can_show_stay_if_the_rows_are_not_touched(owner):
    lobby, host = opened(owner), SavedGame.objects.get().participants.get(seat=0).visitor_id
    levels = (Level(60, Blinds(5, 10, 1, 0)), Level(60), Level(120), Level(60, Blinds(10, 20, 0, 20)))
    tournaments.change_structure(game_id(lobby), host, replace(view(lobby).tournament.config, levels=levels))
    page = f"/poker/tournaments/{game_id(lobby)}/structure/"
    owner.post(page, as_shown(owner.get(page)) | {"payouts": "60 40"})
    config = view(lobby).tournament.config
    assert (config.levels, config.payouts) == (levels, (60, 40))
