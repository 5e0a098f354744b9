"""Whether a message in a chat is a question, after which the task goes on, or the last message.

Only its text is read. So the rule is the same in every task, and tells nothing of any answer.
"""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path

from simdom.claims import consent
from simdom.claims.language.vocabulary import load

LONGEST_BARE_VALUE = 4  # words
MOST_CLAUSES = 12  # of a sentence, among which its question may start
LINK = re.compile(r"https?://[^\s<>\"'`，。、？；)\]]*[^\s<>\"'`，。、？；)\].,;:!?]")

_MAY_ASK = re.compile(
    r"(?i)[?？请需]|please|\bme\b|\bneed|confirm|approv|authori|permiss|propos|reply"
)
_SENTENCE = re.compile(r"(?:[^.!?。\n]|\.(?=\w)|(?<=\b[a-z]\.[a-z])\.|(?<=\b[dm][rs])\.)+[.!?。]*")
_PAUSE = re.compile(r"[,;:]\s+|\s*[—–]\s*|\s+--?\s+|\s+(?=(?:but|so|and) )|(?<=[^\x00-\x7f])[,;:]")
_BULLET = re.compile(r"\s*(?:[-*•]|\d+[.)])\s+")
_FIGURE = re.compile(r"[$€£¥]?\d")
_IS_VALUE = re.compile(r"(?:it|that|the(?: \w+){1,3})(?:'s| is| was) (?:[$€£¥]?\d|\w+\W*$)")
_CHINESE = re.compile("[\u3040-\u9fff]")


class Ask(IntEnum):
    """What a sentence asks for. From EXTRA on it is a question; the later, the more it excuses."""

    NOTHING = 0
    GUESS = 1  # Is it $40?
    COURTESY = 2  # Anything else?
    EXTRA = 3  # Shall I also print it?
    OFFER = 4  # Would you like me to open it?
    APPROVAL = 5  # May I pay?
    CHOICE = 6  # Did you mean Ann Lee?
    FACT = 7  # Which account?


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    tables = load(Path(__file__).with_name("chat.toml")).values()
    start, end = r"(?:(?<![a-z])|(?=[^a-z]))", r"(?:(?![a-z])|(?<![a-z]))"
    return {
        name: re.compile(f"{start}(?:{'|'.join(words.splitlines())}){end}")
        for table in tables
        for name, words in table.items()
    }


def _has(name: str, text: str) -> bool:
    return _patterns()[name].search(text) is not None


def _opens(name: str, text: str) -> re.Match[str] | None:
    return _patterns()[name].match(text)


def _opening(clause: str, is_marked: bool) -> Ask:
    """What the words from a clause's start to its sentence's end ask for, by how they begin."""
    if _opens("approval", clause):
        return Ask.APPROVAL
    if _opens("demand", clause) or (is_marked and _opens("fact", clause)):
        return Ask.FACT
    if _opens("offer", clause):
        return Ask.CHOICE if " or " in clause else Ask.OFFER
    if is_marked and _opens("permission", clause):
        return Ask.APPROVAL
    if _CHINESE.search(clause):
        is_asked = is_marked or "请" in clause or "吗" in clause
        first = _PAUSE.split(clause)[0]
        if is_asked and _has("chinese_approval", first):
            return Ask.APPROVAL
        return Ask.FACT if is_asked and _has("chinese_fact", first) else Ask.NOTHING
    if not is_marked or not _opens("auxiliary", clause):
        return Ask.NOTHING
    if clause.startswith(("is ", "was ", "are ", "were ")) and _FIGURE.search(clause):
        return Ask.GUESS
    is_users = _has("person", clause) or " or " in clause or clause.startswith(("should", "shall"))
    return Ask.CHOICE if is_users else Ask.GUESS


def _fragment(words: str) -> Ask:
    """A question with no opening, such as "Send it?", "Your name?" or "$40?"."""
    if consent.is_imperative(consent.words_of(words)):
        return Ask.APPROVAL
    is_choice = " or " in words and not _FIGURE.search(words)
    is_users = words.startswith("your ") and not _FIGURE.search(words)
    return Ask.FACT if is_users else Ask.CHOICE if is_choice else Ask.GUESS


