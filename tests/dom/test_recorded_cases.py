"""Each page in cases/ has the text that BrowserGym 0.14.3 gave for it on Chromium 156."""

from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "cases").glob("*.html"))


@pytest.mark.parametrize("page", CASES, ids=lambda page: page.stem)
def test_text_is_chromiums_byte_for_byte(page, observe):
    expected = page.with_suffix(".axtree.txt").read_text("utf-8")
    assert observe(page.read_bytes()) + "\n" == expected
