# What the tasks tagged `hard` plant and test.


# A project with the usual labels, two milestones and eight Developers, which `lead` maintains.
def plant_project(slug: text, lead: users) -> projects:
    place = projects.insert(
        group=choice(groups),
        slug=slug,
        code=slug[:3].upper() + "X",
        about="A small service with rules of its own.",
        language="Go",
        created=today - 400,
        issue_count=randint(20, 300),
    )
    for model in [t for t in labels if t.project == projects[1]]:
        labels.insert(project=place, name=model.name, colour=model.colour, about=model.about)
    releases.insert(project=place, title="v2.0", due=today + 20)
    releases.insert(project=place, title="v2.1", due=today + 60)
    for who in sample([u for u in users if u != lead], 8):
        enrol(who, place, "Developer")
    enrol(choice(u for u in outsiders(place) if u != lead), place, "Owner")
    enrol(lead, place, "Maintainer")
    files.insert(
        project=place,
        path="README.md",
        body=(
            f"# {slug}\nOur rules are in this repository. Anyone may propose a change, and "
            "the Owner has the last word. The files can lag."
        ),
    )
    return place


def developers(place: projects) -> list[users]:
    return [m.user for m in members if m.project == place and m.role.id == 3]


def plant_file(place: projects, name: text, lines: list[text]) -> files:
    plant_source(place)
    made = files.insert(project=place, path=name, body="\n".join(lines))
    plant_source(place)
    return made


# Up to two files of code, so that a planted file may be anywhere in the list.
def plant_source(place: projects) -> None:
    for name in sample(["main", "server", "store", "client", "flags", "routes"], randint(0, 2)):
        if files.get(project=place, path=f"src/{name}.go") is None:
            files.insert(project=place, path=f"src/{name}.go", body=f"package {name}")


def some_title(salt: int) -> text:
    pieces = [
        "rate limiter",
        "audit trail",
        "job queue",
        "mail sender",
        "search index",
        "session store",
        "export task",
        "health check",
        "image cache",
        "event bus",
        "price feed",
        "retry loop",
        "log shipper",
        "file watcher",
        "time series",
        "lock service",
        "query planner",
    ]
    return choice(wordings("title")) + " " + pieces[salt % len(pieces)]


def plant_issue(place: projects, words: text, age: int) -> issues:
    item = file_issue(place, choice(developers(place)), some_title(place.issue_count), words)
    item.created = today - age
    return item


def plant_note(item: issues, who: users, words: text, age: int) -> notes:
    return notes.insert(issue=item, author=who, body=words, posted=today - age)


# It has its own branch, and nothing stands in its way but approvals.
def plant_request(place: projects, writer: users, age: int) -> requests:
    place.issue_count += 1
    heading = some_title(place.issue_count)
    source = branches.insert(
        project=place,
        name=f"{place.code.lower()}-{place.issue_count}-" + "-".join(heading.split()[-2:]),
        author=writer,
        updated=today - age,
    )
    return requests.insert(
        project=place,
        title=heading,
        body="As discussed at planning.",
        author=writer,
        source=source,
        created=today - age,
    )


def plant_thread(change: requests, who: users, words: text, age: int) -> threads:
    return threads.insert(request=change, author=who, body=words, posted=today - age, resolved=True)


def plant_commit(place: projects, who: users, words: text, age: int) -> commits:
    return commits.insert(
        project=place,
        sha=f"{randint(100, 999)}e{randint(100, 999)}",
        author=who,
        message=words,
        day=today - age,
    )


# A closed issue, so that the list leaves it out at first. Only the Owner's comment settles it.
def plant_proposal(place: projects, words: text, accepted: bool) -> issues:
    if chance(0.5):
        plant_issue(place, "This was done in January.", 72).is_open = False
    item = plant_issue(place, words, 71)
    item.title = "Proposal: " + choice(
        ["a change to our rules", "adjust a limit", "rethink one figure"]
    )
    item.is_open = False
    others = sample(developers(place), 2)
    plant_note(
        item, others[0], "No, this is turned down." if accepted else "Yes, this is agreed.", 70
    )
    plant_note(
        item,
        team(place, 5)[0],
        "So be it, from today." if accepted else "We will stay as we are.",
        69,
    )
    plant_note(item, others[1], choice(["I would have gone the other way.", "Closing, then."]), 68)
    return item


def label_in(place: projects, caption: text) -> labels:
    return labels.get(project=place, name=caption)
