"""Every combination of options, for property tests."""

from hypothesis import strategies as st

from games.highcard.engine.strategies import STRATEGIES


@st.composite
def variations(draw, strategies=tuple(STRATEGIES)):
    """Few different values and few cards, so that wars, empty hands and cycles are common."""
    players = draw(st.integers(2, 5) | st.integers(2, 26))
    size = draw(st.integers(0, 8 * players))
    values = st.integers(-1, draw(st.sampled_from([1, 4, 30])))

    def one_of(*choices):
        return draw(st.sampled_from(choices))

    options = {
        "deck": draw(st.lists(values, min_size=size, max_size=size)),
        "names": [f"P{seat}" for seat in range(players)],
        "shuffle": one_of(True, True, False),
        "strategies": [one_of(*strategies) for _ in range(players)],
        "extra_cards": one_of("drop", "deal"),
        "ties": one_of("pot", "war"),
        "leftover": one_of("discard", "split"),
        "winnings": one_of("hand", "pile"),
        "compare": one_of("high", "low"),
        "scoring": one_of("cards", "value"),
        "end": one_of("last_standing", "first_empty"),
        "max_rounds": one_of(150, 1, 7, 20, 70),
    }
    if options["ties"] == "war":
        options["face_down"] = one_of(0, 1, 3)
    if options["winnings"] == "hand":
        options["pickup"] = one_of("laid", "winner_first", "shuffled")
    return options
