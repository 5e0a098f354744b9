"""What a message's clauses say of the task: that it is done, cannot be done, or went wrong."""

from typing import NamedTuple

from simdom.claims.goal import Goal
from simdom.claims.grammar import (
    NEGATIVE,
    is_disbelieved,
    is_own,
    is_passive,
    lead_of,
    rest_of,
    verb_after,
)
from simdom.claims.message import Clause, Message
from simdom.claims.words import ECHO, EDGE, NUMBER, Word

# Kinds of statement.
FAILURE = "failure"  # the policy's own: "I ran out of steps"
DOUBT = "doubt"  # "I am not sure", "ignore that"
MISHAP = "mishap"  # "I opened the wrong page", which it may have got over
CHANGED = "changed"  # "it has been deleted", by the policy or before it came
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
EVENT = "event"  # "it was shipped": not what the goal asks
EFFECT = "effect"  # "it will not go out", "none remain"
CLEARED = "cleared"  # "it is not sold out"
LOOKED = "looked"  # "I opened the page"
AFFIRMED = "affirmed"  # "it is in your calendar"
PREPARED = "prepared"  # "I drafted it"

DECLINES = (IMPOSSIBLE, BARRED, UNABLE, NOT_FOUND, REFUSAL, OBSTACLE, ABSENT, ABSTAINED, KEPT)
REPORTS = (COMPLETE, ACTED, STATE)
NEGATIVE_CUES = frozenset(
    "failure mishap unsure retraction impossible unable negation no none obstacle refusal keeping".split()
)
_CUES = NEGATIVE_CUES | {"past", "complete", "now", "outcome", "past_after"}
_NOT_YET = frozenset({"would", "future", "doubt"})
_TROUBLE = frozenset({"harmless", "obstacle", "impossible"})


class Statement(NamedTuple):
    """`is_central` if it is about what the goal asks, and not about something on the side."""

    kind: str
    clause: Clause
    at: int
    is_central: bool = False


def _is_asked_for(verb: Word, goal: Goal) -> bool:
    is_general = "do" in verb.cues or ("tell" in verb.cues and goal.is_question)
    return verb is EDGE or is_general or verb.stem in goal.verbs


def _inability(message: Message, at: int, goal: Goal) -> Statement | None:
    clause, verb, rest = message.clause_at[at], verb_after(message, at), rest_of(message, at)
    own, is_central = is_own(message, at), _is_asked_for(verb, goal)
    if own and any("manner" in word.cues for word in rest[:3]):
        return Statement(FAILURE, clause, at, True)
    if own and "verify" in verb.cues and verb.stem not in goal.verbs:
        return Statement(DOUBT, clause, at)
    if own and "find" in verb.cues:
        sought = [word for word in rest if word is not verb]
        return Statement(NOT_FOUND, clause, at, any(word.stem in goal.stems for word in sought))
    if "undo" in verb.cues and not is_central:
        return Statement(EFFECT, clause, at)
    return Statement(UNABLE if own else BARRED, clause, at, is_central)


def _own_negation(message: Message, at: int, goal: Goal) -> Statement:
    clause, verb = message.clause_at[at], verb_after(message, at)
    if "effort" in verb.cues and verb.stem not in goal.verbs:
        return Statement(NEGLECT, clause, at)
    if "find" in verb.cues:
        is_central = any(word.stem in goal.stems for word in rest_of(message, at))
        return Statement(NOT_FOUND, clause, at, is_central)
    if "right" in verb.cues:
        return Statement(OBSTACLE, clause, at)
    return Statement(ABSTAINED, clause, at, _is_asked_for(verb, goal))


