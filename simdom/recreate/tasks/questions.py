"""Tasks that ask for an answer: look a value up, find a row by one, count rows or compare them."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from simdom.recreate.output.codes import literal
from simdom.recreate.tasks import facts, wording
from simdom.recreate.tasks.jobs import Named, Task, varied
from simdom.recreate.tasks.lists import is_in_frame, labelled
from simdom.recreate.tasks.screens import value_of
from simdom.recreate.tasks.survey import Place
from simdom.recreate.tasks.things import Fact, Item, Things
from simdom.recreate.tasks.ways import Ways, all_of

MOST_VALUES, LONGEST_LIST = 20, 5
_CONTROLS = (  # but for the fields of a form that posts
    "descendant-or-self::*[self::a or self::button or self::label]"
    " | descendant-or-self::*[self::input or self::select][not(ancestor::form[@_on])]"
)
_IDENTIFYING = re.compile(r"(?i)\b(id|no|nr|number|pk|key|code|zip|phone|ticket|version)\b")


class Extreme(NamedTuple):
    """The row with the highest or lowest of a value. `setup` gives that value to `chosen`."""

    fact: Fact
    words: str
    top: Item
    code: str
    setup: str


def _choice(values: list[str]) -> str:
    return f"choice([{', '.join(map(literal, list(dict.fromkeys(values))[:MOST_VALUES]))}])"


def question(ways: Ways, place: Place, row: str, tag: str, goals: list[str], **parts: Any) -> Task:
    """One that is answered at a place."""
    return {
        "tags": [tag],
        "difficulty": 2 if tag == "look_up" else 3,
        "goal": goals,
        "milestones": ways.milestones(place, row),
        "evidence": f"ever({ways.at(place, row)})",
        "expert": ways.to(place, row),
    } | parts


def _settled(task: Task, answer: str) -> Task:
    """With an answer that is worked out as the episode starts, so that no write can move it."""
    return task | {"setup": f"{task.get('setup', '')}\nright = {answer}".strip(), "answer": "right"}


class Questions:
    def __init__(self, ways: Ways, things: Things) -> None:
        self._ways, self.things, self.listed = ways, things, facts.listed_facts(ways, things)
        self._all = things.rows(things.items)
        self._among = "listed" + " on the first page" * things.is_paged + ways.under(things)
        self._among = self._among.replace(" on the first page on ", " on ")
        self._name = things.answerable(things.name)
        self._can_name = all(wording.is_named_answer(item.name) for item in things.items)

    def _ask(self, tag: str, goals: list[str], **parts: Any) -> Task:
        return question(self._ways, self.things.place, "", tag, goals, **parts)

    def look_ups(self) -> Iterator[Named]:
        """What only an item's own page gives comes first."""
        things, labels = self.things, {fact.label.lower() for fact in self.listed}
        paged = [(p, "wanted", fact) for p, fact in facts.page_facts(self._ways, things)]
        sources = [own for own in paged if own[2].label.lower() not in labels]
        sources += [(things.place, "", fact) for fact in self.listed]
        still = {f.label.lower() for f in (*self.listed, *(f for *_, f in paged)) if not f.is_live}
        for place, row, fact in sorted(sources, key=lambda own: own[2].label.lower() == "id"):
            if fact.label.lower() == things.noun:
                continue
            usable = [i for i in things.named if self._gives_answer(fact, i)]
            if len({fact.values[item] for item in usable}) < 2 + (len(fact.values) > 4):
                continue
            asked = f"the {wording.attribute(fact.label)} of {self._ways.named(things, 'wanted')}"
            goals = [f"What is {asked}?", f"Find {asked}."]
            task = question(self._ways, place, row, "look_up", goals)
            task |= {"draw": {"wanted": f"choice({things.rows(usable)})"}, "target": "wanted"}
            if not (answer := facts.ordered(things, fact, "wanted")):
                fact = things.answerable(fact)
            task["answer"] = answer or fact.of("wanted")
            changes = facts.assignments(things, fact, "wanted", "given")
            if changes and fact.label.lower() not in still:
                cells = [things.records[item.id][fact.printed.column] for item in usable]
                task["draw"]["given"], task["setup"] = _choice(cells), varied(changes)
                task["require"] = f"given.lower() not in {things.name.of('wanted')}.lower()"
            if fact.is_live:
                task["evidence"] = f"seen(wanted.{fact.printed.column}) or {task['evidence']}"
            yield f"look up {things.noun} {fact.label}", task

    def _gives_answer(self, fact: Fact, item: Item) -> bool:
        """And the goal holds neither that, nor what might be taken for it."""
        text, name = fact.values.get(item, ""), item.name.casefold()
        is_number = bool(text) and (bool(fact.numbers) or bool(facts.days(self.things, fact)))
        is_told = any(value and value.casefold() in name for value in fact.values.values())
        return (is_number or wording.is_answer(text)) and not is_told

    def identifying(self) -> Iterator[tuple[Fact, list[Item]]]:
        """Each column whose values tell most items apart, with those items."""
        for fact in self.listed if self.things.is_whole and not self.things.is_paged else ():
            counts = Counter(text.casefold() for text in fact.values.values())
            own = [i for i in self.things.named if counts[fact.values[i].casefold()] == 1]
            own = [i for i in own if 0 < len(fact.values[i]) <= wording.LONGEST_ANSWER]
            names = [item.name.casefold() for item in self.things.items]
            own = [i for i in own if not any(n in fact.values[i].casefold() for n in ['"', *names])]
            if len(own) > max(len(self.things.items) / 2, 2):
                yield fact, own

    def finding(self) -> Iterator[Named]:
        things = self.things
        for fact, items in self.identifying():
            items = [item for item in items if wording.is_named_answer(item.name)]
            has = f"has the {wording.attribute(fact.label)} {wording.hole(fact.of('wanted'))}"
            goal = f"Which {things.noun} {self._among} {has}? {self._by_name}"
            draw = {"wanted": f"choice({things.rows(items)})"}
            if items:
                task = self._ask("look_up", [goal], draw=draw, answer=self._name.of("wanted"))
                yield f"find {things.noun} by {fact.label}", task

    @property
    def _by_name(self) -> str:
        label = self.things.name.label
        return f"Answer with its {wording.lowered(label) if wording.is_noun(label) else 'name'}."

    def counts(self) -> Iterator[Named]:
        things = self.things
        if not things.is_whole:
            return
        for fact in self.listed:
            counts = Counter(text for text in fact.values.values() if text)
            values = [text for text in counts if len(text) <= wording.LONGEST_ANSWER]
            values = [text for text in values if wording.has_letters(text) and '"' not in text]
            if len(values) < 2 or len(counts) > 0.7 * len(things.items):
                continue
            have = f"have the {wording.attribute(fact.label)} {wording.hole('given')}"
            rows = f"for r in {self._all} if {fact.of('r')} == given"
            goal = f"How many of the {things.nouns} {self._among} {have}?"
            task = self._ask("count", [goal], draw={"given": _choice(values)}, target="given")
            changes = facts.assignments(things, fact, "r", "given")
            if changes and fact.of("r") == f"r.{fact.printed.column}":
                task["draw"]["chosen"] = f"sample({self._all}, randint(0, 2))"
                task["setup"] = varied(["for r in chosen:", *(f"    {line}" for line in changes)])
            if "setup" in task or len({counts[text] for text in values}) > 1:
                yield f"count {things.nouns} by {fact.label}", _settled(task, f"len([r {rows}])")
            few = [text for text in values if 1 < counts[text] <= LONGEST_LIST]
            if few[1:] and self._can_name and not any(" and " in i.name for i in things.items):
                goal = f"Which of the {things.nouns} {self._among} {have}? Name them all."
                answer = f"{{{self._name.of('r')} {rows}}}"
                task = self._ask("look_up", [goal], draw={"given": _choice(few)})
                yield f"list {things.nouns} by {fact.label}", _settled(task, answer)
        goal = f"How many {things.nouns} are {self._among}?"
        if things.noun != "item" or len(things.place.listed) == len(things.items):
            yield f"count {things.nouns}", _settled(self._ask("count", [goal]), f"len({self._all})")

    def _ranked(self) -> Iterator[tuple[Fact, dict[Item, Any], tuple[str, str], tuple[str, str]]]:
        """The columns that have an order, with each item's value and the words for either end."""
        for fact in self.listed:
            values = fact.numbers or facts.days(self.things, fact)
            if len(values) > 2 and not _IDENTIFYING.search(fact.label):
                ends = ("highest", "lowest") if fact.numbers else ("latest", "earliest")
                yield (
                    fact,
                    values,
                    ends,
                    ("higher", "lower") if fact.numbers else ("later", "earlier"),
                )

    def extremes(self) -> Iterator[Extreme]:
        things = self.things
        for fact, values, ends, _ in self._ranked() if things.is_whole else ():
            for pick, end in zip((max, min), ends, strict=True):
                top = pick(values, key=values.__getitem__)
                if [*values.values()].count(values[top]) == 1 and top in things.named:
                    key = facts.ordered(things, fact, "r")
                    code = f"{pick.__name__}({things.rows(list(values))}, key=lambda r: {key})"
                    swap = facts.swapping(things, fact, "chosen", f"{things.table}[{top.id}]")
                    words = f"the {end} {wording.attribute(fact.label)}"
                    yield Extreme(fact, words, top, code, varied(swap))

    def comparisons(self) -> Iterator[Named]:
        things = self.things
        extremes = [e for e in self.extremes() if wording.is_named_answer(e.top.name)]
        for fact, values, _, (more, _) in self._ranked():
            items = [i for i in things.named if i in values and wording.is_named_answer(i.name)]
            for extreme in [each for each in extremes if each.fact is fact][:1]:
                goal = f"Which {things.noun} {self._among} has {extreme.words}? {self._by_name}"
                task = self._ask("compare", [goal], answer=self._name.of("wanted"))
                task["setup"] = f"{extreme.setup}\nwanted = {extreme.code}".strip()
                task["draw"] = {"chosen": f"choice({things.rows(items)})"} if extreme.setup else {}
                yield f"{things.noun} with {extreme.words.removeprefix('the ')}", task
            names = [self._name.of(row) for row in ("wanted", "other")]
            keys = [facts.ordered(things, fact, row) for row in ("wanted", "other")]
            goal = (
                f"Which {things.noun}{self._ways.which(things)} has the {more} "
                f"{wording.attribute(fact.label)}: {' or '.join(map(wording.hole, names))}?"
            )
            draw = dict.fromkeys(("wanted", "other"), f"choice({things.rows(items)})")
            task = self._ask("compare", [goal], draw=draw, target="(wanted, other)")
            apart = (f"{a}.lower() not in {b}.lower()" for a, b in (names, names[::-1]))
            task["require"] = all_of(" != ".join(keys), *apart)
            task["answer"] = f"names[0] if {' > '.join(keys)} else names[1]"
            task["setup"] = f"names = [{', '.join(names)}]"
            if swap := facts.swapping(things, fact, "wanted", "other"):
                draw["swapped"] = "chance(0.5)"
                task["setup"] += "\n" + varied(swap).replace(":", " and swapped:", 1)
            if items[1:]:
                yield f"compare {things.nouns} by {fact.label}", task


def page_questions(ways: Ways) -> Iterator[Named]:
    """About what a page with no row of its own gives under its labels, such as a profile."""
    for place in (p for p in ways.survey.places if not p.about and p.label):
        fresh = set(place.fresh)
        given = {
            label: text
            for label, element in labelled(place.screen, place.listed).items()
            if element in fresh and wording.is_answer(text := value_of(element))
            if not is_in_frame(element) and not element.xpath(_CONTROLS)
            if text.casefold() not in f"{label} {ways.called(place)}".casefold()
        }
        is_adding = wording.added_noun(place.label) or wording.added_noun(place.heading)
        if len(set(given.values())) > 2 and not is_adding and not place.lists:
            pairs = ", ".join(f"{literal(label)}: {literal(text)}" for label, text in given.items())
            goal = f"What does {ways.called(place)} give for {wording.hole('wanted')}?"
            parts = {"draw": {"wanted": _choice(list(given))}, "answer": f"{{{pairs}}}[wanted]"}
            yield f"look up {place.label}", question(ways, place, "", "look_up", [goal], **parts)
