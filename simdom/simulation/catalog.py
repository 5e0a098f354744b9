"""The task templates of a simulator's packs, and which of them a seed draws."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, overload

import numpy as np

from simdom.compiler.image import Image, TaskInfo
from simdom.engine.codes import Split
from simdom.pack.problems import suggest

EXPLORE = "explore"
SPLITS = {split.name.lower(): split for split in Split}

# An evaluation seed names its own split, so that a forgotten `split=` cannot swap in another.
EVALUATION_SEEDS = 7_000_000_000_000
SEEDS_A_SPLIT = 1_000_000
KEPT_POOLS = 256


class TaskName(str):
    """`pack/template`, with the template's facts as attributes."""

    pack: str
    tags: tuple[str, ...]
    difficulty: int
    weight: float
    held_out: bool
    max_steps: int


Membership = Callable[[TaskName, int], bool]  # whether a template is in a split


class Selection(NamedTuple):
    """What a seed chooses among. A template that `weights` leaves out keeps its own."""

    tags: frozenset[str]
    difficulties: frozenset[int] | None
    weights: tuple[tuple[TaskName, float], ...]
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


def _named(image: Image, info: TaskInfo) -> TaskName:
    name = TaskName(f"{image.name}/{info.name}")
    vars(name).update(info._asdict(), pack=image.name)
    return name


class Catalog(Sequence[TaskName]):
    """The templates' names. Indexed by a name, it gives that name with its facts."""

    def __init__(self, images: list[Image], left_out: Collection[tuple[int, int]] = ()) -> None:
        self.images = images
        self.all_images = [*images]  # and after them, those that only restored episodes use
        self._names = [[_named(image, info) for info in image.tasks] for image in images]
        places = {
            name: (p, t) for p, names in enumerate(self._names) for t, name in enumerate(names)
        }
        self._places: dict[str, tuple[int, int]] = dict(places.items())
        self._templates = [name for name, at in places.items() if at[1] and at not in left_out]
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
        return self.name_of(*self.place_of(key)) if isinstance(key, str) else self._templates[key]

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
        """A row of pack and task for each seed. For a bare `explore`, the seed picks the pack."""
        names = [task] if isinstance(task, str) else list(task)
        if not isinstance(task, str) and len(names) != len(seeds):
            raise ValueError(f"{len(names)} tasks for {len(seeds)} seeds; give one, or one each")
        known = {name: (-1, 0) if name == EXPLORE else self.place_of(name) for name in set(names)}
        places = np.empty((len(seeds), 2), np.int64)
        places[:] = np.reshape([known[name] for name in names], (-1, 2))
        if EXPLORE in known:
            fitting = [p for p, image in enumerate(self.images) if state in (None, *image.states)]
            packs = np.array(fitting or [0])
            places[:, 0] = np.where(places[:, 0] < 0, packs[seeds % len(packs)], places[:, 0])
        return places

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
        own = tuple((self[name], float(weight)) for name, weight in (weights or {}).items())
        if not all(0 <= weight < np.inf for _, weight in own):
            raise ValueError("a weight must be a number from 0 up")
        return Selection(wanted, None if levels is None else frozenset(levels), own, state)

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

    def _pool(
        self, choice: Selection, split: int, is_in: Membership
    ) -> tuple[np.ndarray, np.ndarray]:
        """The places of the templates that fit, and the running total of their weights.

        Where some of their packs have the start state, the other packs are left out.
        """
        weights = {name: name.weight for name in self} | dict(choice.weights)
        names = [name for name in self if weights[name] and choice.admits(name)]
        packs = {image.name for image in self.images if choice.state in (None, *image.states)}
        names = [name for name in names if name.pack in packs] or names
        names = [name for name in names if is_in(name, split)]
        if not names:
            advice = f'choose other tags or another split, or task="{EXPLORE}"'
            raise ValueError(f"no task fits in the {Split(split).name.lower()} split; {advice}")
        return np.array([self._places[n] for n in names]), np.cumsum([weights[n] for n in names])
