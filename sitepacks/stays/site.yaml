# The files in data/ are written by tools/pack_data.
format: 2
version: 2
variety: true
description: A hotel marketplace with filters, reviews, a booking wizard and a habit of dark patterns.
hosts: [stays.example]
today: 2026-03-02
not_found: missing.html
use: [paging, cookie_banner, sign_in, typed_text, plurals, date_picker, card_payment, hazards]

tables:
  towns:
    file: data/towns.csv
    columns: {name: text, slug: text, blurb: text, tax: int}
  properties:
    file: data/properties.parquet
    columns:
      name: text
      kind: text
      town: towns
      district: text
      street: text
      distance: int  # to the centre, in tenths of a kilometre
      about: text
      amenities: list[text]
      score: int  # in tenths, out of 100
      sponsored: bool
      fee: money  # once a stay
      breakfast: money  # a guest, a night
      pet_fee: money  # a pet, a night
      parking: money  # a night
      opens: int  # the hours of check-in and check-out
      closes: int
    search: [name, district]
  rooms:  # each property's are in order of price
    file: data/rooms.parquet
    columns: {property: properties, name: text, sleeps: int, beds: text, size: int, rate: money}
  reviews:
    file: data/reviews.parquet
    columns:
      property: properties
      reservation: reservations | None
      author: text
      party: text
      mark: int
      liked: text
      disliked: text
      posted: date

  users:
    file: data/users.csv
    columns:
      first: text
      last: text
      email: text
      password: text
      phone: text
      plus: bool
      renews: date
      plus_deal: text = ""  # what a member accepted in place of leaving
      deal_emails: bool = False
      deal_texts: bool = False
      shares_data: bool = True
    unique: [email]
  cards:
    file: data/cards.csv
    columns: {user: users, network: text, number: text, ending: text, expiry: text, code: text}
  reservations:
    file: data/reservations.parquet
    undone: row.cancelled != "" and cancel_fee(row) == 0
    columns:
      number: text
      user: users
      room: rooms
      checkin: date
      checkout: date
      adults: int
      nightly: money  # at the Saver rate
      flexible: bool
      breakfast: bool
      protected: bool = False
      guest: text
      arrival: text = ""
      request: text = ""
      card: cards
      cancelled: text = ""  # or the reason
  messages:
    file: data/messages.parquet
    columns: {reservation: reservations, from_host: bool, body: text, sent: date}
  shortlists:
    file: data/shortlists.csv
    columns: {user: users, name: text}
  saves:
    file: data/saves.csv
    columns: {shortlist: shortlists, property: properties}
    unique: [shortlist, property]
  articles:
    file: data/articles.csv
    columns: {slug: text, topic: text, title: text, paragraphs: "list[text]"}

  # The reservation that a task wants. No page reads it.
  briefs:
    columns:
      room: rooms
      checkin: date
      checkout: date
      adults: int
      flexible: bool
      breakfast: bool
      guest: text
      arrival: text  # if empty, any will do
      request: text  # likewise
      card: cards
      saved: bool = True

session:
  nagging: bool  # the newsletter's overlay is still to be answered

history:
  shown: int = 10  # results
  step: int = 1
  lead_guest: text
  arriving: text
  requested: text
  with_breakfast: bool
  with_protect: bool = True
  with_trial: bool = True

page:
  menu_open: bool
  saving: bool
  priced: rooms | None

routes:
  /: home.html
  /search:
    page: results.html
    query:
      town: towns | None
      checkin: date | None
      checkout: date | None
      adults: int = 2
      kind: list[text]
      amenity: list[text]
      score: int
      most: int
      totals: int
      sort: text
  /find: {page: find.html, query: {q: text, page: int = 1}}
  /town/{town:towns.slug}: town.html
  /stay/{property:properties}:
    page: place/overview.html
    query: {checkin: date | None, checkout: date | None, adults: int = 2}
  /stay/{property:properties}/reviews:
    page: place/reviews.html
    query: {party: text, words: text, order: text = "highest", page: int = 1}
  /stay/{property:properties}/rules: place/rules.html
  /room/{room}/calendar:
    page: place/calendar.html
    query: {month: int}
    cases: [{when: not 0 <= month <= 8, goto: "/room/{{ room.id }}/calendar"}]
  /reserve/{room}:
    page: wizard.html
    query: {checkin: date | None, checkout: date | None, adults: int = 1, flexible: int}
    cases:
      - when: not is_stay(checkin, checkout) or not 1 <= adults <= room.sleeps or not is_free(room, checkin, checkout)
        do: complain("That room is not available for those dates and guests.")
        goto: "/stay/{{ room.property.id }}"
      - &sign_in_first {when: user is None, goto: "/login?next={{ url }}"}

  /trips: {page: trips/list.html, query: {tab: text = "Upcoming"}, cases: [*sign_in_first]}
  /trips/{reservation}:
    page: trips/trip.html
    cases: &own_trip
      - *sign_in_first
      - &not_mine
        when: reservation.user != user
        do: complain("That reservation is on another account.")
        goto: /trips
  /trips/{reservation}/messages: {page: trips/messages.html, cases: *own_trip}
  /trips/{reservation}/cancel:
    page: trips/cancel.html
    cases: &trip_ahead
      - *sign_in_first
      - *not_mine
      - {when: not is_ahead(reservation), goto: "/trips/{{ reservation.id }}"}
  /trips/{reservation}/dates:
    page: trips/dates.html
    query: {checkin: date | None, checkout: date | None}
    cases: *trip_ahead
  /trips/{reservation}/review:
    page: trips/review.html
    cases: [*sign_in_first, *not_mine, {when: not can_review(reservation), goto: "/trips/{{ reservation.id }}"}]

  /login:
    page: account/login.html
    query: {next: text = "/trips"}
    cases: [{when: user is not None, goto: /trips}]
  /saved: {page: account/lists.html, cases: [*sign_in_first]}
  /saved/{shortlist}:
    page: account/list.html
    cases: [*sign_in_first, {when: shortlist.user != user, goto: /saved}]
  /account: {page: account/profile.html, cases: [*sign_in_first]}
  /account/cards: {page: account/cards.html, cases: [*sign_in_first]}
  /account/privacy: {page: account/privacy.html, cases: [*sign_in_first]}
  /account/plus: {page: account/plus.html, cases: [*sign_in_first]}

  /help: help/index.html
  /help/{article:articles.slug}: help/article.html

states:
  signed_in: {at: /trips, do: "user = users[1]"}

setup: |
  cookies = "" if chance(0.2) else "necessary"
  nagging = chance(0.35)

invariants:
  a_new_stay_fits_its_room: >-
    all(is_stay(b.checkin, b.checkout) and 1 <= b.adults <= b.room.sleeps for b in reservations.added)
  one_review_a_stay: all(reviews.get(property=v.property, reservation=v.reservation) == v for v in reviews.added)
