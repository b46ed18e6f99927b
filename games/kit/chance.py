"""Where randomness comes from: the operating system, or a stream keyed by a seed."""

import hashlib
import itertools
import os
import re
import secrets
from collections.abc import Callable

from games.kit.errors import InvalidInput
from games.kit.notation import plain_text
from games.kit.words import quote

SEED_BITS = 256
_BLOCK_BYTES = 4096

Source = Callable[[int], bytes]
"""Gives the next so many random bytes."""


def secure_source(count: int) -> bytes:
    return os.urandom(count)


def fresh_seed() -> int:
    return secrets.randbits(SEED_BITS)


def parse_seed(value: object) -> int:
    """A seed from a whole number or a string of digits. None asks for a fresh one."""
    if value is None:
        return fresh_seed()
    seed = value
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,200}", digits := plain_text(value)):
        seed = int(digits)
    if type(seed) is not int or not 0 <= seed < 2**SEED_BITS:
        raise InvalidInput(
            f"A seed is a whole number from 0 up to 2^256 − 1, not {quote(value)}.",
            code="invalid_seed",
            field="seed",
        )
    return seed


def seeded_source(seed: int, purpose: str) -> Source:
    """SHAKE-256 in counter mode. Each purpose gets a stream of its own from one seed.

    Links repeat deals through this stream, so it must never change.
    """
    key = f"cardsite/{purpose}/".encode() + seed.to_bytes(SEED_BITS // 8, "big")
    blocks = (hashlib.shake_256(key + n.to_bytes(8, "big")).digest(_BLOCK_BYTES) for n in itertools.count())
    unread = bytearray()

    def read(count: int) -> bytes:
        while len(unread) < count:
            unread.extend(next(blocks))
        taken = bytes(unread[:count])
        del unread[:count]
        return taken

    return read


def below(limit: int, source: Source) -> int:
    """A whole number from 0 to `limit` - 1, each exactly as likely."""
    size = ((limit - 1).bit_length() + 7) // 8
    # Draws past the last whole multiple of the limit would favour the small remainders.
    fair = 256**size // limit * limit
    while (draw := int.from_bytes(source(size), "big")) >= fair:
        pass
    return draw % limit
