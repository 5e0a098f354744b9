"""The numbers in a message, each with its unit, and in the unit that the goal asks for."""

from decimal import Context as Arithmetic
from decimal import Decimal

from simdom.claims.claim import Context
from simdom.claims.goal import Goal
from simdom.claims.mentions import Mention, note_echo
from simdom.claims.message import Message
from simdom.claims.vocabulary import Unit, vocabulary
from simdom.claims.words import DATE, EDGE, FIGURE, NUMBER, WORD, Word, is_year, words_of

MONEY = "currency"
EXACT = Arithmetic(prec=60, traps=[])  # the caller's decimal context must not change a verdict
_LONGEST_SPELLED = 12  # words


def currencies_in(text: str) -> frozenset[str]:
    """The currencies whose sign or code stands beside a number, or a template's hole, in text."""
    words = [EDGE, *words_of(text.replace("{{", " 0 ").replace("}}", " 0 ")), EDGE]
    return frozenset(
        word.unit.name
        for at, word in enumerate(words)
        if word.unit and word.unit.dimension == MONEY and word.unit.size == 1
        if NUMBER in (words[at - 1].form, words[at + 1].form) and "ambiguous" not in word.cues
    )


def _spelled(words: list[Word], start: int) -> tuple[Decimal, int]:
    """The value and the end of a number in words."""
    numbers = vocabulary().numbers
    total, group, digits, at = 0, 0, 0, start
    while at < start + _LONGEST_SPELLED:
        if (
            at > start
            and words[at].lower == "and"
            and not digits
            and "numeral" in words[at + 1].cues
        ):
            at += 1
        if "numeral" not in words[at].cues:
            break
        number = numbers[words[at].lower]
        if number >= 10_000 or (number == 1000 and words[at].text.isascii()):
            total, group, digits = total + ((group + digits) or 1) * number, 0, 0
        elif number >= 100 or (number == 10 and not words[at].text.isascii()):
            group, digits = group + (digits or 1) * number, 0
        elif digits and (digits % 10 or number >= 10 or digits < 20):
            break
        else:
            digits += number
        at += 1
    return Decimal(total + group + digits), at


def _figure(words: list[Word], at: int) -> tuple[Decimal, Unit | None, int]:
    """The value, the unit that clings to it, and the end of a number in digits."""
    lists, figure = vocabulary(), FIGURE.fullmatch(words[at].lower)
    assert figure
    value, suffix = Decimal(figure[1].replace(",", "").replace(" ", "")), figure[3]
    is_money = (sign := words[at - 1].unit) and sign.dimension == MONEY
    if suffix in ("k", "bn") or (suffix == "m" and is_money):
        return EXACT.scaleb(value, {"k": 3, "m": 6, "bn": 9}[suffix]), None, at + 1
    end = at + 1
    while end < at + 3 and lists.numbers.get(words[end].lower, 0) >= 100:
        value, end = EXACT.multiply(value, lists.numbers[words[end].lower]), end + 1
    return value, lists.units.get(suffix), end


def _quantity(words: list[Word], at: int) -> tuple[Mention, Unit | None]:
    """The number at this position, with the signs and the unit round it."""
    unit, start = None, at
    if words[at].form == NUMBER:
        value, unit, end = _figure(words, at)
    else:
        value, end = _spelled(words, at)
    for _ in range(3):
        sign = words[start - 1]
        if sign.unit and sign.unit.dimension == MONEY and "prefix" in sign.cues:
            unit, start = unit or sign.unit, start - 1
        elif "minus" in sign.cues and words[start - 2].form != NUMBER:
            value, start = value.copy_negate(), start - 1
    end += "classifier" in words[end].cues and words[end + 1].unit is not None
    if "minus_after" in words[end].cues:
        value, end = value.copy_negate(), end + 1
    after = words[end]
    leads_on = "prefix" in after.cues and words[end + 1].form == NUMBER
    is_a_word = "ambiguous" in after.cues and (unit or words[end + 1].key)
    if after.unit and not leads_on and not is_a_word:
        if unit is None or (after.unit.dimension == MONEY and after.unit.name != "$"):
            unit, end = after.unit, end + 1
        elif after.unit.dimension == unit.dimension:
            end += 1
    return Mention(start, end, value, value), unit


def _with_smaller_part(words: list[Word], mention: Mention, unit: Unit) -> None:
    """Take "1 hour 5 minutes" as one quantity."""
    at = mention.end + (words[mention.end].lower == "and")
    if words[at].form == NUMBER or "numeral" in words[at].cues:
        part, smaller = _quantity(words, at)
        if smaller and smaller.dimension == unit.dimension and smaller.size < unit.size:
            share = EXACT.divide(EXACT.multiply(part.value, smaller.size), unit.size)
            mention.value, mention.end = EXACT.add(mention.value, share), part.end


def asked_unit(context: Context, goal: Goal) -> Unit | None:
    """The unit that the task declares, or else the one that its goal names."""
    if context.unit:
        return next((word.unit for word in words_of(context.unit) if word.unit), None)
    return goal.unit


