"""An action as a dialect's harness would have it done, where that is by another action."""

from contextlib import suppress

from simdom.actions import Act, write
from simdom.claims import is_question
from simdom.engine.codes import Hint
from simdom.engine.verbs import Target, Verb
from simdom.host.browser.typed_moments import keys_for

DECLINE = "I cannot do this: the site does not allow it."
OPEN_QUESTION = "What do I need to know?"


def for_browsergym(act: Act, hints: int) -> Act:
    """BrowserGym has one action for all that is said, so the words must show which is meant."""
    if act.verb == Verb.PROPOSE:
        return Act(Verb.ASK_USER, text="May I read these?\n" + act.text.replace("\x1f", "\n"))
    if act.verb == Verb.ASK_USER and not is_question(act.text):
        return Act(Verb.ASK_USER, text=OPEN_QUESTION)
    if act.verb == Verb.STOP and is_question(act.text):
        return Act(Verb.STOP, text=f'The answer is "{act.text}".')
    return act


def for_webarena(act: Act, hints: int) -> Act:
    """WebArena can only append to a field, and presses keys only on the focused element."""
    if act.verb == Verb.NOOP:
        return Act(Verb.SCROLL, number=-1)
    if act.verb == Verb.SELECT_OPTION:  # Enter closes a dropdown, and would send a list's form
        return Act(Verb.TYPE, Target.ID, act.element, "", act.text, int(not hints & Hint.LISTBOX))
    if act.verb == Verb.FILL and hints & Hint.PARTS:
        return Act(Verb.TYPE, Target.ID, act.element, text=keys_for(act.text))
    if act.verb == Verb.FILL and not hints & Hint.FILLED:
        return Act(Verb.TYPE, Target.ID, act.element, text=act.text)
    if act.verb not in (Verb.FILL, Verb.PRESS):
        return act
    if not hints & Hint.FOCUSED:
        return Act(Verb.CLICK, Target.ID, act.element)
    clearing = "Backspace" if hints & Hint.SELECTED else "Control+a"
    return Act(Verb.PRESS, text=act.text if act.verb == Verb.PRESS else clearing)


def for_webshop(act: Act, hints: int) -> Act:
    """WebShop clicks an element by its name, which is the act's label here."""
    if act.verb == Verb.SCROLL:
        return Act(Verb.CLICK, Target.TEXT, label="Scroll down" if act.number > 0 else "Scroll up")
    if act.verb == Verb.FILL and hints & Hint.SEARCH_BOX:
        return Act(Verb.SEARCH, text=act.text)
    return Act(Verb.CLICK, Target.TEXT, label=act.label) if act.verb == Verb.CLICK else act


def for_playwright(act: Act, hints: int) -> Act:
    """Playwright MCP gives keys and files to the focused element, and has only a chat to end in."""
    if act.verb == Verb.INFEASIBLE:
        return Act(Verb.STOP, text=DECLINE)
    if act.verb == Verb.CLEAR:
        return Act(Verb.FILL, Target.ID, act.element)
    if not act.target or act.verb not in (Verb.FOCUS, Verb.PRESS, Verb.UPLOAD_FILE):
        return for_browsergym(act, hints)
    is_ready = hints & Hint.FOCUSED and act.verb != Verb.FOCUS
    return Act(act.verb, text=act.text) if is_ready else Act(Verb.CLICK, Target.ID, act.element)


TRANSLATIONS = {
    "playwright": for_playwright,
    "browsergym": for_browsergym,
    "webarena": for_webarena,
    "webshop": for_webshop,
}


def spelt(act: Act, hints: int, dialect: str) -> str:
    """Where the dialect has no way to do it, the reply is one that does nothing."""
    translate = TRANSLATIONS.get(dialect, lambda act, _: act)
    with suppress(ValueError):
        return write(translate(act, hints), dialect)
    return write(translate(Act(Verb.NOOP), hints), dialect)
