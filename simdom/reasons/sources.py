"""Where a value that the expert types or answers comes from, among all that it has been shown."""

import re
from calendar import day_name, month_name
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from difflib import SequenceMatcher
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple
from urllib.parse import parse_qs, unquote_plus, urlsplit

from simdom.engine.verbs import Verb
from simdom.reasons.evidence import GOAL, Finding, Quote, around, findings_in
from simdom.reasons.figures import ANY_YEAR, Figure, Kind, as_figure, figures_in
from simdom.reasons.pages import WORD, key
from simdom.reasons.scenes import Scene
from simdom.reasons.workings import FEW, Term, work_out

TYPING = (Verb.FILL, Verb.TYPE)
VERDICTS = ("yes", "no", "none")
DONE = "Done."
MOST_KEYWORDS = 2  # lower-case words of its own at the end of a query
_SEPARATOR = re.compile(r"[,;]\s|[\n|=\[\]，；、]|:(?!\d)")
_ADDRESS_PART = re.compile(r"[/?&=#]")
_CODE = re.compile(r"\d{7,}")
_HOW_MANY = re.compile(r"(?i)\b(how many|number of|count)\b|多少|几")


class Way(StrEnum):
    """How a value is come by."""

    NONE = auto()  # the action has none
    COPIED = auto()
    REWRITTEN = auto()  # the same figure in another format
    JOINED = auto()  # from several texts
    SEARCHED = auto()  # with keywords of its own
    EDITED = auto()
    WORKED = auto()
    COUNTED = auto()
    JUDGED = auto()  # a yes or a no
    UNWORKED = auto()  # a figure that no page showed, and that no working was found for
    UNSHOWN = auto()  # a text that no page showed


class Source(NamedTuple):
    """`detail` is the working, the keywords, the edit, or the words that were never shown."""

    way: Way
    quotes: tuple[Quote, ...] = ()
    detail: str = ""


