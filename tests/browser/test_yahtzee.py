import pytest
from playwright.sync_api import expect

from games.yahtzee.engine import CATEGORIES
from tests.browser.conftest import PHONE
from tests.browser.small_games import LAPTOP, double_tap, expect_in_view, join, say, send, start

ANSWERS = pytest.mark.parametrize("slow", [False, True], ids=["fast answer", "slow answer"])


def totals(page):
    return page.locator(".scorecard .total td")


def test_dice_are_entered_by_pressing_faces(page):
    page.goto("/yahtzee/score/")
    for face in "23456":
        page.locator(f"#face-{face}").click()
    expect(page.get_by_role("row", name="Large straight")).to_contain_text("Most points")
    assert page.url.endswith("dice=23456")


def test_a_turn_by_keyboard_and_then_the_bot_plays(page):
    page.goto("/")
    page.get_by_role("button", name="Play against a bot").click()
    page.get_by_role("button", name="Roll").wait_for()
    page.keyboard.press("r")
    first = page.get_by_label("Hold die 1")
    face = first.get_attribute("aria-label")
    page.keyboard.press("1")
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_text("Points to come")).to_be_in_viewport()
    page.keyboard.press("r")
    expect(page.get_by_role("button", name="Roll (1 left)")).to_be_visible()
    expect(first).to_be_checked()
    expect(first).to_have_attribute("aria-label", face)

    page.get_by_role("button", name="Full house", exact=True).click()
    expect(page.get_by_text("Three of one number")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator(".offer").last.click()
    expect(page.get_by_text("Robo scores").first).to_be_visible(timeout=15_000)
    expect(page.get_by_text("turn 2 of 13")).to_be_visible()


def test_the_arrow_keys_reach_a_box(page):
    page.goto("/")
    page.get_by_role("button", name="Play against a bot", exact=True).click()
    page.locator("#roll").click()
    page.locator("#box-ones").wait_for()
    page.keyboard.press("ArrowUp")
    expect(page.locator("#box-chance")).to_be_focused()


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("players", [1, 6])
def test_the_dice_the_buttons_and_whose_turn_it_is_are_in_view(new_browser, screen, players):
    page = new_browser(**screen)
    start(page, "/yahtzee/", ["person", *["friend"] * (players - 1)])
    page.locator("#roll").click()
    page.locator("#hint").click()
    expect_in_view(page, ".headline", ".hand-of-dice", "#roll", "#coaching", ".scorecard .total")


@ANSWERS
def test_a_double_tap_rolls_once(page, slow):
    start(page, "/yahtzee/", ["person"])
    assert double_tap(page, "#roll", slow=slow) == 1
    expect(page.locator("#roll")).to_contain_text("2 left")


@ANSWERS
def test_a_double_tap_takes_back_once(page, slow):
    start(page, "/yahtzee/", ["person"])
    page.locator("#roll").click()
    page.locator("#box-chance").click()
    assert double_tap(page, "#take-back", slow=slow) == 1
    expect(page.locator("#roll")).to_contain_text("2 left")
    expect(totals(page)).to_have_text(["0"])


def test_held_dice_stay_held_and_still_through_what_others_do(new_browser):
    ann, bo = new_browser(), new_browser()
    address = start(ann, "/yahtzee/", ["person", "friend", "friend"])
    ann.locator("#roll").click()
    ann.locator(".hand-of-dice label").nth(2).click()
    die = ann.locator(".hand-of-dice .die").first.element_handle()

    join(bo, address, "Bo")
    say(bo, "Good luck")
    send(ann, seat=2, to="nobody")
    expect(ann.locator("#chat")).to_contain_text("Good luck")
    expect(ann.locator(".scorecard s")).to_have_text("Cy")
    expect(ann.get_by_label("Hold die 3")).to_be_checked()
    assert die.evaluate("die => die.isConnected")


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "tumble"), ("reduce", "none")])
def test_dice_tumble_unless_motion_is_reduced(new_browser, motion, animation):
    page = new_browser(reduced_motion=motion)
    start(page, "/yahtzee/", ["person"])
    page.locator("#roll").click()
    expect(page.locator(".fresh .die").first).to_have_css("animation-name", animation)


def test_a_turn_works_without_script(new_browser):
    page = new_browser(java_script_enabled=False, **PHONE)
    start(page, "/yahtzee/", ["person"])
    page.locator("#roll").click()
    page.locator(".hand-of-dice label").first.click()
    page.locator("#roll").click()
    expect(page.get_by_label("Hold die 1")).to_be_checked()
    page.locator("#box-chance").click()
    expect(page.get_by_text("turn 2 of 13")).to_be_visible()


def test_the_last_box_is_taken_back_before_the_results_open(page):
    start(page, "/yahtzee/", ["person"])
    for category in CATEGORIES:
        send(page, action="roll", version=page.request.get(api_address(page)).json()["version"])
        if category != "chance":
            game = page.request.get(api_address(page)).json()
            send(page, category=next(iter(game["view"]["boxes"])), version=game["version"])
    page.locator(".offer").click()
    page.locator("#take-back").click()
    expect(page.locator("#roll")).to_contain_text("2 left")
    page.wait_for_timeout(4500)
    assert "/play/" in page.url


def api_address(page):
    return "/api/v1" + page.locator("#live").get_attribute("data-address").rstrip("/")


@pytest.mark.parametrize("script", [True, False])
def test_on_a_phone_the_coachs_answer_and_its_errors_are_in_view(new_browser, script):
    page = new_browser(refusals=[400], java_script_enabled=script, **PHONE)
    page.goto("/yahtzee/coach/?used=ones&upper=3")
    page.get_by_label("Twos").check()
    page.locator("#ask").click()
    page.wait_for_url("**used=twos**")
    expect(page.locator("tr.won")).to_be_in_viewport(ratio=1)
    page.get_by_label("Upper subtotal").fill("50")
    page.locator("#ask").click()
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)


def test_a_friend_joins_by_their_name_hears_of_the_rematch_and_deletes_it(new_browser):
    ann, bo = new_browser(), new_browser(**PHONE)
    address = start(ann, "/highcard/", ["person", "friend"], deck="1-6")
    bo.goto(address)
    bo.get_by_role("button", name="I am Bo").click()
    bo.locator("#flip-1").wait_for()
    for seat in (0, 1):
        send(ann, seat=seat, to="top")
    bo.wait_for_url("**/saved/**")
    ann.get_by_role("button", name="Play again").click()
    bo.get_by_role("button", name="Join the rematch").click()
    bo.wait_for_url("**/play/**")
    assert bo.url == ann.url != address

    bo.locator("#open-menu").click()
    bo.get_by_role("button", name="Delete this game", exact=True).click()
    bo.get_by_role("button", name="Yes, delete this game").click()
    expect(bo.get_by_text("Deleted.")).to_be_visible()
    expect(ann.get_by_text("Open seat", exact=True)).to_be_visible()
