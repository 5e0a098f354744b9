"""The HTTP service behind `simdom api`.

Its routes are coroutines that never wait, so each runs whole before the next begins.
"""

import json
from contextlib import suppress
from typing import Annotated, Any

from pydantic import ValidationError
from pydantic_core import to_json

import simdom
from simdom.adapters import bodies, tables
from simdom.adapters.leases import Leases, OutOfTurn, Played, Unknown
from simdom.adapters.pool import Full, any_seed
from simdom.adapters.seen import seen_texts
from simdom.adapters.states import States
from simdom.system.extras import require

# ruff: noqa: E402
require("fastapi", "api")

from fastapi import Cookie, FastAPI, Header, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

COOKIE = "simdom_episode"
STATUSES = {Unknown: 404, OutOfTurn: 409, Full: 503, ValueError: 400}
JSON = "application/json"
JSON_HEADER = (b"content-type", JSON.encode())
JSON_DIALECTS = ("auto", "json")

Remembered = Annotated[str | None, Cookie(alias=COOKIE)]
Accepted = Annotated[str, Header()]
Columns = dict[str, Any]


def _json(content: object) -> Response:
    return Response(to_json(content), media_type=JSON)


def _first(columns: Columns) -> dict[str, Any]:
    return {name: _first(c) if isinstance(c, dict) else c[0] for name, c in columns.items()}


def _chosen(given: str | None, remembered: str | None) -> list[str]:
    if not (handle := remembered if given is None else given):
        raise Unknown("POST /reset first, then send its cookie or its `episode`")
    return [handle]


async def _refuse(_: Request, error: Exception) -> Response:
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    return JSONResponse({"detail": str(error)}, status)


async def _refuse_body(_: Request, error: Any) -> Response:
    """FastAPI's own answer repeats the input, which may be huge or impossible to encode."""
    faults = (f"{'.'.join(map(str, e['loc']))[:200]}: {e['msg']}" for e in error.errors()[:5])
    return JSONResponse({"detail": "; ".join(faults).encode(errors="replace").decode()}, 422)


def report_mistakes(app: FastAPI) -> None:
    for kind in STATUSES:
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse_body)


