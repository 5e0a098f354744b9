"""HAR files. Browsers disagree on them, so no member is trusted to be there or to have its type."""

import base64
import json
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote_plus

from simdom.dom.marks import without_surrogates
from simdom.recreate.sources.credentials import Pairs
from simdom.recreate.sources.messages import Message, header
from simdom.recreate.sources.unpacking import GZIP, Reading

Attached = Callable[[str], bytes | None]

_ENTRIES = re.compile(r'"entries"\s*:\s*\[')
_GAP = re.compile(r"[\s,]*")


def read_har(data: bytes, attached: Attached, reading: Reading) -> Iterator[Message]:
    """`attached` gives a body that Playwright stored in a file of its own."""
    text = data.decode(json.detect_encoding(data), "replace")
    for entry in _entries(text, reading):
        request, response = _member(entry, "request", dict), _member(entry, "response", dict)
        if _text(request, "url"):
            yield _message(entry, request, response, attached, reading)
        else:
            reading.note("an entry with no URL was left out")


def is_json(data: bytes) -> bool:
    return data[:1024].decode(json.detect_encoding(data), "replace").lstrip().startswith("{")


def _entries(text: str, reading: Reading) -> Iterator[Any]:
    """One at a time, so that a file that is cut off gives all that are whole."""
    if not (start := _ENTRIES.search(text)):
        raise reading.refusal("this is JSON but no HAR: it has no list of entries")
    decoder, at = json.JSONDecoder(strict=False), start.end()
    while True:
        at = _GAP.match(text, at).end()  # type: ignore[union-attr]
        if text.startswith("]", at):
            return
        try:
            entry, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError):
            line = text.count("\n", 0, at) + 1
            reading.note(f"it is cut off or damaged from line {line}; the entries before are kept")
            return
        yield entry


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
