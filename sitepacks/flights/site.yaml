# The files in data/ are written by tools/pack_data.
format: 2
version: 2
variety: true
description: An airline with fare search, a booking flow, seat maps, check-in, changes and refunds.
hosts: [flights.example]
today: 2026-03-02
not_found: missing.html
use: [paging, sign_in, typed_text, plurals, date_picker, card_payment, hazards]

tables:
  airports:
    file: data/airports.csv
    columns:
      id: text
      city: text
      name: text
      country: text
      blurb: text
      terminal: text
      bag_drop: int  # minutes before departure
      parking: money  # a day
      lounge: text
      transfer: text
    search: [city, name, country]
  routes:
    file: data/routes.csv
    columns: {origin: airports, destination: airports, miles: int, base: int}
  services:
    file: data/services.parquet
    columns:
      number: text
      route: routes
      slot: int  # its place in the route's day
      departs: int  # minutes after midnight
      arrives: int
      via: airports | None
      weekdays: list[int]
      aircraft: text
  fares:
    columns: {name: text, extra: money, bags: int, change_fee: money | None, refund: int, voucher: int}
    rows:
      - {name: Light, extra: 0, bags: 0, change_fee: null, refund: 0, voucher: 20}
      - {name: Classic, extra: 38, bags: 1, change_fee: 45, refund: 50, voucher: 75}
      - {name: Flex, extra: 95, bags: 2, change_fee: 0, refund: 100, voucher: 110}
  promos:
    columns: {code: text, country: text, percent: int, pitch: text}
    rows:
      - {code: AURORA10, country: Norrland Isles, percent: 10, pitch: Catch the last of the northern lights.}
      - {code: TERRACE12, country: Verrane, percent: 12, pitch: The café tables are back outside.}
      - {code: SPRINGS8, country: Ostmark Republic, percent: 8, pitch: Take the waters or take the cable car.}
      - {code: SARDINE15, country: Costa Lumena, percent: 15, pitch: Warm sand before the crowds arrive.}
      - {code: OLIVE14, country: Tessaly, percent: 14, pitch: Wild flowers among the ruins.}
      - {code: FIDDLE9, country: Carrow, percent: 9, pitch: Long walks and late music.}
  equipment:
    columns: {name: text, kilos: int, online: money, airport: money}
    rows:
      - {name: Bicycle, kilos: 32, online: 55, airport: 80}
      - {name: Golf bag, kilos: 23, online: 40, airport: 60}
      - {name: Ski set, kilos: 23, online: 42, airport: 65}
      - {name: Surfboard, kilos: 25, online: 58, airport: 85}
      - {name: Diving kit, kilos: 28, online: 48, airport: 70}
      - {name: Cello, kilos: 18, online: 62, airport: 90}
      - {name: Fishing kit, kilos: 15, online: 28, airport: 45}
      - {name: Pet carrier, kilos: 8, online: 50, airport: 75}

  users:
    file: data/users.csv
    columns:
      first: text
      last: text
      email: text
      password: text
      phone: text
      home: airports
      member: text
      seating: text = "No preference"
      offers: bool = False
    unique: [email]
  cards:
    file: data/cards.csv
    columns: {user: users, network: text, number: text, ending: text, expiry: text, code: text}
  travellers:
    file: data/travellers.csv
    columns: {user: users, first: text, last: text, born: date, is_owner: bool}
  activity:
    file: data/activity.parquet
    columns: {user: users, day: date, kind: text, source: text, miles: int}
  alerts:
    file: data/alerts.csv
    columns: {user: users, route: routes, below: int}
    unique: [user, route]

  bookings:
    file: data/bookings.parquet
    undone: is_refunded(row)
    columns:
      reference: text
      user: users | None
      email: text
      phone: text
      fare: fares
      card: cards
      booked: date
      covered: bool
      promo: promos | None
      fees: money = 0  # for changes
      cancelled: text = ""  # or how it was refunded: "card" or "voucher"
  legs:
    file: data/legs.parquet
    undone: is_refunded(row.booking)
    columns: {booking: bookings, homeward: bool, service: services, day: date, price: money, bags: int, delay: int}
  passengers:
    file: data/passengers.parquet
    undone: is_refunded(row.booking)
    columns:
      booking: bookings
      first: text
      last: text
      born: date
      passport: text = ""
      meal: text = "Standard"
      assistance: text = "None"
  tickets:
    file: data/tickets.parquet
    undone: is_refunded(row.leg.booking)
    columns: {leg: legs, passenger: passengers, seat: text = "", checked_in: bool}
  claims:
    columns: {leg: legs, paid_as: text}
    unique: [leg]
  messages:
    columns: {email: text, topic: text, reference: text, body: text}
  articles:
    file: data/articles.csv
    columns: {slug: text, topic: text, title: text, paragraphs: "list[text]"}

  # The booking that a task wants. No page reads it.
  plans:
    columns:
      out: services
      out_day: date
      back: services | None
      back_day: date | None
      fare: fares
      people: list[travellers]
      bags: int
      covered: bool
      card: cards
      signed_in: bool
      promo: promos | None

session:
  retrieved: list[bookings]  # opened by reference and last name
  lapsing: bool  # the session ends at the next page of the account
  # The booking in progress
  out_flight: services | None
  out_day: date
  back_flight: services | None
  back_day: date | None
  basket_fare: fares | None
  basket_seats: int
  party: list[tuple[text, text, date]]
  basket_bags: int
  basket_cover: bool
  extras_done: bool
  basket_promo: promos | None

