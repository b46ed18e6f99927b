import hashlib
import io
from collections import Counter

import pytest

from games.kit.chance import below, fresh_seed, parse_seed, seeded_source
from games.kit.errors import InvalidInput


@pytest.mark.parametrize("limit", [2, 6, 37, 52, 256, 257, 1000])
def test_every_possible_draw_leaves_no_number_favoured(limit):
    size = 1 if limit <= 256 else 2
    # Falling order puts the draws that must be thrown away first.
    noise = io.BytesIO(b"".join(n.to_bytes(size, "big") for n in reversed(range(256**size))))
    drawn = Counter()
    while noise.tell() < size * 256**size:
        drawn[below(limit, noise.read)] += 1
    assert drawn == dict.fromkeys(range(limit), 256**size // limit)


def test_the_seeded_stream_is_shake_256_in_counter_mode():
    key = b"cardsite/deal/" + bytes(31) + b"\x07"
    expected = b"".join(hashlib.shake_256(key + bytes(7) + bytes([n])).digest(4096) for n in range(2))
    source = seeded_source(7, "deal")
    assert source(10) + source(5000) + source(1) == expected[:5011]


def test_a_fresh_seed_has_256_bits():
    assert max(fresh_seed() for _ in range(64)).bit_length() == 256


@pytest.mark.parametrize(("given", "seed"), [(0, 0), (" 007 ", 7), (str(2**256 - 1), 2**256 - 1)])
def test_a_seed_is_a_number_or_its_digits(given, seed):
    assert parse_seed(given) == seed


@pytest.mark.parametrize("given", [-1, "-1", 2**256, 1.0, True, "", "abc", "1e3", "9" * 5000, [1]])
def test_anything_else_is_no_seed(given):
    with pytest.raises(InvalidInput, match="A seed is a whole number"):
        parse_seed(given)
