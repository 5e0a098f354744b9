"""A template's lines must read as its own html view does, whatever the data.

`Rendering` is a slow, plain reading of tree.py, which gives both.
"""

import re
from html import escape
from itertools import product

import pytest

from simdom.pack.pages import Selectable, build_page, elements, static_page
from simdom.pack.trees import tree

VOID = ("br", "hr", "img", "input", "link", "meta")


class Rendering:
    def __init__(self, page, variables):
        self.elements = elements(page)
        self.html, self.count = [page.doctype], 0
        self.includes = {}
        self.rows = [self.line(page.title, None, variables, 0)]
        self.nodes(page.root, variables, [], 0)
        self.text = "\n".join(filter(None, self.rows))

    def arms(self, node, scope):
        """What a block comes to: lists of nodes, each with its variables."""
        if isinstance(node, tree.Branch):
            return [(node.children if eval(node.test.text, scope) else node.otherwise, scope)]
        if isinstance(node, tree.Loop):
            name, items = node.head.text.split(" in ", 1)
            arms = [(node.children, scope | {name: item}) for item in eval(items, scope)]
            return arms or [(node.otherwise, scope)]
        exec(node.code.text, scope := dict(scope))
        return [(node.children, scope)]

    def join(self, pieces, scope):
        return "".join(self.piece(piece, scope) for piece in pieces)

    def piece(self, piece, scope):
        if isinstance(piece, str):
            return piece
        if isinstance(piece, tree.Hole):
            return str(eval(piece.code.text, scope))
        if isinstance(piece, tree.Live):
            return self.live(piece, scope) or self.join(piece.otherwise, scope)
        return "".join(self.join(*arm) for arm in self.arms(piece, scope))

    def value(self, control, scope):
        if control.tag == "textarea":
            return "".join(self.join(text.pieces, scope) for text in control.children)
        return self.join(control.attributes.get("value", []), scope)

    def live(self, piece, scope):
        control = self.elements[piece.element]
        if piece.form == "label":
            options = [child for child in control.children if isinstance(child, tree.Element)]
            [chosen] = [option for option in options if self.switch(option, "selected", scope)]
            return self.join(chosen.children[0].pieces, scope)
        value = self.value(control, scope)
        name, _, bare = piece.form.partition("_")
        if value and name in ("year", "month", "day"):
            return value.split("-")[("year", "month", "day").index(name)].lstrip("0" * bool(bare))
        return "•" * len(value) if piece.form in ("masked", "bullets") else value

    def switch(self, element, name, scope):
        if name in ("outside", "alerted") or name.startswith("part "):
            return name == "part 0"
        if name == "filled":
            return bool(self.value(element, scope))
        if name == "open" and element.tag == "summary":
            element = self.elements[element.target]
        if name in element.switches:
            return bool(eval(element.switches[name].text, scope))
        return name in element.attributes

    def line(self, line, element, scope, indent, number=None):
        def holds(when):
            return all(self.switch(element, name, scope) == on for name, on in when.items())

        def read(pieces):
            text = self.join(pieces, scope)
            return (text if line.verbatim else re.sub("[ \n\t]+", " ", text)).strip()

        name = read(line.name)
        dropped = line.role == "StaticText" and name in read(line.unless_in or [])
        if dropped or line.part != "printed" or not holds(line.when):
            return ""
        start = "\t" * (line.depth + indent) + (f"[{number}] " if line.numbered else "") + line.role
        names = name.split("\n") if line.each_line else [name]
        text = "\n".join(start + f" {n!r}" * bool(n or line.role != "generic") for n in names)
        for state in (state for state in line.properties if holds(state.when)):
            text += (" " if state.name == "value" else ", ") + state.name
            if state.value is not None:
                value = self.join(state.value, scope)
                text += "=" + (repr(value) if state.quoted else value)
        return text

    def nodes(self, nodes, scope, outer, indent, shown=True, raw=False):
        for before, node in zip([None, *nodes], nodes, strict=False):
            if isinstance(node, tree.Element):
                self.element(node, scope, outer, indent, shown)
            elif isinstance(node, tree.Text):
                text = self.join(node.pieces, scope)
                self.html += [
                    "<!---->" * isinstance(before, tree.Text),
                    text if raw else escape(text),
                ]
                self.rows += [self.line(line, None, scope, indent) for line in node.lines if shown]
            else:
                self.block(node, scope, outer, indent, shown)

    def block(self, node, scope, outer, indent, shown):
        if isinstance(node, tree.Recur):
            include = self.includes[node.file.text]
            node, indent = include, indent + node.depth - include.depth
        if isinstance(node, tree.Include):
            self.includes[node.file] = node
            arms, outer = [(node.children, scope)], [*outer, scope]
        elif isinstance(node, tree.Slot):
            arms, outer = [(node.children, outer[-1])], outer[:-1]
        else:
            arms = self.arms(node, scope)
        for children, variables in arms:
            self.html.append("<!---->")
            self.nodes(children, variables, outer, indent, shown)
        self.html.append("<!---->")

    def element(self, element, scope, outer, indent, shown):
        number = self.count
        self.count += element.id_kind == "number"
        values = {name: self.join(value, scope) for name, value in element.attributes.items()}
        for name in element.switches:
            on = self.switch(element, name, scope)
            if on or name.startswith("aria-"):
                values[name] = str(on).lower()
        written = "".join(f' {name}="{escape(value)}"' for name, value in values.items())
        self.html.append(f"<{element.tag}{written}>")
        closed = element.tag in ("details", "dialog") and "open" not in values
        shown = shown and "hidden" not in values and not (closed and element.tag == "dialog")
        self.rows += [self.line(n, element, scope, indent, number) for n in element.lines if shown]
        summary = element.children[:1] if element.tag == "details" else []
        self.nodes(summary, scope, outer, indent, shown)
        rest = element.children[len(summary) :]
        self.nodes(rest, scope, outer, indent, shown and not closed, element.tag == "style")
        self.rows += [self.line(n, element, scope, indent) for n in element.closing if shown]
        self.html.append("" if element.tag in VOID else f"</{element.tag}>")


