import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("script", [True, False], ids=["with script", "without"])
def test_walk_to_a_river_on_a_phone_and_back(new_browser, script):
    page = new_browser(java_script_enabled=script, **PHONE)
    page.goto("/poker/solver/")
    turn = page.get_by_role("heading", level=2)
    page.locator("#cell-KK").click()
    expect(page.locator("#combos tbody tr")).to_have_count(3)
    for action, news in (("Bet", "In position to act"), ("Call", "Choose the river card")):
        page.get_by_role("button", name=re.compile(f"^{action}")).click()
        expect(turn).to_have_text(news)
    page.locator(".next-card").get_by_role("button", name="ace of hearts").click()
    expect(page.get_by_text("This river was solved again")).to_be_visible()
    assert not script or fits(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the strategy").click()
    assert download.value.path().read_text("utf-8-sig").startswith("Combo,Weight,Equity,EV,Check")
    page.get_by_role("button", name="IP: call").click()
    expect(turn).to_have_text("In position to act")


def test_the_grid_goes_by_the_arrow_keys(page):
    page.goto("/poker/solver/?cell=AA")
    page.locator("#cell-AA").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#combos thead th").first).to_have_text("KK")
    expect(page.locator("#cell-KK")).to_be_focused()


def test_paint_a_range_start_a_long_solve_stop_it_and_play_it(page):
    page.goto("/poker/solver/")
    page.get_by_text("Change the spot").click()
    page.get_by_label("2. In position").fill("QQ+")
    expect(page.locator("[data-hand='QQ']")).to_have_attribute("aria-pressed", "true")
    page.locator("[data-hand='AKs']").click()
    expect(page.get_by_label("2. In position")).to_have_value("QQ+,AKs")
    page.get_by_label("The board").fill("Qs 9s 4s")
    page.get_by_role("button", name="Small", exact=True).click()
    expect(page.get_by_label("Flop bets")).to_have_value("33%")
    page.get_by_label("Target").fill("0.001")
    page.get_by_label("Target").press("Enter")
    page.get_by_role("button", name="Start solving").click()
    expect(page.get_by_role("img", name="Exploitability after each check")).to_be_visible(timeout=90_000)
    page.get_by_role("button", name="Stop and keep the answer").click()
    expect(page.get_by_text("Stopped early")).to_be_visible()
    page.get_by_role("button", name="Play this spot").click()
    expect(page.get_by_text("You are first to act")).to_be_visible()
    while not page.locator("#next-hand").count():
        before = page.url
        page.keyboard.press("1")
        page.wait_for_url(lambda url, before=before: url != before)
    expect(page.locator(".verdicts tbody tr").first).to_contain_text("Check")
