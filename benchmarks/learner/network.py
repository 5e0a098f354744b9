"""The policy's network: a score for each control and verb, one for each span, and a value."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from learner.features import LABEL_WORDS, VERBS, Reader, State
from learner.goals import BUCKETS, LONGEST_SPAN, MOST_TOKENS, SHAPES, WINDOWS

WORD, TOKEN, HIDDEN, SPAN = 16, 32, 64, 32
REACH = 2  # tokens on each side that a token sees exactly; the rest it sees blurred
NEVER = -1e9


class Scores(NamedTuple):
    actions: Tensor  # [state, control * verb]: log-probabilities
    values: Tensor  # [state]
    controls: Tensor  # [all controls, HIDDEN]
    tokens: Tensor  # [goal * token, TOKEN]
    first_control: np.ndarray  # [state]: a row of `controls`
    first_token: np.ndarray  # [state]: a row of `tokens`
    matches: np.ndarray  # [all controls, 2]


def _rows(parts: Sequence[bytes], kind: type, count: int) -> np.ndarray:
    return np.frombuffer(bytearray().join(parts), kind).reshape(count, -1)


def _ragged(counts: Sequence[int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For lists laid end to end: where each starts, and each item's list and place in it."""
    starts, owners = np.cumsum(counts) - counts, np.repeat(np.arange(len(counts)), counts)
    return starts, owners, np.arange(len(owners)) - starts[owners]


def _padded(rows: Tensor, owners: np.ndarray, places: np.ndarray, fill: float) -> Tensor:
    count, width = int(owners[-1]) + 1, int(places.max()) + 1
    table = rows.new_full((count * width, rows.shape[1]), fill)
    table = table.index_copy(0, torch.from_numpy(owners * width + places), rows)
    return table.view(count, width, -1)


def _take(table: Tensor, rows: np.ndarray) -> Tensor:
    return table.index_select(0, torch.from_numpy(rows))


