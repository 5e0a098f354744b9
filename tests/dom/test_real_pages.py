import re
from collections import Counter
from statistics import mean

from simdom.pack.pages import elements, static_page

CONTROL = re.compile(
    r"\[\w+\] (?:link|button|textbox|searchbox|combobox|listbox|checkbox|radio|spinbutton) "
    r"""(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
)


def test_real_pages_agree_with_chromium(shared, observe):
    scores, controls, agreed = [], 0, 0
    for page in sorted((shared / "pages").glob("*.html")):
        ours, theirs = (
            observe(page.read_bytes()),
            page.with_suffix(".axtree.txt").read_text("utf-8"),
        )
        mine, wanted = Counter(ours.split("\n")), Counter(theirs.rstrip("\n").split("\n"))
        scores.append(2 * (mine & wanted).total() / (mine.total() + wanted.total()))
        expected = set(CONTROL.findall(theirs))
        controls += len(expected)
        agreed += len(expected & set(CONTROL.findall(ours)))
    assert agreed / controls >= 0.995
    assert mean(scores) >= 0.98


def test_web_platform_names_and_roles(shared):
    results = []
    for page in sorted((shared / "wpt").rglob("*.html")):
        for element in elements(static_page(page.read_bytes())):
            given = {name: "".join(value) for name, value in element.attributes.items()}
            if "data-expectedlabel" in given:
                results.append("".join(element.name) == given["data-expectedlabel"].strip())
            if "data-expectedrole" in given or "ex-generic" in given.get("class", ""):
                role = given.get("data-expectedrole", "generic").replace("none", "generic")
                results.append((element.role or "generic") == role)
    assert len(results) > 800
    assert mean(results) >= 0.97
