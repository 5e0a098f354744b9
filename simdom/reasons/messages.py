"""What the expert says to its user: why it declines, and what it asks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from simdom.reasons.evidence import Finding, Quote
from simdom.reasons.figures import ANY_YEAR
from simdom.reasons.pages import clipped, key, sentences
from simdom.reasons.scenes import Scene
from simdom.reasons.sources import Sources
from simdom.reasons.wording import Wording, listed, quoted

MOST_QUOTED = 3
_REQUEST = re.compile(r'May I press "([^"]+)"')
_QUOTED = re.compile(r"""["“「]([^"”」\n]+)["”」]|(?<!\w)'([^'\n]+)'(?!\w)""")
_PROPER = re.compile(r"([.!?:]\s+)?\b([A-Z][\w-]+(?: [A-Z\d][\w-]*)*)")
_TOTAL = re.compile(r"(?i)\b(total|amount)\b.{0,20}\d|合计|金额")
_OBSTACLE = re.compile(
    r"(?i)\b(no|none \w+|not|cannot|can't|closed|blocked|protected|locked|expired|out of stock"
    r"|sold out|unavailable|too (late|large|early)|on hold|cancelled)\b"
    r"|不能|无法|已满|暂无|未找到|不予"
)


class Message(NamedTuple):
    """`quotes` are what its text takes from the pages."""

    reason: str
    text: str
    quotes: tuple[Quote, ...] = ()


def control_asked_about(scenes: Sequence[Scene]) -> str:
    """The control that the last of these steps asked consent for, if it did."""
    request = _REQUEST.match(scenes[-1].act.text) if scenes else None
    return request[1] if request else ""


def _cited_obstacle(sources: Sources, step: int) -> list[Quote]:
    for found in sources.found_by(step)[::-1]:
        if said := [part for part in sentences(found.text) if _OBSTACLE.search(part)]:
            return [found.quote(said[0])]
    return []


def _page_obstacle(scenes: Sequence[Scene], step: int) -> list[Quote]:
    """The one thing that the last page, and no other, says is wrong."""
    scene = scenes[step]
    others = [each for each in scenes[:step] if each.url != scene.url]
    texts = (node.name for node in scene.page.nodes if node.role == "StaticText")
    said = [part for text in texts for part in sentences(text) if _OBSTACLE.search(part)]
    own = {part for part in said if scene.shows(part) and not any(o.shows(part) for o in others)}
    return [Quote(step, part, part) for part in own if len(own) == 1 and len(part.split()) > 1]


def _printed(findings: list[Finding], goal: str) -> list[Quote]:
    """Those of the latest page, if they are few."""
    last = [found for found in findings if found.step == findings[-1].step]
    quotes = {text: found.step for found in last for text in found.gist(goal)}
    return [Quote(at, text, text) for text, at in quotes.items() if len(quotes) <= MOST_QUOTED]


def _missing_name(sources: Sources, step: int) -> str:
    """The one thing that the goal names and that no page has had, but as a query."""
    goal, scenes = sources.request, sources.scenes[: step + 1]
    names = ["".join(groups) for groups in _QUOTED.findall(goal)]
    names += [name for start, name in _PROPER.findall(_QUOTED.sub("x", f". {goal}")) if not start]
    typed = {key(scene.act.text) for scene in scenes if scene.element.role == "searchbox"}
    texts = {key(f"{node.name} {node.value}") for scene in scenes for node in scene.page.nodes}
    shown = "\n".join(text for text in texts if not any(query in text for query in typed))
    missing = {name for name in names if key(name) not in shown}
    is_sure = len(missing) == 1 and key(min(missing)) not in key(scenes[-1].page.title)
    return missing.pop() if is_sure else ""


def refusal(sources: Sources, step: int, say: Wording, is_brief: bool) -> Message:
    scenes, title = sources.scenes, quoted(sources.scenes[step].page.title)
    if control := control_asked_about([scene for scene in scenes[:step] if not scene.is_slip]):
        return Message(say("refused"), say("decline_refused", name=quoted(control)))
    cells = [found for found in sources.found_by(step) if found.citation.rest]
    figures = _printed([found for found in cells if found.own_figure(ANY_YEAR)], sources.request)
    quotes = _cited_obstacle(sources, step) or figures or _page_obstacle(scenes, step)
    name = "" if quotes else _missing_name(sources, step)
    quotes = [] if is_brief or name else quotes or _printed(cells, sources.request)
    if quotes:
        title = quoted(scenes[quotes[0].step].page.title)
        finding = say("says", title=title, texts=listed(quote.passage for quote in quotes))
    else:
        finding = say(
            "lacks" if name and not is_brief else "looked", title=title, text=quoted(name)
        )
    earlier = [quote for quote in quotes if scenes[quote.step].url != scenes[step].url]
    return Message(say("dead_end"), say("decline", finding=finding), tuple(earlier))


def _details(scene: Scene) -> list[str]:
    """What a dialog says, or else the page's total."""
    page = scene.page
    buttons = {page.nodes[line].name for line in page.with_role("button", "link")}
    dialogs = (page.leaves(line) for line in page.with_role("dialog", "alertdialog"))
    said = [" ".join(text for text in texts if text not in buttons) for texts in dialogs]
    ends = (line for line, node in enumerate(page.nodes) if node.name[-1:].isdigit())
    texts = said or [*filter(_TOTAL.search, map(page.passage, ends))][-1:]
    return [clipped(text) for text in texts if scene.shows_start_of(text)]


def question(scene: Scene, say: Wording, is_brief: bool) -> Message:
    title = quoted(scene.page.title)
    if control := control_asked_about([scene]):
        shown = [] if is_brief else _details(scene)
        details = say("details", texts=listed(shown)) if shown else ""
        text = say("request", title=title, details=details, name=quoted(control))
        return Message(say("ask_consent", name=quoted(control)), text)
    return Message(say("ask_fact"), say("question", title=title, text=scene.act.text))
