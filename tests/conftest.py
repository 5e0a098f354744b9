"""Fixtures for every test."""

import gc
import importlib
import io
import json
import os
import shutil
import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from textwrap import dedent
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

import pytest

import simdom

gc.set_threshold(100_000)  # a worker holds many packs, which each collection would walk

ROOT = Path(__file__).parents[1]
TEST_PACKS = sorted(str(site.parent) for site in ROOT.glob("tests/packs/*/site.yaml"))
SMALLEST_PACK = {
    "site.yaml": "format: 1\nhosts: [site.example]\nroutes: {/: home.html}\n",
    "pages/home.html": "<title>Home</title><h1>Home</h1>",
}


def _lacking(what: str) -> NoReturn:
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(f"{what} is not installed, and CI allows no such skip", pytrace=False)
    pytest.skip(f"{what} is not installed")


@pytest.fixture(scope="session")
def root() -> Path:
    """The repository."""
    return ROOT


@pytest.fixture(scope="session")
def shared() -> Path:
    """Real pages, recordings and replies, which are kept outside the repository."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture(scope="session")
def need_program() -> Callable[..., str]:
    """`need_program("chromium", "chromium-browser")` gives the path of the first that exists."""

    def need(*names: str) -> str:
        return next(filter(None, map(shutil.which, names)), None) or _lacking(names[0])

    return need


@pytest.fixture(scope="session")
def need_package() -> Callable[[str], ModuleType]:
    """`need_package("ray")` imports an optional package."""

    def need(name: str) -> ModuleType:
        try:
            return importlib.import_module(name)
        except ModuleNotFoundError:
            _lacking(name)

    return need


@pytest.fixture(scope="session")
def browsergym_python() -> str:
    """The Python of BrowserGym's own venv, which .ci/run makes. BROWSERGYM_PYTHON names another."""
    python = os.environ.get("BROWSERGYM_PYTHON") or ROOT / ".venv-browsergym/bin/python"
    return shutil.which(python) or _lacking("browsergym")


@pytest.fixture(scope="module")
def launched(need_program: Callable[..., str], need_package: Callable[[str], Any]) -> Any:
    """A Chromium that can reach only loopback."""
    from simdom.browser.chromium import LOOPBACK_ONLY, PROGRAMS

    with need_package("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=need_program(*PROGRAMS), args=LOOPBACK_ONLY
        )


@pytest.fixture
def tab(launched: Any) -> Any:
    """A page with cookies of its own. It waits long, since the machine may be busy."""
    with launched.new_context() as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


@pytest.fixture(scope="session")
def chat_template(need_package: Callable[[str], Any]) -> Callable[..., str]:
    """`chat_template("qwen3", messages, tools=...)` renders with TRL's copy of that template."""
    if not (folder := os.environ.get("CHAT_TEMPLATES")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("CHAT_TEMPLATES is not set")
    jinja = need_package("jinja2.sandbox").ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    jinja.filters["tojson"] = lambda x, **more: json.dumps(x, **{"ensure_ascii": False} | more)
    load = cache(lambda name: jinja.from_string(Path(folder, f"{name}.jinja").read_text("utf-8")))
    usual = {"bos_token": "<s>", "eos_token": "</s>", "enable_thinking": True}
    usual["strftime_now"] = lambda _: ""
    return lambda name, messages, **more: load(name).render(messages=messages, **usual, **more)


@pytest.fixture(scope="session")
def make_pack(tmp_path_factory: pytest.TempPathFactory) -> Callable[..., Path]:
    """`make_pack({"pages/home.html": ...})` writes these files over a one-page pack."""

    def make(files: Mapping[str, str | bytes] | None = None, name: str = "site") -> Path:
        folder = tmp_path_factory.mktemp("pack") / name
        for file, content in {**SMALLEST_PACK, **(files or {})}.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            data = dedent(content).encode() if isinstance(content, str) else content
            (folder / file).write_bytes(data)
        return folder

    return make


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys: pytest.CaptureFixture, monkeypatch: pytest.MonkeyPatch) -> Callable[..., Outcome]:
    """`cli("play", "login", typed=":quit")` runs the `simdom` program in this process."""
    from simdom.cli import main

    def run(*arguments: object, typed: str = "", program: Callable = main) -> Outcome:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        with pytest.raises(SystemExit) as ended:
            program([*map(str, arguments)])
        return Outcome(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session", params=[*simdom.packs(), *TEST_PACKS], ids=os.path.basename)
def any_pack(request: pytest.FixtureRequest) -> str:
    """Each shipped pack, and each in tests/packs."""
    return request.param


@pytest.fixture(scope="session")
def ledger() -> Path:
    """A pack with a task of each kind, and a button for each way in which a step can go wrong."""
    return ROOT / "tests/fixtures/ledger"


@pytest.fixture(scope="session")
def market() -> Path:
    """A pack whose styles, selectors and names would catch clutter if they could reach it."""
    return ROOT / "tests/fixtures/market"


@pytest.fixture(scope="session")
def framed() -> Path:
    """A pack whose home page has frames."""
    return ROOT / "tests/packs/framed"


@pytest.fixture(scope="session")
def rows() -> Callable[..., list[dict[str, Any]]]:
    """`rows(step)` gives every column but `ids`, and but those named after it, a dict a row."""
    from simdom.step import COLUMNS

    def rows(step: "simdom.Step", *left_out: str) -> list[dict[str, Any]]:
        names = [name for name in COLUMNS if name not in ("ids", *left_out)]
        columns = zip(*(getattr(step, name) for name in names), strict=True)
        return [dict(zip(names, row, strict=True)) for row in columns]

    return rows


class Player:
    """One episode. A column of its last Step is an attribute: `player.errors` is one string."""

    def __init__(self, pack: Any, task="explore", seed=0, state=None, split="train", **options):
        self.sim, self.total = simdom.Simulator(pack, 1, **options), 0.0
        self.step = self.sim.reset([seed], task=task, state=state, split=split)

    def __getattr__(self, column: str) -> Any:
        return getattr(self.step, column)[0]

    def send(self, *replies: str) -> "Player":
        for reply in replies:
            self.step = self.sim.step([reply])
            self.total += self.rewards
        return self

    def do(self, *replies: str) -> "Player":
        """As `send`, but none may be refused."""
        for reply in replies:
            assert self.send(reply).errors == "", (reply, self.errors, self.observations)
        return self

    def finish(self) -> "Player":
        """Let the expert play to the end."""
        while not self.done:
            self.do(*self.sim.expert())
        return self


@pytest.fixture(scope="session")
def player() -> type[Player]:
    return Player


@pytest.fixture
def recipe(root, monkeypatch):
    """`recipe("grpo")` imports that module of examples/recipe."""
    monkeypatch.syspath_prepend(root / "examples")
    return lambda name: importlib.import_module(f"recipe.{name}")
