"""The leak report, its drill and the solver's review, through their pages."""

import re

import pytest
from django.test import Client

from games.lobby.models import Run
from games.poker.models import DrillCard
from tests.html import rows, text
from tests.lobby.test_accounts import sign_in, sign_up
from tests.poker.histories.samples import HEADER, STARS, changed, stars
from tests.poker.histories.test_stars import BLINDS
from tests.poker.importing import listed, upload

pytestmark = pytest.mark.django_db

LEAKS = "/poker/hands/leaks/"
LEAK = f"{LEAKS}button-nothing-fold/"
DRILL = f"{LEAK}drill/"
STRONG, WEAK = ["Ah Ad", "Kh Kd", "Qh Qd", "Ah Kh", "Jh Jd"], ["7h 2d", "8h 3d", "9h 2d", "4h 2d", "6h 2d"]


def folded_buttons(holdings, month=3):
    """Ann folds every one of them."""
    return "\n\n".join(
        stars(
            f"{BLINDS} / Dealt to Ann [{cards}] / Ann: folds / Bo: folds / Cy collected $1 from pot",
            "Total pot $1",
            header=HEADER.replace("#1001", f"#{1000 * month + number}").replace("/03/", f"/{month:02}/"),
            seats=(("Ann", 100), ("Bo", 100), ("Cy", 100)),
        )
        for number, cards in enumerate(holdings)
    )


@pytest.fixture
def ann(owner):
    """In March she folds strong hands too, and in April only weak ones."""
    upload(owner, folded_buttons((STRONG + WEAK) * 4), folded_buttons(WEAK * 8, month=4))
    return owner


def asked(client):
    page = client.get(DRILL)
    return dict(re.findall(r'name="(question|turn)" value="([^"]*)"', page.content.decode())), text(page)


def answer(client, letter):
    """The hand that was asked about."""
    form, _ = asked(client)
    assert client.post(DRILL, form | {"answer": letter}, follow=True).status_code == 200
    return form["question"].rpartition("-")[2]


def test_the_report_names_the_leak_and_shows_it_shrink(ann):
    page = text(ann.get(LEAKS))
    assert "From the button you fold 100% when nobody has entered the pot; the chart folds 75%." in page
    assert "20 mistakes in 80 decisions." in page
    assert re.search(r"Mar 2024 [1-9][\d,.]+ Apr 2024 0.00", page)
    _, april, march = rows(ann.get(LEAK), 2)
    assert (april[:4], march[:4]) == (["Apr 2024", "40", "100%", "100%"], ["Mar 2024", "40", "100%", "50%"])
    assert "No habit costs enough" in text(ann.get(LEAKS, {"since": "2024-04-01"}))


def test_a_leak_opens_its_hands_the_costliest_first(ann):
    assert len(listed(ann, leak="button-nothing-fold")) == 20
    costs = [float(row[-1].split()[0]) for row in rows(ann.get(LEAK), 3)[1:]]
    assert (len(costs), costs) == (10, sorted(costs, reverse=True))
    first = re.search(r'href="(/poker/hands/\d+/[^"]*)"', ann.get(LEAK).content.decode())[1]
    assert re.search(r"Hand \d+ of 20\b", text(ann.get(first)))


def test_it_says_what_it_left_out_and_claims_nothing_from_a_few_hands(owner):
    upload(owner, STARS, changed(STARS, "#1001", "#1002", "Dealt to Ann [Ah Kh]", "Dealt to Ann [?? ??]"))
    page = text(owner.get(LEAKS))
    assert "too few to say anything" in page
    assert "1 decision in which your cards are not known" in page
    assert "too little to call a leak" in text(owner.get(LEAK))


@pytest.mark.parametrize("address", [LEAKS, LEAK, DRILL])
def test_a_stranger_sees_nothing_of_them(ann, stranger, address):
    for client in (stranger, Client()):
        response = client.get(address)
        assert (
            response.status_code,
            "80 decisions" in text(response),
            "/poker/hands/1/" in response.content.decode(),
        ) == (200, False, False)
    assert ann.get(f"{LEAKS}nonsense/").status_code == 404


def test_the_drill_asks_your_own_hands_first_and_brings_back_what_you_got_wrong(ann):
    assert "one of your own hands" in asked(ann)[1]
    # The costliest two, then a hand that she was right to fold.
    assert [answer(ann, letter) for letter in "frf"] == ["AA", "KK", "62o"]
    assert answer(ann, "r") == "QQ"
    assert "You got this one wrong before." in asked(ann)[1]
    assert answer(ann, "f") == "AA"
    assert "AA" not in [answer(ann, letter) for letter in "rfr"]
    assert "6 right , and 1 to come back" in asked(ann)[1]
    assert answer(ann, "r") == "AA"
    page = asked(ann)[1]
    assert ("7 right , and 0 to come back" in page, "This is a new hand" in page) == (True, True)


