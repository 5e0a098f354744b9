"""Posts, with their polls, comment trees and reports."""

import datetime
import itertools

from draft import TODAY, Draft, Row

from forum.members import REGULARS, USERS

POSTS_A_COMMUNITY = 44
DEEPEST = 4


def add_threads(board: Draft) -> None:
    """Posts are numbered oldest first, which is what the site's New order relies on."""
    rng = board.rng
    flairs = {name: board.add("flairs", name=name)["id"] for name in board.words["posts"]}
    shapes = [(flair, title) for flair, kind in board.words["posts"].items() for title in kind[1:]]
    plans = [
        (board.days_ago(0, 150), community["id"], subject, flair, title)
        for community in board.tables["communities"]
        for subject, (flair, title) in rng.sample(
            list(itertools.product(community["subjects"], shapes)), POSTS_A_COMMUNITY
        )
    ]
    # Each member posts mostly in one community, as people do.
    homes = len(board.tables["communities"])
    for posted, community, subject, flair, title in sorted(plans):
        score = int(rng.lognormvariate(3.8, 1.0))
        post = board.add(
            "posts",
            community=community,
            author=rng.choice(USERS[community - 1 :: homes] if rng.random() < 0.6 else USERS),
            flair=flairs[flair],
            title=title.format(subject),
            body=f"{rng.choice(board.words['posts'][flair][0])} {board.pick('closings')}",
            link=f"https://snaps.example/a/{rng.randint(1000, 9999)}" * (flair == "Showcase"),
            posted=posted,
            score=score,
            heat=1000 * score // ((TODAY - posted).days + 2),
            comment_count=rng.randint(2, 10),
            is_poll=title.startswith("Poll"),
            locked=rng.random() < 0.03,
            pinned=False,
        )
        add_comments(board, post, subject)
        for label in board.words["polls"].get(title, []):
            board.add("options", post=post["id"], label=label, votes=rng.randint(3, 160))
    guides = [post for post in board.tables["posts"] if post["flair"] == flairs["Guide"]]
    for newest in {post["community"]: post for post in guides}.values():
        newest["pinned"] = True


def add_comments(board: Draft, post: Row, subject: str) -> None:
    """No member comments twice in a thread, so a goal can name a comment by its author."""
    rng, count = board.rng, post["comment_count"]
    openers, replies = (rng.sample(board.words[kind], count) for kind in ("comments", "replies"))
    thread: list[Row] = []
    for author in rng.sample(USERS, count):
        shallow = [comment for comment in thread[-3:] if comment["depth"] < DEEPEST]
        parent = rng.choice(shallow) if shallow and rng.random() < 0.62 else None
        later = (parent or post)["posted"] + datetime.timedelta(rng.randint(0, 1))
        if parent:
            parent["reply_count"] += 1
        comment = board.add(
            "comments",
            post=post["id"],
            parent=parent and parent["id"],
            depth=parent["depth"] + 1 if parent else 0,
            author=author,
            body=(replies if parent else openers).pop().format(subject),
            posted=min(max(later, thread[-1]["posted"]) if thread else later, TODAY),
            score=int(rng.lognormvariate(2.2, 0.9)) - 2,
            reply_count=0,
        )
        thread.append(comment)


def add_reports(board: Draft) -> None:
    """Each report is about a thread of its own. Half of the reported comments deserve it."""
    rng, tables = board.rng, board.tables
    last_comment = {comment["post"]: comment for comment in tables["comments"]}
    for community in tables["communities"]:
        posts = [p for p in tables["posts"] if p["community"] == community["id"]]
        for post in rng.sample([p for p in posts if not p["pinned"]], rng.randint(5, 8)):
            comment = last_comment[post["id"]] if rng.random() < 0.6 else None
            if comment and rng.random() < 0.5:
                comment |= {"body": board.pick("nuisances"), "score": -rng.randint(2, 12)}
            board.add(
                "reports",
                community=community["id"],
                post=post["id"],
                comment=comment and comment["id"],
                reporter=rng.choice(REGULARS),
                reason=rng.choice(tables["reasons"])["id"],
            )
