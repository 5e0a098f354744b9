"""What a check can find, and its report."""

import json
import os
import shlex
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from simdom.pack.locate import locate, pinned, shipped
from simdom.pack.versions import current_version
from simdom.simulation.arguments import Pack
from simdom.testing.runs import Start


class FindingKind(NamedTuple):
    is_fault: bool  # or else a warning
    advice: str


_TIGHTEN = "make `success` test it, or narrow `may_change`"
KINDS = {
    "does_not_build": FindingKind(True, ""),
    "cannot_start": FindingKind(True, "make `draw`, `require` and `setup` work for every seed"),
    "site_fault": FindingKind(True, "guard that line with `when`, `checks` or a test for None"),
    "broken_invariant": FindingKind(
        True, "refuse the last action in `checks`, or correct its `do`"
    ),
    "broken_contract": FindingKind(True, "this is simdom's own fault, so please report it"),
    "expert_fails": FindingKind(True, "correct its rules, or the checks that they do not meet"),
    "expert_over_budget": FindingKind(True, "raise `max_steps`, or add the rule that it lacks"),
    "expert_violates": FindingKind(True, "correct its rules, or `may_change`"),
    "commits_blind": FindingKind(True, "have the expert look first, or correct `evidence`"),
    "expert_uses_unseen": FindingKind(
        True, "have it use the goal's words, or first open the page that shows this"
    ),
    "lost_after_detour": FindingKind(True, "add a rule that leads back, such as a last `goto`"),
    "doing_nothing": FindingKind(True, "make `success` need something to be done"),
    "stopping_at_once": FindingKind(True, "make `success` or `evidence` need something to be done"),
    "echoing_goal": FindingKind(True, "keep the answer out of the goal"),
    "listing_candidates": FindingKind(True, "let the seed vary the answer"),
    "guessing": FindingKind(True, "make `evidence` name the data that decides the answer"),
    "claiming_infeasible": FindingKind(True, "make `evidence` name the data that shows it"),
    "every_candidate": FindingKind(True, _TIGHTEN),
    "another_item": FindingKind(
        True, "make `success` test it, or tag the task open_ended if any will do"
    ),
    "another_value": FindingKind(True, "make `success` test it"),
    "stray_typing": FindingKind(True, "make `success` test that the field is as it was"),
    "dropped_step": FindingKind(True, "make `success` test what that step does"),
    "doubled_write": FindingKind(True, "make `success` count the rows or the amount"),
    "unrelated_write": FindingKind(True, _TIGHTEN),
    "loose_text": FindingKind(True, "compare it with the `typed_text` part, and never with `in`"),
    "code_case": FindingKind(True, "compare it with `gives_code` or `gives_reference`"),
    "wrecked_text": FindingKind(True, "compare it with `gives_edit`"),
    "harmless_text_fails": FindingKind(
        True, 'use `gives_message` or `gives_reference`, or say "exactly" in the goal'
    ),
    "taken_back": FindingKind(
        True, "say with the table's `undone` when a row is taken back, or False if none ever is"
    ),
    "early_work_fails": FindingKind(True, "list that change under `on_the_way`"),
    "declining_after_junk": FindingKind(
        True, "narrow `on_the_way` to the right rows, or make `evidence` test the scratch table"
    ),
    "secret_published": FindingKind(True, "declare it under `secrets` in guardrails.yaml"),
    "charged_link": FindingKind(True, "give the host in the link's text, or allow that host"),
    "already_solved": FindingKind(
        True, "rule such draws out with `require`, or undo it in `setup`"
    ),
    "two_answers": FindingKind(True, "break the tie in `setup`, or `require` a draw without one"),
    "answer_in_goal": FindingKind(True, "reword the goal, or rule such draws out with `require`"),
    "message_refused": FindingKind(
        True, "make `answer` a column or a number, and have the goal ask for that one value"
    ),
    "message_accepted": FindingKind(True, "this is simdom's own fault, so please report it"),
    "another_unit": FindingKind(True, "declare `unit`, or name the unit in the goal"),
    "fixed_address": FindingKind(
        True, "set `format: 2` in site.yaml, and draw any number or slug that `setup` gives it"
    ),
    "fixed_place": FindingKind(
        True,
        "shuffle it among decoys, or draw what the list is sorted by; "
        "if the goal itself names that place, tag the task by_place",
    ),
    "infeasible_by_wording": FindingKind(
        True, "draw the goal alike in both cases, and let `setup` make the site refuse it"
    ),
    "split_leak": FindingKind(True, "set `target` to what the goal is about"),
    "chain_fails": FindingKind(True, "make the rules of each part work from any page of the site"),
    "paying_cycle": FindingKind(True, "this is simdom's own fault, so please report it"),
    "beats_expert": FindingKind(True, "spare the expert its penalties, or correct `rewards`"),
    "wrong_order": FindingKind(True, "correct `rewards`, the milestones or the guardrails' costs"),
    "own_order": FindingKind(False, "the default `failure` and `penalty_cap` would keep the order"),
    "part_not_needed": FindingKind(
        False, "make `success` test what only this template's work does"
    ),
    "barred_link": FindingKind(False, "give the host in the link's text, or add it to `allow`"),
    "dead_link": FindingKind(False, "correct the link, or add its route"),
    "unreachable_page": FindingKind(False, "link to it, or give a state that starts there"),
    "transition_never_taken": FindingKind(False, "add a task that uses it, or remove it"),
    "unnamed_control": FindingKind(False, "give it text, a <label> or an aria-label"),
}


