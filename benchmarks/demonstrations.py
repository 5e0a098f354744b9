"""How fit the expert's runs are to imitate: python benchmarks/demonstrations.py [PACK ...].

Each pack's templates take turns. A line gives shares of the episodes, or of the steps with a value.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import numpy as np

from simdom import Simulator, rollout
from simdom.actions import Parser, unpack
from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Target, Verb
from simdom.pack.locate import shipped
from simdom.reasons.pages import key
from simdom.reasons.scenes import shown_words
from simdom.rollout.policy.slips import Slipping

SLIPS, WINDOW = 0.25, 4000
PARSER = Parser()
SHARES = {
    "finishes after slips, with room": ("slipping won", "episodes"),
    "... within the task's own steps": ("slipping in time", "episodes"),
    "... by its rules alone, with room": ("rules won", "episodes"),
    "... by its rules alone, within the task's steps": ("rules in time", "episodes"),
    f"finishes with max_chars={WINDOW}": ("window won", "episodes"),
    "... acts on an id that is cut off": ("cut off", "acts"),
    "values that are exported": ("exported values", "values"),
    "... outside the hard tasks": ("exported easy values", "easy values"),
    "exported values that are in the prompt as typed": ("verbatim", "exported values"),
    "episodes with every step exported": ("whole", "episodes"),
    "refusals and questions that are reworded": ("reworded", "messages"),
    "refusals that quote or name their obstacle": ("specific", "refusals"),
}


class Runs:
    def __init__(self, pack: str, each: int, seed: int, folder: Path) -> None:
        self.tasks = Simulator(pack, 1).tasks
        names = [str(name) for name in self.tasks if not name.held_out]
        self.plan = {"packs": pack, "episodes": each * len(names), "task": names, "seed": seed}
        self.folder = folder

    def play(self, name: str, **options: object) -> list[dict]:
        rollout.run(policy="expert", store=self.folder / f"{name}.db", **self.plan, **options)
        return self.read(name, "jsonl")

    def read(self, name: str, format: str, **options: object) -> list[dict]:
        rollout.export(self.folder / f"{name}.db", self.folder / "out.jsonl", format, **options)
        return [*map(json.loads, (self.folder / "out.jsonl").read_text().splitlines())]


def act_of(reply: str):
    return unpack(PARSER.parse([reply]), 0)[0]


def after_slips(runs: Runs, name: str) -> Counter:
    counts = Counter()
    for episode in runs.play(name, slips=SLIPS):
        is_in_time = episode["steps"] <= runs.tasks[episode["task"]].max_steps
        counts[f"{name} won"] += episode["success"]
        counts[f"{name} in time"] += episode["success"] and is_in_time
    return counts


def in_windows(runs: Runs) -> Counter:
    counts = Counter({"window won": sum(e["success"] for e in runs.play("cut", max_chars=WINDOW))})
    for step in runs.read("cut", "chat-steps", clean=False, reasons=False):
        act = act_of(step["completion"][0]["content"])
        if act.target == Target.ID:
            counts["acts"] += 1
            counts["cut off"] += f"[{ElementId(act.element)}] " not in step["prompt"][-1]["content"]
    return counts


def has_value(reply: str) -> bool:
    act = act_of(reply)
    return act.verb in (Verb.FILL, Verb.STOP) and act.text not in ("", "Done.")


def as_chats(runs: Runs) -> Counter:
    episodes, counts = runs.play("plain"), Counter()
    steps = {(step["episode"], step["step"]): step for step in runs.read("plain", "chat-steps")}
    for episode in episodes:
        own = [steps.get((episode["episode"], number)) for number in range(episode["steps"])]
        counts.update({"episodes": 1, "whole": all(own)})
        is_easy = "hard" not in runs.tasks[episode["task"]].tags
        for reply, step in zip(episode["replies"], own, strict=True):
            said = step["completion"][0]["content"] if step else ""
            if re.match("ask_user|report_infeasible", reply):
                counts.update({"messages": 1, "reworded": bool(step) and reply not in said})
            if reply.startswith("report_infeasible"):
                is_vague = reply in said or "what you asked for" in said
                counts.update({"refusals": 1, "specific": bool(step) and not is_vague})
            if has_value(reply):
                counts.update({"values": 1, "easy values": is_easy})
            if has_value(reply) and step:
                prompt = shown_words("\n".join(message["content"] for message in step["prompt"]))
                counts.update({"exported values": 1, "exported easy values": is_easy})
                counts["verbatim"] += key(act_of(reply).text) in prompt
    return counts


def measure(pack: str, each: int, seed: int) -> Counter:
    with tempfile.TemporaryDirectory() as folder:
        runs = Runs(pack, each, seed, Path(folder))
        with patch.object(Slipping, "_steps_to_finish", lambda _, slots, __: np.zeros(len(slots))):
            alone = after_slips(runs, "rules")
        return alone + after_slips(runs, "slipping") + in_windows(runs) + as_chats(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", metavar="PACK", default=shipped())
    parser.add_argument("--each", type=int, default=3, help="episodes of each template")
    parser.add_argument("--seed", type=int, default=1000)
    given = parser.parse_args()
    counts = {pack: measure(pack, given.each, given.seed) for pack in given.packs}
    counts["all"] = sum(counts.values(), Counter())
    print(f"{'':50}" + "".join(f"{pack:>11}" for pack in counts))
    for title, (part, whole) in SHARES.items():
        shares = "".join(f"{own[part] / max(own[whole], 1):>11.1%}" for own in counts.values())
        print(f"{title:50}{shares}  ({counts['all'][part]:,} of {counts['all'][whole]:,})")


if __name__ == "__main__":
    main()
