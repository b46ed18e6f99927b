"""What the browser tests of Yahtzee and High Card share."""

from string import ascii_uppercase
from urllib.parse import urlencode

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
NAMES = ["Ann", "Bo", "Cy", *ascii_uppercase[3:]]
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def start(page, setup, who, **fields):
    """Open a new game, and give its address."""
    page.goto(setup)
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    sent = {"csrfmiddlewaretoken": token, "name": NAMES[: len(who)], "who": who, **fields}
    page.goto(page.request.post(setup, data=urlencode(sent, doseq=True), headers=FORM).url)
    wait_for_script(page)
    return page.url


def wait_for_script(page):
    """It takes over a moment after the page has loaded. Until then a tap loads another page."""
    if page.evaluate("matchMedia('(scripting: enabled)').matches && !!document.getElementById('live')"):
        page.locator(".alerts:popover-open").wait_for(state="attached")


def join(page, address, name):
    page.goto(address)
    page.get_by_label("What is your name?").fill(name)
    page.locator("#join").click()
    page.locator("#join").wait_for(state="detached")


def say(page, words):
    page.get_by_label("Your message").fill(words)
    page.keyboard.press("Enter")


def send(page, **fields):
    """Move as this visitor, without touching their page."""
    live = page.locator("#live")
    sent = {
        "csrfmiddlewaretoken": live.get_attribute("data-csrf"),
        "version": live.get_attribute("data-version"),
        **fields,
    }
    assert page.request.post(live.get_attribute("data-address"), form=sent, max_redirects=0).status == 302


def double_tap(page, selector, *, slow):
    """Tap twice in one place, and count the moves that were sent.

    A fast answer is drawn between the taps. A slow one comes long after both.
    """
    wait_for_script(page)
    button, moves = page.locator(selector), []
    button.wait_for()
    box = button.bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    version = page.locator("#live").get_attribute("data-version")

    def on_request(route):
        if route.request.method == "POST":
            moves.append(route)
        if route.request.method != "POST" or not slow:
            route.continue_()

    page.route("**/play/*/", on_request)
    page.mouse.click(*place)
    if slow:
        page.wait_for_timeout(800)
    else:
        _wait_until_after(page, version)
    page.mouse.click(*place)
    page.wait_for_timeout(300)  # Long enough for a move that should not be sent.
    if slow:
        moves[0].continue_()
        _wait_until_after(page, version)
    return len(moves)


def _wait_until_after(page, version):
    """It returns at once when the change is drawn, which a locator's slow retries would not."""
    page.evaluate(
        """(version) => new Promise((resolve, reject) => {
            const check = () => document.getElementById('live').dataset.version !== version && resolve();
            document.addEventListener('live:change', check);
            setTimeout(() => reject(new Error('Nothing changed.')), 15000);
            check();
        })""",
        version,
    )


def expect_in_view(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.98)
    overflow = "each => Math.max(each.scrollHeight - each.clientHeight, each.scrollWidth - each.clientWidth)"
    assert page.locator(".stage").evaluate(overflow) == 0
    assert page.locator("html").evaluate(overflow) == 0
