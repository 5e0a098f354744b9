"""Task templates for a recreated site. Those that only read are here: navigate, look up, search."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from simdom.recreate.entities.kinds import Kind, path_of, search_field
from simdom.recreate.entities.tables import Column, Row, Table
from simdom.recreate.evidence.names import LONGEST, Names
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.output.routes import literal, phrase
from simdom.recreate.tasks.guide import AWAY, Guide, Task, Way, called, drawable, is_on
from simdom.recreate.tasks.ways import Hop
from simdom.recreate.tasks.writing import creating, editing

MOST_OF_A_SORT, MOST_DESTINATIONS, MOST_WORDS = 4, 24, 40
QUESTIONS_A_TABLE, LONGEST_ANSWER, FEWEST_ANSWERS = 2, 40, 3

Named = Iterator[tuple[str, Task]]


def write_tasks(guide: Guide) -> dict[str, Task]:
    names = Names(["explore"])
    sorts = (_navigating, _opening, _looking_up, _searching, creating, editing)
    found = (pair for sort in sorts for pair in islice(sort(guide), MOST_OF_A_SORT))
    return {names.new(name[:LONGEST]): task for name, task in found}


def _is_rewritten(guide: Guide, visit: Visit) -> bool:
    """Whether the recording went on to change or delete the row that it shows."""
    named = guide.site.families.row_key(visit.address)
    row = named and named[0].rows.get(named[1])
    return bool(row and (row.died or row.writes))


def _navigating(guide: Guide) -> Named:
    ways = guide.ways
    titles = {visit: visit.page.title for visit in ways.hops if visit.page and visit.page.title}
    counts = Counter(titles.values())
    pages = [
        visit
        for visit, title in titles.items()
        if ways.hops[visit] and counts[title] == 1 and visit.address.host == guide.site.start.host
        if not visit.step and not guide.kind_of[visit].is_absent
        if not _is_rewritten(guide, visit)
    ]
    pages = pages[:: len(pages) // MOST_DESTINATIONS + 1]
    beyond: dict[Hop, list[str]] = defaultdict(list)
    choices = []
    for visit in pages:
        for hop in ways.to(visit):
            beyond[hop].append(ways.place(visit))
        parts = (titles[visit], ways.place(visit), ways.place(hop.source))
        choices.append(f"  ({', '.join(map(literal, parts))}),\n")
    task = {
        "tags": ["navigate"],
        "draw": {"wanted": f"choice([\n{''.join(choices)}])"},
        "goal": ['Open the page titled "{{ wanted[0] }}".', 'Go to the page "{{ wanted[0] }}".'],
        "milestones": [{"name": "next_door", "reached": "here() == wanted[2]"}],
        "success": "here() == wanted[1]",
    }
    rules = [ways.click(hop, f" and wanted[1] in {places}") for hop, places in beyond.items()]
    way = Way([*rules, {"goto": "{{ wanted[1] }}"}], pages, only_arrives=True)
    if pages:
        yield "open page", guide.finish(task, way, any(visit.account for visit in pages))


def _row_kinds(guide: Guide) -> Iterator[tuple[Kind, Table, Column, list[Row]]]:
    """For each table, the plainest kind of page about a row, and the rows recorded in it."""
    done = set()
    for kind in sorted(guide.site.kinds, key=lambda kind: (len(kind.mode), -len(kind.shown))):
        if kind.family and kind.template and kind.template.visited and not kind.is_answer:
            table = kind.family.table
            if table not in done and (label := guide.label(table)):
                done.add(table)
                yield kind, table, label, kind.template.visited


def _is_private(kind: Kind) -> bool:
    return all(visit.account for visit in kind.shown)


def _opening(guide: Guide) -> Named:
    for kind, table, label, rows in _row_kinds(guide):
        row = called(table, f"wanted.{label.name}")
        others = [
            r for r in rows if guide.site.families.row_key(guide.site.start) != (table, r.key)
        ]
        task = {
            "tags": ["navigate"],
            "draw": {"wanted": (draw := drawable(table, label, others))},
            "setup": AWAY,
            "goal": [f"Open the page of {row}.", f"Go to {row}."],
            "milestones": [{"name": "found", "reached": "seen(wanted)"}],
            "success": is_on(kind),
        }
        if draw:
            way = guide.to_row(kind.shown[0])
            yield f"open {table.variable}", guide.finish(task, way, _is_private(kind))


def _looking_up(guide: Guide) -> Named:
    sources = [
        (kind, table, label, kind.template.facts, rows, guide.to_row(kind.shown[0]))
        for kind, table, label, rows in _row_kinds(guide)
        if kind.template
    ]
    for kind, each in guide.lists:
        if (page := guide.list_page(kind)) and each.label and each.label.spare is None:
            sources.append(
                (kind, each.table, each.label, each.facts, each.rows, guide.to_page(page))
            )
    asked: dict[Table, set[Column]] = defaultdict(set)
    for kind, table, label, facts, rows, way in sorted(sources, key=lambda s: len(s[4]) < 8):
        for said, column in facts.items():
            is_new = column not in (label, *asked[table]) and len(asked[table]) < QUESTIONS_A_TABLE
            if is_new and (task := _question(table, label, rows, said, column)):
                asked[table].add(column)
                name = f"look up {table.variable} {column.name}"
                yield name, guide.finish(task, way, _is_private(kind))


def _question(table: Table, label: Column, rows: list[Row], said: str, column: Column) -> Task:
    """The seed gives the row another row's value, so that the answer cannot be memorised."""
    values = {column.first(row) or "" for row in table.first_rows}
    answers = sorted(v for v in values if len(v) <= LONGEST_ANSWER and any(map(str.isalnum, v)))
    if len(answers) < FEWEST_ANSWERS or not (draw := drawable(table, label, rows)):
        return {}
    asked = f"the {phrase(said.lower())} of {called(table, f'wanted.{label.name}')}"
    return {
        "tags": ["look_up"],
        "difficulty": 2,
        "draw": {"wanted": draw, "given": f"choice({answers[:: len(answers) // MOST_WORDS + 1]})"},
        "require": f"given.lower() not in wanted.{label.name}.lower()",
        "target": "wanted",
        "setup": f"wanted.{column.name} = given\n{AWAY}",
        "goal": [
            f"{q} Answer with the value alone." for q in (f"What is {asked}?", f"Find {asked}.")
        ],
        "milestones": [{"name": "found", "reached": "seen(wanted)"}],
        "evidence": f"seen(wanted.{column.name})",
        "answer": f"wanted.{column.name}",
    }


