"""Tasks that end on a page: open one or a dialog, filter or sort a list, and search."""

import re
from collections import Counter
from collections.abc import Iterator

from simdom.engine.verbs import Verb
from simdom.host.browser.outline import is_shown, text_of
from simdom.recreate.output.codes import literal
from simdom.recreate.tasks import wording
from simdom.recreate.tasks.jobs import Named, Task
from simdom.recreate.tasks.lists import field_label
from simdom.recreate.tasks.screens import Element, click, id_of, is_typed, kind_of
from simdom.recreate.tasks.survey import About, Place, View, is_about, shown_items
from simdom.recreate.tasks.things import Item, Things
from simdom.recreate.tasks.ways import Rule, Ways, all_of
from simdom.testing.moves import reply

MOST_DESTINATIONS, MOST_WORDS, MOST_FILTERS = 10, 16, 3
_ORDERING = re.compile(r"(?i)\b(sort|order|page|per)\b")
_SEARCH = re.compile(r"(?i)search|query|keyword|filter|find|^q ")
_LEAVING = re.compile(
    r"(?i)\b(cancel|close|back|skip|clear|reset|hide|toggle|delete|remove|sort|log ?in|sign ?in)\b"
)
_HEADINGS = ("h2", "h3", "h4", "h5", "h6", "summary", "legend", "dt")


def _either(ways: Ways, places: dict[str, Place]) -> str:
    tests = [f"wanted == {literal(words)} and {ways.at(place)}" for words, place in places.items()]
    return "(\n  " + "\n  or ".join(tests) + "\n)"


def _going(ways: Ways, tag: str, goals: list[str], places: dict[str, Place]) -> Task:
    """To one of several places. Each goal has `{}` for the words by which they are given."""
    places = dict(list(places.items())[:MOST_DESTINATIONS])
    [(words, first), *others] = places.items()
    task: Task = {"tags": [tag], "difficulty": 1 + (len(first.trail) > 1)}
    if not others:
        task |= {"goal": [goal.replace("{}", words) for goal in goals], "success": ways.at(first)}
        return task | {"milestones": ways.milestones(first)[:-1], "expert": ways.to(first)}
    before = {words: p.parent for words, p in places.items() if p.parent and p.parent.parent}
    return task | {
        "draw": {"wanted": f"choice([{', '.join(map(literal, places))}])"},
        "goal": [goal.replace("{}", "{{ wanted }}") for goal in goals],
        "milestones": [{"reached": _either(ways, before)}] * bool(before),
        "success": _either(ways, places),
        "expert": [
            rule | {"when": f"wanted == {literal(words)}"}
            for words, place in places.items()
            for rule in ways.to(place)
        ],
    }


def _by_words(pairs: list[tuple[str, Place]]) -> dict[str, Place]:
    counts = Counter(words.casefold() for words, _ in pairs)
    return {
        words: place for words, place in pairs if counts[words.casefold()] == 1 and "{" not in words
    }


def _is_destination(place: Place) -> bool:
    is_plain = not wording.PAGING.fullmatch(place.label) and not _LEAVING.search(place.label)
    return is_plain and bool(place.label)


def _sort_of_part(place: Place) -> str:
    """What a script has opened, where its markup says so."""
    assert place.move
    roles = {element.get("role") or element.tag for element in place.fresh}
    roles |= {"tab"} & {place.move.element.get("role")}
    return next((role for role in ("tab", "dialog", "menu") if role in roles), "")


def pages(ways: Ways) -> Iterator[Named]:
    places = [p for p in ways.survey.places[1:] if _is_destination(p)]
    places = [place for place in places if not any(step.about for step in place.trail)]
    places = [p for p in places if ways.owner(p) or not any(s.screen.page for s in p.trail[:-1])]
    groups: dict[str, list[tuple[str, Place]]] = {}
    for place in places:
        if place.is_page and wording.added_noun(place.label):
            name = "open empty form"
        elif place.is_page and not all(step.is_page for step in place.trail):
            name = "open page from menu"
        elif place.is_page:
            name = "open inner page" if place.trail[1:] else "open page"
        else:
            name = f"open {_sort_of_part(place)}"
        groups.setdefault(name, []).append((ways.called(place), place))
    goals = {
        "open tab": ["Switch to the tab {}."],
        "open dialog": ["Bring up the dialog {}, and leave it open."],
        "open empty form": ["Open the form {}, but do not send it."],
    }
    for name, pairs in groups.items():
        if (chosen := _by_words(pairs)) and name not in ("open ", "open menu"):
            said = goals.get(name, ["Open the page {}.", "Go to {}."])
            yield name, _going(ways, "navigate", said, chosen)


def item_page(ways: Ways, things: Things) -> Place | None:
    """The one that an item's name leads to, or else any that is just named by it."""
    own = [p for p in ways.survey.places if p.slot and p.about and p.about.things is things]
    named = (p for p in own if p.about and p.parent and p.move and _is_named_link(p))
    return next(named, None)


def _is_named_link(place: Place) -> bool:
    assert place.about and place.move and place.slot
    name = next(
        e for e in place.about.item.entry.texts.values() if text_of(e) == place.about.item.name
    )
    return place.move.element in (name, *name.iterancestors(), *name.iter())


