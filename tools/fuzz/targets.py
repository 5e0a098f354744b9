"""For each parser: make a bad input from a seed, give it to simdom, and play whatever loads."""

import hashlib
import json
import re
import shutil
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import msgpack
from cage import is_refusal
from grammar import statement
from mutations import mutate, mutate_bytes, mutate_text
from recordings import recordings
from ruamel.yaml import YAML

from simdom import PackError, Simulator, Step
from simdom.host.images import compile_image, open_image
from simdom.pack import built
from simdom.pack.trees.flat import Room, flatten, unflatten
from simdom.simulation import snapshots
from simdom.views import VIEWS

TESTS = Path(__file__).parents[2] / "tests"
LEDGER = TESTS / "fixtures/ledger"
PACKS = [LEDGER, TESTS / "browser/widgets", TESTS / "packs/framed", TESTS / "packs/comments"]
SIZE = 16
DIALECTS = ("auto", "browsergym", "webarena", "webshop", "json")
ACTIONS = ["click('@')"] * 4 + ["fill('@', '2026-03-09')", "press('@', 'Enter')", "hover('@')"]
ACTIONS += ["press('@', 'ArrowDown')", "go_back()", "new_tab()", "goto('/')", "tab_focus(0)"]
REPLIES = ACTIONS + [
    "<think>click('3')?</think>\n<action>select_option(bid='@', options=['a', \"b\"])</action>",
    "```python\nfill('@', '''a\\n\\u00e9\\N{DASH}''')\nscroll(0, -2e2)\n```",
    "In summary, the next action I will perform is ```type [@] [a [b] c] [1]```",
    'Action: {"name": "click", "arguments": "{\\"selector\\": \\"main > a:not(.x)[href]\\"}"}',
    '<tool_call>[{"action": "fill", "bid": @, "value": "\\ud83d\\ude00"}]</tool_call>',
    "search[lamp]\nclick[Buy Now]",
    "click('button \"Flood\"'); press('@', 'Control+Shift+a')",
    "send_msg_to_user('March 2nd, 2026: $1,234.50')",
    "stop [N/A]",
]
URLS = ["/accounts/1?a=1&a=%C3%A9+b#top", "https://u:p@ledger.example:443/a/../notes", "?page=2"]
URLS += [
    "//xn--e1a.example./%2e%2e/",
    "http://[::1]:80\\x",
    "about:blank",
    "javascript:x()",
    "../.",
]


@cache
def built_file(pack: Path) -> bytes:
    return open_image(pack).built


def unsealed(pack: Path) -> Any:
    return msgpack.unpackb(built_file(pack)[built._HEADER.size :])


def sealed(body: Any) -> bytes:
    packed = msgpack.packb(body)
    return built._HEADER.pack(built.MAGIC, built.FORMAT, hashlib.sha256(packed).digest()) + packed


@cache
def simulator(pack: Path, dialect: str = "auto") -> Simulator:
    return Simulator(pack, SIZE, threads=1, dialect=dialect, max_actions=2)


def aimed(form: str, observation: str, dice: Random) -> str:
    return form.replace("@", dice.choice(re.findall(r"\[(\w+)\]", observation) or ["0"]))


def in_bounds(step: Step) -> Step:
    assert not any("out of bounds" in fault for fault in step.faults), list(step.faults)
    return step


def play(sim: Simulator, dice: Random, check: Callable[[Step], Step] = in_bounds) -> None:
    step = sim.reset(range(sim.size))
    for _ in range(6):
        pairs = zip(sim.expert(), step.observations, strict=True)
        chosen = [
            dice.choice([right, aimed(dice.choice(ACTIONS), page, dice)]) for right, page in pairs
        ]
        step = check(sim.step(chosen))
        for column in (step.observations, step.urls, step.errors, step.goals):
            column.arrow.validate(full=True)
    sim.available_actions(0)
    for view in VIEWS:
        sim.page(0, view)


def _send(sim: Simulator, dice: Random, corpus: list[str], wrap: Callable[[str], str]) -> None:
    """A reply is never a reason to raise, so even a clear refusal is a fault here."""
    for _ in range(10):
        step = sim.reset([dice.getrandbits(30) for _ in range(SIZE)])
        for _ in range(8):
            texts = [aimed(dice.choice(corpus), page, dice) for page in step.observations]
            for _ in range(dice.randint(1, 3)):
                texts = [mutate_text(text[:20_000], dice, corpus) for text in texts]
            try:
                step = sim.step(list(map(wrap, texts)))
                assert not any(step.faults) or sim is simulator(LEDGER, sim.dialect), step.faults
                assert len([*step.errors, *in_bounds(step).urls, *step.actions]) == 3 * SIZE
            except ValueError as error:
                raise AssertionError(texts) from error


def replies(dice: Random, folder: Path) -> None:
    _send(simulator(LEDGER, dice.choice(DIALECTS)), dice, REPLIES, str)