def _search_page(guide: Guide, kind: Kind) -> Visit | None:
    """The nearest page with a form that sends its search."""
    for visit in (*guide.ways.hops, *kind.shown):
        forms = guide.site.timeline.forms[visit.page] if visit.page else []
        targets = (form.target or visit.address for form in forms if search_field(form))
        if any(path_of(to) == path_of(kind.shown[0].address) for to in targets):
            return visit
    return None


def _searching(guide: Guide) -> Named:
    for kind, each in guide.lists:
        page, label = each.is_search and _search_page(guide, kind), each.label
        if not page or not label or not re.fullmatch(r"[\w@.-]+", kind.search):
            continue
        names = " ".join(label.first(row) or "" for row in each.table.first_rows)
        words = sorted(set(re.findall(r"\b[^\W\d_]{4,20}\b", names.lower())))
        box, here = f'input[name="{kind.search}"]', guide.ways.at(page)
        what = each.table.name.replace("_", " ") if kind is guide.kind_of[page] else "site"
        task = {
            "tags": ["search"],
            "draw": {"wanted": f"choice({words[:: len(words) // MOST_WORDS + 1]})"},
            "setup": AWAY,
            "goal": [f'Search the {what} for "{{{{ wanted }}}}", and stay on the results.'],
            "milestones": [{"name": "at_search_box", "reached": here}],
            "success": f'shown == "{kind.name}" and words.strip().lower() == wanted',
            "expert": [
                {"fill": box, "when": here, "value": "wanted"},
                {"press": box, "when": here, "key": "Enter"},
            ],
        }
        way = Way(guide.ways.rules(page), [page, kind.shown[0]])
        if len(words) > 1:
            yield f"search {each.table.name}", guide.finish(task, way, bool(page.account))
