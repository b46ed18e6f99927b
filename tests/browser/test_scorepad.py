import re

import pytest
from playwright.sync_api import expect

from games.yahtzee.engine import CATEGORIES
from tests.browser.conftest import PHONE
from tests.browser.small_games import double_tap, expect_in_view, join, send, start, wait_for_script
from tests.browser.test_yahtzee import ANSWERS, totals

PAD = "/yahtzee/scorepad/"


def keys(page):
    return page.locator(".keypad button")


def write(page, cell, points):
    page.get_by_role("link", name=cell).click()
    page.locator(f'.keypad button[value="{points}"]').click()
    expect(page.locator(".keypad")).to_have_count(0)
    page.wait_for_timeout(500)  # Or the next tap may be taken for the second half of a double tap.


@pytest.mark.parametrize("variant", ["yahtzee", "yatzy"])
@pytest.mark.parametrize("players", [2, 6, 12])
def test_the_whole_card_is_on_one_phone_screen(new_browser, variant, players):
    page = new_browser(**PHONE)
    start(page, PAD, ["person"] * players, variant=variant)
    expect_in_view(page, ".scorecard", "#turn")
    assert page.locator(".live-card .sheet").evaluate("each => each.scrollHeight - each.clientHeight") == 0
    box = page.locator("#cell-0-ones").bounding_box()
    assert min(box["width"], box["height"]) >= 23


@pytest.mark.parametrize("script", [True, False])
def test_tap_a_box_tap_its_score_change_it_and_undo(new_browser, script):
    page = new_browser(java_script_enabled=script, **PHONE)
    start(page, PAD, ["person", "person"])
    page.get_by_role("link", name="Enter Threes for Bo").click()
    expect(keys(page)).to_have_text([re.compile(rf"^\s*{points}\b") for points in range(0, 16, 3)])
    page.get_by_role("link", name="Cancel").click()
    page.wait_for_timeout(500)
    write(page, "Enter Threes for Bo", 9)
    write(page, "Enter Chance for Ann", 22)
    write(page, "change Threes for Bo", 12)
    expect(totals(page)).to_have_text(["22", "12"])
    page.get_by_role("button", name="Undo the change to Bo's Threes").click()
    expect(totals(page)).to_have_text(["22", "9"])
    expect(page.locator("#undo")).to_have_text("Undo Ann's 22 in Chance")


def test_a_box_by_keyboard(page):
    start(page, PAD, ["person"])
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(keys(page).first).to_be_focused()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(totals(page)).to_have_text(["6"])
    expect(page.locator("#cell-0-twos")).to_be_focused()


def test_a_keypad_that_was_open_when_the_page_loaded_gives_the_focus_back(page):
    page.goto(start(page, PAD, ["person"]) + "?seat=0&box=twos")
    wait_for_script(page)
    page.keyboard.press("Enter")
    expect(page.locator("#cell-0-twos")).to_be_focused()


@pytest.mark.parametrize("script", [True, False])
def test_a_quick_tap_writes_the_player_and_the_dice_as_they_now_stand(new_browser, script):
    page = new_browser(java_script_enabled=script, **PHONE)
    start(page, PAD, ["person", "person"])
    page.get_by_text("Dice", exact=True).click()
    page.get_by_label("The dice").fill("33355")
    page.locator("#offer").click()
    page.locator("#box-chance").wait_for()
    page.route("**dice=*", lambda route: None)  # The page never learns of the change.
    page.route_web_socket("**/socket/*", lambda socket: None)
    page.get_by_label("The dice").fill("66654")
    page.get_by_label("Whose dice").select_option(label="Bo")
    page.locator("#box-chance").click()
    expect(totals(page)).to_have_text(["0", "27"], timeout=10_000)


@ANSWERS
def test_a_double_tap_undoes_once(page, slow):
    start(page, PAD, ["person"])
    send(page, seat=0, category="full_house", points=25)
    send(page, seat=0, category="yahtzee", points=50)
    expect(totals(page)).to_have_text(["75"])
    assert double_tap(page, "#undo", slow=slow) == 1
    expect(totals(page)).to_have_text(["25"])


@ANSWERS
def test_a_double_tap_on_a_score_opens_no_other_box(page, slow):
    start(page, PAD, ["person"])
    page.get_by_role("link", name="Enter Chance for Ann").click()
    keys(page).first.wait_for()
    page.wait_for_timeout(500)
    assert double_tap(page, '.keypad button[value="22"]', slow=slow) == 1
    expect(totals(page)).to_have_text(["22"])
    expect(keys(page)).to_have_count(0)


