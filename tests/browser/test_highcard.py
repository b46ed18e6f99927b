import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def test_autoplay_runs_and_pauses_and_the_arrow_keys_step(page):
    page.goto("/highcard/?preset=war")
    page.get_by_label("Seed").fill("1")
    page.get_by_role("button", name="Deal", exact=True).click()
    page.get_by_role("link", name="Autoplay").click()
    page.wait_for_url("**step=1*")
    page.get_by_role("link", name="Pause").click()
    expect(page.get_by_role("link", name="Autoplay")).to_be_visible()
    step = int(re.search(r"step=(\d+)", page.url)[1])
    page.wait_for_timeout(2500)  # Long enough for a step that should not come.
    page.keyboard.press("ArrowRight")
    expect(page.locator(".felt .middle")).to_contain_text(f"Round {step + 1}")


def test_a_friend_joins_by_link_and_each_sees_the_others_move(new_browser):
    host, friend = new_browser(), new_browser(**PHONE)
    host.goto("/highcard/")
    host.get_by_role("button", name="Add a player").click()
    host.get_by_label("Played by").nth(0).select_option("person")
    host.get_by_label("Played by").nth(2).select_option("friend")
    host.get_by_text("Deck and rules").click()
    host.get_by_label("Deck:").fill("1-6")
    host.get_by_role("button", name="Deal", exact=True).click()

    friend.goto(host.get_by_label("They open this link").input_value())
    friend.get_by_label("What is your name?").fill("Bo")
    host.get_by_role("button", name="Flip").click()
    expect(friend.get_by_text("Waiting for C…")).to_be_visible()
    friend.get_by_role("button", name="Join the game").click()  # The update has kept the name.
    friend.get_by_role("button", name="Flip").click()
    expect(host).to_have_title(re.compile("^Your turn"))
    expect(host.locator(".felt")).to_contain_text("Bo")

    host.keyboard.press("f")
    friend.get_by_role("button", name="Flip").click()
    for page in (host, friend):
        expect(page.get_by_text("after 2 rounds").first).to_be_visible()
        assert "/saved/" in page.url
    assert friend.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_game_can_be_played_without_script(new_browser):
    page = new_browser(java_script_enabled=False)
    page.goto("/highcard/?preset=choose&deck=1-4")
    page.get_by_role("button", name="Deal", exact=True).click()
    for _ in range(2):
        page.locator(".choices button").first.click()
    expect(page.get_by_role("button", name="Play again")).to_be_visible()


def test_a_simulation_shows_progress_and_can_be_cancelled(page):
    page.goto("/highcard/simulate/?games=10,000,000")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("img", name="histogram")).to_be_visible(timeout=30_000)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled at")).to_be_visible()
    page.get_by_role("link", name="Replay its").click()
    expect(page.get_by_role("heading", name="Cards over time")).to_be_visible()
