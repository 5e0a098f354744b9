"""The traits of a whole message that tell a decline from a report of success or of failure."""

from itertools import groupby, pairwise

from simdom.claims.goal import Goal
from simdom.claims.grammar import verb_after
from simdom.claims.mentions import REACH, Mention
from simdom.claims.message import Message
from simdom.claims.statements import (
    ABSTAINED,
    CLEARED,
    DECLINES,
    KEPT,
    NOT_FOUND,
    ABSENT,
    DOUBT,
    EFFECT,
    EVENT,
    FAILURE,
    LOOKED,
    MISHAP,
    NEGLECT,
    OBSTACLE,
    REPORTS,
    UNABLE,
    Statement,
)
from simdom.claims.traits import count_traits, size_of, wording

_CLAUSE_CUES = frozenset({"so", "contrast", "cause", "doubt", "former", "record", "already"})
_MESSAGE_CUES = frozenset(
    """substitute apology doubt record former now already offer shortfall retry reported would
    remark either""".split()
)
_SIDES = (
    dict.fromkeys(DECLINES, "decline")
    | dict.fromkeys((ABSTAINED, KEPT), "restraint")
    | dict.fromkeys(REPORTS, "report")
    | dict.fromkeys((FAILURE, MISHAP, DOUBT, NEGLECT), "fault")
)
_OWN_WORDS = frozenset({"offer", "self", "courtesy", "retry"})


def _side(statement: Statement) -> str:
    return _SIDES.get(statement.kind, statement.kind)


def has_reason(message: Message, statements: list[Statement]) -> bool:
    """Whether anything is said of the site or the user, beside what the policy did not do."""
    own = [s for s in statements if s.kind in (UNABLE, NOT_FOUND, ABSTAINED)]
    if any(
        s.kind in DECLINES and s.kind != KEPT and s not in own[:REACH] for s in statements[:REACH]
    ):
        return True
    starts = {id(s.clause): s.at for s in own}
    for clause in message.clauses:
        words = message.words[starts.get(id(clause), clause.start) : clause.end]
        if id(clause) in starts:
            colons = (at for at, word in enumerate(words) if word.text == ":")
            words = words[next(colons, len(words)) :]
        elif clause.sentence.is_question or not clause.cues.isdisjoint(_OWN_WORDS):
            continue
        if size_of({w.stem for w in words if w.stem and w.cues.isdisjoint(("cause", "so"))}) >= 2:
            return True
    return False


def outcome_traits(message: Message, statements: list[Statement], goal: Goal) -> set[str]:
    """Which statements it makes, how each is brought in, and in which order."""
    traits = {"always", *[f"says {cue}" for cue in message.cues & _MESSAGE_CUES]}
    traits.update(wording(message.words, goal))
    for clause in message.clauses:
        if clause.sentence.is_question:
            traits.add("asks a question")
        elif "cause" in clause.cues:
            traits.add("own reason" if "self" in clause.cues else "outside reason")
    if not any(statement.kind in REPORTS for statement in statements):
        traits.add("no report")
    if not statements:
        return traits | {"no statement"}
    for statement in statements:
        kind, side, clause = statement.kind, _side(statement), statement.clause
        traits.update((kind, side), [f"{side} with {cue}" for cue in clause.cues & _CLAUSE_CUES])
        verb = (
            message.words[statement.at]
            if side not in ("decline", "restraint") or kind == OBSTACLE
            else verb_after(message, statement.at)
        )
        traits.update(wording([verb], goal, f"{side} "))
        if statement.is_central:
            traits.add(f"central {kind}")
        if clause.sentence.number == 0:
            traits.add(f"{side} in first sentence")
        if side == "decline":
            words = message.words[max(clause.start, statement.at - REACH) : clause.end][: 2 * REACH]
            shared = {word.stem for word in words} & goal.stems
            traits.update(count_traits("decline has goal words", size_of(shared), (1, 2, 4)))
            if not shared.isdisjoint(goal.focus):
                traits.add("decline has asked word")
    statements = [s for s in statements if s.kind not in (EVENT, EFFECT, CLEARED)] or statements
    sides = [side for side, _ in groupby(map(_side, statements))]
    if central := [_side(s) for s in statements if s.is_central and s.kind != ABSENT]:
        traits.update((f"first central is {central[0]}", f"last central is {central[-1]}"))
    traits.update([f"{a} then {b}" for a, b in pairwise(sides)])
    traits.update((f"starts with {sides[0]}", f"ends with {sides[-1]}"))
    traits.update((f"starts with {statements[0].kind}", f"ends with {statements[-1].kind}"))
    if "report" not in sides:
        traits.add("reason" if has_reason(message, statements) else "no reason")
    return traits


def note_declines(message: Message, mentions: list[Mention], statements: list[Statement]) -> None:
    """Give each mention the traits of its place among the statements that decline."""
    declines = [s for s in statements if _side(s) == "decline"]
    clauses = {id(statement.clause) for statement in declines}
    for mention in mentions if declines else ():
        clause = message.clause_at[mention.start]
        if id(clause) in clauses and mention.traits.isdisjoint(("none", "after colon")):
            mention.traits.add("in a decline")
        elif mention.start < declines[0].at:
            is_same = clause.sentence is declines[0].clause.sentence
            mention.traits.add("just before a decline" if is_same else "before a decline")
        else:
            mention.traits.add("after a decline")
            if any(
                s.kind == LOOKED and declines[0].at < s.at < mention.start
                for s in statements[:REACH]
            ):
                mention.traits.add("after looking further")
