"""Replies that models really wrote, against readings made with `ast` and regular expressions."""

import ast
import json
import re
from pathlib import Path

import pytest

from simdom.actions import Act
from simdom.engine.verbs import Target, Verb

FOLDER = Path(__file__).parents[3] / "shared" / "replies"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="needs ../shared/replies")

RENAMED = {"send_msg_to_user": "stop", "report_infeasible": "infeasible"}


def replies(name):
    lines = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["reply"] for line in lines]


def call_meaning(source):
    try:
        call = ast.parse(source, mode="eval").body
        verb = Verb[RENAMED.get(call.func.id, call.func.id).upper()]
    except (SyntaxError, KeyError):
        return None
    values = [ast.literal_eval(value) for value in call.args]
    if verb == Verb.NOOP:
        return Act(verb)
    if verb in (Verb.SCROLL, Verb.TAB_FOCUS):
        return Act(verb, number=max(-1, min(1, values[1])) if verb == Verb.SCROLL else values[0])
    if verb in (Verb.STOP, Verb.INFEASIBLE, Verb.NEW_TAB):
        return Act(verb, text="".join(values))
    return Act(verb, Target.ID, int(values[0]), text="".join(values[1:]))


def webarena_meaning(action):
    if found := re.fullmatch(r"(click|hover) \[(\d+)\]", action):
        return Act(Verb[found[1].upper()], Target.ID, int(found[2]))
    if found := re.fullmatch(r"type \[(\d+)\] \[(.+?)\](?: \[([01])\])?", action):
        return Act(Verb.TYPE, Target.ID, int(found[1]), text=found[2], number=int(found[3] or 1))
    if found := re.fullmatch(r"scroll \[(up|down)\]", action):
        return Act(Verb.SCROLL, number=1 if found[1] == "down" else -1)
    if found := re.fullmatch(r"tab_focus \[(\d+)\]", action):
        return Act(Verb.TAB_FOCUS, number=int(found[1]))
    if found := re.fullmatch(r"(goto|stop) \[(.+)\]", action):
        return Act(Verb.INFEASIBLE if found[2] == "N/A" else Verb[found[1].upper()], text=found[2])
    return Act(Verb[action.upper()]) if action in ("new_tab", "go_back") else None


def agrees(acts, meaning):
    (act,) = acts
    return act == meaning if meaning else act.verb == Verb.REFUSED and len(act.text) > 40


@pytest.mark.parametrize("dialect", ["auto", "browsergym"])
def test_browsergym_replies(read, dialect):
    for reply in replies("browsergym"):
        source = reply.split("<action>")[1].removesuffix("</action>").strip("`\n")
        assert agrees(read(reply, dialect), call_meaning(source)), reply


@pytest.mark.parametrize("dialect", ["auto", "browsergym"])
def test_browsergym_replies_wrapped_in_json(read, dialect):
    for reply in replies("browsergym_json"):
        wrapper = json.loads(reply[reply.index("{") : reply.rindex("}") + 1], strict=False)
        assert read(reply, dialect) == [call_meaning(wrapper["action"])], reply


def test_webarena_replies_as_its_harness_reads_them(read):
    for reply in replies("webarena"):
        fence = re.search(r"```(.*?)```", reply, re.DOTALL)
        assert agrees(read(reply, "webarena"), fence and webarena_meaning(fence[1].strip())), reply


def test_webarena_replies_as_their_authors_meant_them(read):
    for reply in replies("webarena"):
        said = re.findall(r"```([a-z_]+(?: [^`]*)?)```", reply)
        said += re.findall(r"(?:action:|perform is)\s+`?(\w+_\w+|\w+(?: \[[^\]]*\])+)", reply)
        said = [re.sub(r"^goto (http.*)", r"goto [\1]", s.replace("direction=", "")) for s in said]
        meaning = webarena_meaning(said[0]) if len(said) == 1 else None
        assert agrees(read(reply), meaning), reply


@pytest.mark.parametrize("dialect", ["auto", "webshop"])
def test_webshop_replies(read, dialect):
    for reply in replies("webshop"):
        name, _, text = reply.split("Action:\n")[-1].removesuffix("]").partition("[")
        meaning = {
            "think": Act(Verb.NOOP),
            "search": Act(Verb.SEARCH, text=text),
            "click": Act(Verb.CLICK, Target.TEXT, label=text),
        }.get(name)
        if dialect == "auto" and name == "click" and text.isdigit():
            meaning = Act(Verb.CLICK, Target.ID, int(text))  # WebArena spells an id the same way
        assert agrees(read(reply, dialect), meaning), reply
