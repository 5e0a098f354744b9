"""Reading YAML 1.2 into values that know their lines."""

import copy
import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from simdom.pack.files import decode
from simdom.pack.problems import Mistake, PackError, Problem
from simdom.pack.yaml.written import Items, Scalar, Section, Unreadable, Written, is_null

LARGEST = 2 << 20
DEEPEST = 64
MOST_REPEATED = 2_000_000  # what aliases may add, as characters plus 10 for each value

_COMMENT = re.compile(r"[ \t]*(?<=[ \t])(#[^\s#].*)")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_SURROGATE_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")

# The first pattern found in the line of a syntax error gives its suggestion.
_ADVICE = [
    ("^```", "remove the Markdown fence"),
    ("[\xa0\u3000]", "the line has a no-break or wide space, so type an ordinary one there"),
    (r"^ *\t|:\t", "use spaces, not tabs"),
    (r"[:-] +\{\{|[{\[][^\"']*\{\{", 'put text with {{ }} in quotes: "{{ a }} b"'),
    (r"[{\[][^\"']* #\S", 'YAML takes # for the start of a comment, so write "#name" in quotes'),
    (
        r"(: |- |^ *)[{\[].*[\w)][{\[]",
        "inside { } or [ ], put quotes round a value that holds brackets or commas",
    ),
    (
        r"[:-] +(\[.*\]|\{.*\}|\".*\"|'.*') *[^\s#,}\]]|[:-] +[*&!%@`>]\S",
        "put quotes round the whole of a value that starts with a bracket, a quote or a sign",
    ),
    (r"^[^{]*\w: +[^\s\"'].*:( |$)", "put quotes round a value that holds ': '"),
    (r'".*\\', "use single quotes round text that holds a backslash"),
    ("", "check the indentation, and that each bracket and quote is closed"),
]


def read_yaml(data: bytes, file: str, problems: list[Problem]) -> Written | None:
    """Give the file's value, which is a null Scalar if it is empty, or None if it is not YAML."""
    try:
        return _Reader(decode(data, file), file, problems).document()
    except PackError as error:
        problems += error.problems
        return None


