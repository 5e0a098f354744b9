"""The fields of a posted body."""

import json
from email.message import Message
from email.parser import BytesParser
from email.utils import collapse_rfc2231_value
from urllib.parse import parse_qsl

import webencodings

from simdom.dom.marks import without_surrogates

Fields = tuple[tuple[str, str], ...]
MOST_FIELDS = 10_000
# The email package raises these on deep nesting, and on a parameter's absurd charset or numbering.
MIME_FAULTS = (RecursionError, ValueError, TypeError)


def read_content_type(header: str) -> tuple[str, str | None]:
    """The media type, and the web's name for the charset if that is one that browsers know."""
    media_type, *parameters = (part.strip() for part in header.lower().split(";"))
    labels = (p.partition("=")[2].strip("\"' ") for p in parameters if p.startswith("charset"))
    encoding = next(filter(None, map(webencodings.lookup, filter(str.isascii, labels))), None)
    return media_type if "/" in media_type else "", encoding and encoding.name


def read_form(body: bytes, content_type: str, page_charset: str | None = None) -> Fields:
    """A file stands as its name. Of JSON, only an object's scalars and lists of them count."""
    media_type, charset = read_content_type(content_type)

    def text(raw: bytes) -> str:
        try:
            return raw.decode()
        except UnicodeDecodeError:
            return str(webencodings.decode(raw, charset or page_charset or "windows-1252")[0])

    if media_type == "multipart/form-data":
        fields = [(text(name), text(value)) for name, value in _parts(body, content_type)]
    elif media_type.endswith("json") or body.lstrip().startswith(b'{"'):
        fields = _members(body)
    elif media_type == "application/x-www-form-urlencoded" or (not media_type and b"=" in body):
        pieces = b"&".join(body.split(b"&", MOST_FIELDS)[:MOST_FIELDS]).decode("latin-1")
        pairs = parse_qsl(pieces, keep_blank_values=True, encoding="latin-1")
        fields = [(text(n.encode("latin-1")), text(v.encode("latin-1"))) for n, v in pairs]
    else:
        return ()
    return tuple((without_surrogates(n), without_surrogates(v)) for n, v in fields[:MOST_FIELDS])


def _parts(body: bytes, content_type: str) -> list[tuple[bytes, bytes]]:
    # Latin-1 carries each byte of a header through the parser, which would replace the rest.
    head = f"Content-Type: {' '.join(content_type.split())}\r\n\r\n".encode(errors="replace")
    try:
        return _fields_of(BytesParser().parsebytes(head + body).get_payload())
    except MIME_FAULTS:
        return []


def _fields_of(parts: object) -> list[tuple[bytes, bytes]]:
    fields = []
    for part in parts if isinstance(parts, list) else ():
        assert isinstance(part, Message)
        disposition = Message()
        for key, value in part.raw_items():
            disposition[key] = value.encode("ascii", "surrogateescape").decode("latin-1")
        name, file = (_parameter(disposition, key) for key in ("name", "filename"))
        content = part.get_payload(decode=True) if file is None else file
        if name is not None and isinstance(content, bytes):
            fields.append((name, content))
    return fields


def _parameter(headers: Message, key: str) -> bytes | None:
    value = headers.get_param(key, header="content-disposition")
    if isinstance(value, tuple):
        return collapse_rfc2231_value(value).encode(errors="replace")
    return None if value is None else str(value).encode("latin-1", "replace")


def _members(body: bytes) -> list[tuple[str, str]]:
    try:
        posted = json.loads(body)
    except (ValueError, RecursionError):
        return []
    return [
        (name, value if isinstance(value, str) else "" if value is None else json.dumps(value))
        for name, values in (posted.items() if isinstance(posted, dict) else ())
        for value in (values if isinstance(values, list) else [values])
        if not isinstance(value, dict | list)
    ]
