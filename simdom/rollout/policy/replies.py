"""A reply together with the tokens that the model read and wrote for it."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

UNFINISHED = ("error", "abort")  # by the server, and through no fault of the model
AT_LIMIT = "length"
NO_IDS, NO_LOGPROBS = np.empty(0, np.int32), np.empty(0, np.float32)


class Hopeless(Exception):
    """A policy's failure that another try would not mend."""


class TooLong(Hopeless):
    """The prompt does not fit the model. It is tried with less history, or the episode is lost."""


class Busy(Exception):
    """The policy asks to be left alone for some seconds."""

    def __init__(self, reason: str, seconds: float = 0.0) -> None:
        super().__init__(reason)
        self.seconds = seconds


def _ids(name: str, given: Any) -> np.ndarray:
    ids = np.asarray(given)
    is_flat = ids.ndim == 1 and len(ids) and ids.dtype.kind in "iu"
    if not is_flat or ids.min() < 0 or ids.max() >= 2**31:
        raise Hopeless(f"{name} must be a flat list of one or more token ids, with no padding")
    return ids.astype(np.int32)


def _logprobs(given: Any, count: int) -> np.ndarray:
    logprobs = np.array(given, np.float32)
    if logprobs.shape != (count,) or not np.isfinite(logprobs).all():
        raise Hopeless(f"logprobs must be a finite number for each of the {count} reply_ids")
    return logprobs


class Reply(str):
    """A reply's text, for a policy that also knows its tokens.

    Args:
        prompt_ids: All that the model read, with the chat template's marks.
        reply_ids: All that it sampled, with the token that ended it.
        logprobs: One for each of `reply_ids`.
        finish_reason: With `length`, nothing in the reply runs. With `error` or `abort` there is
            no reply: this raises, and the policy is asked again.
        weights: A label of the model's weights, which is kept after the policy's name.
    """

    prompt_ids, reply_ids, logprobs = NO_IDS, NO_IDS, NO_LOGPROBS
    prompt_tokens = reply_tokens = 0
    finish_reason = weights = ""
    message = ""  # as JSON, where it holds more than the text: tool calls, or reasoning

    def __new__(
        cls,
        text: str,
        *,
        prompt_ids: Sequence[int] | None = None,
        reply_ids: Sequence[int] | None = None,
        logprobs: Sequence[float] | None = None,
        finish_reason: str = "",
        weights: str = "",
    ) -> Self:
        if finish_reason in UNFINISHED:
            raise Busy(f"the reply ended with {finish_reason!r}")
        if not isinstance(text, str):
            raise Hopeless(f"a reply must be a str, not {type(text).__name__}")
        reply = super().__new__(cls, text)
        reply.finish_reason, reply.weights = str(finish_reason), str(weights)
        if any(given is not None for given in (prompt_ids, reply_ids, logprobs)):
            reply.keep_tokens(prompt_ids, reply_ids, logprobs)
        return reply

    def keep_tokens(self, prompt_ids: Any, reply_ids: Any, logprobs: Any) -> None:
        self.prompt_ids = _ids("prompt_ids", prompt_ids)
        self.reply_ids = _ids("reply_ids", reply_ids)
        self.prompt_tokens, self.reply_tokens = len(self.prompt_ids), len(self.reply_ids)
        if logprobs is not None:
            self.logprobs = _logprobs(logprobs, self.reply_tokens)


def shared_length(one: np.ndarray, other: np.ndarray) -> int:
    """How many ids the two begin with in common."""
    length = min(len(one), len(other))
    return int(np.append(one[:length] != other[:length], True).argmax())
