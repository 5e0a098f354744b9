"""Bytes by name and by class, and the smallest steps through a reply."""

from enum import IntEnum

import numpy as np

from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes


class Char(IntEnum):
    END = 0  # what `peek` gives outside the reply, which holds no NUL
    TAB = ord("\t")
    NEWLINE = ord("\n")
    RETURN = ord("\r")
    SEPARATOR = 0x1F
    SPACE = ord(" ")
    EXCLAMATION = ord("!")
    QUOTE = ord('"')
    HASH = ord("#")
    APOSTROPHE = ord("'")
    OPEN_PAREN = ord("(")
    CLOSE_PAREN = ord(")")
    STAR = ord("*")
    PLUS = ord("+")
    COMMA = ord(",")
    MINUS = ord("-")
    DOT = ord(".")
    SLASH = ord("/")
    ZERO = ord("0")
    COLON = ord(":")
    SEMICOLON = ord(";")
    LESS = ord("<")
    EQUALS = ord("=")
    GREATER = ord(">")
    CAPITAL_A = ord("A")
    CAPITAL_N = ord("N")
    CAPITAL_U = ord("U")
    OPEN_BRACKET = ord("[")
    BACKSLASH = ord("\\")
    CLOSE_BRACKET = ord("]")
    UNDERSCORE = ord("_")
    BACKTICK = ord("`")
    A = ord("a")
    E = ord("e")
    R = ord("r")
    U = ord("u")
    X = ord("x")
    OPEN_BRACE = ord("{")
    BAR = ord("|")
    CLOSE_BRACE = ord("}")
    PUNCTUATION = 0xE2  # the first byte of curly quotes and dashes


LOWER = 0x20  # the bit that makes an ASCII letter lower case
FIRST_UNTYPED = 1000  # WebArena raises an error on typing this code point, or any later one


class Stop(IntEnum):
    """The bytes that end each kind of plain run, a bit each."""

    PROSE = 1
    STRING = 2
    BRACKETS = 4


def classes() -> np.ndarray:
    """For each byte, the mask of the runs that it stops."""
    table = np.zeros(256, np.uint8)
    table[list(b'\n\x1f([{<`":\xe2')] |= np.uint8(Stop.PROSE)
    table[list(b"\n\r\\\"'")] |= np.uint8(Stop.STRING)
    table[list(b"\n[]`<")] |= np.uint8(Stop.BRACKETS)
    return table


@kernel
def run_end(table: Bytes, source: Bytes, at: int, stop: int) -> int:
    """The first place from `at` on whose byte is of the class `stop`, or else the end."""
    table = part(table, 0, 256)  # a known length, so that no lookup needs a check
    while at + 8 <= len(source):
        chunk, seen = part(source, at, 8), 0
        for offset in range(8):
            seen |= table[chunk[offset]]
        if seen & stop:
            break
        at += 8
    while at < len(source) and not table[source[at]] & stop:
        at += 1
    return at


@leaf
def peek(source: Bytes, at: int) -> int:
    return source[at] if 0 <= at < len(source) else Char.END


@leaf
def between(source: Bytes, start: int, end: int) -> Bytes:
    return part(source, start, end - start)


@leaf
def is_digit(byte: int) -> bool:
    return 0 <= byte - Char.ZERO < 10


@leaf
def is_letter(byte: int) -> bool:
    return 0 <= (byte | LOWER) - Char.A < 26


@leaf
def is_word(byte: int) -> bool:
    return is_letter(byte) or is_digit(byte) or byte == Char.UNDERSCORE


@leaf
def is_quote(byte: int) -> bool:
    return byte == Char.APOSTROPHE or byte == Char.QUOTE


@leaf
def is_blank(byte: int) -> bool:
    """Space, line breaks and other control characters."""
    return Char.END < byte <= Char.SPACE


@leaf
def is_fence(source: Bytes, at: int) -> bool:
    return at + 2 < len(source) and source[at] == source[at + 1] == source[at + 2] == Char.BACKTICK


@leaf
def is_end_tag(source: Bytes, at: int) -> bool:
    return at + 1 < len(source) and source[at] == Char.LESS and source[at + 1] == Char.SLASH


@kernel
def word_end(source: Bytes, at: int) -> int:
    while is_word(peek(source, at)):
        at += 1
    return at


@kernel
def skip_spaces(source: Bytes, at: int) -> int:
    while peek(source, at) == Char.SPACE:
        at += 1
    return at


@kernel
def skip_blanks(source: Bytes, at: int) -> int:
    while is_blank(peek(source, at)):
        at += 1
    return at
