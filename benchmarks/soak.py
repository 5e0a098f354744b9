"""Random play that watches memory and the invariants: python benchmarks/soak.py [STEPS] [PACK...]

Replies use a control on the page, leave the page, are garbage, or are the expert's. Episodes are
forked, cut short, and restored from snapshots along the way. Each fault is reported once.
"""

import mmap
import sys
import time
from collections import Counter
from pathlib import Path

import numba
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

import simdom
from simdom.engine.state.image import Milestone, Task
from simdom.testing.inside import Inside

EPISODES = 2048
ROUNDS = 41  # that a pack plays in its turn: one more than most tasks allow
GUIDED = 128  # episodes that the expert plays for two rounds in three, so that they get far
SAMPLED = 8
SETTLED = 20_000_000  # steps; a shorter soak ends before the memos have filled
MOST_GROWTH = 1.05  # of resident memory, over the second half

TYPED = (
    "lamp",
    "2",
    "-1",
    "99999999999999999999",
    "ada@mail.example",
    "2026-03-09",
    "小林 <b>&",
    "",
)
CLICKS = ["click('@')"] * 14 + ["hover('@')", "press('@', 'Enter')"]
FILLS = [f"fill('@', {text!r})" for text in TYPED] + ["press('@', 'Enter')"] * 3
CHOICES = ["press('@', 'ArrowDown')", "press('@', 'End')", "click('@')", "fill('@', 'a')"]
MOVES = ["go_back()"] * 6 + ["go_forward()", "new_tab()", "tab_close()", "tab_focus(0)", "noop()"]
MOVES += ["goto('/')"] * 4 + ["goto('/x/../%ff?page=-1')", "goto('https://other.example/')"]
MOVES += ["scroll(0, 400)", "send_msg_to_user('12')", "report_infeasible('No.')"]
GARBAGE = ["", "click(", "{[" * 40, "fill('@')", "click('9@9')", "\u202e\x1b[2J", '{"action": @}']
KINDS = [CLICKS, FILLS, CHOICES, MOVES, GARBAGE]
CLICK, FILL, CHOOSE, MOVE, GARBLE = range(len(KINDS))
ROLES = {  # by how they start
    **dict.fromkeys(("link", "butt", "chec", "radi", "tab ", "menu", "swit", "Disc"), CLICK),
    **dict.fromkeys(("text", "searchb", "spin"), FILL),
    **dict.fromkeys(("comb", "slid"), CHOOSE),
}
STARTS = np.array(
    [[*role.encode().ljust(7, b"\0"), kind] for role, kind in ROLES.items()], np.uint8
)
FORMS = [form.partition("@") for kind in KINDS for form in kind]
HEADS, TAILS = (pa.array([form[part] for form in FORMS]) for part in (0, 2))
TAKES_ID = np.array([bool(form[1]) for form in FORMS])
COUNTS = np.array([len(kind) for kind in KINDS])
FIRSTS = np.cumsum(COUNTS) - COUNTS
OPEN, CLOSE, ZERO = b"[]0"


@numba.njit
def kind_at(text: np.ndarray, at: int) -> int:
    """The kind of reply for the role that starts here."""
    for role in range(len(STARTS)):
        same = 0
        while same < 7 and STARTS[role, same] == text[at + same]:
            same += 1
        if same == 7 or not STARTS[role, same]:
            return STARTS[role, 7]
    return MOVE


@numba.njit
def find_controls(
    text: np.ndarray, buffer: int, views: np.ndarray, dice: np.ndarray, found: np.ndarray
) -> None:
    """For each page in this buffer: the kind and id of the first control after a random place."""
    for row in range(len(views)):
        size, start = views[row, 0] - 9, views[row, 3]
        if size <= 4 or views[row, 2] != buffer:
            continue
        at, element = int(dice[row] * size), -1
        for _ in range(size):
            at = at + 1 if at + 1 < size else 0
            byte = text[start + at]
            if byte == OPEN:
                element = 0
            elif element >= 0:
                kind = kind_at(text, start + at + 2) if byte == CLOSE else MOVE
                if kind != MOVE:
                    found[row, 0], found[row, 1] = kind, element
                    break
                element = element * 10 + byte - ZERO if ZERO <= byte <= ZERO + 9 else -1