FILES = {
    "layout.html": """<!DOCTYPE html><html><head><title>{{ title }} | Shop</title>
        <link rel="stylesheet" href="site.css"></head>
        <body><nav><a href="/">Home</a></nav><main><slot></slot></main></body></html>""",
    "site.css": ".gone { display: none } .tag::after { content: '!' }",
    "field.html": """<p><label for="f-{{ name }}">{{ name }}</label>
        <input id="f-{{ name }}" value="{{ text }}"></p>""",
    "rows.html": "<tr s-for='i in items'><td>{{ i }}</td></tr>",
    "frame.html": "<table><thead><tr><th>A</th></tr></thead><tbody><slot></slot></tbody></table>",
    "thread.html": """<ul><li>Level {{ n }}
        <template s-if="n < 4" s-let="n = n + 1" s-include="thread.html"></template></li></ul>""",
}
BODIES = [
    "<p>{{ 1<2 }} and {{ '}}' }} <a href='/{{ text }}' title=\"{{ f\"{text}\" }}\">go</a></p>",
    "<p s-if='on'>a</p> <!-- why --> <p s-elif='text'>b</p> <p s-else>c</p>",
    "<ol><li s-for='i in items' s-if='i != \"y\"'>{{ i }}</li><li s-else>None</li></ol>",
    "<p>a<template s-if='on'>b</template>c<!-- d -->e</p>",
    "<a href='/'>a<template s-if='on'> b </template> c</a>",
    "<a href='/'><b>Cart</b> <b s-if='on'>3</b></a><a href='/'>Cart <b s-if='on'>3</b></a>",
    "<h2>a<div s-if='on'>b</div>c<img s-for='i in items' alt='{{ i }}'>d</h2>",
    "<button>Inbox <span hidden='{{ on }}'>new</span></button>",
    "<h2><span s-for='i in items' s-let='u = i.upper()'>{{ u }},</span> end</h2>",
    "<button aria-label='Remove {{ text }}'>tea</button>"
    "<button aria-label='tea'>{{ text }}</button>",
    "<p class='gone {{ text }}'>a</p><p class='tag'>b</p><pre>a  {{ text }}.</pre>",
    "<template s-for='name in items' s-include='field.html'></template>",
    "<template s-let='name = 1' s-include='field.html'></template>"
    "<template s-let='name = 2' s-include='field.html'></template>",
    "<label for='q' s-if='on'>A</label><label for='q' s-else>B</label><input id='q'>",
    "<label for='q'>A</label><input id='q' s-if='on'><textarea id='q' s-else>a\nb</textarea>",
    "<h2 id='h' s-let='n = 7'>No. {{ n }}</h2><section aria-labelledby='h'>a</section>",
    "<table><caption>T</caption><template s-include='rows.html'></template></table>",
    "<template s-include='frame.html'><tr><td>{{ text }}</td></tr></template>",
    "<table><tr><th>A<tr><td>Qty <input aria-label='How many' value='{{ text }}'></table>",
    "<template s-let='n = 0' s-include='thread.html'></template><p>After</p>",
    "<input required='{{ on }}' disabled='{{ not on }}'><input type=password value='{{ text }}'>",
    "<input type=number max='{{ len(items) }}' value='{{ 3 if on else \"\" }}'>",
    "<input type=date aria-label=Day readonly='{{ not on }}' value='{{ on * \"2026-03-09\" }}'>",
    "<input type=date min='{{ \"2026-03-02\" }}' max='{{ 2026 + on }}-03-20'>",
    "<label><input type=checkbox checked='{{ on }}'> Gift</label>",
    "<fieldset disabled='{{ on }}'><legend>L</legend><button disabled='{{ text }}'>B</button>"
    "<select><option selected='{{ on }}'>a<option selected='{{ not on }}'>b</select></fieldset>",
    "<button aria-expanded='{{ on }}' aria-pressed='{{ not on }}'>Menu</button>",
    "<div role=tablist>"
    "<button role=tab s-for='i in items' aria-selected='{{ on }}'>{{ i }}</button></div>",
    "<details open='{{ on }}'><summary>More</summary><p>a</p></details>",
    "<dialog open='{{ on }}' aria-label='Sure?'><button>Yes</button></dialog>",
    "<h2 style='text-transform: uppercase'>a {{ text }}</h2>"
    "<p style='text-transform: capitalize'>{{ text }} {{ len(items) }}</p>",
    "<template s-if='on'><style>p { display: none }</style><p>a</p></template><p s-else>b</p>",
]  # fmt: skip


