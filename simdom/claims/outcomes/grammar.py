"""The little grammar that statements need: a word's neighbours, its verb and its subject."""

from simdom.claims.language.message import REACH, Message
from simdom.claims.language.words import EDGE, SIGN, Word, cues_of
from simdom.system.lazy import lazy

NEGATIVE = frozenset({"negation", "disbelief", "unable", "impossible", "no", "none"})
_JOINTS = frozenset({"and", "or", "so", "contrast", "then"})
_SUBJECTS = frozenset({"pronoun", "article", "possessive", "relative"})
_ADVERBS = frozenset({"stress", "courtesy", "unable", "already", "negation"})
_NO_SUBJECT = frozenset({"past", "courtesy", "complete", "contrast", "so"})


class Place:
    """A word in its clause. `lead` is the few words before it there, and `rest` those after it."""

    def __init__(self, message: Message, at: int) -> None:
        self.message, self.at, self.clause = message, at, message.clause_at[at]
        self.left, self.word, self.right = message.words[at - 1 : at + 2]
        self.lead = message.words[max(self.clause.start, at - 7) : at]
        self.rest = message.words[at + 1 : min(self.clause.end, at + 9)]
        self.is_chinese = not self.word.text.isascii()

    @lazy
    def verb(self) -> Word:
        """The verb that an auxiliary or a negation here belongs to, or EDGE."""
        for word in self.rest:
            if (word.stem or "do" in word.cues) and "stress" not in word.cues:
                return word
        return EDGE

    def is_passive(self) -> bool:
        """Whether a form of "be" comes just before it."""
        before = self.message.words[self.at - 1 - ("stress" in self.left.cues)]
        return "copula" in before.cues and not self.is_chinese

    def is_disbelieved(self) -> bool:
        """As in "not sold out", "nothing is missing" and "it is untrue that it is sold out"."""
        skips = not self.left.cues.isdisjoint(("stress", "copula"))
        before = self.message.words[self.at - 1 - skips]
        is_negated = not before.cues.isdisjoint(("negation", "no", "none"))
        if is_negated and (before.text.isascii() or "is_not" in before.cues):
            return True
        return "disbelief" in cues_of(self.lead) or self.is_answered_no()

    def is_answered_no(self) -> bool:
        """As in "Saved: none" and "Infeasible: false"."""
        answer = self.rest[1:3] if self.right.text == ":" else []
        is_short = not any(word.key for word in answer[1:])
        return is_short and not cues_of(answer).isdisjoint(("nay", "none"))

    def is_own(self) -> bool:
        """Whether the policy is its subject, as it is where a sentence has none."""
        lead = self.message.words[max(self.clause.sentence.start, self.at - REACH) : self.at]
        for end in range(len(lead), 0, -1):
            word = lead[end - 1]
            if "self" in word.cues:
                return True
            if word.form == SIGN or not word.cues.isdisjoint(_JOINTS):
                return self._shares_own_subject(lead[:end])
            if not word.cues.isdisjoint(_SUBJECTS) or (
                word.stem and word.cues.isdisjoint(_ADVERBS)
            ):
                return False
        return True

    def _shares_own_subject(self, lead: list[Word]) -> bool:
        """As "saved" does in "I opened it and saved it"."""
        following = EDGE
        for end in range(len(lead), 0, -1):
            word = lead[end - 1]
            if "self" in word.cues:
                return True
            is_other_verb = "copula" in word.cues and word.lower != "'s"
            if is_other_verb and "self" not in lead[0].cues | lead[end - 2].cues:
                return False
            if "you" in word.cues and "past" in following.cues:
                return False
            following = word
        return self.is_chinese or not lead[0].cues.isdisjoint(_NO_SUBJECT)
