import gzip
import io
import re
import zlib

import pyarrow as pa
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

PAGE = b"<!doctype html><p>A page, a page, a page"
HTML = [("Content-Type", "text/html")]


class Archive(WARCWriter):
    def __init__(self, gzip=False):
        super().__init__(io.BytesIO(), gzip=gzip)

    def record(self, path, kind, line, headers, body):
        http = StatusAndHeaders(line, headers, "HTTP/1.1" * (kind != "request"), kind == "request")
        url = f"http://site.example{path}"
        return self.create_warc_record(url, kind, io.BytesIO(body), len(body), http_headers=http)

    def page(self, path, body=PAGE, headers=()):
        self.write_record(
            record := self.record(path, "response", "200 OK", [*HTML, *headers], body)
        )
        return record


@pytest.mark.parametrize(
    ("coding", "body"),
    [
        ("gzip", gzip.compress(PAGE)),
        ("deflate", zlib.compress(PAGE)),
        ("deflate", zlib.compress(PAGE, wbits=-15)),
        ("br", pa.compress(PAGE, "brotli", asbytes=True)),
        ("zstd", pa.compress(PAGE, "zstd", asbytes=True)),
        ("gzip", PAGE),
        ("br", PAGE),
    ],
    ids=range(7),
)
def test_bodies_are_unchunked_and_decompressed(read, coding, body):
    chunked = b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (body[:5], body[5:], b""))
    archive, headers = Archive(), [("Content-Encoding", coding), ("Transfer-Encoding", "chunked")]
    archive.page("/", chunked, headers)
    archive.page("/", body, headers)
    assert [e.body for e in read(archive.out.getvalue()).exchanges] == [PAGE, PAGE]


def test_a_request_is_paired_and_a_revisit_resolved(read):
    archive = Archive(gzip=True)
    digest = archive.page("/").rec_headers["WARC-Payload-Digest"]
    archive.write_request_response_pair(
        archive.record("/in", "request", "POST /in HTTP/1.1", [("Cookie", "id=s3cr3t")], b"a=b+c"),
        archive.record("/in", "response", "303 See Other", [("Location", "/again")], b""),
    )
    archive.write_record(
        archive.create_revisit_record("http://site.example/again", digest, "", "2020-01-01")
    )
    recording = read(archive.out.getvalue())
    _, post, again = recording.exchanges
    assert (post.method, post.form, post.location) == ("POST", (("a", "b c"),), again.url)
    assert (again.body, again.document, recording.secrets) == (PAGE, True, {"s3cr3t"})


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_cut_archive_keeps_its_whole_records(read, capsys, is_zipped):
    archive = Archive(is_zipped)
    archive.page("/a")
    whole = archive.out.tell()
    archive.page("/b")
    data = archive.out.getvalue()
    for cut in range(whole + 2, len(data) - 16, 3):
        recording = read(data[:cut])
        assert [e.body for e in recording.exchanges] == [PAGE] and "cut off" in recording.notes[0]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("length", [2**40, 2**64])
def test_an_absurd_length_is_damage(read, length):
    archive = Archive()
    archive.page("/a")
    whole = archive.out.getvalue()
    recording = read(whole + re.sub(rb"(?<=Content-Length: )\d+", b"%d" % length, whole))
    assert [e.body for e in recording.exchanges] == [PAGE] and "damaged" in recording.notes[0]


def test_a_body_that_is_a_bomb_is_left_out(read):
    archive = Archive()
    archive.page(
        "/", pa.compress(bytes(40 * 2**20), "zstd", asbytes=True), [("Content-Encoding", "zstd")]
    )
    recording = read(archive.out.getvalue())
    assert recording.exchanges[0].body is None and "over 32 MiB" in recording.notes[0]
