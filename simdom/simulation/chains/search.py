"""Finding each seed's chain. A search is a generator: it yields trials, and is sent outcomes."""

from collections.abc import Generator, Iterator, Sequence
from itertools import islice, pairwise
from typing import TypeVar

import numpy as np

from simdom.engine.codes import Split
from simdom.simulation.catalog import KEPT_POOLS, Selection, TaskName, chained
from simdom.simulation.chain_plans import Plan, PlannedPart
from simdom.simulation.chains.choosing import Chances, Pool
from simdom.simulation.chains.rehearsal import SLOTS, Outcome, Rehearsal, Trial
from simdom.simulation.episodes import Episodes

Found = TypeVar("Found")
Search = Generator[Trial, Outcome, Found]

MOST_CHOICES = 2000  # of templates, for one seed in one pack
SWAPS = 6  # of a part's template, before the parts before it are chosen again too
REDRAWS, NAMED_REDRAWS = 3, 200
PROBING_SEEDS, PROBING_CHOICES = range(4_000_000_000_000, 4_000_000_000_008), 60


class Chainer:
    """A seed's chain is also the one that its name gives for that seed."""

    def __init__(self, episodes: Episodes) -> None:
        self.episodes, self.catalog = episodes, episodes.catalog
        self.rehearsal = Rehearsal(episodes.sites, episodes.options)
        self._pools: dict[tuple[Selection, int, int], list[Pool]] = {}

    def draw(
        self, seeds: np.ndarray, splits: np.ndarray, choice: Selection, length: int
    ) -> tuple[np.ndarray, list[Plan]]:
        """A row of places and a plan for each seed, as `Episodes.begin` takes them."""
        pools = {split: self.pools(choice, split, length) for split in set(splits.tolist())}
        for split in (split for split in pools if not pools[split]):
            cause = f"no {length} templates fit together in the {Split(split).name.lower()} split"
            raise ValueError(f"{cause}; choose a shorter chain, or other packs or tags")
        starts = zip(seeds.tolist(), splits.tolist(), strict=True)
        searches = (self._drawn(pools[split], seed, split, length) for seed, split in starts)
        found = self._run(searches, choice.state)
        places = np.array([(trial.pack, 0) for trial in found], np.int64).reshape(-1, 2)
        return places, [trial.plan for trial in found]

    def resolve(
        self,
        names: Sequence[TaskName | None],
        seeds: np.ndarray,
        splits: np.ndarray,
        state: str | None,
    ) -> list[Plan]:
        """A plan for each chain, and an empty one for each None."""
        places = {name: self._places(name) for name in set(names) if name}
        starts = zip(names, seeds.tolist(), splits.tolist(), strict=True)
        searches = (self._named(*places[name], name, *rest) for name, *rest in starts if name)
        found = iter(self._run(searches, state))
        return [next(found).plan if name else () for name in names]

    def instances(self, seeds: range, split: int, length: int) -> list[tuple[TaskName, int]]:
        pools = self.pools(self.catalog.select(None, None, None, None), split, length)
        searches = (self._drawn([pool], seed, split, length) for pool in pools for seed in seeds)
        return [(self._name(trial), trial.seed) for trial in self._run(searches, None)]

    def _name(self, trial: Trial) -> TaskName:
        numbers = self.episodes.codec(trial.pack).numbers
        return chained(
            [self.catalog.name_of(trial.pack, numbers[part.task]) for part in trial.plan]
        )

    def pools(self, choice: Selection, split: int, length: int) -> list[Pool]:
        """One for each pack that has such chains."""
        if (choice, split, length) not in self._pools:
            if len(self._pools) >= KEPT_POOLS:
                self._pools.clear()
            self._pools[choice, split, length] = [
                pool
                for pool in self._new_pools(choice, split)
                if self._has_chains(pool, split, length, choice.state)
            ]
        return self._pools[choice, split, length]

    def _has_chains(self, pool: Pool, split: int, length: int, state: str | None) -> bool:
        """Whether some fixed seeds find theirs so soon that every seed can be expected to."""
        if not any(pool.complete([], length, set(), Chances(seed)) for seed in PROBING_SEEDS):
            return False
        searches = (
            self._choose(pool, seed, split, length, PROBING_CHOICES) for seed in PROBING_SEEDS
        )
        return 2 * sum(map(bool, self._run(searches, state))) > len(PROBING_SEEDS)

    def _new_pools(self, choice: Selection, split: int) -> list[Pool]:
        """Few templates are held out, so an unseen chain has one of them or more, among others."""
        own = self.catalog.weigh(choice, split, self.episodes.is_in)
        others = (
            self.catalog.weigh(choice, Split.TRAIN, self.episodes.is_in)
            if split == Split.UNSEEN
            else {}
        )
        weights, pools = others | own, []
        for pack, image in enumerate(self.catalog.images):
            if share := sum(weight for name, weight in own.items() if name.pack == image.name):
                compatibility = self.rehearsal.compatibility(pack)
                names = [self.catalog.name_of(pack, t.number) for t in compatibility.templates]
                figures = np.array([weights.get(name, 0.0) for name in names])
                wanted = np.array([name in own for name in names], bool)
                pools.append(Pool(pack, share, compatibility, figures, wanted))
        return pools

    def _places(self, name: TaskName) -> tuple[int, list[int]]:
        """The pack of a chain, and its templates in that pack's Compatibility."""
        pack = self.catalog.place_of(name.parts[0])[0]
        compatibility = self.rehearsal.compatibility(pack)
        tasks = [part.partition("/")[2] for part in name.parts]
        causes = [
            f"of {t}, {compatibility.left_out[t]}" for t in tasks if t in compatibility.left_out
        ]
        places = [] if causes else [compatibility.places[task] for task in tasks]
        templates = [compatibility.templates[place] for place in places]
        for number, second in enumerate(templates):
            causes += filter(None, (compatibility.conflict(t, second) for t in templates[:number]))
        for first, second in pairwise(templates):
            if first.info.answer_type and not compatibility.links(first, second):
                causes.append(f"{second.name} has no use for the answer of {first.name}")
        if causes:
            raise ValueError(f"{name} cannot be a chain: {causes[0]}")
        return pack, places

    def _plan(self, pack: int, places: list[int], seed: int) -> Plan:
        compatibility = self.rehearsal.compatibility(pack)
        templates = [compatibility.templates[place] for place in places]
        links = [compatibility.links(*pair) or [""] for pair in pairwise(templates)]
        return tuple(
            PlannedPart(template.name, 0, template.sampled.user, paths[seed % len(paths)])
            for template, paths in zip(templates, [[""], *links], strict=True)
        )

    def _fit(self, trial: Trial, is_named: bool) -> Search[Outcome]:
        """Draw parts again until all work. With templates to choose from, it gives up sooner."""
        for _ in range(NAMED_REDRAWS if is_named else REDRAWS):
            outcome = yield trial
            if outcome.failed is None or not (outcome.is_drawn or is_named):
                break
            # A part with no draw may have one for another user, or after another answer.
            again = range(outcome.failed * outcome.is_drawn, outcome.failed + 1)
            plan = (
                part._replace(draw=part.draw + (number in again) if number <= again[-1] else 0)
                for number, part in enumerate(outcome.plan)
            )
            trial = trial._replace(plan=tuple(plan))
        return outcome

    def _named(
        self, pack: int, places: list[int], name: TaskName, seed: int, split: int
    ) -> Search[Trial]:
        outcome = yield from self._fit(
            Trial(pack, seed, split, self._plan(pack, places, seed)), True
        )
        if outcome.failed is not None:
            cause = f"no draw of {name.parts[outcome.failed]} works with the parts before it"
            raise ValueError(f"{name} cannot start with seed {seed}: {cause}")
        return Trial(pack, seed, split, outcome.plan)

    def _choose(
        self, pool: Pool, seed: int, split: int, length: int, choices: int
    ) -> Search[Trial | None]:
        """Where a part does not work, keep those before it, and try another template."""
        chances, start, barred = Chances(seed), list[int](), set[int]()
        for _ in range(choices):
            if len(barred) > SWAPS or not (places := pool.complete(start, length, barred, chances)):
                start, barred = [], set()
                continue
            trial = Trial(pool.pack, seed, split, self._plan(pool.pack, places, seed))
            outcome = yield from self._fit(trial, False)
            if outcome.failed is None:
                return trial._replace(plan=outcome.plan)
            start = places[: outcome.failed]
            barred.add(places[outcome.failed])
        return None

    def _drawn(self, pools: list[Pool], seed: int, split: int, length: int) -> Search[Trial]:
        for place in Chances(~seed).order(np.array([pool.share for pool in pools])):
            if found := (yield from self._choose(pools[place], seed, split, length, MOST_CHOICES)):
                return found
        raise ValueError(f"no chain of {length} was found for seed {seed}; choose a shorter one")

    def _run(self, searches: Iterator[Search[Found]], state: str | None) -> list[Found]:
        chunks = iter(lambda: list(islice(searches, SLOTS)), [])
        return [found for chunk in chunks for found in self._run_together(chunk, state)]

    def _run_together(self, searches: list[Search[Found]], state: str | None) -> list[Found]:
        """Search `n` has slot `n`. A chain is played once all that are left have been set up."""
        trials: dict[int, Trial] = {}
        ready: dict[int, Trial] = {}
        found: dict[int, Found] = {}

        def answer(slot: int, outcome: Outcome | None) -> None:
            try:
                trials[slot] = searches[slot].send(outcome) if outcome else next(searches[slot])
            except StopIteration as end:
                found[slot] = end.value

        for slot in range(len(searches)):
            answer(slot, None)
        while trials or ready:
            if tried := dict(trials):
                trials.clear()
                for slot, outcome in zip(tried, self.rehearsal.set_up(tried, state), strict=True):
                    if outcome.failed is None:
                        ready[slot] = tried[slot]._replace(plan=outcome.plan)
                    else:
                        answer(slot, outcome)
            else:
                failed = self.rehearsal.play(ready, state)
                for slot in [*ready]:
                    answer(slot, Outcome(ready.pop(slot).plan, failed.get(slot)))
        return [found[slot] for slot in range(len(searches))]
