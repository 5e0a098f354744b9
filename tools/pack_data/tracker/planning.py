"""People, projects and their issues."""

import datetime
from itertools import product

from draft import TODAY, Draft, Row
from picks import chance, rows_where, some_day

ISSUES_EACH = 80
TEAM_ROLES = (5, 4, 4, 3, 3, 3, 3, 3, 3, 2, 2, 1)
STAGES = ("Backlog", "Backlog", "Ready", "In progress", "In review")


def add_people(draft: Draft) -> None:
    rng, words = draft.rng, draft.words
    for index, family in enumerate(words["family_names"] * 2):
        given = words["given_names"][index % len(words["given_names"])]
        username = f"{given}.{family}".lower()
        draft.add(
            "users",
            username=username,
            name=f"{given} {family}",
            email=f"{username}@keelson.example",
            password=f"{draft.pick('password_words')}-{rng.randint(1000, 9999)}",
            job=draft.pick("jobs"),
            office=draft.pick("offices"),
            joined=some_day(draft, -2200, -420),
        )


def add_projects(draft: Draft) -> None:
    rng = draft.rng
    for group, about in draft.words["groups"].items():
        team = draft.add("groups", name=group, about=about)
        for plan in (p for p in draft.words["projects"] if p["group"] == group):
            project = draft.add(
                "projects",
                group=team["id"],
                **{key: plan[key] for key in ("slug", "code", "about", "language", "parts")},
                created=some_day(draft, -1500, -420),
                star_count=rng.randint(3, 90),
                issue_count=ISSUES_EACH,
                approvals_needed=rng.choice([1, 1, 2]),
            )
            equip(draft, project["id"])


def equip(draft: Draft, project: int) -> None:
    rng = draft.rng
    people = rng.sample(draft.tables["users"], len(TEAM_ROLES))
    for person, role in zip(people, TEAM_ROLES, strict=True):
        expires = some_day(draft, 30, 300) if role < 3 and chance(draft, 0.5) else None
        draft.add("members", project=project, user=person["id"], role=role, expires=expires)
    for name, (colour, about) in draft.words["labels"].items():
        draft.add("labels", project=project, name=name, colour=colour, about=about)
    major, minor = rng.randint(1, 6), rng.randint(0, 4)
    for step in range(-2, 3):
        due = some_day(draft, step * 35 + 10, step * 35 + 25)
        title = f"v{major}.{minor + step + 2}"
        draft.add("releases", project=project, title=title, due=due, is_open=step >= 0)


def staff(draft: Draft, project: int) -> list[int]:
    return [m["user"] for m in rows_where(draft, "members", project=project) if m["role"] >= 3]


def add_issues(draft: Draft) -> None:
    rng = draft.rng
    for project in draft.tables["projects"]:
        subjects = rng.sample(list(product(project["parts"], draft.words["issues"])), ISSUES_EACH)
        days = sorted(some_day(draft, -170, -4) for _ in subjects)
        for number, ((part, pattern), day) in enumerate(zip(subjects, days, strict=True), 1):
            discuss(draft, add_issue(draft, project, number, part, pattern, day), part)


def add_issue(
    draft: Draft, project: Row, number: int, part: str, pattern: list[str], day: datetime.date
) -> Row:
    rng, place = draft.rng, project["id"]
    kind, title, body, fix = (text.format(part) for text in pattern)
    is_open = chance(draft, 0.15 + 0.65 * number / ISSUES_EACH)
    stage = rng.choice(STAGES)
    names = {kind, *rng.sample(draft.words["extra_labels"], rng.choice([0, 1, 1, 2]))}
    release = rng.choice(rows_where(draft, "releases", project=place, is_open=is_open))
    planned = stage != "Backlog" or chance(draft, 0.4)
    return draft.add(
        "issues",
        project=place,
        key=f"{project['code']}-{number}",
        title=title[0].upper() + title[1:],
        body=f"{body}\n{draft.pick('bug_context' if kind == 'bug' else 'wish_context')}",
        author=rng.choice(draft.tables["users"])["id"],
        assignee=rng.choice(staff(draft, place)) if planned else None,
        tags=[
            row["id"] for row in rows_where(draft, "labels", project=place) if row["name"] in names
        ],
        release=release["id"] if planned else None,
        due=release["due"] - datetime.timedelta(rng.randint(1, 8))
        if planned and chance(draft, 0.5)
        else None,
        weight=rng.choice([1, 2, 3, 5, 8]) if planned else 0,
        spent=rng.randint(1, 12) if stage.startswith("In") else 0,
        stage=stage,
        is_open=is_open,
        created=day,
        part=part,  # this and `fix` are for the merge request; the pack has no such columns
        fix=fix,
    )


def discuss(draft: Draft, issue: Row, part: str) -> None:
    rng, day = draft.rng, issue["created"]
    remarks = rng.sample(draft.words["remarks"], rng.choice([0, 1, 2, 2, 3, 4]))
    for remark in remarks + ([] if issue["is_open"] else [draft.pick("closing_remarks")]):
        day = min(day + datetime.timedelta(rng.randint(0, 5)), TODAY - datetime.timedelta(1))
        author = rng.choice(staff(draft, issue["project"]))
        body = remark.format(part)
        draft.add("notes", issue=issue["id"], author=author, body=body, posted=day)
