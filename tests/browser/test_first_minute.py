"""What a newcomer comes for, from the home page, by keyboard alone, on a phone and on a wide screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import ADMIN_PASSWORD, PHONE
from tests.poker.histories.samples import STARS, many


class Keyboard:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_load_state()
        expect(self.page.locator(".htmx-request:not([data-quiet])")).to_have_count(0)
        if "/admin/" not in self.page.url:
            assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), self.page.url

    def reach(self, target, key="Tab"):
        for _ in range(150):
            if target.first.evaluate("target => target === document.activeElement"):
                return
            self.page.keyboard.press(key)
        pytest.fail(f"{key} never reaches {target}.")

    def press(self, name, role="button"):
        self.reach(self.page.get_by_role(role, name=name))
        self.hit("Enter")

    def hit(self, key):
        self.page.keyboard.press(key)
        self.settle()

    def type(self, label, text):
        self.reach(self.page.get_by_label(label, exact=True))
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)

    def open(self, tool):
        self.page.goto("/")
        self.press(re.compile(f"^{tool}"), "link")

    def sees(self, text):
        expect(self.page.locator("#main")).to_contain_text(text, timeout=60_000)


@pytest.fixture(params=[PHONE, {}], ids=["360", "wide"])
def newcomer(request, new_browser):
    return lambda **more: Keyboard(new_browser(**request.param, **more))


def test_the_tools(newcomer):
    you = newcomer()
    you.open("Who won")
    you.type("The board", "2c 3d 4h 5s 9c")
    you.type("Cards of player 1", "6h 7h")
    you.hit("Enter")
    you.sees("Straight Seven High")

    you.open("Side pots")
    for seat, chips in enumerate((10, 20, 30, 40), 1):
        you.type(f"What player {seat} put in", str(chips))
        you.type(f"Cards of player {seat}", str(seat))
    you.hit("Enter")
    for pot in ("The main pot: 40", "Side pot 1: 30", "Side pot 2: 20"):
        you.sees(pot)

    you.open("Equity")
    you.type("Player 1", "QQ+")
    you.sees("18 combos")
    you.hit("Enter")
    you.sees("%")

    you.open("Simulate")
    you.press("Does War end?", "link")
    you.type("Games", "500")
    you.hit("Enter")
    you.sees("Never end")


def test_ten_hands_against_bots(newcomer):
    you = newcomer(refusals=[400])  # A key may be pressed just as the table moves on.
    you.page.goto("/")
    you.press("Play against bots")
    you.press("Players and options")
    you.press("Instant")
    you.hit("Escape")
    for _ in range(300):
        if re.search(r"Hand 1[1-9] ·", you.page.inner_text("main")):
            break
        you.hit(
            next((key for key in "fcn" if you.page.locator(f"[aria-keyshortcuts={key}]").count()), "Shift")
        )
    you.reach(you.page.locator(".masthead summary", has_text="Study"))
    you.hit("Enter")
    you.press("Your hands", "link")
    you.sees(re.compile(r"1\d hands"))


def test_a_friend_from_a_second_browser(newcomer):
    you, friend = newcomer(), newcomer()
    you.open("Set up a table")
    you.press("Open the table")
    friend.page.goto(you.page.locator(".invitation input").input_value())
    friend.type("You are invited. What is your name?", "Bo")
    friend.hit("Enter")
    for each in (you, friend):
        each.sees("You hold")


def test_yahtzee_its_review_and_a_scorepad(newcomer):
    you = newcomer()
    you.open("Set up a game ?: Yahtzee")
    you.reach(you.page.locator("[data-remove-row]:visible").nth(1))
    you.hit("Enter")
    you.press("Start")
    for turn in range(1, 14):
        you.sees(f"turn {turn} of 13")
        you.hit("r")
        you.reach(you.page.locator(".offer"), "ArrowDown")
        you.hit("Enter")
    you.press("See the review", "link")
    you.sees("Luck and mistakes")

    you.open("Scorepad")
    you.press("Start")
    you.reach(you.page.locator("#by-dice summary"))
    you.hit("Enter")
    you.type("The dice", "33355")
    you.hit("Enter")
    you.reach(you.page.locator("#box-full_house"), "ArrowDown")
    you.hit("Enter")
    you.sees("Undo Player 1's 25 in Full house")


def test_an_import_its_biggest_loss_and_the_admin(newcomer):
    you, hands = newcomer(), many(3) + STARS.replace("Dealt to Ann [Ah Kh]", "Dealt to Zoë [Ks Qs]")
    you.open("Your hands")
    you.reach(you.page.locator("[type=file]"))
    you.page.set_input_files(
        "[type=file]", {"name": "evening.txt", "mimeType": "text/plain", "buffer": hands.encode()}
    )
    you.press(re.compile("^Import$"))
    you.press("See these hands", "link")
    you.press("Biggest loss", "link")
    expect(you.page.locator("tbody tr").first).to_contain_text("−$17.00")

    you.open("Who won")
    you.press(re.compile("^Save$"))
    you.page.goto("/admin/")
    you.type("Username:", "host")
    you.type("Password:", ADMIN_PASSWORD)
    you.hit("Enter")
    for listed, shown in (("Imports of hands", "evening.txt"), ("^Saved games$", "Poker")):
        you.press(re.compile(listed), "link")
        you.sees(shown)
        you.page.go_back()
