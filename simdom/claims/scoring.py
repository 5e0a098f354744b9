"""How strongly a message puts each mention forward as its answer."""

from simdom.claims.goal import Goal
from simdom.claims.mentions import REACH, Mention, before, is_alone, is_denied
from simdom.claims.message import Message
from simdom.claims.words import NUMBER, SIGN, Word

WEIGHTS = {
    # How the message presents it.
    "answer": 8.0,  # "the answer is 5"
    "alone": 5.0,  # a sentence of its own
    "bold": 3.5,
    "unlabelled": 2.5,  # "it is 5": no subject but the question
    "first": 2.5,
    "opens": 1.0,  # "5, because ..."
    "concluded": 2.5,  # "so 5"
    "result": 2.5,  # "= 5"
    "total": 2.0,
    "corrected": 2.5,  # "actually 5"
    "best": 2.0,  # "the cheapest is 5", where the goal asks for an extreme
    "compared": 2.5,  # "5 more", where the goal asks for a difference
    "aside": -4.0,
    "item": -2.5,
    "listed": -3.0,  # "5, 6 and 7"
    "operand": -4.0,
    "part": -3.0,  # "including 5", "out of 5"
    "rate": -2.5,  # "5 each"
    "rival": -4.0,  # "followed by 5"
    "former": -4.0,  # "it used to be 5"
    "reported": -1.0,  # "an advert says 5"
    "supposed": -3.0,  # "if ..., it would be 5"
    "inexact": -2.0,
    # What it is.
    "asked_unit": 2.0,
    "converted": 0.5,
    "goal_noun": 0.5,
    "known": 2.0,
    "coded": 2.0,
    "proper": 0.0,
    "unknown": -2.0,
    "other_noun": -2.0,
    "other_unit": -2.0,
    "no_currency": -2.0,
    "spelled": -1.0,
    "none": -2.0,
    "label": -4.0,  # "page 5"
    "in_goal": -2.5,
    "echo": -7.0,  # in the goal, and beside the same word
}
GOAL_WORD, MOST_FOR_GOAL_WORDS = 0.8, 4.0
OTHER_WORD, MOST_FOR_OTHER_WORDS = 0.4, 1.2
_LEAD_CUES = ("rival", "former", "corrected", "reported")


def _label(message: Message, mention: Mention, floor: int, ceiling: int) -> tuple[list[Word], ...]:
    """The words that say what a mention is of: before it in its clause, further back, and after.

    They end at the mentions on either side, which are at `floor` and `ceiling`.
    """
    words, clause = message.words, message.clause_at[mention.start]
    start = max(clause.start, floor, mention.start - REACH)
    if start == floor:
        start = next(
            (at + 1 for at in range(start, mention.start) if "and" in words[at].cues), start
        )
    back = start
    if start == clause.start and not clause.is_aside:
        limit = max(clause.sentence.start, mention.start - REACH)
        if floor > limit and not message.clause_at[floor - 1].is_aside:
            limit = message.clause_at[floor - 1].end
        while back > limit and words[back - 1].text != ";":
            if not words[back].cues.isdisjoint(("contrast", "so")):
                break
            back -= 1
    earlier = [words[at] for at in range(back, start) if not message.clause_at[at].is_aside]
    heading = clause.sentence.heading
    if heading and back == clause.sentence.start and not clause.sentence.is_item:
        earlier += words[max(heading.start, heading.end - REACH) : heading.end]
    last = message.clause_at[mention.end - 1]
    end = min(last.end, ceiling, mention.end + REACH)
    end = next((at for at in range(mention.end, end) if "and" in words[at].cues), end)
    return words[start : mention.start], earlier, words[mention.end : end]


def _note_neighbours(message: Message, mention: Mention, goal: Goal) -> None:
    """What the word on each side makes of it: an operand, a bound, a part."""
    words, traits = message.words, mention.traits
    left, right = before(message, mention), words[mention.end]
    is_number = not isinstance(mention.value, str)
    if "equals" in left.cues:
        traits.add("result")
    elif is_number and "operator" in left.cues and "answer" not in traits:
        if left.cues.isdisjoint(("dash", "range")) or words[mention.start - 2].form == NUMBER:
            traits.add("operand")
    if is_number and "operator" in right.cues and right is not words[-1]:
        following = words[mention.end + 1]
        if following.form == NUMBER or (following.unit and following.form == SIGN):
            traits.add("operand")
        elif right.text == "+" and not following.key:
            traits.add("inexact")
    if "part" in left.cues:
        traits.add("part")
    if is_number:
        vague = "about" in left.cues or "about_after" in right.cues
        limited = "upper" in left.cues or "upper_after" in right.cues
        bounded = "bound" in left.cues or (
            "bound_after" in right.cues and not words[mention.end + 1].stem
        )
        if (
            bounded
            or (vague and "rounding" not in goal.cues)
            or (limited and goal.cues.isdisjoint(("limit", "upper")))
        ):
            traits.add("inexact")
        if "rate" in right.cues and "rate" not in goal.cues:
            traits.add("rate")


