"""Paths and query strings. A query is a list of names, each followed by its value."""

from simdom.engine.codes import Question
from simdom.engine.expressions.lists import append, look_up
from simdom.engine.expressions.text import (
    LETTER_A,
    LETTER_Z,
    POINT,
    SPACE,
    ZERO,
    decode,
    join,
    starts_character,
)
from simdom.engine.numba_support.intrinsics import find_byte, load_word, part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine
from simdom.engine.state.memo import ask
from simdom.engine.state.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    NONE,
    bytes_of,
    equal,
    is_text,
    items_of,
    length_of,
    new_text,
    pair,
    subtext,
)

SLASH, QUESTION, HASH, PERCENT, PLUS, AMPERSAND, EQUALS = b"/?#%+&="
STAR, HYPHEN, UNDERSCORE, COLON, AT = b"*-_:@"
KEPT = sum(1 << sign - SPACE for sign in b"!#$%&()+,/:;=?")  # in any part of an address
HTTPS = int.from_bytes(b"https://", "little")
LONGEST_URL = 100_000


@leaf
def is_unreserved(byte: int) -> bool:
    if LETTER_A <= byte | 32 <= LETTER_Z or 0 <= byte - ZERO <= 9:
        return True
    return byte == STAR or byte == HYPHEN or byte == POINT or byte == UNDERSCORE


@leaf
def hex_digit(number: int) -> int:
    return number + (ZERO if number < 10 else LETTER_A - 32 - 10)


@leaf
def hex_value(byte: int) -> int:
    if 0 <= byte - ZERO <= 9:
        return byte - ZERO
    return (byte | 32) - LETTER_A + 10 if 0 <= (byte | 32) - LETTER_A < 6 else -256


@leaf
def write_percent(target: Bytes, position: int, byte: int) -> int:
    target[position] = PERCENT
    target[position + 1], target[position + 2] = hex_digit(byte >> 4), hex_digit(byte & 15)
    return position + 3


@kernel
def write_encoded(target: Bytes, position: int, source: Bytes, as_form: bool) -> int:
    for i in range(len(source)):
        byte = source[i]
        if is_unreserved(byte) or (byte == SPACE and as_form):
            target[position] = PLUS if byte == SPACE else byte
            position += 1
        else:
            position = write_percent(target, position, byte)
    return position


@kernel
def encode(m: Machine, text: int) -> int:
    result = new_text(m, 3 * length_of(text))
    return subtext(result, 0, write_encoded(bytes_of(m, result), 0, bytes_of(m, text), False))


@kernel
def is_well_formed(source: Bytes) -> bool:
    """Whether it is UTF-8 with no NUL, as all text must be."""
    position = 0
    while position < len(source):
        lead = source[position]
        size = 1 if lead < 0x80 else 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
        if not starts_character(lead) or lead > 0xF4 or position + size > len(source):
            return False
        for i in range(1, size):
            if starts_character(source[position + i]):
                return False
        point, position = decode(source, position)
        least = 1 if size == 1 else 0x80 if size == 2 else 0x800 if size == 3 else 0x10000
        if not least <= point <= 0x10FFFF or 0xD800 <= point <= 0xDFFF:
            return False
    return True


@kernel
def unescape(m: Machine, text: int, as_form: bool) -> int:
    source, result = bytes_of(m, text), new_text(m, length_of(text))
    target, length, i, unusual = bytes_of(m, result), 0, 0, False
    while i < len(source):
        byte = SPACE if source[i] == PLUS and as_form else source[i]
        if byte == PERCENT and i + 2 < len(source):
            escaped = hex_value(source[i + 1]) * 16 + hex_value(source[i + 2])
            if escaped >= 0:
                byte, i = escaped, i + 2
                unusual = unusual or escaped >= 0x80 or escaped == 0
        target[length] = byte
        length, i = length + 1, i + 1
    if unusual and not is_well_formed(part(target, 0, length)):
        return ask(m, Question.DECODE, text, as_form)
    return subtext(result, 0, length)


@kernel
def path_parts(m: Machine, path: int) -> int:
    source, parts, start = bytes_of(m, path), EMPTY_LIST, 1
    escaped = find_byte(source, PERCENT, 0, len(source)) < len(source)
    while start <= len(source):
        end = find_byte(source, SLASH, start, len(source))
        piece = subtext(path, start, end)
        parts = append(m, parts, unescape(m, piece, False) if escaped else piece)
        start = end + 1
    return parts


@kernel
def current_query(m: Machine) -> int:
    address = m.tab.address
    source, pairs, start = bytes_of(m, address), EMPTY_LIST, length_of(m.tab.path) + 1
    while start < len(source):
        end = find_byte(source, AMPERSAND, start, len(source))
        middle = find_byte(source, EQUALS, start, end)
        if start < end:
            pairs = append(m, pairs, unescape(m, subtext(address, start, middle), True))
            pairs = append(m, pairs, unescape(m, subtext(address, min(middle + 1, end), end), True))
        start = end + 1
    return pairs


