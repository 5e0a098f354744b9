"""The items that a message gives for a list or a set."""

from simdom.claims.goal import Goal
from simdom.claims.mentions import Mention
from simdom.claims.message import Message
from simdom.claims.names import phrase_at
from simdom.claims.words import EDGE, SIGN, WORD, Word

_LEAVES_OUT = frozenset({"negation", "excluded", "instead", "wrong", "obstacle", "is_not", "no"})
_LONGEST_STRAY = 3  # words


def _is_separator(word: Word) -> bool:
    return word.text in (",", "、", ";", ">") or not word.cues.isdisjoint(("and", "or", "then"))


def _are_linked(message: Message, left: Mention, right: Mention) -> bool:
    """Whether nothing but separators and asides stands between two mentions."""
    between = range(left.end, right.start)
    return len(between) < 12 and all(
        message.clause_at[at].is_aside
        or _is_separator(message.words[at])
        or "article" in message.words[at].cues
        for at in between
    )


def _runs(message: Message, mentions: list[Mention]) -> list[list[Mention]]:
    runs: list[list[Mention]] = []
    for mention in mentions:
        if runs and _are_linked(message, runs[-1][-1], mention):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return runs


def strays(message: Message, mentions: list[Mention], goal: Goal) -> list[Mention]:
    """Items that are no known value, but fill a place in a list of them."""
    words, found = message.words, []
    taken = {at for mention in mentions for at in range(mention.start, mention.end)}
    start = 1
    for end, word in enumerate(words[1:], 1):
        if word is not EDGE and not _is_separator(word) and word.text != ":":
            continue
        first = start + ("article" in words[start].cues)
        slot, start = words[first:end], end + 1
        longest = _LONGEST_STRAY if word is EDGE and slot and slot[0].text.isascii() else 0
        longest = 12 if slot and not slot[0].text.isascii() else _LONGEST_STRAY
        if (
            not 0 < len(slot) <= longest
            or word.text == ":"
            or not taken.isdisjoint(range(first, end))
        ):
            continue
        if any(w.form != WORD or (w.text.isascii() and (w.cues or not w.stem)) for w in slot):
            continue
        if all(w.stem in goal.stems for w in slot) or message.clause_at[first].is_aside:
            continue
        if not slot[0].text.isascii() and "、" not in (words[first - 1].text, word.text):
            if not (words[first - 1].cues & {"and"} or message.clause_at[first].sentence.is_item):
                continue
        beside = not taken.isdisjoint(range(max(first - 3, 0), end + 2))
        if beside and (
            _is_separator(words[first - 1])
            or _is_separator(word)
            or message.clause_at[first].sentence.is_item
        ):
            found.append(phrase_at(message, first, end, "stray"))
    return found


def _scope(message: Message, run: list[Mention], floor: int, ceiling: int) -> list[Word]:
    """The words that say whether a run is in the answer: its clauses, and its heading."""
    words, first = message.words, message.clause_at[run[0].start]
    last, sentence = message.clause_at[run[-1].end - 1], first.sentence
    start, end = max(first.start, floor), min(last.end, ceiling)
    if sentence.is_item and ceiling >= sentence.end:
        end = sentence.end
    elif not any(word.stem for word in words[run[-1].end : end]) and end < min(
        sentence.end, ceiling
    ):
        following = message.clause_at[end]
        if (
            following.is_aside
            or "relative" in words[end].cues
            or ceiling >= sentence.end
            and "contrast" in following.cues
        ):
            end = min(following.end, ceiling)
    elif end < sentence.end <= ceiling and "contrast" in words[end].cues:
        end = sentence.end
    scope = words[max(start, run[0].start - 30) : run[0].start] + words[run[-1].end : end][:30]
    if sentence.heading:
        scope += words[message.clause_at[sentence.heading.end - 1].start : sentence.heading.end][
            -30:
        ]
    return scope


def _is_left_out(scope: list[Word], goal: Goal) -> bool:
    for word, following in zip(scope, [*scope[1:], EDGE], strict=False):
        if not word.cues.isdisjoint(_LEAVES_OUT):
            repeats_goal = word.key + following.key in goal.key and following.form != SIGN
            if not repeats_goal and not (word.stem and word.stem in goal.stems):
                return True
    return False


