"""Which columns a site's search reads, judged by the searches that were recorded."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import CONTENT, KEY, Column, Row, Table
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.pages import Page
from simdom.recreate.templates.slots import Loop, Scope, Slot

LONGEST_CONTENT = 20_000  # characters of a page that a search reads
FEWEST_EXCERPTED = 4  # words
FULL_PAGE = 10  # so many results may be only the first of them


class Search(NamedTuple):
    """`among` are the rows that it went through, if not all. It may not be seen whole."""

    words: list[str]
    hits: tuple[Row, ...]
    step: int
    among: set[Row] | None
    is_whole: bool


def label_of(loop: Loop) -> Column | None:
    """The column that names an item: the longest in its link, or else the first."""
    slots = [slot for slot in loop.scope.slots if slot.role == "text"]
    table = loop.scope.table
    for group in ([slot for slot in slots if "a" in slot.tags], slots):
        columns = {
            column: len(slot.values)
            for slot in group
            for column in slot.columns
            if table and column in table.columns and column.type == "text"
        }
        wordy = [
            c for c in columns if c and any(any(map(str.isalpha, v)) for v in c.cells.values())
        ]
        varied = [c for c in wordy if len(set(c.cells.values())) * 2 > len(c.cells)]
        if varied or wordy:
            return max((varied or wordy)[:3], key=lambda c: (bool(c.fields), columns[c]))
    return None


def key_as_label(loop: Loop) -> Column | None:
    """Where links show their rows' keys, as a wiki's do."""
    table, own = loop.scope.table, f"{loop.scope.variable}.{KEY}"
    texts = (slot for slot in loop.scope.slots if slot.role == "text" and "a" in slot.tags)
    if not table or not any(slot.pattern and slot.code == own for slot in texts):
        return None
    cells = {(row, 0): row.key for row in table.rows.values() if _is_named(row)}
    return Column(KEY, cells=cells) if cells else None


def may_be_excerpt(scope: Scope, slot: Slot) -> bool:
    """Whether it is a sentence or so of a search's result, which is no link and has the words."""
    if not (scope.outer and slot.mark and "a" not in slot.tags):
        return False
    lengths = [len(text.split()) for place, text in slot.values.items()]
    is_searched = all(scope.kind.words(place.visit) for place in scope.places)
    return is_searched and sum(lengths) >= FEWEST_EXCERPTED * len(lengths)


def make_excerpt(scope: Scope, slot: Slot) -> None:
    """Until a row's page is known, its content is what searches showed of it."""
    table = scope.table
    assert table
    content = table.column(CONTENT)
    for place, text in slot.values.items():
        if place.row and not place.row.born:
            content.cells.setdefault((place.row, 0), text)
    areas = [c for c in table.columns if c.fields and c.fields[0].kind == "textarea"]
    texts = ", ".join(f"{scope.variable}.{column.member}" for column in (*areas, content))
    slot.is_excerpt = True
    slot.say(f"excerpt([{texts}], words, {max(map(len, slot.values.values())) + 20})")


def _is_named(row: Row) -> bool:
    return any(map(str.isalpha, row.key)) and not any(map(str.isdigit, row.key))


def _text(row: Row, columns: list[Column], step: int) -> str:
    cells = (column.near(row, step) or "" for column in columns)
    return " ".join([row.key * _is_named(row), *cells]).lower()


def _finds(search: Search, row: Row, columns: list[Column]) -> bool:
    text = _text(row, columns, search.step)
    return all(word in text for word in search.words)


def _is_refuted(column: Column, table: Table, searches: list[Search]) -> bool:
    return any(
        row not in search.hits and row.is_alive(search.step) and _finds(search, row, [column])
        for search in searches
        if search.is_whole and (search.among or len(search.hits) < FULL_PAGE)
        for row in search.among or table.rows.values()
    )


def _missed(searches: list[Search], columns: list[Column]) -> list[tuple[Search, Row]]:
    return [(s, row) for s in searches for row in s.hits if not _finds(s, row, columns)]


