"""The checks of a pack as pytest tests."""

from functools import cache
from pathlib import Path
from typing import Any

from simdom.simulation.arguments import Pack
from simdom.testing.checker import SEEDS, Checker
from simdom.testing.findings import save_replays


def pack_tests(pack: Pack, seeds: int = SEEDS, *, strict: bool = False, **options: Any) -> type:
    """A class of tests, one for each part of `simdom check`. Give it a name that starts with Test.

    Warnings fail only if `strict`. A pack that does not build fails the collection.
    """
    import pytest

    checker = Checker(pack, seeds, **options)
    parts = {name: cache(part) for name, part in checker.parts()}

    class PackTests:
        @pytest.mark.parametrize("part", parts)
        def test_check(self, part: str, tmp_path: Path) -> None:
            for earlier in parts.values() if part == "coverage" else ():
                earlier()
            findings = [finding for finding in parts[part]() if strict or finding.is_fault]
            if findings:
                files = save_replays(findings, tmp_path)
                told = (finding.told(file) for finding, file in zip(findings, files, strict=True))
                pytest.fail("\n\n".join(told), pytrace=False)

    return PackTests
