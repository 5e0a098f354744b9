"""Guests, with their reservations, messages and saved lists, and what guests wrote afterwards."""

import datetime

from draft import TODAY, Draft, Row
from picks import chance, rows_where, some_day
from travellers import add_customers, digits, word_pairs

GUESTS = 160


def add_guests(draft: Draft) -> None:
    add_customers(draft, GUESTS)
    rng = draft.rng
    for user in draft.tables["users"]:
        user |= {"plus": chance(draft, 0.3), "renews": some_day(draft, 3, 28)}
        # One stay a town, so that "my stay in" names one reservation.
        for count, town in enumerate(rng.sample(draft.tables["towns"], rng.randint(5, 8))):
            place = rng.choice(rows_where(draft, "properties", town=town["id"]))
            arrival = some_day(draft, 8, 80) if count % 3 == 0 else some_day(draft, -400, -12)
            add_reservation(draft, user, place, arrival)
        for name in rng.sample(draft.words["list_names"], 2):
            shortlist = draft.add("shortlists", user=user["id"], name=name)
            for place in rng.sample(draft.tables["properties"], rng.randint(4, 7)):
                draft.add("saves", shortlist=shortlist["id"], property=place["id"])


def add_reservation(draft: Draft, user: Row, place: Row, arrival: datetime.date) -> None:
    rng = draft.rng
    room = rng.choice(rows_where(draft, "rooms", property=place["id"]))
    reservation = draft.add(
        "reservations",
        number=f"{digits(draft, 3)}-{4000 + len(draft.tables['reservations'])}",
        user=user["id"],
        room=room["id"],
        checkin=arrival,
        checkout=arrival + datetime.timedelta(rng.randint(2, 6)),
        adults=rng.randint(1, room["sleeps"]),
        nightly=room["rate"] + rng.randint(0, 24),
        flexible=chance(draft, 0.6),
        breakfast=chance(draft, 0.3),
        guest=f"{user['first']} {user['last']}",
        card=rng.choice(rows_where(draft, "cards", user=user["id"]))["id"],
    )
    sent = min(arrival, TODAY) - datetime.timedelta(rng.randint(6, 20))
    question, answer = draft.pick("exchanges")
    for days, body in enumerate([draft.pick("welcomes"), question, answer]):
        draft.add(
            "messages",
            reservation=reservation["id"],
            from_host=days != 1,
            body=body,
            sent=sent + datetime.timedelta(days),
        )


def add_reviews(draft: Draft) -> None:
    """No two reviews of a place share an author or a day."""
    rng = draft.rng
    for place in draft.tables["properties"]:
        count = rng.randint(7, 19)
        authors = rng.sample(draft.words["first_names"], count)
        remarks = word_pairs(draft, "praise", "gripes", count)
        ages = sorted(rng.sample(range(3, 600), count))
        for author, (liked, disliked), age in zip(authors, remarks, ages, strict=True):
            mark = max(3, min(10, round(rng.gauss(place["score"] / 10, 1.2))))
            draft.add(
                "reviews",
                property=place["id"],
                author=author,
                party=draft.pick("parties"),
                mark=mark,
                liked=liked,
                disliked=disliked if mark < 9 else "",
                posted=TODAY - datetime.timedelta(age),
            )
