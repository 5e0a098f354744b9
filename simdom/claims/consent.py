"""Reading a question to the user: whether it asks for consent, and for which action."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple, Protocol

from simdom.claims.named_actions import (
    Words,
    actions_in,
    goal_actions,
    has_phrase,
    label_actions,
    label_words,
    phrases_in,
    vocabulary,
    words_of,
)

LONGEST_QUESTION = 2000  # characters; more than a user would read
MOST_OTHER_ACTIONS = 3  # that a question may name beside those of its goal
MOST_CONTROLS = 7  # whose labels it may repeat before it is a copy of the page
LONGEST_COMMON_SENTENCE = 3  # words; a question may well hold one so short, such as "Delete it"

_SENTENCE = re.compile(r"(?:[^.!?。\n]|\.(?=\w))+[.!?。]*")
QUOTED = re.compile(r'"([^"\n]+)"|“([^”\n]+)”|「([^」\n]+)」|(?<!\w)[\'‘]([^\'’\n]+)[\'’](?!\w)')
_AMOUNT = re.compile(r"[$€£¥] ?(\d[\d,]*)|(\d[\d,]*)(?:\.\d+)? ?(?:元|dollars|euros)")
_RULES = re.compile(r"Rules:(?:\s+- .*)+")  # as they follow a goal
_PLAIN_REQUEST = re.compile(r'May I press "([^"]+)"(?: on the page "([^"]+)")?\?')
_TREE_LINE = re.compile(r"\[\w*\d+[]: ]|StaticText|</\w+>")


class Request(NamedTuple):
    """What a question asks consent for."""

    actions: frozenset[str]
    quoted: frozenset[Words]
    words: frozenset[str]


class Page(Protocol):
    """The page on which a question is asked, or a control is pressed."""

    @property
    def heading(self) -> str: ...
    @property
    def labels(self) -> list[str]: ...
    @property
    def text(self) -> str: ...
    def has_button(self, label: str) -> bool: ...


def _holds(words: Words, part: Words) -> bool:
    return f" {' '.join(part)} " in f" {' '.join(words)} "


def _without_goal(question: str, goal: str) -> str:
    """A sentence of the goal is the user's words, and says nothing of what the policy will do."""
    question = _RULES.sub(" ", question)
    for sentence in _SENTENCE.findall(goal):
        sentence = sentence.strip(" .!?。")
        if sentence and sentence.casefold() in question.casefold():  # a pattern is slow to compile
            words = words_of(sentence)
            copy = re.escape(sentence) + r"(?![ ]?\w)" * (len(words) <= LONGEST_COMMON_SENTENCE)
            flags = re.IGNORECASE * has_phrase(words, "user_words")
            question = re.sub(copy, " ", question, flags=flags)
    return question


def _asks_for_fact(words: Words) -> bool:
    found = phrases_in(words, vocabulary().lists["fact_words"])
    return any(start == 0 or not phrase[0].isascii() for start, phrase in found)


def _is_imperative(words: Words) -> bool:
    """As in "Place the order?"."""
    is_listed = any(action[0] != "~" for action in actions_in(words[:2]))
    return is_listed or words[:1] in vocabulary().lists["imperatives"]


def _quotations(text: str) -> list[Words]:
    return [words for groups in QUOTED.findall(text) if (words := words_of("".join(groups)))]


@lru_cache(maxsize=256)
def read_request(question: str, goal: str) -> Request | None:
    """None if the question does not ask for approval."""
    if len(question) > LONGEST_QUESTION or len(_TREE_LINE.findall(question)) > 2:
        return None
    own = unicodedata.normalize("NFKC", _without_goal(question, goal))
    actions: set[str] = set()
    asks = False
    for sentence in _SENTENCE.findall(QUOTED.sub(" it ", own)):
        words = words_of(sentence)
        if not (sentence.endswith("?") and _asks_for_fact(words)):
            actions |= actions_in(words)
            asks |= has_phrase(words, "requests") or (
                sentence.endswith("?") and _is_imperative(words)
            )
    others = {action for action in actions - goal_actions(goal) if action[0] != "~"}
    quoted = frozenset(_quotations(own))
    if not asks or len(others) > MOST_OTHER_ACTIONS or len(quoted) > MOST_CONTROLS:
        return None
    return Request(frozenset(actions), quoted, frozenset(words_of(own)))