class _Reader:
    def __init__(self, text: str, file: str, problems: list[Problem]) -> None:
        self.text = text
        self.file = file
        self.problems = problems
        self.events: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
        self.anchors: dict[str, tuple[Written, int, int]] = {}  # value, size, height
        self.size = 0
        self.repeated = 0
        self.deepest = 0

    def document(self) -> Written:
        found: list[Written] = []
        while not isinstance(event := self.next(), events.StreamEndEvent):
            if isinstance(event, events.NodeEvent) and not is_null(value := self.value(event, 0)):
                found.append(value)
        if len(found) > 1:
            raise self.refusal(found[1].line, "a second YAML document starts", "remove the ---")
        if found:
            return found[0]
        empty = Scalar()
        empty.file, empty.line, empty.plain = self.file, 1, True
        return empty

    def next(self) -> Any:
        try:
            return next(self.events)
        except ReaderError as error:
            line = self.text.count("\n", 0, error.position) + 1
            cause = f"YAML cannot hold the character U+{error.character:04X}"
            raise self.refusal(line, cause, "remove it") from None
        except MarkedYAMLError as error:
            raise self.syntax_error(error) from None
        except (AssertionError, ValueError, OverflowError) as error:  # directives and escapes
            raise self.refusal(1, f"this is not YAML 1.2 ({error})", "correct it") from None

    def syntax_error(self, error: MarkedYAMLError) -> PackError:
        mark = error.problem_mark or error.context_mark
        if error.context_mark and re.search("flow|quoted|simple key", error.context or ""):
            mark = error.context_mark  # what was left open is at fault, not where that showed
        lines = self.text.split("\n")
        if "mapping values" in str(error.problem) and re.search(
            ":[\xa0\u3000]", lines[mark.line - 1]
        ):
            mark.line -= 1
        line = lines[mark.line][:500]
        advice = next(advice for pattern, advice in _ADVICE if re.search(pattern, line))
        return self.refusal(mark.line + 1, f"this is not YAML ({error.problem})", advice)

    def refusal(self, line: int, cause: str, suggestion: str) -> PackError:
        return PackError([Problem(self.file, line, cause, suggestion)])

    def value(self, event: Any, depth: int) -> Written:
        line = event.start_mark.line + 1
        if isinstance(event, events.AliasEvent):
            return self.alias(event.anchor, line, depth)
        size, deepest = self.size, self.deepest
        self.deepest = 0
        self.descend(depth, line)
        self.size += 10
        value: Written
        if isinstance(event, events.ScalarEvent):
            value = self.scalar(event)
            line += event.style in ("|", ">")
        elif isinstance(event, events.SequenceStartEvent):
            value = self.items(event, depth)
        else:
            value = self.section(event, depth)
        if event.tag and not str(event.tag).startswith("tag:yaml.org,2002:"):
            cause = f"YAML takes {str(event.tag)!r} for a tag"
            value = Unreadable(Mistake(cause, "put the value in quotes; Python's ! is `not`"))
        value.file, value.line = self.file, line
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - size, self.deepest - depth
        self.deepest = max(self.deepest, deepest)
        return value

    def descend(self, depth: int, line: int) -> None:
        if depth > DEEPEST:
            raise self.refusal(line, f"this is nested more than {DEEPEST} deep", "flatten it")
        self.deepest = max(self.deepest, depth)

    def alias(self, name: str, line: int, depth: int) -> Written:
        if name not in self.anchors:
            advice = f"define &{name} above, or put a value that starts with * in quotes"
            raise self.refusal(line, f"the alias *{name} stands for nothing", advice)
        value, size, height = self.anchors[name]
        self.descend(depth + height, line)
        self.size += size
        self.repeated += size
        if self.repeated > MOST_REPEATED:
            cause = f"aliases repeat more than {MOST_REPEATED:,} characters"
            raise self.refusal(line, cause, "use fewer aliases within aliases")
        return copy.copy(value)

    def scalar(self, event: Any) -> Written:
        self.size += len(event.value)
        text = _SURROGATE_PAIR.sub(_join_surrogates, event.value)
        if bad := _NOT_TEXT.search(text):
            return Unreadable(Mistake(f"text cannot hold {ascii(bad[0])}", "remove it"))
        scalar = Scalar(text)
        scalar.plain = not event.style
        if scalar.plain and text and (cut := _COMMENT.match(self.text, event.end_mark.index)):
            scalar.comment = cut[1].rstrip()
        return scalar

    def items(self, start: Any, depth: int) -> Items:
        items = Items()
        while not isinstance(event := self.next(), events.SequenceEndEvent):
            items.append(self.value(event, depth + 1))
        if start.flow_style:
            items.source = self.text[start.start_mark.index : event.end_mark.index]
        return items

    def section(self, start: Any, depth: int) -> Written:
        section = Section()
        merged: list[Any] = []
        readable = True
        while not isinstance(event := self.next(), events.MappingEndEvent):
            key, value = self.value(event, depth + 1), self.value(self.next(), depth + 1)
            if not isinstance(key, Scalar):
                readable = False
                continue
            if isinstance(value, Scalar) and value.plain and not value:
                self.explain_absence(key, value, event.end_mark.index)
            if key.plain and key == "<<":
                merged += value if isinstance(value, Items) else [value]
            elif key in section:
                first = next(known for known in section if known == key)
                assert isinstance(first, Scalar)
                cause = f"{str(key)!r} is already given on line {first.line}"
                self.problems.append(Problem(self.file, key.line, cause, "remove or rename one"))
            else:
                section[key] = value
        if start.flow_style:
            section.source = self.text[start.start_mark.index : event.end_mark.index]
        if not all(isinstance(other, Section) for other in merged):
            return Unreadable(Mistake("<< merges only mappings", "write <<: *name"))
        if not readable:
            cause = "YAML takes brackets at the start of a value for a mapping or list"
            return Unreadable(Mistake(cause, 'put text with {{ }} in quotes: "{{ a }}"'))
        for other in merged:
            for key, value in other.items():
                section.setdefault(key, value)
        return section

    def explain_absence(self, key: Scalar, value: Scalar, after_key: int) -> None:
        """Note why a key has no value: a comma cut another in two, or a # hid it."""
        value.at(key)
        colon = re.compile(r"[ \t]*:").match(self.text, after_key)
        key.alone = value.alone = not colon
        if colon and (cut := _COMMENT.match(self.text, colon.end())):
            value.comment = cut[1].rstrip()


def _join_surrogates(pair: re.Match[str]) -> str:
    return pair[0].encode("utf-16", "surrogatepass").decode("utf-16")
