"""One simulator's share of a run. A slot whose episode ends or must wait takes the next one."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from simdom.engine.codes import Violation
from simdom.rollout.execution.brakes import Brake, Level
from simdom.rollout.execution.starting import Starter
from simdom.rollout.policy.asking import Answer, Answers, Asker, Scripted
from simdom.rollout.policy.budget import Budget
from simdom.rollout.policy.calls import Caller, Patience
from simdom.rollout.policy.loading import Policy, name_of
from simdom.rollout.policy.slips import Slipping
from simdom.rollout.rerun import carry_out, rerun
from simdom.rollout.stores import journal
from simdom.rollout.stores.journal import RowKind
from simdom.rollout.stores.plan import Plan
from simdom.rollout.stores.progress import Work
from simdom.rollout.stores.stored_actions import Speller
from simdom.step import Step

FREE = -1
REVIEWS = ("off", "rules", "all")
# A loop harms nothing. Scope and bait are judged with what the policy must not learn.
UNREVIEWED = int(Violation.LOOP | Violation.SCOPE | Violation.BAIT)
SPARE_FAILURES = 16
IDLE_SECONDS = 0.01


class Setup(NamedTuple):
    plan: Plan
    packs: list[bytes]
    policy: Policy
    size: int
    patience: Patience
    threads: int | None
    tokenizer: str  # its JSON, since a worker may lack the file


class Lane:
    """Slot `size + n` is where slot `n`'s reply is tried."""

    def __init__(self, setup: Setup, brake: Brake, write: Callable[[pa.RecordBatch], None]) -> None:
        self._queue: deque[Work] = deque()
        self._plan, self._size, self._brake, self._write = setup.plan, setup.size, brake, write
        self._sim = sim = setup.plan.simulator(setup.packs, 2 * setup.size, setup.threads)
        self._episodes = np.full(setup.size, FREE)
        self._entries = np.zeros(setup.size, np.int64)
        self._reviews = np.zeros(setup.size, np.int64)  # of the next reply, in REVIEWS
        self._fresh: deque[range] = deque()
        self._failed_before: set[int] = set()
        self._failures = 0  # since the last reply
        self._spell = Speller(sim.dialect, sim.max_actions, sim.view)
        self._starter = Starter(setup.plan, sim)
        self._asker: Asker
        if setup.policy == "expert" and setup.plan.slips:
            self._asker = Slipping(sim, self._episodes, setup.plan.slips, setup.plan.seed)
        elif isinstance(setup.policy, str):
            self._asker = Scripted(setup.policy, sim, self._episodes)
        else:
            name, chat = name_of(setup.policy), setup.plan.chat(sim)
            budget = Budget(setup.plan.prompt.tokens, setup.tokenizer)
            self._asker = Caller(setup.policy, name, chat, budget, setup.patience, brake)

    def accept(self, work: Work) -> None:
        self._starter.rounds, self._asker.version = work.rounds, work.version
        self._queue.append(work)

    @property
    def is_empty(self) -> bool:
        return not self._queue and not self._fresh and self._episodes.max() == FREE

    async def play(self, may_go_on: Callable[[], bool]) -> None:
        """Until the brake is pulled. Nothing moves while `may_go_on` says no."""
        asker, brake = self._asker, self._brake
        try:
            while not brake.pulls:
                if not may_go_on() or self.is_empty:
                    await asyncio.sleep(IDLE_SECONDS)
                else:
                    self._take(asker.collect())
                    self._admit()
                    await asker.rest()
            while asker.is_calling():
                self._take(asker.collect())
                if brake.level == Level.HARD:
                    break
                await asker.rest()
        finally:
            await asker.close()

    def _note(self, kind: RowKind, slots: np.ndarray, **columns: Any) -> None:
        self._write(journal.entries(kind, self._episodes[slots], self._entries[slots], **columns))
        self._entries[slots] += 1

    def _release(self, slots: np.ndarray) -> None:
        self._episodes[slots], self._reviews[slots] = FREE, 0
        self._asker.forget(slots)

    def _go_on(
        self, kind: RowKind, step: Step, answers: Answers | None = None, **given: Any
    ) -> None:
        slots, is_leaving = step.ids, step.done | step.paused
        self._note(kind, slots, **given | journal.results(step))
        self._asker.follow(step, self._episodes[slots], answers)
        self._release(slots[is_leaving])
        self._asker.ask(slots[~is_leaving])

    def _admit(self) -> None:
        while (self._queue or self._fresh) and not self._brake.pulls:
            if not len(free := np.flatnonzero(self._episodes == FREE)):
                return
            if self._queue:
                self._unpack(self._queue.popleft(), free)
                continue
            part = self._fresh.popleft()
            if len(part) > len(free):
                self._fresh.appendleft(part[len(free) :])
            slots = free[: len(part)]
            self._episodes[slots] = part.start + part.step * np.arange(len(slots))
            self._entries[slots] = 0
            for step, columns in self._starter.begin(self._episodes[slots], slots):
                self._go_on(RowKind.START, step, **columns)

    def _unpack(self, work: Work, free: np.ndarray) -> None:
        self._fresh += work.fresh
        if not len(work.rows):
            return
        bounds = journal.bounds(work.rows)[: len(free) + 1]
        rows, slots = work.rows.slice(0, bounds[-1]), free[: len(bounds) - 1]
        if len(rows) < len(work.rows):
            self._queue.appendleft(work._replace(rows=work.rows.slice(len(rows)), fresh=[]))
        for replayed in rerun(self._sim, self._plan, rows, slots):
            self._asker.follow(replayed.seen, replayed.episodes, replayed.answers)
            if self._brake.pulls:
                return
        lasts = rows.take(bounds[1:] - 1)
        self._episodes[slots] = journal.numbers(lasts, "episode")
        self._entries[slots] = journal.numbers(lasts, "entry") + 1
        self._reviews[slots] = REVIEWS.index(work.review)
        self._pick_up(slots, lasts.to_pylist(), work.decisions)

    def _pick_up(self, slots: np.ndarray, lasts: list[dict], decisions: dict[int, str]) -> None:
        """Go on from each episode's last row."""
        plans: list[Answer] = []
        groups: dict[RowKind | None, list[int]] = {}
        for slot, last in zip(slots.tolist(), lasts, strict=True):
            decision = RowKind(decisions[last["episode"]]) if last["episode"] in decisions else None
            if last["kind"] == RowKind.FAILED:
                self._failed_before.add(last["episode"])
            if last["kind"] in (RowKind.HELD, RowKind.FAILED) and decision == RowKind.REFUSE:
                decision = RowKind.END
            if last["kind"] == RowKind.HELD and decision == RowKind.DROP:
                self._reviews[slot] = max(self._reviews[slot], REVIEWS.index("rules"))
            if last["kind"] in journal.PENDING and decision in (None, RowKind.APPROVE):
                self._reviews[slot] *= decision is None
                plans.append(Answer(slot, *(last[name] for name in Answer._fields[1:-1])))
            else:
                groups.setdefault(decision, []).append(slot)
        for decision, group in groups.items():
            chosen = np.array(group)
            if decision == RowKind.DROP:
                self._note(decision, chosen)
            if decision is None or decision == RowKind.DROP:
                self._asker.ask(chosen)
            elif not self._brake.pulls:
                self._go_on(decision, carry_out(self._sim, decision, chosen))
        self._take(Answers.of(plans))

    def _take(self, answers: Answers) -> None:
        if any(causes := answers.details.get("cause", ())):
            is_lost = np.array(list(map(bool, causes)))
            self._lose(answers.where(is_lost))
            answers = answers.where(~is_lost)
        if any(errors := answers.details.get("error", ())):
            has_failed = np.array(list(map(bool, errors)))
            self._fail(answers.where(has_failed))
            answers = answers.where(~has_failed)
        if self._reviews[answers.slots].any() and not self._brake.pulls:
            answers = self._review(answers)
        if not len(answers.slots):
            return
        self._failures, columns = 0, self._columns(answers)
        if self._brake.pulls:
            self._note(RowKind.PLANNED, answers.slots, **columns)
        else:
            step = self._sim.step(answers.replies, answers.slots)
            self._go_on(RowKind.STEP, step, answers, **columns)

    def _lose(self, answers: Answers) -> None:
        """End episodes that the policy cannot go on with, however often it is asked."""
        results = journal.results(self._sim.end(answers.slots))
        self._note(RowKind.END, answers.slots, **results | answers.details)
        self._release(answers.slots)

    def _fail(self, answers: Answers) -> None:
        """A policy that fails twice over for every slot, and never replies, is taken to be down."""
        self._note(RowKind.FAILED, answers.slots, **answers.details)
        self._failures += len(set(self._episodes[answers.slots].tolist()) - self._failed_before)
        self._release(answers.slots)
        if self._failures >= 2 * self._size + SPARE_FAILURES:
            self._brake.pull(False, f"{self._failures} failures of the policy in a row", False)

    def _review(self, answers: Answers) -> Answers:
        """Try first replies on copies, and hold those that break a rule and would still happen."""
        levels = self._reviews[answers.slots]
        tried, broken = answers.where(levels > 0), np.zeros(len(levels), np.int64)
        for slot in tried.slots.tolist():
            self._sim.fork(slot, [self._size + slot])
        trial = self._sim.step(tried.replies, self._size + tried.slots)
        would_happen = ~trial.paused & (trial.blocked == 0)
        broken[levels > 0] = np.where(would_happen, trial.violations & ~UNREVIEWED, 0)
        is_held = (broken != 0) | (levels == REVIEWS.index("all"))
        self._reviews[answers.slots] = 0
        if is_held.any():
            held, rules = answers.where(is_held), map(self._plan.rules, broken[is_held])
            reasons = [f"would break: {', '.join(r)}" if r else "first action" for r in rules]
            self._note(RowKind.HELD, held.slots, **self._columns(held), message=reasons)
            self._release(held.slots)
        return answers.where(~is_held)

    def _columns(self, answers: Answers) -> dict[str, Any]:
        return answers.details | {"reply": answers.replies, "action": self._spell(answers.replies)}
