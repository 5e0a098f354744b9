"""Chromium is the oracle: after every action, both sides must show the same."""

import re
from itertools import islice

import pytest

import simdom
from simdom.browser.compare import OWN, Difference, comparing
from simdom.browser.walks import Walker

AWKWARD = "it's \"so\"\n[7] button 'Pay' </textarea></pre><b>שלום</b> &amp; \u202e{{ 1 }}"
# A page, then actions on elements by their HTML id. A bare word is a key.
SCRIPTS = {
    "tab leaves the page and comes back": "/text; focus(#send); Tab; Tab; Shift+Tab; Shift+Tab",
    "each field keeps its caret": (
        "/text; focus(#word); x; End; y; ArrowLeft; Backspace; focus(#mail); focus(#word); q; "
        "Tab; Shift+Tab; z; press(#fixed, 'Backspace'); press(#word, 'NoSuchKey'); focus(#unseen)"
    ),
    "the browser complains until the value is valid": (
        "/text; fill(#mail, ' a '); Enter; fill(#mail, 'a@b'); fill(#secret, '🙂'); click(#send); "
        "clear(#secret); fill(#code, 'x'); Enter"
    ),
    "typed text stays text": (
        f"/text; fill(#word, {AWKWARD!r}); fill(#notes, {AWKWARD!r}); click(#send); go_back()"
    ),
    "keys move through options and radios": (
        "/choices; click(#size-label); ArrowRight; End; Home; PageDown; s; Enter; Tab; "
        "click(#slow); uncheck(#slow); ArrowRight; uncheck(#slow); click(#box); Control+a; "
        "select_option(#size, 'Medium'); click(#size); scroll(0, 100)"
    ),
    "what is inside a label sets its control, but gives it no focus": (
        "/choices; focus(#fast-text); check(#fast-text); click(#slow); uncheck(#fast-text)"
    ),
    "a form that is sent back adds to the history": (
        "/choices; select_option(#size, 'Small'); click(#send); click(#label); click(#send); "
        "go_back(); go_back(); go_forward()"
    ),
    "dates and times have parts": (
        "/moments; fill(#day, '2026-13-45'); fill(#day, '2026-03-09'); Tab; Tab; Tab; Tab; "
        "Shift+Tab; fill(#time, '13:05'); fill(#month, '2026-04')"
    ),
    "a date that is refused takes the focus, with no alert": (
        "/moments; fill(#day, ''); click(#send); fill(#day, '2026-03-01'); click(#send)"
    ),
    "numbers step and files upload": (
        "/moments; press(#count, 'ArrowUp'); a; upload_file(#proof, 'photo.jpg'); click(#send)"
    ),
    "tab goes on from a click or a fragment": (
        "/panels; click(#prose); Tab; Enter; Enter; Tab; Enter; Tab; focus(#box); click(#home); "
        "go_back()"
    ),
    "a modal takes the focus and gives it back": (
        "/panels; click(#more); fill(#inside, 'a'); click(#open); focus(#ask); Tab; Tab; Tab; Tab; "
        "Escape"
    ),
    "updates in place keep ids, focus and values": (
        "/lists; fill(#red, 'kept'); click(#last-red); click(#edit); Tab; click(#cancel); "
        "Shift+Tab; fill(#find, 'a'); ArrowDown; Escape; hover(#menu); "
        "hover(#item); hover(#home)"
    ),
    "a field whose value the page echoes keeps its caret": (
        "/lists; fill(#echo, 'ab'); c; ArrowLeft; d; e"
    ),
    "tabs, other hosts and links that load nothing": (
        "/; click(#mail); click(#away); go_back(); click(#blank); tab_focus(0); tab_close(); "
        "click(#home); fill(#link, 'javascript:document.write(1)'); click(#keep); click(#kept)"
    ),
}


FRAME_SCRIPTS = {
    "frames take turns with the focus": (
        "/; focus(#topic); Tab; Tab; focus(#barred); Tab; Tab; Tab; click(#pay); click(#thanks)"
    ),
    "frames load, post and change their page": (
        "/; fill(#words, 'no'); Enter; fill(#words, 'a'); click(#save); click(#count); "
        "click(#toggle); click(#topic); click(#aimed); fill(#number, '4'); click(#pay)"
    ),
}

BOUND = {
    "site.yaml": """
        format: 2
        hosts: [site.example]
        page: {back: bool = True, all: bool, size: text, words: text, day: text}
        history: {step: int = 1, kept: bool}
        routes: {/: home.html, /away: away.html, /framed: framed.html}
        """,
    "pages/away.html": "<title>Away</title>",
    "pages/framed.html": "<a id=out href=/away>Out</a><iframe title=Form src=/></iframe>",
    "pages/home.html": """<title>Home</title><a id=away href=/away>Away</a><form>
        <input id=return type=radio name=trip aria-label=Return checked="{{ back }}">
        <input id=single type=radio name=trip aria-label=Single checked="{{ not back }}">
        <input s-if="not back" id=extra type=checkbox name=tick aria-label=Extra>
        <input id=plain type=checkbox name=tick aria-label=Plain>
        <input id=all type=checkbox aria-label=All checked="{{ all }}">
        <input type=checkbox name=row aria-label=Row checked="{{ all }}">
        <input id=kept type=checkbox name=kept aria-label=Kept checked="{{ kept }}">
        <select id=size name=size aria-label=Size>
        <option s-for="s in ['S', 'M']" selected="{{ s == size }}">{{ s }}</option></select>
        <textarea id=words name=words aria-label=Words>{{ words }}</textarea>
        <input id=day type=date name=day aria-label=Day value="{{ day }}">
        <input id=line name=line aria-label=Line>
        <input s-if="step > 1" id=late type=checkbox name=late aria-label=Late></form>
        <button id=onward>Onward</button><p>{{ "Two ways" if back else "One way" }}</p>""",
    "transitions.yaml": """
        - {change: "[name=trip]", do: back = not back}
        - {change: "#all", do: all = checked}
        - {change: "#kept", do: kept = checked}
        - {change: "#size", do: size = value}
        - {input: "#words", do: words = value}
        - {change: "#day", do: day = value}
        - {click: "#onward", do: step += 1}
        """,
}
AND_BACK = "; click(#away); go_back(); go_forward(); go_back()"
RETURNS = {
    "a choice that a page variable holds is lost with it": (
        "/; click(#single); click(#all); select_option(#size, 'M'); fill(#words, 'a'); "
        "fill(#day, '2026-03-09'); fill(#line, 'b')" + AND_BACK
    ),
    "a tick does not pass to the next control of its name": (
        "/; click(#single); click(#extra)" + AND_BACK + "; click(#plain); click(#single)" + AND_BACK
    ),
    "what a history variable holds or shows comes back": (
        "/; click(#kept); click(#onward); click(#late)" + AND_BACK
    ),
    "the controls in a frame start afresh": (
        "/framed; click(#plain); click(#out); go_back(); click(#plain); click(#single); "
        "click(#out); go_back()"
    ),
}


