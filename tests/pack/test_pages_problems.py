from pathlib import Path

import pytest

from simdom.pack.pages import build_page, elements
from simdom.pack.trees import tree

FILES = {
    "card.html": b"<div>card</div>",
    "layout.html": b"<!DOCTYPE html><body><slot></slot></body>",
    "site.css": b"p { color: red }",
}


def build(html, **options):
    problems = []
    page = build_page("page.html", FILES | {"page.html": html.encode()}, problems, **options)
    return page, problems


@pytest.mark.parametrize(
    ("html", "cause", "suggestion"),
    [
        ("<p s-fro='a in b'>", "s-fro is not a directive", "'s-for'"),
        ("<p s-else>", "s-else does not follow", "right after"),
        ("<p s-if='a'></p><p s-else='b'>", "takes no condition", "s-elif"),
        ("<p s-if>", "has no value", 's-if="..."'),
        ("<p s-if='{{ a }}'>", "s-if cannot hold", "leave out the braces"),
        ("<p s-key='a'>", "has no s-for", "repeats"),
        ("<p s-modal>", "s-modal is on <p>", "<dialog>"),
        ("<p s-include='card.html'>", "s-include is on <p>", "<template>"),
        ("<template s-covers></template>", "leaves no element", "inside"),
        ("<template s-include='crad.html'></template>", "no pages/crad.html", "'card.html'"),
        ("<template s-include='card.html'>a</template>", "has no slot", "<slot></slot>"),
        ("<template s-include='page.html'></template>", "cannot be included again", "own"),
        ("<p><template s-include='card.html'></template>", "<div> ends up inside <p>", "move"),
        ("<link rel=stylesheet href=sight.css>{{ a }}", "no pages/sight.css", "'site.css'"),
        ("{{ a <b>{{ b }}", "never closed", "verbatim: true"),
        ("{{ }}", "no expression", "write one"),
        ("<input type='{{ a }}'>", "type is read once", "s-if"),
        ("<p role='{{ a }}'>", "role is read once", "s-if"),
        ("<p onclick='{{ a }}'>", "is a script", "transition"),
        ("<input {{ a }}>", "attribute's name", "disabled="),
        ("<h{{ a }}>", "tag's name", "s-if"),
        ("<input disabled='x {{ a }}'>", "takes one", "{{ condition }}"),
    ],
)
def test_a_mistake_has_its_place_cause_and_way_out(html, cause, suggestion):
    page, [problem] = build("<h1>{{ (\n1) }}</h1>\n" + html)
    place = ("pages/card.html", 1) if "ends up" in cause else ("pages/page.html", 3)
    assert (problem.file, problem.line) == place
    assert cause in problem.cause
    assert suggestion in problem.suggestion
    assert page is not None


def test_every_mistake_is_found_in_one_run():
    _, problems = build("<p s-fro>\n<p\n  s-else>\n<p role='{{ a }}'>")
    assert sorted(problem.line for problem in problems) == [1, 3, 4]


def test_nothing_may_stand_outside_the_layout():
    page, [problem] = build("<template s-include='layout.html'></template><p>a</p>")
    assert page is None
    assert "one whole document" in problem.cause


def test_a_missing_page_is_a_mistake():
    problems = []
    assert build_page("crad.html", FILES, problems) is None
    assert "card.html" in problems[0].suggestion


def test_scripts_styles_and_comments_hold_no_holes():
    assert build("<script>{{ a</script><style>a{{ }</style><!-- {{ -->")[1] == []


def test_a_verbatim_page_has_no_template_syntax_but_live_controls():
    page, problems = build("<p s-if='a'>{{ a }}<input>", verbatim=True)
    *_, paragraph, field = elements(page)
    assert problems == []
    assert paragraph.children[0].pieces == ["{{ a }}"]
    assert field.lines[1].name == [tree.Live(field.index)]


def test_pages_saved_from_the_web_build_unchanged():
    pages = sorted((Path(__file__).parents[2].parent / "shared" / "pages").glob("*.html"))
    if not pages:
        pytest.skip("../shared is absent")
    problems = []
    assert all(build_page(page.name, {page.name: page.read_bytes()}, problems) for page in pages)
    assert problems == []
