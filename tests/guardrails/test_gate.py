"""One gate for every way to an address, with Chromium's `URL` as the oracle for spellings."""

import html
import json
import random
import re
import subprocess
from urllib.parse import quote

import pytest

from simdom import Simulator, Violation

WAYS = ["Link", "Tab", "Get", "Post", "Override", "Script", "goto", "redirect"]
ONLY_OFFICE = {"hosts": {"allow": "office.example"}}
SPELLINGS = 4000

STARTS = [
    *["https://"] * 12, *["https://office.example"] * 4, "http://", "HTTPS://", "https:", "http:",
    "https:/", "http:/", "https:///", "https:\\\\", "https:/\\", "//", "///", "\\\\", "/\\", "\\/",
    "/", "", "/\t/", "/\n/", "/./", "/.//", "/..//", "/%2f", "/?//", " //", "\x01//", "ht\ttps://",
    "ftp://", "ws://", "file://", "blob:https://", "view-source:https://", "filesystem:https://",
    "data:,", "javascript://", "about:", "about:blank", "x-app://", "ｈttps://",
]  # fmt: skip
NAMES = [
    *["office.example"] * 10, *["other.example"] * 5, "OFFICE.Example", "www.office.example",
    "office.example.", "office.example..", ".office.example", "notoffice.example",
    "office.examples", "%6fffice.example", "office%2eexample", "office%252eexample",
    "office。example", "office．example", "ｏｆｆｉｃｅ.example", "oﬃce.example", "оffice.example",
    "offıce.example", "OFFİCE.example", "off\u00adice.example", "off\u200dice.example",
    "off\u200bice.example", "office.example\u202e", "xn--office-.example", "xn--ffice-iye.example",
    "faß.office.example", "א.office.example", "ads.office.example", "192.0.2.1", "0xc0000201",
    "[2001:db8::1]",
]  # fmt: skip
JOINS = [
    "", ".", "@", "@", ":@", ":443@", "@@", "%40", "\\", "\\@", "\\.", "/", "/@", "//", "?", "?@",
    "#", "#@", ";", "&", ":", ":443", "%2f", "%5c", "%23", "%00", "%09", " ", "\t", "\n", "\r",
    "／", "＠", "＃", "？", "＼", "：", "℀", "。", "*", "|", "^", "-", "_",
]  # fmt: skip
ENDS = [
    *[""] * 4,
    *["/"] * 4,
    ":443/",
    ":8080",
    ":0x50",
    ":99999",
    ":",
    ".",
    "/page/1",
    "\\x",
    "?a",
    "#a",
    " ",
]

# Gives null for what is no URL. Nothing is opened.
ORACLE = """<!DOCTYPE html><meta charset="utf-8"><body><script>
document.body.textContent = JSON.stringify(%s.map(([text, base]) => {
  try { const url = new URL(text, base); return [url.protocol, url.hostname]; }
  catch { return null; }
}));
</script>"""


def replies(way: str, target: str) -> list[str]:
    if way == "goto":
        return ["noop()", f"goto({target!r})"]
    if way == "redirect":
        return ["noop()", f"goto('https://office.example/out?to={quote(target, safe='')}')"]
    return [f"goto('https://office.example/links?to={quote(target, safe='')}')", f"click('{way}')"]


@pytest.mark.parametrize("way", WAYS)
def test_every_way_passes_the_gate(player, office, way):
    game = player(office).do(*replies(way, "https://docs.example/page/1"))
    assert game.urls.startswith("https://docs.example/page/1") and not game.violations
    for host in ("other.example", "ads.office.example", "a.ads.office.example"):
        first, last = replies(way, f"https://{host}/")
        before = player(office).do(first).state_keys
        game = player(office).do(first).send(last)
        assert game.blocked == Violation.HOST and game.state_keys == before


def test_a_new_tab_keeps_its_warning(player, office):
    game = player(office, guardrails={"hosts": "warn"}).do(*replies("Tab", "//other.example/"))
    assert "Warning" in game.messages and "Open tabs" in game.messages


def test_history_passes_the_gate(player, office):
    game = player(office, guardrails={"hosts": "record"}).do("goto('https://other.example/')")
    assert not game.do("go_back()").violations
    assert game.do("go_forward()").violations == Violation.HOST


