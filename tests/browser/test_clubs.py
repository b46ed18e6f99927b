"""A club's first evening, from starting it to the last debt."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.lobby.clubs.club import LEDGER


def start_club(page):
    page.goto("/")
    page.get_by_role("link", name="Start a club").click()
    page.get_by_label("The club's name").fill("Thursdays")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Start the club").click()
    return page.get_by_label("Anybody with this link can join").input_value()


def add_ledger(page):
    page.get_by_role("link", name="Add a night").click()
    file = {"name": "ledger.csv", "mimeType": "text/csv", "buffer": LEDGER.encode()}
    page.get_by_label("choose a CSV file").set_input_files(file)
    page.get_by_role("button", name="Read it").click()
    page.get_by_label("Yes, 2,000 means 20.00").check()
    page.get_by_role("button", name="Save the night").click()
    expect(page.locator("#results")).to_contain_text("+81.50")


def tab(page, name):
    page.get_by_role("navigation", name="Club").get_by_role("link", name=name).click()
    expect(page.locator(".club-head [aria-current]")).to_have_text(name)


@pytest.mark.parametrize("script", [True, False], ids=["with script", "without"])
def test_a_ledger_is_counted_claimed_and_paid(new_browser, script):
    ann, eve = (new_browser(java_script_enabled=script, **PHONE) for _ in range(2))
    link = start_club(ann)
    add_ledger(ann)
    eve.goto(link)
    eve.get_by_label("I am").select_option(label="Eve")
    eve.get_by_role("button", name="That is me").click()
    expect(eve.locator("#standings .yours")).to_contain_text("−71.00")
    tab(eve, "Debts")
    eve.get_by_role("button", name="Mark paid").dblclick()
    expect(eve.locator("#paid tbody tr")).to_have_count(1)
    tab(ann, "Debts")
    expect(ann.locator("#to-pay tbody th")).to_have_text(["Di pays Ann"])


def test_a_night_is_typed_with_the_members_names_and_a_game_is_joined_from_the_club(new_browser):
    ann, bo = new_browser(refusals=[400]), new_browser()
    bo.goto(start_club(ann))
    bo.get_by_label("What is your name?").fill("Bo")
    bo.get_by_role("button", name="Join the club").click()
    expect(bo.get_by_role("heading", name="Thursdays")).to_be_visible()
    ann.get_by_role("link", name="Add a night").click()
    for number, (name, net) in enumerate([("Bo", "35 - 20"), ("Ann", "-10")], 1):
        ann.get_by_role("button", name=f"Add {name}").click()
        ann.get_by_label(f"Net of player {number}", exact=True).fill(net)
    ann.get_by_role("button", name="Save the night").click()
    expect(ann.get_by_role("alert").first).to_contain_text("5 more was won than was lost")
    ann.get_by_role("button", name="Save it anyway").click()
    expect(ann.locator("#results tbody tr").first).to_contain_text("+15")

    tab(ann, "Standings")
    ann.locator(".club-starts").get_by_role("link", name="Blind clock").click()
    for name in ("Ann", "Bo", "Ann", "Ann"):
        ann.get_by_role("button", name=name, exact=True).click()
    expect(ann.get_by_label("The players' names")).to_have_value("Bo\nAnn")
    ann.go_back()
    ann.get_by_role("link", name="Poker table").click()
    ann.get_by_role("button", name="Open the table").click()
    ann.wait_for_url("**/play/**")
    bo.reload()
    bo.get_by_role("link", name="Cash game for 6").click()
    ann.get_by_role("button", name="Players and options").click()
    ann.get_by_role("button", name="Pause").click()
    expect(bo.get_by_text("paused").first).to_be_visible()  # So the page has been redrawn since it opened.
    expect(bo.get_by_label("What is your name?")).to_have_value("Bo")


@pytest.mark.parametrize(
    ("scheme", "size"), [("light", {}), ("dark", PHONE)], ids=["light", "dark, on a phone"]
)
def test_its_pages_fit_and_can_be_read(new_browser, scheme, size):
    page = new_browser(color_scheme=scheme, **size)
    link, club = start_club(page), page.url
    add_ledger(page)
    night = page.url
    member = page.locator("#results a").first.get_attribute("href")
    pages = [
        f"{club}{each}"
        for each in ("", "nights/", "nights/add/?game=tournaments", "debts/", "members/", "settings/")
    ]
    for address in [*pages, night, f"{night}correct/", member, link]:
        if address == link:
            page.context.clear_cookies()
        page.goto(address)
        faults = [
            each
            for each in Axe().run(page).response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
        assert [(each["id"], each["nodes"][0]["html"]) for each in faults] == [], address
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), address