def _means(table: Tensor, rows: np.ndarray, bags: np.ndarray, count: int) -> Tensor:
    """The mean of the rows in each bag. `bags` is sorted."""
    offsets = np.searchsorted(bags, np.arange(count))
    return functional.embedding_bag(torch.from_numpy(rows), table, torch.from_numpy(offsets))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        blank = Reader("").read("", ())
        figures = (len(blank.own) + len(blank.among)) // 4
        # A word starts at zero, so one that training never met reads as no word at all.
        self.words = nn.Embedding.from_pretrained(torch.zeros(BUCKETS, WORD), False, sparse=True)
        self.token = nn.Linear((WORD + SHAPES) * (2 * REACH + 3), TOKEN)
        self.control = nn.Linear(figures + 2 * WORD + 2 * TOKEN, HIDDEN)
        self.goal = nn.Linear(TOKEN + len(blank.progress), HIDDEN)
        self.own, self.others = nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, HIDDEN)
        self.verbs = nn.Linear(HIDDEN + figures, len(VERBS))
        self.value = nn.Sequential(nn.Linear(HIDDEN, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1))
        span_figures = LONGEST_SPAN + 1 + 4 * WINDOWS
        self.span_ends, self.span_field = nn.Linear(TOKEN, 2 * SPAN), nn.Linear(HIDDEN, SPAN)
        self.span_figures = nn.Linear(span_figures, SPAN)
        self.span = nn.Linear(SPAN + span_figures, 1)
        with torch.no_grad():  # every choice starts about as likely as any other
            for head in (self.verbs, self.span):
                head.weight *= 0.1
                head.bias.zero_()
        apart = torch.arange(MOST_TOKENS)[:, None] - torch.arange(MOST_TOKENS)
        self.blur = torch.where(apart > 0, 0.3 * 0.85**apart, 0)

    def forward(self, states: Sequence[State], hidden: float = 0.0) -> Scores:
        """Each goal has a share `hidden` of all words blanked, and the same ones at every step."""
        starts, owners, places = _ragged([len(state.controls) for state in states])
        count = len(owners)
        numbers = {goal: n for n, goal in enumerate(dict.fromkeys(s.goal for s in states))}
        goals = np.array([numbers[state.goal] for state in states])
        length = max(1, *(len(goal.tokens) for goal in numbers))
        in_goals = np.zeros((len(numbers), length), np.int64)
        shapes = np.zeros((len(numbers), length, SHAPES), np.float32)
        for goal, n in numbers.items():
            in_goals[n, : len(goal.tokens)] = goal.buckets
            shapes[n, : len(goal.tokens)] = goal.shapes
        on_pages = _rows([state.buckets for state in states], np.int64, count)
        if hidden:
            salts = in_goals.sum(1, keepdims=True) * 2 + 1
            for buckets, salt in ((in_goals, salts), (on_pages, salts[goals[owners]])):
                buckets *= buckets * salt % 1009 >= hidden * 1009
        met, rows = np.unique(np.append(in_goals, on_pages[on_pages > 0]), return_inverse=True)
        vectors = self.words(torch.from_numpy(met)) * torch.from_numpy(met > 0)[:, None]

        embedded = _take(vectors, rows[: in_goals.size]).view(-1, length, WORD)
        tokens = self._read_goals(torch.cat([embedded, torch.from_numpy(shapes)], 2))
        progress = torch.from_numpy(np.array([state.progress for state in states], np.float32))
        aims = self.goal(torch.cat([_take(tokens.max(1).values, goals), progress], 1))
        tokens, first_token = tokens.flatten(0, 1), goals * length

        control, slot = on_pages.nonzero()
        bags = control * 2 + (slot >= LABEL_WORDS)
        texts = _means(vectors, rows[in_goals.size :], bags, 2 * count)
        matches = _rows([state.matches for state in states], np.int64, count)
        bags, token = (matches.reshape(-1, 1) >> np.arange(length) & 1).nonzero()
        mentions = _means(tokens, first_token[owners[bags // 2]] + token, bags, 2 * count)
        own = _rows([state.own for state in states], np.float32, count)
        among = _rows([state.among for state in states], np.float32, count)
        figures = torch.from_numpy(np.hstack([own, among]))
        inputs = torch.cat([figures, texts.view(count, -1), mentions.view(count, -1)], 1)
        controls = (self.control(inputs) + _take(aims, owners)).relu()
        pages = _padded(controls, owners, places, 0).max(1).values
        controls = controls + (self.own(controls) + _take(self.others(pages), owners)).relu()

        allowed = torch.from_numpy(_rows([state.verbs for state in states], np.bool_, count))
        logits = self.verbs(torch.cat([controls, figures], 1)).masked_fill(~allowed, NEVER)
        actions = _padded(logits, owners, places, NEVER).flatten(1).log_softmax(1)
        values = self.value(pages).squeeze(1)
        return Scores(actions, values, controls, tokens, starts, first_token, matches)

    def _read_goals(self, tokens: Tensor) -> Tensor:
        length = tokens.shape[1]
        blur, padded = self.blur[:length, :length], functional.pad(tokens, (0, 0, REACH, REACH))
        views = [padded[:, n : n + length] for n in range(2 * REACH + 1)]
        present = tokens[:, :, WORD, None]  # the first shape is 1 for every token
        return self.token(torch.cat([*views, blur @ tokens, blur.T @ tokens], 2)).relu() * present

    def spans(
        self, states: Sequence[State], scores: Scores, rows: np.ndarray, controls: np.ndarray
    ) -> Tensor:
        """[row, span]: log-probabilities of what to type in a control of each of those states."""
        chosen = [states[row] for row in rows]
        spans = [state.goal.spans for state in chosen]
        _, owners, places = _ragged([len(each.texts) for each in spans])
        ends, windows, shapes = (np.concatenate([each[n] for each in spans]) for n in (1, 2, 3))
        fields = scores.first_control[rows] + controls
        marks = np.hstack([scores.matches[fields], [(s.named, s.typed) for s in chosen]])
        touches = (windows[:, :, None] & marks[owners, None] != 0).reshape(len(owners), -1)
        figures = torch.from_numpy(np.hstack([shapes, touches]))
        ends = (ends + scores.first_token[rows][owners, None]) * 2 + [0, 1]
        as_ends = self.span_ends(scores.tokens).view(-1, SPAN)
        hidden = _take(as_ends, ends[:, 0]) + _take(as_ends, ends[:, 1])
        hidden += _take(self.span_field(_take(scores.controls, fields)), owners)
        logits = self.span(torch.cat([(hidden + self.span_figures(figures)).relu(), figures], 1))
        return _padded(logits, owners, places, NEVER).squeeze(2).log_softmax(1)
