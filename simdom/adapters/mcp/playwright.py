"""A stand-in for Playwright MCP's server, for a client that knows nothing of simdom.

Its tools have no place for a goal, an episode or a last message. So the operator starts each
episode, gives the model its goal, and passes on what the model says to the user.
"""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TextIO

from mcp.types import CallToolResult, Tool, ToolAnnotations
from starlette.requests import Request
from starlette.responses import JSONResponse

from simdom.actions import tools
from simdom.actions.playwright import schemas
from simdom.actions.playwright.calls import Refused, arguments_of
from simdom.adapters.leases import Leases, Unknown
from simdom.adapters.mcp import snapshots
from simdom.adapters.mcp.base import EpisodeServer, query_of, result
from simdom.adapters.mcp.chrome import Chrome
from simdom.adapters.mcp.results import CHOOSER, Sections, code_of, page_lines, tab_lines
from simdom.adapters.pool import Full
from simdom.adapters.seen import ENDED
from simdom.engine.codes import Refusal
from simdom.engine.verbs import Verb
from simdom.host.wording import template
from simdom.step import Step

OUTPUT_FOLDER = Path(".playwright-mcp")
TABS_NOTICE = template(Refusal.TABS).partition("{")[0]
UPLOAD = "browser_file_upload"
_READ_ONLY = ("console", "find", "network", "screenshot", "snapshot")
_QUIET = ("browser_fill_form", "browser_press_key", "browser_tabs", "browser_type")
_STATUSES = {Unknown: 404, Full: 503, ValueError: 400}


def _shows_page(name: str, given: Mapping[str, Any]) -> bool:
    """Typing gives no snapshot, unless it may have loaded a page."""
    loads = any(map(given.get, ("submit", "slowly", "url"))) or given.get("key") == "Enter"
    return name not in _QUIET or loads


