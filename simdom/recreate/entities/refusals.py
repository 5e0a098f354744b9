"""Which posts a site refused, and what it had against which of their fields."""

import datetime
import re
from collections import Counter
from collections.abc import Callable, Iterator

from simdom.recreate.entities.actions import Fault, Group
from simdom.recreate.entities.mentions import holds, telling_values
from simdom.recreate.evidence.forms import CONTROLS, Field
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import Page
from simdom.recreate.evidence.timeline import Timeline
from simdom.recreate.evidence.visits import Post

LOOK_AHEAD = 40  # pages in which what a post did may show
_COMPLAINS = re.compile(r"error|invalid|danger", re.IGNORECASE)


def _is_date(text: str) -> bool:
    try:
        return bool(datetime.date.fromisoformat(text))
    except ValueError:
        return False


_FORMS: dict[Fault, Callable[[str], object]] = {
    "number": re.compile(r"-?\d+(\.\d+)?").fullmatch,
    "email": re.compile(r"\S+@\S+").fullmatch,
    "date": _is_date,
}


def _complaints(page: Page) -> Counter[str]:
    marked = (n for n in page.body.walk() if _COMPLAINS.search(n.get("class") + n.get("id")))
    texts = (node.words() for node in marked if node.tag not in ("a", *CONTROLS))
    return Counter(text for text in texts if any(map(str.isalpha, text)))


def is_refused(post: Post, group: Group, timeline: Timeline) -> bool:
    """Whether the site complained, or gave the form back and kept nothing, as with a preview."""
    assert post.form and post.source and post.source.page
    if post.request.exchange.status >= 400:
        return True
    page = post.visit and post.visit.page
    if not page or not post.visit:
        return False
    earlier = (v for v in timeline.visits if v.page and not v.landing and v.step < post.id)
    there = post.visit.address[:2] if post.request.to else post.source.address[:2]
    usual = next((v.page for v in earlier if v.address[:2] == there), None) or post.source.page
    again = [form for form in timeline.forms[page] if form in group.forms]
    values = telling_values(post)
    later = timeline.visits[post.visit.id :][:LOOK_AHEAD]
    is_kept = any(v.page and not v.landing and holds(v.page.text, values) for v in later)
    is_sent_again = any(
        other.id > post.id and set(values) & set(telling_values(other)) for other in group.posts
    )
    is_complaint = _complaints(page).total() > _complaints(usual).total()
    if is_complaint or (post.source.landing and _complaints(page) and not post.request.to):
        return is_sent_again or not is_kept
    if post.request.to or not again or not post.request.exchange.document:
        return False
    is_filled_in = any(f.values[0].strip() in values for form in again for f in form.typed)
    is_blank = bool(post.form.typed) and not values and any(map(_is_blank(post), post.form.typed))
    return is_blank or is_sent_again or (is_filled_in and bool(later) and not is_kept)


def _is_blank(post: Post) -> Callable[[Field], bool]:
    return lambda each: each.kind != "file" and not post.value(each.name).strip()


def _new_texts(node: Node, old: Counter[str], field: str) -> Iterator[tuple[str, str]]:
    """Each text that the form's page lacked, with the one field beside which it stands."""
    names = {c.get("name") for c in node.find(*CONTROLS) if c.get("type") != "hidden"} - {""}
    field = names.pop() if len(names) == 1 else field
    for child in node.children if node.tag not in CONTROLS else ():
        if child.tag:
            yield from _new_texts(child, old, field)
        elif not old[child.text]:
            yield child.text, field


def blamed_fields(post: Post) -> set[str]:
    """Those that the answer marks or names, or else the first that was left blank."""
    assert post.form and post.source and post.source.page
    page, source = post.visit and post.visit.page, post.source
    while source.exchange.method != "GET" and source.landing and source.landing.source:
        source = source.landing.source
    assert source.page
    fields = {name: each for name, each in post.form.fields.items() if each.is_shown}
    blamed = set()
    old = Counter(node.text for node in source.page.body.walk())
    for text, beside in _new_texts(page.body, old, "") if page else ():
        words = re.compile(r"[^\W_]+")
        said = f" {' '.join(words.findall(text.lower()))} "
        named = {
            name
            for name, each in fields.items()
            if any(f" {' '.join(words.findall(x.lower()))} " in said for x in (each.label, name))
        }
        blamed |= {beside} if beside in fields else named if len(text) < 200 else set()
    controls = page.body.find(*CONTROLS) if page else ()
    blamed |= {c.get("name") for c in controls if c.get("aria-invalid") == "true"} & fields.keys()
    blank = [each.name for each in filter(_is_blank(post), post.form.typed)]
    return blamed or set([name for name in blank if any(post.opened[name])][:1] or blank[:1])


def find_faults(group: Group) -> None:
    """A fault holds for any value only if no accepted post had it."""
    taken = [post for a in group.actions if a.effect != "refused" for post in a.posts]
    refusals = [action for action in group.actions if action.effect == "refused"]
    for action in refusals:
        action.blamed = {post: blamed_fields(post) for post in action.posts}
        for post, name in ((p, name) for p, names in action.blamed.items() for name in names):
            accepted = [p.value(name).strip() for p in taken if p.form and name in p.form.fields]
            if fault := _fault(group, post, name, accepted):
                group.faults.setdefault(name, set()).add(fault)
    for name, each in group.fields.items() if refusals else ():
        if "required" in each.controls[0].attributes and all(p.value(name) for p in taken):
            group.faults.setdefault(name, set()).add("blank")


def _fault(group: Group, post: Post, name: str, accepted: list[str]) -> Fault | None:
    value, column = post.value(name).strip(), group.columns.get(name)
    if not value or _is_unchosen(post, name):
        return "blank" if value not in accepted else None
    if column and not column.options and post.changes(name):
        rows = (row for row, _ in column.cells if row.is_alive(post.step))
        if any(column.at(row, post.step) == value for row in rows):
            return "taken"
    given = list(filter(None, accepted))
    fits = (fault for fault, test in _FORMS.items() if all(map(test, given)) and not test(value))
    return next(fits, None) if given else None


def _is_unchosen(post: Post, name: str) -> bool:
    """Whether a select was left at its first option, which asks for a choice."""
    assert post.form
    return list(post.form.fields[name].options)[:1] == post.fields.get(name)
