"""WARC files."""

import io
import re
from collections.abc import Iterator
from contextlib import redirect_stderr, suppress
from dataclasses import dataclass
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParserException

from simdom.dom.marks import without_surrogates
from simdom.recreate.sources.credentials import Pairs
from simdom.recreate.sources.messages import Message, header
from simdom.recreate.sources.unpacking import Reading

# warcio raises these on a record that lacks its URI or its status line, or has an absurd length.
_SLIPS = (EOFError, AttributeError, ValueError, OverflowError)
_DAMAGE = (ArchiveLoadFailed, StatusAndHeadersParserException, *_SLIPS)
_HEAD_END = re.compile(rb"\n\r?\n")


@dataclass(repr=False)
class Record:
    about: dict[str, str]  # its WARC headers, without that prefix
    first_word: str  # a request's method
    status: str
    headers: Pairs
    payload: bytes

    @property
    def url(self) -> str:
        return self.about.get("target-uri", "").strip("<>")


def is_warc(data: bytes) -> bool:
    return data.startswith(b"WARC/")


def read_warc(data: bytes, reading: Reading) -> Iterator[Message]:
    records: list[Record] = []
    archive, end = WARCIterator(io.BytesIO(data)), 0
    # warcio would print a damaged record's content.
    with suppress(*_DAMAGE), redirect_stderr(io.StringIO()):
        for record in archive:
            whole = _whole(record)
            start = archive.get_record_offset()
            if not _HEAD_END.search(data, start):
                break
            end = start + archive.get_record_length()
            if record.rec_type in ("request", "response", "revisit", "resource"):
                records.append(whole)
    if data[end:].strip():
        reading.note(f"it is cut off or damaged; the {len(records)} records before that are kept")
    for answer, request in _paired(records):
        yield _message(answer, request, reading)


def _whole(record: Any) -> Record:
    payload, http = record.raw_stream.read(), record.http_headers
    if record.length is None or record.raw_stream.limit:
        raise EOFError
    about = {key.removeprefix("warc-"): value for key, value in _lowered(record.rec_headers)}
    if not http:
        described = [("content-type", about.get("content-type", ""))]
        return Record(about, "GET", "200", described * (record.rec_type == "resource"), payload)
    headers = _lowered(http)
    if "chunked" in header(headers, "transfer-encoding").lower():
        payload = ChunkedDataReader(io.BytesIO(payload)).read()
    return Record(about, http.protocol, http.get_statuscode(), headers, payload)


def _lowered(block: Any) -> Pairs:
    return [(name.lower(), without_surrogates(value)) for name, value in block.headers]


def _paired(records: list[Record]) -> Iterator[tuple[Record, Record | None]]:
    """Either record of a pair may name the other. If neither does, they are neighbours."""
    requests = {n: r for n, r in enumerate(records) if r.about.get("type") == "request"}
    by_id = {r.about.get("record-id"): n for n, r in requests.items()}
    by_mate = {r.about.get("concurrent-to"): n for n, r in requests.items()}
    for place, answer in enumerate(records):
        if answer.about.get("type") == "request":
            continue
        own, mate = answer.about.get("record-id", ""), answer.about.get("concurrent-to", "")
        near = (by_id.get(mate, -1), by_mate.get(own, -1), place - 1, place + 1)
        found = next((n for n in near if n in requests and requests[n].url == answer.url), -1)
        yield answer, requests.pop(found, None)


def _message(answer: Record, request: Record | None, reading: Reading) -> Message:
    status = answer.status
    message = Message(
        answer.url,
        status=int(status) if len(status) == 3 and status.isdecimal() else 0,
        answered=answer.headers,
        digest=answer.about.get("payload-digest", ""),
    )
    if request:
        message.method, message.asked = request.first_word, request.headers
        message.posted = request.payload
    if answer.about.get("type") == "revisit":
        message.same_as = answer.about.get("refers-to-target-uri", "").strip("<>")
    elif message.status == 304 or message.method == "HEAD":
        message.digest = ""
    else:
        message.body = reading.decoded(answer.payload, header(answer.headers, "content-encoding"))
        if "truncated" in answer.about:
            reading.note("the archiver cut a body short")
    return message
