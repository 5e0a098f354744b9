"""What each recorded form does when it is sent, as a transition and rows of the table `posts`."""

import re
from textwrap import indent
from typing import Any

from simdom.recreate.entities.actions import MARK, ROW_FIELD, UNRECORDED, Action, Fault, Group
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.forms import TICKS, Field, read_forms
from simdom.recreate.evidence.nodes import Node, Source
from simdom.recreate.evidence.pages import Page, Shell
from simdom.recreate.evidence.secrets import SCRUBBED
from simdom.recreate.evidence.sessions import credentials
from simdom.recreate.evidence.visits import Post
from simdom.recreate.output.codes import SUBJECT, field_code, literal
from simdom.recreate.output.runtime import NOT_RECORDED

REFUSAL = "The user name or the password is wrong."
_DECLINES = re.compile("cancel|back|preview|delete|remove|discard|reset")
_INCIDENTAL = re.compile(rf"{SCRUBBED}|.*\d{{9}}.*|.*[/=].*", re.DOTALL)


def link_code(group: Group, key: str) -> str:
    """What a link that writes does, to the row with this key."""
    action = next(action for action in group.actions if action.statements)
    start = [f"{SUBJECT} = {key}", "sent = []", f"send({literal(action.name)}, False)"]
    return "\n".join([*start, *action.statements])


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
        for post, action in site.actions.items():
            self.rows[post] |= {"action": action.name, "key": action.keys[post]}
        self.declarations: list[dict[str, Any]] = [
            self._declare(group, written[group.name])
            for group in site.groups
            if group.name in written and not group.is_link
        ]
        if UNRECORDED in written:
            self.declarations.append({"submit": f"form[{MARK}={UNRECORDED}]", "goto": NOT_RECORDED})

    def _row(self, post: Post) -> dict[str, Any]:
        host = (post.source or post.request).address.host
        return {
            **{"id": post.id, "action": "", "values": [], "fixed": 0, "key": "", "faults": []},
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
            values = [group.key_of(post)] * by_row + [_posted(post, each) for each in sent]
            self.rows[post] |= {"values": values, "fixed": by_row + len(fixed)}
            self.rows[post]["action"] = self.rows[post]["action"] or post.role
        pairs = [f'("{ROW_FIELD}", form.{ROW_FIELD})'] * by_row
        pairs += [f"({literal(each.name)}, {_value_code(each)})" for each in sent]
        lines = ["sent = [", *(f"    {pair}," for pair in pairs), "]"] if pairs else ["sent = []"]
        lines += [f"{SUBJECT} = form.{ROW_FIELD}"] * (by_row and is_change)
        if group.ticks in fields:
            is_ticked = fields[group.ticks].kind in TICKS
            lines += [f"chosen = {field_code(group.ticks)}"] * is_ticked
            lines.append(f'{SUBJECT} = chosen[0] if chosen else ""')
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
        """Refusals first, then what generalises, then the nearest recorded post."""
        first, general, last = [], [], []
        refusals, faults = self._refusals(group, fields)
        for action in sorted(group.actions, key=lambda a: (not a.button, -len(a.posts))):
            name, pressed = literal(action.name), _pressed_code(action, fields)
            replay = [f"send({name}, {action.effect != 'refused'})", *action.redirect]
            pressed += [
                f"{field_code(n)} == {literal(v)}" for n, v in action.choices.items() if n in fields
            ]
            alike = (
                a for a in group.actions if (a.button, a.choices) == (action.button, action.choices)
            )
            others = [other for other in alike if other is not action]
            is_known = all(n in fields or n == ROW_FIELD for n in action.reads)
            if refusals and action.effect not in ("refused", "delete"):
                first += [([*pressed, "faults"], refusals)] * (
                    ([*pressed, "faults"], refusals) not in first
                )
            if action.statements and is_known:
                does = [f"send({name}, False)", *action.statements]
                general.append(([*pressed, *action.conditions], does))
            elif action.effect != "refused":
                last.append(
                    (
                        pressed
                        if action.table is None and group.first.typed
                        else [*pressed, f"resembles({name})"],
                        replay,
                    )
                )
            elif not any(action.blamed.values()):
                (first if others else last).append(
                    ([*pressed, *[f"repeats({name})"] * bool(others)], replay)
                )
            elif not others:
                last.append(([*pressed, "faults"], refusals) if refusals else (pressed, replay))
        lines: list[str] = []
        for conditions, statements in (*first, *general, *last):
            if not conditions and not lines:
                return statements
            lines.append(f"{'elif' if lines else 'if'} {' and '.join(conditions) or 'True'}:")
            lines.append(indent("\n".join(statements), "    "))
        return faults + lines

    def _refusals(self, group: Group, fields: dict[str, Field]) -> tuple[list[str], list[str]]:
        """The statements that refuse a post, and those that find the fields at fault."""
        codes = {
            name: " or ".join(_fault_code(group, fields[name], fault) for fault in sorted(own))
            for name, own in group.faults.items()
            if name in fields
        }
        tests = [f"    ({literal(name)}, {code})," for name, code in codes.items()]
        refused = [a for a in group.actions if any(a.blamed.values())]
        if not tests or not refused:
            return [], []
        name = f"{group.name} refused"
        for post, blamed in (pair for action in refused for pair in action.blamed.items()):
            self.rows[post] |= {"action": name, "faults": sorted(blamed)} if blamed else {}
        finding = ["faults = [name for name, is_wrong in [", *tests, "] if is_wrong]"]
        return [f"send({literal(name)}, False)", *refused[0].redirect], finding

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
    """A button that was never pressed saves too, if it is worded as this one is."""
    pressed = {other.button for other in action.group.actions}
    buttons = {
        (name, value): label.casefold()
        for name, each in fields.items()
        for value, label in (each.options.items() if each.kind == "submit" else ())
    }

    def test(button: tuple[str, str]) -> str:
        name, value = button
        is_alone = len(fields[name].options) < 2 or value not in fields[name].options
        return field_code(name) if is_alone else f"{literal(value)} in {field_code(name)}"

    if not action.button or action.button[0] not in fields:
        others = (b for b in buttons if b not in pressed and _DECLINES.search(buttons[b]))
        return [f"not ({test(button)})" for button in others]
    verb = buttons.get(action.button, "").split()[:1] * (action.effect in ("insert", "update"))
    alike = [b for b in buttons if b not in pressed and verb and buttons[b].split()[:1] == verb]
    tests = list(map(test, (action.button, *alike)))
    return [f"({' or '.join(tests)})" if alike else tests[0]]


def _fault_code(group: Group, each: Field, fault: Fault) -> str:
    given = f"{_value_code(each)}.strip()"
    if fault == "blank":
        unchosen = list(each.options)[:1] if each.kind == "select" else []
        return f"{given} in {['', *unchosen]}" if any(unchosen) else f'{given} == ""'
    if fault == "taken":
        table = next(a.table for a in group.actions if a.table and each.name in a.columns)
        others = f" and r.key != {SUBJECT}" * (group.table is table)
        return f"any(r.{group.columns[each.name].member} == {given}{others} for r in {table.name})"
    wrong = {"number": "float({}) is None", "date": "date({}) is None", "email": '"@" not in {}'}
    return f'({given} != "" and {wrong[fault].format(given)})'