def _fits(unit: Unit, context: Context, goal: Goal, mention: Mention) -> bool:
    """Whether an answer can be in this unit. If so, the mention is converted to the asked one."""
    asked, is_money = asked_unit(context, goal), context.answer_type.endswith("money")
    if unit.dimension == MONEY:
        wants_money = asked is not None and asked.dimension == MONEY
        if not (is_money or wants_money) and (asked or goal.counted or context.unit):
            return False
        mention.traits.add("asked_unit" if is_money or wants_money else "other_unit")
        if unit.size != 1:  # cents, which are of any currency
            mention.value = EXACT.multiply(mention.value, unit.size)
            return True
        names = {asked.name} if asked and wants_money else context.currencies
        alike = vocabulary().alike
        return not names or any(unit.name == name or (unit.name, name) in alike for name in names)
    if is_money or (asked and asked.dimension != unit.dimension):
        return False
    if asked is None:
        mention.traits.add("other_unit")
        return not goal.counted and not context.unit
    scaled = EXACT.divide(EXACT.multiply(mention.value, unit.size), asked.size)
    mention.value, mention.unit = EXACT.quantize(scaled, Decimal("1e-20")), asked.name
    mention.traits.add("asked_unit" if unit == asked else "converted")
    return True


def _noun_after(words: list[Word], mention: Mention, goal: Goal) -> str:
    """A trait for the noun that a number counts, or "" if it counts none."""
    phrase = []
    for word in words[mention.end : mention.end + 5]:
        if (
            not word.stem
            or word.form == NUMBER
            or not word.cues.isdisjoint(("total", "part_clause"))
        ):
            if phrase or word.cues.isdisjoint(("comparative", "classifier")):
                break
        elif "comparative" not in word.cues:
            phrase.append(word.stem)
    if not phrase:
        return ""
    if any(word.stem in phrase for word in goal.counted):
        return "asked_unit"
    return "goal_noun" if phrase[0] in goal.stems else "other_noun"


def _is_a_number(words: list[Word], mention: Mention, noun: str, goal: Goal) -> bool:
    """Whether a number in words is one, and not the "one" of "that one" or "一共"."""
    first, left, right = words[mention.start], words[mention.start - 1], words[mention.end]
    if not first.text.isascii():
        return noun == "asked_unit" or (not left.stem and not right.key)
    if first.lower != "one" or mention.end > mention.start + 1:
        return True
    if not left.cues.isdisjoint(("article", "pronoun", "negation", "relative")):
        return False
    if left.stem and left.cues.isdisjoint(("stress", "answer", "total")):
        return noun == "asked_unit"
    return bool(goal.counted) or not right.key


def _none(message: Message, at: int, goal: Goal) -> Mention | None:
    """The zero that "none" or "no orders" gives to a count."""
    words, mention = message.words, Mention(at, at + 1, Decimal(0), Decimal(0), "spelled", "none")
    if "record" in message.clause_at[at].sentence.cues or goal.unit:
        return None
    if (
        words[at - 1].stem
        and "stress" not in words[at - 1].cues
        and "generic" not in words[at - 1].cues
        and "none" in words[at].cues
        and words[at].text.isascii()
    ):
        return None
    if "none" in words[at].cues and (goal.counted or len(words) <= 3):
        return mention
    counts = "no" in words[at].cues and _noun_after(words, mention, goal) == "asked_unit"
    return mention if counts else None


def quantities_in(message: Message, context: Context, goal: Goal) -> list[Mention]:
    """Every number. One that cannot be the answer by its unit has the trait `wrong_unit`."""
    words, found, reached = message.words, [], 0
    is_money = context.answer_type.endswith("money")
    for at, word in enumerate(words):
        if at < reached or not (word.form == NUMBER or word.cues):
            continue
        if word.form != NUMBER and "numeral" not in word.cues:
            if not word.cues.isdisjoint(("none", "no")) and (zero := _none(message, at, goal)):
                found.append(zero)
            continue
        mention, unit = _quantity(words, at)
        if unit:
            if mention.end + 1 < message.clause_at[at].end:
                _with_smaller_part(words, mention, unit)
            mention.unit = unit.name
            if not _fits(unit, context, goal, mention):
                mention.traits.add("wrong_unit")
        elif noun := _noun_after(words, mention, goal):
            mention.traits.add("wrong_unit" if is_money and word.text.isalnum() else noun)
        elif is_money and "." not in word.text:
            mention.traits.add("no_currency")
        reached, mention.key, left = mention.end, mention.value, words[mention.start - 1]
        if word.form != NUMBER:
            noun = "asked_unit" if unit or "asked_unit" in mention.traits else ""
            if not _is_a_number(words, mention, noun, goal):
                continue
            mention.traits.add("spelled")
        elif "range" in left.cues and words[mention.start - 2].form == DATE and not unit:
            continue  # the end of "June 24–30"
        elif word.lower.endswith(("st", "nd", "rd", "th")) or "ordinal" in left.cues:
            mention.traits.add("label")
        elif not unit and word.text.isdecimal():
            is_named = "label" in left.cues or (
                left.form == WORD and left.text[0].isupper() and left.stem and not left.cues
            )
            if "month" in left.cues or (len(word.text) == 4 and "year_lead" in left.cues):
                mention.traits.add("label" if "year" not in goal.stems else "goal_noun")
            elif is_named and left.stem not in goal.stems and "asked_unit" not in mention.traits:
                mention.traits.add("label")
        digits = word.key if word.form == NUMBER else str(mention.value)
        note_echo(
            message, mention, goal.neighbours(digits) or goal.neighbours(digits.removesuffix(".00"))
        )
        if "in_goal" in mention.traits and is_year(word) and not unit:
            mention.traits.add("echo")
        found.append(mention)
    return found
