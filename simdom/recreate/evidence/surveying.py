"""The first pass over a recording, which finds its stylesheets, its secrets and its hosts."""

from urllib.parse import urlsplit

from simdom.recreate.evidence.addresses import Hosts
from simdom.recreate.evidence.pages import Page, Reader, Survey, markup_of
from simdom.recreate.evidence.secrets import Secrets
from simdom.recreate.evidence.styles import Styles
from simdom.recreate.sources import Exchange, Recording

LONGEST_WORD = 14


class Surveyed:
    """`loads` are the page loads that have a page or a redirect. `surveys` are by URL and body."""

    def __init__(self, recording: Recording, keep_passwords: bool) -> None:
        exchanges = recording.exchanges
        self.styles, self.secrets = Styles(exchanges), Secrets(recording.secrets, keep_passwords)
        documents = [e for e in exchanges if e.document and e.method not in ("HEAD", "OPTIONS")]
        self.answered = {e.url for e in documents if e.status != 401}
        self.surveys: dict[tuple[str, bytes | None], Survey] = {}
        self.loads: list[Exchange] = []
        for e in documents:
            if (e.status == 401 and e.url in self.answered) or "%00" in e.url:
                continue
            if not e.location and (e.url, e.body) not in self.surveys:
                if (markup := markup_of(e)) is None:
                    continue
                self.surveys[e.url, e.body] = Survey(markup, e.url, self.styles, self.secrets)
            self.loads.append(e)
        acts = [step for step in recording.steps if step.before]
        snapshots = {s.before: s.url for s in acts} | {s.after: s.address for s in recording.steps}
        done = {survey.markup for survey in self.surveys.values()}
        for markup in (markup for markup in snapshots if markup not in done):
            Survey(markup, snapshots[markup], self.styles, self.secrets)
        self.styles.close()
        self.secrets.note_steps(acts)
        first = next(iter(self.surveys.values())).markup if self.surveys else ""
        self.secrets.seal(exchanges, self._own_words(), first)
        self.hosts = Hosts((e.url for e in self.loads), self.secrets.scrub_url)
        self.reader = Reader(self.hosts, self.styles, self.secrets)

    def _own_words(self) -> set[str]:
        """The words that its paths and its stylesheets are made of."""
        parts = {part for e in self.loads for part in urlsplit(e.url).path.lower().split("/")}
        words = {*parts, *(key[1:] for key in self.styles.telling)}
        return {word for word in words if word.isalpha() and len(word) <= LONGEST_WORD}

    def snapshot(self, markup: str, url: str) -> Page:
        """With the marks of what was hidden, and of what was acted on."""
        return self.reader.read(Survey(markup, url, self.styles, self.secrets), url, True)

    def sheets(self) -> dict[str, str]:
        """Each stylesheet, cut down to the pages that have been read."""
        return self.styles.files(self.reader.keys, self.secrets.scrub)
