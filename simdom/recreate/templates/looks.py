"""What a list held each time that it was seen, with its pages put together again."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from simdom.recreate.entities.parameters import OFFSET, PAGE, SIZE, asked
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Row
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.slots import Loop, Place

FEWEST_CUT = 3  # rows on a page that is taken to be full


@dataclass(eq=False)
class Look:
    """`within` is the row that the list belongs to. Unless it `is_whole`, there were more rows."""

    places: list[Place]
    asked: dict[str, str]
    within: Row | None
    step: int
    rows: tuple[Row, ...]
    is_whole: bool = True


class Paging(NamedTuple):
    """`number` is the parameter with the page's number, which starts at `first`, or its offset."""

    size: int
    number: str = ""
    first: int | None = None  # None for an offset
    size_parameter: str = ""

    def size_at(self, values: dict[str, str]) -> int:
        given = values.get(self.size_parameter, "")
        return int(given) if given.isdigit() and int(given) else self.size

    def start_at(self, values: dict[str, str]) -> int:
        given = values.get(self.number, "")
        if not given.isdigit():
            return 0
        pages = max(int(given) - (self.first or 0), 0)
        return pages if self.first is None else pages * self.size_at(values)

    @property
    def size_code(self) -> str:
        given = f"(max(int(parameter({literal(self.size_parameter)})) or 0, 0) or {self.size})"
        return given if self.size_parameter else str(self.size)

    @property
    def start_code(self) -> str:
        given = f"int(parameter({literal(self.number)})) or 0"
        pages = f"max(({given}) - 1, 0)" if self.first else f"max({given}, 0)"
        return (
            (pages if self.first is None else f"{pages} * {self.size_code}") if self.number else "0"
        )


def looks_at(site: Site, loop: Loop) -> list[Look]:
    """Those nearest to the moment first. A page that lacks the list for its query has it empty."""
    outer, values = loop.scope.outer, loop.slot.values
    assert outer
    family = outer.kind.family
    own = {family.mask.parameter if family else "", *(n for m in outer.kind.modes for n, _ in m)}
    own.discard(outer.kind.search)
    sides = {bool(place.visit.account) for place in values}
    places = [p for p in outer.places if p in values or bool(p.visit.account) in sides]
    return [
        Look(
            [place],
            {name: value for name, value in asked(place.address).items() if name not in own},
            place.row,
            place.visit.step,
            values.get(place, ()),
        )
        for place in sorted(places, key=lambda place: site.distance(place.visit))
    ]


def _rest(look: Look, *names: str) -> object:
    others = tuple(sorted(pair for pair in look.asked.items() if pair[0] not in names))
    return others, look.within, look.step, look.places[0].visit.account


def _numbers(looks: list[Look], name: str) -> list[int]:
    values = [look.asked[name] for look in looks if name in look.asked]
    return list(map(int, values)) if all(v.isdigit() and len(v) < 9 for v in values) else []


def find_paging(looks: list[Look], linked: set[str]) -> Paging | None:
    """`linked` are the parameters of the page's own links, which may not have been followed."""
    names = sorted({name for look in looks for name in look.asked} | linked)
    sizes = [name for name in names if SIZE.fullmatch(name) and _numbers(looks, name)]
    sizing = next(iter(sizes), "")
    if any(len(x.rows) > int(x.asked[sizing]) > 0 for x in looks if sizing in x.asked):
        sizing = ""
    usual = [look for look in looks if sizing not in look.asked]
    size = max((len(look.rows) for look in usual or looks), default=0)
    for name in (name for name in names if PAGE.fullmatch(name) or OFFSET.fullmatch(name)):
        later = [
            x for x in looks if x.rows and x.asked.get(name, "0").isdigit() and name in x.asked
        ]
        firsts = [look for look in looks if look.rows and look.asked.get(name, "0") == "0"]
        turned = [
            int(x.asked[name]) for x in later if not any(x.rows[0] == y.rows[0] for y in firsts)
        ]
        is_cut = any(sizing not in look.asked and int(look.asked[name]) in turned for look in later)
        if turned and size:
            first = None if OFFSET.fullmatch(name) else int(min(turned) != 1)
            return Paging(size if is_cut else max(size, 100), name, first, sizing)
    if sizing:
        cut = {_rest(look) for look in usual if len(look.rows) == size}
        is_cut = any(len(x.rows) > size and _rest(x, sizing) in cut for x in looks)
        return Paging(size if is_cut else max(size, *_numbers(looks, sizing)), "", None, sizing)
    return Paging(size) if _pushes_out(looks, size) else None


def _pushes_out(looks: list[Look], size: int) -> bool:
    """Whether new rows took the place of old ones, as in a list of the latest five."""
    earlier: dict[object, Look] = {}
    for look in sorted(looks, key=lambda look: look.step):
        before = earlier.setdefault((look.places[0].address, look.within), look)
        if len(before.rows) < size:
            earlier[look.places[0].address, look.within] = look
        elif len(look.rows) == size >= FEWEST_CUT and look.rows[0].born > before.step:
            last = before.rows[-1]
            if last not in look.rows and last.is_alive(look.step):
                return True
    return False


def joined(looks: list[Look], paging: Paging | None) -> list[Look]:
    """One look for all the pages of a list."""
    groups: dict[object, list[Look]] = defaultdict(list)
    own = (paging.number, paging.size_parameter) if paging else ()
    for look in looks:
        groups[_rest(look, *own)].append(look)
    whole = []
    for first, *others in groups.values():
        at: dict[int, Row] = {}
        length = None
        for look in (first, *others):
            start = paging.start_at(look.asked) if paging else 0
            at = dict(enumerate(look.rows, start)) | at if paging or look is first else at
            if not paging or len(look.rows) < paging.size_at(look.asked):
                length = start + len(look.rows) if length is None else length
        values = {name: value for name, value in first.asked.items() if name not in own}
        rows = tuple(dict.fromkeys(at[place] for place in sorted(at)))
        places = [place for look in (first, *others) for place in look.places]
        is_whole = length is not None and len(at) >= length
        whole.append(Look(places, values, first.within, first.step, rows, is_whole))
    return whole


Feature = Callable[[Look], Hashable]


def deciding(
    claims: dict[Look, dict[Hashable, bool]], features: dict[str, Feature]
) -> Iterable[str]:
    """The fewest features by which looks must be told apart for their claims to agree."""

    def clashes(names: list[str]) -> int:
        seen: dict[object, dict[Hashable, bool]] = defaultdict(dict)
        count = 0
        for look, own in claims.items():
            known = seen[tuple(features[name](look) for name in names)]
            count += sum(known.setdefault(claim, holds) != holds for claim, holds in own.items())
        return count

    chosen: list[str] = []
    left = clashes(chosen)
    while left and (others := [name for name in features if name not in chosen]):
        counts = {name: clashes([*chosen, name]) for name in others}
        best = min(others, key=lambda n: (counts[n], len({features[n](look) for look in claims})))
        if counts[best] >= left:
            break
        chosen, left = [*chosen, best], counts[best]
    return chosen
