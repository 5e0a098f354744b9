"""What a mention's label shows of its topic: is it of the thing that the goal asks for?"""

from itertools import pairwise

from simdom.claims.language.goal import Goal
from simdom.claims.language.vocabulary import vocabulary
from simdom.claims.language.words import (
    CODE,
    DATE,
    ECHO,
    HANDLE,
    WORD,
    Word,
    cues_of,
    is_year,
    size_traits,
    words_in,
)
from simdom.claims.values.labels import Label
from simdom.claims.values.mentions import Mention

_LABEL_CUES = frozenset(
    {"difference", "comparative", "superlative", "remainder", "average", "rate"}
    | {"corrected", "rival", "former", "reported", "seeming", "partial", "part_clause"}
    | {"would", "condition", "now", "was", "already", "negation", "stress", "own", "increment"}
)
_OPENERS = frozenset({"concession", "contrast", "so", "cause", "relative", "and", "condition"})
_NO_TOPIC = frozenset(
    {"generic", "figure", "answer", "so", "total", "corrected", "stress", "condition"}
)
_DIFFERING = frozenset(
    {"difference", "comparative", "remainder", "average", "equals", "by", "rate"}
)
_RULING_OUT = frozenset({"negation", "no", "instead", "omitting", "excluded"})
_ENDS = frozenset({"high", "low"})


def _is_opposite(word: Word, mention: Mention, goal: Goal) -> bool:
    """Whether a word for the other end contradicts the goal, as "shrank" does "grow"."""
    is_name = isinstance(mention.value, str)
    if not goal.cues.isdisjoint(word.cues & _ENDS):
        return False
    if "difference" in word.cues:
        return goal.calculation == "difference"
    return "superlative" in goal.cues or (is_name and "comparative" in goal.cues)


def _comparison(word: Word, label: Label, goal: Goal) -> str:
    """The trait for "A is 5 cheaper", where the goal asks how much dearer A is than B."""
    subject, (first, second) = {other.stem for other in label.before}, goal.compared
    side = len(subject & first) - len(subject & second)
    is_same_way = not word.cues.isdisjoint(goal.comparison)
    if not side or "equals" in cues_of(label.before):
        is_named = any(other.stem for other in label.before)
        return "same extreme" if is_same_way else "other extreme" if is_named else "opposite"
    return "same extreme" if is_same_way == (side > 0) else "opposite"


def _direction(mention: Mention, label: Label, goal: Goal) -> str:
    """The trait for words such as "highest" and "cheaper", where the goal has one too."""
    directed = [word for word in label.before + label.after if not word.cues.isdisjoint(_ENDS)]
    if goal.extremes and "winner" in cues_of(label.before + label.after):
        return "same extreme"
    if not directed or not goal.extremes:
        return ""
    if goal.comparison and not isinstance(mention.value, str):
        if comparatives := [word for word in directed if "comparative" in word.cues]:
            return _comparison(comparatives[0], label, goal)
    if not cues_of(directed).isdisjoint(goal.extremes):
        return "same extreme"
    others = [word for word in directed if word.stem not in goal.stems]
    if any(_is_opposite(word, mention, goal) for word in others):
        return "opposite"
    return "other extreme" if others else ""


def _foreign(word: Word, near: list[Word], goal: Goal) -> str:
    """The trait for a word that the goal lacks, if it points to another subject."""
    if asked := goal.stems.intersection(vocabulary().opposites.get(word.stem, ())):
        is_sole = asked.isdisjoint([other.stem for other in near])
        is_affirmed = _RULING_OUT.isdisjoint(cues_of(near)) and asked.isdisjoint(goal.ruled_out)
        return "opposite" if is_sole and is_affirmed else "contrary word"
    if is_year(word):
        return "other year" if goal.has_year else ""
    if "month" in word.cues:
        return "other month" if "month" in goal.cues else ""
    if word.form == DATE:
        return "other date" if goal.days else ""
    if word.form in (CODE, HANDLE, ECHO):
        return "" if word.key in goal.key else "other code"
    is_name = word.text[0].isupper() and not word.cues and word.key not in goal.key
    return "other name" if is_name else ""


