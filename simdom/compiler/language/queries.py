"""Queries: which index serves one, and when its result can be shared."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from simdom.compiler.assembly import Label
from simdom.compiler.data import Column, Table, mask_of
from simdom.compiler.footprints import ROWS
from simdom.compiler.language import comprehensions, expressions, source
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import coerce, fits
from simdom.compiler.language.sharing import masks_of, shared, variables_of
from simdom.compiler.language.type_rules import ANY, BOOL, INT, NOTHING, list_of, optional, row_of
from simdom.compiler.unit import Effects, Value
from simdom.engine.expressions.instructions import Moment, Op
from simdom.engine.state.image import EXISTS
from simdom.engine.state.values import EMPTY_LIST, NONE

FEW = 16  # so few candidates are tested faster than a shared result is patched
SCANNED = 32  # and so few by one instruction
INDEXED = ("row", "int", "text", "date", "bool", "money")


def all_rows(c: Coder, table: Table) -> Value:
    c.scans(table.name, EXISTS)
    c.footprint.reads.add((table.name, ROWS))
    kind = list_of(row_of(table.name))
    return c.op(Op.CANDIDATES, kind, c.unit.base_rows(table), c.pack([table.number, EXISTS]))


def are_like_columns(table: Table, values: dict[str, Value]) -> bool:
    """Whether each can be compared with its column's cells as it is."""
    kinds = [(table.column(name).type, value.type) for name, value in values.items()]
    return bool(kinds) and all(
        own.kind in INDEXED and (own.kind, own.table) == (given.kind, given.table)
        for own, given in kinds
    )


def narrow_column(table: Table, names: Iterable[str]) -> str | None:
    """One that leads to its few rows sooner than a shared result is found, whatever its value."""

    def most_rows(name: str) -> int:
        if len(table.data) <= FEW // 2:
            return 0
        if table.column(name).type.kind != "row":
            return len(table.data)  # its index has to be searched
        return np.bincount(np.maximum(table.cells[:, table.column(name).offset], 0)).max()

    name = min(names, key=most_rows)
    return name if most_rows(name) <= FEW else None


def indexed_rows(c: Coder, table: Table, name: str, key: Value) -> Value:
    if len(table.data) <= FEW // 2:
        return c.word(c.unit.base_rows(table))
    return c.op(Op.INDEXED, ANY, c.unit.index(table, table.column(name)), key)


def first_row(c: Coder, table: Table, values: dict[str, Value]) -> Value:
    """The first row with these values in its columns, or None."""
    names = {f"_{name}": value for name, value in values.items()}
    tests: list[ast.expr] = [
        ast.Compare(ast.Attribute(ast.Name("_"), name), [ast.Eq()], [ast.Name(f"_{name}")])
        for name in values
    ]

    kind = optional(row_of(table.name))
    mask = mask_of([*map(table.column, values)]) | EXISTS

    def by_query() -> Value:
        with c.having(names=names, origin=None, cells=None):
            rows = query(c, table, "_", tests)
            return expressions.expand(c, "rows[0] if rows else None", rows=rows)

    def among(base: Value) -> Value:
        c.scans(table.name, mask)
        c.footprint.reads.update((table.name, name) for name in values)
        if len(table.data) > FEW // 2:
            c.footprint.keys.add((table.name, next(iter(values))))
        else:
            c.footprint.reads.add((table.name, ROWS))
        cells = [x for name, value in values.items() for x in (table.column(name).number, value)]
        return c.op(Op.FIRST_ROW, kind, base, c.pack(cells))

    def among_few(many: Label) -> Value:
        base = indexed_rows(c, table, *next(iter(values.items())))
        c.emit(Op.JUMP_LESS, c.word(SCANNED).register, c.op(Op.LENGTH, INT, base).register, many)
        return among(base)

    def scan() -> Value:
        if not are_like_columns(table, values):
            return by_query()
        return expressions.either(c, [among_few, lambda _: by_query()])

    if are_like_columns(table, values) and (name := narrow_column(table, values)):
        return among(indexed_rows(c, table, name, values[name]))
    if not len(table.data):
        return scan()
    reads = Effects(masks={table.name: mask})
    return shared(c, (table.name, *values), [*values.values()], reads, kind, scan)


def row_by_id(c: Coder, table: Table, key: Value) -> Value:
    key = coerce(c, key, optional(table.columns["id"].type))
    if not table.counted:
        return first_row(c, table, {"id": key})
    c.scans(table.name, EXISTS)
    return c.op(Op.ROW, optional(row_of(table.name)), table.number, key)


def conjuncts(tests: list[ast.expr]) -> list[ast.expr]:
    flat: list[ast.expr] = []
    for test in tests:
        is_and = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And)
        flat += conjuncts(test.values) if is_and else [test]  # type: ignore[attr-defined]
    return flat


def equality(table: Table, name: str, test: ast.expr) -> tuple[Column, ast.expr] | None:
    """For `row.column == value`, either way round: the column and the value."""
    if isinstance(test, ast.Compare) and [type(op) for op in test.ops] == [ast.Eq]:
        for one, other in ((test.left, test.comparators[0]), (test.comparators[0], test.left)):
            if isinstance(one, ast.Attribute) and comprehensions.is_name(one.value, name):
                column = table.columns.get(one.attr)
                if column and column.type.kind in INDEXED and name not in source.names_in(other):
                    return column, other
    return None


class Narrowed(NamedTuple):
    """The image's rows that may pass a query's tests."""

    rows: Value
    columns: int  # the mask of those that decided it
    cell: tuple[int, Value] | tuple[()] = ()  # a column and its value, if that is the first test