class Sources:
    """Of one episode. `literals` are the texts that its pack's expert knows by heart."""

    def __init__(self, goal: str, scenes: Sequence[Scene], literals: Collection[str] = ()) -> None:
        self.goal, self.scenes, self._goal_key = goal, scenes, key(goal)
        self.request = goal.partition("\nRules:")[0]
        self._own_words = set(key(" ".join([*literals, *day_name, *month_name])).split())

    @cached_property
    def findings(self) -> list[Finding]:
        return list(findings_in(self.scenes))

    def found_by(self, step: int) -> list[Finding]:
        return [finding for finding in self.findings if finding.step <= step]

    def of(self, step: int) -> Source:
        act = self.scenes[step].act
        value = act.text.strip()
        if act.verb == Verb.GOTO:
            address = urlsplit(value)
            parts = _ADDRESS_PART.split(unquote_plus(f"{address.path}?{address.query}"))
            return self._copied(value, step) or self._joined([address.netloc, *parts], step)
        is_answer = act.verb == Verb.STOP and value != DONE
        if not key(value).strip() or not (act.verb in TYPING or is_answer):
            return Source(Way.NONE)
        if (figure := as_figure(value)) and not (_CODE.fullmatch(value) and self.find(value, step)):
            return self._figure(figure, step, is_answer)
        if is_answer and value in VERDICTS:
            return Source(Way.JUDGED)
        before = self.scenes[step].element.value
        copied = self._copied(value, step, is_answer)
        return copied or self._edited(before, value, step) or self._text(value, step)

    def unshown(self, step: int) -> str:
        """Words that a step uses and nothing has shown. A figure may have been worked out."""
        text, latest_first = self.scenes[step].act.text.strip(), self.scenes[step::-1]
        if (
            as_figure(text)
            or key(text) in self._goal_key
            or any(s.shows(text) for s in latest_first)
        ):
            return ""
        way, _, words = self.of(step)
        return words if way == Way.UNSHOWN else ""

    def find(self, text: str, step: int, in_evidence: bool = False) -> Quote | None:
        """In the goal, the user's words or the latest page with it. The evidence may go first."""
        wanted = key(text)
        cited = (f.quote(text) for f in self.found_by(step)[::-1] if wanted in key(f.text))
        if in_evidence and (quote := next(cited, None)):
            return quote
        if wanted in self._goal_key:
            return Quote(GOAL, text)
        for number in range(step, -1, -1):
            if wanted in key(self.scenes[number].message):
                return Quote(number, text, text, is_message=True)
        if not self.scenes[step].shows(text) and (quote := next(cited, None)):
            return quote
        for number in range(step, -1, -1):
            if (scene := self.scenes[number]).shows(text):
                for line, node in enumerate(scene.page.nodes):
                    if wanted in key(f"{node.name} {node.value}"):
                        return Quote(number, text, around(scene.page.passage(line), text))
                if not text.isdecimal() or wanted in key(scene.url):  # it may be an element's id
                    return Quote(number, text, text)
        return None

    def _copied(self, value: str, step: int, is_answer: bool = False) -> Source | None:
        if quote := self.find(value, step, is_answer):
            return Source(Way.COPIED, (quote,))
        is_prefix = not is_answer and key(value).rstrip() in self._goal_key
        return Source(Way.COPIED) if is_prefix else None

    def _edited(self, before: str, after: str, step: int) -> Source | None:
        old, new = before.split(), after.split()
        matcher = SequenceMatcher(None, old, new, autojunk=False)
        kept = sum(block.size for block in matcher.get_matching_blocks())
        if not old or 2 * kept <= len(old) or self.is_query(step):
            return None
        changes = [change[1:] for change in matcher.get_opcodes() if change[0] != "equal"]
        edits = [(" ".join(old[a:b]), " ".join(new[c:d])) for a, b, c, d in changes]
        parts = [part for _, added in edits for part in _SEPARATOR.split(added)]
        source = self._joined([part for part in parts if key(part) not in key(before)], step)
        told = [
            f'change "{gone}" to "{added}"' if gone and added else
            f'add "{added}"' if added else f'take out "{gone}"'
            for gone, added in edits
        ]  # fmt: skip
        is_known = source.way == Way.JOINED
        return source._replace(way=Way.EDITED, detail=" and ".join(told)) if is_known else source

    def is_query(self, step: int) -> bool:
        """Whether the text goes into the address of the next page to load, or into a search box."""
        scene = self.scenes[step]
        later = (each.url for each in self.scenes[step:] if each.url != scene.url)
        sent = (
            text
            for url in later
            for texts in parse_qs(urlsplit(url).query).values()
            for text in texts
        )
        return scene.element.role == "searchbox" or scene.act.text in sent

    def _text(self, value: str, step: int) -> Source:
        source, words = self._joined(_SEPARATOR.split(value), step), value.split()
        if source.way != Way.UNSHOWN or not self.is_query(step):
            return source
        for count in range(1, min(MOST_KEYWORDS, len(words)) + 1):
            own = " ".join(words[-count:])
            rest = self._joined([" ".join(words[:-count])], step)
            if own.islower() and not re.search(r"\d", own) and rest.way == Way.JOINED:
                return rest._replace(way=Way.SEARCHED, detail=own)
        return source

    def _joined(self, parts: list[str], step: int) -> Source:
        """Each part has to have been shown whole, but for words of the goal at its ends."""
        quotes, free = list[Quote](), self._own_words.union(self._goal_key.split())
        for part in map(str.strip, parts):
            needed = [word for word in WORD.finditer(part) if word[0].casefold() not in free]
            if not needed:
                continue
            core = part[needed[0].start() : needed[-1].end()]
            if quote := self.find(part, step) or self.find(core, step):
                quotes.append(quote)
            elif figure := as_figure(part) or as_figure(core):
                if not (shown := self._shown(figure, range(step, -1, -1))):
                    return Source(Way.UNWORKED, detail=core)
                quotes.append(shown)
            else:
                has_words = any(map(str.isalpha, core))
                return Source(Way.UNSHOWN if has_words else Way.UNWORKED, detail=part)
        return Source(Way.JOINED, tuple(quotes))

    def _on_page(self, step: int, year: int) -> Iterator[tuple[Figure, int]]:
        scene = self.scenes[step]
        for line, node in enumerate(scene.page.nodes):
            for figure in figures_in(f"{node.name}\n{node.value}", year):
                yield figure, line

    def _beside_field(self, step: int, year: int) -> list[Term]:
        """Such as a sum that a form asks to have done."""
        field = self.scenes[step].line
        near = (
            found for found in self._on_page(step, year) if field and abs(found[1] - field) <= 3
        )
        return [_term(figure, Quote(step, figure.text)) for figure, _ in near]

    def _page_quote(self, step: int, figure: Figure, line: int) -> Quote:
        return Quote(step, figure.text, around(self.scenes[step].page.passage(line), figure.text))

    def _told(self, step: int, year: int) -> list[Term]:
        """The figures of the goal, and of what the user has said."""
        texts = [(GOAL, self.request), *enumerate(s.message for s in self.scenes[: step + 1])]
        return [
            _term(figure, Quote(number, figure.text, figure.text, number != GOAL))
            for number, text in texts
            for figure in figures_in(text, year)
        ]

    def _shown(self, target: Figure, steps: Sequence[int]) -> Quote | None:
        for step in steps:
            for figure, line in self._on_page(step, _year(target)):
                if figure.equals(target) and self.scenes[step].shows(figure.text):
                    return self._page_quote(step, figure, line)
        return None

    def _figure(self, target: Figure, step: int, is_answer: bool) -> Source:
        """The likeliest source first, since a small number is on many pages by chance."""
        year, findings = _year(target), self.found_by(step)
        told = self._told(step, year)
        cited = [_term(f, found.quote(f.text)) for found in findings for f in found.figures(year)]
        is_telling = target.is_telling
        steps = range(step, -1, -1)

        def among(terms: list[Term]) -> Quote | None:
            same = (t for t in terms if Figure(t.kind, t.value, t.form, 0).equals(target))
            return next((term.source for term in same), None)

        if is_answer and not is_telling and (counted := self._counted(target, findings)):
            return counted
        quote = (None if is_answer else among(told)) or among(cited[::-1])
        quote = quote or (self._shown(target, steps) if is_telling else None)
        if not quote and (worked := self._worked(target, step, told, cited)):
            return worked
        if not quote and not is_telling and not is_answer:
            quote = self._shown(target, steps)
        elif not quote and (target.kind != Kind.NUMBER or target.value > 99):
            quote = self._shown(target, [step])
        if quote:
            is_same = quote.text.lstrip("-−$€£¥") == target.text.lstrip("-")
            return Source(Way.COPIED if is_same else Way.REWRITTEN, (quote,))
        is_plain = not is_answer and (target.value <= 1 or target.text in self._own_words)
        return Source(Way.NONE if is_plain else Way.UNWORKED, detail=target.text)

    def _counted(self, target: Figure, findings: list[Finding]) -> Source | None:
        rows: dict[tuple[int, int], dict[int, Finding]] = defaultdict(dict)
        for finding in findings if _HOW_MANY.search(self.request) else ():
            if finding.citation.cell:
                rows[finding.citation.column].setdefault(finding.citation.cell, finding)
        for column in rows.values():
            if 1 < len(column) == target.value:
                return Source(Way.COUNTED, tuple(f.quote(f.text) for f in column.values()))
        return None

    def _worked(
        self, target: Figure, step: int, told: list[Term], cited: list[Term]
    ) -> Source | None:
        year, scene = _year(target), self.scenes[step]
        columns: dict[tuple[object, Kind, str], dict[int, Term]] = defaultdict(dict)
        for finding in self.found_by(step):
            cell, printed = finding.citation.cell, finding.own_figure(year)
            for figure in [printed] if printed else finding.figures(year):
                quote = finding.quote(figure.text)
                label = "" if printed else key(re.sub(r"\d", "", quote.passage))
                column = columns[finding.citation.column, figure.kind, label]
                column.setdefault(cell or finding.step, _term(figure, quote))
        held = [_term(f, Quote(step, f.text)) for f in figures_in(scene.element.value, year)]
        own = [term for name, column in columns.items() for term in column.values() if not name[2]]
        pools = [held + told + own, self._beside_field(step, year)]
        if target.is_telling:
            here = [
                _term(figure, self._page_quote(step, figure, line))
                for figure, line in self._on_page(step, year)
                if scene.shows(figure.text)
            ]
            pools += [held + told + more for more in (cited, here, cited + here)]
        elif len(cited) <= FEW:
            pools.append(held + told + [term for term in cited if not term.form.isalpha()])
        term = work_out(target, [[*column.values()] for column in columns.values()], pools)
        if not term:
            return None
        is_exact = abs(term.value - target.value) < 1e-6
        working = f"{term} {'=' if is_exact else '≈'} {target.text}"
        return Source(Way.WORKED, tuple(term.sources), working)


def _year(target: Figure) -> int:
    return date.fromordinal(int(target.value)).year if target.kind == Kind.DATE else ANY_YEAR


def _term(figure: Figure, quote: Quote) -> Term:
    return Term(figure.kind, figure.value, figure.text.lstrip("-−"), source=quote)
