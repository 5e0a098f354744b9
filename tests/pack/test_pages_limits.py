import pytest

from simdom import observe
from simdom.pack.pages import build_page, expansion


def chain(count, text, last):
    """Each file holds `text`, with @ for the next one's name."""
    files = {f"{n}.html": text.replace("@", f"{n + 1}.html") for n in range(count)}
    return files | {f"{count}.html": last}


SLOTS = "<template s-include='@'><slot>x</slot><slot>x</slot></template>"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (chain(40, "<template s-include='@'></template>" * 2, "x"), "with its includes in place"),
        (chain(40, SLOTS, "<slot></slot>"), "with its includes in place"),
        (chain(70, "<p><template s-include='@'></template>", "x"), "includes are nested"),
        ({"0.html": "<template s-if='a'>" * 70}, "templates are nested"),
        ({"0.html": "<p s-if='a'></p>" + "<p s-elif='a'></p>" * 500}, "500 branches"),
    ],
)
def test_a_template_past_a_limit_is_one_problem(files, cause, monkeypatch):
    monkeypatch.setattr(expansion, "MOST_ELEMENTS", 2000)
    problems = []
    assert not build_page("0.html", {name: text.encode() for name, text in files.items()}, problems)
    assert [cause in problem.cause for problem in problems] == [True]


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("<span>" * 5000, "nested more than 4,096 deep"),
        ("<style>" + "@media screen {" * 40, "nested more than 32 deep"),
        ("<style>p {" + "& & & {" * 30, "200,000 characters"),
        ("<style>" + "(" * 30_000 + ")" * 30_000 + "{}", "nested too deep"),
    ],
    ids=["elements", "rules", "selectors", "brackets"],
)
def test_any_page_past_a_limit_is_refused(html, cause):
    with pytest.raises(ValueError, match=cause):
        observe(html)
