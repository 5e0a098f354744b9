"""Links that keep the page's own search, filters and order, so that those combine."""

from simdom.recreate.entities.parameters import asked
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.templates.slots import Scope, Slot


def take_carried(site: Site, scope: Scope, slot: Slot) -> None:
    """Leave out of a link what it only passes on. Passengers belong to a visit, and are dropped."""
    links = {place: linked(href, place.address.host) for place, href in slot.values.items()}
    if not any(to and to.query for to in links.values()):
        return
    kind, door = scope.kind, site.sessions.door
    own = {
        kind.family.mask.parameter if kind.family else "",
        *(n for m in kind.modes for n, _ in m),
    }
    is_view = all(to and to.query and to[:2] == place.address[:2] for place, to in links.items())
    names = {name for p in (scope.places if is_view else links) for name in asked(p.address)}
    if all(links.values()) and not any("#" in href for href in slot.values.values()):
        slot.carries = [
            name
            for name in sorted(names - own)
            if all(
                to and asked(to).get(name) == asked(p.address).get(name) for p, to in links.items()
            )
        ]
    echoes = {  # as with a result's link that has its page mark the words
        name
        for place, to in links.items()
        if to and scope.outer and site.families.locate(to)
        for name, value in asked(to).items()
        if value.lower() in kind.words(place.visit).lower().replace(" ", ",")
        if name not in own and not value.isdigit() and value != site.families.locate(to)[1]  # type: ignore[index]
    }
    is_varied = len(set(links.values())) > 1
    for place, to in links.items():
        if to and to.query and (is_varied or slot.carries):
            is_door = door and to[:2] == door[:2]
            bare = to.without(
                [*slot.carries, *echoes, *(() if is_door else site.timeline.passengers)]
            )
            slot.values[place] = slot.values[place].replace(to.local, bare.local, 1)


def put_carried(slot: Slot) -> None:
    if slot.carries:
        slot.guess = slot.guess or slot.pattern
        slot.say(f"carried({slot.code}, {slot.carries})")
