"""`simdom record` in real Chromium. What the servers log is the oracle."""

import signal
import socket
import stat
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from simdom import observe
from simdom.recreate.sources import read_sources


@pytest.fixture
def har(tmp_path):
    return tmp_path / "site.har"


def pages_in(har):
    exchanges = read_sources([har]).exchanges
    return {"/" + e.url.split("/", 3)[3]: e for e in exchanges if e.document}


def links(*paths):
    return "".join(f"<a href='{path}'>A page</a>" for path in paths)


def test_a_crawl_reads_all_that_it_may_and_changes_nothing(cli, serve, har):
    site, neighbour = serve(), serve()
    site.pages = {
        "/robots.txt": "User-agent: simdom\nDisallow: /private\nDisallow: /*?print",
        "/": links("/plain", "/built", "/moved", "/private/a", "/plain?print", "/logout", "/sly")
        + links("/sneak", "/trap", "/latin", "/book.pdf", "/data", neighbour.url)
        + "<a href=/session/end>Sign out</a><a href=/items/7 data-method=delete>x</a>"
        + "<form action=/search><input name=q></form><link rel=stylesheet href=/site.css>",
        "/site.css": "p { color: red }",
        "/plain": "<title>Plain</title><table><tr><td>Caf\xe9</table>",
        "/latin": (200, {"Content-Type": "text/html; charset=iso-8859-1"}, b"<p>Caf\xe9"),
        "/built": """<body><div id=host></div><style></style><script>
            fetch('/words').then(r => r.text()).then(words => {
              document.body.insertAdjacentHTML('beforeend', `<a href=/deep>${words}</a><p>Hid</p>`);
              document.styleSheets[0].insertRule('p { display: none }');
              host.attachShadow({mode: 'open'}).innerHTML = '<h1>In the shadow</h1>';
            })</script>""",
        "/words": "Fetched words",
        "/deep": "Deep",
        "/data": (200, {"Content-Type": "application/octet-stream"}, b"\0"),
        "/moved": (302, {"Location": "/plain"}, ""),
        "/sly": (302, {"Location": "/account/sign_out"}, ""),
        "/sneak": (302, {"Location": "/private/b"}, ""),
        "/trap": """<form id=a action=/sent></form><form id=b method=post action=/sent></form>
            <img src=/items/3/delete><script>a.submit(); b.requestSubmit();
            fetch('/sent', {method: 'PUT'}); navigator.sendBeacon('/sent');
            new WebSocket(`ws://${location.host}/sent`);
            ServiceWorkerContainer.prototype.register.call(navigator.serviceWorker, '/w.js')
            </script>""",
    }
    outcome = cli("record", site.url, "-o", har, "--rate", 1000)
    assert outcome.status == 0, outcome
    assert set(site.paths) == set(site.pages)
    assert {hit.method for hit in site.hits} == {"GET"} and not neighbour.connections
    assert "robots.txt forbids it" in outcome.out
    assert stat.S_IMODE(har.stat().st_mode) == 0o600
    pages = pages_in(har)
    assert next(iter(pages)) == "/" and pages["/moved"].location == f"{site.url}/plain"
    assert (pages["/plain"].body.decode(), pages["/plain"].rendered) == (
        site.pages["/plain"],
        False,
    )
    assert pages["/latin"].body.decode(pages["/latin"].charset) == "<p>Caf\xe9"
    built = observe(pages["/built"].body)
    assert pages["/built"].rendered and "link 'Fetched words'" in built
    assert b'shadowrootmode="open"><h1>In the shadow' in pages["/built"].body and "Hid" not in built