def search_function(site: Site, name: str, loop: Loop, searches: list[Search]) -> str:
    """It reads each column that was not seen to be passed over. With no words it finds all."""
    table, label = loop.scope.table, None if key_as_label(loop) else label_of(loop)
    assert table
    texts = [c for c in table.columns if c.type == "text" and (c.is_shown or c.fields) and c.cells]
    open_ = [column for column in texts if not _is_refuted(column, table, searches)]
    columns = [label] if label else []
    listed = {column for slot in loop.scope.slots if slot.role == "text" for column in slot.columns}
    wordy = (c for c in open_ if _is_prose(c) or (c in listed and c.fields and _is_wordy(c)))
    columns += [column for column in wordy if column is not label and not loop.is_by_name]
    for column in open_:
        if len(_missed(searches, [*columns, column])) < len(_missed(searches, columns)):
            columns.append(column)
    is_of_pages = not table.keyed and _add_pages(site, loop, label)
    has_excerpt = any(slot.is_excerpt for slot in loop.scope.slots)
    if is_of_pages or has_excerpt or _missed(searches, columns):
        columns.append(_content(site, table, _missed(searches, columns)))
    head = f"def {name}(words: text) -> list[{table.name}]:\n"
    if is_of_pages or (label and label not in open_ and table.keyed):
        table.search = table.search or [column for column in columns if column.spare is None]
        return f"{head}    return {table.name}.search(words) if words else list({table.name})\n"
    members = [KEY] * any(map(_is_named, table.rows.values())) + [c.member for c in columns]
    cells = " ".join(f"{{r.{member}}}" for member in members)
    found = f'[r for r in {table.name} if all(w in f"{cells}".lower() for w in wanted)]'
    return f"{head}    wanted = words.lower().split()\n    return {found}\n"


def _is_wordy(column: Column) -> bool:
    return any(value != "yes" and any(map(str.isalpha, value)) for value in column.cells.values())


def _is_prose(column: Column) -> bool:
    """Free text, as against a choice, a number or a date."""
    values = [value for value in column.cells.values() if value]
    wordy = sum(sum(map(str.isalpha, value)) * 2 > len(value) for value in values)
    if column.fields:
        return not column.options and wordy * 2 >= len(values) and column.fields[0].kind != "email"
    return (
        wordy * 2 > len(values)
        and len(set(values)) * 2 > len(values) > 1
        and sum(map(len, values)) > 15 * len(values)
    )


def _lines(page: Page) -> Iterator[str]:
    pending = [page.main or page.body]
    while pending:
        node = pending.pop()
        if node.tag == "p" or node.text:
            yield " ".join(node.words().split())
        elif node.tag != "nav":
            pending += node.children[::-1]


def _own_texts(pages: dict[Row, Page]) -> dict[Row, str]:
    """Each page's main text, a block to a line, less what most of the pages say."""
    pieces = {row: dict.fromkeys(_lines(page)) for row, page in pages.items()}
    counts = Counter(text for texts in pieces.values() for text in texts)
    most = max(len(pages) // 2, 1)
    return {
        row: "\n".join(text for text in texts if counts[text] <= most)[:LONGEST_CONTENT]
        for row, texts in pieces.items()
    }


def _content(site: Site, table: Table, missed: list[tuple[Search, Row]]) -> Column:
    """A column with the text of each row's page, and the words that were seen to find it."""
    column, pages = table.column(CONTENT), dict[Row, Page]()
    for kind in sorted(site.kinds, key=lambda kind: len(kind.mode)):
        for visit in (
            kind.shown if kind.family and kind.family.table is table and not kind.is_absent else ()
        ):
            row = table.rows.get((site.families.row_key(visit.address) or "  ")[1])
            if row and visit.page and not row.born and not row.version(visit.step):
                pages.setdefault(row, visit.page)
    column.cells |= {(row, 0): text for row, text in _own_texts(pages).items()}
    for search, row in missed:
        if not row.born and not _finds(search, row, [column]):
            column.cells[row, 0] = " ".join([column.cells.get((row, 0), ""), *search.words]).strip()
    return column


def _add_pages(site: Site, loop: Loop, label: Column | None) -> bool:
    """Where results link to recorded pages, give every recorded page a row."""
    table, host = loop.scope.table, loop.scope.kind.path[0]
    link = next((s.column for s in loop.scope.slots if s.attribute == "href" and s.column), None)
    pages = {
        site.timeline.plain(visit.address): visit.page
        for visit in site.timeline.visits
        if visit.page and visit.exchange.method == "GET" and visit not in loop.scope.kind.visits
    }
    if not (table and link and label):
        return False
    rows = {linked(href, host): row for (row, _), href in link.cells.items() if "#" not in href}
    if not any(
        to and to._replace(query="") in pages
        for to in map(linked, link.cells.values(), [host] * len(link.cells))
    ):
        return False
    content = table.column(CONTENT)
    labelled = [row for row in table.rows.values() if label.first(row)] or [*table.rows.values()]
    labelled = [row for row in labelled if content.first(row)] or labelled
    flags = [column for column in table.columns if column.type in ("bool", "int")]
    plainest = min(labelled, key=lambda row: sum(bool(column.first(row)) for column in flags))
    own = {}
    for address, page in pages.items():
        if not (row := rows.get(address)):
            row = table.row(address)
            row.id = len(table.rows)
            for column in flags:
                column.cells[row, 0] = column.first(plainest)
            headings = [node.words().rstrip(" ¶#") for node in page.body.find("h1")]
            link.cells[row, 0], label.cells[row, 0] = (
                address.href(host),
                next(iter(headings), page.title),
            )
        own[row] = page
    content.cells |= {(row, 0): text for row, text in _own_texts(own).items()}
    return True
