"""Kernels, spans and their cache, tried on a small entry of their own."""

import ast
import importlib
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

import simdom.engine
from simdom.engine.numba_support.intrinsics import folded_multiply, part
from simdom.engine.numba_support.jit import Entry, kernel
from simdom.engine.numba_support.sources import sources_of
from simdom.engine.numba_support.spans import JIT, Int32, Record, Span, Struct, Words


class Order(Record):
    start: Int32
    count: Int32
    product: int


class Given(Struct):
    orders: Span[Order]
    numbers: Words


@kernel
def total(numbers: Words, count: int) -> int:
    return numbers[count - 1] + total(numbers, count - 1) if count else 0


def add_up(given: Given) -> int:
    order = given.orders[0]
    order.product = folded_multiply(given.numbers[0], given.numbers[1])
    try:
        return total(part(given.numbers, order.start, order.count), order.count)
    except Exception:
        return -1


def run(entry, numbers, start, count):
    orders = np.array([(start, count, 0)], Order.dtype)
    return entry(Given(orders=orders, numbers=np.array(numbers))), orders["product"][0]


def test_a_kernel_reads_and_writes_the_callers_arrays_within_their_bounds():
    entry, numbers = Entry(add_up), [-3, 2**62 + 1, 5, 7]
    assert run(entry, numbers, 2, 2) == (12, folded_multiply(*numbers[:2]))
    for start, count in ((3, 2), (-1, 2), (0, -1), (5, 0)):
        assert run(entry, numbers, start, count)[0] == -1


@kernel
def share(amount: int, count: int) -> int:
    if amount < 0:
        raise ValueError
    return min(amount // count, abs(count))


def divide(given: Given) -> int:
    order = given.orders[0]
    try:
        order.product = share(order.start, order.count)
    except Exception:
        order.product = -1
    return 60 % given.numbers[0]


@pytest.mark.skipif(not JIT, reason="Python raises its own errors")
def test_a_kernels_failure_reaches_the_nearest_try_or_else_python():
    entry = Entry(divide)
    assert run(entry, [7], 100, 4) == (4, 4)
    assert run(entry, [7], 100, 0) == run(entry, [7], -1, 4) == (4, -1)
    with pytest.raises(IndexError):
        run(entry, [0], 100, 4)


@pytest.fixture
def compiles(tmp_path, monkeypatch, capsys):
    """Runs a fresh entry on an empty cache, and tells whether it had to be compiled."""

    def compiles():
        assert run(Entry(add_up), [1, 2], 0, 2)[0] == 3
        return "compiling" in capsys.readouterr().err

    monkeypatch.setenv("SIMDOM_CACHE", str(tmp_path))
    assert [compiles(), compiles()] == [True, False]
    return compiles


@pytest.mark.parametrize(
    "damage", [lambda data: data[:50], lambda data: data[:-200] + b"?" + data[-199:]]
)
def test_a_damaged_kernel_is_compiled_again(tmp_path, compiles, damage):
    (file,) = tmp_path.glob("*.kernels")
    file.write_bytes(damage(file.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_each_processor_has_kernels_of_its_own(compiles, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(numba.config, "CPU_NAME", "generic")
        patch.setattr(numba.config, "CPU_FEATURES", "")
        assert [compiles(), compiles()] == [True, False]
    assert not compiles()


def test_kernels_run_where_nothing_can_be_written(tmp_path, compiles, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SIMDOM_CACHE", str(tmp_path / "file/cache"))
    assert [compiles(), compiles()] == [True, True]


def test_a_digest_covers_every_module_that_python_itself_imports():
    """The pack reader's covers no kernel, so an edit of the engine reads no pack again."""
    code = (
        "import sys, {}\n"
        "print(*(m.__file__ for n, m in sys.modules.items() if n.startswith('simdom.')), sep='\\n')"
    )
    for module in ("simdom.engine.batch", "simdom.compiler.link", "simdom.pack.folder"):
        output = subprocess.check_output([sys.executable, "-c", code.format(module)], text=True)
        loaded = {Path(line) for line in output.splitlines() if line.endswith(".py")}
        covered = sources_of(importlib.import_module(module).__file__)
        assert {file.name for file in loaded - covered} <= {"__init__.py"}
    assert {file.parent.name for file in covered if "engine" in file.parts} == {"numba_support"}
    assert "browser.css" in {file.name for file in covered}


def test_kernels_in_a_cycle_import_modules_so_that_any_can_be_imported_first():
    root = Path(simdom.engine.__file__).parents[2]
    files = {
        ".".join(path.relative_to(root).with_suffix("").parts): path
        for path in (root / "simdom/engine").rglob("*.py")
    }
    imported = {
        module: [
            (node.module, alias.name)
            for node in ast.parse(path.read_text("utf-8")).body
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        ]
        for module, path in files.items()
    }
    needs = {
        module: {found for at, name in names for found in (at, f"{at}.{name}") if found in files}
        for module, names in imported.items()
    }
    for module, names in imported.items():
        reached = [at for at in {at for at, _ in names} if at in files]
        for other in reached:
            reached += needs[other] - set(reached)
        assert module not in reached, f"{module} imports a name from a module that imports it"
