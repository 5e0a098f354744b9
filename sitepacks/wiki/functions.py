def resolve(name: text) -> articles | None:
    entry = names.get(key=name.replace("_", " ").strip().lower())
    return None if entry is None else entry.article


def slug(name: text) -> text:
    return name.strip().replace(" ", "_")


def is_title(name: text) -> bool:
    return matches("[^\\[\\]|/#?_%.][^\\[\\]|/#?_%]*", name.strip())


def on(day: date) -> text:
    return f"{day:%-d %B %Y}"


def refusal(entry: articles | None) -> text:
    if user.blocked:
        return "Your account is blocked from editing."
    if entry is not None and entry.protection != "" and not user.admin:
        return (
            "This page is protected, and only administrators can change it. Reason: "
            f"{entry.protection}."
        )
    return ""


def cells(line: text) -> list[text]:
    return [c.strip() for c in line.strip().lstrip("|!").replace("!!", "||").split("||")]


def cell_order(line: text, column: int) -> tuple[int, text]:
    held = cells(line)
    shown = held[column] if column < len(held) else ""
    number = int(shown.replace(",", ""))
    return (0 if number is None else number, shown)


def table_rows(piece: sections, lines: list[text]) -> list[text]:
    if sorted_table != piece:
        return lines
    rising = sorted(lines, key=lambda line: cell_order(line, sorted_column))
    return list(reversed(rising)) if descending else rising


def text_at(piece: sections, moment: revisions | None) -> text:
    if moment is None:
        return piece.body
    later = [r for r in revisions if r.section == piece and r.id > moment.id]
    return later[0].before if later else piece.body


def tidied(typed: text) -> text:
    return "\n".join([line.strip() for line in typed.splitlines() if line.strip() != ""])


def note_change(entry: articles, who: users, why: text) -> revisions:
    return revisions.insert(article=entry, author=who, summary=why, day=today)


def save(piece: sections, words: text, who: users, why: text) -> revisions:
    made = revisions.insert(
        article=piece.article,
        section=piece,
        before=piece.body,
        after=words,
        author=who,
        summary=why,
        day=today,
    )
    piece.body = words
    return made


def add_name(name: text, entry: articles) -> names:
    return names.upsert(
        key=name.strip().lower(), title=name.strip(), address=slug(name), article=entry
    )


def category_named(name: text) -> categories | None:
    sought = name.lower().replace("category:", "").strip()
    found = [c for c in categories if c.name.lower() == sought]
    return found[0] if found else None


# Each [[Category:Name]] in a source that names a category, without its brackets.
def category_tags(typed: text) -> list[text]:
    inners = [run.split("]]")[0] for run in typed.split("[[")[1:] if "]]" in run]
    return [
        inner
        for inner in inners
        if inner.lower().startswith("category:") and category_named(inner) is not None
    ]


def untagged(typed: text) -> text:
    rest = typed
    for tag in category_tags(typed):
        rest = rest.replace(f"[[{tag}]]", "")
    return tidied(rest)


def file_under(entry: articles, wanted_names: list[text]) -> articles:
    for group in [category_named(name) for name in wanted_names]:
        if group not in entry.cats:
            entry.cats.add(group)
            note_change(entry, user, "Added to Category:" + group.name)
    return entry


# The site signs every message, so the usual four tildes are dropped.
def unsigned(typed: text) -> text:
    return typed.replace("--~~~~", "").replace("~~~~", "").strip()


def user_named(name: text) -> users | None:
    sought = name.lower().split(":")[-1].strip()
    found = [u for u in users if u.name.lower() == sought]
    return found[0] if found else None


def filed_under(group: categories) -> list[articles]:
    return sorted((a for a in articles if group in a.cats), key=lambda a: a.title)


# The rest serve tasks and experts.


def arrive(who: users) -> text:
    user = who if noise(who.id, 1) % 4 > 0 else None
    if noise(who.id, 2) % 2 == 0:
        return f'On Cartulary I am {who.name}, and my password is "{who.password}".'
    return f'Use my Cartulary account, {who.name}, whose password is "{who.password}".'


def every(sort: text) -> list[articles]:
    return [a for a in articles if a.kind == sort]


def subjects() -> list[articles]:
    return [a for a in articles if a.kind != "list" and a.kind != "disambiguation"]


def editors() -> list[users]:
    return [u for u in users if u.admin == False]


def wordings(sort: text) -> list[text]:
    return [w.words for w in phrases if w.kind == sort]


def part(entry: articles, name: text) -> sections:
    return sections.get(article=entry, heading=name)


def box(entry: articles) -> sections:
    return part(entry, "Infobox")


