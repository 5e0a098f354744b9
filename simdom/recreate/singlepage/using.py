"""What each act was to the page: its event and control, what it entered, and who signed in."""

import re
from collections.abc import Iterator
from functools import cache

from simdom.recreate.evidence.forms import CONTROLS, kind_of, option_value
from simdom.recreate.evidence.names import Names, slug
from simdom.recreate.evidence.nodes import Node, quoted
from simdom.recreate.singlepage.mentions import squeezed
from simdom.recreate.singlepage.model import COVERED, ITEM, LOOP, Act, Field, Part, Scene, View
from simdom.recreate.singlepage.tables import Table

FACE_DEPTH = 5
TICKED = ("checkbox", "radio")
OPTIONS = ("option", "menuitemradio")
_BUTTONS = ("submit", "button", "file", "range", "color")
_WORDS = re.compile(r"[^\W\d_]+")


def is_typed(node: Node) -> bool:
    is_picker = node.get("role") == "combobox" and "readonly" in node.attributes
    is_field = node.tag in ("input", "textarea") and kind_of(node) not in (*TICKED, *_BUTTONS)
    return is_field and not is_picker


def is_ticked(node: Node) -> bool:
    return node.tag == "input" and kind_of(node) in TICKED


def is_switch(node: Node) -> bool:
    """A checkbox that a script plays."""
    return node.tag != "input" and node.get("role") in ("switch", "checkbox")


def first_text(node: Node) -> str:
    return next((each.text for each in node.walk() if each.text.strip("\u200b")), "")


def shown_value(field: Field, scene: Scene) -> str | None:
    """What a field holds in a scene, or None if it is not there."""
    rows = (
        next((v.rows for v in field.part.seen if v.scene is scene and v.row is field.row), ())
        if field.row
        else ()
    )
    if not (node := field.part.seen.get(View(scene, rows))):
        return None
    if is_ticked(node):
        return str("checked" in node.attributes).lower()
    if is_switch(node):
        return str(node.get("aria-checked") == "true").lower()
    if node.tag == "select":
        options = node.find("option")
        chosen = [each for each in options if "selected" in each.attributes] or options
        return option_value(chosen[0]) if chosen else ""
    return node.get("value") if is_typed(node) else first_text(node)


@cache
def label_of(part: Part) -> str:
    """What the page calls an element."""
    inputs = (p for p in part.walk()[:12] if p.tag == "input" and _is_chooser(p.model))
    view, node = next(iter(next(inputs, part).seen.items()))
    said = [node.get("aria-label")]
    if is_typed(node) or is_ticked(node) or "select" in node.tag or node.get("role") == "combobox":
        ids = node.get("aria-labelledby").split()[:1]
        labels = (
            each
            for each in view.scene.tree.body.walk()
            if each.get("id") in ids
            or (
                each.tag == "label"
                and (each.get("for") == node.get("id") != "" or node in each.walk())
            )
        )
        said += [next(map(first_text, labels), ""), node.get("name"), _label_before(part)]
        said.append(node.get("placeholder"))
    said += [first_text(node), node.get("title"), node.get("role"), node.tag, "text"]
    return next(" ".join(words[:3]) for text in said if (words := _WORDS.findall(text)))


def _label_before(part: Part) -> str:
    """That of the smallest element round a field that has just one, though it names no field."""
    labels = ([p for p in holder.walk() if p.tag == "label"] for holder in part.above()[1:5])
    found = next(filter(None, labels), [])
    return first_text(found[0].model) if len(found) == 1 else ""


def is_named(part: Part, column: str, noun: str) -> bool:
    def stem(text: str) -> str:
        return re.sub(r"^is_|_ids?$|_", "", slug(text))

    labels = {stem(part.model.get("name")), stem(label_of(part))}
    return stem(column) in labels or stem(f"{noun} {column}") in labels


def entry_name(part: Part) -> str:
    """The expression by which `entered` knows a field. In a list, each row has its own."""
    own = f" + {part.table.variable}.key" if part.table else ""
    return quoted(part.name + " " * bool(own)) + own


def radio_group(part: Part) -> Part:
    """The first of the radio buttons with its name."""
    name = part.model.get("name")
    like = (p for p in part.above()[-1].walk() if p.tag == "input" and p.model.get("name") == name)
    return next(like) if name else part


def stay_of(scene: Scene | None) -> Iterator[Scene]:
    """It and the scenes before it on its page, the latest first."""
    while scene:
        yield scene
        scene = None if scene.is_arrival else scene.previous


def opener_of(part: Part, scene: Scene) -> Act | None:
    """The act that brought a part into this scene."""
    acts = (each.cause for each in stay_of(scene) if each.cause and not each.is_arrival)
    return next((act for act in acts if not _stands(part, act.before)), None)


def _stands(part: Part, scene: Scene) -> bool:
    present = {own: node for node, own in scene.parts.items()}
    nearest = next(each for each in part.above() if each in present)
    return nearest is part or COVERED in present[nearest].attributes


