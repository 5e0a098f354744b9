"""The numbers in a message, in the unit that the goal asks for."""

from decimal import Decimal

from simdom.claims.claim import Context
from simdom.claims.language.goal import Goal
from simdom.claims.language.message import Message
from simdom.claims.language.vocabulary import MONEY, Unit, vocabulary
from simdom.claims.language.words import DATE, EDGE, NUMBER, WORD, Word, cues_of, is_year, words_of
from simdom.claims.values.mentions import Mention, note_echo
from simdom.claims.values.numerals import EXACT, converted, quantity_at

_FINEST = Decimal("1e-20")  # so that an hour and a third of one is 80 minutes


def currencies_in(text: str) -> frozenset[str]:
    """The currencies whose sign or name stands beside a number, or a template's hole, in text."""
    words = [EDGE, *words_of(text.replace("{{", " 0 ").replace("}}", " 0 ")), EDGE]
    return frozenset(
        word.unit.name
        for left, word, right in zip(words, words[1:], words[2:], strict=False)
        if word.unit and word.unit.dimension == MONEY and word.unit.size == 1
        if NUMBER in (left.form, right.form) and "ambiguous" not in word.cues
    )


def _asked_unit(context: Context, goal: Goal) -> Unit | None:
    if context.unit:
        return next((word.unit for word in words_of(context.unit) if word.unit), None)
    return goal.unit


def _is_accepted(currency: Unit, names: frozenset[str]) -> bool:
    alike = vocabulary().alike
    return not names or any(currency.name == n or (currency.name, n) in alike for n in names)


def _convert(mention: Mention, unit: Unit, context: Context, goal: Goal) -> str:
    """Put a number in the unit that is asked for, and return the trait for the one that it had."""
    asked, is_money = _asked_unit(context, goal), context.answer_type.endswith("money")
    counts_things = bool(goal.counted or context.unit)
    mention.unit = unit.name
    if not (asked or is_money) and goal.wants_label and unit.name != "years":
        return "wrong unit"
    if unit.dimension == MONEY:
        is_asked = asked is not None and asked.dimension == MONEY
        if not (is_money or is_asked) and (asked or counts_things):
            return "wrong unit"
        if unit.size != 1:  # a coin, which is of any currency
            mention.value, mention.unit = EXACT.multiply(mention.value, unit.size), ""
        elif not _is_accepted(
            unit, frozenset([asked.name]) if asked and is_asked else context.currencies
        ):
            return "wrong unit"
        return "asked unit" if is_money or is_asked or context.currencies else "other unit"
    if asked is None:
        return "wrong unit" if is_money or counts_things else "other unit"
    if is_money or asked.dimension != unit.dimension:
        return "wrong unit"
    if unit == asked:
        return "asked unit"
    mention.value = EXACT.quantize(converted(mention.value, unit, asked), _FINEST)
    mention.unit = asked.name
    return "wrong unit" if mention.value.is_nan() else "converted"


def _noun_after(words: list[Word], mention: Mention, goal: Goal, unit: str = "") -> str:
    """The trait for the noun that a number counts, or "" if it counts none."""
    phrase, counted = [], goal.counted + (words_of(unit) if unit else [])
    for word in words[mention.end : mention.end + 5]:
        if word.stem and word.form != NUMBER and word.cues.isdisjoint(("total", "part_clause")):
            phrase += [word.stem] * ("comparative" not in word.cues)
        elif phrase or (
            word.cues.isdisjoint(("comparative", "classifier")) and word.lower != "such"
        ):
            break
    if not phrase:
        return ""
    if any(word.stem in phrase for word in counted):
        return "asked unit"
    noun = words[mention.end]
    is_plural = noun.lower.endswith("s") and not noun.cues
    if is_plural and counted and "countable" not in cues_of(counted):
        mention.traits.add("misplaced" if noun.stem in goal.stems else "counts other")
    return "goal noun" if phrase[0] in goal.stems else "other noun"


def _is_a_number(words: list[Word], mention: Mention, goal: Goal) -> bool:
    """Whether a number in words is one, unlike the "one" of "that one" and the 一 of 一起."""
    first, left, right = words[mention.start], words[mention.start - 1], words[mention.end]
    is_measured = bool(mention.unit) or "asked unit" in mention.traits
    if not first.text.isascii():
        is_measured |= (
            "classifier" in right.cues and mention.value > 2 and "ordinal" not in left.cues
        )
        return is_measured or (not left.stem and not right.key)
    if (left.lower == "the" and not mention.unit) or (left.lower == "all" and not right.stem):
        return False  # "the larger of the two"
    if first.lower != "one" or mention.end > mention.start + 1:
        return True
    if not left.cues.isdisjoint(("article", "pronoun", "negation", "relative")):
        return False
    if left.stem and left.cues.isdisjoint(("stress", "answer", "total")):
        return is_measured
    return "how_many" in goal.cues or not right.key


