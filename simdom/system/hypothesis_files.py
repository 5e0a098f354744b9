"""Where Hypothesis, which `simdom check` uses, keeps its files."""

from contextlib import suppress


def keep_hypothesis_files_away() -> None:
    """It would make a folder wherever the command is run."""
    from hypothesis.configuration import set_hypothesis_home_dir

    from simdom.engine.numba_support.cache import cache_folder

    with suppress(OSError):
        set_hypothesis_home_dir(cache_folder() / "hypothesis")