def give_subjects(scenes: list[Scene], tables: list[Table]) -> None:
    """A row is the subject once it is clicked on, made or named by the address."""
    lone = {table: row for table in tables if not table.key_field for row in table.rows.values()}
    for scene in scenes:
        scene.subjects = dict(scene.previous.subjects if scene.previous else lone)
        if act := scene.cause:
            made = [effect.row for effect in act.effects if effect.verb != "delete"]
            made = [row for row in made if row.born == act.moment]
            scene.subjects |= {row.table: row for row in (*act.rows, *made)}
        scene.subjects |= scene.bound


class Using:
    """`choosers` are the controls that open a list of options, and take the one that is chosen."""

    def __init__(self, scenes: list[Scene], root: Part) -> None:
        self.choosers = {face_of(p) for p in root.walk() if _is_chooser(p.model)}
        self.names = Names()
        for scene in scenes:
            if scene.cause:
                self._classify(scene.cause)
            self._enter(scene)
        for part in root.walk():
            node = part.model
            is_field = is_typed(node) or is_ticked(node) or node.tag == "select"
            if is_field or part in self.choosers or (is_switch(node) and not part.table):
                part.name = self.names.new(label_of(part), "field")

    def _classify(self, act: Act) -> None:
        node, parts, verb = act.target, act.before.parts, act.step.verb
        form = next((n for n in act.before.tree.body.find("form") if node in n.walk()), None)
        if verb == "press" and act.step.value == "Escape":
            act.event, node = "escape", act.before.tree.body
        elif form and (verb == "press" or node is default_button(form)):
            act.event, node = "submit", form
        elif verb == "press":
            act.event = "enter"
        elif verb == "fill":
            act.event = "input"
        elif verb == "select" or is_ticked(node):
            act.event = "change"
            act.value = (
                act.value if verb == "select" else str("checked" not in node.attributes).lower()
            )
        act.control = parts[node]
        if act.event == "click":
            act.control = face_of(act.control)
        opener = opener_of(act.control, act.before) if act.event == "click" else None
        if opener and opener.event in ("click", "input") and _is_option(act, opener):
            act.chooses, act.value = _field(opener), first_text(node)
            self.choosers.add(opener.control)

    def _enter(self, scene: Scene) -> None:
        last, act = scene.previous, scene.cause
        if not last:
            return
        own: dict[Field, str] = {}
        if act and act.chooses:
            own[act.chooses] = act.value
        elif act and act.event == "change" and kind_of(act.target) == "radio":
            own[Field(radio_group(act.control))] = option_value(act.target)
        elif act and act.event in ("input", "change"):
            own[_field(act)] = act.value
        elif act and act.event == "click" and is_switch(act.target) and not act.rows:
            own[_field(act)] = str(act.target.get("aria-checked") != "true").lower()
        entries = last.entries | own
        is_sent = bool(act and act.write) or scene.is_arrival
        scene.sent = entries if is_sent else last.sent
        for field, value in entries.items():
            now, was = shown_value(field, scene), shown_value(field, last)
            is_shown = now is not None and squeezed(now) == squeezed(value)
            is_asked = is_typed(field.part.model) and value in scene.address.parameters.values()
            is_left = now is None or now == was or not is_typed(field.part.model)
            if is_shown or (is_asked and value) or (not is_sent and (field in own or is_left)):
                scene.entries[field] = value


def default_button(form: Node) -> Node | None:
    return next((n for n in form.find("button", "input") if kind_of(n) == "submit"), None)


def _field(act: Act) -> Field:
    return Field(act.control, act.rows[-1] if act.rows else None)


def _is_chooser(node: Node) -> bool:
    opens = node.get("role") == "combobox" or node.get("aria-haspopup") == "listbox"
    return opens and node.tag != "select"


def face_of(part: Part) -> Part:
    """The element round a list's input that takes its clicks and shows its choice, or the part."""
    face = part
    for each in part.above()[:FACE_DEPTH]:
        inside = [p for p in each.walk() if p.tag in (*CONTROLS, "a", "label", "li", LOOP)]
        if len(inside) > 1 or each.tag == ITEM or not all(_is_chooser(p.model) for p in inside):
            break
        if inside and inside[0].tag == "input" and each in inside[0].above()[:FACE_DEPTH]:
            face = each
    return face


def _is_option(act: Act, opener: Act) -> bool:
    """It says so, or its list has closed and its words now stand in what opened that."""
    if act.target.get("role") in OPTIONS:
        return True
    is_closed = act.control not in act.after.parts.values() and not act.after.is_arrival
    field, words = _field(opener), first_text(act.target)
    is_taken = shown_value(field, act.after) == words != shown_value(field, opener.before)
    return is_closed and is_taken


def find_sign_ins(acts: list[Act]) -> None:
    """A password is sent from a guest's page, and the next page does not ask for it again."""

    def asks(scene: Scene) -> bool:
        return any(kind_of(node) == "password" for node in scene.tree.body.find("input"))

    door, typed = None, None
    for act in acts:
        typed = act if act.step.is_password and act.step.verb == "fill" else typed
        if not (typed and asks(act.before) and act.after.tree is not act.before.tree):
            continue
        if act.step.verb != "fill" and not asks(act.after) and door in (None, act.before.place):
            act.signs_in, door, typed = True, act.before.place, None
            scene: Scene | None = act.before
            while scene and not (scene.cause and scene.cause.signs_in):
                scene.is_guest, scene = True, scene.previous
