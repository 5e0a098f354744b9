import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simdom.dom.html.encoding import decode
from simdom.dom.html.nodes import Element, Text
from simdom.dom.html.parser import parse_document, parse_fragment
from simdom.dom.ids import frame_id
from simdom.pack.pages import build_page, static_page


def shape(nodes):
    return "".join(
        node.data
        if isinstance(node, Text)
        else f"{node.tag}({shape(node.children + node.content)})"
        for node in nodes
        if isinstance(node, Text | Element)
    )


@pytest.mark.parametrize(
    ("html", "body"),
    [
        ("<table><template><tr><td>a</template></table>", "table(template(tr(td(a))))"),
        ("<table><tr><template><td>a<td>b</template>", "table(tbody(tr(template(td(a)td(b)))))"),
        ("<select><template><option>a<option>b</template>", "select(template(option(a)option(b)))"),
        (
            "<p><template><p>a</p><template>b</template></template>c",
            "p(template(p(a)template(b))c)",
        ),
        ("<b><template></b><i></template>a", "b(template(i())a)"),
        ("<select><div><option>a</select>b", "select(div(option(a)))b"),
        ("<select><option>a<input>", "select(option(a))input()"),
        ("<table><td><textarea>\na</textarea>", "table(tbody(tr(td(textarea(a)))))"),
        ("<p><b></p><textarea>a</textarea>", "p(b())textarea(a)"),
        ("<p>a<dialog>b", "p(a)dialog(b)"),
    ],
)
def test_the_tree_is_the_one_a_browser_builds(html, body):
    assert shape(parse_document(html).nodes) == f"html(head()body({body}))"


def test_a_template_before_the_body_goes_in_the_head():
    nodes = parse_document("<template><p>a</template><p>b").nodes
    assert shape(nodes) == "html(head(template(p(a)))body(p(b)))"


def test_elements_and_text_know_their_lines():
    first, text, last = parse_fragment('<p\nid="a"></p>one\ntwo<br>').nodes
    assert (first.line, text.line, last.line) == (1, 2, 3)


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "€ café"),
        ("gb2312", "gbk", "镕"),
        ("shift_jis", "cp932", "①"),
        ("euc-kr", "cp949", "똠"),
        ("koi8-r", "koi8-r", "да"),
    ],
)
def test_a_label_means_what_it_means_on_the_web(label, codec, text):
    late = "<!--" + "x" * 2000 + "-->"
    assert decode(f"{late}<meta charset={label}>{text}".encode(codec)).endswith(text)


def test_a_byte_order_mark_outranks_the_label():
    assert decode("<meta charset=big5>é".encode("utf-16")) == "<meta charset=big5>é"


def test_frames_are_lettered():
    assert [frame_id(count) for count in (0, 25, 26, 27, 52)] == ["a", "z", "aA", "aB", "bA"]


def test_very_deep_pages_are_read(observe):
    assert observe("<span><b>" * 1000 + "end").endswith("StaticText 'end'")


TAGS = """a body button caption col dd details dialog fieldset form frameset h1 head html img input
label legend li math object ol optgroup option p pre select slot style summary svg table tbody td
template textarea th title tr""".split()
ATTRIBUTES = [
    *"hidden id=a for=a aria-labelledby=a aria-owns=a list=a disabled multiple open s-else".split(),
    *"type=date type=range type=image type=radio value=1e999 min=x role=row role=option".split(),
    *"s-if=a s-elif=a s-for=a s-let=a s-include=a.html s-include=b.html s-modal".split(),
    *"hidden={{a}} disabled={{a}} min={{a}} value={{a}} title={{a}} {{a}} style={{a}}".split(),
    'style="display:contents"',
]
tag, attributes = st.sampled_from(TAGS), st.lists(st.sampled_from(ATTRIBUTES), max_size=3)
soup = st.lists(
    st.builds(lambda name, extra: f"<{' '.join([name, *extra])}>", tag, attributes)
    | tag.map("</{}>".format)
    | st.sampled_from([" ", "x", "{{ a }}", "{{", "}}", "<!---->", "\0", "&#x1c;", "*{a:b}"]),
    max_size=16,
).map("".join)


@settings(max_examples=300, deadline=None)
@given(soup, soup)
def test_no_markup_raises(page, partial):
    static_page(page)
    build_page("a.html", {"a.html": page.encode(), "b.html": partial.encode()}, [])
