"""Which requests may leave the browser, and when."""

import ipaddress
import re
import threading
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import NamedTuple

from ada_url import URL

from simdom.browser.live.risky import is_risky_url, signs_out
from simdom.host.browser.addresses import closeness, host_of, is_static_file
from simdom.pack.guardrails import Cap, Guardrails, read_guardrails

Wait = Callable[[float], object]

POLITE = read_guardrails({"rate": {"most": 2, "seconds": 1}})  # for what runs unattended
READ_ONLY = read_guardrails({"read_only": True})
ENDED = "the run had ended"
WRITES = "it could write"
DRY = "it came of trying a button that may write"
LATER = "it writes, and reading comes first"
RISKY = "it looks like signing out or deleting"
READING = ("GET", "HEAD", "OPTIONS")
_MUTATION = re.compile(rb"(?:^|[\s\"}]|\\[nrt])mutation(?:\s|\\[nrt]|[({@])")  # of GraphQL
_QUERY = re.compile(rb'"query"\s*:\s*"(?:query\b|\s*\{)')
_ASKING = re.compile(r"(?<![a-z])(search|query|list|find|get|filter|fetch|count|preview)[^/]*/?$")


class Request(NamedTuple):
    url: URL
    method: str = "GET"
    is_page: bool = False  # for a tab or a frame
    depth: int = 0
    is_errand: bool = False  # robots.txt has no say over it, as over that file itself
    body: bytes = b""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _most(cap: Cap | None) -> float:
    return float("inf") if not cap or cap.response == "off" or cap.most is None else cap.most


def _is_static(request: Request) -> bool:
    is_fetch = request.method == "GET" and not request.is_page
    return is_fetch and is_static_file(request.url.pathname)


class Gate:
    """Every rule that is not off is enforced, whatever its response.

    `read_paths` are patterns of the paths at which a POST only reads. `disposable` is set while an
    explorer writes, to the hosts off loopback where it may.
    """

    def __init__(self, start: URL, rules: Guardrails) -> None:
        self.allowed = [host_of(start), *(rules.hosts.allow or ())]
        self.is_welcome: Callable[[URL], bool] = lambda url: True
        self.read_paths: list[str] = []
        self.disposable: list[str] | None = None
        self.is_dry = False  # only static files may go, while a button such as Delete is tried
        self.postpones = False  # writes, although they are allowed, while an explorer reads
        self.asked_on_load: set[str] = set()  # paths to which pages post merely by loading
        self.depths = {start.href.partition("#")[0]: 0}
        self.pages: dict[str, set[str]] = defaultdict(set)
        self.refused: Counter[str] = Counter()
        self.on_refusal: Callable[[str], object] = lambda cause: None
        self.closed = threading.Event()
        self._sent: deque[float] = deque(maxlen=1000)
        self._lock = threading.Lock()
        self.obey(rules)

    def obey(self, rules: Guardrails) -> None:
        self.rules = rules
        self.read_only = bool(rules.read_only and rules.read_only.response != "off")

    def allows_host(self, host: str) -> bool:
        hosts = self.rules.hosts
        is_allowed = closeness(host, self.allowed) > closeness(host, hosts.assets)
        return is_allowed or hosts.response == "off"

    def knows_host(self, host: str) -> bool:
        return self.allows_host(host) or bool(closeness(host, self.rules.hosts.assets))

    def reads(self, request: Request) -> bool:
        path = request.url.pathname
        is_marked = any(fnmatchcase(path, pattern) for pattern in self.read_paths)
        is_query = request.method == "POST" and is_marked and not _MUTATION.search(request.body)
        return request.method in READING or is_query

    def seems_to_read(self, request: Request) -> bool:
        """A guess, which orders an explorer's work where it may write. It permits nothing."""
        path = request.url.pathname
        is_asked = path in self.asked_on_load or _ASKING.search(path) or _QUERY.search(request.body)
        is_query = request.method == "POST" and is_asked and not _MUTATION.search(request.body)
        return self.reads(request) or bool(is_query)

    def objection(self, request: Request) -> str:
        """Empty if the request may go. A cause names a host at most, since a URL may be secret."""
        url, host = request.url, host_of(request.url)
        if self.closed.is_set():
            return ENDED
        if url.protocol not in ("http:", "https:"):
            return "not a web address"
        if not self.allows_host(host):
            if not self.knows_host(host):
                return f"{host} is not an allowed host"
            if request.method != "GET" or not is_static_file(url.pathname + url.search):
                return f"{host} is allowed for static files only"
        if _is_static(request):
            return ""
        is_protected = self.read_only or not (
            self.disposable is None or is_loopback(host) or host in self.disposable
        )
        if is_protected and not self.reads(request):
            return WRITES
        if is_protected and is_risky_url(url.href):
            return RISKY
        if self.disposable is not None and is_risky_url(url.href, signs_out):
            return "it looks like signing out"
        if request.is_page and (cause := self._over_cap(request)):
            return cause
        return "" if request.is_errand or self.is_welcome(url) else "robots.txt forbids it"

    def _over_cap(self, request: Request) -> str:
        href, seen = request.url.href, self.pages[host_of(request.url)]
        if min(request.depth, self.depths.get(href, request.depth)) > _most(self.rules.depth):
            return "it is beyond the cap on depth"
        if href not in seen and len(seen) >= _most(self.rules.pages):
            return "it is beyond the cap on pages"
        return ""

    def refuse(self, cause: str) -> None:
        if self.closed.is_set():
            return
        with self._lock:
            self.refused[cause] += 1
            if self.refused[cause] == 1:
                self.on_refusal(cause)

    def admit(self, request: Request, wait: Wait = time.sleep) -> str:
        """Waits for the rate to allow it. Gives the cause if it may not go."""
        if cause := self.objection(request) or DRY * (self.is_dry and not _is_static(request)):
            self.refuse(cause)
            return cause
        if self.postpones and not self.seems_to_read(request):
            return LATER
        if request.is_page:
            self.pages[host_of(request.url)].add(request.url.href)
            self.reach(request.url.href, request.depth)
        return "" if _is_static(request) or self.take_turn(wait) else ENDED

    def admit_socket(self, host: str) -> bool:
        """What a WebSocket carries cannot be judged, so it counts as a write."""
        url = URL(f"http://[{host}]" if ":" in host else f"http://{host}")
        request = Request(url, "CONNECT", is_errand=True)
        if self.read_only:
            self.refuse("a WebSocket could write")
            return False
        return not self.admit(request)

    def reach(self, href: str, depth: int) -> None:
        self.depths[href] = min(depth, self.depths.get(href, depth))

    @property
    def longest_wait(self) -> float:
        return self.rules.rate.seconds if self.rules.rate else 0

    def take_turn(self, wait: Wait = time.sleep) -> bool:
        rate, most = self.rules.rate, _most(self.rules.rate)
        with self._lock:
            turn = now = time.monotonic()
            if rate and len(self._sent) >= most:
                turn = max(now, self._sent[-int(most)] + rate.seconds)
            self._sent.append(turn)
        while (left := turn - time.monotonic()) > 0 and not self.closed.is_set():
            wait(min(left, 0.1))
        return not self.closed.is_set()
