"""Names for files, tables and variables, made from whatever a recording calls things."""

import keyword
import re
import unicodedata
from collections.abc import Iterable

LONGEST = 40

# What expressions, the generated functions and the generated tasks already mean by a name.
RESERVED = frozenset(
    """abs account accounts all any asked at bool chance choice complain cursor date enumerate error
    errors ever exact fields flash flashes float form found happen hazard host int item just key
    landed len list matches max min money more next noise number old owner parameter path phase post
    posts query randint range recorded reversed round sample seen sent set show shown shuffled slug
    sorted step str sum text title today typed url url_with value visible visit visits wanted who
    word zip checked added changed removed given moved nearest words lands written like
    last_post repeats resembles send amount grouped_amount day sign_in decoded is_safe heading
    prose rewritten here called came_from marked excerpt piece place opened
    is_open shut shut_in varies sought other chosen swapped
    names right whole r kept_inside""".split()
)
_PLURALS = {
    **{"person": "people", "child": "children", "index": "indexes", "analysis": "analyses"},
    **{word: f"{word}es" for word in "status alias bus campus canvas hero".split()},
    **{word: f"{word}s" for word in "movie cookie cache niche menu wiki api uri emoji sku".split()},
    **{word: word for word in "news series species data media staff equipment software".split()},
    **{"shelf": "shelves", "half": "halves", "leaf": "leaves", "quiz": "quizzes"},
}
_SINGULARS = {many: one for one, many in _PLURALS.items()}
_LAST_WORD = re.compile(r"(.*?)([A-Za-z]*)", re.DOTALL)
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def slug(text: str, otherwise: str = "page", longest: int = LONGEST) -> str:
    """Lower-case ASCII letters, digits and `_`: safe as a file's name and in an expression."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    name = "_".join(re.findall(r"[a-z0-9]+", plain))
    if len(name) > longest:  # its last words say most
        name = name[-longest - 1 :].partition("_")[2] or name[-longest:]
    name = name or otherwise
    is_taken = name[0].isdigit() or keyword.iskeyword(name) or _DEVICES.fullmatch(name)
    return f"{otherwise}_{name}" if is_taken else name


def _irregular(name: str, forms: dict[str, str]) -> str:
    start, last = _LAST_WORD.fullmatch(name).groups()  # type: ignore[union-attr]
    return start + last[0] + forms[last.lower()][1:] if last.lower() in forms else ""


def singular(name: str) -> str:
    if known := _irregular(name, {one: one for one in _PLURALS} | _SINGULARS):
        return known
    name = re.sub(r"(?:(?<=ss|sh|ch)|(?<=x))es$", "", re.sub("ies$", "y", name))
    return re.sub(r"(?<=[^siu])s$", "", name)


def plural(name: str) -> str:
    if known := _irregular(name, _PLURALS):
        return known
    if re.search(r"(s|x|ch|sh)$", name):
        return name + "es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", name) + "s"


class Names:
    """Hands each name out once."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._counts = dict.fromkeys(taken, 1)

    def __contains__(self, name: str) -> bool:
        return name in self._counts

    def new(self, text: str, otherwise: str = "page", longest: int = LONGEST) -> str:
        name = stem = slug(text, otherwise, longest)
        while name in self._counts:
            self._counts[stem] += 1
            name = f"{stem}_{self._counts[stem]}"
        self._counts[name] = 1
        return name
