"""A table as impatient people on poor lines use it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.test_tables import choose, open_table, whose_turn

COUNT_SOUNDS = """
    window.sounds = 0;
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (...when) { sounds++; start.apply(this, when); };
"""
NOTE_MOTION = """
    window.moved = new Set();
    addEventListener("animationstart", ({ animationName }) => moved.add(animationName));
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        moved.add(this.className);
        return animate.apply(this, how);
    };
"""


@pytest.fixture
def seat_two(new_browser):
    """Call it for two pages heads-up: the button, who acts first, and the big blind."""

    def seat(prepare=lambda page: None, **options):
        pages = [new_browser(**options) for _ in range(2)]
        for page in pages:
            prepare(page)
        open_table(*pages)
        first = whose_turn(pages)
        return first, next(page for page in pages if page is not first)

    return seat


def log(page):
    return page.locator("#log")


@pytest.mark.parametrize("gap", [30, 250])
def test_a_double_tap_on_check_is_one_check(seat_two, gap):
    """The big blind closes one street and opens the next, so a second Check is drawn under the finger."""
    button, big_blind = seat_two(**PHONE)
    button.locator("#call").click()
    spot = big_blind.locator("#call").bounding_box()
    for _ in range(2):
        big_blind.mouse.click(spot["x"] + 20, spot["y"] + 20)
        big_blind.wait_for_timeout(gap)
    expect(log(button)).to_contain_text("Flop")
    button.wait_for_timeout(500)
    assert log(button).text_content().count("checks") == 1
    expect(big_blind.locator("#error")).to_be_hidden()


@pytest.mark.parametrize("screen", [PHONE, {}], ids=["phone", "laptop"])
def test_all_is_in_view_and_no_choice_in_advance_is_where_a_move_will_be(seat_two, screen):
    button, big_blind = seat_two(**screen)
    for thing in (".mine .hole", ".pot", "#fold", "#call", "#raise", "[type=range]"):
        expect(button.locator(thing)).to_be_in_viewport(ratio=0.99)
    assert button.evaluate("document.documentElement.scrollHeight <= innerHeight")
    advance = big_blind.locator("#advance").bounding_box()
    assert advance["y"] + advance["height"] <= button.locator("#call").bounding_box()["y"]


def test_sizes_the_slider_and_big_blinds(seat_two):
    button, big_blind = seat_two()
    button.get_by_role("button", name="All-in").click()
    expect(button.locator("#raise")).to_have_text("Raise to 1,000")
    button.get_by_label("Size of the bet").press("Home")
    expect(button.get_by_label("Amount, from")).to_have_value("20")
    choose(button, "Amounts in big blinds")
    expect(button.locator(".pot")).to_have_text("Pot 1.5 BB")
    button.get_by_label("Amount, from").fill("3.5")
    button.keyboard.press("Enter")
    expect(big_blind.locator("#call")).to_contain_text("Call 25")


def test_a_check_in_advance(seat_two):
    button, big_blind = seat_two()
    (check := big_blind.get_by_role("button", name="Check", exact=True)).click()
    expect(check).to_have_attribute("aria-pressed", "true")
    button.locator("#call").click()
    expect(log(button)).to_contain_text("Flop")


def test_chat_is_shown_at_the_seat_and_half_a_message_survives_a_move(seat_two):
    button, big_blind = seat_two()
    message = big_blind.get_by_label("Your message")
    message.fill("<b>Go")
    button.locator("#call").click()
    expect(big_blind.locator("#call")).to_be_visible()
    big_blind.keyboard.type(" fold")  # F and C are also the keys for moves.
    big_blind.keyboard.press("Enter")
    expect(button.locator(".stage > .bubble")).to_have_text("<b>Go fold")
    expect(message).to_have_value("")
    expect(big_blind.locator("#call")).to_be_visible()


def test_things_move_and_sound_unless_that_is_turned_off(seat_two):
    button, big_blind = seat_two(lambda page: page.add_init_script(COUNT_SOUNDS + NOTE_MOTION))
    big_blind.get_by_role("button", name="Sound").click()
    big_blind.emulate_media(reduced_motion="reduce")
    big_blind.evaluate("sounds = 0; moved.clear()")
    button.locator("#call").click()
    big_blind.locator("#call").click()
    expect(log(button)).to_contain_text("Flop")
    button.wait_for_timeout(500)
    assert button.evaluate("sounds > 0 && moved.has('turn-over') && moved.has('sliding-chip')")
    assert big_blind.evaluate("[sounds, moved.size]") == [0, 0]


@pytest.mark.parametrize("fault", ["hang", "502"])
def test_a_page_that_loses_touch_says_so_and_catches_up(seat_two, fault):
    is_down = False

    def through_a_poor_line(page):
        def carry(socket):
            server = socket.connect_to_server()
            server.on_message(lambda message: (is_down and page is big_blind) or socket.send(message))

        page.route_web_socket("**/socket/*", carry)

    button, big_blind = seat_two(through_a_poor_line, refusals=[502])
    is_down = True
    big_blind.route("**/play/**", lambda route: route.fulfill(status=502) if fault == "502" else None)
    button.locator("#call").click()
    expect(big_blind.get_by_text("Lost touch")).to_be_visible(timeout=8000)
    expect(big_blind.locator("#call")).to_have_count(0)
    is_down = False
    big_blind.unroute("**/play/**")
    expect(big_blind.locator("#call")).to_be_visible(timeout=10_000)
    expect(big_blind.get_by_text("Lost touch")).to_be_hidden()


def test_with_no_socket_the_pages_poll(seat_two):
    button, big_blind = seat_two(
        lambda page: page.route_web_socket("**/socket/*", lambda socket: socket.close())
    )
    button.locator("#call").click()
    big_blind.locator("#call").click()
    expect(log(button)).to_contain_text("Flop")


def test_leaving_a_sit_and_go_asks_first(seat_two):
    button, big_blind = seat_two()
    button.get_by_role("button", name="Players and options").click()
    button.get_by_role("button", name="Leave the table", exact=True).click()
    expect(button.get_by_text("You cannot come back")).to_be_visible()
    button.get_by_role("button", name="No", exact=True).click()
    expect(button.locator(".mine")).to_have_count(1)
    button.get_by_role("button", name="Leave the table", exact=True).click()
    button.get_by_role("button", name="Yes, leave the table").click()
    expect(big_blind.locator(".oval")).to_contain_text("Left")


def test_the_deciding_hand_is_seen_to_its_river_before_the_results(seat_two):
    pages = seat_two()
    for _ in range(20):  # An all-in is sometimes split.
        first = whose_turn(pages)
        first.get_by_role("button", name="All-in").click()
        first.locator("#raise").click()
        next(page for page in pages if page is not first).locator("#call").click()
        expect(first.locator(".outcome button")).to_be_visible(timeout=15_000)
        if first.get_by_text("The game is over").count():
            break
        expect(first.locator(".outcome button")).to_be_hidden(timeout=15_000)
    expect(first.locator("#live .centre .card:not(.space)")).to_have_count(5)
    expect(first.locator("#live .oval .card.plays")).to_have_count(5)
    expect(first).to_have_url(re.compile("/saved/"), timeout=15_000)


def test_a_hint_opens_in_view_on_a_phone_and_goes_with_its_turn(new_browser):
    page = new_browser(**PHONE)
    page.goto("/")
    page.get_by_role("button", name="Play against bots").click()
    page.locator("#hint").click(timeout=60_000)
    expect(page.locator(".hint")).to_be_in_viewport(ratio=0.99, timeout=15_000)
    page.locator("#call").click()
    expect(page.locator(".hint")).to_have_count(0)


def test_large_amounts_do_not_break_in_two_with_large_text(new_browser):
    page = new_browser(**PHONE)
    page.goto("/poker/tables/")
    page.get_by_label("Buy-in", exact=True).fill("100000")
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_selector(".mine")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.locator(".mine data").evaluate("amount => amount.getClientRects().length") == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_without_script(seat_two):
    button, big_blind = seat_two(java_script_enabled=False)
    button.get_by_role("button", name="Pot").click()
    expect(big_blind.locator("#call")).to_contain_text("Call 20")
