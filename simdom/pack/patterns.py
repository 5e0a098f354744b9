"""The parameters in a route's pattern."""

import re
from collections.abc import Collection

JOINT = "__"  # between a joined pack's name and one of its own names
PARAMETER = re.compile(r"\{\s*(\w+)\s*(?::\s*(\w+)(?:\.(\w+))?\s*)?\}")


def table_named_after(name: str, tables: Collection[str]) -> str | None:
    plurals = (name, name + "s", name + "es", name[:-1] + "ies")
    return next((plural for plural in plurals if plural in tables), None)
