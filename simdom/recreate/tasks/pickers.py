"""Selects that a script draws: a control that opens a list of options, one of which is clicked."""

from simdom.host.browser.outline import text_of
from simdom.recreate.output.codes import literal
from simdom.recreate.tasks.screens import Element, Screen, click, mark_of
from simdom.recreate.tasks.ways import Rule, Ways, all_of


def is_picker(control: Element) -> bool:
    opens = control.get("role") == "combobox" or control.get("aria-haspopup") == "listbox"
    return opens and control.tag != "select" and "click" in control.get("_on", "")


def options(opened: Screen) -> dict[str, Element]:
    """By their words, on the screen that a click on the picker led to."""
    found = (c for c in opened.controls if c.get("role") == "option" and not opened.is_dead)
    return {text_of(option): option for option in found if text_of(option)[:1].isalnum()}


def picked(screen: Screen, picker: Element, words: str) -> Screen | None:
    opened = screen.after(click(picker))
    option = options(opened).get(words)
    return None if option is None else opened.after(click(option))


def _shown_by(ways: Ways, element: Element) -> tuple[int, str] | None:
    """The mark of what prints its text, and the expression for that."""
    numbers = (number for number in map(mark_of, element.iter()) if number is not None)
    return next(((n, code) for n in numbers if (code := ways.marks.text_code(n))), None)


def picking(ways: Ways, screen: Screen, picker: Element, variable: str, page: str) -> list[Rule]:
    """Rules that choose the option in `variable`. There are none if the choice cannot be read."""
    offered = options(screen.after(click(picker)))
    chosen = picked(screen, picker, next(iter(offered), ""))
    again = (c for c in (chosen.controls if chosen else ()) if mark_of(c) == mark_of(picker))
    if not (shown := _shown_by(ways, next(again, picker))):
        return []
    hint, rules = screen.name(picker), list[Rule]()
    for words, option in offered.items():
        number, rule = mark_of(option) or 0, {"when": page}
        if code := ways.marks.text_code(number):
            rule["where"] = f"({code}) == {variable}"
        else:
            rule["when"] = all_of(page, f"{variable} == {literal(words)}")
        rule = {"click": ways.marks.selector(number, f"{hint} option")} | rule
        rules += [rule] * (rule not in rules)
    inner = list(ways.marks.marked[shown[0]].node.walk())[1:]
    tests = [f"({node.get('s-if')})" for node in inner if node.get("s-if")]
    test = all_of(*tests, f"({shown[1]}) == {variable}")
    holds = f'visible("{ways.marks.selector(shown[0], hint)}", {test})'
    opener = ways.marks.selector(mark_of(picker) or 0, hint)
    return [*rules, {"click": opener, "when": all_of(page, f"not {holds}")}]
