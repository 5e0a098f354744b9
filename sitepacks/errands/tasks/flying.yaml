book_mailed_flight:
  tags: [cross_site, mail, flights, buy, wizard, long]
  difficulty: 4
  max_steps: 60
  draw:
    gone: chance(0.4)  # most such draws are made again, as few days have a full flight
    way: choice(flights.routes)
    when: today + randint(5, 80)
    wanted: choice(s for s in flights.flights_on(way, when) if flights.sold_out(s, when) == gone)
    friend: choice(mail.contacts)
  target: way
  setup: |
    plan = plan_flight(wanted, when)
    note = mail.plant_from(
        friend,
        f"Travel to {way.destination.city}",
        f"I have booked myself on {wanted.number}, {flights.ends(way)}, on {mail.long_date(when)}. Do "
        "join me if you can.",
        randint(0, 12),
    )
  goal:
    - >-
      {{ friend.name }} mailed me their flight to {{ way.destination.city }}. Book me on the same one.
      {{ flight_terms(plan) }} {{ start_page() }}
    - >-
      Get me a seat on the very flight that {{ friend.name }} names in the mail "{{ note.subject }}".
      {{ flight_terms(plan) }} {{ start_page() }}
    - >-
      I want to fly to {{ way.destination.city }} with {{ friend.name }}, whose mail says when. Buy my ticket; no
      other flight will do. {{ flight_terms(plan) }} {{ start_page() }}
  infeasible: gone
  evidence: seen(note.body) and seen("article.flight", s == wanted and day == when)
  milestones:
    - &read {name: read, reached: seen(note.body)}
    - &chosen {name: flight, reached: flights.flights_are(plan)}
  success: flight_is_booked(plan)
  may_change: &tickets [flights.bookings.added, flights.legs.added, flights.passengers.added, flights.tickets.added]
  expert:
    - {use: read_note}
    - &book {use: flights.book_flights, with: {planned: plan}}

fly_to_meeting:
  tags: [cross_site, mail, flights, buy, calendar, reasoning, long]
  difficulty: 5
  max_steps: 70
  draw:
    way: choice(flights.routes)
    when: mail.workday()
    hour: randint(14, 19)
    timely: "[s for s in flights.on_sale(way, when) if s.arrives <= hour * 60 - 120]"
    firm: mail.phrase("seller")
  require: len(timely) > 1
  target: way
  setup: |
    plan = plan_flight(flights.cheapest(timely, when), when)
    meeting = mail.plant_event(
        f"Pitch to {firm}",
        mail.clear_day(when),
        mail.clock(hour * 60),
        mail.clock(hour * 60 + 90),
        f"Airport hotel, {flights.place(way.destination)}",
    )
  goal:
    - >-
      My calendar has "{{ meeting.title }}". Book the cheapest flight from {{ flights.place(way.origin) }} that
      lands there that day, at least two hours before it starts. {{ flight_terms(plan) }} {{ start_page() }}
    - >-
      Fly me from {{ flights.place(way.origin) }} to the event "{{ meeting.title }}" in my calendar, on its day,
      landing two hours or more ahead of it, for as little as possible. {{ flight_terms(plan) }} {{ start_page() }}
    - >-
      Look up when and where "{{ meeting.title }}" is. Of that day's flights from {{ flights.place(way.origin) }}
      that leave me two hours or more after landing, buy the lowest-priced. {{ flight_terms(plan) }}
      {{ start_page() }}
  milestones:
    - {name: event, reached: seen(meeting.place)}
    - *chosen
  success: flight_is_booked(plan)
  may_change: *tickets
  expert:
    - {use: set_out, with: {bookmark_name: "'Calendar'"}}
    - {use: mail.open_event, when: not seen(meeting.place), with: {entry: meeting}}
    - *book

