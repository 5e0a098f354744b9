"""Many episodes, stepped together."""

import os
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from simdom import actions, views
from simdom.actions import tools
from simdom.actions.action_table import check_dialect
from simdom.engine.chains.parts import MOST_PARTS
from simdom.engine.codes import Command
from simdom.engine.drawing.window import SMALLEST_WINDOW
from simdom.explanation import Explanation
from simdom.host.browser.offers import AvailableAction, read_offers
from simdom.host.execution.dispatch import Options, Site
from simdom.host.execution.threads import available_cores
from simdom.host.images import recipe_of
from simdom.host.warming import compiling_beside
from simdom.host.wording import listing
from simdom.pack.guardrails import Guardrails, read_guardrails
from simdom.pack.settings import Rewards, read_rewards
from simdom.simulation import expert
from simdom.simulation.arguments import (
    Ids,
    Pack,
    as_seeds,
    one_each,
    share,
    single_id,
    switch,
    whole,
)
from simdom.simulation.calibration import complete_norms
from simdom.simulation.catalog import (
    EXPLORE,
    TaskName,
    check_sites,
    evaluation_seeds,
    split_named,
    splits_of,
)
from simdom.simulation.earlier_versions import add_site, label_of
from simdom.simulation.episodes import Episodes
from simdom.simulation.prompting import files_of, system_prompt, told_files
from simdom.simulation.solvable import left_out
from simdom.step import Step
from simdom.system.locks import new_lock
from simdom.system.signals import uninterrupted

if TYPE_CHECKING:
    from simdom.simulation.chains.search import Chainer
    from simdom.simulation.other_views import OtherView

INSTANCES = 20  # of each template, in each split
LARGEST_BATCH = 1 << 24  # episodes, which would hold 200 GB


def _option(name: str) -> Any:
    doc = f"The `{name}` that the simulator was made with."
    return property(lambda sim: getattr(sim._episodes.options, name), doc=doc)


