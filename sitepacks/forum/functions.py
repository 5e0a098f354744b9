def rank(p: posts, order: text) -> int:
    if order == "top":
        return -p.score
    if order == "new":
        return -p.id
    return -p.comment_count if order == "busy" else -p.heat


def moderates(who: users | None, place: communities) -> bool:
    return who is not None and moderators.get(community=place, user=who) is not None


def is_banned(who: users | None, place: communities) -> bool:
    return who is not None and bans.get(community=place, user=who) is not None


def has_joined(who: users | None, place: communities) -> bool:
    return who is not None and subscriptions.get(user=who, community=place) is not None


def may_post(who: users, place: communities) -> bool:
    return not is_banned(who, place) and (not place.restricted or moderates(who, place))


def may_message(who: users, other: users) -> bool:
    return other.open_inbox and blocks.get(user=other, blocked=who) is None


def post_vote(who: users | None, item: posts) -> int:
    vote = post_votes.get(user=who, post=item)
    return 0 if vote is None else vote.value


def comment_vote(who: users | None, item: comments) -> int:
    vote = comment_votes.get(user=who, comment=item)
    return 0 if vote is None else vote.value


def vote_on_post(item: posts, value: int) -> int:
    before = post_vote(user, item)
    if before == value:
        post_votes.delete(post_votes.get(user=user, post=item))
    else:
        post_votes.upsert(user=user, post=item, value=value)
    item.score += post_vote(user, item) - before
    return item.score


def vote_on_comment(item: comments, value: int) -> int:
    before = comment_vote(user, item)
    if before == value:
        comment_votes.delete(comment_votes.get(user=user, comment=item))
    else:
        comment_votes.upsert(user=user, comment=item, value=value)
    item.score += comment_vote(user, item) - before
    return item.score


def user_named(typed: text) -> users | None:
    return users.get(name=typed.strip().lower().lstrip("@"))


def take_down(item: posts, remark: comments | None, why: text) -> bool:
    if remark is None:
        item.gone = why
        item.pinned = False
    else:
        remark.gone = why
    for report in [r for r in reports if r.post == item and r.comment == remark]:
        report.is_open = False
    return True


# The rest serve tasks and experts.


def is_regular(who: users, place: communities) -> bool:
    return not moderates(who, place) and not is_banned(who, place)


def is_bystander(who: users, item: posts) -> bool:
    return (
        who != item.author
        and is_regular(who, item.community)
        and comments.get(post=item, author=who) is None
    )


def is_quiet(item: posts) -> bool:
    return (
        not item.pinned
        and not item.locked
        and item.posted < today - 14
        and reports.get(post=item) is None
    )


def is_under(remark: comments, ancestor: comments) -> bool:
    return remark.parent is not None and (
        remark.parent == ancestor or is_under(remark.parent, ancestor)
    )


def best_of(place: communities) -> list[posts]:
    return sorted((p for p in posts if p.community == place), key=lambda p: -p.score)


def is_written(
    made: comments, who: users, item: posts, above: comments | None, asked: text
) -> bool:
    placed = made.post == item and made.parent == above
    return (
        placed
        and made.author == who
        and made.gone == ""
        and made.score == 0
        and gives_message(made.body, asked)
    )


def is_sent(letter: messages, who: users, other: users, asked: text) -> bool:
    return letter.sender == who and letter.recipient == other and gives_message(letter.body, asked)


def is_toured(who: users, item: posts) -> bool:
    saved = saved_posts.get(user=who, post=item) is not None
    return saved and post_vote(who, item) == 1 and has_joined(who, item.community)


def pending(place: communities) -> list[reports]:
    return [r for r in reports if r.community == place and r.is_open]


def is_gone(report: reports) -> bool:
    return (report.post.gone if report.comment is None else report.comment.gone) != ""


def appoint(who: users, place: communities, elsewhere: bool) -> moderators:
    return moderators.insert(
        community=communities[place.id % len(communities) + 1] if elsewhere else place, user=who
    )


def names_of(places: list[communities]) -> text:
    return ", ".join(["c/" + k.slug for k in places[:-1]]) + " and c/" + places[-1].slug


def arrive(who: users) -> text:
    user = who if noise(who.id, 1) % 5 > 0 else None
    if noise(who.id, 2) % 2 == 0:
        return f'I am {who.name} there, with the password "{who.password}".'
    return f'If you have to log in, my username is {who.name} and my password is "{who.password}".'


# It comes with two to five other new messages, so that it may be anywhere among them.
def plant_message(writer: users, reader: users, subject: text, day: date, body: text) -> messages:
    planted = messages.insert(sender=writer, recipient=reader, subject=subject, sent=day, body=body)
    for other in sample([u for u in users if u != writer and u != reader], randint(2, 5)):
        model = messages[randint(1, 1000)]
        messages.insert(
            sender=other,
            recipient=reader,
            subject=model.subject,
            sent=today - randint(0, 12),
            body=model.body,
        )
    return planted


# These three replace those of the sign_in part.
def user_by_login(typed: text) -> users | None:
    return user_named(typed)


def login_of(who: users) -> text:
    return who.name


def sign_in_refusal() -> text:
    return "That username and password do not match."