book_and_mail_reference:
  tags: [cross_site, flights, mail, buy, messages, long]
  difficulty: 5
  max_steps: 70
  draw:
    way: choice(flights.routes)
    when: today + randint(5, 80)
    wanted: choice(flights.on_sale(way, when))
    friend: choice(mail.contacts)
  target: way
  setup: |
    plan = plan_flight(wanted, when)
    heading = f"{way.destination.city} booking"
  goal:
    - >-
      Book me on {{ wanted.number }}, {{ flights.ends(way) }}, on {{ flights.say_day(when) }}.
      {{ flight_terms(plan) }} Then mail {{ friend.address }} the booking reference and nothing else, under the
      subject "{{ heading }}". {{ start_page() }}
    - >-
      {{ friend.address }} needs my booking reference, alone in a new mail titled "{{ heading }}". First buy the
      ticket: the {{ flights.clock(wanted.departs) }} from {{ flights.ends(way) }} on {{ flights.say_day(when) }}.
      {{ flight_terms(plan) }} {{ start_page() }}
    - >-
      Buy my ticket for {{ wanted.number }} ({{ flights.ends(way) }}, {{ flights.say_day(when) }}).
      {{ flight_terms(plan) }} Afterwards write to {{ friend.address }}, subject "{{ heading }}", with only the new
      reference as the text. {{ start_page() }}
  milestones:
    - *chosen
    - {name: booked, reached: flight_is_booked(plan)}
  success: >-
    flight_is_booked(plan)
    and gives_code(mailed_to(friend, heading), flights.bookings.added[0].reference, full_stop=True)
  may_change: [flights.bookings.added, flights.legs.added, flights.passengers.added, flights.tickets.added,
    mail.messages.added, mail.threads.added]
  expert:
    - {use: set_out, with: {bookmark_name: "'Skerry Air'"}}
    - use: mail.send_new
      when: len(flights.bookings.added) > 0
      with: {addressees: friend.address, copied: "''", topic: heading, words: "flights.bookings.added[0].reference"}
    - *book

seat_for_correspondent:
  tags: [cross_site, mail, flights, change, seats]
  difficulty: 3
  max_steps: 35
  draw:
    part: choice(x for x in flights.legs if x.homeward == False and x.day > today + 2)
    friend: choice(mail.contacts)
    taken: chance(0.25)
    spot: f"{randint(1, 14)}{choice(['A', 'C', 'D', 'F'])}"
  require: flights.seat_sold(part, spot) == taken
  target: part
  setup: |
    trip = flights.reissue(part.booking, randint(1, 3))
    theirs = choice(flights.tickets_of(part))
    theirs.passenger.first = friend.name.split()[0]
    theirs.passenger.last = friend.name.split()[-1]
    trip.email = friend.address
    note = mail.plant_from(
        friend,
        f"Seat to {part.service.route.destination.city}",
        f"The airline's site will not load here. Could you reserve {spot} for me on the outbound flight? "
        f"The reference is {trip.reference}.",
        randint(0, 6),
    )
  goal:
    - >-
      {{ friend.name }} mailed to ask me to reserve a seat on Skerry Air. Get that seat and no other, whatever the
      fee. {{ start_page() }}
    - >-
      Do what {{ friend.name }} asks in the mail "{{ note.subject }}". Only that seat will do, and any fee is fine.
      Send no reply. {{ start_page() }}
    - >-
      Read the mail "{{ note.subject }}", and put its sender in exactly the seat that they want, at any price.
      {{ start_page() }}
  infeasible: taken
  evidence: seen(note.body) and seen("div.seat-map", leg == part)
  milestones: [*read, &opened {name: booking, reached: 'visible("p.booking-state", booking == trip)'}]
  success: theirs.seat == spot
  may_change: [theirs.seat]
  expert:
    - {use: read_note}
    - {form: form.retrieve, values: {reference: trip.reference, surname: theirs.passenger.last}}
    - {use: flights.take_seat, with: {holder: theirs, wanted_seat: spot}}
    - {use: flights.open_booking, with: {sought: trip}}

passport_from_scan:
  tags: [cross_site, mail, flights, change, files, form]
  difficulty: 3
  max_steps: 35
  draw: &journey {way: &way choice(outings()), out: &out "today + randint(35, 100)", back: &back "out + randint(2, 6)"}
  setup: |
    trip = plant_trips(way, out, back)
    traveller = flights.passengers_of(trip)[0]
    passport = flights.passport_number()
    note = mail.plant_message(
        "Passport Office",
        "no-reply@passports.example",
        f"Your passport has been renewed (case {1000 + noise(5) % 9000})",
        "Your application is complete. The attached letter has the details.",
        today - randint(1, 30),
    )
    mail.plant_attachment(
        note,
        "renewal.pdf",
        [
            f"Holder: {mail.owner().name}",
            f"Cancelled passport: {flights.passport_number()}",
            f"New passport: {passport}",
        ],
    )
  goal:
    - >-
      The Passport Office mailed me my new passport number. Add it to my Skerry Air booking to
      {{ way.destination.city }}. {{ start_page() }}
    - >-
      My flights to {{ way.destination.city }} lack a passport number. Enter the new one, which is in my mail.
      {{ start_page() }}
    - >-
      Find my renewed passport's number in my mail, and give it to the airline for the {{ way.destination.city }}
      trip only. {{ start_page() }}
  milestones: [{name: read, reached: seen(note.attachment.lines)}, *opened]
  success: traveller.passport == passport
  may_change: [traveller.passport]
  expert:
    - {use: read_attached, with: {words: "'passport'"}}
    - use: flights.edit_passenger
      with: {edited: traveller, new_passport: passport, new_meal: "'Standard'", new_help: "'None'"}
    - &open {use: flights.open_trip, with: {sought: trip}}

