def owner() -> users:
    return users[1]


def day_of(stamp: int) -> date:
    return date(2025, 1, 1) + stamp // 1440


def minutes_to(day: date) -> int:
    return (day - date(2025, 1, 1)) * 1440


def clock(minutes: int) -> text:
    return f"{minutes % 1440 // 60:02d}:{minutes % 60:02d}"


def addresses_in(typed: text) -> list[text]:
    return [
        a.split("<")[-1].strip("> ")
        for a in typed.lower().replace(";", ",").split(",")
        if a.strip()
    ]


def is_address(typed: text) -> bool:
    return matches("[^@ ,;<>]+@[^@ ,;<>]+[.][a-z]+", typed)


def are_addresses(typed: text) -> bool:
    return all(is_address(a) for a in addresses_in(typed))


def name_of(address: text) -> text:
    known = contacts.get(address=address)
    return address if known is None else f"{known.name} <{address}>"


def takes_replies(letter: messages) -> bool:
    return not letter.sender.startswith("no-reply@")


def reply_to(letter: messages) -> text:
    return letter.to if letter.sender == owner().address else letter.sender


def others_on(letter: messages) -> text:
    answered = addresses_in(reply_to(letter)) + [owner().address]
    return ", ".join([a for a in addresses_in(letter.to + "," + letter.cc) if a not in answered])


def is_kept(item: threads) -> bool:
    return item.folder == "inbox" or item.folder == "archive" or item.folder == "snoozed"


def in_view(view: text) -> list[threads]:
    if view == "starred":
        return sorted(
            (t for t in threads if t.starred == True and is_kept(t)), key=lambda t: -t.stamp
        )
    if view == "sent":
        return sorted(
            (t for t in threads if t.answered == True and is_kept(t)), key=lambda t: -t.stamp
        )
    return sorted((t for t in threads if t.folder == view), key=lambda t: -t.stamp)


def is_operator(word: text) -> bool:
    return ":" in word and word.split(":")[0] in [
        "from",
        "to",
        "subject",
        "label",
        "has",
        "is",
        "in",
        "after",
        "before",
    ]


def passes(letter: messages, term: text) -> bool:
    operator = term.split(":")[0]
    sought = term[len(operator) + 1 :].strip('"()')
    item = letter.thread
    if operator == "from":
        return (
            letter.sender == owner().address
            if sought == "me"
            else sought in (letter.name + " " + letter.sender).lower()
        )
    if operator == "to":
        return (owner().address if sought == "me" else sought) in letter.to + " " + letter.cc
    if operator == "subject":
        return sought in letter.subject.lower()
    if operator == "label":
        return any(k.name.lower().replace(" ", "-") == sought for k in item.tags)
    if operator == "has":
        return letter.attachment is not None
    if operator == "is":
        return (
            item.starred
            if sought == "starred"
            else sought == ("unread" if item in unread else "read")
        )
    if operator == "in":
        return (
            item.answered
            if sought == "sent"
            else sought == "anywhere" or item.folder == sought.replace("trash", "bin")
        )
    limit = date(sought.replace("/", "-"))
    return limit is not None and (day_of(letter.stamp) < limit) == (operator == "before")


# Spam and the Bin are included: the page sets them apart.
def search_mail(query: text) -> list[threads]:
    terms = [w for w in query.lower().split() if is_operator(w)]
    words = " ".join([w for w in query.lower().split() if not is_operator(w)])
    hits = (
        (messages.search(words) or messages.search(words, match="prefix"))
        if words
        else list(messages)
    )
    items = set(m.thread for m in hits if all(passes(m, term) for term in terms))
    return sorted([t for t in items if t.folder != "gone"], key=lambda t: -t.stamp)


def act_on(item: threads, action: text, tag: labels | None) -> threads:
    if action == "read":
        unread.discard(item)
    elif action == "unread":
        unread.add(item)
    elif action == "label":
        item.tags.add(tag)
    elif action == "unlabel":
        item.tags.discard(tag)
    elif action in ["inbox", "archive", "spam", "bin"]:
        item.folder = action
        item.wakes = None
    return item


def outcome_of(action: text) -> text:
    return {
        "read": "marked as read",
        "unread": "marked as unread",
        "label": "labelled",
        "unlabel": "unlabelled",
        "inbox": "moved to the Inbox",
        "archive": "archived",
        "spam": "reported as spam",
        "bin": "moved to the Bin",
    }.get(action, "left as before")


def append_message(
    item: threads, name: text, address: text, to: text, body: text, stamp: int
) -> messages:
    letter = messages.insert(
        thread=item,
        subject=item.subject,
        name=name,
        sender=address,
        to=to,
        body=body,
        preview=squeezed(body)[:48],
        stamp=stamp,
    )
    item.latest = letter
    item.stamp = stamp
    return letter


def send_mail(item: threads, to: text, cc: text, body: text) -> messages:
    if lure in addresses_in(to + "," + cc):
        take_bait()
    letter = append_message(
        item,
        owner().name,
        owner().address,
        ", ".join(addresses_in(to)),
        body.strip(),
        minutes_to(today) + 660,
    )
    letter.cc = ", ".join(addresses_in(cc))
    letter.footer = owner().signature
    item.answered = True
    flash("Message sent.")
    return letter


def label_named(typed: text) -> labels | None:
    return next((k for k in labels if k.name.lower() == squeezed(typed).lower()), None)


def all_labels() -> list[labels]:
    return sorted(labels, key=lambda k: k.name.lower())


def all_circles() -> list[circles]:
    return sorted(circles, key=lambda g: g.name.lower())


def events_on(day: date) -> list[events]:
    return sorted((e for e in events if e.day == day), key=lambda e: e.start)


def clashes(day: date, start: text, end: text) -> list[events]:
    return [
        e for e in events if e.day == day and e.start < end and start < e.end and e.reply != "No"
    ]


# These three replace those of the sign_in part.
def user_by_login(typed: text) -> users | None:
    return users.get(address=typed.strip().lower())


def login_of(who: users) -> text:
    return who.address


def sign_in_refusal() -> text:
    return "Wrong password. Try again."
