"""A view's pieces, bound to the slots of the segment that is being laid out."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from simdom.compiler.assembly import Label
from simdom.compiler.language import expressions, phrases, statements
from simdom.compiler.language.conversions import to_text
from simdom.compiler.language.type_rules import INT, MONEY, TEXT
from simdom.compiler.pages import controls, designed, urls
from simdom.compiler.pages.attributes import hole_value
from simdom.compiler.pages.segments import (
    Conditional,
    LiveSlot,
    Mark,
    Node,
    Picked,
    Quotation,
    Shown,
)
from simdom.compiler.unit import Value
from simdom.dom.accessibility.moments import FORMS
from simdom.engine.browser.elements import Quoting, Show, Spacing
from simdom.engine.expressions.instructions import Op
from simdom.pack.trees import tree
from simdom.pack.trees.designed import DesignedElement, Pick, Wording
from simdom.views import pieces as view
from simdom.views.spelling import escape

if TYPE_CHECKING:
    from simdom.compiler.pages.layouts import Layout

DATE_PARTS = {"year": (0, 4), "month": (5, 2), "day": (8, 2)}


def shows_when_focused(element: tree.Element) -> bool:
    """Whether it has a line only while it has the focus, as a `div` with a `tabindex` does."""
    return any(line.role == "generic" and "focused" in line.when for line in element.lines)


def are_fixed(nodes: Iterable[tree.Node]) -> bool:
    return all(isinstance(node, str) for node in nodes)


def is_fixed_line(line: tree.Line) -> bool:
    """Whether any view can show it with no slot or instruction of its own."""
    return (
        not (line.echo or line.unless_in is not None or "open" in line.when)
        and are_fixed(line.name)
        and all(
            are_fixed(state.value or ()) and not state.needs and "open" not in state.when
            for state in line.properties
        )
    )


def is_fixed_tag(node: Node) -> bool:
    """Its attributes' holes are programs already, so they do not count."""
    is_picked = isinstance(node.element, DesignedElement) and node.element.picked
    return node.live < 0 and not is_picked and "open" not in node.switches


@cache
def quoting_of(collapse: bool, strip: bool, drop: bool, each_line: bool, is_bare: bool) -> int:
    quoting = Quoting.COLLAPSE * collapse | Quoting.STRIP * strip | Quoting.DROP * drop
    return int(quoting | Quoting.LINES * each_line | Quoting.BARE * is_bare)


