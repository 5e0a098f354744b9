"""What can be noticed about a mention, whatever its kind: its place, its markup and its label."""

from itertools import pairwise

from simdom.claims.goal import Goal
from simdom.claims.labels import Label, label_of
from simdom.claims.mentions import REACH, Mention, before, is_alone, is_denied
from simdom.claims.message import Message
from simdom.claims.vocabulary import vocabulary
from simdom.claims.words import CODE, DATE, EDGE, HANDLE, NUMBER, SIGN, Word

NO_RIVAL = frozenset({"wrong_unit", "echo", "label"})
_LABEL_CUES = frozenset(
    """answer total difference comparative superlative corrected rival former reported part_clause
    remainder average would condition now negation already stress rate was""".split()
)
_DIRECTED = frozenset({"superlative", "comparative", "difference"})
_SEQUEL_CUES = frozenset(
    {"negation", "no", "unable", "rival", "former", "doubt", "corrected", "self"}
)
_OPENERS = frozenset({"contrast", "so", "cause", "relative", "and", "condition"})
_LEFT_CUES = frozenset({"part", "copula", "from", "to", "by"})
_EMPTY = frozenset(
    {"generic", "figure", "answer", "so", "total", "corrected", "stress", "contrast"}
)


def count_traits(name: str, amount: float, steps: tuple[int, ...]) -> list[str]:
    """One trait for each step that the amount reaches."""
    return [f"{name} {step}+" for step in steps if amount >= step]


def size_of(stems: set[str]) -> float:
    """A number of words. A Chinese character counts as half of one."""
    return sum([0.5 if len(stem) == 1 and stem >= "\u3040" else 1.0 for stem in stems])


def _note_figure(message: Message, mention: Mention, goal: Goal) -> None:
    """What the word on each side makes of a number or a date: an operand, an estimate, a bound."""
    words, traits = message.words, mention.traits
    left, right = before(message, mention), words[mention.end]
    lead = words[max(mention.start - 4, message.clause_at[mention.start].start) : mention.start]
    for place, word in enumerate(lead):
        outer = words[mention.start - len(lead) + place - 1]
        if word.lower in ("of", "among") and (
            not outer.key or outer.form == NUMBER or outer.cues & {"numeral", "none"}
        ):
            traits.add("whole")
    if "equals" in left.cues:
        traits.add("result")
    elif "operator" in left.cues and (
        "range" not in left.cues or words[mention.start - 2].form == NUMBER
    ):
        traits.add("operand")
    if "operator" in right.cues:
        following = words[mention.end + 1]
        if following.form == NUMBER or (following.unit and following.form == SIGN):
            traits.add("operand")
        elif right.text == "+" and not following.key:
            traits.add("inexact")
    if right.stem and "about_after" in words[mention.end + 1].cues:
        right = words[mention.end + 1]
    is_vague = "about" in left.cues or "about_after" in right.cues
    is_limit = "upper" in left.cues or "upper_after" in right.cues
    if (
        "bound" in left.cues
        or ("bound_after" in right.cues and not words[mention.end + 1].stem)
        or (is_vague and "rounding" not in goal.cues)
        or (is_limit and goal.cues.isdisjoint(("limit", "upper")))
    ):
        traits.add("inexact")


def _is_opposite(word: Word, goal: Goal) -> bool:
    """As "lowest" is to a goal that says "highest"."""
    if word.stem in goal.stems:
        return False
    for one, other in (("high", "low"), ("low", "high")):
        if one in word.cues and other in goal.extremes and one not in goal.cues:
            return not word.cues.isdisjoint(_DIRECTED) and not goal.cues.isdisjoint(
                word.cues & _DIRECTED
            )
    return not vocabulary().opposites.get(word.stem, frozenset()).isdisjoint(goal.stems)