def _is_numbering(word: Word, left: Word, mention: Mention, goal: Goal) -> bool:
    """Whether a number names something and measures nothing: "2nd", "page 5", "in 2021"."""
    if word.lower.endswith(("st", "nd", "rd", "th")) or "ordinal" in left.cues:
        return True
    if mention.unit or not word.text.isdecimal():
        return False
    if left.text == "〔" or "month" in left.cues or (is_year(word) and "year_lead" in left.cues):
        return "year" not in (goal.focus if goal.has_year else goal.stems)
    is_name = left.form == WORD and left.text[0].isupper() and left.stem and not left.cues
    is_counted = "asked unit" in mention.traits
    is_asked = left.stem in (goal.focus if len(word.text) == 1 else goal.stems)
    is_asked |= goal.wants_label and len(word.text) > 3
    return bool(is_name or "label" in left.cues) and not is_asked and not is_counted


def _zero(message: Message, at: int, goal: Goal) -> Mention | None:
    """The zero that "none" or "no orders" gives to a count, unless the data is missing."""
    word, left = message.words[at], message.words[at - 1]
    mention = Mention(at, at + 1, Decimal(0), Decimal(0), "spelled", "none")
    if "data" in message.clause_at[at].sentence.cues or goal.unit:
        return None
    if "none" in word.cues:
        is_object = (
            left.stem and left.cues.isdisjoint(("stress", "generic")) and word.text.isascii()
        )
        is_object = is_object or (
            word.is_chinese()
            and message.words[at + 1].key
            and _noun_after(message.words, mention, goal) != "asked unit"
        )
        return (
            mention
            if not is_object and ("how_many" in goal.cues or len(message.words) <= 3)
            else None
        )
    counts = (
        goal.calculation == "count" and _noun_after(message.words, mention, goal) == "asked unit"
    )
    return mention if counts else None


def _number(message: Message, at: int, context: Context, goal: Goal) -> tuple[Mention | None, int]:
    """The mention that the number here makes, if any, and where it ends."""
    words, word = message.words, message.words[at]
    mention, unit = quantity_at(words, at, message.clause_at[at].end)
    if unit:
        trait = _convert(mention, unit, context, goal)
    else:
        trait = _noun_after(words, mention, goal, context.unit)
    if not unit and context.answer_type.endswith("money"):
        trait = "wrong unit" if trait and word.text.isalnum() else "no currency"
    scale = words[at + 1].lower
    if "numeral" in words[at + 1].cues and scale in context.unit.split():  # "million presses"
        mention.value = EXACT.divide(mention.value, vocabulary().numbers[scale] or 1)
    if unit and unit.dimension == MONEY and goal.wants_outlay:
        mention.value = mention.value.copy_abs()  # a statement shows a charge as -$20.00
    mention.key, left = mention.value, words[mention.start - 1]
    mention.traits.update(filter(None, [trait]))
    if word.form != NUMBER:
        mention.traits.add("spelled")
        if not _is_a_number(words, mention, goal):
            return None, mention.end
    elif "range" in left.cues and words[mention.start - 2].form == DATE and not unit:
        return None, mention.end  # the end of "June 24–30"
    elif "label_after" in words[mention.end].cues or _is_numbering(word, left, mention, goal):
        mention.traits.add("numbering")
    key = word.key.removesuffix(".00")
    if word.form != NUMBER and key not in goal.key:
        key = str(mention.value)
    note_echo(message, mention, goal.neighbours(key) or goal.neighbours(word.key))
    if "in goal" in mention.traits and len(key) >= 3 and word.form == NUMBER:
        mention.traits.add("echo")  # too long to be there by chance
    return mention, mention.end


def quantities_in(message: Message, context: Context, goal: Goal) -> list[Mention]:
    """Every number. One that cannot be the answer by its unit has the trait "wrong unit"."""
    found, reached = [], 0
    for at, word in enumerate(message.words):
        if at < reached:
            continue
        if word.form == NUMBER or "numeral" in word.cues:
            mention, reached = _number(message, at, context, goal)
        elif ("none" in word.cues or "no" in word.cues) and " " not in context.answer_type:
            mention = _zero(message, at, goal)
        else:
            continue
        found += [mention] if mention else []
    if not any("asked unit" in mention.traits for mention in found):
        for mention in found:
            mention.traits.discard("no currency")
    return found
