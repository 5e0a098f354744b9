"""The statements that verbs in the past, and words such as "done" and "now", make."""

from simdom.claims.language.goal import Goal
from simdom.claims.language.words import ECHO, Word, cues_of
from simdom.claims.outcomes.grammar import NEGATIVE, Place
from simdom.claims.outcomes.kinds import StatementKind
from simdom.claims.outcomes.negatives import Said

_NOT_A_FACT = NEGATIVE | {"would", "future", "doubt"}
_NO_OBJECT = frozenset({"no", "none", "neither"})
_PREDICATE_LEADS = frozenset({"copula", "stress", "auxiliary", "and", "already"})


def _is_no_fact(place: Place) -> bool:
    """Whether it is negated or only foreseen, or describes a noun, as in "your saved address"."""
    joints = [at for at, w in enumerate(place.lead) if w.text == ":" or w.cues & {"and", "self"}]
    lead = cues_of(place.lead[max(joints, default=0) :])
    is_kept = "keeping" in lead and "keeping" not in place.word.cues  # "I left it booked"
    if is_kept or not lead.isdisjoint(_NOT_A_FACT):
        return True
    is_attribute = not place.left.cues.isdisjoint(("article", "possessive", "you", "staying"))
    return is_attribute or place.is_answered_no() or not place.right.cues.isdisjoint(_NO_OBJECT)


def _completion(place: Place) -> Said:
    """The statement of "done" or "successfully", unless it is only the looking that is."""
    if not place.lead and "copula" in place.right.cues:
        return None  # a button's name, as in "Done was not pressed"
    beside = place.left.cues | place.verb.cues
    is_by_another = "article" in place.right.cues and not place.is_own()
    if beside.isdisjoint(("looking", "effort", "find")) and not is_by_another:
        return StatementKind.COMPLETE, any(word.stem for word in place.lead + place.rest)
    return None


def _operation_before(place: Place, goal: Goal) -> Said:
    """The statement of a particle that puts the verb before it in the past."""
    if not cues_of(place.lead).isdisjoint(("past", "looking", "obstacle")):
        return None
    near = place.lead[-3:]
    is_central = not goal.verbs.isdisjoint([word.stem for word in near])
    if is_central or not cues_of(near).isdisjoint(("change", "substitute")):
        return StatementKind.ACTED, is_central
    return None


def _present_state(place: Place, goal: Goal) -> Said:
    """The statement of "now", or of a phrase such as "on its way"."""
    if not cues_of(place.lead).isdisjoint(("still", "keeping")):
        return StatementKind.KEPT, False
    is_too_late = "outcome" in place.word.cues and "undoing" in goal.operation_cues
    if is_too_late or "already" in place.clause.cues:
        return StatementKind.EVENT, False
    if "outcome" in place.word.cues:
        return None if "consent" in place.word.cues & goal.cues else (StatementKind.STATE, True)
    is_said = "copula" in place.left.cues or (place.right.stem and "would" not in place.clause.cues)
    return (StatementKind.STATE, False) if is_said else None


def _is_adjective(place: Place) -> bool:
    """As "locked" is in "locked posts cannot be edited"."""
    has_noun = place.right.stem and place.right.text.islower() and not place.is_chinese
    has_verb = not cues_of(place.rest[:2]).isdisjoint(("copula", "unable"))
    has_verb |= "obstacle" in place.word.cues and "contrast" in place.left.cues
    has_verb |= place.right.lower.endswith("s") and "auxiliary" in cues_of(place.rest[1:2])
    is_attribute = (has_noun and has_verb) or place.right.lower == "or"
    return bool(is_attribute) and place.left.cues.isdisjoint(("self", "auxiliary"))


def _happening(place: Place, verb: Word, goal: Goal) -> Said:
    """The statement of a verb in the past whose subject is not the policy."""
    left, right, clause = place.left, place.right, place.clause
    is_by_another = "by" in right.cues or not clause.cues.isdisjoint(("already", "seeming"))
    is_central = verb.stem in goal.verbs or ("obstacle" in verb.cues and verb.stem in goal.stems)
    if "still" in left.cues or (verb.lower.startswith("un") and not is_central):
        return StatementKind.KEPT, False
    if "obstacle" in verb.cues and (is_by_another or not is_central):
        is_recent = left.lower in ("been", "now") and not is_by_another and not goal.is_question
        return StatementKind.CHANGED if is_recent else StatementKind.OBSTACLE, False
    has_object = right.stem or (left.stem and right.key and not right.cues & {"preposition", "and"})
    if has_object and not place.is_chinese and left.cues.isdisjoint(_PREDICATE_LEADS):
        return None
    is_background = not clause.cues.isdisjoint(("relative", "cause", "already"))
    is_central |= "outcome" in verb.cues and any(word.stem in goal.verbs for word in place.lead)
    if "preparing" in verb.cues and not is_by_another:
        return StatementKind.PREPARED, is_central
    is_result = is_central or "outcome" in verb.cues or left.lower in ("been", "now")
    is_outcome = is_result and not is_background
    return StatementKind.STATE if is_outcome else StatementKind.EVENT, is_central


def operation_at(place: Place, goal: Goal) -> Said:
    """The statement of a word that tells what happened, if it makes one."""
    word, right = place.word, place.right
    if _is_no_fact(place):
        return None
    if "past_after" in word.cues:
        return _operation_before(place, goal)
    if "complete" in word.cues:
        return _completion(place)
    verb = word
    if place.is_chinese and "past" in word.cues:
        is_plain = not place.verb.cues
        verb = next((w for w in place.rest if is_plain and "change" in w.cues), place.verb)
    is_own = place.is_own() and not place.is_passive() and "by" not in right.cues
    if "keeping" in verb.cues and not (
        ("ending" in verb.cues or right.lower == "a") and verb.stem in goal.verbs
    ):
        is_leftover = {"remainder", "past"} <= verb.cues and not is_own  # "three were left"
        return None if goal.is_question or is_leftover else (StatementKind.KEPT, is_own)
    if "looking" in verb.cues and not (
        "outcome" in verb.cues and right.lower != "with" and verb.stem in goal.verbs
    ):
        return (StatementKind.LOOKED, False) if is_own else None
    if "past" not in word.cues:
        return _present_state(place, goal)
    is_central = verb.stem in goal.verbs
    if _is_adjective(place) or ("obstacle" in word.cues and right.text == ":" and not is_central):
        return (StatementKind.OBSTACLE, False) if "obstacle" in word.cues else None
    has_subject = "self" in place.clause.cues or not place.lead or is_central
    if is_own and (has_subject or not place.is_chinese):
        return (
            StatementKind.PREPARED if "preparing" in verb.cues else StatementKind.ACTED,
            is_central,
        )
    return _happening(place, verb, goal)


def affirmation_at(place: Place, goal: Goal) -> Said:
    """The statement of a plain "is", as in "it is in your calendar"."""
    if not place.rest or (place.word.lower == "'s" and place.left.stem):
        return None
    if "still" in place.clause.cues:
        return StatementKind.KEPT, False
    if "placing" not in place.right.cues and place.right.stem not in goal.stems:
        return None
    names_goal = any(word.stem in goal.stems or word.form == ECHO for word in place.rest)
    return StatementKind.AFFIRMED, names_goal or len(place.rest) == 1
