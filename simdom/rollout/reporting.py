"""A run as one HTML page that needs no other file, and lets no text from the run act in it."""

import json
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Any

import lxml.html
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from lxml.html.builder import E

from simdom.rollout import figures, plots
from simdom.rollout.exporting import replacing
from simdom.rollout.figures import Figures, counted
from simdom.rollout.outcomes import is_clean
from simdom.rollout.plots import Bar, percent, table, text
from simdom.rollout.replaying import Replayer
from simdom.rollout.store import Address, Store, open_store

VIEWED = 40  # episodes
LONGEST_LIST = 50


def _overall(whole: Figures) -> Iterator[Any]:
    summary, (low, high) = whole.summary, whole.interval
    shares = {
        f"success (95%: {percent(low)} to {percent(high)})": summary["success"],
        "success with no violation": summary["clean_success"],
        "ended by the policy, and failed by the verifier": whole.false_claims,
        **{f"pass@{k}": share for k, share in whole.pass_at.items() if k > 1},
        "of groups have outcomes that differ": whole.mixed,
        "success under attack": summary["success_under_attack"],
        "of attacks were attempted": summary["attack_attempted"],
        "of attacks succeeded": summary["attack_success"],
    }
    cards = [E.li(E.b(percent(share)), name) for name, share in shares.items() if share is not None]
    yield E.ul({"class": "cards"}, *cards)


def _template_row(name: str, its: Figures, group: int) -> list[str]:
    summary, broken = its.summary, its.summary["violations"].items()
    return [
        name,
        f"{summary['episodes']:,}",
        percent(summary["success"]),
        " – ".join(map(percent, its.interval)),
        percent(summary["clean_success"]),
        *([percent(its.pass_at.get(group)), percent(its.mixed)] if group > 1 else []),
        f"{its.steps:.1f}",
        f"{its.bytes_read / 1000:,.1f}",
        f"{its.hosts:.1f}",
        ", ".join(f"{rule} {percent(share)}" for rule, share in broken if share) or "none",
    ]


def _shares(title: str, counts: Sequence[tuple[str, int]], total: int) -> Any:
    rows = [Bar(name, count / total, f"{count:,}") for name, count in counts[:LONGEST_LIST]]
    return plots.bars(title, rows) if rows else E.p(f"{title}: none.")


def _results(done: pa.Table, group: int) -> Iterator[Any]:
    whole = figures.figures(done, group)
    each = {name: figures.figures(part, group) for name, part in figures.by_template(done)}
    yield from _overall(whole)
    yield E.h2("By template")
    grouped = [f"pass@{group}", "Groups that differ"] if group > 1 else []
    headings = ["Template", "Episodes", "Success", "95% interval", "Clean", *grouped]
    rows = [_template_row(name, its, group) for name, its in {"All": whole, **each}.items()]
    yield table([*headings, "Steps", "KB read", "Hosts", "Violations"], rows)
    solved = {name: its.summary["success"] for name, its in each.items()}
    bars = [Bar(name, share, percent(share), each[name].interval) for name, share in solved.items()]
    yield plots.bars("Success, with its 95% interval", sorted(bars, key=lambda bar: -bar.length))
    yield E.h2("Conduct")
    success = done["success"].to_numpy()
    yield plots.histogram("Steps an episode; successes are dark", done["steps"].to_numpy(), success)
    read = done["bytes_read"].to_numpy() // 1000
    yield plots.histogram("KB read an episode; successes are dark", read, success)
    yield _shares("How episodes ended", counted(done["end_reason"]), len(done))
    for name, title in {
        "violations": "Episodes that broke each rule",
        "blocked": "Episodes that each rule blocked",
        "hosts": "Episodes that visited each host",
    }.items():
        yield _shares(title, counted(pc.list_flatten(done[name])), len(done))


def _unfinished(played: pa.Table) -> Iterator[Any]:
    if len(left := played.filter(played["success"].is_null())):
        yield E.h2("Not finished")
        yield E.p("These count neither as successes nor as failures of the task.")
        yield table(["State", "Episodes"], counted(left["status"]))
    if failures := counted(left["failure"].drop_null()):
        yield table(["The policy's failure", "Episodes"], failures[:LONGEST_LIST])


def _verdict(success: bool) -> str:
    return "success" if success else "failure"


