"""What a few fixed draws of a template show: who its user is, and what its answer can feed."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from simdom.compiler.tasks.guardrails import PASSWORD
from simdom.engine.codes import Split
from simdom.engine.state.machine import Episode
from simdom.host.tables import Tables
from simdom.simulation.chain_plans import DEEPEST_PATH, PlanCodec
from simdom.simulation.episodes import Episodes

SAMPLES = 16
FIRST_SEED = 5_000_000_000_000
LINKED_KINDS = ("text", "int", "money", "date")
PERSONAL = re.compile(r"(?i)\b(my|mine)\b|我的")
LEAST_OVERLAP = 0.25  # the share of answers that must lie among the values that a goal prints

Column = tuple[str, str]


class Users(NamedTuple):
    """Where a pack keeps its users."""

    table: str
    variable: int | None  # the word that holds the one who is signed in
    passwords: list[str]  # columns


class Values(NamedTuple):
    """What an answer, or something that a goal prints, has been seen to be."""

    kind: str
    columns: frozenset[Column]
    seen: list[Any]

    def may_equal(self, other: "Values") -> bool:
        if self.kind != other.kind or self.columns & other.columns:
            return self.kind == other.kind
        if self.kind == "text":
            return bool({*self.seen} & {*other.seen})
        fitting = sum(min(other.seen) <= value <= max(other.seen) for value in self.seen)
        return not other.columns and fitting >= LEAST_OVERLAP * len(self.seen)


class Sampled(NamedTuple):
    user: str  # the path to its row, or empty
    owner: str  # a path from a drawn row to a user, or empty
    is_personal: bool  # whether its goal speaks of the user's own things
    answer: Values | None
    printed: dict[str, Values]  # by path: what every wording of the goal prints of the draw


def users_of(codec: PlanCodec, stores: list[set[int]]) -> Users | None:
    """Their table has passwords, or else is that of the row which the most setups store."""
    held = {
        word: shape[1] for word, shape in codec.image.probes["words"].values() if shape[0] == "row"
    }
    passwords = {table: [*filter(PASSWORD.search, own)] for table, own in codec.shapes.items()}
    stored = [word for word in held if any(word in own for own in stores)]
    stored.sort(key=lambda word: (not passwords[held[word]], -sum(word in own for own in stores)))
    guarded = [table for table, columns in passwords.items() if columns]
    if stored and (passwords[held[stored[0]]] or not guarded):
        return Users(held[stored[0]], stored[0], passwords[held[stored[0]]])
    return Users(guarded[0], None, passwords[guarded[0]]) if guarded else None


def paths_to(codec: PlanCodec, task: str, table: str) -> Iterator[str]:
    """Those from the template's variables to one row of the table, shortest first."""
    ends = [(name, shape) for name, (_, shape) in codec.variables(task).items()]
    for _ in range(DEEPEST_PATH + 1):
        rows = [(path, shape[1]) for path, shape in ends if shape[0] == "row"]
        yield from (path for path, own in rows if own == table)
        ends = [
            (f"{path}.{column}", shape)
            for path, own in rows
            for column, shape in codec.shapes[own].items()
        ]


def value_at(tables: Tables, word: int, columns: list[Column]) -> Any:
    value = tables.value(word)
    for table, column in columns:
        value = None if value is None else tables.cell(table, value, column)
    return value


class Sampler:
    def __init__(self, episodes: Episodes, pack: int, task: str) -> None:
        """Raises ValueError if the template cannot start."""
        self.episodes, self.codec, self.task = episodes, episodes.codec(pack), task
        self.probes = self.codec.image.probes["tasks"][task]
        self.number, self.slots = self.codec.numbers[task], np.arange(SAMPLES)
        self.info = self.codec.image.tasks[self.number]
        split = Split.UNSEEN if self.info.held_out else Split.TRAIN
        places, splits = np.tile([pack, self.number], (SAMPLES, 1)), np.full(SAMPLES, split)
        episodes.begin(self.slots, FIRST_SEED + self.slots, places, splits, None)
        self.blocks = [episodes.contents(slot)[1] for slot in range(SAMPLES)]
        self.tables = [Tables(self.codec.image, block) for block in self.blocks]
        self.goals = [
            tables.value(Episode(block.data, 0).goal)
            for block, tables in zip(self.blocks, self.tables, strict=True)
        ]

    def is_drawn(self, path: str) -> bool:
        return path.partition(".")[0] in self.probes["drawn"]

    def values(self, path: str, columns: list[Column]) -> Iterator[Any]:
        word = self.codec.variables(self.task)[path.partition(".")[0]][0]
        for block, tables in zip(self.blocks, self.tables, strict=True):
            yield value_at(tables, int(block[word]), columns)

    def is_user(self, path: str, users: Users) -> bool:
        """Nobody else is ever signed in, and at times this row is, or the goal has its password."""
        (columns, _), is_shown = self.codec.follow(self.task, path) or ([], []), False
        rows = self.values(path, columns)
        for row, block, tables, goal in zip(
            rows, self.blocks, self.tables, self.goals, strict=True
        ):
            signed_in = tables.value(int(block[users.variable])) if users.variable else None
            if row is None or signed_in not in (None, row):
                return False
            passwords = (tables.cell(users.table, row, column) for column in users.passwords)
            is_shown |= signed_in == row or any(word and str(word) in goal for word in passwords)
        return is_shown

    def user(self, users: Users) -> str:
        """A path from the draw is preferred, since that is cheap to draw again."""
        paths = sorted(
            paths_to(self.codec, self.task, users.table), key=lambda p: -self.is_drawn(p)
        )
        return next((path for path in paths if self.is_user(path, users)), "")

    def answer(self) -> Values | None:
        if self.info.answer_type not in LINKED_KINDS:
            return None
        programs = np.full(SAMPLES, self.codec.tasks["answer"][self.number])
        seen = [value for value in self.episodes.probe(self.slots, programs) if value is not None]
        columns = frozenset((table, column) for table, column in self.info.answer_columns)
        return Values(self.info.answer_type, columns, seen) if len({*seen}) > 1 else None

    def printed(self) -> Iterator[tuple[str, Values]]:
        for path in filter(self.is_drawn, self.probes["printed"]):
            columns, shape = self.codec.follow(self.task, path) or ([], [""])
            if shape[0] in LINKED_KINDS and not PASSWORD.search(path):
                seen = [value for value in self.values(path, columns) if value is not None]
                if len({*seen}) > 1:
                    yield path, Values(shape[0], frozenset(columns[-1:]), seen)

    def sampled(self, users: Users | None) -> Sampled:
        paths = paths_to(self.codec, self.task, users.table) if users else ()
        owner = next((path for path in paths if "." in path and self.is_drawn(path)), "")
        is_personal = any(map(PERSONAL.search, self.goals))
        user = self.user(users) if users else ""
        return Sampled(user, owner, is_personal, self.answer(), dict(self.printed()))
