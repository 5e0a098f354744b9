"""The expert may use only what its goal and its pages have shown, even when pages are cut."""

from simdom.reasons.pages import Page
from simdom.reasons.scenes import Scene
from simdom.reasons.sources import Sources
from simdom.testing.inquiry import WINDOW, Inquiry
from simdom.testing.moves import act_of
from simdom.testing.runs import Run
from simdom.testing.stage import Stage, Trial, expert
from simdom.testing.study import MOST_STEPS, Study, trouble, until_stuck

CUT = f", with max_chars={WINDOW}"


def scenes_of(run: Run) -> list[Scene]:
    steps = zip(run.turns, run.replies, run.observations, strict=False)
    return [Scene(t.url, page, Page(page), t.message, act_of(reply)) for t, reply, page in steps]


def check_texts(inquiry: Inquiry, run: Run, stage: Stage, setting: str = "") -> None:
    sources = Sources(run.goal, scenes_of(run), inquiry.inside.probes["expert_literals"])
    for step in range(run.steps):
        if text := sources.unshown(step):
            message = f"the expert uses {text!r}, which no goal or page has shown{setting}"
            inquiry.note("expert_uses_unseen", message, run.cut(step + 1), stage=stage)


def check_ids(inquiry: Inquiry, run: Run, uncut: Run) -> None:
    """An element with no role has no id even on the whole page."""
    roleless = {scene.act.element for scene in scenes_of(uncut) if scene.lacks_id}
    for step, scene in enumerate(scenes_of(run)):
        if scene.lacks_id and scene.act.element not in roleless:
            message = f"the expert's {run.replies[step]} names an element that is cut off{CUT}"
            inquiry.note("expert_uses_unseen", message, run.cut(step + 1), stage=inquiry.windowed)


def check_unseen(study: Study) -> None:
    inquiry, origins = study.inquiry, [*study.solved][: study.share(8)]
    for run in origins:
        check_texts(inquiry, run, inquiry.stage)
    stage = inquiry.windowed
    trials = [Trial(run.start, expert(MOST_STEPS)) for run in origins[: study.share(16)]]
    for run, uncut in zip(stage.play(trials, observed=True), origins, strict=False):
        if run.success:
            check_texts(inquiry, run, stage, CUT)
            check_ids(inquiry, run, uncut)
        else:
            message = f"the expert fails{CUT}: {trouble(run)}"
            inquiry.note("expert_fails", message, until_stuck(run), stage=stage)
