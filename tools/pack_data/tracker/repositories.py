"""Files, commits, branches and merge requests."""

import datetime

from draft import TODAY, Draft, Row
from picks import chance, rows_where, some_day

from tracker.planning import staff

JOBS = ("build", "lint", "unit-tests", "integration-tests")
OPEN_REQUESTS, MERGED_REQUESTS = 12, 14


def add_repositories(draft: Draft) -> None:
    rng = draft.rng
    for project in draft.tables["projects"]:
        values = project | {
            "listing": "\n".join(f"- The {part}" for part in project["parts"]),
            "port": rng.randint(8000, 8999),
            "workers": rng.randint(2, 24),
        }
        for path, body in draft.words["files"].items():
            draft.add("files", project=project["id"], path=path, body=body.format(**values))
        for day in sorted(some_day(draft, -120, -1) for _ in range(45)):
            draft.add(
                "commits",
                project=project["id"],
                sha=f"{rng.getrandbits(32):08x}",
                author=rng.choice(staff(draft, project["id"])),
                message=draft.pick("commits").format(rng.choice(project["parts"])),
                day=day,
            )


def add_requests(draft: Draft) -> None:
    rng, chosen = draft.rng, []
    for project in draft.tables["projects"]:
        for is_open, count in ((True, OPEN_REQUESTS), (False, MERGED_REQUESTS)):
            pool = rows_where(draft, "issues", project=project["id"], is_open=is_open)
            chosen += rng.sample(pool, count)
    for issue in sorted(chosen, key=lambda row: row["created"]):
        request = add_request(draft, issue)
        add_edits(draft, request, issue["part"])
        add_jobs(draft, request)


def add_request(draft: Draft, issue: Row) -> Row:
    rng, place, is_open = draft.rng, issue["project"], issue["is_open"]
    part, title = issue["part"], issue["fix"]
    author, reviewer, second = rng.sample(staff(draft, place), 3)
    day = min(issue["created"] + datetime.timedelta(3), TODAY - datetime.timedelta(1))
    branch = draft.add(
        "branches",
        project=place,
        name=f"{issue['key']}-{part}".lower().replace(" ", "-"),
        author=author,
        updated=day,
        merged=not is_open,
        deleted=not is_open and chance(draft, 0.75),
    )
    request = draft.add(
        "requests",
        project=place,
        title=title,
        body=draft.pick("request_bodies").format(part),
        author=author,
        reviewer=reviewer,
        source=branch["id"],
        fixes=issue["id"],
        state="open" if is_open else "merged",
        draft=is_open and chance(draft, 0.2),
        conflicts=is_open and chance(draft, 0.1),
        pipeline="failed" if is_open and chance(draft, 0.2) else "passed",
        created=day,
    )
    for person in (reviewer, second)[: rng.randint(0, 2) if is_open else 2]:
        draft.add("approvals", request=request["id"], user=person)
    for body in rng.sample(draft.words["review_remarks"], rng.randint(0, 3)):
        resolved = not is_open or chance(draft, 0.6)
        draft.add(
            "threads",
            request=request["id"],
            author=reviewer,
            body=body,
            posted=day,
            resolved=resolved,
        )
    return request


def add_edits(draft: Draft, request: Row, part: str) -> None:
    rng = draft.rng
    language = draft.tables["projects"][request["project"] - 1]["language"]
    stem, ending = part.lower().replace(" ", "_"), draft.words["endings"][language]
    for path in sorted(rng.sample(draft.words["paths"], rng.randint(2, 5))):
        draft.add(
            "edits",
            request=request["id"],
            path=path.format(stem, ending),
            insertions=rng.randint(1, 140),
            deletions=rng.randint(0, 60),
        )


def add_jobs(draft: Draft, request: Row) -> None:
    for name in JOBS:
        failed = request["pipeline"] == "failed" and name == JOBS[-1]
        draft.add(
            "jobs",
            request=request["id"],
            name=name,
            seconds=draft.rng.randint(20, 400),
            failure=draft.rng.choice(draft.words["phrases"]["test"]) if failed else "",
        )
