# What the tasks tagged `hard` plant and test.


# Contacts with an address, no two of whom share a first name.
def some_people(count: int) -> list[contacts]:
    found: list[contacts] = []
    for who in sample([c for c in contacts if c.address != ""], count * 3):
        if all(c.name.split()[0] != who.name.split()[0] for c in found):
            found.append(who)
    return found[:count]


def first_name(who: contacts) -> text:
    return who.name.split()[0]


def follow_up(letter: messages, who: contacts, words: text, age: int) -> messages:
    body = "\n".join(["Hi Noor,", phrase("opener"), words, first_name(who)])
    return plant_reply(letter.thread, who.name, who.address, body, today - age)


def plant_sent(item: threads, to: text, body: text, age: int) -> messages:
    item.answered = True
    stamp = max(item.stamp + 7, minutes_to(today - age) + 700)
    return append_message(item, owner().name, owner().address, to, body, stamp)


def put_away(letter: messages, folder: text) -> messages:
    letter.thread.folder = folder
    unread.discard(letter.thread)
    return letter


# Mail of no consequence that a search for the town also finds.
def plant_town_news(town: text) -> None:
    for topic in sample(["market days", "road works", "bus times", "library hours"], randint(1, 4)):
        put_away(
            plant_message(
                "Borough News",
                "news@borough.example",
                f"New {topic}",
                f"There are changes to the {topic} in {town} this spring.",
                today - randint(1, 75),
            ),
            "archive",
        )


def short_date(day: date) -> text:
    return f"{day:%B %-d}"
