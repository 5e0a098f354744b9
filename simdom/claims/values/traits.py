"""What can be noticed about one mention: its place and markup, its topic, and how firm it is."""

from itertools import pairwise

from simdom.claims.language.goal import Goal
from simdom.claims.language.message import Message
from simdom.claims.values.commitment import (
    note_arithmetic_role,
    note_denial,
    note_estimate,
    note_sequel,
)
from simdom.claims.values.labels import label_of
from simdom.claims.values.mentions import NO_RIVAL, Mention, is_alone, word_before
from simdom.claims.values.topic import note_topic
from simdom.claims.values.yes_no import is_belied

_LEFT_CUES = frozenset({"part", "copula", "from", "to", "by", "than"})
_TRAILING = frozenset({"preposition", "article", "part_clause"})
# What "the answer is" or a sentence of its own outweighs.
_DOUBTS_OF_ROLE = frozenset({"echo", "in goal", "numbering", "no currency", "unknown"})


def _note_place(message: Message, mention: Mention) -> None:
    clause, traits = message.clause_at[mention.start], mention.traits
    sentence, left = clause.sentence, word_before(message, mention)
    traits.update([f"after {cue}" for cue in left.cues & _LEFT_CUES])
    if sentence.start < clause.start < mention.start and not clause.is_aside:
        opener = message.words[clause.start]
        traits.update([f"trails, with {cue}" for cue in opener.cues & _TRAILING])
    for trait, holds in (
        ("always", True),
        ("asked", sentence.is_question),
        ("aside", clause.is_aside),
        ("item", sentence.is_item),
        ("bold", mention.start in message.bold),
        ("quoted", mention.start in message.quoted),
        ("after colon", left.text in (":", "|")),
        ("subject", "copula" in message.words[mention.end].cues),
        ("first sentence", sentence.number == 0),
        ("doubted", "doubt" in sentence.cues and sentence.end - mention.end <= 3),
    ):
        if holds:
            traits.add(trait)
    if is_alone(message, sentence.start, sentence.end, mention):
        traits.add("bare item" if sentence.is_item else "alone")
    elif mention.start == 1 and is_alone(message, clause.start, clause.end, mention):
        traits.add("opens")


def note_traits(message: Message, mentions: list[Mention], goal: Goal) -> None:
    """Give each mention the traits that do not depend on its rivals' labels."""
    pairs = list(pairwise([mention for mention in mentions if mention.traits.isdisjoint(NO_RIVAL)]))
    floors = {right.start: left.end for left, right in pairs}
    ceilings = {left.start: right.start for left, right in pairs}
    for mention in mentions:
        if "wrong unit" in mention.traits:
            continue
        ceiling = ceilings.get(mention.start, len(message.words))
        note_topic(mention, label_of(message, mention, floors.get(mention.start, 0), ceiling), goal)
        _note_place(message, mention)
        if isinstance(mention.value, bool):  # "No, that is wrong" explains the verdict
            mention.traits -= {"disowned", "outdated", "opposite", "misplaced"}
            if mention.value and is_belied(message, goal):
                mention.traits.add("disowned")
        else:
            note_sequel(message, mention, goal, ceiling)
        note_denial(message, mention, goal)
        if not isinstance(mention.value, str):
            note_estimate(message, mention, goal)
            note_arithmetic_role(message, mention)
        if "after from" in mention.traits and "to" in message.words[mention.end].cues:
            is_past = not goal.cues.isdisjoint(("former", "would", "upper", "was"))
            mention.traits.add("changed from" if is_past else "outdated")
        if "answer" in mention.traits or "alone" in mention.traits:
            mention.traits -= _DOUBTS_OF_ROLE
