"""Calling a user's policy, with a time-out and retries, so that no episode waits for another."""

import asyncio
import inspect
import json
import os
import random
import re
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from itertools import takewhile
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from simdom.rollout.execution.brakes import Brake
from simdom.rollout.policy.asking import TICK_SECONDS, Answer, Answers, Asker, Seen
from simdom.rollout.policy.budget import Budget
from simdom.rollout.policy.chat import Chat, Turn, assistant
from simdom.rollout.policy.replies import (
    AT_LIMIT,
    NO_IDS,
    Busy,
    Hopeless,
    Reply,
    TooLong,
    shared_length,
)
from simdom.rollout.stores.journal import storable
from simdom.step import Step

LONGEST_BACKOFF = 60.0
LONGEST_ERROR = 1000
SHORTEST_SECRET = 8
OVERFLOW = "context"  # the cause of an episode whose prompt did not fit
CUT = "My reply was cut off at the limit of tokens."
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)


class Patience(NamedTuple):
    timeout: float = 300.0
    retries: int = 4
    backoff: float = 1.0  # about the first wait; each is twice the last


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    for secret in secrets:
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, "[secret]")
    return text


def describe(error: BaseException) -> str:
    secrets = [value for name, value in os.environ.items() if _SECRET_NAME.search(name)]
    text = str(error) if isinstance(error, Hopeless | Busy) else f"{type(error).__name__}: {error}"
    return storable(without_secrets(text, secrets)[:LONGEST_ERROR]) or "it gave up"


def is_async(policy: Callable) -> bool:
    return any(map(inspect.iscoroutinefunction, (policy, type(policy).__call__)))


def _in_thread(function: Callable, turns: list[Turn]) -> "asyncio.Future[Any]":
    """An executor's threads are joined at exit, where a hung one would defeat a hard stop."""
    result: Future[Any] = Future()
    result.set_running_or_notify_cancel()

    def call() -> None:
        try:
            result.set_result(function(turns))
        except BaseException as error:
            result.set_exception(error if isinstance(error, Hopeless) else Busy(describe(error)))

    threading.Thread(target=call, name="simdom-policy", daemon=True).start()
    return asyncio.wrap_future(result)


