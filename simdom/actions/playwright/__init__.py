"""The `playwright` dialect: calls of Playwright MCP's tools, and plain messages to the user."""
