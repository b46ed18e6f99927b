"""Notes and tags, the filters by what happened, and moving from hand to hand."""

import json
import re
from html import unescape

import pytest
from django.test import Client

from games.kit.estimates import Estimate
from games.poker.analysis.statistics import Money
from games.poker.models import HandNote, HandTag, PlayerNote
from games.poker.templatetags.study import rate
from tests.html import rows, text, value
from tests.lobby.test_accounts import sign_in, sign_up
from tests.poker.histories.samples import PHH, STARS, changed, many, stars
from tests.poker.histories.test_stars import BLINDS
from tests.poker.histories.test_statistics import THREE_BET, WALK
from tests.poker.importing import listed, upload

pytestmark = pytest.mark.django_db

STATISTICS, NOTE = "/poker/hands/statistics/", "/poker/hands/opponents/note/?player=Zo%C3%AB"
CHECK_RAISE = stars(
    f"{BLINDS} / Dealt to Cy [Qc Qd] / Ann: raises $2 to $3 / Bo: folds / Cy: calls $2 / "
    "*** FLOP *** [Ah 8h 2h] / "
    "Cy: checks / Ann: bets $4 / Cy: raises $73 to $77 and is all-in / "
    "Ann: folds / Cy collected $14.50 from pot",
    "Total pot $14.50 | Rake $0",
).replace("03/09 7:05", "03/09 9:05")
HANDS = {"AKs": STARS, "77": THREE_BET, "72o": WALK, "QQ": CHECK_RAISE}


@pytest.fixture
def ann(owner):
    upload(owner, *HANDS.values())
    return owner


def holdings(client, **query):
    found = {*listed(client, **query)}
    return " ".join(name for name in HANDS if {*listed(client, cards=name)} <= found)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"pot": "three_bet"}, "77"),
        ({"pot": "single_raised"}, "AKs QQ"),
        ({"action": "faced_c_bet"}, "QQ"),
        ({"action": "all_in"}, "QQ"),
        ({"action": "paid_rake"}, "AKs"),
        ({"action": "folded_to_steal", "player": "Bo"}, "AKs QQ"),
        ({"flop": "monotone"}, "QQ"),
        ({"flop": "dry"}, "AKs 77"),
        ({"flop": "low", "pot": "single_raised"}, ""),
        ({"least_depth": "90bb"}, "AKs"),
        ({"most_depth": "80"}, "77 72o QQ"),
        ({"session": "2024-03-09T09:00/2024-03-09T10:00"}, "QQ"),
    ],
)
def test_filters_by_what_happened(ann, query, expected):
    assert holdings(ann, **query) == expected


@pytest.mark.parametrize("field", ["pot", "flop", "action", "least_depth", "session", "leak"])
def test_a_filter_that_means_nothing_is_refused(ann, field):
    response = ann.get("/poker/hands/", {field: "wet"})
    assert (response.status_code, "“wet”" in text(response)) == (400, True)


@pytest.mark.parametrize("query", [{}, {"player": "Bo"}, {"action": "saw_flop"}])
def test_every_figure_opens_the_hands_behind_it(ann, query):
    page = ann.get(STATISTICS, query)
    markup = page.content.decode()
    for figure in page.context["report"].overall.figures:
        if figure.measure.name != "Aggression":
            for deed, count in ((figure.measure.doing, figure.times), (figure.measure.among, figure.sample)):
                link = re.search(rf'href="([^"]*[=,]{deed})"', markup)
                assert (ann.get(unescape(link[1])).context["page"].total if link else 0) == count, deed


def test_by_stakes_and_by_session(ann):
    upload(
        ann,
        changed(
            WALK,
            "$0.50/$1.00",
            "$0.25/$0.50",
            "blind $0.50",
            "blind $0.25",
            "$1 ",
            "$0.50 ",
            "$1\n",
            "$0.50\n",
        ),
    )
    page = ann.get(STATISTICS)
    assert [row[:2] for row in rows(page, 1)[1:]] == [["$0.50 big blind", "1"], ["$1.00 big blind", "4"]]
    assert [row[:2] for row in rows(page, 2)[1:]] == [["9 Mar 2024, 09:05", "1"], ["9 Mar 2024, 07:05", "4"]]
    for row in [*page.context["by_stakes"], *page.context["by_session"], *page.context["by_position"]]:
        assert ann.get(row.address).context["report"].overall.hands == row.line.hands


def test_statistics_open_on_the_currency_that_the_filter_has(owner):
    def in_euros(hands):
        return hands.replace("$", "€").replace("USD", "EUR")

    watched = in_euros(many(5, first=100)).replace("Dealt to Ann [Ah Kh]\n", "").replace("Ann", "Di")
    upload(owner, many(3), watched)
    euros = upload(owner, in_euros(many(2, first=50))).url.split("/")[-2]
    assert [(unit, hands) for unit, _, hands in owner.get(STATISTICS).context["units"]] == [
        ("USD", 3),
        ("EUR", 2),
    ]
    assert "Net+€32.00" in text(owner.get(STATISTICS, {"import": euros}))
    assert "Net+€80.00" in text(owner.get(STATISTICS, {"player": "Di"}))


@pytest.mark.parametrize(
    ("per_hundred", "written"), [(-0.04, "0.0"), (0, "0.0"), (-0.06, "−0.1"), (1200, "+1,200.0")]
)
def test_breaking_even_has_no_sign(per_hundred, written):
    assert rate(Money(0, 1, Estimate(per_hundred, 0, 0))) == written


