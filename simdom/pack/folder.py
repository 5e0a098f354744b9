"""Reading a pack's folder."""

from pathlib import Path

from simdom.pack.composition.joining import guest_name, join
from simdom.pack.composition.parts import open_parts
from simdom.pack.data.tables import read_tables
from simdom.pack.files import Files
from simdom.pack.locate import locate, pinned, shipped
from simdom.pack.model import Pack, Site
from simdom.pack.pages.reading import Sources, read_pages
from simdom.pack.problems import PackError, Problem, suggest
from simdom.pack.stages import Stages
from simdom.pack.trees.binding import Binder
from simdom.pack.trees.tree import Code
from simdom.pack.yaml.declarations import Declarations


def read_folder(path: Path, problems: list[Problem], stages: Stages | None = None) -> Pack | None:
    """Add every mistake to `problems`, and give what is left of the pack without them.

    That is None only if site.yaml cannot be read. A page that cannot be built is missing from
    `Pack.pages`, though its route stays.
    """
    stages = stages or Stages()
    try:
        files = Files(path)
    except PackError as error:
        problems += error.problems
        return None
    own = Declarations(files, problems, stages)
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
        site.wordings = own.wordings()

    parts = open_parts(site, own)
    for part in parts:
        experts = experts | {n: shared for n, shared in part.experts().items() if n not in experts}
    sources = Sources([files, *(part.files for part in parts)], problems)
    pages = read_pages(site, sources, stages)
    built = {file: page for file, page in pages.items() if page}
    binder = Binder(built, sources, len(built) == len(pages), problems)
    transitions = binder.bind(transitions, [each for part in parts for each in part.transitions()])
    data = read_tables(site, files, problems, stages)
    stages.save(is_whole=not problems)
    pack = Pack(site, built, transitions, tasks, experts, guardrails, data)
    guests = [(code, _read_guest(site, files, code, problems, stages.is_on)) for code in site.sites]
    if not all(guest for _, guest in guests):
        return None
    if guests:
        join(pack, guests, problems)  # type: ignore[arg-type]
    return pack


def _read_guest(
    site: Site, files: Files, name: Code, problems: list[Problem], is_staged: bool
) -> Pack | None:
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
    guest = read_folder(folder, found, Stages(folder if is_staged else None))
    problems += [problem._replace(file=f"sites/{name.text}/{problem.file}") for problem in found]
    return guest