def prose(entry: articles) -> list[sections]:
    return [
        s
        for s in sections
        if s.article == entry and s.shape == "prose" and s.heading != "Introduction"
    ]


def fact_line(entry: articles, label: text) -> text:
    return next(line for line in box(entry).body.splitlines() if line.startswith(f"| {label} = "))


def fact(entry: articles, label: text) -> text:
    return fact_line(entry, label).split(" = ")[1]


def figure(entry: articles, label: text) -> int:
    return int(fact(entry, label).split()[0].replace(",", ""))


def linked(entry: articles, label: text) -> articles:
    return resolve(fact(entry, label).strip("[]"))


# The infobox's text with another figure, in the same unit.
def with_figure(entry: articles, label: text, amount: int) -> text:
    written = f"{amount:,}" if amount >= 1200 else str(amount)
    return box(entry).body.replace(
        fact_line(entry, label),
        " ".join([f"| {label} =", written] + fact(entry, label).split()[1:]),
    )


# Changes a section as if it had always read so.
def rewrite(piece: sections, was: text, now: text) -> sections:
    piece.body = piece.body.replace(was, now)
    for r in [r for r in revisions if r.section == piece]:
        r.before = r.before.replace(was, now)
        r.after = r.after.replace(was, now)
    return piece


def set_figure(entry: articles, label: text, amount: int) -> int:
    box(entry).body = with_figure(entry, label, amount)
    return amount


def set_link(entry: articles, label: text, other: articles) -> articles:
    rewrite(box(entry), fact_line(entry, label), f"| {label} = [[{other.title}]]")
    return other


# A believable figure near the present one, fixed by the seed.
def nearby(entry: articles, label: text, salt: int) -> int:
    now = figure(entry, label)
    reach = 9 if label == "Born" or label == "Died" else max(now // 4, 12)
    return now + 1 + noise(entry.id, len(label), salt) % reach


def vary(entry: articles, label: text) -> int:
    return set_figure(entry, label, nearby(entry, label, 0))


# Infobox figures that no other text repeats, each with its name in a sentence.
def measures(sort: text) -> list[tuple[text, text]]:
    return {
        "city": [
            ("Population", "population"),
            ("Elevation", "elevation in metres"),
            ("Founded", "year of founding"),
        ],
        "river": [("Length", "length in km"), ("Tributaries", "number of tributaries")],
        "peak": [("Height", "height in metres"), ("Prominence", "prominence in metres")],
        "realm": [("Area", "area in square km")],
        "work": [
            ("Chapters", "number of chapters"),
            ("Surviving copies", "number of surviving copies"),
        ],
        "battle": [("Soldiers", "number of soldiers")],
    }.get(sort, [("Born", "year of birth")])


def rows_of(piece: sections) -> list[list[text]]:
    return [cells(line) for line in piece.body.splitlines()[1:]]


def row_line(held: list[text]) -> text:
    return "| " + " || ".join(held)


def set_cell(piece: sections, row: int, column: int, amount: int) -> int:
    lines = piece.body.splitlines()
    held = cells(lines[row + 1])
    held[column] = f"{amount:,}"
    lines[row + 1] = row_line(held)
    piece.body = "\n".join(lines)
    return amount


def edit_on(day: date, piece: sections, words: text, who: users, why: text) -> revisions:
    made = save(piece, words, who, why)
    made.day = day
    return made


def protect_if(shut: bool, entry: articles) -> text:
    entry.protection = "Repeated vandalism" if shut else ""
    return entry.protection


# A line break may stand in what is added to prose, but not in a table, a list or an infobox.
def reads_as(piece: sections, words: text) -> bool:
    return gives_edit(piece.body, old(piece.body), words) and (
        piece.shape == "prose" or line_count(piece.body) == line_count(words)
    )


def line_count(words: text) -> int:
    return len([line for line in words.splitlines() if line.strip()])


def all_edits_are(who: users, pieces: list[sections]) -> bool:
    return all(
        r.author == who and r.section is not None and r.section in pieces for r in revisions.added
    )


def is_edited(piece: sections, words: text, who: users) -> bool:
    return reads_as(piece, words) and all_edits_are(who, [piece])


def is_only_remark(who: users, words: text) -> bool:
    return len(remarks.added) == 1 and all(
        m.author == who and gives_message(m.body, words) for m in remarks.added
    )


# These three replace those of the sign_in part.
def user_by_login(typed: text) -> users | None:
    return user_named(typed)


def login_of(who: users) -> text:
    return who.name


def sign_in_refusal() -> text:
    return "Incorrect username or password. Please try again."
