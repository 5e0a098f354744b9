import base64
import gzip
import io
import json
import zipfile

import pytest

from simdom.recreate.sources import NotARecording, read_sources

HASHED = "0123456789" * 4 + ".html"
FORM = "application/x-www-form-urlencoded"
PARTS = (
    '--b\r\nContent-Disposition: form-data; name="título"\r\n\r\nTwo\r\nlines é\r\n'
    '--b\r\nContent-Disposition: form-data; name="file"; filename="a é.png"\r\n\r\nPNG\r\n--b--\r\n'
)


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "exchanges", "pages"),
    [
        ("circl-splash-nobodies.har", 11, 0),
        ("example-wget.warc.gz", 1, 1),
        ("iana.warc.gz", 171, 16),
        ("iframe-splash.har", 2, 2),
        ("lookyloo-chrome.har", 6, 1),
        ("mitmproxy-firefox.har", 14, 3),
        ("post-redirect-chrome61.har", 2, 1),
        ("post-redirect-firefox56.har", 2, 1),
    ],
)
def test_real_recordings_give_their_pages(shared, name, exchanges, pages):
    recording = read_sources([shared / "recordings" / name])
    found = [e.body for e in recording.exchanges if e.document and e.status == 200 and e.body]
    assert (len(recording.exchanges), len(found)) == (exchanges, pages)
    assert all(b"</html>" in body for body in found)
    assert bool(recording.notes) == (not pages)


@pytest.mark.parametrize(
    "wrap",
    [
        gzip.compress,
        lambda data: zipped({"inner/a.har": data}),
        lambda data: data.decode().encode("utf-8-sig"),
        lambda data: data.decode().encode("utf-16"),
    ],
    ids=["gzip", "zip", "bom", "utf-16"],
)
def test_a_wrapping_changes_nothing(read, har, entry, wrap):
    data = har(entry("/", "<p>Café"))
    assert read(wrap(data)) == read(data)


def test_text_is_utf8_and_base64_keeps_its_charset(read, har, entry):
    latin = {"Content-Type": 'text/html; Charset="ISO-8859-1"'}
    coded = base64.b64encode(b"Caf\xe9").decode().rstrip("=")
    data = har(
        entry("/", "Café", answered=latin), entry("/", coded, answered=latin, encoding="base64")
    )
    assert [e.body.decode(e.charset) for e in read(data).exchanges] == ["Café", "Café"]


def test_attached_bodies_are_read_and_no_other_file(read, har, entry, tmp_path):
    names = [HASHED, "../" + HASHED, "diary.html", "f" * 40, str(tmp_path / HASHED)]
    data = har(*(entry(f"/{n}", _file=name) for n, name in enumerate(names)))
    (folder := tmp_path / "inner").mkdir()
    for path in (tmp_path / HASHED, folder / "diary.html"):
        path.write_text("private")
    (folder / HASHED).write_text("<p>Page")
    (folder / ("f" * 40)).symlink_to(tmp_path / HASHED)
    (folder / "a.har").write_bytes(data)
    for recording in (
        read_sources([folder / "a.har"]),
        read(zipped({"a.har": data, HASHED: "<p>Page"})),
    ):
        assert [e.body for e in recording.exchanges] == [b"<p>Page", None, None, None, None]


def test_a_cut_file_keeps_every_whole_entry(read, har, entry):
    entries = [entry(f"/{n}", '<p>"]}') for n in range(3)]
    data = har(*entries)
    ends = [data.index(text := json.dumps(one).encode()) + len(text) for one in entries]
    for cut in range(data.index(b"[") + 1, ends[-1] + 1):
        recording = read(data[:cut])
        assert len(recording.exchanges) == sum(end <= cut for end in ends)
        assert "cut off" in recording.notes[0]
    assert len(read(gzip.compress(data, 0)[:-30]).exchanges) == 2


def test_a_missing_body_is_the_copy_that_was_current_then(read, har, entry):
    recording = read(
        har(
            entry("/", status=304, mimeType="x-unknown"),
            entry("/", "one"),
            entry("/", ""),
            entry("/", "two"),
            entry("/#top", status=304),
            entry("/", status=404),
            entry("/", post={"text": "a=1"}),
            entry("/", status=0),
            entry("data:text/html,x", "x"),
        )
    )
    assert [(e.status, e.body) for e in recording.exchanges] == [
        *[(200, b"one")] * 3,
        *[(200, b"two")] * 2,
        (404, None),
        (200, None),
    ]
    assert all(e.document for e in recording.exchanges) and recording.notes[0].endswith(": 2")


