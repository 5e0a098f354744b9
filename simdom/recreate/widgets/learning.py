"""Going through the recorded steps, and gathering what their controls did into widgets."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.forms import kind_of
from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import Page
from simdom.recreate.widgets.differences import Comparison, is_covered, paired, shown_nodes
from simdom.recreate.widgets.marks import CONTROL, GOES, INNER_LINK, SEARCHES, SENDS, UNSHOWN
from simdom.recreate.widgets.model import Change, Edit, Event, Outcome, Reaction, Widget, reword
from simdom.recreate.widgets.outcomes import Anchor, Plan, anchor_of
from simdom.recreate.widgets.spots import Layout, Spot, Way, label_of, wording
from simdom.views.markup import VOID

LOOK_BACK = 3  # open changes that one step may close, short of closing all
LONGEST_LABEL = 12  # characters that tell one menu from another
SHORT_ECHO = 60  # characters that typing may add or hide, and still do so for any text


class Act(NamedTuple):
    """A step, as trees. `after` is None where it left the page, by `goes` or by `mark`'s form."""

    event: Event | None  # None for Escape
    value: str | None
    before: Node
    target: Node
    after: Node | None = None
    goes: str = ""
    mark: tuple[str, str] | None = None


class Use(NamedTuple):
    widget: Widget
    spot: Spot


@dataclass
class Opened:
    """An open change, the control that opened it, and the page as it stood before."""

    change: Change
    reaction: Reaction
    control: Node
    use: Use
    tree: Node
    links: dict[Node, Node]


@dataclass
class Stay:
    """The time on one page. `links` give its nodes, or added ones, for those of the latest tree."""

    page: Page
    address: Address
    tree: Node
    links: dict[Node, Node]
    opened: list[Opened] = field(default_factory=list)
    entered: dict[Node, str] = field(default_factory=dict)  # fields, with what was typed
    owners: dict[Node, Opened] = field(default_factory=dict)  # of the nodes that were brought

    def move_to(self, tree: Node) -> None:
        pairs = paired(self.tree, tree).items()
        self.tree, self.links = (
            tree,
            {new: self.links[old] for new, old in pairs if old in self.links},
        )


