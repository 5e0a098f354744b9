"""Which of a pack's templates may follow which in a chain, by what each reads and writes.

No part may change what another's checks read. So each part's checks see its own changes alone,
whenever they are made, and the verdict can be read from the last state.
"""

from functools import cache

import numpy as np

from simdom.compiler.footprints import ROWS, Columns, Footprint
from simdom.engine.chains.parts import TASK_BITS
from simdom.engine.state.image import EXISTS
from simdom.engine.state.machine import Episode
from simdom.simulation.chain_plans import PlanCodec
from simdom.simulation.chains.samples import Sampled, Sampler, users_of
from simdom.simulation.episodes import Episodes

# A template's own guardrails hold for the whole chain, which these do without barring other parts.
SHARED_GUARDRAILS = {"consent", "hazards", "secrets"}
COLLECTIONS = ("list", "set")


def rows_of(columns: Columns) -> Columns:
    return {(table, ROWS) for table, _ in columns}


def all_reads(footprint: Footprint) -> Columns:
    return footprint.reads | footprint.keys | rows_of(footprint.keys)


def named(columns: Columns) -> str:
    table, column = min(columns)
    return f"{table}.{column}" if column else f"the rows of {table}"


class Template:
    """What one template touches."""

    sampled: Sampled

    def __init__(self, codec: PlanCodec, name: str) -> None:
        self.name, self.number = name, codec.numbers[name]
        self.info, self.programs = codec.image.tasks[self.number], codec.tasks[self.number]
        plain = codec.image.probes["tasks"][name]["footprints"]
        of = {program: Footprint.from_plain(fields) for program, fields in plain.items()}
        self.setup = of["begin"] | of["goal"]
        self.checks = of["success"] | of["infeasible"] | of["answer"]
        # No permit names a scratch table, so one that the work is seen in counts as changed.
        worked = {table for table, _ in all_reads(of["success"] | of["expert"])}
        scratch = worked & {*codec.image.probes["scratch"]}
        self.changes = of["permits"].writes | {
            (table, column) for table in scratch for column in (ROWS, *codec.shapes[table])
        }
        read = all_reads(of["success"])
        self.must_write = bool(read & of["permits"].writes) and not self.info.answer_type
        self.judged = all_reads(self.checks | of["permits"])
        subject = all_reads(self.checks) | self.changes
        self.subject = subject | rows_of(subject)  # what its goal may speak of as a whole
        done = self.checks | of["evidence"] if self.info.answer_type else self.checks
        page_words = range(Episode.words, codec.site.session_variables)
        self.ends_on_a_page = done.sees_page or any(word in page_words for word in done.loads)
        self.has_own_rules = codec.has_own_rules(name)


