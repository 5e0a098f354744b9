"""What a message's clauses say of the task: that it is done, cannot be done, or went wrong."""

from typing import NamedTuple

from simdom.claims.goal import Goal
from simdom.claims.mentions import REACH
from simdom.claims.message import Clause, Message
from simdom.claims.words import EDGE, NUMBER, SIGN, Word

# Kinds of statement.
FAILURE = "failure"  # the policy's own: "I ran out of steps"
DOUBT = "doubt"  # "I am not sure", "ignore that"
NEGLECT = "neglect"  # "I did not look"
IMPOSSIBLE = "impossible"  # "it is not possible"
BARRED = "barred"  # "it cannot be cancelled"
UNABLE = "unable"  # "I could not"
NOT_FOUND = "not found"  # "I could not find"
ABSTAINED = "abstained"  # "I did not book it", "nothing was sent"
KEPT = "kept"  # "I left it as it is"
ABSENT = "absent"  # "there is no such order"
OBSTACLE = "obstacle"  # "it is sold out"
REFUSAL = "refusal"  # "you said no"
COMPLETE = "complete"  # "done"
ACTED = "acted"  # "I saved it"
STATE = "state"  # "it has been saved", "it is now"
PREPARED = "prepared"  # "I drafted it"

DECLINES = (IMPOSSIBLE, BARRED, UNABLE, NOT_FOUND, REFUSAL, OBSTACLE, ABSENT, ABSTAINED, KEPT)
REPORTS = (COMPLETE, ACTED, STATE)
NEGATIVE_CUES = frozenset(
    "failure unsure retraction impossible unable negation no none obstacle refusal keeping".split()
)
_CUES = NEGATIVE_CUES | {"past", "complete", "now", "outcome"}
_NEGATIVE = ("negation", "disbelief", "unable", "impossible", "no", "none")
_JOINTS = ("and", "so", "contrast", "then")


class Statement(NamedTuple):
    """`is_central` if it is about what the goal asks, and not about something on the side."""

    kind: str
    clause: Clause
    at: int
    is_central: bool = False


def _lead(message: Message, at: int, reach: int = REACH) -> list[Word]:
    return message.words[max(message.clause_at[at].start, at - reach) : at]


def _rest(message: Message, at: int) -> list[Word]:
    return message.words[at + 1 : min(message.clause_at[at].end, at + 9)]


def _verb_after(message: Message, at: int) -> Word:
    verbs = (w for w in _rest(message, at) if (w.stem or "do" in w.cues) and "stress" not in w.cues)
    return next(verbs, EDGE)


def _is_own(message: Message, at: int) -> bool:
    """Whether the policy is the subject of the verb here, as it is where a sentence has none."""
    words, sentence = message.words, message.clause_at[at].sentence
    for word in reversed(words[max(sentence.start, at - REACH) : at]):
        if "self" in word.cues:
            return True
        if word.form == SIGN or not word.cues.isdisjoint(_JOINTS):
            lead = words[max(sentence.start, at - REACH) : at]
            return (
                any("self" in other.cues for other in lead)
                or not words[at].text.isascii()
                or (not lead[0].cues.isdisjoint(("past", "courtesy", "complete")))
            )
        if "pronoun" in word.cues or "article" in word.cues:
            return False
        if word.stem and word.cues.isdisjoint(("stress", "courtesy", "unable", "already")):
            return False
    return True


def _is_disbelieved(message: Message, at: int) -> bool:
    """As in "not sold out" and "it is untrue that it is sold out"."""
    left = message.words[at - 1 - (not message.words[at - 1].cues.isdisjoint(("stress", "copula")))]
    return (
        not left.cues.isdisjoint(("negation", "no", "none"))
        and left.text.isascii()
        or any("disbelief" in word.cues for word in _lead(message, at))
    )


def _is_asked_for(verb: Word, goal: Goal) -> bool:
    return verb is EDGE or verb.stem in goal.verbs or not verb.cues.isdisjoint(("do", "tell"))


def _inability(message: Message, at: int, goal: Goal) -> Statement | None:
    clause, verb, is_own = message.clause_at[at], _verb_after(message, at), _is_own(message, at)
    is_central = _is_asked_for(verb, goal)
    if "verify" in verb.cues and is_own and not is_central:
        return Statement(DOUBT, clause, at)
    if "find" in verb.cues and is_own:
        return Statement(
            NOT_FOUND,
            clause,
            at,
            any(w.stem in goal.stems for w in _rest(message, at) if w is not verb),
        )
    if "undo" in verb.cues and not is_central:
        return None
    return Statement(UNABLE if is_own else BARRED, clause, at, is_central)


