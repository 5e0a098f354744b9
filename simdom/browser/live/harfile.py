"""Writing what was seen as HAR 1.2."""

import base64
import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import IO, Any
from urllib.parse import parse_qsl, urlsplit

from lxml import etree

import simdom
from simdom.browser.live.traffic import Entry
from simdom.recreate.sources import credentials
from simdom.recreate.sources.forms import read_content_type
from simdom.recreate.sources.messages import header

_IMPLIED = ("html", "head", "body", "tbody", "colgroup")


def write_har(entries: Iterable[Entry], file: IO[str]) -> list[dict[str, Any]]:
    """Gives the entries as written. Requests that got no answer are left out."""
    written = [_entry(entry) for entry in entries if entry.status]
    creator = {"name": "simdom", "version": simdom.__version__}
    json.dump({"log": {"version": "1.2", "creator": creator, "entries": written}}, file, indent=1)
    return written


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
    return {
        "startedDateTime": datetime.fromtimestamp(entry.started, UTC).isoformat(),
        "time": waited,
        "_resourceType": entry.kind,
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
    if entry.rendered and _gist(entry.rendered.encode(errors="replace"), "utf-8") != _gist(
        body or b"", charset
    ):
        return {**content, "text": entry.rendered, "_rendered": True}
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
    elements = [(e.tag, e.items()) for e in root.iter(etree.Element)]
    text = "".join(etree.tostring(root, method="text", encoding=str).split())
    return text, [(tag, items) for tag, items in elements if items or tag not in _IMPLIED]
