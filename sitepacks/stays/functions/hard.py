# What the tasks tagged `hard` plant and test.


# Empties the guest's trips and lists, and gives the sentence that the goal needs.
def start_afresh(who: users) -> text:
    for trip in [b for b in reservations if b.user == who]:
        reservations.delete(trip)
    for kept in [x for x in saves if x.shortlist.user == who]:
        saves.delete(kept)
    return credentials_of(visit_as(who))


def some_places(count: int) -> list[properties]:
    return [choice(p for p in properties if p.town == town) for town in sample(towns, count)]


def plant_stay(who: users, spot: properties, first: date, nights: int) -> reservations:
    room = choice(rooms_of(spot))
    return reservations.insert(
        number=f"{randint(100, 999)}-{randint(1000, 3999)}",
        user=who,
        room=room,
        checkin=first,
        checkout=first + nights,
        adults=1,
        nightly=rate_of(room, first),
        flexible=True,
        guest=f"{who.first} {who.last}",
        card=cards.get(user=who),
    )


# Each line is the host's, unless it starts with "Me: ". Gives the last message.
def plant_chat(trip: reservations, lines: list[text]) -> messages:
    opening = choice(["Thank you for booking with us.", "We look forward to having you."])
    closing = choice(["Towels and linen are provided.", "The bakery next door opens early."])
    said = [opening] + [line for line in lines if line] + [closing]
    last = min(today - 1, trip.checkout + 2)
    return [
        messages.insert(
            reservation=trip,
            from_host=not line.startswith("Me: "),
            body=line.replace("Me: ", ""),
            sent=last - len(said) + n,
        )
        for n, line in enumerate(said)
    ][-1]


def plant_review(spot: properties, liked: text, disliked: text, age: int) -> reviews:
    return reviews.insert(
        property=spot,
        author=choice(["Mira", "Tobias", "Anke", "Femi", "Lucan"]),
        party=choice(parties()),
        mark=randint(5, 8),
        liked=liked,
        disliked=disliked,
        posted=today - age,
    )


def set_facility(spot: properties, facility: text, offered: bool) -> None:
    spot.amenities = [a for a in spot.amenities if a != facility] + [facility] * (
        1 if offered else 0
    )
