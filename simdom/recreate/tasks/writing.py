"""Tasks that write: adding a row or an item, and editing one, with values of the seed's own."""

import re
from collections.abc import Iterator
from typing import Any

from simdom.recreate.entities.actions import Action
from simdom.recreate.entities.kinds import Kind
from simdom.recreate.entities.seeding import as_stored
from simdom.recreate.entities.tables import OWNER, Column
from simdom.recreate.evidence.forms import Field
from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.visits import Post
from simdom.recreate.output.routes import literal, phrase
from simdom.recreate.tasks.guide import AWAY, Guide, Task, called, drawable, is_on, noun
from simdom.recreate.tasks.ways import Rule, opening

MOST_FIELDS = 6
NO_MORE = "Leave the other fields as they are."
FEWEST_ROWS = 3  # with a recorded form; with fewer, a task also draws the rows that have none
_FIRST = "Amber Brisk Coral Dusky Early Fabled Gentle Hollow Ivory Jolly Keen Lunar".split()
_SECOND = "anchor beacon canyon delta ember fjord grove harbor island juniper kettle lagoon".split()
FUNCTION = f"""\
def made_up(n: int) -> text:
    first = "{" ".join(_FIRST)}".split()
    second = "{" ".join(_SECOND)}".split()
    return f"{{first[n % 12]}} {{second[n // 12 % 12]}}"
"""
_WORDS = "made_up(randint(0, 143))"


def _fresh(each: Field, recorded: str) -> str | None:
    """An expression for another value that the field would take."""
    control = each.controls[0]
    if each.kind == "select":
        options = (pair for pair in each.options.items() if pair[0] not in ("", *each.values))
        labels = [label for _, label in options if label]
        return f"choice({list(dict.fromkeys(labels))[:20]})" if labels else None
    if not each.is_typed or "readonly" in control.attributes:
        return None
    if found := re.fullmatch(r"(\d{1,9})(\.\d+)?", recorded):
        low, high = (
            (int(found[1]),) * 2 if control.get("max") else (int(found[1]), int(found[1]) + 9)
        )
        return f"str(randint({low}, {high}))" + f" + {literal(found[2] or '')}" * bool(found[2])
    if each.kind == "email" or re.fullmatch(r"\S+@\S+", recorded):
        return f'{_WORDS}.lower().replace(" ", ".") + "@example.org"'
    is_short = control.get("maxlength").isdigit() and int(control.get("maxlength")) < 16
    is_free = each.kind in ("text", "textarea", "search") and not control.get("pattern")
    is_code = not any(map(str.isalpha, recorded)) or recorded.startswith("http")
    return _WORDS if is_free and not is_short and not is_code else literal(recorded)


class Errand:
    """What a task asks to be entered. `columns` maps the draw's variables to where they end up."""

    def __init__(self, action: Action, post: Post, only: Field | None = None) -> None:
        assert post.form
        self.draw: dict[str, str] = {}
        self.columns: dict[str, Column] = {}
        self._action, self._post = action, post
        self._values: dict[str, str] = {}
        self._said: list[str] = []
        names = Names()
        for each in [only] if only else list(self.changed())[:MOST_FIELDS]:
            code, column = _fresh(each, post.value(each.name)), action.columns.get(each.name)
            if code and (column or "required" in each.controls[0].attributes):
                name = "new_" + names.new(each.name)
                self.draw[name], self._values[each.name] = code, name
                self._said.append(f'{phrase(each.label.lower()[:40])} "{{{{ {name} }}}}"')
                self.columns |= {name: column} if column else {}

    def changed(self) -> Iterator[Field]:
        """The fields that the recorded post did not leave as they were."""
        assert self._post.form
        for each in self._post.form.fields.values():
            is_changed = self._post.changes(each.name)
            if is_changed and (each.is_typed or each.kind == "select") and each.kind != "file":
                yield each

    @property
    def words(self) -> str:
        *first, last = self._said
        return f"{', '.join(first)} and {last}" if first else last

    def _rule(self, when: str) -> Rule:
        action = self._action
        rule: dict[str, Any] = {"form": action.group.selector, "when": when, "values": self._values}
        if action.button and re.fullmatch(r"[\w .-]*", "".join(action.button)):
            name, value = action.button
            is_shared = len(action.group.fields[name].options) > 1
            rule["submit"] = (
                f'{action.group.selector} [name="{name}"]' + f'[value="{value}"]' * is_shared
            )
        return rule

    def rules(self, when: str) -> list[Rule]:
        """Send the form or, while it does not show, click what opens it."""
        return [self._rule(when), *opening(self._post, when)]

    def holds(self, row: str) -> str:
        return " and ".join(
            f"{row}.{column.member} == {name}" for name, column in self.columns.items()
        )

    def leaves(self, row: str, is_new: bool) -> list[str]:
        """Tests that the fields which it does not name were sent as the form offered them."""
        tests = []
        for name, column in self._action.columns.items():
            cell = f"{row}.{column.member}"
            offered = literal(as_stored(column, self._post.opened.get(name, [])).strip())
            if column in self.columns.values() or not column.fields:
                continue
            if is_new:
                tests.append(f"{cell} == {offered}")
            elif column.is_sticky:
                tests.append(f"{cell} == old({cell})")
            else:
                tests.append(f"{cell} in [{offered}, old({cell})]")
        return tests