def _is_headed(place: Place) -> bool:
    """Whether a page says that it is about its item, rather than only having it in its address."""
    assert place.about
    headed = (line for line in place.screen.lines if line.startswith(("RootWeb", "heading")))
    return bool(place.slot) or any(place.about.item.name in line for line in headed)


def item_pages(ways: Ways, things: Things) -> Iterator[Named]:
    main, called = item_page(ways, things), ways.named(things, "wanted")
    own = (p for p in ways.survey.places if p.about and p.about.things is things)
    for place in own:
        assert place.about
        label, sort = wording.quoted(place.label), "" if place.is_page else _sort_of_part(place)
        is_fixed = place.label not in place.about.item.name and _is_destination(place)
        if place is main:
            goals = [f"Open {called}.", f"Go to the page of {called}."]
            goals = goals[: 1 + (place.is_page and things.noun != "page")]
        elif is_fixed and (_is_headed(place) if place.is_page else sort in ("tab", "dialog")):
            goals = [f"Open the {sort or 'page'} {label} for {called}, and change nothing."]
        else:
            continue
        twins = ways.twins(place, things)
        items = [item for item, twin in twins.items() if place is main or twin.label == place.label]
        if items[1:]:
            task = {
                "tags": ["navigate"],
                "difficulty": 1 + (place is not main),
                "draw": {"wanted": f"choice({things.rows(items)})"},
                "goal": goals,
                "milestones": ways.milestones(place, "wanted")[: -1 if place.is_page else None],
                "success": ways.at(place, "wanted"),
                "expert": ways.to(place, "wanted"),
            }
            yield f"open {things.noun} {place.label * (place is not main)}", task


def _heading_over(element: Element) -> str:
    """That of the group of links that it is in."""
    for holder in list(element.iterancestors())[:3]:
        before = next((e for e in holder.itersiblings(preceding=True) if is_shown(e)), None)
        if before is not None and before.tag in _HEADINGS:
            return wording.as_label(text_of(before))
    return ""


def _column_over(place: Place) -> str:
    """The heading of the column whose control led there."""
    assert place.move
    cells = place.move.element.xpath("ancestor-or-self::*[self::th or @role='columnheader']")
    return wording.as_label(text_of(cells[0])) if cells else ""


def _choice_made(view: View) -> str:
    """For a goal: `"Open" under "Status"`."""
    place = view.place
    assert place.move and place.parent
    element = place.move.element
    if place.move.option:
        group = field_label(place.parent.screen, element)
    else:
        group = _heading_over(element) or place.parent.label * (not place.parent.is_page)
    return wording.quoted(place.label) + f" under {wording.quoted(group)}" * bool(group)


def views(ways: Ways, things: Things) -> Iterator[Named]:
    plain = shown_items(things, things.place.screen)
    own = [view for view in ways.survey.views if view.things is things and view.items]
    listed = f"the {things.nouns}{ways.which(things)}"
    headed = {view.place: label for view in own if (label := _column_over(view.place))}
    changed = [view.place for view in own if view.place in headed and view.items != plain]
    sorts = [(wording.quoted(headed[place]), place) for place in changed if place.is_page]
    if chosen := _by_words(sorts):
        goals = [f"Sort {listed} by {{}}, with one click on that heading."]
        yield f"sort {things.nouns}", _going(ways, "sort", goals, chosen)
    filters = [
        view
        for view in own
        if view.place not in headed and _is_destination(view.place)
        if view.place.is_page or things.looped_on(view.place.screen)
        if len(view.items) < len(plain) and not _ORDERING.search(_choice_made(view))
    ]
    groups: dict[str, list[View]] = {}
    for view in filters:
        groups.setdefault(_choice_made(view).partition(" under ")[2], []).append(view)
    for group, members in sorted(groups.items(), key=lambda pair: -len(pair[1]))[:MOST_FILTERS]:
        if chosen := _by_words([(_choice_made(view), view.place) for view in members]):
            goals = [f"Filter {listed} by {{}}.", f"Narrow {listed} down with the filter {{}}."]
            name = f"filter {things.nouns}" + f" by {group}" * bool(group)
            yield name, _going(ways, "filter", goals, chosen)
    counted = [view for view in filters if 0 < _count_in(view) < len(things.items)]
    chosen = _by_words([(_choice_made(view), view.place) for view in counted])
    counts = {_choice_made(v): _count_in(v) for v in counted if _choice_made(v) in chosen}
    if len(counts) == 1 or len(set(counts.values())) > 1:
        task = _going(ways, "count", [f"How many of {listed} does the filter {{}} leave?"], chosen)
        pairs = ", ".join(f"{literal(words)}: {count}" for words, count in counts.items())
        answer = f"{{{pairs}}}[wanted]" if "draw" in task else str(*counts.values())
        task |= {"difficulty": 3, "evidence": f"ever({task.pop('success')})", "answer": answer}
        yield f"count filtered {things.nouns}", task


