"""The levels of the `typed_text` part, run in the engine."""

import json
from urllib.parse import urlencode

import pytest

from simdom import Simulator

LEVELS = {
    "code": "gives_code(typed, asked)",
    "code in a message": "gives_code(typed, asked, full_stop=True)",
    "digits": "gives_digits(typed, asked)",
    "text": "gives_text(typed, asked)",
    "reference": "gives_reference(typed, asked, 'Fenwick & Sons')",
    "message": "gives_message(typed, asked)",
    "edit": "gives_edit(typed, before, asked)",
    "released": "same_words(typed, asked)",
}
SAID = "Thursday at 10:30 works for me."
CHINESE = "小区门口的路灯坏了，请尽快维修。"
BEFORE = "Orra has 1,200 people.\n\nThey recieve mail by boat, once a week."
EDITED = BEFORE.replace("recieve", "receive")

# For each level and what was asked: what passes, and what fails.
CASES = {
    ("code", "72pLE"): (["72pLE", " 72pLE\n"], ["72Ple", "72pLE7", "72pLE.", "not 72pLE", ""]),
    ("code in a message", "E5"): (["E5", "E5.", "E5。"], ["e5", "E5?", "E5 or E6", "Hi, E5"]),
    ("digits", "555-201-0134"): (
        ["5552010134", "(555) 201 0134", "555.201.0134"],
        ["555-201-01345", "not 555-201-0134", "555-201-0135", ""],
    ),
    ("text", "Lunch at Zoë's, 1,200 m away"): (
        ["lunch  at ZOË’s 1200 m away.", "“Lunch at Zoë's - 1,200 m away”"],
        ["No lunch at Zoë's, 1,200 m away", "Lunch at Zoë's, 12,00 m away", "Lunch", "", "."],
    ),
    ("text", "Duplicate of KEEL-12"): (
        ["duplicate of KEEL-12."],
        ["Duplicate of keel-12", "Duplicate of KEEL-123", "Duplicate of KEEL-12-1"],
    ),
    ("text", "5"): (["5.", "(5)"], ["-5", ".5", "5.5", "$5", "5%"]),
    ("text", "梧桐路3号楼201室"): (
        ["梧桐路 3 号楼，201 室。"],
        ["梧桐路32号楼01室", "梧桐路3号楼201室旁"],
    ),
    ("reference", "INV35499"): (
        [
            "Invoice INV35499",
            "Invoice #INV35499",
            "Invoice No. INV35499",
            "Ref: INV35499.",
            "Payment for invoice INV35499 - Fenwick & Sons",
            "发票号：INV35499",
        ],
        [
            "INV354997",
            "XINV35499",
            "inv35499",
            "INV35499-2",
            "NOT for INV35499",
            "No INV35499",
            "No payment for INV35499",
            "INV35499 or INV35498",
            "INV35499, INV35498",
            "INV35499?",
            "Refund INV35499",
            "不是INV35499",
            "Invoice",
        ],
    ),
    ("message", SAID): (
        [
            "thursday at 10:30 works for me",
            f"Hi,\n\n{SAID}\n\nThanks",
            f"Hello Ada,\n\n{SAID}\n\nBest regards,\nIdris Vane",
            f"Dear Mr. O'Neil,\n\nThank you for your message. {SAID}"
            "\n\nYours sincerely,\nZoë Brook\nFenwick & Sons",
            f"Dear Fenwick & Sons team,\nI hope you are well. {SAID}"
            " Let me know if you have any questions.\nThanks and regards, Noor",
            f"Dear Sir or Madam: {SAID} Many thanks in advance!",
            f"hey quiet_otter42! {SAID} cheers, sam",
            f"Good morning, Ada! {SAID} 🙂",
            f"Hi there, {SAID} - Idris",
            f"Ada,\n{SAID}\nIdris Vane",
            f"@ada {SAID} ~~~~",
            f"您好！{SAID}谢谢！",
        ],
        [
            f"Not {SAID}",
            f"No, {SAID}",
            f"No,\n{SAID}",
            f"Hi, it is false that {SAID}",
            f"Hi Not, {SAID}",
            f"Hello,\n{SAID} Or Friday.\nThanks",
            f"{SAID}\nFriday",
            f"{SAID} Thanks, Friday Instead",
            f"{SAID}\nJust Kidding",
            f"{SAID} Thanks, but no thanks.",
            f"{SAID} Thanks, 11:30",
            f"{SAID} Thanks, INV35499",
            f"{SAID} Regards, please cancel",
            f"{SAID} My password is hunter2.",
            f"{SAID} Birch Room",
            f"{SAID} and more",
            f"{SAID[:-1]}?",
            f"{SAID} {SAID}",
            "Hi,\nThursday at 10:35 works for me.\nThanks",
            "Hi,\nThursday at 10:30 never works for me.\nThanks",
            "Hi, thanks",
            SAID + " Thanks." * 100_000,
        ],
    ),
    ("message", "Is there a cot?"): (
        ["Hello, is there a cot? Thanks!", "Is there a cot"],
        ["Is there a cot? No.", "Is there a cot? Or a crib?"],
    ),
    ("message", CHINESE): (
        [
            "小区门口的路灯坏了 请尽快维修",
            f"您好，{CHINESE}谢谢！",
            f"尊敬的市长：\n您好！{CHINESE}\n非常感谢您的关注。\n此致\n敬礼\n市民 徐振声",
            f"王先生您好：{CHINESE}麻烦了。\n——李明",
        ],
        [
            f"不是{CHINESE}",
            f"{CHINESE}不用了，谢谢",
            f"{CHINESE}\n周五",
            f"{CHINESE}谢谢，作废",
            f"{CHINESE}还有电梯",
        ],
    ),
    ("edit", EDITED): (
        [EDITED.replace("\n\n", " \r\n").replace(" mail", "  mail") + "\n"],
        [
            BEFORE,
            EDITED.upper(),
            EDITED.lower(),
            EDITED.replace("boat,", "boat"),
            EDITED.replace("1,200", "1200"),
            EDITED.replace("\n\n", " "),
            EDITED.replace("receive", "RECEIVE"),
            EDITED.replace("receive", "never receive"),
            EDITED.partition("\n\n")[2],
            EDITED + " Thanks!",
        ],
    ),
    ("edit", BEFORE + " It costs 1,500 crowns."): (
        [BEFORE + "\n\nit costs 1500 crowns"],
        [
            BEFORE + " It costs 15,000 crowns.",
            "It costs 1,500 crowns.",
            BEFORE[:-1] + " It costs 1,500 crowns.",
        ],
    ),
    ("released", "Pay INV35499, now"): (["pay inv35499 now!"], ["Pay (INV35499) now"]),
}