class Learner:
    """Controls that are `apart` get widgets of their own. `disputed` are those that need to."""

    def __init__(self, apart: set[object]) -> None:
        self.widgets: dict[tuple[int, Event, str | None], list[Widget]] = defaultdict(list)
        self.reactions: dict[str, Reaction] = {}
        self.escapes: dict[Change, set[Change]] = {}
        self.seen: dict[tuple[Node, Event, str | None], Widget] = {}
        self.layouts: dict[Page, Layout] = {}
        self.disputed: set[object] = set()
        self._apart, self._names = apart, Names([INNER_LINK])
        self._declared: dict[object, Reaction] = {}
        self._blanks: dict[object, int] = {}
        self._parents: dict[Node, Node] = {}  # of added nodes
        self._touching: dict[Node, set[Change]] = defaultdict(set)

    def spot(self, control: Node, page: Page, address: Address) -> Spot:
        if page not in self.layouts:
            self.layouts[page] = Layout(page.body)
        return Spot(control, self.layouts[page], address, self._blanks)

    def declared(self, spot: Spot, row: str, is_menu: bool) -> Reaction:
        """The reaction of this control and its like, which open what their markup names."""
        key = spot.structure, wording(spot.label)[:LONGEST_LABEL], row
        if key not in self._declared:
            name = self._names.new(" ".join(spot.label.split()[:2]), "menu")
            reaction = Reaction(name, "click", row=row, opens=Change(name, is_menu=is_menu))
            self._declared[key] = self.reactions[name] = reaction
        return self._declared[key]

    def learn(self, stay: Stay, act: Act) -> bool:
        """The stay must be at `act.before`. Gives whether the act's control is known."""
        control = stay.links.get(act.target)
        kept, comparison = self._compare(stay, act)
        closed = {each.change for each in stay.opened[kept:]}
        base = stay.opened[kept].links if closed else stay.links
        links = {n: base[o] for n, o in comparison.pairs.items() if o in base} if comparison else {}
        if not act.event and closed and comparison and not comparison.differences:
            self.escapes.setdefault(stay.opened[-1].change, closed)
        is_known = bool(control and (control in stay.owners or control in self._nodes(stay)))
        opened = None
        if control and act.event and is_known:
            opened = self._note(stay, act, control, closed, comparison, base, links)
        stay.opened[kept:] = [opened] if opened else []
        if act.after:
            stay.tree, stay.links = act.after, links
        return is_known

    def _nodes(self, stay: Stay) -> dict[Node, list[Node]]:
        return self.spot(stay.page.body, stay.page, stay.address).layout.children

    def _compare(self, stay: Stay, act: Act) -> tuple[int, Comparison | None]:
        """With the earlier state that the page is now nearest to, and how many stay open in it."""
        depth = len(stay.opened)
        if not act.after:
            return depth, None
        trees = [(each.tree, each.links) for each in stay.opened] + [(stay.tree, stay.links)]
        pairs = paired(stay.tree, act.after)
        holding = set(Layout(stay.tree).above(act.target))
        kept = {new for new, old in pairs.items() if old in holding}
        found = []
        for number in sorted({0, *range(max(depth - LOOK_BACK, 0), depth + 1)}):
            tree, links = trees[number]

            def is_entered(node: Node, links: dict[Node, Node] = links) -> bool:
                return links.get(node) in stay.entered or node.get("type") == "radio"

            found.append((number, Comparison(tree, act.after, is_entered, kept)))
        if not found[-1][1].differences:
            return found[-1]
        is_typing = act.event in ("fill", "tick")
        found = [pair for pair in found[:-1] if not (is_typing and pair[1].differences)] + found[
            -1:
        ]
        return min(found, key=lambda pair: pair[1].size)

    def _note(
        self,
        stay: Stay,
        act: Act,
        control: Node,
        closed: set[Change],
        comparison: Comparison | None,
        base: dict[Node, Node],
        links: dict[Node, Node],
    ) -> Opened | None:
        """File what the act did, and give `links` the nodes that it added."""
        assert act.event
        own = next((each for each in stay.opened[::-1] if each.control is control), None)
        own = own if act.event == "click" else None
        bringer = stay.owners.get(control)
        owner = own or (None if control in self._nodes(stay) else bringer)
        spot = owner.use.spot if owner else self.spot(control, stay.page, stay.address)
        plan = Plan(spot, base, comparison.differences if comparison else [], act.event == "click")
        if plan.is_too_large:
            return None
        value = None if act.event == "fill" and _fits_any_text(plan, act.value) else act.value
        if act.event != "click" and closed and not plan.differences:
            return None  # undoing an entry needs no reaction of its own
        reaction = Reaction("", act.event, value, when=own.change if own else None, closes=closed)
        outcome = Outcome(
            _signatures(plan, act, control, closed), spot, reaction, bool(plan.differences)
        )
        use, known = self._file(outcome, control, owner.use if owner else None)
        if known is outcome:
            reaction.name = self._names.new(" ".join(label_of(act.target).split()[:3]), act.event)
            self._build(outcome, plan, act, control, use)
        if not (known and (change := known.reaction.opens)):
            return None
        opened = Opened(change, known.reaction, control, use, stay.tree, stay.links)
        if closed:
            first = stay.opened[len(stay.opened) - len(closed)]
            opened.tree, opened.links = first.tree, first.links
        change.beneath |= {each.change for each in stay.opened} - closed - {change}
        if known is outcome and bringer and bringer.change not in closed:
            change.parent = bringer.change
        for node in plan.touched:
            self._touching[node].add(change)
            for rival in self._touching[node] - {change}:
                change.rivals.add(rival)
                rival.rivals.add(change)
        for seen, (first_seen, copies) in zip(plan.added, known.added, strict=False):
            links |= {new: copies[old] for new, old in paired(first_seen, seen).items()}
        shown = [d.new for d in plan.differences if d.new and (d.adds or d.kind == "reveal")]
        stay.owners |= {links[n]: opened for root in shown for n in root.walk() if n in links}
        return opened

    def _file(self, outcome: Outcome, control: Node, use: Use | None) -> tuple[Use, Outcome | None]:
        """Gives the outcome that stands for it: itself, an earlier one, or none in a dispute."""
        spot, reaction = outcome.origin, outcome.reaction
        if use:
            key = anchor_of(control, spot), reaction.event, reaction.value, reaction.when
            known = use.widget.outcomes.setdefault(key, outcome)
            if known is outcome or _agrees(known, outcome):
                return use, known
            self.disputed |= {spot.instance} - {known.origin.instance}
            return use, None
        widgets = self.widgets[spot.structure, reaction.event, reaction.value]
        fitting = (
            each
            for each in widgets
            if spot.instance in each.spots or self._apart.isdisjoint([spot.instance, *each.spots])
        )
        place = control, reaction.event, reaction.value
        widget = next((w for w in fitting if _agrees(w.first, outcome)), None)
        earlier = self.seen.get(place)
        if earlier and earlier.edits and widget is not earlier:
            # One control has one widget, though a pointer or a timer makes two tries differ.
            if not outcome.changes:
                earlier.first.reaction.closes |= reaction.closes
            return Use(earlier, spot), earlier.first if outcome.changes else None
        if not widget:
            widgets.append(widget := Widget(outcome))
        widget.spots.setdefault(spot.instance, spot)
        self.seen[place] = widget
        return Use(widget, spot), widget.first

    def _build(self, outcome: Outcome, plan: Plan, act: Act, control: Node, use: Use) -> None:
        reaction, spot = outcome.reaction, use.spot
        here, (edits, copies) = anchor_of(control, spot), plan.edits(reaction.name)
        outcome.added = list(zip(plan.added, copies, strict=True))
        if edits:
            reaction.opens = Change(reaction.name, is_menu=plan.opens_menu)
        if act.mark:
            outcome.marks = [Edit(mark=(act.mark[0], _blanked_mark(act.mark[1], spot)))]
        elif act.goes and _is_linkable(act, control):
            link = {GOES: reaction.name, "href": spot.blanked(act.goes), "style": UNSHOWN}
            reaction.goes, outcome.marks = "", [Edit(added=Node("a", link), where="inside")]
        elif act.goes:
            reaction.goes = act.goes
        edits += [(here, edit) for edit in outcome.marks]
        use.widget.leaves |= bool(act.goes or (act.mark and act.mark[0] == SENDS))
        if reaction.opens or reaction.closes or reaction.goes is not None:
            is_in_row = control in spot.layout.children or any(
                edit.where == "beside" for _, edit in use.widget.edits
            )
            reaction.row = spot.row_variable * is_in_row
            self.reactions[reaction.name] = reaction
            edits.append((here, Edit(mark=(CONTROL, reaction.name))))
        self._keep(edits, use.widget)
        use.widget.needed = use.widget.needed or len(use.widget.edits)

    def _keep(self, edits: list[tuple[Anchor, Edit]], widget: Widget) -> None:
        """Those for added nodes are made at once, since every placing copies those nodes."""
        for anchor, edit in edits:
            if edit.added:
                self._parents |= {child: n for n in edit.added.walk() for child in n.children}
            if isinstance(anchor, Way):
                widget.edits.append((anchor, edit))
                continue
            if anchor not in self._parents and edit.where == "after":
                edit.where = "last"
            if "display:none" not in anchor.get("style") and not is_covered(anchor):
                edit = edit.restoring()
            edit.apply(anchor, self._parents.get(anchor))
            if edit.added:
                is_after = edit.where == "after"
                self._parents[edit.added] = self._parents[anchor] if is_after else anchor


