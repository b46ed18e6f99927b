"""House rules through the pages and the API, and in what is saved."""

import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.lobby.models import SavedGame
from games.poker.forms.tables import PRESETS, TableForm, fields_for
from tests.html import rows, text
from tests.live import game_id, join, move, without_tokens
from tests.poker.test_tables import Seated, pushed, seats

pytestmark = pytest.mark.django_db

PAIR = {"name": ["Ann", ""], "who": ["person", "friend"]}
CENTS = {"small_blind": "0.10", "big_blind": "0,20", "buy_in": "$20"}


def sit(owner, stranger, **rules):
    """Ann has the button, and is dealt the second card of each round."""
    address = owner.post("/poker/tables/", PAIR | rules).url
    join(stranger, address, "Bo")
    return address


def wait(client, address, steps=1):
    for _ in range(steps):
        SavedGame.objects.filter(due__isnull=False).update(due=timezone.now())
        page = client.get(address)
    return page


def last_hand():
    return SavedGame.objects.filter(kind="hand").first()


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_presets_fields_are_read_back_as_it(preset):
    sent = {name: str(value) for name, value in fields_for(preset.config).items() if value is not False}
    assert TableForm(sent).config(seats=6) == preset.config


def test_omaha_is_paid_by_its_own_rule_and_has_a_pot_button(owner, stranger, stacked):
    stacked.cards = "Ah 7s Qs 7d Jd 8c 3c 8d  Kh 9h 4h 2h 7c"
    table = sit(owner, stranger, variant="omaha")
    page = owner.get(table)
    assert "Hand 1 · Omaha 5/10" in text(page)
    assert b'data-size="30"' in page.content
    assert ("All-in" in text(page), "between 20 and 30" in text(move(owner, table, action="all-in"))) == (
        False,
        True,
    )
    move(owner, table, action="call")
    for client in [stranger, *[stranger, owner] * 3]:
        move(client, table, action="check")
    page = text(stranger.get(table))
    assert "Ann wins the pot, 20" in page
    assert "One card of a suit is no flush" in page
    assert "Three Sevens" in last_hand().result


def test_a_table_in_cents(owner, stranger, stacked):
    table = sit(owner, stranger, **CENTS)
    assert "Call 0.10" in text(owner.get(table))
    assert "between 0.40 and 20.00" in text(move(owner, table, amount="0.30", cents=""))
    move(owner, table, amount="1.5", cents="")
    move(stranger, table, action="fold")
    page = owner.get(table)
    assert "Ann raises to 1.50" in text(page)
    assert ["Ann", "20.00", "20.20", "+0.20"] in rows(page, -1)
    assert "Ann raises to 1.50" in text(owner.get(last_hand().get_absolute_url()))
    assert "0.20" in text(owner.get("/poker/settle/", {"table": game_id(table)}))
    move(owner, table, request="close")
    assert "Bo pays Ann 0.20" in text(owner.get(table, follow=True))


def test_the_host_changes_the_rules_and_playing_again_keeps_them(owner, stranger, stacked):
    table = sit(owner, stranger)
    new = {"rules": "", "big_blind": "50", "small_blind": "25", "straddle": "on"}
    assert move(stranger, table, **new).status_code == 403
    assert "whole chips" in text(move(owner, table, **new | {"small_blind": "0.25"}))
    move(owner, table, **new)
    assert "From the next hand No-limit Hold'em; blinds 25/50; buy-in 1,000; straddles." in text(
        stranger.get(table)
    )
    move(owner, table, action="fold")
    assert "New rules" in text(stranger.get(table))
    move(owner, table, request="close")
    assert "Blinds 25/50" in text(owner.get(owner.post(f"{table}again/").url))


def test_a_program_changes_only_the_rules_that_it_names():
    ann = Seated(players=seats("friend"), clock=30, straddle=True)
    rules = ann.api.post(f"poker/tables/{ann.id}/rules", variant="mixed").json()["view"]["rules"]
    assert (rules["variant"], rules["clock"], rules["straddle"]) == ("mixed", 30, True)


def test_the_shark_is_refused_a_seat_at_omaha_however_it_would_come_by_one(api):
    opened = api.with_token().post("poker/tables", players=seats("shark"), variant="omaha")
    added = Seated(players=seats("friend"), variant="mixed").hand_over(1, "shark")
    ann = Seated(players=seats("shark"))
    changed = ann.api.post(f"poker/tables/{ann.id}/rules", variant="omaha")
    for answer in (opened, added, changed):
        assert "plays only Hold'em" in answer.json()["error"]["message"]


def test_each_player_chooses_a_buy_in(owner, stranger, stacked):
    table = sit(owner, stranger, **CENTS, least_buy_in="10", most_buy_in="40")
    assert "Choose your buy-in" in text(owner.get(table))
    assert "from 10.00 to 40.00, not 5.00" in text(move(owner, table, request="rebuy", amount="5", cents=""))
    assert "more than nothing" in text(move(owner, table, request="rebuy", amount="0.00", cents=""))
    move(owner, table, request="rebuy", amount="12.50", cents="")
    move(stranger, table, request="rebuy", amount="40", cents="")
    assert [row[:2] for row in rows(owner.get(table), -1)[1:]] == [["Ann", "12.50"], ["Bo", "40.00"]]
    assert "Your turn" in text(owner.get(table))


