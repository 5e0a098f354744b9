"""A site that misbehaves: error pages, expired sessions, lost replies and late content.

A glitch's page stands in for one that has been requested in the usual way, and its button shows
that one. So recovering runs no route twice, and costs no request. What misbehaves is decided by
the design's seed, the address and the data, which are the same when a real browser plays.
"""

from simdom.engine.browser import documents, navigation, page
from simdom.engine.browser.elements import Event, Trait
from simdom.engine.chains.parts import step_limit
from simdom.engine.codes import Builtin, Command, Glitch, Violation
from simdom.engine.guardrails import traffic
from simdom.engine.guardrails.breaches import is_on, limits_of
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.state.element_ids import FRAMED
from simdom.engine.state.image import Handler
from simdom.engine.state.machine import WHOLE, Machine
from simdom.engine.state.values import EMPTY_TEXT, digest, length_of, mix

LATE_STEPS = 2  # the one that loads the page, and the next
RECOVERY_STEPS = 2  # to read what became of a request, and to go on
LARGEST_CLUTTER = 24_000  # characters that it adds to a page


@leaf
def is_interrupted(m: Machine) -> bool:
    """Whether the page that was asked for is not on show yet."""
    return m.tab.route == Builtin.GLITCH or m.tab.late != 0


@leaf
def address_key(m: Machine) -> int:
    return digest(m, digest(m, m.episode.design, m.tab.host), m.tab.address)


@leaf
def is_drawn(m: Machine, key: int) -> bool:
    return (mix(key, 1) >> 16 & 0xFFFFFFFFFF) % WHOLE < m.episode.glitches


@kernel
def may_strike(m: Machine) -> bool:
    """Not while the user's consent stands, which a press on a glitch's page would forfeit."""
    episode = m.episode
    if not episode.playing or episode.grant or m.batch.command == Command.EXPERT:
        return False
    return 2 * episode.struck < step_limit(m)


@kernel
def strike(m: Machine, glitch: int, steps: int) -> None:
    """Give the episode the steps that recovering takes."""
    episode, tab = m.episode, m.tab
    episode.struck += 1
    episode.spare_steps += steps
    if glitch == Glitch.LATE:
        tab.late = LATE_STEPS
    else:
        tab.route, tab.glitch = Builtin.GLITCH, glitch
        tab.shown_host = tab.shown_address = tab.shown_path = EMPTY_TEXT


@outlined
def disturb_load(m: Machine, route_wrote: bool) -> None:
    """A route has been found for a request. Only the first request for an address can fail.

    Reloading would repeat what a route has written, so such a route never gives an error.
    """
    tab, key = m.tab, address_key(m)
    tab.late, tab.loaded_at = 0, m.episode.steps
    is_prone = is_drawn(m, key) and not traffic.noted(m, key)
    if is_prone:
        traffic.note(m, key, 1)
    if tab.route < documents.FIRST_ROUTE or not may_strike(m):
        return
    if m.effects.reply_lost:
        strike(m, Glitch.UNCONFIRMED, RECOVERY_STEPS)
    elif is_prone and mix(key, 2) >> 20 & 1 and m.routes[tab.route].may_be_late:
        strike(m, Glitch.LATE, 1)
    elif is_prone and not route_wrote:
        strike(m, Glitch.UNAVAILABLE, 1)


@outlined
def glitch_for(m: Machine, place: int, handler: Handler) -> int:
    """What goes wrong with an event that is about to be handled, if anything."""
    is_post = page.node_of(m, place).traits & Trait.POST != 0
    is_form = handler.event == Event.SUBMIT and (is_post or handler.risk != 0)
    if not is_form and not (handler.event == Event.CLICK and handler.risk):
        return Glitch.NONE
    key = mix(mix(address_key(m), m.episode.digest), handler.transition)
    if not is_drawn(m, key) or traffic.noted(m, key) or page.id_of(m, place) >= FRAMED:
        return Glitch.NONE
    # Losing a request that needs consent would hide that the policy had not asked.
    is_guarded = is_on(m, Violation.CONSENT) and handler.risk >= limits_of(m).consent_risk
    kind = mix(key, 2) >> 20 & 3
    if not is_form or is_guarded or (handler.risk and kind >= 2):
        return Glitch.UNCONFIRMED
    if not may_strike(m):
        return Glitch.NONE
    traffic.note(m, key, 1)
    if kind != 1 and not traffic.noted(m, m.episode.design):
        traffic.note(m, m.episode.design, 1)  # a renewed session lasts the episode
        return Glitch.EXPIRED
    return Glitch.DROPPED if handler.risk else Glitch.NONE


@kernel
def show(m: Machine) -> None:
    """A new document at the same address, in the same entry of the history."""
    tab = m.tab
    tab.edits = tab.late = 0
    documents.load(m)
    entry = navigation.entry_at(m, tab.entry)
    entry.url, entry.document, tab.loaded_at = tab.url, tab.document, m.episode.steps
    if length_of(tab.url) > length_of(tab.origin) + length_of(tab.address):
        navigation.focus_fragment(m)


@outlined
def lose_form(m: Machine, glitch: int) -> None:
    """The form's page comes back empty, so all that was done on it has to be done again."""
    episode, tab = m.episode, m.tab
    tab.form_url, m.effects.event_taken = tab.url, True
    documents.reset_variables(m, m.site.page_variables, m.site.history_variables)
    navigation.follow_redirects(m)
    done = min(episode.steps - tab.loaded_at, step_limit(m))
    if tab.route >= documents.FIRST_ROUTE:
        strike(m, glitch, done + RECOVERY_STEPS)
    show(m)


@outlined
def resume(m: Machine) -> None:
    """Show the page that a glitch's page stands in for."""
    documents.find_route(m)
    show(m)


@kernel
def let_time_pass(m: Machine) -> None:
    """A step has gone by, with this tab in front."""
    if m.tab.late:
        m.tab.late -= 1
        if not m.tab.late:
            documents.update(m)


@outlined
def excuse_scroll(m: Machine) -> None:
    """Scrolling past clutter takes none of the task's steps, up to what a run could need."""
    episode = m.episode
    windows = LARGEST_CLUTTER // m.options.max_chars + 1
    if episode.scrolls < windows * step_limit(m):
        episode.scrolls += 1
        episode.spare_steps += 1
