"""Save takes what the person sees, with and without JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE


@pytest.fixture(params=[True, False], ids=["script", "no script"])
def page(new_browser, request):
    return new_browser(refusals=[400], java_script_enabled=request.param, **PHONE)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def save_range(page, name):
    if not page.get_by_label("A name for").is_visible():
        page.get_by_text("Saved ranges").click()
    page.get_by_label("A name for").fill(name)
    button(page, "Save the range").click()


@pytest.mark.parametrize(
    ("address", "field", "typed", "shown"),
    [
        ("/poker/showdown/", "Cards of player 2", "Qs Qd", "Three Queens"),
        ("/poker/pots/", "Name of player 1", "Zelda", "Zelda"),
        ("/yahtzee/score/", "The dice", "66666", "Yahtzee Most points"),
    ],
)
def test_save_after_an_edit_saves_the_edit(page, address, field, typed, shown):
    page.goto(address)
    expect(page.locator("table").first).not_to_contain_text(shown)
    page.get_by_label(field, exact=True).fill(typed)
    page.get_by_label("A title").fill("Friday")
    button(page, "Save").click()
    page.wait_for_url("**/saved/*/")
    expect(page.get_by_text("This address is permanent")).to_be_in_viewport()
    expect(page.get_by_role("heading", level=1)).to_have_text("Friday")
    expect(page.locator("table").first).to_contain_text(shown)


def test_a_refused_edit_saves_nothing_and_keeps_the_title(page):
    page.goto("/poker/showdown/")
    page.get_by_label("Cards of player 2").fill("Qs Zd")
    page.get_by_label("A title").fill("Friday")
    button(page, "Save").click()
    expect(page.get_by_text("“Zd” is not a card")).to_be_in_viewport()
    page.get_by_label("Cards of player 2").fill("Qs Qd")
    button(page, "Judge").click()
    expect(page.get_by_label("A title")).to_have_value("Friday")
    assert "hand=Qs+Qd" in page.url
    page.goto("/saved/")
    expect(page.get_by_text("Nothing saved yet")).to_be_visible()


@pytest.mark.parametrize("tool", ["dealtoriver/6", "dealtowinninghand/6?handname=pair"])
def test_a_dealing_page_says_that_save_keeps_the_deal_shown(page, tool):
    page.goto(f"/poker/holdem/cash/{tool}")
    shown, note = page.locator(".results").inner_text(), page.get_by_text("Save keeps the one shown")
    expect(note).to_be_hidden()
    page.get_by_label("Players").select_option("3")
    expect(note).to_be_visible()
    button(page, "Save").click()
    page.wait_for_url("**/saved/*/")
    expect(page.locator(".results")).to_have_text(shown, use_inner_text=True)


def test_a_range_is_saved_as_edited_and_is_lost_only_after_asking(page):
    page.goto("/poker/equity/?range=AA&range=KK&range=QQ")
    page.get_by_text("Saved ranges").click()
    page.get_by_label("Player", exact=True).fill("1")
    page.get_by_label("Player 1", exact=True).fill("T9s")
    page.get_by_label("Player 3", exact=True).fill("JJ")
    save_range(page, "")
    expect(page.get_by_text("Give the range a name")).to_be_in_viewport()
    save_range(page, "Mine")
    expect(page.get_by_text("Player 1's range is saved as “Mine”")).to_be_in_viewport()

    page.get_by_label("Player 1", exact=True).fill("55")
    save_range(page, "Mine")
    expect(page.get_by_text("It holds T9s")).to_be_in_viewport()
    button(page, "Keep it").click()
    expect(page.get_by_text("It holds")).to_be_hidden()
    save_range(page, "Mine")
    button(page, "Replace it").click()
    expect(page.get_by_text("is saved as")).to_be_visible()

    page.reload()
    page.get_by_text("Saved ranges").click()
    button(page, "Delete Mine").click()
    expect(page.get_by_text("It holds 55")).to_be_in_viewport()
    page.get_by_label("The board", exact=True).press("Enter")
    expect(page.get_by_text("It holds")).to_be_hidden()
    page.reload()
    page.get_by_text("Saved ranges (1)").click()
    button(page, "Delete Mine").click()
    button(page, "Delete for good").click()
    expect(page.get_by_text("“Mine” is deleted")).to_be_in_viewport()


def test_the_chosen_row_is_followed_when_another_is_removed(new_browser):
    page = new_browser()
    page.goto("/poker/equity/?range=AA&range=KK&range=QQ&range=JJ")
    page.get_by_text("Saved ranges").click()
    page.get_by_label("Player", exact=True).fill("2")
    button(page, "Remove player 1").click()
    expect(page.get_by_text("To save: KK")).to_be_visible()
    page.get_by_label("A name for").fill("Kings")
    page.keyboard.press("Enter")
    expect(page.locator("#kept")).to_contain_text("Kings KK")
