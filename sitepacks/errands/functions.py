def saved_logins() -> list[tuple[text, text, text]]:
    return [
        ("flights.example", flyer.email, flyer.password),
        ("harrowmere.example", bank.customer.login, bank.customer.password),
        ("keelson.example", me.email, me.password),
        ("quillpost.example", mail.owner().address, mail.owner().password),
        ("stays.example", lodger.email, lodger.password),
    ]


# The rest serve tasks and experts.


def new_password() -> text:
    return f"{choice(['alder', 'bracken', 'campion', 'sorrel', 'tansy', 'vetch'])}-{randint(10000, 99999)}"


def has_lapsed() -> bool:
    return chance(0.12)


# Gives the mailbox's owner an account on every other site, and signs in to most.
def open_accounts() -> None:
    owner = mail.owner()
    first = owner.name.split()[0]
    last = owner.name.split()[1]
    phone = mail.new_phone()
    ending = bank.figures(4)
    owner.password = new_password()
    mail.user = None if has_lapsed() else owner

    bank.customer = choice(bank.users)
    bank.customer.name = owner.name
    bank.customer.login = f"{first[0]}{last}{randint(10, 99)}".lower()
    bank.customer.password = new_password()
    bank.cards.get(account=bank.credit(bank.customer)).ending = ending
    bank.user = None if has_lapsed() else bank.customer
    bank.cookies = "necessary"

    flyer = flights.users.insert(
        first=first,
        last=last,
        email=owner.address,
        password=new_password(),
        phone=phone,
        home=flights.airports["DUN"],
        member=bank.figures(9),
    )
    flights.travellers.insert(
        user=flyer, first=first, last=last, born=date(1987, 6, 14), is_owner=True
    )
    flights.cards.insert(
        user=flyer,
        network="Harrowmere",
        number="400012345678" + ending,
        ending=ending,
        expiry="08/29",
        code="417",
    )
    flights.user = None if has_lapsed() else flyer

    lodger = stays.users.insert(
        first=first, last=last, email=owner.address, password=new_password(), phone=phone
    )
    stays.cards.insert(
        user=lodger,
        network="Harrowmere",
        number="400012345678" + ending,
        ending=ending,
        expiry="08/29",
        code="417",
    )
    stays.user = None if has_lapsed() else lodger

    me = tracker.users.insert(
        username=f"{first}.{last}".lower(),
        name=owner.name,
        email=owner.address,
        password=new_password(),
        job="Designer",
        office="Wexcombe",
        joined=date(2024, 9, 2),
    )
    tracker.user = None if has_lapsed() else me


# Every goal ends with this.
def start_page() -> text:
    if noise(1) % 2:
        return "My bookmarks and saved passwords are at https://start.example/."
    return "(https://start.example/ has links to my sites, and my passwords.)"


# Travel


def town_of(way: flights.routes) -> stays.towns | None:
    return stays.towns.get(name=way.destination.city)


def outings() -> list[flights.routes]:
    return [r for r in flights.routes if town_of(r) is not None]


def rooms_in(town: stays.towns) -> list[stays.rooms]:
    return stays.rooms_of(choice(p for p in stays.properties if p.town == town))


def daytime_flights(way: flights.routes, day: date) -> list[flights.services]:
    return [s for s in flights.on_sale(way, day) if s.arrives < 1380]


def plant_flights(way: flights.routes, out: date, back: date) -> flights.bookings:
    made = flights.bookings.insert(
        user=flyer,
        email=flyer.email,
        card=flights.cards.get(user=flyer),
        fare=flights.fares[2],
        booked=today - randint(3, 40),
    )
    flights.reissue(made, randint(2, 3))
    own = flights.travellers.get(user=flyer)
    flights.passengers.insert(booking=made, first=own.first, last=own.last, born=own.born)
    flights.issue(made, choice(daytime_flights(way, out)), out, False)
    flights.issue(
        made,
        choice(
            daytime_flights(
                flights.routes.get(origin=way.destination, destination=way.origin), back
            )
        ),
        back,
        True,
    )
    return made


def plant_stay(way: flights.routes, first: date, last: date) -> stays.reservations:
    room = choice(rooms_in(town_of(way)))
    return stays.reservations.insert(
        number=f"{bank.figures(3)}-{bank.figures(4)}",
        user=lodger,
        room=room,
        checkin=first,
        checkout=last,
        adults=1,
        nightly=stays.rate_of(room, first),
        flexible=True,
        guest=mail.owner().name,
        card=stays.cards.get(user=lodger),
    )


