"""The markup of clutter: kinds of block, each in several variants."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from html import escape
from itertools import cycle, islice
from typing import NamedTuple

from simdom.compiler.extras.vocabulary import UNSPACED, Vocabulary, shuffled

VARIANTS = 8
BLOCK_CLASS = "u-x7k"  # bland, as the html view shows it, and unlikely to be a site's own
ICON = '<svg viewBox="0 0 8 8" aria-hidden="true"><circle cx="4" cy="4" r="3"></circle></svg>'
# A block's tree is worked out once for all pages, so their styles must not reach it. An important
# rule in a layer beats any that is in none. The longhands are those that simdom itself reads.
_RULES = {
    "&,& *,&::before,&::after,& ::before,& ::after,& ::marker": (
        "all:revert;display:revert;visibility:revert;content-visibility:revert;float:revert;"
        "position:revert;text-transform:revert;white-space:revert;list-style-type:revert;"
        "content:revert"
    ),
    "&": (
        "text-transform:none;white-space:normal;clear:both;grid-column:1/-1;flex:none;width:100%;"
        "box-sizing:border-box;margin:.5rem 0;padding:0 max(1rem,50% - 36rem);font-size:.85rem"
    ),
    ":has(>&)": "flex-wrap:wrap",  # or in a row of flex items, blocks would squeeze the content out
    "& .across": "display:flex;flex-wrap:wrap;gap:.25rem 2rem",
    "&.bare li": "list-style-type:none",
    "& .across>article": "flex:1 1 12rem",
    "& a": "color:inherit",
    "& img": "display:inline-block;width:4rem;height:2rem;overflow:clip;background:#8883",
    "& svg": "width:1rem;height:1rem",
    "& [data-href]": "cursor:pointer",
}
_SHEET = "".join(f"{selector}{{{rules};}}" for selector, rules in _RULES.items())
STYLE = f"<style>@layer{{{_SHEET}}}</style>".replace("&", f".{BLOCK_CLASS}").replace(
    ";", "!important;"
)


class Zone(IntEnum):
    """Where on a page a block stands."""

    TOP = 0
    BEFORE_CONTENT = 1
    AFTER_CONTENT = 2
    BOTTOM = 3


def text(plain: str) -> str:
    """For a template, in which it must not open a hole."""
    return escape(plain).replace("{", "&#123;")


def tag(name: str, *inside: str, **attributes: str) -> str:
    spelt = (f' {key.strip("_").replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name}{''.join(spelt)}>{''.join(inside)}</{name}>"


class Destinations:
    """The titles of the pages that clutter leads to. Each is found by its number."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.numbers: dict[str, int] = {}

    def number(self, title: str) -> int:
        return self.numbers.setdefault(title, len(self.numbers))

    def address(self, title: str) -> str:
        return f"{self.prefix}{self.number(title)}"


