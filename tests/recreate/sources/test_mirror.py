import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urldefrag, urljoin

import lxml.html
import pytest

from simdom.recreate.sources import NotARecording, read_sources

LINKS = ["/", "/about.html", "/docs/", "/docs/caf%C3%A9%20bar.html", "/item.php", "/plain"]
LINKS += ["/list?page=2&sort=a%2Fb", "/docs/?page=2", "/site.css?v=3"]
ANCHORS = "".join(f'<a href="{link.replace("&", "&amp;")}#top">A</a>' for link in LINKS[:-1])


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        is_css = ".css" in self.path
        page = f'<!doctype html><link rel="stylesheet" href="{LINKS[-1]}">{ANCHORS}'
        self.send_response(200 if self.path in LINKS else 404)
        self.send_header("Content-Type", "text/css" if is_css else "text/html")
        self.end_headers()
        self.wfile.write((f"/*{self.path}*/" if is_css else f"{page}<!--{self.path}-->").encode())


@pytest.fixture(scope="module")
def origin():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("options", ["", "-k", "-E", "-k -E", "-k -E -K", "--warc-file=site"])
def test_what_wget_saved_has_its_urls_and_links_again(need_program, origin, tmp_path, options):
    command = [need_program("wget"), "-q", "-r", "--no-proxy", *options.split(), origin]
    subprocess.run(command, cwd=tmp_path, timeout=60, check=True)
    # With both, nothing is left to tell /plain from /plain.html.
    wanted = {origin + link + ".html" * (link == "/plain" and options == "-k -E") for link in LINKS}
    for source in tmp_path, tmp_path / origin.removeprefix("http://"):
        exchanges = [e for e in read_sources([source]).exchanges if e.status == 200]
        assert exchanges[0].url == origin + "/" and {e.url for e in exchanges} == wanted
        for page in (e for e in exchanges if e.document):
            assert page.url.removeprefix(origin).removesuffix(".html").encode() in page.body
            links = lxml.html.fromstring(page.body).xpath("//@href")
            assert {urldefrag(urljoin(page.url, link)).url for link in links} == wanted


def test_pages_that_a_browser_saved_keep_their_address_and_styles(tmp_path):
    (tmp_path / "My cart_files").mkdir()
    (tmp_path / "My cart_files/site.css").write_text("p { display: none }")
    (tmp_path / "My cart.html").write_text(
        "<!DOCTYPE html>\n<!-- saved from url=(0030)https://shop.example/a/cart?x=1 -->\n"
        '<link rel=stylesheet href="./My cart_files/site.css">'
    )
    for source in tmp_path, tmp_path / "My cart.html":
        page, sheet = read_sources([source]).exchanges
        assert (page.url, page.rendered) == ("https://shop.example/a/cart?x=1", True)
        assert urljoin(page.url, lxml.html.fromstring(page.body).xpath("//@href")[0]) == sheet.url


def test_mhtml_gives_its_page_and_inline_styles(read):
    page, sheet = read(
        b'From: <Saved by Blink>\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
        b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n"
        b'Content-Location: https://shop.example/a\n\n<link href=3D"cid:css-1@mhtml.blink">\n--b\n'
        b"Content-Type: text/css\nContent-Location: cid:css-1@mhtml.blink\n\np {}\n--b--\n"
    ).exchanges
    assert (page.body, sheet.body) == (f'<link href="{sheet.url}">'.encode(), b"p {}")


def test_no_link_leads_out_of_a_folder(tmp_path):
    (folder := tmp_path / "My Site").mkdir()
    (tmp_path / "private.html").write_text("<p>Private")
    (folder / "leak.html").symlink_to(tmp_path / "private.html")
    (folder / "up").symlink_to(tmp_path)
    (folder / "loop.html").symlink_to("loop.html")
    with pytest.raises(NotARecording, match="My Site: it holds no page"):
        read_sources([folder])
    (folder / "index.html").write_text("<a href=../private.html>Up</a>")
    recording = read_sources([folder])
    assert [e.url for e in recording.exchanges] == ["https://my-site.example/"]
    assert "outside the folder" in recording.notes[0]
