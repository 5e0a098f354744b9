"""Values that the seed makes up for fields, in the forms that the site was seen to take."""

import re
from typing import NamedTuple

from simdom.recreate.output.codes import literal
from simdom.recreate.tasks.screens import Element, kind_of, options_of
from simdom.recreate.tasks.wording import is_lasting, is_made_up

MOST_CHOICES = 12
_WORDS = {
    "quality": "Amber Brisk Coral Dusky Early Fabled Gentle Hollow Ivory Jolly Keen Lunar",
    "thing": "anchor beacon canyon delta ember fjord grove harbor island juniper kettle lagoon",
    "first_name": "Alma Bruno Carla Dario Edith Felix Greta Hugo Irene Jonas Katya Leon",
    "last_name": "Abara Berglund Costa Duval Engel Farrow Grant Holm Ibarra Jansen Kovacs Lund",
    "subject": "budget schedule layout summary estimate checklist draft invoice outline plan",
    "weekday": "Monday Tuesday Wednesday Thursday Friday",
}
_PHRASES = {
    "title": "{quality} {thing}",
    "word": "{quality}{thing}",
    "person": "{first_name} {last_name}",
    "first_name": "{first_name}",
    "last_name": "{last_name}",
    "sentence": "{first_name} will review the {subject} on {weekday}.",
}
_SORTS = {
    "first_name": r"first.?name|given.?name",
    "last_name": r"last.?name|surname|family.?name",
    "word": r"user.?name|login|slug|identifier|\b(key|code|tags?|handle|alias|id|path|branch)\b",
    "person": r"(full|real|display|contact).?name|\b(author|owner|reporter|customer|contact)\b",
    "sentence": r"descri|\b(notes?|comment|remarks?|message|body|content|text|details|bio)\b",
}
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_NUMBER = re.compile(r"(0|[1-9]\d{0,8})(\.\d+)?")


class Value(NamedTuple):
    """`code` draws one. The `samples` are two like those that it draws."""

    code: str
    samples: tuple[str, ...]
    sort: str  # a key of _PHRASES, or choice, known, number, exact or tick


def functions(used: str) -> list[str]:
    """Those that `used` calls."""
    found = []
    for sort, wording in _PHRASES.items():
        names = re.findall(r"\{(\w+)\}", wording)
        lines = [f'    _{name} = choice("{_WORDS[name]}".split())' for name in names]
        result = f'f"{wording.replace("{", "{_")}"' + ".lower()" * (sort == "word")
        code = "\n".join([f"def some_{sort}() -> text:", *lines, f"    return {result}\n"])
        found += [code] * (f"some_{sort}(" in used)
    return found


def _made_up(sort: str, before: str = "", after: str = "") -> Value:
    words = ({name: own.split()[n] for name, own in _WORDS.items()} for n in (1, 2))
    samples = (_PHRASES[sort].format(**own) for own in words)
    code = " + ".join(part for part in (literal(before), f"some_{sort}()", literal(after)))
    code = code.removeprefix('"" + ').removesuffix(' + ""')
    spelt = (f"{before}{text.lower() if sort == 'word' else text}{after}" for text in samples)
    return Value(code, tuple(spelt), "exact" if before or after else sort)


def one_of(values: list[str], sort: str) -> Value | None:
    values = [v for v in dict.fromkeys(values) if is_lasting(v) and '"' not in v][:MOST_CHOICES]
    code = f"choice([{', '.join(map(literal, values))}])"
    return Value(code, tuple(values), sort) if values else None


def _number(control: Element, texts: list[str]) -> Value:
    numbers = [int(float(text)) for text in texts]
    low, high = max(min(numbers), 1), max(*numbers, min(numbers) + 3)
    if _NUMBER.fullmatch(control.get("min", "")):
        low = max(low, -int(-float(control.get("min")) // 1))
    if _NUMBER.fullmatch(control.get("max", "")):
        high = min(high, int(float(control.get("max"))))
    low = min(low, high)
    if all(re.search(r"\.\d\d$", text) for text in texts) and "max" not in control.attrib:
        code = f'str(randint({low}, {high})) + choice([".25", ".50", ".75"])'
        return Value(code, (f"{low}.25", f"{high}.75"), "number")
    return Value(f"str(randint({low}, {high}))", (str(low), str(high)), "number")


def value_for(control: Element, label: str, taken: str, known: list[str]) -> Value | None:
    """`taken` is what the site accepted in the recording, and `known` what its rows hold.

    Free text is made up only where the site took text that no row had.
    """
    kind, known = kind_of(control), [text for text in known if text and not is_made_up(text)]
    if kind == "checkbox":
        return Value("", ("on", ""), "tick")
    if kind == "select":
        return None if "multiple" in control.attrib else one_of(options_of(control), "choice")
    texts = known or [taken] * bool(taken)
    if texts and all(map(_NUMBER.fullmatch, texts)):
        return _number(control, texts)
    if texts and all(map(_DAY.fullmatch, texts)):
        day = max(texts)[:8] + "01"
        code = f"str(date({literal(day)}) + randint(0, 27))"
        return Value(code, (day[:8] + "14", day[:8] + "15"), "exact")
    is_category = 1 < len(set(known)) < len(known) and max(map(len, known)) < 30
    if is_category and kind != "textarea" and (len(set(known)) * 1.1 < len(known)):
        return one_of(known, "known")
    if not taken or (taken in known and known.count(taken) > 1):
        return None
    return _free_text(control, f"{label} {control.get('name', '').replace('_', ' ')}", taken, known)


def _free_text(control: Element, said: str, taken: str, known: list[str]) -> Value | None:
    if kind_of(control) == "email" or re.fullmatch(r"\S+@\S+", taken):
        return _made_up("word", after="@example.org")
    if re.match(r"https?://", taken):
        return _made_up("word", before="https://example.org/")
    is_code = " " not in taken and not is_made_up(taken) and not taken.isalpha()
    if is_code or kind_of(control) not in ("text", "textarea", "search") or control.get("pattern"):
        return None if is_made_up(taken) and not control.get("pattern") else _as_it_was(taken)
    sort = next((sort for sort, words in _SORTS.items() if re.search(words, said, re.I)), "title")
    if control.tag == "textarea" and sort != "word":
        sort = "sentence"
    elif len(known) > 2 and not any(" " in text for text in known) and sort in ("title", "person"):
        sort = "word"
    longest = control.get("maxlength", "")
    fits = [s for s in (sort, "word") if not longest.isdigit() or int(longest) >= _longest(s)]
    return _made_up(fits[0]) if fits else None


def _as_it_was(taken: str) -> Value:
    if is_made_up(taken):
        return _made_up("word")
    return Value(literal(taken), (taken,), "exact")


def _longest(sort: str) -> int:
    words = {name: max(own.split(), key=len) for name, own in _WORDS.items()}
    return len(_PHRASES[sort].format(**words))
