"""The task templates of a simulator's packs, and which of them a seed draws."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, overload

import numpy as np

from simdom.compiler.image import Image, TaskInfo
from simdom.engine.chains.parts import MOST_PARTS, TASK_BITS, TASKS_A_WORD
from simdom.engine.codes import Split
from simdom.pack.problems import suggest

EXPLORE = "explore"
LINK = "+"  # between the templates in a chain's name
SPLITS = {split.name.lower(): split for split in Split}

# An evaluation seed names its own split, so that a forgotten `split=` cannot swap in another.
EVALUATION_SEEDS = 7_000_000_000_000
SEEDS_A_SPLIT = 1_000_000
KEPT_POOLS = 256
OTHERWISE = f'choose another dialect or view, or task="{EXPLORE}"'


class TaskName(str):
    """`pack/template`, with the template's facts as attributes.

    A chain is `pack/first+second`, and has its templates' names in `parts`.
    """

    pack: str
    tags: tuple[str, ...]
    difficulty: int
    weight: float
    held_out: bool
    max_steps: int
    parts: tuple["TaskName", ...] = ()


LeftOut = dict[tuple[int, int], str]  # why no seed may draw it, by pack and task
Membership = Callable[[TaskName, int], bool]  # whether a template is in a split


class Selection(NamedTuple):
    """What a seed chooses among. A template that `weights` leaves out keeps its own."""

    tags: frozenset[str]
    difficulties: frozenset[int] | None
    weights: tuple[tuple[TaskName, float], ...]
    shares: tuple[tuple[str, float], ...]  # by pack; with any, a pack that is left out has 1
    state: str | None

    def admits(self, name: TaskName) -> bool:
        is_level = self.difficulties is None or name.difficulty in self.difficulties
        return is_level and self.tags.issubset(name.tags)


def split_named(name: str) -> Split:
    if name not in SPLITS:
        raise ValueError(f"there is no split {name!r}; {suggest(str(name), SPLITS)}")
    return SPLITS[name]


def evaluation_seeds(split: Split, count: int) -> range:
    first = EVALUATION_SEEDS + split * SEEDS_A_SPLIT
    return range(first, first + min(count, SEEDS_A_SPLIT))


def splits_of(seeds: np.ndarray, split: str) -> np.ndarray:
    own = (seeds - EVALUATION_SEEDS) // SEEDS_A_SPLIT
    return np.where((own >= 0) & (own < len(SPLITS)), own, int(split_named(split)))


def uniform(seeds: np.ndarray) -> np.ndarray:
    """A number in [0, 1) for each seed, by SplitMix64."""
    state = seeds.view(np.uint64) + 0x9E3779B97F4A7C15
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9
    state = (state ^ state >> 27) * 0x94D049BB133111EB
    return ((state ^ state >> 31) >> 11) / 2.0**53


def sites_in(image: Image) -> set[str]:
    """The pack's name, and those of the packs that it joins."""
    return {image.name, *image.settings["sites"]}


def check_sites(names: Collection[str], images: list[Image]) -> None:
    known = {name for image in images for name in sites_in(image)}
    for name in (name for name in names if name not in known):
        raise ValueError(f"there is no pack {name!r} to hold out; {suggest(str(name), known)}")


def _named(image: Image, info: TaskInfo, is_held_out: bool = False) -> TaskName:
    name = TaskName(f"{image.name}/{info.name}")
    vars(name).update(info._asdict(), pack=image.name, held_out=info.held_out or is_held_out)
    return name


def chained(parts: Sequence[TaskName]) -> TaskName:
    name = TaskName(f"{parts[0].pack}/" + LINK.join(part.partition("/")[2] for part in parts))
    name.pack, name.parts, name.weight = parts[0].pack, tuple(parts), 0.0
    name.tags = tuple(dict.fromkeys(tag for part in parts for tag in part.tags))
    name.difficulty = max(part.difficulty for part in parts)
    name.held_out = any(part.held_out for part in parts)
    name.max_steps = sum(part.max_steps for part in parts)
    return name


