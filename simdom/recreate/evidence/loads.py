"""Leaving out the page loads that are no evidence: shells, spinners and an explorer's returns."""

from simdom.recreate.evidence.pages import Page
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.widgets.differences import timeless


def whole_pages(loads: list[Visit]) -> list[Visit]:
    """A shell leads to the page that its script then built, if that was saved.

    A load that shows what an earlier one of its address did, bar the clock, gets that one's page.
    """
    whole = {v.address for v in loads if v.page and not (v.exchange.incomplete or v.page.is_blank)}
    kept, first = [], dict[object, Page]()
    for visit, following in zip(loads, [*loads[1:], None], strict=False):
        if visit.page and visit.exchange.method == "GET" and whole:
            is_lacking = visit.page.is_blank or visit.exchange.incomplete
            if is_lacking and visit.address in whole:
                continue
            if visit.page.is_blank and following and following.exchange.rendered:
                if not following.exchange.referer:
                    visit.page, visit.to = None, following.address.href()
            elif visit.exchange.step:
                visit.page = first.setdefault((visit.address, _gist(visit.page)), visit.page)
        kept.append(visit)
    return kept


def _gist(page: Page) -> int:
    nodes = page.body.walk()
    marks = (
        (n.tag, timeless(n.text), n.get("value"), n.get("class"), len(n.attributes)) for n in nodes
    )
    return hash((page.title, *marks))


def without_returns(loads: list[Visit]) -> list[Visit]:
    """Less those that `simdom record` made of a page that it had had since the last post."""
    kept, seen = list[Visit](), set[Page | None]()
    for visit in loads:
        if visit.exchange.method != "GET":
            seen.clear()
        is_return = visit.exchange.step and visit.page and visit.page in seen
        if not is_return or kept[-1].to:
            kept.append(visit)
        seen.add(visit.page)
    return kept
