"""Articles about the world: infoboxes, prose, tables, lists and categories."""

from collections import defaultdict
from collections.abc import Sequence

from draft import Draft, Row
from picks import rows_where

from wiki.world import Subject, World

NUMBERS = {"few": (3, 12), "dozens": (20, 95), "hundreds": (120, 900), "wet_days": (90, 200)}
LINKED = ("city", "river", "peak", "ruler")
CLOSING = 90  # the position of See also; sections that editors add come before it


class Slots(dict[str, object]):
    """What a sentence may mention. Anything not fixed by the subject is picked afresh."""

    def __init__(self, world: World, subject: Subject) -> None:
        name = subject.slots.get("name", subject.title)
        facts = {label.replace(" ", "_"): value for label, value in subject.facts.items()}
        own = {"name": name, "surname": str(name).split()[-1], "realm": f"[[{subject.realm}]]"}
        super().__init__(facts | own | subject.slots)
        self.world, self.subject = world, subject

    def __missing__(self, key: str) -> object:
        world, subject = self.world, self.subject
        if key in NUMBERS:
            return world.rng.randint(*NUMBERS[key])
        if key == "year":
            return world.rng.choice(subject.years)
        if key in LINKED:
            return world.rng.choice(
                [s for s in world.every(key, subject.realm) if s != subject]
            ).link
        if key == "abroad":
            return world.rng.choice(
                [s for s in world.every("realm") if s.title != subject.realm]
            ).link
        return world.draft.pick(key)


def add_articles(draft: Draft) -> None:
    world = World(draft)
    for subject in world.subjects:
        describe(draft, world, subject)
    add_lists(draft, world)
    add_namesakes(draft, world)
    for name in draft.words["upkeep_categories"]:
        category(draft, name)


def category(draft: Draft, name: str) -> int:
    if found := rows_where(draft, "categories", name=name):
        return int(found[0]["id"])
    words = draft.words
    above = name.split(" of ")[0] if " of " in name else words["parents"].get(name, "Scholars")
    parent = category(draft, above) if above else None
    return int(draft.add("categories", name=name, parent=parent)["id"])


def add_article(draft: Draft, title: str, kind: str, summary: str, groups: Sequence[str]) -> Row:
    cats = [category(draft, name) for name in groups]
    views = draft.rng.randint(40, 9000)
    article = draft.add("articles", title=title, kind=kind, summary=summary, cats=cats, views=views)
    add_name(draft, title, article)
    return article


def add_name(draft: Draft, title: str, article: Row) -> None:
    address = title.replace(" ", "_")
    draft.add("names", key=title.lower(), title=title, address=address, article=article["id"])


def add_section(
    draft: Draft, article: Row, heading: str, shape: str, lines: Sequence[str], position: int = 0
) -> None:
    draft.add(
        "sections",
        article=article["id"],
        heading=heading.lstrip("> "),
        nested=heading.startswith(">"),
        shape=shape,
        position=position,
        body="\n".join(lines),
    )


def table(rows: Sequence[Sequence[object]]) -> list[str]:
    head = "! " + " !! ".join(map(str, rows[0]))
    return [head, *("| " + " || ".join(map(str, row)) for row in rows[1:])]


def paragraphs(draft: Draft, sentences: list[str], slots: Slots) -> list[str]:
    """Keep the first sentence, which tasks may ask about, and all of the others but one."""
    dropped = draft.rng.randrange(1, len(sentences))
    kept = [s.format_map(slots) for index, s in enumerate(sentences) if index != dropped]
    return [" ".join(part) for part in (kept[:2], kept[2:]) if part]


def describe(draft: Draft, world: World, subject: Subject) -> None:
    plan, slots = draft.words["kinds"][subject.kind], Slots(world, subject)
    summary = plan["summary"].format_map(slots).replace("[[", "").replace("]]", "")
    article = add_article(draft, subject.title, subject.kind, summary, subject.categories)
    if "former" in subject.slots:
        add_name(draft, str(subject.slots["former"]), article)
    facts = [f"| {label} = {value}" for label, value in subject.facts.items()]
    add_section(draft, article, "Infobox", "infobox", facts)
    for heading, sentences in plan["sections"].items():
        if sentences is None:
            add_section(
                draft, article, heading, "table", table(subject.tables[heading.lstrip("> ")])
            )
        else:
            add_section(draft, article, heading, "prose", paragraphs(draft, sentences, slots))
    peers = draft.rng.sample([s for s in world.every(subject.kind) if s != subject], 3)
    add_section(draft, article, "See also", "list", [f"* {s.link}" for s in peers], CLOSING)
    sources = draft.rng.sample(draft.words["sources"], 3)
    cited = [f"* {source}, p. {draft.rng.randint(3, 400)}." for source in sources]
    add_section(draft, article, "References", "list", cited, CLOSING + 1)


def add_lists(draft: Draft, world: World) -> None:
    for plan in draft.words["lists"]:
        article = add_article(draft, plan["title"], "list", plan["about"].rstrip("."), ["Lists"])
        add_section(draft, article, "Introduction", "prose", [plan["about"]])
        subjects = sorted(world.every(plan["kind"]), key=lambda subject: subject.title)
        rows = [[s.link, *(s.facts[column] for column in plan["columns"])] for s in subjects]
        add_section(draft, article, "Table", "table", table([["Name", *plan["columns"]], *rows]))


def add_namesakes(draft: Draft, world: World) -> None:
    bearers = defaultdict(list)
    for scholar in world.every("scholar"):
        bearers[str(scholar.slots["name"])].append(scholar)
    for name, scholars in bearers.items():
        if len(scholars) > 1:
            summary = "Several people share this name"
            article = add_article(draft, name, "disambiguation", summary, ["Disambiguation pages"])
            add_section(draft, article, "Introduction", "prose", [f"{name} may refer to:"])
            lines = [f"* {s.link}, who worked in {s.realm}" for s in scholars]
            add_section(draft, article, "People", "list", lines)
