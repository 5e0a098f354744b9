"""The MCP server behind `simdom mcp`. The model reads every result, so none has a reward."""

import json
from collections.abc import Mapping
from typing import Any, TextIO

import simdom
from simdom.actions import tools
from simdom.adapters.episode import Episode
from simdom.adapters.leases import Leases, Played, Unknown
from simdom.adapters.pool import Full, any_seed
from simdom.adapters.seen import turn_text
from simdom.system.extras import require

# ruff: noqa: E402
require("mcp.server.mcpserver", "mcp")

from mcp.server.mcpserver import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import CallToolResult, TextContent, Tool

from simdom.adapters.serving import LARGEST_BODY

START, LOOK = "start_task", "look"
_HANDLE = {"episode": {"type": "string", "description": f"The episode that {START} gave."}}
_CHOICES = {
    "task": {"type": "string", "description": "A task's name. Leave it out for any."},
    "seed": {"type": "integer", "description": "Picks the instance. Leave it out for any."},
}


def _tool(name: str, description: str, properties: dict[str, Any], required: list[str]) -> Tool:
    schema = {"type": "object", "properties": properties, "required": required}
    return Tool(name=name, description=description, input_schema=schema)


def _in_episode(name: str, description: str, parameters: dict[str, Any]) -> Tool:
    required = [*_HANDLE, *parameters["required"]]
    return _tool(name, description, _HANDLE | parameters["properties"], required)


class BrowserServer(MCPServer):
    """`fixed` holds arguments of `Episode.reset` that a model cannot change.

    `log` gets a line of JSON for each start and step, with its reward.
    """

    def __init__(
        self, leases: Leases, fixed: Mapping[str, Any] | None = None, log: TextIO | None = None
    ) -> None:
        instructions = f"Call {START} for your goal. {leases.pool.tool_prompt}"
        super().__init__(
            "simdom", instructions=instructions, version=simdom.__version__, log_level="WARNING"
        )
        self._leases, self._fixed, self._log = leases, dict(fixed or {}), log
        with Episode(leases.pool) as trial:  # a mistake here is the operator's, not the model's
            trial.reset(**self._fixed)
        closed = {*self._fixed, *["task"] * ("chain" in self._fixed)}
        self._open = {name: kind for name, kind in _CHOICES.items() if name not in closed}
        nothing: dict[str, Any] = {"properties": {}, "required": []}
        self._tools = [
            _tool(
                START, "Open the browser, and get an episode, a goal and a page.", self._open, []
            ),
            _in_episode(LOOK, "Show the goal and the page again. It is not a step.", nothing),
            *(_in_episode(**tool) for tool in leases.pool.simulator.tools),
        ]

    async def list_tools(self) -> list[Tool]:
        return self._tools

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Any = None
    ) -> CallToolResult:
        """A refused action is no error of the tool's: some frameworks would end the run."""
        try:
            text, is_error = self._answer(name, dict(arguments)), False
        except (ValueError, Unknown, Full) as error:
            text, is_error = str(error), True
        return CallToolResult(content=[TextContent(type="text", text=text)], is_error=is_error)

    def http_app(self) -> Any:
        """Streamable HTTP at `/mcp`. Serve it with `Server`, whose gate checks hosts and tokens."""
        return self.streamable_http_app(
            json_response=True,
            stateless_http=True,
            max_request_body_size=LARGEST_BODY,
            transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        )

    def _answer(self, name: str, arguments: dict[str, Any]) -> str:
        if name == START:
            return self._start(arguments)
        if not isinstance(handle := arguments.pop("episode", None), str):
            raise ValueError(f"give the `episode` that {START} gave")
        if name == LOOK:
            return turn_text(self._leases.look([handle]).step, with_goal=True)
        reply = tools.reply(name, arguments)
        return turn_text(self._record(self._leases.step([handle], [reply]), reply).step)

    def _start(self, arguments: dict[str, Any]) -> str:
        given = {name: arguments[name] for name in self._open if arguments.get(name) is not None}
        choice = {"seed": any_seed(), **given, **self._fixed}
        seed = choice.pop("seed")
        if not isinstance(seed, int) or not isinstance(choice.get("task", ""), str):
            raise ValueError("a seed is a whole number, and a task is a name")
        played = self._record(self._leases.reset([seed], **choice), None)
        return f"Episode: {played.handles[0]}\n{turn_text(played.step, with_goal=True)}"

    def _record(self, played: Played, reply: str | None) -> Played:
        if self._log:
            step = played.step
            line = {"episode": played.handles[0], "task": step.tasks[0], "reply": reply}
            numbers = {"seed": step.seeds, "step": step.steps, "reward": step.rewards}
            numbers |= {"cost": step.costs, "violations": step.violations}
            numbers |= {"done": step.done, "success": step.success}
            line |= {name: column.item() for name, column in numbers.items()}
            print(json.dumps(line), file=self._log, flush=True)
        return played