def _note_label(mention: Mention, goal: Goal, label: Label) -> None:
    traits, stems, near = mention.traits, goal.stems, label.before + label.after
    own = {word.stem for word in near if word.stem and word.cues.isdisjoint(_EMPTY)}
    others = own - stems
    words = near if others else label.earlier + near
    mention.shared = {
        w.stem for w in label.earlier + near if w.stem in stems and "generic" not in w.cues
    }
    traits.update(count_traits("goal words", size_of(mention.shared), (1, 2, 4)))
    traits.update(count_traits("other words", size_of(others), (1, 2, 4)))
    if not mention.shared.isdisjoint(goal.focus):
        traits.add("asked word")
    for word in words:
        if word.cues:
            for cue in word.cues & _LABEL_CUES:
                traits.add(f"{cue}, as in goal" if cue in goal.cues else cue)
            if (
                "outdated" in word.cues
                and word.stem not in stems
                and goal.cues.isdisjoint(("former", "would"))
            ):
                traits.add("outdated")
            if "doubt" in word.cues:
                traits.add("doubted")
            if "wrong" in word.cues and word.stem not in stems:
                traits.add("disowned")
            if not word.cues.isdisjoint(goal.extremes):
                traits.add("same extreme")
        if word.stem and word.stem not in stems:
            if _is_opposite(word, goal):
                traits.add("opposite")
            elif word.form in (CODE, HANDLE, DATE, NUMBER) or "month" in word.cues:
                traits.add("other code")
            elif word.text[0].isupper() and not word.cues:
                traits.add(
                    "other word first" if word is near[0] else "other name"
                ) if near else None
    if not traits.isdisjoint(("answer", "answer, as in goal")):
        traits -= {"answer", "answer, as in goal"}
        if len(others) <= 1 and "former" not in traits:
            traits.add("answer")
    if not own and not mention.shared and any("copula" in word.cues for word in label.before):
        traits.add("unlabelled")
    for word in (label.earlier or label.before)[:1] + label.before[:2]:
        traits.update([f"opened by {cue}" for cue in word.cues & _OPENERS])


def _note_sequel(message: Message, mention: Mention, goal: Goal, ceiling: int) -> None:
    """What the next clause says of it, if that has no value of its own: "5, but that is old"."""
    words, end = message.words, message.clause_at[mention.end - 1].end
    end += words[end] is EDGE
    if end >= len(words) - 1 or (sequel := message.clause_at[end]).end > ceiling:
        return
    opening = words[end].cues | words[end + 1].cues
    if "contrast" in opening:
        mention.traits.add("then a contrast")
        mention.traits.update([f"then a contrast with {cue}" for cue in sequel.cues & _SEQUEL_CUES])
    if "it" in opening:
        cues = {
            cue
            for w in words[end : sequel.end][:REACH]
            if w.stem not in goal.stems
            for cue in w.cues
        }
        mention.traits.update([f"then it is {cue}" for cue in cues & _SEQUEL_CUES])
        if not cues.isdisjoint(("wrong", "outdated")) and "negation" not in cues:
            mention.traits.add("disowned")


def _note_place(message: Message, mention: Mention) -> None:
    clause, traits = message.clause_at[mention.start], mention.traits
    sentence, left, right = clause.sentence, before(message, mention), message.words[mention.end]
    traits.update([f"after {cue}" for cue in left.cues & _LEFT_CUES])
    for trait, holds in (
        ("asked", sentence.is_question),
        ("aside", clause.is_aside),
        ("item", sentence.is_item),
        ("bold", mention.start in message.bold),
        ("quoted", mention.start in message.quoted),
        ("after colon", left.text in (":", "|")),
        ("subject", "copula" in right.cues),
        ("first sentence", sentence.number == 0),
        ("doubted", "doubt" in sentence.cues and sentence.end - mention.end <= 3),
    ):
        if holds:
            traits.add(trait)
    if not sentence.is_item and is_alone(message, sentence.start, sentence.end, mention):
        traits.add("alone")
    elif mention.start == 1 and is_alone(message, clause.start, clause.end, mention):
        traits.add("opens")


def note_traits(message: Message, mentions: list[Mention], goal: Goal) -> None:
    """Give each mention the traits that do not depend on its rivals' labels."""
    rivals = [mention for mention in mentions if mention.traits.isdisjoint(NO_RIVAL)]
    floors = {right.start: left.end for left, right in pairwise(rivals)}
    ceilings = {left.start: right.start for left, right in pairwise(rivals)}
    for mention in mentions:
        traits, start = mention.traits, mention.start
        if "wrong_unit" in traits:
            continue
        label = label_of(
            message, mention, floors.get(start, 0), ceilings.get(start, len(message.words))
        )
        _note_label(mention, goal, label)
        _note_place(message, mention)
        _note_sequel(message, mention, goal, ceilings.get(start, len(message.words)))
        traits.add("always")
        if not isinstance(mention.value, str):
            _note_figure(message, mention, goal)
        if "none" not in traits and is_denied(message, mention, goal):
            traits.add("denied")
        if "same extreme" in traits:
            traits.discard("opposite")
        if "answer" in traits or "alone" in traits:
            traits -= {"echo", "in_goal", "label", "no_currency", "unknown"}
