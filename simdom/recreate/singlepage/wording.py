"""What each text and attribute of the merged tree says, in terms of rows, entries and counts."""

from collections import ChainMap

from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.singlepage.deciding import by_labels, in_own_column
from simdom.recreate.singlepage.filters import looked_up
from simdom.recreate.singlepage.mentions import Mentions, is_telling, squeezed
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
from simdom.recreate.singlepage.readings import (
    MOST_READ,
    Term,
    Terms,
    formatted,
    readings,
    spelt_out,
)
from simdom.recreate.singlepage.tables import OWNERS, Row
from simdom.recreate.singlepage.using import entry_name, is_typed
from simdom.recreate.widgets.differences import timeless

CONSTANT = 10  # is added to the rank of a cell that is the same in every row
_LABELS = ("button", "label", "th", "legend")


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
                terms |= formatted(table.cell(name), value, own_rank) if name != OWNERS else {}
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
        if rest and (labelled := by_labels(part, seen)):
            chosen, rest = dict.fromkeys(seen, labelled), {}
        if stored := in_own_column(part, rest):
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
            wording: [
                view for view in seen if spelt_out(wording, terms[view], is_url) == seen[view]
            ]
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
