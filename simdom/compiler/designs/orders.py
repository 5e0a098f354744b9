"""Designs that put navigation and fields in another order, or navigation in another place."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise, permutations
from typing import NamedTuple

from simdom.compiler.designs import choices
from simdom.compiler.designs.drafts import Draft, ancestors, fixed, inside, is_blank, near, salt_of
from simdom.compiler.designs.styles import BY_PLACE
from simdom.compiler.pages.behaviour import kind_of
from simdom.compiler.pages.segments import walk
from simdom.engine.browser.elements import ElementKind
from simdom.pack.trees import tree
from simdom.pack.trees.designed import DesignedElement as Element
from simdom.pack.trees.designed import Shuffle
from simdom.pack.trees.tree import Node

MOST_PARTS = 3  # since each is one more instance to lay out and draw at every step
CONTAINERS = frozenset("aside body div fieldset footer form header main nav section ul".split())
MENUS = ("navigation", "banner", "contentinfo")
SIDES = ("navigation", "banner", "complementary")
SEQUENCE = re.compile(r"crumb|trail|pag(e[rs]|in)|step|progress|result|sort", re.IGNORECASE)

Item = list[Node]  # siblings that stay together


class Run(NamedTuple):
    holder: Element
    siblings: list[Node]
    items: list[Item]
    is_place: bool = False


def is_sequence(element: Element) -> bool:
    """Whether the order inside it means something, as in a breadcrumb trail."""
    pieces = (p for name in ("class", "id", "aria-label") for p in element.attributes.get(name, ()))
    return element.tag == "ol" or any(isinstance(p, str) and SEQUENCE.search(p) for p in pieces)


def is_order_free(draft: Draft, parts: list[list[Element]]) -> bool:
    """Whether neither the browser nor an expert goes by which of these comes first."""
    owners = {e.origin: n for n, part in enumerate(parts) for e in part if e.origin >= 0}
    groups = [{origin, *draft.referrers.get(origin, ())} for origin in owners]
    if any(
        len({owners[e] for e in group if e in owners}) > 1 for group in groups + draft.usage.rivals
    ):
        return False
    shared = Counter(key for part in parts for key in {k for e in part for k in _claims(e)})
    return max(shared.values(), default=0) < 2


def _claims(element: Element) -> Iterator[object]:
    """What the first element with it wins: a form's Enter key, a field's name, the focus."""
    if kind_of(element) == ElementKind.SUBMIT and element.form is not None:
        yield "submit", element.form
    elif element.form is not None and "name" in element.attributes:
        yield element.form, fixed(element.attributes["name"])
    if "autofocus" in element.attributes:
        yield "autofocus"


def items_of(draft: Draft, siblings: list[Node]) -> list[Item]:
    """A label stays with its control, and white space with what it follows."""
    items: list[Item] = []
    linked: set[int] = set()
    for node in siblings:
        found = list(inside([node]))
        own = {element.origin for element in found}
        if items and (is_blank(node) or not linked.isdisjoint(own)):
            items[-1].append(node)
            continue
        items.append([node])
        linked = {element.target for element in found if element.target is not None}
        linked |= {other for origin in own for other in draft.referrers.get(origin, ())}
    return items


def kinds_in(item: Item) -> set[ElementKind]:
    return {kind_of(element) for element in inside(item) if element.rendered}


def is_loose(item: Item) -> bool:
    """Whether it has text or a heading of its own, which may speak of its neighbours."""
    tops = [item[0]] if isinstance(item[0], Element | tree.Text) else list(walk(item))[1:2]
    return any(
        isinstance(top, tree.Text) or (isinstance(top, Element) and top.role == "heading")
        for top in tops
        if not is_blank(top)
    )


def is_entry(item: Item) -> bool:
    leads = not kinds_in(item).isdisjoint((ElementKind.LINK, ElementKind.SUBMIT))
    return leads and not is_loose(item)


def is_field(item: Item) -> bool:
    controls = [e for e in inside(item) if e.rendered and kind_of(e) >= ElementKind.LINE]
    fields = [e for e in controls if kind_of(e) != ElementKind.OPTION]
    is_named = all(e.name and kind_of(e) <= ElementKind.SELECT for e in fields)
    return bool(fields) and is_named and not is_loose(item)


def runs_of(items: list[Item], fits: Callable[[Item], bool]) -> Iterator[list[Item]]:
    groups = [(fit, list(group)) for fit, group in groupby(items, fits)]
    for (fit, run), (_, rest) in pairwise([*groups, (False, [])]):
        is_hinted = fits is is_field and rest and ElementKind.SUBMIT not in kinds_in(rest[0])
        is_wrapped = fit and sum(not is_blank(node) for node in run[-1]) == 1
        run = run[:-1] if is_hinted and not is_wrapped else run
        if fit and len(run) > 1:
            yield run


def places_in(items: list[Item]) -> Iterator[list[Item]]:
    """A menu beside the page's own content."""

    def is_side(item: Item) -> bool:
        return isinstance(top := item[0], Element) and top.role in SIDES and not is_sequence(top)

    def is_content(item: Item) -> bool:
        return any(isinstance(n, tree.Slot) or getattr(n, "role", "") == "main" for n in walk(item))

    for first, second in pairwise(items):
        if (is_side(first) and is_content(second)) or (is_side(second) and is_content(first)):
            yield [first, second]
            return


