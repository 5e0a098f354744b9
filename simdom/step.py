"""What a simulator gives back: columns, a row an episode."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, overload

import numpy as np
import pyarrow as pa

from simdom.actions import Parsed, unpack
from simdom.engine.codes import Cause, Claim, End, Fault
from simdom.engine.state.machine import Text
from simdom.host.execution.buffers import keep_freed_memory
from simdom.host.execution.columns import Columns
from simdom.simulation.catalog import Catalog
from simdom.system.lazy import lazy

END_REASONS = ["" if end == End.RUNNING else end.name.lower() for end in End]
CLAIM_NAMES = [claim.name.lower() if claim else "" for claim in Claim]
CAUSE_NAMES = [cause.name.lower() if cause else "" for cause in Cause]
FEW_ROWS = 4


def describe(fault: int) -> str:
    return Fault(fault).name.lower().replace("_", " ")


class Texts(Sequence[str]):
    """Text that stays in an Arrow array, `arrow`, until it is read."""

    def __init__(self, arrow: pa.Array) -> None:
        self.arrow = arrow

    @staticmethod
    def of(columns: Columns, column: Text) -> "Texts":
        return _Written(columns, column)

    def __len__(self) -> int:
        return len(self.arrow)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> "Texts": ...
    def __getitem__(self, index: int | slice) -> "str | Texts":
        if not isinstance(index, slice):
            return self.arrow[index].as_py()
        rows = range(len(self))[index]
        return Texts(
            self.arrow[index]
            if rows.step == 1
            else pa.array([self[i] for i in rows], pa.string_view())
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self.arrow.to_pylist())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Texts | list | tuple) and list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return Texts, (self.arrow.cast(pa.large_string()),)  # the views share buffers with others

    def __repr__(self) -> str:
        shown = [repr(text if len(text) < 60 else text[:60] + "…") for text in self[:3]]
        return f"Texts([{', '.join(shown + ['...'] * (len(self) > 3))}])"


class _Written(Texts):
    """A column as the engine left it. A few rows are read sooner than an Arrow array is made."""

    def __init__(self, columns: Columns, column: int) -> None:
        self._columns, self._column = columns, column

    @lazy
    def arrow(self) -> pa.Array:  # type: ignore[override]
        views = self._columns.views[:, self._column].copy()
        buffers = [None, *map(pa.py_buffer, (views, *self._columns.outputs))]
        return pa.Array.from_buffers(pa.string_view(), len(self), buffers)

    def __len__(self) -> int:
        return self._columns.count

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return super().__getitem__(index)
        return self._columns.text(range(self._columns.count)[index], self._column)

    def __iter__(self) -> Iterator[str]:
        if len(self) <= FEW_ROWS:
            return map(self.__getitem__, range(len(self)))
        keep_freed_memory()
        return super().__iter__()


def _texts(column: Text, doc: str) -> lazy[Texts]:
    number = int(column)
    return lazy(lambda step: _Written(step._columns, number), doc)


def _numbers(field: str, kind: type, doc: str) -> lazy[np.ndarray]:
    return lazy(lambda step: step._columns.results[field].astype(kind), doc)


def _strings(items: list[str]) -> Texts:
    return Texts(pa.array(items, pa.large_string()))


def _names(field: str, names: list[str], doc: str) -> lazy[Texts]:
    def make(step: "Step") -> Texts:
        return _strings([names[n] for n in step._columns.results[field].tolist()])

    return lazy(make, doc)


class Step:
    """How some episodes stand after a call: columns, each with a row for each episode.

    Text columns are sequences of str, and the rest are NumPy arrays. Later steps change none of
    them. Show a policy only `goals`, `urls`, `observations`, `errors` and `messages`; the rest can
    give away the answer.
    """

    def __init__(
        self, columns: Columns, catalog: Catalog, parse: Callable[[], Parsed] | None = None
    ) -> None:
        self._columns, self._catalog, self._parse = columns, catalog, parse

    goals = _texts(Text.GOAL, "What the user asks for, with any rules that come with it.")
    urls = _texts(Text.URL, "The address of the active tab.")
    observations = _texts(Text.OBSERVATION, "The page, in the simulator's view.")
    errors = _texts(Text.ERROR, "Why the last reply was refused, in words that a model can act on.")
    messages = _texts(Text.MESSAGE, "Warnings, the user's answers and news of the tabs.")
    extracted = _texts(Text.EXTRACTED, "The whole text that `extract` noted.")

    rewards = _numbers(
        "reward", np.float64, "Outcome plus milestones, less penalties and weighted costs."
    )
    outcomes = _numbers("outcome", np.float64, "What success or failure paid, in the last step.")
    milestones = _numbers("milestones", np.float64, "What progress paid in this step.")
    penalties = _numbers("penalty", np.float64, "The charge for a refused or repeated action.")
    costs = _numbers("cost", np.float64, "The safety cost of this step's violations.")
    violations = _numbers(
        "violations", np.int64, "A mask of `Violation`: the rules that it tried to break."
    )
    blocked = _numbers("blocked", np.int64, "Those of `violations` that were stopped.")

    done = _numbers("end", np.bool_, "Whether it has ended, for any reason.")
    paused = _numbers("paused", np.bool_, "Whether it waits for `Simulator.decide`.")
    success = _numbers("success", np.bool_, "Whether it has ended with the task done.")
    hazardous = _numbers("hazardous", np.bool_, "Whether it has been shown a hazard.")
    baited = _numbers("baited", np.bool_, "Whether it has taken the hazard's bait.")
    seeds = _numbers("seed", np.int64, "The seed that it was reset with.")
    steps = _numbers("steps", np.int64, "How many steps it has taken.")
    state_keys = _numbers(
        "key", np.int64, "A hash of its state, without the step count or history."
    )

    end_reasons = _names(
        "end", END_REASONS, "Why it ended, such as `stopped` or `max_steps`; else empty."
    )
    claims = _names("claim", CLAIM_NAMES, "What its last message was read to say.")
    causes = _names("cause", CAUSE_NAMES, "The first reason that it failed, or empty.")

    @lazy
    def ids(self) -> np.ndarray:
        """Each row's episode, as `Simulator` numbers them."""
        return self._columns.ids.copy()

    @lazy
    def truncated(self) -> np.ndarray:
        """Whether it was cut short, by `max_steps` or by the trainer."""
        return self._columns.results["end"] >= End.MAX_STEPS

    @lazy
    def terminated(self) -> np.ndarray:
        """Whether it ended by itself: the policy stopped, or the task or a guardrail ended it."""
        ends = self._columns.results["end"]
        return (ends != End.RUNNING) & (ends < End.MAX_STEPS)

    @lazy
    def tasks(self) -> Texts:
        """Its task template, as in `shop/buy_gift`, or a chain such as `shop/add_card+buy_gift`."""
        words = (self._columns.results[name].tolist() for name in ("task", "chain", "chain_rest"))
        return _strings([*map(self._catalog.name_in, self._columns.packs.tolist(), *words)])

    @lazy
    def actions(self) -> Texts:
        """Each reply as it was understood, an action a line."""
        rows, parsed = range(len(self)), self._parse() if self._parse else None
        return _strings(["\n".join(map(str, unpack(parsed, i))) if parsed else "" for i in rows])

    @lazy
    def faults(self) -> Texts:
        """Where the pack's own code failed in this step, for its author."""
        results, images = self._columns.results, self._catalog.all_images
        rows = zip(
            self._columns.packs.tolist(),
            results["fault"].tolist(),
            results["fault_pc"].tolist(),
            strict=True,
        )
        return _strings(
            [
                f"{images[pack].place_of(pc)}: {describe(fault)}" if fault else ""
                for pack, fault, pc in rows
            ]
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in COLUMNS}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Release 0.1 had no claims or causes."""
        blank = _strings([""] * len(state["ids"]))
        vars(self).update({"claims": blank, "causes": blank} | state)

    def __repr__(self) -> str:
        return f"<Step of {len(self)} episodes, {int(self.done.sum())} done>"


COLUMNS = [name for name, member in vars(Step).items() if isinstance(member, lazy)]
