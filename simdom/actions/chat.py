"""Questions in a harness whose only way to speak to the user is a chat."""

from simdom.actions.packing import Parsed
from simdom.claims import is_question
from simdom.engine.verbs import Verb

_STOP, _ASK_USER = int(Verb.STOP), int(Verb.ASK_USER)


def mark_questions(parsed: Parsed) -> Parsed:
    """Turn each last message that only asks into a question, in place."""
    actions, text = parsed.actions, parsed.text.data
    verbs = actions["verb"]
    for row in (verbs == _STOP).nonzero()[0].tolist():
        said = text[actions["text_start"][row] : actions["text_end"][row]]
        if is_question(str(said, "utf-8")):
            verbs[row] = _ASK_USER
    return parsed
