import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.lobby.registry import all_games
from tests.browser.conftest import ADMIN_PASSWORD, PHONE
from tests.poker.histories.samples import NOW, STARS, log
from tests.poker.test_leak_pages import STRONG, folded_buttons

MORE = """
/ /saved/ /token/ /account/ /account/sign-in/ /account/sign-up/ /account/delete/ /api/v1/docs /nothing/ /poker/how-to-play/
/poker/charts/drill/ /poker/equity/streets/ /poker/hands/statistics/ /poker/hands/opponents/ /poker/hands/imports/
/poker/hands/export/ /poker/showdown/?board=zz /highcard/game/?preset=war&step=3 /highcard/rules/ /yahtzee/rules/
/yahtzee/scorepad/blank/ /yahtzee/coach/?variant=yatzy /clubs/ /poker/solver/?edit= /poker/solver/?line=check,check
/poker/solver/play/?seed=1&moves=check /poker/solver/?board=Ks8d5c /poker/hands/leaks/
/poker/hands/leaks/button-nothing-fold/ /poker/hands/leaks/button-nothing-fold/drill/ /poker/hands/opponents/note/?player=Bo
"""  # noqa: E501
ADMIN = "/admin/ /admin/lobby/savedgame/ /admin/poker/saveddeal/ /admin/poker/handimport/ /account/password/"
STARTED = [
    ("/", "Play against bots"),
    ("/", "Play against a bot"),
    ("/", "Play High Card"),
    ("/poker/showdown/", "Save"),
    ("/poker/pots/", "Save"),
]
FRIENDS = [
    "/poker/tables/",
    "/yahtzee/scorepad/",
    "/highcard/simulate/",
    "/poker/tournaments/",
    "/poker/clock/",
]
CARDS = """deck => {
  document.documentElement.dataset.deck = deck;
  const suits = ["spades", "hearts", "diamonds", "clubs"];
  const cards = (look) => suits.map((suit) => `<span class="cards"><span class="card ${suit} ${look}">10</span></span>`);
  document.querySelector("main").innerHTML = `${cards("idle")}${cards("")}<p class="laid"><span class="down">${cards("")}`;
  return [...document.querySelectorAll("main .card")].map((card) => getComputedStyle(card)).map((style) => [style.color, style.backgroundImage.match(/rgb\\(.*?\\)/g)?.at(-1) ?? style.backgroundColor]);
}"""  # noqa: E501


def serious_faults(page):
    """Less the contrast of cards. Axe cannot measure most of them, so a test below measures all."""
    for fault in Axe().run(page).response["violations"]:
        for node in fault["nodes"]:
            is_card = fault["id"] == "color-contrast" and node["html"].startswith('<span class="card ')
            if fault["impact"] in ("serious", "critical") and not is_card:
                yield fault["id"], node["html"][:200], node["failureSummary"]


@pytest.mark.parametrize(
    ("scheme", "size"), [("light", {}), ("dark", PHONE)], ids=["light", "dark, on a phone"]
)
def test_axe_finds_no_serious_fault(new_browser, scheme, size):
    page, faults = new_browser(refusals=(400, 404), color_scheme=scheme, reduced_motion="reduce", **size), []
    page.route("**/*version=*", lambda route: route.fulfill(status=204))  # Holds live pages still.

    def examine():
        page.wait_for_load_state()
        expect(page.locator("[hx-trigger=load]")).to_have_count(0)  # Or the page would change under axe.
        faults.extend((page.url, *fault) for fault in serious_faults(page))
        if "/admin/" not in page.url and page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((page.url, "too wide"))

    def press(button):
        before = page.url
        button.click()
        page.wait_for_url(lambda url: url != before)
        examine()

    for text in (log(NOW), folded_buttons(STRONG * 6), STARS + STARS[:300]):
        page.goto("/poker/hands/imports/")
        page.get_by_text("Paste hands instead").click()
        page.get_by_label("Pasted hands").fill(text)
        press(page.get_by_role("button", name="Import", exact=True))
    page.goto("/poker/hands/?stakes=USD")
    press(page.locator("tbody a").first)
    press(page.get_by_role("link", name="Review my decisions"))
    for address, button in STARTED:
        page.goto(address)
        press(page.get_by_role("button", name=button, exact=True))
    for address in FRIENDS:
        page.goto(address)
        press(page.locator("main form[method=post] button.primary").last)
        if "scorepad" in address:
            page.locator("#cell-0-chance").click()
            page.locator(".keypad").wait_for()
            examine()
    for address in [*(tool.url for game in all_games() for tool in game.tools), *MORE.split()]:
        page.goto(address)
        examine()
    page.goto("/admin/")
    page.get_by_label("Username").fill("host")
    page.get_by_label("Password").fill(ADMIN_PASSWORD)
    press(page.get_by_role("button", name="Log in"))
    for address in ADMIN.split():
        page.goto(address)
        examine()
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("deck", ["two", "four"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_suit_can_be_read_on_a_white_card_and_a_grey_one(new_browser, deck, scheme):
    page = new_browser(color_scheme=scheme)
    page.goto("/poker/showdown/")
    colours = page.evaluate(CARDS, deck)
    assert len(colours) == 12
    for ink, paper in colours:
        assert (luminance(paper) + 0.05) / (luminance(ink) + 0.05) >= 4.5, (ink, paper)


def luminance(colour):
    """By WCAG's formula, from `rgb(…)` out of 255 or `color(srgb …)` out of 1."""
    parts = [float(each) / (255 if colour.startswith("rgb") else 1) for each in re.findall(r"[\d.]+", colour)]
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
