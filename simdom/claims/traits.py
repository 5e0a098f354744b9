"""What can be noticed about a mention, whatever its kind: its place, its markup and its label."""

from itertools import pairwise

from simdom.claims.goal import Goal
from simdom.claims.labels import Label, label_of
from simdom.claims.mentions import REACH, Mention, before, is_alone, is_denied
from simdom.claims.message import Message
from simdom.claims.vocabulary import vocabulary
from simdom.claims.words import CODE, DATE, ECHO, EDGE, HANDLE, NUMBER, SIGN, WORD, Word, is_year

NO_RIVAL = frozenset({"wrong_unit", "echo", "label"})
_LABEL_CUES = frozenset(
    """answer total difference comparative superlative corrected rival former reported part_clause
    remainder average would condition now negation already stress rate was partial seeming""".split()
)
_SEQUEL_CUES = frozenset(
    {"negation", "no", "unable", "rival", "former", "doubt", "corrected", "self"}
)
_NO_HEAD = frozenset({"generic", "figure", "stress"})
_OPENERS = frozenset({"concession", "contrast", "so", "cause", "relative", "and", "condition"})
_LEFT_CUES = frozenset({"part", "copula", "from", "to", "by", "than"})
_EMPTY = frozenset(
    {"generic", "figure", "answer", "so", "total", "corrected", "stress", "contrast"}
)


def count_traits(name: str, amount: float, steps: tuple[int, ...]) -> list[str]:
    """One trait for each step that the amount reaches."""
    return [f"{name} {step}+" for step in steps if amount >= step]


def size_of(stems: set[str]) -> float:
    """A number of words. A Chinese character counts as half of one."""
    return sum([0.5 if len(stem) == 1 and stem >= "\u3040" else 1.0 for stem in stems])


def wording(words: list[Word], goal: Goal, place: str = "") -> list[str]:
    """A trait for each ordinary word that the goal does not supply."""
    return [
        f"{place}<{word.stem or word.lower}>"
        for word in words
        if word.form in (WORD, SIGN) and word.stem not in goal.stems and word is not EDGE
    ]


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
    elif "operator" in left.cues:
        outer = words[mention.start - 2]
        if outer.form == NUMBER or (outer.key and "range" not in left.cues) or left.form != SIGN:
            traits.add("operand")
    if "each" in right.cues and goal.cues.isdisjoint(("rate", "average", "each")):
        traits.add("each")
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


def _note_direction(mention: Mention, goal: Goal, label: Label) -> None:
    """Whether it is of the highest where the goal asks for the lowest, or the like."""
    for word in label.before + label.after:
        if not word.cues.isdisjoint(goal.extremes):
            mention.traits.add("same extreme")
            mention.traits.discard("opposite")
            return
        ends = word.cues & {"high", "low"}
        if ends and goal.extremes and word.stem not in goal.stems:
            if "comparative" in word.cues and not isinstance(mention.value, str):
                subject = {w.stem for w in label.before}
                is_turned = len(subject & goal.compared[1]) > len(subject & goal.compared[0])
                is_opposite = (
                    bool(goal.compared[1])
                    and not is_turned
                    and "comparative" in goal.cues
                    and bool(subject & goal.compared[0])
                )
            elif "difference" in word.cues:
                is_opposite = "difference" in goal.cues
            else:
                is_opposite = (
                    "superlative" in goal.cues
                    or "comparative" in goal.cues
                    and isinstance(mention.value, str)
                )
            mention.traits.add(
                "opposite"
                if is_opposite
                and ends.isdisjoint(goal.cues)
                or is_opposite
                and "comparative" in word.cues
                else "other extreme"
            )


