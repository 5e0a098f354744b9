"""What was inferred of a single-page application, for the report."""

from simdom.recreate.grading.report import RecreationReport
from simdom.recreate.singlepage.application import Application
from simdom.recreate.singlepage.tables import Table

_VERBS = {"insert": "adds to", "update": "changes a row of", "delete": "removes a row of"}


def report_on(application: Application, tables: list[Table]) -> RecreationReport:
    app = application
    writes = [act for act in app.acts if act.write]
    report = RecreationReport(len({scene.address for scene in app.scenes}), len(writes))
    rows = ", ".join(f"{table.name} ({len(table.rows):,})" for table in tables)
    gives = f", which gives the tables {rows}" * bool(rows)
    report.inferred.append(f"its script builds the pages from JSON{gives}")
    for screen in app.screens.values():
        for listing in screen.listings:
            ways = ["searches"] * bool(listing.search) + ["filters"] * (len(listing.filters) > 1)
            ways += ["sorts"] * (len(listing.orders) > 1)
            said = f"{screen.place.name} {' and '.join(['lists', *ways])} {listing.table.name}"
            report.inferred.append(said)
    guessed = sum(not move.act for move in app.moves)
    report.inferred.append(
        f"{len(app.moves) - guessed:,} recorded actions work in every row and on every page that "
        f"has their control, and {guessed:,} more follow from them"
    )
    if app.sign_in:
        report.inferred.append("sign-in checks the password")
        report.notes.append("the name and the password that sign in are in the table `accounts`")
    for act in (act for act in writes if not act.before.is_guest):
        assert act.write
        what = f"{act.step.label[:30]!r} on {act.before.place.name}"
        does = (f"{_VERBS[effect.verb]} {effect.row.table.name}" for effect in act.effects)
        if act.effects:
            report.inferred.append(f"{what} {' and '.join(does)}")
        elif act.write.status < 400:
            report.replayed.append(f"{what} gives the recorded answer, and changes no table")
    report.notes += app.recording.notes
    for lines in (report.inferred, report.replayed, report.notes):
        lines[:] = dict.fromkeys(map(app.surveyed.secrets.scrub, lines))
    return report
