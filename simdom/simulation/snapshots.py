"""Snapshots: how each episode began and what was done in it, so that any engine can replay it."""

import zlib
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgpack
import numpy as np
from pydantic import BaseModel, Field, ValidationError

from simdom.actions import Act
from simdom.compiler.image import Image
from simdom.engine.browser.perform import LoggedAction
from simdom.engine.chains.parts import MOST_PARTS
from simdom.engine.codes import Command, End, Split
from simdom.engine.state.machine import WHOLE, Episode, Tab
from simdom.engine.state.values import MAX_LENGTH
from simdom.engine.stepping import Turn
from simdom.engine.verbs import Target, Verb
from simdom.host.execution.memory import Memory
from simdom.pack.versions import label
from simdom.simulation.chain_plans import Plan

MAGIC = b"simdom snapshot\n"
FORMAT = 2

Word = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Said = Annotated[str, Field(max_length=MAX_LENGTH // 4)]  # so that its UTF-8 fits in a value


class Position(BaseModel):
    """Enough of where an episode stands to tell that a replay went the same way."""

    goal: str
    url: str
    steps: int
    end: str
    success: bool
    milestones: Word
    penalties: float


class Record(BaseModel):
    id: int = Field(ge=0, lt=2**63)
    pack: str
    version: int = Field(ge=1)  # the pack's
    task: str
    seed: Word
    split: str
    state: str | None
    turns: list[
        tuple[
            Literal["STEP", "APPROVE", "EXTEND", "REFUSE", "END"],
            list[tuple[str, str, Word, Said, Said, Word]],
        ]
    ]
    position: Position
    old_steps: int = Field(ge=0, lt=2**31)  # how many of its steps release 0.1 played
    variety: bool = False
    clutter: int = Field(0, ge=0, le=WHOLE)
    glitches: int = Field(0, ge=0, le=WHOLE)
    # A chain's parts, as PlannedPart has them. Its `task` is that of the one that leads.
    parts: list[tuple[str, Annotated[int, Field(ge=0, lt=2**31)], str, str]] = Field(
        [], max_length=MOST_PARTS
    )

    def acts(self, turn: int) -> list[Act]:
        return [
            Act(Verb[action[0]], Target[action[1]], *action[2:]) for action in self.turns[turn][1]
        ]


class Snapshot(BaseModel):
    """`version` is simdom's. Digests and options name a pack with its version, as in `shop@2`."""

    format: int
    version: str
    digests: dict[str, str]
    options: dict[str, str]
    episodes: list[Record]


def _turns(memory: Memory, log: memoryview, offset: int) -> Iterator[tuple]:
    while offset:
        turn = Turn(log, offset)
        actions = memory.read(turn.actions) if turn.command == Command.STEP else []
        each = (
            actions[i : i + LoggedAction.words] for i in range(0, len(actions), LoggedAction.words)
        )
        acts = [
            (Verb(v).name, Target(t).name, element, name, text, n)
            for v, t, element, n, name, text in each
        ]
        yield Command(turn.command).name, acts
        offset = turn.earlier


def record(number: int, image: Image, words: np.ndarray, log: np.ndarray, plan: Plan) -> Record:
    block, memory = words.data, Memory([image.arrays["heap"], words, b"", b"", b"", log])
    episode = Episode(block, 0)
    position = Position(
        goal=memory.read(episode.goal),
        url=memory.read(Tab(block, Episode.words).url),
        steps=episode.steps,
        end=End(episode.end).name,
        success=bool(episode.success),
        milestones=episode.paid,
        penalties=episode.penalties,
    )
    return Record(
        id=number,
        pack=image.name,
        version=image.version,
        task=image.tasks[episode.task].name,
        seed=episode.seed,
        split=Split(episode.split).name.lower(),
        state=image.states[episode.state] if episode.state >= 0 else None,
        turns=list(_turns(memory, log.data, episode.log))[::-1],
        position=position,
        old_steps=episode.old_steps,
        variety=bool(episode.variety),
        clutter=episode.clutter,
        glitches=episode.glitches,
        parts=list(plan),
    )


def to_bytes(snapshot: Snapshot) -> bytes:
    body = msgpack.packb(snapshot.model_dump())
    return MAGIC + zlib.crc32(body).to_bytes(4, "little") + body


def _from_format_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Release 0.1 wrote it, and all its packs were version 1."""
    digests, options = (dict(fields[name]).items() for name in ("digests", "options"))
    return fields | {
        "format": 2,
        "digests": {label(pack, 1): digest for pack, digest in digests},
        "options": {label(name, 1) if " for " in name else name: value for name, value in options},
        "episodes": [
            each | {"version": 1, "old_steps": each["position"]["steps"]}
            for each in fields["episodes"]
        ],
    }


def from_bytes(data: bytes) -> Snapshot:
    check, body = data[len(MAGIC) : len(MAGIC) + 4], data[len(MAGIC) + 4 :]
    if data[: len(MAGIC)] != MAGIC:
        raise ValueError("this is not a simdom snapshot")
    try:
        if zlib.crc32(body) != int.from_bytes(check, "little"):
            raise KeyError("checksum")
        fields = msgpack.unpackb(body)
        if fields["format"] == 1:
            fields = _from_format_1(fields)
        if fields["format"] <= FORMAT:
            snapshot = Snapshot.model_validate(fields)
            for episode in snapshot.episodes:
                for turn in range(len(episode.turns)):
                    episode.acts(turn)
            return snapshot
    except (KeyError, TypeError, ValueError, ValidationError):
        raise ValueError("this snapshot is damaged or cut short") from None
    raise ValueError("this snapshot is from a newer simdom; upgrade to open it")
