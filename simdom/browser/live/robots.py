"""robots.txt, as RFC 9309 has it."""

import math

from ada_url import URL
from playwright.sync_api import Error
from protego import Protego

from simdom.browser.live.session import AGENT, PATIENCE, Session
from simdom.host.addresses import host_of
from simdom.pack.guardrails import Rate
from simdom.recreate.sources.messages import REDIRECTS, web_url

OPEN, SHUT = "", "User-agent: *\nDisallow: /"
MOST_REDIRECTS, LONGEST_FILE, LONGEST_DELAY = 5, 500 * 1024, 3600


class Robots:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.unreachable: list[str] = []
        self._rules: dict[str, Protego] = {}

    def welcomes(self, url: URL) -> bool:
        if url.origin not in self._rules:
            self._rules[url.origin] = rules = Protego.parse(self._fetch(url.origin))
            self._slow_down(min(rules.crawl_delay(AGENT) or 0, LONGEST_DELAY))
        return self._rules[url.origin].can_fetch(url.href, AGENT)

    def _slow_down(self, delay: float) -> None:
        gate = self.session.gate
        rate = gate.rules.rate
        spacing = rate.seconds / rate.most if rate and rate.most and rate.response != "off" else 0
        if delay > spacing:
            slower = Rate(most=1, seconds=math.ceil(delay))
            gate.obey(gate.rules.model_copy(update={"rate": slower}))

    def _fetch(self, origin: str) -> str:
        """No file allows everything. One that cannot be had allows nothing."""
        gate, url = self.session.gate, f"{origin}/robots.txt"
        for _ in range(MOST_REDIRECTS + 1):
            if not (
                gate.allows_host(host_of(URL(url))) and gate.take_turn(self.session.traffic.wait)
            ):
                break
            try:
                answer = self.session.context.request.get(
                    url, max_redirects=0, timeout=1000 * PATIENCE
                )
            except Error:
                break
            if answer.status >= 500 or answer.status == 429:
                break
            if answer.status not in REDIRECTS:
                text = answer.body()[:LONGEST_FILE].decode("utf-8-sig", "replace")
                return text if answer.ok else OPEN
            url = web_url(answer.headers.get("location", ""), url) or url
        else:
            return OPEN
        self.unreachable.append(origin)
        return SHUT
