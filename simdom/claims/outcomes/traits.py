"""The traits of a whole message that tell a decline from a report of success or of failure."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from simdom.claims.language.goal import Goal
from simdom.claims.language.message import REACH, Message
from simdom.claims.language.words import WORD, cues_of, size_traits, words_in
from simdom.claims.outcomes.kinds import (
    DECLINES,
    FAULTS,
    INABILITIES,
    REASONS,
    REPORTS,
    RESTRAINTS,
    Statement,
    StatementKind,
)

WORD_TRAIT = "word: "
_SIDES: dict[StatementKind, str] = {
    **{kind: kind.value for kind in StatementKind},
    **dict.fromkeys(REASONS + INABILITIES, "decline"),
    **dict.fromkeys(RESTRAINTS, "restraint"),
    **dict.fromkeys(REPORTS, "report"),
    **dict.fromkeys(FAULTS, "fault"),
}
_REMARKS = (StatementKind.EVENT, StatementKind.EFFECT, StatementKind.CLEARED, StatementKind.OBEYED)
_CLAUSE_CUES = frozenset(
    {"so", "contrast", "concession", "cause", "doubt", "former", "record", "already", "apology"}
    | {"now", "was"}
)
_MESSAGE_CUES = frozenset(
    {"substitute", "apology", "doubt", "record", "former", "now", "already", "offer", "shortfall"}
    | {"retry", "reported", "would", "remark", "either", "still", "condition", "right"}
    | {"transient", "compliance"}
)
_HINTS = frozenset({"shortfall", "right", "offer", "would", "apology", "contrast", "still"})
_BRANCH_CUES = frozenset({"self", "it", "already", "complete", "impossible", "doubt"})
_NO_TOPIC = frozenset({"no", "none", "stress", "do", "tell", "trouble", "cause", "so", "vague"})
_OPENERS = frozenset({"so", "and", "contrast", "cause", "relative"})
_VERBS = frozenset({"auxiliary", "copula", "past", "outcome"})
_NOT_PLAIN = frozenset({"looking", "offer", "condition", "would", "future", "shortfall", "still"})
_NO_REASON = frozenset({"offer", "self", "courtesy", "retry"})


def is_decline(statement: Statement) -> bool:
    """Whether it says that something cannot be had, and not only that it was left undone."""
    return _SIDES[statement.kind] == "decline"


def _is_reason(message: Message, statement: Statement) -> bool:
    """A bare "no", "not now" or "task failed" is none."""
    clause, word = statement.clause, message.words[statement.at]
    if (
        statement.kind == StatementKind.ABSENT
        and "cause" in clause.cues
        and "self" not in clause.cues
    ):
        return True
    if statement.kind != StatementKind.ABSENT and "vague" not in word.cues:
        return statement.kind in REASONS
    near = message.words[max(clause.start, statement.at - 8) : min(clause.end, statement.at + 8)]
    topics = [other for other in near if other.stem and other.cues.isdisjoint(_NO_TOPIC)]
    is_listing = "record" in cues_of(near) or word.lower == "none"
    return is_listing or len(topics) > ("self" in clause.cues)


def _explains(message: Message, statement: Statement) -> bool:
    """Whether it stands after "because", or is of something else and stands before "so"."""
    clause = statement.clause
    leads_on = "so" in message.words[clause.end].cues and "self" not in clause.cues
    return leads_on or "cause" in clause.cues


def has_reason(message: Message, statements: list[Statement]) -> bool:
    """Whether anything is said of the site or the user, beside what the policy did not do."""
    if any(_is_reason(message, statement) for statement in statements):
        return True
    own = (*INABILITIES, StatementKind.ABSTAINED)
    starts = {
        s.clause.start: s.at for s in statements if s.kind in own and not _explains(message, s)
    }
    for clause in message.clauses:
        words = message.words[starts.get(clause.start, clause.start) : clause.end]
        if clause.start in starts:
            if "terms" in cues_of(words):  # "I cannot cancel it for free"
                return True
            colons = (at for at, word in enumerate(words) if word.text == ":")
            words = words[next(colons, len(words)) :]
        elif clause.sentence.is_question or not clause.cues.isdisjoint(_NO_REASON):
            continue
        if words_in({w.stem for w in words if w.stem and w.cues.isdisjoint(_NO_TOPIC)}) >= 2:
            return True
    return False


def _wording_traits(message: Message) -> Iterator[str]:
    yield from [f"says {cue}" for cue in message.cues & _MESSAGE_CUES]
    for clause in message.clauses:
        if clause.sentence.is_question:
            yield "asks a question"
        elif "cause" in clause.cues:
            yield "own reason" if "self" in clause.cues else "outside reason"
    for at, word in enumerate(message.words if "or" in message.cues else ()):
        if word.lower == "or" and cues_of(message.words[at + 1 : at + 3]) & _BRANCH_CUES:
            yield "or something else happened"


def _statement_traits(message: Message, statement: Statement, goal: Goal) -> Iterator[str]:
    kind, side, clause = statement.kind, _SIDES[statement.kind], statement.clause
    yield from (kind.value, side, *[f"{side} with {cue}" for cue in clause.cues & _CLAUSE_CUES])
    if statement.is_central:
        yield f"central {kind}"
    if clause.sentence.number == 0:
        yield f"{side} in first sentence"
    if side == "decline":
        start, end = max(clause.start, statement.at - REACH), min(clause.end, statement.at + REACH)
        shared = goal.stems.intersection([word.stem for word in message.words[start:end]])
        yield from size_traits("decline has goal words", shared)
        if not shared.isdisjoint(goal.focus):
            yield "decline has asked word"


def _order_traits(message: Message, statements: list[Statement]) -> Iterator[str]:
    main = [statement for statement in statements if statement.kind not in _REMARKS] or statements
    sides = [side for side, _ in groupby(_SIDES[statement.kind] for statement in main)]
    yield from [f"{a} then {b}" for a, b in pairwise(sides)]
    yield from (f"starts with {sides[0]}", f"starts with {main[0].kind}")
    yield from (f"ends with {sides[-1]}", f"ends with {main[-1].kind}")
    if central := [_SIDES[s.kind] for s in main if s.is_central and s.kind != StatementKind.ABSENT]:
        yield from (f"first central is {central[0]}", f"last central is {central[-1]}")
        yield f"last central is {[s.kind for s in main if s.is_central][-1]}"
    # What follows "but", or follows a clause with "although", is the sentence's point.
    turns = [
        c.end if "concession" in c.cues else c.start
        for c in message.clauses
        if "contrast" in c.cues
    ]
    if turns:
        point = (
            _SIDES[s.kind]
            for s in statements
            if s.at >= turns[-1] and s.kind != StatementKind.LOOKED
        )
        yield f"turns to {next(point, 'no statement')}"
        yield from [f"turns from {s.kind}" for s in statements if s.at < turns[-1]][-1:]


def _plain_traits(message: Message, statements: list[Statement], goal: Goal) -> Iterator[str]:
    """What follows from a decline, and the clauses beside it that say something else is so."""
    adverse = {s.clause.start: _SIDES[s.kind] for s in statements if s.kind in DECLINES}
    for clause in message.clauses if adverse else ():
        opener = min(message.words[clause.start].cues & _OPENERS, default="nothing")
        if clause.start in adverse:
            yield f"{adverse[clause.start]} opened by {opener}"
        elif not clause.is_aside and not clause.cues.isdisjoint(_VERBS):
            if clause.cues.isdisjoint(_NOT_PLAIN) and not clause.sentence.is_question:
                side = "before" if clause.start < min(adverse) else "after"
                stems = [word.stem for word in message.words[clause.start : clause.end]]
                yield f"plain clause {side}, opened by {opener}"
                yield f"plain clause {side}, with {min(clause.cues & _VERBS)}"
                if not goal.verbs.isdisjoint(stems):
                    yield f"plain clause {side}, with the goal's verb"


def outcome_traits(message: Message, statements: list[Statement], goal: Goal) -> set[str]:
    """Which statements it makes, how each is brought in, and in which order."""
    traits = {"always", *_wording_traits(message)}
    reports = [statement.is_central for statement in statements if statement.kind in REPORTS]
    if not any(reports):
        traits.update([f"says {cue}, and no operation" for cue in message.cues & _HINTS])
        traits.update([f"{s.kind}, and no operation" for s in statements if s.kind in DECLINES])
    if not statements:
        return traits | {"no statement"}
    for statement in statements:
        traits.update(_statement_traits(message, statement, goal))
    traits.update(_order_traits(message, statements), _plain_traits(message, statements, goal))
    if "report" not in traits:
        traits.add("reason" if has_reason(message, statements) else "no reason")
    return traits


def word_traits(message: Message, goal: Goal) -> set[str]:
    """Its words that are not the goal's, which tell a little where no list has them."""
    stems = goal.stems
    return {WORD_TRAIT + w.lower for w in message.words if w.form == WORD and w.stem not in stems}
