"""Towns, their places to stay, and the rooms of each."""

from draft import Draft, Row
from picks import chance
from travellers import word_pairs

PER_TOWN = 32


def add_places(draft: Draft) -> None:
    towns = draft.words["towns"]
    names = iter(word_pairs(draft, "name_starts", "name_ends", PER_TOWN * len(towns)))
    kinds = list(draft.words["kinds"])
    for name, (blurb, *districts) in towns.items():
        slug = name.lower().replace(" ", "-")
        town = draft.add("towns", name=name, slug=slug, blurb=blurb, tax=draft.rng.randint(4, 14))
        distances = draft.rng.sample(range(1, 70), PER_TOWN)
        for place, distance in enumerate(distances):
            kind = kinds[place % len(kinds)]
            district = districts[distance * len(districts) // 70]
            row = add_property(draft, " ".join(next(names)), kind, district)
            row |= {"town": town["id"], "distance": distance, "sponsored": place % 11 == 7}
            add_rooms(draft, row)


def add_property(draft: Draft, name: str, kind: str, district: str) -> Row:
    rng, style = draft.rng, draft.words["kinds"][kind]
    amenities = [item for item, share in draft.words["amenities"].items() if chance(draft, share)]
    opening = rng.choice(style["openings"]).format(district=district)
    return draft.add(
        "properties",
        name=f"{name} {rng.choice(style['suffixes'])}",
        kind=kind,
        district=district,
        street=f"{rng.randint(2, 180)} {draft.pick('streets')}",
        about=f"{opening} {draft.pick('features')} {draft.pick('surroundings')}",
        amenities=amenities,
        fee=rng.choice([0, 0, 15, 25, 40, 60, 85, 110]),
        breakfast=rng.randint(8, 24),
        pet_fee=rng.randint(8, 30),
        parking=rng.randint(6, 28),
        opens=rng.randint(14, 17),
        closes=rng.randint(10, 12),
        score=rng.randint(62, 95),
    )


def add_rooms(draft: Draft, place: Row) -> None:
    """From the cheapest to the dearest, which the pack relies on."""
    rng, style = draft.rng, draft.words["kinds"][place["kind"]]
    rate = style["rate"] + rng.randint(0, 60) + place["score"] // 3 - place["fee"] // 5
    for index in sorted(rng.sample(range(len(style["rooms"])), rng.randint(3, 4))):
        name, sleeps, beds = style["rooms"][index]
        size = 12 + index * 7 + rng.randint(0, 6)
        draft.add(
            "rooms", property=place["id"], name=name, sleeps=sleeps, beds=beds, size=size, rate=rate
        )
        rate += rng.randint(12, 45)
