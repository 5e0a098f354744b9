"""The checks of a template on what is typed, taken back, kept or published."""

from simdom.testing.checks import dead_ends, secrets, slips, typed_text
from simdom.testing.checks.crawl import Crawl
from simdom.testing.checks.mutants import Script
from simdom.testing.study import Study


def check_fairness(study: Study, crawl: Crawl, scripts: list[Script]) -> None:
    """Typed values differ from draw to draw. The site's ways do not, so those are tried once."""
    for script in scripts:
        typed_text.check_typed_text(script)
    for script in scripts[:1]:
        slips.check_slip(script)
        dead_ends.check_early_work(script)
    dead_ends.check_stray_junk(study)
    secrets.check_secrets(study, crawl)
