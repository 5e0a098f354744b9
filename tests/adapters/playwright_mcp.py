"""Playwright's own MCP server, which its Python package ships, and a client for either server."""

import json
import re
from pathlib import Path

import playwright
from mcp import StdioServerParameters

from simdom.browser.chromium import LOOPBACK_ONLY


def real_server(folder, chromium=None):
    driver, config = Path(playwright.__file__).with_name("driver"), folder / "config.json"
    launch = {"executablePath": chromium or "", "args": LOOPBACK_ONLY, "chromiumSandbox": False}
    browser = {"browserName": "chromium", "launchOptions": launch}
    config.write_text(json.dumps({"browser": browser, "timeouts": {"action": 60_000}}))
    arguments = [
        driver / "package/lib/entry/mcp.js",
        "--headless",
        "--isolated",
        "--config",
        config,
    ]
    return StdioServerParameters(
        command=str(driver / "node"), args=[*map(str, arguments)], cwd=folder
    )


async def call(client, name, **arguments):
    result = await client.call_tool(f"browser_{name}", arguments)
    return "!" * result.is_error + result.content[0].text


def snapshot_in(result):
    return re.search(r"```yaml\n(.*)\n```", result, re.DOTALL)[1]
