"""What each text and attribute of the merged tree says, in terms of rows, entries and counts."""

import re
from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterator, MutableMapping
from itertools import islice, product
from typing import NamedTuple
from urllib.parse import quote

from simdom.recreate.entities.formats import formats_for
from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.singlepage.mentions import Mentions, is_telling, place_of, squeezed
from simdom.recreate.singlepage.model import (
    COVERED,
    WORDED,
    Field,
    Hole,
    Part,
    Variable,
    View,
    Wording,
)
from simdom.recreate.singlepage.queries import looked_up
from simdom.recreate.singlepage.records import OWNERS, Row, Table
from simdom.recreate.singlepage.using import entry_name, is_typed
from simdom.recreate.widgets.differences import timeless

MOST_READ, MOST_READINGS = 10, 24  # texts of one part that are read, and ways to read each
LONGEST_FORMATTED = 60
CONSTANT = 10  # is added to the rank of a cell that is the same in every row
_DAY = re.compile(r"\d{4}-\d\d-\d\d[T ]")
_LABELS = ("button", "label", "th", "legend")
_CASES = {"{}.title()": str.title, "{}.capitalize()": str.capitalize}


class Term(NamedTuple):
    """Of two terms with one value, that of the lower `rank` is the likelier."""

    value: str
    rank: float


Terms = MutableMapping[str, Term]


def expression(wording: Wording) -> str:
    codes = (
        quoted(piece)
        if isinstance(piece, str)
        else f"str({piece.code})"
        if _is_count(piece)
        else piece.code
        for piece in wording
    )
    return " + ".join(codes) or '""'


def _is_count(hole: Hole) -> bool:
    return (
        hole.code.startswith("len(")
        or hole.code.endswith(("_start", "_end", "_ticked"))
        and "." not in hole.code
    )


def readings(text: str, terms: Terms, is_url: bool = False) -> Iterator[Wording]:
    """Ways to put the text together from terms: the longest values first, and then with fewer."""
    found: dict[str, list[str]] = defaultdict(list)
    for code, term in terms.items():
        value = quote(term.value, "") if is_url and term.value != text else term.value
        if place_of(value, text) >= 0:
            found[value].append(code)
    cuts = []
    for values in (found, filter(is_telling, found)):
        pieces: list[str | tuple[str, ...]] = [text]
        for value in sorted(values, key=len, reverse=True):
            codes = tuple(sorted(found[value], key=lambda code: terms[code].rank)[:4])
            pieces = [new for piece in pieces for new in _cut(piece, value, codes)]
        cuts.append(tuple(pieces))
    for cut in dict.fromkeys(cuts):
        choices = [[p] if isinstance(p, str) else [*map(Hole, p[1:]), p[0]] for p in cut]
        yield from map(_joined, islice(product(*choices), MOST_READINGS))


def _cut(
    piece: str | tuple[str, ...], value: str, codes: tuple[str, ...]
) -> list[str | tuple[str, ...]]:
    if not isinstance(piece, str) or (at := place_of(value, piece)) < 0:
        return [piece] if piece else []
    rest = _cut(piece[at + len(value) :], value, codes)
    return [*[piece[:at]] * bool(at), (value, *codes), *rest]


def _joined(pieces: tuple[str | Hole, ...]) -> Wording:
    result: list[str | Hole] = []
    for piece in pieces:
        if isinstance(piece, str) and result and isinstance(result[-1], str):
            result[-1] += piece
        else:
            result.append(piece)
    return tuple(result)


def _said(wording: Wording, terms: Terms, is_url: bool) -> str | None:
    values = []
    for number, piece in enumerate(wording):
        try:
            value = terms[piece.code].value if isinstance(piece, Hole) else piece
        except KeyError:
            return None
        values.append(quote(value, "") if is_url and number and isinstance(piece, Hole) else value)
    return squeezed("".join(values))