class Caller(Asker):
    """An async policy is called for each turn. Any other gets all that wait, one call at a time."""

    def __init__(
        self,
        policy: Callable,
        name: str,
        chat: Chat,
        budget: Budget,
        patience: Patience,
        brake: Brake,
    ) -> None:
        self._name, self._budget = name, budget
        self._last_ids: dict[int, np.ndarray] = {}  # each slot's latest prompt and reply
        self._policy, self._chat, self._patience, self._brake = policy, chat, patience, brake
        self._is_batched = not is_async(policy)
        self._waiting: list[int] = []
        self._answers: list[Answer] = []
        self._calls: dict[int, asyncio.Task] = {}  # by first slot
        self._deadlines: dict[int, float] = {}  # soonest first; a timer each would slow the loop

    def follow(
        self, step: Step | Seen, episodes: np.ndarray, answers: Answers | None = None
    ) -> None:
        self._chat.follow(step, episodes, answers)

    def forget(self, slots: np.ndarray) -> None:
        for slot in slots.tolist():
            self._chat.turns.pop(slot, None)
            self._last_ids.pop(slot, None)

    def ask(self, slots: np.ndarray) -> None:
        for slot in slots.tolist():
            turn = self._chat.turns[slot]
            try:
                turn.forgotten = self._budget.excess(turn)
                self._waiting.append(slot)
            except TooLong as error:
                self._answers.append(Answer(slot, "", cause=OVERFLOW, error=describe(error)))

    def collect(self) -> Answers:
        answers, self._answers = self._answers, []
        return Answers.of(answers)

    def is_calling(self) -> bool:
        return bool(self._calls or self._answers)

    async def rest(self) -> None:
        now = perf_counter()
        for slot, _ in list(takewhile(lambda pair: pair[1] < now, self._deadlines.items())):
            del self._deadlines[slot]
            self._calls[slot].cancel()
        if self._waiting and not self._brake.pulls and not (self._is_batched and self._calls):
            waiting, self._waiting = self._waiting, []
            start = asyncio.get_running_loop().create_task
            for slots in [waiting] if self._is_batched else ([slot] for slot in waiting):
                self._calls[slots[0]] = start(self._answer(slots))
        if len(self._calls) == 1:
            await asyncio.wait(self._calls.values(), timeout=TICK_SECONDS)
        else:
            await super().rest()

    async def close(self) -> None:
        calls, self._calls = list(self._calls.values()), {}
        for call in calls:
            call.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
        if hasattr(self._policy, "aclose"):
            await self._policy.aclose()

    async def _answer(self, slots: list[int]) -> None:
        turns, began = [self._chat.turns[slot] for slot in slots], perf_counter()
        version = self.version
        try:
            (replies, error), cause = await self._persist(slots[0], turns), ""
        except TooLong as overflow:
            replies, error, cause = [""], describe(overflow), OVERFLOW
        seconds = perf_counter() - began
        for slot, turn, reply in zip(slots, turns, replies, strict=False):
            answer = Answer(
                slot, storable(reply), "", turn.forgotten, seconds, self._name, version,
                turn.repeats_goal, cause=cause, error=error,
            )  # fmt: skip
            last = self._last_ids.pop(slot, NO_IDS)
            is_plain = not isinstance(reply, Reply)
            self._answers.append(answer if is_plain else self._in_full(answer, reply, last))
        self._calls.pop(slots[0], None)

    def _in_full(self, answer: Answer, reply: Reply, last_ids: np.ndarray) -> Answer:
        text, said, shared = answer.reply, reply.message, 0
        if (
            reply.finish_reason == AT_LIMIT
        ):  # an action in it may be one that it was about to reject
            text, said = CUT, said or json.dumps(assistant(text, ""))
        if len(reply.prompt_ids):
            shared = shared_length(last_ids, reply.prompt_ids)
            self._last_ids[answer.slot] = np.append(reply.prompt_ids, reply.reply_ids)
        return answer._replace(
            reply=text,
            said=said,
            policy=storable(f"{self._name}@{reply.weights}") if reply.weights else self._name,
            finish_reason=storable(reply.finish_reason),
            prompt_tokens=reply.prompt_tokens,
            reply_tokens=reply.reply_tokens,
            shared_ids=shared,
            prompt_ids=reply.prompt_ids[shared:],
            reply_ids=reply.reply_ids,
            logprobs=reply.logprobs,
        )

    async def _persist(self, slot: int, turns: list[Turn]) -> tuple[list[Any], str]:
        """The replies, or blanks and the last error. A brake between tries gives neither."""
        timeout, retries, backoff = self._patience
        for attempt in range(retries + 1):
            self._deadlines[slot] = perf_counter() + timeout
            try:
                return await self._call(turns), ""
            except Hopeless as error:
                if isinstance(error, TooLong) and not self._is_batched:
                    raise
                return [""] * len(turns), describe(error)
            except (Exception, asyncio.CancelledError) as error:
                if slot not in self._calls:  # closed
                    raise
                reason = describe(error)
                wait = error.seconds if isinstance(error, Busy) else 0.0
            finally:
                if self._deadlines.pop(slot, None) is None and slot in self._calls:
                    self._calls[slot].uncancel()
                    reason = f"no reply in {timeout:g} s"
            wait = max(wait, backoff * 2 ** min(attempt, 30) * random.uniform(0.5, 1.5))
            if attempt < retries and not await self._back_off(min(wait, LONGEST_BACKOFF)):
                return [], ""
        return [""] * len(turns), reason

    async def _back_off(self, seconds: float) -> bool:
        until = perf_counter() + seconds
        while not self._brake.pulls and (left := until - perf_counter()) > 0:
            await asyncio.sleep(min(left, 0.25))
        return not self._brake.pulls

    async def _call(self, turns: list[Turn]) -> list[str]:
        if self._is_batched:
            replies = await _in_thread(self._policy, list(turns))
            is_many = isinstance(replies, Iterable) and not isinstance(replies, str)
            if not is_many or len(replies := list(replies)) != len(turns):
                raise Hopeless("a policy that is not async must give a list, with a reply a turn")
        else:
            replies = [await self._call_to_fit(turns[0])]
        for reply in replies:
            if not isinstance(reply, str):
                raise Hopeless(f"a reply must be a str, not {type(reply).__name__}")
        return replies

    async def _call_to_fit(self, turn: Turn) -> str:
        """Each time that the prompt is too long, the older half of its history goes."""
        while True:
            try:
                return await self._policy(turn)
            except TooLong:
                if turn.forgotten == len(turn.earlier):
                    raise
                turn.forgotten = (turn.forgotten + len(turn.earlier) + 1) // 2