class Catalog(Sequence[TaskName]):
    """The templates' names. Indexed by a name, it gives that name with its facts."""

    def __init__(
        self,
        images: list[Image],
        left_out: LeftOut | None = None,
        hold_out: Collection[str] = (),
    ) -> None:
        self.images = images
        self.all_images = [*images]  # and after them, those that only restored episodes use
        self._held_out = [not sites_in(image).isdisjoint(hold_out) for image in images]
        self._names = [
            [_named(image, info, is_held_out) for info in image.tasks]
            for image, is_held_out in zip(images, self._held_out, strict=True)
        ]
        places = {
            name: (p, t) for p, names in enumerate(self._names) for t, name in enumerate(names)
        }
        self._places: dict[str, tuple[int, int]] = dict(places.items())
        self.left_out = {self.name_of(*at): cause for at, cause in (left_out or {}).items()}
        self._templates = [n for n, at in places.items() if at[1] and n not in self.left_out]
        self._tags = {tag for names in self._names for name in names for tag in name.tags}
        self._pools: dict[tuple[Selection, int], tuple[np.ndarray, np.ndarray]] = {}

    def __len__(self) -> int:
        return len(self._templates)

    def __iter__(self) -> Iterator[TaskName]:
        return iter(self._templates)

    @overload
    def __getitem__(self, key: int | str) -> TaskName: ...
    @overload
    def __getitem__(self, key: slice) -> list[TaskName]: ...
    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return self._templates[key]
        return self._chain_named(key) if self.is_chain(key) else self.name_of(*self.place_of(key))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Catalog | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(self._templates)

    def add_image(self, image: Image) -> None:
        """Its tasks get names, but no seed draws them and no name finds them."""
        self.all_images.append(image)
        self._names.append([_named(image, info) for info in image.tasks])

    def name_of(self, pack: int, task: int) -> TaskName:
        return self._names[pack][task]

    def name_in(self, pack: int, task: int, chain: int, chain_rest: int) -> TaskName:
        """From an episode's words of those names."""
        if not chain:
            return self._names[pack][task]
        digits = chain | chain_rest << TASK_BITS * TASKS_A_WORD
        tasks = (
            digits >> at & (1 << TASK_BITS) - 1 for at in range(0, digits.bit_length(), TASK_BITS)
        )
        return chained([self._names[pack][task] for task in tasks])

    def check_playable(self, task: str | Sequence[str] | None) -> None:
        """Refuse a template that is left out, or a draw where all are."""
        if task is None and not self._templates:
            first, cause = next(iter(self.left_out.items()))
            raise ValueError(f"every task is left out: {first} {cause}; {OTHERWISE}")
        for name in {task} if isinstance(task, str) else set(task or ()):
            parts = () if name == EXPLORE else self[name].parts or [self[name]]
            for part in (part for part in parts if part in self.left_out):
                raise ValueError(f"{part} {self.left_out[part]}; {OTHERWISE}")

    def _has_template(self, name: str) -> bool:
        return name in self._places or any(full.endswith(f"/{name}") for full in self._places)

    def is_chain(self, name: str) -> bool:
        return isinstance(name, str) and LINK in name and not self._has_template(name)

    def _chain_named(self, name: str) -> TaskName:
        first, *rest = name.split(LINK, MOST_PARTS)
        if len(rest) == MOST_PARTS:
            raise ValueError(f"a chain has {MOST_PARTS} parts at most")
        parts = [self[first]]
        parts += [self[part if "/" in part else f"{parts[0].pack}/{part}"] for part in rest]
        if any(part.pack != parts[0].pack or not self.place_of(part)[1] for part in parts):
            raise ValueError(f"{name} cannot be a chain: its parts must be templates of one pack")
        return chained(parts)

    def place_of(self, name: str) -> tuple[int, int]:
        """The pack and task of a name. The pack may be left out where only one has the name."""
        if name in self._places:
            return self._places[name]
        found = [full for full in self._places if full.endswith(f"/{name}")]
        if len(found) > 1:
            raise ValueError(f"{name!r} could be {' or '.join(found)}; give the pack's name too")
        if not found:
            short = {full.partition("/")[2] for full in self._places}
            raise ValueError(
                f"there is no task {name!r}; {suggest(str(name), [*self._places, *short])}"
            )
        return self._places[found[0]]

    def places(self, task: str | Sequence[str], seeds: np.ndarray, state: str | None) -> np.ndarray:
        """A row of pack and task for each seed. For a bare `explore`, the seed picks the pack.

        A chain has the place of its first part.
        """
        names = [task] if isinstance(task, str) else list(task)
        if not isinstance(task, str) and len(names) != len(seeds):
            raise ValueError(f"{len(names)} tasks for {len(seeds)} seeds; give one, or one each")
        firsts = {name: self[name].parts[0] if self.is_chain(name) else name for name in set(names)}
        known = {
            name: (-1, 0) if name == EXPLORE else self.place_of(firsts[name]) for name in firsts
        }
        places = np.empty((len(seeds), 2), np.int64)
        places[:] = np.reshape([known[name] for name in names], (-1, 2))
        if EXPLORE in known:
            fitting = [p for p, image in enumerate(self.images) if state in (None, *image.states)]
            packs = np.array([p for p in fitting if not self._held_out[p]] or fitting or [0])
            places[:, 0] = np.where(places[:, 0] < 0, packs[seeds % len(packs)], places[:, 0])
        return places

    def chains_in(
        self, task: str | Sequence[str], count: int, length: int
    ) -> list[TaskName | None]:
        """The chain that each of `count` episodes is given, or None. Empty if none is a chain.

        With a `length` above 1, each must be a chain of that many.
        """
        names = [task] if isinstance(task, str) else list(task)
        chains = {name: self[name] for name in set(names) if self.is_chain(name)}
        for name in set(names) if length > 1 else ():
            if name not in chains or len(chains[name].parts) != length:
                advice = f"leave `task` out, or join {length} templates with '{LINK}'"
                raise ValueError(f"{name} is not a chain of {length}; {advice}")
        return [chains.get(name) for name in names] * (count // len(names)) if chains else []

    def select(
        self,
        tags: str | Collection[str] | None,
        difficulty: int | Collection[int] | None,
        weights: Mapping[str, float] | None,
        state: str | None,
    ) -> Selection:
        """Check what a caller asks the seed to choose among."""
        wanted = frozenset([tags] if isinstance(tags, str) else tags or ())
        for tag in sorted(wanted - self._tags):
            raise ValueError(f"no task has the tag {tag!r}; {suggest(str(tag), self._tags)}")
        levels = [difficulty] if isinstance(difficulty, int | np.integer) else difficulty
        given = {name: float(weight) for name, weight in (weights or {}).items()}
        if not all(0 <= weight < np.inf for weight in given.values()):
            raise ValueError("a weight must be a number from 0 up")
        packs = [i.name for i in self.images if i.name in given and not self._has_template(i.name)]
        shares = tuple((pack, given.pop(pack)) for pack in packs)
        own = tuple((self._weighed(name), weight) for name, weight in given.items())
        return Selection(wanted, None if levels is None else frozenset(levels), own, shares, state)

    def _weighed(self, name: str) -> TaskName:
        if not self._has_template(name):
            known = [*(image.name for image in self.images), *self]
            known += [full.partition("/")[2] for full in self]
            raise ValueError(f"there is no task or pack {name!r}; {suggest(str(name), known)}")
        return self[name]

    def draw(
        self, seeds: np.ndarray, splits: np.ndarray, choice: Selection, is_in: Membership
    ) -> np.ndarray:
        """A row of pack and task for each seed."""
        drawn, chances = np.empty((len(seeds), 2), np.int64), uniform(seeds)
        for split in set(splits.tolist()):
            if (choice, split) not in self._pools:
                if len(self._pools) >= KEPT_POOLS:
                    self._pools.clear()
                self._pools[choice, split] = self._pool(choice, split, is_in)
            (places, bounds), rows = self._pools[choice, split], splits == split
            drawn[rows] = places[bounds[:-1].searchsorted(chances[rows] * bounds[-1], "right")]
        return drawn

    def weigh(self, choice: Selection, split: int, is_in: Membership) -> dict[TaskName, float]:
        """The templates that fit, with their weights.

        Where some of their packs have the start state, the other packs are left out.
        """
        weights = {name: name.weight for name in self} | dict(choice.weights)
        shares = {image.name: 1.0 for image in self.images} | dict(choice.shares)
        names = [name for name in self if weights[name] * shares[name.pack] and choice.admits(name)]
        packs = {image.name for image in self.images if choice.state in (None, *image.states)}
        names = [name for name in names if name.pack in packs] or names
        names = [name for name in names if is_in(name, split)]
        if not choice.shares:
            return {name: weights[name] for name in names}
        totals = {
            pack: sum(weights[name] for name in names if name.pack == pack) for pack in shares
        }
        return {name: weights[name] * shares[name.pack] / totals[name.pack] for name in names}

    def _pool(
        self, choice: Selection, split: int, is_in: Membership
    ) -> tuple[np.ndarray, np.ndarray]:
        """The places of the templates that fit, and the running total of their weights."""
        if not (weights := self.weigh(choice, split, is_in)):
            advice = f'choose other tags or another split, or task="{EXPLORE}"'
            raise ValueError(f"no task fits in the {Split(split).name.lower()} split; {advice}")
        return np.array([self._places[name] for name in weights]), np.cumsum([*weights.values()])
