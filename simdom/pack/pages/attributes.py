"""What `{{ }}` may do in an element's attributes, and which attributes it turns into switches."""

from simdom.dom.accessibility.shadow import DateLimit
from simdom.dom.html.nodes import Block, Element
from simdom.dom.marks import Marks, has_marks
from simdom.pack.pages.source import Source
from simdom.pack.trees.tree import Branch, Code, Hole

_SWITCHES = frozenset(
    """hidden disabled checked selected required readonly open aria-expanded aria-selected
    aria-checked aria-pressed aria-invalid""".split()
)
_FIXED = frozenset(
    """type role multiple size tabindex contenteditable autofocus inert popover popovertarget
    command method formmethod novalidate formnovalidate scope srcdoc media aria-hidden aria-live
    aria-atomic aria-modal aria-haspopup aria-autocomplete aria-orientation aria-multiselectable
    aria-disabled aria-required aria-busy""".split()
)
_INSTEAD = {"aria-hidden": "hidden", "aria-disabled": "disabled", "aria-required": "required"}


def read_attributes(element: Element, source: Source, marks: Marks) -> None:
    """Move switches out of `attributes`, and report and drop holes that cannot work."""
    if has_marks(element.tag):
        cause = "a tag's name cannot hold `{{ }}`"
        source.report(source.line(element.line), cause, "choose between elements with s-if")
        element.tag = "span"
    for name, value in list(element.attributes.items()):
        if not has_marks(name + value):
            continue
        pieces = list(marks.split(name if has_marks(name) else value.strip()))
        code = next(piece.code for piece in pieces if isinstance(piece, Hole))
        if name in _SWITCHES and len(pieces) == 1:
            element.switches[name] = code
        elif mistake := _mistake(name):
            source.report(code.line, *mistake)
        else:
            continue
        del element.attributes[name]
    if "hidden" in element.switches:
        element.guard = Block("branch", Branch(element.switches["hidden"], []))


def either(codes: list[Code]) -> Code:
    """An expression that holds when any of these does."""
    if len(codes) == 1:
        return codes[0]
    return Code(" or ".join(f"bool({code.text})" for code in codes), codes[0].file, codes[0].line)


def date_limit_hole(limit: DateLimit, marks: Marks) -> Hole:
    """The expression for a limit that depends on a hole in a date's `min` or `max`."""
    pieces = [list(marks.split(text)) for text in (limit.own, limit.other)]
    own, other = (
        " + ".join(f"str({p.code.text})" if isinstance(p, Hole) else repr(p) for p in part) or "''"
        for part in pieces
    )
    start, end = limit.span
    agree = f"({own})[:{start}] == ({other})[:{start}]"
    place = next(p.code for part in pieces for p in part if isinstance(p, Hole))
    text = f"({own})[{start}:{end}].lstrip('0') if {agree} and ({own}) != '' else '{limit.default}'"
    return Hole(Code(text, place.file, place.line))


def _mistake(name: str) -> tuple[str, str] | None:
    if has_marks(name):
        return (
            "`{{ }}` cannot stand for an attribute's name",
            'put it in a value, as in disabled="{{ sold_out }}"',
        )
    if name in _SWITCHES:
        return (
            f"{name} takes one `{{{{ }}}}` and nothing else",
            f'write {name}="{{{{ condition }}}}"',
        )
    if name.startswith("on"):
        return f"{name} is a script, which cannot hold `{{{{ }}}}`", "use a transition instead"
    if name in _FIXED:
        way_out = f"use {_INSTEAD[name]}, or " if name in _INSTEAD else ""
        return (
            f"{name} is read once, at build time, so it cannot hold `{{{{ }}}}`",
            way_out + "write the element once for each value, with s-if and s-else",
        )
    return None
