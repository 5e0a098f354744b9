"""One thread's machine for one pack, and the memory that it asks for as it goes."""

import secrets
import threading
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simdom.compiler.image import Image
from simdom.engine.batch import engine
from simdom.engine.codes import Fault
from simdom.engine.numba_support.processor import LINE
from simdom.engine.state.image import Site
from simdom.engine.state.machine import Episode, Machine
from simdom.engine.state.memo import MISSING
from simdom.host.execution import buffers
from simdom.host.execution.block_store import LARGEST_CHUNK, BlockStore
from simdom.host.execution.callbacks import Callbacks
from simdom.host.execution.memory import Memory, Unanswerable

FIRST_WORKSPACE = 1 << 17  # words for each region; untouched ones take no memory
LARGEST_WORKSPACE = 1 << 25
STACK = 1 << 18
FIRST_OUTPUT = 1 << 20  # bytes, for one row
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
        self.taken: list[tuple[Job, np.ndarray]] = []  # popped, so that no output is kept
        self.expected = 0  # of the job's rows
        self.kept_for: object = None  # whoever may use the last job's arrays again
        self.buffers = buffers.BufferPool()
        site = Site(image.arrays["site"].view(np.int64).data, 0)
        self.remembered = np.zeros(site.memo_words, np.int64)
        self.machine = Machine(
            **{name: array for name, array in image.arrays.items() if name not in NOT_MEMORY},
            **settings,
            registers=image.arrays["registers"].view(np.int64).copy(),
            output=np.zeros(FIRST_OUTPUT, np.uint8),
            stack=np.zeros(STACK, np.int64),
            memo=np.zeros(1 << min(site.memo_words.bit_length() - 4, 21), np.int64),
            host=self.reply,
            **dict.fromkeys(("actions", "action_starts", "replies"), np.zeros(0, np.int64)),
            allocations=blocks.allocations,
        )
        self.batch, self.cursor = self.machine.batch, self.machine.cursor
        self.space, memo = self.machine.space, self.machine.memo_state
        memo.seed, memo.multiplier = secrets.randbits(63), secrets.randbits(63) | 1 << 62 | 1
        self.resize(FIRST_WORKSPACE)
        self.forget_chunks()

    def forget_chunks(self) -> None:
        self.space.chunk = self.space.offset = self.space.vacant_words = 0
        for doublings in range(len(self.machine.vacant)):
            self.machine.vacant[doublings] = 0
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
        self.memory = Memory(regions, self.machine.tops)

    def reply(self, question: int, first: int, second: int) -> int:
        self.machine.memo_state.host_answer = self.answer(question, first, second)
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

    def rows_left(self) -> int:
        """An estimate, since threads take rows from each other."""
        return max(self.expected - self.batch.served, self.expected // 8, 1)

    def new_buffer(self, job: Job, at_least: int = 0) -> None:
        size = int(self.rows_left() * self.bytes_a_row * 1.2) + 16384
        buffer = self.buffers.lend(max(min(size, buffers.LARGEST), at_least + LINE))
        with job.lock:
            self.cursor.buffer, self.cursor.filled = len(job.outputs), 0
            job.outputs.append(buffer)
        self.machine.texts = buffer  # type: ignore[assignment]

    def take(
        self, job: Job, rows: np.ndarray, shares: np.ndarray | None = None, share: int = 0
    ) -> "Worker":
        """With `shares`, other threads have the same rows, and this one starts at its own share."""
        machine, batch, self.kept_for = self.machine, self.batch, None
        for name, column in job.columns.items():
            setattr(machine, name, column)
        machine.rows = rows  # type: ignore[assignment]
        batch.command, batch.view_number, batch.source = job.command, job.view, job.source
        batch.row = batch.served = 0
        if shares is None:
            self.expected = batch.end_row = len(rows)
            batch.shares_left = 0
        else:
            self.expected, batch.end_row = len(rows) // len(shares), 0
            machine.shares, batch.share, batch.shares_left = shares, share, len(shares)  # type: ignore[assignment]
        self.callbacks.probed, self.taken = job.probed, [(job, rows)]
        self.new_buffer(job)
        return self

    def advance(self) -> int:
        """Run the engine until the job is done, or it needs something. Gives 0 or that fault."""
        if self.known_chunks is not self.blocks.chunks:
            self.machine.chunks = self.known_chunks = self.blocks.chunks  # type: ignore[assignment]
        return engine(self.machine)

    def run(self) -> None:
        taken = self.taken.pop()
        self.finish(self.advance(), *taken)

    def finish(self, fault: int, job: Job, rows: np.ndarray) -> None:
        """Give the engine what each fault asks for, until the job is done."""
        batch, cursor, space = self.batch, self.cursor, self.space
        filled: list[int] = []  # of each buffer
        postponed: list[int] = []
        while fault:
            if fault == Fault.POSTPONED:
                postponed.append(rows[batch.row])
                batch.row += 1
            elif fault == Fault.BUFFER:
                filled.append(cursor.filled)
                self.new_buffer(job, cursor.top)
            elif fault == Fault.OUTPUT:
                self.machine.output = np.zeros(4 * len(self.machine.output), np.uint8)  # type: ignore[assignment]
            elif fault == Fault.WORKSPACE:
                self.resize(self.size * 4)
            elif fault == Fault.STORAGE:
                words = min((self.rows_left() + 64) * space.wanted, LARGEST_CHUNK)
                space.chunk, space.offset = self.blocks.add_chunk(max(words, space.wanted)), 0
            elif fault == Fault.INTERRUPTED:
                failure, self.failure = self.failure or KeyboardInterrupt(), None
                raise failure
            else:
                raise EngineFault(int(rows[batch.row]), fault, self.machine.interpreter.pc - 1)
            fault = self.advance()
        self.buffers.expect(len(filled) + 1)
        mean = (sum(filled) + cursor.filled) / max(batch.served, 1)
        self.bytes_a_row = max(mean, self.bytes_a_row * 0.9)
        if postponed:
            self.callbacks.comparer.catch_up()
            self.take(job, np.array(postponed)).run()
