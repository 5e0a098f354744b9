"""From recordings to a pack's folder."""

from collections.abc import Sequence
from pathlib import Path

from simdom.dom.outline import deep_trees
from simdom.recreate.draft import Draft
from simdom.recreate.folder import check_unedited, write_pack
from simdom.recreate.report import Report, report_on
from simdom.recreate.site import Site
from simdom.recreate.sources import read_sources
from simdom.recreate.timeline import Timeline


def recreate(sources: Sequence[Path], folder: Path, *, keep_passwords: bool = False) -> Report:
    """Write a pack. Raises ValueError if there is no page to be had, or the folder has edits."""
    check_unedited(folder)
    with deep_trees():
        timeline = Timeline(read_sources(sources), keep_passwords)
        if not timeline.forms:
            notes = "".join(f" ({note})" for note in timeline.notes[:3])
            raise ValueError(f"the recording holds no page{notes}; record again, with content")
        site = Site(timeline)
        write_pack(folder, Draft(site, set(), {}).files)
    return report_on(site, 0, [])
