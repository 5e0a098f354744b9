"""Listening on an address, and who is let in. Every server here goes through both."""

import hmac
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from urllib.parse import urlsplit

from simdom.system.extras import require
from simdom.system.sockets import allow_many_sockets, is_loopback

# ruff: noqa: E402
require("uvicorn", "api")
require("starlette", "api")

import uvicorn
from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
LARGEST_BODY = 64 << 20  # bytes; 4,096 replies of 16 KB
BACKLOG = 4096
KEEP_ALIVE = 300  # seconds; a model may think for this long between two requests
SHORTEST_TOKEN = 16


@lru_cache(256)
def _is_local(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname)
    except ValueError:
        return False


def check_address(host: str, token: str | None) -> None:
    if token is None and not is_loopback(host):
        raise ValueError(f"{host!r} can be reached from other machines; set SIMDOM_TOKEN first")
    if token is not None and len(token) < SHORTEST_TOKEN:
        raise ValueError(f"a token needs at least {SHORTEST_TOKEN} characters")


class Gate:
    """Lets in those who bear the token. Where there is none, it lets in only this machine's
    programs and pages: any site's page can send a request to a loopback address.
    """

    def __init__(self, app: ASGIApp, token: str | None = None) -> None:
        check_address(LOOPBACK, token)
        self.app, self.token = RequestBodyLimitMiddleware(app, max_body_size=LARGEST_BODY), token

    def refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        if self.token is not None:
            given = headers.get("authorization", "").encode("latin-1")
            if hmac.compare_digest(given, f"Bearer {self.token}".encode()):
                return None
            detail = "send the server's token as `Authorization: Bearer TOKEN`"
            return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        host, peer = "//" + headers.get("host", ""), (scope.get("client") or [LOOPBACK])[0]
        if is_loopback(peer) and _is_local(host) and _is_local(headers.get("origin", host)):
            return None
        return JSONResponse({"detail": "without a token, only localhost is served"}, 403)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else self.refusal(scope)
        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await (refusal or self.app)(scope, receive, send)


class Server:
    """It listens from the start, so `url` has the real port when `port` is 0."""

    def __init__(
        self, app: ASGIApp, host: str = LOOPBACK, port: int = 0, token: str | None = None
    ) -> None:
        check_address(host, token)
        allow_many_sockets()
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self._socket = socket.create_server((host, port), family=family, backlog=BACKLOG)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self._socket.getsockname()[1]}"
        config = uvicorn.Config(
            Gate(app, token),
            log_level="warning",
            access_log=False,
            server_header=False,
            backlog=BACKLOG,
            timeout_keep_alive=KEEP_ALIVE,
            timeout_graceful_shutdown=5,
            ws_max_size=LARGEST_BODY,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        with self._socket, suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    @contextmanager
    def in_background(self) -> Iterator[str]:
        """Serve from a thread, and give the URL."""
        thread = threading.Thread(target=self.run, daemon=True)
        thread.start()
        try:
            yield self.url
        finally:
            self._server.should_exit = True
            thread.join()
