"""Run an application's recipe on loopback: launch.py WORK RECIPE up|reset|down|reseed

A recipe is a folder. Its `app.sh` is called with `install`, `seed` or `serve` in the folder that
holds the application's data, with PROGRAMS, RECIPE and PORT set. Its `app.json` gives the first
page, the paths that read by POST, and the steps that sign in.
"""

import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

START_SECONDS, STOP_SECONDS = 120, 3


class App:
    def __init__(self, work: Path, recipe: Path) -> None:
        self.recipe, self.folder = recipe.resolve(), work.resolve() / recipe.resolve().name
        self.facts = json.loads((recipe / "app.json").read_text(encoding="utf-8"))
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (port := self.folder / "port").exists():
            with socket.create_server(("127.0.0.1", 0)) as free:
                port.write_text(str(free.getsockname()[1]))
        self.port = int(port.read_text())
        self.url = f"http://127.0.0.1:{self.port}{self.facts.get('start', '/')}"
        self.reset_command = shlex.join(
            map(str, (sys.executable, __file__, work.resolve(), self.recipe, "reset"))
        )

    def _start(self, word: str) -> subprocess.Popen[bytes]:
        given = {"PROGRAMS": self.folder / "programs", "RECIPE": self.recipe, "PORT": self.port}
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                ["bash", self.recipe / "app.sh", word],
                cwd=self.folder / "data",
                env=os.environ | {name: str(value) for name, value in given.items()},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def _run(self, word: str) -> None:
        if self._start(word).wait():
            sys.exit(f"{self.recipe.name}: {word} failed; see {self.folder / 'log'}")

    def _is_serving(self) -> bool:
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", self.port))

    def reset(self) -> None:
        """Serve the first data, after installing and seeding if that is not yet done."""
        self.stop()
        data, seed = self.folder / "data", self.folder / "seed"
        shutil.rmtree(data, ignore_errors=True)
        if seed.exists():
            shutil.copytree(seed, data, symlinks=True)
        else:
            data.mkdir()
            if not (installed := self.folder / "installed").exists():
                (self.folder / "programs").mkdir(exist_ok=True)
                self._run("install")
                installed.touch()
            self._run("seed")
            shutil.copytree(data, seed, symlinks=True)
        server, deadline = self._start("serve"), time.time() + START_SECONDS
        (self.folder / "pid").write_text(str(server.pid))
        while not self._is_serving():
            if server.poll() is not None or time.time() > deadline:
                self.stop()
                sys.exit(f"{self.recipe.name} did not start; see {self.folder / 'log'}")
            time.sleep(0.1)

    def stop(self) -> None:
        if (pid := self.folder / "pid").exists():
            group, deadline = int(pid.read_text()), time.time() + STOP_SECONDS
            pid.unlink()
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGTERM)
                while self._is_serving() and time.time() < deadline:
                    time.sleep(0.05)
                os.killpg(group, signal.SIGKILL)

    @contextmanager
    def running(self) -> Iterator[None]:
        self.reset()
        try:
            yield
        finally:
            self.stop()


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[3] not in ("up", "reset", "down", "reseed"):
        sys.exit(__doc__)
    app, word = App(Path(sys.argv[1]), Path(sys.argv[2])), sys.argv[3]
    if word == "reseed":
        shutil.rmtree(app.folder / "seed", ignore_errors=True)
    app.stop() if word == "down" else app.reset()
    print(app.url)