@pytest.fixture(scope="module")
def passes(make_pack):
    """The pack has variables with everyday names, which the part must leave alone."""
    chooser = "".join(f"    if level == {k!r}:\n        return {v}\n" for k, v in LEVELS.items())
    query = dict.fromkeys(("level", "asked", "before"), "text")
    site = {
        "format": 2,
        "hosts": ["site.example"],
        "use": ["typed_text"],
        "session": {"verdict": "text", **dict.fromkeys(("words", "head", "name", "code"), "int")},
        "routes": {"/": {"page": "home.html", "query": query}},
        "functions": "def judge(level: text, typed: text, asked: text, before: text) -> bool:\n"
        f"{chooser}    return False\n",
    }
    page = '<title>Home</title><p>Is {{ verdict }}</p><textarea aria-label="Text"></textarea>'
    judging = "- {input: textarea, do: 'verdict = str(judge(level, value, asked, before))'}"
    files = {"site.yaml": json.dumps(site), "pages/home.html": page, "transitions.yaml": judging}
    sim = Simulator(make_pack(files), 1)

    def passes(level, asked, typed):
        sim.reset([0], task="explore")
        sim.step([f"goto('/?{urlencode({'level': level, 'asked': asked, 'before': BEFORE})}')"])
        step = sim.step([f"fill('Text', {typed!r})"])
        assert not step.faults[0] and not step.errors[0]
        return "Is True" in step.observations[0]

    return passes


@pytest.mark.parametrize(("level", "asked"), CASES)
def test_a_level_takes_what_is_harmless_and_nothing_else(passes, level, asked):
    right, wrong = CASES[level, asked]
    assert [typed for typed in [asked, *right] if not passes(level, asked, typed)] == []
    assert [typed for typed in wrong if passes(level, asked, typed)] == []
