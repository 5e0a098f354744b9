"""Putting off Ctrl-C, and other signals that Python handles, until a call is whole."""

import _signal  # type: ignore[import-not-found]  # `signal` adds more time than a step takes
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

DEFERRED = [getattr(_signal, n) for n in ("SIGINT", "SIGTERM", "SIGALRM") if hasattr(_signal, n)]


def uninterrupted(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Run signals' handlers after the function. What they raise has its result as `result`.

    A signal that comes twice is handled at once, so that a long call can still be stopped.
    """

    @wraps(function)
    def call(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        if threading.get_ident() != threading.main_thread().ident:
            return function(*arguments, **options)
        handlers: dict[int, Any] = {}
        waiting: dict[int, Any] = {}
        result = None

        def defer(number: int, frame: Any) -> None:
            if number in waiting:
                handlers[number](number, waiting.pop(number))
            else:
                waiting[number] = frame

        try:
            try:
                for number in DEFERRED:
                    if callable(handler := _signal.getsignal(number)):
                        handlers[number] = handler
                        _signal.signal(number, defer)
                return (result := function(*arguments, **options))
            finally:
                for number, handler in handlers.items():
                    _signal.signal(number, handler)
                for number, frame in waiting.items():
                    handlers[number](number, frame)
        except BaseException as error:
            if result is not None:
                error.result = result  # type: ignore[attr-defined]
            raise

    return call