def test_previous_and_next_stay_within_the_filter_and_its_order(ann):
    query = {"action": "saw_flop", "order": "win"}
    expected = listed(ann, **query)
    address = unescape(
        re.search(r'href="(/poker/hands/\d+/[^"]*)"', ann.get("/poker/hands/", query).content.decode())[1]
    )
    page = ann.get(f"{address}&step=2&amounts=bb")
    assert "previous-hand" not in page.content.decode()
    for number, following in enumerate(expected[1:], 2):
        page = ann.get(link(page, "next-hand"))
        assert (
            page.request["PATH_INFO"],
            f"Hand {number} of 3" in text(page),
            page.context["in_big_blinds"],
        ) == (following, True, True)
    assert (
        "next-hand" not in page.content.decode(),
        link(page, "previous-hand").startswith(expected[1]),
    ) == (True, True)
    assert ann.get(expected[0], {"pot": "wet"}).status_code == 200


def link(page, element):
    return unescape(re.search(rf'id="{element}"[^>]*?href="([^"]*)"', page.content.decode())[1])


def test_a_replay_has_positions_and_amounts_in_big_blinds(owner):
    upload(owner, PHH)
    page = owner.get(listed(owner)[0], {"amounts": "bb", "step": 3})
    assert re.findall(r'emblem position" data-letter="(\w+)"', page.content.decode()) == ["SB", "BB", "BTN"]
    for words in (
        "Bo posts the small blind, 0.5 bb",
        "Ann: 22 bb to call, for a pot of 50.5 bb. Pot odds 44%",
    ):
        assert words in text(page)
    assert "Ann +25.5 bb" in text(owner.get(listed(owner)[0], {"amounts": "bb"}))


@pytest.mark.parametrize(("cards", "verdict"), [("Ah Ad", "Blunder"), ("7h 2d", "Good")])
def test_a_review_has_a_word_for_each_cost(owner, cards, verdict):
    action = (
        f"{BLINDS} / Dealt to Cy [{cards}] / Ann: raises $1.30 to $2.30 / Bo: folds / Cy: folds / "
        "Ann collected $2.50 from pot"
    )
    upload(owner, stars(action, "Total pot $2.50 | Rake $0"))
    page = owner.get(listed(owner)[0], {"review": "yes"})
    assert (rows(page)[1][-1].split()[-1], f'<tr class="{verdict.lower()}">' in page.content.decode()) == (
        verdict,
        True,
    )


def test_a_note_and_tags_are_kept_found_and_private(ann, stranger):
    [hand] = listed(ann, cards="AKs")
    ann.post(hand, {"note": "<b>Thin</b> call\r\nAsk Bo", "tags": " #Hero  Call, river,hero call, "})
    ann.post(NOTE, {"note": "Bluffs <rivers>"})
    page = ann.get(hand)
    assert (page.context["note"], page.context["tags"]) == ("<b>Thin</b> call\nAsk Bo", "hero call, river")
    assert "Zoë Bluffs <rivers>" in text(page)
    assert holdings(ann, tag="Hero call") == "AKs"
    for address in ("/poker/hands/opponents/", f"{STATISTICS}?player=Zoë"):
        assert "Bluffs <rivers>" in text(ann.get(address))

    shared = value(ann.post(hand, {"share": ""}, follow=True), "link")
    upload(stranger, STARS)
    for page in (ann.get(shared), stranger.get(listed(stranger)[0]), stranger.get(NOTE)):
        assert not re.search("Thin|hero call|Bluffs", page.content.decode())
    assert stranger.post(hand, {"note": "Mine"}).status_code == 404

    ann.post(hand, {"note": " ", "tags": ""})
    ann.post(NOTE, {"note": ""})
    assert [model.objects.count() for model in (HandNote, HandTag, PlayerNote)] == [0, 0, 0]


@pytest.mark.parametrize(
    "sent", [{"note": "x" * 2001}, {"tags": "y" * 31}, {"tags": ",".join("abcdefghijk")}]
)
def test_too_much_is_refused_and_nothing_typed_is_lost(ann, sent):
    typed = {"note": "Keep me", "tags": "and me"} | sent
    response = ann.post(listed(ann)[0], typed)
    assert (response.status_code, response.context["note"], response.context["tags"]) == (
        400,
        *typed.values(),
    )


@pytest.mark.parametrize(
    "back", ["//elsewhere.example/", "https://elsewhere.example/", "/\\elsewhere.example", "saved"]
)
def test_a_note_leads_back_only_to_this_site(ann, back):
    assert ann.post(f"{NOTE}&next={back}", {"note": "x"}).url == f"{STATISTICS}?player=Zo%C3%AB"


def test_notes_are_in_the_download_and_add_up_on_signing_in(owner):
    sign_up(account := Client())
    for client, words in ((account, "not tight"), (owner, "tight")):
        upload(client, STARS)
        client.post(listed(client)[0], {"note": words, "tags": f"{words}, both"})
        client.post(NOTE, {"note": words})
    upload(owner, changed(STARS, "#1001", "#1002"))
    owner.post(listed(owner)[0], {"note": "", "tags": "moved"})
    sign_in(owner)
    data = json.loads(b"".join(account.get("/account/download/").streaming_content))
    assert [(hand["note"], sorted(hand["tags"])) for hand in data["poker_hands"]] == [
        ("not tight\ntight", ["both", "not tight", "tight"]),
        ("", ["moved"]),
    ]
    assert (data["poker_player_notes"], len(listed(account, tag="moved"))) == (
        [{"name": "Zoë", "note": "not tight\ntight"}],
        1,
    )
