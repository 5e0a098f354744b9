"""The HTTP side of `simdom serve`: the front desk at 127.0.0.1, and each visitor's site."""

import html
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from typing import Any

from simdom.browser import desk_pages
from simdom.browser.addresses import NOWHERE, read_host
from simdom.browser.answers import CONTAINED, NOT_FOUND, NOTHING, Answer, as_json, redirect
from simdom.browser.desk import Desk
from simdom.browser.page_report import PageReport
from simdom.browser.visits import Visit, Visits

LOOPBACK = "127.0.0.1"
LARGEST_BODY = 1 << 24
EVENTS = "/.simdom/events"
SCRIPT = files("simdom.browser").joinpath("page.js").read_text(encoding="utf-8")


def _scripted(visit: Visit, document: int, markup: str, notice: str = "", delay: int = 0) -> Answer:
    nonce, own = secrets.token_hex(16), f"http://*{visit.addresses.suffix}"
    data = f'data-document="{document}" data-notice="{html.escape(notice)}" data-delay="{delay}"'
    script = f'<script nonce="{nonce}" {data}>{SCRIPT}</script>'
    markup = re.sub("<head[^>]*>", lambda head: head[0] + script, markup, count=1)
    allowed = f"script-src 'nonce-{nonce}'; connect-src 'self'; frame-src {own}"
    policy = f"{CONTAINED}; {allowed}; frame-ancestors {own}"
    return Answer(HTTPStatus.OK, markup, "text/html", policy=policy)


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, visits: Visits, port: int = 0) -> None:
        super().__init__((LOOPBACK, port), Handler)
        self.visits, self.url = visits, f"http://{LOOPBACK}:{self.server_port}"
        self.desk = Desk(visits, self.server_port)


@contextmanager
def serving(visits: Visits) -> Iterator[Server]:
    """A server on a free port, in a thread of its own."""
    with Server(visits) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def log_message(self, *_: Any) -> None:
        pass

    def do_GET(self) -> None:
        try:
            size = int(self.headers.get("Content-Length", 0))
            if not 0 <= size <= LARGEST_BODY:
                raise ValueError("the request is too large")
            self.body = self.rfile.read(size)
            with self.server.visits.lock:
                answer = self.answer()
        except ValueError as error:
            answer = Answer(HTTPStatus.BAD_REQUEST, str(error))
        body = answer.body.encode(errors="replace")
        self.send_response(answer.status)
        self.send_header("Content-Type", f"{answer.kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", answer.policy)
        self.send_header("X-Content-Type-Options", "nosniff")
        if answer.location:
            self.send_header("Location", answer.location)
        if answer.cookie:
            self.send_header("Set-Cookie", answer.cookie)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def answer(self) -> Answer:
        host = self.headers.get("Host", "")
        if re.fullmatch(r"(127\.0\.0\.1|localhost):\d+", host):
            if self.headers.get("Origin", f"http://{host}") != f"http://{host}":
                return Answer(HTTPStatus.FORBIDDEN)
            body = self.body if self.command == "POST" else None
            return self.server.desk.answer(self.path, self.headers, body)
        site, visitor = read_host(host) or ("", "")
        if visit := self.server.visits.find(visitor):
            return self.on_site(visit, site)
        return Answer(
            HTTPStatus.NOT_FOUND, f"There is no such visit. Start one at {self.server.url}/"
        )

    def on_site(self, visit: Visit, host: str) -> Answer:
        if self.path == EVENTS:
            news = visit.hear(PageReport.model_validate_json(self.body))
            # A notice waits for the page that comes next, if one does.
            notice = "" if "go" in news else visit.take_notice()
            return as_json(news | ({"notice": notice} if notice else {}))
        wanted = self.headers.get("Sec-Fetch-Dest", "document")
        if self.path == NOWHERE:
            return NOTHING
        if wanted in ("iframe", "frame"):  # its script says which frame it is, and fills it
            return _scripted(visit, 0, "<!DOCTYPE html><head>")
        if wanted != "document" or "Sec-Purpose" in self.headers or not self.path.startswith("/"):
            return NOT_FOUND
        url = f"https://{host}{self.path}"
        if self.command == "POST":  # its script has already reported the form
            return redirect(visit.local(visit.pending.url if visit.pending else url))
        if not (load := visit.request(url)):
            reason = visit.take_notice()
            return desk_pages.refusal(reason, self.server.url + visit.desk) if reason else NOTHING
        if visit.pending:
            return redirect(visit.local(load.url))
        return _scripted(visit, load.number, load.html, visit.take_notice(), load.delay)