def _note_cues(mention: Mention, label: Label, others: set[str], goal: Goal) -> None:
    """A label that has a topic of its own takes no cues from the clauses before it."""
    traits, near = mention.traits, label.before + label.after
    words = near if others else label.earlier + near
    cues = cues_of(words)
    for cue in cues & _LABEL_CUES:
        traits.add(f"{cue}, as in goal" if cue in goal.cues else cue)
    if "total" in cues:
        traits.add(f"total, goal is {goal.calculation}")
    if "rival" in traits and "rival" not in cues_of(label.earlier + label.before):
        traits.symmetric_difference_update(("rival", "rival word after it"))
    if "answer" in cues and len(others) <= 1 and "former" not in traits:
        traits.add("answer")
    if isinstance(mention.value, str):
        traits.discard("rate")  # the slash of "u/ann"
    is_of_each = "rate" in cues_of(label.before[:1]) and not label.is_attached
    if is_of_each and "sum" in goal.cues and "rate" not in goal.cues:
        traits.add("each")
    if "misplaced" in cues_of(label.after[:2]) and "rival" not in goal.cues:
        traits.add("misplaced")
    if "doubt" in cues:
        traits.add("doubted")
    if "wrong" in cues and "wrong" in cues_of([w for w in words if w.stem not in goal.stems]):
        traits.add("disowned")
    if "outdated" in cues and goal.cues.isdisjoint(("former", "would")):
        if "outdated" in cues_of([word for word in near if word.stem not in goal.stems]):
            traits.add("outdated")
    openers = cues_of((label.earlier or label.before)[:1] + label.before[:2]) & _OPENERS
    traits.update([f"opened by {cue}" for cue in openers])
    if "so" in openers:
        traits.add(f"concludes, goal is {goal.calculation}")
    if label.is_attached and "preposition" in cues_of(label.before[:1]):
        traits.add("trails, with preposition")


def _note_shared(mention: Mention, label: Label, goal: Goal) -> None:
    """The goal's words in the label, and how near they are."""
    traits, near = mention.traits, label.before + label.after
    stems = [word.stem for word in label.earlier + near if "generic" not in word.cues]
    mention.shared = goal.stems.intersection(stems)
    if mention.shared & goal.ruled_out and cues_of(label.earlier + near).isdisjoint(_RULING_OUT):
        mention.shared -= goal.ruled_out
        traits.add("word that the goal rules out")
    traits.update(size_traits("goal words", mention.shared))
    if not mention.shared.isdisjoint(goal.focus):
        traits.add("asked word")
    for word in reversed(label.before):
        if (
            word.stem
            and word.form == WORD
            and word.cues.isdisjoint(("generic", "figure", "stress"))
        ):
            origin = (
                "asked"
                if word.stem in goal.focus
                else "in goal"
                if word.stem in goal.stems
                else "other"
            )
            traits.add(f"head word is {origin}")
            break


def _is_other_kind(label: Label, goal: Goal) -> bool:
    """As "fax number" is, where the goal has "phone number"."""
    words = label.before + label.after
    return any(
        noun.stem in goal.kinds
        and word.stem
        and word.stem not in goal.stems
        and not word.cues
        and goal.kinds[noun.stem].isdisjoint([other.stem for other in words])
        for word, noun in pairwise(words)
    )


def note_topic(mention: Mention, label: Label, goal: Goal) -> None:
    """Give a mention the traits of its label."""
    traits, near = mention.traits, label.before + label.after
    foreign = [word for word in near if word.stem and word.stem not in goal.stems]
    no_topic = _NO_TOPIC | goal.extremes  # "wetter" is no new topic, where the goal has "most"
    others = {word.stem for word in foreign if word.cues.isdisjoint(no_topic)}
    _note_shared(mention, label, goal)
    _note_cues(mention, label, others, goal)
    mention.fit = (
        words_in(mention.shared) + len(mention.shared & goal.focus) - min(words_in(others), 2) / 2
    )
    if goal.text.isascii() and not all(map(str.isascii, others)):
        traits.add("other language")
    else:
        traits.update(size_traits("other words", others))
    if others and not mention.shared:
        traits.add("other words only")
    if others and _is_other_kind(label, goal):
        traits.add("other kind")
    if (
        goal.calculation == "difference"
        and "remainder" not in goal.cues
        and (others or mention.shared)
    ):
        if cues_of(label.earlier + near).isdisjoint(_DIFFERING):
            traits.add("no difference")
    if not others and not mention.shared and "copula" in cues_of(label.before):
        traits.add("supposed" if "condition" in cues_of(label.before[:1]) else "unlabelled")
    traits.update(
        [_foreign(word, near, goal) for word in foreign], [_direction(mention, label, goal)]
    )
    traits.discard("")
