import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.small_games import LAPTOP, double_tap, expect_in_view, start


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

    friend.goto(host.get_by_label("Link for your friends").input_value())
    friend.get_by_label("What is your name?").fill("Bo")
    host.get_by_role("button", name="Flip").click()
    expect(friend.get_by_text("Waiting for C…")).to_be_visible()
    friend.get_by_role("button", name="Join the game").click()  # The update has kept the name.
    friend.get_by_role("button", name="Flip").click()
    expect(host).to_have_title(re.compile("Your turn"))
    expect(host.locator("#felt")).to_contain_text("Bo")

    host.keyboard.press("f")
    friend.wait_for_timeout(600)  # Any sooner, and it would be a double tap.
    friend.get_by_role("button", name="Flip").click()
    for page in (host, friend):
        expect(page.locator("#felt")).to_contain_text("Round 2")  # The last cards are seen first.
        expect(page.locator("#turn")).to_contain_text("after 2 rounds")
    for page in (host, friend):
        page.wait_for_url("**/saved/**")
        expect(page.get_by_text("after 2 rounds").first).to_be_visible()
    assert friend.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("players", [2, 26])
def test_every_player_and_the_button_are_in_view(new_browser, screen, players):
    page = new_browser(**screen)
    start(page, "/highcard/", ["person", *["top"] * (players - 1)])
    page.locator("#flip-1").click()
    expect(page.locator(".commentary")).to_contain_text(f"{players} cards to")
    expect_in_view(page, ".commentary", "#place-0", f"#place-{players - 1}", "#flip-1")


@pytest.mark.parametrize("slow", [False, True], ids=["fast answer", "slow answer"])
def test_a_double_tap_flips_one_card(page, slow):
    start(page, "/highcard/", ["person", "top"])
    assert double_tap(page, "#flip-1", slow=slow) == 1
    expect(page.locator("#place-0 .stock")).to_have_text("25")


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_cards_slide_to_the_winner(new_browser, screen):
    page = new_browser(**screen)
    start(page, "/highcard/", ["person", *["top"] * 4])
    page.locator("#flip-1").click()
    hand = page.locator(".won .stock").bounding_box()
    page.evaluate(
        """() => document.querySelectorAll('.taken').forEach((card) => {
            card.replaceWith((card = card.cloneNode(true)));
            const [slide] = card.getAnimations();
            slide.pause();
            slide.currentTime = slide.effect.getComputedTiming().endTime - 1;
        })"""
    )
    ends = [card.bounding_box() for card in page.locator(".taken").all()]
    assert [(end["x"], end["y"]) for end in ends] == [pytest.approx((hand["x"], hand["y"]), abs=15)] * 5


def test_no_card_moves_if_motion_is_reduced(new_browser):
    page = new_browser(reduced_motion="reduce")
    start(page, "/highcard/", ["person", "top"])
    page.locator("#flip-1").click()
    expect(page.locator(".won .played > .card")).to_have_css("animation-name", "none")
    expect(page.locator(".won .taken")).to_have_css("animation-name", "none")


def test_on_a_shared_device_the_next_hand_comes_up_hidden(page):
    start(page, "/highcard/", ["person", "person"], people="choose")
    page.get_by_text("Pass the device to Ann").click()
    page.locator("#card-1").click()
    expect(page.get_by_text("Pass the device to Bo")).to_be_visible()
    expect(page.locator("#card-1")).to_be_hidden()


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
