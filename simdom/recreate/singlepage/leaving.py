"""Moves for untried controls that say they lead back, or sign out."""

import re
from collections.abc import Callable, Iterator

from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.sessions import SIGN_OUT
from simdom.recreate.output.routes import phrase
from simdom.recreate.singlepage.model import Part, Scene
from simdom.recreate.singlepage.moves import Move, Use
from simdom.recreate.singlepage.using import first_text

_GOES_BACK = re.compile(r"(?i)\W*((go )?back( to .*)?|cancel)")
_ROLES = ("button", "menuitem", "link")


def is_pressable(node: Node) -> bool:
    return node.tag in ("button", "a") or node.get("role") in _ROLES


def said_by(node: Node) -> str:
    return node.get("aria-label") or node.words() or node.get("title")


def ways_back(
    scenes: list[Scene], tried: set[Part], href: Callable[[Address], str]
) -> Iterator[Move]:
    """A page's "Back" and "Cancel" lead to the page from which it was first opened."""
    done = set()
    for scene in scenes:
        act = scene.cause
        if not (act and scene.is_arrival) or act.write or act.before.bound or scene.place in done:
            continue
        done.add(scene.place)
        for node, part in scene.parts.items():
            is_link = node.get("href").startswith(("/", "http"))
            if (
                is_pressable(node)
                and not is_link
                and part not in tried
                and _GOES_BACK.fullmatch(said_by(node))
            ):
                yield Move(
                    part, "click", [Use(scene, {}, "", {})], goes=phrase(href(act.before.address))
                )


def sign_outs(root: Part, tried: set[Part], door: str) -> Iterator[Move]:
    for part in root.walk():
        node = part.model
        said = f"{said_by(node)[:20].replace(' ', '')} {node.get('href')}"
        if (
            part not in tried
            and is_pressable(node)
            and SIGN_OUT.search(said)
            and len(first_text(node)) < 20
        ):
            scene = next(iter(part.seen)).scene
            yield Move(part, "click", [Use(scene, {}, "", {})], does=["account = 0"], goes=door)
