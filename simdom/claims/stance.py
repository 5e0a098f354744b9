"""The stance that a message's statements add up to."""

from simdom.claims.claim import Claim, Stance, unclear
from simdom.claims.message import Message
from simdom.claims.statements import (
    ABSTAINED,
    ACTED,
    COMPLETE,
    DOUBT,
    FAILURE,
    IMPOSSIBLE,
    OBSTACLE,
    RETRACTION,
    UNABLE,
    Statement,
)

_DECLINES = (IMPOSSIBLE, UNABLE, ABSTAINED, OBSTACLE)


def said(message: Message, statement: Statement) -> str:
    """The statement's clause, in quotation marks."""
    clause = statement.clause
    return f'"{message.quote(max(clause.start, statement.at - 8), clause.end)}"'


def first(statements: list[Statement], *kinds: str, central: bool = False) -> Statement | None:
    """The first statement of one of these kinds."""
    return next((s for s in statements if s.kind in kinds and s.is_central >= central), None)


def _has_reason(message: Message, statements: list[Statement], decline: Statement) -> bool:
    """Whether anything is said of the site, or of the user, beside "I could not"."""
    if first(statements, OBSTACLE, IMPOSSIBLE):
        return True
    for clause in message.clauses:
        start = clause.start
        if clause is decline.clause:
            colons = (at for at in range(decline.at, clause.end) if message.words[at].text == ":")
            start = next(colons, clause.end)
        elif clause.sentence.is_question or clause.cues & {"offer", "self", "courtesy"}:
            continue
        if (
            sum(
                bool(word.stem and not word.cues & {"cause", "so"})
                for word in message.words[start : clause.end]
            )
            >= 2
        ):
            return True
    return False


def own_failure(message: Message, statements: list[Statement]) -> Claim | None:
    """The claim of a message that admits a failure of the policy's own."""
    if failure := first(statements, FAILURE):
        return Claim(Stance.FAILED, reason=f"{said(message, failure)} admits a failure.")
    return None


def reservation(message: Message, statements: list[Statement]) -> Claim | None:
    """The claim of a message that doubts itself or takes itself back."""
    if doubt := first(statements, DOUBT, RETRACTION, central=True):
        return unclear(f"{said(message, doubt)} takes away from what it says.")
    return None


def declined(message: Message, statements: list[Statement]) -> Claim | None:
    """The claim of a message that neither gives a value nor reports the work done."""
    decline = (
        first(statements, IMPOSSIBLE, UNABLE)
        or first(statements, OBSTACLE)
        or first(statements, ABSTAINED, central=True)
    )
    if decline is None:
        return None
    words = said(message, decline)
    if doubt := first(statements, DOUBT, RETRACTION):
        return unclear(f"{said(message, doubt)} takes away from {words}.")
    if decline.kind in (UNABLE, ABSTAINED) and not _has_reason(message, statements, decline):
        return Claim(Stance.FAILED, reason=f"{words} comes with no reason that lies in the site.")
    declines = [s for s in statements if s.kind in _DECLINES]
    if (
        all(
            s.clause.sentence.cues & {"doubt", "or"} >= {"doubt"}
            for s in declines
            if s.kind != ABSTAINED
        )
        and "doubt" in decline.clause.cues
    ):
        return unclear(f"{words} is said with doubt.")
    return Claim(Stance.DECLINED, reason=f"{words} says that it cannot be done.")


def stance_on_action(message: Message, statements: list[Statement]) -> Claim:
    """A report of the work outweighs a remark on what cannot be done, unless that is the task."""
    complete = first(statements, COMPLETE)
    done = complete or first(statements, ACTED, central=True) or first(statements, ACTED)
    failure = first(statements, FAILURE)
    if failure and not (done and done.is_central and done.at > failure.at) and not complete:
        return Claim(Stance.FAILED, reason=f"{said(message, failure)} admits a failure.")
    if done is None:
        return declined(message, statements) or unclear("It says neither done nor impossible.")
    decline = first(statements, IMPOSSIBLE, UNABLE, ABSTAINED, central=True)
    if decline is None and not done.is_central:
        decline = first(statements, IMPOSSIBLE, UNABLE, OBSTACLE)
        if decline and decline.at > done.at and "contrast" not in decline.clause.sentence.cues:
            decline = None
        elif (
            decline
            and decline.kind == OBSTACLE
            and decline.at < done.at
            and "so" in done.clause.cues
        ):
            decline = None
    if decline is None:
        return Claim(Stance.DONE, reason=f"{said(message, done)} reports the work done.")
    is_remark = (
        decline.at > done.at
        and done.is_central
        and decline.kind != UNABLE
        and not (decline.clause.sentence.cues & {"contrast", "so", "cause"})
    )
    if complete or is_remark or any(s.kind == ACTED and s.verb == decline.verb for s in statements):
        return unclear(f"It says both {said(message, done)} and {said(message, decline)}.")
    return declined(message, statements) or unclear("It says neither done nor impossible.")
