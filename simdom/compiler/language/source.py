"""Reading the Python in a pack. It is parsed, never run."""

import ast
import textwrap
import warnings
from functools import lru_cache

from simdom.compiler.unit import Unit
from simdom.pack.problems import Mistake
from simdom.pack.trees.tree import Code

LONGEST = 200_000


def placed(mistake: Mistake, file: str, line: int) -> Mistake:
    """Give a mistake its place, unless it has one."""
    vars(mistake).setdefault("place", (file, line))
    return mistake


def _parse(text: str) -> list[ast.stmt]:
    if len(text) > LONGEST:
        raise SyntaxError(f"it is longer than {LONGEST:,} characters")
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(text).body
        except (MemoryError, RecursionError):
            raise SyntaxError("it is nested too deep") from None


def _resolved(unit: Unit, text: str, file: str) -> list[ast.stmt]:
    key = text, unit.scopes.path_of(file)
    if key not in unit.trees:
        nodes = _parse(text)
        for node in nodes:
            unit.scopes.resolve(node, file)
        unit.trees[key] = nodes
    return unit.trees[key]


def statements(unit: Unit, code: Code, text: str | None = None) -> list[ast.stmt]:
    """Its syntax trees, in which what belongs to a joined site has its full name."""
    try:
        return _resolved(unit, textwrap.dedent(code.text) if text is None else text, code.file)
    except (SyntaxError, ValueError) as error:
        line = min((getattr(error, "lineno", 0) or 1) - 1, code.text.rstrip().count("\n"))
        written = code.text.split("\n")[line].strip()[:60]
        cause = f"{written!r} is not valid Python: {getattr(error, 'msg', error)}"
        advice = "check its brackets and quotes; text needs quotes of its own inside YAML's"
        raise placed(Mistake(cause, advice), code.file, code.line + line) from None


def expression(unit: Unit, code: Code) -> ast.expr:
    match statements(unit, code, f"({code.text}\n)"):
        case [ast.Expr(value=value)] if code.text.strip():
            return value
    raise placed(Mistake("there is no expression here", "write one"), code.file, code.line)


def loop_head(unit: Unit, code: Code) -> ast.For:
    match statements(unit, code, f"for {' '.join(code.text.splitlines())}: pass"):
        case [ast.For() as head]:
            return head
    raise Mistake("this is not a loop's head", "write `item in items`")


@lru_cache(maxsize=4096)
def macro(text: str) -> list[ast.stmt]:
    return _parse(textwrap.dedent(text))


def shown(node: ast.AST) -> str:
    """The start of some code, for a message."""
    try:
        return ast.unparse(node).splitlines()[0][:40]
    except ValueError:  # it holds a huge number, or an f-string that cannot be written back
        return "this"


def assigned_in(node: ast.AST) -> set[str]:
    """The names that a statement sets, less those that only its comprehensions do."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Store) else set()
    parts = () if isinstance(node, ast.comprehension) else ast.iter_child_nodes(node)
    return {name for part in parts for name in assigned_in(part)}


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
