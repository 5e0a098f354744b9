"""The requests with which scripts write, and the forms that they stand for."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress

from simdom.recreate.evidence.addresses import Address, Hosts
from simdom.recreate.evidence.forms import Form
from simdom.recreate.sources import Exchange
from simdom.recreate.sources.messages import web_url

_READING = ("GET", "HEAD", "OPTIONS")
_DESTINATION = re.compile(r"redirect(_?(to|url|uri))?|location|next(_?url)?|url", re.IGNORECASE)
_MUTATION = re.compile(r"\s*mutation\b")


class Writes:
    """A POST only reads if it was marked so, or if a page sends it merely by loading."""

    def __init__(self, exchanges: Iterable[Exchange]) -> None:
        on_load = (e for e in exchanges if e.step and e.step.verb == "open" and not e.document)
        self._reads = {_endpoint(e) for e in on_load if e.method == "POST"}

    def is_write(self, exchange: Exchange) -> bool:
        if exchange.document or exchange.read or exchange.method in _READING or exchange.is_beacon:
            return False
        is_mutation = bool(_MUTATION.match(dict(exchange.form).get("query", "")))
        return is_mutation or _endpoint(exchange) not in self._reads

    def among(self, exchanges: list[Exchange]) -> Exchange | None:
        return next(filter(self.is_write, exchanges), None)


def _endpoint(exchange: Exchange) -> tuple[str, str]:
    return exchange.method, exchange.url.partition("?")[0]


def address_of_write(exchange: Exchange, hosts: Hosts) -> Address:
    """A form can only post, so another method is named in the query."""
    address = hosts.address(exchange.url)
    if exchange.method == "POST":
        return address
    method = re.sub("[^a-z]", "", exchange.method.lower())
    return address._replace(query=f"{address.query}&_method={method}".lstrip("&"))


def destination(exchange: Exchange) -> str | None:
    """Where its answer, as in {"redirect": "/issues/7"}, tells the script to go."""
    with suppress(ValueError, RecursionError, AttributeError):
        for name, value in json.loads(exchange.body or b"{}").items():
            if _DESTINATION.fullmatch(name) and isinstance(value, str) and "/" in value:
                return web_url(value, exchange.url)
    return exchange.location


def fits(form: Form, exchange: Exchange) -> bool:
    """Whether a script that sent these values took them from this form, which has no action."""
    own = {each.name for each in (*form.typed, *form.of_kind("password"))}
    return bool(own) and not form.target and own <= dict(exchange.form).keys()