class PlaywrightServer(EpisodeServer):
    """After an action, the snapshot goes to a file in `output`, or with None into the result."""

    def __init__(
        self,
        leases: Leases,
        fixed: Mapping[str, Any] | None = None,
        log: TextIO | None = None,
        output: Path | None = OUTPUT_FOLDER,
    ) -> None:
        if leases.pool.simulator.dialect != "playwright":
            raise ValueError('it needs a pool with view="aria" and dialect="playwright"')
        super().__init__(leases, fixed, log)
        self._output, self._chrome = output, Chrome(leases.pool.simulator)
        self._choosing: set[str] = set()  # the episodes whose file chooser is open
        self._only: tuple[str, str] | None = None  # an episode's handle, and its name in the log
        self.tools = [
            Tool(
                name=tool.name,
                description=tool.summary,
                input_schema=tool.schema,
                annotations=ToolAnnotations(read_only_hint=any(w in tool.name for w in _READ_ONLY)),
            )
            for tool in schemas.TOOLS
        ]
        self.custom_route("/episodes", ["POST"])(self._operate)
        self.custom_route("/episodes/{episode}", ["POST"])(self._operate)

    def start(self, query: Mapping[str, str] | None = None) -> dict[str, str]:
        """Gives the new `episode`, its `goal`, and the `url` of the page that is open."""
        (handle,), step, _ = self._begin(query or {})
        self._record(handle, step, None)
        return {"episode": handle, "goal": step.goals[0], "url": step.urls[0]}

    def resume(self, logged: Iterable[str]) -> dict[str, str]:
        """As `start`, for a server of one episode, which goes on from the lines of its log."""
        try:
            lines = [json.loads(line) for line in logged]
            replies = [line["reply"] for line in lines[1:]]
            known = {(line["episode"], line["task"], line["seed"]) for line in lines}
        except (ValueError, LookupError, TypeError):
            raise ValueError("the log has a line that simdom mcp did not write") from None
        (handle,), step, _ = self._begin({})
        name, goal, url = lines[0]["episode"] if lines else handle, step.goals[0], step.urls[0]
        if not known <= {(name, step.tasks[0], step.seeds.item())}:
            raise ValueError("the log holds another episode; give each episode a log of its own")
        if not lines:
            self._record(handle, step, None)
        for reply in replies:
            self._leases.step([handle], [reply])
        self._only = handle, name
        return {"episode": handle, "goal": goal, "url": url}

    def say(self, episode: str, message: str) -> dict[str, Any]:
        """Play the model's message to the user. Unless it is `done`, `answer` is the user's."""
        if (step := self._leases.look([episode]).step).done[0]:
            return {"done": True, "success": step.success.item(), "reward": 0.0, "answer": ""}
        step, line = self._play(episode, tools.reply(schemas.MESSAGE.name, {"text": message}))
        verdict = {key: line[key] for key in ("done", "success", "reward")}
        return verdict | {"answer": step.errors[0] or step.messages[0]}

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Any = None
    ) -> CallToolResult:
        try:
            if not (handle := self._only[0] if self._only else query_of(context).get("episode")):
                raise Unknown("this URL names no episode; the operator must POST /episodes first")
            sections = self._answer(handle, name, arguments)
        except (ValueError, Unknown, OSError) as error:
            sections = Sections(error=[str(error)])
        return result(str(sections), bool(sections.error))

    async def _operate(self, request: Request) -> JSONResponse:
        try:
            if not (handle := request.path_params.get("episode")):
                started = self.start(request.query_params)
                url = request.url.replace(path="/mcp", query=f"episode={started['episode']}")
                return JSONResponse(started | {"mcp": str(url)})
            body = await request.json()
            if not isinstance(body, dict) or not isinstance(body.get("message"), str):
                raise ValueError('send the model\'s message as {"message": "..."}')
            return JSONResponse(self.say(handle, body["message"]))
        except tuple(_STATUSES) as error:
            status = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
            return JSONResponse({"detail": str(error)}, status)

    def _play(self, handle: str, reply: str) -> tuple[Step, dict[str, Any]]:
        step = self._leases.step([handle], [reply]).step
        return step, self._record(self._only[1] if self._only else handle, step, reply)

    def _answer(self, handle: str, name: str, arguments: dict[str, Any]) -> Sections:
        before = self._leases.look([handle]).step
        if name not in schemas.BY_NAME or name == schemas.MESSAGE.name:
            raise ValueError(f"Tool {json.dumps(name[:80])} not found")
        if before.done[0]:
            raise ValueError(ENDED)
        if (name == UPLOAD) != (handle in self._choosing):
            cause = "No file chooser is open." if name == UPLOAD else f"Use {UPLOAD} first."
            return Sections(error=[cause], modal=[CHOOSER] * (name != UPLOAD))
        try:
            given = arguments_of(name, arguments)
        except Refused:
            self._play(handle, tools.reply(name, arguments))  # so that it costs what it would
            raise
        is_reading = schemas.BY_NAME[name].verb == Verb.NOOP and name != "browser_wait_for"
        if is_reading or (name, given.get("action")) == ("browser_tabs", "list"):
            return self._read(before, name, given)
        return self._act(handle, before, name, given)

    def _read(self, step: Step, name: str, given: dict[str, Any]) -> Sections:
        """No step is taken."""
        page, tabs = step.observations[0], self._chrome.tabs(step.ids.item())
        if name == "browser_snapshot":
            text = snapshots.part_of(page, given)
            link = given.get("filename") and self._saved("Snapshot", given["filename"], text)
            return Sections(**page_lines(tabs), snapshot=[link or f"```yaml\n{text}\n```"])
        if name == "browser_find":
            text = snapshots.find(page, given)
            link = given.get("filename") and self._saved("Find results", given["filename"], text)
            return Sections(result=[link or text])
        return Sections(result=tab_lines(tabs) if name == "browser_tabs" else ["Done."])

    def _act(self, handle: str, before: Step, name: str, given: dict[str, Any]) -> Sections:
        step, slot = self._play(handle, tools.reply(name, given))[0], before.ids.item()
        if step.errors[0] or step.done[0]:
            return Sections(error=[*filter(None, step.errors)], result=[ENDED] * step.done.item())
        tabs, page = self._chrome.tabs(slot), step.observations[0]
        told = [line for line in step.messages[0].splitlines() if not line.startswith(TABS_NOTICE)]
        sections = Sections(code=code_of(name, given, before.observations[0]))
        sections.events = [f"- {line}" for line in told]
        self._choosing.discard(handle)
        if name == "browser_click" and self._chrome.is_on_file_input(slot):
            self._choosing.add(handle)
            sections.modal = [CHOOSER]
        if name == "browser_tabs":
            sections.result = tab_lines(tabs)
        elif name == "browser_wait_for":
            sections.result = [snapshots.awaited(self._chrome.text(slot), given)]
        if _shows_page(name, given) or step.urls[0] != before.urls[0]:
            vars(sections).update(page_lines(tabs))
        if _shows_page(name, given) and self._output:
            file = f"page-{handle[:8]}-{step.steps.item()}.yml"
            sections.snapshot = [self._saved("Snapshot", file, page)]
        elif _shows_page(name, given):
            sections.snapshot = [f"```yaml\n{page}\n```"]
        return sections

    def _saved(self, title: str, file: str, text: str) -> str:
        """Gives a link to it. A model's file name can lead nowhere but into the folder."""
        if not self._output:
            raise ValueError("This server writes no files. Leave filename out.")
        if not (name := Path(file).name).endswith((".yml", ".yaml", ".md", ".txt")):
            raise ValueError("End filename with .yml, .yaml, .md or .txt, or leave it out.")
        self._output.mkdir(parents=True, exist_ok=True)
        (path := self._output / name).write_text(text, encoding="utf-8")
        return f"- [{title}]({path})"
