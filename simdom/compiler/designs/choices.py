"""The choices that make a design, and which of a thing's options goes with each value.

Training draws the first values of a choice, and `test` and `unseen` the rest.
"""

import ast
from collections.abc import Sequence
from itertools import cycle, islice
from typing import TypeVar

import xxhash

from simdom.compiler.assembly import Label
from simdom.compiler.language import calls, expressions
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.type_rules import INT
from simdom.compiler.unit import Unit, Value, Variable, episode_word
from simdom.engine.codes import Split
from simdom.engine.expressions.instructions import Op
from simdom.pack.problems import Mistake
from simdom.pack.trees.designed import variable_name
from simdom.pack.trees.tree import Code

Option = TypeVar("Option")

CHOICES = 24
TRAINING_VALUES, VALUES = 5, 8
# Roles and wordings have only two choices, so that most segments read one and are drawn in one go:
# one for what layouts and partials hold, and one for what is a page's own.
INCLUDED_TEXT, PADDING, OWN_TEXT = 0, 1, 2
PADDING_TRAINING_VALUES, PADDING_VALUES = 40, 64


def hash_of(*salt: object) -> int:
    return xxhash.xxh3_64_intdigest(repr(salt).encode())


def choice_for(*salt: object) -> int:
    return OWN_TEXT + 1 + hash_of(*salt) % (CHOICES - OWN_TEXT - 1)


def _shuffled(options: Sequence[Option], *salt: object) -> list[Option]:
    return [options[n] for n in sorted(range(len(options)), key=lambda n: hash_of(n, *salt))]


def spread(options: Sequence[Option], *salt: object) -> tuple[Option, ...]:
    """An option for each value. The first option is the plain one, and has the first value."""
    turns = cycle([*_shuffled(options[1:], *salt), options[0]])
    training = list(islice(turns, TRAINING_VALUES - 1))
    held_out = list(islice(turns, VALUES - TRAINING_VALUES))
    return options[0], *_shuffled(training, 0, *salt), *_shuffled(held_out, 1, *salt)


def spread_with_held_out(options: Sequence[Option], *salt: object) -> tuple[Option, ...]:
    """As `spread`, but training never has the last of three or more, nor any past the fifth."""
    if len(options) < 3:
        return spread(options, *salt)
    count = min(len(options) - 1, TRAINING_VALUES)
    held_out = islice(cycle(options[count:]), VALUES - TRAINING_VALUES)
    return *spread(options[:count], *salt)[:TRAINING_VALUES], *held_out


def test_for(choice: int, holds: Sequence[bool], file: str, line: int) -> Code:
    tests = [f"{variable_name(choice)} == {value}" for value, on in enumerate(holds) if on]
    return Code(" or ".join(tests) or "False", file, line)


def declare(unit: Unit) -> None:
    for choice in range(CHOICES):
        variable = unit.variables[variable_name(choice)] = unit.add_variable(INT, 0)
        variable.writable = False
        unit.banks[variable_name(choice)] = [unit.assembly.new_register()]


def variable_of(unit: Unit, choice: int) -> Variable:
    variable = unit.variables[variable_name(choice)]
    assert variable
    return variable


def draw(c: Coder) -> None:
    """Set the choices from the episode's design seed, if it has variety."""
    done = Label()
    variety, design, split = (
        c.load(Variable(episode_word(name), INT)) for name in ("variety", "design", "split")
    )
    c.emit(Op.JUMP_UNLESS, variety.register, c=done)
    is_held_out = expressions.expand(c, f"n == {Split.TEST} or n == {Split.UNSEEN}", n=split)

    def values(training: int, every: int) -> list[Value]:
        """The first that this episode may draw, and how many."""
        texts = f"{training} if held else 0", f"{every - training} if held else {training}"
        return [expressions.expand(c, text, held=is_held_out) for text in texts]

    usual = values(TRAINING_VALUES, VALUES)
    for choice in range(CHOICES):
        first, count = (
            values(PADDING_TRAINING_VALUES, PADDING_VALUES) if choice == PADDING else usual
        )
        drawn = c.op(Op.MODULO, INT, c.op(Op.KEY, INT, design, choice), count)
        value = c.op(Op.ADD, INT, first, drawn)
        c.emit(Op.STORE, variable_of(c.unit, choice).offset, value.register)
    c.mark(done)


@calls.builtin
def _alternative(c: Coder, name: ast.expr, count: ast.expr) -> Value:
    """Which of the siblings that have `s-design="name"` shows."""
    given, options = (expressions.value(c, node).literal for node in (name, count))
    if not isinstance(options, int) or not 0 < options <= VALUES:
        raise Mistake(f"s-design has over {VALUES} alternatives here", "keep fewer")
    if not c.unit.pack.site.variety:
        return c.constant(0)
    numbers = list(spread_with_held_out(range(options), given))
    return expressions.expand(c, f"{numbers}[{variable_name(choice_for(given))}]")
