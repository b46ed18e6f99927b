"""JSON, compressed for a binary column."""

import json
import zlib
from typing import Any


def pack(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 1)


def unpack(packed: bytes | memoryview) -> Any:
    return json.loads(zlib.decompress(packed))
