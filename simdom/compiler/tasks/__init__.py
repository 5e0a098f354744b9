"""Task templates, with their checks, experts and guardrails, to programs."""
