"""Where a line stands in the accessibility tree, for a view that does not indent.

Pages that simdom reads and pages that a browser reports both get their places here.
"""

from typing import Literal, NamedTuple

Flow = Literal["lines", "menu", "run"]
# `axtree` has only lines of the first kind. BrowserGym also prints those of `blank` text, and that
# of a template's `gap` where it comes to stand between two elements that are open to it.
Part = Literal["printed", "repeated", "end", "blank", "gap"]

ALWAYS = "x"
RUNS = frozenset(("row", "heading", "deletion"))  # all that these hold reads as one line
BLOCKS = frozenset(  # these have a line for their end
    """alertdialog article banner blockquote complementary contentinfo deletion dialog figure form
    group heading LayoutTableRow list listitem main navigation paragraph region row search table
    tabpanel""".split()
)
CELLS = frozenset("cell columnheader gridcell rowheader".split())
TITLED = frozenset(  # a name that these take from another element is on the page already
    "article complementary form group list navigation region search table".split()
)
_SPELLED = CELLS | {"heading", "LayoutTableCell", "row", "term"}
_LENDING = frozenset(  # these give all their text to the name of what holds them
    """code emphasis generic heading insertion LabelText list listitem mark none paragraph strong
    subscript superscript time""".split()
)


class Place(NamedTuple):
    """That of the lines directly inside an object.

    While `echo` is not empty, text here only repeats the name of a control. Where it is `spelled`,
    the lines give the whole of the object's own name. `label` is the nearest `label` element.
    """

    flow: Flow = "lines"
    echo: str = ""
    spelled: bool = False
    label: object = None

    def in_label(self, label: object, echo: str) -> "Place":
        """The same place, for an object in a label that its parent is not in."""
        return self._replace(label=label, echo=self.echo or echo)

    def inside(self, role: str, named_by_content: bool) -> "Place":
        flow = self.flow
        if role in ("dialog", "alertdialog"):
            flow = "lines"
        elif role in RUNS:
            flow = "run"
        elif role == "navigation" and flow == "lines":
            flow = "menu"
        spelled = named_by_content and role in _SPELLED
        echo = self.echo if role in _LENDING else ALWAYS * (named_by_content and not spelled)
        return Place(flow, echo, spelled, self.label)

    def echo_of(self, role: str) -> str:
        """What a line here takes as its own: a control is shown even inside another."""
        return self.echo if role in _LENDING or role in ("StaticText", "image") else ""