class Service:
    """Each public method is a route."""

    def __init__(self, leases: Leases, verdicts: bool) -> None:
        self._leases, self._verdicts = leases, verdicts
        self._sim, self._states = leases.pool.simulator, States(leases.pool)

    def _columns(self, played: Played) -> Columns:
        handles, step, leases = played
        info = {"terminated": step.terminated, "truncated": step.truncated}
        info |= {"steps": step.steps, "seed": step.seeds}
        if self._verdicts:
            info |= {"success": step.success, "cost": leases["costs"]}
            info |= {"violations": leases["violations"]}
        listed = {name: column.tolist() for name, column in info.items()}
        return {
            "episode": handles,
            "turn": leases["turn"].tolist(),
            **seen_texts(step),
            "state": self._states.of(step),
            "reward": leases["rewards"].tolist(),
            "done": step.done.tolist(),
            "info": listed | ({"task": list(step.tasks)} if self._verdicts else {}),
        }

    def _offered(self, handles: Any) -> dict[str, list[dict[str, str]]]:
        offered = self._sim.available_actions(self._leases.slots(handles).item())
        return {
            "available_actions": [
                {"action_type": verb, "element_selector": selector, "description": description}
                for verb, _, selector, description in offered
            ]
        }

    def _one(self, played: Played, with_actions: bool) -> Response:
        offered = self._offered(played.handles) if with_actions else {}
        return _json(_first(self._columns(played)) | offered)

    def _many(self, played: Played, accept: str) -> Response:
        if tables.MEDIA_TYPE in accept:
            return Response(tables.encode(self._columns(played)), media_type=tables.MEDIA_TYPE)
        return Response(tables.as_json(self._columns(played)), media_type=JSON)

    async def about(self) -> Response:
        """The system prompt, the tasks and the start states."""
        states = [state for site in self._sim.sites for state in site.image.states]
        about = {"prompt": self._sim.prompt, "tasks": [*map(str, self._sim.tasks)]}
        return _json({**about, "states": states, "max_episodes": self._sim.size})

    async def instances(
        self, split: str = "test", count: Annotated[int, Query(ge=0, le=1000)] = 20, chain: int = 1
    ) -> Response:
        """A split's fixed tasks and seeds: `count` for each template, or chains for each pack."""
        pairs = self._sim.instances(split, count, chain)
        return _json([{"task": str(task), "seed": seed} for task, seed in pairs])

    async def reset(self, body: bodies.Reset | None = None, cookie: Remembered = None) -> Response:
        """Start an episode, in place of the caller's last one."""
        body = body or bodies.Reset.model_validate({})
        handle = cookie if body.episode is None else body.episode
        handles = [str(handle)] if handle in self._leases else None
        seed = any_seed() if body.seed is None else body.seed
        played = self._leases.reset([seed], handles, **body.options())
        response = self._one(played, body.available_actions)
        response.set_cookie(COOKIE, played.handles[0], httponly=True, samesite="strict")
        return response

    async def step(self, body: bodies.Action, cookie: Remembered = None) -> Response:
        """Play one action or raw reply. A bad one is a step too, with `error` filled."""
        if not body.is_raw and self._sim.dialect not in JSON_DIALECTS:
            raise ValueError(f"this server reads the {self._sim.dialect} dialect; send `reply`")
        turns = None if body.turn is None else [body.turn]
        played = self._leases.step(_chosen(body.episode, cookie), [body.as_reply()], turns)
        return self._one(played, body.available_actions)

    async def look(self, episode: str | None = None, cookie: Remembered = None) -> Response:
        """The last response again."""
        return self._one(self._leases.look(_chosen(episode, cookie)), False)

    async def available_actions(
        self, episode: str | None = None, cookie: Remembered = None
    ) -> Response:
        """All that the page offers."""
        return _json(self._offered(_chosen(episode, cookie)))

    async def close(
        self, body: bodies.Closing | None = None, cookie: Remembered = None
    ) -> Response:
        """Free an episode's slot."""
        self._leases.close(_chosen(body.episode if body else None, cookie))
        return _json({})

    async def batch_reset(self, body: bodies.BatchReset, accept: Accepted = "") -> Response:
        """Start an episode for each seed. Each value in the response is a list."""
        return self._many(self._leases.reset(body.seeds, body.episodes, **body.options()), accept)

    async def batch_step(self, body: bodies.BatchStep, accept: Accepted = "") -> Response:
        """Give each episode its raw reply."""
        return self._many(self._leases.step(body.episodes, body.replies, body.turns), accept)

    async def batch_close(self, body: bodies.Batch) -> Response:
        """Free these episodes' slots."""
        self._leases.close(body.episodes)
        return _json({})


class App(FastAPI):
    """It answers `/step` itself, since routing and solving parameters cost more than the step."""

    def __init__(self, service: Service) -> None:
        # The pages of interactive docs would load their scripts from another site.
        super().__init__(title="simdom", version=simdom.__version__, docs_url=None, redoc_url=None)
        self._service = service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_step = scope.get("method") == "POST" and scope["path"] == "/step"
        if not is_step or JSON_HEADER not in scope["headers"] or self.user_middleware:
            return await super().__call__(scope, receive, send)
        with suppress(ClientDisconnect):
            response = await self._step(Request(scope, receive))
            await response(scope, receive, send)

    async def _step(self, request: Request) -> Response:
        try:
            body = bodies.Action.model_validate(json.loads(await request.body()))
        except ValidationError as error:
            return await _refuse_body(request, error)
        except (ValueError, RecursionError):
            return JSONResponse({"detail": "body: JSON decode error"}, 422)
        try:
            return await self._service.step(body, request.cookies.get(COOKIE))
        except tuple(STATUSES) as error:
            return await _refuse(request, error)


def create_app(leases: Leases, verdicts: bool = False) -> FastAPI:
    """With `verdicts`, `info` also has what only a trainer may see. Serve it with `Server`."""
    service = Service(leases, verdicts)
    app = App(service)
    app.post("/step")(service.step)
    app.post("/reset")(service.reset)
    app.post("/close")(service.close)
    app.post("/batch/step")(service.batch_step)
    app.post("/batch/reset")(service.batch_reset)
    app.post("/batch/close")(service.batch_close)
    app.get("/available_actions")(service.available_actions)
    app.get("/look")(service.look)
    app.get("/instances")(service.instances)
    app.get("/")(service.about)
    report_mistakes(app)
    return app