def aim(step: simdom.Step, dice: np.random.Generator) -> np.ndarray:
    """A kind of reply and an element for each row, read straight from Arrow's string views."""
    _, views, *buffers = step.observations.arrow.buffers()
    places = np.frombuffer(views, np.int32).reshape(-1, 4)
    found, where = np.tile([MOVE, 0], (len(step), 1)), dice.random(len(step))
    for number, buffer in enumerate(buffers):
        find_controls(np.frombuffer(buffer, np.uint8), number, places, where, found)
    return found


class Soak:
    """One pack's episodes, and what each has earned."""

    def __init__(self, pack: str) -> None:
        self.sim = simdom.Simulator(pack, EPISODES, threads=1)
        self.inside, self.dice = Inside(self.sim), np.random.default_rng(0)
        self.counts: Counter[str] = Counter()
        self.faults: set[str] = set()
        self.rounds = 0
        image, rewards = self.inside.image, self.inside.site.rewards
        paid = image.arrays["milestones"].view(Milestone.dtype)["reward"]
        self.worth = {
            f"{image.name}/{info.name}": rewards.success
            + paid[task["first_milestone"] : task["end_milestone"]].sum()
            for info, task in zip(image.tasks, image.arrays["tasks"].view(Task.dtype), strict=True)
        }
        self.cap = np.inf if rewards.penalty_cap is None else rewards.penalty_cap
        self.room = np.zeros((EPISODES, 2))  # what each may still be paid, and charged
        self.aims = np.zeros((EPISODES, 2), np.int64)
        self.reset(np.arange(EPISODES))

    def require(self, holds: np.ndarray, ids: np.ndarray, otherwise: str) -> None:
        if not holds.all() and otherwise not in self.faults:
            self.faults.add(otherwise)
            step = self.sim.look(id := ids[holds.argmin()])
            kept = Path(f"soak-{self.inside.image.name}-{len(self.faults)}.snapshot")
            kept.write_bytes(self.sim.snapshot(id))
            print(f"{step.tasks[0]}, seed {step.seeds[0]}: {otherwise}. It is saved in {kept}.")

    def see(self, step: simdom.Step) -> None:
        if self.inside.has_faults(step):
            faults = np.array(list(step.faults))
            self.require(faults != (fault := max(faults)), step.ids, fault)
        self.aims[step.ids] = aim(step, self.dice)

    def reset(self, ids: np.ndarray) -> None:
        step = self.sim.reset(self.dice.integers(0, 2**31, len(ids)), ids=ids)
        self.room[ids] = [(self.worth[task], self.cap) for task in step.tasks]
        self.counts["resets"] += len(ids)
        self.see(step)

    def replies(self) -> tuple[pa.Array, np.ndarray]:
        """With the mask of those that are aimed at a control."""
        luck, pick = self.dice.random((2, EPISODES))
        kinds = np.where(luck < 0.03, GARBLE, np.where(luck < 0.1, MOVE, self.aims[:, 0]))
        forms = FIRSTS[kinds] + (pick * COUNTS[kinds]).astype(np.int64)
        ids = pa.array(self.aims[:, 1], mask=~TAKES_ID[forms]).cast(pa.string()).fill_null("")
        replies = pc.binary_join_element_wise(HEADS.take(forms), ids, TAILS.take(forms), "")
        if self.rounds % 3:
            advice = pa.array(self.sim.expert(np.arange(GUIDED)))
            replies, kinds[:GUIDED] = pa.concat_arrays([advice, replies[GUIDED:]]), MOVE
        return replies, kinds < MOVE

    def account(self, step: simdom.Step) -> None:
        ids = step.ids
        self.see(step)
        self.room[ids] -= np.stack([step.outcomes.clip(0) + step.milestones, step.penalties], 1)
        is_bounded = np.isfinite(step.rewards) & (self.room[ids].min(1) > -1e-9)
        self.require(is_bounded, ids, "it earned more than its task is worth, or paid over the cap")

    def check_invariants(self, ids: np.ndarray) -> None:
        broken = np.array(self.inside.broken_invariants(ids))
        if broken.any():
            _, message, place = self.inside.explain(int(broken[broken != 0][0]))
            self.require(broken == 0, ids, f"{place}: {message}")

    def play_round(self) -> None:
        sim, self.rounds = self.sim, self.rounds + 1
        replies, aimed = self.replies()
        watched = self.sample()
        tables = self.inside.words("digest", watched)
        step = sim.step(replies)
        self.account(step)
        is_taken = pc.binary_length(step.errors.arrow.cast(pa.string())).to_numpy() == 0
        is_kept = np.equal(tables, self.inside.words("digest", watched))
        self.require(is_taken[watched] | is_kept, watched, "a refused reply changed the data")
        self.counts.update(
            steps=EPISODES, hits=int((aimed & is_taken).sum()), successes=int(step.success.sum())
        )
        is_over = step.done.copy()
        if step.paused.any():
            step = sim.decide(np.flatnonzero(step.paused), approve=bool(self.rounds % 2))
            self.account(step)
            is_over[step.ids] = step.done
        if is_over.any():
            self.check_invariants(np.flatnonzero(is_over))
            self.reset(np.flatnonzero(is_over))
        if self.rounds % 4 == 0:
            source, targets = self.dice.integers(GUIDED), self.sample()
            self.see(sim.fork(source, targets))
            self.room[targets] = self.room[source]
            self.counts["forks"] += SAMPLED

    def sample(self) -> np.ndarray:
        return self.dice.choice(EPISODES, SAMPLED, replace=False)

    def play_turn(self) -> None:
        sim, ids = self.sim, self.sample()
        first = sim.look(ids)
        pages = np.array(list(first.observations))
        for _ in range(ROUNDS):
            self.play_round()
        self.require(pages == np.array(list(first.observations)), ids, "an earlier Step changed")
        self.check_invariants(ids)
        sim.end(ids[:2])
        before, after = sim.look(ids), sim.restore(sim.snapshot(ids))
        is_same = np.array(list(before.observations)) == np.array(list(after.observations))
        is_same &= before.state_keys == after.state_keys
        self.require(is_same, ids, "its snapshot restores to another state")
        self.reset(ids[:2])
        self.counts["restores"] += SAMPLED


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 1e6


