"""Members and communities, and who moderates, joins, saves and writes to whom."""

import itertools

from draft import Draft

USERS = range(1, 301)
MODERATORS = range(1, 55)
REGULARS = range(MODERATORS.stop, USERS.stop)


def add_users(board: Draft) -> None:
    rng, words = board.rng, board.words
    for mood, animal in rng.sample(
        list(itertools.product(words["moods"], words["animals"])), len(USERS)
    ):
        board.add(
            "users",
            name=f"{mood}_{animal}",
            password=f"{board.pick('animals').title()}-{rng.randint(1000, 9999)}",
            bio=board.pick("bios"),
            town=board.pick("towns"),
            joined=board.days_ago(200, 2500),
            karma=int(rng.lognormvariate(6.5, 1.1)),
            digest=rng.choice(["Never", "Daily", "Weekly", "Monthly"]),
        )


def add_communities(board: Draft) -> None:
    seats = itertools.cycle(MODERATORS)
    for name, communities in board.words["topics"].items():
        topic = board.add("topics", name=name)
        for slug, (about, *subjects) in communities.items():
            community = board.add(
                "communities",
                slug=slug,
                about=about,
                topic=topic["id"],
                subjects=subjects,
                founded=board.days_ago(2500, 4000),
                members=board.rng.randint(1200, 90000),
            )
            for user in itertools.islice(seats, 3):
                board.add("moderators", community=community["id"], user=user)
    for name, rule in board.words["reasons"].items():
        board.add("reasons", name=name, rule=rule)


def add_bans(board: Draft) -> None:
    for community in board.tables["communities"]:
        for user in board.rng.sample(REGULARS, board.rng.randint(3, 6)):
            board.add(
                "bans",
                community=community["id"],
                user=user,
                reason=board.rng.choice(board.tables["reasons"])["id"],
                days=board.rng.choice([0, 3, 7, 14, 30]),
            )


def add_habits(board: Draft) -> None:
    rng, tables = board.rng, board.tables
    for user in USERS:
        for community in rng.sample(tables["communities"], rng.randint(4, 9)):
            board.add("subscriptions", user=user, community=community["id"])
        for post in rng.sample(tables["posts"], rng.randint(2, 6)):
            board.add("saved_posts", user=user, post=post["id"])
        for subject, body in rng.sample(list(board.words["messages"].items()), rng.randint(4, 8)):
            board.add(
                "messages",
                sender=rng.choice([other for other in USERS if other != user]),
                recipient=user,
                subject=subject,
                body=body,
                sent=board.days_ago(1, 90),
                archived=rng.random() < 0.15,
            )


def add_drafts(board: Draft) -> None:
    for kind, lines in board.words["drafts"].items():
        for line in lines:
            board.add("drafts", kind=kind, words=line)
