"""One goal from the goals of a chain's parts."""

import re

from simdom.compiler.tasks.guardrails import PASSWORD

OPENING = (
    "Do these {count} things, in order. "
    "If the last cannot be done, do the others and then say that it cannot."
)
STAND_IN = "[the answer to {number}]"
KEPT = " (Do not send this answer: use it in {number}.)"
_SENTENCE_END = re.compile(r"(?<=[.?!] )|(?<=[.?!][\"”)] )|(?<=[。？！])")


def _mentions(value: str) -> re.Pattern[str]:
    """It does not match inside a longer word or number, as 3 is in 13, 3.5 and 3-A."""
    before, after = r"(?<![0-9A-Za-z])(?<![0-9][.,:/-])", r"(?![0-9A-Za-z]|[.,:/-][0-9A-Za-z])"
    return re.compile(before + re.escape(value) + after, re.IGNORECASE)


def _without_repeats(goals: list[str], passwords: set[str]) -> list[str]:
    """A sentence that gives a password is said once."""
    said, shortened = set[str](), []
    for goal in goals:
        sentences = _SENTENCE_END.split(goal)
        kept = "".join(sentence for sentence in sentences if sentence.strip() not in said)
        shortened.append(kept.strip() or goal)
        said |= {s.strip() for s in sentences if any(password in s for password in passwords)}
    return shortened


def worded(parts: list[list], secrets: list[list | None]) -> str | int:
    """Each part is its goal, and its answer if the next one uses that.

    Gives the number of a part instead, if its answer is not in the next goal just once, or if it
    can be read off any other.
    """
    passwords = {s[0] for s in secrets if s and s[0] and PASSWORD.search(s[3])}
    goals = _without_repeats([goal.strip() for goal, _ in parts], passwords)
    worded_alone = [*goals]
    for number, (_, answer) in enumerate(parts):
        if answer is not None:
            mention, stand_in = _mentions(answer), STAND_IN.format(number=number + 1)
            counts = [len(mention.findall(goal)) for goal in worded_alone]
            if not answer or counts[number + 1] != 1 or sum(counts) != 1:
                return number
            goals[number + 1] = mention.sub(stand_in, goals[number + 1])
    lines = [
        f"{number}. {goal}" + KEPT.format(number=number + 1) * (answer is not None)
        for number, (goal, (_, answer)) in enumerate(zip(goals, parts, strict=True), 1)
    ]
    return "\n".join([OPENING.format(count=len(goals)), *lines])
