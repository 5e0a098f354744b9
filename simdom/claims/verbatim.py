"""A text that no column holds: is it a part of the message, or the whole of it?"""

import re

from simdom.claims.claim import Claim, Context, Stance
from simdom.claims.language.goal import goal_of
from simdom.claims.language.known import is_known
from simdom.claims.language.spelling import key_of, plain
from simdom.claims.language.words import CODE, cues_of, words_of

_LEAD = re.compile(
    r"(?i)\W{0,9}((the |my |final ){0,3}answer( is|\**:){1,2}|it is |it's |答案[是为]?:?)[\s*]*"
)
_FEW_WORDS = re.compile(r"\w+(?: \w+){0,4}")
_VERBS = frozenset({"copula", "auxiliary", "past", "generic"})
_SPEAKERS = frozenset({"self", "pronoun", "answer", "courtesy"})
_MARKUP = frozenset({"(", "**", "`", '"', "|"})


def _is_prose(text: str, items: tuple[str, ...], context: Context) -> bool:
    """Whether the other words frame these items, unlike "Tender is the" before "Night"."""
    words, goal, key = words_of(text), goal_of(context.goal, True), "".join(map(key_of, items))
    rest = [word for word in words if not word.key or word.key not in key]
    if any(word.text in _MARKUP for word in rest):
        return True
    if goal.wants_code or any(context.known):
        if any(word.form == CODE and word.key == key for word in words):
            return True
    cues, shared = cues_of(rest), goal.stems.intersection([word.stem for word in rest])
    signs = (
        min(len(shared), 2),
        not cues.isdisjoint(_VERBS),
        not cues.isdisjoint(_SPEAKERS),
        any(word.text in ":—–" for word in rest),
        words[-1].text in ".。!?" and bool(cues or shared),
    )
    return sum(signs) >= 2


def as_given(claim: Claim, text: str, context: Context) -> Claim:
    """The claim, or else that of the whole message as the value. It is never both."""
    if not context.answer_type.endswith("text"):
        return claim
    if claim.stance == Stance.VALUE:
        items = claim.value if isinstance(claim.value, tuple) else (claim.value,)
        if all(is_known(item, context.known) for item in items) or _is_prose(text, items, context):
            return claim
    elif claim.stance not in (Stance.UNCLEAR, Stance.DONE):
        return claim
    elif not _FEW_WORDS.fullmatch(text):
        if any(context.known) or not cues_of(words_of(text)).isdisjoint(("unsure", "doubt")):
            return claim
    if lead := _LEAD.match(plain(text)):
        text = plain(text)[lead.end() :] or text
    value = (text,) if " " in context.answer_type else text
    return Claim(Stance.VALUE, value, reason="The whole message is taken as the value.")
