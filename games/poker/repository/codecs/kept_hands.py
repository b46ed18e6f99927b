"""A visitor's own copy of a played or imported hand. `HandHistory.to_json` names its keys."""

from games.kit.versions import require_readable
from games.poker.histories.history import HandHistory
from games.poker.repository.codecs.packing import pack, unpack

VERSION = 1


def pack_hand(hand: HandHistory) -> bytes:
    return pack(hand.to_json())


def unpack_hand(packed: bytes | memoryview, version: int) -> HandHistory:
    """A stored hand. The version is checked first, since a later one may be packed in another way."""
    require_readable(version, newest=VERSION, what="This hand")
    return HandHistory.from_json(unpack(packed))
