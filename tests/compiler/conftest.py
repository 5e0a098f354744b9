import json
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from textwrap import dedent
from urllib.parse import unquote_plus

import pytest

import simdom
from simdom.host.images import compile_image
from simdom.pack.problems import PackError, Problem

SITE = {"format": 1, "hosts": ["lab.example"], "today": "2026-03-02"}
# A StopIteration inside a generator comes out as a RuntimeError.
FAULTS = (
    ArithmeticError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    StopIteration,
    RuntimeError,
)


class Lab:
    """Runs the pack language on the real engine. Results come back, exactly, in the URL."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def write(self, files: Mapping[str, str]) -> Path:
        shutil.rmtree(self.folder, ignore_errors=True)
        for name, text in {"pages/home.html": "<p>Home</p>", **files}.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(dedent(text), encoding="utf-8")
        return self.folder

    def problems(self, files: Mapping[str, str]) -> list[Problem]:
        try:
            compile_image(self.write(files))
        except PackError as error:
            return error.problems
        return []

    def load(
        self,
        bodies: Sequence[str],
        size: int,
        tables: Mapping[str, tuple[dict, list[dict]]] = {},
        functions: str = "",
        **site: object,
    ) -> None:
        """Each body is that of a function from `n: int` to text."""
        declared, files = {}, {}
        for name, (table, rows) in tables.items():
            declared[name] = table | {"file": f"data/{name}.jsonl"} if rows else table
            files[f"data/{name}.jsonl"] = "\n".join(map(json.dumps, rows))
        code, routes = dedent(functions), {"/": "home.html"}
        chooser = "\ndef run(case: int, n: int) -> text:\n"
        for number, body in enumerate(bodies):
            lines = "".join(f"    {line}\n" for line in dedent(body).strip().split("\n"))
            code += f"\ndef case_{number}(n: int) -> text:\n{lines}"
            chooser += f"    if case == {number}: return case_{number}(n)\n"
        routes["/run/{case:int}/{n:int}"] = {"do": "out = run(case, n)", "goto": "/?{{ out }}"}
        session = {"out": "text", **site.pop("session", {})}
        settings = SITE | site | {"tables": declared, "routes": routes, "session": session}
        files["site.yaml"] = json.dumps(settings | {"functions": code + chooser})
        self.sim = simdom.Simulator(self.write(files), size, threads=1, max_steps=100_000)
        self.sim.reset(range(size), task="explore")

    def run(self, calls: Sequence[tuple[int, int]], ids: Sequence[int] | None = None) -> list[str]:
        """For each (body, n), its text; or `!` and the fault."""
        step = self.sim.step([f"goto('/run/{case}/{n}')" for case, n in calls], ids)
        return [
            "!" + fault.partition(": ")[2] if fault else unquote_plus(url.partition("?")[2])
            for url, fault in zip(step.urls, step.faults, strict=True)
        ]

    def results(self, bodies: Sequence[str], count: int = 1, **options) -> list[list[str]]:
        """Each body's results for `n` from 1 to `count`."""
        self.load(bodies, len(bodies) * count, **options)
        flat = self.run([(case, n + 1) for case in range(len(bodies)) for n in range(count)])
        return [flat[start : start + count] for start in range(0, len(flat), count)]


@pytest.fixture(scope="session")
def lab(tmp_path_factory: pytest.TempPathFactory) -> Lab:
    return Lab(tmp_path_factory.mktemp("language") / "lab")


@pytest.fixture(scope="session")
def in_python() -> Callable[[Callable[[], str]], str]:
    """A call's result, or `!` if it raises."""

    def outcome(call: Callable[[], str]) -> str:
        try:
            return call()
        except FAULTS:
            return "!"

    return outcome
