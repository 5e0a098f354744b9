"""Which item of a list the expert uses at each step, and which rows its addresses name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import parse_qsl, unquote, urlsplit

from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Target, Verb
from simdom.testing.checks.draws import Draw, says
from simdom.testing.checks.shortcuts import spellings
from simdom.testing.inside import Cells, Inside, Piece, Row
from simdom.testing.moves import act_of, label_of
from simdom.testing.runs import Run
from simdom.testing.stage import EXPERT, Actor, Policy, Trial
from simdom.testing.study import Study

_LINE = re.compile(
    r"^(\t*)(?:\[(\w+)\] )?\S+ (?:'((?:[^'\\\n]|\\.)*)'|\"((?:[^\"\\\n]|\\.)*)\")", re.M
)
_ID = re.compile(r"\t\[(\w+)\] ")
_PARAMETER = re.compile(r"\{(\w+)(?::(\w+)(?:\.(\w+))?)?\}")
LONGEST_CELL = 60  # characters
SHORTEST_NAME = 4  # characters of a cell by which a row is recognised on a page


@dataclass(eq=False)
class Visit:
    """One of the expert's runs, with each page's pieces and the task's rows that `setup` added."""

    draw: Draw
    run: Run = field(init=False)
    pages: list[list[Piece]] = field(default_factory=list)
    planted: dict[Row, Cells] = field(default_factory=dict)
    arrivals: dict[int, str] = field(default_factory=dict)  # as `_planted_addresses` gives them

    @cached_property
    def picks(self) -> list["Pick"]:
        return [*_picks(self)]


@dataclass(eq=False)
class Pick:
    """An element in one item of a list: it is used after `step` steps, or shows the answer."""

    visit: Visit
    step: int
    element: int
    piece: Piece
    is_answer: bool = False

    @cached_property
    def items(self) -> list[Piece]:
        """The same piece of every item that has it, among those of one list.

        Segments are numbered down the template, so the lowest one between two such pieces starts
        the outermost loop that went round. If that is not the item's own, a new list has begun.
        """
        lists: list[list[Piece]] = [[]]
        lowest = None
        for piece in self.visit.pages[self.step]:
            lowest = piece if lowest is None or piece.segment < lowest.segment else lowest
            if piece.segment == self.piece.segment:
                if lowest.key != piece.key:
                    lists.append([])
                lists[-1].append(piece)
                lowest = None
        return next(items for items in lists if self.piece in items)

    @cached_property
    def texts(self) -> dict[int, str]:
        """What each item shows, by its key."""
        keys = {item.key for item in self.items}
        owners: dict[int, int] = {}
        current, pending = None, list[int]()
        for piece in self.visit.pages[self.step]:
            if piece.key in keys:  # what lies between two pieces of an item is an inner list
                owners |= dict.fromkeys([*piece.ids, *pending * (piece.key == current)], piece.key)
                current, pending = piece.key, []
            else:
                pending += piece.ids
        texts, owner, margin = dict.fromkeys(keys, ""), None, ""
        for indent, id, *names in _LINE.findall(self.visit.run.observations[self.step]):
            if id:
                former, owner = owner, owners.get(ElementId.read(id))
                margin = min(margin, indent) if owner == former else indent
            if owner is not None and indent >= margin:
                texts[owner] += f"{''.join(names)}\n"
        return texts

    @property
    def text(self) -> str:
        return self.texts[self.piece.key]

    @property
    def typed(self) -> list[str]:
        """What the run has typed so far."""
        acts = map(act_of, self.visit.run.replies[: self.step])
        return [act.text for act in acts if act.verb == Verb.FILL]

    @property
    def is_only_match(self) -> bool:
        """Whether it is a planted row that a search found alone, by words not in the goal."""
        run = self.visit.run
        query = {value for _, value in parse_qsl(urlsplit(run.turns[self.step].url).query)}
        words = query.intersection(self.typed)
        is_own = bool(words) and not any(says(run.goal, text) for text in words)
        return is_own and len(self.items) == 1 and self.is_planted

    def element_in(self, item: Piece) -> int:
        return item.ids[self.piece.ids.index(self.element)]

    def label_in(self, item: Piece) -> str:
        return label_of(self.visit.run.observations[self.step], self.element_in(item))

    @cached_property
    def candidates(self) -> list[Piece]:
        """The items that a policy could take for the right one.

        After a search, those are the ones that hold what was sought, or that have the right
        one's name if the goal gives it: that the best match comes first is the site's own work.
        """
        run = self.visit.run
        sought = [word for text in self.typed for word in text.casefold().split()]
        sought = [word for word in sought if word in self.text.casefold()]
        if not sought:
            return self.items
        fitting = [i for i in self.items if all(w in self.texts[i.key].casefold() for w in sought)]
        named = [line for line in self.text.splitlines() if says(line, sought[-1])]
        named = [line for line in named if says(run.goal, line)]
        return [item for item in fitting if {*named} <= {*self.texts[item.key].splitlines()}]

    @property
    def acts_on_planted(self) -> bool:
        """Whether it opens a planted row's page, or writes from an item that shows such a row."""
        writes = self.visit.run.turns[self.step + 1].risk > 0
        return self.step + 1 in self.visit.arrivals or (writes and self.is_planted)

    @property
    def is_planted(self) -> bool:
        """Whether the item is a row that `setup` added, and not one of several parts of it."""
        listed = "".join(self.texts.values())
        for row in self.visit.planted.values():
            names = (c for c in row.values() if isinstance(c, str) and len(c) >= SHORTEST_NAME)
            if {name in self.text for name in names if name in listed} == {True}:
                return True
        return False


