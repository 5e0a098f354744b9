"""Stepping one episode a call, as trainers' environments do."""

import numpy as np

from simdom.actions import Parsed
from simdom.engine.codes import Command
from simdom.engine.state.machine import Result
from simdom.host.execution.columns import ROW_BYTES, SingleRow
from simdom.host.execution.worker import Job, Worker


class SingleStepper:
    """Giving a machine new arrays takes longer than a step. So these stay, and a row is copied."""

    def __init__(self, worker: Worker, pack: int, view: int) -> None:
        self._worker, self._pack, self._view = worker, pack, view
        ids, row = np.zeros(1, np.int64), np.zeros(ROW_BYTES // 8, np.int64)
        self._columns = {"ids": ids, "results": row[: Result.words], "views": row[Result.words :]}
        self._ids, self._row = ids.data, row.data
        self._parsed: Parsed | None = None

    def step(self, id: int, parsed: Parsed) -> SingleRow:
        worker = self._worker
        self._ids[0] = id
        if worker.kept_for is self and parsed is self._parsed:
            worker.batch.row = worker.batch.served = worker.cursor.filled = 0
        else:
            self._bind(parsed)
        if fault := worker.advance():
            worker.kept_for = None  # it may need other outputs, which the row then keeps
            worker.finish(fault, *self._taken)
            outputs = self._taken[0].outputs
        else:
            outputs = [self._output[: worker.cursor.top].tobytes()]
        return SingleRow(id, self._pack, self._row.tobytes(), outputs)

    def _bind(self, parsed: Parsed) -> None:
        job = Job(Command.STEP, self._view, self._columns | reply_columns(parsed))
        self._taken = self._worker.take(job, np.zeros(1, np.int64)).taken.pop()
        self._worker.kept_for, self._parsed = self, parsed
        self._output = memoryview(job.outputs[0])


def reply_columns(parsed: Parsed) -> dict[str, np.ndarray]:
    return {"actions": parsed.actions, "action_starts": parsed.starts, "replies": parsed.text}
