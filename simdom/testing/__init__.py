"""Property tests that work on any site pack: what `simdom check` runs, and the same for pytest."""

from simdom.testing.checker import Checker, check
from simdom.testing.findings import KINDS, Finding, Report

__all__ = ["KINDS", "Checker", "Finding", "Report", "check"]
