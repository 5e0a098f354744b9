"""Packages that only some parts of simdom need."""

from importlib import import_module
from types import ModuleType


class MissingExtra(ImportError):
    """An optional package is not installed. The message gives the command that installs it."""


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with one of simdom's extras."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"this needs {error.name or module}, which is not installed; "
            f'run `pip install ".[{extra}]"` in a clone of simdom',
            name=error.name,
        ) from error
