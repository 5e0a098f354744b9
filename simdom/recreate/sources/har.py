"""HAR files. Browsers disagree on them, so no member is trusted to be there or to have its type."""

import base64
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, get_args
from urllib.parse import unquote_plus

from simdom.dom.marks import without_surrogates
from simdom.recreate.sources.credentials import Pairs
from simdom.recreate.sources.messages import Message, header, web_url
from simdom.recreate.sources.recording import Step, Verb
from simdom.recreate.sources.unpacking import GZIP, Reading

Attached = Callable[[str], bytes | None]

_ENTRIES = re.compile(r'"entries"\s*:\s*\[')
_STEPS = re.compile(r'\s*,\s*(?="_steps")')
_GAP = re.compile(r"[\s,]*")


def read_har(data: bytes, attached: Attached, reading: Reading) -> Iterator[Message | Step]:
    """`attached` gives a body that Playwright stored in a file of its own."""
    text = data.decode(json.detect_encoding(data), "replace")
    entries, end = _entries(text, reading)
    steps = _steps(text, end, reading)
    yield from steps.values()
    for entry in _in_order(entries):
        request, response = _member(entry, "request", dict), _member(entry, "response", dict)
        if _text(request, "url"):
            message = _message(entry, request, response, attached, reading)
            message.step = steps.get(_number(entry, "_step"))
            yield message
        else:
            reading.note("an entry with no URL was left out")


def is_json(data: bytes) -> bool:
    return data[:1024].decode(json.detect_encoding(data), "replace").lstrip().startswith("{")


def _entries(text: str, reading: Reading) -> tuple[list[Any], int]:
    """With where they end. They are read singly, so a file that is cut off gives the whole ones."""
    if not (start := _ENTRIES.search(text)):
        raise reading.refusal("this is JSON but no HAR: it has no list of entries")
    decoder, at, entries = json.JSONDecoder(strict=False), start.end(), list[Any]()
    while True:
        at = _GAP.match(text, at).end()  # type: ignore[union-attr]
        if text.startswith("]", at):
            return entries, at + 1
        try:
            entry, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError):
            line = text.count("\n", 0, at) + 1
            reading.note(f"it is cut off or damaged from line {line}; the entries before are kept")
            return entries, len(text)
        entries.append(entry)


def _in_order(entries: list[Any]) -> list[Any]:
    """By when they started. One that does not say stays behind the one before it."""
    moments, moment = [], float("-inf")
    for entry in entries:
        with suppress(ValueError, OverflowError):
            started = datetime.fromisoformat(_text(entry, "startedDateTime"))
            moment = started.replace(tzinfo=started.tzinfo or UTC).timestamp()
        moments.append(moment)
    return [entries[place] for place in sorted(range(len(entries)), key=moments.__getitem__)]


def _steps(text: str, at: int, reading: Reading) -> dict[int, Step]:
    """Those that `simdom record` writes after the entries, by their numbers."""
    if not (start := _STEPS.match(text, at)):
        return {}
    try:
        log = json.JSONDecoder(strict=False).raw_decode("{" + text[start.end() :])[0]
    except (ValueError, RecursionError):
        reading.note("its steps are cut off or damaged, so only its requests are read")
        return {}
    snapshots = {
        number: without_surrogates(html)
        for number, html in enumerate(_member(log, "_snapshots", list))
        if isinstance(html, str) and reading.fitting(html.encode(errors="replace"))
    }
    return {
        number: Step(
            step["verb"],
            _text(step, "label"),
            _number(step, "target"),
            _text(step, "value"),
            _member(step, "isPassword", bool),
            web_url(_text(step, "href")) or "",
            web_url(_text(step, "url")) or "",
            snapshots.get(_number(step, "before"), ""),
            address,
            snapshots.get(_number(step, "after"), ""),
        )
        for number, step in enumerate(_member(log, "_steps", list))
        if _text(step, "verb") in get_args(Verb) and (address := web_url(_text(step, "address")))
    }


def _number(parent: Any, key: str) -> int:
    value = parent.get(key) if isinstance(parent, dict) else None
    return value if isinstance(value, int) else -1


def _member(parent: Any, key: str, kind: type) -> Any:
    value = parent.get(key) if isinstance(parent, dict) else None
    return value if isinstance(value, kind) else kind()


def _text(parent: Any, key: str) -> str:
    return without_surrogates(_member(parent, key, str))


def _pairs(parent: Any, key: str) -> Pairs:
    return [(_text(pair, "name"), _text(pair, "value")) for pair in _member(parent, key, list)]


def _headers(side: Any, cookie_header: str, media_type: str) -> Pairs:
    """With what HAR keeps beside the headers, which some exports strip."""
    headers = [(name.lower(), value) for name, value in _pairs(side, "headers")]
    cookies = [(cookie_header, f"{name}={value}") for name, value in _pairs(side, "cookies")]
    beside = [("content-type", media_type), ("location", _text(side, "redirectURL"))]
    return [*headers, *cookies, *beside]


def _status(response: Any) -> int:
    written = str(response.get("status"))
    return int(written) if re.fullmatch("[0-9]{3}", written) else 0


def _message(
    entry: Any, request: Any, response: Any, attached: Attached, reading: Reading
) -> Message:
    post, content = _member(request, "postData", dict), _member(response, "content", dict)
    message = Message(
        url=_text(request, "url"),
        method=_text(request, "method") or "GET",
        status=_status(response),
        asked=_headers(request, "cookie", _text(post, "mimeType")),
        answered=_headers(response, "set-cookie", _text(content, "mimeType")),
        posted=_bytes(post, attached, reading)[0] or b"",
        kind=_text(entry, "_resourceType").replace("other", ""),
        rendered=content.get("_rendered") is True,
        incomplete=_member(entry, "_incomplete", bool),
        read=_member(entry, "_read", bool),
        settles_at=_text(entry, "_settlesAt"),
    )
    # Chrome leaves `params` encoded, and others do not. They count only where there is no text.
    is_encoded = "urlencoded" in header(message.asked, "content-type")
    plain = unquote_plus if is_encoded else str
    message.fields = tuple(
        (plain(_text(field, "name")), plain(_text(field, "fileName") or _text(field, "value")))
        for field in _member(post, "params", list)
    )
    message.body, message.charset = _bytes(content, attached, reading)
    if message.body and message.body.startswith(GZIP):
        message.body = reading.decoded(message.body, header(message.answered, "content-encoding"))
    is_empty = header(message.answered, "content-length") == "0" and message.status != 304
    message.body = message.body or (b"" if is_empty else None)
    return message


def _bytes(content: Any, attached: Attached, reading: Reading) -> tuple[bytes | None, str | None]:
    """With the charset, where the browser had decoded the text."""
    text = _text(content, "text")
    if not text:
        name = _text(content, "_file")
        return attached(name) if name else None, None
    if "base64" not in (content.get("encoding"), content.get("_encoding")):
        return reading.fitting(text.encode()), "utf-8"
    if text.lstrip().startswith("<"):  # some tools call every body base64
        return reading.fitting(text.encode()), "utf-8"
    try:
        return reading.fitting(base64.b64decode(text + "==")), None
    except ValueError:
        reading.note("a body is not valid base64, and was left out")
        return None, None
