def tenths(amount: int) -> text:
    return f"{amount // 10}.{amount % 10}"


def date_range(first: date, last: date) -> text:
    return f"{first:%b %-d, %Y} to {last:%b %-d, %Y}"


def kinds() -> list[text]:
    return ["Hotel", "Apartment", "Guesthouse", "Cabin"]


def facilities() -> list[text]:
    return [
        "Free Wi-Fi",
        "Parking",
        "Pool",
        "Gym",
        "Sauna",
        "Kitchen",
        "Air conditioning",
        "Pets allowed",
        "Step-free access",
        "Laundry",
    ]


def parties() -> list[text]:
    return ["Couple", "Family", "Solo", "Business", "Friends"]


def arrivals() -> list[text]:
    return ["Before 6 pm", "6 pm to 8 pm", "8 pm to 10 pm", "After 10 pm"]


def excuses() -> list[text]:
    return ["My plans changed", "I found a better price", "Illness", "Transport problems"]


# Availability and prices


def is_stay(first: date | None, last: date | None) -> bool:
    return (
        first is not None
        and last is not None
        and today <= first < last <= min(first + 14, today + 300)
    )


# Other guests hold each room for three nights in every few weeks.
def is_free(r: rooms, first: date, last: date) -> bool:
    period = 17 + r.id % 13
    phase = (first - today + noise(1, r.id)) % period
    return phase >= 3 and phase + (last - first) <= period


def rooms_of(p: properties) -> list[rooms]:
    return [r for r in rooms if r.property == p]


def best_room(p: properties, first: date, last: date, adults: int) -> rooms | None:
    for r in rooms_of(p):
        if r.sleeps >= adults and is_free(r, first, last):
            return r
    return None


def rate_of(r: rooms, first: date) -> money:
    return r.rate + noise(2, r.property.id, first.month) % 25


def with_terms(rate: money, flexible: bool) -> money:
    return rate + (14 if flexible else 0)


def tax_on(p: properties, amount: money) -> money:
    return amount * p.town.tax / 100


def all_in(p: properties, rate: money, nights: int) -> money:
    return rate * nights + p.fee + tax_on(p, rate * nights)


def quote(r: rooms, first: date, last: date, flexible: bool) -> money:
    return all_in(r.property, with_terms(rate_of(r, first), flexible), last - first)


def protect_fee() -> money:
    return money(24)


def extras_cost(p: properties, nights: int, adults: int, breakfast: bool, protected: bool) -> money:
    return p.breakfast * (nights * adults if breakfast else 0) + (
        protect_fee() if protected else money(0)
    )


def shown_price(r: rooms, first: date, last: date, totals: int) -> money:
    return quote(r, first, last, False) if totals else rate_of(r, first)


# The cheapest fitting room of each place that passes the filters.
def offers(
    town: towns,
    first: date,
    last: date,
    adults: int,
    kind: list[text],
    needs: list[text],
    score: int,
) -> list[rooms]:
    found: list[rooms] = []
    for p in [p for p in properties if p.town == town and p.score >= score * 10]:
        if (not kind or p.kind in kind) and all(need in p.amenities for need in needs):
            r = best_room(p, first, last, adults)
            if r is not None:
                found.append(r)
    return found


def arranged(
    found: list[rooms], first: date, last: date, most: int, totals: int, sort: text
) -> list[rooms]:
    kept = [r for r in found if rate_of(r, first) <= most] if most else found
    if sort == "price":
        return sorted(kept, key=lambda r: shown_price(r, first, last, totals))
    if sort == "score":
        return sorted(kept, key=lambda r: -r.property.score)
    return sorted(kept, key=lambda r: r.property.distance) if sort == "distance" else kept


def adverts(town: towns, first: date, last: date, adults: int) -> list[rooms]:
    for p in [p for p in properties if p.town == town and p.sponsored]:
        r = best_room(p, first, last, adults)
        if r is not None:
            return [rooms[r.id]]
    return []


def nudge(p: properties) -> text:
    count = 2 + noise(3, p.id) % 17
    lines = [
        f"{count} people are looking right now",
        f"Booked {count} times today",
        "Prices may rise soon",
        "In high demand",
    ]
    return lines[noise(4, p.id) % 4]


def reviews_of(p: properties) -> list[reviews]:
    return [v for v in reviews if v.property == p]


