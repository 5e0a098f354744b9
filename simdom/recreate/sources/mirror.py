"""A wget mirror or saved pages: each file's URL, and links that lead to those URLs again."""

import mimetypes
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import quote, unquote

from simdom.recreate.sources.links import links_in, relink
from simdom.recreate.sources.messages import Message, is_markup, web_url
from simdom.recreate.sources.recording import HTML
from simdom.recreate.sources.trees import Tree

CSS = "text/css"
_TYPES = mimetypes.MimeTypes()  # Python's own table, the same on every machine
_HOST = re.compile(
    r"(localhost|\d+(?:\.\d+){3}|(?:[a-z0-9-]+\.)+[a-z]{2,})(?:[:+](\d+))?", re.IGNORECASE
)
_SAVED_FROM = re.compile(
    rb"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?://\S+)"
)
_ADDED_SUFFIX = re.compile(r"(?:\.\d+)?\.html$|\.css$|\.\d+$")
_SURELY_ADDED = re.compile(r"(?:\?.*|\.(?:php|aspx?|jsp|cgi|cfm|do))\.(?:html|css)$")


@dataclass(repr=False)
class File:
    name: str
    body: bytes
    media_type: str
    url: str = ""
    rendered: bool = False
    links: list[str] = field(default_factory=list)

    @property
    def is_page(self) -> bool:
        return self.media_type in HTML


def read_mirror(tree: Tree, names: list[str], title: str) -> Iterator[Message]:
    """`title` is the folder's own name, which may be that of the host."""
    files = {file.name: file for file in _files(tree, names)}
    _place(list(files.values()), title)
    urls = _restore_urls(list(files.values()))
    pages_on = Counter(file.url.split("/")[2] for file in files.values() if file.is_page)
    for file in sorted(files.values(), key=partial(_rank, pages_on)):
        yield Message(
            file.url,
            answered=[("content-type", file.media_type)],
            body=relink(file.body, file.is_page, partial(_original_link, file, files, urls)),
            rendered=file.rendered,
        )


def _files(tree: Tree, names: list[str]) -> Iterator[File]:
    """Pages and stylesheets. `wget -K` keeps a file as it was sent, under `.orig`."""
    known = set(names)
    for name in sorted(names):
        if name.endswith(".orig"):
            continue
        media_type = _TYPES.guess_type("/" + quote(name.partition("?")[0], errors="replace"))[0]
        if media_type and media_type.startswith(("image/", "audio/", "video/", "font/")):
            continue
        backups = (f"{name}.orig", re.sub(r"\.html$", ".orig", name))
        body = tree.body(next((backup for backup in backups if backup in known), name))
        if body is None:
            continue
        if name.endswith(".css") or media_type == CSS:
            yield File(name, body, CSS, links=links_in(body, False))
        elif media_type in HTML or name.endswith(".html") or (not media_type and is_markup(body)):
            yield File(name, body, HTML[0], links=links_in(body, True))


def _place(files: list[File], title: str) -> None:
    """Give each file the URL that its name spells, or that the browser noted in it."""
    by_host = all("/" in f.name and _HOST.fullmatch(f.name.split("/")[0]) for f in files)
    if not _HOST.fullmatch(title):
        title = ("-".join(re.findall("[a-z0-9]+", title.lower()))[:60] or "site") + ".example"
    for file in files:
        if saved := _SAVED_FROM.search(file.body[:4096]):
            file.url = web_url(saved[1].decode(errors="replace")) or ""
            file.rendered = bool(file.url)
    origins = Counter("/".join(f.url.split("/")[:3]) for f in files if f.url)
    home = next((origin for origin, _ in origins.most_common(1)), "")
    linked = Counter("/".join(link.split("/")[:3]) for file in files for link in file.links)
    for file in (file for file in files if not file.url):
        host, path = file.name.split("/", 1) if by_host else (title, file.name)
        host = host.replace("+", ":").lower()
        usual = (
            ("http", "https") if re.search(r":\d|^localhost|^[\d.]+$", host) else ("https", "http")
        )
        origin = max((f"{scheme}://{host}" for scheme in usual), key=lambda o: linked[o])
        path, mark, query = path.partition("?")
        spelt = quote(path, "/:@!$&'()*+,;=~%", errors="replace") + mark
        spelt += quote(query, "/:@!$&'()*+,;=~%?[]", errors="replace")
        file.url = web_url(f"{home or origin}/{spelt}") or f"https://site.example/{spelt}"


def _key(url: str) -> str:
    """wget unescapes names, so URLs are matched unescaped, and under either scheme."""
    return unquote(url.partition(":")[2].replace("+", " "))


def _restore_urls(files: list[File]) -> dict[str, str]:
    """Take off what wget added to names. Gives the URL for each spelling that leads to a file."""
    resolved = (web_url(link, file.url) for file in files for link in set(file.links))
    linked = {_key(url): url for url in sorted(set(filter(None, resolved)))}
    taken, urls = {_key(file.url) for file in files}, {}
    for file in files:
        url = named = file.url
        if not file.rendered:
            bare = _ADDED_SUFFIX.sub("", named)
            is_added = _key(bare) in linked or _SURELY_ADDED.search(named)
            url = bare if is_added and _key(bare) not in taken else named
            url = re.sub(r"^([^?]*/)index\.html?(?=\?|$)", r"\1", url)
            url = linked.get(_key(url), url) if "?" in url else url
        file.url = urls[_key(url)] = urls[_key(named)] = url
    for url in [url for url in urls.values() if url.endswith("/")]:
        urls.setdefault(_key(url[:-1]), url)
    return urls


def _named_file(file: File, link: str, files: dict[str, File]) -> File | None:
    path = posixpath.join(posixpath.dirname(file.name), unquote(link.partition("#")[0]))
    return files.get(posixpath.normpath(path))


def _original_link(
    file: File, files: dict[str, File], urls: dict[str, str], link: str
) -> str | None:
    path, mark, fragment = link.partition("#")
    if not path:
        return None
    as_written = web_url(path, file.url)
    named = _named_file(file, path, files)
    url = named.url if named else urls.get(_key(as_written or ""))
    if url is None or (url == as_written and path.isascii()):
        return None
    origin = "/".join(file.url.split("/")[:3])
    short = url.removeprefix(origin) if re.match(re.escape(origin) + "/(?!/)", url) else url
    return short + mark + quote(fragment, "/:@!$&()*+,;=~%?", errors="replace")


def _rank(pages_on: Counter[str], file: File) -> tuple[object, ...]:
    """The home page of the host with most pages comes first."""
    url = file.url
    depth = url.rstrip("/").count("/")
    return not file.is_page, -pages_on[url.split("/")[2]], depth, not url.endswith("/"), url
