"""Playwright's snapshot with refs. It is drawn as tokens, which the engine then prunes."""

from collections.abc import Iterator

from simdom.dom.accessibility.focus import is_focusable
from simdom.dom.aria.names import Name
from simdom.dom.aria.nodes import Nodes
from simdom.dom.aria.states import states_of
from simdom.dom.aria.styles import generated_text
from simdom.dom.html import nodes as dom
from simdom.dom.marks import collapse, is_blank
from simdom.dom.outline import deep_trees
from simdom.dom.places import CELLS
from simdom.engine.drawing.aria import finishing, tokens
from simdom.engine.drawing.aria.tokens import FLAG_BITS, FLAG_BYTES, Flag, Token
from simdom.pack.pages.documents import PageDocument, is_wording
from simdom.pack.pages.nesting import Nesting
from simdom.pack.trees.designed import DesignedElement
from simdom.pack.trees.tree import Element, Page, Text
from simdom.views.pieces import Id, Piece, Raw, Url, View, When, WhenPicked
from simdom.views.spelling import as_drawn

MARK = bytes([tokens.MARK]).decode(errors="surrogateescape")
OPEN, CLOSE, APART, ACTIVE, BASE, _ = (MARK + chr(token) for token in Token)
IDENTIFIED = frozenset(  # these keep a name that their content repeats
    """alertdialog application banner columnheader complementary contentinfo dialog document figure
    form grid group listbox main menu menubar navigation radiogroup region rowheader search table
    tablist tabpanel toolbar tree treegrid""".split()
)
BY_ROLE = {"generic": Flag.GENERIC, "img": Flag.IMAGE, "iframe": Flag.FRAME}


def spelt(flags: int) -> str:
    return "".join(
        chr(64 | flags >> FLAG_BITS * n & (1 << FLAG_BITS) - 1) for n in range(FLAG_BYTES)
    )


def has_pointer(element: dom.Element) -> bool:
    return bool(element.style.values.get("cursor") == "pointer")


