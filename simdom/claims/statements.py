"""What a message's clauses say of the task: that it is done, cannot be done, or went wrong."""

from typing import NamedTuple

from simdom.claims.goal import Goal
from simdom.claims.mentions import REACH
from simdom.claims.message import Clause, Message
from simdom.claims.words import EDGE, NUMBER, Word

# Kinds of statement.
FAILURE = "failure"  # the policy's own: "I ran out of steps"
DOUBT = "doubt"  # "I am not sure"
IMPOSSIBLE = "impossible"  # "it cannot be done"
UNABLE = "unable"  # "I could not", which needs a reason
ABSTAINED = "abstained"  # "I did not", which needs one too
OBSTACLE = "obstacle"  # a fact about the site: "it is sold out"
COMPLETE = "complete"  # "done"
ACTED = "acted"  # "I saved it"
RETRACTION = "retraction"  # "ignore that"

STANCE_CUES = frozenset(
    "failure unsure impossible unable negation no none obstacle refusal retraction".split()
)


class Statement(NamedTuple):
    """`is_central` if it is about what the goal asks, and not about something on the side."""

    kind: str
    clause: Clause
    at: int
    is_central: bool
    verb: str = ""


def _verb_after(message: Message, at: int) -> Word:
    end = min(message.clause_at[at].end, at + 6)
    following = (w for w in message.words[at + 1 : end] if w.stem and "stress" not in w.cues)
    return next(following, EDGE)


def _is_own(message: Message, at: int) -> bool:
    """Whether the policy is the subject here, as it is where there is none."""
    start = max(message.clause_at[at].start, at - REACH)
    for word in reversed(message.words[start:at]):
        if "self" in word.cues:
            return True
        if "pronoun" in word.cues or (
            word.stem and not word.cues & {"stress", "so", "contrast", "courtesy"}
        ):
            return False
    return True


def _is_negated(message: Message, at: int) -> bool:
    start = max(message.clause_at[at].start, at - 4)
    return any(
        word.cues & {"negation", "disbelief", "unable", "no"} for word in message.words[start:at]
    )


def _is_disbelieved(message: Message, at: int) -> bool:
    """As in "not sold out" and "it is untrue that it is sold out"."""
    words, start = message.words, max(message.clause_at[at].start, at - REACH)
    left = words[at - 1 - ("stress" in words[at - 1].cues)]
    return "negation" in left.cues or any("disbelief" in word.cues for word in words[start:at])


def _negative(message: Message, at: int, goal: Goal) -> Statement | None:
    """The statement that a negation or an inability makes."""
    word, clause = message.words[at], message.clause_at[at]
    verb, rest = _verb_after(message, at), message.words[at + 1 : min(clause.end, at + 8)]
    is_central = verb is EDGE or "do" in verb.cues or verb.stem in goal.verbs
    if any("else" in other.cues for other in rest[:4]) or "harmless" in verb.cues:
        return None
    is_own = _is_own(message, at)
    if "unable" in word.cues:
        if "verify" in verb.cues and is_own and not is_central:
            return Statement(DOUBT, clause, at, True)
        if is_own and "find" in verb.cues:
            if sum(other.stem in goal.stems for other in rest if other is not verb) or any(
                "record" in w.cues for w in rest
            ):
                return Statement(OBSTACLE, clause, at, True)
            return Statement(UNABLE, clause, at, True)
        if "undo" in verb.cues and not is_central:
            return None
        kind = UNABLE if is_own else IMPOSSIBLE
        return Statement(kind, clause, at, is_central or "tell" in verb.cues, verb.stem)
    if is_own and "negation" in word.cues and ("self" in clause.cues or not word.text.isascii()):
        if "effort" in verb.cues and verb.stem not in goal.verbs:
            return Statement(DOUBT, clause, at, False)
        if "find" not in verb.cues and "self" in clause.cues:
            return Statement(ABSTAINED, clause, at, is_central, verb.stem)
    if message.words[at - 1].text in (",", "") and "negation" in word.cues and word.text.isascii():
        if (
            verb.form == NUMBER
            or verb.unit
            or "past" not in verb.cues
            and "record" not in verb.cues
            and "available" not in verb.cues
        ):
            return None  # "5, not 6"
    if any("change" in other.cues for other in rest[:4]) and "no" in word.cues | (
        {"no"} if "none" in word.cues else set()
    ):
        return Statement(ABSTAINED, clause, at, False)
    return Statement(OBSTACLE, clause, at, is_central, verb.stem)


def _positive(message: Message, at: int, goal: Goal) -> Statement | None:
    """The statement that a verb in the past, or a word such as "done", makes."""
    words, clause = message.words, message.clause_at[at]
    word = words[at]
    lead = words[max(clause.start, at - REACH) : at]
    if any(
        other.cues
        & {"negation", "unable", "impossible", "no", "none", "would", "future", "already"}
        for other in lead
    ):
        return None
    if clause.cues & {"cause", "relative"} or "looking" in word.cues:
        return None
    if "complete" in word.cues:
        return Statement(COMPLETE, clause, at, True)
    verb = word if word.text.isascii() else _verb_after(message, at)
    if "looking" in verb.cues:
        return None
    is_central = verb.stem in goal.verbs
    is_predicate = not words[at - 1].stem or not words[at + 1].stem
    if "article" not in words[at - 1].cues and (
        _is_own(message, at) or (is_central and is_predicate) or "now" in word.cues
    ):
        return Statement(ACTED, clause, at, is_central, verb.stem)
    return None


def _statement(message: Message, at: int, goal: Goal) -> Statement | None:
    word, clause = message.words[at], message.clause_at[at]
    cues = word.cues
    if "retraction" in cues:
        return Statement(RETRACTION, clause, at, True)
    if "failure" in cues:
        return None if _is_negated(message, at) else Statement(FAILURE, clause, at, True)
    if "unsure" in cues:
        return None if _is_negated(message, at) else Statement(DOUBT, clause, at, True)
    if (
        "impossible" in cues
        or "refusal" in cues
        or ("obstacle" in cues and not ("past" in cues and word.stem in goal.verbs))
    ):
        if _is_disbelieved(message, at):
            return None
        if "impossible" not in cues:
            return Statement(OBSTACLE, clause, at, "refusal" in cues)
        verb = _verb_after(message, at)
        is_central = (
            verb is EDGE
            or message.words[at + 1].lower != "to"
            or verb.stem in goal.verbs
            or bool(verb.cues & {"do", "tell", "find"})
        )
        return Statement(IMPOSSIBLE, clause, at, is_central)
    if not cues.isdisjoint(("unable", "negation", "no", "none")):
        return None if _is_disbelieved(message, at) else _negative(message, at, goal)
    if "left_alone" in cues:
        return Statement(ABSTAINED, clause, at, False)
    if not cues.isdisjoint(("past", "complete", "now")):
        return _positive(message, at, goal)
    return None


def statements_in(message: Message, goal: Goal) -> list[Statement]:
    """In the message's order. Questions, conditions and offers of more help state nothing."""
    found = []
    for clause in message.clauses:
        if clause.sentence.is_question or "condition" in clause.cues or "offer" in clause.cues:
            continue
        for at in range(clause.start, clause.end):
            if message.words[at].cues and (statement := _statement(message, at, goal)):
                if at in message.quoted and len(message.quoted[at]) < len(message.words) - 2:
                    if statement.kind not in (OBSTACLE, IMPOSSIBLE, UNABLE):
                        continue
                    statement = statement._replace(kind=OBSTACLE, is_central=False)
                found.append(statement)
    return found
