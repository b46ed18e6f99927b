"""Joining, leaving, claiming and merging."""

import json

import pytest
from django.contrib.auth.models import User
from django.test import Client

from games.lobby.clubs import models
from games.lobby.clubs.records import MOST_CLUBS, MOST_NAMES
from tests.html import text
from tests.lobby.clubs.club import Club, table


def roles(club, client=None):
    return {row["Name"]: row["Role"] for row in table(club.get("members/", client), "members")}


def test_only_members_see_a_club_and_only_organisers_its_link(club, stranger):
    assert club.get(client=stranger).status_code == 404
    bo = club.join("Bo", stranger)
    assert roles(club, bo) == {"Ann": "Organiser", "Bo": "Member"}
    assert club.invitation not in club.get("members/", bo).content.decode()
    assert "Thursdays" in text(bo.get("/")), "it is on their home page"


def test_a_renewed_link_shuts_the_old_one_and_keeps_the_members(club):
    bo, old = club.join("Bo"), club.invitation
    club.post("members/", request="renew")
    assert Client().get(old).status_code == Client().post(old, {"name": "Cy"}).status_code == 404
    assert club.get(client=bo).status_code == 200
    club.join("Cy")


def test_second_clicks_make_one_club_and_one_member(owner, club):
    assert Club(owner).url == club.url
    bo = club.join("Bo")
    club.join("Bo again", bo)
    assert list(roles(club)) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (" ", "blank"),
        ("ANN", "already called"),
        ("cy", "choose it above"),
        ("you", "Give a name"),
        ("x" * 41, "over 40"),
    ],
)
def test_a_name_that_will_not_do(club, name, words):
    club.post("members/", names="Cy")
    answer = Client().post(club.invitation, {"name": name})
    assert (answer.status_code, words in text(answer)) == (400, True)


def test_a_plain_name_is_claimed_once_with_its_results(club):
    club.cash(Ann="-5", Cy="5")
    cy = club.claim("Cy")
    assert 'class="yours"' in club.get(client=cy).content.decode()
    assert (roles(club)["Cy"], club.nets()) == ("Member", {"Cy": "+5", "Ann": "−5"})
    assert "has just claimed" in text(Client().post(club.invitation, {"claim": club.member("Cy")}))
    assert Client().post(club.invitation, {"claim": club.member("Ann")}).status_code == 400


def test_a_name_in_another_club_cannot_be_claimed_merged_or_changed(club, stranger):
    other = Club(stranger, "Fridays", "Zed")
    other.post("members/", names="Cy")
    theirs = other.member("Cy")
    assert Client().post(club.invitation, {"claim": theirs}).status_code == 400
    assert club.change("Ann", "merge", other=theirs).status_code == 400
    assert [club.get(f"members/{each}/").status_code for each in (theirs, "9" * 30)] == [404, 404]
    for request in ("rename", "promote", "merge", "take_out"):
        club.post(f"members/{theirs}/", request=request, name="Mine", other=club.member("Ann"))
    assert roles(other) == {"Cy": "Plain name", "Zed": "Organiser"}


def test_a_merge_adds_results_and_payments_together_and_the_old_name_still_counts(club):
    club.cash(Ann="30", Cy="-10", **{"cy phone": "-20"})
    club.cash("2026-03-08", Ann="-4", **{"cy phone": "4"})
    club.post("debts/", payer=club.member("cy phone"), payee=club.member("Ann"), amount="6")
    club.change("cy phone", "merge", other=club.member("Cy"))
    assert [(row["Name"], row["Net"], row["Nights"]) for row in club.standings()] == [
        ("Ann", "+26", "2"),
        ("Cy", "−26", "2"),
    ]
    assert club.to_pay() == [("Cy pays Ann", "20")]
    club.cash("2026-03-15", Ann="-1", **{"CY Phone": "1"})
    assert club.nets() == {"Ann": "+25", "Cy": "−25"}
    assert "also known as cy phone" in text(club.get(f"members/{club.member('Cy')}/"))


def test_a_member_who_is_merged_into_a_plain_name_takes_their_device_along(club):
    club.cash(Ann="1", Robert="-1")
    bo = club.join("Bob")
    club.change("Bob", "merge", other=club.member("Robert"))
    assert roles(club, bo) == {"Ann": "Organiser", "Robert": "Member"}


def test_two_people_cannot_be_merged(club):
    club.join("Bo")
    club.tournament("Ann", "Cy", title="The final")
    assert "both joined" in text(club.change("Bo", "merge", other=club.member("Ann")))
    assert "each have a place in The final" in text(club.change("Cy", "merge", other=club.member("Ann")))
    assert len(roles(club)) == 3


@pytest.mark.parametrize("going", ["leaves", "is removed", "deletes everything"])
def test_somebody_who_goes_stays_as_a_plain_name_and_no_sum_changes(club, going):
    bo = club.join("Bo")
    club.cash(Ann="-12.50", Bo="12.50")
    before = club.standings(), club.to_pay()
    if going == "deletes everything":
        bo.post("/account/delete/")
    else:
        club.change("Bo", "take_out", bo if going == "leaves" else None)
    assert (club.standings(), club.to_pay()) == before
    assert (roles(club)["Bo"], club.get(client=bo).status_code) == ("Plain name", 404)