def build(body):
    page = f"<template s-include='layout.html' s-let='title = \"Tea\"'>{body}</template>\n"
    sources = {name: text.encode() for name, text in (FILES | {"page.html": page}).items()}
    problems = []
    built = build_page("page.html", sources, problems)
    assert problems == []
    return built


@pytest.mark.parametrize("body", BODIES)
def test_lines_read_as_the_html_view_does(body):
    page = build(body)
    for on, text, items in product((True, False), ("", "tea"), ([], ["x"], ["x", "y", "z"])):
        rendering = Rendering(page, {"on": on, "text": text, "items": items})
        assert rendering.text == Rendering(static_page("".join(rendering.html)), {}).text


def test_elements_know_where_they_were_written_and_what_they_point_at():
    page = build(
        "\n<form id=f><label>{{ (\n1) }}<input s-shows='\n a'></label></form>\n"
        "<button form=f commandfor=d command=show-modal></button>"
        "<section aria-label=S><dialog id=d s-modal s-covers><p>a</dialog></section>"
    )
    by_tag = {element.tag: element for element in elements(page)}
    assert [element.index for element in elements(page)] == list(range(len(elements(page))))
    assert (by_tag["nav"].file, by_tag["nav"].line) == ("layout.html", 3)
    assert (by_tag["button"].file, by_tag["button"].line) == ("page.html", 5)
    assert by_tag["input"].shows == tree.Code("a", "pages/page.html", 4)
    assert by_tag["label"].target == by_tag["input"].index
    assert by_tag["input"].form == by_tag["button"].form == by_tag["form"].index
    assert by_tag["button"].target == by_tag["dialog"].index
    assert by_tag["dialog"].modal and by_tag["dialog"].covers
    assert [by_tag[tag].lines[0].depth for tag in ("dialog", "p")] == [1, 2]


def test_focus_has_its_place_among_the_properties():
    [field] = [e for e in elements(build("<input required aria-live=polite>")) if e.tag == "input"]
    names = [state.name for state in field.lines[0].properties]
    assert names == ["value", "live", "relevant", "focused", "required", "errormessage"]


def test_selectors_see_every_branch_and_the_plain_words_of_a_class():
    page = build("<p class='row {{ a or b }}' s-if='on'>a</p><p class='row' s-else>b</p>")
    select = Selectable(page).select
    assert [elements(page)[index].tag for index in select("main > .row")] == ["p", "p"]
    assert select(".or") == []
    with pytest.raises(ValueError, match="is not a valid CSS selector"):
        select("p[")