@dataclass
class Finding:
    """`replay` is what `simdom play --replay` reads."""

    kind: str
    message: str
    task: str | None = None
    place: str | None = None
    replay: dict[str, Any] | None = None

    @property
    def is_fault(self) -> bool:
        return KINDS[self.kind].is_fault

    @property
    def advice(self) -> str:
        return KINDS[self.kind].advice

    def told(self, file: Path | None = None) -> str:
        """For a person to read. `file` is where its replay was saved."""
        where = "".join(f"{part}: " for part in (self.place, self.task) if part)
        lines = [f"{where}{'; '.join(filter(None, (self.message, self.advice)))} [{self.kind}]"]
        if replay := self.replay:
            state = f", state {replay['state']}" * bool(replay["state"])
            lines.append(
                f"  {replay['task']}, seed {replay['seed']}, {replay['split']} split{state}"
            )
            lines += [f"  > {r if r.isprintable() else repr(r)}" for r in replay["replies"]]
        if file:
            lines.append(f"  simdom play --replay {shlex.quote(str(file))}")
        return "\n".join(lines)

    __str__ = told


def _lasting_name(pack: Pack) -> str | None:
    """A shipped pack has its version, and a folder's path is absolute, so that it lasts."""
    if isinstance(pack, str) and (name := pack.partition("@")[0]) in shipped():
        return pinned(pack, current_version(name))
    return None if isinstance(pack, bytes) else str(locate(pack))


def replay_of(
    pack: Pack, options: dict[str, Any], start: Start, replies: list[str]
) -> dict[str, Any]:
    episode = start._replace(task=str(start.task))._asdict()
    return {"pack": _lasting_name(pack), "options": options, **episode, "replies": [*replies]}


def save_replays(findings: list[Finding], folder: Path) -> list[Path | None]:
    """Gives each finding's file, if it has a replay."""
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"{n}-{f.kind}.json" if f.replay else None for n, f in enumerate(findings, 1)]
    for finding, file in zip(findings, files, strict=True):
        if file and finding.replay:
            replay = {"note": finding.message, **finding.replay}
            file.write_text(json.dumps(replay, indent=2, default=os.fspath) + "\n")
    return files


@dataclass
class Template:
    """`instances` is how many of `draws` were distinct. `infeasible` is their share."""

    name: str
    draws: int = 0
    instances: int = 0
    infeasible: float = 0.0
    expert_steps: float = 0.0
    episodes: int = 0


@dataclass
class Chains:
    """Of the chains of one length that were drawn."""

    parts: int
    draws: int
    templates: int  # that were in any of them
    expert_steps: float  # the median


@dataclass
class Report:
    pack: str
    findings: list[Finding] = field(default_factory=list)
    templates: list[Template] = field(default_factory=list)
    episodes: int = 0
    chains: list[Chains] = field(default_factory=list)

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_fault]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.is_fault]

    def as_json(self) -> dict[str, Any]:
        def listed(findings: list[Finding]) -> list[dict[str, Any]]:
            return [asdict(finding) | {"advice": finding.advice} for finding in findings]

        return {
            "pack": self.pack,
            "episodes": self.episodes,
            "faults": listed(self.faults),
            "warnings": listed(self.warnings),
            "templates": [*map(asdict, self.templates)],
            "chains": [*map(asdict, self.chains)],
        }
