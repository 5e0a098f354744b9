"""What both servers share: the operator's choice of episodes, the log, and HTTP."""

import json
from collections.abc import Mapping
from typing import Any, TextIO

from mcp.server.mcpserver import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import CallToolResult, TextContent, Tool

import simdom
from simdom.adapters.episode import Episode
from simdom.adapters.leases import Leases, Played
from simdom.adapters.pool import any_seed
from simdom.adapters.serving import LARGEST_BODY
from simdom.step import Step


def result(text: str, is_error: bool = False) -> CallToolResult:
    return CallToolResult(content=[TextContent(type="text", text=text)], is_error=is_error)


def query_of(context: Any) -> Mapping[str, str]:
    """That of the URL which the operator gave the client. No model can change it."""
    request = context and context.request_context.request
    return getattr(request, "query_params", {})


class EpisodeServer(MCPServer):
    """`fixed` holds arguments of `Episode.reset` for every episode.

    `log` gets a line of JSON for each start and step, with its reward.
    """

    tools: list[Tool]

    def __init__(
        self,
        leases: Leases,
        fixed: Mapping[str, Any] | None = None,
        log: TextIO | None = None,
        instructions: str | None = None,
    ) -> None:
        super().__init__(
            "simdom", instructions=instructions, version=simdom.__version__, log_level="WARNING"
        )
        self._leases, self._fixed, self._log = leases, dict(fixed or {}), log
        with Episode(leases.pool) as trial:  # a mistake here is the operator's, not the model's
            trial.reset(**self._fixed)

    async def list_tools(self) -> list[Tool]:
        return self.tools

    def http_app(self) -> Any:
        """Streamable HTTP at `/mcp`. Serve it with `Server`, whose gate checks hosts and tokens."""
        return self.streamable_http_app(
            json_response=True,
            stateless_http=True,
            max_request_body_size=LARGEST_BODY,
            transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        )

    def _begin(self, query: Mapping[str, str]) -> Played:
        """An episode that is not yet logged. The query may choose what `fixed` leaves open."""
        given: dict[str, Any] = {key: query[key] for key in ("task", "seed") if key in query}
        if clash := sorted(given.keys() & self._fixed.keys()):
            raise ValueError(f"this server's {clash[0]} is fixed, so leave it out of the URL")
        if not (seed := given.pop("seed", "0")).isascii() or not seed[:30].isdecimal():
            raise ValueError(f"the URL's seed must be a whole number, not {seed[:30]!r}")
        choice = {"seed": int(seed[:30]) if "seed" in query else any_seed(), **given, **self._fixed}
        return self._leases.reset([choice.pop("seed")], **choice)

    def _record(self, name: str, step: Step, reply: str | None) -> dict[str, Any]:
        line = {"episode": name, "task": step.tasks[0], "reply": reply}
        numbers = {"seed": step.seeds, "step": step.steps, "reward": step.rewards}
        numbers |= {"cost": step.costs, "violations": step.violations}
        numbers |= {"done": step.done, "success": step.success}
        line |= {key: column.item() for key, column in numbers.items()}
        if self._log:
            print(json.dumps(line), file=self._log, flush=True)
        return line
