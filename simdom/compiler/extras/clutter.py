"""Which blocks of clutter an episode has, and the subroutines that lay them out."""

from collections import defaultdict
from functools import cache

from simdom.compiler.assembly import Label
from simdom.compiler.extras import markup, related, survey
from simdom.compiler.extras.markup import KINDS, VARIANTS, Zone
from simdom.compiler.extras.partials import Subroutines, fragment_of, lay_out_fragment
from simdom.compiler.extras.vocabulary import Vocabulary, shuffled
from simdom.compiler.language.coder import CHANGES, Coder
from simdom.compiler.language.expressions import expand
from simdom.compiler.language.type_rules import ANY, INT, TEXT, list_of
from simdom.compiler.pages.routes import Pages, split_pattern
from simdom.compiler.pages.segments import Node
from simdom.compiler.unit import Value, Variable, episode_word
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.machine import WHOLE
from simdom.engine.state.values import EMPTY_LIST
from simdom.pack.model import Pack
from simdom.pack.trees import tree

# The median of 52 real pages, and and the spread of their middle half, in percent of it.
REAL_PAGE = survey.Size(characters=13_200, controls=80)
PERCENTS = [65, 80, 90, 100, 100, 110, 125, 150]
LEAST = survey.Size(characters=3000, controls=15)  # for a site whose pages are large already
RELATED = survey.Size(characters=450, controls=related.SHOWN)
ECHOED = 6  # of a page's controls
PLAN = f"""
    _scale = {PERCENTS}[noise(_design, 0) % {len(PERCENTS)}]
    _text = max({REAL_PAGE.characters} * _scale // 100 - _own_text, {LEAST.characters})
    _links = max({REAL_PAGE.controls} * _scale // 100 - _own_links, {LEAST.controls})
    _text, _links = _text * _clutter // {WHOLE}, _links * _clutter // {WHOLE}
    _order = sorted(range(len(_kinds)), key=lambda _i: _rounds[_i] * 2**31 + noise(_design, 3, _i))
    _chosen: list[int] = []
    for _i in _order:
        _kind = _kinds[_i]
        _fits = _texts[_kind] <= 2 * _text and _controls[_kind] <= max(2 * _links, 0)
        if noise(_design, 4, _i) % {WHOLE} < _clutter if _rounds[_i] == 0 else _fits:
            _variant = (noise(_design, 5, _kind) + _rounds[_i]) % {VARIANTS}
            _chosen.append(_kind * {VARIANTS} + _variant)
            _text, _links = _text - _texts[_kind], _links - _controls[_kind]
    _chosen = sorted(_chosen, key=lambda _n: noise(_design, 6, _n))
    _zones = [_places[_n // {VARIANTS}][noise(_design, 7, _n) % 2] for _n in _chosen]
    [[_n for _n, _z in zip(_chosen, _zones) if _z == _zone] for _zone in range({len(Zone)})]
"""


def free_prefix(pack: Pack) -> str:
    """A folder in which the site has nothing."""
    used = {split_pattern(route.pattern.text)[1][0] for route in pack.site.routes}
    name = "pages"
    while name in used:
        name += "-more"
    return f"/{name}/"


def metered_tasks(pack: Pack) -> list[int]:
    """Those whose pack caps the bytes that they read, which clutter would use up."""
    layers = [pack.guardrails, *(task.guardrails for task in pack.tasks.values())]
    capped = [bool(layer.budget and layer.budget.bytes_read) for layer in layers]
    return [number for number, is_capped in enumerate(capped) if is_capped or capped[0]]


