"""A SOCKS proxy on loopback. The browser can make no connection but through one of these."""

import selectors
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

NO_PASSWORD, BY_NAME = b"\x05\x00", b"\x05\x01\x00\x03"
GRANTED, DENIED, UNREACHABLE = (bytes([5, code, 0, 1]) + bytes(6) for code in (0, 2, 4))


class _Proxy(ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 128
    admits: Callable[[str], bool]


class _Tunnel(BaseRequestHandler):
    server: _Proxy

    def take(self, size: int) -> bytes:
        data: bytes = self.request.recv(size, socket.MSG_WAITALL)
        if len(data) < size:
            raise ConnectionError
        return data

    def handle(self) -> None:
        with suppress(OSError, ValueError):
            self.take(self.take(2)[1])
            self.request.sendall(NO_PASSWORD)
            if self.take(4) != BY_NAME:  # as Chromium sends even a numeric address
                return
            host, port = self.take(self.take(1)[0]).decode(), int.from_bytes(self.take(2))
            if not self.server.admits(host.removesuffix(".")):
                self.request.sendall(DENIED)
                return
            try:
                name = "localhost" if host.endswith(".localhost") else host
                site = socket.create_connection((name, port), timeout=30)
            except OSError:
                self.request.sendall(UNREACHABLE)
                return
            with site:
                self.request.sendall(GRANTED)
                _carry(self.request, site)


def _carry(browser: socket.socket, site: socket.socket) -> None:
    with selectors.DefaultSelector() as selector:
        for one, other in ((browser, site), (site, browser)):
            one.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            selector.register(one, selectors.EVENT_READ, (one, other))
        while True:
            for key, _ in selector.select():
                one, other = key.data
                if not (data := one.recv(2**16)):
                    return
                other.sendall(data)


@contextmanager
def tunnels(admits: Callable[[str], bool]) -> Iterator[str]:
    """Gives the proxy's URL. `admits` is asked about each connection's host."""
    with _Proxy(("127.0.0.1", 0), _Tunnel) as proxy:
        proxy.admits = admits
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"socks5://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()
