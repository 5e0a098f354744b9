"""The verdicts in an answer to a yes-or-no question."""

from simdom.claims.language.message import Message
from simdom.claims.values.mentions import Mention


def verdicts_in(message: Message) -> list[Mention]:
    """Each yes or no that stands as one, unlike the "no" of "no fee"."""
    words, found = message.words, []
    for at, word in enumerate(words):
        if word.cues.isdisjoint(("yes", "nay")):
            continue
        left, right = words[at - 1], words[at + 1]
        opens = not left.key or not left.cues.isdisjoint(("copula", "so", "and", "or", "stress"))
        closes = not right.key or not right.cues.isdisjoint(
            ("pronoun", "self", "article", "and", "or", "cause")
        )
        if (opens and closes) or word.lower == "yes":
            verdict = "yes" in word.cues
            is_plain = word.lower in ("yes", "no") or not left.key
            if is_plain or not found:
                found.append(Mention(at, at + 1, verdict, verdict, *["answer"] * is_plain))
    return found
