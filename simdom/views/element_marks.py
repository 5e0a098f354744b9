"""Which elements BrowserGym marks `clickable`, and which `visible` in a window of any height."""

from simdom.pack.trees import tree
from simdom.pack.trees.tree import Element, Node
from simdom.views.markup import input_type
from simdom.views.pieces import Piece, UnlessIn, When

CONTROLS = ("button", "input", "select", "textarea", "option", "optgroup")
HANDLERS = ("onclick", "onmousedown", "onmouseup")
LIST_BOX_ROWS = 4

Scope = tuple[int, ...]  # the blocks around an element that give names to its expressions


def _fixed(element: Element, attribute: str) -> str:
    return "".join(map(str, element.attributes.get(attribute, ()))).strip().lower()


def _reacts(element: Element) -> bool:
    """Whether the browser itself, or a handler in an attribute, would take a click."""
    if element.tag == "button" and element.form is not None:
        kind = input_type(element)
        is_command = "commandfor" in element.attributes or "command" in element.attributes
        if kind in ("submit", "reset") or (kind != "button" and not is_command):
            return True
    if element.tag in ("a", "area") and {"href", "xlink:href"} & element.attributes.keys():
        return True
    is_own = element.tag == "input" or (element.tag == "summary" and element.target is not None)
    return is_own or any(name in element.attributes for name in HANDLERS)


def _rows(select: Element) -> int:
    """How many of its options show at once. Those of a dropdown are in a window of their own."""
    size = int(text) if (text := _fixed(select, "size")).isdecimal() and len(text) < 9 else 0
    return size if size > 1 else (size or LIST_BOX_ROWS) * ("multiple" in select.attributes)


class ElementMarks:
    """Elements are known by identity, since a page's blocks each count theirs from 0."""

    def __init__(self) -> None:
        self._controls: dict[
            int, tuple[Element, bool]
        ] = {}  # and whether it shares its label's names
        self._editable: set[int] = set()
        self._unseen: set[int] = set()

    def read(self, root: list[Node]) -> None:
        found: list[tuple[Element, Scope]] = []
        rows: dict[int, int] = {}  # that are left in each select
        pending: list[tuple[Node, Scope, bool, int]] = [(node, (), False, 0) for node in root[::-1]]
        while pending:
            node, scope, is_editable, select = pending.pop()
            if isinstance(node, Element):
                found.append((node, scope))
                if "contenteditable" in node.attributes:
                    is_editable = _fixed(node, "contenteditable") != "false"
                if is_editable:
                    self._editable.add(id(node))
                if select and rows[select] <= 0:
                    self._unseen.add(id(node))
                if node.tag == "select":
                    rows[select := id(node)] = _rows(node)
                elif select:
                    rows[select] -= node.tag in ("option", "optgroup")
            elif not isinstance(node, tree.Branch):
                scope = (*scope, id(node))
            inside = [*getattr(node, "children", ()), *getattr(node, "otherwise", ())]
            pending += [(child, scope, is_editable, select) for child in inside[::-1]]
        for label, scope in found:
            if label.tag == "label" and label.target is not None:
                control, own = found[label.target]
                self._controls[id(label)] = control, own == scope

    def clickable(self, element: Element, events: list[str], mark: str) -> list[Piece]:
        """A pack's transition stands for a listener on the element."""
        if "click" in events or id(element) in self._editable or _reacts(element):
            if element.tag not in CONTROLS:
                return [mark]
            return [] if element.disabled else [When({"disabled": False}, [mark])]
        control, shares_names = self._controls.get(id(element), (None, False))
        if not control or control.disabled or not _reacts(control):
            return []
        if shares_names and (switch := control.switches.get("disabled")):
            return [UnlessIn([tree.Branch(switch, [], [mark])], [], [mark])]
        return [mark]

    def is_visible(self, element: Element) -> bool:
        return id(element) not in self._unseen
