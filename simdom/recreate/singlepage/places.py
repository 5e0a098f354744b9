"""Which parts of an address name a row, and so which addresses share a route."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from simdom.recreate.evidence.addresses import Address, linked
from simdom.recreate.evidence.names import Names, singular
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.singlepage.mentions import Mention, Mentions
from simdom.recreate.singlepage.model import LOOP, Place, Scene, Tree
from simdom.recreate.singlepage.tables import Row, Table

Key = tuple[Table, str]  # a table, and the field by which an address finds its row
_VIEWING = re.compile(r"(?i)_?(page|per_?page|offset|limit|start|size|sort|order)\w*")
_NUMBERED = re.compile(r"\d+|(?=.*\d)[\w-]{8,}")


class Places:
    """Gives each scene its place and its bound rows. `places` are those with a scene."""

    def __init__(self, scenes: list[Scene], mentions: Mentions, names: Names) -> None:
        self._mentions = mentions
        self._known: dict[object, Place] = {}
        self._keys: dict[object, Key] = {}  # by what stands before a part, or a parameter's name
        self._listed: dict[Address, Table | None] = {}  # what each one's largest list shows
        self._evidence: dict[Address, Counter[Row]] = defaultdict(Counter)
        for scene in scenes:
            self._note_rows(scene)
        addresses = list(self._evidence)
        for depth in range(max(len(address.parts) for address in addresses)):
            spots = ((self._form(a)[:depth], a, a.parts[depth:]) for a in addresses)
            self._vote((spot, a, rest[0], spot[-1:]) for spot, a, rest in spots if rest)
        self._vote(
            ((self._form(address), name), address, value, (name,))
            for address in addresses
            for name, value in address.parameters.items()
            if not _VIEWING.fullmatch(name)
        )
        for scene in scenes:
            scene.place, scene.bound = self.locate(scene.address)
            scene.place.scenes.append(scene)
        self.places = [place for place in self._known.values() if place.scenes]
        for place in self.places:
            place.name = names.new(_hint(place), "page")

    def _note_rows(self, scene: Scene) -> None:
        """A row's page shows it outside any list, and its item leads there."""
        evidence, tree = self._evidence[scene.address], scene.tree
        if scene.is_loaded:
            loop = max(tree.tables, key=lambda each: len(list(each.walk())), default=None)
            self._listed.setdefault(scene.address, tree.tables[loop] if loop else None)
            texts = (node.text or node.get("value") for node in _outside_lists(tree.body))
            found = (each for text in texts if text for each in self._mentions.in_text(text))
            evidence.update({each.row for each in found if each.names_row})
            for item, row in tree.rows.items():
                for link in item.find("a"):
                    if to := linked(link.get("href"), scene.address.host):
                        self._evidence[to][row] += 2
        if (act := scene.cause) and scene.is_loaded:
            evidence.update(2 * rows_round(act.before.tree, act.target))

    def _vote(self, spots: Iterator[tuple[object, Address, str, tuple[str | int, ...]]]) -> None:
        """Words whose pages list different tables name pages, though they may name rows too."""
        votes: dict[object, Counter[Key]] = defaultdict(Counter)
        listed: dict[object, dict[str, Table | None]] = defaultdict(dict)
        for spot, address, value, before in spots:
            last = [part for part in address.parts if part][-1:]
            if self._naming(value) and value in (*last, *address.parameters.values()):
                listed[spot][value] = listed[spot].get(value) or self._listed.get(address)
            for each in self._naming(value):
                table, seen = each.row.table, self._evidence[address][each.row]
                is_key, is_numbered = each.field == table.key_field, _NUMBERED.fullmatch(value)
                is_named = any(table.noun in singular(str(word).lower()) for word in before)
                if seen > 1 or (is_numbered and (is_named or seen)):
                    votes[spot][table, each.field] += min(seen, 3) + 2 * is_named + is_key
        for spot, counts in votes.items():
            is_varied = len(set(listed[spot].values()) - {None}) > 1
            if not is_varied or all(map(_NUMBERED.fullmatch, listed[spot])):
                self._keys[spot] = counts.most_common(1)[0][0]

    def _naming(self, value: str) -> list[Mention]:
        found = self._mentions.exact(value)
        return [each for each in found if each.field == each.row.table.key_field or each.names_row]

    def _row(self, spot: object, value: str) -> Row | None:
        key = self._keys.get(spot)
        return next((m.row for m in self._naming(value) if (m.row.table, m.field) == key), None)

    def _form(self, address: Address) -> tuple[str | int, ...]:
        form: tuple[str | int, ...] = ()
        for number, part in enumerate(address.parts):
            form += (number if self._row(form, part) else part,)
        return form

    def locate(self, address: Address) -> tuple[Place, dict[Table, Row]]:
        form = self._form(address)
        place = self._known.setdefault((address.host, form), Place(address.host, form))
        given: list[tuple[str | int, object, str]] = [
            (part, form[:part], address.parts[part]) for part in form if isinstance(part, int)
        ]
        given += [(name, (form, name), value) for name, value in address.parameters.items()]
        bound = {}
        for parameter, spot, value in given:
            if row := self._row(spot, value):
                place.keys[parameter], bound[row.table] = self._keys[spot], row
        return place, bound


def rows_round(tree: Tree, target: Node) -> list[Row]:
    return [row for item, row in tree.rows.items() if target in item.walk()]


def _outside_lists(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children if node.tag != LOOP else ():
        yield from _outside_lists(child)


def _hint(place: Place) -> str:
    words = [
        part if isinstance(part, str) else place.keys[part][0].noun
        for part in place.parts
        if part not in ("", "-")
    ]
    return (
        " ".join(
            w for w, next_ in zip(words, [*words[1:], ""], strict=False) if singular(w) != next_
        )
        or "home"
    )