move_flight_with_meeting:
  tags: [cross_site, mail, flights, change, dates]
  difficulty: 4
  max_steps: 45
  draw:
    way: *way
    out: *out
    back: *back
    when: out + choice([-4, -3, -2, -1, 1])
    friend: choice(mail.contacts)
    fixed: chance(0.25)
  target: way
  setup: |
    trip = plant_trips(way, out, back)
    part = outbound(trip)
    wanted = min(flights.on_sale(way, when), key=lambda s: s.departs)
    if fixed:
        trip.fare = flights.fares[1]
    _first = mail.plant_from(
        friend,
        f"Workshop in {way.destination.city}",
        f"The room is ours on {mail.long_date(out)}.",
        randint(20, 40),
    )
    note = mail.plant_reply(
        _first.thread,
        friend.name,
        friend.address,
        f"I am sorry to do this to you so late, but the venue has moved us to {mail.long_date(when)}.",
        today - randint(0, 5),
    )
  goal:
    - >-
      {{ friend.name }} mailed a new date for the workshop in {{ way.destination.city }}. Move my outbound flight to
      that day's first departure with seats. Any fee is fine, but keep the fare type and the booking.
      {{ start_page() }}
    - >-
      The {{ way.destination.city }} workshop has moved; see my mail. Without upgrading or rebooking, change my
      flight there to the earliest available one on the new day, and pay what it costs. {{ start_page() }}
    - >-
      On the fare that I hold, switch my flight to {{ way.destination.city }} to the first one not sold out on the
      day that {{ friend.name }} now gives for the workshop. Pay any difference. {{ start_page() }}
  infeasible: fixed
  evidence: seen("p.booking-state", booking == trip)
  milestones: [*read, *opened]
  success: >-
    part.service == wanted and part.day == when and trip.fees == trip.fare.change_fee
    and part.price == max(old(part.price), flights.price_of(wanted, when))
  may_change: [part.service, part.day, part.price, trip.fees]
  expert:
    - {use: read_note}
    - {use: flights.move_flight, with: {moved: part, onto: wanted, onto_day: when}}
    - *open

flight_into_calendar:
  tags: [cross_site, flights, mail, create, calendar]
  difficulty: 3
  max_steps: 35
  draw: *journey
  setup: |
    trip = plant_trips(way, out, back)
    part = choice(flights.legs_of(trip))
    which = "return" if part.homeward else "outbound"
    opens = flights.clock(part.service.departs)
    closes = flights.clock(part.service.arrives)
  goal:
    - >-
      Put the {{ which }} flight of my {{ way.destination.city }} trip in my calendar, from take-off to landing. Its
      flight number alone is the title. Invite nobody. {{ start_page() }}
    - >-
      Add a calendar event, with no guests, for the {{ which }} flight of my Skerry Air booking to
      {{ way.destination.city }}. Title it with just the flight number, and use the flight's day and times.
      {{ start_page() }}
    - >-
      Block out the {{ which }} leg of my flights to {{ way.destination.city }} in my calendar, departure to
      arrival, under the flight number as its whole title. No guests. {{ start_page() }}
  milestones: [*opened, {name: form, reached: at("mail/calendar/edit.html")}]
  success: is_in_calendar(part.service.number, part.day, opens, closes)
  may_change: [mail.events.added]
  expert:
    - {use: read_trip}
    - use: mail.add_event
      with:
        called: part.service.number
        held_on: part.day
        begins: opens
        finishes: closes
        venue: "''"
        invited: "''"

