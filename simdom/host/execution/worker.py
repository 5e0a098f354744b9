"""One thread's machine for one pack, and the memory that it asks for as it goes."""

import secrets
import threading
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from simdom.compiler.image import Image
from simdom.engine.batch import engine
from simdom.engine.codes import Fault
from simdom.engine.drawing.quoting import LARGEST_OUTPUT
from simdom.engine.state import step_state
from simdom.engine.state.image import Site
from simdom.engine.state.machine import Episode, Machine, Region
from simdom.engine.state.memo import MISSING
from simdom.host.execution.block_store import LARGEST_CHUNK, BlockStore
from simdom.host.execution.callbacks import Callbacks
from simdom.host.execution.memory import Memory, Unanswerable

FIRST_WORKSPACE = 1 << 17  # words for each region; untouched ones take no memory
LARGEST_WORKSPACE = 1 << 25
STACK = 1 << 18
POOLED = 1 << 18  # bytes of output from which Arrow's pool is quicker than NumPy
NOT_MEMORY = ("heap", "registers", "places", "built")


@dataclass
class Job:
    """One command over a batch. `columns` are the machine's fields that are the batch's own."""

    command: int
    view: int
    columns: dict[str, np.ndarray]
    source: int = 0
    outputs: list[Any] = field(default_factory=list)
    probed: dict[int, Any] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


class EngineFault(Exception):
    """Its arguments are the batch's row, the Fault and the instruction."""


