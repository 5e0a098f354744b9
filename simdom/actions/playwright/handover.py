"""Kernels find a call in any family's syntax, and hand its arguments to Python as they are.

The action's text is the tool's word, and for each argument a NUL, its kind, its keyword and its
text. A word is two letters. A message to the user is the word OTHER, and then its text.
"""

from simdom.actions.arguments import BY_POSITION
from simdom.actions.characters import between
from simdom.actions.parser_memory import Fault, Rank, Reader, ValueKind
from simdom.actions.strings import emit, emit_byte
from simdom.actions.vocabulary import Word
from simdom.engine.numba_support.intrinsics import load_word
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.verbs import Action, Verb

LETTER, LETTERS = ord("@"), 32
PREFIX = int.from_bytes(b"browser_", "little")


@kernel
def _emit_word(reader: Reader, word: int) -> None:
    emit_byte(reader, LETTER + word // LETTERS)
    emit_byte(reader, LETTER + word % LETTERS)


@kernel
def hand_over_call(reader: Reader, action: Action) -> int:
    """Gives a Fault. The action must have been cleared."""
    action.verb, action.text_start = Verb.NOOP, reader.tally.text
    _emit_word(reader, reader.draft.word)
    for index in range(reader.draft.arguments):
        argument = reader.arguments[index]
        if argument.keyword == BY_POSITION:
            return Fault.ARGUMENTS
        if argument.keyword != Word.OTHER and argument.kind != ValueKind.NULL:
            emit_byte(reader, 0)
            emit_byte(reader, LETTER + argument.kind)
            _emit_word(reader, argument.keyword)
            emit(reader, between(reader.text, argument.start, argument.end))
    action.text_end = reader.tally.text
    return Fault.NONE


@kernel
def is_message(reader: Reader, said: Bytes) -> bool:
    """Whether what follows the reasoning neither calls a tool nor tries to."""
    verdict = reader.verdict
    is_call = verdict.rank == Rank.TAGGED or (verdict.rank >= Rank.ALONE and not verdict.fault)
    if is_call or verdict.has_unknown_token or verdict.fault == Fault.OPEN_REASONING:
        return False
    for at in range(len(said) - 7):
        if load_word(said, at) == PREFIX:
            return False
    return True


@kernel
def hand_over_message(reader: Reader, action: Action, said: Bytes) -> None:
    """The action must have been cleared."""
    action.text_start = reader.tally.text
    _emit_word(reader, Word.OTHER)
    emit(reader, said)
    action.text_end = reader.tally.text
