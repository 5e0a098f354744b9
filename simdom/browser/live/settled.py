"""Giving each step its requests, and each page load the page that it settled on."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from simdom.browser.live.steps import Step
from simdom.browser.live.traffic import SCRIPTED, Entry
from simdom.recreate.sources.messages import REDIRECTS


def settled(steps: list[Step], entries: list[Entry], held: list[Entry]) -> list[Entry]:
    """The entries, with one more for each page that no request brought.

    `held` are the scripts' requests that were held back. What an action shows for lack of one is
    not what it does.
    """
    starts = [step.started for step in steps]
    own: list[list[Entry]] = [[] for _ in range(len(steps) + 1)]
    for entry in entries:
        own[bisect_right(starts, entry.asked_at)].append(entry)
    lacking: dict[int, set[str]] = defaultdict(set)
    for entry in held if steps else ():
        lacking[max(bisect_right(starts, entry.asked_at) - 1, 0)].add(entry.url.partition("?")[0])
    usual = {
        url for number, urls in lacking.items() if steps[number].verb == "open" for url in urls
    }
    result = own[0]
    for number, step in enumerate(steps):
        end = starts[number + 1] if number + 1 < len(steps) else float("inf")
        requests = own[number + 1]
        is_cut_short = number in lacking or any(
            entry.kind in SCRIPTED and (entry.ended or end) >= end for entry in requests
        )
        pages = list(_pages(step, requests))
        is_spinner = step.busy == "shell" or bool(step.busy and is_cut_short)
        for page in pages[-1:]:
            page.rendered, page.is_incomplete = step.after, bool(step.busy) or number in lacking
            if is_spinner:
                page.rendered = page.body = None
        if is_spinner or (not pages and lacking.get(number, usual) - usual):
            step.after = ""
        for entry in dict.fromkeys([*requests, *pages]):
            entry.step = number
            result.append(entry)
    return result


def _pages(step: Step, requests: list[Entry]) -> Iterator[Entry]:
    """The loads on the step's way, of which each but the last leads on to where it ended."""
    loads = [e for e in requests if e.is_tab and e.status and e.status not in REDIRECTS]
    loads = [entry for entry in loads if entry.media_type == "text/html" and entry.status != 401]
    writes = any(entry.kind in SCRIPTED and entry.writes for entry in requests)
    moment = max([step.started, *(entry.started for entry in requests)])

    def unasked(url: str) -> Entry:
        html = [("content-type", "text/html")]
        return Entry(url, status=200, answered=html, started=moment, ended=moment)

    if not loads and step.address == step.url and not writes:
        return
    if not loads and not writes and step.href not in ("", step.url, step.address):
        loads.append(unasked(step.href))
    ends = [place for place, entry in enumerate(loads) if entry.url == step.address]
    loads = loads[: ends[-1] + 1] if ends else [*loads, unasked(step.address)]
    for entry in loads[:-1]:
        if entry.url != step.address or entry.method != "GET":
            entry.settles_at = step.address
        entry.body = None
    yield from loads
