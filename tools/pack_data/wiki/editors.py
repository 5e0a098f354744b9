"""The people who write the encyclopedia, their edits and their discussions."""

from itertools import product

from draft import Draft, Row
from picks import chance, rows_where, some_day

EDITORS, ADMINISTRATORS = 120, 6


def add_editors(draft: Draft) -> None:
    handles = list(product(draft.words["handle_starts"], draft.words["handle_ends"]))
    for index, handle in enumerate(draft.rng.sample(handles, EDITORS)):
        draft.add(
            "users",
            name="".join(handle),
            password=f"{draft.pick('rock')}{draft.rng.randint(1000, 9999)}",
            about=draft.pick("user_pages"),
            joined=some_day(draft, -3000, -1000),
            admin=index < ADMINISTRATORS,
        )


def add_histories(draft: Draft) -> None:
    edits = [edit for article in draft.tables["articles"] for edit in history(draft, article)]
    for edit in sorted(edits, key=lambda edit: edit["day"]):
        draft.add("revisions", **edit)


def history(draft: Draft, article: Row) -> list[Row]:
    """Edits that end in the article's present text, oldest first."""
    rng = draft.rng
    prose = rows_where(draft, "sections", article=article["id"], shape="prose")
    edits: list[Row] = [
        {"section": None, "before": "", "after": "", "summary": "Created the article"}
    ]
    for section in rng.sample(prose, min(len(prose), rng.randint(3, 5))):
        edits += changes(draft, section)
    regulars = rng.sample(draft.tables["users"], 4)
    days = sorted(some_day(draft, -900, -15) for _ in edits)
    for edit, day in zip(edits, days, strict=True):
        author = rng.choice(draft.tables["users"] if edit["summary"] == "" else regulars)
        minor = edit["summary"] in draft.words["small_summaries"]
        edit |= {"article": article["id"], "author": author["id"], "day": day, "minor": minor}
    return edits


def changes(draft: Draft, section: Row) -> list[Row]:
    body = section["body"]
    shorter = body[: max(body.rfind(". "), body.rfind(".\n")) + 1]
    if chance(draft, 0.15):
        spoilt = f"{body} {draft.rng.choice(draft.words['phrases']['nonsense'])}"
        steps = [(body, spoilt, ""), (spoilt, body, "Reverted vandalism")]
    elif shorter and chance(draft, 0.7):
        steps = [(shorter, body, draft.pick("summaries"))]
    elif " the " in body:
        steps = [(body.replace(" the ", " teh ", 1), body, draft.pick("small_summaries"))]
    else:
        steps = []
    return [
        {"section": section["id"], "before": before, "after": after, "summary": summary}
        for before, after, summary in steps
    ]


def add_talk(draft: Draft) -> None:
    rng, users = draft.rng, draft.tables["users"]
    for article in draft.tables["articles"]:
        for talk in rng.sample(draft.words["discussions"], rng.choice([0, 1, 2, 2, 3])):
            add_topic(draft, talk, article=article["id"], member=None)
    for user in users:
        add_topic(draft, draft.pick("greetings"), article=None, member=user["id"])


def add_topic(draft: Draft, talk: list[str], article: int | None, member: int | None) -> None:
    topic = draft.add("topics", article=article, member=member, heading=talk[0])
    days = sorted(some_day(draft, -400, -20) for _ in talk[1:])
    speakers = draft.rng.sample([u for u in draft.tables["users"] if u["id"] != member], len(days))
    for body, day, speaker in zip(talk[1:], days, speakers, strict=True):
        draft.add("remarks", topic=topic["id"], author=speaker["id"], body=body, day=day)
