"""The items that a message gives for a list or a set."""

from collections.abc import Iterable
from itertools import pairwise

from simdom.claims.language.goal import Goal
from simdom.claims.language.message import REACH, Message
from simdom.claims.language.words import EDGE, WORD, cues_of, first_extreme
from simdom.claims.values.mentions import Mention
from simdom.claims.values.names import LIKELY
from simdom.claims.values.runs import Run, runs_of

_LEAVES_OUT = frozenset({"negation", "excluded", "instead", "wrong", "obstacle", "is_not", "no"})
_SET_APART = frozenset({"opened by contrast", "rival", "after than"})


def _is_left_out(run: Run, goal: Goal) -> bool:
    """Whether the message says that a run does not count, in words that are not the goal's."""
    return any(
        word.stem not in goal.stems and not goal.repeats(word, following)
        for word, following in pairwise([*run.said, EDGE])
        if not word.cues.isdisjoint(_LEAVES_OUT)
    )


def _is_candidate(message: Message, run: Run, has_known: bool, ordered: bool) -> bool:
    """Whether a run can be of items, and is not the goal's own words or some other name."""
    if run.is_item:
        return True
    is_single = len(run.mentions) == 1
    if has_known and "known" not in run.traits:
        has_article = "article" in message.words[run.mentions[0].start - 1].cues
        if run.traits.isdisjoint(LIKELY) or (is_single and has_article):
            return False
    echoes = ("echo",) if ordered else ("echo", "in goal", "numbering")
    return "asked" not in run.traits and not (is_single and not run.traits.isdisjoint(echoes))


def _adds_to(message: Message, run: Run, main: Run, goal: Goal) -> bool:
    """Whether what is said of another run is what is said of the main one, or in the goal."""
    if run is main or run.is_item or "also" in cues_of(run.said):
        return True
    start, end = run.mentions[0].start, main.mentions[-1].end
    if message.clause_at[start].sentence is message.clause_at[end - 1].sentence:
        is_divided = any(word.text == ";" for word in message.words[end : min(start, end + REACH)])
        if "known" in run.traits and not is_divided and run.traits.isdisjoint(_SET_APART):
            return True
    words = [w for w in run.said if w.form == WORD and w.cues.isdisjoint(("generic", "stress"))]
    said = {word.stem for word in words} - {""}
    shared = said & goal.stems.union([word.stem for word in main.said])
    return not said or 2 * len(shared) > len(said)


def _distinct(runs: Iterable[Run]) -> list[Mention]:
    firsts: dict[object, Mention] = {}
    for run in runs:
        for mention in run.mentions:
            firsts.setdefault(mention.key, mention)
    return list(firsts.values())


def _in_order(message: Message, runs: list[Run], goal: Goal) -> list[Mention]:
    """The last run that has every item is the result, and what comes before it the workings."""
    runs = [run for run in runs if "known" in run.traits] or runs
    if not isinstance(runs[0].mentions[0].value, str) and all(run.is_item for run in runs):
        return [mention for run in runs for mention in run.mentions]  # a number may come twice
    items = _distinct(runs)
    whole = [run for run in runs if len({mention.key for mention in run.mentions}) == len(items)]
    items = whole[-1].mentions if whole else items
    lead = message.words[max(items[0].start - REACH, 0) : items[0].start]
    said, asked = first_extreme(lead), goal.extremes
    return items[::-1] if said and asked and said != asked else items  # "youngest to oldest: ..."


def items_of(message: Message, mentions: list[Mention], goal: Goal, ordered: bool) -> list[Mention]:
    """The mentions that the message includes, in its order."""
    has_known = any("known" in mention.traits for mention in mentions)
    mentions = [mention for mention in mentions if "wrong unit" not in mention.traits]
    outside = [mention for mention in mentions if "aside" not in mention.traits] or mentions
    runs = [
        run
        for run in runs_of(message, outside)
        if _is_candidate(message, run, has_known, ordered) and not _is_left_out(run, goal)
    ]
    if not runs:
        return []
    if ordered:
        return _in_order(message, runs, goal)
    main = max(runs, key=lambda run: (len(run.mentions) > 1 or run.is_item, "known" in run.traits))
    return _distinct(run for run in runs if _adds_to(message, run, main, goal))
