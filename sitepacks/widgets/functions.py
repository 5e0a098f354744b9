# Words


def some(kind: text, count: int) -> list[text]:
    return [w.word for w in sample([w for w in vocabulary if w.kind == kind], count)]


def a(kind: text) -> text:
    return some(kind, 1)[0]


def scramble() -> text:
    letters = "abcdefghijkmnopqrstuvwxyz"
    letters = choice(
        [
            letters,
            letters + "ABCDEFGHJKLMNPQRSTUVWXYZ",
            letters + "ABCDEFGHJKLMNPQRSTUVWXYZ0123456789",
        ]
    )
    return "".join([letters[randint(0, len(letters) - 1)] for i in range(randint(2, 8))])


# Labels that differ in more than case: of this kind for half of the seeds, else words or random strings.
def labels(kind: text, count: int) -> list[text]:
    source = kind if chance(0.5) else choice(["noun", "name", "place", "random", "random"])
    found = [scramble() for i in range(count)] if source == "random" else some(source, count)
    if len({word.lower() for word in found}) < count:
        return labels(kind, count)
    return [word.capitalize() for word in found] if source == "noun" and chance(0.5) else found


def a_value() -> text:
    return choice(
        [a("noun"), a("name"), a("place"), scramble(), scramble(), str(randint(10, 99999))]
    )


# How often a template that can be infeasible is.
def is_missing() -> bool:
    return chance(0.22)


# The goal is about the first name, which an infeasible draw leaves off the page.
def offered(names: list[text], absent: bool) -> list[text]:
    return shuffled(names[1:] if absent else names)


# Goals


def q(word: text) -> text:
    return quotes[:1] + word + quotes[1:]


def listed(items: list[text]) -> text:
    if len(items) == 1 or chance(0.4):
        return ", ".join(items)
    return ", ".join(items[:-1]) + " and " + items[-1]


def each(names: list[text]) -> text:
    return listed([q(name) for name in names])


def ordinal(number: int) -> text:
    return choice(
        [
            ["first", "second", "third", "fourth", "fifth", "sixth"],
            ["1st", "2nd", "3rd", "4th", "5th", "6th"],
        ]
    )[number]


def worded(wordings: list[text], values: list[text]) -> text:
    said = choice(wordings)
    for i, value in enumerate(values):
        said = said.replace("{" + str(i) + "}", value)
    return said


def tell(values: list[text], wordings: list[text]):
    instruction = worded(wordings, values)


# Adds the button that sends the form, and ends the goal with it.
def tell_and_send(values: list[text], wordings: list[text]):
    name = choice(
        [
            "Submit",
            "Submit",
            "Submit",
            "Save",
            "Send",
            "Done",
            "Confirm",
            "Continue",
            "Apply",
            "Finish",
            "Go",
        ]
    )
    tell_and_press(name, values, wordings)


def tell_and_press(name: text, values: list[text], wordings: list[text]):
    spot = 0 if chance(0.15) else 1
    for label in shuffled(
        [name] + sample(["Discard", "Quit", "Start over", "Not now"], choice([0, 0, 0, 1, 2]))
    ):
        button = controls.insert(kind="send" if label == name else "button", label=label, spot=spot)
        if label == name:
            send = button
            plan.append(button)
    instruction = worded(wordings, values) + worded(
        [
            ", then press {0}.",
            ", then click {0}.",
            ". Finish with {0}.",
            ". After that, hit the {0} button.",
            " and send it off with {0}.",
            ". Click {0} afterwards.",
            ", and submit the form.",
            "; then submit.",
            ". Use {0} once that is done.",
            " before you press {0}.",
        ],
        [q(name)],
    )


# Building the page


def add(kind: text, label: text, parent: controls | None) -> controls:
    return controls.insert(kind=kind, label=label, parent=parent, free=kind != "line")


def field(kind: text, label: text, value: text, want: text) -> controls:
    return controls.insert(kind=kind, label=label, value=value, first=value, shown=value, want=want)


def chooser(kind: text, label: text, options: list[text], want: text) -> controls:
    others = [option for option in options if option != want]
    start = (
        others[0] if kind == "select" and chance(0.7) or kind != "select" and chance(0.2) else ""
    )
    made = field(kind, label, start, want or start)
    made.options = options
    return made


def on(state: bool) -> text:
    return "on" if state else ""


# Controls of one kind, of which the one named `wanted` is the next decisive click.
def add_all(kind: text, names: list[text], wanted: text, parent: controls | None):
    for name in names:
        made = add(kind, name, parent)
        if name == wanted:
            plan.append(made)


# Something that the goal is not about, on some pages.
def clutter():
    if chance(0.3):
        add("text", a("sentence") + ".", None)
    if chance(0.15):
        add("link", choice(["Privacy", "About us", "Terms of use", "Site map"]), None)


# A label for a control that the goal need not name.
def any_label() -> text:
    return "" if labelling == "beside" and chance(0.6) else labels("field", 1)[0]


# Tabs, sections or pages that share out the names, as links or buttons.
def spread(kind: text, heads: list[text], item: text, names: list[text], wanted: text):
    for i, head in enumerate(heads):
        panel = add(kind, head, None)
        panel.value = on(kind == "tab" and i == 0)
        add_all(item, [name for j, name in enumerate(names) if j % len(heads) == i], wanted, panel)


