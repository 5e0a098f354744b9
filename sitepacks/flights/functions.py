def clock(minutes: int) -> text:
    return f"{minutes // 60 % 24:02d}:{minutes % 60:02d}"


def span(minutes: int) -> text:
    return f"{minutes // 60}h {minutes % 60:02d}m"


def long_day(day: date) -> text:
    return f"{day:%a %-d %b %Y}"


def day_name(weekday: int) -> text:
    return ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"][weekday]


def meals() -> list[text]:
    return ["Standard", "Vegetarian", "Vegan", "Gluten-free", "Halal", "Kosher", "Low-salt"]


def assistances() -> list[text]:
    return [
        "None",
        "Wheelchair to the gate",
        "Wheelchair to the seat",
        "Sighted guide",
        "Hearing support",
    ]


def topics() -> list[text]:
    return ["Lost property", "Damaged baggage", "Receipts", "Group travel", "Feedback"]


# Searching


def place(a: airports) -> text:
    return f"{a.city} ({a.id})"


def ends(r: routes) -> text:
    return f"{place(r.origin)} to {place(r.destination)}"


def airport_of(words: text) -> airports | None:
    a = airports.get(words.strip().rstrip(")")[-3:].upper())
    return a if a is not None and (gives_text(words, a.id) or gives_text(words, place(a))) else None


def suggestions() -> list[airports]:
    if len(typed) < 2:
        return []
    coded = airport_of(typed)
    named = [a for a in airports.search(typed, match="prefix")[:6] if a != coded]
    return named if coded is None else [airports[coded.id]] + named


def take_suggestion(a: airports) -> None:
    if typing == "origin":
        fields.origin = place(a)
    else:
        fields.destination = place(a)
    typing = ""


def last_day() -> date:
    return today + 180


def flights_on(r: routes, day: date) -> list[services]:
    weekday = day.weekday()
    return [s for s in services if s.route == r and weekday in s.weekdays]


def sold_out(s: services, day: date) -> bool:
    return noise(1, s.id, day - today) % 11 == 0


def on_sale(r: routes, day: date) -> list[services]:
    return [s for s in flights_on(r, day) if not sold_out(s, day)]


# The Light fare. Its last digit keeps the flights of one day apart.
def price_of(s: services, day: date) -> money:
    tens = (
        s.route.base
        + noise(2, s.id, day - today) % 13
        + (2 if s.via is None else 0)
        + (3 if day - today < 7 else 0)
    )
    return money(tens * 10 + (s.slot * 3 + noise(3, s.route.id, day - today)) % 10)


# Zero if nothing is on sale.
def lowest(r: routes, day: date) -> money:
    prices = [price_of(s, day) for s in on_sale(r, day)]
    return min(prices) if prices and today < day <= last_day() else money(0)


def listed(r: routes, day: date, stops: text, leaving: text, sort: text) -> list[services]:
    found = [
        s
        for s in flights_on(r, day)
        if (stops != "nonstop" or s.via is None)
        and (
            leaving == ""
            or leaving
            == ("morning" if s.departs < 720 else "afternoon" if s.departs < 1020 else "evening")
        )
    ]
    if sort == "price":
        return sorted(found, key=lambda s: money(9999) if sold_out(s, day) else price_of(s, day))
    if sort == "duration":
        return sorted(found, key=lambda s: s.arrives - s.departs)
    return sorted(found, key=lambda s: s.arrives) if sort == "arrival" else found


def service_of(words: text) -> services | None:
    return services.get(number="SY" + words.upper().replace(" ", "").replace("SY", ""))


def gate_of(s: services, day: date) -> text:
    return f"{'ABCD'[noise(4, s.id, day - today) % 4]}{1 + noise(5, s.id, day - today) % 38}"


def delay_of(s: services, day: date) -> int:
    return max(0, noise(6, s.id, day - today) % 40 - 20) * 5 if day == today else 0


# Booking


def bag_fee() -> money:
    return money(32)


def cover_fee() -> money:
    return money(19)


def flights_chosen() -> bool:
    return out_flight is not None and (back_day is None or back_flight is not None)


def start_basket(s: services, day: date, fare: fares, seats: int, homeward: date | None) -> None:
    out_flight = s
    out_day = day
    back_flight = None
    back_day = homeward
    basket_fare = fare
    basket_seats = seats
    party = []
    basket_bags = 0
    basket_cover = False
    extras_done = False
    basket_promo = None


def basket_fares() -> money:
    each = price_of(out_flight, out_day) + basket_fare.extra
    if back_flight is not None:
        each += price_of(back_flight, back_day) + basket_fare.extra
    return each * basket_seats


