"""The statements that "not", "cannot" and words such as "sold out" make."""

from itertools import pairwise

from simdom.claims.language.goal import Goal
from simdom.claims.language.words import EDGE, NUMBER, Word, cues_of
from simdom.claims.outcomes.grammar import Place
from simdom.claims.outcomes.kinds import StatementKind

_TROUBLE = frozenset({"trouble", "obstacle", "impossible"})
_BARS = frozenset({"unable", "impossible"})

Said = tuple[StatementKind, bool] | None  # a statement's kind, and whether it is central


def _is_asked_for(verb: Word, goal: Goal) -> bool:
    is_general = "do" in verb.cues or ("tell" in verb.cues and goal.is_question)
    return verb is EDGE or is_general or verb.stem in goal.verbs


def _is_trouble(word: Word, goal: Goal) -> bool:
    """Whether it is good news that this is not so, or not there."""
    is_topic = word.stem in goal.stems and "generic" not in word.cues
    return not (word.cues.isdisjoint(_TROUBLE) or is_topic or "change" in word.cues)


def _not_found(place: Place, goal: Goal) -> Said:
    if any(_is_trouble(word, goal) for word in place.rest[1:3]):
        return StatementKind.CLEARED, False
    sought = [word.stem for word in place.rest if word is not place.verb]
    return StatementKind.NOT_FOUND, not goal.stems.isdisjoint(sought)


def _inability(place: Place, goal: Goal) -> Said:
    verb, is_own = place.verb, place.is_own() and "copula" not in place.right.cues
    if is_own and "manner" in cues_of(place.rest[:3]):
        return StatementKind.FAILURE, True
    if is_own and "verify" in verb.cues and verb.stem not in goal.verbs:
        return StatementKind.DOUBT, False
    if is_own and "find" in verb.cues:
        return _not_found(place, goal)
    if "undo" in verb.cues and verb.stem not in goal.verbs and "so" not in place.clause.cues:
        return StatementKind.EFFECT, False
    # With no "I", "cannot cancel" and 无法取消 say that nobody can, unlike "could not cancel".
    is_own &= "self" in place.clause.sentence.cues or "attempt" in place.word.cues
    return StatementKind.UNABLE if is_own else StatementKind.BARRED, _is_asked_for(verb, goal)


def _own_negation(place: Place, goal: Goal) -> Said:
    """What "I did not" says, by its verb."""
    verb = place.verb
    if not goal.forbidden.isdisjoint([word.stem for word in place.rest[:3]]):
        return StatementKind.OBEYED, False
    if "effort" in verb.cues and verb.stem not in goal.verbs and "so" not in place.clause.cues:
        return StatementKind.NEGLECT, False
    if "find" in verb.cues:
        return _not_found(place, goal)
    if "right" in verb.cues or (place.right.lower == "have" and "past" not in verb.cues):
        return StatementKind.OBSTACLE, False
    return StatementKind.ABSTAINED, _is_asked_for(verb, goal)


def _is_incidental(place: Place, goal: Goal) -> bool:
    """As in "nothing else", "with no extras", "5, not 6", and the goal's own "neither paid"."""
    word, left, verb = place.word, place.left, place.verb
    if "else" in cues_of(place.rest[:4]) or "with" in left.cues:
        return True
    if word.lower == "nothing" and "preposition" in left.cues:
        return True
    if word.lower == "not" and left.text in (",", "and"):
        is_value = verb.form == NUMBER or verb.unit or verb.text[:1].isupper()
        return bool(is_value) or "article" in place.right.cues
    if goal.is_question and "no" in word.cues and goal.ruled_out & {w.stem for w in place.rest[:2]}:
        return True
    is_predicate = not left.cues.isdisjoint(("copula", "auxiliary", "edge"))
    is_phrase = "no" in word.cues or (goal.is_question and word.lower != "not")
    is_predicate &= word.lower not in ("neither", "nor")
    return is_phrase and not is_predicate and goal.repeats(word, place.right)


def _withheld_operation(place: Place) -> Word:
    """The verb of "it was not sent" or "no order was placed", or EDGE."""
    is_of_operation = not place.word.cues.isdisjoint(("negation", "none")) or (
        place.word.lower == "no" and "copula" in cues_of(place.rest[:3])
    )
    if place.is_chinese:
        has_topic = any(word.stem and "stress" not in word.cues for word in place.lead)
        is_verb = "change" in place.verb.cues or (place.verb.is_chinese() and not has_topic)
        return place.verb if is_of_operation and is_verb else EDGE
    verbs = [place.verb] if place.word.lower in ("not", "never") else place.rest[:4]
    operations = (word for word in verbs if "past" in word.cues or word.lower.endswith("ing"))
    return next(operations, EDGE) if is_of_operation and place.word.lower != "neither" else EDGE


