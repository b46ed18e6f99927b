"""The Mersenne Twister as `random.Random` runs it, so that a seed deals here what it deals there."""

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import inlined, kernel

WORDS, SHIFT = 624, 397
LOW = 0xFFFFFFFF
Ints = NDArray[np.int64]


@kernel
def blank_state() -> Ints:
    """What every seeding starts from. The last item counts the words used."""
    state = np.full(WORDS + 1, WORDS, np.int64)
    state[0] = 19650218
    for at in range(1, WORDS):
        state[at] = (1812433253 * (state[at - 1] ^ state[at - 1] >> 30) + at) & LOW
    return state


@kernel
def seed_state(state: Ints, blank: Ints, key: Ints) -> None:
    """The key is the seed in 32-bit words, lowest first."""
    for at in range(WORDS + 1):
        state[at] = blank[at]
    at, word, last = 1, 0, state[0]
    for step in range(2 * WORDS - 1):
        if step < WORDS:
            last = ((state[at] ^ (last ^ last >> 30) * 1664525) + key[word] + word) & LOW
            word = word + 1 if word + 1 < len(key) else 0
        else:
            last = ((state[at] ^ (last ^ last >> 30) * 1566083941) - at) & LOW
        state[at] = last
        at = at + 1 if at + 1 < WORDS else 1
    state[0] = 0x80000000


@inlined
def next_word(state: Ints) -> int:
    """Each word is twisted as it is needed, since a short game uses few."""
    at = state[WORDS] if state[WORDS] < WORDS else 0
    after = at + 1 if at + 1 < WORDS else 0
    far = at + SHIFT if at + SHIFT < WORDS else at + SHIFT - WORDS
    mixed = state[at] & 0x80000000 | state[after] & 0x7FFFFFFF
    word: int = state[far] ^ mixed >> 1 ^ (mixed & 1) * 0x9908B0DF
    state[at], state[WORDS] = word, at + 1
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18


@inlined
def shuffle(cards: Ints, first: int, count: int, state: Ints) -> None:
    bits = 0
    while count >> bits:
        bits += 1
    for last in range(count - 1, 0, -1):
        if not (last + 1) >> (bits - 1):
            bits -= 1
        pick = next_word(state) >> (32 - bits)
        while pick > last:
            pick = next_word(state) >> (32 - bits)
        cards[first + last], cards[first + pick] = cards[first + pick], cards[first + last]
