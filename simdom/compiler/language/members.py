"""Attributes, indexes and slices."""

import ast
from dataclasses import replace

from simdom.compiler.data import Table
from simdom.compiler.footprints import ROWS
from simdom.compiler.language import comprehensions, expressions, queries, source
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import coerce, common_type, parse, to_text
from simdom.compiler.language.type_rules import (
    ANY,
    INT,
    TEXT,
    item_type,
    list_of,
    optional,
    required,
    row_of,
)
from simdom.compiler.unit import Value
from simdom.engine.codes import Fault
from simdom.engine.expressions.dates import DatePart
from simdom.engine.expressions.instructions import Difference, Op, Register
from simdom.engine.state.values import EMPTY_TEXT, NONE
from simdom.pack.problems import Mistake, suggest
from simdom.pack.types import Type

DIFFERENCES = {difference.name.lower(): difference for difference in Difference}


def table_named(c: Coder, node: ast.expr) -> Table | None:
    if isinstance(node, ast.Name) and not expressions.is_bound(c, node.id):
        return c.unit.tables.get(node.id)
    return None


def field_named(c: Coder, node: ast.expr, owner: str) -> Value | None:
    """The name in `form.name` or `form["name"]`; likewise for `fields`."""
    match node:
        case ast.Attribute(value=ast.Name(id=name), attr=field) if name == owner not in c.names:
            return c.constant(field)
        case ast.Subscript(value=ast.Name(id=name), slice=field) if name == owner not in c.names:
            return coerce(c, expressions.value(c, field), TEXT)
    return None


def read_text(c: Coder, text: Value, kind: Type) -> Value:
    """As `parse`, for rows too."""
    if kind.kind != "row":
        return parse(c, text, kind)
    table = c.unit.tables[kind.table]
    return queries.row_by_id(c, table, parse(c, text, table.columns["id"].type))


def read_pairs(c: Coder, pairs: Value, name: Value, kind: Type) -> Value:
    """A query parameter or form field as a type: None, or left out of a list, if unreadable."""
    if kind.kind not in ("list", "set"):
        return read_text(c, c.op(Op.LOOK_UP, optional(TEXT), pairs, name), kind)
    texts = c.op(Op.LOOK_UP_ALL, list_of(TEXT), pairs, name)
    if kind.items[0].kind != "text":
        result = c.copy(c.pack([], list_of(kind.items[0])))
        with comprehensions.looping(c, texts) as (text, skip, _):
            item = read_text(c, text, kind.items[0])
            c.emit(Op.JUMP_SAME, item.register, c.word(NONE).register, skip)
            c.emit(Op.APPEND, result.register, result.register, item.register)
        texts = result
    return coerce(c, texts, kind)


def form_field(c: Coder, name: Value) -> Value:
    if c.form is None:
        raise Mistake("there is no `form` here", "only a `submit` transition has one")
    c.does("volatile")
    pairs = Value(Register.FORM, ANY)
    if name.literal is not None and name.literal not in c.form:
        raise Mistake(f"the form has no field {name.literal!r}", suggest(str(name.literal), c.form))
    kind = TEXT if name.literal is None else c.form[str(name.literal)]
    if kind.kind == "bool":
        found = c.op(Op.LOOK_UP, optional(TEXT), pairs, name)
        return expressions.expand(c, "found is not None", found=found)
    value = read_pairs(c, pairs, name, kind)
    if kind == TEXT:
        return expressions.expand(c, "text or empty", text=value, empty=c.word(EMPTY_TEXT, TEXT))
    return value


def live_field(c: Coder, name: Value) -> Value:
    if c.bank is c.unit.banks.get("layout"):
        advice = "keep the value in a page variable, from an `input` transition"
        raise Mistake("a page cannot read `fields`", advice)
    if name.literal is not None and c.unit.fields and name.literal not in c.unit.fields:
        raise Mistake(
            f"no field is named {name.literal!r}", suggest(str(name.literal), c.unit.fields)
        )
    c.does("volatile")
    c.footprint.sees_page = True
    return name


def different_rows(c: Coder, table: Table, difference: Difference) -> Value:
    columns = table.columns if difference == Difference.CHANGED else [ROWS]
    c.footprint.reads |= {(table.name, column) for column in columns}
    return c.op(Op.DIFFERENCE, list_of(row_of(table.name)), table.number, difference)


def added_rows(c: Coder, table: Table, undone: bool) -> Value:
    """The rows that the episode added and that the site has, or has not, taken back."""
    test, rows = (
        c.unit.pack.site.tables[table.name].undone,
        different_rows(c, table, Difference.ADDED),
    )
    assert test
    if table.name in c.unit.undoing:
        raise Mistake(f"`undone` of {table.name} depends on {table.name}.added", "test `row` alone")
    chosen, place = c.copy(c.pack([], rows.type)), c.place
    c.unit.undoing.add(table.name)
    try:
        with (
            comprehensions.looping(c, rows) as (row, skip, _),
            c.having(names={"row": row}, task=None, cells=None, allowed=frozenset()),
            c.within(test),
        ):
            expressions.branch(c, source.expression(c.unit, test), skip, not undone)
            c.emit(Op.APPEND, chosen.register, chosen.register, row.register)
    finally:
        c.unit.undoing.remove(table.name)
    c.place = place
    return chosen


