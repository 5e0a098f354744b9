"""What `{{ }}` may do in an element's attributes, and which attributes it turns into switches."""

from simdom.dom.marks import Marks, has_marks
from simdom.dom.nodes import Block, Element
from simdom.pack.pages.source import Source
from simdom.pack.tree import Branch, Code, Hole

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