def basket_total() -> money:
    saving = money(0) if basket_promo is None else basket_fares() * basket_promo.percent / 100
    bags = bag_fee() * basket_bags * (1 if back_flight is None else 2)
    return basket_fares() - saving + bags + cover_fee() * (basket_seats if basket_cover else 0)


def issue(b: bookings, s: services, day: date, homeward: bool) -> legs:
    part = legs.insert(
        booking=b, homeward=homeward, service=s, day=day, price=price_of(s, day), bags=basket_bags
    )
    for p in passengers_of(b):
        tickets.insert(leg=part, passenger=p)
    return part


def new_reference(salt: int) -> text:
    return "".join(["BCDFGHJKLMNPQRSTVWXZ"[noise(7, salt, n) % 20] for n in range(4)]) + str(
        10 + salt % 90
    )


# Managing a booking


def legs_of(b: bookings) -> list[legs]:
    return [part for part in legs if part.booking == b]


def passengers_of(b: bookings) -> list[passengers]:
    return [p for p in passengers if p.booking == b]


def tickets_of(part: legs) -> list[tickets]:
    return [t for t in tickets if t.leg == part]


def name_of(p: passengers) -> text:
    return f"{p.first} {p.last}"


def booking_of(reference: text, last: text) -> bookings | None:
    b = bookings.get(reference=reference.strip().upper())
    return b if b is not None and any(gives_text(last, p.last) for p in passengers_of(b)) else None


def may_open(b: bookings) -> bool:
    return b in retrieved or (user is not None and b.user == user)


def is_live(part: legs) -> bool:
    return part.day >= today and not part.booking.cancelled


def is_unflown(b: bookings) -> bool:
    return not b.cancelled and legs_of(b)[0].day > today


def is_abroad(part: legs) -> bool:
    return part.service.route.origin.country != part.service.route.destination.country


def fares_paid(b: bookings) -> money:
    full = sum(part.price + b.fare.extra for part in legs_of(b)) * len(passengers_of(b))
    return full if b.promo is None else full - full * b.promo.percent / 100


def seat_fees(b: bookings) -> money:
    return sum(seat_fee(b, t.seat) for part in legs_of(b) for t in tickets_of(part) if t.seat)


def bag_fees(b: bookings) -> money:
    return bag_fee() * sum(part.bags for part in legs_of(b))


def total_paid(b: bookings) -> money:
    return (
        fares_paid(b)
        + seat_fees(b)
        + bag_fees(b)
        + b.fees
        + cover_fee() * (len(passengers_of(b)) if b.covered else 0)
    )


def refund_of(b: bookings, way: text) -> money:
    return fares_paid(b) * (b.fare.refund if way == "card" else b.fare.voucher) / 100


def is_refunded(b: bookings) -> bool:
    return b.cancelled == "card" and refund_of(b, "card") == total_paid(b)


def change_cost(part: legs, s: services, day: date) -> money:
    rise = max(price_of(s, day) - part.price, money(0))
    return (part.booking.fare.change_fee + rise) * len(passengers_of(part.booking))


# The days that a flight may move to: a trip's flights keep their order, on different days.
def first_change_day(part: legs) -> date:
    return max(today, legs_of(part.booking)[0].day) + 1 if part.homeward else today + 1


def last_change_day(part: legs) -> date:
    final = legs_of(part.booking)[-1]
    return last_day() if final == part else final.day - 1


def can_move(part: legs, s: services, day: date) -> bool:
    if (
        not is_live(part)
        or part.booking.fare.change_fee is None
        or (s == part.service and day == part.day)
    ):
        return False
    return first_change_day(part) <= day <= last_change_day(part) and s in on_sale(
        part.service.route, day
    )


def seat_row(seat: text) -> int:
    return int(seat[:-1])


def seat_kind(seat: text) -> text:
    return "window" if seat[-1] in "AF" else "aisle" if seat[-1] in "CD" else "middle"


def seat_fee(b: bookings, seat: text) -> money:
    row = seat_row(seat)
    return money(0 if b.fare.name == "Flex" else 24 if row in [1, 8] else 14 if row < 5 else 7)


# Taken by someone on another booking.
def seat_sold(part: legs, seat: text) -> bool:
    return noise(8, part.service.id, part.day - today, seat) % 9 < 4


def free_seats(part: legs) -> list[text]:
    return [
        seat
        for seat in [
            f"{row}{letter}" for row in range(1, 15) for letter in ["A", "B", "C", "D", "E", "F"]
        ]
        if not seat_sold(part, seat)
    ]


def boarding_number(t: tickets) -> int:
    return 1 + noise(9, t.id) % 84
