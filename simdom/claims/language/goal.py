"""What a goal asks for, and the words and values that it supplies itself."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise, takewhile

from simdom.claims.language.dates import Day, day_of
from simdom.claims.language.known import KnownValues
from simdom.claims.language.spelling import plain
from simdom.claims.language.vocabulary import MONEY, Unit, vocabulary
from simdom.claims.language.words import (
    DATE,
    EDGE,
    HANDLE,
    NUMBER,
    SIGN,
    WORD,
    Word,
    cues_of,
    figure_of,
    first_extreme,
    is_year,
    word_of,
    words_of,
)
from simdom.system.lazy import lazy

LONGEST_GOAL = 2000
_MOST_ECHOES = 20  # places of one value
_CALCULATIONS = {
    "difference": ("difference", "remainder", "average"),
    "sum": ("sum",),
    "supposition": ("would", "condition"),
    "count": ("how_many",),
}
_RULING_OUT = ("negation", "omitting")
_SKIPPED = frozenset({"stress", "copula", "pronoun", "article"})
_NOUN_LEADS = ("article", "possessive")
_LETTERS = re.compile("[a-z]+")
_QUOTED = re.compile(r'"([^"\n]{4,300})"|《([^《》\n]{4,300})》|(?<!\w)\'([^\'\n]{4,300})\'(?!\w)')


def _is_in_noun_phrase(word: Word) -> bool:
    return word.form == WORD and word.lower != "of" and "preposition" not in word.cues


class Goal:
    """Each property is worked out when a message first needs it."""

    def __init__(self, text: str, is_question: bool) -> None:
        self.is_question = is_question
        self.text = plain(text.partition("\nRules:\n")[0][:LONGEST_GOAL])

    @lazy
    def quoted(self) -> KnownValues | None:
        """The titles and texts that it quotes, unless it quotes a way to decline."""
        spans = ["".join(groups) for groups in _QUOTED.findall(self.text)]
        spans = [span for span in spans if " " in span or not span.isascii()]
        spans = [span for span in spans if "impossible" not in word_of(span).cues]
        return KnownValues(spans) if spans else None

    @lazy
    def words(self) -> list[Word]:
        """With an EDGE at each end."""
        return [EDGE, *words_of(self.text), EDGE]

    @lazy
    def _request(self) -> list[Word]:
        """Its words, less the later sentences that say how to sign in."""
        if "instruction" not in cues_of(self.words):
            return self.words
        request: list[Word] = []
        start, is_aside = 0, False
        for end, word in enumerate(self.words, 1):
            is_aside |= "instruction" in word.cues
            if word.text in (".", "?", "。") or end == len(self.words):
                request += [] if is_aside and request else self.words[start:end]
                start, is_aside = end, False
        return request

    @lazy
    def _orders(self) -> list[Word]:
        """The words of its request, less those of any title or text in quotation marks."""
        if '"' not in self.text:
            return self._request
        runs = groupby(self._request, lambda word: word.text == '"')
        parts = [list(run) for _, run in runs]
        return [
            word for at, part in enumerate(parts) if at % 4 != 2 or len(part) == 1 for word in part
        ]

    @lazy
    def operation_cues(self) -> frozenset[str]:
        """The cues of what it asks to have done."""
        return cues_of(self._orders)

    @lazy
    def focus(self) -> set[str]:
        """The stems of the first words after "what", "how many" or "tell me"."""
        words, stems = self._request, set[str]()
        for at, word in enumerate(words):
            if word.cues.isdisjoint(("asking", "how_many")):
                continue
            if word.is_chinese():
                stems.update([other.stem for other in words[max(at - 4, 0) : at + 4]])
            elif not words[at - 1].stem or word.stem or "generic" in words[at - 1].cues:
                near = [w for w in words[at + 1 : at + 9] if w.stem and w.text.islower()]
                stems.update([w.stem for w in near if "generic" not in w.cues][:2])
        stems.discard("")
        return stems

    @lazy
    def kinds(self) -> dict[str, set[str]]:
        """For each noun in what it asks for, the stems before it: "routing" for "number"."""
        kinds: dict[str, set[str]] = {}
        for word, noun in pairwise(self._orders):
            is_asked = noun.stem in self.focus or not noun.cues.isdisjoint(("figure", "code"))
            if word.stem and not word.cues and is_asked and not noun.is_chinese():
                kinds.setdefault(noun.stem, set()).add(word.stem)
        return kinds

    @lazy
    def wants_code(self) -> bool:
        """Whether it asks for a number or a code, and names no other kind of text."""
        cues = cues_of([word for word in self.words if not word.text[:1].isupper()])
        return "code" in cues and "name" not in cues

    @lazy
    def wants_label(self) -> bool:
        """Whether the number that it asks for has no unit, as a year and a code have none."""
        words = self._request
        starts = [at + 1 for at, word in enumerate(words) if word.cues & {"asking", "fetching"}]
        asked = [w for at in starts for w in takewhile(_is_in_noun_phrase, words[at : at + 7])]
        if "asking_back" in self.cues:
            asked = words
        return not self.counted and "unitless" in cues_of(asked)

    @lazy
    def calculation(self) -> str:
        """What has to be done with the figures on the page."""
        for word, following in pairwise(self._request):
            if "asking" in word.cues or "how_many" in word.cues:
                if "comparative" in following.cues:
                    return "difference"
        for calculation, cues in _CALCULATIONS.items():
            if not self.cues.isdisjoint(cues):
                return calculation
        return "lookup"

    @lazy
    def wants_outlay(self) -> bool:
        """Whether it asks what was paid or charged, which has no sign."""
        return "outlay" in self.cues and self.calculation == "lookup" and "signed" not in self.cues

    @lazy
    def extremes(self) -> frozenset[str]:
        """Whether it asks for the "high" or the "low" end of something."""
        return first_extreme(self._request)

    @lazy
    def compared(self) -> tuple[set[str], set[str]]:
        """The stems that stand only before its "than", and those that stand only after it."""
        words = self._request
        at = next((at for at, word in enumerate(words) if word.lower.endswith("than")), len(words))
        if words[at - 1].cues & {"asking", "how_many"}:  # "how much more than B does A cost"
            return set(), set()
        left, right = ({w.stem for w in side if w.stem} for side in (words[:at], words[at:]))
        return left - right, right - left

    @lazy
    def comparison(self) -> frozenset[str]:
        """Whether it asks how much "high"er or "low"er one thing is than another."""
        comparatives = [word for word in self._request if "comparative" in word.cues]
        is_asked = self.calculation == "difference" and self.compared[1]
        return first_extreme(comparatives if is_asked else [])

    @lazy
    def ruled_out(self) -> set[str]:
        """The stems that it has only after a negation, as in "neither paid nor rejected"."""
        if self.cues.isdisjoint(_RULING_OUT):
            return set()
        pairs = list(pairwise([word for word in self._request if word.cues.isdisjoint(_SKIPPED)]))
        affirmed = [word.stem for last, word in pairs if last.cues.isdisjoint(_RULING_OUT)]
        return {word.stem for _, word in pairs}.difference(affirmed, self.forbidden, [""])

    @lazy
    def has_year(self) -> bool:
        """Whether it names a year."""
        return any(map(is_year, self._request))

    @lazy
    def numbers(self) -> list[Decimal]:
        """Its first few numbers, and 1, which "if I joined" adds without saying so."""
        numbers = [figure_of(word)[0] for word in self._request if word.form == NUMBER][:4]
        return numbers + [Decimal(1)] * ("condition" in self.cues or "would" in self.cues)

    @lazy
    def stems(self) -> set[str]:
        """Of all its words, and of the parts of a name such as `timeout_seconds`."""
        stems = {word.stem for word in self._request}
        return stems.union(word.stem for word in self._handle_parts) - {""}

    @lazy
    def _handle_parts(self) -> list[Word]:
        handles = [word.lower for word in self._request if word.form == HANDLE and "_" in word.text]
        return [word_of(part) for handle in handles for part in handle.split("_") if part]

    @lazy
    def cues(self) -> frozenset[str]:
        """Of all its words."""
        return cues_of(self._request)

    @lazy
    def key(self) -> str:
        """Its words' keys, run together."""
        return "".join([word.key for word in self.words])

    @lazy
    def _places(self) -> dict[int, int]:
        """The position of the word that starts at each offset of `key`."""
        offsets = accumulate([len(word.key) for word in self.words[:-1]], initial=0)
        return {offset: at for at, offset in enumerate(offsets)}

    def neighbours(self, key: str) -> set[str] | None:
        """The words beside this value where the goal gives it, or None if it does not."""
        found, offset = None, self.key.find(key)
        for _ in range(_MOST_ECHOES):
            if offset < 0 or not key:
                break
            first, after = self._places.get(offset), self._places.get(offset + len(key))
            if first is not None and after is not None:
                before = self.words[first - 1 - bool(self.words[first - 1].unit and first > 1)]
                following = self.words[after]
                found = (found or set()) | {f"<{before.stem or before.key}"}
                found.add(f">{following.stem or following.key}")
            offset = self.key.find(key, offset + 1)
        return found if found is None else found - {"<", ">"}

    @lazy
    def days(self) -> set[Day]:
        """The dates that it names."""
        return {day for word in self.words if word.form == DATE and (day := day_of(word.lower))}

    @lazy
    def counted(self) -> list[Word]:
        """The words after "how many", which name what is counted."""
        for at, word in enumerate(self.words):
            if "how_many" in word.cues:
                phrase: list[Word] = []
                for following in self.words[at + 1 : at + 8]:
                    if following.unit and not phrase:
                        return [following]
                    if following.stem and "comparative" not in following.cues:
                        phrase.append(following)
                    elif phrase or following.form == SIGN or following.lower == "in":
                        break
                return phrase
        return []

    @lazy
    def unit(self) -> Unit | None:
        """The unit that it asks for: "how many grams", "in litres", "timeout_seconds"."""
        if self.counted:
            return self.counted[0].unit
        for at, word in enumerate(self.words):
            if word.unit:
                left, right = self.words[at - 1], self.words[at + 1]
                is_led = "unit_lead" in left.cues and word.form == WORD and right.form != NUMBER
                is_named = is_led or "unit_tail" in right.cues or left.text + right.text == "()"
                is_of_amount = self.words[at - 2].form == NUMBER and word.unit.dimension == MONEY
                if is_named and not is_of_amount:
                    return word.unit
        return next((part.unit for part in self._handle_parts if part.unit), None)

    @lazy
    def verbs(self) -> set[str]:
        """The stems of what it may be asking to have done, and of other verbs for the same."""
        kin, stems, is_negated = vocabulary().kin, set[str](), False
        for last, word in pairwise(self._orders):
            is_negated = is_negated and word.form != SIGN
            is_negated |= "negation" in word.cues or "unable" in word.cues
            is_negated |= "self" in last.cues and word.lower in ("will", "'ll")  # the user's part
            is_noun = word.lower.endswith("ing") and (word.text.istitle() or "from" in last.cues)
            if word.stem and not is_negated and not is_noun:
                is_after_grammar = not last.stem and last.cues.isdisjoint(_NOUN_LEADS)
                is_verb = word.stem in kin or "past" in word.cues or word.is_chinese()
                if is_verb or is_after_grammar or "stress" in last.cues:
                    stems.add(word.stem)
                    stems.update(kin.get(word.stem, ()))
        return stems

    @lazy
    def forbidden(self) -> set[str]:
        """The stems of what it says not to do: "do not approve it", "send no reply"."""
        stems, words = set(), self._request
        for last, word, following in zip(words, words[1:], words[2:], strict=False):
            is_order = last.text[:1].isupper() and word.lower == "no"
            if is_order or (last.lower, word.lower) == ("do", "not"):
                stems.add(following.stem)
        return stems - {""}

    def has_several(self, noun: str) -> bool:
        """Whether it gives a number of these, as "for 8 nights" does of "night"."""
        return any(a.form == NUMBER and b.lower == f"{noun}s" for a, b in pairwise(self._request))

    def repeats(self, word: Word, following: Word) -> bool:
        """Whether it has these two words in a row."""
        return bool(following.key) and word.key + following.key in self.key


def names_currency(text: str) -> bool:
    """False only if no word of a goal can name a currency. It is far quicker than reading it."""
    return not text.isascii() or not _currency_words().isdisjoint(_LETTERS.findall(text.lower()))


@cache
def _currency_words() -> frozenset[str]:
    units = vocabulary().units.items()
    return frozenset(phrase.split()[-1] for phrase, unit in units if unit.dimension == MONEY)


@lru_cache(maxsize=1024)
def goal_of(text: str, is_question: bool) -> Goal:
    """The goal with this text."""
    return Goal(text, is_question)
