"""The dates in a message."""

from simdom.claims.language.dates import Day, day_of
from simdom.claims.language.goal import Goal
from simdom.claims.language.message import Message
from simdom.claims.language.words import DATE, NUMBER, Word
from simdom.claims.values.mentions import Mention


def _mention(words: list[Word], at: int, day: Day, goal: Goal) -> Mention:
    """With the weekday and the article before it, as in "Monday, the 2nd of March 2026"."""
    start = at - ("article" in words[at - 1].cues)
    if words[start - 1].text == "," and "weekday" in words[start - 2].cues:
        start -= 1
    start -= "weekday" in words[start - 1].cues
    mention = Mention(start, at + 1, day.ordinal(), day)
    if any(day[1:] == given[1:] and given.year in (0, day.year) for given in goal.days):
        mention.traits.add("in goal")
    is_joined = not words[at - 1].cues.isdisjoint(("and", "or", "range"))
    if is_joined and words[at - 2].form == NUMBER and len(words[at - 2].text) <= 4:
        mention.traits.add("alternative")  # "1 or 2 March 2026"
    return mention


def days_in(message: Message, goal: Goal) -> list[Mention]:
    """A date with no year has no value, unless it is whole elsewhere. It competes all the same."""
    words = message.words
    days = {at: day for at, w in enumerate(words) if w.form == DATE and (day := day_of(w.lower))}
    whole = {day[1:]: day for day in (*sorted(goal.days), *days.values()) if day.year}
    numbers = {str(day.day) for day in days.values()}
    found = []
    for at, word in enumerate(words):
        if day := days.get(at):
            found.append(_mention(words, at, day if day.year else whole.get(day[1:], day), goal))
            found[-1].traits.update(["no year"] * (not day.year))
        elif word.form == NUMBER and word.lower.endswith(("st", "nd", "rd", "th")):
            if not words[at + 1].stem and word.lower[:-2] not in numbers:  # "the 15th"
                found.append(Mention(at, at + 1, None, word.lower, "no year"))
    return found
