"""What each recorded form does when it is sent, as a transition and rows of the table `posts`."""

import keyword
import re
from textwrap import indent
from typing import Any

from simdom.recreate.entities.actions import MARK, ROW_FIELD, UNRECORDED, Action, Group
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.forms import TICKS, Field, read_forms
from simdom.recreate.evidence.nodes import Node, Source
from simdom.recreate.evidence.pages import Page, Shell
from simdom.recreate.evidence.secrets import SCRUBBED
from simdom.recreate.evidence.sessions import credentials
from simdom.recreate.evidence.visits import Post
from simdom.recreate.output.routes import literal
from simdom.recreate.output.runtime import NOT_RECORDED

REFUSAL = "The user name or the password is wrong."
_INCIDENTAL = re.compile(rf"{SCRUBBED}|.*\d{{9}}.*|.*[/=].*", re.DOTALL)


def field_code(name: str) -> str:
    is_plain = name.isascii() and name.isidentifier() and not keyword.iskeyword(name)
    return f"form.{name}" if is_plain else f"form[{literal(name)}]"


def written_fields(bodies: list[Node]) -> dict[str, set[str]]:
    """For each marked form in these templates, the names that its controls always have."""
    found: dict[str, set[str]] = {}
    for body in bodies:
        for form in read_forms(Page(Shell(), "", body), disabled_too=True):
            names = found.setdefault(form.node.get(MARK), set())
            names.update(name for name in form.fields if not isinstance(name, Source))
    return found


class Transitions:
    def __init__(self, site: Site, written: dict[str, set[str]]) -> None:
        self._site = site
        self.rows = {post: self._row(post) for post in site.timeline.posts}
        self.declarations: list[dict[str, Any]] = [
            self._declare(group, written[group.name])
            for group in site.groups
            if group.name in written
        ]
        if UNRECORDED in written:
            self.declarations.append({"submit": f"form[{MARK}={UNRECORDED}]", "goto": NOT_RECORDED})

    def _row(self, post: Post) -> dict[str, Any]:
        host = (post.source or post.request).address.host
        return {
            **{"id": post.id, "action": "", "values": [], "fixed": 0, "key": ""},
            **{
                "lands": self._site.href(post.lands, host) * (not post.goes_back),
                "step": post.step,
            },
            **{"account": post.account, "is_change": post.role == "change"},
        }

    def _declare(self, group: Group, written: set[str]) -> dict[str, Any]:
        fields = {name: each for name, each in group.fields.items() if name in written}
        is_change = bool(group.actions)
        fixed = [each for each in fields.values() if is_change and _chooses(each, group)]
        sent = fixed + [f for f in fields.values() if f.is_typed and f.kind != "file"]
        sent += [each for each in fields.values() if each.kind == "password"]
        by_row = ROW_FIELD in written
        for post in group.posts:
            key = group.key_of(post)
            values = [key] * by_row + [_posted(post, each) for each in sent]
            self.rows[post] |= {"action": post.role, "values": values, "fixed": by_row + len(fixed)}
        for action in group.actions:
            for post, key in action.keys.items():
                self.rows[post] |= {"action": action.name, "key": key}
        pairs = [f'("{ROW_FIELD}", form.{ROW_FIELD})'] * by_row
        pairs += [f"({literal(each.name)}, {_value_code(each)})" for each in sent]
        lines = ["sent = [", *(f"    {pair}," for pair in pairs), "]"] if pairs else ["sent = []"]
        lines += self._branches(group, fields) if is_change else self._session(group, fields)
        code = "\n".join(lines)
        lists = (*TICKS, "submit")
        types = {
            name: "list[text]" if each.kind in lists else "text"
            for name, each in fields.items()
            if each.kind in (*lists, "number", "date") and field_code(name) in code
        }
        declared = {
            "submit": group.selector,
            "risk": "write" if is_change else "read",
            "form": types,
        }
        declared |= {"do": code, "goto": "{{ lands }}"}
        return {name: value for name, value in declared.items() if value}

    def _branches(self, group: Group, fields: dict[str, Field]) -> list[str]:
        """Recorded refusals first, then what generalises, then the nearest recorded post."""
        first, general, last = [], [], []
        for action in group.actions:
            name = literal(action.name)
            pressed = _pressed_code(action, fields)
            replay = [f"send({name}, True)"]
            others = [a for a in group.actions if a is not action and a.button == action.button]
            is_known = all(n in fields or n == ROW_FIELD for n in action.reads)
            if action.statements and is_known:
                general.append(
                    ([*pressed, *action.conditions], [f"send({name}, False)", *action.statements])
                )
                continue
            if others:
                first.append(([*pressed, f"repeats({name})"], replay))
            if action.effect == "refused" and others:
                first += [([*pressed, c], replay) for c in _gaps(action, others, fields)]
            elif action.effect == "refused" and group.table and group.table.is_written:
                last.append((pressed, [*replay, *action.redirect]))
            else:
                last.append(([*pressed, f"resembles({name})"], replay))
        lines: list[str] = []
        for conditions, statements in (*first, *general, *last):
            if not conditions and not lines:
                return statements
            lines.append(f"{'elif' if lines else 'if'} {' and '.join(conditions) or 'True'}:")
            lines.append(indent("\n".join(statements), "    "))
        return lines

    def _session(self, group: Group, fields: dict[str, Field]) -> list[str]:
        roles, sessions = {post.role for post in group.posts}, self._site.sessions
        if "sign_out" in roles:
            return ['send("sign_out", True)']
        typed = [each for each in group.first.typed if each.name in fields]
        name = field_code(typed[0].name) if typed else '""'
        password = field_code(group.first.of_kind("password")[0].name)
        refusal = ['send("refused_sign_in", True)']
        plain = self._site.timeline.plain
        refused = [post for post in group.posts if post.role == "refused_sign_in"]
        if all(
            p.visit and p.source and plain(p.visit.address) == plain(p.source.address)
            for p in refused
        ):
            refusal.append("lands = url")
        if not refused:
            refusal = [f"complain({literal(REFUSAL)})", "lands = url"]
        if "sign_in" not in roles:
            return refusal
        admission = ['send("sign_in", True)', "account = who.id"]
        back = sessions.return_parameter
        if back and all(_goes_back(post, back) for post in group.posts if post.role == "sign_in"):
            wanted = f"parameter({literal(back)})"
            admission += [f"if is_safe({wanted}):", f"    lands = {wanted}"]
        return [
            f"who = accounts.get(name={name}, password={password})",
            "if who is not None and who.password:"
            if ("", "") in sessions.accounts
            else "if who is not None:",
            indent("\n".join(admission), "    "),
            "else:",
            indent("\n".join(refusal), "    "),
        ]


