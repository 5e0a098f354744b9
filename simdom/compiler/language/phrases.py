"""Text with `{{ }}` in it: goals, messages, URLs and attributes."""

from collections.abc import Callable

from simdom.compiler.assembly import Label
from simdom.compiler.language import comprehensions, expressions, source, statements
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import join, to_text
from simdom.compiler.language.type_rules import TEXT
from simdom.compiler.unit import Value
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.values import EMPTY_LIST, EMPTY_TEXT
from simdom.pack.pages.source import hole_end
from simdom.pack.problems import Mistake
from simdom.pack.trees.tree import Branch, Code, Hole, Let, Live, Loop, Node


def split(code: Code) -> list[Node]:
    nodes: list[Node] = []
    text, done = code.text, 0
    while (start := text.find("{{", done)) >= 0:
        line, end = code.line + text.count("\n", 0, start), hole_end(text, start + 2)
        if end is None:
            raise source.placed(Mistake("this `{{` is never closed", "add `}}`"), code.file, line)
        nodes += [text[done:start], Hole(Code(text[start + 2 : end].strip(), code.file, line))]
        done = end + 2
    return [node for node in (*nodes, text[done:]) if node]


def hole_text(c: Coder, hole: Hole) -> Value:
    with c.within(hole.code):
        return to_text(c, expressions.compile_value(c, hole.code))


def url_text(c: Coder, nodes: list[Node], text_of: Callable[[Hole], Value]) -> Value:
    """Values after the start are percent-encoded."""
    parts = []
    for number, node in enumerate(nodes):
        part = text_of(node) if isinstance(node, Hole) else c.constant(node)
        parts.append(c.op(Op.ENCODE, TEXT, part) if number and isinstance(node, Hole) else part)
    return join(c, parts)


def compile_url(c: Coder, code: Code) -> Value:
    return url_text(
        c, split(Code(code.text.strip(), code.file, code.line)), lambda h: hole_text(c, h)
    )


def compile_phrase(c: Coder, code: Code) -> Value:
    return text_of(c, split(Code(code.text.strip(), code.file, code.line)))


def text_of(c: Coder, nodes: list[Node], live: Callable[[Live], Value] | None = None) -> Value:
    """The text of a phrase or an accessible name, with its branches and loops."""
    parts: list[Value] = []
    for node in nodes:
        if isinstance(node, str):
            parts.append(c.constant(node))
        elif isinstance(node, Hole):
            parts.append(hole_text(c, node))
        elif isinstance(node, Live) and live:
            parts.append(live(node))
        elif isinstance(node, Let):
            with c.having(names=dict(c.names)):
                statements.let(c, node.code)
                parts.append(text_of(c, node.children, live))
        elif isinstance(node, Branch):
            parts.append(_branch_text(c, node, live))
        elif isinstance(node, Loop):
            parts.append(_loop_text(c, node, live))
    return join(c, parts)


def _branch_text(c: Coder, node: Branch, live: Callable[[Live], Value] | None) -> Value:
    def first(otherwise: Label) -> Value:
        with c.having(cells=None):
            expressions.compile_test(c, node.test, otherwise)
        with c.having(conditional=True):
            return text_of(c, node.children, live)

    return expressions.either(c, [first, lambda _: text_of(c, node.otherwise, live)])


def _loop_text(c: Coder, node: Loop, live: Callable[[Live], Value] | None) -> Value:
    texts = c.copy(c.word(EMPTY_LIST))
    with c.within(node.head), c.having(names=dict(c.names), cells=None):
        head = source.loop_head(c.unit, node.head)
        with comprehensions.looping(c, expressions.value(c, head.iter)) as (item, _, _):
            comprehensions.bind(c, head.target, item)
            c.emit(
                Op.APPEND, texts.register, texts.register, text_of(c, node.children, live).register
            )

    def joined(empty: Label) -> Value:
        c.emit(Op.JUMP_UNLESS, texts.register, c=empty)
        return c.op(Op.JOIN, TEXT, EMPTY_TEXT, texts)

    return expressions.either(c, [joined, lambda _: text_of(c, node.otherwise, live)])
