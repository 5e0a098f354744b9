"""A pack with designs worked into its pages and goals."""

from dataclasses import replace
from itertools import cycle, islice

from simdom.compiler.designs import choices, controls, orders, roles, tables
from simdom.compiler.designs.drafts import Draft, inside, is_blank, relink
from simdom.compiler.designs.selection import Selection
from simdom.compiler.designs.usage import Usage
from simdom.compiler.designs.wordings import Vocabulary
from simdom.compiler.unit import Unit
from simdom.pack.model import Pack
from simdom.pack.trees.designed import DesignedElement, Padding, Pick
from simdom.pack.trees.tree import Code

META_TAGS = [
    f'<meta {key}="{name}">'
    for key, names in {
        "name": "robots author keywords generator publisher creator rating copyright "
        "application-name format-detection googlebot subject language category coverage audience",
        "property": "og:type og:url og:title og:image og:locale og:site_name og:description "
        "og:video og:audio og:determiner og:image:alt og:image:url og:email og:see_also og:ttl",
    }.items()
    for name in names.split()
]


def add_padding(draft: Draft) -> None:
    """It follows the first lines of the head, where a browser looks for the encoding."""
    for head in [element for element in draft.written if element.tag == "head"][:1]:
        place = 0
        for node in head.children:
            is_fixed = (
                isinstance(node, DesignedElement) and node.tag == "meta" and not node.switches
            )
            if not (is_fixed or is_blank(node)):
                break
            place += 1
        texts = tuple(
            "".join(islice(cycle(META_TAGS), count)) for count in range(choices.PADDING_VALUES)
        )
        test = Code("True", f"pages/{head.file}", head.line)
        head.children.insert(place, Padding(test, [], markup=Pick(choices.PADDING, texts)))


def finish(draft: Draft) -> Selection:
    """Number the elements in document order again."""
    found, selection = list(inside(draft.root)), Selection(draft.selectable)
    relink(draft.root, {element.index: number for number, element in enumerate(found)})
    for number, element in enumerate(found):
        element.index = number
        selection.standing_for.setdefault(element.origin, []).append(number)
    return selection


def with_designs(unit: Unit) -> tuple[Pack, dict[str, Selection]]:
    """The unit's own pack is left as it is."""
    pack, usage = unit.pack, Usage(unit)
    drafts = [Draft(page, usage) for page in pack.pages.values()]
    vocabulary = Vocabulary(unit, usage, drafts)
    vocabulary.apply()
    for draft in drafts:
        controls.vary_selects(draft)
        controls.fold_navigation(draft)
        tables.vary_tables(draft)
        roles.vary_roles(draft)
        orders.vary_orders(draft)
        add_padding(draft)
    selections = {draft.page.file: finish(draft) for draft in drafts}
    transitions = [
        each.model_copy(
            update={"elements": {f: selections[f].among(on) for f, on in each.elements.items()}}
        )
        for each in pack.transitions
    ]
    tasks = {
        name: task.model_copy(update={"goal": list(map(vocabulary.followed, task.goal))})
        for name, task in pack.tasks.items()
    }
    pages = {draft.page.file: replace(draft.page, root=draft.root) for draft in drafts}
    return replace(pack, pages=pages, transitions=transitions, tasks=tasks), selections