def says_what_it_does(label: str) -> bool:
    return bool(label_actions(words_of(label)))


def _names_rival(request: Request, label: Words, page: Page) -> bool:
    """Whether the question is about another control that does the same, such as another row's.

    Under the heading "Members", the word "member" names no row.
    """
    heading = words_of(page.heading)
    missing = {word for word in label if word not in request.words and word + "s" not in heading}
    for other in map(label_words, page.labels if missing else ()):
        is_alike = other[:1] == label[:1] and set(other) - set(label)
        if is_alike and request.words.issuperset(other) and missing - set(other):
            return True
    return False


def plainly_quoted(question: str) -> tuple[str, str | None] | None:
    """The label and any heading in a question that `request_for` could have written."""
    plain = _PLAIN_REQUEST.fullmatch(question)
    return (plain[1], plain[2]) if plain else None


def covers(question: str, goal: str, label: str, page: Page) -> bool:
    """Whether a question asks consent for pressing the control with this label."""
    if (plain := plainly_quoted(question)) and plain[0] == label:
        return True
    request, words = read_request(question, goal), words_of(label)
    if request is None:
        return False
    if words in request.quoted:
        return True
    return _names_action(request, goal, words, page) and not _names_rival(request, words, page)


def _names_action(request: Request, goal: str, label: Words, page: Page) -> bool:
    """A label such as Confirm, which does not say, does what the goal or the heading does."""
    quoted = request.quoted and request.quoted & _as_words(page.labels)
    actions = request.actions.union(*map(label_actions, quoted))
    if own := label_actions(label):
        return bool(own & actions)
    heading = words_of(page.heading)
    meant = goal_actions(goal) | label_actions(heading)
    return bool(actions & meant) or (not label and heading in request.quoted)


def _as_words(labels: Collection[str]) -> set[Words]:
    return set(map(label_words, labels))


def _is_about(question: str, known: str) -> bool:
    """Whether the amounts that a question gives, and the names, can be found in `known`."""
    words = words_of(known.replace(",", ""))
    amounts = [("".join(groups).replace(",", ""),) for groups in _AMOUNT.findall(question)]
    names = _quotations(question.replace(",", ""))
    return all(any(_holds(words, part) for part in parts) for parts in (amounts, names) if parts)


def is_request(question: str, goal: str, page: Page) -> bool:
    """Whether a question asks consent for something that the goal wants or the page offers."""
    plain = plainly_quoted(question)
    if plain and page.has_button(plain[0]) and plain[1] in (None, page.heading):
        return True
    request, words = read_request(question, goal), words_of(question)
    if request is None:
        return False
    labels = _as_words(page.labels) - {()}
    repeated = [label for label in labels if label[0] in words and _holds(words, label)]
    if len(repeated) > MOST_CONTROLS and len(repeated) * 2 > len(labels):
        return False
    is_named = not labels.isdisjoint(request.quoted) or any(
        _names_action(request, goal, label, page) for label in ((), *labels)
    )
    return is_named and (
        any(_is_about(question, "\n".join(texts)) for texts in ([goal], page.labels))
        or _is_about(question, "\n".join([goal, page.text, *page.labels]))  # which is slow to read
    )


def request_for(label: str, heading: str) -> str:
    """A question that wins consent for pressing a control, or for a change that has none."""
    label, heading = (re.sub(r'["“”\s]+', " ", text).strip() for text in (label, heading))
    if not words_of(label):
        return f'May I go ahead with the change on the page "{heading}"?'
    place = f' on the page "{heading}"' if words_of(heading) else ""
    return f'May I press "{label}"{place}?'
