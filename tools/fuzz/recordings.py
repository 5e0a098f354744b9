"""Recordings in each format, damaged inside their wrapping or out; and some that are too large."""

import base64
import gzip
import io
import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random

import pyarrow as pa
from mutations import mutate, mutate_bytes, mutate_text

from simdom.recreate.sources import NotARecording, read_sources

URL = "https://site.example/a?token=b"
PAGE = """<!-- saved from url=(21)https://site.example/ --><meta charset=gbk><base href="/b/">
<link rel=stylesheet href="a.css?v=1"><a href="../b.html#top">B</a><iframe src="cid:f"></iframe>"""
PARTS = "--b\r\nContent-Disposition: form-data; name*=utf-8''a; filename=\"f\"\r\n\r\nx\r\n--b--"
ASKED = {"Content-Type": "multipart/form-data; boundary=b", "Authorization": "Basic YTpi"}
ASKED |= {"Cookie": "a=b; c", "Referer": "https://u:p@site.example/", "Accept": "text/html"}
ANSWERED = {"Content-Type": "text/html; charset=gbk", "Set-Cookie": "a=b", "Location": "/b#c"}
MHTML = f"""From: <Saved>\nContent-Type: multipart/related; boundary=b\n
--b\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable
Content-Location: {URL}\n\n{PAGE}
--b\nContent-Type: text/css; charset=utf-8\nContent-ID: <f>\nContent-Location: cid:f\n
@import url(cid:f);\n--b--"""
CORPUS = [URL, PAGE, PARTS, MHTML, *ASKED.values(), *ANSWERED.values(), "=?utf-8?b?YQ==?="]
MIB = 1 << 20

Edit = Callable[[str], str]


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def har(dice: Random, edit: Edit) -> bytes:
    def entry(status: int, content: dict[str, str]) -> dict[str, object]:
        asked, answered = ([dict(name=n, value=v) for n, v in h.items()] for h in (ASKED, ANSWERED))
        post = {"mimeType": "", "text": PARTS, "params": [{"name": "a", "fileName": "b"}]}
        request = {"method": "POST", "url": URL, "headers": asked, "postData": post}
        response = {"status": status, "headers": answered, "content": content, "redirectURL": "/"}
        return {"request": request, "response": response, "_resourceType": "document"}

    packed = {"text": base64.b64encode(gzip.compress(b"<p>", mtime=0)).decode()}
    entries = [entry(200, {"text": PAGE}), entry(302, packed | {"encoding": "base64"})]
    entries.append(entry(304, {"_file": "0" * 40 + ".html"}))
    for _ in range(dice.randint(0, 6)):
        mutate(entries, dice)
    return edit(json.dumps({"log": {"entries": entries}})).encode()


def record(kind: str, block: bytes, edit: Edit = str) -> bytes:
    about = {"WARC-Type": kind, "WARC-Target-URI": f"<{URL}>", "WARC-Payload-Digest": "a"}
    head = heading("WARC/1.0", about | {"Content-Length": str(len(block))})
    return edit(head).encode() + block + b"\r\n\r\n"


def heading(first: str, headers: Mapping[str, str]) -> str:
    return "\r\n".join([first, *(f"{name}: {value}" for name, value in headers.items()), "", ""])


def warc(dice: Random, edit: Edit) -> bytes:
    coding, codec = dice.choice([("gzip", "gzip"), ("br", "brotli"), ("zstd", "zstd")])
    body = pa.compress(PAGE.encode(), codec, asbytes=True)
    body = mutate_bytes(body, dice) if dice.random() < 0.3 else body
    headers = ANSWERED | {"Content-Encoding": coding, "Transfer-Encoding": "chunked"}
    answer = edit(heading("HTTP/1.1 200 OK", headers) + f"{len(body):x}\r\n").encode()
    blocks = {
        "request": edit(heading("POST /a HTTP/1.1", ASKED) + PARTS).encode(),
        "response": answer + body + b"\r\n0\r\n\r\n",
        "revisit": edit(heading("HTTP/1.1 304 Same", ANSWERED)).encode(),
        "resource": PAGE.encode(),
    }
    return b"".join(record(kind, block, edit) for kind, block in blocks.items())


def mhtml(dice: Random, edit: Edit) -> bytes:
    return edit(edit(edit(MHTML))).encode()


def saved_page(dice: Random, edit: Edit) -> bytes:
    return edit(edit(edit(PAGE))).encode()


def mirror(dice: Random, edit: Edit) -> bytes:
    names = ["index.html", "b.html", "b.html.orig", "b/a.css?v=1.css", "c?d=%2F.html"]
    return zipped({edit(f"site.example/{n}")[:9000]: edit(PAGE).encode() for n in names})


def read(data: bytes, folder: Path) -> None:
    (folder / "source").write_bytes(data)
    for exchange in read_sources([folder / "source"]).exchanges:
        assert exchange.url.startswith("http") and 200 <= exchange.status < 600
        repr(exchange), "".join(part for field in exchange.form for part in field).encode()


def recordings(dice: Random, folder: Path) -> None:
    def edit(text: str) -> str:
        return mutate_text(text, dice, CORPUS) if dice.random() < 0.4 else text

    for _ in range(50):
        data = dice.choice([har, warc, mhtml, saved_page, mirror])(dice, edit)
        data = dice.choice([data, data, gzip.compress(data, mtime=0), zipped({"a.har": data})])
        for _ in range(dice.choice((0, 0, 1, 3))):
            data = mutate_bytes(data, dice)
        try:
            read(data, folder)
        except NotARecording as refusal:
            assert str(refusal).startswith(str(folder))


def gzip_bomb() -> bytes:
    return gzip.compress(bytes(16 * MIB), mtime=0) * 1000


def body_bomb() -> bytes:
    head = heading("HTTP/1.1 200 OK", {"Content-Encoding": "deflate"}).encode()
    return record("response", head + zlib.compress(bytes(40 * MIB))) * 200


def nested_parts() -> bytes:
    parts = (f"Content-Type: multipart/related; boundary=b{n}\n\n--b{n}\n" for n in range(20_000))
    return "".join(parts).encode()


BOMBS: dict[str, Callable[[], bytes]] = {
    "recording gzip": gzip_bomb,
    "recording zip": lambda: zipped({"index.html": bytes(100 * MIB)}),
    "recording bodies": body_bomb,
    "recording files": lambda: zipped({f"{n}.html": b"" for n in range(200_001)}),
    "recording depth": lambda: b'{"entries": [' + b"[" * 1_000_000,
    "recording parts": nested_parts,
}
