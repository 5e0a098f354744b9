from simdom.pack.pages import elements
from simdom.pack.trees.tree import Hole

ALL = "use: [paging, cookie_banner, sign_in]\n"
PAGE = "".join(
    f'<template s-include="{name}.html"></template>'
    for name in ("paging", "cookie_banner", "sign_in_form")
)


def test_parts_add_their_pieces_under_their_own_names(read_pack):
    pack, problems = read_pack({"pages/home.html": PAGE}, site=ALL)
    assert problems == []
    assert set(pack.site.session) == {"cookies", "user"}
    assert [route.pattern.text for route in pack.site.routes] == ["/", "/logout"]
    assert set(pack.experts) == {"next_page", "dismiss_cookies", "sign_in"}
    assert [transition.event for transition in pack.transitions] == ["click", "click", "submit"]
    assert pack.transitions[-1].selector.file == "parts/sign_in/transitions.yaml"
    links = [e.attributes["href"] for e in elements(pack.pages["home.html"]) if e.tag == "a"]
    files = {piece.code.file for link in links for piece in link if isinstance(piece, Hole)}
    assert files == {"parts/paging/pages/paging.html"}


def test_transitions_of_a_partial_that_is_not_included_are_dropped(read_pack):
    pack, problems = read_pack(site=ALL)
    assert (pack.transitions, problems) == ([], [])


def test_the_pack_wins(read_pack):
    site = "format: 1\nhosts: a.example\nroutes: {/logout: home.html}\npage: {cookies: bool}\n"
    pack, problems = read_pack(
        {
            "site.yaml": site + ALL,
            "pages/home.html": PAGE,
            "pages/cookie_banner.html": "<p>No cookies here.</p>",
            "experts.yaml": "next_page: [{click: p}]",
            "transitions.yaml": "- {submit: form.sign-in, goto: /logout}",
        }
    )
    assert problems == []
    assert list(pack.site.session) == ["user"] and len(pack.site.routes) == 1
    assert pack.experts["next_page"].rules[0].subject.text == "p"
    assert [transition.selector.file for transition in pack.transitions] == ["transitions.yaml"]


def test_an_unknown_part_is_a_mistake(read_pack):
    _, problems = read_pack(site="use: [signin]")
    assert problems == ["site.yaml:4: the library has no part 'signin'; did you mean 'sign_in'?"]
