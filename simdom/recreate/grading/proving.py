"""Inferring, trying the result against the recording, and falling back where it fails."""

from collections import defaultdict
from pathlib import Path
from statistics import median

from simdom.engine.image import MAX_COLUMNS, MAX_TABLES
from simdom.pack.problems import PackError
from simdom.recreate.entities.kinds import Kind
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.grading.trial import Score, Trial
from simdom.recreate.output.datafiles import columns_of
from simdom.recreate.output.draft import Draft
from simdom.recreate.output.folder import write_pack
from simdom.recreate.templates.inference import Inference, Level

COMPARED = 40_000  # elements; beyond them, only a sample of each kind is compared
BUILT = 5_000  # elements; beyond them, a trial leaves out the replayed pages that it can
SAMPLE = 4
LEAST_ACTIVE, LEAST_STILL = 0.6, 0.98  # agreement to keep a template, with behaviour or without
MOST_ROUNDS = 6


def _size(visits: list[Visit]) -> int:
    return sum(page.size for page in {visit.page for visit in visits} if page)


class Proof:
    """Afterwards the site holds only the inferences that passed."""

    def __init__(self, site: Site, scratch: Path) -> None:
        self._site, self._scratch, self._trial = site, scratch, Trial(site)
        self._levels: dict[str, Level] = defaultdict(lambda: Level.FOLDED)
        self.copies: set[Visit] = set()
        self.setbacks: dict[str, str] = {}
        self.scores: dict[Visit, Score] = {}
        for self._rounds_left in reversed(range(MOST_ROUNDS)):
            if self._attempt():
                return
            site.read()
        site.chrome.forget()
        self.copies, self.scores = set(), {}
        self.setbacks = {"": "no template reproduced the recording"}

    def _attempt(self) -> bool:
        site = self._site
        inference = Inference(site, self._levels)
        kinds = [kind for kind in site.kinds if kind.template]
        if self._is_too_large(inference, kinds):
            return False
        compared = self._sample(kinds)
        needed = {post.source for post in site.timeline.posts}
        if _size(site.timeline.visits) <= BUILT:
            needed.update(site.timeline.visits)
        elif not kinds and not site.groups:
            return True
        for _ in range(MOST_ROUNDS):
            draft = Draft(site, set(), True, needed)
            write_pack(self._scratch, draft.files)
            try:
                self.scores = self._trial.run(self._scratch, compared)
                break
            except PackError as error:
                if not draft.unwire(error):
                    self._blame(error, draft, kinds)
                    return False
        self.copies = set()
        passed = [self._judge(kind, kind in inference.active) for kind in kinds]
        return all(passed)

    def _demote(self, kind: Kind, why: str, to: Level | None = None) -> None:
        has_loops = bool(kind.template and kind.template.listed) and self._rounds_left > 1
        level = Level(self._levels[kind.name] + 1) if has_loops else Level.REPLAYED
        self._levels[kind.name] = to or level
        if self._levels[kind.name] == Level.REPLAYED:
            self.setbacks[kind.name] = f"{kind.shown[0].address.path} and its like, because {why}"

    def _is_too_large(self, inference: Inference, kinds: list[Kind]) -> bool:
        tables, why = self._site.tables, "a pack has room for no more tables or columns"
        wide = [table for table in tables if len(columns_of(table)) >= MAX_COLUMNS]
        blamed = {scope.kind for scope in inference.scopes if scope.table in wide}
        blamed |= {kind for kind in kinds if kind.template and kind.template.views in wide}
        for kind in blamed:
            self._demote(kind, why)
        excess = len(tables) + 4 - MAX_TABLES
        for kind in sorted(kinds, key=lambda kind: (kind in inference.active, len(kind.visits))):
            assert kind.template
            own = sum(not each.table.keyed for each in kind.template.listed) + bool(
                kind.template.views
            )
            if excess > 0 and (own or kind not in inference.active):
                self._demote(kind, why, Level.REPLAYED)
                excess -= own
        return bool(wide) or len(tables) + 4 > MAX_TABLES

    def _sample(self, kinds: list[Kind]) -> set[Visit]:
        visits = [visit for kind in kinds for visit in kind.shown]
        if _size(visits) <= COMPARED:
            return set(visits)
        sample = {visit for visit in visits if visit.landing}
        for kind in kinds:
            by_size = sorted(kind.shown, key=lambda visit: visit.page.size if visit.page else 0)
            sample.update(by_size[:: max(len(by_size) // (SAMPLE - 1), 1)], by_size[-1:])
        return sample

    def _blame(self, error: PackError, draft: Draft, kinds: list[Kind]) -> None:
        routes = [
            route for problem in error.problems for route in draft.users.get(problem.file, ())
        ]
        for kind in {kind for route in routes for kind in route.kinds} or kinds:
            self._demote(kind, f"its template did not build ({error.problems[0].cause})")

    def _judge(self, kind: Kind, is_active: bool) -> bool:
        assert kind.template
        scores = {visit: self.scores[visit] for visit in kind.shown if visit in self.scores}
        shares = [score.agreement for score in scores.values()] or [1.0]
        wrong = {visit for visit, score in scores.items() if score.agreement < 1}
        is_sampled = len(scores) * 2 < len(kind.shown)
        if is_active:
            passes = median(shares) >= LEAST_ACTIVE and (
                not is_sampled or median(shares) >= LEAST_STILL
            )
        else:
            passes = min(shares) >= LEAST_STILL if is_sampled else len(wrong) * 3 <= len(kind.shown)
        is_mixed = not kind.family and len({visit.address for visit in kind.shown}) > 1
        if not passes and is_mixed and kind.path not in self._site.mixed:
            self._site.mixed.add(kind.path)
        elif not passes:
            self._demote(kind, f"a template showed only {median(shares):.0%} of their lines")
        self.copies |= wrong | kind.template.inexact
        return passes
