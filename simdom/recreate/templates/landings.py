"""Where a post leads: where it went in the recording, with this row in place of that one."""

from urllib.parse import unquote

from simdom.recreate.entities.actions import Action
from simdom.recreate.entities.families import RowKey, split_at_key
from simdom.recreate.entities.parameters import COMMAND, IDENTIFIER, pairs_of
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.addresses import Address, linked
from simdom.recreate.evidence.visits import Post
from simdom.recreate.output.codes import SUBJECT, literal
from simdom.recreate.templates.slots import Term, expression


def landing(site: Site, action: Action) -> str:
    """A statement."""
    if not action.group.is_link and all(_comes_back(site, post) for post in action.posts):
        return "lands = url"
    post = min(action.posts, key=lambda each: len(each.lands))
    address = linked(post.lands, "")
    assert address and post.source
    bare = address.without([*site.timeline.passengers, *_passed_on(site, post, address)])
    href, named = bare.href(post.source.address.host), site.families.row_key(address)
    key = _key_code(site, action, post, named) if named else ""
    if named and key and (around := split_at_key(href, named[1])):
        return f"lands = {expression(tuple(filter(None, (around[0], Term(key, str), around[1]))))}"
    return f"lands = {literal(href)}"


def _comes_back(site: Site, post: Post) -> bool:
    if not (post.visit and post.source):
        return False
    if post.visit.exchange.method != "GET":
        return any(post.visit in kind.stays for kind in site.kinds)
    return site.timeline.plain(post.visit.address) == site.timeline.plain(post.source.address)


def _passed_on(site: Site, post: Post, address: Address) -> list[str]:
    """The search, the filters and the order of the list from which the recording had come."""
    assert post.source
    came = unquote(unquote(f"{post.request.address.query} {post.source.address.query}"))
    found = site.families.locate(address)
    return [
        name
        for name, value in pairs_of(address)
        if f"{name}={value}" in came and not COMMAND.fullmatch(name)
        if not (found and (name == found[0].mask.parameter or IDENTIFIER.fullmatch(name)))
    ]


def _key_code(site: Site, action: Action, post: Post, named: RowKey) -> str:
    (table, key), own = named, action.table
    if named == (action.group.table, action.group.key_of(post)):
        return SUBJECT
    if action.effect == "refused" or not own or own not in site.tables:
        return ""
    is_made = key in table.rows and table.rows[key].born == post.id
    if table is own and (key == action.keys[post] or is_made):
        return "written"
    for column in (c for c in own.columns if c.parent is table and c.type == "text"):
        if column.near(own.row(action.keys[post]), post.id) == key:
            return f"{own.variable}.{column.member} or {literal(key)}"
    assert post.source
    is_here = site.families.row_key(post.source.address) == named
    return f"key or {literal(key)}" * (is_here and not action.group.is_link)
