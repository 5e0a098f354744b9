"""Each route's declaration: who may see it, which rows its address names, and how it loads."""

from textwrap import indent
from urllib.parse import quote

from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.output.runtime import NOT_RECORDED
from simdom.recreate.singlepage.cases import carried
from simdom.recreate.singlepage.model import Place, Scene, Variable
from simdom.recreate.singlepage.screens import Screen, page_state
from simdom.recreate.singlepage.using import entry_name


def pattern_of(place: Place, is_alone: bool) -> str:
    parts = (
        f"{{part_{p}:text}}" if isinstance(p, int) else quote(p, "!$&'()*+,;=:@")
        for p in place.parts
    )
    local = "/" + "/".join(parts)
    return local if is_alone and not local.startswith("//") else f"//{place.host}{local}"


def given(parameter: str | int) -> str:
    return f"part_{parameter}" if isinstance(parameter, int) else f"parameter({quoted(parameter)})"


def route_cases(screen: Screen, door: str) -> list[dict[str, str]]:
    place = screen.place
    is_open = any(scene.is_guest for scene in place.scenes)
    cases = [{"when": "not account", "goto": door}] * bool(door and not is_open)
    lines = [f"shown = {quoted(place.name)}"]
    for parameter, (table, name) in place.keys.items():
        member = "key" if name == table.key_field else table.columns[name]
        row = f"{table.name}.get({member}={given(parameter)})"
        if name == table.key_field:
            lines.append(f"key = {given(parameter)}")
        if isinstance(parameter, int):
            cases.append({"when": f"{row} is None", "goto": NOT_RECORDED})
        lines.append(
            f"{table.subject} = {row}" + f" or {table.subject}" * isinstance(parameter, str)
        )
    lines += _assigned(screen, screen.rest, dict.fromkeys(screen.rest, 0))
    usual, *others = screen.arrivals
    by_row = [scene for scene in screen.by_row() if scene is not usual]
    lines += _chain(
        [(_is_for(s, door), _assigned(screen, page_state(s), screen.rest)) for s in by_row]
    )
    branches = [
        (f"landing == {number}", _after_load(screen, scene) + carried(scene))
        for number, scene in enumerate(screen.landings, 1)
    ]
    for scene in (scene for scene in others if scene not in by_row):
        asked = f"query([]) == {quoted(scene.address.plain(()).query)}"
        test = " and ".join(filter(None, ["not landing", asked, _is_for(scene, door)]))
        typed = (
            f"enter({entry_name(f.part)}, {quoted(text)})"
            for f, text in scene.entries.items()
            if not f.row
        )
        branches.append((test, [*_after_load(screen, scene), *typed]))
    lines += _searches(screen)
    return [*cases, {"do": "\n".join([*lines, *_chain(branches), "landing = 0"])}]


def _searches(screen: Screen) -> list[str]:
    """Words in the address go into the field that they were typed in."""
    found = {
        f"enter({entry_name(box.part)}, parameter({quoted(name)}))"
        for box in filter(None, (listing.search for listing in screen.listings))
        for scene in screen.place.scenes
        for name, value in scene.address.parameters.items()
        if value and value == scene.entries.get(box)
    }
    return sorted(found)[:1]


def _is_for(scene: Scene, door: str) -> str:
    tests = [f"{table.subject}.key == {quoted(row.key)}" for table, row in scene.bound.items()]
    tests += [f"not {given(p)}" for p, (t, _) in scene.place.keys.items() if t not in scene.bound]
    tests += [
        given(p)
        for p, (t, _) in scene.place.keys.items()
        if t in scene.bound and isinstance(p, str)
    ]
    is_mixed = len({each.is_guest for each in scene.place.scenes}) > 1
    return " and ".join(tests + ["not account" if scene.is_guest else "account"] * is_mixed)


def _after_load(screen: Screen, scene: Scene) -> list[str]:
    return _assigned(screen, page_state(scene), screen.arrival_for(scene))


def _assigned(screen: Screen, state: dict[Variable, int], old: dict[Variable, int]) -> list[str]:
    return [f"{v.name} = {n}" for v, n in state.items() if screen.is_stored(v) and old.get(v) != n]


def _chain(branches: list[tuple[str, list[str]]]) -> list[str]:
    """Their tests exclude each other."""
    return [
        f"if {test or True}:\n" + indent("\n".join(lines), "    ")
        for test, lines in branches
        if lines
    ]
