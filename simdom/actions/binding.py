"""From a name and its arguments to an action. Each kernel returns a Fault."""

from simdom.actions.action_table import Slot, Syntax
from simdom.actions.arguments import BY_POSITION
from simdom.actions.characters import FIRST_UNTYPED, Char, between, peek
from simdom.actions.literals import number_end, sign_of
from simdom.actions.parser_memory import Argument, Dialect, Fault, Reader, Signature, ValueKind
from simdom.actions.playwright.handover import hand_over_call
from simdom.actions.vocabulary import Word, find_word
from simdom.engine.numba_support.intrinsics import find_byte
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.element_ids import frame_of, read_id, read_ref
from simdom.engine.verbs import Action, Target, Verb


@leaf
def is_lenient(reader: Reader) -> bool:
    """Whether the dialect is our own, with no real harness to be true to."""
    return reader.dialect == Dialect.AUTO or reader.dialect == Dialect.JSON


@leaf
def text_of(reader: Reader, argument: Argument) -> Bytes:
    return between(reader.text, argument.start, argument.end)


@kernel
def clear(action: Action, verb: int) -> None:
    action.verb = verb
    action.target = action.element = action.number = 0
    action.label_start = action.label_end = action.text_start = action.text_end = 0


@kernel
def _id_in(reader: Reader, text: Bytes) -> int:
    last = len(text) - 1
    if is_lenient(reader) and peek(text, 0) == Char.OPEN_BRACKET:
        text = between(text, 1, last if text[last] == Char.CLOSE_BRACKET else 1)
    element = read_ref(text) if reader.reads_refs else -1
    return read_id(text) if element < 0 else element


@kernel
def _set_element(reader: Reader, slot: int, argument: Argument) -> int:
    action, text = reader.action, text_of(reader, argument)
    target: int = Target.ANY
    if slot == Slot.VISIBLE_TEXT:
        target = Target.TEXT
    elif argument.keyword != BY_POSITION and reader.terms[argument.keyword].target:
        target = reader.terms[argument.keyword].target
    element = _id_in(reader, text) if target == Target.ANY else -1
    if reader.dialect == Dialect.WEBARENA and frame_of(element):
        return Fault.ELEMENT
    if element >= 0 and (argument.kind == ValueKind.STRING or is_lenient(reader)):
        action.target, action.element = Target.ID, element
        return Fault.NONE
    if argument.kind != ValueKind.STRING or len(text) == 0:
        return Fault.ELEMENT
    if slot == Slot.ELEMENT and not is_lenient(reader):
        return Fault.ELEMENT
    is_webshop = reader.draft.tight and action.verb == Verb.CLICK
    action.target = Target.TEXT if is_webshop else target
    action.label_start, action.label_end = argument.start, argument.end
    return Fault.NONE


@kernel
def _can_be_typed(text: Bytes) -> bool:
    """By WebArena, which has a key for each character below FIRST_UNTYPED but the controls."""
    for at in range(len(text)):
        lead = text[at]
        point = lead if lead < 0xC0 else (lead & 0x3F) << 6 | text[at + 1] & 0x3F
        if lead < Char.SPACE or (lead >= 0xC0 and not 0x80 < point < FIRST_UNTYPED):
            return False
    return True


@kernel
def _set_text(reader: Reader, slot: int, argument: Argument) -> int:
    action, text, kind = reader.action, text_of(reader, argument), argument.kind
    is_list = kind == ValueKind.STRINGS and slot == Slot.TEXTS
    if not (
        kind == ValueKind.STRING or is_list or (kind == ValueKind.NUMBER and is_lenient(reader))
    ):
        return Fault.ARGUMENTS
    if reader.dialect == Dialect.WEBARENA and action.verb == Verb.TYPE and not _can_be_typed(text):
        return Fault.UNTYPED
    if slot == Slot.ANSWER and len(text) == 3 and text[1] == Char.SLASH:
        if text[0] == Char.CAPITAL_N and text[2] == Char.CAPITAL_A:
            action.verb = Verb.INFEASIBLE
    action.text_start, action.text_end = argument.start, argument.end
    return Fault.NONE


@kernel
def _without_keyword(reader: Reader, text: Bytes, keyword: int) -> Bytes:
    """Models copy `[direction=down]` from WebArena's prompt, though its parser rejects it."""
    equals = find_byte(text, Char.EQUALS, 0, len(text))
    if equals < len(text) and reader.dialect == Dialect.AUTO:
        if find_word(reader, between(text, 0, equals), False) == keyword:
            return between(text, equals + 1, len(text))
    return text