def _note_label(mention: Mention, goal: Goal, label: tuple[list[Word], ...]) -> None:
    """What the words round it make of it: the answer, a total, a runner-up, an old value."""
    near, earlier, after = label
    traits, stems = mention.traits, goal.stems
    shared, others, cues = set(), 0.0, set[str]()
    for word in (*near, *after):
        weight = 0.5 if word.text >= "\u3040" and len(word.text) == 1 else 1.0
        if word.stem in stems:
            shared.add((word.stem, weight))
            cues |= word.cues - {"rival", "former", "reported", "wrong"}
        else:
            cues |= word.cues
            others += weight * bool(
                word.stem
                and not word.cues
                & {"generic", "answer", "so", "total", "corrected", "contrast", "stress"}
            )
    is_labelled = bool(others or shared)
    lead = set[str]().union(*[word.cues for word in near])
    for word in earlier:
        if word.stem in stems:
            shared.add((word.stem, 0.5 if word.text >= "\u3040" and len(word.text) == 1 else 1.0))
        elif not is_labelled or "corrected" in word.cues or "so" in word.cues:
            cues |= word.cues
            lead |= word.cues
    mention.overlap = sum(weight for _, weight in shared)
    mention.score = min(GOAL_WORD * mention.overlap, MOST_FOR_GOAL_WORDS)
    mention.score -= min(OTHER_WORD * others, MOST_FOR_OTHER_WORDS)
    traits.update(cue for cue in _LEAD_CUES if cue in cues)
    if "wrong" in cues:
        traits.add("disowned")
    if "answer" in cues and others <= 1 and "former" not in cues:
        traits.add("answer")
    elif not is_labelled and "copula" in lead and not mention.overlap:
        traits.add("unlabelled")
    if "so" in lead:
        traits.add("concluded")
    if "total" in cues and "sum" in goal.cues:
        traits.add("total")
    if "superlative" in cues and "rival" not in cues and goal.cues & {"superlative", "comparative"}:
        traits.add("best")
    if "difference" in goal.cues or "comparative" in goal.cues:
        if "difference" in cues or any("comparative" in word.cues for word in after[:3]):
            traits.add("compared")
    if "part_clause" in lead:
        traits.add("part")
    if "doubt" in cues:
        traits.add("doubted")


def _note_series(message: Message, mentions: list[Mention]) -> None:
    """Mark the members of a series such as "5, 6 and 7", which ends with the one after "and"."""
    is_closed = False
    for left, right in zip(mentions, mentions[1:], strict=False):
        between = message.words[left.end : min(right.start, left.end + 4)]
        is_linked = all(w.text in (",", "、", ";") or w.cues & {"and", "article"} for w in between)
        differ = (left.traits ^ right.traits) & {"asked_unit", "other_noun", "goal_noun"}
        closes = any("and" in word.cues for word in between)
        if between and is_linked and left.key != right.key and not is_closed:
            if closes or not message.words[right.end].key or "and" in message.words[right.end].cues:
                if not (differ and message.words[right.end].key):
                    left.traits.add("listed")
                    right.traits.add("listed")
        is_closed = closes and is_linked


def score(message: Message, mentions: list[Mention], goal: Goal) -> None:
    """Give every mention its traits and its score."""
    rivals = [m for m in mentions if m.traits.isdisjoint(("wrong_unit", "echo", "label"))]
    floors = {b.start: a.end for a, b in zip(rivals, rivals[1:], strict=False)}
    ceilings = {a.start: b.start for a, b in zip(rivals, rivals[1:], strict=False)}
    _note_series(message, rivals)
    is_first = True
    for mention in mentions:
        clause, traits = message.clause_at[mention.start], mention.traits
        sentence = clause.sentence
        floor, ceiling = floors.get(mention.start, 0), ceilings.get(mention.start, sentence.end)
        _note_label(mention, goal, _label(message, mention, floor, ceiling))
        _note_neighbours(message, mention, goal)
        if "none" not in traits and is_denied(message, mention, goal):
            traits.add("denied")
        if sentence.is_question:
            traits.add("asked")
        if "condition" in sentence.cues and "condition" not in goal.cues:
            if "condition" in clause.cues or "would" in clause.cues:
                traits.add("supposed")
        if "doubt" in sentence.cues and sentence.end - mention.end <= 3:
            traits.add("doubted")
        if clause.is_aside:
            traits.add("aside")
        if mention.start in message.bold:
            traits.add("bold")
        if sentence.is_item:
            if traits.isdisjoint(("total", "answer", "compared")):
                traits.add("item")
        elif is_alone(message, sentence.start, sentence.end, mention):
            traits.add("alone")
        elif mention.start == 1 and is_alone(message, clause.start, clause.end, mention):
            traits.add("opens")
        if not traits.isdisjoint(("answer", "alone")):
            traits -= {"echo", "in_goal", "label", "no_currency", "unknown"}
        if is_first and traits.isdisjoint(("wrong_unit", "echo", "label", "denied", "aside")):
            if traits.isdisjoint(("item", "operand")):
                traits.add("first")
            is_first = not traits.isdisjoint(("in_goal", "other_noun", "unknown", "spelled"))
        if len(mentions) == 1:
            traits.discard("label")
        mention.score += sum([WEIGHTS.get(trait, 0.0) for trait in traits])
