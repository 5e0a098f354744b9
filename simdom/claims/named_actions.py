"""The actions that a question, a goal or a label names, by the word lists in `consent.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from importlib import resources
from itertools import chain
from typing import NamedTuple

NEGATION_REACH = 3  # words
LONGEST_PHRASE = 5  # words
KEPT_LABELS = 1024  # a site's pages repeat theirs
STEM = 5  # letters
FILING = {"send", "create"}  # "Send report" reports, where "Cancel order" does not order

_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")

Words = tuple[str, ...]


class Vocabulary(NamedTuple):
    verbs: dict[Words, str]
    nouns: dict[Words, str]
    lists: dict[str, set[Words]]
    longest: dict[str, int]  # of the phrases that start with each word


def words_of(text: str) -> Words:
    return tuple(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


label_words = lru_cache(maxsize=KEPT_LABELS)(words_of)


def _inflections(verb: str) -> list[str]:
    """With some spellings that no word has, which do no harm."""
    stems = (verb.removesuffix("e"), verb + verb[-1])
    return [verb + "s", *(stem + ending for stem in stems for ending in ("ed", "ing"))]


@cache
def vocabulary() -> Vocabulary:
    data = tomllib.loads((resources.files(__package__) / "consent.toml").read_text("utf-8"))

    def phrases(text: str) -> set[Words]:
        return {words_of(item) for item in text.split(",")} - {()}

    actions = data.pop("actions").items()
    verbs, nouns = (
        {phrase: name for name, entry in actions for phrase in phrases(entry.get(kind, ""))}
        for kind in ("verbs", "nouns")
    )
    inflected = {
        (form, *rest): name
        for (word, *rest), name in (nouns | verbs).items()
        for form in _inflections(word)
    }
    nouns = {phrase: name for phrase, name in (inflected | nouns).items() if phrase not in verbs}
    lists = {name: phrases(text) for name, text in data.items()}
    longest = {
        phrase[0]: len(phrase) for phrase in sorted(chain(verbs, nouns, *lists.values()), key=len)
    }
    return Vocabulary(verbs, nouns, lists, longest)


def phrases_in(words: Words, phrases: Collection[Words]) -> Iterator[tuple[int, Words]]:
    longest = vocabulary().longest
    for start, word in enumerate(words):
        if word in longest:
            for size in range(1, min(longest[word], LONGEST_PHRASE, len(words) - start) + 1):
                if (phrase := words[start : start + size]) in phrases:
                    yield start, phrase


def has_phrase(words: Words, name: str) -> bool:
    return any(phrases_in(words, vocabulary().lists[name]))


def _stem(word: str) -> str:
    return (word[:-3] if word.endswith("ing") else word.removesuffix("e"))[:STEM]


def actions_in(sentence: Words) -> set[str]:
    """The actions that a sentence or a label names. A verb that is not listed stands for itself."""
    verbs, nouns, lists, _ = vocabulary()
    named: set[str] = set()
    mentioned: set[str] = set()

    def is_denied(start: int) -> bool:
        """Or asked of the user, as in "Do you approve?"."""
        is_users = start > 0 and sentence[start - 1 : start + 1] in lists["approvals"]
        return is_users or has_phrase(sentence[max(start - NEGATION_REACH, 0) : start], "negations")

    cued = {
        start
        for start in range(len(sentence))
        if not start or sentence[start - 1 : start] in lists["verb_cues"]
    }
    unlisted = {start for start in cued if sentence[start].isascii() and sentence[start].isalpha()}
    for listed in (verbs, nouns):
        for start, phrase in phrases_in(sentence, listed):
            unlisted.discard(start)
            is_noun = listed is nouns or sentence[start - 1 : start] in lists["determiners"]
            if not is_denied(start):
                (mentioned if is_noun and start not in cued else named).add(listed[phrase])
    own = {
        "~" + _stem(sentence[start])
        for start in unlisted
        if not is_denied(start)
        and not any(sentence[start : start + 1] in s for s in lists.values())
    }
    only_looks = has_phrase(sentence, "preparations")
    return (named or (set() if only_looks else mentioned)) | own


@lru_cache(maxsize=256)
def goal_actions(goal: str) -> frozenset[str]:
    """Every action that a goal may be about."""
    verbs, nouns, *_ = vocabulary()
    words = words_of(goal)
    listed = {table[phrase] for table in (verbs, nouns) for _, phrase in phrases_in(words, table)}
    return frozenset(listed | {"~" + _stem(word) for word in words})


@lru_cache(maxsize=KEPT_LABELS)
def label_actions(label: Words) -> frozenset[str]:
    actions = actions_in(label)
    listed = {action for action in actions if action[0] != "~"}
    if listed and listed <= FILING:
        nouns = vocabulary().nouns
        listed |= {nouns[phrase] for _, phrase in phrases_in(label, nouns)}
    return frozenset(listed or actions)
