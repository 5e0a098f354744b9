"""Element ids. One inside a frame, such as `a5`, is a number with the frame's letters above it."""

from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes

FRAMED = 1 << 30
FRAME_BITS = 20
LETTERS = 27  # a frame's number has a digit for its letter, after one for its parent's
BEFORE_A, ZERO, HEADING = ord("a") - 1, ord("0"), ord("h") - ord("a") + 1
REF, IN_FRAME = b"ef"
MAX_DIGITS = 18
ID_SPAN = (
    100_000  # in `webarena`, each further line of an element has its id plus one more of these
)
MOST_SPANS = 9_999


@leaf
def frame_of(element: int) -> int:
    """The number of the frame that holds an id, or 0 for the page itself."""
    return element - FRAMED >> FRAME_BITS if FRAMED <= element < 2 * FRAMED else 0


@leaf
def root_id(frame: int) -> int:
    return FRAMED + (frame << FRAME_BITS) if frame else 0


@kernel
def _whole_number(text: Bytes, start: int) -> int:
    """The value of the rest of the text, if that is digits with no leading zero, or else -1."""
    if not 0 < len(text) - start <= MAX_DIGITS or (text[start] == ZERO and len(text) > start + 1):
        return -1
    number = 0
    for at in range(start, len(text)):
        if not 0 <= text[at] - ZERO <= 9:
            return -1
        number = number * 10 + text[at] - ZERO
    return number


@kernel
def read_id(text: Bytes) -> int:
    """The id that a text spells, or -1. `h1` to `h6` are left to be selectors."""
    frame = start = 0
    while start < min(len(text), 2) and 0 < text[start] - BEFORE_A < LETTERS:
        frame, start = frame * LETTERS + text[start] - BEFORE_A, start + 1
    number = _whole_number(text, start)
    if frame and (not 0 <= number < 1 << FRAME_BITS or (frame == HEADING and number <= 6)):
        return -1
    return root_id(frame) + number


@kernel
def read_ref(text: Bytes) -> int:
    """The id that a ref spells, or -1. `e5` is the id 5, and `f1e5` is `a5`."""
    frame = at = 0
    if len(text) and text[0] == IN_FRAME:
        at = 1
        while at < min(len(text), 5) and 0 <= text[at] - ZERO <= 9:
            frame, at = frame * 10 + text[at] - ZERO, at + 1
    if at >= len(text) or text[at] != REF or (at > 0) != (0 < frame < FRAMED >> FRAME_BITS):
        return -1
    number = _whole_number(text, at + 1)
    return root_id(frame) + number if 0 <= number < 1 << FRAME_BITS else -1


def ref_of(element: int) -> str:
    frame = frame_of(element)
    return f"f{frame}" * bool(frame) + f"e{int(element) - root_id(frame)}"


def letters_of(frame: int) -> str:
    return "".join(chr(BEFORE_A + letter) for letter in divmod(frame, LETTERS) if letter)


class ElementId(int):
    """An id that prints as observations show it."""

    @classmethod
    def read(cls, text: str) -> "ElementId":
        is_plain = text.removeprefix("-").isdecimal()
        return cls(text if is_plain else read_id(text.encode()))  # type: ignore[arg-type]

    def __repr__(self) -> str:
        frame = frame_of(self)
        if not frame % LETTERS:
            return str(int(self))
        return f"{letters_of(frame)}{self - root_id(frame)}"


class Ref(ElementId):
    """An id that prints as the `aria` view shows it."""

    __repr__ = ref_of