def _blanked_mark(said: str, spot: Spot) -> str:
    ups, _, address = said.partition(" ")
    return f"{ups} {spot.blanked(address)}"


def _is_linkable(act: Act, control: Node) -> bool:
    return act.event == "click" and control.tag not in VOID and kind_of(control) != "select"


def _fits_any_text(plan: Plan, value: str | None) -> bool:
    """Whether typing did what any text would, as in enabling a button, and did not search."""
    hidden = [each.old for each in plan.differences if each.kind == "hide"]
    text = " ".join(n.text for root in (*plan.added, *hidden) for n in shown_nodes(root) if n.text)
    return value is None or (len(text) <= SHORT_ECHO and value not in text)


def _signatures(plan: Plan, act: Act, control: Node, closed: set[Change]) -> tuple[object, object]:
    address = act.mark[1].partition(" ")[2] if act.mark else act.goes
    is_worded = bool(act.mark) or _is_linkable(act, control)
    sort = act.mark and act.mark[0] == SEARCHES, frozenset(() if plan.differences else closed)
    blanked = plan.spot.blanked(address) if is_worded else address
    return (plan.signature(False), address, sort), (plan.signature(True), blanked, sort)


def _agrees(known: Outcome, new: Outcome) -> bool:
    """If they agree only word for word, then the blanks were chance, and are filled for good."""
    is_same, is_alike = (a == b for a, b in zip(known.signatures, new.signatures, strict=True))
    if is_same and not is_alike:
        known.signatures = known.signatures[0], known.signatures[0]
        nodes = [node for _, copies in known.added for node in copies.values()]
        for node in (*nodes, *(edit.added for edit in known.marks if edit.added)):
            reword(node, known.origin.filled)
        for edit in known.marks:
            edit.mark = edit.mark and (edit.mark[0], known.origin.filled(edit.mark[1]))
    if is_same or is_alike:
        known.reaction.closes |= new.reaction.closes
    return is_same or is_alike