def test_nothing_reaches_a_host_that_is_not_allowed(cli, serve, script, har):
    site, other, numeric, cdn = map(
        serve, ("site.localhost", "xsite.localhost", "127.0.0.1", "cdn.localhost")
    )
    with socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        datagrams.bind(("127.0.0.1", 0))
        datagrams.setblocking(False)
        tries = "".join(
            f"fetch('{url}/').catch(() => 0); new WebSocket('{url.replace('http', 'ws')}/');"
            for url in (other.url, numeric.url, cdn.url, site.url + "/own")
        )
        site.pages = {
            "/": f"""<link rel=preconnect href={other.url}><link rel=prefetch href={other.url}>
                <link rel=stylesheet href={cdn.url}/a.css><img src='{cdn.url}/a.png?leak'>
                <iframe src={other.url}></iframe><iframe src=/away></iframe><img src=/away>
                <iframe src={cdn.url}/></iframe><a id=out href=/away target=_blank>Out</a>
                <script type=speculationrules>
                {{"prefetch": [{{"urls": ["{other.url}/"]}}]}}</script>
                <script>{tries} open('{numeric.url}');
                new Worker('/w.js'); new SharedWorker('/w.js');
                const call = new RTCPeerConnection(
                  {{iceServers: [{{urls: 'stun:127.0.0.1:{datagrams.getsockname()[1]}'}}]}});
                call.createDataChannel(''); call.setLocalDescription()</script>""",
            "/away": (307, {"Location": other.url}, ""),
            "/w.js": tries,
        }
        walk = script("page.click('#out')", "page.wait_for_timeout(1000)")
        outcome = cli("record", site.url, "-o", har, "--script", walk, "--assets", "cdn.localhost")
        with suppress(BlockingIOError):
            assert not datagrams.recv(1)
    assert outcome.status == 0, outcome
    assert (other.connections, numeric.connections, cdn.paths) == (0, 0, ["/a.css"])
    sockets = [hit for hit in site.hits if hit.headers.get("Upgrade") == "websocket"]
    assert sockets and site.paths.count("/own/") > len(sockets)
    assert "xsite.localhost is not an allowed host" in outcome.out


@pytest.mark.parametrize(
    ("cap", "loaded"),
    [(("--depth", 1), {"/", "/a", "/hop", "/b"}), (("--pages", 2), {"/", "/a"})],
    ids=["depth", "pages"],
)
def test_frames_popups_and_prefetches_count_against_the_caps(cli, serve, har, cap, loaded):
    site = serve()
    site.pages = {
        "/": (200, {"Speculation-Rules": '"/rules"'}, links("/a", "/hop")),
        "/rules": (
            200,
            {"Content-Type": "application/speculationrules+json"},
            '{"prefetch": [{"urls": ["/early"]}]}',
        ),
        "/hop": (302, {"Location": "/b"}, ""),
        "/a": links("/far") + "<iframe src=/frame></iframe><script>open('/popup')</script>"
        '<script type=speculationrules>{"prefetch": [{"urls": ["/early"]}], '
        '"prerender": [{"urls": ["/earlier"]}]}</script><link rel=prefetch href=/soon>',
        "/b": "<meta http-equiv=refresh content='0; url=/refreshed'>",
    }
    assert cli("record", site.url, "-o", har, "--rate", 1000, *cap).status == 0
    assert set(site.paths) - {"/robots.txt", "/rules"} == loaded


def test_a_workers_requests_wait_for_the_rate(cli, serve, script, har, tmp_path):
    """It is a count, not a timing: the rest could leave only after an hour."""
    site, rules = serve(), tmp_path / "rules.yaml"
    rules.write_text("rate: {most: 3, seconds: 3600}")
    site.pages = {
        "/": "<script>new SharedWorker('/w.js')</script>",
        "/w.js": "for (let n = 0; n < 9; n++) fetch('/tick?' + n); fetch('/last.png')",
        "/last.png": lambda hit: threading.Timer(0.3, lambda: run.terminate()).start() or "",
    }
    walk = script("page.wait_for_timeout(60_000)")
    command = ["record", site.url, "-o", har, "--script", walk, "--guardrails", rules]
    run = subprocess.Popen([sys.executable, "-m", "simdom", *command])
    assert run.wait(120) == 0
    assert sum(path.startswith("/tick") for path in site.paths) == 2
    assert list(pages_in(har)) == ["/"]


