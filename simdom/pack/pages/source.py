"""One template file: its text with a mark in place of each `{{ }}`, and its line numbers."""

import re
from bisect import bisect_left

from simdom.dom.html.encoding import decode
from simdom.dom.html.nodes import Element
from simdom.dom.marks import Marks
from simdom.pack.problems import Problem
from simdom.pack.trees.tree import Code, Hole

PLAIN_HTML = "if the page is plain HTML, give its route `verbatim: true`"
_START = re.compile(
    r"<!--(?:-?>|.*?(?:--!?>|\Z))|<(script|style|noscript)(?=[\s/>]).*?(?:</\1[\s/>]|\Z)|\{\{",
    re.DOTALL | re.IGNORECASE,
)
_INSIDE = re.compile(r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|[{}]""")
_DOCUMENT = re.compile(
    r"<!--.*?-->|(<!doctype|<(?:html|head|body)[\s>])", re.DOTALL | re.IGNORECASE
)
_DIRECTIVE = re.compile(r"\ss-(?:for|if|let|include)\s*=")


class Source:
    """`name` is the file's name within pages/, and `text` is ready for the HTML parser."""

    def __init__(
        self, name: str, data: bytes, marks: Marks, problems: list[Problem], verbatim: bool
    ) -> None:
        self.name = name
        self.path = "pages/" + name
        self._problems = problems
        self._folded: list[int] = []  # for each newline inside a hole, the line of `text` it left
        written = decode(data)
        self.text = written if verbatim else self._mark_holes(written, marks)
        self.is_document = any(found[1] for found in _DOCUMENT.finditer(self.text))
        self.is_template = not verbatim and (
            self.text != written or bool(_DIRECTIVE.search(written))
        )
        self._starts = [0, *(found.end() for found in re.finditer("\n", self.text))]

    def line(self, parsed_line: int) -> int:
        """The line in the file for a line of `text`."""
        return parsed_line + bisect_left(self._folded, parsed_line)

    def code(self, element: Element, attribute: str) -> Code:
        """An attribute's value, at the line where it is written."""
        start = self._starts[min(element.line, len(self._starts)) - 1]
        pattern = re.compile(rf"(?<![\w-]){re.escape(attribute)}(?![\w-])", re.IGNORECASE)
        found = pattern.search(self.text, start)
        line = element.line + (self.text.count("\n", start, found.start()) if found else 0)
        value = element.get(attribute)
        blank_lines = value[: len(value) - len(value.lstrip())].count("\n")
        return Code(value.strip(), self.path, self.line(line + blank_lines))

    def report(self, line: int, cause: str, suggestion: str) -> None:
        problem = Problem(self.path, line, cause, suggestion)
        if problem not in self._problems:
            self._problems.append(problem)

    def _mark_holes(self, text: str, marks: Marks) -> str:
        parts, done, position, line = [], 0, 0, 1
        while found := _START.search(text, position):
            line += text.count("\n", position, found.end())
            position = found.end()
            if found[0] != "{{":
                continue
            end = hole_end(text, position)
            if end is None:
                self.report(line, "this `{{` is never closed", f"add `}}}}`; {PLAIN_HTML}")
                continue
            inside = text[position:end]
            if not inside.strip():
                self.report(line, "`{{ }}` holds no expression", f"write one; {PLAIN_HTML}")
            first = line + inside[: len(inside) - len(inside.lstrip())].count("\n")
            hole = Hole(Code(inside.strip(), self.path, first))
            parts += [text[done : found.start()], marks.text(hole, inside.strip())]
            self._folded += [line - len(self._folded)] * inside.count("\n")
            line += inside.count("\n")
            done = position = end + 2
        return "".join(parts) + text[done:]


def hole_end(text: str, start: int) -> int | None:
    """Where the closing `}}` stands. Braces in strings, sets and dicts do not count."""
    depth = 0
    for found in _INSIDE.finditer(text, start):
        if found[0] == "{":
            if text.startswith("{{", found.start()):
                break
            depth += 1
        elif found[0] == "}":
            if not depth:
                if text.startswith("}}", found.start()):
                    return found.start()
                break
            depth -= 1
    # Unbalanced: take the nearest end, so that the expression's own mistake is the one reported.
    end = text.find("}}", start)
    return None if end < 0 or "{{" in text[start:end] else end
