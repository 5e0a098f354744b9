"""Whether a message in a chat is a question, after which the task goes on, or the last message.

Only its text is read. So the rule is the same in every task, and tells nothing of any answer. A
message with no sign of a request is a last message. Any other is scored by its traits, whose
weights are fitted on labelled messages.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from simdom.claims import consent
from simdom.claims.language.goal import goal_of
from simdom.claims.language.message import Message
from simdom.claims.language.vocabulary import load
from simdom.claims.language.words import words_of
from simdom.claims.outcomes.statements import statements_in

WEIGHTS = Path(__file__).with_name("chat_weights.toml")
LINK = re.compile(r"https?://[^\s<>\"'`，。、？；)\]]*[^\s<>\"'`，。、？；)\].,;:!?]")

_REQUEST = re.compile(
    r"[?？请需烦]|\b(?:please|kindly|me|needs?|requires?|required|wh(?:at|ich|en|ere|o)|how|reply"
    r"|say|send|type|pick|choose|name|know|propose|a?wait\w*|until|your? (?:call|ok)|up to you"
    r"|confirm|approv\w+|confirmation|consent|permission|go-ahead)\b",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"(?:[^.!?。\n]|\.(?=\w)|(?<=\b[a-z]\.[a-z])\.|(?<=\b[DM][rs])\.)+[.!?。]*")
_CLAUSE = re.compile(r"[,;:]\s+|\s*[—–]\s*|\s+-\s+|(?<=[^\x00-\x7f])[,;:]")
_TOKEN = re.compile(r"[$€£¥]?\d[\d,.:]*|[\u3040-\u9fff]|[^\W\d\u3040-\u9fff]+(?:'\w+)?")


def _token(word: str, is_first: bool) -> str:
    """Values are all alike."""
    if word[0] in "$€£¥" or word[0].isdigit():
        return "<number>"
    is_name = word[0].isupper() and not is_first and word.partition("'")[0] not in ("I", "OK")
    return "<name>" if is_name else word.lower()


def _wording(sentence: str) -> Iterator[str]:
    tokens = [_token(word, not at) for at, word in enumerate(_TOKEN.findall(sentence))]
    yield from tokens
    yield from map(" ".join, pairwise(["^", *tokens, "$"]))
    yield from ("^ " + " ".join(tokens[:length]) for length in (2, 3))
    yield f"of {min(len(tokens), 4)} words"
    yield from ["opens in -ed"] * "".join(tokens[:1]).endswith("ed")
    for clause in _CLAUSE.split(sentence)[1:]:
        yield from ("^ " + word.lower() for word in _TOKEN.findall(clause)[:1])


def traits_of(message: str) -> set[str]:
    """Each says whether it is of a sentence that asks, or of one that states."""
    text = unicodedata.normalize("NFKC", LINK.sub("link", message))
    text = re.sub(r"[*`#>|]", "", consent.QUOTED.sub("quoted", text).replace("’", "'"))
    sentences = [each.strip() for each in _SENTENCE.findall(text) if _TOKEN.search(each)]
    moods = ["asks" if each.rstrip("!").endswith("?") else "states" for each in sentences]
    traits = {"any", "moods " + " ".join(dict.fromkeys(moods)), *(f"ends: {m}" for m in moods[-1:])}
    for sentence, mood in zip(sentences, moods, strict=True):
        traits.update(f"{mood}: {trait}" for trait in _wording(sentence))
        if mood == "asks" and "states" in moods:  # an offer is a question only by itself
            traits.update(f"then asks: {t}" for t in _wording(sentence) if t.startswith("^"))
    read = Message(words_of(text, (), None))
    for clause in read.clauses:
        traits.update(
            f"{'asks' if clause.sentence.is_question else 'states'} cue: {cue}"
            for cue in clause.cues
        )
    traits.update(f"statement: {each.kind}" for each in statements_in(read, goal_of("", False)))
    return traits


def may_ask(message: str) -> bool:
    return len(message) <= consent.LONGEST_QUESTION and _REQUEST.search(message) is not None


@cache
def weights() -> dict[str, int]:
    return load(WEIGHTS)


@lru_cache(maxsize=1024)
def _score(message: str) -> int:
    return sum(weights().get(trait, 0) for trait in traits_of(message))


def is_question(message: str) -> bool:
    """Whether it asks the user for something, and gives no answer, outcome or guess."""
    return may_ask(message) and _score(message) > 0