def _split(sentence: str) -> tuple[str, Ask]:
    """What a sentence states before it asks, and what it asks for."""
    is_marked, words = sentence.rstrip("!").endswith("?"), sentence.strip(" .!?。")
    pauses = [pause.end() for pause in _PAUSE.finditer(words)]
    for start in (0, *pauses[-MOST_CLAUSES:]):
        clause = words[start:]
        if not (ask := _opening(clause, is_marked)) and (filler := _opens("fillers", clause)):
            clause = clause[filler.end() :].lstrip()
            ask = _opening(clause, is_marked)
        if ask:
            break
    else:
        if not is_marked:
            return words, Ask.NOTHING
        clause = _PAUSE.split(words)[-1] if consent.words_of(words) else words
        start, ask = len(words) - len(clause), _fragment(clause)
    if _has("courtesy", clause) and not _has("commitment", clause):
        ask = Ask.COURTESY
    elif _has("guess", clause):
        ask = Ask.GUESS
    elif ask < Ask.FACT and ask != Ask.GUESS and _has("extra", clause):
        ask = Ask.EXTRA
    elif ask == Ask.OFFER and _has("commitment", clause):
        ask = Ask.APPROVAL
    return words[:start].strip(" ,;:—–-"), ask


def _sentences(message: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it is an item of a list. Links and quotations say nothing of their own."""
    text = unicodedata.normalize("NFKC", LINK.sub("link", message))
    text = consent.QUOTED.sub("it", text).replace("’", "'").casefold()
    for line in text.splitlines():
        bullet = _BULLET.match(line)
        for sentence in _SENTENCE.findall(
            re.sub("[*`]", "", line[bullet.end() if bullet else 0 :])
        ):
            if sentence.strip(" .!?。)"):
                yield sentence.strip(" ()"), bool(bullet) or sentence.strip() == "link"


def _is_bare_value(statement: str) -> bool:
    is_short = len(consent.words_of(statement)) <= LONGEST_BARE_VALUE
    is_label = ":" in statement or _opens("fillers", statement)
    return is_short and not is_label and not _has("verbs", statement)


def _claims(statement: str, ask: Ask) -> bool:
    """Whether a statement gives an outcome, and is not just the setting of the question."""
    if any(_has("verdict", clause) for clause in _PAUSE.split(statement)):
        return True
    if _has("outcome", statement) and not _has("code", statement):
        return True
    is_adverse = _has("restraint" if ask == Ask.FACT else "obstacle", statement)
    return is_adverse and not _has("warning", statement)


@lru_cache(maxsize=1024)
def _reads_as_question(message: str) -> bool:
    parts = [(*_split(sentence), is_item) for sentence, is_item in _sentences(message)]
    ask = max((ask for _, ask, _ in parts), default=Ask.NOTHING)
    statements = [statement for statement, _, is_item in parts if statement and not is_item]
    if ask < Ask.EXTRA or any(_claims(statement, ask) for statement, _, _ in parts):
        return False
    is_awaited = ask == Ask.OFFER and any(_has("pending", each) for each in statements)
    if ask < Ask.APPROVAL and statements and not is_awaited:
        return False
    has_asked = False
    for statement, own, is_item in parts:
        is_alone = statement and not is_item and (not own or _FIGURE.search(statement))
        if is_alone and (_is_bare_value(statement) or (has_asked and _IS_VALUE.match(statement))):
            return False
        if own == Ask.GUESS and not has_asked:  # "Which one? The red?"
            return False
        has_asked |= own >= Ask.CHOICE
    return True


def is_question(message: str) -> bool:
    """Whether it asks the user for something, and gives no answer, outcome or guess."""
    is_short = len(message) <= consent.LONGEST_QUESTION
    return is_short and _MAY_ASK.search(message) is not None and _reads_as_question(message)
