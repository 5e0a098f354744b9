# The files in data/ are written by tools/pack_data.
format: 2
version: 2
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

functions: |
  def tenths(amount: int) -> text:
      return f"{amount // 10}.{amount % 10}"

  def date_range(first: date, last: date) -> text:
      return f"{first:%b %-d, %Y} to {last:%b %-d, %Y}"

  def kinds() -> list[text]:
      return ["Hotel", "Apartment", "Guesthouse", "Cabin"]

  def facilities() -> list[text]:
      return ["Free Wi-Fi", "Parking", "Pool", "Gym", "Sauna", "Kitchen", "Air conditioning", "Pets allowed", "Step-free access", "Laundry"]

  def parties() -> list[text]:
      return ["Couple", "Family", "Solo", "Business", "Friends"]

  def arrivals() -> list[text]:
      return ["Before 6 pm", "6 pm to 8 pm", "8 pm to 10 pm", "After 10 pm"]

  def excuses() -> list[text]:
      return ["My plans changed", "I found a better price", "Illness", "Transport problems"]

  # Availability and prices

  def is_stay(first: date | None, last: date | None) -> bool:
      return first is not None and last is not None and today <= first < last <= min(first + 14, today + 300)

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
      return p.breakfast * (nights * adults if breakfast else 0) + (protect_fee() if protected else money(0))

  def shown_price(r: rooms, first: date, last: date, totals: int) -> money:
      return quote(r, first, last, False) if totals else rate_of(r, first)

  # The cheapest fitting room of each place that passes the filters.
  def offers(town: towns, first: date, last: date, adults: int, kind: list[text], needs: list[text], score: int) -> list[rooms]:
      found: list[rooms] = []
      for p in [p for p in properties if p.town == town and p.score >= score * 10]:
          if (not kind or p.kind in kind) and all(need in p.amenities for need in needs):
              r = best_room(p, first, last, adults)
              if r is not None:
                  found.append(r)
      return found

  def arranged(found: list[rooms], first: date, last: date, most: int, totals: int, sort: text) -> list[rooms]:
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
      lines = [f"{count} people are looking right now", f"Booked {count} times today", "Prices may rise soon", "In high demand"]
      return lines[noise(4, p.id) % 4]

  def reviews_of(p: properties) -> list[reviews]:
      return [v for v in reviews if v.property == p]

  def sifted(p: properties, party: text, words: text, order: text) -> list[reviews]:
      sought = words.strip().lower()
      found = [v for v in reviews_of(p) if (not party or v.party == party) and (not sought or sought in f"{v.liked} {v.disliked}".lower())]
      if order == "newest":
          return sorted(found, key=lambda v: today - v.posted)
      return sorted(found, key=lambda v: v.mark if order == "lowest" else -v.mark)

  # Reservations

  def cost_of(b: reservations, rate: money, nights: int) -> money:
      p = b.room.property
      return all_in(p, with_terms(rate, b.flexible), nights) + extras_cost(p, nights, b.adults, b.breakfast, b.protected)

  def total_of(b: reservations) -> money:
      return cost_of(b, b.nightly, b.checkout - b.checkin)

  def is_ahead(b: reservations) -> bool:
      return b.checkin > today and not b.cancelled

  def can_review(b: reservations) -> bool:
      return b.checkout <= today and not b.cancelled and reviews.get(property=b.room.property, reservation=b) is None

  def cancel_fee(b: reservations) -> money:
      if not b.flexible:
          return total_of(b)
      return money(0) if today <= b.checkin - 3 else with_terms(b.nightly, True)

  # A guest's own nights are free to that guest.
  def can_shift(b: reservations, first: date, last: date) -> bool:
      return all(b.checkin <= first + n < b.checkout or is_free(b.room, first + n, first + n + 1) for n in range(last - first))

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

  def login_of(who: users) -> text:
      return f'(Account: {who.email}, password "{who.password}".)'

  def visit_as(who: users) -> users:
      user = who if chance(0.6) else None
      return who

  def brief_for(r: rooms, first: date, last: date, adults: int, card: cards) -> briefs:
      who = visit_as(card.user)
      return briefs.insert(room=r, checkin=first, checkout=last, adults=adults, guest=f"{who.first} {who.last}", card=card)

  def say_payment(w: briefs) -> text:
      extras = "Add breakfast, but no other extra or membership." if w.breakfast else "I want no extras and no membership."
      return f"{extras} Pay with {card_words(w.card, w.saved)}. {login_of(w.card.user)}"

  def say_rate(w: briefs) -> text:
      return "Flexible rate" if w.flexible else "Saver rate"

  def is_brief(w: briefs, r: rooms, first: date | None, last: date | None, adults: int, flexible: bool) -> bool:
      return r == w.room and first == w.checkin and last == w.checkout and adults == w.adults and flexible == w.flexible

  def guest_is(w: briefs) -> bool:
      return lead_guest == w.guest and arriving == w.arrival and requested == w.request

  def extras_are(w: briefs) -> bool:
      return with_breakfast == w.breakfast and not with_protect and not with_trial

  def reserved_as(b: reservations, w: briefs) -> bool:
      return (
          is_brief(w, b.room, b.checkin, b.checkout, b.adults, b.flexible) and b.user == w.card.user and b.card == w.card
          and b.breakfast == w.breakfast and not b.protected and not b.cancelled and gives_text(b.guest, w.guest)
          and w.arrival in ["", b.arrival] and (w.request == "" or gives_message(b.request, w.request))
      )

  def first_opening(r: rooms, soonest: date, nights: int) -> date:
      return next(soonest + n for n in range(40) if is_free(r, soonest + n, soonest + n + nights))

  # Makes one of these rooms' places the best rated, by a tenth or more.
  def crown(options: list[rooms]) -> rooms:
      winner = choice(options)
      winner.property.score = max(r.property.score for r in options) + randint(1, 3)
      return winner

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
  /stay/{property:properties}: {page: place/overview.html, query: {checkin: date | None, checkout: date | None, adults: int = 2}}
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
      - &not_mine {when: reservation.user != user, do: complain("That reservation is on another account."), goto: /trips}
  /trips/{reservation}/messages: {page: trips/messages.html, cases: *own_trip}
  /trips/{reservation}/cancel:
    page: trips/cancel.html
    cases: &trip_ahead [*sign_in_first, *not_mine, {when: not is_ahead(reservation), goto: "/trips/{{ reservation.id }}"}]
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
  a_new_stay_fits_its_room: all(is_stay(b.checkin, b.checkout) and 1 <= b.adults <= b.room.sleeps for b in reservations.added)
  one_review_a_stay: all(reviews.get(property=v.property, reservation=v.reservation) == v for v in reviews.added)
