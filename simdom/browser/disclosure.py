"""What the front desk may tell of an episode to someone who could be a policy.

A policy's browser can reach the desk. There it could start its own task a second time, end that
visit, and read the right answer in the explanation, or try one guess after another.
"""

from collections.abc import Sequence
from typing import NamedTuple

from simdom.browser.visits import Visit
from simdom.explanation import Explanation


class Disclosure(NamedTuple):
    """`running` are the visits for whose sake something is held back."""

    has_verdict: bool = False
    explanation: Explanation | None = None
    running: Sequence[Visit] = ()

    @property
    def endable(self) -> Sequence[Visit]:
        """Anyone may end those, unless a program began one of them."""
        return self.running if all(visit.is_persons for visit in self.running) else ()


def _is_same_draw(first: Visit, second: Visit) -> bool:
    one, other = first.step, second.step
    return one.seeds[0] == other.seeds[0] or one.goals[0] == other.goals[0]


def disclosure(visit: Visit, is_trainer: bool) -> Disclosure:
    """Another seed may have the same answer, so any visit of the template holds it back."""
    if not visit.done:
        return Disclosure()
    running = [] if is_trainer else visit.sim.running(visit.step.tasks[0])
    has_verdict = not any(_is_same_draw(visit, other) for other in running)
    return Disclosure(has_verdict, None if running else visit.explanation, running)
