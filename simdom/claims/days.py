"""The dates in a message."""

from simdom.claims.dates import day_of
from simdom.claims.goal import Goal
from simdom.claims.mentions import Mention
from simdom.claims.message import Message
from simdom.claims.words import DATE, NUMBER


def days_in(message: Message, goal: Goal) -> list[Mention]:
    """A date with no year is the whole one beside it. Otherwise it has no value, but competes."""
    words = message.words
    days = {at: day for at, w in enumerate(words) if w.form == DATE and (day := day_of(w.lower))}
    whole = {day[1:]: day for day in (*goal.days, *days.values()) if day.year}
    found = []
    for at, written in days.items():
        day, start = written if written.year else whole.get(written[1:], written), at
        start -= "article" in words[start - 1].cues
        if words[start - 1].text == "," and "weekday" in words[start - 2].cues:
            start -= 2
        start -= "weekday" in words[start - 1].cues
        mention = Mention(start, at + 1, day.ordinal(), day)
        if any(day[1:] == given[1:] and given.year in (0, day.year) for given in goal.days):
            mention.traits.add("in_goal")
        if not written.year:
            mention.traits.add("no year")
        joined = not words[at - 1].cues.isdisjoint(("and", "or", "range"))
        if joined and words[at - 2].form == NUMBER and len(words[at - 2].text) <= 4:
            mention.traits.add("alternative")
        found.append(mention)
    for at, word in enumerate(words):
        if word.form == NUMBER and word.lower.endswith(("st", "nd", "rd", "th")):
            if not words[at + 1].stem and not any(
                str(day.day) == word.lower[:-2] for day in days.values()
            ):
                found.append(Mention(at, at + 1, None, word.lower, "no year"))
    return sorted(found, key=lambda mention: mention.start)
