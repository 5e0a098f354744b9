"""Sockets: how many a process may open, and which addresses are this machine's."""

import ipaddress
from contextlib import suppress
from functools import lru_cache


def allow_many_sockets() -> None:
    """Raise the soft limit on open files, which is usually 1,024, to the hard one."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


@lru_cache(256)
def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False
