import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.server import serving
from tests.test_docs import run_client


def open_table(host, *guests, base=""):
    host.goto(f"{base}/poker/tables/?preset=sit_and_go")
    host.get_by_label("Name", exact=True).first.fill("Ann")
    host.get_by_role("button", name="Open the table").click()
    link = host.get_by_label("Link for your friends").input_value()
    for guest, name in zip(guests, ["Bo", "Cy"], strict=False):
        guest.goto(link)
        guest.get_by_label("What is your name?").fill(name)
        guest.get_by_role("button", name="Join the game").click()
    host.get_by_role("button", name=f"Start with {len(guests) + 1} players").click()


def choose(page, option):
    page.get_by_role("button", name="Players and options").click()
    page.get_by_role("button", name=option).click()
    page.keyboard.press("Escape")


def cut_off(page):
    """From its next load, the page hears of no change, though it can still move."""
    page.route_web_socket("**/socket/*", lambda socket: socket.close())
    page.route(lambda url: "/play/" in url and "?" in url, lambda route: route.fulfill(status=204))


def whose_turn(pages):
    for page in pages:
        expect(page.get_by_text(re.compile("Your turn|Waiting for (Ann|Bo|Cy)")).first).to_be_visible()
    while not (found := [page for page in pages if page.locator("#call").count()]):
        pages[0].wait_for_timeout(50)
    return found[0]


def test_one_click_seats_a_visitor_who_plays_by_keyboard(new_browser):
    page = new_browser(**PHONE)
    page.goto("/")
    page.get_by_role("button", name="Play against bots").click()
    choose(page, "Instant")
    expect(page).to_have_title(re.compile("^● Your turn"), timeout=20_000)
    expect(page.locator("#call")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for _ in range(200):
        if page.locator("#last-hand").count():
            break
        page.keyboard.press("c" if page.locator("[aria-keyshortcuts=c]").count() else "f")
        page.wait_for_timeout(100)
    page.get_by_role("button", name="Log and chat").click()
    page.locator("#last-hand").click()
    page.get_by_role("link", name="Deal", exact=True).click()
    expect(page.get_by_text("The cards are dealt").first).to_be_visible()


def test_three_browsers_a_second_tab_a_double_click_and_a_half_typed_amount(new_browser):
    pages = [new_browser(), new_browser(**PHONE), new_browser()]
    open_table(*pages)
    first = whose_turn(pages)
    others = [page for page in pages if page is not first]
    assert all(page.locator(".oval .card[role=img]:not(.back)").count() == 2 for page in pages)

    amount = first.get_by_label("Amount, from")
    amount.fill("4")
    before = first.locator("#live").get_attribute("data-version")
    choose(others[0], "Muck losing hands")
    expect(first.locator("#live")).not_to_have_attribute("data-version", before)
    first.keyboard.type("5")
    expect(amount).to_have_value("45")

    second_tab = first.context.new_page()
    cut_off(second_tab)
    second_tab.goto(first.url)
    first.locator("#raise").dblclick()
    expect(others[1].locator(".talk")).to_contain_text("raises to 45")
    second_tab.locator("#fold").click()
    expect(second_tab.locator("#error")).to_contain_text("already moved on")
    first.reload()
    assert len(re.findall("raises|folds", first.locator(".talk").text_content())) == 1


def test_a_table_goes_on_after_the_server_is_killed(chromium, tmp_path):
    pages = [chromium.new_context().new_page() for _ in range(2)]
    with serving(tmp_path) as server:
        open_table(*pages, base=server.url)
        first = whose_turn(pages)
        first.locator("#call").click()
        expect(first.locator(".talk")).to_contain_text("calls 5")
        cards = first.locator(".mine .hole").inner_text()
        server.process.kill()
    with serving(tmp_path, port=server.port):
        second = next(page for page in pages if page is not first)
        second.locator("#call").click()
        expect(first.locator(".talk")).to_contain_text("Flop")
        assert first.locator(".mine .hole").inner_text() == cards
        assert first.locator(".talk").inner_text().count("calls 5") == 1
    for page in pages:
        page.context.close()


def test_the_documented_client_plays(site):
    assert len(re.findall(r"Hand \d+:", run_client(site.url))) == 3
