"""YAML values as plain data, which is read back many times faster than YAML is."""

from typing import Any

import msgpack

from simdom.pack.problems import Mistake
from simdom.pack.yaml.written import Items, Scalar, Section, Unreadable, Written


def as_data(value: Any) -> Any:
    """Its kind, its contents and its attributes. What no author wrote stays as it is."""
    if isinstance(value, Scalar):
        return "scalar", str(value), vars(value)
    if isinstance(value, Items):
        return "items", [*map(as_data, value)], vars(value)
    if isinstance(value, Section):
        return "section", [[*map(as_data, pair)] for pair in value.items()], vars(value)
    if isinstance(value, Unreadable):
        return "unreadable", value.mistake.args, {"file": value.file, "line": value.line}
    return value


def _from_data(data: Any) -> Written:
    kind, contents, attributes = data
    value: Written
    if kind == "scalar":
        value = Scalar(contents)
    elif kind == "items":
        value = Items(map(_from_data, contents))
    elif kind == "section":
        value = Section(map(_from_data, pair) for pair in contents)  # type: ignore[misc]
    else:
        value = Unreadable(Mistake(*contents))
    vars(value).update(attributes)
    return value


def write_value(value: Written | None) -> bytes:
    return bytes(msgpack.packb(as_data(value), unicode_errors="surrogatepass"))


def read_value(data: bytes) -> Written:
    return _from_data(msgpack.unpackb(data, unicode_errors="surrogatepass"))
