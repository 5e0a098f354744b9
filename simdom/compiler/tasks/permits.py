"""`may_change` to the program that says what a task may write."""

import ast
from collections.abc import Collection

from simdom.compiler.assembly import Label
from simdom.compiler.data import Table, mask_of
from simdom.compiler.footprints import ROWS
from simdom.compiler.language import comprehensions, expressions, members, source
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.type_rules import NOTHING
from simdom.compiler.unit import Value
from simdom.engine.expressions.instructions import Op
from simdom.engine.rewards.scope import ADD, EVERY_ROW, REMOVE
from simdom.engine.state.image import EVERY_COLUMN
from simdom.pack.problems import Mistake
from simdom.pack.trees.tree import Code

ANYTHING = EVERY_COLUMN | ADD | REMOVE
TABLE_WORDS = {"added": ADD, "removed": REMOVE, "changed": EVERY_COLUMN}


def emit_permit(c: Coder, rows: Value | int, table: Table, mask: int) -> None:
    names = [name for name, column in table.columns.items() if mask & mask_of([column])]
    names += [ROWS] * bool(mask & (ADD | REMOVE))
    c.footprint.writes |= {(table.name, name) for name in names}
    c.op(Op.PERMIT, NOTHING, rows, c.pack([table.number, mask]))


def permit_rows(c: Coder, rows: Value, column: str | None) -> None:
    if rows.type.kind in ("list", "set", "tuple"):
        with comprehensions.looping(c, rows) as (row, _, _):
            permit_rows(c, row, column)
    elif rows.type.kind == "row":
        table = c.unit.tables[rows.type.table]
        mask = mask_of([table.column(column)]) if column else ANYTHING
        emit_permit(c, rows, table, mask)
    elif rows.type.kind not in ("any", "none"):
        raise Mistake(
            f"{rows.type} is not something that changes", "name a table, a row or a column"
        )


def permit(c: Coder, node: ast.expr) -> None:
    owner, word = (node.value, node.attr) if isinstance(node, ast.Attribute) else (node, None)
    if table := members.table_named(c, owner):
        mask = TABLE_WORDS.get(word, 0) or mask_of([table.column(word)]) if word else ANYTHING
        emit_permit(c, EVERY_ROW, table, mask)
    elif isinstance(node, ast.ListComp | ast.GeneratorExp | ast.SetComp):
        with comprehensions.each(c, node.generators):
            permit(c, node.elt)
    elif isinstance(node, ast.List | ast.Tuple):
        for item in node.elts:
            permit(c, item)
    else:
        permit_rows(c, expressions.value(c, owner), word)


def compile_permits(c: Coder, codes: list[Code]) -> None:
    for code in codes:
        following = Label()
        c.emit(Op.RESUME_AT, c=following)
        with c.unit.reporting(code), c.within(code):
            permit(c, source.expression(c.unit, code))
        c.mark(following)


def permit_harmless(c: Coder, but: Collection[str] = ()) -> None:
    """What no task minds: the scratch tables, and added rows that the site has taken back."""
    look_up, scratch = c.unit.scopes.look_up, c.unit.pack.site.scratch
    compile_permits(c, [code for code in scratch if look_up(code.text, code.file) not in but])
    for name, declared in c.unit.pack.site.tables.items():
        if declared.undone:
            c.emit(Op.RESUME_AT, c=(following := Label()))
            with c.unit.reporting(declared.undone):
                permit_rows(c, members.added_rows(c, c.unit.tables[name], undone=True), None)
            c.mark(following)
