"""Who won?, Side pots and Settle up, as their scripts make them."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}}
STALE = "it is out of date"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, cards):
    for card in cards.split():
        page.locator(f'[data-card="{card}"]').click()


@pytest.mark.parametrize(
    ("address", "field", "typed"),
    [
        ("/poker/showdown/", "Cards of player 1", "2c 2d"),
        ("/poker/pots/", "What player 1 put in", "35"),
        ("/poker/settle/", "Final stack of player 1", "50"),
    ],
)
def test_an_answer_says_when_it_is_out_of_date(page, address, field, typed):
    page.goto(address)
    press(page, "Add a player")
    expect(page.get_by_text(STALE)).to_be_hidden()
    page.get_by_label(field).fill(typed)
    expect(page.get_by_text(STALE)).to_be_visible()
    press(page, "Update it")
    expect(page.get_by_text(STALE)).to_be_hidden()
    press(page, "Remove player 1")
    expect(page.get_by_text(STALE)).to_be_visible()


def test_the_picker_deals_four_cards_each_in_omaha(page):
    page.goto("/poker/showdown/")
    press(page, "Clear")
    expect(page.get_by_text(STALE)).to_be_visible()
    page.get_by_role("radio", name="Omaha").check()
    pick(page, "Kh 9h 4h 2h 7c Ah Qs Jd 3c 7s 7d 8c 8d")
    press(page, "Judge")
    expect(page.get_by_text("Player 2 wins with Three Sevens")).to_be_visible()


def test_a_second_board_can_repeat_the_flop(page):
    page.goto("/poker/pots/")
    page.get_by_label("The second board").focus()
    pick(page, "Js 9d 7h Kc 3s")
    press(page, "Split the pots")
    expect(page.get_by_text("On the second board, for 50")).to_be_visible()


def test_the_button_stays_with_its_player_and_clear_empties_the_form(page):
    page.goto("/poker/pots/")
    page.get_by_label("Button with player 4").check()
    press(page, "Add a player")
    press(page, "Remove player 1")
    press(page, "Split the pots")
    expect(page.get_by_role("rowheader", name="Di On the button")).to_be_visible()
    press(page, "Clear")
    assert page.locator("#stakes input:not([type=radio]), [name=board]").evaluate_all(
        "fields => fields.every(field => !field.value)"
    )


def test_settle_up_brings_its_answer_into_view(new_browser):
    page = new_browser(**SMALL_PHONE)
    page.goto("/poker/settle/?" + "&".join(["bought=20&stack=20"] * 9))
    page.get_by_label("Final stack of player 1").fill("40")
    page.get_by_label("Final stack of player 2").fill("")
    press(page, "Settle up")
    expect(page.get_by_role("row", name="Player 2 pays Player 1 20")).to_be_in_viewport()


BROKEN_WORDS = """() => {
  const broken = [], texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\\w[\\w.,']+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


def test_a_small_phone_neither_scrolls_sideways_nor_breaks_a_word(new_browser):
    page, names = new_browser(**SMALL_PHONE), "name=Christopher&name=Bartholomew"
    cards = f"variant=omaha&board=Kh9h4h2h7c&hand=AhQsJd3c&hand=7s7d8c8d&{names}"
    for address in (
        "/",
        "/poker/holdem/cash/dealtoriver/11?variant=omaha&seed=1",
        f"/poker/showdown/?{cards}",
        f"/poker/pots/?{cards}&put_in=1250.50&put_in=12000",
        f"/poker/settle/?{names}&bought=12000&stack=&bought=12000&stack=24000.00",
        "/poker/rankings/",
        "/poker/charts/",
    ):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, address
        assert page.evaluate(BROKEN_WORDS) == [], address
