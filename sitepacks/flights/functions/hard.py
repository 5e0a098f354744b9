# What the tasks tagged `hard` plant and test.


# Empties the member's trips, and gives the sentence that the goal needs.
def start_afresh(who: users) -> text:
    for trip in [b for b in bookings if b.user == who]:
        bookings.delete(trip)
    return credentials_of(arrive_as(who))


def family_of(who: users) -> list[travellers]:
    return [t for t in travellers if t.user == who]


def plant_booking(who: users, fare: fares, people: list[travellers]) -> bookings:
    made = bookings.insert(
        reference=new_reference(randint(1000, 99999)),
        user=who,
        email=who.email,
        fare=fare,
        card=cards.get(user=who),
        booked=today - 300,
    )
    for person in people:
        passengers.insert(booking=made, first=person.first, last=person.last, born=person.born)
    return made


def plant_leg(trip: bookings, way: routes, day: date) -> legs:
    part = legs.insert(
        booking=trip,
        homeward=len(legs_of(trip)) > 0,
        service=choice(flights_on(way, day)),
        day=day,
        price=money(randint(70, 190)),
    )
    for person in passengers_of(trip):
        tickets.insert(leg=part, passenger=person)
    return part


def plant_return(part: legs, days: int) -> legs:
    way = part.service.route
    return plant_leg(
        part.booking, routes.get(origin=way.destination, destination=way.origin), part.day + days
    )


def amend_help(slug: text, words: text) -> articles:
    article = articles.get(slug=slug)
    article.paragraphs.append(words)
    return article


# `require` cannot see what `setup` works out, but a fault in `setup` draws again.
def redraw_unless(fit: bool) -> bool:
    return next(ok for ok in [fit] if ok)


def hubs_between(start: airports, finish: airports) -> list[airports]:
    onward = [r.origin for r in routes if r.destination == finish]
    return [r.destination for r in routes if r.origin == start and r.destination in onward]
