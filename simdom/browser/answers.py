"""What the server answers a request with."""

import json
from http import HTTPStatus
from typing import NamedTuple

CONTAINED = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class Answer(NamedTuple):
    """`policy` is the content security policy."""

    status: HTTPStatus
    body: str = ""
    kind: str = "text/plain"
    location: str = ""
    policy: str = f"{CONTAINED}; frame-ancestors 'none'"
    cookie: str = ""


NOT_FOUND = Answer(HTTPStatus.NOT_FOUND, "There is nothing here.")
NOTHING = Answer(HTTPStatus.NO_CONTENT)


def as_json(value: object) -> Answer:
    return Answer(HTTPStatus.OK, json.dumps(value), "application/json")


def redirect(url: str) -> Answer:
    return Answer(HTTPStatus.SEE_OTHER, location=url)
