"""robots.txt, as RFC 9309 has it."""

import math

from ada_url import URL
from protego import Protego

from simdom.browser.live.session import AGENT, Session
from simdom.pack.guardrails import Rate

OPEN, SHUT = "", "User-agent: *\nDisallow: /"
LONGEST_FILE, LONGEST_DELAY = 500 * 1024, 3600


class Robots:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.unread: list[str] = []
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
            self.session.watch(True)

    def _fetch(self, origin: str) -> str:
        """No file allows everything. One that cannot be had allows nothing."""
        with self.session.new_page() as page:
            answer = self.session.traffic.errand(page, f"{origin}/robots.txt")
        if 200 <= answer.status < 300 and answer.body is not None:
            return answer.body[:LONGEST_FILE].decode("utf-8-sig", "replace")
        if answer.status == 204 or (400 <= answer.status < 500 and answer.status != 429):
            return OPEN
        self.unread.append(origin)
        return SHUT
