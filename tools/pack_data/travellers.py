"""What the generators of the two travel packs share: customers, their cards and help articles."""

import itertools
from pathlib import Path

from draft import Draft
from ruamel.yaml import YAML


def word_pairs(draft: Draft, first: str, second: str, count: int) -> list[tuple[str, str]]:
    """Different pairs of words, one from each list."""
    return draft.rng.sample(list(itertools.product(draft.words[first], draft.words[second])), count)


def digits(draft: Draft, count: int) -> str:
    return "".join(draft.rng.choices("0123456789", k=count))


def add_customers(draft: Draft, count: int) -> None:
    """Users, each with two or three cards whose endings differ."""
    rng = draft.rng
    draft.words |= YAML(typ="safe").load(Path(__file__).with_suffix(".yaml"))
    for first, last in word_pairs(draft, "first_names", "last_names", count):
        user = draft.add(
            "users",
            first=first,
            last=last,
            email=f"{first}.{last}@{draft.pick('mail_hosts')}".lower(),
            password=f"{draft.pick('password_words')}-{digits(draft, 4)}",
            phone=f"{rng.randint(201, 989)}-555-01{digits(draft, 2)}",
        )
        for ending in rng.sample(range(1000, 10000), rng.randint(2, 3)):
            draft.add(
                "cards",
                user=user["id"],
                network=draft.pick("card_networks"),
                number=f"9{digits(draft, 11)}{ending}",
                ending=str(ending),
                expiry=f"{rng.randint(1, 12):02d}/{rng.randint(27, 31)}",
                code=str(rng.randint(100, 999)),
            )


def add_articles(draft: Draft) -> None:
    for topic, articles in draft.words["articles"].items():
        for title, paragraphs in articles.items():
            slug = title.lower().replace(" ", "-")
            draft.add("articles", slug=slug, topic=topic, title=title, paragraphs=paragraphs)
