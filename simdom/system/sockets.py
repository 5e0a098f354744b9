"""Room for a connection to each of thousands of episodes."""

from contextlib import suppress


def allow_many_sockets() -> None:
    """Raise the soft limit on open files, which is usually 1,024, to the hard one."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