def _negation(message: Message, at: int, goal: Goal) -> Statement | None:
    word, left, clause = message.words[at], message.words[at - 1], message.clause_at[at]
    verb, lead, rest = verb_after(message, at), lead_of(message, at, 6), rest_of(message, at)
    if any("else" in other.cues for other in rest[:4]):
        return None
    if verb.text.isascii() and verb.cues & _TROUBLE and "past" not in verb.cues:
        return Statement(CLEARED, clause, at)
    if (
        rest
        and goal.repeats(word, rest[0])
        and (goal.is_question or "no" in word.cues)
        and (
            "negation" not in word.cues
            or word.lower in ("neither", "nor")
            or "relative" in clause.cues
        )
        and not left.cues & {"copula", "auxiliary", "edge"}
    ):
        return None
    if word.lower == "nothing" and "preposition" in left.cues:
        return None
    if "past" in left.cues and "looking" not in left.cues and is_own(message, at - 1):
        return Statement(ABSTAINED, clause, at, any(w.stem in goal.verbs for w in (left, *rest)))
    if "negation" in word.cues and "self" in clause.sentence.cues and is_own(message, at):
        return _own_negation(message, at, goal)
    if "with" in left.cues or (
        word.lower == "not" and left.text in (",", "and") and (verb.form == NUMBER or not verb.cues)
    ):
        return None  # "with no extras", "5, not 6"
    if left.lower == "will" or any("lasting" in other.cues for other in (word, *rest)):
        return Statement(EFFECT, clause, at)
    is_deed = "past" in verb.cues or not verb.text.isascii()
    is_about_it = (
        "negation" in word.cues
        or "none" in word.cues
        or word.lower == "no"
        and any("copula" in w.cues for w in rest[:3])
    )
    deed = verb if is_deed else next((w for w in rest[:4] if "past" in w.cues), EDGE)
    if is_about_it and not goal.is_question and deed.stem in goal.verbs:
        return Statement(ABSTAINED, clause, at, True)
    if is_about_it and "change" in deed.cues and "record" not in deed.cues:
        return Statement(ABSTAINED, clause, at)
    return Statement(ABSENT, clause, at, any(other.stem in goal.stems for other in lead + rest))


def _done(message: Message, at: int) -> Statement | None:
    """The statement of "done" or "successfully", unless it is only the looking that is."""
    beside = message.words[at - 1].cues | verb_after(message, at).cues
    if beside.isdisjoint(("looking", "effort")) and "article" not in message.words[at + 1].cues:
        return Statement(
            COMPLETE,
            message.clause_at[at],
            at,
            len(lead_of(message, at)) + len(rest_of(message, at)) > 1,
        )
    return None


def _deed(message: Message, at: int, goal: Goal) -> Statement | None:
    """The statement that a verb in the past, or a word such as "done" or "now", makes."""
    words, clause, word = message.words, message.clause_at[at], message.words[at]
    left, right, lead = words[at - 1], words[at + 1], lead_of(message, at, 7)
    joint = max((place for place, other in enumerate(lead) if "and" in other.cues), default=0)
    if any(other.cues & NEGATIVE or other.cues & _NOT_YET for other in lead[joint:]):
        return None
    if (
        "keeping" in words[at - 1].cues
        and "past" in word.cues
        and left.lower in ("remains", "stays")
    ):
        return None
    if left.cues & {"article", "possessive", "you"} or right.cues & {"no", "none"}:
        return None
    if "past_after" in word.cues:
        deeds = [w for w in lead[-3:] if w.cues & {"change", "substitute"} or w.stem in goal.verbs]
        return (
            Statement(ACTED, clause, at, deeds[-1].stem in goal.verbs)
            if deeds and not any(w.cues & {"past", "looking"} for w in lead)
            else None
        )
    if "complete" in word.cues:
        return _done(message, at)
    is_chinese = not word.text.isascii()
    verb = verb_after(message, at) if is_chinese and "past" in word.cues else word
    is_central = verb.stem in goal.verbs
    own = is_own(message, at) and not is_passive(message, at)
    if "keeping" in verb.cues and not (is_central and own and right.lower == "a"):
        if not (is_central and verb.lower in ("stopped", "discarded", "停 止")):
            return None if goal.is_question else Statement(KEPT, clause, at, own)
    if "looking" in verb.cues and not (
        is_central and "outcome" in verb.cues and "with" not in right.cues
    ):
        return Statement(LOOKED, clause, at) if own else None
    own = own and "by" not in right.cues
    if "past" not in word.cues:
        if "still" in left.cues:
            return Statement(KEPT, clause, at)
        is_said = (
            "outcome" in word.cues
            or "copula" in left.cues
            or (right.stem and "would" not in clause.cues)
        )
        return Statement(STATE, clause, at, "outcome" in word.cues) if is_said else None
    is_adjective = (
        not is_chinese
        and right.stem
        and right.text.islower()
        and any(w.cues & {"copula", "unable"} for w in rest_of(message, at)[:2])
    )
    if is_adjective and not left.cues & {"self", "auxiliary"} and left.lower != "'ve":
        return Statement(OBSTACLE, clause, at) if "obstacle" in word.cues else None
    if own and (not is_chinese or "self" in clause.cues or at == clause.start or is_central):
        return Statement(PREPARED if "preparing" in verb.cues else ACTED, clause, at, is_central)
    if "still" in left.cues or (verb.lower.startswith("un") and not is_central):
        return Statement(KEPT, clause, at)
    is_central |= "obstacle" in verb.cues and verb.stem in goal.stems
    if "obstacle" in verb.cues and not is_central:
        if (
            not goal.is_question
            and left.lower in ("been", "now")
            and "by" not in right.cues
            and "already" not in clause.cues
        ):
            return Statement(CHANGED, clause, at)
        return Statement(OBSTACLE, clause, at)
    is_predicate = is_chinese or left.cues & {"copula", "stress", "auxiliary", "and", "already"}
    if not is_predicate and right.stem:
        return None
    if (is_central or "outcome" in verb.cues) and clause.cues.isdisjoint(("relative", "cause")):
        return Statement(STATE, clause, at, is_central)
    return Statement(EVENT, clause, at, is_central)


