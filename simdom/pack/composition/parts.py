"""The parts that `use:` puts under a pack. Whatever the pack defines itself comes first."""

import dataclasses
import re
from collections.abc import Mapping
from pathlib import Path

from simdom.pack.composition.codes import rewrite_codes
from simdom.pack.files import LIBRARY, Files
from simdom.pack.model import Site
from simdom.pack.problems import Problem, suggest
from simdom.pack.trees.tree import Page
from simdom.pack.versions import FORMAT_1_LIBRARY
from simdom.pack.yaml.declarations import Declarations

_STAND_INS = re.compile(r"\bown(n?)\.example(?=([-.]\w)?)")


def _part_folders(site: Site, files: Files) -> dict[str, Path]:
    """Format 1 has the library as release 0.1 had it. Later, a pack's own parts/ comes first."""
    library = FORMAT_1_LIBRARY if site.format == 1 else LIBRARY
    folders = {entry.name: entry for entry in sorted(library.iterdir()) if entry.is_dir()}
    inside = (name.split("/") for name in files.paths if site.format > 1)
    own = [steps[1] for steps in inside if steps[0] == "parts" and len(steps) > 2]
    return folders | {name: files.folder / "parts" / name for name in own}


def open_parts(site: Site, own: Declarations) -> list[Declarations]:
    """Give the parts that a site uses, having added their variables, routes and hosts to it."""
    known, problems = _part_folders(site, own.files), own.problems
    parts, with_hosts, own_host = [], [], site.hosts[0]
    for name, code in {code.text: code for code in site.use}.items():
        if name not in known:
            cause = f"the library has no part {name!r}"
            problems.append(Problem(code.file, code.line, cause, suggest(name, known)))
            continue
        parts.append(Declarations(Files(known[name], f"parts/{name}/"), problems, own.stages))
        fragment = parts[-1].site_fragment()
        fragment.functions += parts[-1].functions()
        if fragment.outside:
            with_hosts.append(fragment)
        else:
            _merge(site, fragment)
    if with_hosts and len(site.hosts) == 1:
        _keep_routes_to(own_host, site)
    for fragment in with_hosts:
        _name_hosts(fragment, own_host)
        _merge(site, fragment)
    return parts


def _name_hosts(part: Site, own_host: str) -> None:
    """A part writes own.example for the pack's first host, and ownn.example for it misspelt."""
    prefix = re.sub(r"[^\w.]+", "-", own_host).strip(
        "-"
    )  # a port cannot stand inside a longer name
    stem = max(prefix.split(".")[:-1] or [prefix], key=len)[:62]
    misspelt = f"{stem}{stem[-1]}.example"

    def named(text: str) -> str:
        return _STAND_INS.sub(lambda m: misspelt if m[1] else prefix if m[2] else own_host, text)

    part.outside = [named(host) for host in part.outside]
    part.functions = [dataclasses.replace(code, text=named(code.text)) for code in part.functions]
    for route in part.routes:
        route.pattern = dataclasses.replace(route.pattern, text=named(route.pattern.text))


def _keep_routes_to(host: str, site: Site) -> None:
    """A route that names no host serves them all, which would put the site on a part's hosts."""
    for route in site.routes:
        if not route.pattern.text.startswith("//"):
            route.pattern = dataclasses.replace(route.pattern, text=f"//{host}{route.pattern.text}")


def _merge(site: Site, part: Site) -> None:
    taken = {*site.session, *site.history, *site.page, *site.tables}
    for group in ("session", "history", "page", "tables"):
        offered = getattr(part, group).items()
        getattr(site, group).update((name, value) for name, value in offered if name not in taken)
    patterns = {route.pattern.text for route in site.routes}
    site.routes += [route for route in part.routes if route.pattern.text not in patterns]
    site.functions += part.functions
    added = [host for host in part.outside if host not in site.hosts]
    site.hosts, site.outside = [*site.hosts, *added], [*site.outside, *added]


def credit_parts(page: Page, origins: Mapping[str, str]) -> None:
    """Give code from a part's partial the part's file, as `origins` maps them, for messages."""
    rewrite_codes(
        page, lambda code: dataclasses.replace(code, file=origins.get(code.file, code.file))
    )