@pytest.mark.parametrize(
    ("post", "form"),
    [
        ({"mimeType": FORM, "text": "a=1+%C3%A9&b=&a=2"}, [("a", "1 é"), ("b", ""), ("a", "2")]),
        ({"mimeType": f"{FORM}; charset=koi8-r", "text": "a=%C4%C1"}, [("a", "да")]),
        ({"mimeType": FORM, "params": [{"name": "a%5B%5D", "value": "x+y"}]}, [("a[]", "x y")]),
        (
            {"mimeType": "multipart/form-data; boundary=b", "text": PARTS},
            [("título", "Two\r\nlines é"), ("file", "a é.png")],
        ),
        (
            {"mimeType": "application/json", "text": '{"a": [1, "x"], "b": true, "c": {"d": 1}}'},
            [("a", "1"), ("a", "x"), ("b", "true")],
        ),
        ({"mimeType": "application/xml", "text": "<a b=1>"}, []),
    ],
)
def test_posted_fields_are_decoded(read, har, entry, post, form):
    assert list(read(har(entry(post=post))).exchanges[0].form) == form


def test_a_fragment_that_a_script_fetched_is_no_document(read, har, entry):
    hints = [{}, {"Sec-Fetch-Dest": "iframe"}, {"Sec-Fetch-Dest": "empty"}]
    entries = [entry(asked=h) for h in [*hints, {"X-Requested-With": "XMLHttpRequest"}]]
    exchanges = read(har(*entries, {**entry(), "_resourceType": "xhr"})).exchanges
    assert [e.document for e in exchanges] == [True, True, False, False, False]


def test_secrets_are_collected_and_never_shown(read, har, entry):
    asked = {
        "Cookie": 'a=KEY1; b="KEY%202"',
        "Authorization": "Basic " + base64.b64encode(b"ann:KEY3").decode(),
        "X-Api-Key": "KEY4",
        "Proxy-Authorization": "Bearer KEY5",
        "Referer": "https://KEY6@site.example/",
    }
    answered = {"Set-Cookie": "c=KEY7; Path=/\nd=KEY8", "Location": "../b#c"}
    url, post = "https://ann:KEY9@Site.example/x/a?access_token=KEY0", {"text": "password=KEY"}
    recording = read(har(entry(url, "KEY", 302, asked, answered, post))[:-3])
    assert {"KEY 2", *(f"KEY{n}" for n in (0, 1, *range(3, 10)))} <= recording.secrets
    assert "ann" not in recording.secrets and "KEY" not in f"{recording} {recording.secrets}"
    [exchange] = recording.exchanges
    assert (exchange.cookies_sent, exchange.cookies_set) == (("a", "b"), ("c", "d"))
    assert exchange.url.startswith(exchange.referer) and exchange.referer == "https://site.example/"
    assert exchange.location == "https://site.example/b#c"


@pytest.mark.parametrize("data", [b"", b"\x89PNG", b'{"a": 1}', b"PK\3\4", zipped({"a.txt": "a"})])
def test_what_is_no_recording_is_refused_by_name(read, data):
    with pytest.raises(NotARecording, match=r"source\.bin: "):
        read(data)


def test_bombs_are_refused(read):
    with pytest.raises(NotARecording, match="over 64 MiB"):
        read(gzip.compress(bytes(2**22)) * 64)
    with pytest.raises(NotARecording, match="over 64 MiB"):
        read(zipped({"a.har": bytes(65 * 2**20)}))


def test_entries_are_read_in_the_order_in_which_they_started(entry, har, read):
    times = {"/c": "2026-01-01T09:30:00.5Z", "/a": "2026-01-01T10:00:00+02:00", "/b": "never"}
    entries = [entry(path, "<p>Page") | {"startedDateTime": time} for path, time in times.items()]
    assert [e.url[-2:] for e in read(har(*entries)).exchanges] == ["/a", "/b", "/c"]


def test_a_playwright_trace_is_refused(read):
    files = {"trace.trace": "{}", "trace.network": "{}", f"resources/{HASHED}": "<html><p>Page"}
    with pytest.raises(NotARecording, match="Playwright trace.*record_har_path"):
        read(zipped(files))


def test_damaged_steps_leave_the_entries_whole(entry, read):
    steps = [{"verb": "click", "address": "https://site.example/", "before": 9, "target": "x"}, 7]
    log = {"entries": [entry("/", "<p>Page") | {"_step": 0}], "_steps": steps, "_snapshots": [1]}
    data = json.dumps({"log": log}).encode()
    whole, cut = read(data), read(data[:-20])
    assert whole.steps == [whole.exchanges[0].step] and not whole.steps[0].before
    assert len(cut.exchanges) == 1 and not cut.steps and "steps are cut off" in cut.notes[0]