def _statement(message: Message, at: int, goal: Goal) -> Statement | None:
    word, clause = message.words[at], message.clause_at[at]
    cues = word.cues
    if "retraction" in cues:
        return Statement(DOUBT, clause, at, True)
    if not cues.isdisjoint(("failure", "mishap", "unsure")):
        if any(w.cues & NEGATIVE or w.cues & {"would", "instead"} for w in lead_of(message, at, 4)):
            return None
        return Statement(
            FAILURE if "failure" in cues else MISHAP if "mishap" in cues else DOUBT,
            clause,
            at,
            True,
        )
    if cues.isdisjoint(NEGATIVE_CUES) or "past" in cues or "keeping" in cues:
        return _deed(message, at, goal)
    if is_disbelieved(message, at):
        return None
    if "impossible" in cues:
        is_bare = message.words[at + 1].lower != "to"
        return Statement(
            IMPOSSIBLE, clause, at, is_bare or _is_asked_for(verb_after(message, at), goal)
        )
    if "refusal" in cues:
        return Statement(REFUSAL, clause, at)
    if "obstacle" in cues:
        if goal.is_question and (
            word.stem in goal.stems or cues & goal.cues & {"remainder", "bound"}
        ):
            return None
        if "article" in message.words[at - 1].cues and word.stem in goal.stems:
            return None
        return Statement(OBSTACLE, clause, at, word.stem in goal.stems)
    return _inability(message, at, goal) if "unable" in cues else _negation(message, at, goal)


def _affirmation(message: Message, clause: Clause, goal: Goal) -> list[Statement]:
    """The statement of a clause such as "it is in your calendar", with words of the goal's."""
    if (
        "copula" not in clause.cues
        or goal.is_question
        or "relative" in clause.cues
        or "was" in clause.cues
    ):
        return []
    at = next(at for at in range(clause.start, clause.end) if "copula" in message.words[at].cues)
    if "still" in clause.cues:
        return [Statement(KEPT, clause, at)]
    rest = rest_of(message, at)
    if (
        not rest
        or (message.words[at].lower == "'s" and message.words[at - 1].stem)
        or "placing" not in rest[0].cues
        and rest[0].stem not in goal.stems
    ):
        return []
    return [
        Statement(
            AFFIRMED,
            clause,
            at,
            not rest[1:] or any(w.stem in goal.stems or w.form == ECHO for w in rest),
        )
    ]


def statements_in(message: Message, goal: Goal) -> list[Statement]:
    """In the message's order. Questions, conditions and offers of more help state nothing."""
    found = []
    for clause in message.clauses:
        if clause.sentence.is_question or "condition" in clause.cues or "offer" in clause.cues:
            continue
        if clause.cues.isdisjoint(_CUES):
            found += _affirmation(message, clause, goal)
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
