"""Numbers as HTML reads them and as BrowserGym prints them."""

import math
import re
import struct

_INTEGER = re.compile(r"\s*([-+]?[0-9]{1,18})")
_FLOAT = re.compile(r"-?([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_FLOAT32_MAX = 3.4028234e38


def leading_integer(text: str) -> int | None:
    found = _INTEGER.match(text)
    return int(found[1]) if found else None


def read_float(text: str) -> float | None:
    if not _FLOAT.fullmatch(text) or not math.isfinite(number := float(text)):
        return None
    return number


def print_float32(number: float) -> str:
    clamped = max(-_FLOAT32_MAX, min(number, _FLOAT32_MAX))
    rounded: float = struct.unpack("f", struct.pack("f", clamped))[0]
    return str(int(rounded)) if rounded.is_integer() and abs(rounded) < 1e21 else repr(rounded)
