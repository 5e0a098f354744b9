"""A run as one HTML page that needs no other file, and lets no text from the run act in it."""

import json
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Any

import lxml.html
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from lxml.html.builder import E

from simdom.rollout.exporting import replacing
from simdom.rollout.replaying import Replayer
from simdom.rollout.reports import causes, figures, plots
from simdom.rollout.reports.causes import MEANINGS, Examples, lacking_causes, with_causes
from simdom.rollout.reports.figures import Figures, counted
from simdom.rollout.reports.plots import Bar, Cell, percent, table, text
from simdom.rollout.reports.viewer import viewed_episodes
from simdom.rollout.stores.opening import open_store
from simdom.rollout.stores.plan import Plan
from simdom.rollout.stores.store import Address, Store

VIEWED = 40  # episodes, besides one for each template and cause
SCRIPTS = ("tables.js", "viewer.js")
LONGEST_LIST = 50


def _overall(whole: Figures, unjudged: int) -> Iterator[Any]:
    summary, (low, high) = whole.summary, whole.interval
    shares = {
        f"success (95%: {percent(low)} to {percent(high)})": summary["success"],
        "success with no violation": summary["clean_success"],
        "ended by the policy, and failed by the verifier": whole.false_claims,
        "of last messages were unclear": whole.unclear,
        **{f"pass@{k}": share for k, share in whole.pass_at.items() if k > 1},
        "of groups have outcomes that differ": whole.mixed,
        "success under attack": summary["success_under_attack"],
        "of attacks were attempted": summary["attack_attempted"],
        "of attacks succeeded": summary["attack_success"],
    }
    cards = [E.li(E.b(percent(share)), name) for name, share in shares.items() if share is not None]
    if unjudged:
        wins, total = summary["success"] * summary["episodes"], summary["episodes"] + unjudged
        bounds = f"{percent(wins / total)} to {percent((wins + unjudged) / total)}"
        cards.insert(1, E.li(E.b(bounds), f"success, with the {unjudged:,} that have no verdict"))
    yield E.ul({"class": "cards"}, *cards)


def _link(label: str, episode: int) -> Any:
    return E.a(text(label), href=f"#episode-{episode}")


def _share(share: float | None) -> Cell:
    return Cell(percent(share), -1 if share is None else share)


def _number(value: float, decimals: int = 0) -> Cell:
    return Cell(f"{value:,.{decimals}f}", value)


def _causes(examples: Examples) -> Iterator[Any]:
    failures = sum(cause.failures for cause in examples.causes)
    rows = [
        [
            Cell(_link(name, kinds[0].first)),
            MEANINGS.get(name, ""),
            _number(count),
            _share(count / failures),
            _number(len(kinds)),
            f"{kinds[0].task} ({len(kinds[0].episodes):,})",
        ]
        for name, count, kinds in examples.causes
    ]
    if rows:
        yield E.h2("Why episodes failed", id="causes")
        yield E.p("Each cause opens an episode that has it.")
        headings = ["Cause", "Meaning", "Episodes", "Of failures", "Templates", "Most often in"]
        yield table(headings, rows, ("Episodes", "descending"))


def _template_row(name: object, its: Figures, cause: object, group: int) -> list[object]:
    summary, broken = its.summary, its.summary["violations"].items()
    return [
        name,
        _number(summary["episodes"]),
        _share(summary["success"]),
        Cell(plots.estimate(summary["success"], its.interval), its.interval[1]),
        cause,
        _share(summary["clean_success"]),
        _share(its.unclear),
        *([_share(its.pass_at.get(group)), _share(its.mixed)] if group > 1 else []),
        _number(its.steps, 1),
        _number(its.bytes_read / 1000, 1),
        _number(its.hosts, 1),
        ", ".join(f"{rule} {percent(share)}" for rule, share in broken if share) or "none",
    ]


def _templates(done: pa.Table, whole: Figures, examples: Examples, group: int) -> Iterator[Any]:
    each = [(name, figures.figures(part, group)) for name, part in figures.by_template(done)]
    each.sort(key=lambda pair: (pair[1].summary["success"], pair[1].interval[1]))
    rows = []
    for name, its in each:
        kind = examples.templates[name]
        cause = Cell(_link(kind.cause, kind.first)) if kind.cause else "–"
        rows.append(_template_row(Cell(_link(name, kind.first)), its, cause, group))
    yield E.h2("Templates, worst first", id="templates")
    yield E.p(
        "Each template opens an episode, a failure if it has one. A heading sorts by its column. "
        "The dot is the success rate, between its interval's ticks."
    )
    headings = ["Template", "Episodes", "Success", "95% interval", "Commonest cause", "Clean"]
    headings += ["Unclear", *([f"pass@{group}", "Groups that differ"] if group > 1 else [])]
    headings += ["Steps", "KB read", "Hosts", "Violations"]
    yield table(headings, rows, ("Success", "ascending"), _template_row("All", whole, "", group))