@kernel
def _set_number(reader: Reader, slot: int, keyword: int, argument: Argument) -> int:
    action, kind = reader.action, argument.kind
    text = _without_keyword(reader, text_of(reader, argument), keyword)
    if slot == Slot.ENTER and (kind == ValueKind.TRUE or kind == ValueKind.FALSE):
        action.number = kind == ValueKind.TRUE
        return Fault.NONE
    if reader.dialect == Dialect.BROWSERGYM:
        fits = kind == (ValueKind.STRING if slot == Slot.OTHER_ELEMENT else ValueKind.NUMBER)
    else:
        fits = kind == ValueKind.STRING or kind == ValueKind.NUMBER
    if slot == Slot.DIRECTION:
        word = find_word(reader, text, is_lenient(reader))
        action.number = int(word == Word.DOWN) - int(word == Word.UP)
        fits = fits and Word.UP <= word <= (Word.RIGHT if is_lenient(reader) else Word.DOWN)
    elif slot == Slot.DELTA_Y or slot == Slot.UNUSED_NUMBER:
        fits = fits and 0 < number_end(text, 0) == len(text)
        if slot == Slot.DELTA_Y:
            action.number = sign_of(text)
    else:
        action.number = _id_in(reader, text)
        fits = fits and (slot == Slot.OTHER_ELEMENT or not frame_of(action.number))
        fits = fits and action.number >= 0 and (slot != Slot.ENTER or action.number < 2)
    return Fault.NONE if fits else Fault.ARGUMENTS


@kernel
def _set(reader: Reader, slot: int, keyword: int, argument: Argument) -> int:
    if reader.dialect == Dialect.WEBSHOP:  # its name for the action runs up to the last bracket
        text = text_of(reader, argument)
        if not reader.draft.tight or find_byte(text, Char.OPEN_BRACKET, 0, len(text)) < len(text):
            return Fault.ARGUMENTS
    if slot <= Slot.VISIBLE_TEXT:
        return _set_element(reader, slot, argument)
    if slot <= Slot.ANSWER:
        return _set_text(reader, slot, argument)
    if slot == Slot.BUTTON:
        is_left = find_word(reader, text_of(reader, argument), False) == Word.LEFT
        return Fault.NONE if is_left and argument.kind == ValueKind.STRING else Fault.BUTTON
    if slot == Slot.MODIFIERS:
        return Fault.NONE if argument.kind == ValueKind.EMPTY_LIST else Fault.BUTTON
    return Fault.NONE if slot == Slot.UNUSED else _set_number(reader, slot, keyword, argument)


@kernel
def _place_of(reader: Reader, signature: Signature, keyword: int) -> int:
    """The parameter that a keyword stands for, or else -1."""
    for place in range(signature.parameters):
        formal = reader.formals[signature.first_parameter + place]
        names_element = formal.slot == Slot.ELEMENT and reader.terms[keyword].target != Target.NONE
        if formal.keyword == keyword or (names_element and is_lenient(reader)):
            return place
    is_value = keyword == Word.VALUE or keyword == Word.TEXT
    return signature.value if is_value and is_lenient(reader) else -1


@kernel
def _bind_to(reader: Reader, signature: Signature) -> int:
    clear(reader.action, signature.verb)
    if reader.dialect == Dialect.PLAYWRIGHT:
        return hand_over_call(reader, reader.action)
    reader.action.number = signature.number
    filled = 0
    for index in range(reader.draft.arguments):
        argument = reader.arguments[index]
        place = index
        if argument.keyword != BY_POSITION:
            place = _place_of(reader, signature, argument.keyword)
        if not 0 <= place < signature.parameters:
            if reader.draft.syntax == Syntax.OBJECT:
                continue
            return Fault.ARGUMENTS
        formal = reader.formals[signature.first_parameter + place]
        is_element = formal.slot == Slot.ELEMENT
        if is_element and reader.draft.syntax == Syntax.OBJECT and argument.start == argument.end:
            continue  # "element": "" says that there is none
        if filled >> place & 1:
            return Fault.ELEMENT if is_element else Fault.ARGUMENTS
        filled |= 1 << place
        fault = _set(reader, formal.slot, formal.keyword, argument)
        if fault:
            return fault
    return Fault.ARGUMENTS if signature.required & ~filled else Fault.NONE


@kernel
def bind(reader: Reader) -> int:
    """Make `reader.action` from the draft, by the first form of its name that its arguments fit."""
    fault: int = Fault.UNKNOWN
    index = reader.terms[reader.draft.word].signature
    while index >= 0:
        signature = reader.signatures[index]
        if signature.syntaxes & reader.draft.syntax:
            fault = _bind_to(reader, signature)
            if fault != Fault.ARGUMENTS:
                break
        elif fault == Fault.UNKNOWN:
            fault = Fault.SYNTAX
        index = signature.overload
    return fault
