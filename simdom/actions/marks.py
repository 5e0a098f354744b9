"""Finding the families' marks, and other markup, in a reply."""

from simdom.actions.characters import Char, Stop, between, is_blank, is_word, peek, run_end
from simdom.actions.families import Role
from simdom.actions.parser_memory import Reader
from simdom.engine.numba_support.intrinsics import compare_bytes, find_byte, part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes

LONGEST_MARKUP = 120  # bytes of a tag, or of a call's heading
WIDE_BAR = tuple("｜".encode())


@leaf
def spelling(reader: Reader, text: int) -> Bytes:
    """A text of the tables is its start and its length, in one number."""
    return part(reader.spellings, text >> 8, text & 0xFF)


@leaf
def length_of(text: int) -> int:
    return text & 0xFF


@kernel
def is_at(reader: Reader, source: Bytes, at: int, text: int) -> bool:
    """The empty text is nowhere."""
    known = spelling(reader, text)
    if not 0 <= at <= len(source) - len(known) or len(known) == 0 or source[at] != known[0]:
        return False
    return compare_bytes(part(source, at, len(known)), known) == 0


@kernel
def find_text(reader: Reader, source: Bytes, at: int, end: int, text: int) -> int:
    """Its first place from `at` that is before `end`, or else -1."""
    first, end = spelling(reader, text)[0], min(end, len(source))
    while at < end:
        at = find_byte(source, first, at, end)
        if at < end and is_at(reader, source, at, text):
            return at
        at += 1
    return -1


@kernel
def mark_at(reader: Reader, source: Bytes, at: int, first: int) -> int:
    """The number of the longest mark here, of those from `first` on, or else -1."""
    if not reader.mark_starts[peek(source, at) << 8 | peek(source, at + 1)]:
        return -1
    for number in range(first, len(reader.marks)):
        if is_at(reader, source, at, reader.marks[number].text):
            return number
    return -1


@kernel
def find_mark(reader: Reader, source: Bytes, at: int, role: int) -> int:
    """The place of the next mark that has this role, or else the end."""
    at = run_end(reader.classes, source, at, Stop.PROSE)
    while at < len(source):
        number = mark_at(reader, source, at, 0)
        if number >= 0 and reader.marks[number].role == role:
            break
        at = run_end(reader.classes, source, at + 1, Stop.PROSE)
    return at


@kernel
def without_end(reader: Reader, reply: Bytes) -> Bytes:
    """Less the token that ended the model's turn, which some servers leave in."""
    end = len(reply)
    while end and is_blank(reply[end - 1]):
        end -= 1
    if peek(reply, end - 1) == Char.GREATER:
        start = end - 1
        while start > max(end - 32, 0) and reply[start] != Char.LESS:
            start -= 1
        number = mark_at(reader, between(reply, 0, end), start, 0)
        if number >= 0 and reader.marks[number].role == Role.END:
            return between(reply, 0, start)
    return reply


@kernel
def markup_end(source: Bytes, at: int) -> int:
    """The end of what opens with `<` here and closes on the same line, or else -1."""
    for end in range(at + 1, min(at + LONGEST_MARKUP, len(source))):
        if source[end] == Char.GREATER:
            return end + 1
        if source[end] == Char.LESS or source[end] == Char.NEWLINE:
            break
    return -1


@kernel
def is_special_token(source: Bytes, at: int, end: int) -> bool:
    """Whether markup has the shape `<|name|>`, `<|name>`, `<name|>` or `<｜name｜>`."""
    if source[at + 1] == Char.BAR or source[end - 2] == Char.BAR:
        return end - at > 3 and not is_blank(source[at + 1]) and not is_blank(source[at + 2])
    return source[at + 1] == WIDE_BAR[0] and peek(source, at + 3) == WIDE_BAR[2]


@kernel
def tag_slot(source: Bytes, start: int, slots: int) -> int:
    """A number below `slots` for the tag's name that starts here."""
    slot = 0
    while is_word(peek(source, start)):
        slot, start = (slot * 31 + source[start]) % slots, start + 1
    return slot