class Worker:
    def __init__(
        self,
        image: Image,
        blocks: BlockStore,
        callbacks: Callbacks,
        settings: dict[str, np.ndarray],
    ) -> None:
        self.image, self.blocks, self.callbacks = image, blocks, callbacks
        self.failure: BaseException | None = None
        self.bytes_a_row = 2048.0
        self.taken: list[tuple[Job, np.ndarray, int]] = []  # popped, so that no output is kept
        self.kept_for: object = None  # whoever may use the last job's arrays again
        self.tops = np.zeros(len(Region), np.int64)
        records = {
            name: np.zeros(kind.words, np.int64)
            for name, (kind, _) in Machine.fields.items()
            if kind in vars(step_state).values()
        }
        self.batch = step_state.Batch(records["batch"].data, 0)
        self.cursor = step_state.Cursor(records["cursor"].data, 0)
        self.space = step_state.Storage(records["space"].data, 0)
        self.prefetch = step_state.Prefetch(records["prefetch"].data, 0)
        self.interpreter = step_state.Interpreter(records["interpreter"].data, 0)
        self.memo_state = memo = step_state.MemoState(records["memo_state"].data, 0)
        memo.seed, memo.multiplier = secrets.randbits(63), secrets.randbits(63) | 1 << 62 | 1
        site = Site(image.arrays["site"].view(np.int64).data, 0)
        self.remembered = np.zeros(site.memo_words, np.int64)
        self.machine = Machine(
            **{name: array for name, array in image.arrays.items() if name not in NOT_MEMORY},
            **settings,
            registers=image.arrays["registers"].view(np.int64).copy(),
            tops=self.tops,
            **records,
            stack=np.zeros(STACK, np.int64),
            memo=np.zeros(1 << min(site.memo_words.bit_length() - 4, 21), np.int64),
            host=self.reply,
            allocations=blocks.allocations,
        )
        self.resize(FIRST_WORKSPACE)
        self.forget_chunks()

    def forget_chunks(self) -> None:
        self.space.chunk = self.space.offset = self.prefetch.end = 0
        self.machine.chunks = self.known_chunks = self.blocks.chunks[:1]  # type: ignore[assignment]

    def resize(self, words: int) -> None:
        self.size, self.space.workspace_is_largest = words, words >= LARGEST_WORKSPACE
        episode, page, temp, log, drawn_cells = (np.zeros(words, np.int64) for _ in range(5))
        heap = self.image.arrays["heap"].view(np.int64)
        regions = [heap, episode, page, temp, self.remembered, log]
        fields = {
            "words": regions,
            "bytes": regions,
            "episode": episode,
            "tab": episode[Episode.words :],
        }
        for name, value in (fields | {"drawn_cells": drawn_cells}).items():
            setattr(self.machine, name, value)
        self.memory = Memory(regions, self.tops.data)

    def reply(self, question: int, first: int, second: int) -> int:
        self.memo_state.host_answer = self.answer(question, first, second)
        return 0

    def answer(self, question: int, first: int, second: int) -> int:
        """No exception can cross a kernel, so each becomes a fault."""
        self.callbacks.counts[question] += 1
        try:
            read = self.memory.read
            return self.memory.write(self.callbacks.answers[question](read(first), read(second)))
        except Unanswerable as error:
            is_final = self.space.workspace_is_largest and error.args[0] == Fault.WORKSPACE
            return MISSING + (Fault.VALUE_TOO_LARGE if is_final else error.args[0])
        except ZeroDivisionError:
            return MISSING + Fault.DIVISION_BY_ZERO
        except MemoryError as error:
            self.failure = error
        except Exception:
            return MISSING + Fault.BAD_ARGUMENT
        except BaseException as error:
            self.failure = error
        return MISSING + Fault.INTERRUPTED

    def new_output(self, job: Job, at_least: int) -> int:
        batch, cursor = self.batch, self.cursor
        size = int((batch.end_row - batch.row) * self.bytes_a_row * 1.2) + 16384
        size = max(min(size, LARGEST_OUTPUT // 4), at_least)
        output = pa.allocate_buffer(size) if size > POOLED else np.empty(size, np.uint8)
        with job.lock:
            cursor.buffer, cursor.row_start = len(job.outputs), 0
            job.outputs.append(output)
        self.machine.output = np.frombuffer(output, np.uint8) if size > POOLED else output  # type: ignore[assignment]
        return size

    def take(self, job: Job, rows: np.ndarray) -> "Worker":
        """Call it on the thread that will free the output: Arrow's pool reuses only that well."""
        machine, batch, self.kept_for = self.machine, self.batch, None
        for name, column in job.columns.items():
            setattr(machine, name, column)
        machine.rows = rows  # type: ignore[assignment]
        batch.command, batch.view_number, batch.source = job.command, job.view, job.source
        batch.row, batch.end_row, self.callbacks.probed = 0, len(rows), job.probed
        self.taken = [(job, rows, self.new_output(job, 0))]
        return self

    def advance(self) -> int:
        """Run the engine until the job is done, or it needs something. Gives 0 or that fault."""
        if self.known_chunks is not self.blocks.chunks:
            self.machine.chunks = self.known_chunks = self.blocks.chunks  # type: ignore[assignment]
        return engine(self.machine)

    def run(self) -> None:
        taken = self.taken.pop()
        self.finish(self.advance(), *taken)

    def finish(self, fault: int, job: Job, rows: np.ndarray, size: int) -> None:
        """Give the engine what each fault asks for, until the job is done."""
        batch, cursor, space = self.batch, self.cursor, self.space
        first_row = 0
        postponed: list[int] = []
        while True:
            if batch.row > first_row and fault in (0, Fault.OUTPUT):
                self.bytes_a_row = max(
                    cursor.row_start / (batch.row - first_row), self.bytes_a_row * 0.9
                )
            if not fault:
                break
            if fault == Fault.POSTPONED:
                postponed.append(rows[batch.row])
                batch.row += 1
            elif fault == Fault.OUTPUT:
                size, first_row = (
                    self.new_output(job, 2 * size * (batch.row == first_row)),
                    batch.row,
                )
            elif fault == Fault.WORKSPACE:
                self.resize(self.size * 4)
            elif fault == Fault.STORAGE:
                words = min((batch.end_row - batch.row + 64) * space.wanted, LARGEST_CHUNK)
                space.chunk, space.offset = self.blocks.add_chunk(max(words, space.wanted)), 0
            elif fault == Fault.INTERRUPTED:
                failure, self.failure = self.failure or KeyboardInterrupt(), None
                raise failure
            else:
                raise EngineFault(int(rows[batch.row]), fault, self.interpreter.pc - 1)
            fault = self.advance()
        if postponed:
            self.callbacks.comparer.catch_up()
            self.take(job, np.array(postponed)).run()