def _actions(guide: Guide, *effects: str) -> list[Action]:
    actions = (action for group in guide.site.groups for action in group.actions)
    return [a for a in actions if a.effect in effects and a.statements and a.columns]


def _rows_for(guide: Guide, action: Action, kind: Kind) -> tuple[str, Column] | None:
    """Where a form stands on a row's page: a draw of the rows to try it on, and their name."""
    table = kind.family.table if kind.family else None
    if not (table and kind.template and action.group.table is table):
        return None
    keys = set(action.group.forms.values())
    rows = [row for row in kind.template.visited if row.key in keys]
    if len(rows) < FEWEST_ROWS and table.is_written:
        own = (k.template for k in guide.site.kinds if k.family and k.family.table is table)
        opened = list(dict.fromkeys(row for each in own if each for row in each.visited))
        rows = opened if len(opened) >= FEWEST_ROWS else table.first_rows
    label = guide.label(table)
    return (draw, label) if label and (draw := drawable(table, label, rows)) else None


def creating(guide: Guide) -> Iterator[tuple[str, Task]]:
    for action in _actions(guide, "insert", "append"):
        source, errand = action.posts[0].source, Errand(action, action.posts[0])
        table = action.table if action.effect == "insert" else action.lists[0]
        assert source and table
        kind, owner = guide.kind_of[source], action.group.table
        rows = _rows_for(guide, action, kind) if action.effect == "append" else None
        if not errand.columns or (owner and not rows):
            continue
        what = f"a new {noun(table) if table.keyed else 'entry'}"
        wanted = " and ".join([errand.holds("r"), *errand.leaves("r", is_new=True)])
        way, here, draw = guide.to_page(source), guide.ways.at(source), errand.draw
        if rows and owner:
            way, here, draw = guide.to_row(source), is_on(kind), {"wanted": rows[0]} | draw
            what += f" for {called(owner, f'wanted.{rows[1].name}')}"
            wanted += f" and r.{OWNER} == wanted.key"
        added = list(dict.fromkeys(f"{each.name}.added" for each in (table, *action.lists)))
        once = " and ".join(f"len({each}) == 1" for each in added)
        task = {
            **{"tags": ["create"], "difficulty": 3, "draw": draw, "setup": AWAY},
            "goal": [f"Add {what}, with {errand.words}. {NO_MORE}"],
            "milestones": [{"name": "at_form", "reached": here}],
            "success": f"{once} and all({wanted} for r in {added[0]})",
            "may_change": added,
            "expert": errand.rules(here),
        }
        yield action.name, guide.finish(task, way, bool(source.account))


def editing(guide: Guide) -> Iterator[tuple[str, Task]]:
    for action in _actions(guide, "update"):
        post, table, columns = action.posts[0], action.table, action.columns
        assert post.source and table
        kind = guide.kind_of[post.source]
        changed = [each for each in Errand(action, post).changed() if each.name in columns]
        if not changed or not (rows := _rows_for(guide, action, kind)):
            continue
        chosen = min(changed, key=lambda f: (columns[f.name] is rows[1], f.kind != "textarea"))
        errand = Errand(action, post, chosen)
        if not errand.columns:
            continue
        checks = [errand.holds("wanted"), *errand.leaves("wanted", is_new=False)]
        added = [f"{each.name}.added" for each in action.lists]
        cells = re.findall(rf"(?m)^ *{table.variable}\.(\w+)\S* = ", "\n".join(action.statements))
        task = {
            **{"tags": ["edit"], "difficulty": 3, "draw": {"wanted": rows[0]} | errand.draw},
            "require": f"not ({errand.holds('wanted')})",
            "setup": f"called = wanted.{rows[1].name}\n{AWAY}",
            "goal": [f"For {called(table, 'called')}, save the {errand.words}. {NO_MORE}"],
            "milestones": [{"name": "at_form", "reached": is_on(kind)}],
            "success": " and ".join([*checks, *(f"len({each}) == 1" for each in added)]),
            "may_change": [*(f"wanted.{name}" for name in dict.fromkeys(cells)), *added],
            "expert": errand.rules(is_on(kind)),
        }
        yield action.name, guide.finish(task, guide.to_row(post.source), bool(post.source.account))