@kernel
def with_query(m: Machine, base: int, pairs: int) -> int:
    """`base` with this query, as a form sends it."""
    items, room = items_of(m, pairs), length_of(base) + 1
    for i in range(len(items)):
        room += 3 * length_of(items[i]) + 1
    result = new_text(m, room)
    source, target = bytes_of(m, base), bytes_of(m, result)
    position = find_byte(source, QUESTION, 0, find_byte(source, HASH, 0, len(source)))
    for i in range(position):
        target[i] = source[i]
    target[position] = QUESTION
    position += 1
    for i in range(len(items)):
        if i:
            target[position] = EQUALS if i & 1 else AMPERSAND
            position += 1
        position = write_encoded(target, position, bytes_of(m, items[i]), True)
    return subtext(result, 0, position)


@kernel
def url_with(m: Machine, changes: int) -> int:
    """This page's address with parameters set to text or a list of texts, or removed by None."""
    old, new, pairs = items_of(m, current_query(m)), items_of(m, changes), EMPTY_LIST
    for i in range(0, len(old), 2):
        kept = True
        for j in range(0, len(new), 2):
            kept = kept and not equal(m, old[i], new[j])
        if kept:
            pairs = append(m, append(m, pairs, old[i]), old[i + 1])
    for j in range(0, len(new), 2):
        value = look_up(m, changes, new[j])
        if value != NONE:
            values = items_of(m, append(m, EMPTY_LIST, value) if is_text(value) else value)
            for i in range(len(values)):
                pairs = append(m, append(m, pairs, new[j]), values[i])
    return with_query(m, m.tab.path, pairs) if length_of(pairs) else m.tab.path


@kernel
def simple_address(m: Machine, text: int) -> int:
    """A path, query and fragment as a browser would write them, or None unless that is plain.

    It is where nothing changes but spaces and characters beyond ASCII, which are encoded.
    """
    source = bytes_of(m, text if text != NONE else EMPTY_TEXT)
    if len(source) == 0 or source[0] != SLASH or source[len(source) - 1] == SPACE:
        return NONE
    in_path, encoded = True, 0
    for i in range(1, len(source)):
        byte = source[i]
        if LETTER_A <= byte <= LETTER_Z:
            continue
        in_path = in_path and byte != QUESTION and byte != HASH
        if in_path and source[i - 1] == SLASH:
            if byte == SLASH or byte == POINT or byte == PERCENT:
                return NONE
        if is_encoded(byte):
            encoded += 1
        elif not (
            is_unreserved(byte) or (SPACE < byte < AT and KEPT >> byte - SPACE & 1) or byte == AT
        ):
            return NONE
    return with_encoding(m, source, encoded) if encoded else text


@leaf
def is_encoded(byte: int) -> bool:
    return byte == SPACE or byte >= 0x80


@kernel
def with_encoding(m: Machine, source: Bytes, count: int) -> int:
    result, position = new_text(m, len(source) + 2 * count), 0
    target = bytes_of(m, result)
    for i in range(len(source)):
        if is_encoded(source[i]):
            position = write_percent(target, position, source[i])
        else:
            target[position], position = source[i], position + 1
    return result


@kernel
def path_start(source: Bytes) -> int:
    """The first slash that is not one of the two after a scheme, or else the end."""
    start = find_byte(source, SLASH, 0, len(source))
    if 0 < start < len(source) - 1 and source[start - 1] == COLON and source[start + 1] == SLASH:
        return find_byte(source, SLASH, start + 2, len(source))
    return start


@leaf
def from_root(m: Machine, target: int) -> int:
    """A link to another query or fragment of this page, with the rest of its address before it."""
    first = bytes_of(m, target)[0] if length_of(target) else 0
    if first != QUESTION and first != HASH:
        return target
    return join(m, EMPTY_TEXT, pair(m, m.tab.address if first == HASH else m.tab.path, target))


@kernel
def absolute(m: Machine, target: int) -> int:
    """A link's URL, as a view shows it."""
    address = simple_address(m, from_root(m, target))
    if address != NONE and length_of(m.tab.origin):
        return join(m, EMPTY_TEXT, pair(m, m.tab.origin, address))
    return ask(m, Question.ABSOLUTE, base_for(m, target), target)


@leaf
def base_for(m: Machine, target: int) -> int:
    """A whole URL is its own base, so that one answer from the host serves every page."""
    is_whole = length_of(target) >= 8 and load_word(bytes_of(m, target), 0) == HTTPS
    return target if is_whole else m.tab.url


@kernel
def read_url(m: Machine, target: int, typed: bool) -> int:
    return ask(m, Question.URL, pair(m, base_for(m, target), typed), target)


@kernel
def read_site(m: Machine, start: int, typed: bool) -> int:
    """Ask the host of a URL's start, up to its path's first slash. One answer serves a site."""
    base = start if length_of(start) > 1 else m.tab.origin  # only a lone slash needs one
    return ask(m, Question.SITE, pair(m, base, typed), start)
