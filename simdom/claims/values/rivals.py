"""What can be noticed about a mention by setting it beside the others."""

from decimal import Decimal
from functools import reduce
from itertools import combinations, pairwise

from simdom.claims.language.goal import Goal
from simdom.claims.language.message import Message
from simdom.claims.language.words import size_traits
from simdom.claims.values.links import note_alternatives, note_changes, note_details, note_series
from simdom.claims.values.mentions import NO_RIVAL, NOT_ASSERTED, Mention
from simdom.claims.values.numerals import EXACT

_MOST_COMPARED = 12  # mentions; the work grows with their square
_MINOR = frozenset({"aside", "in goal", "other noun", "whole", "none", "unknown"})
_ATTACHED = frozenset(
    {"trails, with preposition", "trails, with part_clause", "detail", "after part", "rival"}
)
_RESULTS = frozenset(
    {"total, goal is sum", "difference, as in goal", "average, as in goal", "bold", "difference"}
)
_TURNS = _RESULTS | {"opened by so", "opened by contrast", "result", "corrected", "answer"}
_SEQUELS = frozenset(
    {"opened by contrast", "opened by so", "opened by and", "opened by relative", "corrected"}
    | {"result", "operand", "part_clause", "after colon", "after to", "after than"}
)


def _is_minor(mention: Mention) -> bool:
    is_attached = not mention.traits.isdisjoint(_ATTACHED) and mention.traits.isdisjoint(_RESULTS)
    return is_attached or not mention.traits.isdisjoint(_MINOR)


def _note_order(message: Message, rivals: list[Mention], goal: Goal) -> None:
    """Which comes first and last, and how the next one is brought in."""
    main = [mention for mention in rivals if not _is_minor(mention)] or rivals
    first, last = main[0], main[-1]
    end = message.clause_at[first.start].sentence.end
    is_shared = any(other.key != first.key and other.start < end for other in main)
    first.traits.add("first of several" if is_shared else "first")
    is_name = isinstance(first.value, str)
    first.traits.add("first name" if is_name else f"first, goal is {goal.calculation}")
    if last is not first and last.start < end:
        last.traits.add(f"last, goal is {goal.calculation}")
    for other in rivals:
        if other.start > first.start and other.traits.isdisjoint(_TURNS):
            other.traits.add("follows" if other.start < end else "follows in a later sentence")
    for other in [mention for mention in rivals if "result" in mention.traits][:-1]:
        other.traits.add("earlier result")
    for left, right in pairwise(main):
        if left.key != right.key:
            left.traits.update([f"next is {trait}" for trait in right.traits & _SEQUELS])
            if right.start < message.clause_at[left.start].sentence.end:
                left.traits.add("next in sentence")


def _note_labels(rivals: list[Mention], goal: Goal) -> None:
    """Whose label has the goal's words that the others' lack."""
    for mention in rivals:
        others = [other for other in rivals if other.key != mention.key]
        theirs = set[str]().union(*[other.shared for other in others])
        for name, stems in (("own", mention.shared - theirs), ("lacks", theirs - mention.shared)):
            mention.traits.update(size_traits(f"{name} goal words", stems)[:1])
            if not stems.isdisjoint(goal.focus):
                mention.traits.add(f"{name} asked word")
        lead = mention.fit - max(other.fit for other in others)
        if lead:
            degree = "much " * (abs(lead) >= 2) + ("better" if lead > 0 else "worse")
            mention.traits.add(f"label is {degree}")
        if len(others) + 1 < len(rivals):
            mention.traits.add("repeated")
        if "bold" not in mention.traits and any("bold" in other.traits for other in others):
            mention.traits.add("another is bold")


def _note_parts(rivals: list[Mention], goal: Goal) -> None:
    """Mark the whole in "9, of which 4 are open", and the first term of "9 of this plus 4"."""
    for left, right in pairwise(rivals):
        if "part_clause" in right.traits and right.shared - left.shared and goal.counted:
            left.traits.add("whole")
        is_sum = (
            goal.calculation == "sum" and "operand" in right.traits and "detail" not in right.traits
        )
        if (
            is_sum
            and right.start - left.end < 6
            and right.traits.isdisjoint(("aside", "result"))
            and left.traits.isdisjoint(_RESULTS)
        ):
            left.traits.add("operand")


def _note_arithmetic(rivals: list[Mention], goal: Goal) -> None:
    """Which numbers are worked out from the others, or from the goal's."""
    values = [mention.value for mention in rivals]
    pool = values + [number for number in goal.numbers if number not in values]
    sums, terms = set(), set()
    for a, b in combinations(filter(None, pool), 2):
        if (total := EXACT.add(a, b)) in pool:
            sums.add(total)
            terms |= {a, b}
        if 1 not in (a, b):
            sums.add(EXACT.multiply(a, b))
    if len(values) > 3:
        sums.add(EXACT.divide(reduce(EXACT.add, values), 2))  # the sum of all the others
    for role, members in (
        ("sum", sums),
        ("term", terms - sums),
        ("largest", {max(values)}),
        ("smallest", {min(values)}),
    ):
        for mention in rivals:
            if mention.value in members:
                mention.traits.add(f"{role}, goal is {goal.calculation}")


def note_rivals(message: Message, mentions: list[Mention], goal: Goal) -> None:
    """Give each mention the traits that depend on the others."""
    if len(mentions) == 1:
        (only,) = mentions
        only.traits.add("only")
        beside = message.words[only.start - 1].cues | message.words[only.end].cues
        if isinstance(only.value, str) and "or" in beside:  # with a name that no column holds
            only.traits.add("doubted")
        return
    note_alternatives(message, mentions)
    rivals = [mention for mention in mentions if mention.traits.isdisjoint(NO_RIVAL)]
    note_series(message, rivals)
    note_changes(message, rivals)
    rivals = [mention for mention in rivals if mention.traits.isdisjoint(NOT_ASSERTED)]
    if len({mention.key for mention in rivals}) < 2:
        for mention in rivals:
            mention.traits.add("only")
        return
    note_details(message, rivals)
    _note_order(message, rivals, goal)
    if len(rivals) <= _MOST_COMPARED:
        _note_labels(rivals, goal)
        if isinstance(rivals[0].value, Decimal):
            _note_parts(rivals, goal)
            _note_arithmetic(rivals, goal)