page:
  typing: text  # the field whose suggestions show
  typed: text
  cursor: int
  round_trip: bool = True
  unfolded: services | None
  seat_pick: text

routes:
  /: {page: home.html, query: {from_code: airports | None, to_code: airports | None}}
  /flights/{origin:airports}/{destination:airports}:
    page: results.html
    query: {day: date, back: date | None, adults: int = 1, returning: int, stops: text, leaving: text, sort: text}
    cases:
      - when: not (today < day <= last_day() and 1 <= adults <= 6 and (back is None or today < back <= last_day()))
        do: complain("We sell seats from tomorrow until 180 days ahead, for up to six travellers.")
        goto: /
      - when: >-
          returning != 0 and (out_flight is None or out_flight.route.origin != destination
          or out_flight.route.destination != origin)
        do: complain("Choose your outbound flight first.")
        goto: /
  /low-fares/{route}:
    page: low_fares.html
    query: {month: int}
    cases: [{when: not 0 <= month <= 5, goto: "/low-fares/{{ route.id }}"}]
  /timetable/{route}: timetable.html
  /destinations: {page: destinations.html, query: {country: text, page: int = 1}}
  /airports/{airport}: airport.html
  /status: {page: status.html, query: {flight: text, day: date}}
  /offers: offers.html

  /book:
    cases:
      - &no_flights {when: not flights_chosen(), do: complain("You have no booking in progress."), goto: /}
      - &no_party {when: len(party) < basket_seats, goto: "/book/traveller/{{ len(party) + 1 }}"}
      - &no_extras {when: not extras_done, goto: /book/extras}
      - goto: /book/payment
  /book/traveller/{n:int}:
    page: book/traveller.html
    cases: [*no_flights, {when: "not 1 <= n <= min(len(party) + 1, basket_seats)", goto: /book}]
  /book/extras: {page: book/extras.html, cases: [*no_flights, *no_party]}
  /book/payment: {page: book/payment.html, cases: [*no_flights, *no_party, *no_extras]}

  /manage: manage/find.html
  /manage/{booking:bookings.reference}:
    page: manage/booking.html
    cases: &own_booking
      - &locked
        when: not may_open(booking)
        do: complain("Enter the reference and last name to open that booking.")
        goto: /manage
  /manage/{booking:bookings.reference}/receipt: {page: manage/receipt.html, cases: *own_booking}
  /manage/{booking:bookings.reference}/contact: {page: manage/contact.html, cases: *own_booking}
  /manage/{booking:bookings.reference}/upgrade:
    page: manage/upgrade.html
    cases: &unflown [*locked, {when: not is_unflown(booking), goto: "/manage/{{ booking.reference }}"}]
  /manage/{booking:bookings.reference}/cancel: {page: manage/cancel.html, cases: *unflown}
  /traveller/{passenger}:
    page: manage/passenger.html
    cases: [{when: not may_open(passenger.booking), goto: /manage}]
  /flight/{leg}/bags:
    page: manage/bags.html
    cases: &live_leg
      - &locked_leg {when: not may_open(leg.booking), goto: /manage}
      - {when: not is_live(leg), goto: "/manage/{{ leg.booking.reference }}"}
  /flight/{leg}/check-in: {page: manage/check_in.html, cases: *live_leg}
  /flight/{leg}/change: {page: manage/change.html, query: {day: date | None}, cases: *live_leg}
  /flight/{leg}/change/{service}:
    page: manage/confirm_change.html
    query: {day: date}
    cases: [*locked_leg, {when: "not can_move(leg, service, day)", goto: "/flight/{{ leg.id }}/change"}]
  /flight/{leg}/claim:
    page: manage/claim.html
    cases: [*locked_leg, {when: leg.day >= today, goto: "/manage/{{ leg.booking.reference }}"}]
  /ticket/{ticket}/seat:
    page: manage/seats.html
    cases: [{when: not may_open(ticket.leg.booking) or not is_live(ticket.leg), goto: /manage}]
  /ticket/{ticket}/pass:
    page: manage/pass.html
    cases: [{when: not may_open(ticket.leg.booking) or not is_live(ticket.leg) or not ticket.checked_in, goto: /manage}]

  /login:
    page: account/login.html
    query: {next: text = "/club"}
    cases: [{when: user is not None, goto: /club}]
  /club:
    page: account/trips.html
    cases: &members_only
      - {when: user is None, goto: "/login?next={{ url }}"}
      - when: lapsing
        do: |
          user = None
          lapsing = False
          flash("You were away for a while, so we signed you out. Sign in to carry on.")
        goto: "/login?next={{ url }}"
  /club/miles: {page: account/miles.html, query: {kind: text, page: int = 1}, cases: *members_only}
  /club/travellers: {page: account/travellers.html, cases: *members_only}
  /club/alerts: {page: account/alerts.html, cases: *members_only}
  /club/preferences: {page: account/preferences.html, cases: *members_only}

  /help: help/index.html
  /help/baggage: help/baggage.html
  /help/fares: help/fares.html
  /help/contact: help/contact.html
  /help/{article:articles.slug}: help/article.html

states:
  signed_in: {at: /club, do: "user = users[1]"}

invariants:
  every_traveller_has_a_ticket_for_each_flight: >-
    all(len(tickets_of(part)) == len(passengers_of(part.booking)) > 0 for part in legs.added)
  no_seat_is_shared: >-
    all(t.seat == "" or tickets.get(leg=t.leg, seat=t.seat) == t for t in tickets.changed)
  flights_run_on_their_days: all(part.day.weekday() in part.service.weekdays for part in legs.changed)
