"""What can be noticed about a mention by setting it beside the others."""

from decimal import Decimal
from itertools import combinations, pairwise

from simdom.claims.goal import Goal
from simdom.claims.mentions import Mention
from simdom.claims.message import Message
from simdom.claims.quantities import EXACT
from simdom.claims.traits import NO_RIVAL, count_traits, size_of

NOT_ASSERTED = frozenset({"denied", "asked", "disowned", "retracted", "wrong_unit"})
_MOST_COMPARED = 12  # mentions; the work grows with their square
_SEQUELS = frozenset(
    {
        "opened by contrast",
        "opened by so",
        "opened by and",
        "result",
        "corrected",
        "part_clause",
        "operand",
        "after colon",
        "after to",
        "opened by relative",
        "after than",
    }
)
_MINOR = frozenset({"aside", "in_goal", "other_noun", "whole", "none", "unknown"})
_INHERITED = frozenset({"after than", "rival", "former", "after part", "part_clause"})
_NOUNS = frozenset({"asked_unit", "other_noun", "goal_noun"})


def note_alternatives(message: Message, mentions: list[Mention]) -> None:
    """Mark the two sides of "5 or 6", "5 to 6" and "between 5 and 6"."""
    words = message.words
    for left, right in pairwise(mentions):
        if left.key == right.key or right.start - left.end > 5 or "wrong_unit" in right.traits:
            continue
        between, lead = words[left.end : right.start], words[left.start - 1]
        is_range = (
            len(between) == 1
            and not isinstance(left.value, str)
            and (
                ("range" in between[0].cues and "from" not in lead.cues)
                or ("and" in between[0].cues and "between" in lead.cues)
            )
        )
        if is_range or any("or" in word.cues for word in between):
            left.traits.add("alternative")
            right.traits.add("alternative")


def _note_changes(message: Message, rivals: list[Mention]) -> None:
    """Mark the two sides of "from 5 to 6" and of "5. Sorry, it is 6"."""
    for left, right in pairwise(rivals):
        between = message.words[left.end : min(right.start, left.end + 12)]
        if left.key == right.key:
            continue
        if "after from" in left.traits and "after to" in right.traits:
            left.traits.add("changed from")
            right.traits.add("changed to")
        if any("correction" in w.cues and not v.key for v, w in pairwise(between)):
            left.traits.add("retracted")
            right.traits.add("corrected")
            right.traits.discard("disowned")


def _note_series(message: Message, rivals: list[Mention]) -> None:
    """Mark the members of a series such as "5, 6 and 7", which ends with the one after "and"."""
    is_closed = False
    for left, right in pairwise(m for m in rivals if "aside" not in m.traits):
        places = range(left.end, min(right.start, left.end + 12))
        between = [message.words[at] for at in places if not message.clause_at[at].is_aside]
        is_linked = all(w.text in (",", "、", ";") or w.cues & {"and", "article"} for w in between)
        closes = any("and" in word.cues for word in between)
        following = message.words[right.end]
        goes_on = (
            following.key
            and not message.clause_at[right.end].is_aside
            and "and" not in following.cues
        )
        if between and is_linked and left.key != right.key and not is_closed:
            is_own_clause = len(between) > 1 or not closes or (left.traits ^ right.traits) & _NOUNS
            if not (goes_on and is_own_clause):
                left.traits.add("listed")
                right.traits.add("listed")
                right.traits |= left.traits & _INHERITED
        is_closed = closes and is_linked


def _note_details(message: Message, rivals: list[Mention]) -> None:
    """Mark "5: 2 of this and 3 of that", where a colon leads from a value to its parts."""
    main, reach = rivals[0], message.clause_at[rivals[0].start].sentence
    colons = (
        at
        for at in range(main.end, min(rivals[1].start, main.end + 30))
        if message.words[at].text == ":"
    )
    if next(colons, reach.end) < reach.end:
        main.traits.add("has details")
        for other in rivals[1:]:
            sentence = message.clause_at[other.start].sentence
            if reach in (sentence, sentence.heading):
                other.traits.add("detail")


