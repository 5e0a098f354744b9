"""A flight simulator for web agents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simdom.engine.codes import Violation
    from simdom.pack.locate import shipped as packs
    from simdom.pack.problems import PackError
    from simdom.simulator import Simulator
    from simdom.step import Step
    from simdom.views.static import observe

__version__ = "0.2.0"
__all__ = ["PackError", "Simulator", "Step", "Violation", "observe", "packs"]

# Each is imported when first used: reading a page needs no Numba, and stepping needs no html5lib.
_MODULES = {
    "PackError": "pack.problems:PackError",
    "Simulator": "simulator:Simulator",
    "Step": "step:Step",
    "Violation": "engine.codes:Violation",
    "observe": "views.static:observe",
    "packs": "pack.locate:shipped",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'simdom' has no attribute {name!r}")
    module, member = _MODULES[name].split(":")
    globals()[name] = getattr(import_module(f"simdom.{module}"), member)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