def test_a_club_always_has_an_organiser_until_nobody_is_left(club, owner):
    bo, cy = club.join("Bo"), club.join("Cy")
    club.cash(Ann="1", Bo="-1")
    assert "needs an organiser" in text(club.change("Ann", "demote"))
    owner.post("/account/delete/")
    assert roles(club, cy) == {"Ann": "Plain name", "Bo": "Organiser", "Cy": "Member"}
    club.change("Cy", "promote", bo)
    club.change("Bo", "take_out", cy)
    assert "will be deleted" in text(club.get(f"members/{club.member('Cy')}/", cy))
    club.change("Cy", "take_out", cy)
    assert not models.Club.objects.exists()


def test_a_member_may_rename_only_themselves(club):
    bo = club.join("Bo")
    assert club.change("Ann", "rename", bo, name="Loser").status_code == 403
    assert club.change("Bo", "rename", bo, name="ann").status_code == 400
    club.change("Bo", "rename", bo, name="Robert")
    assert list(roles(club)) == ["Ann", "Robert"]
    club.cash(Ann="1", Bo="-1")
    assert list(club.nets()) == ["Ann", "Robert"], "the old name still counts"


def test_signing_in_brings_a_guests_clubs_to_the_account(club, owner):
    User.objects.create_user("ann", password="a long password")
    sign_in = {"username": "ann", "password": "a long password"}
    phone = Client()
    phone.post("/account/sign-in/", sign_in)
    club.join("Ann phone", phone)
    club.cash(Ann="1", Bo="-1")
    other = Club(owner, "Fridays")
    owner.post("/account/sign-in/", sign_in)
    assert roles(other, phone) == {"Ann": "Organiser"}
    assert roles(club, phone) == {"Ann": "Plain name", "Ann phone": "Organiser", "Bo": "Plain name"}


def test_the_download_has_the_club(club, owner):
    night = club.cash(Ann="12.50", Bo="-12.50").url
    owner.post(night)
    club.post("debts/", payer=club.member("Bo"), payee=club.member("Ann"), amount="2.50")
    (saved,) = json.loads(b"".join(owner.get("/account/download/").streaming_content))["clubs"]
    assert [(each["name"], each["net"]) for each in saved["nights"][0]["results"]] == [
        ("Ann", "12.50"),
        ("Bo", "-12.50"),
    ]
    assert saved["nights"][0]["corrections"][0]["changes"] == ["It no longer counts."]
    assert (saved["name"], saved["you"], saved["payments"][0]["amount"]) == ("Thursdays", "Ann", "2.50")
    assert club.invitation.split("/")[-2] not in json.dumps(saved)


def test_the_limits(club, owner):
    assert club.post("members/", names="\n".join(f"N{n}" for n in range(MOST_NAMES - 1))).status_code == 302
    for refusal in (
        club.post("members/", names="One more"),
        Client().post(club.invitation, {"name": "One more"}),
        club.cash(Ann="1", Newcomer="-1"),
    ):
        assert f"at most {MOST_NAMES} names" in text(refusal)
    for number in range(MOST_CLUBS - 1):
        Club(owner, f"Club {number}")
    assert "which is the limit" in text(owner.post("/clubs/", {"club_name": "More", "name": "Ann"}))


def test_deleting_a_club_takes_all_that_it_has_and_leaves_its_games(club, owner):
    game = owner.post("/yahtzee/", {"club": club.id, "name": ["Ann"], "who": ["person"]}).url
    club.cash(Ann="1", Bo="-1")
    club.post("debts/", payer=club.member("Bo"), payee=club.member("Ann"), amount="1")
    club.post("settings/", request="delete")
    assert not any(
        each.objects.exists() for each in (models.ClubMember, models.ClubNight, models.ClubPayment)
    )
    assert owner.get(game).status_code == 200


def test_the_admin_shows_clubs_names_an_organiser_and_deletes(club, admin_client):
    bo = club.join("Bo")
    club.cash(Ann="1", Bo="-1")
    club.post("debts/", payer=club.member("Bo"), payee=club.member("Ann"), amount="0.75")
    for model in (models.Club, models.ClubMember, models.ClubNight, models.ClubPayment):
        address = f"/admin/lobby/{model._meta.model_name}/"
        for page in (address, f"{address}?q=Thurs", f"{address}{model.objects.first().pk}/change/"):
            assert "Thursdays" in text(admin_client.get(page)), page
    admin_client.post(f"/admin/lobby/clubmember/{club.member('Bo')}/change/", {"is_organiser": "on"})
    assert club.get("settings/", bo).status_code == 200
    admin_client.post(f"/admin/lobby/club/{models.Club.objects.get().pk}/delete/", {"post": "yes"})
    assert club.get().status_code == 404


def test_names_stay_text(owner):
    name = "=<b>x</b>"
    club = Club(owner, name, name)
    night = club.cash(fields={"title": name}, **{name: "1", "items": "-1"}).url
    club.cash("2026-03-08", **{name: "2", "items": "-2"})
    pages = ["", "nights/", "debts/", "members/", f"members/{club.member(name)}/", "settings/", "nights/add/"]
    for answer in [*map(club.get, pages), owner.get(night), owner.get("/"), Client().get(club.invitation)]:
        assert answer.status_code == 200
        assert "<b>x" not in answer.content.decode()
    assert f"1,'{name},2,2,3.00" in club.get("standings.csv").content.decode()
    assert f"'{name},'{name}," in b"".join(club.get("results.csv").streaming_content).decode()