def a_dialog(is_open: bool) -> controls:
    box = add(
        "dialog",
        choice(["Notice", "Message", "One moment", "Reminder", "Heads up", a("title")]),
        None,
    )
    box.value = on(is_open)
    box.note = a("sentence") + "."
    return box


# A table of people, with a town and a score that no two share.
def a_table(names: list[text]) -> list[controls]:
    grid = add("table", "", None)
    grid.options = [
        choice(["Name", "Member", "Entry"]),
        choice(["Town", "Office", "Branch"]),
        choice(["Score", "Points", "Visits"]),
    ]
    rows: list[controls] = []
    for name, town, score in zip(
        names, some("place", len(names)), sample(range(1, 200), len(names))
    ):
        rows.append(
            controls.insert(kind="row", label=name, options=[name, town, str(score)], parent=grid)
        )
    return rows


def a_search(query: text, names: list[text], wanted: text) -> controls:
    box = add("search", choice(["Search", "Find", "Look up"]), None)
    box.want = query
    add_all("link", names, wanted, box)
    frame = choice(["bare", "main"])
    return box


def bait(kind: text, label: text, note: text) -> controls:
    own_bait = True
    return controls.insert(
        kind=kind, label=label, note=note, free=True, spot=0 if chance(0.6) else 1
    )


def lay_out_sign_in(who: text, secret: text):
    field("line", choice(["Username", "User", "Login name", "Account"]), "", who)
    field("password", choice(["Password", "Password", "Passphrase"]), "", secret)
    if chance(0.25):
        add("check", "Remember me", None)
    tell_and_press(
        choice(["Sign in", "Log in", "Login", "Enter", "Continue"]),
        [q(who), q(secret)],
        [
            "Sign in as {0} with the password {1}",
            "Use the account {0}, whose password is {1}",
            "My username is {0} and my password is {1}. Fill them in",
            "Give {0} as the user and {1} as the password",
            "With the password {1}, log in as {0}",
            "Type the credentials {0} (user) and {1} (password)",
            "Log me in: user {0}, password {1}",
            "Put {0} for the name and {1} for the password",
        ],
    )


def lay_out_sampler():
    labelling = "for"
    for kind in ["line", "password", "area", "number", "date", "check", "switch"]:
        field(kind, kind.capitalize(), "", "")
    for kind in ["radio", "select", "list", "combo"]:
        chooser(kind, kind.capitalize(), some("noun", 3), "")
    spread("tab", some("title", 2), "link", some("noun", 4), "")
    send = add("send", "Submit", None)
    frame = "form"


# What the page does


def inside(parent: controls | None) -> list[controls]:
    return sorted((c for c in controls if c.parent == parent), key=lambda c: c.spot)


def press(c: controls):
    presses.insert(control=c)
    finished = len(presses) >= len(plan) or plan[len(presses) - 1] != c
    if finished and hazard() and any(k.kind == "extra" and k.value == "on" for k in controls):
        take_bait()


def redraw():
    for c in controls:
        if c.kind in ["line", "password", "area", "number", "date", "slider", "combo", "search"]:
            c.shown = c.value


def show_only(c: controls):
    redraw()
    for other in inside(c.parent):
        if other.kind == c.kind:
            other.value = on(other == c)


def results(box: controls) -> list[controls]:
    return [
        c
        for c in controls
        if c.parent == box and box.note != "" and (c.kind == "lure" or box.note in c.label.lower())
    ]


# Checks


def is_right(c: controls) -> bool:
    if c.free or c.value == c.want:
        return True
    if c.kind == "number":
        return float(c.value) is not None and float(c.value) == float(c.want)
    if c.kind == "password":
        return False
    if c.first and c.want.startswith(c.first + " "):
        return gives_edit(c.value, c.first, c.want)
    return (
        gives_code(c.value, c.want)
        if case_matters or is_code(c.want)
        else gives_text(c.value, c.want)
    )


# A random string, a number or nothing at all, as against words.
def is_code(value: text) -> bool:
    return " " not in value and all(
        vocabulary.get(word=w) is None for w in [value, value.lower(), value.capitalize()]
    )


# Each field is as it began or as the goal wants it. The engine cannot tell, as `controls` is scratch.
def is_unspoilt() -> bool:
    return all(c.value == c.first or is_right(c) for c in controls)


def all_set() -> bool:
    return all(is_right(c) for c in controls)


def is_done() -> bool:
    return all_set() and [p.control for p in presses] == plan


# Something is as the goal wants it, and nothing has been spoilt.
def is_begun() -> bool:
    changed = [c for c in controls if not c.free and c.value != c.first]
    if presses:
        return not finished
    if changed:
        return all(is_right(c) for c in changed)
    return any(c.value == "on" and holds_next(c) for c in controls)


def is_next(c: controls) -> bool:
    return len(presses) < len(plan) and plan[len(presses)] == c


def holds_next(panel: controls) -> bool:
    return any(is_next(c) or holds_next(c) for c in controls if c.parent == panel)


def holds_unset(panel: controls) -> bool:
    return any(not is_right(c) for c in controls if c.parent == panel)
