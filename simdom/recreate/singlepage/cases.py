"""A control's moves as the cases of a transition: which applies when, and what each does."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from urllib.parse import quote, quote_plus

from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.output.routes import phrase
from simdom.recreate.singlepage.model import OPENER, Field, Part, Place, Scene, Variable
from simdom.recreate.singlepage.moves import Move, Use, is_refusal
from simdom.recreate.singlepage.screens import Screen
from simdom.recreate.singlepage.tables import Row, Table
from simdom.recreate.singlepage.using import entry_name, is_typed, shown_value

MOST_TESTS = 3
Test = tuple[str, Callable[[Use], bool]]


def _agrees(first: Move, second: Move) -> bool:
    """Whether what either sets is how the other left the page."""
    if first.writes or second.writes:
        is_alike = first.purpose == second.purpose or not (first.effects and second.effects)
        return first.writes == second.writes and is_alike
    if first.lands or second.lands:
        return bool(first.lands and second.lands) and _going(first) == _going(second)
    pairs = ((first, second), (second, first))
    return all(
        all(use.after.get((v, None), n) == n for use in other.uses for v, n in move.sets.items())
        and all(other.row_sets.get(v, n) == n for v, n in move.row_sets.items())
        and all(
            other.changed.get(v) != n
            for v, n in (move.sets | move.row_sets).items()
            if v in move.changed
        )
        for move, other in pairs
    )


def _going(move: Move) -> object:
    return (
        address_code(move, True)
        if move.lands and move.lands.bound
        else move.lands and move.lands.place
    )


def _fullness(move: Move) -> tuple[bool, int, int, bool]:
    typed = len(move.act.after.sent) if move.act and move.writes else 0
    entered = sum("entry(" in code for effect in move.effects for code in effect.cells.values())
    return move.writes, min(len(move.effects), 1) + min(entered, 1), typed, bool(move.act)


def _merged(moves: list[Move]) -> list[Move]:
    """The one that applies unless another does comes last. Of like writes, the fullest stands."""
    groups: list[Move] = []
    for move in sorted(moves, key=_fullness, reverse=True):
        like = next(
            (
                g
                for g in groups
                if not (g.when or move.when) and _is_same_entry(g, move) and _agrees(g, move)
            ),
            None,
        )
        if not like:
            groups.append(replace(move))
        elif not like.writes:
            like.uses = like.uses + move.uses
            like.sets, like.changed = move.sets | like.sets, move.changed | like.changed
            like.row_sets, like.spread = move.row_sets | like.row_sets, move.spread | like.spread
            like.forgets = list(dict.fromkeys(like.forgets + move.forgets))
        else:
            like.uses = like.uses + move.uses
    return groups


def _is_same_entry(first: Move, second: Move) -> bool:
    ours, theirs = first.uses[0].value, second.uses[0].value
    if first.event == "input":
        return bool(ours.strip()) == bool(theirs.strip())
    return first.event != "change" or ours == theirs or (first.writes and second.writes)


def decided(moves: list[Move], screen: Screen) -> list[tuple[str, Move]]:
    """Each move with its condition, in the order in which they are tried."""
    if moves[0].event == "escape":
        return _escapes(moves, screen)
    groups = _merged(moves)
    free = [move for move in groups if not move.when]
    is_entry = moves[0].event in ("input", "change")
    usable = [move for move in free if not is_entry or move.writes or _is_any_entry(move)]
    usual = next((move for move in usable if not is_refusal(move)), None)
    cases = [(move.when, move) for move in groups if move.when and move.when != "not value"]
    for move in sorted((m for m in free if m is not usual), key=lambda each: each.writes):
        rivals = (
            m
            for m in free
            if m is not move and (m.writes if move.writes else m.act or not m.writes)
        )
        others = [use for other in rivals for use in other.uses]
        if test := _separating(move, others, usual, screen):
            cases.append((test, move))
    cases += [(move.when, move) for move in groups if move.when == "not value"][:1]
    firsts = {when: move for when, move in cases[::-1]}
    return [(when, firsts[when]) for when in dict(cases)] + ([("", usual)] if usual else [])


def _is_any_entry(move: Move) -> bool:
    """Whether other entries may be taken to do the same."""
    node = move.control.model
    return bool(move.uses[0].value.strip()) and node.get("type") != "checkbox"


def _escapes(moves: list[Move], screen: Screen) -> list[tuple[str, Move]]:
    """What was opened last closes first."""

    def depth(move: Move) -> int:
        return sum(n for (v, _), n in move.uses[0].before.state.items() if v.aspect == "covered")

    cases: dict[str, Move] = {}
    for move in sorted(moves, key=lambda each: (-depth(each), not each.act)):
        closed = [v for v, old in move.changed.items() if v.aspect == "shown" and old]
        for variable in sorted(closed, key=lambda each: -len(each.part.walk()))[:1]:
            if variable in screen.assigned:
                cases.setdefault(f"in_any_row({quoted(variable.name)})", move)
            elif screen.is_stored(variable):
                cases.setdefault(variable.name, move)
    return list(cases.items())


def _separating(move: Move, others: list[Use], usual: Move | None, screen: Screen) -> str:
    """A condition that held whenever it was made, and never when another was."""
    tests = [t for t in _tests(move, usual, screen) if all(map(t[1], move.uses))]
    if not others:
        return tests[0][0] if tests else ""
    chosen: list[str] = []
    while others and tests and len(chosen) < MOST_TESTS:
        code, holds = min(tests, key=lambda test: sum(map(test[1], others)))
        chosen.append(code)
        others = list(filter(holds, others))
    return "" if others else " and ".join(chosen)


def _tests(move: Move, usual: Move | None, screen: Screen) -> Iterator[Test]:
    """The likeliest causes first. Only a blank field or a state of its own stops a write."""
    use, stops_write = move.uses[0], bool(usual and usual.writes) or is_refusal(move)
    if move.event == "change" and move.control.tag == "input":
        yield "checked" if use.value == "true" else "not checked", lambda u: u.value == use.value
    elif move.event == "input" and not use.value.strip():
        yield "not value.strip()", lambda u: not u.value.strip()
    elif move.event in ("input", "change"):
        yield f"value == {quoted(use.value)}", lambda u: u.value == use.value
    openers = [p.variables[OPENER] for p in move.control.above() if OPENER in p.variables]
    if not is_refusal(move):
        yield from _state_tests(openers, use, screen)
    if move.writes:
        yield from _state_tests([v for v, _ in use.before.state], use, screen)
    if stops_write:
        yield from (_is_blank(part, screen) for part in _blank_fields(move))
    own = [*move.changed, *(usual.changed if usual else ())]
    own.sort(key=lambda variable: variable.part is not move.control)
    is_refused = bool(move.act and move.act.write)
    if not is_refused and not (stops_write and move.event == "submit"):
        yield from _state_tests(own, use, screen)
    if not stops_write:
        for table, row in use.context.items():
            is_named = table in use.before.bound or bool(move.act and row in move.act.rows)
            if is_named and row.born is None:
                yield f"{table.variable}.key == {quoted(row.key)}", partial(_is_about, row)
        yield from _state_tests(
            [v for v, _ in use.before.state if v not in own and not v.table], use, screen
        )


def _is_about(row: Row, use: Use) -> bool:
    return use.context.get(row.table) is row


def _state_tests(variables: list[Variable], use: Use, screen: Screen) -> Iterator[Test]:
    def value(variable: Variable, each: Use) -> int | None:
        row = each.context.get(variable.table) if variable.table else None
        return each.before.state.get((variable, row))

    def is_same(variable: Variable, other: Use) -> bool:
        return value(variable, other) == value(variable, use)

    for variable in variables:
        if (was := value(variable, use)) is not None and not screen.code(variable).isdigit():
            yield f"{screen.code(variable)} == {was}", partial(is_same, variable)


def _blank_fields(move: Move) -> list[Part]:
    """Of those round the control, the ones that were marked as wanted or emptied, and the first."""
    scene = move.uses[0].before
    shown = {part: node for node, part in scene.parts.items() if is_typed(node) and not part.table}
    near = ([part for part in holder.walk() if part in shown] for holder in move.control.above())
    fields = next(filter(None, near), [])
    invalid = {v.part for v, n in move.sets.items() if v.aspect == "aria-invalid" and n}
    marked = (part for part in fields if part in invalid)
    required = (p for p in fields if shown[p].attributes.keys() & {"required", "aria-required"})
    emptied = (part for part in fields if Field(part) in scene.entries)
    return [
        part
        for part in dict.fromkeys([*marked, *required, *emptied, *fields[:1]])
        if not scene.entries.get(Field(part), shown[part].get("value")).strip()
    ]


def _is_blank(part: Part, screen: Screen) -> Test:
    def holds(use: Use) -> bool:
        held = use.before.entries.get(Field(part), shown_value(Field(part), use.before))
        return not (held or "").strip()

    return f"not ({screen.said(part, 'value')}).strip()", holds


def address_code(move: Move, is_alone: bool) -> str:
    """Where it goes, with the rows and the words that it was used with in place of those seen."""
    assert move.lands and move.act
    scene, act = move.lands, move.act
    place: Place = scene.place

    def named(parameter: str | int, recorded: str) -> str:
        table, name = place.keys.get(parameter, (None, ""))
        row = scene.bound.get(table) if table else None
        if not (table and row):
            return ""
        member = "key" if name == table.key_field else table.columns[name]
        if row.born == act.moment and any(e.verb == "insert" and e.row is row for e in act.effects):
            return f"{table.subject}.{member}"
        if row is act.context.get(table) or row.born == act.moment:
            return f"{table.variable}.{member}"
        for other, own in act.context.items():
            fields = (n for n, t in other.references.items() if t is table and member == "key")
            if found := next((n for n in fields if own.at(act.moment).get(n) == row.key), ""):
                return other.cell(found)
        return ""

    def spelt(parameter: str | int, recorded: str, encode: Callable[[str], str]) -> str:
        typed = (
            f for f, text in scene.sent.items() if text == recorded != "" and is_typed(f.part.model)
        )
        field = next(typed, None) if isinstance(parameter, str) else None
        code = named(parameter, recorded) or (field and f'sent_entry({entry_name(field.part)}, "")')
        return f"{{{{ {code} }}}}" if code else phrase(encode(recorded))

    parts = (
        spelt(n, part, lambda p: quote(p, "!$&'()*+,;=:@"))
        for n, part in enumerate(scene.address.parts)
    )
    pairs = [
        f"{quote_plus(n)}={spelt(n, v, quote_plus)}" for n, v in scene.address.parameters.items()
    ]
    host = "" if is_alone else f"https://{scene.address.host}"
    return f"{host}/{'/'.join(parts)}" + "?" * bool(pairs) + "&".join(pairs)


def assignments(move: Move, screen: Screen) -> list[str]:
    lines = [
        f"{v.name} = {n}"
        for v, n in move.sets.items()
        if screen.is_stored(v) and n in screen.values[v]
    ]
    for variable, value in move.row_sets.items():
        table: Table | None = variable.table
        assert table
        name, row = (
            quoted(variable.name),
            table.subject if move.event == "escape" else table.variable,
        )
        is_usual = variable.base == str(value)
        if move.effects and variable.column and variable not in move.spread:
            lines.append(f"{variable.base} = {value}")
        elif variable in move.spread or (is_usual and move.event == "escape"):
            lines.append(f"reset_rows({name})")
            lines += [f'put_in_row({name}, "", {value})'] * (not is_usual)
        else:
            is_exclusive = move.event == "click" and not is_usual and variable.base.isdigit()
            lines += [f"reset_rows({name})"] * (is_exclusive and "check" not in variable.aspect)
            lines.append(f"put_in_row({name}, {row}.key, {value})")
    if move.forgets:
        lines.append(f"forget([{', '.join(quoted(part.name) for part in move.forgets)}])")
    return lines


def carried(scene: Scene) -> list[str]:
    """Statements that put back the entries that a page still had when a move arrived there."""
    names = (
        entry_name(field.part) for field in scene.entries if field in scene.sent and not field.row
    )
    return [f'enter({name}, sent_entry({name}, ""))' for name in names]
