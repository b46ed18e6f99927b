from playwright.sync_api import expect

from tests.browser.conftest import PHONE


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
    expect(page.get_by_text("Points to come")).to_be_visible()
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


def test_a_scorepad_for_six_fits_a_phone(new_browser):
    page = new_browser(**PHONE)
    page.goto("/yahtzee/scorepad/")
    for _ in range(4):
        page.get_by_role("button", name="Add a player").click()
    page.get_by_role("button", name="Start").click()
    page.get_by_role("link", name="Enter Large straight for Player 6").click()
    page.get_by_role("button", name="40").click()
    expect(page.get_by_role("row", name="Total 0")).to_contain_text("40")
    for face in "33355":
        page.locator(f"#face-{face}").click()
    page.get_by_role("button", name="Score 25 in Full house").click()
    expect(page.get_by_text("Player 1 scores 25").first).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Player 6 scores 40").first).to_be_visible()
    assert page.evaluate("[...document.querySelectorAll('html, .sheet')].every(e => e.scrollWidth <= 360)")


def test_the_arrow_keys_reach_a_box(page):
    page.goto("/")
    page.get_by_role("button", name="Play against a bot", exact=True).click()
    page.locator("#roll").click()
    page.locator("#box-ones").wait_for()
    page.keyboard.press("ArrowUp")
    expect(page.locator("#box-chance")).to_be_focused()
