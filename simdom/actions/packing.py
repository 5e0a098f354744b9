"""Actions as the arrays that the engine takes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simdom.actions.acts import Act
from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Action, Target, Verb


class Parsed(NamedTuple):
    """Reply `i` gave `actions[starts[i]:starts[i + 1]]`, whose ranges lie in `text`."""

    actions: np.ndarray
    starts: np.ndarray
    text: np.ndarray


def unpack(parsed: Parsed, index: int) -> list[Act]:
    """The actions of one reply."""
    text = parsed.text.data
    rows = parsed.actions[parsed.starts[index] : parsed.starts[index + 1]]
    return [
        Act(
            Verb(row["verb"]),
            Target(row["target"]),
            ElementId(row["element"]),
            str(text[row["label_start"] : row["label_end"]], "utf-8"),
            str(text[row["text_start"] : row["text_end"]], "utf-8"),
            int(row["number"]),
        )
        for row in rows
    ]


def joined(pieces: Sequence[Parsed]) -> Parsed:
    """What the pieces' replies would parse to as one batch."""
    rows = np.concatenate([piece.actions.view(np.int64) for piece in pieces])
    actions, starts, text = rows.view(Action.dtype), [pieces[0].starts], len(pieces[0].text)
    for piece in pieces[1:]:
        own = actions[starts[-1][-1] :][: len(piece.actions)]
        for field in ("label_start", "label_end", "text_start", "text_end"):
            own[field] += text
        starts.append(piece.starts[1:] + starts[-1][-1])
        text += len(piece.text)
    return Parsed(actions, np.concatenate(starts), np.concatenate([each.text for each in pieces]))


def pack(acts: Sequence[Sequence[Act]]) -> Parsed:
    """What replies that gave these actions would parse to."""
    rows, starts, text = [], [0], bytearray()
    for group in acts:
        if not group:
            raise ValueError("each reply needs at least one action")
        for act in group:
            if "\0" in act.label or "\0" in act.text:
                raise ValueError("an action's text cannot hold a NUL character")
            start = len(text)
            text += act.label.encode()
            middle = len(text)
            text += act.text.encode()
            ranges = start, middle, middle, len(text)
            rows.append((act.verb, act.target, act.element, act.number, *ranges))
        starts.append(len(rows))
    return Parsed(
        np.array(rows, Action.dtype), np.array(starts, np.int64), np.frombuffer(text, np.uint8)
    )
