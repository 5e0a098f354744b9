from statistics import mean

from simdom.pack.pages import elements, static_page


def test_real_pages_equal_chromiums_text(shared, observe):
    pages = sorted((shared / "pages").glob("*.html"))
    assert len(pages) == 52
    for page in pages:
        expected = page.with_suffix(".axtree.txt").read_text("utf-8").rstrip("\n")
        assert observe(page.read_bytes()) == expected, page.name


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
