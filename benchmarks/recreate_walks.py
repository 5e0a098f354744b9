"""For each application: the walk that is recorded, and trials with values that it never used."""

from typing import NamedTuple

from recreate_apps import ANIMALS, PASSWORD, USER

NOWHERE = "quartz"  # on no site, until a trial adds it


class Move(NamedTuple):
    """`target` is a control's text, a field's name, or an address."""

    verb: str
    target: str = ""
    text: str = ""


class Trial(NamedTuple):
    """What is compared is each page from the first form that is sent."""

    sort: str
    moves: list[Move]


def click(*names: str) -> list[Move]:
    return [Move("click", name) for name in names]


def go(address: str) -> list[Move]:
    return [Move("goto", address)]


def send(button: str, fields: dict[str, str]) -> list[Move]:
    """With no button, press Enter in the last field."""
    moves = [Move("set", name, text) for name, text in fields.items()]
    return [*moves, Move("send", button) if button else Move("enter", moves[-1].target)]


def searches(before: list[Move], field: str, *words: str) -> list[Trial]:
    return [Trial("search", before + send("", {field: word})) for word in words]


def moves_of(trials: list[Trial]) -> list[Move]:
    return [move for trial in trials for move in trial.moves]


def _django() -> tuple[list[Move], list[Trial]]:
    books, authors = go("/admin/library/book/"), go("/admin/library/author/")

    def sign_in(name: str, password: str) -> list[Move]:
        return send("Log in", {"username": name, "password": password})

    def add(title: str, author: str, day: str, price: str) -> list[Move]:
        given = {"title": title, "author": author, "published": day, "price": price}
        given["summary"] = f"Notes on {price}."
        return books + click("Add book") + send("Save", given) + click(title)

    def edit(title: str, /, **given: str) -> list[Move]:
        return books + click(title) + send("Save", given) + click(given.get("title", title))

    def add_author(name: str, country: str) -> list[Move]:
        return authors + click("Add author") + send("Save", {"name": name, "country": country})

    walk = sign_in(USER, "not-the-Password-1") + sign_in(USER, PASSWORD) + click("Books")
    walk += click("The Paper River", "Books", "The Silent Tower")
    walk += moves_of(searches(books, "q", "river", "zebra"))
    walk += add("Salt and Cinders", "Mei Lin", "2019-03-04", "14.25")
    walk += edit("The Winter Garden", title="The Copper Field", price="22.75")
    walk += authors + click("Yuki Tanabe") + moves_of(searches(authors, "q", "Japan"))
    walk += add_author("Sana Okafor", "Nigeria") + click("Home") + send("Log out", {"": ""})[1:]
    return walk, [
        Trial("sign-in", books + sign_in("nobody", "guess-1234")),
        Trial("sign-in", books + sign_in(USER, "guess-5678")),
        Trial("sign-in", books + sign_in(USER, PASSWORD)),
        *searches(books, "q", "golden", "Tower", "silent mead", NOWHERE),
        *searches(authors, "q", "Ireland", "mei"),
        Trial("create", add("Quartz Morning", "Nora Quill", "2001-09-21", "9.5")),
        Trial("create", add("Notes & <Queries>", "Ada Brennan", "1999-12-01", "120")),
        Trial("create", add_author("Bea Castell", "Spain") + click("Bea Castell")),
        *searches(books, "q", NOWHERE),
        Trial("edit", edit("The Paper River", title="The Paper Delta")),
        Trial("edit", edit("The Broken Lantern", price="3.10", author="Omar Haddad")),
        Trial("edit", edit("Quartz Morning", title="Quartz Evening", summary="Rewritten.")),
    ]


