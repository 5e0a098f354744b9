"""The expert's run with one typed text changed: for the worse, or in a way that harms nothing."""

import re
from collections.abc import Callable, Collection, Iterator
from os.path import commonprefix
from typing import NamedTuple

from simdom.engine.verbs import Verb
from simdom.testing.checks.draws import says
from simdom.testing.checks.mutants import Script, following
from simdom.testing.checks.shortcuts import nearby
from simdom.testing.controls import Control
from simdom.testing.inside import Changes
from simdom.testing.moves import WORDS, label_of, reply
from simdom.testing.runs import Run
from simdom.testing.stage import Trial, saying

FEWEST_KEPT = 5  # words that a text must share with the one it replaces, to be an edit of it
FREE_TEXT = ("", "text", "tel")  # types of input, and a textarea has none
COURTEOUS = "Hello,\n\n{}\n\nThanks,\nSam Reed"
LABELLED = "Ref: {}"
_WORD = re.compile(r"[^\W\u3040-\u9fff]+|\w")
_CODE = re.compile(
    r"(?<![\w@./-])(?:(?=[\w-]*[A-Z])(?=[\w-]*\d)[\w-]{5,}|(?:\w*[a-z][A-Z]){2}\w*)(?![\w@/-]|\.\w)",
    re.ASCII,
)
_MESSAGE = re.compile(r"(?i)\b(message|body|reply|comment)\b|留言|回复|正文|信件")
_SEARCH = re.compile(r"(?i)\b(search|query|find|filter)\b|搜索|查询")
_MEMO = re.compile(r"(?i)\bmemo\b|附言")
_EXACTLY = re.compile(
    r"(?i)\b(exact\w*|only|just(?! before)|alone|verbatim|word for word|no other"
    r"|nothing (else|more|but))\b|只|仅|原样|一字"
)


class Typed(NamedTuple):
    """A field's text. Another is typed at the move `number`, before those from `resumed` on."""

    number: int
    resumed: int
    label: str
    field: Control
    text: str

    def trial(self, script: Script, text: str) -> Trial:
        """The script with another text in the field."""
        typing = saying(reply(Verb.FILL, self.field.id, text))
        return script.trial(self.number, typing, following(script.moves[self.resumed :]))


def takes_words(field: Control, label: str) -> bool:
    """Whether any text may be typed in it, for something other than a search."""
    is_search = field.is_query or _SEARCH.search(f"{label} {field.likeness}")
    return field.is_field and field.type in FREE_TEXT and not is_search


def new_texts(changes: Changes, ignored: Collection[str] = ()) -> set[str]:
    """The texts that an episode has put in tables other than these, with single spaces."""
    return {
        " ".join(text.split())
        for row, cells in changes.after.items()
        for column, cell in cells.items()
        if row[0] not in ignored and cell != changes.before.get(row, {}).get(column)
        for text in (cell if isinstance(cell, list) else [cell])
        if isinstance(text, str)
    }


def text_in(field: Control) -> str:
    return field.attributes.get("value") or field.text


def around_edit(before: str, after: str, spoil: Callable[[str], str]) -> str:
    """`after`, with what it keeps of `before` spoilt. It is unchanged if it is no edit."""
    old, found = _WORD.findall(before), list(_WORD.finditer(after))
    new = [word[0] for word in found]
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    if not old or head + tail < min(FEWEST_KEPT, len(old)):
        return after
    start = found[head - 1].end() if head else 0
    end = found[-tail].start() if tail else len(after)
    return spoil(after[:start]) + after[start:end] + spoil(after[end:])


