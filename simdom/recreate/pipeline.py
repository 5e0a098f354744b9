"""From recordings to a pack's folder."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from simdom.dom.outline import deep_trees
from simdom.pack.problems import PackError
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.surveying import Surveyed
from simdom.recreate.evidence.timeline import Timeline
from simdom.recreate.grading.grade import grade, grade_pack
from simdom.recreate.grading.proving import Proof
from simdom.recreate.grading.report import RecreationReport, report_on
from simdom.recreate.grading.trial import Trial
from simdom.recreate.output.draft import Additions, Draft
from simdom.recreate.output.folder import check_unedited, write_pack
from simdom.recreate.singlepage.recreating import recreate_from_json
from simdom.recreate.sources import read_sources
from simdom.recreate.tasks.finding import find_tasks
from simdom.recreate.tasks.profiles import near_pages, profile_of


def recreate(
    sources: Sequence[Path],
    folder: Path,
    *,
    keep_passwords: bool = False,
    from_start: bool = False,
    grades: bool = True,
    with_tasks: bool = True,
    on_written: Callable[[RecreationReport], object] = lambda report: None,
) -> RecreationReport:
    """Write a pack. Raises ValueError if there is no page to be had, or the folder has edits.

    To grade it is to build and check it, which for long pages takes longer than all the rest.
    `on_written` gets the report before that.
    """
    check_unedited(folder)
    with deep_trees(), _rarely_collecting(), TemporaryDirectory() as scratch:
        recording = read_sources(sources)
        surveyed = Surveyed(recording, keep_passwords)
        from_start = from_start or recording.was_reset
        scratch_for_tasks = Path(scratch) / "tasks" if with_tasks else None
        if made := recreate_from_json(recording, surveyed, folder, from_start, scratch_for_tasks):
            on_written(made.report)
            made.report.judge(grade_pack(folder, made.report.tasks, made.tour) if grades else None)
            return made.report
        timeline = Timeline(recording, surveyed)
        if not timeline.forms:
            notes = "".join(f" ({timeline.secrets.scrub(note)})" for note in timeline.notes[:3])
            raise ValueError(f"the recording holds no page{notes}; record again, with content")
        site = Site(timeline, from_start)
        proof = Proof(site, Path(scratch) / "trial")
        tasks = _write(folder, site, scratch_for_tasks)
    report = report_on(site, list(proof.setbacks.values()))
    report.tasks = tasks
    on_written(report)
    report.judge(grade(site, folder, tasks) if grades else None)
    return report


def _write(folder: Path, site: Site, scratch: Path | None) -> list[str]:
    """Gives the tasks, which are found in `scratch`.

    A trial leaves some pages out, so what scripts do on those is first built here.
    """
    while True:
        draft = Draft(site, near_pages(site) if scratch else None)
        try:
            found = find_tasks(profile_of(draft), scratch) if scratch else None
            additions, tasks = found or (Additions(), [])
            draft = Draft(site) if scratch else draft
            write_pack(folder, draft.files_with(additions))
            if site.timeline.behaviour.learner.reactions:
                Trial(site).start(folder)
            return tasks
        except PackError as error:
            if not draft.unwire(error):
                write_pack(folder, Draft(site).files)
                return []


@contextmanager
def _rarely_collecting() -> Iterator[None]:
    """Millions of nodes all stay alive, and the collector would keep going over them."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 50, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
