"""What the kernels handed over, as actions."""

import re
from functools import lru_cache
from typing import Any

from simdom.actions.acts import Act
from simdom.actions.families import Role, marks
from simdom.actions.packing import Parsed, pack
from simdom.actions.parser_memory import ValueKind
from simdom.actions.playwright.calls import Refused, acts_of
from simdom.actions.playwright.handover import LETTER, LETTERS
from simdom.actions.vocabulary import WORDS
from simdom.engine.verbs import Verb

LONGEST_KEPT = 300  # bytes


def _any_mark(*roles: Role) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(text) for text, role, _ in marks() if role in roles))


_FRAMING, _CALLING = _any_mark(Role.FRAME, Role.END), _any_mark(Role.CALL, Role.CALLS)
# As a message it would end the episode, where a refusal lets the policy try again.
_OTHER_CALL = re.compile(r"""(?m)(?:^|>)[ \t`\[]*(?:[a-z_]+\((?:['"]|\w+=)|\{\s*"name"\s*:)""")


def _word(letters: str) -> str:
    return WORDS[(ord(letters[0]) - LETTER) * LETTERS + ord(letters[1]) - LETTER]


def _value(kind: int, text: str) -> Any:
    """A number, a list of anything but strings, and an object stay as they were written."""
    if kind in (ValueKind.TRUE, ValueKind.FALSE):
        return kind == ValueKind.TRUE
    if kind in (ValueKind.STRINGS, ValueKind.EMPTY_LIST):
        return text.split("\x1f") if kind == ValueKind.STRINGS else []
    return text


def _acts(handed: bytes) -> list[Act]:
    head, *arguments = handed.decode().split("\0")
    if not (name := _word(head)):
        message = _FRAMING.sub("", head[2:]).strip()
        if _CALLING.search(head) or _OTHER_CALL.search(message):
            return [Act(Verb.REFUSED, text="The tool call is cut short, or names no tool here.")]
        return [Act(Verb.STOP, text=message)]
    try:
        return acts_of(name, {_word(a[1:]): _value(ord(a[0]) - LETTER, a[3:]) for a in arguments})
    except Refused as refusal:
        return [Act(Verb.REFUSED, text=str(refusal))]


_known_acts = lru_cache(1 << 14)(_acts)


def bound(parsed: Parsed) -> Parsed:
    """A reply with one call that is refused runs none."""
    text, starts = parsed.text.tobytes(), parsed.starts.tolist()
    rows = parsed.actions[["verb", "text_start", "text_end"]].tolist()
    replies = []
    for first, last in zip(starts, starts[1:], strict=False):
        acts: list[Act] = []
        for verb, start, end in rows[first:last]:
            if verb == Verb.REFUSED:
                own = [Act(Verb.REFUSED, text=text[start:end].decode())]
            else:
                own = (_known_acts if end - start <= LONGEST_KEPT else _acts)(text[start:end])
            if own[0].verb == Verb.REFUSED:
                acts = own
                break
            acts += own
        replies.append(acts)
    return pack(replies)
