format: 1
description: An airline with an autocomplete, a date picker, a wizard and a second host.
hosts: [air.example, help.example]
today: 2026-03-02
start: /

tables:
  airports:
    file: data/airports.csv
    columns: {id: text, city: text, name: text}
    search: [city, name]
  slots:
    columns: {number: int, departs: text}
    rows:
      - {number: 7, departs: "06:40"}
      - {number: 42, departs: "11:15"}
      - {number: 118, departs: "15:30"}
      - {number: 260, departs: "20:05"}
  cabins:
    columns: {slug: text, name: text, baggage: int}
    unique: [slug]
    rows:
      - {slug: basic, name: Basic, baggage: 10}
      - {slug: plus, name: Plus, baggage: 20}
      - {slug: flex, name: Flex, baggage: 30}
  bookings:
    columns:
      origin: airports
      destination: airports
      day: date
      slot: slots
      cabin: cabins
      passengers: list[text]
      total: money

history:
  step: int = 1
  names: list[text]
  chosen_cabin: cabins | None

page:
  menu_open: bool
  typed: text
  cursor: int
  picked: airports | None
  calendar_open: bool
  months_ahead: int

functions: |
  def fare(start: airports, end: airports, on: date, departure: slots) -> money:
      # Adding the id keeps the fares of one day apart.
      return money(60 + noise(start.id, end.id, on - today, departure.id) % 40 * 5 + departure.id)

  def suggestions() -> list[airports]:
      if not typed:
          return []
      return airports.search(typed, match="prefix")[:5]

  def days_of(month: int) -> list[date]:
      first = date(today.year, month, 1)
      return [first + n for n in range(31) if (first + n).month == month]

routes:
  /: home.html
  /flights/{origin:airports}/{destination:airports}: {page: flights.html, query: {day: date}}
  /book/{origin:airports}/{destination:airports}/{slot}: {page: wizard.html, query: {day: date}}
  /trips: trips.html
  //help.example/baggage/{cabin:cabins.slug}: baggage.html
  //help.example/legal/{rest:path}: {page: legal.html, verbatim: true}

invariants:
  every_booking_has_a_passenger: all(len(b.passengers) > 0 for b in bookings.added)
