"""The words of clutter and of glitches: in a pack's language, and apart from its own names."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice, permutations
from typing import Any

import xxhash

from simdom.compiler.extras import survey
from simdom.compiler.extras.survey import folded
from simdom.compiler.extras.words import read_words
from simdom.pack.model import Pack
from simdom.pack.pages import elements

FEWEST_TOPICS = 16
STEM = 6  # letters
UNSPACED = ("ja", "zh")
MARK = " ›"  # tells a name of the clutter's from the same name of the site's
_TERM = re.compile(r"(?=([\u3040-\u30ff\u4e00-\u9fff]{2}))|([^\W\d_\u3040-\u9fff]{4,})")


@dataclass(frozen=True)
class Vocabulary:
    """One of the files in words/. `forms` and `offers` have `{}` for a topic or a control."""

    language: str
    topics: list[str]
    forms: list[str]
    sections: list[str]
    repeated: list[str]
    offers: list[str]
    tags: list[str]
    related: list[str]
    suggested: str
    pictures: list[str]
    sentences: list[str]
    back: str
    glitches: dict[str, Any]
    taken: set[str] = field(default_factory=set)

    def apart(self, name: str) -> str:
        """So that an action by name is never unsure between clutter and the site."""
        while folded(name) in self.taken:
            name += MARK
        return name


@cache
def vocabularies() -> dict[str, Vocabulary]:
    return {language: Vocabulary(language, **words) for language, words in read_words().items()}


def shuffled(texts: Iterable[str], salt: str) -> list[str]:
    """In an order that is the same in every Python."""
    return sorted(texts, key=lambda text: xxhash.xxh3_64_intdigest((salt + text).encode()))


def terms(texts: Iterable[str]) -> set[str]:
    """The starts of longer words, and pairs of the characters that are written without spaces."""
    found = _TERM.findall(" ".join(texts).casefold())
    return {pair or word.removesuffix("s")[:STEM] for pair, word in found}


def language_of(pack: Pack) -> str:
    """What most of its pages declare, or else the language whose words they share most."""
    roots = (elements(page)[0] for page in pack.pages.values())
    tags = (survey.fixed_text(root.attributes.get("lang", [])) for root in roots)
    if declared := Counter(re.split("[-_]", tag.lower())[0] for tag in tags if tag):
        return declared.most_common(1)[0][0]
    own = terms(survey.written_texts(pack))
    shared = {
        language: len(
            own & terms([*words.topics, *words.sentences, *map(str, words.glitches.values())])
        )
        for language, words in vocabularies().items()
    }
    return max(shared, key=shared.__getitem__)


def borrowed(pack: Pack, language: str) -> Vocabulary:
    """For a language that has no file, the site's own labels are put together in new ways."""
    english = vocabularies()["en"]
    labels = {name for page in pack.pages.values() for name in survey.control_names(page)}
    names = shuffled((name for name in labels if len(name) < survey.LONGEST_NAME / 2), "")[:12]
    if len(names) < 3:
        return english
    pairs, triples = (
        shuffled(map(joint.join, permutations(names, count)), "")
        for joint, count in ((" · ", 2), (", ", 3))
    )
    return Vocabulary(
        language,
        topics=pairs[:64],
        forms=["{} +", "{} »", "★ {}"],
        sections=pairs[-8:],
        repeated=["»", "→", "…"],
        offers=["{} Plus", "{} ▶", "★ {}", "{} App"],
        tags=["★", "✦"],
        related=["★ ★ ★"],
        suggested="★",
        pictures=pairs[:8],
        sentences=[f"{triple}." for triple in islice(triples, 16)],
        back="←",
        glitches=english.glitches,
    )


def vocabulary_for(pack: Pack) -> Vocabulary:
    """Without the topics that a goal could be taken to mean, as far as enough are left."""
    language, taken = language_of(pack), survey.taken_names(pack)
    words = vocabularies().get(language) or borrowed(pack, language)
    asked = terms(survey.subjects(pack))
    topics = sorted(words.topics, key=lambda topic: bool(terms([topic]) & asked))
    unrelated = sum(not terms([topic]) & asked for topic in topics)
    repeated = [name for name in words.repeated if folded(name) not in taken]
    return replace(
        words,
        topics=topics[: max(unrelated, FEWEST_TOPICS)],
        repeated=repeated or words.repeated,
        taken=taken,
    )