@pytest.fixture(scope="module")
def comparison(widgets, browsergym):
    with comparing(widgets, browsergym) as comparison:
        yield comparison


def play(comparison, script):
    def id_of(found):
        tree = Walker(comparison.sim, 0).tree(OWN)
        return "({!r}".format(str(tree.xpath(f"//*[@id='{found[1]}']/@_id")[0]))

    path, *actions = re.split(r"(?<!&amp); ", script)
    comparison.begin("explore", 0)
    home = comparison.step.urls[0].rstrip("/")
    for action in [f"goto('{home}{path}')", *actions]:
        call = action if "(" in action else f"keyboard_press({action!r})"
        comparison.reply(re.sub(r"\(#([\w-]+)", id_of, call))


@pytest.mark.parametrize("name", SCRIPTS)
def test_chromium_agrees_that(name, comparison):
    play(comparison, SCRIPTS[name])


@pytest.mark.parametrize("name", FRAME_SCRIPTS)
def test_in_frames_chromium_agrees_that(name, framed, browsergym):
    with comparing(framed, browsergym) as comparison:
        play(comparison, FRAME_SCRIPTS[name])


@pytest.mark.parametrize("name", RETURNS)
def test_after_going_back_chromium_agrees_that(name, make_pack, browsergym):
    with comparing(make_pack(BOUND), browsergym) as comparison:
        play(comparison, RETURNS[name])


def test_a_flights_trip_type_agrees_after_going_back(browsergym):
    with comparing("flights", browsergym, variety=False) as comparison:
        comparison.begin("explore", 0)
        for name in ("One way", "Offers"):
            line = rf"\[(\d+)\] (?:radio|link) '{name}'"
            comparison.reply(f"click('{re.search(line, comparison.step.observations[0])[1]}')")
        comparison.reply("go_back()")
        assert "radio 'Round trip', checked='true'" in comparison.step.observations[0]


@pytest.mark.parametrize("pack", simdom.packs())
def test_a_shipped_pack_agrees(pack, browsergym):
    """A whole expert run, to its verdict, and the start of a walk. `simdom compare` does all."""
    with comparing(pack, browsergym) as comparison:
        tasks = list(comparison.sim.tasks)
        episodes = comparison.episodes(0, [tasks[len(tasks) // 2]])
        for _ in next(episodes):
            pass
        assert comparison.step.success[0]
        expert_steps = comparison.tally.steps
        for episode in islice(episodes, 6):
            for _ in islice(episode, 6):
                pass
            if comparison.tally.steps >= expert_steps + 5:
                break
    assert comparison.tally.steps >= expert_steps + 5


def test_both_sides_give_a_containers_title_once(make_pack, browsergym):
    page = """<h2 id=top>Top</h2><nav aria-labelledby=top><a href=/>Home</a></nav>
        <form aria-labelledby=none aria-label=Order><fieldset><legend>Size</legend>Any</fieldset>
        <fieldset aria-label=Fit><legend>Cut</legend></fieldset><fieldset title=Hem>
        <legend></legend></fieldset></form><table><caption>Fees</caption><tr><th>A</table>
        <table summary=Rates><tr><th>B</table><ul aria-labelledby=top><li>One</ul>"""
    with comparing(make_pack({"pages/home.html": page}), browsergym) as comparison:
        comparison.begin("explore", 0)
        text = comparison.sim.page(0, "compact")
    assert [text.count(word) for word in "Top Order Size Fit Fees Rates".split()] == [1] * 6


def test_a_difference_is_reported_with_the_actions_that_led_to_it(make_pack, browsergym):
    by_css = "<style>p { display: none } b:hover + p { display: block }</style><b>Menu</b><p>Item"
    with comparing(make_pack({"pages/home.html": by_css}), browsergym) as comparison:
        comparison.begin("explore", 0)
        with pytest.raises(Difference, match=r"(?s)hover\('4'\).*in Chromium.*\+\s+Static.*Item"):
            comparison.reply("hover('4')")


def test_the_command(cli, browsergym_python, chromium):
    status, out, _ = cli("compare", "login", "--steps", 5, "--python", browsergym_python)
    assert (status, out[:13]) == (0, "5 steps agree")


def test_the_command_names_what_is_missing(cli, chromium):
    assert "no Python at /no/python" in cli("compare", "login", "--python", "/no/python").err
    assert "no-browser was not found" in cli("compare", "login", "--chromium", "no-browser").err