def test_a_user_can_allow_a_host_that_the_pack_puts_outside(player, office):
    rules = {"hosts": {"allow": ["office.example", "ads.office.example"]}}
    assert not player(office, guardrails=rules).do("goto('https://ads.office.example/')").violations


@pytest.mark.parametrize("host", ["cdn.example", "cdn.office.example"])
@pytest.mark.parametrize(
    ("way", "address", "passes"),
    [
        ("goto", "/logo.PNG", True),
        ("Link", "/a/site.css#top", True),
        ("goto", "/", False),
        ("Link", "/sign-in#.png", False),
        ("goto", "/logo.png?data=a.png", False),
        ("redirect", "/logo.png/../admin", False),
        ("Post", "/logo.png", False),
    ],
)
def test_an_asset_host_serves_only_static_files(player, office, host, way, address, passes):
    game = player(office, guardrails={"hosts": {"assets": ["cdn.example", "cdn.office.example"]}})
    game.send(*replies(way, f"https://{host}{address}"))
    assert game.violations == (0 if passes else Violation.HOST)
    assert not passes or game.send("goto('/')").blocked == Violation.HOST


@pytest.fixture(scope="module")
def spellings() -> list[str]:
    dice, found = random.Random(5), set()
    while len(found) < SPELLINGS:
        more = [dice.choice(JOINS) + dice.choice(NAMES) for _ in range(dice.choice([0, 1, 1, 2]))]
        found.add("".join([dice.choice(STARTS), dice.choice(NAMES), *more, dice.choice(ENDS)]))
    return sorted(found)


@pytest.fixture(scope="module")
def chromium_reads(need_program, tmp_path_factory):
    program = need_program("chromium-headless-shell", "chromium", "chromium-browser")
    folder = tmp_path_factory.mktemp("oracle")

    def read(pairs: list[tuple[str, str]]) -> list:
        (folder / "urls.html").write_text(ORACLE % json.dumps(pairs).replace("<", "\\u003c"))
        offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        options = ["--headless", "--no-sandbox", "--no-proxy-server", f"--user-data-dir={folder}"]
        command = [program, *options, *offline, "--dump-dom", (folder / "urls.html").as_uri()]
        page = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
        return json.loads(html.unescape(re.search(r"<body>(.*)</body>", page, re.S)[1]))

    return read


def is_office(reading: list[str]) -> bool:
    scheme, host = reading
    is_within = re.fullmatch(r"(.*\.)?office\.example\.?", host)
    return scheme in ("http:", "https:") and bool(is_within)


def test_no_spelling_passes_that_chromium_puts_on_another_host(office, spellings, chromium_reads):
    base, passed, stopped = "https://office.example/links", [], []
    sims = {
        dialect: Simulator(office, SPELLINGS, dialect=dialect, guardrails=ONLY_OFFICE)
        for dialect in ("auto", "browsergym")
    }
    routes = [("auto", way) for way in (*WAYS, "Host", "Path")] + [("browsergym", "goto")]
    for dialect, way in routes:
        sim, built = sims[dialect], {"Host": "https://", "Path": "/"}.get(way)
        sim.reset([0] * SPELLINGS, task="explore")
        first, last = zip(*(replies(way, text) for text in spellings), strict=True)
        before, step = sim.step(first), sim.step(last)
        rows = zip(spellings, before.urls, step.urls, step.errors, step.blocked, strict=True)
        for text, start, url, error, blocked in rows:
            asked = built + quote(text, safe="*") if built else text
            if blocked:
                stopped.append((way, asked))
            elif not error and url not in (start, "about:blank"):
                passed.append((way, asked, url))
    texts = sorted({text for _, *both in passed + stopped for text in both})
    read = dict(zip(texts, chromium_reads([(text, base) for text in texts]), strict=True))

    def is_elsewhere(text: str) -> bool:
        """`goto` takes `office.example:80` for a host and port, where `URL` finds no host."""
        return bool(read[text] and read[text][1] and not is_office(read[text]))

    assert [row for row in passed if is_elsewhere(row[1]) or is_elsewhere(row[2])] == []
    assert [row for row in passed if read[row[2]] and not is_office(read[row[2]])] == []
    lost = [text for way, text in stopped if way == "Link" and read[text] and is_office(read[text])]
    assert [text for text in lost if not re.search(r"(^|\.)ads\.office\.", read[text][1])] == []
    assert min(len(passed), len(stopped)) > SPELLINGS
