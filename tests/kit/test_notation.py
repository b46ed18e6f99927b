import pytest

from games.kit.cards import DECK
from games.kit.errors import InvalidInput
from games.kit.notation import parse_cards, parse_number, write_cards


@pytest.mark.parametrize(
    "typed",
    [
        "TdJd",
        "10d jd",
        "10djd",
        "T♦, J♦",
        "[Td Jd]",
        "TDJD",
        "10♦️ J♦️",
        "T♢J♢",
        "Td\u00a0Jd",
        "Ｔｄ\u3000Ｊｄ",
        "\ufeffTd\r\nJd\t",
        '["Td", "Jd"]',
        "10 ♦ J ♦",
        "Td-Jd",
        "\u200eTd\u200b Jd",
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert write_cards(parse_cards(typed)) == ["Td", "Jd"]


def test_the_emoji_heart_is_a_heart():
    assert write_cards(parse_cards("A❤️ K♥️")) == ["Ah", "Kh"]


def test_every_card_reads_back_as_itself():
    assert parse_cards("".join(write_cards(DECK))) == DECK
    assert len(set(DECK)) == 52


@pytest.mark.parametrize(
    ("typed", "named"),
    [("Ah 1d", "1d"), ("AhKx", "Kx"), ("A", "A"), ("11h", "11h"), ("Ah\x00", "\\x00"), ("\ud800", "\\ud800")],
)
def test_an_unknown_card_is_named(typed, named):
    with pytest.raises(InvalidInput) as refusal:
        parse_cards(typed)
    assert f"“{named}” is not a card" in refusal.value.message


def test_a_flood_of_text_is_refused():
    with pytest.raises(InvalidInput, match="too long"):
        parse_cards("Ah" * 1000)


@pytest.mark.parametrize("typed", ["1000000", "1,000,000", " 1 000 000 ", "１００００００"])
def test_numbers_may_have_separators(typed):
    assert parse_number(typed, field="n", what="It") == 1_000_000


@pytest.mark.parametrize("typed", ["", "2.5", "1,5", "-3", "ten", "9" * 5000])
def test_other_numbers_are_refused(typed):
    with pytest.raises(InvalidInput, match="must be a whole number"):
        parse_number(typed, field="n", what="It")
