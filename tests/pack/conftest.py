from collections.abc import Callable
from pathlib import Path
from textwrap import dedent

import pytest

from simdom.pack.folder import read_folder
from simdom.pack.model import Pack

SITE = "format: 1\nhosts: [shop.example]\nroutes: {/: home.html}\n"
HOME = """<h1 id="title">Shop</h1>
<form class="add" method="post"><input name="quantity"><button>Add</button></form>
"""


@pytest.fixture
def write_pack(tmp_path: Path) -> Callable[..., Path]:
    """Writes a one-page pack with these files over it. `site` follows three lines of site.yaml."""

    def write(files: dict[str, str | bytes] | None = None, site: str = "") -> Path:
        folder = tmp_path / "teashop"
        contents = {"site.yaml": SITE + dedent(site), "pages/home.html": HOME, **(files or {})}
        for name, content in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            data = dedent(content).encode() if isinstance(content, str) else content
            (folder / name).write_bytes(data)
        return folder

    return write


@pytest.fixture
def read_pack(write_pack: Callable[..., Path]) -> Callable[..., tuple[Pack | None, list[str]]]:
    def read(*args: object, **kwargs: object) -> tuple[Pack | None, list[str]]:
        problems: list = []
        pack = read_folder(write_pack(*args, **kwargs), problems)
        return pack, [str(problem) for problem in sorted(problems)]

    return read
