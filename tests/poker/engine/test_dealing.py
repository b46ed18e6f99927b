import pytest

from games.poker.engine import Deal, InvalidInput, deal


# Worked out by a separate program from the description in docs/randomness.md. These must never change.
@pytest.mark.parametrize(
    ("seed", "board", "hands"),
    [
        (0, "5s6hAhQsKs", ["6d6c", "7cJs"]),
        (42, "4h7c3c7s6c", ["JcTh", "9dKd", "2hAd"]),
        (2**256 - 1, "2d5cJhJdQc", ["JcAh", "3s6s"]),
    ],
)
def test_a_seed_always_deals_the_same_cards(seed, board, hands):
    assert deal(len(hands), seed) == Deal.parse(board, hands)


def test_without_a_seed_no_two_full_tables_are_alike():
    assert len({deal(23) for _ in range(50)}) == 50


@pytest.mark.parametrize("players", [1, 24, -1, True, 2.0])
def test_a_table_seats_2_to_23(players):
    with pytest.raises(InvalidInput, match="from 2 to 23"):
        deal(players)
