"""Airports, the routes between them, and each route's weekly timetable."""

import itertools
import math

from draft import Draft, Row

HUBS = ("ALD", "MVR", "KES")
WEEK = list(range(7))


def add_airports(draft: Draft) -> None:
    rng = draft.rng
    for column, (country, places) in enumerate(draft.words["countries"].items()):
        for code, (city, name, blurb) in places.items():
            draft.add(
                "airports",
                id=code,
                city=city,
                name=name,
                country=country,
                blurb=blurb,
                terminal=rng.choice("123"),
                bag_drop=rng.choice([35, 40, 45, 50, 60]),
                parking=rng.randint(9, 28),
                lounge=draft.pick("lounges") if code in HUBS or rng.random() < 0.5 else "",
                transfer=draft.pick("transfers").format(minutes=rng.randrange(15, 55, 5)),
                east=column % 3 * 450 + rng.randint(0, 380),
                north=column // 3 * 550 + rng.randint(0, 450),
            )


def add_routes(draft: Draft) -> None:
    numbers = itertools.count(101)
    for one, other in itertools.combinations(draft.tables["airports"], 2):
        miles = round(math.dist((one["east"], one["north"]), (other["east"], other["north"])))
        share = 0.6 if one["id"] in HUBS or other["id"] in HUBS else 0.16
        if one["city"] == other["city"] or miles < 140 or draft.rng.random() > share:
            continue
        for origin, destination in ((one, other), (other, one)):
            route = draft.add(
                "routes",
                origin=origin["id"],
                destination=destination["id"],
                miles=miles,
                base=3 + miles // 130,
            )
            add_services(draft, route, numbers)


def add_services(draft: Draft, route: Row, numbers: "itertools.count[int]") -> None:
    """No two flights of a route leave or land together, and all land before midnight."""
    rng = draft.rng
    hubs = [hub for hub in HUBS if hub not in (route["origin"], route["destination"])]
    landings: set[int] = set()
    for slot, departs in enumerate(sorted(rng.sample(range(350, 1110, 25), rng.randint(6, 9)))):
        via = rng.choice(hubs) if rng.random() < 0.45 and departs < 1000 else None
        minutes = 40 + route["miles"] // 50 * 5 + rng.randrange(0, 20, 5)
        minutes += rng.randrange(60, 150, 5) if via else 0
        while departs + minutes in landings:
            minutes += 5
        landings.add(departs + minutes)
        weekdays = WEEK if slot % 3 == 0 else sorted(rng.sample(WEEK, rng.randint(3, 6)))
        draft.add(
            "services",
            number=f"SY{next(numbers)}",
            route=route["id"],
            slot=slot,
            departs=departs,
            arrives=departs + minutes,
            via=via,
            weekdays=weekdays,
            aircraft=draft.pick("aircraft"),
        )
