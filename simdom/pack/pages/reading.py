"""The pages that a site's routes show, each built again only if a file that it read has changed."""

from collections.abc import Iterable, Iterator, Mapping

import msgpack
from xxhash import xxh3_128_hexdigest

from simdom.pack.composition.parts import credit_parts
from simdom.pack.files import Files
from simdom.pack.model import Site
from simdom.pack.pages.build import build_page
from simdom.pack.problems import Mistake, Problem
from simdom.pack.stages import Stages
from simdom.pack.trees.binding import no_such_page
from simdom.pack.trees.flat import Room, flatten, unflatten
from simdom.pack.trees.tree import Page

LARGEST_PAGE = 64 << 20
_LISTING = "/"  # stands for the names of all the files


class Sources(Mapping[str, bytes]):
    """The files in pages/, each from the first folder that has it, and read only if wanted."""

    def __init__(self, folders: Iterable[Files], problems: list[Problem]) -> None:
        self.problems = problems
        self.owners: dict[str, Files] = {}
        self.asked: set[str] = set()  # the names looked for, whether or not they are there
        self._contents: dict[str, bytes] = {}
        for files in folders:
            for name in files.under("pages"):
                if name in files.refused:
                    problems.append(files.refused[name].at(name, 0))
                else:
                    self.owners.setdefault(name.removeprefix("pages/"), files)

    def __getitem__(self, name: str) -> bytes:
        self.asked.add(name)
        try:
            return self._read(name)
        except Mistake as mistake:
            self.problems.append(mistake.at(f"pages/{name}", 0))
            return b""

    def __contains__(self, name: object) -> bool:
        self.asked.add(f"/{name}")  # a slash first asks only whether it is there
        return name in self.owners

    def __iter__(self) -> Iterator[str]:
        self.asked.add(_LISTING)
        return iter(self.owners)

    def __len__(self) -> int:
        return len(list(iter(self)))

    def _read(self, name: str) -> bytes:
        if name not in self._contents:
            self._contents[name] = self.owners[name].read(f"pages/{name}", LARGEST_PAGE)
        return self._contents[name]

    def answer(self, question: str) -> object:
        """What one of `asked` comes to now."""
        if question == _LISTING:
            return [*self.owners]
        if question.startswith("/"):
            return question[1:] in self.owners
        try:
            return [self.owners[question].prefix, xxh3_128_hexdigest(self._read(question))]
        except (KeyError, Mistake):
            return None

    def borrowed(self) -> dict[str, str]:
        """The true place of each file that comes from a part."""
        return {
            f"pages/{name}": f"{files.prefix}pages/{name}"
            for name, files in self.owners.items()
            if files.prefix
        }


def read_pages(site: Site, sources: Sources, stages: Stages) -> dict[str, Page | None]:
    wanted = [(route.page, route.verbatim) for route in site.routes] + [(site.not_found, False)]
    pages: dict[str, Page | None] = {}
    verbatims: dict[str, bool] = {}
    for code, verbatim in wanted:
        if code is None:
            continue
        if code.text not in sources:
            pages[code.text] = None
            sources.problems.append(no_such_page(code.text, sources).at(code.file, code.line))
        elif verbatims.setdefault(code.text, verbatim) != verbatim:
            cause = f"{code.text} is verbatim in one route and a template in another"
            sources.problems.append(Problem(code.file, code.line, cause, "make them agree"))
        elif code.text not in pages:
            pages[code.text] = _read_page(code.text, verbatim, sources, stages)
    return pages


def _read_page(file: str, verbatim: bool, sources: Sources, stages: Stages) -> Page | None:
    def make() -> Page | None:
        found: list[Problem] = []
        sources.asked.clear()
        page, origins = build_page(file, sources, found, verbatim=verbatim), sources.borrowed()
        if page and any(f"pages/{name}" in origins for name in sources.asked):
            credit_parts(page, origins)
        sources.problems += (p._replace(file=origins.get(p.file, p.file)) for p in found)
        return page

    def write(page: Page | None) -> bytes:
        assert page
        answers = [[question, sources.answer(question)] for question in sorted(sources.asked)]
        flat = stages.note(page, flatten(page))
        return bytes(msgpack.packb([answers, flat], unicode_errors="surrogatepass"))

    def read(kept: bytes) -> Page | None:
        answers, flat = msgpack.unpackb(kept, unicode_errors="surrogatepass")
        if any(sources.answer(question) != answer for question, answer in answers):
            return None
        stages.note(page := unflatten(flat, Room())[0], flat)
        return page

    return stages.result(lambda: ("page", file, verbatim), make, sources.problems, write, read)
