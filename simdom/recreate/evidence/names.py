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
    word zip faithful checked added changed removed given moved nearest words lands written like
    last_post repeats resembles send amount grouped_amount day sign_in decoded is_safe heading
    prose rewritten here made_up called came_from marked excerpt piece place opened
    is_open shut shut_in""".split()
)
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def slug(text: str, otherwise: str = "page") -> str:
    """Lower-case ASCII letters, digits and `_`: safe as a file's name and in an expression."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    name = "_".join(re.findall(r"[a-z0-9]+", plain))
    if len(name) > LONGEST:  # its last words say most
        name = name[-LONGEST - 1 :].partition("_")[2] or name[-LONGEST:]
    name = name or otherwise
    is_taken = name[0].isdigit() or keyword.iskeyword(name) or _DEVICES.fullmatch(name)
    return f"{otherwise}_{name}" if is_taken else name


def singular(name: str) -> str:
    return re.sub(r"(?<=[^siu])s$", "", re.sub(r"(?<=ss|sh|ch)es$", "", re.sub("ies$", "y", name)))


def plural(name: str) -> str:
    if re.search(r"(s|x|ch|sh)$", name):
        return name + "es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", name) + "s"


class Names:
    """Hands each name out once."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._counts = dict.fromkeys(taken, 1)

    def __contains__(self, name: str) -> bool:
        return name in self._counts

    def new(self, text: str, otherwise: str = "page") -> str:
        name = stem = slug(text, otherwise)
        while name in self._counts:
            self._counts[stem] += 1
            name = f"{stem}_{self._counts[stem]}"
        self._counts[name] = 1
        return name
