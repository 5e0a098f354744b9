def level(who: users | None, place: projects) -> int:
    seat = members.get(project=place, user=who)
    return 0 if seat is None else seat.role.id


def may(place: projects, role: text) -> bool:
    return not place.archived and level(user, place) >= roles.get(name=role).id


def stages() -> list[text]:
    return ["Backlog", "Ready", "In progress", "In review"]


def on(day: date) -> text:
    return f"{day:%b %-d, %Y}"


def team(place: projects, least: int) -> list[users]:
    return [m.user for m in members if m.project == place and m.role.id >= least]


def named(typed: text) -> users | None:
    return users.get(username=typed.strip().lower().lstrip("@"))


def log(item: issues, what: text) -> events:
    return events.insert(issue=item, actor=user, what=what)


def order_of(item: issues, order: text) -> int:
    if order == "due":
        return 100000 if item.due is None else item.due - today
    if order == "weight":
        return -item.weight
    return item.id if order == "oldest" else -item.id


def file_issue(place: projects, who: users, heading: text, words: text) -> issues:
    place.issue_count += 1
    return issues.insert(
        project=place,
        key=f"{place.code}-{place.issue_count}",
        title=heading,
        body=words,
        author=who,
        created=today,
    )


def open_in(target: releases) -> list[issues]:
    return [i for i in issues if i.release == target and i.is_open]


def approvers(change: requests) -> list[users]:
    return [a.user for a in approvals if a.request == change]


def obstacles(change: requests) -> list[text]:
    found: list[text] = []
    if change.conflicts:
        found.append("The branch has conflicts, which its author must resolve locally.")
    if change.draft:
        found.append("It is still a draft.")
    if change.pipeline != "passed":
        found.append("The pipeline must pass.")
    if threads.get(request=change, resolved=False) is not None:
        found.append("All threads must be resolved.")
    if len(approvers(change)) < change.project.approvals_needed:
        found.append("It needs more approvals.")
    return found


# The rest serve tasks and experts.


def arrive(who: users) -> text:
    expired = noise(who.id, 1) % 5 == 0
    user = None if expired else who
    if noise(who.id, 2) % 2 == 0:
        return f'My Keelson account is {who.email}, with the password "{who.password}".'
    return f'If Keelson asks you to sign in, use {who.email} and the password "{who.password}".'


def enrol(who: users, place: projects, role: text) -> members:
    return members.upsert(project=place, user=who, role=roles.get(name=role))


def arrive_as(who: users, place: projects, role: text) -> text:
    enrol(who, place, role)
    return arrive(who)


def outsiders(place: projects) -> list[users]:
    inside = team(place, 1)
    return [u for u in users if u not in inside]


def backlog(place: projects) -> list[issues]:
    return [i for i in issues if i.project == place and i.is_open]


def wordings(kind: text) -> list[text]:
    return [w.words for w in phrases if w.kind == kind]


def clear_the_way(change: requests) -> requests:
    change.conflicts = False
    change.draft = False
    change.pipeline = "passed"
    for job in [j for j in jobs if j.request == change]:
        job.failure = ""
    for thread in [t for t in threads if t.request == change]:
        thread.resolved = True
    for who in [u for u in team(change.project, 3) if u != change.author]:
        if len(approvers(change)) < change.project.approvals_needed:
            approvals.upsert(request=change, user=who)
    return change


def is_filed(item: issues, who: users, place: projects, heading: text) -> bool:
    untouched = (
        item.is_open
        and not item.locked
        and item.stage == "Backlog"
        and item.weight + item.spent == 0
    )
    return (
        untouched
        and item.author == who
        and item.project == place
        and gives_text(item.title, heading)
    )


def is_bare(item: issues) -> bool:
    return len(item.tags) == 0 and item.release is None and item.due is None


def is_only_note(item: issues, who: users, words: text) -> bool:
    return len(notes.added) == 1 and all(
        n.issue == item and n.author == who and gives_message(n.body, words) for n in notes.added
    )
