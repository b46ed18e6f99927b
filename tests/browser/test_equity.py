import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def cell(page, hand):
    return page.locator(f"[data-hand='{hand}']")


def test_the_grid_and_the_text_keep_in_step(page):
    page.goto("/poker/equity/")
    text = page.get_by_label("Player 2", exact=True)
    text.fill("KK+, AKs:50%")
    expect(cell(page, "AKs")).to_have_attribute("aria-pressed", "mixed")
    expect(page.get_by_text("16 combos")).to_be_visible()

    cell(page, "AKs").hover()
    page.mouse.down()
    for hand in ("AQs", "AJs"):
        cell(page, hand).hover()
    page.mouse.up()
    expect(text).to_have_value("KK+,AJs+")

    cell(page, "KK").focus()
    for key in ("Space", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(text).to_have_value("AA,QQ,AJs+")

    page.locator("#share").fill("1")
    expect(text).to_have_value("KK+")


def test_a_phone_paints_by_touch_picks_a_board_and_saves_a_range(new_browser):
    page = new_browser(has_touch=True, **PHONE)
    page.goto("/poker/equity/?range=AsAd&range=KK")
    cell(page, "QQ").tap()
    expect(page.get_by_label("Player 2", exact=True)).to_have_value("KK-QQ")
    for card in ("2c", "7d", "9h"):
        page.locator(f"[data-card='{card}']").tap()
    page.get_by_text("Saved ranges").tap()
    page.get_by_label("A name for").fill("Big pairs")
    page.get_by_role("button", name="Save the range").tap()
    expect(page.get_by_role("heading", name="Player 2, after each next card")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_label("Player 1", exact=True).focus()
    page.get_by_role("button", name="Use Big pairs").tap()
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("KK-QQ")


def test_a_deal_loads_its_equities_and_links_to_the_calculator(page):
    page.goto("/poker/showdown/?board=2h7h9c&hand=AhKh&hand=QsQd")
    page.get_by_role("link", name="Before the flop").click()
    expect(page.get_by_text("46.21%")).to_be_visible()


def swipe(page, start, end):
    """Draw a finger from the middle of one cell to the middle of another."""
    start.scroll_into_view_if_needed()
    (x, y), (to_x, to_y) = (
        (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for box in (start.bounding_box(), end.bounding_box())
    )
    send = page.context.new_cdp_session(page).send
    for step in range(11):
        point = {"x": x + (to_x - x) * step / 10, "y": y + (to_y - y) * step / 10}
        send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if step else "touchStart", "touchPoints": [point]},
        )
    send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_scrolls_over_the_grid_unless_it_is_asked_to_paint(new_browser):
    page = new_browser(has_touch=True, **PHONE)
    page.goto("/poker/equity/?range=2s2d&range=KK")
    text = page.get_by_label("Player 2", exact=True)
    expect(cell(page, "KK")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Paint by dragging").check()
    swipe(page, cell(page, "AKs"), cell(page, "AJs"))
    expect(text).to_have_value("KK,AJs+")

    page.get_by_label("Paint by dragging").uncheck()
    before = page.evaluate("scrollY")
    swipe(page, cell(page, "A5o"), cell(page, "AQo"))
    expect(page.locator("[data-hand][aria-pressed='true']")).to_have_count(4)
    assert page.evaluate("scrollY") > before
    expect(text).to_have_value("KK,AJs+")


def test_the_count_of_combos_follows_the_board_and_the_other_hands(page):
    page.goto("/poker/equity/?range=QsQd&range=AA,KK")
    page.get_by_label("The board", exact=True).fill("Ah 7c 2d")
    expect(page.locator("#range-rows")).to_contain_text("9 of 12 combos")
    page.get_by_label("Player 1", exact=True).fill("KsKd")
    expect(page.locator("#range-rows")).to_contain_text("4 of 12 combos")


@pytest.mark.parametrize("script", [True, False])
def test_saving_a_range_stays_by_its_button(new_browser, script):
    page = new_browser(java_script_enabled=script, **PHONE)
    page.goto("/poker/equity/?range=AA&range=KK&board=2c7d9h")
    page.get_by_text("Saved ranges").click()
    page.get_by_label("A name for").fill("Mine")
    before = page.locator("#kept").bounding_box()["y"]
    page.get_by_role("button", name="Save the range").click()
    expect(page.get_by_text("is saved as “Mine”")).to_be_in_viewport()
    if script:
        assert page.locator("#kept").bounding_box()["y"] == pytest.approx(before, abs=60)


def test_omaha_is_chosen_picked_and_answered_on_the_narrowest_phone(new_browser):
    page = new_browser(viewport={"width": 320, "height": 640})
    page.goto("/poker/equity/")
    page.get_by_role("link", name="Omaha").click()
    expect(page.get_by_text("for Hold'em only")).to_be_visible()
    page.get_by_role("button", name="Add a player").click()
    for card in ("2c", "2d", "3c", "3d", "Qc", "7c", "4d"):
        page.locator(f"[data-card='{card}']").click()
    expect(page.get_by_label("Player 3", exact=True)).to_have_value("2c 2d 3c 3d")
    page.get_by_role("button", name="Calculate").click()
    expect(page.get_by_role("heading", name="Player 3, after each next card")).to_be_visible()
    assert "variant=omaha" in page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
