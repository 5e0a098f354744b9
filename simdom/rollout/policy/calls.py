"""Calling a user's policy, with a time-out and retries, so that no episode waits for another."""

import asyncio
import inspect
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
from simdom.rollout.policy.chat import Chat, Hopeless, TooLong, Turn
from simdom.rollout.stores.journal import storable
from simdom.step import Step

LONGEST_BACKOFF = 60.0
LONGEST_ERROR = 1000
SHORTEST_SECRET = 8
OVERFLOW = "context"  # the cause of an episode whose prompt did not fit
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)


class Patience(NamedTuple):
    timeout: float = 300.0
    retries: int = 4
    backoff: float = 1.0  # about the first wait; each is twice the last


class Said(str):
    """A reply whose `message`, as JSON, holds more than its text: tool calls, or reasoning.

    It was `cut` if it met the limit of tokens. The counts of tokens are the server's.
    """

    message, cut, prompt_tokens, reply_tokens = "", False, 0, 0


class Busy(Exception):
    """The policy asks to be left alone for some seconds."""

    def __init__(self, reason: str, seconds: float) -> None:
        super().__init__(reason)
        self.seconds = seconds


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
            result.set_exception(error if isinstance(error, Hopeless) else Busy(describe(error), 0))

    threading.Thread(target=call, name="simdom-policy", daemon=True).start()
    return asyncio.wrap_future(result)


class Caller(Asker):
    """An async policy is called for each turn. Any other gets all that wait, one call at a time."""

    def __init__(
        self, policy: Callable, name: str, chat: Chat, patience: Patience, brake: Brake
    ) -> None:
        self._name = name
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

    def ask(self, slots: np.ndarray) -> None:
        for slot in slots.tolist():
            try:
                self._chat.excess(self._chat.turns[slot])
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
        try:
            (replies, error), cause = await self._persist(slots[0], turns), ""
        except TooLong as overflow:
            replies, error, cause = [""], describe(overflow), OVERFLOW
        seconds = perf_counter() - began
        for slot, turn, reply in zip(slots, turns, replies, strict=False):
            said = reply if isinstance(reply, Said) else Said
            answer = Answer(
                slot, storable(reply), said.message, turn.forgotten, seconds, self._name,
                said.cut, said.prompt_tokens, said.reply_tokens, cause, error,
            )  # fmt: skip
            self._answers.append(answer)
        self._calls.pop(slots[0], None)

    async def _persist(self, slot: int, turns: list[Turn]) -> tuple[list[str], str]:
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
