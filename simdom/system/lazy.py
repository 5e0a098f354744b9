"""Attributes that are worked out when they are first read."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Made = TypeVar("Made")


class lazy(Generic[Made]):
    """`cached_property` without Python 3.11's lock, which is slow and which `fork` leaves held."""

    def __init__(self, make: Callable[[Any], Made], doc: str | None = None) -> None:
        self.make, self.__doc__ = make, doc or make.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: Any, owner: type | None = None) -> Made:
        if instance is None:
            return self  # type: ignore[return-value]
        made = instance.__dict__[self.name] = self.make(instance)
        return made