def sibling_lists(nodes: list[Node]) -> Iterator[list[Node]]:
    yield nodes
    for node in nodes:
        if isinstance(node, tree.Let | tree.Include | tree.Slot | tree.Branch):
            yield from sibling_lists(node.children)
            yield from sibling_lists(getattr(node, "otherwise", []))


def candidates(draft: Draft) -> Iterator[Run]:
    for holder in draft.written:
        if holder.tag not in CONTAINERS or holder.loop or not draft.is_free(holder):
            continue
        chain = [holder, *ancestors(holder)]
        in_form = any(element.tag == "form" for element in chain)
        in_menu = any(element.role in MENUS for element in chain)
        has_side = any(getattr(child, "role", "") in SIDES for child in holder.children)
        if draft.takes_text(holder) or not (in_form or in_menu or has_side):
            continue
        for siblings in sibling_lists(holder.children):
            items = items_of(draft, siblings)
            yield from (Run(holder, siblings, run, True) for run in places_in(items))
            if in_form or (in_menu and not any(map(is_sequence, chain[:-2]))):
                runs = runs_of(items, is_field if in_form else is_entry)
                yield from (Run(holder, siblings, run) for run in runs)


def parts_of(run: Run) -> list[Item]:
    count = min(len(run.items), MOST_PARTS)
    cuts = [len(run.items) * n // count for n in range(count + 1)]
    return [[node for item in run.items[a:b] for node in item] for a, b in pairwise(cuts)]


def first_of(run: Run) -> Element:
    return next(inside(run.items[0] + run.items[1]))


def shuffle(draft: Draft, run: Run) -> bool:
    parts, salt = parts_of(run), salt_of(first_of(run))
    start = next((n for n, node in enumerate(run.siblings) if node is parts[0][0]), None)
    nodes = [node for part in parts for node in part]
    if start is None or any(a is not b for a, b in zip(run.siblings[start:], nodes, strict=False)):
        return False  # another shuffle has taken them
    if not is_order_free(draft, [list(inside(part)) for part in parts]):
        return False
    if not run.is_place and any(element.plain for element in inside(nodes)):
        return False
    if draft.styles.depend(BY_PLACE, near(run.holder)):
        return False
    options = list(permutations(range(len(parts))))
    orders = choices.spread(options[:1] * run.is_place + options, "order", *salt)
    starts = tuple(sum(map(len, parts[:n])) for n in range(len(parts)))
    test, choice = tree.Code("True", *salt[:2]), choices.choice_for("order", *salt)
    run.siblings[start : start + len(nodes)] = [
        Shuffle(test, nodes, choice=choice, starts=starts, orders=orders)
    ]
    return True


def vary_orders(draft: Draft) -> None:
    """In each file, one change of place, and one shuffle of the run that tasks use most."""

    def worth(run: Run) -> int:
        used = (any(e.origin in draft.usage.uses for e in inside(item)) for item in run.items)
        return sum(used)

    taken = set[tuple[str, bool]]()
    for run in sorted(candidates(draft), key=worth, reverse=True):
        key = first_of(run).file, run.is_place
        if key not in taken and shuffle(draft, run):
            taken.add(key)