def urls(dice: Random, folder: Path) -> None:
    _send(simulator(dice.choice(PACKS), "auto"), dice, URLS, lambda url: f"goto({url!r})")


def expressions(dice: Random, folder: Path) -> None:
    """Those that the compiler refuses are taken out, and the rest are run."""
    pack = shutil.copytree(LEDGER, folder / "pack", ignore=shutil.ignore_patterns("tasks.yaml"))
    with (pack / "site.yaml").open("a") as site:
        site.write("session: {n: int = 3}\n")
    codes = [statement(dice) for _ in range(40)]
    codes[::5] = [mutate_text(code, dice, codes) for code in codes[::5]]
    (pack / "pages/home.html").write_text("".join(f"<button id=b{n}>b</button>" for n in range(40)))
    lines = [
        f"- {json.dumps({'click': f'#b{n}', 'do': code}, ensure_ascii=False)}"
        for n, code in enumerate(codes)
    ]
    (pack / "transitions.yaml").write_text("\n".join(lines))
    try:
        sim = Simulator(pack, 40, threads=1)
    except PackError as error:
        bad = {problem.line for problem in error.problems}
        kept = (line for n, line in enumerate(lines, 1) if n not in bad)
        (pack / "transitions.yaml").write_text("\n".join(kept))
        sim = Simulator(pack, 40, threads=1)
    sim.reset(range(40))
    step = sim.step([f"click('#b{n}')" for n in range(40)])
    assert not (
        bad_codes := [c for c, f in zip(codes, step.faults, strict=True) if "bounds" in f]
    ), bad_codes


def sources(dice: Random, folder: Path) -> None:
    pack = shutil.copytree(dice.choice(PACKS), folder / "pack")
    files = sorted(file for file in pack.rglob("*") if file.is_file())
    for file in dice.sample(files, dice.randint(1, 2)):
        if dice.random() < 0.05:
            file.write_bytes(mutate_bytes(file.read_bytes(), dice))
        elif file.suffix == ".yaml" and dice.random() < 0.7:
            mutate(document := YAML(typ="base").load(file), dice)
            file.write_text(json.dumps(document, ensure_ascii=False))
        else:
            corpus = [
                each.read_text() for p in PACKS for each in sorted(p.rglob(f"*{file.suffix}"))
            ]
            file.write_text(mutate_text(file.read_text(), dice, corpus))
    play(Simulator(pack, SIZE, threads=1), dice)


def built_packs(dice: Random, folder: Path) -> None:
    """A number that is merely wrong may meet a checked index, which fails only its step."""
    body, luck = unsealed(dice.choice(PACKS)), dice.random()
    file = dice.choice(list(body["pages"]))
    if luck < 0.5:
        page = unflatten(body["pages"][file], Room())[0]
        for _ in range(dice.randint(1, 3)):
            mutate(page, dice)
        body["pages"][file] = flatten(page)
    elif luck < 0.85:
        mutate(body["declarations"] if luck < 0.82 else body, dice)
    elif luck < 0.9 or not body["data"]:
        records = zlib.decompress(body["pages"][file])
        body["pages"][file] = zlib.compress(mutate_bytes(records, dice))
    else:
        table = dice.choice(list(body["data"]))
        body["data"][table] = mutate_bytes(body["data"][table], dice)
    play(Simulator(sealed(body), SIZE, threads=1), dice, lambda step: step)


def snapshot_files(dice: Random, folder: Path) -> None:
    sim = simulator(dice.choice(PACKS), "auto")
    play(sim, dice)
    taken = sim.snapshot([0, 1])[len(snapshots.MAGIC) + 4 :]
    for _ in range(40):
        fields = msgpack.unpackb(taken)
        parts = [fields, fields["episodes"][0]["turns"]]
        for _ in range(dice.randint(1, 3)):
            mutate(dice.choice(parts), dice)
        body = msgpack.packb(fields) if dice.random() < 0.9 else mutate_bytes(taken, dice)
        before = sim.look().state_keys
        try:
            in_bounds(sim.restore(snapshots.MAGIC + zlib.crc32(body).to_bytes(4, "little") + body))
        except ValueError as error:
            assert is_refusal(error) and (sim.look().state_keys == before).all()
    in_bounds(sim.step(sim.expert()))


def warm_up() -> None:
    """Do once, in the parent, what every child would otherwise do for itself."""
    for pack in PACKS:
        built.from_bytes(built_file(pack))
        play(simulator(pack, "auto"), Random(0))
    for dialect in DIALECTS:
        simulator(LEDGER, dialect)
    compile_image(LEDGER)


TARGETS = {
    "replies": replies,
    "urls": urls,
    "expressions": expressions,
    "sources": sources,
    "built": built_packs,
    "snapshots": snapshot_files,
    "recordings": recordings,
}