def _foreign(word: Word, goal: Goal, opens: bool) -> str:
    """The trait for a label's word that the goal lacks, if it suggests another subject."""
    if not vocabulary().opposites.get(word.stem, frozenset()).isdisjoint(goal.stems):
        return "contrary word"
    if is_year(word):
        return "other year" if goal.has_year else ""
    if "month" in word.cues:
        return "other month" if "month" in goal.cues else ""
    if word.form == DATE:
        return "other date" if goal.days else ""
    if word.form in (CODE, HANDLE, ECHO) and word.key not in goal.key:
        return "other code"
    if word.text[0].isupper() and not word.cues and word.key not in goal.key:
        return "other word first" if opens else "other name"
    return ""


def _note_cues(mention: Mention, goal: Goal, words: list[Word]) -> None:
    traits = mention.traits
    for word in words:
        if word.cues:
            for cue in word.cues & _LABEL_CUES:
                traits.add(f"{cue}, as in goal" if cue in goal.cues and cue != "answer" else cue)
            if "doubt" in word.cues:
                traits.add("doubted")
            if word.stem not in goal.stems:
                if "wrong" in word.cues:
                    traits.add("disowned")
                if "outdated" in word.cues and goal.cues.isdisjoint(("former", "would")):
                    traits.add("outdated")


def _note_label(mention: Mention, goal: Goal, label: Label) -> None:
    traits, stems, near = mention.traits, goal.stems, label.before + label.after
    own = {word.stem for word in near if word.stem and word.cues.isdisjoint(_EMPTY)}
    others = own - stems
    whole = label.earlier + near
    mention.shared = {w.stem for w in whole if w.stem in stems and "generic" not in w.cues}
    if "than" in {cue for word in label.after[:3] for cue in word.cues}:
        near = label.before + label.after[:1]
    _note_cues(mention, goal, near if others else whole)
    _note_direction(mention, goal, label)
    if len(others) > 1 or "former" in traits:
        traits.discard("answer")
    traits.update(count_traits("goal words", size_of(mention.shared), (1, 2, 4)))
    if goal.text.isascii() and not all(map(str.isascii, others)):
        traits.add("other language")
    else:
        traits.update(count_traits("other words", size_of(others), (1, 2, 4)))
    if not mention.shared.isdisjoint(goal.focus):
        traits.add("asked word")
    if any(w.stem in goal.focus for w in label.before[-3:] + label.after[:2]):
        traits.add("asked word beside it")
    for side, words in (("head", label.before[::-1]), ("tail", label.after)):
        heads = (w for w in words if w.stem and w.form == WORD and w.cues.isdisjoint(_NO_HEAD))
        if head := next(heads, None):
            origin = (
                "asked" if head.stem in goal.focus else "in goal" if head.stem in stems else "other"
            )
            traits.add(f"{side} word is {origin}")
    traits.update(
        wording(label.before[-4:], goal, "before "), wording(label.after[:4], goal, "after ")
    )
    traits.update([_foreign(w, goal, w is near[0]) for w in near if w.stem and w.stem not in stems])
    traits.discard("")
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
        mention.traits.update(wording(words[end : sequel.end][:8], goal, "then "))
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


def _note_place(message: Message, mention: Mention, goal: Goal) -> None:
    clause, traits = message.clause_at[mention.start], mention.traits
    sentence, left, right = clause.sentence, before(message, mention), message.words[mention.end]
    traits.update([f"after {cue}" for cue in left.cues & _LEFT_CUES])
    opener = message.words[clause.start]
    if sentence.start < clause.start < mention.start and not clause.is_aside:
        traits.update([f"trails, with {cue}" for cue in opener.cues & {"preposition", "article"}])
        traits.update(wording([opener], goal, "trails, with "))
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
        _note_place(message, mention, goal)
        _note_sequel(message, mention, goal, ceilings.get(start, len(message.words)))
        traits.add("always")
        if not isinstance(mention.value, str):
            _note_figure(message, mention, goal)
        if "none" not in traits and is_denied(message, mention, goal):
            traits.add("denied")
        if "answer" in traits or "alone" in traits:
            traits -= {"echo", "in_goal", "label", "no_currency", "unknown"}