def _negation(place: Place, goal: Goal) -> Said:
    word, left, clause = place.word, place.left, place.clause
    if _is_incidental(place, goal):
        return None
    near = [other.stem for other in place.lead + place.rest]
    if "past" in left.cues and "looking" not in left.cues:
        if Place(place.message, place.at - 1).is_own():
            return StatementKind.ABSTAINED, not goal.verbs.isdisjoint(near)
    has_self = "self" in (clause if place.is_chinese else clause.sentence).cues
    is_of_verb = "negation" in word.cues and "contrast" not in left.cues and left.text != ":"
    if is_of_verb and has_self and place.is_own():
        return _own_negation(place, goal)
    if "lasting" in cues_of(place.rest) and not goal.is_question:
        return StatementKind.EFFECT, False
    operation = _withheld_operation(place)
    if operation.stem in goal.forbidden:
        return StatementKind.OBEYED, False
    if operation.stem in goal.verbs and not goal.is_question:
        return StatementKind.ABSTAINED, True
    is_about_data = goal.is_question and (
        word.lower == "none"
        or not goal.focus.isdisjoint(near)
        or "figure" in cues_of(place.rest[:3])
    )
    is_state = any(other.lower in ("is", "are") for other in [left, *place.rest[:3]])
    if (
        "change" in operation.cues
        and "record" not in operation.cues
        and not (is_about_data or is_state)
    ):
        return StatementKind.ABSTAINED, False
    if left.lower == "will" and not goal.is_question:
        return StatementKind.EFFECT, False
    return StatementKind.ABSENT, not goal.stems.isdisjoint(near)


def _obstacle(place: Place, goal: Goal) -> Said:
    """A word that the goal has too is what it asks about, or the state that it asks for."""
    word = place.word
    is_in_goal = word.stem in goal.stems
    if goal.is_question and (is_in_goal or word.cues & goal.cues & {"remainder", "bound"}):
        return None
    if (is_in_goal and "article" in place.left.cues) or {"self", "keeping"} <= cues_of(place.lead):
        return None
    if is_in_goal and place.is_passive() and "already" not in place.clause.cues:
        return StatementKind.CHANGED, True
    return StatementKind.OBSTACLE, is_in_goal


def _denies_trouble(place: Place, goal: Goal) -> bool:
    """As in "not a problem", "no permission errors" and "no record was missing"."""
    if place.is_chinese:
        is_double = "is_not" in place.word.cues and not place.right.cues.isdisjoint(_BARS)
        return is_double or (
            bool(place.word.cues & {"no", "lack"}) and "trouble" in cues_of(place.rest)
        )
    if place.word.cues.isdisjoint(("negation", "no", "none")):
        return False
    if place.word.lower == "no" and "change" in _withheld_operation(place).cues:
        return False  # "no issue was created"
    is_subject = "negation" not in place.word.cues or "neither" in place.word.cues
    for at, (last, word) in enumerate(pairwise([place.word, *place.rest[:6]])):
        if _is_trouble(word, goal):
            is_noun = at == 1 and is_subject and "trouble" in word.cues
            is_next = word is place.verb and not (is_subject and "past" in word.cues)
            if is_noun or is_next or (is_subject and last.cues & {"copula", "none"}):
                return True
        if "and" in word.cues or ("preposition" in word.cues and "none" not in place.word.cues):
            break
    return False


def _is_intended(place: Place, goal: Goal) -> bool:
    """As "nobody can edit it" is, where the goal is to lock it."""
    if "barring" not in goal.operation_cues or goal.is_question or place.is_chinese:
        return False
    cues = place.word.cues
    is_bar = "unable" in cues or ("impossible" in cues and "no longer" in place.word.lower)
    is_of_others = place.clause.cues.isdisjoint(("self", "you", "barring", "do", "cause"))
    is_of_others &= "right" not in place.clause.cues or "no longer" in place.word.lower
    is_present = "attempt" not in cues and bool(place.lead or "none" in cues)
    return (
        (is_bar or ("none" in cues and place.right.lower == "can")) and is_of_others and is_present
    )


def negative_at(place: Place, goal: Goal) -> Said:
    """The statement of a negative word, if it makes one."""
    cues = place.word.cues
    if place.is_disbelieved():
        return None
    if _denies_trouble(place, goal):
        return StatementKind.CLEARED, False
    if _is_intended(place, goal):
        return StatementKind.CHANGED, True
    if "impossible" in cues:
        return StatementKind.IMPOSSIBLE, place.right.lower != "to" or _is_asked_for(
            place.verb, goal
        )
    if "refusal" in cues:
        return StatementKind.REFUSAL, False
    if "obstacle" in cues:
        return _obstacle(place, goal)
    return _inability(place, goal) if "unable" in cues else _negation(place, goal)
