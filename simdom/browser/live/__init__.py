"""A real site, in a Chromium whose every request passes the guardrails."""