def narrow(c: Coder, table: Table, name: str, tests: list[ast.expr], none: Label) -> Narrowed:
    """Rewrites `tests`."""
    for number, test in enumerate(tests if len(table.data) > FEW // 2 else ()):
        if found := equality(table, name, test):
            guards = [other for other in tests[:number] if name not in source.names_in(other)]
            for guard in guards:
                expressions.branch(c, guard, none, False)
            column, key = found[0], expressions.value(c, found[1])
            c.names["_0"] = key
            tests[number] = ast.Compare(
                ast.Attribute(ast.Name(name), column.name), [ast.Eq()], [ast.Name("_0")]
            )
            tests[:number] = [other for other in tests[:number] if other not in guards]
            if fits(key.type, optional(column.type)):
                rows = c.op(Op.INDEXED, list_of(INT), c.unit.index(table, column), key)
                c.footprint.keys.add((table.name, column.name))
                is_first = len(guards) == number and are_like_columns(table, {column.name: key})
                cell = (column.number, key) if is_first else ()
                return Narrowed(rows, mask_of([column]) | EXISTS, cell)
            break
    c.footprint.reads.add((table.name, ROWS))
    return Narrowed(c.word(c.unit.base_rows(table), list_of(INT)), EXISTS)


def sift(
    c: Coder, rows: Value, name: str, tests: list[ast.expr], key: "comprehensions.Key | None"
) -> tuple[Value, Value, int]:
    """The rows that pass, their keys, and the register that held each."""
    passed = c.copy(c.word(EMPTY_LIST))
    keys = c.copy(c.word(EMPTY_LIST)) if key else passed
    with c.having(names=dict(c.names)), comprehensions.looping(c, rows) as (row, turn, _):
        c.names[name] = row
        for test in tests:
            expressions.branch(c, test, turn, False)
        c.emit(Op.APPEND, passed.register, passed.register, row.register)
        if key:
            c.emit(Op.APPEND, keys.register, keys.register, c.present(key(row)).register)
    return passed, keys, row.register


@contextmanager
def in_base(c: Coder) -> Iterator[None]:
    former = c.op(Op.MOMENT, INT, Moment.BASE)
    yield
    c.op(Op.MOMENT, NOTHING, former)


def query(
    c: Coder,
    table: Table,
    name: str,
    tests: list[ast.expr],
    key: "comprehensions.Key | None" = None,
    direction: Value | None = None,
) -> Value:
    """The rows that pass the tests, sorted by `key` and then in their table's order."""
    if not tests and not key:
        return all_rows(c, table)
    c.scans(table.name, EXISTS)
    kind, tests, direction = list_of(row_of(table.name)), conjuncts(tests), direction or c.word(1)
    result, done = c.copy(c.word(EMPTY_LIST, kind)), Label()
    with c.having(names=dict(c.names), cells=None):
        base, mask, cell = narrow(c, table, name, tests, done)
        given, found, body, past = Value(c.register(), kind), c.register(), Label(), Label()
        c.jump(past)
        c.mark(body)
        first_inner = c.used
        with c.recording() as effects:
            rows, keys, row = sift(c, given, name, tests, key)
        both = (
            c.op(Op.RANKED, ANY, rows, c.pack([keys, direction])) if key else c.pack([rows, keys])
        )
        c.emit(Op.BACK, found, both.register)
        c.mark(past)

    def run(on: Value) -> Value:
        c.emit(Op.CALL, [], [given.register, on.register], body)
        return c.copy(Value(found, ANY))

    if len(table.data) > FEW and not effects.flags:
        direct, known = Label(), Label()
        own, others = masks_of(c, effects, row)
        c.emit(Op.JUMP_AT_MOST, c.op(Op.LENGTH, INT, base).register, c.word(FEW).register, direct)
        if others:
            c.emit(Op.JUMP_UNLESS, c.op(Op.UNTOUCHED, BOOL, c.pack(others)).register, c=direct)
        c.unit.queries += 1
        inputs = [direction.register, *sorted(effects.registers - {*c.bank[first_inner : c.used]})]
        inputs += variables_of(c, effects)
        signature = c.word(c.unit.queries << 32)
        for register in inputs:
            signature = c.op(Op.KEY, ANY, signature, Value(register, ANY))
        kept, patched = c.op(Op.RECALL, ANY, signature), Label()
        c.emit(Op.JUMP_OTHER, kept.register, c.word(NONE).register, known)
        with in_base(c):
            start, ran = Label(), Label()
            c.emit(Op.ATTEMPT, kept.register, c=start)
            c.jump(ran)
            c.mark(start)
            c.give(c.op(Op.REMEMBER, ANY, signature, run(base)))
            c.mark(ran)
        c.emit(Op.JUMP_SAME, kept.register, c.word(NONE).register, direct)
        c.mark(known)
        is_untouched = c.op(Op.UNTOUCHED, BOOL, c.pack([table.number, own]))
        c.emit(Op.JUMP_UNLESS, is_untouched.register, c=patched)
        c.move(result.register, c.op(Op.ITEM, kind, kept, 0))
        c.jump(done)
        c.mark(patched)
        with in_base(c):
            gone = run(c.op(Op.WRITTEN, kind, table.number, own))
        come = run(c.op(Op.CANDIDATES, kind, EMPTY_LIST, c.pack([table.number, own, *cell])))
        c.move(result.register, c.op(Op.PATCH, kind, kept, c.pack([gone, come, direction])))
        c.jump(done)
        c.mark(direct)
    rows = c.op(Op.CANDIDATES, kind, base, c.pack([table.number, mask, *cell]))
    is_answer = cell and len(tests) == 1 and not key
    c.move(result.register, rows if is_answer else c.op(Op.ITEM, kind, run(rows), 0))
    c.mark(done)
    return result
