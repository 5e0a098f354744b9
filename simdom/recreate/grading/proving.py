"""Inferring, building the result, and leaving as recorded whatever does not build or show."""

import re
from pathlib import Path

from simdom.engine.state.image import MAX_COLUMNS, MAX_TABLES
from simdom.pack.problems import PackError
from simdom.recreate.entities.kinds import PageKind
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.forms import CONTROLS
from simdom.recreate.evidence.nodes import Node, Source, spell
from simdom.recreate.grading.trial import Trial
from simdom.recreate.output.datafiles import columns_of
from simdom.recreate.output.draft import Additions, Draft
from simdom.recreate.output.folder import write_pack
from simdom.recreate.templates.inference import Inference

MOST_ROUNDS = 6
OTHER_TABLES = 8  # kept for the recording's order of events, the accounts and the tasks
_DECLARES = re.compile(r"\s*def (\w+)\(|- submit: .*data-form=(\w+)|  ['\"]?(/.*?)['\"]?:$")


class Proof:
    """Afterwards the site holds only the inferences that passed. `setbacks` say what gave way."""

    def __init__(self, site: Site, scratch: Path) -> None:
        self._site, self._scratch = site, scratch
        self._replayed_forms: set[str] = set()
        self.setbacks: dict[str, str] = {}
        why = "none of them built"
        for _ in range(MOST_ROUNDS):
            try:
                if self._attempt():
                    return
            except Exception as error:  # the recorded pages and actions still make a pack
                why = f"inference failed ({error!r})"
                break
            site.read()
        site.read()
        site.chrome.forget()
        self.setbacks = {"": f"there are no templates, because {why}"}

    def _attempt(self) -> bool:
        site = self._site
        inference = Inference(site, self.setbacks)
        for kind, failure in inference.failed.items():
            self._demote(kind, f"inference failed on them ({failure!r})")
        kinds = [kind for kind in site.kinds if kind.template]
        if not kinds and not site.groups:
            return True
        if self._is_too_large(inference, kinds):
            return False
        trial, needed = Trial(site), {post.source for post in site.timeline.posts}
        for _ in range(MOST_ROUNDS):
            for group in (group for group in site.groups if group.name in self._replayed_forms):
                group.faults.clear()
                for action in group.actions:
                    action.statements, action.redirect = [], []
            draft = Draft(site, needed)
            files = draft.files_with(Additions(lambda _, body: _only_code(body)))
            write_pack(self._scratch, files | {name: "" for name in files if name.endswith(".css")})
            try:
                trial.start(self._scratch)
                break
            except PackError as error:
                if not self._blame(error, draft, files, kinds):
                    return False
        else:
            return False
        trial.sign_in()
        faults = {kind: fault for kind in kinds if (fault := trial.fault_in(kind))}
        for kind, fault in faults.items():
            self._demote(kind, f"its template failed ({fault})")
        return not faults

    def _demote(self, kind: PageKind, why: str) -> None:
        self.setbacks[kind.name] = f"{kind.shown[0].address.path} and its like, because {why}"

    def _is_too_large(self, inference: Inference, kinds: list[PageKind]) -> bool:
        tables, why = self._site.tables, "a pack has room for no more tables or columns"
        wide = [table for table in tables if len(columns_of(table)) >= MAX_COLUMNS]
        for scope in (scope for scope in inference.scopes if scope.table in wide):
            self._demote(scope.kind, why)
        excess = len(tables) + OTHER_TABLES - MAX_TABLES
        for kind in sorted(kinds, key=lambda kind: (kind in inference.active, len(kind.visits))):
            assert kind.template
            own = sum(not table.keyed for table in kind.template.listed) + bool(kind.template.views)
            if excess > 0 and own:
                self._demote(kind, why)
                excess -= own
        return bool(wide) or len(tables) + OTHER_TABLES > MAX_TABLES

    def _blame(
        self, error: PackError, draft: Draft, files: dict[str, str], kinds: list[PageKind]
    ) -> bool:
        """Give up the form, the scripts or the templates at fault. Says if the rest can stay."""
        forms, functions, patterns = set[str](), set[str](), set[str]()
        for problem in error.problems:
            above = files.get(problem.file, "").splitlines()[: problem.line][::-1]
            found = next(filter(None, map(_DECLARES.match, above)), None)
            if found and problem.file in ("transitions.yaml", "site.yaml"):
                (functions if found[1] else forms if found[2] else patterns).add(
                    found[found.lastindex or 0]
                )
        links = (g for g in self._site.groups if g.is_link and any(a.statements for a in g.actions))
        said = "".join(str(route.cases) for route in draft.routes if route.pattern in patterns)
        forms |= {g.name for g in links if any(f'send("{a.name}"' in said for a in g.actions)}
        if forms - self._replayed_forms:
            why = f"what it does did not build ({error.problems[0].cause})"
            self.setbacks |= {f"form {name}": f"the form {name}, because {why}" for name in forms}
            self._replayed_forms |= forms
            return True
        if draft.unwire(error):
            return True
        routes = [route for each in error.problems for route in draft.users.get(each.file, ())]
        routes += [route for route in draft.routes if route.pattern in patterns]
        blamed = {kind for route in routes for kind in route.kinds}
        blamed |= {kind for kind in kinds if any(f"{name}(" in _code(kind) for name in functions)}
        for kind in blamed or kinds:
            self._demote(kind, f"its template did not build ({error.problems[0].cause})")
        return False


def _only_code(node: Node) -> Node:
    """Less what cannot fail, which is most of a page and of the time that it takes to build."""
    inside = (_only_code(child) if child.children else child for child in node.children)
    return node.holding([child for child in inside if child.children or _is_code(child)])


def _is_code(node: Node) -> bool:
    has_holes = any(isinstance(text, Source) for text in (node.text, *node.attributes.values()))
    is_marked = any(name.startswith(("s-", "data-")) for name in node.attributes)
    return has_holes or is_marked or node.tag in ("form", "option", *CONTROLS)


def _code(kind: PageKind) -> str:
    assert kind.template
    return " ".join([spell([kind.template.body]), *kind.template.lists.values()])
