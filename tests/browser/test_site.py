import pytest
from playwright.sync_api import expect

from games.lobby.registry import all_games
from tests.browser.conftest import ADMIN_PASSWORD, PHONE

LONG_NAME = "W" * 40


def test_a_policy_violation_would_fail_a_test(new_browser):
    page = new_browser()
    page.goto("/")
    with page.expect_console_message():
        page.evaluate("document.body.insertAdjacentHTML('beforeend', '<p style=\"color: red\">')")
    assert "Content Security Policy" in new_browser.faults[0]
    page.close()
    new_browser.faults.clear()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_fits_a_phone(new_browser, scheme):
    page = new_browser(refusals=[404], color_scheme=scheme, **PHONE)
    tools = [tool.url for game in all_games() for tool in game.tools]
    crowded = [
        "/poker/holdem/cash/dealtoriver/23",
        f"/poker/showdown/?board=AsKsQs&hand=2c2d&name={LONG_NAME}&hand=3c4d",
    ]
    for address in ["/", "/saved/", "/token/", "/api/v1/docs", "/nowhere", *tools, *crowded]:
        page.goto(address)
        expect(page.get_by_role("navigation", name="Site")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address


def test_the_home_page_starts_each_tool_in_one_click(page):
    for tool in (tool for game in all_games() for tool in game.tools):
        page.goto("/")
        page.locator(f"main a[href='{tool.url}']").click()
        expect(page.get_by_role("heading", level=1)).to_have_text(tool.name)


def test_the_theme_and_the_four_colour_deck_are_remembered(page):
    def looks():
        return page.evaluate(
            "[getComputedStyle(document.body).backgroundColor,"
            " getComputedStyle(document.querySelector('.card.clubs')).color]"
        )

    page.goto("/poker/rankings/")
    before = looks()
    page.get_by_role("button", name="Dark theme").click()
    page.get_by_role("button", name="Four-colour deck").click()
    page.reload()
    assert all(new != old for new, old in zip(looks(), before, strict=True))


def test_the_admin_draws_cards(page):
    page.goto("/poker/showdown/")
    page.get_by_label("A title").fill("For the host")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/saved/*/")

    page.goto("/admin/lobby/savedgame/")
    page.get_by_label("Username").fill("host")
    page.get_by_label("Password").fill(ADMIN_PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("link", name="For the host").click()
    expect(page.get_by_role("img", name="king of spades")).to_have_css("width", "30px")