class Writer:
    """One variant of one kind of block, with its own order of the words."""

    def __init__(self, words: Vocabulary, places: Destinations, kind: str, variant: int) -> None:
        self.words, self.places, self.variant = words, places, variant
        self.salt = f"{kind} {variant}"
        longer = [form.format(topic) for form in words.forms for topic in words.topics]
        pairs = zip(self.each(words.topics), self.each(longer), strict=True)
        self.topics = (words.apart(topic) for pair in pairs for topic in pair)
        self.sections, self.pictures = self.each(words.sections), self.each(words.pictures)
        self.sentences = self.each(words.sentences)

    def each(self, texts: list[str]) -> Iterator[str]:
        return cycle(shuffled(texts, self.salt))

    def section(self) -> str:
        return text(self.words.apart(next(self.sections)))

    def prose(self, count: int) -> str:
        space = "" if self.words.language in UNSPACED else " "
        return text(space.join(islice(self.sentences, count)))

    def image(self, is_named: bool = True) -> str:
        name = next(self.pictures)
        alt = f' alt="{text(self.words.apart(name))}"' if is_named else ""
        return f'<img src="/media/{self.words.pictures.index(name)}.jpg"{alt}>'

    def link(self, inside: str = "") -> str:
        topic = next(self.topics)
        return tag("a", inside or text(topic), href=self.places.address(topic))

    def clickable(self, name: str, before: str = "", after: str = "") -> str:
        """It has no role, and only a script makes it lead anywhere."""
        topic = next(self.topics)
        inside = before, tag("span", text(topic)), after
        return tag(name, *inside, data_href=self.places.address(topic))

    def links(self, count: int, **attributes: str) -> str:
        return tag("ul", *(tag("li", self.link()) for _ in range(count)), **attributes)

    def landmark(self, name: str, *inside: str) -> str:
        """Half of the variants use a bare `div`."""
        if self.variant % 2:
            return tag("div", *inside)
        return tag(name, *inside, aria_label=self.section())

    def icons(self) -> str:
        addresses = (self.places.address(topic) for topic in islice(self.topics, 2))
        buttons = (tag("button", ICON, type="button", data_href=to) for to in addresses)
        return tag("div", self.image(), *buttons, self.clickable("p"), class_="across")

    def social(self) -> str:
        icons = (self.link(ICON if self.variant % 3 else self.image(False)) for _ in range(4))
        return tag("ul", *(tag("li", icon) for icon in icons), class_="across")

    def bar(self) -> str:
        return self.landmark("nav", self.links(5, class_="across"))

    def menu(self) -> str:
        groups = (tag("li", self.link(), self.links(4)) for _ in range(2))
        return self.landmark("nav", tag("ul", *groups, class_="across"))

    def scripted_menu(self) -> str:
        def group() -> str:
            items = (self.clickable("li") for _ in range(5))
            return tag("div", tag("strong", self.section()), tag("ul", *items))

        return self.landmark("nav", tag("div", *(group() for _ in range(3)), class_="across"))

    def footer(self) -> str:
        columns = (tag("div", tag("h3", self.section()), self.links(5)) for _ in range(3))
        return self.landmark("nav", tag("div", *columns, class_="across"))

    def logos(self) -> str:
        items = (tag("li", self.image(is_named=number % 3 > 0)) for number in range(3))
        return tag("p", self.section()) + tag("ul", *items, class_="across")

    def small_print(self) -> str:
        def paragraph() -> str:
            return tag("p", tag("strong", self.section()), " ", self.prose(3))

        return "".join(paragraph() for _ in range(4))

    def glossary(self) -> str:
        entries = (self.clickable("dt") + tag("dd", self.prose(2)) for _ in range(6))
        return tag("h3", self.section()) + tag("dl", *entries)

    def teasers(self) -> str:
        more = text(self.words.apart(next(self.each(self.words.repeated))))

        def teaser(topic: str) -> str:
            link = tag("a", more, href=self.places.address(topic))
            return tag(
                "article", self.image(), tag("h3", text(topic)), tag("p", self.prose(2)), link
            )

        articles = map(teaser, islice(self.topics, 3))
        return self.landmark("section", tag("div", *articles, class_="across"))

    def tiles(self) -> str:
        pictures = self.image(), self.image(), "", ""
        items = (self.clickable("li", picture, tag("p", self.prose(2))) for picture in pictures)
        return tag("h2", self.section()) + tag("ul", *items, class_="across")

    def ranking(self) -> str:
        items = (self.clickable("li", after=tag("p", self.prose(2))) for _ in range(5))
        return self.landmark("aside", tag("h2", self.section()), tag("ul", *items))

    def promotions(self) -> str:
        """They echo two of the page's own controls, whose offers are in `_offers`."""

        def offer(place: int) -> str:
            link = tag("a", "{{ _clutter_titles[_n] }}", href=self.places.prefix + "{{ _n }}")
            pick = f"_n = _offers[(_design + {place}) % len(_offers)]"
            return tag("p", link, " ", self.prose(1), s_let=pick)

        label = text(self.words.apart(next(self.each(self.words.tags))))
        inside = tag("strong", label), self.image(), offer(0), offer(1)
        return tag("div", *inside) if self.variant % 2 else tag("aside", *inside, aria_label=label)


class Kind(NamedTuple):
    """A page takes kinds by `rounds`: first all of round 0, and then more while it has room.

    Those that may stand before the content have no heading, which could be taken for the page's.
    """

    write: Callable[[Writer], str]
    zones: tuple[Zone, ...]
    rounds: tuple[int, ...]


EDGES, END = (Zone.TOP, Zone.BOTTOM), (Zone.AFTER_CONTENT,)
KINDS = (
    Kind(Writer.icons, (Zone.TOP,), (0,)),
    Kind(Writer.social, EDGES, (0,)),
    Kind(Writer.promotions, (Zone.BEFORE_CONTENT, Zone.AFTER_CONTENT), (0,)),
    Kind(Writer.teasers, END, (0, 3, 4)),
    Kind(Writer.footer, (Zone.BOTTOM,), (1, 2, 3, 4)),
    Kind(Writer.menu, EDGES, (1, 2, 3, 4)),
    Kind(Writer.bar, EDGES, (2, 3, 4)),
    Kind(Writer.scripted_menu, EDGES, (5, 6, 7)),
    Kind(Writer.logos, EDGES, (6, 7)),
    Kind(Writer.small_print, (Zone.BOTTOM,), (6, 7)),
    Kind(Writer.glossary, (Zone.BOTTOM,), (6, 7, 8)),
    Kind(Writer.tiles, END, (6, 7, 8)),
    Kind(Writer.ranking, END, (6, 7, 8)),
)


def block(words: Vocabulary, places: Destinations, number: int) -> str:
    """Blocks are numbered by kind, and then by variant."""
    kind, variant = KINDS[number // VARIANTS], number % VARIANTS
    inside = kind.write(Writer(words, places, kind.write.__name__, variant))
    return tag("div", inside, class_=BLOCK_CLASS + " bare" * (variant % 4 > 1))


def destination_page(words: Vocabulary) -> str:
    """It says nothing that a task could ask for, and leads back to the site."""
    sentences = f"{words.sentences!r}[noise(_n, _i) % {len(words.sentences)}]"
    title = "{{ _clutter_titles[_n % len(_clutter_titles)] }}"
    content = (
        tag("h1", title),
        tag("p", "{{ " + sentences + " }}", s_for="_i in range(3)"),
        tag("a", text(words.apart(words.back)), href="{{ _clutter_origin }}", class_="back"),
    )
    return document(words, title, *content)


def document(words: Vocabulary, title: str, *content: str) -> str:
    head = tag("head", '<meta charset="utf-8">', tag("title", title))
    look = "font-family:system-ui,sans-serif;max-width:72rem;margin:2rem auto"
    body = tag("body", tag("main", *content), style=look)
    return "<!DOCTYPE html>" + tag("html", head, body, lang=text(words.language))
