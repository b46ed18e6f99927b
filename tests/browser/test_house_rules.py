import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.small_games import expect_in_view, join, send, start

CENTS = {"small_blind": "0.10", "big_blind": "0.20", "buy_in": "20"}


def whose_turn(*pages):
    pages[0].locator(".acting").wait_for()
    pages[1].locator(".acting").wait_for()
    return sorted(pages, key=lambda page: not page.locator("#call").count())


def test_a_home_game_is_set_up_bought_into_and_run_twice(new_browser):
    ann, bo = new_browser(**PHONE), new_browser()
    ann.goto("/poker/tables/")
    ann.get_by_role("link", name="Home game").click()
    expect(ann.get_by_label("Big blind", exact=True)).to_have_value("0.20")
    ann.get_by_role("button", name="Open the table").click()
    join(bo, ann.get_by_label("Link for your friends").input_value(), "Bo")
    for page in (ann, bo):
        page.get_by_label("10.00 to 40.00").first.fill("12.5")
        page.get_by_role("button", name="Buy in").click()

    first, second = whose_turn(ann, bo)
    first.get_by_label("Amount, from 0.40 to 12.50").fill("12,5")
    expect(first.locator("#raise")).to_have_text("Raise to 12.50")
    first.wait_for_timeout(600)
    first.locator("#raise").click()
    second.get_by_role("button", name="Call 12.30, all-in").click()
    for page in (first, second):
        page.get_by_role("button", name="Run it twice").click()
    ann.get_by_role("button", name="Who wins what").click(timeout=20_000)
    expect(ann.locator("#why")).to_contain_text("on the second board")


def test_an_amount_in_big_blinds_is_sent_in_cents(new_browser):
    ann, bo = new_browser(), new_browser()
    join(bo, start(ann, "/poker/tables/", ["person", "friend"], **CENTS), "Bo")
    first, second = whose_turn(ann, bo)
    first.locator("#open-menu").click()
    first.get_by_role("button", name="Amounts in big blinds").click()
    first.keyboard.press("Escape")
    first.get_by_label("Amount, from").fill("3.5")
    first.keyboard.press("Enter")
    expect(second.locator("#call")).to_contain_text("Call 0.50")


def test_the_host_changes_the_game_at_the_table(new_browser):
    ann, bo = new_browser(), new_browser()
    join(bo, start(ann, "/poker/tables/", ["person", "friend"]), "Bo")
    ann.locator("#open-menu").click()
    ann.get_by_text("Change the rules").click()
    ann.get_by_role("combobox", name="Game").select_option("omaha")
    ann.get_by_role("button", name="Use these from the next hand").click()
    expect(bo.locator("#rules")).to_contain_text("Pot-limit Omaha")
    send(whose_turn(ann, bo)[0], action="fold")
    expect(bo.locator(".mine .hole .card")).to_have_count(4, timeout=10_000)


@pytest.mark.parametrize("width", [320, 360])
def test_ten_at_omaha_with_two_boards_fit_a_phone(new_browser, width):
    page = new_browser(viewport={"width": width, "height": 740})
    rules = {"variant": "omaha", "bomb_pot_every": 1, "bomb_pot_boards": 2}
    start(page, "/poker/tables/", ["person", *["casual"] * 9], **rules)
    send(page, request="instant")
    page.locator("#call").wait_for()
    page.wait_for_timeout(800)  # The cards are still being dealt.
    expect_in_view(page, ".mine .hole", ".boards", "#call")
