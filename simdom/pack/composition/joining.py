"""Several packs in one episode: those under `sites` become part of the pack that lists them."""

import re
from dataclasses import replace

from simdom.pack.composition.codes import rewrite_codes
from simdom.pack.composition.renaming import Renamer
from simdom.pack.model import Pack, Route, Rule
from simdom.pack.patterns import JOINT, PARAMETER, table_named_after
from simdom.pack.problems import Problem
from simdom.pack.trees.tree import Code

LIFETIMES = ("session", "history", "page")
PHRASES = ("goto", "message", "at", "start", "goal", "says", "unit")
NOT_CODE = "selector subject submit field search unique name state page file pattern use sites"
ANYWHERE = ("goto", "back", "ask", "propose", "use")  # the expert's verbs that need no element
_DEFINED = re.compile(r"^\s*def\s+(\w+)", re.MULTILINE)
_ASSIGNED = re.compile(r"^\s*([^\W\d_]\w*)\s*(?::[^=\n]*)?=(?!=)", re.MULTILINE)
_PAGE_TEST = re.compile(r"""\bat\(\s*["']""")


def guest_name(listed: Code) -> str:
    """What the pack's code calls one of `sites`, which may be listed with a version."""
    return listed.text.partition("@")[0]


def names_of(pack: Pack) -> tuple[set[str], set[str]]:
    """Its tables and variables, and its functions."""
    site = pack.site
    values = {*site.tables, *(name for kind in LIFETIMES for name in getattr(site, kind))}
    values |= set(_ASSIGNED.findall(site.setup.text if site.setup else ""))
    return values, {name for code in site.functions for name in _DEFINED.findall(code.text)}


def rules_of(pack: Pack) -> list[Rule]:
    own = (task.expert for task in pack.tasks.values())
    return [rule for rules in (*pack.experts.values(), *own) for rule in rules]


def rename_rule(rule: Rule, renamer: Renamer) -> None:
    change = {"goto": renamer.phrase, "ask": renamer.phrase, "propose": renamer.code}
    if rule.verb in change:
        rule.subject = replace(rule.subject, text=change[rule.verb](rule.subject.text))
    if rule.verb == "use":
        rule.values = {renamer.values.get(name, name): code for name, code in rule.values.items()}


def rename(pack: Pack, renamer: Renamer) -> None:
    def change(field: str, code: Code) -> Code:
        if field in PHRASES:
            return replace(code, text=renamer.phrase(code.text))
        return code if field in NOT_CODE.split() else replace(code, text=renamer.code(code.text))

    site = pack.site
    parts = [site, pack.pages, pack.transitions, pack.tasks, pack.experts, pack.guardrails]
    rewrite_codes(parts, change)
    site.page = {name: change("", code) for name, code in site.page.items()}
    for rule in rules_of(pack):
        rename_rule(rule, renamer)


def on_each(hosts: list[str], route: Route) -> list[Route]:
    """A route that names no host would otherwise serve the other sites' too."""
    if route.pattern.text.startswith("//"):
        return [route]
    patterns = (replace(route.pattern, text=f"//{host}{route.pattern.text}") for host in hosts)
    return [route.model_copy(update={"pattern": pattern}) for pattern in patterns]


def keep_rule_to(hosts: list[str], rule: Rule) -> None:
    """Its selector may match on another site as well, as that of a shared part does."""
    test = f"host in {hosts}" + (f" and ({rule.when.text}\n)" if rule.when else "")
    rule.when = replace(rule.when or rule.subject, text=test)


def routes_of(name: str, guest: Pack, renamer: Renamer) -> list[Route]:
    """Each kept to the guest's own hosts."""
    new = renamer.values

    def parameter(found: re.Match[str]) -> str:
        source = found[2] or table_named_after(found[1], guest.site.tables) or ""
        column = f".{found[3]}" if found[3] else ""
        return f"{{{new.get(found[1], found[1])}:{new.get(source, source)}{column}}}"

    routes = []
    for route in guest.site.routes:
        pattern = PARAMETER.sub(parameter, route.pattern.text)
        changes = {
            "pattern": replace(route.pattern, text=pattern),
            "page": route.page and replace(route.page, text=f"{name}/{route.page.text}"),
            "query": {new.get(key, key): code for key, code in route.query.items()},
        }
        routes += on_each(guest.site.hosts, route.model_copy(update=changes))
    return routes


def take_in(pack: Pack, name: str, guest: Pack) -> None:
    """Move all but its tasks, rewards and guardrails into `pack`."""
    values, functions = names_of(guest)
    renamer = Renamer(*({old: name + JOINT + old for old in kind} for kind in (values, functions)))
    guest.tasks = {}
    rename(guest, renamer)
    for rule in rules_of(pack):
        if rule.verb == "use" and rule.subject.text.startswith(f"{name}."):
            rename_rule(rule, renamer)

    def with_own_file(_: str, code: Code) -> Code:
        text = _PAGE_TEST.sub(rf"\g<0>{name}/", code.text)
        return Code(text, f"sites/{name}/{code.file}", code.line)

    rewrite_codes([guest.site, guest.pages, guest.transitions, guest.experts], with_own_file)
    site, other = pack.site, guest.site
    taken = {route.pattern.text for route in site.routes}
    site.routes += [r for r in routes_of(name, guest, renamer) if r.pattern.text not in taken]
    for group in ("tables", *LIFETIMES):
        getattr(site, group).update((name + JOINT + k, v) for k, v in getattr(other, group).items())
    for group in ("hosts", "outside", "scratch", "functions"):
        setattr(site, group, list(dict.fromkeys([*getattr(site, group), *getattr(other, group)])))
    for state in other.states.values():
        if state.at and state.at.text.startswith("/"):
            state.at = replace(state.at, text=f"https://{other.hosts[0]}{state.at.text}")
    site.states |= {f"{name}.{key}": state for key, state in other.states.items()}
    site.invariants |= {f"{name}.{key}": code for key, code in other.invariants.items()}
    site.joined_setups += [*other.joined_setups, *filter(None, [other.setup])]
    for file, page in guest.pages.items():
        page.file = f"{name}/{file}"
        pack.pages[page.file] = page
    for transition in guest.transitions:
        transition.elements = {f"{name}/{file}": at for file, at in transition.elements.items()}
    pack.transitions += guest.transitions
    for key, rules in guest.experts.items():
        for rule in rules:
            if rule.verb == "use":
                rule.subject = replace(rule.subject, text=f"{name}.{rule.subject.text}")
            elif rule.verb not in ANYWHERE:
                keep_rule_to(other.hosts, rule)
        pack.experts[f"{name}.{key}"] = rules
    pack.data |= {name + JOINT + table: rows for table, rows in guest.data.items()}


def join(pack: Pack, guests: list[tuple[Code, Pack]], problems: list[Problem]) -> None:
    """The pack's own text then reads a guest's `cart` as `shop.cart`."""
    site, own = pack.site, set(pack.site.hosts) - set(pack.site.outside)
    site.routes = [each for route in site.routes for each in on_each(site.hosts, route)]
    known = {guest_name(code): names_of(guest) for code, guest in guests}
    rename(
        pack,
        Renamer(
            *(
                {f"{name}.{old}": name + JOINT + old for name in known for old in known[name][kind]}
                for kind in (0, 1)
            )
        ),
    )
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
