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
