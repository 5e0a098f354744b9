"""Laying out what designs add to a page: lines that vary, shuffled parts and skipped ids."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from simdom.compiler.assembly import Label, Step
from simdom.compiler.designs import choices
from simdom.compiler.language.type_rules import INT
from simdom.compiler.unit import Value, Variable, tab_word
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.element_ids import FRAME_BITS
from simdom.pack.trees import tree
from simdom.pack.trees.designed import LineChange, Padding, Pick, Shuffle, VariedLine, clone
from simdom.views.pieces import Indent, Piece, View, When, WhenPicked

if TYPE_CHECKING:
    from simdom.compiler.pages.layouts import Layout


def choice_value(layout: "Layout", choice: int) -> Value:
    """It is loaded as the layout starts, into a register that no program uses for anything else."""
    c, variable = layout.c, choices.variable_of(layout.c.unit, choice)
    (register,) = c.unit.banks[choices.variable_name(choice)]
    if choice not in layout.choices:
        layout.choices.add(choice)
        c.insert(c.label, [Step(Op.LOAD, (register, variable.offset, 0), c.place)])
    return Value(register, INT)


def choice_slot(layout: "Layout", choice: int) -> int:
    return layout.segment.slot(choice_value(layout, choice).register)


def merged(choice: int, options: list[list[Piece]], numbers: Sequence[int]) -> list[Piece]:
    """Pieces that come to `options[numbers[value]]`, with what the options share written once."""
    if len(set(map(len, options))) > 1:
        return [
            WhenPicked(choice, tuple(n == number for n in numbers), pieces)
            for number, pieces in enumerate(options)
            if pieces
        ]
    result: list[Piece] = []
    for first, *rest in zip(*options, strict=True):
        column = [first, *rest]
        if rest.count(first) == len(rest):
            result.append(first)
        elif all(isinstance(piece, str) for piece in column):
            result.append(Pick(choice, tuple(str(column[n]) for n in numbers)))
        elif len(depths := [p.depth for p in column if isinstance(p, Indent)]) == len(column):
            result += [Pick(choice, tuple("\t" * depths[n] for n in numbers)), Indent(0)]
        elif isinstance(first, When) and all(
            isinstance(piece, When) and piece.switches == first.switches for piece in rest
        ):
            inner = [piece.pieces for piece in column if isinstance(piece, When)]
            result.append(When(first.switches, merged(choice, inner, numbers)))
        else:
            result += [
                WhenPicked(choice, tuple(n == number for n in numbers), [piece])
                for number, piece in enumerate(column)
            ]
    return result


def varied_pieces(line: VariedLine, element: tree.Element | None) -> Callable[[View], list[Piece]]:
    """A view writes each form of the line, so it needs to know nothing of designs."""
    changes = list(dict.fromkeys(line.changes))
    numbers = [changes.index(change) for change in line.changes]

    def form(change: LineChange) -> tuple[tree.Line, tree.Element | None]:
        changed = clone(line, **change._asdict())
        if element and element.lines and element.lines[0] is line:
            return changed, clone(element, lines=[changed, *element.lines[1:]])
        return changed, element

    forms = [change and form(change) for change in changes]

    def pieces_of(view: View) -> list[Piece]:
        if type(view).line is View.line:
            return []
        options: Iterable[Iterable[Piece]] = (view.line(*each) if each else () for each in forms)
        pieces = [list(option) for option in options]
        if (
            () in (tuple(option) for option in pieces)
            and len(shown := [p for p in pieces if p]) > 1
        ):
            places = [shown.index(pieces[n]) if pieces[n] else 0 for n in numbers]
            holds = tuple(bool(pieces[n]) for n in numbers)
            return [WhenPicked(line.choice, holds, merged(line.choice, shown, places))]
        return merged(line.choice, pieces, numbers)

    return pieces_of


def shuffle(layout: "Layout", node: Shuffle) -> None:
    """Each part is compiled once, and then jumps to whichever follows it in the design's order."""
    c, labels, done = layout.c, [Label() for _ in node.starts], Label()
    value = choice_value(layout, node.choice)

    def go_on(after: int | None) -> None:
        places = (0 if after is None else order.index(after) + 1 for order in node.orders)
        following = [
            [*(labels[n] for n in o), done][p] for o, p in zip(node.orders, places, strict=True)
        ]
        usual = max(following, key=following.count)
        for label in dict.fromkeys(following):
            if label is not usual:
                values = sum(1 << n for n, each in enumerate(following) if each is label)
                c.emit(Op.JUMP_AMONG, value.register, values, label)
        c.jump(usual)

    go_on(None)
    for part, (start, end) in enumerate(zip(node.starts, [*node.starts[1:], None], strict=True)):
        c.mark(labels[part])
        layout.apart(lambda: layout.children(node.children[start:end]))  # noqa: B023
        go_on(part)
    c.mark(done)


def pad(layout: "Layout", node: Padding) -> None:
    """The padding is markup alone. It takes its ids when the document loads, and not again."""
    c, counter, done = layout.c, Variable(tab_word("next_id"), INT), Label()
    layout.add(lambda view: view.padding(node.markup), None)
    count = choice_value(layout, node.markup.choice)
    given = c.op(Op.MODULO, INT, c.load(counter), 1 << FRAME_BITS)  # at most the root's, on a load
    layout.end_segment()
    c.emit(Op.JUMP_LESS, c.word(1).register, given.register, done)
    c.emit(Op.STORE, counter.offset, c.op(Op.ADD, INT, c.load(counter), count).register)
    c.mark(done)
    layout.begin_segment()