def _count_in(view: View) -> int:
    """Of the items that it lists, which the plain list need not have; 0 if that is not known."""
    if ids := view.things.looped_on(view.place.screen):
        return len(ids)
    first = view.things.items[0].entry.elements[0]
    path = first.getroottree().getpath(first.getparent())
    holders = view.place.screen.elements[0].getroottree().xpath(path)
    alike = [e for holder in holders for e in holder if e.tag == first.tag and is_shown(e)]
    rows = [e for e in alike if e.find("th") is None or e.find("td") is not None]
    return len(rows) * (len(rows) == len(view.items))


def _search_boxes(ways: Ways, things: Things) -> Iterator[tuple[Place, Element]]:
    opened = [p for p in ways.survey.places if p.parent is things.place and not p.is_page]
    for place in dict.fromkeys([things.place, *opened, ways.survey.home]):
        for control in filter(is_typed, place.controls):
            said = f"{control.get('name', '')} {kind_of(control)} {place.screen.name(control)}"
            is_for_names = field_label(place.screen, control).lower() == things.name.label.lower()
            if _SEARCH.search(said) or (is_for_names and place.main_list is things):
                yield place, control


def searches(ways: Ways, things: Things) -> Iterator[Named]:
    """For the words of the items' names that find those items, and not all."""
    pairs = (
        (w, i) for i in things.named for w in re.findall(r"\b[^\W\d_]{4,20}\b", i.name.lower())
    )
    owners = dict(pairs)
    for place, box in sorted(_search_boxes(ways, things), key=lambda pair: not pair[0].lists):
        found: dict[str, Place] = {}
        for word in list(owners)[:: len(owners) // MOST_WORDS + 1]:
            replies = reply(Verb.FILL, id_of(box), word), reply(Verb.PRESS, id_of(box), "Enter")
            screen = place.screen.after(*replies)
            if screen.is_dead or screen.has_written:
                continue
            shown = shown_items(things, screen)
            is_listed = screen.address.path == things.place.screen.address.path
            is_listed |= f"link {owners[word].name!r}" in screen.observation
            is_found = is_listed and owners[word] in shown and len(shown) < len(things.items)
            is_cited = f"link '{word}" in screen.observation.lower()
            if is_found or (is_cited and not shown and word in screen.address.parameters.values()):
                found[word] = Place(screen, place)
        if len(found) > 1:
            yield from _searching(ways, things, place, box, found, owners)
            return


def _searching(
    ways: Ways,
    things: Things,
    place: Place,
    box: Element,
    found: dict[str, Place],
    owners: dict[str, Item],
) -> Iterator[Named]:
    word, example = next(iter(found.items()))
    address, selector = example.screen.address, ways.selector(place, box)
    page = ways.on_page({None: place}, None, "")
    if names := [name for name, value in address.parameters.items() if value == word]:
        typed = f"parameter({literal(names[0])})"
        done = f"path == {literal(address.path)} and gives_text({typed}, given)"
    elif (name := box.get("name") or box.get("id", "")).isidentifier():
        done = f"path == {literal(address.path)} and gives_text(fields.{name}, given)"
        done += " and given in url.lower()" * (word in address.query)
    else:
        return
    rules: list[Rule] = [
        {"fill": selector, "when": page, "value": "given"},
        {"press": selector, "when": page, "key": "Enter"},
        *ways.to(place),
    ]
    is_own = address.path == things.place.screen.address.path
    scope = f"the {things.nouns}{ways.which(things)}" if is_own else "the site"
    asked = f"Search {scope} for {wording.hole('given')}"
    task = {"tags": ["search"], "difficulty": 2, "milestones": ways.milestones(place)}
    draw = {"given": f"choice([{', '.join(map(literal, found))}])"}
    goals = [f"{asked}, and stay on the results."]
    yield (
        f"search {things.nouns}",
        task | {"draw": draw, "goal": goals, "success": done, "expert": rules},
    )
    links: dict[Item | None, tuple[Place, Element]] = {}
    opened, words = dict[Item, Place](), dict[Item, str]()
    for word, results in found.items():
        item = owners[word]
        link = next((c for c in results.controls if results.screen.name(c) == item.name), None)
        screen = None if link is None else results.screen.after(click(link))
        if screen and not screen.is_dead and screen.here != results.screen.here:
            if is_about(screen, About(things, item), True):
                links[item], opened[item], words[item] = (results, link), Place(screen), word
    if len(opened) > 1:
        following = ways.rules_on(
            links, things, "wanted", lambda *on: {"click": ways.selector(*on)}
        )
        following = [rule | {"when": all_of(done, rule.get("when", ""))} for rule in following]
        task |= {"tags": ["search", "multi_step"], "difficulty": 3}
        task |= {
            "draw": {"wanted": f"choice({things.rows(list(opened))})"},
            "setup": f"given = {things.constant('word', words).of('wanted')}",
            "goal": [
                f"{asked}, and open {wording.hole(things.name.of('wanted'))} from the results."
            ],
            "milestones": [{"reached": done}],
            "success": f"ever({done}) and {ways.on_page(opened, things, 'wanted')}",
            "expert": following + rules,
        }
        yield f"search and open {things.noun}", task
