"""Whether a message stands behind a mention: it may deny it, estimate it or take it back."""

from itertools import takewhile

from simdom.claims.language.goal import Goal
from simdom.claims.language.message import REACH, Message
from simdom.claims.language.words import EDGE, NUMBER, SIGN, cues_of
from simdom.claims.values.mentions import Mention, word_before

_DENIALS = frozenset({"negation", "instead", "disbelief", "is_not"})
_ASSERTIONS = frozenset({"copula", "and", "self"})
_VERBS = frozenset({"copula", "auxiliary", "outdated", "misplaced"})
_DISOWNING = frozenset({"wrong", "outdated", "misplaced"})
_SEQUEL_CUES = frozenset(
    {"negation", "no", "unable", "rival", "former", "doubt", "corrected", "self", "now"}
)


def _is_denied_before(message: Message, mention: Mention, goal: Goal) -> bool:
    """As in "not 5", "does not cost 5" and "anything but 5", but not "the one not paid is 5"."""
    words, clause = message.words, message.clause_at[mention.start]
    is_asserted, distance = False, 0
    for at in range(mention.start - 1, max(clause.start, mention.start - REACH) - 1, -1):
        word = words[at]
        if "disbelief" in word.cues:
            return True
        if not is_asserted and distance < 4 and not word.cues.isdisjoint(_DENIALS):
            is_descriptive = "relative" in clause.cues or distance > (not word.is_chinese())
            return not (is_descriptive and goal.repeats(word, words[at + 1]))
        if word.text == ":" or (word.cues & _ASSERTIONS and "negation" not in words[at - 1].cues):
            is_asserted = True
        distance += bool(word.stem)
    return False


def _is_denied_after(message: Message, mention: Mention) -> bool:
    """As in "5 is not the total"."""
    words, at = message.words, mention.end
    at += bool(words[at].stem) and not words[at + 1].cues.isdisjoint(("copula", "auxiliary"))
    if words[at].cues.isdisjoint(("copula", "auxiliary")):
        return "is_not" in words[mention.end].cues
    start = max(message.clause_at[mention.start].start, mention.start - REACH)
    is_subject = "copula" not in cues_of(words[start : mention.start])
    return is_subject and "negation" in words[at + 1 + ("stress" in words[at + 1].cues)].cues


def note_denial(message: Message, mention: Mention, goal: Goal) -> None:
    """Mark a mention that is negated."""
    if not message.cues.isdisjoint(_DENIALS) and "none" not in mention.traits:
        if _is_denied_before(message, mention, goal) or _is_denied_after(message, mention):
            mention.traits.add("denied")


def note_estimate(message: Message, mention: Mention, goal: Goal) -> None:
    """Mark a number or a date that is only near the value, or a bound on it."""
    words, left = message.words, word_before(message, mention)
    right = words[mention.end]
    following = EDGE if right is EDGE else words[mention.end + 1]
    is_vague = "about" in left.cues or "about_after" in right.cues
    is_vague |= bool(right.stem) and "about_after" in following.cues
    is_limit = "upper" in left.cues or "upper_after" in right.cues
    if (
        "bound" in left.cues
        or ("bound_after" in right.cues and not following.stem)
        or (right.text == "+" and not following.key and not following.unit)
        or (is_vague and "rounding" not in goal.cues)
        or (is_limit and goal.cues.isdisjoint(("limit", "upper")))
    ):
        mention.traits.add("inexact")
    if goal.cues.isdisjoint(("rate", "average", "each")):
        period = following.lower if right.lower in ("per", "/") else right.lower.split(" ")[-1]
        is_rate = "rate" in right.cues and goal.has_several(period)
        if is_rate or "each" in right.cues:
            mention.traits.add("each")


def note_arithmetic_role(message: Message, mention: Mention) -> None:
    """Mark a number that is an operand, a result, or the whole of "3 of 5"."""
    words, traits = message.words, mention.traits
    left, right = word_before(message, mention), words[mention.end]
    start = max(message.clause_at[mention.start].start, mention.start - 8)
    for at in range(max(start, mention.start - 4), mention.start):
        if words[at].lower in ("of", "among") and "pronoun" not in words[at + 1].cues:
            part = words[at - 1]
            if not part.key or part.form == NUMBER or part.cues & {"numeral", "none"}:
                traits.add("whole")
    if "equals" in left.cues:
        if any(word.form == NUMBER for word in words[max(mention.start - 8, 0) : mention.start]):
            traits.add("result")
    elif "operator" in left.cues:
        reach = 2 if "range" in left.cues else 8  # a dash may also be a pause
        terms = words[max(start, mention.start - reach) : mention.start]
        if left.form != SIGN or any(word.form == NUMBER for word in terms):
            traits.add("operand")
    if "operator" in right.cues:
        following = words[mention.end + 1]
        if following.form == NUMBER or (following.unit and following.form == SIGN):
            traits.add("operand")


def note_sequel(message: Message, mention: Mention, goal: Goal, ceiling: int) -> None:
    """Mark what the next clause says of it, if that has no value: "5, but that is out of date"."""
    words, start = message.words, message.clause_at[mention.end - 1].end
    start += words[start] is EDGE
    if start >= len(words) - 1 or message.clause_at[start].end > ceiling:
        return
    sequel = words[start : min(message.clause_at[start].end, start + REACH)]
    opening, traits = cues_of(sequel[:2]), mention.traits
    cues = cues_of([word for word in sequel if word.stem not in goal.stems])
    if "contrast" in opening:
        traits.add("then a contrast")
        traits.update([f"then a contrast with {cue}" for cue in cues & _SEQUEL_CUES])
    if "it" in opening:
        traits.update([f"then it is {cue}" for cue in cues & _SEQUEL_CUES])
    if "it" in opening or ("contrast" in opening and not cues_of(sequel[1:2]).isdisjoint(_VERBS)):
        affirmed = takewhile(lambda word: "negation" not in word.cues, sequel)
        if not cues.intersection(cues_of(list(affirmed))).isdisjoint(_DISOWNING):
            traits.add("disowned")
    unsaid = goal.stems.intersection([word.stem for word in sequel]) - mention.shared
    is_share = "part_clause" in opening and "part" not in opening  # "of which", not "including"
    if unsaid and (is_share or (goal.counted and opening & {"none", "neither"})):
        traits.add("whole")  # "5 mails, and none has a file"
    if sequel[0].lower == "not" and not goal.focus.isdisjoint([word.stem for word in sequel[:3]]):
        traits.add("disowned")  # "5 is the subtotal, not the tax"
    if "unless" in opening and not cues.isdisjoint(("unable", "impossible", "wrong", "self")):
        traits.add("doubted")