def visits(study: Study, draws: Sequence[Draw]) -> list[Visit]:
    """The expert's successes on these draws."""
    inside, found = study.inquiry.inside, [Visit(draw) for draw in draws]

    def noting(visit: Visit) -> Policy:
        def policy(actor: Actor) -> Iterator[str]:
            for _ in range(study.budget):
                visit.pages.append(inside.pieces(actor.id))
                yield EXPERT

        return policy

    runs = study.inquiry.stage.play([Trial(v.draw.start, noting(v)) for v in found], observed=True)
    variables = inside.variables(study.task, range(len(found)))
    for visit, run, own in zip(found, runs, variables, strict=True):
        visit.run = run
        visit.planted = {row: cells for row, cells in own.rows.items() if inside.is_added(row)}
        visit.arrivals = dict(_planted_addresses(inside, visit))
    return [visit for visit in found if visit.run.success and visit.run.end != "infeasible"]


def _used(observation: str, text: str) -> int:
    """The element that a reply acts on, or the option that it selects; -1 if there is none."""
    act = act_of(text)
    if act.target != Target.ID:
        return -1
    if act.verb != Verb.SELECT_OPTION:
        return act.element
    options = observation.partition(f"[{ElementId(act.element)}] ")[2]
    found = re.search(rf"\[(\w+)\] option {re.escape(repr(act.text))}", options)
    return ElementId.read(found[1]) if found else -1


def _pattern(answer: str) -> re.Pattern[str]:
    """The answer as a page may print it, and not as part of a longer word or number."""
    spelt = "|".join(map(re.escape, spellings(answer)))
    return re.compile(rf"(?<![0-9A-Za-z\[.,-])(?:{spelt})(?![0-9A-Za-z]|[.,-]\d)")


def _showing(observation: str, answer: str) -> Iterator[int]:
    """The elements whose text holds the answer."""
    for found in _pattern(answer).finditer(observation):
        if id := _ID.match(observation, observation.rfind("\t[", 0, found.start())):
            yield ElementId.read(id[1])


def _pick_at(visit: Visit, step: int) -> Pick | None:
    """None if the step uses no item of a list, or only goes back to a page that it has seen."""
    run, pieces, answer = visit.run, visit.pages[step], visit.draw.answer
    page, is_last = run.observations[step], step == run.steps - 1
    elements = _showing(page, answer) if answer and is_last else [_used(page, run.replies[step])]
    held = [(e, p) for e in elements for p in pieces if e in p.ids and p.key != pieces[0].key]
    if len({piece.key for _, piece in held}) != 1:
        return None
    pick = Pick(visit, step, *held[0], is_answer=bool(answer) and is_last)
    if pick.is_answer:  # a place in the pack's own prose still leaves the reading to do
        lines = [line for line in pick.text.splitlines() if _pattern(answer or "").search(line)]
        return pick if lines and (len(lines[0]) <= LONGEST_CELL or pick.is_planted) else None
    earlier = {turn.url for turn in run.turns[:step]} - {run.turns[step].url}
    return None if run.turns[step + 1].url in earlier and run.turns[step + 1].risk == 0 else pick


def _picks(visit: Visit) -> Iterator[Pick]:
    """The choices of a run, in order.

    Going on with an item is no new choice. After a write, a list that the run has not used yet may
    hold the expert's own doing, such as its cart.
    """
    lists: dict[int, int] = {}  # the segment in which each item was first picked
    has_written = False
    for step in range(visit.run.steps):
        pick = _pick_at(visit, step)
        if pick and lists.get(pick.piece.key, pick.piece.segment) == pick.piece.segment:
            if not has_written or pick.piece.segment in lists.values() or pick.is_planted:
                lists[pick.piece.key] = pick.piece.segment
                yield pick
        has_written |= visit.run.turns[step + 1].risk > 0


def _names_row(inside: Inside, row: Row, cells: Cells, parameter: Sequence[str], text: str) -> bool:
    """Whether a URL's parameter, with this value, is the id or another code of the row."""
    name, kind, column = parameter
    plurals = (kind, name, f"{name}s", f"{name}es", f"{name[:-1]}ies")
    if table := next((table for table in plurals if table in inside.tables), None):
        return table == row[0] and str(cells[column or "id"]) == text
    codes = [c for c, (shape, _) in inside.tables[row[0]].items() if shape in ("int", "text")]
    return any(str(cells[c]) == text for c in codes if c == name or (kind and len(text) > 1))


def _planted_addresses(inside: Inside, visit: Visit) -> Iterator[tuple[int, str]]:
    """Each step that ends at the address of a planted row, with that URL less the row's number.

    A code that the goal gives is no secret, and neither is the id of a table's first row.
    """
    for step, turn in enumerate(visit.run.turns):
        route, url = inside.probes["routes"][turn.route], urlsplit(turn.url)
        is_new = all(turn.url != earlier.url for earlier in visit.run.turns[:step])
        if not (step and is_new and route and visit.planted):
            continue
        parts = zip(reversed(route[0].split("/")), reversed(url.path.split("/")), strict=False)
        given = [(p.groups(""), unquote(v)) for part, v in parts if (p := _PARAMETER.match(part))]
        given += [((name, "", ""), value) for name, value in parse_qsl(url.query)]
        codes = [
            text
            for parameter, text in given
            for row, cells in visit.planted.items()
            if row[1] > 1 and _names_row(inside, row, cells, parameter, text)
        ]
        if codes and not says(visit.run.goal, codes[0]):
            counter = re.findall(r"\d+$", codes[0]) or codes
            yield step, "{}".join(unquote(turn.url).rsplit(counter[0], 1))
