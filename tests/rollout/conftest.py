"""Servers and processes of the tests' own, all on loopback."""

import json
import runpy
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from simdom import rollout

DEADLINE = 400


@pytest.fixture(scope="session")
def until():
    """`until(check)` waits for it to give something true, and gives that."""

    def until(check):
        limit = time.monotonic() + DEADLINE
        while not (found := check()):
            assert time.monotonic() < limit, "it never happened"
            time.sleep(0.02)
        return found

    return until


@pytest.fixture(scope="session")
def free_port():
    def free_port():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            return listener.getsockname()[1]

    return free_port


@pytest.fixture
def start():
    """Starts a process that ends with the test. Its output is piped unless told otherwise."""
    started = []

    def start(*command, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options
        started.append(subprocess.Popen([*map(str, command)], text=True, **options))
        return started[-1]

    yield start
    for process in started:
        with process:  # closes its pipes
            process.kill()


@pytest.fixture
def program(start):
    return lambda *arguments, **options: start(
        sys.executable, "-m", "simdom", *arguments, **options
    )


@pytest.fixture(scope="session")
def is_listening():
    def is_listening(port):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    return is_listening


@pytest.fixture
def redis_server(need_program, need_package, start, until, free_port, is_listening, tmp_path):
    """A real Redis that keeps its data over `restart`."""
    module = need_package("redis")

    class Server:
        port, bus = free_port(), free_port()
        url = f"redis://127.0.0.1:{port}"
        client = module.Redis(host="127.0.0.1", port=port)

        def restart(self, *more):
            options = f"--bind 127.0.0.1 --port {self.port} --appendonly yes --dir".split()
            self.process = start(need_program("redis-server"), *options, tmp_path, *more)
            until(lambda: is_listening(self.port) and not self.client.info()["loading"])
            return self

    return Server().restart()


@pytest.fixture
def db(tmp_path):
    return tmp_path / "run.db"


@pytest.fixture(params=["sqlite", "redis"])
def store(request, db):
    return db if request.param == "sqlite" else request.getfixturevalue("redis_server").url + "#a"


@pytest.fixture
def exported(tmp_path):
    """`exported(store, "log")` gives the lines of an export."""

    def exported(store, format="jsonl", **options):
        rollout.export(store, tmp_path / "out.jsonl", format, **options)
        return [*map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())]

    return exported


@pytest.fixture(scope="session")
def steps_in():
    """The steps that a store holds, which is none before its run is made."""

    def steps_in(store):
        try:
            return rollout.status(store).steps
        except (OSError, ValueError):
            return 0

    return steps_in


@pytest.fixture(scope="session")
def wanderer():
    """A policy whose replies depend on its whole prompt, and whose pace is random."""
    return f"{Path(__file__).with_name('wanderer.py')}:wander"


@pytest.fixture
def endpoint(need_package):
    """A chat endpoint. Its `answer(request)` gives a message, or a status, a body and headers."""
    need_package("aiohttp")

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append(request | {"key": self.headers["Authorization"]})
            is_chat = self.path.endswith("/v1/chat/completions")
            answer = server.answer(request) if is_chat else (404, "")
            if isinstance(answer, dict):
                choice = {"message": answer, "finish_reason": answer.pop("finish", "stop")}
                usage = {"prompt_tokens": 100, "completion_tokens": 7}
                answer = 200, json.dumps({"choices": [choice], "usage": usage})
            self.send_response(answer[0])
            for header in answer[2:]:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(answer[1].encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}/v1", []
        server.released, server.handle_error = threading.Event(), lambda *_: None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


@pytest.fixture(scope="session")
def switches(root):
    return root / "tests/fixtures/switches"


@pytest.fixture(scope="session")
def gambler():
    """The members of gambler.py, and its `policy` as the command takes it."""
    path = Path(__file__).with_name("gambler.py")
    return SimpleNamespace(**runpy.run_path(str(path)), policy=f"{path}:gamble")


@pytest.fixture
def by_bytes(need_package, tmp_path):
    """A real tokenizer, which makes a token of each byte."""
    need_package("tokenizers")
    vocabulary = {f"<0x{n:02X}>": n for n in range(256)}
    model = {"type": "BPE", "vocab": vocabulary, "merges": [], "byte_fallback": True}
    cut = {"max_length": 10, "strategy": "LongestFirst", "stride": 0, "direction": "Right"}
    described = {"version": "1.0", "model": model, "truncation": cut, "added_tokens": []}
    (tmp_path / "tokenizer.json").write_text(json.dumps(described))
    return str(tmp_path)
