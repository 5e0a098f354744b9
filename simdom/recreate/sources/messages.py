"""A request and its answer as a source has them, and the exchanges that they amount to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import ada_url

from simdom.recreate.sources import credentials
from simdom.recreate.sources.credentials import Pairs
from simdom.recreate.sources.forms import Fields, read_content_type, read_form
from simdom.recreate.sources.recording import HTML, Exchange, Recording, Secrets, Step

REDIRECTS = (301, 302, 303, 307, 308)
_PAGE_KINDS = ("document", "iframe", "frame", "main_frame", "sub_frame", "subdocument")
_MARKUP = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?"
    rb"<(?:!doctype html|!--|(?:html|head|body|title|meta|script|div|table|h1|p|a)[\s>])",
    re.IGNORECASE,
)


@dataclass(repr=False)
class Message:
    """Header names are in lower case. `status` is 0 where no answer came."""

    url: str
    method: str = "GET"
    status: int = 200
    asked: Pairs = field(default_factory=list)
    answered: Pairs = field(default_factory=list)
    posted: bytes = b""
    fields: Fields = ()  # stands in where `posted` gives none
    body: bytes | None = None
    charset: str | None = None  # overrules the header
    kind: str = ""  # the browser's word for what it was loading
    rendered: bool = False
    digest: str = ""  # shared by messages with the same body
    same_as: str = ""  # a URL whose body this repeats
    step: Step | None = None
    incomplete: bool = False
    read: bool = False
    settles_at: str = ""  # where a script took the tab from this page


def header(headers: Pairs, name: str) -> str:
    return next((value for key, value in headers if key == name and value), "")


def is_markup(body: bytes | None) -> bool:
    return bool(body and _MARKUP.match(body[:1024]))


def web_url(text: str, base: str | None = None, fragment: bool = False) -> str | None:
    """None unless it is HTTP or HTTPS."""
    try:
        url = ada_url.URL(ada_url.join_url(base, text) if base else text)
        if url.protocol not in ("http:", "https:"):
            return None
        url.username = url.password = ""
    except ValueError:
        return None
    return url.href if fragment else url.href.partition("#")[0]


def _is_document(message: Message, media_type: str, location: str | None) -> bool:
    asked = message.asked
    if kind := message.kind or header(asked, "sec-fetch-dest"):
        return kind.lower() in _PAGE_KINDS
    if header(asked, "x-requested-with").lower() == "xmlhttprequest":
        return False
    accepted = header(asked, "accept")
    if accepted.startswith(("image/", "text/css", "application/json", "font/")):
        return False
    return media_type in HTML or bool(location) or (not media_type and "text/html" in accepted)


def _exchange(message: Message, url: str, page_charsets: dict[str, str]) -> Exchange:
    asked, answered, body = message.asked, message.answered, message.body
    media_type, charset = read_content_type(header(answered, "content-type"))
    target = header(answered, "location") if message.status in (*REDIRECTS, 201) else ""
    target = target or message.settles_at
    location = web_url(target, url, fragment=True) if target else None
    if not media_type and is_markup(body):
        media_type = HTML[0]
    if charset and media_type in HTML:
        page_charsets[url] = charset
    referer = web_url(header(asked, "referer"))
    form = read_form(
        message.posted, header(asked, "content-type"), page_charsets.get(referer or url)
    )
    return Exchange(
        method=message.method.upper(),
        url=url,
        form=form or message.fields,
        status=message.status,
        location=location,
        media_type=media_type,
        charset=message.charset or charset,
        body=body,
        document=_is_document(message, media_type, location),
        referer=referer,
        rendered=message.rendered,
        cookies_sent=_names(credentials.cookies_sent(asked)),
        cookies_set=_names(credentials.cookies_set(answered)),
        step=message.step,
        incomplete=message.incomplete,
        read=message.read,
        is_beacon=message.kind in ("ping", "beacon", "cspviolationreport"),
        posted=message.posted * message.posted.lstrip().startswith((b"{", b"[")),
    )


def _names(cookies: Pairs) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for name, _ in cookies if name))


def _secrets(message: Message) -> Iterable[str]:
    asked, answered = message.asked, message.answered
    cookies = credentials.cookies_sent(asked) + credentials.cookies_set(answered)
    yield from (value for _, value in cookies)
    yield from credentials.header_secrets(asked + answered)
    for url in (message.url, header(asked, "referer"), header(answered, "location")):
        yield from credentials.url_secrets(url)


def settle(parts: list[Message | Step], notes: list[str]) -> Recording:
    """Leave out what got no answer, and give each missing body from a message that has it."""
    messages = [part for part in parts if isinstance(part, Message)]
    steps = [part for part in parts if isinstance(part, Step)]
    secrets = {secret for message in messages for secret in _secrets(message)}
    secrets.update(secret for step in steps for secret in credentials.url_secrets(step.address))
    answered = [(m, url) for m in messages if 200 <= m.status < 600 and (url := web_url(m.url))]
    charsets: dict[str, str] = {}
    read = [(message, _exchange(message, url, charsets)) for message, url in answered]
    # Until the first copy of a page has been passed, that copy stands for it.
    latest = {(e.url, e.status): e for _, e in reversed(read) if _is_copy(e)}
    by_digest = {m.digest: e for m, e in read if m.digest and e.body is not None}
    exchanges = []
    for message, exchange in read:
        status = 200 if exchange.status == 304 else exchange.status
        if exchange.body is None and not exchange.location:
            address = web_url(message.same_as) or exchange.url * (exchange.method == "GET")
            if copy := by_digest.get(message.digest) or latest.get((address, status)):
                exchange = _with_body(exchange, copy, message)
        exchange = replace(exchange, status=status)
        if _is_copy(exchange):
            latest[exchange.url, status] = exchange
        exchanges.append(exchange)
    if bare := sum(map(_lacks_page, exchanges)):
        notes = [*notes, f"pages that were recorded without their content: {bare}"]
    spelt = (spelling for secret in secrets for spelling in credentials.spellings(secret))
    return Recording(exchanges, notes, Secrets(spelt), steps)


def _is_copy(exchange: Exchange) -> bool:
    return exchange.method == "GET" and exchange.body is not None


def _lacks_page(exchange: Exchange) -> bool:
    is_page = exchange.document and exchange.media_type in (*HTML, "") and exchange.status != 204
    return is_page and exchange.body is None and not exchange.location


def _with_body(exchange: Exchange, copy: Exchange, message: Message) -> Exchange:
    return replace(
        exchange,
        body=copy.body,
        charset=copy.charset,
        rendered=copy.rendered,
        incomplete=copy.incomplete,
        media_type=copy.media_type,
        document=_is_document(message, copy.media_type, None),
    )
