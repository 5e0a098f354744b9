"""Signing in: the expert's rules for it, its task, and the start of every other task."""

import json

from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.sessions import credentials
from simdom.recreate.output.routes import phrase
from simdom.recreate.tasks.jobs import Task
from simdom.recreate.tasks.marks import Marks
from simdom.recreate.tasks.ways import Rule
from simdom.recreate.widgets.marks import CONTROL


def signing_in(site: Site, marks: Marks) -> tuple[list[Rule], Task | None]:
    """As the recording first did. There is a task if that took a form, from a guest's page."""
    post = next((post for post in site.timeline.posts if post.role == "sign_in"), None)
    if not post:
        return [], None
    there = (post.source or post.request).address.without(site.timeline.passengers)
    href = there.href(there.host * (len(site.timeline.hosts.names) == 1))
    hrefs = (marked.node.get("href") for marked in marks.marked if marked.node.tag == "a")
    is_linked = any(type(own) is str and own.partition("?")[0] == href for own in hrefs)
    following = {"click": f"a[href={json.dumps(href)}], a[href^={json.dumps(href + '?')}]"}
    going: list[Rule] = [
        *[following] * (is_linked and href != site.start.local),
        {"goto": phrase(href)},
    ]
    group = next((group for group in site.groups if post in group.posts), None)
    if not group or not post.form:
        return going, None
    account = f"accounts[{post.account}]"
    values = {each.name: f"{account}.name" for each in post.form.typed[:1]}
    values[post.form.of_kind("password")[0].name] = f"{account}.password"
    openers = dict.fromkeys(name for name, _ in post.request.openers[::-1])
    rules: list[Rule] = [{"form": group.selector, "values": values}]
    rules += [{"click": f"[{CONTROL}~={name}]"} for name in openers]
    task = sign_in_task(post.account, bool(credentials(post)[0]))
    return rules + going, None if site.sessions.first_account else task


def sign_in_task(number: int, has_name: bool) -> Task:
    account = f"accounts[{number}]"
    who = f' as "{{{{ {account}.name }}}}"' * has_name
    return {
        "tags": ["sign_in"],
        "difficulty": 1,
        "goal": [f'Sign in{who} with the password "{{{{ {account}.password }}}}".'],
        "success": f"account == {number}",
        "expert": [{"use": "sign_in"}],
    }