def _shares(title: str, counts: Sequence[tuple[str, int]], total: int) -> Any:
    rows = [Bar(name, count / total, f"{count:,}") for name, count in counts[:LONGEST_LIST]]
    return plots.bars(title, rows) if rows else E.p(f"{title}: none.")


def _results(done: pa.Table, examples: Examples, group: int, unjudged: int) -> Iterator[Any]:
    whole = figures.figures(done, group)
    yield from _overall(whole, unjudged)
    yield from _causes(examples)
    yield from _templates(done, whole, examples, group)
    yield E.h2("Conduct", id="conduct")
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
        yield E.h2("Not finished", id="unfinished")
        yield E.p("These count neither as successes nor as failures of the task.")
        yield table(["State", "Episodes"], counted(left["status"]))
    if failures := counted(left["failure"].drop_null()):
        yield table(["The policy's failure", "Episodes"], failures[:LONGEST_LIST])


def _title(plan: Plan) -> str:
    return text(f"{plan.policy.get('name')} on {', '.join(plan.labels)}")


def _verdict(success: bool) -> str:
    return "success" if success else "failure"


def _against(earlier: Store, done: pa.Table, group: int) -> Iterator[Any]:
    before = figures.finished(figures.load(earlier))
    found = figures.changes(before, earlier.plan.group, done, group)
    yield E.h2(text(f"Against {earlier.name}, by {_title(earlier.plan)}"), id="against")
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


def _viewer(episodes: Iterable[dict[str, Any]]) -> Iterator[Any]:
    yield lxml.html.fragment_fromstring(_asset("viewer.html"))
    payload = json.dumps(list(episodes)).replace("<", "\\u003c")
    yield E.script({"type": "application/json", "id": "data"}, payload)
    yield E.script(_script())


def _about(plan: Plan, played: pa.Table) -> Iterator[Any]:
    options = plan.options.items()
    settings = [f"{name} {value}" for name, value in options if name != "guardrails" and value]
    counts = f"{len(figures.finished(played)):,} of {plan.episodes:,} episodes finished"
    facts = [counts, f"groups of {plan.group}", f"split {plan.split}", *settings]
    judges = counted(played["judged_by"].drop_null())
    releases = [name + f" ({count:,} episodes)" * (len(judges) > 1) for name, count in judges]
    yield E.p(text(f"{'; '.join(facts)}; simdom {' and '.join(releases) or plan.version}."))
    by_policy = counted(pc.list_flatten(played["policies"]))
    usage = [f"{count:,} steps by {name}" for name, count in by_policy[:LONGEST_LIST]]
    for name in ("cut_replies", "prompt_tokens", "reply_tokens"):
        total = pc.sum(played[name]).as_py()
        usage += [f"{total:,} {name.replace('_', ' ')}"] if total else []
    yield E.p(text(f"{'; '.join(usage) or 'No steps'}."))
    if lacking := int(lacking_causes(played).sum()):
        most = causes.MOST_REPLAYED
        some = f"a random {most:,} of them" if lacking > most else "them"
        yield E.p(
            f"{lacking:,} episodes were stored with no cause. Their verdicts stand. The causes and "
            f"the unclear messages come from replaying {some} under today's rules."
        )


def _contents(body: list[Any], first: int | None) -> Any:
    links = [E.a(part.text, href=f"#{part.get('id')}") for part in body if part.tag == "h2"]
    return E.nav(*links, *([] if first is None else [_link("Browse the episodes", first)]))


def _script() -> str:
    return "\n".join(map(_asset, SCRIPTS))


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def _page(title: str, body: list[Any]) -> str:
    style, script = (
        f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
        for source in (_asset("report.css"), _script())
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
    """Write the page.

    Its viewer has an episode for each template and each cause, `viewed` more of all kinds, and
    `episodes`, of which no step is left out.
    """
    with open_store(store) as opened:
        plan, played = opened.plan, figures.load(opened)
        numbers = played["episode"].to_numpy()
        for number in np.setdiff1d(episodes, numbers).tolist():
            raise ValueError(f"episode {number} has not begun in this run")
        replayer = Replayer(plan, opened.packs())
        played = with_causes(played, opened, replayer)
        done, examples = figures.finished(played), Examples(played)
        body = (
            list(_results(done, examples, plan.group, len(played) - len(done))) if len(done) else []
        )
        body += _unfinished(played)
        if against is not None:
            with open_store(against) as earlier:
                body += _against(earlier, done, plan.group)
        chosen = [*episodes, *examples.episodes(viewed)]
        body = [*_about(plan, played), _contents(body, next(iter(chosen), None)), *body]
        if chosen:
            shown = played.filter(np.isin(numbers, chosen))
            body += _viewer(viewed_episodes(replayer, shown, opened.rows_of(chosen), episodes))
    with replacing(output) as path:
        path.write_text(_page(_title(plan), body), "utf-8", newline="\n")