class Compatibility:
    """One pack's. By `follows[a, b]`, b may come after a; by `next_to`, straight after it."""

    def __init__(self, episodes: Episodes, pack: int) -> None:
        self.codec = codec = episodes.codec(pack)
        every = [Template(codec, info.name) for info in codec.image.tasks[1:]]
        self.users = users_of(codec, [template.setup.stores for template in every])
        self.left_out: dict[str, str] = {}  # why each is in no chain
        for template in every:
            if cause := self._obstacle(episodes, pack, template) or self._settle_user(template):
                self.left_out[template.name] = cause
        self.templates = [template for template in every if template.name not in self.left_out]
        self.places = {template.name: place for place, template in enumerate(self.templates)}
        pairs = [(first, second) for first in self.templates for second in self.templates]
        shape = (len(self.templates),) * 2
        self.follows = np.array([not self.conflict(*pair) for pair in pairs], bool).reshape(shape)
        linked = [not a.info.answer_type or bool(self.links(a, b)) for a, b in pairs]
        self.next_to = self.follows & np.array(linked, bool).reshape(shape)
        self.guarded = cache(self._guarded)

    def _obstacle(self, episodes: Episodes, pack: int, template: Template) -> str:
        layer = self.codec.image.settings["task_guardrails"].get(template.name, {})
        if template.programs["ends_when"]:
            return "it ends the episode by itself"
        if own := sorted(layer.keys() - SHARED_GUARDRAILS):
            return f"its guardrail {own[0]} would bind the other parts too"
        if template.number >> TASK_BITS:
            return "its pack has too many templates"
        try:
            template.sampled = Sampler(episodes, pack, template.name).sampled(self.users)
        except ValueError:
            return "it cannot start"
        return ""

    def _settle_user(self, template: Template) -> str:
        """One that works on somebody's rows, with no sign-in, must work on the user's."""
        users, sampled = self.users, template.sampled
        if sampled.user or not users or not users.passwords or self.codec.rows[users.table] < 2:
            return ""
        if sampled.owner and (template.changes or sampled.is_personal):
            template.sampled = sampled._replace(user=sampled.owner)
        elif any((users.table, column) in template.setup.reads for column in users.passwords):
            return "it gives a password, and no variable says whose"
        return ""

    def _signs_in_another(self, template: Template, other: Template) -> bool:
        signs_in = self.users is not None and self.users.variable in template.setup.stores
        return signs_in and not template.sampled.user and bool(other.sampled.user)

    def key_table(self, key: tuple[str, str]) -> str:
        """The table of the rows that a key refers to, if two parts can keep to different ones."""
        table = self.codec.shapes[key[0]][key[1]][1]
        return "" if self.users and table == self.users.table else table

    def conflict(self, first: Template, second: Template) -> str:
        """Why the second cannot come anywhere after the first, or nothing."""
        if first is second:
            return "they are the same template"
        if first.ends_on_a_page:
            return f"{first.name} is judged by the page on show, so it can only be last"
        if second.programs["start"]:
            return f"{second.name} has a start page of its own, so it can only be first"
        if first.has_own_rules and second.has_own_rules:
            return "each has guardrails or a user's answers of its own"
        if first.programs["state"] != second.programs["state"]:
            return "they start in different states"
        if [*map(tuple, first.info.own_rules)] != [*map(tuple, second.info.own_rules)]:
            return "one of the guardrails' own rules fits only one of them"
        for one, other in ((first, second), (second, first)):
            if self._signs_in_another(one, other):
                return f"{one.name} signs in a user of its own"
            if columns := one.changes & other.judged:
                return f"{one.name} may change {named(columns)}, which {other.name} is judged by"
            if columns := one.setup.writes & other.subject:
                return (
                    f"the setup of {one.name} writes {named(columns)}, as {other.name} needs them"
                )
        if columns := first.changes & all_reads(second.setup):
            return f"{first.name} may change {named(columns)}, which {second.name} is drawn from"
        searched = {key for key in first.setup.keys if not self.key_table(key)}
        listed = {read for read in first.setup.reads if read[1] == ROWS} | rows_of(searched)
        if columns := second.setup.writes & listed:
            return (
                f"the setup of {second.name} writes {named(columns)}, after {first.name} read them"
            )
        return ""

    def links(self, first: Template, second: Template) -> list[str]:
        """The paths in the second's goal for which the first's answer may stand."""
        answer, printed = first.sampled.answer, second.sampled.printed
        return [path for path, values in printed.items() if answer and answer.may_equal(values)]

    def _guarded(self, place: int) -> np.ndarray:
        """What no later setup may change, as a plan holds it."""
        template, codec, site = self.templates[place], self.codec, self.codec.site
        words, tables = np.zeros(codec.guarded_words, np.int64), list(codec.shapes)
        for table, column in all_reads(template.setup) | template.setup.writes | template.judged:
            bit = 1 << list(codec.shapes[table]).index(column) if column else 0
            words[tables.index(table)] |= bit | EXISTS
        touched = template.setup.loads | template.setup.stores
        if template.sampled.user and self.users:
            touched = touched | {self.users.variable or 0}
        for word, shape in codec.image.probes["words"].values():
            # Setups add to a collection, as they do to a table.
            if word in template.checks.loads or (word in touched and shape[0] not in COLLECTIONS):
                if site.page_variables <= word < site.template_variables:
                    words[len(tables) + word - site.page_variables] = True
        return words
