"""Making BrowserGym use a Chromium that is already installed."""

import shutil
from typing import Any

PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
LOOPBACK_ONLY = (
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *.localhost, EXCLUDE 127.0.0.1",
)


def find_chromium(program: str | None = None, among: tuple[str, ...] = PROGRAMS) -> str:
    if path := next(filter(None, map(shutil.which, [program] if program else among)), None):
        return path
    advice = f"on Debian, run `apt-get install {among[0]}`"
    raise ValueError(f"{program or 'Chromium'} was not found; {advice}")


def use_chromium(program: str | None = None, arguments: tuple[str, ...] = ()) -> None:
    """BrowserGym starts a second browser for its chat window, and passes that one no options."""
    from browsergym.core import _get_global_playwright

    chromium, path = _get_global_playwright().chromium, find_chromium(program)

    def launch(**options: Any) -> Any:
        options |= {"executable_path": path, "args": [*options.get("args", ()), *arguments]}
        return type(chromium).launch(chromium, **options)

    chromium.launch = launch
