"""Whatever the input, reading gives sound exchanges or refuses it by name."""

import gzip
import io
import zipfile

import pytest
from ada_url import URL
from hypothesis import given, settings
from hypothesis import strategies as st

from simdom.recreate.sources import NotARecording

QUICK = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
)
PARTS = b"--b\r\nContent-Disposition: form-data; name*=utf-8''a; filename=\"f\"\r\n\r\nx\r\n--b--"
ASKED = b"POST / HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=b\r\n\r\n" + PARTS
ANSWER = (
    b"HTTP/1.1 302 Found\r\nLocation: /a\r\nContent-Encoding: gzip\r\nSet-Cookie: a=b\r\n"
    b"Content-Type: text/html; charset=gbk\r\n"
    b"Transfer-Encoding: chunked\r\n\r\n3\r\n<p>\r\n0\r\n\r\n"
)
RECORD = (
    b"WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: http://a.example/\r\n"
    b"Content-Length: %d\r\n\r\n%s\r\n\r\n"
)
MHTML = (
    b"Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n"
    b"Content-Location: http://a.example/\n\n<a href=cid:a>\n--b--"
)
WORDS = [
    "", "\0", "\ud800", "é", "http://[", "//@", "http://a:b@c:99999/", "Basic ====", "Basic é",
    "text/html; charset=replacement", "multipart/form-data", "a=%FF&=", '{"a": "\\ud800"}',
    "cookie", "authorization", "location", "content-type", "?", "#", "a.example/",
    "index.html", ".css", "base64", "../", "%",
]  # fmt: skip
words = st.lists(st.sampled_from(WORDS), max_size=3).map("".join)
junk = words | st.sampled_from([None, True, -1, 302, 304, 1e99, [], {}, [None], [{"name": 1}]])
edits = st.lists(
    st.tuples(st.integers(0, 2000), st.integers(0, 3), st.binary(max_size=3)), max_size=4
)


def edited(data, changes):
    for place, length, new in changes:
        place %= len(data) + 1
        data = data[:place] + new + data[place + length :]
    return data


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content)
    return data.getvalue()


def check(read, data):
    try:
        recording = read(data)
    except NotARecording as refusal:
        assert "source.bin: " in str(refusal)
        return
    for exchange in recording.exchanges:
        for url in filter(None, (exchange.url, exchange.location, exchange.referer)):
            assert url.startswith("http") and URL(url).href == url and not URL(url).password
        assert 200 <= exchange.status < 600 and exchange.status != 304
        repr((exchange, exchange.form, exchange.method)).encode()
        "".join(part for field in exchange.form for part in field).encode()


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@QUICK
@given(changes=st.lists(st.tuples(st.integers(0, 99), junk), max_size=6))
def test_a_har_with_any_members(read, har, entry, changes):
    post = {"mimeType": "", "text": "a=b", "params": [{"name": "a", "value": "b"}]}
    headers = {"Authorization": "a", "Location": "/", "Referer": "/"}
    sound = entry("/", "<p>", 302, headers, headers, post, encoding="", _file="")
    slots = list(places(sound))
    for place, value in changes:
        parent, key = slots[place % len(slots)]
        parent[key] = value
    check(read, har(sound, entry()))


@QUICK
@given(kind=st.integers(0, 5), inner=edits, outer=edits)
def test_a_file_with_any_damage(read, har, entry, kind, inner, outer):
    blocks = [(b"request", edited(ASKED, inner)), (b"response", edited(ANSWER, inner))]
    warc = b"".join(RECORD % (name, len(block), block) for name, block in blocks)
    one = edited(har(entry("/", "<p>")), inner)
    files = [warc, warc, gzip.compress(warc, mtime=0), one, zipped([("a.har", one)]), MHTML]
    check(read, edited(files[kind], outer))


@pytest.mark.parametrize("parameter", ["@*=\0''b", "@*=idna''b", "@*=b; @*0=b"])
def test_a_mime_parameter_with_any_spelling(read, har, entry, parameter):
    boundary, name = (parameter.replace("@", key) for key in ("boundary", "name"))
    for key, parts in [(boundary, PARTS), ("boundary=b", PARTS.replace(b"name*", name.encode()))]:
        post = {"mimeType": f"multipart/form-data; {key}", "text": parts.decode()}
        assert len(read(har(entry("/", "<p>", post=post))).exchanges) == 1
    check(read, MHTML.replace(b"boundary=b", boundary.encode()))


@QUICK
@given(files=st.dictionaries(words, st.tuples(words, words), max_size=4))
def test_a_mirror_with_any_names_and_links(read, files):
    page = "<!-- saved from url=(1)%s --><a href='%s'>"
    named = {name.replace("\ud800", "").replace("\0", ""): parts for name, parts in files.items()}
    check(
        read, zipped((n + ".html", (page % p).encode(errors="replace")) for n, p in named.items())
    )