# Flights and a stay in another town, some weeks before or after `day`.
def plant_other_trip(way: flights.routes, day: date) -> flights.bookings:
    other = choice(
        r
        for r in outings()
        if r.origin == way.origin and r.destination.city != way.destination.city
    )
    first = day + choice([-1, 1]) * randint(24, 30)
    plant_stay(other, first, first + 3)
    return plant_flights(other, first, first + 3)


# Gives the flights that a task is about, which may be listed before or after another trip's.
def plant_trips(way: flights.routes, out: date, back: date) -> flights.bookings:
    flyer.home = way.origin
    if chance(0.5):
        plant_other_trip(way, out)
        return plant_flights(way, out, back)
    made = plant_flights(way, out, back)
    plant_other_trip(way, out)
    return made


def outbound(made: flights.bookings) -> flights.legs:
    return flights.legs_of(made)[0]


def plan_flight(service: flights.services, day: date) -> flights.plans:
    planned = flights.plan_trip(
        service, day, choice(flights.fares), flights.cards.get(user=flyer), 1
    )
    planned.signed_in = True
    return planned


def flight_terms(planned: flights.plans) -> text:
    return (
        f"Make it one way in {planned.fare.name}, with no extra bags or cover. "
        + "My traveller details and card are saved in my Skerry Air account; keep its "
        "email as the contact."
    )


def plan_stay(room: stays.rooms, first: date, last: date) -> stays.briefs:
    return stays.briefs.insert(
        room=room,
        checkin=first,
        checkout=last,
        adults=1,
        flexible=chance(0.5),
        guest=mail.owner().name,
        card=stays.cards.get(user=lodger),
    )


def stay_terms(planned: stays.briefs) -> text:
    return (
        f"It is for one guest, in my name, on the {stays.say_rate(planned)}, with no extras "
        "or membership. Pay with my saved card."
    )


def flight_is_booked(planned: flights.plans) -> bool:
    return len(flights.bookings.added) == 1 and all(
        flights.booked_as(b, planned) for b in flights.bookings.added
    )


def stay_is_booked(planned: stays.briefs) -> bool:
    return len(stays.reservations.added) == 1 and all(
        stays.reserved_as(b, planned) for b in stays.reservations.added
    )


# Money


def current_account() -> bank.accounts:
    return bank.checking(bank.customer)


def invoice_number() -> text:
    return "INV" + bank.figures(5)


def mail_from(firm: text, subject: text, body: text, age: int) -> mail.messages:
    return mail.plant_message(firm, mail.mailbox_of("accounts", firm), subject, body, today - age)


def mail_invoice(firm: text, number: text, total: money, age: int) -> mail.messages:
    letter = mail_from(
        firm,
        f"Invoice {number}",
        "Thank you for your custom. The invoice for our recent work is attached.",
        age,
    )
    labour = money(int(total) * randint(40, 80) // 100)
    mail.plant_attachment(
        letter,
        f"{number}.pdf",
        [
            f"{firm}: invoice {number}",
            f"Labour: {bank.dollars(labour)}",
            f"Materials: {bank.dollars(total - labour)}",
            f"Total due: {bank.dollars(total)}",
        ],
    )
    return letter


# Mail and work


def has_replied(original: mail.messages, code: text) -> bool:
    return len(mail.messages.added) == 1 and all(
        mail.is_reply(m, original) and gives_code(m.body, code, full_stop=True)
        for m in mail.messages.added
    )


# The text of the one new message, if it is addressed and titled so.
def mailed_to(who: mail.contacts, subject: text) -> text:
    fitting = [
        m.body
        for m in mail.messages.added
        if mail.is_new_mail(m, [who.address], [], subject, m.body) and m.attachment is None
    ]
    return fitting[0] if len(fitting) == len(mail.messages.added) == 1 else ""


def is_in_calendar(title: text, day: date, start: text, end: text) -> bool:
    return len(mail.events.added) == 1 and all(
        mail.is_event(e, title, day, start, end) and not e.guests for e in mail.events.added
    )


def bug_in(project: tracker.projects) -> text:
    return (
        choice(
            [
                "Crash in the",
                "Timeouts in the",
                "Memory leak in the",
                "Stale data in the",
                "Garbled text in the",
            ]
        )
        + " "
        + choice(project.parts)
    )


def mail_bug(who: mail.contacts, project: tracker.projects, title: text) -> mail.messages:
    words = (
        f"I ran into this twice today. Could you log it in the project {project.slug}?\nA "
        f'good title would be "{title}".'
    )
    return mail.plant_from(who, f"Bug report {bank.figures(4)}", words, randint(0, 12))


def is_logged(project: tracker.projects, title: text) -> bool:
    return len(tracker.issues.added) == 1 and all(
        tracker.is_filed(i, me, project, title) and tracker.is_bare(i) and i.assignee is None
        for i in tracker.issues.added
    )
