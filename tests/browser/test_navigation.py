"""The bar at the top of every page, the home page's games, and the way from a table to a review and back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.poker.histories.samples import STARS

GROUPS = ["Play", "Tools", "Study"]


def menu(page, name):
    return page.locator(".masthead summary", has_text=name)


@pytest.mark.parametrize("size", [PHONE, {}], ids=["360", "wide"])
def test_the_bar_is_one_line(new_browser, size):
    page = new_browser(**size)
    page.goto("/poker/equity/")
    assert page.locator(".masthead").bounding_box()["height"] <= 48
    expect(page.locator(".masthead summary")).to_have_text(GROUPS)
    expect(menu(page, "Tools")).to_have_attribute("aria-current", "true")


@pytest.mark.parametrize("script", [True, False], ids=["with script", "without"])
def test_the_menus_work_by_keyboard(new_browser, script):
    page = new_browser(java_script_enabled=script)
    page.goto("/")
    menu(page, "Play").focus()
    for key in ("Tab", "Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text("Who won?")
    expect(page.locator(".masthead details[open]")).to_have_count(0)


def test_a_menu_closes_on_escape_and_on_a_click_elsewhere(page):
    page.goto("/")
    opened = page.locator(".masthead details[open]")
    menu(page, "Play").click()
    menu(page, "Study").click()
    expect(opened).to_have_count(1)
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(opened).to_have_count(0)
    expect(menu(page, "Study")).to_be_focused()
    menu(page, "Play").click()
    page.mouse.click(5, 400)
    expect(opened).to_have_count(0)


def test_large_text_on_a_phone_stays_on_the_screen(new_browser):
    page = new_browser(**PHONE)
    # The browser's own setting, which media queries follow too.
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.goto("/")
    expect(page.locator("html")).to_have_css("font-size", "32px")
    for name in GROUPS:
        menu(page, name).click()
        for entry in page.locator(".sections :is(a, summary):visible").all():
            box = entry.bounding_box()
            assert 0 <= box["x"] <= box["x"] + box["width"] <= 360
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_phone_shows_every_game_without_scrolling(new_browser):
    page = new_browser(**PHONE)
    page.goto("/")
    for name in ("Play against bots", "Play against a bot", "Play High Card"):
        expect(page.get_by_role("button", name=name, exact=True)).to_be_in_viewport()


@pytest.mark.parametrize("game", ["Poker", "Yahtzee", "High Card"])
def test_a_game_with_friends_starts_in_one_click_and_waits_on_the_home_page(page, game):
    page.goto("/")
    page.get_by_role("button", name=re.compile(f"Play with friends.*{game}")).click()
    page.wait_for_url("**/play/*/")
    address = page.url
    page.goto("/")
    page.locator("#in-progress").get_by_role("link", name=re.compile("Guest.*seats? open")).click()
    page.wait_for_url(address)


def test_a_review_opens_in_view_on_a_phone_and_leads_back_to_the_table(new_browser):
    page = new_browser(**PHONE)
    page.goto("/")
    page.get_by_role("button", name="Play against bots").click()
    page.wait_for_url("**/play/*/")
    table = page.url
    # An imported hand is the same every time, where a dealt one may give the player no decision.
    page.goto("/poker/hands/imports/")
    page.get_by_text("Paste hands instead").click()
    page.get_by_label("Pasted hands").fill(STARS)
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="See these hands").click()
    page.wait_for_url("**/poker/hands/?*")
    hand = page.locator("tbody a").first.get_attribute("href").partition("?")[0]

    page.goto(f"{hand}?review=yes&table={table.split('/')[-2]}")
    expect(page.locator(".mix .your-choice").first).to_be_in_viewport()
    page.get_by_role("link", name="Deal", exact=True).click()
    page.wait_for_url("**step=0")
    page.get_by_role("link", name="Back to the table").click()
    page.wait_for_url(table)


def test_the_later_of_two_clicks_wins_though_the_earlier_is_answered_last(page):
    page.goto("/")
    held = []
    page.route("**/saved/", lambda route: held.append(route))
    page.get_by_role("link", name="Saved").click()
    page.get_by_role("link", name="Account").click()
    page.wait_for_url("**/account/")
    with page.expect_event("requestfinished"):
        held[0].continue_()
    page.wait_for_timeout(200)
    assert "Saved" not in page.get_by_role("heading", level=1).inner_text()


def test_the_address_follows_a_link_that_is_redrawn_before_its_answer_comes(page):
    page.goto("/")
    held = []
    page.route("**/saved/", lambda route: held.append(route))
    page.get_by_role("link", name="Saved").click()
    page.evaluate("htmx.swap(document.body, document.body.innerHTML, {swapStyle: 'innerHTML'})")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Saved")
    assert page.url.endswith("/saved/")
