"""A link's URL, as short as Playwright writes it."""

from simdom.engine.drawing.aria.scalars import COLON, word
from simdom.engine.expressions.urls import HASH
from simdom.engine.numba_support.intrinsics import compare_bytes, find_byte, load_word, part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes

SLASH, QUESTION_MARK = b"/?"
HTTP = word(b"http")
AFTER_SCHEME = len("https://")


@leaf
def starts_with(out: Bytes, low: int, high: int, start: int, end: int) -> bool:
    size = end - start
    if size > high - low or (size > 0 and out[low + size - 1] != out[end - 1]):
        return False
    return size < 2 or compare_bytes(part(out, low, size), part(out, start, size)) == 0


@kernel
def path_start(out: Bytes, low: int, high: int) -> int:
    """Where a web URL's origin ends. Any other URL is all origin."""
    if high - low <= AFTER_SCHEME or load_word(out, low) & 0xFFFFFFFF != HTTP:
        return high
    return find_byte(out, SLASH, low + AFTER_SCHEME, high)


@kernel
def leads_back(out: Bytes, low: int, high: int, path: int, end: int) -> bool:
    """Whether what a URL adds to the base, whose path is at `path`, resolves to that URL again."""
    if find_byte(out, HASH, path, end) < end:
        return False
    if low == high or out[low] == HASH:
        return True
    if find_byte(out, QUESTION_MARK, path, end) < end:
        return False
    if out[low] == QUESTION_MARK:
        return True
    is_scheme = 0 <= (out[low] | 32) - 97 < 26
    while low < high and is_scheme and out[low] != COLON:
        is_scheme = out[low] != SLASH and out[low] != QUESTION_MARK and out[low] != HASH
        low += 1
    return out[end - 1] == SLASH and not (is_scheme and low < high)


@leaf
def shortened(out: Bytes, low: int, high: int, base: int, path: int, end: int) -> int:
    """Where its short form starts. It is whole, or else a path on the base's origin."""
    if low == high or path == end:
        return low
    if out[low] != SLASH:
        own = low + path - base
        if not starts_with(out, low, high, base, path + 1) or out[own + 1] == SLASH:
            return low
        low = own
    if not starts_with(out, low, high, path, end):
        return low
    rest = low + end - path
    return rest if out[rest] != SLASH and leads_back(out, rest, high, path, end) else low
