"""Property tests that work on any site pack: what `simdom check` runs, and the same for pytest."""

from simdom.testing import strategies
from simdom.testing.checker import check
from simdom.testing.findings import Finding, Report
from simdom.testing.state_machine import Broken, machine_for
from simdom.testing.suite import pack_tests

__all__ = ["Broken", "Finding", "Report", "check", "machine_for", "pack_tests", "strategies"]
