"""The word lists that stand beside the script."""

import re
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML


def load(name: str) -> Any:
    return YAML(typ="safe").load(Path(__file__).with_name(f"{name}.yaml"))


def slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name.lower()))
