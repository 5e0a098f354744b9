"""Writing what was seen as HAR 1.2."""

import base64
import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import IO, Any
from urllib.parse import parse_qsl, urlsplit

from lxml import etree

import simdom
from simdom.browser.live.steps import Step
from simdom.browser.live.traffic import Entry
from simdom.recreate.sources import credentials
from simdom.recreate.sources.forms import read_content_type
from simdom.recreate.sources.messages import header

_IMPLIED = ("html", "head", "body", "tbody", "colgroup")
_MARK = re.compile(r' data-simdom="\w+"(?=>)')


def write_har(entries: Iterable[Entry], steps: list[Step], file: IO[str]) -> list[dict[str, Any]]:
    """Gives the entries as written. Requests that got no answer are left out."""
    written = [_entry(entry) for entry in entries if entry.status]
    creator = {"name": "simdom", "version": simdom.__version__}
    snapshots = dict.fromkeys(html for step in steps for html in (step.before, step.after) if html)
    numbers = {html: number for number, html in enumerate(snapshots)}
    log = {"version": "1.2", "creator": creator, "entries": written}
    log |= {"_steps": [_step(step, numbers) for step in steps], "_snapshots": list(snapshots)}
    json.dump({"log": log}, file, indent=1)
    return written


def _step(step: Step, numbers: dict[str, int]) -> dict[str, Any]:
    members = {
        **{"verb": step.verb, "label": step.label, "target": step.target, "value": step.value},
        **{"isPassword": step.is_password, "url": step.url, "before": numbers.get(step.before)},
        **{"href": step.href, "address": step.address, "after": numbers.get(step.after)},
    }
    return {"startedDateTime": _moment(step.started), **members}


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def _listed(pairs: Iterable[tuple[str, str]]) -> list[dict[str, str]]:
    return [{"name": name, "value": value} for name, value in pairs]


def _entry(entry: Entry) -> dict[str, Any]:
    waited = round(1000 * ((entry.ended or entry.started) - entry.started))
    unknown = {"httpVersion": "", "headersSize": -1, "bodySize": -1}
    request = {
        "method": entry.method,
        "url": entry.url,
        "headers": _listed(entry.asked),
        "cookies": _listed(credentials.cookies_sent(entry.asked)),
        "queryString": _listed(parse_qsl(urlsplit(entry.url).query, keep_blank_values=True)),
        **unknown,
    }
    if entry.posted:
        posted = _text(entry.posted, "utf-8", "_encoding")
        request["postData"] = {"mimeType": header(entry.asked, "content-type"), **posted}
    marks: dict[str, object] = {"_read": entry.is_read, "_incomplete": entry.is_incomplete}
    marks |= {"_settlesAt": entry.settles_at}
    return {
        "startedDateTime": _moment(entry.started),
        "time": waited,
        "_resourceType": entry.kind,
        **({} if entry.step is None else {"_step": entry.step}),
        **{name: value for name, value in marks.items() if value},
        "request": request,
        "response": {
            "status": entry.status,
            "statusText": "",
            "headers": _listed(entry.answered),
            "cookies": _listed(credentials.cookies_set(entry.answered)),
            "redirectURL": header(entry.answered, "location"),
            "content": _content(entry),
            **unknown,
        },
        "cache": {},
        "timings": {"send": 0, "wait": waited, "receive": 0},
    }


def _content(entry: Entry) -> dict[str, Any]:
    content_type, body = header(entry.answered, "content-type"), entry.body
    content = {"size": len(body or b""), "mimeType": content_type}
    charset = read_content_type(content_type)[1]
    rendered = _MARK.sub("", entry.rendered or "")
    if rendered and _gist(rendered.encode(errors="replace"), "utf-8") != _gist(
        body or b"", charset
    ):
        return {**content, "text": rendered, "_rendered": True}
    return content if body is None else content | _text(body, charset, "encoding")


def _text(data: bytes, charset: str | None, marker: str) -> dict[str, str]:
    try:
        return {"text": data.decode("utf-8" if charset == "utf-8" else "ascii")}
    except UnicodeDecodeError:
        return {"text": base64.b64encode(data).decode(), marker: "base64"}


def _gist(markup: bytes, charset: str | None) -> object:
    """Equal for a page as it was sent and as a browser writes it out, if no script changed it."""
    try:
        root = etree.fromstring(markup, etree.HTMLParser(encoding=charset, huge_tree=True))
    except (etree.LxmlError, LookupError):
        return None
    if root is None:
        return None
    etree.strip_elements(root, "script", "noscript", "template", with_tail=False)
    elements = [
        (e.tag, [(n, v * (n != v)) for n, v in e.items()]) for e in root.iter(etree.Element)
    ]
    text = "".join(etree.tostring(root, method="text", encoding=str).split())
    return text, [(tag, items) for tag, items in elements if items or tag not in _IMPLIED]
