"""A page that a browser saved as one MHTML file."""

import re
from collections.abc import Iterator
from email.parser import BytesParser

from simdom.recreate.sources.forms import MIME_FAULTS
from simdom.recreate.sources.links import relink
from simdom.recreate.sources.messages import Message, web_url
from simdom.recreate.sources.recording import HTML
from simdom.recreate.sources.unpacking import Reading

_HEAD = re.compile(rb"^content-type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)


def is_mhtml(data: bytes) -> bool:
    return bool(re.match(rb"[\w-]+:", data) and _HEAD.search(data[:4096]))


def read_mhtml(data: bytes, reading: Reading) -> Iterator[Message]:
    """Inline styles and frames are parts that `cid:` links name, so these are given URLs."""
    try:
        parts = [part for part in BytesParser().parsebytes(data).walk() if not part.is_multipart()]
    except MIME_FAULTS:
        raise reading.refusal("its parts are damaged, or nested too deeply") from None
    places = [str(part.get("content-location", "")) for part in parts]
    if not (page := next(filter(None, map(web_url, places)), None)):
        return
    urls = [
        web_url(place) or web_url(f"/saved-parts/{re.sub('[^a-zA-Z0-9]+', '-', place)}", page) or ""
        for place in places
    ]
    named = dict(zip(places, urls, strict=True))
    for part, url in zip(parts, urls, strict=True):
        named["cid:" + str(part.get("content-id", "")).strip("<>")] = url
    named = {link: url for link, url in named.items() if link.startswith("cid:")}
    for part, url in zip(parts, urls, strict=True):
        body, is_page = part.get_payload(decode=True), part.get_content_type() in HTML
        if isinstance(body, bytes) and (is_page or part.get_content_type() == "text/css"):
            yield Message(
                url,
                answered=[("content-type", str(part.get("content-type")))],
                body=reading.fitting(relink(body, is_page, named.get)),
                rendered=is_page,
            )
