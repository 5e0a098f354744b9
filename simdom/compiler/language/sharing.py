"""Results that episodes share, while they have written nothing that those are read from."""

from collections.abc import Callable

from simdom.compiler.assembly import Label
from simdom.compiler.data import mask_of
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.type_rules import ANY
from simdom.compiler.unit import Effects, Value, Variable
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.image import EXISTS
from simdom.pack.types import Type


def masks_of(c: Coder, effects: Effects, row: int | None = None) -> tuple[int, list[int]]:
    """The columns read of one row's register; and all else read, as tables with their masks."""
    own, others = EXISTS, dict(effects.masks)
    for cell in effects.cells:
        bit = mask_of([c.unit.tables[cell.table].columns[cell.column]])
        if cell.register == row:
            own |= bit
        else:
            others[cell.table] = others.get(cell.table, 0) | bit
    return own, [n for name in sorted(others) for n in (c.unit.tables[name].number, others[name])]


def variables_of(c: Coder, effects: Effects) -> list[int]:
    """Registers that hold the variables which were read."""
    return [c.load(Variable(offset, ANY)).register for offset in sorted(effects.variables)]


def shared(
    c: Coder,
    name: object,
    inputs: list[Value],
    effects: Effects,
    kind: Type,
    compute: Callable[[], Value],
) -> Value:
    """What `compute` gives, which must depend on the inputs and on what `effects` reads alone.

    All that are compiled under one name share their results.
    """
    result, key, done = Value(c.register(), kind), c.register(), Label()
    number = c.word(c.unit.sharers.setdefault(name, len(c.unit.sharers)))
    masks = c.pack(masks_of(c, effects)[1])
    registers = [value.register for value in (result, masks, number, *inputs)]
    c.emit(Op.KNOWN, key, registers + variables_of(c, effects), done)
    c.emit(Op.REMEMBER, result.register, key, compute().register)
    c.mark(done)
    return result
