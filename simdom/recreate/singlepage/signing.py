"""Signing in to the pack as the recording did: as replies, and as an expert's rules."""

from simdom.recreate.output.routes import phrase
from simdom.recreate.singlepage.application import Application
from simdom.recreate.singlepage.drafting import Drafting
from simdom.recreate.singlepage.listening import credentials
from simdom.recreate.singlepage.model import Act
from simdom.recreate.tasks.jobs import Task
from simdom.recreate.tasks.signing import sign_in_task
from simdom.recreate.tasks.ways import Rule


class Signing:
    def __init__(self, application: Application, draft: Drafting) -> None:
        self.door = application.href(application.door) if application.door else ""
        self.replies: list[str] = []
        self._fills: list[Rule] = []
        self._sends: list[Rule] = []
        self._given = credentials(application.sign_in) if application.sign_in else {}
        acts, act = list[Act](), application.sign_in
        while act and act.before.is_guest:
            acts.insert(0, act)
            earlier = (a for a in application.acts[::-1] if a.moment < acts[0].moment)
            act = next(earlier, None) if act.before.previous else None
        for act in acts:
            self._note(act, draft.selector(act))

    def _note(self, act: Act, selector: str) -> None:
        if not selector:
            return
        column = next((name for name, (part, _) in self._given.items() if part is act.control), "")
        if act.event == "input" and column:
            self.replies.append(f"fill({selector!r}, {self._given[column][1]!r})")
            self._fills.append({"fill": selector, "value": f"accounts[1].{column}"})
        elif act.step.verb == "press":
            self.replies.append(f"press({selector!r}, 'Enter')")
            self._sends.insert(0, {"press": selector, "key": "Enter"})
        elif act.event in ("click", "submit"):
            self.replies.append(f"click({selector!r})")
            self._sends.insert(0, {"click": selector})

    def for_tasks(self) -> tuple[list[Rule], Task | None]:
        if not self._sends:
            return [], None
        rules = [*self._fills, *self._sends, {"goto": phrase(self.door)}]
        return rules, sign_in_task(1, "name" in self._given)
