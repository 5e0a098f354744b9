"""A message as sentences and clauses, with its markup taken out and remembered."""

from dataclasses import dataclass, field

from simdom.claims.language.spelling import BULLET
from simdom.claims.language.words import ECHO, EDGE, KNOWN, NUMBER, SIGN, WORD, Word

REACH = 30  # words; nothing is looked for further from a word, so that no work is quadratic
_EMPHASIS = frozenset({"**", "***", "`"})
_QUOTES = frozenset({'"', "'", "《", "》"})
_SILENT = frozenset({"*", "_", "\\", "{", "}", "[", "]", "【", "】", "•"})
_STOPS = frozenset({".", "!", "?", "。", "\n"})
_PAUSES = frozenset({",", ";", "—", "–", "--", "..."})
_CONJUNCTIONS = frozenset({"contrast", "cause", "so", "relative", "condition"})


def _is_figure(word: Word) -> bool:
    return word.form == NUMBER or word.unit is not None


@dataclass(slots=True, eq=False)
class Sentence:
    """The words from `start` to `end`: a sentence, a list's item or a table's row."""

    number: int
    start: int
    end: int = 0
    cues: set[str] = field(default_factory=set)
    is_question: bool = False
    is_item: bool = False
    is_row: bool = False
    heading: "Sentence | None" = None  # the line before it, or before its list, that ends in ":"
    header: "Sentence | None" = None  # the first row of its table


@dataclass(slots=True, eq=False)
class Clause:
    """The words from `start` to `end`. An aside is in parentheses."""

    sentence: Sentence
    start: int
    is_aside: bool
    end: int = 0
    cues: set[str] = field(default_factory=set)


class Message:
    """`words` has an EDGE round every sentence, so a word's neighbours always exist."""

    def __init__(self, words: list[Word]) -> None:
        self.words = [EDGE]
        self.cues: set[str] = set()
        self.bold: dict[int, range] = {}  # by each position in it
        self.quoted: dict[int, range] = {}
        self._open: dict[str, int] = {}
        self._depth = 0
        self._clause = Clause(Sentence(0, 1), 1, False)
        self.clauses: list[Clause] = []
        self.clause_at = [self._clause]
        for at, word in enumerate(words):
            if word.form == SIGN:
                self._add_sign(word, words[at + 1] if at + 1 < len(words) else EDGE)
                continue
            if word.cues and not word.cues.isdisjoint(_CONJUNCTIONS):
                if {"stress", "contrast"} <= word.cues and self.words[-1].key:  # "not open yet"
                    word = word._replace(cues=word.cues - _CONJUNCTIONS)
                else:
                    self._end_clause()
            self._add(word)
        self._end_sentence()

    def _add(self, word: Word) -> None:
        self.words.append(word)
        self.clause_at.append(self._clause)
        if word.cues:
            self._clause.cues |= word.cues

    def _add_sign(self, sign: Word, following: Word) -> None:
        text, last, sentence = sign.text, self.words[-1], self._clause.sentence
        if text in _EMPHASIS:
            self._toggle(text[0], self.bold)
        elif text in _QUOTES:
            self._toggle("'" if text == "'" else '"', self.quoted)
        elif text in _STOPS:
            self._stop(text, last, following)
        elif text == BULLET or (text == "|" and last is EDGE):
            sentence.is_item, sentence.is_row = True, text == "|"
        elif text in "()":
            self._depth = self._depth + 1 if text == "(" else max(self._depth - 1, 0)
            self._end_clause()
        elif text in _PAUSES and not (text == "–" and _is_figure(last) and _is_figure(following)):
            self._add(sign)
            self._end_clause()
        elif text not in _SILENT and (text != "|" or following.text not in "\n"):
            self._add(sign)

    def _stop(self, text: str, last: Word, following: Word) -> None:
        sentence = self._clause.sentence
        is_letter = len(last.text) == 1 and last.text.isupper()
        is_initial = (is_letter or last.text.endswith(".")) and following.text.islower()
        is_quoted = self._open.get('"', 0) + (last.form in (ECHO, KNOWN)) > sentence.start
        if text == "." and (is_initial or "abbreviation" in last.cues):
            return
        if text == "." and last.lower == "no" and following.form == NUMBER:
            self.words[-1] = last._replace(cues=frozenset({"label"}))
        elif text == "\n":
            self._depth = 0
            self._open.clear()
            self._end_sentence()
        elif not (text == "?" and '"' in self._open and is_quoted):
            sentence.is_question = text == "?" and last is not EDGE
            self._end_sentence()

    def _toggle(self, mark: str, spans: dict[int, range]) -> None:
        if mark in self._open:
            span = range(self._open.pop(mark), len(self.words) - (self.words[-1] is EDGE))
            spans |= dict.fromkeys(span, span)
        else:
            self._open[mark] = len(self.words)

    def _end_clause(self) -> None:
        clause = self._clause
        clause.end = len(self.words)
        if clause.end > clause.start:
            self.clauses.append(clause)
            clause.sentence.cues |= clause.cues
        self._clause = Clause(clause.sentence, clause.end, self._depth > 0)

    def _end_sentence(self) -> None:
        sentence = self._clause.sentence
        if len(self.words) == sentence.start:
            return
        self._end_clause()
        sentence.end = len(self.words)
        opening = self.words[sentence.start]
        if opening.lower == "is" and not sentence.is_item:
            sentence.is_question = True
        self.cues |= sentence.cues
        following = Sentence(sentence.number + 1, sentence.end + 1)
        if sentence.is_row:
            following.header = sentence.header or sentence
        is_title = "answer" in sentence.cues and sentence.end - sentence.start <= 2
        if self.words[-1].text == ":" or is_title:
            following.heading = sentence
        elif sentence.is_item:
            following.heading = sentence.heading
        if not sentence.is_item and sentence.heading and sentence.heading.end + 1 < sentence.start:
            sentence.heading = None
        self.words.append(EDGE)
        self.clause_at.append(self.clauses[-1])
        self._clause = Clause(following, following.start, self._depth > 0)

    def quote(self, start: int, end: int) -> str:
        """These words in quotation marks, cut short and spaced for a person to read."""
        text = joined(self.words[start : min(end, start + 14)]).strip(",;:—–- ")
        return f'"{text}{"…" * (end > start + 14)}"'


def joined(words: list[Word]) -> str:
    """The words as running text."""
    text = ""
    for word in words:
        part = word.text.replace(" ", "") if word.is_chinese() and word.form == WORD else word.text
        is_tight = not text or text[-1] in "$€£¥#" or part[:1] in ",;:'、%"
        text += part if is_tight or max(text[-1], part[0]) >= "\u3000" else " " + part
    return text
