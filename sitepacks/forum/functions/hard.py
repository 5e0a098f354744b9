# What the tasks tagged `hard` plant and test.


def plant_post(place: communities, writer: users, title: text, body: text, age: int) -> posts:
    return posts.insert(
        community=place,
        author=writer,
        flair=flairs[4],
        title=title,
        body=body,
        posted=today - age,
        score=randint(3, 60),
        heat=randint(1, 50),
    )


def plant_comment(item: posts, writer: users, body: text, age: int) -> comments:
    item.comment_count += 1
    return comments.insert(
        post=item, author=writer, body=body, posted=today - age, score=randint(1, 30)
    )


def plant_answer(above: comments, writer: users, body: text, age: int) -> comments:
    above.reply_count += 1
    made = plant_comment(above.post, writer, body, age)
    made.parent = above
    made.depth = above.depth + 1
    return made


# Two levels down, under another member's reply, so that the thread shows it folded.
def plant_folded(above: comments, between: users, writer: users, body: text, age: int) -> comments:
    aside = choice(
        ["Noted, thanks.", "Are you sure about that?", "Good to hear from you.", "Any news?"]
    )
    return plant_answer(plant_answer(above, between, aside, age), writer, body, age)


# Members of long standing who neither moderate the community nor are banned from it.
def regulars(place: communities, besides: users, count: int) -> list[users]:
    found = sample([u for u in users if u.open_inbox and u.joined < date(2025, 6, 1)], count + 6)
    return [u for u in found if u != besides and is_regular(u, place)][:count]


def first_moderator(place: communities) -> users:
    return moderators.get(community=place).user


def plant_letter(writer: users, reader: users, subject: text, body: text, age: int) -> messages:
    return messages.insert(
        sender=writer, recipient=reader, subject=subject, body=body, sent=today - age
    )


def empty_inbox(who: users) -> None:
    for letter in [m for m in messages if m.recipient == who]:
        messages.delete(letter)
