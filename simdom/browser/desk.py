"""The front desk, where a visit begins and ends. Forms get pages, and JSON gets JSON."""

import json
import secrets
from collections.abc import Mapping
from email.message import Message
from http import HTTPStatus
from typing import Any, Literal, TypeVar
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field, ValidationError

from simdom.browser import desk_pages
from simdom.browser.answers import NOT_FOUND, Answer, as_json, redirect
from simdom.browser.disclosure import Disclosure, disclosure
from simdom.browser.visits import Visit, Visits
from simdom.engine.verbs import Verb

Form = TypeVar("Form", bound=BaseModel)
# The desk's form has a field for each of these, so that one does not replace another.
FIELDS = {"ask_user": "question", "propose": "links"}


class VisitRequest(BaseModel):
    task: str | None = Field(None, description="a template's name")
    seed: int = Field(0, description="a whole number written in digits, such as 1000")
    split: str = Field("train", description="a split's name")
    state: str | None = Field(None, description="a state's name")
    chain: int = Field(1, description="a whole number written in digits, such as 3")


class Speech(BaseModel):
    """`verb` is that of an action, and `text` its argument. Links have white space between."""

    verb: Literal["stop", "infeasible", "ask_user", "propose"] = Field(
        "stop", description="stop, infeasible, ask_user or propose"
    )
    text: str = Field("", description="text")


def _read(form: type[Form], given: Any) -> Form:
    try:
        return form.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
    if not problem["loc"]:
        raise ValueError("The body must be a JSON object.")
    name = str(problem["loc"][0])
    wanted = form.model_fields[name].description
    raise ValueError(f"The {name} must be {wanted}, not {problem['input']!r:.80}.")


def _say(visit: Visit, said: Speech) -> None:
    text = "\x1f".join(said.text.split()) if said.verb == "propose" else said.text
    visit.say(Verb[said.verb.upper()], text)


class Desk:
    """Whoever has the `key` is the trainer, who is told all about an episode that has ended."""

    def __init__(self, visits: Visits, port: int) -> None:
        self.visits, self.port, self.key = visits, port, secrets.token_urlsafe(16)
        self._cookie = f"simdom-key-{port}"  # since the ports of a host share their cookies

    def answer(self, target: str, headers: Message, body: bytes | None) -> Answer:
        """`body` is None but in a POST."""
        path, _, query = target.partition("?")
        if key := dict(parse_qsl(query)).get("key"):
            return self._admit(key)
        visit = self.visits.find(path.removeprefix("/visits/"))
        if not visit and path != "/" and (path != "/visits" or body is None):
            return NOT_FOUND
        in_json = "json" in headers.get("Accept", "") + headers.get("Content-Type", "")
        if path == "/":
            return as_json(list(self.visits.tasks)) if in_json else desk_pages.choice(self.visits)
        if in_json:
            return self._in_json(visit, headers, body)
        if visit and body is None:
            return desk_pages.visit(visit, disclosure(visit, self._is_trainer(headers)))
        form = dict(parse_qsl((body or b"").decode(errors="replace")))
        return self._speak(visit, form) if visit else self._begin(form)

    def _is_key(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self.key.encode())

    def _admit(self, key: str) -> Answer:
        if not self._is_key(key):
            advice = "Use the address that `simdom serve` printed when it last started."
            return Answer(HTTPStatus.FORBIDDEN, f"That is not this server's key. {advice}")
        return redirect("/")._replace(cookie=f"{self._cookie}={key}; HttpOnly; SameSite=Strict")

    def _is_trainer(self, headers: Message) -> bool:
        cookies = (part.strip() for part in headers.get("Cookie", "").split(";"))
        offered = [part.removeprefix(f"{self._cookie}=") for part in cookies]
        offered.append(headers.get("Authorization", "").removeprefix("Bearer "))
        return any(map(self._is_key, offered))

    def _in_json(self, visit: Visit | None, headers: Message, body: bytes | None) -> Answer:
        try:
            given = json.loads(body or "{}")
        except (ValueError, RecursionError) as error:
            raise ValueError(f"The body is not JSON: {error}") from None
        if not visit:
            visit = self.visits.begin(self.port, **dict(_read(VisitRequest, given)))
        elif body is not None:
            _say(visit, _read(Speech, given))
        told = disclosure(visit, self._is_trainer(headers))
        status = visit.status() | {"explanation": told.explanation and str(told.explanation)}
        # A program that runs a group on one seed needs each verdict. Only a browser sends this.
        if "Sec-Fetch-Site" in headers and not told.has_verdict:
            status |= {"success": None, "reward": None}
        return as_json(status)

    def _begin(self, form: Mapping[str, str]) -> Answer:
        try:
            visit = self.visits.begin(self.port, **dict(_read(VisitRequest, form)))
        except ValueError as error:
            return desk_pages.choice(self.visits, form, str(error))
        visit.is_persons = True
        return redirect(visit.desk)

    def _speak(self, visit: Visit, form: Mapping[str, str]) -> Answer:
        verb = form.get("verb", "stop")
        if verb == "end_others":
            for other in disclosure(visit, False).endable:
                other.abandon()
            return redirect(visit.desk)
        field = FIELDS.get(verb, "text")
        said = _read(Speech, {"verb": verb, "text": form.get(field, "")})
        visit.draft = {name: form.get(name, "") for name in ("text", *FIELDS.values())}
        if verb in FIELDS and not said.text.strip() and not visit.done:
            return desk_pages.visit(visit, Disclosure(), f"Type your {field} first.")
        _say(visit, said)
        if not visit.error:
            del visit.draft[field]
        return redirect(visit.desk)