def _note_order(message: Message, rivals: list[Mention], goal: Goal) -> None:
    """Which comes first and last, and how the next one is brought in."""
    main = [m for m in rivals if m.traits.isdisjoint(_MINOR)] or rivals
    sentence = message.clause_at[main[0].start].sentence
    is_shared = any(m.key != main[0].key and m.start < sentence.end for m in main)
    main[0].traits.add("first of several" if is_shared else "first")
    main[0].traits.add(f"first, goal is {goal.operation}")
    if main[-1].start >= sentence.end:
        main[-1].traits.add("last, in a later sentence")
    elif main[1:]:
        main[-1].traits.update(("last", f"last, goal is {goal.operation}"))
    _note_details(message, rivals)
    for left, right in pairwise(main):
        if left.key != right.key:
            is_same = (
                message.clause_at[left.start].sentence is message.clause_at[right.start].sentence
            )
            left.traits.update([f"next is {trait}" for trait in right.traits & _SEQUELS])
            left.traits.add("next in sentence" if is_same else "next in later sentence")


def _note_labels(rivals: list[Mention], goal: Goal) -> None:
    """Whose label has the goal's words that the others' lack."""
    for mention in rivals:
        others = [other for other in rivals if other.key != mention.key]
        if len(others) + 1 < len(rivals):
            mention.traits.add("repeated")
        theirs = set[str]().union(*[other.shared for other in others])
        own, lacking = mention.shared - theirs, theirs - mention.shared
        mention.traits.update(count_traits("own goal words", size_of(own), (1, 2)))
        mention.traits.update(count_traits("lacks goal words", size_of(lacking), (1, 2)))
        if not own.isdisjoint(goal.focus):
            mention.traits.add("own asked word")
        if not lacking.isdisjoint(goal.focus):
            mention.traits.add("lacks asked word")
        if "bold" not in mention.traits and any("bold" in other.traits for other in others):
            mention.traits.add("another is bold")


def _note_arithmetic(mentions: list[Mention], goal: Goal) -> None:
    """Which numbers are worked out from the others."""
    values = [mention.value for mention in mentions]
    pool = values + [number for number in goal.numbers if number not in values]
    sums, terms, products = set(), set(), set()
    for a, b in combinations([value for value in pool if value], 2):
        if (total := EXACT.add(a, b)) in pool:
            sums.add(total)
            terms |= {a, b}
        if min(a, b) != 1:
            products.add(EXACT.multiply(a, b))
    whole = Decimal(0)
    for value in values:
        whole = EXACT.add(whole, value)
    for mention in mentions:
        value = mention.value
        is_sum = value in sums or (len(values) > 3 and EXACT.add(value, value) == whole)
        for role, holds in (
            ("sum", is_sum or value in products),
            ("term", value in terms and not is_sum),
            ("largest", value == max(values)),
            ("smallest", value == min(values)),
        ):
            if holds:
                mention.traits.add(f"{role}, goal is {goal.operation}")


def note_rivals(message: Message, mentions: list[Mention], goal: Goal) -> None:
    """Give each mention the traits that depend on the others."""
    note_alternatives(message, mentions)
    rivals = [mention for mention in mentions if mention.traits.isdisjoint(NO_RIVAL)]
    _note_series(message, rivals)
    _note_changes(message, rivals)
    rivals = [mention for mention in rivals if mention.traits.isdisjoint(NOT_ASSERTED)]
    if len({mention.key for mention in rivals}) < 2:
        for mention in rivals or mentions[:1] * (len(mentions) == 1):
            mention.traits.add("only")
        return
    _note_order(message, rivals, goal)
    if len(rivals) <= _MOST_COMPARED:
        _note_labels(rivals, goal)
        if isinstance(rivals[0].value, Decimal):
            _note_arithmetic(rivals, goal)
