import pytest

from games.kit.notation import parse_cards
from games.poker.solver.kinds import Draw, Made, draw, made_hand


@pytest.mark.parametrize(
    ("hole", "board", "made", "drawing"),
    [
        ("KhKd", "Ks8d5c", Made.SET, None),
        ("Ah8h", "8s8d5c", Made.TRIPS, None),
        ("AhKh", "8s8d8c", Made.ACE_HIGH, None),
        ("2h2d", "8s8d8c", Made.FULL_HOUSE, None),
        ("Ah2d", "8s8d8c8h", Made.ACE_HIGH, None),
        ("Kh8h", "Ks8d5c", Made.TWO_PAIR, None),
        ("KhQh", "Ks5d5c", Made.TOP_PAIR, None),
        ("8h5h", "KsKd8c5c", Made.MIDDLE_PAIR, None),
        ("AhAd", "Ks8d5c", Made.OVERPAIR, None),
        ("QhQd", "Ks8d5c", Made.MIDDLE_PAIR, None),
        ("7h7d", "Ks8d5c", Made.WEAK_PAIR, None),
        ("3h3d", "KsKd8c8h", Made.NOTHING, None),
        ("3h3d", "KsKd8c8h9s", Made.THE_BOARD, None),
        ("2h2d", "5s6d7c8h9s", Made.THE_BOARD, None),
        ("Th2d", "5s6d7c8h9s", Made.STRAIGHT, None),
        ("2s3d", "AsKs9s4s", Made.FLUSH, None),
        ("7h6h", "Ks8d5c", Made.NOTHING, Draw.OPEN_ENDED),
        ("9h7h", "Js8d5c", Made.NOTHING, Draw.OPEN_ENDED),
        ("Ah4d", "Ks3d2c", Made.ACE_HIGH, Draw.GUTSHOT),
        ("AhKd", "QsJd2c", Made.ACE_HIGH, Draw.GUTSHOT),
        ("2h2d", "9s8d7c6h", Made.WEAK_PAIR, None),
        ("Jh2d", "9s8d7c6h", Made.NOTHING, Draw.GUTSHOT),
        ("Ad5d", "Kd8d5c", Made.WEAK_PAIR, Draw.FLUSH),
        ("7d6d", "Kd8d5c", Made.NOTHING, Draw.COMBO),
        ("AhQc", "Kd8d5d2d", Made.ACE_HIGH, None),
        ("7d6d", "Kd8d5c2h2s", Made.NOTHING, None),
    ],
)
def test_only_what_the_hole_cards_add_counts(hole, board, made, drawing):
    cards = parse_cards(hole), parse_cards(board)
    assert (made_hand(*cards), draw(*cards)) == (made, drawing)
