import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest


class Hit(NamedTuple):
    method: str
    path: str
    body: bytes
    headers: dict
    time: float


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        hit = Hit(self.command, self.path, body, dict(self.headers), time.monotonic())
        self.server.hits.append(hit)
        pages = self.server.pages
        answer = pages.get(self.path) or pages.get(self.path.partition("?")[0]) or (404, {}, "No")
        answer = answer(hit) if callable(answer) else answer
        status, headers, text = (200, {}, answer) if isinstance(answer, str) else answer
        kinds = {"js": "text/javascript", "css": "text/css", "txt": "text/plain"}
        kind = kinds.get(self.path.rpartition(".")[2], "text/html; charset=utf-8")
        self.send_response(status)
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text if isinstance(text, bytes) else text.encode())

    do_POST = do_PUT = do_DELETE = do_OPTIONS = do_GET


class Site(ThreadingHTTPServer):
    """`pages` maps a path to HTML, to (status, headers, body), or to a function that gives one."""

    def __init__(self, host):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.hits, self.connections = {}, [], 0
        self.url = f"http://{host}:{self.server_port}"

    def verify_request(self, *_):
        self.connections += 1
        return True

    def handle_error(self, *_):
        pass

    @property
    def paths(self):
        return [hit.path for hit in self.hits if hit.path != "/favicon.ico"]


@pytest.fixture(scope="module")
def serve(chromium, need_package):
    """`serve("name.localhost")` starts a site on loopback, which logs what reaches it."""
    need_package("playwright")
    sites = []

    def start(host="site.localhost"):
        sites.append(site := Site(host))
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        return site

    yield start
    for site in sites:
        site.shutdown()
        site.server_close()


@pytest.fixture
def script(tmp_path):
    """`script("page.click('a')", ...)` writes a file whose walk has these lines."""

    def write(*lines):
        path = tmp_path / "walk.py"
        path.write_text("def walk(page):\n" + "".join(f"    {line}\n" for line in lines))
        return path

    return write