def _opens_item(message: Message, mention: Mention) -> bool:
    return (
        message.clause_at[mention.start].sentence.is_item
        and message.words[mention.start - 1] is EDGE
    )


def _is_candidate(message: Message, run: list[Mention], has_known: bool, ordered: bool) -> bool:
    """Whether a run can be of items, and is not the goal's own words or some other name."""
    traits = set[str]().union(*[mention.traits for mention in run])
    if _opens_item(message, run[0]):
        return True
    if has_known and traits.isdisjoint(("known", "like known", "coded")):
        return False
    if (
        has_known
        and not run[1:]
        and "known" not in traits
        and "article" in message.words[run[0].start - 1].cues
    ):
        return False
    return "asked" not in traits and (
        len(run) > 1 or ordered or not traits & {"echo", "in_goal", "label"}
    )


def _adds_to(scope: list[Word], main: list[Word], goal: Goal) -> bool:
    """Whether what is said of a later run is what is said of the main one, or in the goal."""
    if any("also" in word.cues for word in scope):
        return True
    said = {
        word.stem
        for word in scope
        if word.stem and word.form == WORD and not word.cues & {"generic", "stress"}
    }
    shared = said & (goal.stems | {word.stem for word in main})
    return 2 * len(shared) > len(said) or not said


def items_of(message: Message, mentions: list[Mention], goal: Goal, ordered: bool) -> list[Mention]:
    """The mentions that the message includes, in its order."""
    has_known = any("known" in mention.traits for mention in mentions)
    outside = [m for m in mentions if not message.clause_at[m.start].is_aside] or mentions
    runs = _runs(message, [mention for mention in outside if "wrong_unit" not in mention.traits])
    floors = [0, *[run[-1].end for run in runs]]
    ceilings = [*[run[0].start for run in runs[1:]], len(message.words)]
    kept = []
    for run, floor, ceiling in zip(runs, floors, ceilings, strict=False):
        if _is_candidate(message, run, has_known, ordered):
            scope = _scope(message, run, floor, ceiling)
            if not _is_left_out(scope, goal):
                kept.append((run, scope))
    if not kept:
        return []
    if ordered:
        keys = {mention.key for run, _ in kept for mention in run}
        kept = [
            (run, scope) for run, scope in kept if any("known" in m.traits for m in run)
        ] or kept
        keys = {mention.key for run, _ in kept for mention in run}
        whole = [run for run, _ in kept if {mention.key for mention in run} == keys]
        return whole[-1] if whole else _firsts([mention for run, _ in kept for mention in run])
    main, said = max(
        kept,
        key=lambda pair: (
            bool(pair[0][1:]) or _opens_item(message, pair[0][0]),
            "known" in pair[0][0].traits,
        ),
    )
    sentence = message.clause_at[main[0].start].sentence
    items = []
    for run, scope in kept:
        is_beside = message.clause_at[run[0].start].sentence is sentence and not any(
            w.text == ";" for w in message.words[main[-1].end : run[0].start][:30]
        )
        if (
            run is main
            or _opens_item(message, run[0])
            or _adds_to(scope, said, goal)
            or (
                is_beside
                and "known" in run[0].traits
                and not run[0].traits & {"opened by contrast", "rival", "after than"}
            )
        ):
            items += run
    return _firsts(items)


def is_reversed(message: Message, items: list[Mention], goal: Goal) -> bool:
    """Whether the list is brought in as running the other way: "youngest to oldest"."""
    ends = [
        next((word.cues & {"high", "low"} for word in words if word.cues & {"high", "low"}), None)
        for words in (goal.words, message.words[: items[0].start][-30:])
    ]
    return None not in ends and ends[0] != ends[1]


def _firsts(items: list[Mention]) -> list[Mention]:
    firsts: dict[object, Mention] = {}
    for mention in items:
        firsts.setdefault(mention.key, mention)
    return list(firsts.values())