def test_a_hand_is_run_twice_and_replayed(owner, stranger, stacked):
    stacked.cards = "Ah Kh Ad Kd  Js 9d 7h 4c 2s  Ks 9c 7d 4h 2c"
    table = sit(owner, stranger, run_it_twice="on")
    move(owner, table, action="all-in")
    move(stranger, table, action="call")
    assert "Run it twice?" in text(owner.get(table))
    move(owner, table, request="run_twice", hand=1)
    assert "Will Bo run it twice?" in text(owner.get(table))
    move(stranger, table, request="run_twice", hand=1)
    wait(owner, table, steps=6)
    replay = text(owner.get(last_hand().get_absolute_url()))
    assert "Bo wins half the pot, on the first board, 1,000" in replay
    assert "Ann wins half the pot, on the second board, 1,000" in replay
    assert last_hand().winners.split() == ["Bo", "Ann"]


def test_the_time_bank_is_counted_down_and_what_is_left_is_kept(stacked):
    ann = Seated(players=seats("friend"), clock=10, time_bank=60)
    Seated(ann.id, "Bo")
    view = ann.wait()
    assert (view["on_time_bank"], view["your_turn"], round(view["seconds_left"], -1)) == (True, True, 60)
    SavedGame.objects.filter(slug=ann.id).update(due=timezone.now() + timedelta(seconds=20.9))
    assert ann.bet("call").json()["view"]["you"]["time_bank"] == 20


def test_what_is_shown_afterwards_is_in_the_saved_hand_and_in_each_players_copy(
    owner, stranger, client, stacked
):
    table = sit(owner, stranger, rabbit_hunting="on")
    move(owner, table, action="fold")
    move(owner, table, show_cards="Kd", hand=1)
    move(stranger, table, request="rabbit", hand=1)
    kept = stranger.get(last_hand().get_absolute_url()).context["kept"]
    for page in (
        client.get(table),
        client.get(last_hand().get_absolute_url()),
        stranger.get(f"/poker/hands/{kept}/"),
    ):
        assert "Ann had Kd" in text(page)
        assert "would have come: Js 9d 7h 4c 2s" in text(page)
        assert b"king of hearts" not in page.content
    wait(owner, table)
    assert "already over" in text(move(stranger, table, show_cards="", hand=1))


@pytest.mark.parametrize(
    ("rules", "script"),
    [
        (
            {"bomb_pot_every": 1, "bomb_pot_boards": 2},
            [(1, "check"), (0, "check"), (1, "bet 20"), (0, "fold")],
        ),
        ({"run_it_twice": "on"}, [(0, "call"), (1, "check"), (1, "bet 20"), (0, "fold")]),
    ],
)
def test_no_response_changes_with_hidden_cards_under_house_rules(
    owner, stranger, client, api, stacked, monkeypatch, rules, script
):
    """Bo wins without a showdown and shows his ace. Ann sees the cards that would have come."""
    long_ago = timezone.now() - timedelta(days=400)
    monkeypatch.setattr(timezone, "now", lambda: long_ago)
    table = owner.post("/poker/tables/", PAIR | rules | {"variant": "omaha", "rabbit_hunting": "on"}).url
    ann = SavedGame.objects.get().participants.get(seat=0).visitor_id
    steps = [(seat, {"action": action}) for seat, action in script]
    steps += [(1, {"show_cards": "Ah"}), (0, {"request": "rabbit"})]

    def seen(bo_holds, rivers, moves):
        second, third, fourth = bo_holds.split()
        first_river, second_river = rivers.split()
        stacked.cards = (
            f"Ah Kh {second} Kd {third} Qh {fourth} Qd Js 9d 7h 4c {first_river} Ts 8d 6h 5c {second_river}"
        )
        found = []
        with transaction.atomic():
            join(stranger, table, "Bo")
            for seat, fields in steps[:moves]:
                assert move([owner, stranger][seat], table, **fields).status_code == 302
                found += [without_tokens(each.get(table)) for each in (owner, client)]
                found += [str(api.get(f"play/{game_id(table)}").json()), *pushed(table, [ann, None])]
            for hand in SavedGame.objects.filter(kind="hand"):
                found += [
                    text(owner.get(hand.get_absolute_url())),
                    str(api.get(f"saved/{hand.slug}").json()["log"]),
                ]
                found = [each.replace(hand.slug, "") for each in found]
            transaction.set_rollback(True)
        return found

    assert seen("Ad As Ac", "2s 2c", 5) == seen("3d 3s 3c", "2h 2d", 5)
    assert seen("Ad As Ac", "2s 2c", 6) == seen("3d 3s 3c", "2s 2c", 6) != seen("3d 3s 3c", "2h 2d", 6)


def test_a_hint_at_a_table_in_cents_is_in_cents(owner, stacked):
    table = owner.post("/poker/tables/", {"name": ["Ann", ""], "who": ["person", "casual"]} | CENTS).url
    hint = text(owner.get(table, {"hint": owner.get(table).context["turn"]}))
    assert re.search(r"estimate: Close Raise to 0\.\d\d ", hint)


def test_the_log_tells_of_a_bomb_pot_its_size_and_its_cancelling(owner, stranger, stacked):
    table = sit(owner, stranger, **CENTS, bomb_pot="1.50")
    for request in ("bomb_pot", "no_bomb_pot"):
        move(owner, table, request=request)
    page = text(stranger.get(table))
    assert "calls the bomb pot off The next hand is a bomb pot, at 1.50 each" in page
    assert "bomb pots of 1.50 when called" in page
