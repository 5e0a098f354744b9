"""The MCP servers behind `simdom mcp`. The model reads every result, so none has a reward."""

from simdom.system.extras import require

# ruff: noqa: E402
require("mcp.server.mcpserver", "mcp")

from simdom.adapters.mcp.browser import BrowserServer
from simdom.adapters.mcp.playwright import PlaywrightServer

__all__ = ["BrowserServer", "PlaywrightServer"]
