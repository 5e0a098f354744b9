"""The last stage: the likeliest replies on fixed instances, in the simulator and in Chromium."""

from pathlib import Path
from typing import Any, NamedTuple

from recipe import runs
from recipe.model import load
from recipe.policy import Policy
from recipe.settings import Setting
from simdom import Simulator
from simdom.browser import trials
from simdom.browser.agents import chatting, listed
from simdom.rollout.reports.figures import wilson


class Score(NamedTuple):
    successes: int
    episodes: int

    def __str__(self) -> str:
        low, high = wilson(share := self.successes / self.episodes, self.episodes)
        return f"{share:.1%} of {self.episodes:,} ({low * 100:.0f} to {high * 100:.0f})"


class Tester:
    """Its runs in the simulator are kept in `folder`, for `simdom report`."""

    def __init__(self, setting: Setting, model: Path, folder: Path) -> None:
        self._setting, self._folder = setting, folder / model.name
        self._folder.mkdir(parents=True, exist_ok=True)
        self._policy = Policy(*load(model, setting), setting)

    def on_split(self, split: str) -> Score:
        return self._simulated(split, self._setting.packs, self._setting.instances, split=split)

    def on_site(self, pack: str) -> Score:
        count = self._setting.held_out_instances
        return self._simulated(pack, [pack], count, split="unseen", hold_out=pack)

    def in_chromium(self, pack: str) -> Score:
        """The same instances as `on_site` plays."""
        setting = self._setting
        sim = Simulator(pack, 1, hold_out=pack, **setting.options)
        instances = listed(sim, "unseen", setting.held_out_instances)
        agent, variety = chatting(self._policy, setting.prompt, sim), setting.options.get("variety")
        outcomes = trials.on_served(agent, pack, instances, variety, view=setting.options["view"])
        return Score(sum(outcome.success for outcome in outcomes), len(instances))

    def _simulated(self, name: str, packs: list[str], count: int, **choices: Any) -> Score:
        setting, store = self._setting, self._folder / f"{name}.db"
        choices |= {"instances": count, "prompt": setting.prompt, **setting.options}
        controls = runs.patient(setting.in_flight)
        status = runs.play(packs, self._policy, None, store, controls, **choices)
        return Score(status.successes, status.episodes)