def account_rows(site: Site) -> list[dict[str, str]]:
    used = [credentials(p) for p in site.timeline.posts if p.form and p.role == "sign_in"]
    rows = [{"name": name, "password": password} for name, password in site.sessions.accounts]
    return rows if used else []


def _goes_back(post: Post, parameter: str) -> bool:
    assert post.source
    wanted, there = post.source.address.parameters.get(parameter), linked(post.lands, "")
    return not wanted or bool(there and there.path == wanted.partition("?")[0])


def _chooses(each: Field, group: Group) -> bool:
    """Whether another value in it would make the post another thing, not just another text."""
    if each.kind != "hidden":
        return bool(each.options) and each.kind != "submit"
    given = {form.fields[each.name].values[0] for form in group.forms if each.name in form.fields}
    is_kept = all(
        post.form and post.fields.get(each.name) == post.form.fields.get(each.name, each).values
        for post in group.posts
    )
    return (
        not group.table
        and len(given) > 1
        and is_kept
        and not any(map(_INCIDENTAL.fullmatch, given))
    )


def _posted(post: Post, each: Field) -> str:
    values = post.fields.get(each.name, [])
    if each.kind in TICKS:
        return ",".join(values)
    return values[-1 if each.options else 0] if values else ""


def _value_code(each: Field) -> str:
    code = field_code(each.name)
    return f'",".join({code})' if each.kind in TICKS else code


def _pressed_code(action: Action, fields: dict[str, Field]) -> list[str]:
    if not action.button or action.button[0] not in fields:
        return []
    name, value = action.button
    is_alone = len(fields[name].options) < 2 or value not in fields[name].options
    return [field_code(name) if is_alone else f"{literal(value)} in {field_code(name)}"]


def _gaps(refused: Action, others: list[Action], fields: dict[str, Field]) -> list[str]:
    """A field that was empty in a refused post, and in no other, is taken to be required."""
    taken = [post for action in others for post in action.posts]
    return [
        f"not {field_code(name)}"
        for name, each in fields.items()
        if (each.is_typed or each.kind == "select")
        and all(post.value(name) for post in taken)
        and any(name in post.fields and not post.value(name) for post in refused.posts)
    ]
