"""From a recording of a single-page application to its pack's folder."""

from pathlib import Path

from simdom.recreate.evidence.surveying import Surveyed
from simdom.recreate.grading.report import Report
from simdom.recreate.output.folder import write_pack
from simdom.recreate.singlepage.application import Application
from simdom.recreate.singlepage.drafting import Drafting
from simdom.recreate.singlepage.reporting import report_on
from simdom.recreate.sources import Recording
from simdom.simulator import Simulator


def recreate_from_json(
    recording: Recording,
    surveyed: Surveyed,
    folder: Path,
    from_start: bool,
    grades: bool,
    scratch: Path | None,
) -> Report | None:
    """None if its pages are not built from JSON, or if that gives no pack, as a note then says."""
    try:
        application = Application(recording, surveyed)
        if not application.is_built_from_json:
            return None
        application.learn()
        draft = Drafting(application, from_start)
        write_pack(folder, draft.files)
        Simulator(folder, 1, threads=1).reset([0], task="explore")
    except Exception as error:  # its pages can still be recreated as any site's are
        cause = str(error).partition("\n")[0][:200]
        recording.notes.append(f"its JSON could not be used ({type(error).__name__}: {cause})")
        return None
    report = report_on(application, draft.tables)
    report.failures = ["it has no tasks"] * grades
    return report
