"""Tasks that write: one operation on a row that the goal names or describes, or two in a row."""

from collections.abc import Iterator
from itertools import product

from simdom.recreate.evidence.names import plural
from simdom.recreate.tasks import wording
from simdom.recreate.tasks.jobs import Job, Named, task_of
from simdom.recreate.tasks.operations import Operation
from simdom.recreate.tasks.questions import Questions
from simdom.recreate.tasks.things import Things
from simdom.recreate.tasks.ways import Ways


def _things(operation: Operation) -> Things | None:
    about = operation.sending.about
    return about.things if about and operation.items else None


def _name(operation: Operation) -> str:
    things, labels = _things(operation), [each.input.label for each in operation.entered]
    noun = things.noun if things else operation.sending.place.label
    return {
        "create": f"add {operation.noun}",
        "append": f"add {operation.noun} to {noun}",
        "edit": f"edit {noun} {' and '.join(labels)}",
        "extend": f"add paragraph to {noun}",
        "delete": f"delete {noun}",
        "press": f"{operation.sending.label} {noun}",
    }[operation.verb]


def _job(ways: Ways, operation: Operation, row: str, suffix: str = "") -> Job:
    place = operation.sending.place
    if things := _things(operation):
        return operation.job(row, ways.named(things, row), suffix)
    if operation.subject:
        return operation.job(row, ways.called(place), suffix)
    owner = ways.owner(place)
    is_vague = operation.noun == "item" and place.parent
    where = f" in {owner}" if owner else f" under {ways.called(place)}" * bool(is_vague)
    job = operation.job(row, where, suffix)
    job.done += f" and ever({ways.at(place)})" * bool(place.about)
    return job


def _draw(operation: Operation, row: str) -> dict[str, str]:
    things = _things(operation)
    return {row: f"choice({things.rows(operation.items)})"} if things else {}


def single(ways: Ways, operations: list[Operation], *verbs: str) -> Iterator[Named]:
    """The first of each kind of thing comes before the second of any."""
    turns: dict[object, int] = {}
    ordered = []
    for operation in (each for each in operations if each.verb in verbs):
        kind = _things(operation) or operation.noun or operation.subject
        turns[kind] = turns.get(kind, 0) + 1
        ordered.append((turns[kind], operation))
    listed = {things.table for things in ways.survey.things}

    def is_minor(operation: Operation) -> bool:
        return not operation.items and listed.isdisjoint(e.cell.table for e in operation.entered)

    for turn, operation in sorted(ordered, key=lambda pair: pair[0] + 2.5 * is_minor(pair[1])):
        task = task_of([_job(ways, operation, "wanted")], _draw(operation, "wanted"))
        is_short = operation.verb == "create" and turn > 1
        yield _name(operation) + " briefly" * is_short, task


def _is_distinct(operation: Operation) -> bool:
    """Whether two uses of it can be told apart by a value that is made up."""
    return any(each.value.code.startswith("some_") for each in operation.entered)


def chained(ways: Ways, operations: list[Operation]) -> Iterator[Named]:
    """Two operations on different rows of one table."""
    by_table: dict[str, dict[str, Operation]] = {}
    for operation in sorted(operations, key=lambda each: len(each.entered)):
        things = _things(operation)
        table = things.table if things else operation.entered[0].cell.table
        if not operation.subject and (not things or len(operation.items) > 2):
            by_table.setdefault(table, {}).setdefault(operation.verb, operation)
    pairs = [("edit", "delete"), ("create", "create"), ("append", "edit"), ("create", "edit")]
    pairs += [("delete", "delete"), ("edit", "edit"), ("create", "delete"), ("press", "press")]
    pairs += [("append", "append"), ("extend", "extend"), ("create", "extend")]
    for verbs, own in product(pairs, by_table.values()):
        if not own.keys() >= set(verbs):
            continue
        first, second = (own[verb] for verb in verbs)
        jobs = [_job(ways, first, "wanted"), _job(ways, second, "other", "_2")]
        draw = _draw(first, "wanted") | _draw(second, "other")
        require = "wanted != other" * (len(draw) == 2)
        name = f"{_name(first)} then {second.verb} another"
        if first is second:
            name = f"{_name(first)} twice"
            made = [n for n, code in jobs[0].draw.items() if code.startswith("some_")]
            require = " and ".join(filter(None, [require, *(f"{n} != {n}_2" for n in made)]))
        if verbs != ("create", "create") or _is_distinct(first):
            yield name, task_of(jobs, draw, require)


def described(ways: Ways, operations: list[Operation], asked: list[Questions]) -> Iterator[Named]:
    """The row or the value has to be worked out from the list first."""
    for questions in asked:
        things = questions.things
        own = [o for o in operations if (t := _things(o)) and t.table == things.table]
        is_all = len(things.items) == len(things.records)
        among = f"the {things.noun}{ways.which(things) if is_all else ways.under(things)}"
        free = [o for o in own if o.verb in ("delete", "append") or _is_distinct(o)]
        free = [o for o in free if len(o.entered) < 2]
        for operation, extreme in zip(free[::-1], questions.extremes(), strict=False):
            ids = {item.id for item in operation.items}
            usable = [item for item in things.named if item.id in ids and extreme.fact.values[item]]
            if extreme.top in usable and not things.is_paged:
                job = operation.job("wanted", f"{among} that has {extreme.words}")
                job.require = ""
                draw = {"chosen": f"choice({things.rows(usable)})"} if extreme.setup else {}
                setup = f"{extreme.setup}\nwanted = {extreme.code}".strip()
                task = task_of([job], draw, setup=setup)
                task["tags"] += ["compare", "multi_step"]
                yield f"{_name(operation)} with {extreme.words.removeprefix('the ')}", task
        for operation, (fact, items) in zip(free, questions.identifying(), strict=False):
            ids = {item.id for item in operation.items}
            whose = f"whose {wording.attribute(fact.label)} is {wording.hole(fact.of('wanted'))}"
            if usable := [item for item in items if item.id in ids]:
                job = operation.job("wanted", f"{among} {whose}")
                task = task_of([job], {"wanted": f"choice({things.rows(usable)})"})
                yield f"{_name(operation)} found by {fact.label}", task
        yield from _copying(ways, questions, own)


def _copying(ways: Ways, questions: Questions, operations: list[Operation]) -> Iterator[Named]:
    things = questions.things
    edits = [o for o in operations if o.verb == "edit" and len(o.entered) == 1]
    for operation, fact in product(edits, questions.listed):
        [each], target = operation.entered, _things(operation)
        is_shown = fact.of("other") == f"other.{each.cell.column}"
        if not target or not is_shown or each.value.sort not in ("choice", "known"):
            continue
        sources = [item for item in things.named if fact.values[item] in each.value.samples]
        job = operation.job("wanted", "", given=fact.of("other"))
        job.wordings = [
            f"give {ways.named(target, 'wanted')} the same {wording.attribute(each.input.label)} "
            f"as {wording.hole(things.name.of('other'))} has"
        ]
        draw = _draw(operation, "wanted") | {"other": f"choice({things.rows(sources)})"}
        if sources:
            task = task_of([job], draw)
            task["tags"] += ["multi_step"]
            yield f"copy {each.input.label} between {plural(things.noun)}", task