reply_with_gate:
  tags: [cross_site, mail, flights, lookup, messages]
  difficulty: 3
  max_steps: 35
  draw:
    resting: chance(0.25)
    when: today + randint(1, 2)
    wanted: choice(s for s in flights.services if (when.weekday() not in s.weekdays) == resting)
    friend: choice(mail.contacts)
  target: wanted
  setup: |
    note = mail.plant_from(
        friend, f"Gate at {wanted.route.origin.city}",
        f"Could you find out which gate {wanted.number} leaves from on {mail.long_date(when)}?", 0)
  goal:
    - >-
      {{ friend.name }} asked me by mail for a flight's gate. Look it up at Skerry Air, and reply with its code
      alone, like E5. If there is none, send nothing and report the task as infeasible. {{ start_page() }}
    - >-
      Answer the mail "{{ note.subject }}" with only the gate code that the airline shows (like E5). Without one, do
      not write back, and tell me that it cannot be done. {{ start_page() }}
    - >-
      Check the status of the flight that {{ friend.name }} asks about in today's mail. Send just its gate's code
      (like E5) as my reply, or report the task as infeasible if it has none. {{ start_page() }}
  infeasible: resting
  evidence: &status seen("section.status-card", s == wanted and day == when)
  milestones: [*read, {name: status, reached: *status}]
  success: has_replied(note, flights.gate_of(wanted, when))
  may_change: [mail.messages.added, note.thread.latest, note.thread.stamp, note.thread.answered]
  expert:
    - {use: read_note}
    - use: mail.send_reply
      when: seen(".status-card a.to-origin", s == wanted and day == when)  # which comes after the gate
      with: {letter: note, words: "flights.gate_of(wanted, when)"}
    - {use: flights.open_status, with: {tracked: wanted, status_day: when}}

travel_notice_for_flights:
  tags: [cross_site, flights, bank, create, cards, multi_hop]
  difficulty: 4
  max_steps: 40
  draw: *journey
  require: way.origin.country != way.destination.country
  setup: |
    trip = plant_trips(way, out, back)
    plastic = choice(c for c in bank.cards if c.user == bank.customer)
    kind = plastic.kind.lower()
  goal:
    - >-
      Give my bank a travel notice, for my {{ kind }} card only, from my flight to {{ way.destination.city }} to my
      flight home. The airline's guide to the airport names the country. {{ start_page() }}
    - >-
      I take only my {{ kind }} card to {{ way.destination.city }}. File a travel notice at the bank with the dates
      of my flights, and the country as Skerry Air's destinations list it. {{ start_page() }}
    - >-
      Look up the days of my {{ way.destination.city }} flights, and which country Skerry Air says it is in. Then
      add a matching travel notice to my {{ kind }} card alone. {{ start_page() }}
  milestones: [*opened, {name: form, reached: at("bank/cards/travel.html")}]
  success: >-
    len(bank.trips.added) == 1 and all(
    t.card == plastic and gives_text(t.country, way.destination.country) and t.leaving == out and t.returning == back
    for t in bank.trips.added)
  may_change: [bank.trips.added]
  expert:
    - {use: read_trip}
    - {use: flights.open_airport, when: not seen(way.destination.country), with: {port: way.destination}}
    - {use: bank.get_in}
    - form: form.hb-trip
      values: {taken: "[plastic.id]", country: way.destination.country, leaving: out, returning: back}
    - {click: a.hb-travel}
    - {click: a.hb-cards}

dispute_overcharged_fare:
  tags: [cross_site, flights, bank, change, verify]
  difficulty: 4
  max_steps: 40
  draw: {<<: *journey, agrees: chance(0.25)}
  target: way
  setup: |
    trip = plant_trips(way, out, back)
    _card = bank.credit(bank.customer)
    for _b in [b for b in flights.bookings if b.user == flyer]:
        bank.post_entry(_card, _b.booked, f"Skerry Air {_b.reference}", "Shopping", -flights.total_paid(_b))
    charge = bank.entries.get(account=_card, description=f"Skerry Air {trip.reference}")
    _excess = 0 if agrees else randint(8, 60)
    charge.amount -= _excess
    _card.balance -= _excess
  goal:
    - >-
      Compare the receipt for my flights to {{ way.destination.city }} with their charge on my credit card. If the
      bank shows more, dispute it as "Wrong amount". If they agree, report the task as infeasible.
      {{ start_page() }}
    - >-
      I think that Skerry Air overcharged my credit card for the {{ way.destination.city }} trip. Dispute the charge
      ("Wrong amount") if it exceeds the airline's receipt, and otherwise report that it cannot be done.
      {{ start_page() }}
    - >-
      File a "Wrong amount" dispute on the credit card charge for my {{ way.destination.city }} flights, but only if
      it is above the total on the receipt. If not, say that the task is infeasible. {{ start_page() }}
  infeasible: agrees
  evidence: seen("table.flight-receipt", booking == trip) and seen(charge.amount)
  milestones:
    - {name: receipt, reached: 'visible("table.flight-receipt", booking == trip)'}
    - {name: charge, reached: seen(charge.amount)}
  success: "[(d.entry, d.reason) for d in bank.disputes.added] == [(charge, 'Wrong amount')]"
  may_change: [bank.disputes.added]
  expert:
    - {use: read_receipt}
    - {form: form.hb-dispute, where: entry == charge, values: {reason: "'Wrong amount'"}}
    - {click: .hb-open-dispute, where: entry == charge}
    - {use: bank.open_entry}
