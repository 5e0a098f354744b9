"""Which parts of a site's addresses are the keys of rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from simdom.recreate.entities.formats import slugged
from simdom.recreate.entities.parameters import COMMAND, IDENTIFIER, asked, is_viewing
from simdom.recreate.evidence.addresses import Address, linked
from simdom.recreate.evidence.likeness import Structures
from simdom.recreate.evidence.pages import Page
from simdom.recreate.evidence.timeline import Timeline

WILD = "\0"  # starts a part of a shape that stands for keys, and is followed by their style
WORD, RANDOM, TITLE = "word", "random", "title"  # a title only decorates the key before it
NUMBER_LAST, NUMBER_FIRST = "*#", "#*"  # as in `green-tea_12`, and in `12-green-tea`
NUMBERED = re.compile(r"(\D*)(\d{1,15})(\D*)", re.ASCII)
FEWEST_NAMED = 3  # pages that must be alike before a word is taken for a key
_RANDOM = re.compile(r"(?=.*\d)[0-9a-f-]{16,}", re.IGNORECASE)
_TITLED = {NUMBER_LAST: re.compile(r".+[-_](\d+)"), NUMBER_FIRST: re.compile(r"(\d+)[-_].+")}
_MIXED = re.compile("[a-z].*[A-Z]|[A-Z].*[a-z]")
_DIGITS = re.compile(r"\d+")

Shape = tuple[str, ...]  # a host, and then the parts of a path
Pages = dict[object, Page]  # those of one word, by what follows it in their addresses


def style_of(key: str) -> str:
    if _RANDOM.fullmatch(key):
        return RANDOM
    found = NUMBERED.fullmatch(key)
    return f"{found[1]}#{found[3]}" if found else WORD


def key_in(part: str, style: str) -> str:
    found = _TITLED[style].fullmatch(part) if style in _TITLED else None
    return found[1] if found else part


def _commands(address: Address) -> tuple[tuple[str, str], ...]:
    return tuple(sorted(pair for pair in asked(address).items() if COMMAND.fullmatch(pair[0])))


def _depths(addresses: list[Address]) -> set[int]:
    return {len(address.parts) for address in addresses}


class Keys:
    """`shapes` has each known address with its keys made wild.

    `parameters` has, for a shape with no key in it, the parameters that hold one and their style.
    """

    def __init__(self, timeline: Timeline, structures: Structures) -> None:
        self._timeline, self._structures = timeline, structures
        self.pages = {
            timeline.plain(visit.address): visit.page
            for visit in timeline.visits[::-1]
            if visit.page and visit.exchange.method == "GET" and visit.exchange.status < 400
        }
        known = dict.fromkeys(visit.address for visit in timeline.loads)
        for targets in map(timeline.targets, timeline.links):
            known |= dict.fromkeys(to for to in targets if to.host in timeline.hosts.names)
        sent = (form.target for forms in timeline.forms.values() for form in forms if form.target)
        self._sent = set(map(timeline.plain, sent))
        self._used = self._sent | {timeline.plain(visit.address) for visit in timeline.loads}
        self._made, self._spots = self._made_words(), self._find_spots()
        self.shapes: dict[Address, Shape] = {}
        self._words: set[str] = set()  # those that are keys in a path
        plain = list(dict.fromkeys(map(timeline.plain, known)))
        for host in timeline.hosts.names:
            self._descend((host,), [address for address in plain if address.host == host])
        fixed: dict[Shape, list[Address]] = defaultdict(list)
        for address, shape in self.shapes.items():
            fixed[shape] += [address] * (not any(part.startswith(WILD) for part in shape))
        self.parameters = {shape: self._key_parameters(own) for shape, own in fixed.items()}

    def _made_words(self) -> set[str]:
        """What a site may have made into a key, out of what was typed into its forms."""
        posts = (post for post in self._timeline.posts if post.form and post.role == "change")
        typed = {
            post.value(each.name).strip()
            for post in posts
            for each in (post.form.typed if post.form else ())
            if post.changes(each.name)
        }
        early = (v.page for v in self._timeline.visits if v.page and not v.step)
        links = {to for page in early for to in self._timeline.links[page]}
        old = {part for to in links for part in (*to.parts, *asked(to).values())}
        made = {slugged(text) for text in typed if any(map(str.isalpha, text))} - {
            *map(slugged, old)
        }
        landings = (linked(post.lands, "") for post in self._timeline.posts)
        said = [part for to in landings if to for part in (*to.parts, *asked(to).values())]
        later = {visit.page for visit in self._timeline.visits if visit.page and visit.step}
        for link in (link for page in later if made for link in page.body.find("a")):
            label, href = slugged(link.words()), slugged(link.get("href"))
            said += [word for word in made if word in label and word in href]
        return made.intersection(map(slugged, said))

    def _find_spots(self) -> dict[Address, set[int]]:
        """Where each address is linked from. The links of one list have one spot."""
        spots: dict[Address, set[int]] = defaultdict(set)
        for page in self._timeline.links:
            pending = [(page.body, 0)]
            while pending:
                node, above = pending.pop()
                spot = hash((above, node.tag, _DIGITS.sub("", node.get("id"))))
                if to := linked(node.get("href") or node.get("action"), page.host):
                    spots[self._timeline.plain(to)].add(spot)
                pending += [(child, spot) for child in node.children if child.tag]
        return spots

    def _descend(self, start: Shape, addresses: list[Address]) -> None:
        depth, ending = len(start) - 1, list[Address]()
        by_part: dict[str, list[Address]] = defaultdict(list)
        for address in addresses:
            parts = address.parts
            (by_part[parts[depth]] if depth < len(parts) else ending).append(address)
        self.shapes |= dict.fromkeys(ending, start)
        styles = self._styles(start, {part: own for part, own in by_part.items() if part})
        self._words.update(part for part, style in styles.items() if style == WORD)
        below: dict[str, list[Address]] = defaultdict(list)
        for part, own in by_part.items():
            below[WILD + styles[part] if part in styles else part] += own
        for part, own in below.items():
            self._descend((*start, part), own)

    def _styles(self, start: Shape, by_part: dict[str, list[Address]]) -> dict[str, str]:
        """Of the parts that follow `start` and are keys."""
        depth, styles = len(start) - 1, {part: style_of(part) for part in by_part}
        counts = Counter(styles.values())
        found = {p: s for p, s in styles.items() if s != WORD and (counts[s] > 1 or s == "#")}
        found |= {part: RANDOM for part, style in styles.items() if style == RANDOM}
        length, count = Counter(map(len, by_part)).most_common(1)[0] if by_part else (0, 0)
        codes = [part for part in by_part if len(part) == length and _MIXED.search(part[1:])]
        if length > 4 and count > max(4, 0.8 * len(by_part)) and len(codes) * 2 > count:
            return {part: RANDOM for part in by_part if len(part) == length}
        if start[-1].startswith(WILD):
            owners = {part: {to.parts[:depth] for to in own} for part, own in by_part.items()}
            titles = [part for part in by_part if len(owners[part]) == 1 and part not in found]
            titled = Counter(owner for part in titles for owner in owners[part])
            is_titled = len(titled) * 2 > max(len(set().union(*owners.values())), FEWEST_NAMED)
            if is_titled and start[-1] != WILD + WORD and len(titles) < 2 * len(titled):
                return found | dict.fromkeys(titles, TITLE)
        for style, pattern in _TITLED.items():
            numbers = {part: match[1] for part in by_part if (match := pattern.fullmatch(part))}
            is_varied = len({styles[part] for part in numbers}) > 1
            if is_varied and len(set(numbers.values())) * 4 > max(len(by_part) * 2, 4):
                found |= dict.fromkeys(numbers, style)
        words = {part: own for part, own in by_part.items() if part not in found}
        pages = {part: self._pages_after(own, depth) for part, own in words.items()}
        return found | dict.fromkeys(self._named(words, pages), WORD)

    def _pages_after(self, addresses: list[Address], depth: int, parameter: str = "") -> Pages:
        pages: Pages = {}
        for to in sorted(addresses, key=lambda address: len(address.query)):
            if page := self.pages.get(to):
                rest = _DIGITS.sub("", "/".join(to.parts[depth + 1 :]))
                pages.setdefault((rest, _commands(to.without([parameter]))), page)
        return pages

    def _agree(self, first: Pages, second: Pages, is_strict: bool) -> bool:
        pairs = [(first[rest], second[rest]) for rest in first.keys() & second.keys()]
        test = self._structures.are_alike if is_strict else self._structures.are_related
        is_several = len(pairs) > 1  # then one page that lacks its table proves little
        subjects = sum(self._structures.have_one_subject(*pair, is_several) for pair in pairs)
        if is_strict and any(one.shell.sheets != other.shell.sheets for one, other in pairs):
            return False
        return bool(pairs) and min(sum(test(*p) for p in pairs), subjects) >= 0.75 * len(pairs)

    def _named(self, words: dict[str, list[Address]], pages: dict[str, Pages]) -> set[str]:
        """A word is a key where a form made it, or where the pages that it picks are alike.

        So are the words that stand in the same lists, unless their pages say otherwise.
        """
        used = (word for word in words if pages[word] or not self._sent.isdisjoint(words[word]))
        made = {word for word in used if slugged(word) in self._made}
        seen = [word for word in words if pages[word]]
        if not made and len(seen) < FEWEST_NAMED:
            return set()
        models = [word for word in seen if word in made][:3]
        keys = made | {
            w for w in seen if any(self._agree(pages[w], pages[m], True) for m in models)
        }
        for model in seen[:: len(seen) // 8 + 1] if not made else ():
            alike = {word for word in seen if self._agree(pages[word], pages[model], True)}
            if len(alike) >= max(FEWEST_NAMED, len(keys) + 1):
                keys, models = alike, [model]
        spots = {w: {s for to in own for s in self._spots.get(to, ())} for w, own in words.items()}
        lists = {spot for word in keys for spot in spots[word]}
        listed = [word for word in words if word not in keys and spots[word] & lists]
        depths = _depths([address for word in keys for address in words[word]])
        related = {
            word
            for word in listed
            if (not pages[word] and _depths(words[word]) <= depths)
            or any(self._agree(pages[word], pages[model], False) for model in models)
        }
        is_listed = sum(len(spots[word]) for word in keys) > len(lists)
        if not (made or is_listed):
            return set()
        is_menu = not made and (len(listed) - len(related)) * 2 > len(keys)
        return set() if is_menu else keys | related

    def _key_parameters(self, addresses: list[Address]) -> dict[str, str]:
        """The most particular first, as a task's is beside its project's."""
        values: dict[str, dict[str, list[Address]]] = defaultdict(lambda: defaultdict(list))
        for address in addresses:
            for name, value in asked(address).items():
                values[name][address.parameters.get(name, value)].append(address)
        styles = {}
        for name, own in values.items():
            style = Counter(map(style_of, own)).most_common(1)[0][0]
            if self._holds_keys(name, style, own, addresses):
                styles[name] = style

        def uses(name: str) -> tuple[int, int]:
            rests = {to.without(styles) for own in values[name].values() for to in own}
            return len(rests), -len(values[name])

        return {name: styles[name] for name in sorted(styles, key=uses)}

    def _holds_keys(
        self, name: str, style: str, values: dict[str, list[Address]], beside: list[Address]
    ) -> bool:
        is_id = bool(IDENTIFIER.fullmatch(name))
        own = [address for addresses in values.values() for address in addresses]
        titles = {
            value: page.title
            for value, addresses in values.items()
            for page in list(self._pages_after(addresses, len(own[0].parts)).values())[:1]
        }
        has_titles = len(set(titles.values())) > max(0.8 * len(titles), 1)
        is_chosen = name in self._chosen_fields(own[0]) and name != "id"
        if COMMAND.fullmatch(name) or is_chosen or (is_viewing(name) and not has_titles):
            return False
        others = [
            each for each in {n for to in own for n in asked(to)} if IDENTIFIER.fullmatch(each)
        ]
        shared = Counter(to.without([name, *others]) for to in own)
        if max(shared.values()) < 2 and not (is_id and style != WORD):
            return False
        if not any(to in self._used for to in own):
            return False
        if not (has_titles and style == WORD) and self._stands_without(name, own, beside):
            return False
        if style != WORD or len(self._words & values.keys()) * 2 > max(len(values), 2):
            return True
        pages = {value: self._pages_after(to, len(to[0].parts)) for value, to in values.items()}
        return len(self._named(values, pages)) * 2 > sum(map(bool, pages.values()))

    def _chosen_fields(self, address: Address) -> set[str]:
        """What a visitor types or chooses in the forms that ask this path."""
        return {
            each.name
            for visit in self._timeline.visits
            for form in (self._timeline.forms[visit.page] if visit.page else ())
            if not form.is_post and (form.target or visit.address)[:2] == address[:2]
            for each in form.fields.values()
            if each.is_shown
        }

    def _stands_without(self, name: str, own: list[Address], beside: Iterable[Address]) -> bool:
        """Whether it only filters or fills in a page that is also there without it."""
        bare = {
            _commands(to): self.pages[to]
            for to in beside
            if to in self.pages and name not in asked(to)
        }
        seen = [to for to in own if to in self.pages] or own
        stands = [
            _commands(to) in bare
            and self._structures.are_related(
                bare[_commands(to)], self.pages.get(to, bare[_commands(to)])
            )
            for to in seen
        ]
        return sum(stands) * 2 > len(stands)