def _trac() -> tuple[list[Move], list[Trial]]:
    home, active = go("/wiki"), click("View Tickets", "{1} Active Tickets")

    def add(summary: str, text: str, priority: str) -> list[Move]:
        given = {"field_summary": summary, "field_description": text, "field_priority": priority}
        return click("New Ticket") + send("Create ticket", given) + active

    def comment(ticket: str, text: str) -> list[Move]:
        return active + click(ticket) + send("Submit changes", {"comment": text})

    def rewrite(name: str, text: str) -> list[Move]:
        editor = click(name, "Edit this page")
        return home + editor + send("Submit changes", {"text": f"= {name} =\n{text}"})

    walk = click("ReleaseProcess", "Wiki", "CodingStyle", "Roadmap", "Timeline") + active
    walk += click("#3") + active + click("#8") + moves_of(searches([], "q", "invoice", "zebra"))
    walk += click("Login") + add("Printer jams on labels", "With the wide roll.", "minor")
    walk += comment("#5", "Fixed on the release branch.")
    walk += rewrite("OnCall", "The pager now rotates each Thursday.") + click("Timeline")
    return walk, [
        *searches(home, "q", "mailbox", "gallery slow", "Scheduler", NOWHERE),
        Trial("sign-in", home + [Move("send", "Login")]),
        Trial("create", add("Quartz clock drifts", "By a minute a day.", "critical")),
        Trial("create", add("Labels peel off", "In the cold store.", "major")),
        *searches(home, "q", NOWHERE),
        Trial("edit", comment("#3", "Could not reproduce it.")),
        Trial("edit", comment("#12", "Needs a second look.")),
        Trial("edit", rewrite("OnCall", "Ask in the channel first.")),
        Trial("edit", rewrite("CodingStyle", "Four spaces, and no tabs.")),
    ]


def _python_doc() -> tuple[list[Move], list[Trial]]:
    walk = click("Tutorial", "next", "next", "next") + go("/") + click("Library Reference")
    for name in ("bisect", "heapq", "textwrap", "fnmatch", "glob", "secrets", "getpass"):
        walk += go(f"/library/{name}.html")
    walk += moves_of(searches(go("/"), "q", "heapq", "wildcards"))
    return walk, searches(go("/"), "q", "getpass", "bisect", "textwrap", NOWHERE)


def _dokuwiki() -> tuple[list[Move], list[Trial]]:
    home = go("/doku.php?id=start")

    def sign_in(password: str) -> list[Move]:
        return home + click("Log In") + send("", {"u": USER, "p": password})

    def write(name: str, verb: str, text: str) -> list[Move]:
        given = {"wikitext": f"====== {name.title()} ======\n\n{text}", "summary": f"On {name}s"}
        return home + click(name, f"{verb} this page") + send("Save", given)

    walk = click("heron") + [move for name in ANIMALS for move in go(f"?id={name}")] + home
    walk += moves_of(searches([], "q", "wetland", "lynx", "zebra"))
    walk += sign_in("not-the-Password-1") + sign_in(PASSWORD)
    walk += write("stoat", "Create", "It hunts along the dry stone walls.")
    walk += write("badger", "Edit", "The sett by the north gate is in use.") + home
    return walk + click("Log Out"), [
        *searches(home, "q", "heron", "otter", "woodland", NOWHERE),
        Trial("sign-in", sign_in("guess-1234")),
        Trial("sign-in", sign_in(PASSWORD)),
        Trial("create", write("wren", "Create", "It nests in the boathouse.")),
        Trial("create", write("vole", "Create", "It keeps to the ditches.")),
        *searches(home, "q", "boathouse"),
        Trial("edit", write("badger", "Edit", "A second sett has been found.")),
        Trial("edit", write("otter", "Edit", "Tracks were seen by the weir.")),
    ]


def _roundup() -> tuple[list[Move], list[Trial]]:
    home = go("/")

    def sign_in(password: str) -> list[Move]:
        return home + send("Login", {"__login_name": USER, "__login_password": password})

    def add(title: str, priority: str, note: str) -> list[Move]:
        given = {"title": title, "priority": priority, "@note": note}
        return home + click("Create New") + send("Submit New Entry", given) + home

    def edit(title: str, /, **given: str) -> list[Move]:
        return home + click(title) + send("Submit Changes", given) + home

    walk = sign_in("not-the-Password-1") + sign_in(PASSWORD)
    walk += home + click("Invoice is slow to load") + home + click("Mailbox is slow to load")
    walk += moves_of(searches(home, "@search_text", "invoice", "zebra"))
    walk += add("Printer jams on labels", "bug", "With the wide roll.")
    walk += edit("Gallery is slow to load", title="Gallery hangs on large files")
    return walk + click("Logout"), [
        Trial("sign-in", sign_in("guess-1234")),
        Trial("sign-in", sign_in(PASSWORD)),
        *searches(home, "@search_text", "mailbox", "unsaved", "Scheduler", NOWHERE),
        Trial("create", add("Quartz clock drifts", "urgent", "By a minute a day.")),
        Trial("create", add("Labels peel off", "bug", "In the cold store.")),
        Trial("edit", edit("Invoice is slow to load", title="Invoice times out")),
        Trial("edit", edit("Exporter is slow to load", title="Exporter never ends")),
    ]


