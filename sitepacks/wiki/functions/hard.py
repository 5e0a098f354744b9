# What the tasks tagged `hard` plant and test.


def plant_topic(entry: articles, heading: text) -> topics:
    return topics.insert(article=entry, heading=heading)


def plant_remark(debate: topics, who: users, words: text, age: int) -> remarks:
    return remarks.insert(topic=debate, author=who, body=words, day=today - age)


def plant_guide(title: text, paragraphs: list[text]) -> guides:
    others = [
        ("Civility", ["Discuss the edit, and not the editor."]),
        ("Maps", ["Maps are drawn with north at the top."]),
        ("Spelling", ["Follow the spelling of the Gazetteer."]),
        ("Signatures", ["The site signs your messages for you."]),
    ]
    for heading, words in shuffled(sample(others, randint(1, 4)) + [(title, paragraphs)]):
        guides.insert(slug=f"policy-{randint(100, 99999)}", title=heading, paragraphs=words)
    return guides.get(title=title)


def other_editors(besides: users, count: int) -> list[users]:
    return sample([u for u in editors() if u != besides], count)


def edit_figure(
    entry: articles, label: text, amount: int, who: users, why: text, age: int
) -> revisions:
    return edit_on(today - age, box(entry), with_figure(entry, label, amount), who, why)


# Adds a paragraph as if the section had always had it.
def append_to(piece: sections, words: text) -> sections:
    return rewrite(piece, piece.body, piece.body + "\n" + words)


def shelf_of(sort: text, realm: articles) -> categories:
    return category_named(f"{sort} of {realm.title}")
