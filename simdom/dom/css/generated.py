"""The text of `::before`, `::after` and list markers."""

from collections import defaultdict
from string import ascii_lowercase
from typing import Any

from simdom.dom.html.nodes import Element, Text

_BULLETS = {"disc": "•", "circle": "◦", "square": "■", "none": ""}
_BULLETS |= {"disclosure-closed": "▸", "disclosure-open": "▾"}
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_QUOTES = {
    **dict.fromkeys(("de", "cs", "sk", "bg"), "„“‚‘"),
    **dict.fromkeys(("es", "it", "el"), "«»“”"),
    **dict.fromkeys(("ru", "uk"), "«»„“"),
    **dict.fromkeys(("sv", "fi"), "””’’"),
    **{"fr": "«»«»", "ja": "「」『』", "pl": "„”«»", "hu": "„”»«"},
}


class Generator:
    """Counters and quotation depth, kept while the page is walked in order."""

    def __init__(self) -> None:
        self._counters: dict[str, list[tuple[Element | None, int]]] = defaultdict(list)
        self._started: dict[Element | None, list[str]] = defaultdict(list)
        self._quotes = 0

    def enter(self, element: Element) -> None:
        values = element.style.values
        if element.is_html("ol", "ul", "menu"):
            self._reset("list-item", 0, element)
        for name, number in _counter_list(values.get("counter-reset", ()), 0):
            self._reset(name, number, element)
        for name, number in _counter_list(values.get("counter-increment", ()), 1):
            self._set(name, self._value(name) + number, element)
        for name, number in _counter_list(values.get("counter-set", ()), 0):
            self._set(name, number, element)
        if element.style.display == "list-item":
            # BrowserGym writes value="0" on every li that has no value of its own.
            own = element.get("value").strip()
            number = int(own) if own.isascii() and own.isdigit() and len(own) < 10 else 0
            self._set("list-item", number if element.tag == "li" else self._next_item(), element)

    def leave(self, element: Element) -> None:
        for name in self._started.pop(element, ()):
            self._counters[name].pop()

    def fill(self, pseudo: Element) -> bool:
        """Give generated content its children. False where there is no such box."""
        assert pseudo.parent
        tokens = pseudo.style.values.get("content", [])
        keyword = tokens[0].lower_value if tokens and tokens[0].type == "ident" else ""
        if pseudo.tag == "::marker" and (not tokens or keyword == "normal"):
            marker = self._marker(pseudo.parent.style.values.get("list-style-type", "disc"))
            pseudo.children = [Text(marker)]
            return bool(marker)
        if not tokens or keyword in ("none", "normal"):
            return False
        self.enter(pseudo)
        slash = next((place for place, token in enumerate(tokens) if token == "/"), len(tokens))
        joins = False  # strings and attributes that stand together make one text
        for token in tokens[:slash]:
            plain = token.type == "string" or getattr(token, "lower_name", "") == "attr"
            if token.type == "url" or (token.type == "function" and "url" in token.lower_name):
                pseudo.children.append(Element("::image", parent=pseudo, boxed=True))
            elif joins and plain and isinstance(last := pseudo.children[-1], Text):
                last.data += self._text(token, pseudo)
            else:
                pseudo.children.append(Text(self._text(token, pseudo)))
            joins = plain
        if slash < len(tokens):
            pseudo.style.alternative = "".join(self._text(t, pseudo) for t in tokens[slash + 1 :])
        return True

    def _marker(self, kind: str) -> str:
        if kind.startswith('"'):
            return kind[1:]
        text = _format(self._value("list-item"), kind)
        return text and text + (" " if kind in _BULLETS else ". ")

    def _text(self, token: Any, pseudo: Element) -> str:
        assert pseudo.parent
        if token.type == "string":
            return str(token.value)
        if token.type == "ident" and token.lower_value.endswith("-quote"):
            return self._quote(token.lower_value, pseudo)
        if token.type != "function":
            return ""
        given = [part.value for part in token.arguments if part.type in ("ident", "string")]
        if token.lower_name == "attr" and given:
            return pseudo.parent.get(given[0].lower())
        if token.lower_name == "counter" and given:
            return _format(self._value(given[0]), given[1] if given[1:] else "decimal")
        if token.lower_name == "counters" and given[1:]:
            kind = given[2] if given[2:] else "decimal"
            levels = self._counters[given[0]] or [(None, 0)]
            return str(given[1].join(_format(number, kind) for _, number in levels))
        return ""

    def _quote(self, keyword: str, pseudo: Element) -> str:
        closing = "close" in keyword
        if closing and not self._quotes:
            return ""
        self._quotes += -1 if closing else 1
        depth = self._quotes if closing else self._quotes - 1
        tokens = pseudo.style.values.get("quotes", [])
        signs = [token.value for token in tokens if token.type == "string"]
        if not signs and not any(getattr(token, "lower_value", "") == "none" for token in tokens):
            signs = list(_QUOTES.get(inherited(pseudo, "lang")[:2], "“”‘’"))
        if keyword.startswith("no-") or len(signs) < 2:
            return ""
        return str(signs[min(depth, len(signs) // 2 - 1) * 2 + closing])

    def _next_item(self) -> int:
        return self._value("list-item") + 1

    def _value(self, name: str) -> int:
        return self._counters[name][-1][1] if self._counters[name] else 0

    def _reset(self, name: str, number: int, element: Element) -> None:
        levels = self._counters[name]
        if levels and levels[-1][0] is element.parent:
            levels.pop()
        else:
            self._started[element.parent].append(name)
        levels.append((element.parent, number))

    def _set(self, name: str, number: int, element: Element) -> None:
        if levels := self._counters[name]:
            levels[-1] = levels[-1][0], number
        else:
            self._reset(name, number, element)


def _counter_list(tokens: list[Any], default: int) -> list[tuple[str, int]]:
    pairs: list[tuple[str, int]] = []
    for token in tokens:
        if token.type == "ident" and token.lower_value != "none":
            pairs.append((token.value, default))
        elif token.type == "number" and token.is_integer and pairs:
            pairs[-1] = pairs[-1][0], token.int_value
    return pairs


def _format(number: int, kind: str) -> str:
    if kind in _BULLETS:
        return _BULLETS[kind]
    text = ""
    if kind.endswith("-roman") and 0 < number < 4000:
        for size, letters in _ROMAN:
            count, number = divmod(number, size)
            text += letters * count
    elif kind.endswith(("-alpha", "-latin")) and number > 0:
        while number:
            number, letter = divmod(number - 1, 26)
            text = ascii_lowercase[letter] + text
    else:
        text = f"{number:02d}" if kind == "decimal-leading-zero" else str(number)
    return text.upper() if kind.startswith("upper-") else text


def inherited(element: Element, attribute: str) -> str:
    """A keyword attribute of the element, or else of its nearest ancestor that has it."""
    holders = (e for e in (element, *element.ancestors()) if attribute in e.attributes)
    return next((holder.token(attribute) for holder in holders), "")