def main(steps: int, packs: list[str]) -> None:
    soaks = [Soak(pack) for pack in packs]
    seconds, memory, done = np.zeros(len(soaks)), [], 0
    while done < steps:
        for number, soak in enumerate(soaks):
            began = time.process_time()
            soak.play_turn()
            seconds[number] += time.process_time() - began
        done = sum(soak.counts["steps"] for soak in soaks)
        memory.append(resident_mb())
        print(f"{done:,} steps, {seconds.sum():.0f} CPU s, {memory[-1]:.0f} MB", flush=True)
    for pack, soak, spent in zip(packs, soaks, seconds, strict=True):
        counts = soak.counts
        rest = (f"{counts[name]:,} {name}" for name in ("resets", "successes", "forks", "restores"))
        print(
            f"{pack}: {spent / counts['steps'] * 1e6:.1f} µs a step; "
            f"{counts['hits'] / counts['steps']:.0%} used a random control; {', '.join(rest)}"
        )
    growth = max(memory) / max(memory[: len(memory) // 2 + 1])
    print(f"Resident memory grew {growth - 1:.1%} over the second half.")
    if faults := sum(len(soak.faults) for soak in soaks):
        sys.exit(f"Faults: {faults}.")
    print("No invariant broke.")
    if steps >= SETTLED and growth > MOST_GROWTH:
        sys.exit("Memory is not flat.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000, sys.argv[2:] or list(simdom.packs()))