def test_ctrl_c_keeps_what_a_crawl_has(serve, har):
    site, hang = serve(), threading.Event()
    site.pages = {
        "/": links("/a", "/slow", "/z"),
        "/a": "A",
        "/slow": lambda hit: (run.send_signal(signal.SIGINT), hang.wait(120)) and "",
    }
    command = [sys.executable, "-m", "simdom", "record", site.url, "-o", har, "--rate", "1000"]
    run = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    out, err = run.communicate(timeout=100)
    hang.set()
    assert (run.returncode, err) == (0, "") and "Stopped. Wrote" in out
    assert list(pages_in(har)) == ["/", "/a"] and list(har.parent.iterdir()) == [har]


def test_a_walk_signs_in_and_a_crawl_goes_on_from_there(cli, serve, script, har):
    site = serve()

    def guarded(page):
        return lambda hit: page if "id=s3cr3t" in hit.headers.get("Cookie", "") else (403, {}, "No")

    def front(hit):
        if hit.headers.get("Authorization") != "Basic YW5uOmQwMHI=":
            return 401, {"WWW-Authenticate": "Basic realm=site"}, "Who?"
        return """<form method=post action=/in enctype=multipart/form-data><input name=word
            type=password oninput="document.body.append('Typed ' + 'in')"></form>"""

    site.pages = {
        "/": front,
        "/in": (303, {"Location": "/app", "Set-Cookie": "id=s3cr3t; HttpOnly"}, ""),
        "/app": guarded("""<a href=/mine>Mine</a><button onclick="history.pushState(0, '', '/two');
            document.body.innerHTML = '<h1>View two</h1>'">Two</button>"""),
        "/mine": guarded("Mine"),
    }
    walk = script(
        "page.fill('input', 'pä55'); page.press('input', 'Enter'); page.click('button')",
        "page.wait_for_timeout(300); page.goto(page.url.replace('two', 'app'))",
    )
    url = site.url.replace("//", "//ann:d00r@")
    outcome = cli("record", url, "-o", har, "--script", walk, "--crawl", "--rate", 1000)
    assert outcome.status == 0, outcome
    pages, recording = pages_in(har), read_sources([har])
    assert (pages["/in"].form, pages["/in"].cookies_set) == ((("word", "pä55"),), ("id",))
    assert (pages["/mine"].status, pages["/mine"].cookies_sent) == (200, ("id",))
    assert pages["/two"].rendered and "heading 'View two'" in observe(pages["/two"].body)
    assert not any(b"Typed in" in (exchange.body or b"") for exchange in recording.exchanges)
    assert "s3cr3t" in recording.secrets
    assert not any(secret in outcome.out + outcome.err for secret in ("s3cr3t", "d00r", "pä55"))


def test_a_script_that_fails_names_its_line_and_keeps_the_recording(cli, serve, script, har):
    site = serve()
    site.pages = {"/": "Home"}
    walk = script("pass", "page.fill('#absent', 'hunter2', timeout=50)")
    outcome = cli("record", site.url, "-o", har, "--script", walk)
    assert outcome.status == 2 and outcome.err.startswith(f"{walk}:3: TimeoutError")
    assert "hunter2" not in outcome.err and list(pages_in(har)) == ["/"]


def test_a_site_whose_robots_txt_fails_is_not_crawled(cli, serve, har):
    site = serve()
    site.pages = {"/robots.txt": (503, {}, ""), "/": "Home"}
    outcome = cli("record", site.url, "-o", har)
    assert (outcome.status, site.paths) == (2, ["/robots.txt"])
    assert "robots.txt" in outcome.out and not list(har.parent.iterdir())


def test_mistakes_are_refused_before_anything_is_sent(cli, serve, har):
    site = serve()
    har.write_text("mine")
    for arguments, message in [
        ((site.url, "-o", har), "--force"),
        ((site.url, "-o", har / "inside.har"), "cannot be written"),
        (("site.localhost",), "must be whole"),
        ((site.url, "--allow", "*.localhost"), "not a host"),
        ((site.url, "--script", har.with_name("absent.py")), "No such file"),
    ]:
        outcome = cli("record", *arguments)
        assert outcome.status == 2 and message in outcome.err
    assert har.read_text() == "mine" and not site.connections
