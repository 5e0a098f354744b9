"""The verdicts in an answer to a yes-or-no question."""

from simdom.claims.language.goal import Goal
from simdom.claims.language.message import Message
from simdom.claims.values.mentions import Mention

_BEFORE = frozenset({"copula", "so", "and", "or", "stress"})
_AFTER = frozenset({"pronoun", "self", "article", "and", "or", "cause"})
_FAULTY = frozenset({"wrong", "difference"})


def verdicts_in(message: Message) -> list[Mention]:
    """Each yes or no that stands as one, unlike the "no" of "no fee" and "it is not true"."""
    words, found = message.words, list[Mention]()
    for at, word in enumerate(words):
        if word.cues.isdisjoint(("yes", "nay")):
            continue
        left, right = words[at - 1], words[at + 1]
        opens = not left.key or not left.cues.isdisjoint(_BEFORE)
        closes = not right.key or not right.cues.isdisjoint(_AFTER)
        is_plain = word.lower in ("yes", "no") or not left.key
        if ((opens and closes) or word.lower == "yes") and (is_plain or not found):
            verdict = "yes" in word.cues
            found.append(Mention(at, at + 1, verdict, verdict, *["answer"] * is_plain))
    return found


def is_belied(message: Message, goal: Goal) -> bool:
    """Whether a yes to "is it right?" goes on to say that it is wrong, or that it differs."""
    return goal.cues.isdisjoint(_FAULTY) and any(
        not clause.cues.isdisjoint(_FAULTY) and clause.cues.isdisjoint(("negation", "no", "rival"))
        for clause in message.clauses
        if clause.sentence.number == 0 and "agreeing" in goal.cues
    )