def test_two_phones_write_on_one_pad_and_neither_loses_what_it_was_entering(new_browser):
    ann, bo = new_browser(**PHONE), new_browser(**PHONE)
    join(bo, start(ann, PAD, ["person", "friend", "person"]), "Bo")
    ann.get_by_text("Dice", exact=True).click()
    ann.get_by_label("Whose dice").select_option(label="Cy")
    ann.get_by_label("The dice").fill("333")
    write(bo, "Enter Full house for Bo", 25)
    expect(totals(ann)).to_have_text(["0", "25", "0"])
    expect(ann.get_by_label("The dice")).to_have_value("333")

    bo.get_by_role("link", name="Enter Chance for Bo").click()
    for _ in range(2):
        ann.locator("#face-5").click()
    ann.locator("#box-threes").click()
    expect(totals(bo)).to_have_text(["0", "25", "9"])
    expect(ann.get_by_label("The dice")).to_have_value("")

    on_its_way = []
    bo.route("**/play/*/", lambda route: on_its_way.append(route), times=1)
    bo.locator('.keypad button[value="17"]').click()
    send(ann, seat=0, category="yahtzee", points=50)
    expect(totals(bo)).to_have_text(["50", "25", "9"])
    on_its_way[0].continue_()
    expect(totals(ann)).to_have_text(["50", "42", "9"])


def test_wrong_dice_are_refused_and_kept(new_browser):
    page = new_browser(**PHONE)
    start(page, PAD, ["person"])
    page.get_by_text("Dice", exact=True).click()
    page.get_by_label("The dice").fill("12347")
    page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("not 7")
    expect_in_view(page, "#refusal")
    expect(page.get_by_label("The dice")).to_have_value("12347")
    expect(page.get_by_label("The dice")).to_be_focused()


def test_the_last_box_is_seen_before_the_results_where_it_can_still_be_changed(page):
    start(page, PAD, ["person"])
    for category in CATEGORIES[:-1]:
        send(page, seat=0, category=category, points=0)
    write(page, "Enter Chance for Ann", 22)
    expect(page.locator("#turn")).to_contain_text("Ann scores 22 points")
    page.wait_for_url("**/saved/**")
    page.get_by_role("link", name="change Sixes for Ann").click()
    page.locator('.keypad button[value="30"]').click()  # So soon, it is the second half of a double tap.
    page.wait_for_timeout(600)
    page.locator('.keypad button[value="18"]').click()
    expect(page.get_by_text("Ann scores 40 points")).to_be_visible()


def test_names_are_offered_again(page):
    start(page, PAD, ["person"] * 3)
    start(page, PAD, ["person"])
    page.goto(PAD)
    expect(page.get_by_role("button", name="Add Ann")).to_be_disabled()
    page.get_by_role("button", name="Add Cy").click()
    page.get_by_label("Yatzy").check()
    expect(page.get_by_label("An extra Yahtzee")).to_be_hidden()
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".scorecard .called")).to_have_text(["Ann", "Cy"])
    expect(page.get_by_role("button", name="Two pairs")).to_be_visible()


def test_a_pad_keeps_the_screen_awake_and_only_a_pad(page):
    page.add_init_script(
        """window.locks = [];
        WakeLock.prototype.request = async () => {
            const lock = { released: false, release: async () => void (lock.released = true) };
            locks.push(lock);
            return lock;
        };"""
    )
    start(page, PAD, ["person"])
    assert page.evaluate("locks.map(lock => lock.released)") == [False]
    page.get_by_role("link", name="Saved").click()
    page.get_by_role("heading", name="Saved").first.wait_for()
    assert page.evaluate("locks.map(lock => lock.released)") == [True]


def test_the_pad_has_a_manifest_that_the_browser_accepts_however_it_was_reached(page):
    page.goto("/")
    page.locator(f'main a[href="{PAD}"]').first.click()
    expect(page.locator("head link[rel=manifest]")).to_have_count(1)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], page.url)
    for icon in found["manifest"]["icons"]:
        width = int.from_bytes(page.request.get(icon["url"]).body()[16:20])
        assert icon["sizes"] == f"{width}x{width}"


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("variant", ["yahtzee", "yatzy"])
def test_a_blank_card_prints_on_one_page(page, variant, paper):
    page.goto(f"{PAD}blank/?variant={variant}")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