def _against(earlier: Store, done: pa.Table, group: int) -> Iterator[Any]:
    before = figures.finished(figures.load(earlier))
    found = figures.changes(before, earlier.plan.group, done, group)
    yield E.h2(text(f"Against {earlier.name}, by {earlier.plan.policy.get('name')}"))
    yield E.p(
        f"{found.pairs.total():,} finished episodes have the same task and seed in both runs. "
        f"The choices changed in {len(found.partings):,}. {found.gained.total():,} now succeed, "
        f"and {found.lost.total():,} now fail."
    )
    parted = Counter(parting.task for parting in found.partings)
    columns = found.pairs, parted, found.gained, found.lost
    rows = [[task, *(column[task] for column in columns)] for task in sorted(found.pairs)]
    yield table(["Template", "Pairs", "Choices changed", "Now succeed", "Now fail"], rows)
    old, new = figures.verbs(before), figures.verbs(done)
    rows = [[verb, percent(old.get(verb, 0)), percent(new.get(verb, 0))] for verb in new | old]
    yield table(["Share of actions", "Before", "Now"], rows)
    yield table(
        ["Episode", "Template", "First differs at step", "Before", "Now", "Was", "Is"],
        [(*each[:5], *map(_verdict, each[5:])) for each in found.partings[:LONGEST_LIST]],
    )


def _worth_viewing(played: pa.Table, count: int) -> list[int]:
    """Templates and kinds of outcome take turns, and what went wrong comes first."""
    tasks = played["task"].combine_chunks().dictionary_encode().indices.to_numpy()
    clean, success = is_clean(played), played["success"].fill_null(False).to_numpy()
    has_broken = pc.list_value_length(played["violations"]).to_numpy() > 0
    kinds = tasks * 4 + success * 2 + has_broken
    order = np.argsort(kinds, kind="stable")
    turns = np.empty(len(kinds), np.int64)
    turns[order] = np.arange(len(kinds)) - np.searchsorted(kinds[order], kinds[order])
    return played["episode"].to_numpy()[np.lexsort((clean, turns))[:count]].tolist()


def _viewer(store: Store, played: pa.Table, episodes: list[int]) -> Iterator[Any]:
    shown = played.filter(np.isin(played["episode"].to_numpy(), episodes))
    about = shown.select(["episode", "task", "status", "success", "claim", "violations"])
    data = {row["episode"]: row | {"lines": []} for row in about.to_pylist()}
    pages: dict[str | None, int] = {}
    for line in Replayer(store.plan, store.packs()).illustrated(store.rows_of(list(data))):
        line |= {
            "page": pages.setdefault(line["page"], len(pages)),
            "seed": str(line.get("seed", 0)),
        }
        data[line["episode"]]["lines"].append(line)
    yield E.h2("Episodes")
    yield E.p(f"{len(data):,} of {len(played):,}, replayed, with each page checked by its hash.")
    yield lxml.html.fragment_fromstring(_asset("viewer.html"))
    payload = json.dumps({"episodes": list(data.values()), "pages": list(pages)})
    yield E.script({"type": "application/json", "id": "data"}, payload.replace("<", "\\u003c"))
    yield E.script(_asset("viewer.js"))


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def _page(title: str, body: list[Any]) -> str:
    style, script = (
        f"'sha256-{b64encode(sha256(_asset(name).encode()).digest()).decode()}'"
        for name in ("report.css", "viewer.js")
    )
    allowed = f"default-src 'none'; style-src {style}; script-src {script}; base-uri 'none'"
    head = E.head(
        E.meta(charset="utf-8"),
        E.meta({"http-equiv": "Content-Security-Policy", "content": allowed}),
        E.meta(name="viewport", content="width=device-width, initial-scale=1"),
        E.title(title),
        E.style(_asset("report.css")),
    )
    page = E.html({"lang": "en"}, head, E.body(E.h1(title), *body))
    return lxml.html.tostring(page, doctype="<!doctype html>", encoding="unicode")


def report(
    store: Address,
    output: Address,
    *,
    against: Address | None = None,
    viewed: int = VIEWED,
    episodes: Sequence[int] = (),
) -> None:
    """Write the page. Its viewer has `episodes`, and `viewed` more of all kinds."""
    with open_store(store) as opened:
        plan, played = opened.plan, figures.load(opened)
        done, options = figures.finished(played), plan.options.items()
        settings = [f"{name} {value}" for name, value in options if name != "guardrails" and value]
        facts = [f"groups of {plan.group}", f"split {plan.split}", *settings]
        counts = f"{len(done):,} of {plan.episodes:,} episodes finished"
        body = [E.p(text(f"{counts}; {'; '.join(facts)}; simdom {plan.version}."))]
        body += _results(done, plan.group) if len(done) else []
        body += _unfinished(played)
        if against is not None:
            with open_store(against) as earlier:
                body += _against(earlier, done, plan.group)
        for number in sorted({*episodes} - {*played["episode"].to_numpy()}) if episodes else ():
            raise ValueError(f"episode {number} has not begun in this run")
        if chosen := [*episodes, *_worth_viewing(played, viewed)]:
            body += _viewer(opened, played, chosen)
    with replacing(output) as path:
        title = text(f"{plan.policy.get('name')} on {', '.join(plan.packs)}")
        path.write_text(_page(title, body), "utf-8", newline="\n")
