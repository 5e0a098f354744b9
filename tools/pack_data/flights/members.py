"""Club members, the people whom they travel with, their bookings and their miles."""

import datetime
from collections import defaultdict

from draft import TODAY, Draft, Row
from picks import some_day
from travellers import add_customers, digits

MEMBERS = 150
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


def add_members(draft: Draft) -> None:
    add_customers(draft, MEMBERS)
    rng, tables = draft.rng, draft.tables
    timetable: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for service in tables["services"]:
        route = tables["routes"][service["route"] - 1]
        timetable[route["origin"], route["destination"]].append(service)
    for user in tables["users"]:
        user |= {"home": rng.choice(tables["airports"])["id"], "member": digits(draft, 9)}
        people = add_travellers(draft, user)
        routes = rng.sample(tables["routes"], 40)
        # One trip a city, so that "my trip to" names one booking.
        cities = {airport["id"]: airport["city"] for airport in tables["airports"]}
        trips = list({cities[route["destination"]]: route for route in routes}.values())
        for count, route in enumerate(trips[: rng.randint(4, 7)]):
            day = some_day(draft, 6, 75) if count % 2 == 0 else some_day(draft, -85, -15)
            ends = route["origin"], route["destination"]
            flights = [(timetable[ends], day)]
            if rng.random() < 0.5:
                flights.append(
                    (timetable[ends[::-1]], day + datetime.timedelta(rng.randint(4, 12)))
                )
            add_booking(draft, user, people[: rng.choice([1, 1, 2, 2, 3])], flights)
        for day in sorted(some_day(draft, -240, -1) for _ in range(rng.randint(22, 38))):
            kind, source = draft.pick("earnings")
            miles = rng.randrange(60, 1500, 5) * (-2 if kind == "Spent" else 1)
            draft.add("activity", user=user["id"], day=day, kind=kind, source=source, miles=miles)
        for route in routes[-rng.randint(1, 3) :]:
            draft.add("alerts", user=user["id"], route=route["id"], below=route["base"] * 10 + 20)


def add_travellers(draft: Draft, user: Row) -> list[Row]:
    others = [name for name in draft.words["first_names"] if name != user["first"]]
    return [
        draft.add(
            "travellers",
            user=user["id"],
            first=first,
            last=user["last"] if place < 2 else draft.pick("last_names"),
            born=some_day(draft, -25000, -7500),
            is_owner=place == 0,
        )
        for place, first in enumerate([user["first"], *draft.rng.sample(others, 3)])
    ]


def add_booking(
    draft: Draft, user: Row, people: list[Row], flights: list[tuple[list[Row], datetime.date]]
) -> None:
    rng = draft.rng
    booking = draft.add(
        "bookings",
        reference="".join(rng.choices(LETTERS, k=3)) + f"{len(draft.tables['bookings']):03d}",
        user=user["id"],
        email=user["email"],
        phone=user["phone"],
        fare=rng.randint(1, 3),
        card=rng.choice([c["id"] for c in draft.tables["cards"] if c["user"] == user["id"]]),
        booked=min(TODAY, flights[0][1]) - datetime.timedelta(rng.randint(3, 50)),
        covered=rng.random() < 0.2,
    )["id"]
    passengers = [
        draft.add("passengers", booking=booking, first=p["first"], last=p["last"], born=p["born"])
        for p in people
    ]
    for position, (services, day) in enumerate(flights):
        service = rng.choice([s for s in services if day.weekday() in s["weekdays"]])
        base = draft.tables["routes"][service["route"] - 1]["base"]
        leg = draft.add(
            "legs",
            booking=booking,
            homeward=position == 1,
            service=service["id"],
            day=day,
            price=base * 10 + rng.randint(10, 110),
            bags=rng.choice([0, 0, 0, 1]),
            delay=rng.choice([0, 0, 0, 10, 25, 45]) if day < TODAY else 0,
        )
        for passenger in passengers:
            draft.add("tickets", leg=leg["id"], passenger=passenger["id"], checked_in=day < TODAY)