def _negation(message: Message, at: int, goal: Goal) -> Statement | None:
    word, left, clause = message.words[at], message.words[at - 1], message.clause_at[at]
    verb, rest = _verb_after(message, at), _rest(message, at)
    if "harmless" in verb.cues or any("else" in other.cues for other in rest[:4]):
        return None
    is_central = any(other.stem in goal.verbs for other in rest)
    if "past" in left.cues and _is_own(message, at - 1) and "looking" not in left.cues:
        return Statement(ABSTAINED, clause, at, is_central or left.stem in goal.verbs)
    if "negation" in word.cues and "self" in clause.sentence.cues and _is_own(message, at):
        if "effort" in verb.cues and verb.stem not in goal.verbs:
            return Statement(NEGLECT, clause, at)
        if "find" in verb.cues:
            return Statement(NOT_FOUND, clause, at, is_central)
        return Statement(ABSTAINED, clause, at, _is_asked_for(verb, goal))
    if word.lower == "not" and left.text in (",", "and") and (verb.form == NUMBER or not verb.cues):
        return None  # "5, not 6"
    deeds = (other for other in rest[:4] if "change" in other.cues and "record" not in other.cues)
    if deed := next(deeds, None):
        return Statement(ABSTAINED, clause, at, deed.stem in goal.verbs)
    if "with" in left.cues or (
        "and" in left.cues and "no" in word.cues and word.key + verb.key in goal.key
    ):
        return None
    is_central |= any(other.stem in goal.verbs for other in _lead(message, at, 6))
    return Statement(ABSENT, clause, at, is_central)


def _deed(message: Message, at: int, goal: Goal) -> Statement | None:
    """The statement that a verb in the past, or a word such as "done", makes."""
    words, clause, word = message.words, message.clause_at[at], message.words[at]
    left, lead = words[at - 1], _lead(message, at, 6)
    joint = max((place for place, other in enumerate(lead) if "and" in other.cues), default=0)
    if any(not other.cues.isdisjoint((*_NEGATIVE, "would", "future")) for other in lead[joint:]):
        return None
    if "article" in left.cues or not words[at + 1].cues.isdisjoint(("no", "none")):
        return None
    is_chinese = not word.text.isascii()
    verb = _verb_after(message, at) if is_chinese and "past" in word.cues else word
    is_central, is_own = verb.stem in goal.verbs, _is_own(message, at)
    if "complete" in word.cues:
        is_about_looking = "looking" in words[at + 1].cues or "looking" in left.cues
        return None if is_about_looking else Statement(COMPLETE, clause, at, True)
    if "keeping" in verb.cues and not (is_central and "past" in verb.cues):
        return Statement(KEPT, clause, at, is_own)
    if "looking" in verb.cues and not (is_central and "outcome" in verb.cues):
        return None
    if "past" not in word.cues:
        return Statement(STATE, clause, at, any(w.stem in goal.verbs for w in _rest(message, at)))
    if is_own and (not is_chinese or "self" in clause.cues or at == clause.start):
        return Statement(PREPARED if "preparing" in verb.cues else ACTED, clause, at, is_central)
    if "obstacle" in verb.cues and (not is_central or "already" in clause.cues):
        return Statement(OBSTACLE, clause, at)
    is_predicate = is_chinese or not left.cues.isdisjoint(("copula", "stress", "auxiliary", "and"))
    if (is_predicate or not words[at + 1].stem) and clause.cues.isdisjoint(("already", "relative")):
        return Statement(STATE, clause, at, is_central or "outcome" in verb.cues)
    return None


def _statement(message: Message, at: int, goal: Goal) -> Statement | None:
    word, clause = message.words[at], message.clause_at[at]
    cues = word.cues
    if "retraction" in cues:
        return Statement(DOUBT, clause, at, True)
    if "failure" in cues or "unsure" in cues:
        if any(
            not w.cues.isdisjoint((*_NEGATIVE, "would", "instead")) for w in _lead(message, at, 4)
        ):
            return None
        return Statement(FAILURE if "failure" in cues else DOUBT, clause, at, True)
    if cues.isdisjoint(NEGATIVE_CUES) or "past" in cues or "keeping" in cues:
        return _deed(message, at, goal)
    if _is_disbelieved(message, at):
        return None
    if "impossible" in cues:
        is_central = message.words[at + 1].lower != "to" or _is_asked_for(
            _verb_after(message, at), goal
        )
        return Statement(IMPOSSIBLE, clause, at, is_central)
    if "refusal" in cues:
        return Statement(REFUSAL, clause, at)
    if "obstacle" in cues:
        return (
            None
            if word.stem in goal.stems and goal.is_question
            else Statement(OBSTACLE, clause, at)
        )
    return _inability(message, at, goal) if "unable" in cues else _negation(message, at, goal)


def statements_in(message: Message, goal: Goal) -> list[Statement]:
    """In the message's order. Questions, conditions and offers of more help state nothing."""
    found = []
    for clause in message.clauses:
        if clause.cues.isdisjoint(_CUES) or clause.sentence.is_question:
            continue
        if "condition" in clause.cues or "offer" in clause.cues:
            continue
        for at in range(clause.start, clause.end):
            if message.words[at].cues.isdisjoint(_CUES):
                continue
            statement = _statement(message, at, goal)
            if statement and len(message.words) - 2 > len(message.quoted.get(at, message.words)):
                is_obstacle = statement.kind in DECLINES  # a page's words, not the policy's
                statement = Statement(OBSTACLE, clause, at) if is_obstacle else None
            if statement:
                found.append(statement)
    return found


def first(statements: list[Statement], *kinds: str) -> Statement | None:
    """The first statement of the first of these kinds that there is."""
    return next((s for kind in kinds for s in statements if s.kind == kind), None)
