"""Included files in a layout. One that includes itself becomes a program that calls itself."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from simdom.compiler.assembly import Label
from simdom.compiler.language import expressions
from simdom.compiler.language.conversions import coerce
from simdom.compiler.language.type_rules import ANY
from simdom.compiler.pages.segments import Shown, walk
from simdom.compiler.unit import Value
from simdom.engine.browser.elements import Show, Visibility
from simdom.engine.expressions.instructions import Op
from simdom.pack.problems import Mistake
from simdom.pack.trees import tree

if TYPE_CHECKING:
    from simdom.compiler.pages.layouts import Layout


@dataclass
class Recursion:
    include: tree.Include
    label: Label
    parameters: dict[str, Value]  # the names in scope, then the key and the visibility
    saved: list[int]


def include(layout: "Layout", node: tree.Include) -> None:
    c, former = layout.c, layout.around
    outer_names = (*former.outer_names, c.names)
    if not any(isinstance(n, tree.Recur) and n.file.text == node.file for n in walk(node.children)):
        layout.around = replace(former, outer_names=outer_names)
        layout.children(node.children)
        layout.around = former
        return
    layout.end_segment()
    first, past = c.used, Label()
    names = {name: Value(c.register(), value.type) for name, value in c.names.items() if value}
    parameters = {
        **names,
        "_key": Value(c.register(), ANY),
        "_visibility": Value(c.register(), ANY),
    }
    recursion = Recursion(node, Label(), parameters, [])
    recur(layout, recursion, None)
    c.jump(past)
    c.mark(recursion.label)
    layout.recursions.append(recursion)
    with c.having(names=c.names | names):
        key, visibility = parameters["_key"], parameters["_visibility"]
        layout.apart(
            lambda: layout.children(node.children),
            key=key,
            visibility=visibility,
            outer_names=outer_names,
        )
    layout.recursions.pop()
    c.emit(Op.BACK)
    recursion.saved += c.bank[first : c.used]
    c.mark(past)
    layout.begin_segment()


def recursion(layout: "Layout", node: tree.Recur) -> Recursion:
    return next(r for r in reversed(layout.recursions) if r.include.file == node.file.text)


def recur(layout: "Layout", recursion: Recursion, site: int | None) -> None:
    """Call an included file's program: from outside it, or from a site within."""
    c, key, visibility = layout.c, layout.around.key, layout.around.visibility
    if site is not None:
        key, visibility = (
            c.op(Op.KEY, ANY, key, site),
            c.op(Op.ADD, ANY, visibility, Visibility.LEVEL),
        )
    moves = []
    with c.having(names={**c.names, "_key": key, "_visibility": visibility}):
        for name, parameter in recursion.parameters.items():
            try:
                argument = coerce(c, expressions.name_value(c, name), parameter.type)
            except Mistake as mistake:
                advice = f"give it its type where it is first bound, as in {name}: int = 0"
                raise Mistake(
                    f"{name} changes type on the way in: {mistake.cause}", advice
                ) from None
            moves += [parameter.register, argument.register]
    c.emit(Op.CALL, [] if site is None else recursion.saved, moves, recursion.label)


def deepening(layout: "Layout", node: tree.Recur) -> int:
    """Never negative, though a modal dialog restarts the depth: drawing trusts the indentation."""
    return max(node.depth - recursion(layout, node).include.depth, 0)


def shift(layout: "Layout", levels: int) -> None:
    """Indent what follows."""
    for name, view in layout.c.unit.bound.items():
        if view.is_indented:
            layout.segment.add(name, None, [Shown(Show.SHIFT, levels)])
    layout.segment.is_used = True