class Wordings:
    """Gives each part its `wordings`, and a variable wherever it has several."""

    def __init__(self, root: Part, mentions: Mentions, choosers: set[Part]) -> None:
        self._mentions, self._choosers = mentions, choosers
        self._of_rows: dict[tuple[Row, object, bool], Terms] = {}
        self._of_views: dict[View, Terms] = {}
        for part in root.walk():
            seen = {v: node for v, node in part.seen.items() if COVERED not in node.attributes}
            if not part.tag:
                self._explain(part, "", {view: node.text for view, node in seen.items()})
            for name in {name for node in seen.values() for name in node.attributes} & {*WORDED}:
                self._explain(part, name, {view: node.get(name) for view, node in seen.items()})

    def of_row(self, row: Row, moment: int, is_item: bool = False) -> Terms:
        table, cells = row.table, row.at(moment)
        others = (t.rows.get(cells.get(name, "")) for name, t in table.references.items())
        version = id(cells), *(id(other.at(moment)) for other in others if other)
        if (row, version, is_item) not in self._of_rows:
            rank, terms = 1.0 - is_item, {f"{table.variable}.key": Term(row.key, 0.9 - is_item)}
            for name, value in cells.items():
                if not table.key_field and len({each[name] for each in row.versions}) == 1:
                    continue
                own_rank = rank + 3 * (name in table.copies)
                own_rank += CONSTANT * (name in table.constants)
                terms |= _formatted(table.cell(name), value, own_rank) if name != OWNERS else {}
                if (other := table.references.get(name)) and value in other.rows:
                    for own, cell in other.rows[value].at(moment).items():
                        code = looked_up(other, other.columns[own], "key", table.cell(name))
                        terms[code] = Term(squeezed(cell), rank + 2)
            self._of_rows[row, version, is_item] = terms
        return self._of_rows[row, version, is_item]

    def of_view(self, view: View) -> Terms:
        if view not in self._of_views:
            scene = view.scene
            terms = {code: Term(count, 0.8) for code, count in scene.counts.items()}
            for call, entries, rank in (("entry", scene.entries, 3), ("sent_entry", scene.sent, 4)):
                for field, value in entries.items():
                    is_guest = next(iter(field.part.seen)).scene.is_guest
                    if (
                        is_telling(value)
                        and not is_guest
                        and field.part.model.get("type") != "password"
                    ):
                        terms[f'{call}({entry_name(field.part)}, "")'] = Term(squeezed(value), rank)
            rows = (
                self.of_row(row, scene.moment, row in view.rows) for row in view.context.values()
            )
            self._of_views[view] = ChainMap(*filter(None, rows), terms)
        return self._of_views[view]

    def _with_named_rows(self, view: View, text: str) -> Terms:
        """A text may also name a row that it is not about, and must then follow its changes."""
        named = (m for m in self._mentions.in_text(text) if m.names_row and m.row.table.is_written)
        terms = {}
        for row, name, _, _ in named:
            code = looked_up(row.table, row.table.columns[name], "key", quoted(row.key))
            terms[code] = Term(squeezed(row.at(view.scene.moment).get(name, "")), 6)
        return ChainMap(self.of_view(view), terms) if terms else self.of_view(view)

    def _explain(self, part: Part, aspect: str, texts: dict[View, str]) -> None:
        texts = self._without_entries(part, aspect, texts)
        seen = {view: squeezed(text) for view, text in texts.items()}
        first = next(iter(texts.items()), None)
        if not first:
            part.wordings[aspect] = [()]
            return
        if len(set(map(timeless, set(seen.values())))) == 1 and not self._may_vary(*first):
            part.wordings[aspect] = [(first[1],) * bool(first[1])]
            return
        terms = {view: self._with_named_rows(view, text) for view, text in seen.items()}
        chosen = self._covering(seen, terms, part, aspect)
        if (
            len(set(seen.values())) == 1
            and len(set(chosen.values())) + (len(chosen) < len(seen)) > 1
        ):
            chosen = {}  # a text that never changes owes nothing to terms that come and go
        rest = {view: text for view, text in seen.items() if view not in chosen}
        if rest and (labelled := _by_labels(part, seen)):
            chosen, rest = dict.fromkeys(seen, labelled), {}
        if stored := _in_own_column(part, rest):
            chosen, rest = chosen | dict.fromkeys(rest, stored), {}
        spelt = {timeless(text): texts[view] for view, text in reversed(rest.items())}
        chosen |= {view: (spelt[timeless(text)],) * bool(text) for view, text in rest.items()}
        wordings = part.wordings[aspect] = list(dict.fromkeys(chosen[view] for view in seen))
        if len(wordings) > 1:
            numbers = {wording: number for number, wording in enumerate(wordings)}
            part.variables[aspect] = Variable(part, aspect, {v: numbers[chosen[v]] for v in seen})

    def _names_row(self, term: Term) -> bool:
        found = self._mentions.exact(term.value)
        return not found or any(each.names_row for each in found)

    def _may_vary(self, view: View, text: str) -> bool:
        terms = self._with_named_rows(view, text).values()
        return any(
            t.value and t.value in text and (t.value == text or is_telling(t.value)) for t in terms
        )

    def _without_entries(self, part: Part, aspect: str, texts: dict[View, str]) -> dict[View, str]:
        """Once a field has an entry, it shows that. So does the text of a list of options."""
        if aspect not in ("", "value"):
            return texts
        own = [part] * is_typed(part.model) * (aspect == "value")
        holders = [each for each in part.above()[:6] if each in self._choosers and not aspect]
        chosen = (f.part for view in texts for f in view.scene.entries if f.part in self._choosers)
        for field in dict.fromkeys([*holders, *chosen, *own]):
            rows = {view: view.row if field.table else None for view in texts}
            entries = {view: view.scene.entries.get(Field(field, rows[view])) for view in texts}
            given = {view: entry for view, entry in entries.items() if entry is not None}
            agrees = bool(given) and all(texts[view] == entry for view, entry in given.items())
            is_its = field in holders or len(given) < len(texts) > 1 < len(set(texts.values()))
            is_first = field in holders and not given and _first_text(field) is part
            if field in own or is_first or (agrees and is_its):
                part.echoes[aspect] = field
                return {view: text for view, text in texts.items() if view not in given}
        return texts

    def _covering(
        self, seen: dict[View, str], terms: dict[View, Terms], part: Part, aspect: str
    ) -> dict[View, Wording]:
        """The wordings with terms that say the most of the texts, and the views that each fits."""
        chosen: dict[View, Wording] = {}
        is_url, is_value = aspect in ("href", "src"), aspect == "value"
        is_label = not is_url and any(each.tag in _LABELS for each in part.above()[:3])
        examples = list({text: view for view, text in reversed(seen.items()) if text}.values())[
            ::-1
        ]
        examples = examples[: MOST_READ // 2] + examples[MOST_READ // 2 :][-MOST_READ // 2 :]
        found = (readings(seen[view], terms[view], is_url) for view in examples)
        fits = {
            wording: [view for view in seen if _said(wording, terms[view], is_url) == seen[view]]
            for wording in dict.fromkeys(each for some in found for each in some)
            if any(isinstance(piece, Hole) for piece in wording)
        }

        def worth(wording: Wording) -> tuple[int, int, int, float]:
            views = [view for view in fits[wording] if view not in chosen]
            holes = [piece.code for piece in wording if isinstance(piece, Hole)]
            if not views:
                return 0, 0, 0, 0
            for code in holes:
                values = {terms[view][code].value for view in fits[wording]}
                first = terms[fits[wording][0]][code]
                is_shared = first.rank >= CONSTANT or (is_label and not self._names_row(first))
                if len(values) == 1 and is_shared and not is_value:
                    return 0, 0, 0, 0
                is_whole = len(wording) == 1 and len(fits[wording]) == len(seen) and "." in code
                is_whole = is_whole and (is_value or len(min(values)) > 1)
                is_key = is_url and code.endswith(".key") and len(fits[wording]) == len(seen)
                if not (len(values) > 1 or any(map(is_telling, values)) or is_whole or is_key):
                    return 0, 0, 0, 0
            ranks = sum(terms[view][code].rank for view in views[:1] for code in holes)
            spelt = sum(len(piece) for piece in wording if isinstance(piece, str))
            return len({seen[view] for view in views}), len(views), -spelt, -ranks

        fits = {wording: views for wording, views in fits.items() if worth(wording)[0]}
        while (best := max(fits, key=worth, default=None)) and worth(best)[0]:
            chosen |= {view: best for view in fits.pop(best) if view not in chosen}
        return chosen


def _first_text(part: Part) -> Part | None:
    return next((each for each in part.walk() if not each.tag), None)


def _formatted(code: str, value: str, rank: float) -> Terms:
    value = squeezed(value)
    terms = {code: Term(value, rank)}
    if not value or len(value) > LONGEST_FORMATTED:
        return terms
    code, value = (f"{code}[:10]", value[:10]) if _DAY.match(value) else (code, value)
    formats = {each.code: each.show for each in formats_for([value], {})} | _CASES
    for spelt, show in formats.items():
        terms.setdefault(spelt.replace("{}", code), Term(show(value), rank + 0.5))
    return terms


def table_round(part: Part, views: list[View]) -> Table | None:
    """The table of the row that it is in, or else of the one that all these views are about."""
    if part.is_in_row:
        return part.table
    tables = [
        t
        for t in views[0].scene.subjects
        if t.key_field and all(t in v.scene.subjects for v in views)
    ]
    return max(tables, key=lambda t: len({v.scene.subjects[t] for v in views}), default=None)


def deciding_field(
    table: Table, values: dict[View, object]
) -> tuple[str, dict[str, object]] | None:
    """A field with few values that decides these, and what each of its values gives."""
    cells = {
        (view.context[table], id(c := view.context[table].at(view.scene.moment)), value): c
        for view, value in values.items()
    }
    best = None
    for name in table.columns:
        found = {(row, own[name], value) for (row, _, value), own in cells.items()}
        mapping = {cell: value for _, cell, value in sorted(found, key=lambda each: each[1])}
        if any(mapping[cell] != value for _, cell, value in found) or name == OWNERS:
            continue
        rows = Counter(row for row, _ in {(row, value) for row, _, value in found})
        is_few = 2 * len({r.versions[0][name] for r in table.rows.values()}) <= len(table.rows)
        is_flag = mapping.keys() <= {"true", "false"}
        is_seen_to_change = max(rows.values()) > 1 and (is_few or is_flag)
        support = Counter(value for _, value in {(row, value) for row, _, value in found})
        is_supported = 2 * len(mapping) <= len(rows) and (
            min(support.values()) > 1 or len(rows) > 5
        )
        if len(support) > 1 and (is_seen_to_change or is_supported):
            best = (name, mapping) if not best or len(mapping) < len(best[1]) else best
    return best


def _by_labels(part: Part, seen: dict[View, str]) -> Wording | None:
    table = table_round(part, list(seen))
    if not table or not (found := deciding_field(table, dict(seen))):
        return None
    name, labels = found[0], {value: str(label) for value, label in found[1].items()}
    if not part.tag:
        table.labels.setdefault(name, labels)
    pairs = ", ".join(f"{quoted(value)}: {quoted(label)}" for value, label in labels.items())
    return (Hole(f"{{{pairs}}}.get({table.cell(name)}, {table.cell(name)})"),)


def _in_own_column(part: Part, rest: dict[View, str]) -> Wording | None:
    """Texts that differ from row to row, and that the JSON does not explain, are kept with them."""
    table = table_round(part, list(rest)) if len(set(rest.values())) > 1 else None
    if not table:
        return None
    texts: dict[Row, Counter[str]] = defaultdict(Counter)
    for view, text in rest.items():
        texts[view.context[table]][text] += 1
    firsts = {row: next(iter(own)) for row, own in texts.items()}
    unsteady = sum(
        len({re.sub(r"\d+", "", timeless(t)) for t in own}) > 1
        for row, own in texts.items()
        if len(row.versions) == 1
    )
    if (
        len(set(firsts.values())) < 2
        or (unsteady and len(set(firsts.values())) * 2 <= len(firsts))
        or unsteady * 2 >= len(texts)
    ):
        return None
    name = table.add_own(f"{(part if part.tag else part.above()[1]).tag} text", firsts, "")
    return (Hole(f"{table.variable}.{name}"),)