def test_a_double_tap_or_going_back_changes_no_answer(ann):
    form, _ = asked(ann)
    graded = ann.post(DRILL, form | {"answer": "f"}).url
    assert "Not this time" in text(ann.get(graded))
    ann.post(DRILL, form | {"answer": "r"})
    assert list(DrillCard.objects.values_list("is_right", "turn")) == [(False, 1)]


@pytest.mark.parametrize(
    "sent",
    [
        {"question": "6-100--fff"},
        {"question": "6-99--fff-AA"},
        {"question": "6-100--zz-AA"},
        {"answer": "c"},
        {"turn": "x"},
    ],
)
def test_a_mangled_answer_is_refused(ann, sent):
    assert ann.post(DRILL, asked(ann)[0] | {"answer": "f"} | sent).status_code == 400
    assert not DrillCard.objects.exists()


def test_a_guests_drill_goes_with_them_into_an_account(ann):
    sign_up(account := Client())
    answer(ann, "f")
    sign_in(ann)
    assert "0 right , and 1 to come back" in asked(account)[1]


NUTS_FOLDED = (
    changed(
        STARS,
        *("Ah Kh", "Kc Kh"),
        *("Ann: calls $10\n*** SHOW DOWN ***", "Ann: folds\nUncalled bet ($10) returned to Zoë"),
        *("Zoë: shows [Ks Qs] (a pair of Kings)\nAnn: shows [Kc Kh] (a pair of Kings - Ace kicker)\n", ""),
        *("Ann collected $33", "Zoë collected $13"),
        *("$34.50", "$14.50"),
    ).partition("Board [")[0]
    + "Seat 1: Ann (button) folded on the River\n"
)


@pytest.mark.slow
def test_the_solver_finds_the_nuts_folded_on_the_river(owner, stranger, worker):
    three_way = changed(
        NUTS_FOLDED,
        "Bo: folds",
        "Bo: calls $2.50",
        "Ann: folds",
        "Bo: folds\nAnn: folds",
        "$13",
        "$15.50",
        "$14.50",
        "$17",
    )
    imported = upload(
        owner,
        changed(
            NUTS_FOLDED,
            "Zoë: checks\nAnn: checks",
            "Zoë: bets $9\nAnn: calls $9",
            "$13",
            "$31",
            "$14.50",
            "$32.50",
        ),
        three_way,
    )
    review = owner.post(LEAKS).url
    assert (owner.post(LEAKS).url, Run.objects.count()) == (review, 1)
    assert "0 of 1 hand" in text(owner.get(review))
    worker()
    [_, (where, _, action, best, cost), *_] = rows(owner.get(review))
    assert (where.startswith("River"), action, best != "Fold") == (True, "Fold", True)
    # Top set cannot lose, so the fold gives up at least the pot and the bet.
    assert float(cost.split()[0]) >= 42.5 - 0.1
    assert stranger.get(review).status_code == 404

    owner.post(imported.url, {"delete": ""})
    assert "0 decisions cost something" in text(owner.get(review))


def test_a_review_needs_a_heads_up_turn(ann):
    response = ann.post(LEAKS)
    assert (response.status_code, "None of these hands has" in text(response)) == (400, True)
    assert Client().post(LEAKS).status_code == 400


@pytest.mark.parametrize("query", [{"leak": "button-nothing-fold"}, {"result": "won"}, {"action": "raised"}])
def test_a_filter_by_what_happened_does_not_skew_the_report(ann, query):
    for address in (LEAKS, LEAK):
        assert "20 mistakes in 80 decisions." in text(ann.get(address, query))
    assert "are ignored here" in text(ann.get(LEAKS, query))


def test_each_currency_has_its_own_leaks(ann):
    upload(ann, folded_buttons(STRONG * 6, month=5).replace("$", "€").replace("USD", "EUR"))
    assert "20 mistakes in 80 decisions." in text(ann.get(LEAKS))
    euros = ann.get(LEAKS, {"stakes": "EUR"})
    assert (
        "30 mistakes in 30 decisions." in text(euros),
        f'{LEAK}?stakes=EUR"' in euros.content.decode(),
    ) == (True, True)


def test_a_habit_of_limping_is_named_though_it_has_no_price(owner):
    limps = folded_buttons(WEAK * 6).replace(
        "Ann: folds\nBo: folds\n", "Ann: calls $1\nBo: folds\nCy: raises $3 to $4\nAnn: folds\n"
    )
    upload(
        owner,
        limps.replace("collected $1", "collected $2.50").replace("pot $1", "pot $2.50"),
        folded_buttons(WEAK * 6, month=4),
    )
    page = text(owner.get(LEAKS))
    assert "From the button you limp 50% when nobody has entered the pot; the chart limps 0%." in page
    assert "No habit costs enough" not in page
    assert "one of your own hands" in text(owner.get(f"{LEAKS}button-nothing-call/drill/"))