class Binder:
    def __init__(self, layout: "Layout", node: Node | None) -> None:
        self.layout, self.c, self.node = layout, layout.c, node
        self.segment = layout.segment

    def bind(self, pieces: Iterable[view.Piece]) -> list[Mark]:
        marks: list[Mark] = []
        for piece in pieces:
            marks += (piece,) if isinstance(piece, str) else self.piece(piece)
        return marks

    def piece(self, piece: view.Piece) -> list[Mark]:
        node = self.node
        match piece:
            case view.Id() if node:
                is_frame = node.element.id_kind == "frame"
                return [
                    Shown(Show.LETTERS, node.live) if is_frame else Shown(Show.ID, node.ordinal)
                ]
            case view.OwnerId():
                owner = node if node and node.ordinal >= 0 else self.layout.around.numbered
                if not owner or owner.segment is self.segment:
                    return [Shown(Show.ID, owner.ordinal)] if owner else ["0"]
                instance = self.segment.slot(owner.segment.instance)
                return [Shown(Show.OUTER_ID, instance, jump=owner.ordinal)]
            case view.Indent(depth):
                deeper: list[Mark] = [
                    Conditional(Show.IF_FOCUSED, above.ordinal, True, ["\t"])
                    for above in self.layout.around.nodes
                    if above.segment is self.segment and shows_when_focused(above.element)
                ]
                return ["\t" * depth, *deeper, *[Shown(Show.INDENT)] * bool(self.layout.recursions)]
            case view.Quoted(nodes):
                flags = piece.collapse, piece.strip, piece.drop, piece.each_line, bool(piece.lead)
                quoting, lead = quoting_of(*flags), piece.lead
                if len(nodes) == 1 and isinstance(url := nodes[0], view.Url):
                    return urls.url_marks(self, url, lambda own: [Quotation(own, quoting, lead)])
                return [Quotation(self.text(nodes, Show.TEXT), quoting, lead)]
            case view.Bare(nodes):
                return self.text(nodes, Show.FLOAT32)
            case view.Raw(nodes):
                return self.text(nodes, Show.TEXT)
            case view.Markup(nodes):
                return self.text(nodes, Show.MARKUP)
            case Spacing():
                return [Shown(Show.SPACING, jump=piece)]
            case view.Url():
                return urls.url_marks(self, piece)
            case view.AttributeValue(name) if node:
                if isinstance(program := node.programs[name], Label):
                    return [Shown(Show.COMPUTED, program)]
                return self.text(node.element.attributes[name], Show.MARKUP)
            case view.When(switches, inner):
                marks = self.bind(inner)
                for name, wanted in switches.items():
                    marks = self.choose(name, wanted, marks)
                return marks
            case Pick(choice, texts):
                return [self.picked(choice, texts)]
            case view.WhenPicked(choice, holds, inner):
                slot = designed.choice_slot(self.layout, choice)
                values = sum(on << value for value, on in enumerate(holds))
                return [Conditional(Show.IF_PICKED, slot, True, self.bind(inner), values)]
            case view.UnlessIn(text, other, inner):
                a, b = (self.c.op(Op.TIDY, TEXT, self.worked_out(part)) for part in (text, other))
                inside = expressions.expand(self.c, "a in b", a=a, b=b)
                return [
                    Conditional(
                        Show.IF, self.segment.slot(inside.register), False, self.bind(inner)
                    )
                ]
        return []

    def picked(self, choice: int, texts: tuple[str, ...]) -> Picked:
        return Picked(designed.choice_slot(self.layout, choice), texts)

    def choose(self, switch: str, wanted: bool, marks: list[Mark]) -> list[Mark]:
        node = self.node
        if switch == "shown":
            return [Conditional(None, 0, wanted, marks)]
        if switch == "alert":
            return [Conditional(Show.IF, 0, wanted, marks)]
        if switch == "alerted":
            return [Conditional(Show.IF_ALERTED, 0, wanted, marks)]
        if switch.startswith("part "):
            return [Conditional(Show.IF_PART, int(switch.removeprefix("part ")), wanted, marks)]
        if switch == "outside":
            return [Conditional(Show.IF_FOCUSED, 0, wanted, marks)]
        if node and switch in ("focused", "expanded") and node.ordinal >= 0:
            test = Show.IF_FOCUSED if switch == "focused" else Show.IF_EXPANDED
            return [Conditional(test, node.ordinal, wanted, marks)]
        if node and switch == "open" and node.element.tag == "summary" and node.target >= 0:
            details = self.layout.nodes[node.target - self.layout.base]
            return [Conditional(Show.IF, self.segment.slot(details.live_register), wanted, marks)]
        if node and switch in ("filled", "checked", "selected", "open") and node.live >= 0:
            return [Conditional(Show.IF, node.live, wanted, marks)]
        if node and switch in node.switches:
            return [Conditional(Show.IF, node.switches[switch], wanted, marks)]
        return [] if wanted else marks

    def text(self, nodes: Sequence[tree.Node | view.Url], show: Show) -> list[Mark]:
        marks: list[Mark] = []
        for node in nodes:
            if isinstance(node, str):
                marks.append(escape(node) if show == Show.MARKUP else node)
            elif isinstance(node, view.Url):
                marks += urls.url_marks(self, node)
            elif isinstance(node, Wording):
                texts = tuple(map(escape, node.pick.texts)) if show == Show.MARKUP else None
                marks.append(self.picked(node.pick.choice, texts or node.pick.texts))
            elif isinstance(node, tree.Live) and controls.shares_segment(
                self.layout, self.node, node.element
            ):
                marks += self.live(node, show)
            elif isinstance(node, tree.Let) and node.code in self.layout.lets:
                marks += self.text(node.children, show)
            elif isinstance(node, tree.Let):
                with self.c.having(names=dict(self.c.names)):
                    statements.let(self.c, node.code)
                    marks += self.text(node.children, show)
            elif isinstance(node, tree.Hole):
                with self.c.unit.reporting(node.code), self.c.within(node.code):
                    marks.append(self.value(hole_value(self.c, self.segment.values, node), show))
            else:
                marks.append(self.value(self.worked_out([node]), show))
        return marks

    def value(self, value: Value, show: Show) -> Mark:
        cells = value.cells
        if value.type in (INT, MONEY):
            show = Show.INT if value.type == INT or show == Show.FLOAT32 else Show.MONEY
            if value.type == MONEY and show == Show.INT:
                value, show = to_text(self.c, value), Show.FLOAT32
        elif value.type != TEXT:
            if (key := ("text", value.register)) not in self.segment.values:
                self.segment.values[key] = to_text(self.c, value)
            value = self.segment.values[key]  # type: ignore[assignment]
        if isinstance(value.literal, str) and not cells and show != Show.FLOAT32:
            return escape(value.literal) if show == Show.MARKUP else value.literal
        return Shown(show, self.segment.slot(value.register), cells)

    def worked_out(self, nodes: list[tree.Node]) -> Value:
        """Text that takes branches, loops or another segment's control, made while laying out."""
        c, key = self.c, (repr(nodes), tuple(self.c.names.values()))
        if key not in self.segment.values:
            self.segment.values[key] = c.constant("")
            with c.unit.reporting(tree.Code("", *c.place)), c.showing() as cells:
                text = phrases.text_of(c, nodes, partial(controls.mirrored, self.layout))
                self.segment.values[key] = Value(text.register, TEXT, cells=tuple(cells))
        return self.segment.values[key]  # type: ignore[return-value]

    def live(self, live: tree.Live, show: Show) -> list[Mark]:
        slot = LiveSlot(live.element, live.form == "label")
        cells = self.node.cells if self.node and self.node.element.index == live.element else ()
        part = live.form.removesuffix("_number")
        if part in DATE_PARTS:
            start, size = DATE_PARTS[part]
            shown = Shown(Show.DATE_PART, slot, cells, (part != live.form) << 8 | start << 4 | size)
        elif live.form in FORMS:
            shown = Shown(Show.MOMENT_PART, slot, cells, FORMS.index(live.form))
        elif live.form in ("masked", "bullets"):
            shown = Shown(Show.MASKED, slot, jump=live.form == "masked")
        else:
            shown = Shown(Show.FLOAT32 if live.form == "number" else show, slot, cells)
        if not live.otherwise:
            return [shown]
        otherwise = self.text(live.otherwise, show)
        return [
            Conditional(Show.IF, slot, True, [shown]),
            Conditional(Show.IF, slot, False, otherwise),
        ]