class Aria(View):
    def prepare(self, page: Page) -> None:
        with deep_trees():
            self.document = PageDocument(page)
            self.nodes = Nodes(self.document)
            self.nodes.boxes.has_box(self.document.root)  # it measures all, which takes the stack
            self.named_by_text = {e for e in self.nodes.roles if self.is_named_by_text(e)}
        self.nesting = Nesting(self.document.marks)
        elements = self.document.elements if not page.is_live else []
        takers = (e for e in elements if e.has("autofocus") and is_focusable(e))
        self.focused = next(filter(self.nodes.boxes.has_box, takers), None)
        self.base = next((e for e in elements if e.tag == "base" and e.has("href")), None)

    def finished(self, parts: list[str]) -> str:
        return finishing.finished(as_drawn("".join(parts)))

    def start(self, page: Page) -> list[Piece]:
        return [chr(tokens.START), BASE, Url(), MARK, When({"outside": False}, [ACTIVE])]

    def open(self, element: Element, events: list[str]) -> Iterator[Piece]:
        own, nodes = self.document.elements[element.index], self.nodes
        if own is self.base:
            yield from (BASE, Url("href"), MARK)
        if own not in nodes.holders or not own.parent:
            return
        if own in nodes.roles:
            yield from self.designed(own, element)
            yield When({"focused": True}, [ACTIVE]) if self.may_have_focus(own) else ""
            yield ACTIVE * (own is self.focused)
            yield self.raw(nodes.value(own))
            if element.id_kind == "frame" and not self.document.live:
                yield from (BASE, Url("src" if own.get("src") else ""), MARK)
        else:
            yield APART * (own.parent.style.display in ("inline", "contents")) + self.gap(own)
        yield from self.generated(own, own.before)

    def close(self, element: Element) -> Iterator[Piece]:
        own = self.document.elements[element.index]
        if own in self.nodes.holders and own.parent:
            yield from self.generated(own, own.after)
            yield CLOSE if own in self.nodes.roles else self.gap(own)

    def text(self, text: Text, parent: Element | None, after_boundary: bool) -> Iterator[Piece]:
        own = self.document.elements[parent.index] if parent else self.document.root
        if not self.nodes.shows_text(own) or self.nodes.holders[own] in self.named_by_text:
            return
        pieces = [collapse(piece) if isinstance(piece, str) else piece for piece in text.pieces]
        is_inline = self.nodes.is_inline(own, self.nodes.roles.get(own, ""))
        if pieces != [" "]:
            yield from (APART * (is_inline and after_boundary), Raw(pieces))
        elif is_inline or self.nodes.holders[own] in self.nodes.worded:
            yield " "

    def raw(self, text: str) -> Raw:
        return Raw(self.nesting.pieces(text))

    def gap(self, element: dom.Element) -> str:
        """What sets a block that is no node apart from the text around it."""
        is_block = element.style.display != "inline" or element.tag == "br"
        return " " * (is_block and self.nodes.holders[element] in self.nodes.worded)

    def generated(self, element: dom.Element, pseudos: list[dom.Element]) -> Iterator[Piece]:
        """A hole in it is left out, since the end of an element is drawn as fixed text."""
        if text := generated_text(pseudos):
            yield "".join(p for p in self.nesting.pieces(text) if isinstance(p, str))

    def may_have_focus(self, element: dom.Element) -> bool:
        return (
            self.document.live and is_focusable(element) and element.tag not in ("body", "iframe")
        )

    def designed(self, own: dom.Element, element: Element) -> Iterator[Piece]:
        """Its opening token, for each role and label that a design may give it."""
        picked = element.picked if isinstance(element, DesignedElement) else {}
        if not (picked := {key: pick for key, pick in picked.items() if not is_wording(key, pick)}):
            yield from self.opening(own, element, self.nodes.roles[own], self.nodes.names[own])
            return
        written, choice = own.attributes, next(iter(picked.values())).choice
        values = list(zip(*(pick.texts for pick in picked.values()), strict=True))
        for texts in dict.fromkeys(values):
            changed = written | dict(zip(picked, texts, strict=True))
            own.attributes = {
                key: text for key, text in changed.items() if text or key not in picked
            }
            pieces = self.opening(own, element, self.nodes.role(own), self.nodes.naming.of(own))
            yield WhenPicked(choice, tuple(each == texts for each in values), list(pieces))
        own.attributes = written

    def opening(self, own: dom.Element, element: Element, role: str, name: Name) -> Iterator[Piece]:
        nodes, flags = self.nodes, self.flags(own, role, name)
        yield OPEN
        if own in nodes.styles.disabled_cursors:
            is_pointer = nodes.styles.disabled_cursors[own] == "pointer"
            disabled = flags | Flag.POINTER if is_pointer else flags & ~Flag.POINTER
            yield When({"disabled": True}, [spelt(disabled)])
            yield When({"disabled": False}, [spelt(flags)])
        else:
            yield spelt(flags)
        is_unsaid = self.is_said_by_cells(own, role, flags)
        yield from (role, MARK, "" if is_unsaid else self.raw(collapse(name.text).strip()), MARK)
        for state, switch in states_of(own, role, nodes.values, self.document.live):
            if switch != "focused" or self.may_have_focus(own):
                yield When({switch: True}, [f" [{state}]"]) if switch else f" [{state}]"
            elif own is self.focused:
                yield f" [{state}]"
        yield from (MARK, Id() if element.id_kind != "none" else "", MARK)
        if flags & Flag.LINK:
            kind, comma, _ = own.get("href").partition(",")
            is_data = comma and kind.startswith("data:") and self.nesting.pieces(kind) == [kind]
            yield f"{kind},…" if is_data else Url("href", with_origin=False)
        elif flags & Flag.PLACEHOLDER:
            yield self.raw(own.get("placeholder"))
        yield MARK

    def flags(self, own: dom.Element, role: str, name: Name) -> int:
        nodes = self.nodes
        is_pointer_root = not any(has_pointer(e) and self.has_ref(e) for e in own.ancestors())
        earlier = (s for s in name.sources if s.index < own.index and s in nodes.roles)
        takes_pointer = own.style.values.get("pointer-events") != "none" or role == "iframe"
        facts = {
            Flag.REF: takes_pointer and nodes.boxes.has_box(own),
            Flag.REF_IF_FILLED: takes_pointer and nodes.may_have_box(own),
            Flag.POINTER: has_pointer(own),
            Flag.POINTER_ROOT: has_pointer(own) and is_pointer_root,
            Flag.INLINE: nodes.is_inline(own, role) and dom.Comment not in map(type, own.children),
            Flag.NAMED_BY_TEXT: own in self.named_by_text,
            Flag.NAMED_BY_PARTS: own in nodes.borrowers,
            Flag.KEEPS_NAME: role in IDENTIFIED or any(map(self.has_ref, earlier)),
            Flag.LENDS: own in nodes.lenders,
            Flag.LINK: role == "link" and own.has("href"),
            Flag.PLACEHOLDER: role == "textbox" and own.has("placeholder"),
            Flag.ARIA_HIDDEN: own.token("aria-hidden") == "true",
            Flag.BODY: own.parent is self.document.root,
        }
        return sum(int(flag) for flag, holds in facts.items() if holds) | int(BY_ROLE.get(role, 0))

    def has_ref(self, element: dom.Element) -> bool:
        """Or may have one."""
        takes_pointer = element.style.values.get("pointer-events") != "none"
        return element in self.nodes.roles and takes_pointer and self.nodes.may_have_box(element)

    def is_named_by_text(self, element: dom.Element) -> bool:
        """If so, its text is drawn only as its name."""
        name = self.nodes.names[element]
        if element in self.nodes.parents or is_blank(name.text) or element.has("title"):
            return False
        inside = [element, *element.descendants()]
        if any(not self.nodes.shows_text(e) or e.before or e.after or e.guard for e in inside):
            return False
        spell = self.document.marks.spell
        return (
            spell(dom.text_content(element, self.document.marks)).split()
            == spell(name.text).split()
        )

    def is_said_by_cells(self, element: dom.Element, role: str, flags: int) -> bool:
        """Whether it is a row whose name would only be drawn to be dropped."""
        cells = [e for e in element.elements() if self.nodes.is_shown(e)] if role == "row" else []
        is_tabular = all(self.nodes.roles.get(e) in CELLS and self.has_ref(e) for e in cells)
        return bool(
            cells and is_tabular and flags & Flag.NAMED_BY_PARTS and not flags & Flag.KEEPS_NAME
        )
