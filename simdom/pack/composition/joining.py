"""Several packs in one episode: those under `sites` become part of the pack that lists them.

Their declarations move in under full names. Their code stays as it is written; see `scopes`.
"""

import ast
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from simdom.pack.composition.codes import rewrite_codes
from simdom.pack.composition.scopes import full_name
from simdom.pack.model import JoinedSite, Pack, Route, Site
from simdom.pack.problems import Problem
from simdom.pack.trees.tree import Code

DECLARATIONS = ("tables", "session", "history", "page")


def guest_name(listed: Code) -> str:
    """What the pack's code calls one of `sites`, which may be listed with a version."""
    return listed.text.partition("@")[0]


def nodes_in(codes: list[Code]) -> Iterator[ast.AST]:
    for code in codes:
        nodes: list[ast.AST] = []
        with (
            suppress(SyntaxError, ValueError, RecursionError, MemoryError),  # compiling reports it
            warnings.catch_warnings(action="ignore"),
        ):
            nodes += ast.walk(ast.parse(textwrap.dedent(code.text)))
        yield from nodes


def names_of(site: Site) -> JoinedSite:
    """What it declares, with the variables that its setup makes."""
    values = {name for group in DECLARATIONS for name in getattr(site, group)}
    for node in nodes_in([site.setup] if site.setup else []):
        if isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                names = (getattr(part, "id", "_") for part in getattr(target, "elts", [target]))
                values.update(name for name in names if not name.startswith("_"))
    own = [code for code in site.functions if not code.file.startswith("sites/")]
    functions = {node.name for node in nodes_in(own) if isinstance(node, ast.FunctionDef)}
    return JoinedSite(hosts=site.hosts, values=sorted(values), functions=sorted(functions))


def on_each(hosts: list[str], route: Route) -> list[Route]:
    """A route that names no host would otherwise serve the other sites' too."""
    if route.pattern.text.startswith("//"):
        return [route]
    patterns = (replace(route.pattern, text=f"//{host}{route.pattern.text}") for host in hosts)
    return [route.model_copy(update={"pattern": pattern}) for pattern in patterns]


def take_in_site(site: Site, name: str, guest: Site) -> None:
    taken = {route.pattern.text for route in site.routes}
    for route in guest.routes:
        route.page = route.page and replace(route.page, text=f"{name}/{route.page.text}")
        site.routes += [r for r in on_each(guest.hosts, route) if r.pattern.text not in taken]
    for group in DECLARATIONS:
        declared = getattr(guest, group).items()
        getattr(site, group).update((full_name((name,), key), value) for key, value in declared)
    for group in ("hosts", "outside", "scratch", "functions"):
        setattr(site, group, list(dict.fromkeys([*getattr(site, group), *getattr(guest, group)])))
    for state in guest.states.values():
        if state.at and state.at.text.startswith("/"):
            state.at = replace(state.at, text=f"https://{guest.hosts[0]}{state.at.text}")
    for group in ("states", "invariants", "joined"):
        getattr(site, group).update((f"{name}.{k}", v) for k, v in getattr(guest, group).items())
    site.wordings = [*site.wordings, *guest.wordings]
    site.joined_setups += [*guest.joined_setups, *filter(None, [guest.setup])]


def take_in(pack: Pack, name: str, guest: Pack) -> None:
    """Move all but its tasks, rewards and guardrails into `pack`."""
    pack.site.joined[name] = names_of(guest.site)
    rewrite_codes(
        [guest.site, guest.pages, guest.transitions, guest.experts],
        lambda code: replace(code, file=f"sites/{name}/{code.file}"),
    )
    take_in_site(pack.site, name, guest.site)
    for file, page in guest.pages.items():
        page.file = f"{name}/{file}"
        pack.pages[page.file] = page
    for transition in guest.transitions:
        transition.elements = {f"{name}/{file}": at for file, at in transition.elements.items()}
    pack.transitions += guest.transitions
    pack.experts |= {f"{name}.{key}": shared for key, shared in guest.experts.items()}
    pack.data |= {full_name((name,), table): rows for table, rows in guest.data.items()}


def join(pack: Pack, guests: list[tuple[Code, Pack]], problems: list[Problem]) -> None:
    """The pack's own text then reads a guest's `cart` as `shop.cart`."""
    site, own = pack.site, set(pack.site.hosts) - set(pack.site.outside)
    site.routes = [each for route in site.routes for each in on_each(site.hosts, route)]
    for code, guest in guests:
        hosts = set(guest.site.hosts) - set(guest.site.outside)
        if shared := sorted(own & hosts):
            cause = f"two of the sites are on {shared[0]}"
            problems.append(Problem(code.file, code.line, cause, "give each its own hosts"))
        elif guest.site.today != site.today:
            cause = f"in {code.text} today is {guest.site.today}, but here it is {site.today}"
            problems.append(Problem(code.file, code.line, cause, "give both the same `today`"))
        own |= hosts
        take_in(pack, guest_name(code), guest)
