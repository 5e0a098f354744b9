"""One landscape architect's contacts, conversations, files and calendar."""

import datetime
import itertools
from typing import Any

from draft import TODAY, Draft, Row, add_phrases

ME = ("Noor Halvorsen", "noor@quillpost.example")
EPOCH = datetime.date(2025, 1, 1)
LABELS = ["Clients", "Design", "Family", "Finance", "Permits", "Reading", "Receipts", "Site"]
CIRCLES = ["Clients", "Colleagues", "Consultants", "Friends", "Suppliers"]


def add_lists(box: Draft) -> None:
    for table, names in (("labels", LABELS), ("circles", CIRCLES)):
        for name in names:
            box.add(table, name=name)
    add_phrases(box)
    for title, body in box.words["help"]:
        box.add("articles", title=title, body=body)


def add_contacts(box: Draft) -> None:
    names = list(itertools.product(box.words["first"], box.words["last"]))
    for first, last in sorted(box.rng.sample(names, 160)):
        firm = box.rng.choice(list(box.words["firms"]))
        domain, circle, jobs = box.words["firms"][firm]
        local = box.rng.choice([f"{first}.{last}", f"{first}{last[:3]}", f"{first[:3]}.{last}"])
        box.add(
            "contacts",
            name=f"{first} {last}",
            address=f"{local.lower()}@{domain}.example",
            phone=f"{box.rng.randint(201, 989)}-555-01{box.rng.randint(0, 99):02d}",
            company=firm,
            job=box.rng.choice(jobs),
            circle=CIRCLES.index(circle) + 1,
        )


def add_files(box: Draft) -> None:
    pairs = list(itertools.product(box.words["projects"], box.words["papers"]))
    for project, paper in sorted(box.rng.sample(pairs, 24)):
        add_document(box, project, paper, own=True)


def add_document(box: Draft, project: str, paper: str, own: bool) -> int:
    lines = [
        f"{paper} for {project}",
        f"Revision {box.rng.choice('ABCD')}, {box.rng.randint(2, 30)} sheets",
        "Check all dimensions on site, and report any difference before work starts.",
    ]
    name = f"{project} {paper}.pdf".lower().replace(" ", "-")
    size = box.rng.randint(1, 18)
    return int(box.add("documents", name=name, megabytes=size, lines=lines, own=own)["id"])


def blanks(box: Draft, project: str) -> dict[str, Any]:
    return {
        "project": project,
        "plant": box.pick("plants"),
        "weekday": box.pick("weekdays"),
        "few": box.rng.choice(["three", "four", "five", "six"]),
        "many": box.rng.randint(12, 60),
        "sum": f"{box.rng.randint(20, 180) * 100:,}",
        "small": f"{box.rng.uniform(18, 140):.2f}",
    }


def add_thread(box: Draft, subject: str, label: str, folder: str = "") -> Row:
    age = box.rng.randint(4, 150)
    return box.add(
        "threads",
        subject=subject,
        folder=folder or ("inbox" if box.rng.random() < 0.75 - age / 110 else "archive"),
        tags=[str(LABELS.index(label) + 1)] if label and box.rng.random() < 0.7 else [],
        starred=not folder and box.rng.random() < 0.04,
        fresh=age < 20 and box.rng.random() < 0.5,
        answered=False,
        stamp=((TODAY - EPOCH).days - age) * 1440,
        latest=0,
    )


def add_message(
    box: Draft, thread: Row, sender: tuple[str, str], to: str, body: str, paper: int | None = None
) -> None:
    thread["stamp"] = (thread["stamp"] // 1440 + 1) * 1440 + box.rng.randint(420, 1140)
    thread["answered"] |= sender == ME
    thread["fresh"] &= sender != ME
    thread["latest"] = box.add(
        "messages",
        thread=thread["id"],
        subject=thread["subject"],
        name=sender[0],
        sender=sender[1],
        to=to,
        body=body,
        preview=" ".join(body.split())[:48],
        stamp=thread["stamp"],
        attachment=paper,
    )["id"]


def add_conversations(box: Draft) -> None:
    for kind, count in (("work", 230), ("personal", 30)):
        people = [c for c in box.tables["contacts"] if bool(c["company"]) == (kind == "work")]
        topics = list(itertools.product(box.words[kind], box.words["projects"]))
        for (subject, label, paper, *turns), project in box.rng.sample(topics, count):
            values = blanks(box, project)
            title = subject.format(**values)
            if any(thread["subject"] == title for thread in box.tables["threads"]):
                continue
            binned = len(box.tables["threads"]) < 7
            thread = add_thread(box, title, label, "bin" if binned else "")
            person = box.rng.choice(people)
            them = (person["name"], person["address"])
            for turn, words in enumerate(turns[: box.rng.randint(1, len(turns))]):
                writer, reader = (ME, them) if turn % 2 else (them, ME)
                greeting = f"{box.rng.choice(['Hi', 'Hello', 'Dear'])} {reader[0].split()[0]},"
                if not turn and box.rng.random() < 0.6:
                    greeting += "\n" + box.rng.choice(box.words["phrases"]["opener"])
                body = f"{greeting}\n{words.format(**values)}\n{writer[0].split()[0]}"
                attached = add_document(box, project, paper, False) if paper and not turn else None
                add_message(box, thread, writer, reader[1], body, attached)


def add_bulk_mail(box: Draft) -> None:
    for name, address, label, subject, body in box.words["bulletins"]:
        threads = [add_thread(box, "", label) for _ in range(14)]
        for issue, thread in enumerate(sorted(threads, key=lambda t: t["stamp"]), 311):
            thread["subject"] = subject.format(issue=issue)
            words = body.format(**blanks(box, box.pick("projects")))
            add_message(box, thread, (name, address), ME[1], words)
    for name, address, subject, body in box.words["junk"]:
        add_message(box, add_thread(box, subject, "", "spam"), (name, address), ME[1], body)


def add_events(box: Draft) -> None:
    workmates = [c["address"] for c in box.tables["contacts"] if c["company"]]
    for offset in range(-42, 91):
        day = TODAY + datetime.timedelta(offset)
        hours = box.rng.sample([9, 11, 14, 16], box.rng.randint(1, 3)) if day.weekday() < 5 else []
        for hour in sorted(hours) + [19] * (box.rng.random() < 0.25):
            at_work = hour < 19
            invited = at_work and box.rng.random() < 0.35
            guests = box.rng.sample(workmates, box.rng.randint(1, 3)) if at_work else []
            meeting = f"{box.pick('projects')} {box.pick('meetings')}"
            box.add(
                "events",
                title=meeting if at_work else box.pick("pastimes"),
                day=day,
                start=f"{hour:02d}:00",
                end=f"{hour + 1}:{box.rng.choice(['00', '30'])}",
                place=box.pick("rooms") if at_work else "",
                organiser=guests.pop() if invited else "",
                guests=guests,
                reply="Yes" if invited else "",
            )
