# For tasks and experts.


def say_day(day: date) -> text:
    style = noise(10) % 3
    return f"{day:%B %-d, %Y}" if style == 0 else f"{day:%-d %B %Y}" if style == 1 else str(day)


def credentials_of(who: users) -> text:
    return f'My Skerry Club login is {who.email}, password "{who.password}".'


def access_of(b: bookings) -> text:
    last = passengers_of(b)[0].last
    if noise(11) % 2 == 0:
        return f"The booking reference is {b.reference} and the last name is {last}."
    return f"It is booked under {last}, reference {b.reference}."


def say_leg(part: legs) -> text:
    return f"flight to {part.service.route.destination.city}"


def arrive_as(who: users) -> users:
    user = who if chance(0.6) else None
    lapsing = user is not None and chance(0.2)
    return who


def plan_trip(s: services, day: date, fare: fares, card: cards, count: int) -> plans:
    people = [t for t in travellers if t.user == card.user][:count]
    return plans.insert(out=s, out_day=day, fare=fare, people=people, card=card)


def say_people(p: plans) -> text:
    return spoken_list([f"{t.first} {t.last} (born {say_day(t.born)})" for t in p.people])


def say_terms(p: plans) -> text:
    bags = counted(p.bags, "extra hold bag") if p.bags else "no extra bags"
    if p.bags and p.back is not None:
        bags += " for the party as a whole, on each flight"
    extras = f"Add {bags}, and {'take' if p.covered else 'decline'} the travel cover."
    if p.bags == 0 and not p.covered:
        extras = "No extra bags and no travel cover."
    contact = (
        f"Keep my account's email as the contact. {credentials_of(p.card.user)}"
        if p.signed_in
        else f"The contact email is {p.card.user.email}."
    )
    return f"{extras} Pay with {card_words(p.card, p.signed_in)}. {contact}"


def outbound_is(p: plans) -> bool:
    return (
        out_flight == p.out
        and out_day == p.out_day
        and basket_fare == p.fare
        and basket_seats == len(p.people)
    )


def flights_are(p: plans) -> bool:
    return outbound_is(p) and back_flight == p.back and back_day == p.back_day


# Whether a flight on a page of results is the next to choose.
def fits_search(
    p: plans, s: services, day: date, homeward: date | None, heads: int, returning: int
) -> bool:
    if returning:
        return outbound_is(p) and s == p.back and day == p.back_day
    return s == p.out and day == p.out_day and homeward == p.back_day and heads == len(p.people)


# How many travellers, from the first, have been entered as planned.
def entered(p: plans) -> int:
    for n, t in enumerate(p.people):
        if n >= len(party) or party[n] != (t.first, t.last, t.born):
            return n
    return len(p.people)


def extras_are(p: plans) -> bool:
    return extras_done and basket_bags == p.bags and basket_cover == p.covered


def booked_as(b: bookings, p: plans) -> bool:
    parts = legs_of(b)
    if (
        b.cancelled
        or b.fees > 0
        or b.fare != p.fare
        or b.card != p.card
        or b.covered != p.covered
        or b.promo != p.promo
    ):
        return False
    if (
        not gives_text(b.email, p.card.user.email)
        or b.phone
        or len(parts) != (1 if p.back is None else 2)
    ):
        return False
    if parts[0].service != p.out or parts[0].day != p.out_day:
        return False
    if p.back is not None and (parts[1].service != p.back or parts[1].day != p.back_day):
        return False
    flying = passengers_of(b)
    return (
        len(flying) == len(p.people)
        and all(
            any(gives_text(name_of(x), f"{t.first} {t.last}") and x.born == t.born for x in flying)
            for t in p.people
        )
        and all(
            x.passport == "" and x.meal == "Standard" and x.assistance == "None" for x in flying
        )
        and all(
            part.bags == p.bags and all(t.seat == "" and not t.checked_in for t in tickets_of(part))
            for part in parts
        )
    )


def cheapest(options: list[services], day: date) -> services:
    return min(options, key=lambda s: price_of(s, day))


# The days, of `count` from `first`, on which a route's fare is at its lowest.
def best_days(r: routes, first: date, count: int) -> list[date]:
    lows = [(lowest(r, first + n), first + n) for n in range(count)]
    least = min(low for low, day in lows if low > 0)
    return [day for low, day in lows if low == least]


# Gives a booking a reference that cannot be known beforehand, and the fare with this id.
def reissue(b: bookings, fare_id: int) -> bookings:
    b.reference = new_reference(b.id)
    b.fare = fares[fare_id]
    return b


def passport_number() -> text:
    return f"{choice(['K', 'N', 'P', 'X'])}{randint(10000000, 99999999)}"


def reschedule(part: legs, day: date) -> legs:
    part.day = day
    part.service = choice(flights_on(part.service.route, day))
    return part
