import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE

HEAR = """() => {
  window.heard = [];
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => heard.push(1);
}"""


def test_pages_follow_their_players_from_the_lobby_to_a_table_and_on_to_the_next(new_browser):
    host = new_browser()
    host.goto("/poker/tournaments/")
    host.get_by_label("Play as").fill("Ann")
    host.get_by_label("Starting stack").fill("2000")
    host.get_by_label("Title").fill("Friday")
    expect(host.get_by_label("Small blind of level 1", exact=True)).to_have_value("10")
    expect(host.get_by_label("Title")).to_be_focused()
    host.get_by_text("Late registration, rebuys").click()
    host.get_by_label("Seats at a table").fill("3")
    host.get_by_role("button", name="Open registration").click()
    host.wait_for_url("**/play/**")
    lobby, pages = host.url, [host, *(new_browser(**PHONE) for _ in range(3))]

    def register(page, name):
        page.goto(lobby)
        page.get_by_label("What is your name?").fill(name)
        page.get_by_role("button", name="Join the game").click()

    for page, name in zip(pages[1:3], ("Bo", "Cy"), strict=True):
        register(page, name)
        expect(page.get_by_text("You are registered")).to_be_visible()
    host.get_by_role("button", name="Start now").click()
    for page in pages[:3]:
        expect(page.get_by_role("heading", level=1)).to_have_text("Table 1 · Friday")

    register(pages[3], "Di")  # The first table is full, so a second opens, and waits for its big blind.
    expect(pages[3].get_by_text("Waiting for a player from another table")).to_be_visible()
    for _ in range(2):
        while not (
            acting := [
                page
                for page in pages[:3]
                if page.get_by_role("button", name="Fold").first.is_visible() and "Your turn" in page.title()
            ]
        ):
            host.wait_for_timeout(100)
        host.wait_for_timeout(800)
        acting[0].get_by_role("button", name=re.compile("^Fold")).click()
        expect(acting[0]).not_to_have_title(re.compile("Your turn"))
    expect(pages[3].locator(".hole")).to_have_count(2, timeout=15_000)
    [moved] = [
        page
        for page in pages[:3]
        if pages[3].locator(f"[data-speaker={['Ann', 'Bo', 'Cy'][pages.index(page)]}]").count()
    ]
    expect(moved).to_have_url(pages[3].url)
    expect(moved.locator(".chair.mine .card:not(.back)")).to_have_count(2)
    assert pages[3].evaluate("document.documentElement.scrollWidth") == 360


def test_a_phone_runs_the_clock_on_a_television(new_browser):
    television, phone = new_browser(), new_browser(**PHONE)
    television.goto("/poker/clock/")
    television.get_by_label("names").fill("Ann\nBo\nCy")
    television.get_by_label("Minutes of level 1", exact=True).fill("20")
    television.get_by_role("button", name="Open the clock").click()
    television.get_by_role("button", name="Full screen").click()
    television.wait_for_function("() => document.fullscreenElement?.id === 'television'")
    television.evaluate(HEAR)
    phone.goto(television.locator("#hosts-link").input_value())
    phone.get_by_role("button", name="Run the clock from here").click()

    def tap(name):
        phone.wait_for_timeout(600)
        phone.get_by_role("button", name=name, exact=True).click()

    timer = television.locator(".time-left")
    tap("Start")
    expect(timer).to_have_text(re.compile(r"19:5\d"))
    phone.get_by_role("button", name="+1 min").dblclick()
    tap("Pause")
    expect(television.locator("#board")).to_contain_text("Paused")
    expect(timer).to_have_text(re.compile(r"20:[45]\d"))
    phone.reload()
    expect(phone.locator(".time-left")).to_have_text(timer.inner_text())
    expect(phone.locator(".time-left")).to_be_in_viewport()
    tap("Knock out Bo")
    expect(television.locator("#board")).to_contain_text("2 of 3")
    television.evaluate(HEAR)
    tap("Next level")
    television.wait_for_function("() => heard.length > 0")
    assert timer.bounding_box()["height"] > television.viewport_size["height"] / 4
