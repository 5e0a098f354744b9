"""The pages that glitches show. The engine decides when."""

from itertools import cycle, islice

from simdom.compiler.extras.markup import BLOCK_CLASS, STYLE, document, tag, text
from simdom.compiler.extras.survey import fixed_text
from simdom.compiler.extras.vocabulary import Vocabulary
from simdom.compiler.pages.segments import walk
from simdom.engine.codes import Glitch
from simdom.pack.pages import elements
from simdom.pack.trees import tree

WORDINGS = 12
REFERENCES = ("aria-labelledby", "aria-describedby", "aria-owns", "aria-controls")


def one_of(wordings: list[str], turn: int = 1) -> str:
    """An expression for the one that the design draws."""
    return f"{[*islice(cycle(wordings), WORDINGS)]!r}[_design // {turn} % {WORDINGS}]"


def glitch_page(words: Vocabulary) -> str:
    """A request that was lost and one that went through differ only in the folded details."""
    said = words.glitches
    headings = {Glitch.UNAVAILABLE: said["unavailable"], Glitch.EXPIRED: said["expired"]}
    title = "".join(
        f"{one_of(h)} if _glitch_kind == {kind:d} else " for kind, h in headings.items()
    )
    title = "{{ " + title + one_of(said["failed"]) + " }}"

    def button(wordings: list[str]) -> str:
        return tag(
            "button", "{{ " + one_of(wordings, WORDINGS) + " }}", type="button", class_="onward"
        )

    def notice(kind: Glitch, why: str, way_out: str) -> str:
        inside = tag("p", text(said[why]), role="alert"), button(said[way_out])
        return tag("template", *inside, s_if=f"_glitch_kind == {kind:d}")

    fate = f"{said['received']!r} if _glitch_kind == {Glitch.UNCONFIRMED:d} else {said['lost']!r}"
    failure = (
        tag("p", text(said["failed_text"]), role="alert"),
        tag("p", tag("a", text(said["again"]), href="{{ _glitch_form }}")),
        tag(
            "details",
            tag("summary", text(said["details"])),
            tag("p", "{{ " + fate + " }}", class_="status"),
        ),
        button([said["onward"]]),
    )
    return document(
        words,
        title,
        tag("h1", title),
        notice(Glitch.UNAVAILABLE, "unavailable_text", "reload"),
        notice(Glitch.EXPIRED, "expired_text", "renew"),
        tag("template", *failure, s_if=f"_glitch_kind >= {Glitch.DROPPED:d}"),
    )


def placeholder(words: Vocabulary) -> str:
    """What stands in for content that is late."""
    notice = tag("p", "{{ " + one_of(words.glitches["loading"]) + " }}", role="status")
    return tag("div", STYLE, notice, class_=BLOCK_CLASS)


def may_be_late(page: tree.Page, holder: tree.Element) -> bool:
    """Whether the rest of a page is the same without what an element holds, and when that comes."""
    inside = {n.index: n for n in walk(holder.children) if isinstance(n, tree.Element)}
    ids = {
        fixed_text(element.attributes["id"])
        for element in inside.values()
        if "id" in element.attributes
    }
    for element in elements(page):
        if element.id_kind == "frame" or "autofocus" in element.attributes:
            return False
        if element.index in inside:
            is_open = "open" in element.attributes or "open" in element.switches
            if element.tag == "style" or (element.modal and is_open):
                return False
            continue
        named = (fixed_text(element.attributes.get(name, [])).split() for name in REFERENCES)
        if {element.target, element.form} & inside.keys() or any(map(ids.intersection, named)):
            return False
    return True