def _chooser(blocks: dict[int, str]) -> str:
    """Markup that shows block `_n`, which it finds by halving."""
    numbers = sorted(blocks)
    if len(numbers) == 1:
        return blocks[numbers[0]]
    middle = numbers[len(numbers) // 2]
    low, high = ({n: blocks[n] for n in numbers if (n < middle) == side} for side in (True, False))
    return markup.tag("template", _chooser(low), s_if=f"_n < {middle}") + markup.tag(
        "template", _chooser(high), s_else=""
    )


class Clutter:
    def __init__(
        self, pages: Pages, plain: Pack, words: Vocabulary, subroutines: Subroutines
    ) -> None:
        self.pages, self.plain, self.words, self.subroutines = pages, plain, words, subroutines
        self.unit = unit = pages.unit
        self.places = markup.Destinations(free_prefix(unit.pack))
        self.blocks = [markup.block(words, self.places, n) for n in range(len(KINDS) * VARIANTS)]
        self.offers = {file: self.offers_for(page) for file, page in plain.pages.items()}
        self.other_offers = self.offers_for(None)
        self.nodes: dict[str | None, list[Node]] = defaultdict(list)  # of each host's pages
        titles, first_page = unit.heap.value([*self.places.numbers]), unit.heap.text("/")
        unit.variables["_clutter_titles"] = unit.add_variable(list_of(TEXT), titles)
        self.origin = unit.variables["_clutter_origin"] = unit.add_variable(TEXT, first_page)
        self.origin_entry = unit.variables["_clutter_origin_entry"] = unit.add_variable(INT, 0)
        unit.variables["_clutter_task"] = Variable(episode_word("task"), INT, writable=False)
        self.plan = unit.add_variable(list_of(list_of(INT)), EMPTY_LIST)
        self.arguments = {
            name: Value(unit.assembly.new_register(), kind)
            for name, kind in (("_blocks", list_of(INT)), ("_host", INT), ("_offers", list_of(INT)))
        }
        self.listing = cache(lambda host: related.listing_of(unit, host, self.nodes[host]))
        self.related: dict[str | None, related.Related] = {}

    def offers_for(self, page: tree.Page | None) -> list[int]:
        """Promotions that echo a page's controls, its buttons first."""
        words, salt = self.words, page.file if page else ""
        buttons, links = (
            shuffled(survey.control_names(page, (role,)) if page else (), salt)
            for role in ("button", "link")
        )
        names = [
            name for name in buttons + links if len(name) <= 24 and any(map(str.isalpha, name))
        ]
        titles = (
            words.apart(shuffled(words.offers, name)[0].format(name))
            for name in (names + words.topics[:2])[: min(max(len(names), 2), ECHOED)]
        )
        return [*map(self.places.number, titles)]

    def begin_page(self, c: Coder, page: tree.Page) -> None:
        """The first page of an episode draws the plan."""
        drawn = Label()
        c.emit(Op.JUMP_IF, c.load(self.plan).register, c=drawn)
        self.subroutines.call(c, self.draw_plan)
        c.mark(drawn)
        if page.file in self.offers:
            c.emit(Op.STORE, self.origin.offset, expand(c, "_url.split('#')[0]").register)
            c.emit(Op.STORE, self.origin_entry.offset, expand(c, "_clutter_entry").register)

    def show(self, c: Coder, zone: Zone, page: tree.Page, host: str | None, depth: int) -> None:
        hosts = self.unit.pack.site.hosts
        given = {
            "_blocks": c.op(Op.ITEM, ANY, c.load(self.plan), zone),
            "_host": c.word(hosts.index(host) % VARIANTS if host in hosts else 0),
            "_offers": c.pack(self.offers.get(page.file, self.other_offers)),
        }
        none = Label()
        if zone == Zone.AFTER_CONTENT:
            self.subroutines.call(c, self.related_items, host, depth)
        if zone == Zone.TOP:
            self.subroutines.call(c, self.stylesheet)
        c.emit(Op.JUMP_UNLESS, given["_blocks"].register, c=none)
        for name, value in given.items():
            c.move(self.arguments[name].register, value)
        kinds = tuple(
            n for n, kind in enumerate(KINDS) if is_outer(kind.zones[0]) == is_outer(zone)
        )
        self.subroutines.call(c, self.some_blocks, kinds, depth)
        c.mark(none)

    def is_shown(self) -> str:
        """An expression: whether this document has clutter. A frame's has none."""
        metered = metered_tasks(self.unit.pack)
        return "_clutter and not _clutter_frame" + f" and _clutter_task not in {metered}" * bool(
            metered
        )

    def draw_plan(self, c: Coder) -> None:
        # Of two variants, one with bullets and one without.
        pairs = zip(self.blocks[::VARIANTS], self.blocks[VARIANTS - 1 :: VARIANTS], strict=True)
        sizes = [survey.size_of(fragment_of("".join(pair)).root) for pair in pairs]
        own, slots = survey.usual_size(self.plain), []
        for number, kind in enumerate(KINDS):
            slots += [(number, turn) for turn in kind.rounds]
        has_related = any(self.listing(host) for host in self.nodes)
        own_text, own_links = (
            round(a + b * has_related) for a, b in zip(own, RELATED, strict=True)
        )
        figures = {
            "_kinds": [number for number, _ in slots],
            "_rounds": [turn for _, turn in slots],
            "_texts": [round(size.characters / 2) for size in sizes],
            "_controls": [round(size.controls / 2) for size in sizes],
        }
        given = {name: c.pack(items, list_of(INT)) for name, items in figures.items()}
        places = self.unit.heap.value([[kind.zones[0], kind.zones[-1]] for kind in KINDS])
        given["_places"] = c.word(places, list_of(list_of(INT)))
        with c.having(allowed=CHANGES):
            plan = expand(
                c, PLAN, _own_text=c.word(own_text), _own_links=c.word(own_links), **given
            )
        c.emit(Op.STORE, self.plan.offset, plan.register)

    def stylesheet(self, c: Coder) -> None:
        lay_out_fragment(self.pages, c, markup.STYLE, 1)

    def some_blocks(self, c: Coder, kinds: tuple[int, ...], depth: int) -> None:
        blocks = {n: block for n, block in enumerate(self.blocks) if n // VARIANTS in kinds}
        c.names |= self.arguments
        moved = f"_block - _block % {VARIANTS} + (_block + _host) % {VARIANTS}"
        permuted = f"_n = {moved} if _host else _block"  # so that each host has its own variants
        chosen = markup.tag("template", _chooser(blocks), s_let=permuted)
        loop = markup.tag("template", chosen, s_for="_block in _blocks")
        lay_out_fragment(self.pages, c, loop, depth)

    def related_items(self, c: Coder, host: str | None, depth: int) -> None:
        if listing := self.listing(host):
            if host not in self.related:
                self.related[host] = related.Related(self.pages, listing, self.words)
            self.related[host].lay_out(c, depth)


def is_outer(zone: Zone) -> bool:
    return zone in (Zone.TOP, Zone.BOTTOM)