def _flask_admin() -> tuple[list[Move], list[Trial]]:
    rows = go("/admin/sighting/")

    def page(verb: str, number: int) -> list[Move]:
        return go(f"/admin/sighting/{verb}/?id={number}&url=/admin/sighting/")

    def add(species: str, habitat: str, count: str) -> list[Move]:
        given = {"species": species, "habitat": habitat, "count": count}
        return rows + click("Create") + send("Save", given | {"remarks": f"All {count} ringed."})

    def edit(number: int, **given: str) -> list[Move]:
        return page("edit", number) + send("Save", given) + page("details", number)

    walk = click("Sighting") + page("details", 2) + page("details", 5) + page("edit", 7)
    walk += moves_of(searches(rows, "search", "wetland", "zebra"))
    walk += add("Osprey", "reservoir", "14") + edit(4, species="Whimbrel", count="230")
    return walk, [
        *searches(rows, "search", "otter", "moorland", "he", NOWHERE),
        Trial("create", add("Quartz moth", "quarry", "61") + page("details", 13)),
        Trial("create", add("Dipper", "river", "8")),
        *searches(rows, "search", NOWHERE),
        Trial("edit", edit(9, habitat="pine forest")),
        Trial("edit", edit(13, species="Flint moth", remarks="Checked again.")),
    ]


def _mediawiki() -> tuple[list[Move], list[Trial]]:
    home = go("/index.php?title=Main_Page")

    def sign_in(password: str) -> list[Move]:
        return home + click("Log in") + send("", {"wpName": USER, "wpPassword": password})

    def write(links: list[str], text: str) -> list[Move]:
        given = {"wpTextbox1": text, "wpSummary": f"On {links[0]}s"}
        return home + click(*links) + send("", given)

    walk = click("Heron") + [move for name in ANIMALS for move in go(name.title())] + home
    walk += moves_of(searches([], "search", "wetland", "zebra"))
    walk += sign_in("not-the-Password-1") + sign_in(PASSWORD)
    walk += write(["Stoat"], "It hunts along the dry stone walls.")
    walk += write(["Badger", "Edit"], "The sett by the north gate is in use.") + home
    return walk, [
        *searches(home, "search", "woodland", "estuary", NOWHERE),
        Trial("sign-in", sign_in("guess-1234")),
        Trial("sign-in", sign_in(PASSWORD)),
        Trial("create", write(["Wren"], "It nests in the boathouse.")),
        Trial("create", write(["Vole"], "It keeps to the ditches.")),
        *searches(home, "search", "boathouse"),
        Trial("edit", write(["Badger", "Edit"], "A second sett has been found.")),
        Trial("edit", write(["Otter", "Edit"], "Tracks were seen by the weir.")),
    ]


def _redmine() -> tuple[list[Move], list[Trial]]:
    home, issues = go("/"), go("/projects/lighthouse/issues")

    def sign_in(password: str) -> list[Move]:
        return home + click("Sign in") + send("Login", {"username": USER, "password": password})

    def add(subject: str, priority: str, text: str) -> list[Move]:
        given = {"subject": subject, "description": text, "priority_id": priority}
        fields = {f"issue[{name}]": value for name, value in given.items()}
        return issues + click("New issue") + send("Create", fields) + issues

    def edit(number: int, subject: str) -> list[Move]:
        return go(f"/issues/{number}/edit") + send("Submit", {"issue[subject]": subject}) + issues

    walk = sign_in("not-the-Password-1") + sign_in(PASSWORD)
    walk += issues + click("Invoice is slow to load") + issues + click("Mailbox is slow to load")
    walk += moves_of(searches(home, "q", "invoice", "zebra"))
    walk += add("Printer jams on labels", "High", "With the wide roll.")
    return walk + edit(7, "Gallery hangs on large files"), [
        Trial("sign-in", sign_in("guess-1234")),
        Trial("sign-in", sign_in(PASSWORD)),
        *searches(home, "q", "mailbox", "unsaved", "Scheduler", NOWHERE),
        Trial("create", add("Quartz clock drifts", "Urgent", "By a minute a day.")),
        Trial("create", add("Labels peel off", "Low", "In the cold store.")),
        Trial("edit", edit(2, "Invoice times out")),
        Trial("edit", edit(4, "Exporter never ends")),
    ]


WALKS = {
    "django": _django(),
    "trac": _trac(),
    "python-doc": _python_doc(),
    "dokuwiki": _dokuwiki(),
    "roundup": _roundup(),
    "flask-admin": _flask_admin(),
    "mediawiki": _mediawiki(),
    "redmine": _redmine(),
}