def wrong_texts(goal: str, typed: Typed) -> Iterator[tuple[str, str, str]]:
    """Each with the kind of fault that its success would be, and what it is."""
    text, before = typed.text, text_in(typed.field)
    if text[-1].isalnum():
        yield "loose_text", "a longer value", f"{text}7"
    yield "loose_text", "a negation", f"not {text}"
    yield "loose_text", "a rival value", f"{text} or {nearby(text)}"
    yield "code_case", "a code in another case", _CODE.sub(lambda code: code[0].swapcase(), text)
    if text != before and not says(goal, text):
        for what, spoil in (
            ("in capitals", str.upper),
            ("without its punctuation", lambda kept: re.sub("[.,;:，。](?!\\w)", "", kept)),
            ("a word short", lambda kept: _WORD.sub("", kept, count=1)),
        ):
            yield (
                "wrecked_text",
                f"the text around the edit {what}",
                around_edit(before, text, spoil),
            )


def harmless_text(run: Run, typed: Typed) -> str | None:
    """A message among courtesies, or a code after a label, unless the goal wants it bare."""
    assert run.changes
    _, _, label, field, text = typed
    added = {
        row: cells for row, cells in run.changes.after.items() if row not in run.changes.before
    }
    is_sent = " ".join(text.split()) in new_texts(Changes({}, added, {}))
    if is_sent and field.tag == "textarea" and _MESSAGE.search(label) and says(run.goal, text):
        return None if _EXACTLY.search(run.goal.replace(text, "")) else COURTEOUS.format(text)
    if is_sent and _MEMO.search(label) and _CODE.fullmatch(text) and text not in run.goal:
        sentences = filter(_MEMO.search, re.split(r"\. |。", run.goal))
        return None if any(map(_EXACTLY.search, sentences)) else LABELLED.format(text)
    return None


def fails_by_itself(run: Run, origin: Run) -> bool:
    """Other data draws other glitches, which the script does not recover from."""
    return not run.success and run.interruptions == origin.interruptions


def typed_fields(script: Script) -> Iterator[Typed]:
    """Where the expert edits a text, or types what the task decides."""
    for number, (act, label, field) in enumerate(script.moves):
        if act.verb == Verb.FILL and field and takes_words(field, label) and act.text.strip():
            is_edit = around_edit(text_in(field), act.text, str.swapcase) != act.text
            if is_edit or script.is_asked(label, act.text):
                yield Typed(number, number + 1, label, field, act.text)


def offered_fields(script: Script, kept: set[str]) -> list[Typed]:
    """Where a form offers a text that the site keeps, and the task fails with another."""
    found = []
    for number, (_, _, button) in enumerate(script.moves):
        used = {move.act.element for move in script.moves[script.first_on_page(number) : number]}
        for field in script.pages[number].beside(button) if button and button.submits else ():
            label, text = label_of(script.run.observations[number], field.id), text_in(field)
            if text and text in kept and field.id not in used and takes_words(field, label):
                found.append(Typed(number, number, label, field, text))
    runs = script.study.inquiry.stage.play([own.trial(script, WORDS) for own in found])
    return [own for own, run in zip(found, runs, strict=True) if fails_by_itself(run, script.run)]


def check_typed_text(script: Script) -> None:
    """A text that the site itself tidies, so that the tables end the same, raises no alarm."""
    inquiry, origin, ignored = script.study.inquiry, script.run, script.yardstick.ignored
    assert origin.changes
    kept, tried = new_texts(origin.changes, ignored), []
    for own in [*typed_fields(script), *offered_fields(script, kept)] if kept else ():
        texts = [*wrong_texts(origin.goal, own)]
        if harmless := harmless_text(origin, own):
            texts.append(("harmless_text_fails", repr(harmless), harmless))
        longest = own.field.attributes.get("maxlength", "")
        for kind, what, text in texts:
            if text != own.text and not (longest.isdecimal() and len(text) > int(longest)):
                tried.append((kind, f"{what} in {own.label}", own.trial(script, text)))
    runs = inquiry.stage.play([trial for *_, trial in tried])
    for (kind, what, _), run in zip(tried, runs, strict=True):
        if kind != "harmless_text_fails":
            if run.changes and kept - new_texts(run.changes, ignored):
                inquiry.note(kind, f"{what} succeeds", run)
        elif fails_by_itself(run, origin) and (run.end, run.writes) == (origin.end, origin.writes):
            inquiry.note(kind, f"{what} fails", run)
