import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE


@pytest.mark.parametrize("javascript", [True, False])
def test_deal_save_step_rename_and_delete(new_browser, javascript):
    page = new_browser(java_script_enabled=javascript)
    page.goto("/poker/holdem/cash/dealtoriver/10")
    page.get_by_label("Players").select_option("4")
    page.get_by_role("button", name="Deal again").click()
    expect(page.locator(".seat")).to_have_count(4)
    verdict = page.locator(".middle p").inner_text()

    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/saved/*/")
    expect(page.locator(".middle p")).to_have_text(verdict)
    page.get_by_role("link", name="Flop").first.click()
    expect(page.locator(".middle [role=img]")).to_have_count(3)

    page.get_by_label("Title").fill("Friday")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Friday")
    page.get_by_role("button", name="Delete this game", exact=True).click()
    page.get_by_role("button", name="Yes, delete this game").click()
    expect(page.get_by_text("Nothing saved yet")).to_be_visible()


def test_back_returns_to_the_same_deal_and_copy_copies_it(new_browser):
    page = new_browser(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/poker/holdem/cash/dealtoriver/6")
    page.get_by_role("button", name="Deal again").click()
    page.wait_for_url(re.compile("seed="))
    first, table = page.url, page.locator(".results").inner_text()
    page.get_by_role("button", name="Deal again").click()
    expect(page).not_to_have_url(first)
    page.go_back()
    expect(page.locator(".results")).to_have_text(table, use_inner_text=True)
    page.wait_for_load_state()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == first


def test_the_arrow_keys_step_through_a_saved_deal(page):
    page.goto("/poker/showdown/")
    page.get_by_role("button", name="Save").click()
    for key, step in (
        ("ArrowLeft", "Showdown"),
        ("ArrowLeft", "River"),
        ("ArrowRight", "Turn"),
        ("Tab", "River"),
    ):
        expect(page.locator("[aria-current=step]")).to_have_text(step)
        page.keyboard.press(key)


def test_picking_cards_on_a_phone_fills_the_board_then_each_hand(new_browser):
    page = new_browser(**PHONE)
    page.goto("/poker/showdown/")
    page.get_by_role("button", name="Clear").click()
    for card in ["As", "Kd", "2c", "2c", "9h", "8c", "3d", "Ah", "Qc", "Ad", "Jc", "5s", "4s", "7h", "6h"]:
        page.locator(f"[data-card='{card}']").click()
    expect(page.get_by_label("The board", exact=True)).to_have_value("As Kd 9h 8c 3d")
    expect(page.get_by_label("Cards of player 4")).to_have_value("7h 6h")
    page.get_by_role("button", name="Judge").click()
    expect(page.locator(".middle p")).to_have_text("Player 1 wins with a Pair of Aces")
    expect(page.locator(".middle p")).to_be_in_viewport()


def test_a_refusal_is_shown_with_what_was_typed(new_browser):
    page = new_browser(refusals=[400], **PHONE)
    page.goto("/poker/showdown/")
    page.get_by_label("Cards of player 3").fill("j♦ 2c")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The jack of diamonds (Jd) is given twice")).to_be_in_viewport()
    expect(page.locator("[aria-invalid]")).to_have_value("j♦ 2c")
