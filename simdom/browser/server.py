"""The HTTP side of `simdom serve`: the front desk at 127.0.0.1, and each visitor's site."""

import json
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from typing import Any, Literal, NamedTuple
from urllib.parse import parse_qsl

from pydantic import BaseModel

from simdom.browser import desk
from simdom.browser.addresses import read_host
from simdom.browser.visits import NOWHERE, Report, Visit, Visits
from simdom.engine.verbs import Verb

LOOPBACK = "127.0.0.1"
LARGEST_BODY = 1 << 24
EVENTS = "/.simdom/events"
SCRIPT = files("simdom.browser").joinpath("page.js").read_text(encoding="utf-8")
CONTAINED = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class Choice(BaseModel):
    task: str | None = None
    seed: int = 0
    split: str = "train"
    state: str | None = None


class Speech(BaseModel):
    """`verb` is that of an action, and `text` its argument. Links have white space between."""

    verb: Literal["stop", "infeasible", "ask_user", "propose"] = "stop"
    text: str = ""


class Answer(NamedTuple):
    status: HTTPStatus
    body: str = ""
    kind: str = "text/plain"
    location: str = ""
    policy: str = f"{CONTAINED}; frame-ancestors 'none'"


def _json(value: object) -> Answer:
    return Answer(HTTPStatus.OK, json.dumps(value), "application/json")


def _redirect(url: str | None) -> Answer:
    return Answer(HTTPStatus.SEE_OTHER, location=url or NOWHERE)


def _scripted(visit: Visit, document: int, markup: str) -> Answer:
    nonce, own = secrets.token_hex(16), f"http://*{visit.addresses.suffix}"
    script = f'<script nonce="{nonce}" data-document="{document}">{SCRIPT}</script>'
    markup = re.sub("<head[^>]*>", lambda head: head[0] + script, markup, count=1)
    allowed = f"script-src 'nonce-{nonce}'; connect-src 'self'; frame-src {own}"
    policy = f"{CONTAINED}; {allowed}; frame-ancestors {own}"
    return Answer(HTTPStatus.OK, markup, "text/html", policy=policy)


NOT_FOUND = Answer(HTTPStatus.NOT_FOUND, "There is nothing here.")
NOTHING = Answer(HTTPStatus.NO_CONTENT)


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, visits: Visits, port: int = 0) -> None:
        super().__init__((LOOPBACK, port), Handler)
        self.visits, self.url = visits, f"http://{LOOPBACK}:{self.server_port}"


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
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def answer(self) -> Answer:
        host = self.headers.get("Host", "")
        if re.fullmatch(r"(127\.0\.0\.1|localhost):\d+", host):
            is_own = self.headers.get("Origin", f"http://{host}") == f"http://{host}"
            return self.at_desk() if is_own else Answer(HTTPStatus.FORBIDDEN)
        site, visitor = read_host(host) or ("", "")
        if visit := self.server.visits.find(visitor):
            return self.on_site(visit, site)
        return Answer(
            HTTPStatus.NOT_FOUND, f"There is no such visit. Start one at {self.server.url}/"
        )

    def at_desk(self) -> Answer:
        """Forms get pages, and JSON gets JSON."""
        visits, path, visit = self.server.visits, self.path.partition("?")[0], None
        in_json = "json" in self.headers.get("Accept", "") + self.headers.get("Content-Type", "")
        if path == "/":
            return _json(list(visits.tasks)) if in_json else self.page(desk.choice_page(visits))
        posted = self.command == "POST"
        given = json.loads(self.body or "{}") if in_json else dict(parse_qsl(self.body.decode()))
        if path == "/visits" and posted:
            visit = visits.begin(self.server.server_port, **dict(Choice.model_validate(given)))
        elif path.startswith("/visits/") and (visit := visits.find(path.removeprefix("/visits/"))):
            if posted:
                said = Speech.model_validate(given)
                text = "\x1f".join(said.text.split()) if said.verb == "propose" else said.text
                visit.say(Verb[said.verb.upper()], text)
        if not visit:
            return NOT_FOUND
        if in_json:
            return _json(visit.standing())
        if posted:
            return _redirect(f"/visits/{visit.addresses.visitor}")
        return self.page(desk.visit_page(visit.standing()))

    def page(self, markup: str) -> Answer:
        return Answer(HTTPStatus.OK, markup, "text/html")

    def on_site(self, visit: Visit, host: str) -> Answer:
        if self.path == EVENTS:
            return _json(visit.hear(Report.model_validate_json(self.body)))
        wanted = self.headers.get("Sec-Fetch-Dest", "document")
        if self.path == NOWHERE:
            return NOTHING
        if wanted in ("iframe", "frame"):  # its script says which frame it is, and fills it
            return _scripted(visit, 0, "<!DOCTYPE html><head>")
        if wanted != "document" or "Sec-Purpose" in self.headers or not self.path.startswith("/"):
            return NOT_FOUND
        url, local = f"https://{host}{self.path}", visit.addresses.local
        if self.command == "POST":  # its script has already reported the form
            return _redirect(local(visit.pending.url if visit.pending else url))
        load = visit.request(url)
        if not load:
            ending = f"{self.server.url}/visits/{visit.addresses.visitor}"
            return _redirect(ending) if visit.done else NOTHING
        if visit.pending:
            return _redirect(local(load.url))
        return _scripted(visit, load.number, load.html)
