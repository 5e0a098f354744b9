"""What a simulator gives back: columns, a row an episode."""

import operator
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import cached_property
from typing import Any, TypeVar, overload

import numpy as np
import pyarrow as pa

from simdom.actions import Parsed, unpack
from simdom.engine.batch import INLINE
from simdom.engine.codes import Cause, Claim, End, Fault
from simdom.engine.state.machine import Text
from simdom.host.execution.dispatch import Columns
from simdom.simulation.catalog import Catalog

Made = TypeVar("Made")

END_REASONS = ["" if end == End.RUNNING else end.name.lower() for end in End]
CLAIM_NAMES = [claim.name.lower() if claim else "" for claim in Claim]
CAUSE_NAMES = [cause.name.lower() if cause else "" for cause in Cause]
FEW_ROWS = 4
_VIEW = struct.Struct("4i")  # as engine.machine.View


def describe(fault: int) -> str:
    return Fault(fault).name.lower().replace("_", " ")


class Texts(Sequence[str]):
    """Text that stays in an Arrow array, `arrow`, until it is read."""

    def __init__(self, arrow: pa.Array) -> None:
        self.arrow = arrow

    @staticmethod
    def of(columns: Columns, column: Text) -> "Texts":
        return _Written(columns.views[:, column], columns.outputs)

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


class _Column(cached_property[Made]):
    def __init__(self, make: Callable[[Any], Made]) -> None:
        super().__init__(make)
        self.lock = nullcontext()  # in 3.11 all steps share one, which `fork` can leave held


class _Written(Texts):
    """A column as the engine left it. A few rows are read sooner than an Arrow array is made."""

    def __init__(self, views: np.ndarray, outputs: list[Any]) -> None:
        self._views, self._outputs = views, outputs

    @_Column
    def arrow(self) -> pa.Array:  # type: ignore[override]
        buffers = [None, *map(pa.py_buffer, (self._views.copy(), *self._outputs))]
        return pa.Array.from_buffers(pa.string_view(), len(self), buffers)

    def __len__(self) -> int:
        return len(self._views)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return super().__getitem__(index)
        view = self._views[operator.index(index)]
        length, _, chunk, start = _VIEW.unpack(view)
        if length <= INLINE:
            return str(view.tobytes()[4 : 4 + length], "utf-8")
        return str(memoryview(self._outputs[chunk])[start : start + length], "utf-8")

    def __iter__(self) -> Iterator[str]:
        is_short = len(self) <= FEW_ROWS
        return map(self.__getitem__, range(len(self))) if is_short else super().__iter__()


def _texts(column: Text) -> "_Column[Texts]":
    return _Column(lambda step: Texts.of(step._columns, column))


def _numbers(field: str, kind: type) -> "_Column[np.ndarray]":
    return _Column(lambda step: step._columns.results[field].astype(kind))


def _strings(items: list[str]) -> Texts:
    return Texts(pa.array(items, pa.large_string()))


def _names(field: str, names: list[str]) -> "_Column[Texts]":
    return _Column(lambda step: _strings([names[n] for n in step._columns.results[field].tolist()]))


class Step:
    """A column is made when it is first read. Later steps change none of them."""

    def __init__(self, columns: Columns, catalog: Catalog, parsed: Parsed | None = None) -> None:
        self._columns, self._catalog, self._parsed = columns, catalog, parsed

    goals = _texts(Text.GOAL)
    urls = _texts(Text.URL)
    observations = _texts(Text.OBSERVATION)
    errors = _texts(Text.ERROR)
    messages = _texts(Text.MESSAGE)
    extracted = _texts(Text.EXTRACTED)

    rewards = _numbers("reward", np.float64)
    outcomes = _numbers("outcome", np.float64)
    milestones = _numbers("milestones", np.float64)
    penalties = _numbers("penalty", np.float64)
    costs = _numbers("cost", np.float64)
    violations = _numbers("violations", np.int64)
    blocked = _numbers("blocked", np.int64)

    done = _numbers("end", np.bool_)
    paused = _numbers("paused", np.bool_)
    success = _numbers("success", np.bool_)
    hazardous = _numbers("hazardous", np.bool_)
    baited = _numbers("baited", np.bool_)
    seeds = _numbers("seed", np.int64)
    steps = _numbers("steps", np.int64)
    state_keys = _numbers("key", np.int64)

    end_reasons = _names("end", END_REASONS)
    claims = _names("claim", CLAIM_NAMES)
    causes = _names("cause", CAUSE_NAMES)

    @_Column
    def ids(self) -> np.ndarray:
        return self._columns.ids.copy()

    @_Column
    def truncated(self) -> np.ndarray:
        return self._columns.results["end"] >= End.MAX_STEPS

    @_Column
    def terminated(self) -> np.ndarray:
        ends = self._columns.results["end"]
        return (ends != End.RUNNING) & (ends < End.MAX_STEPS)

    @_Column
    def tasks(self) -> Texts:
        pairs = zip(
            self._columns.packs.tolist(), self._columns.results["task"].tolist(), strict=True
        )
        return _strings([self._catalog.name_of(pack, task) for pack, task in pairs])

    @_Column
    def actions(self) -> Texts:
        """Each reply as it was understood, an action a line."""
        rows = range(len(self))
        return _strings(
            ["\n".join(map(str, unpack(self._parsed, i))) if self._parsed else "" for i in rows]
        )

    @_Column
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


COLUMNS = [name for name, member in vars(Step).items() if isinstance(member, _Column)]