def attribute(c: Coder, node: ast.Attribute) -> Value:
    if name := field_named(c, node, "form"):
        return form_field(c, name)
    if name := field_named(c, node, "fields"):
        return c.op(Op.FIELD, TEXT, live_field(c, name))
    if table := table_named(c, node.value):
        if node.attr not in DIFFERENCES:
            advice = suggest(node.attr, DIFFERENCES, "take a row first, then its column")
            raise Mistake(f"the table {table.name} has no {node.attr!r}", advice)
        c.does("volatile")
        if node.attr == "added" and c.unit.pack.site.tables[table.name].undone:
            return added_rows(c, table, undone=False)
        return different_rows(c, table, DIFFERENCES[node.attr])
    owner = expressions.value(c, node.value)
    if owner.type.kind == "row":
        table = c.unit.tables[owner.type.table]
        c.unit.columns_read[node] = table.name, node.attr
        return c.cell(owner, table, table.column(node.attr))
    if owner.type.kind == "date" and node.attr in ("year", "month", "day"):
        return c.op(Op.DATE_PART, INT, c.present(owner), DatePart[node.attr.upper()])
    raise Mistake(f"{owner.type} has no {node.attr!r}", "only rows and dates have attributes")


def dictionary(c: Coder, node: ast.Dict, sought: ast.expr, default: ast.expr | None) -> Value:
    """A key's value in a dict written in place. With no default, a missing key is a fault."""
    if None in node.keys:
        raise Mistake("** is not in the pack language", "write the items out")
    keys = [expressions.value(c, item) for item in node.keys if item]
    values = [expressions.value(c, item) for item in node.values]
    key = expressions.value(c, sought)
    values = [*([expressions.value(c, default)] if default else []), *values]
    key_type, value_type = common_type(c, [*keys, key], ANY), common_type(c, values, ANY)
    # Backwards, so that the last of equal keys wins, and position -1 is the default's.
    key_list = c.pack([coerce(c, item, key_type) for item in reversed(keys)])
    value_list = c.pack([coerce(c, item, value_type) for item in reversed(values)])
    position = c.op(Op.POSITION, INT, key_list, coerce(c, key, key_type))
    if not default:
        c.fault_unless(Op.JUMP_OTHER, position, -1, Fault.NO_SUCH_ITEM)
    return c.op(Op.ITEM, value_type, value_list, position)


def sliced(c: Coder, owner: Value, node: ast.Slice) -> Value:
    start, end, step = (
        coerce(c, expressions.value(c, part), optional(INT)) if part else c.constant(None)
        for part in (node.lower, node.upper, node.step)
    )
    kind = TEXT if owner.type.kind == "text" else list_of(item_type(owner.type))
    if node.step and kind == TEXT:
        return c.python("slice", kind, owner, start, end, step)
    if node.step:
        ends = c.python("indices", list_of(INT), c.op(Op.LENGTH, INT, owner), start, end, step)
        picked = "[xs[i] for i in range(ends[0], ends[1], ends[2])]"
        return expressions.expand(c, picked, xs=owner, ends=ends)
    return c.op(Op.SUBSTRING if kind == TEXT else Op.SLICE, kind, owner, c.pack([start, end]))


def subscript(c: Coder, node: ast.Subscript) -> Value:
    if name := field_named(c, node, "form"):
        return form_field(c, name)
    if name := field_named(c, node, "fields"):
        return c.op(Op.FIELD, TEXT, live_field(c, name))
    if isinstance(node.slice, ast.Slice):
        return sliced(c, c.present(expressions.value(c, node.value)), node.slice)
    if table := table_named(c, node.value):
        row = queries.row_by_id(c, table, expressions.value(c, node.slice))
        c.fault_unless(Op.JUMP_OTHER, row, NONE, Fault.NO_SUCH_ROW)
        return replace(row, type=required(row.type))
    if isinstance(node.value, ast.Dict):
        return dictionary(c, node.value, node.slice, None)
    owner = c.present(expressions.value(c, node.value))
    index = coerce(c, expressions.value(c, node.slice), INT)
    if owner.type.kind == "text":
        letter = expressions.expand(c, "text[i:None if i == -1 else i + 1]", text=owner, i=index)
        c.fault_unless(Op.JUMP_OTHER, c.op(Op.LENGTH, INT, letter), 0, Fault.NO_SUCH_ITEM)
        return letter
    if owner.type.kind == "tuple" and isinstance(index.literal, int):
        if not -len(owner.type.items) <= index.literal < len(owner.type.items):
            raise Mistake(f"{owner.type} has no item {index.literal}", "count from 0")
        return c.op(Op.ITEM, owner.type.items[index.literal], owner, index)
    return c.op(Op.ITEM, item_type(owner.type), owner, index)


def as_parameter(c: Coder, value: Value) -> Value:
    """A value for a query string: None, text or a list of texts."""
    if value.type.kind in ("list", "set"):
        return expressions.expand(c, "[str(item) for item in items]", items=value)
    if value.type.kind == "bool":
        return expressions.expand(c, "'1' if flag else None", flag=value)
    if value.type.kind == "none" or value.type.optional:
        text = to_text(c, value)
        return expressions.expand(c, "None if given is None else text", given=value, text=text)
    return to_text(c, value)