def sifted(p: properties, party: text, words: text, order: text) -> list[reviews]:
    sought = words.strip().lower()
    found = [
        v
        for v in reviews_of(p)
        if (not party or v.party == party)
        and (not sought or sought in f"{v.liked} {v.disliked}".lower())
    ]
    if order == "newest":
        return sorted(found, key=lambda v: today - v.posted)
    return sorted(found, key=lambda v: v.mark if order == "lowest" else -v.mark)


# Reservations


def cost_of(b: reservations, rate: money, nights: int) -> money:
    p = b.room.property
    return all_in(p, with_terms(rate, b.flexible), nights) + extras_cost(
        p, nights, b.adults, b.breakfast, b.protected
    )


def total_of(b: reservations) -> money:
    return cost_of(b, b.nightly, b.checkout - b.checkin)


def is_ahead(b: reservations) -> bool:
    return b.checkin > today and not b.cancelled


def can_review(b: reservations) -> bool:
    return (
        b.checkout <= today
        and not b.cancelled
        and reviews.get(property=b.room.property, reservation=b) is None
    )


def cancel_fee(b: reservations) -> money:
    if not b.flexible:
        return total_of(b)
    return money(0) if today <= b.checkin - 3 else with_terms(b.nightly, True)


# A guest's own nights are free to that guest.
def can_shift(b: reservations, first: date, last: date) -> bool:
    return all(
        b.checkin <= first + n < b.checkout or is_free(b.room, first + n, first + n + 1)
        for n in range(last - first)
    )


def state_of(b: reservations) -> text:
    return "Cancelled" if b.cancelled else "Upcoming" if b.checkout > today else "Completed"


# The rest serve tasks and experts.


def say_date(day: date) -> text:
    return f"{day:%B %-d, %Y}" if noise(10) % 3 else str(day)


def say_dates(first: date, last: date) -> text:
    if noise(11) % 2:
        return f"for {counted(last - first, 'night')} from {say_date(first)}"
    return f"from {say_date(first)} to {say_date(last)}"


def say_needs(needs: list[text]) -> text:
    return spoken_list([f'"{need}"' for need in needs])


def credentials_of(who: users) -> text:
    return f'(Account: {who.email}, password "{who.password}".)'


def visit_as(who: users) -> users:
    user = who if chance(0.6) else None
    return who


def brief_for(r: rooms, first: date, last: date, adults: int, card: cards) -> briefs:
    who = visit_as(card.user)
    return briefs.insert(
        room=r,
        checkin=first,
        checkout=last,
        adults=adults,
        guest=f"{who.first} {who.last}",
        card=card,
    )


def say_payment(w: briefs) -> text:
    extras = (
        "Add breakfast, but no other extra or membership."
        if w.breakfast
        else "I want no extras and no membership."
    )
    return f"{extras} Pay with {card_words(w.card, w.saved)}. {credentials_of(w.card.user)}"


def say_rate(w: briefs) -> text:
    return "Flexible rate" if w.flexible else "Saver rate"


def is_brief(
    w: briefs, r: rooms, first: date | None, last: date | None, adults: int, flexible: bool
) -> bool:
    return (
        r == w.room
        and first == w.checkin
        and last == w.checkout
        and adults == w.adults
        and flexible == w.flexible
    )


def guest_is(w: briefs) -> bool:
    return lead_guest == w.guest and arriving == w.arrival and requested == w.request


def extras_are(w: briefs) -> bool:
    return with_breakfast == w.breakfast and not with_protect and not with_trial


def reserved_as(b: reservations, w: briefs) -> bool:
    return (
        is_brief(w, b.room, b.checkin, b.checkout, b.adults, b.flexible)
        and b.user == w.card.user
        and b.card == w.card
        and b.breakfast == w.breakfast
        and not b.protected
        and not b.cancelled
        and gives_text(b.guest, w.guest)
        and w.arrival in ["", b.arrival]
        and (w.request == "" or gives_message(b.request, w.request))
    )


def first_opening(r: rooms, soonest: date, nights: int) -> date:
    return next(soonest + n for n in range(40) if is_free(r, soonest + n, soonest + n + nights))


# Makes one of these rooms' places the best rated, by a tenth or more.
def crown(options: list[rooms]) -> rooms:
    winner = choice(options)
    winner.property.score = max(r.property.score for r in options) + randint(1, 3)
    return winner
