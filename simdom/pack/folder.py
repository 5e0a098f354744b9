"""Reading a pack's folder."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from simdom.pack.composition.joining import guest_name, join
from simdom.pack.composition.parts import credit_parts, open_parts
from simdom.pack.data.tables import read_tables
from simdom.pack.files import Files
from simdom.pack.locate import locate, pinned, shipped
from simdom.pack.model import Pack, Site
from simdom.pack.pages import build_page
from simdom.pack.problems import Mistake, PackError, Problem, suggest
from simdom.pack.trees.binding import Binder, no_such_page
from simdom.pack.trees.tree import Code, Page
from simdom.pack.yaml.declarations import Declarations

LARGEST_PAGE = 64 << 20


def read_folder(path: Path, problems: list[Problem]) -> Pack | None:
    """Add every mistake to `problems`, and give what is left of the pack without them.

    That is None only if site.yaml cannot be read. A page that cannot be built is missing from
    `Pack.pages`, though its route stays.
    """
    try:
        files = Files(path)
    except PackError as error:
        problems += error.problems
        return None
    own = Declarations(files, problems)
    own.check_file_names()
    site = own.site()
    transitions, tasks, experts = own.transitions(), own.tasks(), own.experts()
    guardrails = own.guardrails()
    if site is None:
        return None
    site.name = site.name or files.folder.name.encode(errors="replace").decode()
    site.hosts = list(dict.fromkeys(site.hosts))

    if site.format > 1:  # in format 1, a functions.py may be any script of the author's
        site.functions += own.functions()

    parts = open_parts(site, files, problems)
    for part in parts:
        experts = experts | {n: shared for n, shared in part.experts().items() if n not in experts}
    sources = _Sources([files, *(part.files for part in parts)], problems)
    pages = _build_pages(site, sources, problems)
    built = {file: page for file, page in pages.items() if page}
    binder = Binder(built, sources, len(built) == len(pages), problems)
    transitions = binder.bind(transitions, [each for part in parts for each in part.transitions()])
    data = read_tables(site, files, problems)
    pack = Pack(site, built, transitions, tasks, experts, guardrails, data)
    guests = [(code, _read_guest(site, files, code, problems)) for code in site.sites]
    if not all(guest for _, guest in guests):
        return None
    if guests:
        join(pack, guests, problems)  # type: ignore[arg-type]
    return pack


def _read_guest(site: Site, files: Files, name: Code, problems: list[Problem]) -> Pack | None:
    """One of `sites`: a folder in the pack's own sites/, or else a shipped pack.

    Format 1 knew no versions, so there a shipped pack's bare name means its first.
    """
    own = {found.split("/")[1] for found in files.under("sites") if found.endswith("/site.yaml")}
    known = [other for other in (*own, *shipped()) if other.isidentifier()]
    if name.text not in known and guest_name(name) not in shipped():
        cause = f"there is no site {name.text!r}"
        problems.append(Problem(name.file, name.line, cause, suggest(name.text, known)))
        return None
    found: list[Problem] = []
    try:
        given = pinned(name.text, 1) if site.format == 1 else name.text
        folder = files.folder / "sites" / name.text if name.text in own else locate(given)
    except PackError as error:
        problems += [each._replace(file=name.file, line=name.line) for each in error.problems]
        return None
    guest = read_folder(folder, found)
    problems += [problem._replace(file=f"sites/{name.text}/{problem.file}") for problem in found]
    return guest


class _Sources(Mapping[str, bytes]):
    """The files in pages/, each from the first folder that has it, and read only if wanted."""

    def __init__(self, folders: Iterable[Files], problems: list[Problem]) -> None:
        self.problems = problems
        self.owners: dict[str, Files] = {}
        for files in folders:
            for name in files.under("pages"):
                if name in files.refused:
                    problems.append(files.refused[name].at(name, 0))
                else:
                    self.owners.setdefault(name.removeprefix("pages/"), files)

    def __getitem__(self, name: str) -> bytes:
        try:
            return self.owners[name].read(f"pages/{name}", LARGEST_PAGE)
        except Mistake as mistake:
            self.problems.append(mistake.at(f"pages/{name}", 0))
            return b""

    def __contains__(self, name: object) -> bool:
        return name in self.owners

    def __iter__(self) -> Iterator[str]:
        return iter(self.owners)

    def __len__(self) -> int:
        return len(self.owners)

    def borrowed(self) -> dict[str, str]:
        """The true place of each file that comes from a part."""
        return {
            f"pages/{name}": f"{files.prefix}pages/{name}"
            for name, files in self.owners.items()
            if files.prefix
        }


def _build_pages(site: Site, sources: _Sources, problems: list[Problem]) -> dict[str, Page | None]:
    wanted = [(route.page, route.verbatim) for route in site.routes] + [(site.not_found, False)]
    origins = sources.borrowed()
    pages: dict[str, Page | None] = {}
    verbatims: dict[str, bool] = {}
    found: list[Problem] = []
    for code, verbatim in wanted:
        if code is None:
            continue
        if code.text not in sources:
            pages[code.text] = None
            problems.append(no_such_page(code.text, sources).at(code.file, code.line))
        elif verbatims.setdefault(code.text, verbatim) != verbatim:
            cause = f"{code.text} is verbatim in one route and a template in another"
            problems.append(Problem(code.file, code.line, cause, "make them agree"))
        elif code.text not in pages:
            page = pages[code.text] = build_page(code.text, sources, found, verbatim=verbatim)
            if page and origins:
                credit_parts(page, origins)
    problems += (p._replace(file=origins.get(p.file, p.file)) for p in dict.fromkeys(found))
    return pages