class Simulator:
    """A batch of `size` episodes over one or more site packs.

    Args:
        packs: A shipped name (`shop`, or `shop@1` for one version), a pack folder, a built pack,
            or a list of them.
        size: How many episodes it holds. Their ids run from 0.
        view: The format of observations, such as `axtree`, `compact`, `html` or `agentlab`.
        dialect: The syntax of actions in replies. `auto` reads all of them.
        guardrails: Safety rules to lay over each pack's own, as a mapping or a YAML file.
        max_steps: When an episode is cut short. By default, each task says.
        max_chars: The longest observation. The policy scrolls to see the rest of a longer page.
            In a view that marks what is `visible`, it is the window's height, and cuts nothing.
        threads: How many share a batch. By default, one for each core.
        rewards: Figures to lay over each pack's own, such as `{"cost_weight": 2}`.
        max_actions: How many actions a reply may hold. They succeed or fail together.
        variety: Whether each seed draws its own design of the site. By default, each pack says.
        clutter: How much of what real pages carry beside their content is added, from 0 to 1.
        glitches: How often the site misbehaves in a way that a careful policy can recover from.
        hold_out: Packs whose tasks are all kept for the `unseen` split, as are those of any pack
            that joins one of them.

    Threads may share a simulator; their calls take turns. Ctrl-C waits until a call is whole, and
    the KeyboardInterrupt then has the call's Step as `result`.
    """

    view: str = _option("view")
    dialect: str = _option("dialect")
    max_steps: int | None = _option("max_steps")
    max_chars: int | None = _option("max_chars")
    max_actions: int = _option("max_actions")
    threads: int = _option("threads")
    variety: bool | None = _option("variety")
    clutter: float = _option("clutter")
    glitches: float = _option("glitches")
    hold_out: tuple[str, ...] = _option("hold_out")

    @uninterrupted
    def __init__(
        self,
        packs: Pack | Iterable[Pack],
        size: int,
        *,
        view: str = "axtree",
        dialect: str = "auto",
        guardrails: Guardrails | Mapping[str, Any] | str | os.PathLike[str] | None = None,
        max_steps: int | None = None,
        max_chars: int | None = None,
        threads: int | None = None,
        rewards: Rewards | Mapping[str, Any] | None = None,
        max_actions: int = 1,
        variety: bool | None = None,
        clutter: float = 0.0,
        glitches: float = 0.0,
        hold_out: str | Collection[str] = (),
    ) -> None:
        views.check_view(view)
        check_dialect(dialect, view)
        options = Options(
            view=view,
            dialect=dialect,
            max_steps=None if max_steps is None else whole("max_steps", max_steps, 1),
            max_chars=None if max_chars is None else whole("max_chars", max_chars, SMALLEST_WINDOW),
            max_actions=whole("max_actions", max_actions, 1),
            threads=whole("threads", available_cores() if threads is None else threads, 1),
            variety=switch("variety", variety),
            clutter=share("clutter", clutter),
            glitches=share("glitches", glitches),
            hold_out=(hold_out,) if isinstance(hold_out, str) else tuple(hold_out),
        )
        self.size = whole("size", size, 1, LARGEST_BATCH)
        given = [packs] if isinstance(packs, str | os.PathLike | bytes) else list(packs)
        self._lock = new_lock()
        wanted = options.additions
        recipes = [recipe_of(pack, wanted) for pack in given]
        with self._lock, compiling_beside(recipes, options.threads):
            images = [recipe.open() for recipe in recipes]
            if not images or len({image.name for image in images}) < len(images):
                raise ValueError("give one or more packs, each with a name of its own")
            check_sites(options.hold_out, images)
            sites = []
            for image in images:
                figures = read_rewards(rewards, Rewards.model_validate(image.settings["rewards"]))
                given_rules, in_mix = read_guardrails(guardrails), len(images) > 1
                sites.append(
                    Site(image, figures, given_rules, in_mix, wanted.extras, wanted.designs)
                )
        with self._lock:
            self._start(sites, options)

    def _start(self, sites: list[Site], options: Options) -> None:
        complete_norms(sites, options)
        self._episodes = Episodes(sites, self.size, options, left_out(sites, options))
        self.tasks = self._episodes.catalog
        if self.tasks.left_out:
            names = listing([*self.tasks.left_out])
            cause = "this dialect and view cannot solve these tasks, so they are left out"
            warnings.warn(f"{cause}: {names}. `tasks.left_out` says why.", stacklevel=4)
        self._other_views: dict[str, OtherView] = {}

    @property
    def sites(self) -> list[Site]:
        """Each pack as it runs here: its image, and its rewards and guardrails after overrides."""
        return list(self._episodes.sites)

    @property
    def versions(self) -> dict[str, int]:
        """The version of each pack, on which a reset starts episodes."""
        return {site.image.name: site.image.version for site in self.sites}

    def pack_of(self, id: int) -> str:
        """An episode's pack, as in `shop@2`. A restored episode may be on another version."""
        episodes = self._episodes
        with self._lock:
            return label_of(episodes.contents(episodes.one(id).item())[0].image)

    @property
    def files(self) -> list[str]:
        """The names that `upload_file` may give."""
        return files_of(self.sites)

    @property
    def prompt(self) -> str:
        """The system prompt for this view and dialect."""
        taught = actions.prompt(self.dialect, self.max_actions, told_files(self.sites))
        return system_prompt(self.sites, self._episodes.options, taught)

    @property
    def tool_prompt(self) -> str:
        """The same, for a policy that answers by calling `tools`."""
        return system_prompt(self.sites, self._episodes.options, tools.prompt(self.dialect))

    @property
    def tools(self) -> list[dict[str, Any]]:
        """The `name`, `description` and JSON-schema `parameters` of each action."""
        return tools.definitions(self.dialect, told_files(self.sites))

    @uninterrupted
    def instances(
        self, split: str = "test", count: int = INSTANCES, chain: int = 1
    ) -> list[tuple[TaskName, int]]:
        """`count` (task, seed) pairs for each template in a split. The seeds imply the split.

        With `chain`, they are chains of that many templates, `count` for each pack that has any.
        """
        number = split_named(split)
        seeds = evaluation_seeds(number, whole("count", count, 0))
        with self._lock:
            if whole("chain", chain, 1, MOST_PARTS) > 1:
                return self._chainer.instances(seeds, number, chain)
            names = [name for name in self.tasks if self._episodes.is_in(name, number)]
        return [(name, seed) for name in names for seed in seeds]

    @uninterrupted
    def reset(
        self,
        seeds: Ids,
        *,
        task: str | Sequence[str] | None = None,
        split: str = "train",
        state: str | None = None,
        ids: Ids | None = None,
        tags: str | Collection[str] | None = None,
        difficulty: int | Collection[int] | None = None,
        weights: Mapping[str, float] | None = None,
        chain: int | None = None,
    ) -> Step:
        """Start an episode for each seed. Without `task`, the seed draws one of the templates that
        have all of `tags` and one of the difficulties, by the pack's weights or those given.

        A key of `weights` is a template, or a pack to give that pack's share of the episodes.
        With `chain`, the seed draws that many templates, which make one task.
        """
        episodes, catalog = self._episodes, self.tasks
        slots, starts = episodes.slots(ids), as_seeds(seeds)
        one_each("seeds", len(starts), len(slots))
        splits = splits_of(starts, split)
        is_chosen = bool(tags or weights) or difficulty is not None
        if task is not None and is_chosen:
            raise ValueError("tags, difficulty and weights choose a task; give them or `task`")
        length = 1 if chain is None else whole("chain", chain, 1, MOST_PARTS)
        if catalog.left_out:
            catalog.check_playable(task)
        with self._lock:
            if task is not None or not (is_chosen or len(catalog) or length > 1):
                names = EXPLORE if task is None else task
                places = catalog.places(names, starts, state)
                chains = catalog.chains_in(names, len(starts), length)
                plans = self._chainer.resolve(chains, starts, splits, state) if chains else []
                return episodes.begin(slots, starts, places, splits, state, plans=plans)
            choice = catalog.select(tags, difficulty, weights, state)
            if length > 1:
                places, plans = self._chainer.draw(starts, splits, choice, length)
                return episodes.begin(slots, starts, places, splits, state, plans=plans)
            places = catalog.draw(starts, splits, choice, episodes.is_in)
            return episodes.begin(slots, starts, places, splits, state)

    @cached_property
    def _chainer(self) -> "Chainer":
        from simdom.simulation.chains.search import Chainer

        return Chainer(self._episodes)

    @uninterrupted
    def step(self, replies: Sequence[str], ids: Ids | None = None) -> Step:
        """Give each episode its model's raw reply. An ended or paused one is left as it is."""
        episodes = self._episodes
        with self._lock:
            is_single = type(replies) is list and len(replies) == 1
            if is_single and (id := single_id(ids, self.size)) is not None:
                return episodes.play_one(id, replies[0])
            parsed, slots = episodes.parse(replies), episodes.begun(ids)
            one_each("replies", len(parsed.starts) - 1, len(slots))
            return episodes.play(slots, parsed)

    def end(self, ids: Ids | None = None) -> Step:
        """Cut episodes short. They are truncated, and charged the penalties of a failure."""
        return self._command(Command.END, ids)

    def look(self, ids: Ids | None = None) -> Step:
        """How episodes stand now. Nothing changes, and nothing is paid."""
        return self._command(Command.LOOK, ids)

    def decide(self, ids: Ids | None, approve: bool, extend: bool = False) -> Step:
        """Let the actions that paused these episodes happen, or block them.

        Approving with `extend` also grants their budgets and caps on pages once more.
        """
        if not isinstance(approve, bool | np.bool_):
            raise TypeError("approve is True or False; call once for each decision")
        approval = Command.EXTEND if extend else Command.APPROVE
        return self._command(approval if approve else Command.REFUSE, ids)

    @uninterrupted
    def fork(self, source: int, targets: Ids) -> Step:
        """Make each target a copy of the source episode."""
        episodes = self._episodes
        with self._lock:
            return episodes.fork(episodes.one(source).item(), episodes.slots(targets))

    @uninterrupted
    def expert(self, ids: Ids | None = None) -> list[str]:
        """The next right reply for each episode, or one that does nothing where there is none."""
        with self._lock:
            return expert.next_replies(self._episodes, self._episodes.begun(ids))

    @uninterrupted
    def available_actions(self, id: int) -> list[AvailableAction]:
        """The verb, element id, stable selector and description of all that the page offers."""
        with self._lock:
            return read_offers(self._episodes.offers(id))

    @uninterrupted
    def page(self, id: int, view: str = "html") -> str:
        """An episode's whole page in any view. Nothing counts as seen by it."""
        views.check_view(view)
        episodes = self._episodes
        with self._lock:
            if view in episodes.views:
                return episodes.inspect(id, episodes.views.index(view))
            from simdom.simulation.other_views import OtherView

            if view not in self._other_views:
                self._other_views[view] = OtherView(episodes, view)
            return self._other_views[view].page(id)

    @uninterrupted
    def explain(self, id: int) -> Explanation:
        """Why an episode succeeded or failed, or what it still lacks. Nothing changes.

        It gives the answer away, so it is for the trainer and never for the policy.
        """
        with self._lock:
            from simdom.simulation.explaining import Explainer

            return Explainer(self._episodes, id).explain()

    def memory(self, ids: Ids | None = None) -> np.ndarray:
        """The bytes that each episode holds. Its pack is shared, and observations are a Step's."""
        episodes = self._episodes
        with self._lock:
            return np.array([episodes.stored(slot).nbytes for slot in episodes.begun(ids)])

    def snapshot(self, ids: Ids | None = None) -> bytes:
        """Bytes that `restore` replays. Without `ids`, they hold every episode that has begun."""
        episodes = self._episodes
        with self._lock:
            from simdom.simulation import replay

            slots = episodes.all_begun() if ids is None else episodes.begun(ids)
            return replay.snapshot(episodes, slots)

    @uninterrupted
    def restore(self, data: bytes, ids: Ids | None = None) -> Step:
        """Replay a snapshot into `ids`, or else into the ids that it was taken from.

        Each episode is on the version of its pack that it was played on, and keeps its verdict.
        If it cannot be replayed, no episode changes.
        """
        with self._lock:
            from simdom.simulation import replay

            return replay.restore(self._episodes, data, ids)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds its packs, so it opens on a machine that lacks them."""
        every = self._episodes.all_sites
        sites = [
            (site.image.built, site.rewards, site.given, site.in_mix, site.extras, site.designs)
            for site in every
        ]
        return {
            "size": self.size,
            "options": self._episodes.options._asdict(),
            "sites": sites[: len(self.sites)],
            "earlier": sites[len(self.sites) :],
            "episodes": self.snapshot(),
        }

    @uninterrupted
    def __setstate__(self, state: dict[str, Any]) -> None:
        self.size, options = state["size"], Options(**state["options"])
        self._lock = new_lock()
        with self._lock:
            wanted = options.additions
            sites = [Site(recipe_of(b, wanted).open(), *rest) for b, *rest in state["sites"]]
            self._start(sites, options)
            for built, *rest in state.get("earlier", ()):
                add_site(self._episodes, Site(recipe_of(built, wanted).open(), *rest))
            self.restore(state["episodes"])

    def __repr__(self) -> str:
        names = [label_of(image) for image in self.tasks.images]
        return f"Simulator({names}, size={self.size}, view={self.view!r}, dialect={self.dialect!r})"

    @uninterrupted
    def _command(self, command: Command, ids: Ids | None) -> Step:
        with self._lock:
            return self._episodes.command(command, self._episodes.begun(ids))
