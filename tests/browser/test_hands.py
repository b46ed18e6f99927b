import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.poker.histories.samples import NOW, STARS, log, many
from tests.poker.test_leak_pages import STRONG, WEAK, folded_buttons

DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.txt"));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def test_drop_a_file_find_the_biggest_loss_and_step_through_it(new_browser):
    page = new_browser(**PHONE)
    page.goto("/poker/hands/")
    page.evaluate(DROP, many(3) + STARS.replace("Dealt to Ann [Ah Kh]", "Dealt to Zoë [Ks Qs]"))
    page.get_by_role("link", name="See these hands").click()
    page.get_by_role("link", name="Biggest loss").click()
    expect(page.get_by_role("link", name="Biggest loss")).to_have_attribute("aria-current", "true")
    expect(page.locator("tbody tr").first).to_contain_text("−$17.00")
    page.locator("tbody a").first.click()
    page.wait_for_url(re.compile(r"/poker/hands/\d+/"))
    page.get_by_role("link", name="Deal", exact=True).click()
    for news in ("The cards are dealt", "Ann raises to 3.00", "Bo folds"):
        expect(page.locator("[data-status]")).to_have_text(news)
        page.keyboard.press("ArrowRight")
    for address in (page.url, "/poker/hands/statistics/", "/poker/hands/opponents/"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_phone_shows_statistics_two_to_a_row(new_browser):
    page = new_browser(**PHONE)
    page.goto("/poker/hands/")
    page.evaluate(DROP, many(3))
    page.get_by_role("link", name="Their statistics").click()
    vpip, pfr = (page.locator(".figures dt", has_text=name).bounding_box() for name in ("VPIP", "PFR"))
    assert vpip["y"] == pfr["y"]


def test_a_large_import_shows_its_progress_and_asks_who_you_are(page):
    hands = log([entry.replace("abc4", f"x{number}") for number in range(5000) for entry in NOW])
    page.goto("/poker/hands/")
    page.set_input_files("[type=file]", {"name": "log.csv", "mimeType": "text/csv", "buffer": hands.encode()})
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible(timeout=30_000)
    page.get_by_label("Who are you?").select_option("Ann", timeout=90_000)
    page.get_by_role("button", name="That is me").click()
    expect(page.get_by_role("button", name="Change")).to_be_visible(timeout=90_000)
    page.get_by_role("link", name="Their statistics").click()
    expect(page.locator(".figures").first).to_contain_text("+35,000")


def test_find_a_leak_drill_it_and_note_its_hands_by_keyboard(new_browser):
    page = new_browser(**PHONE)
    page.goto("/poker/hands/")
    page.evaluate(DROP, folded_buttons((STRONG + WEAK) * 4))
    page.get_by_role("link", name="Your leaks").click()
    expect(page.get_by_text("From the button you fold 100%")).to_be_visible()
    report = page.url
    page.get_by_role("link", name="Drill it").click()
    expect(page.get_by_text("one of your own hands")).to_be_visible()
    page.keyboard.press("1")
    expect(page.get_by_text("✕ Not this time")).to_be_visible()
    page.keyboard.press("n")
    expect(page.get_by_text("one of your own hands")).to_be_visible()
    page.keyboard.press("2")
    expect(page.get_by_text("1 right, and 1 to come back")).to_be_visible()

    page.goto(report)
    page.get_by_role("link", name="Grid and hands").click()
    page.locator(".kept tbody a").last.click()
    place = page.get_by_role("link", name=re.compile(r"Hand \d+ of 20"))
    first = place.text_content()
    page.get_by_label("Your note").fill("Never fold this")
    page.get_by_role("link", name="In big blinds").click()
    expect(page.get_by_text("posts the big blind, 1 bb")).to_be_visible()
    page.get_by_role("button", name="Save note and tags").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.keyboard.press("n")
    expect(place).not_to_have_text(first)
    expect(page.get_by_label("Your note")).to_have_value("")
    page.keyboard.press("p")
    expect(page.get_by_label("Your note")).to_have_value("Never fold this")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
