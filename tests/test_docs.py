"""The code in the README, the manual and examples/ runs, and shows what they say it does."""

import re
import runpy

import pytest

from simdom import Simulator
from simdom.cli import COMMANDS
from simdom.step import COLUMNS

PAGES = [
    "README.md",
    "docs/getting-started.md",
    "docs/architecture.md",
    "docs/simulator.md",
    "docs/chains.md",
    "docs/mixes.md",
    "docs/rewards.md",
    "docs/answers.md",
    "docs/explain.md",
    "docs/hazards.md",
    "docs/variety.md",
    "docs/clutter.md",
    "docs/glitches.md",
    "docs/guardrails.md",
    "docs/observations.md",
    "docs/actions.md",
    "docs/dialects.md",
    "docs/webarena.md",
    "docs/playwright.md",
    "docs/integrations.md",
    "docs/drift.md",
    "docs/rollouts.md",
    "docs/trajectories.md",
    "docs/curriculum.md",
]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([\w./-]*)(?:#([\w-]+))?\)")


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_code_runs(root, page, capsys, tmp_path, monkeypatch):
    """A page's blocks run in order. A `text` block straight after one is what it prints."""
    monkeypatch.chdir(tmp_path)
    blocks, names = FENCED.findall((root / page).read_text("utf-8")), {}
    assert any(language == "python" for language, _ in blocks)
    for (language, code), (following, shown) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
        if language == "python":
            exec(compile(code, page, "exec"), names)
            printed = capsys.readouterr().out
            assert following != "text" or printed.expandtabs(2) == shown


def test_the_demo_solves_4096_episodes(root, capsys):
    runpy.run_path(str(root / "examples/demo.py"), run_name="__main__")
    assert "Solved 4,096 of 4,096" in capsys.readouterr().out


def test_the_groups_example_finds_advantages(root, capsys):
    runpy.run_path(str(root / "examples/groups.py"), run_name="__main__")
    assert re.search(r"^shop/\w+ .*-[01]\.[1-9]", capsys.readouterr().out, re.MULTILINE)


def test_the_manual_names_the_whole_surface(root):
    manual = (root / "docs/simulator.md").read_text("utf-8")
    public = [name for name in vars(Simulator) if not name.startswith("_")]
    assert [name for name in public + COLUMNS if not re.search(rf"`{name}\b", manual)] == []
    commands = (root / "docs/commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"`simdom {name} " not in commands] == []


def test_the_architecture_names_every_package_and_module(root):
    page = (root / "docs/architecture.md").read_text("utf-8")
    parts = [*root.glob("simdom/[a-z]*.py"), *(p.parent for p in root.glob("simdom/*/__init__.py"))]
    assert [part.stem for part in parts if f"`{part.stem}`" not in page] == []


def test_the_architecture_maps_the_engine_and_its_paths_exist(root):
    page = (root / "docs/architecture.md").read_text("utf-8")
    paths = re.findall(r"`(\w+/(?:\w+/)*(?:\w+\.py)?)`", page)
    assert [p for p in paths if not ((root / p).exists() or (root / "simdom" / p).exists())] == []
    parts = {f"engine/{p.name}{'/' * p.is_dir()}" for p in root.glob("simdom/engine/[a-z]*")}
    assert parts - set(paths) == set()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_to_files_and_headings(root):
    broken = []
    for page in [*root.glob("*.md"), *root.glob("docs/*.md")]:
        for file, anchor in LINK.findall(FENCED.sub("", page.read_text("utf-8"))):
            target = page.parent / (file or page.name)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page(root):
    readme = (root / "README.md").read_text("utf-8")
    assert [page.name for page in root.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
