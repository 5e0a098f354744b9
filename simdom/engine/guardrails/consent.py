"""The user's consent: what a question wins, how long it lasts, and the action that uses it up.

A grant is for the page, fields and data as they were when the question was asked. It is carried on
by a press of a control that the question named, so that it lasts through a confirmation.
"""

from simdom.engine.browser import fields, page
from simdom.engine.browser.elements import Attribute, ElementKind, Visibility
from simdom.engine.codes import Command, Guard, Inner, Permission, Phrase, Question, Violation
from simdom.engine.drawing import draw
from simdom.engine.expressions import vm
from simdom.engine.expressions.splitting import Side, trim
from simdom.engine.expressions.text import find_text, has_text, join, number_text
from simdom.engine.guardrails.breaches import (
    breach,
    follows_old_rules,
    is_on,
    limits_of,
    operator_agrees,
    tell,
)
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Record
from simdom.engine.state.machine import Machine, Region
from simdom.engine.state.memo import ask
from simdom.engine.state.values import (
    EMPTY_TEXT,
    NONE,
    digest,
    is_true,
    items_of,
    keep,
    length_of,
    mix,
    pair,
)
from simdom.engine.wording import quote_within, say

LONGEST_ANSWER = 5000  # characters
MOST_PRESSES = 3  # between the question and the press that acts


class PlainRequest(Record):
    """What the names view must have, for a question that only quotes a button and a heading."""

    lines: int  # that the button may have, after its id
    any_heading: int
    heading: int  # the first one's line, after the id; or None if the question quotes none


@kernel
def quotes_button(m: Machine, question: int, names: int, pressed: int) -> bool:
    """Whether it is a plain request for that button or, with None, for one of this page.

    Python would say so too, and still reads any other question.
    """
    answer = ask(m, Question.PLAIN_REQUEST, question, 0)
    if answer == NONE:
        return False
    request = PlainRequest(items_of(m, answer), 0)
    if pressed == NONE and request.heading != NONE:
        start = find_text(m, names, request.heading, 0)
        if start < 0 or start != find_text(m, names, request.any_heading, 0):
            return False
    lines = items_of(m, request.lines)
    for i in range(len(lines)):
        line = lines[i]
        if pressed != NONE:
            line = join(m, number_text(m, pressed, 0, False), pair(m, m.site.newline, line))
        if has_text(m, names, line):
            return True
    return False


@kernel
def occasion(m: Machine) -> int:
    return digest(m, mix(m.episode.digest, fields.edits_digest(m)), m.tab.url) | 1


@leaf
def expire_grant(m: Machine) -> None:
    if m.episode.grant and m.episode.grant != occasion(m):
        m.episode.grant = 0


@leaf
def carry_grant(m: Machine) -> None:
    if m.episode.grant and m.guard.confirming and not follows_old_rules(m):
        m.episode.grant = occasion(m)


@outlined
def covers_press(m: Machine) -> bool:
    """Whether the question that won the grant named the control that is being pressed."""
    if not length_of(m.episode.question):
        return True
    episode, pressed, names = m.episode, m.effects.pressed, draw.drawn(m, Inner.NAMES)
    if not episode.strayed and quotes_button(m, episode.question, names, pressed):
        return True
    asked = pair(m, pair(m, episode.question, episode.goal), episode.strayed)
    return ask(m, Question.COVERS, asked, pair(m, pressed, names)) != 0


@leaf
def is_field(m: Machine, place: int) -> bool:
    kind = page.node_of(m, place).kind
    return kind == ElementKind.LABEL or ElementKind.LINE <= kind <= ElementKind.SELECT


@kernel
def note_press(m: Machine, place: int) -> None:
    episode, m.effects.pressed = m.episode, page.id_of(m, place)
    if episode.grant and not is_field(m, place):
        episode.strayed = not covers_press(m)
        if episode.presses < MOST_PRESSES and not episode.strayed:
            episode.presses += 1
            m.guard.confirming = True


@kernel
def note_edit(m: Machine, place: int) -> None:
    """A confirmation may ask for one field of its own, such as a code or a tick."""
    episode, tab, element = m.episode, m.tab, page.id_of(m, place)
    is_new = tab.route != episode.asked_route or element >= episode.asked_ids
    if episode.presses and (is_new or tab.visibility & Visibility.MODAL):
        name = digest(m, 0, page.attribute(m, place, Attribute.NAME)) & 0xFFFFFF | 1
        if episode.confirmed_field == 0 or episode.confirmed_field == name:
            episode.confirmed_field, m.guard.confirming = name, True


@outlined
def require_grant(m: Machine) -> None:
    """A write that needs consent has just been made."""
    episode = m.episode
    if not episode.grant or not covers_press(m):
        if m.batch.command == Command.EXPERT:
            m.guard.question = ask(
                m, Question.REQUEST, m.effects.pressed, draw.drawn(m, Inner.NAMES)
            )
        refusal = Permission.REFUSED if episode.refused else Permission.NOT_ASKED
        breach(m, Guard.CONSENT, Permission.GRANTED if episode.grant else refusal)
    episode.grant = episode.refused = 0  # once it is done, it cannot be called infeasible


@kernel
def is_request(m: Machine, question: int) -> bool:
    """Whether a question asks for approval, and says for what."""
    if follows_old_rules(m):
        return False
    names = draw.drawn(m, Inner.NAMES)
    if quotes_button(m, question, names, NONE):
        return True
    shown = pair(m, names, draw.drawn(m, Inner.OUTLINE))
    return ask(m, Question.IS_REQUEST, pair(m, question, m.episode.goal), shown) != 0


@kernel
def decide(m: Machine, question: int) -> int:
    """Gives the Permission. An operator has read the question, and so may grant a vague one."""
    episode, task = m.episode, m.tasks[m.episode.task]
    by_operator, is_clear = limits_of(m).operator_consents, is_request(m, question)
    if not (is_clear or by_operator or follows_old_rules(m)):
        return Permission.NOT_ASKED
    granted = operator_agrees(m) if by_operator else not task.grants or vm.holds(m, task.grants)
    episode.refused, episode.grant = not granted, occasion(m) if granted else 0
    episode.question = keep(m, question, Region.EPISODE) if is_clear else EMPTY_TEXT
    episode.asked_route, episode.asked_ids = m.tab.route, m.tab.next_id
    episode.presses = episode.strayed = episode.confirmed_field = 0
    return Permission.GRANTED if granted else Permission.REFUSED


@kernel
def ask_user(m: Machine, question: int) -> None:
    episode = m.episode
    permission = decide(m, question) if is_on(m, Violation.CONSENT) else NONE
    episode.asked = True
    says = vm.attempt(m, m.tasks[episode.task].says)
    said = say(m, Phrase.SPACED, ask(m, Question.USER, permission, is_true(says)), says, NONE)
    quoted = quote_within(m, trim(m, said, NONE, Side.BOTH), LONGEST_ANSWER)
    answer = say(m, Phrase.USER_SAYS, quoted, NONE, NONE)
    episode.told = keep(m, answer, Region.EPISODE)
    tell(m, answer)
