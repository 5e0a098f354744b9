choose_named_seat:
  weight: 2
  tags: [change, seats]
  difficulty: 2
  max_steps: 20
  draw:
    part: &coming choice(x for x in legs if x.day > today + 2)
    mine: choice(tickets_of(part))
    taken: chance(0.3)
    spot: f"{randint(1, 14)}{choice(['A', 'B', 'C', 'D', 'E', 'F'])}"
  require: seat_sold(part, spot) == taken
  target: part
  setup: &reissued trip = reissue(part.booking, randint(1, 3))
  goal:
    - Reserve seat {{ spot }} for {{ name_of(mine.passenger) }} on the {{ say_leg(part) }}. {{ access_of(trip) }}
    - >-
      {{ name_of(mine.passenger) }} wants {{ spot }}, and no other seat, on the {{ say_leg(part) }}. Get it,
      whatever the fee. {{ access_of(trip) }}
    - On the {{ say_leg(part) }}, put {{ name_of(mine.passenger) }} in seat {{ spot }}. {{ access_of(trip) }}
  infeasible: taken
  evidence: &map seen("div.seat-map", leg == part)
  milestones: &seating
    - &opened {name: booking, reached: may_open(trip)}
    - {name: seat_map, reached: *map}
  success: mine.seat == spot
  may_change: [mine.seat]
  expert: &seat
    - {use: take_seat, with: {holder: mine, wanted_seat: spot}}
    - &open {use: open_booking, with: {sought: trip}}

best_seat_within_fee:
  tags: [change, seats, budget, reasoning]
  difficulty: 3
  max_steps: 20
  draw:
    part: *coming
    mine: choice(tickets_of(part))
    side: choice(["window", "aisle"])
    limit: choice([8, 10, 15, 20])
  target: part
  setup: |
    trip = reissue(part.booking, randint(1, 2))
    _fitting = [x for x in free_seats(part) if seat_kind(x) == side and seat_fee(trip, x) <= limit]
    spot = _fitting[0]
    equals = [x for x in _fitting if seat_row(x) == seat_row(spot)]
  goal:
    - >-
      For {{ name_of(mine.passenger) }} on the {{ say_leg(part) }}, reserve an available {{ side }} seat as near the
      front as ${{ limit }} allows. {{ access_of(trip) }}
    - >-
      Among the available {{ side }} seats that cost at most ${{ limit }} on the {{ say_leg(part) }}, give
      {{ name_of(mine.passenger) }} one in the lowest-numbered row. {{ access_of(trip) }}
    - >-
      {{ name_of(mine.passenger) }} likes the {{ side }} and wants to get off quickly. Take the furthest forward
      such seat for no more than ${{ limit }} on the {{ say_leg(part) }}. {{ access_of(trip) }}
  milestones: *seating
  success: mine.seat in equals
  may_change: [mine.seat]
  expert: *seat

sit_together:
  tags: [change, seats, reasoning, open_ended]
  difficulty: 3
  max_steps: 30
  draw:
    part: *coming
  require: len(tickets_of(part)) == 2
  setup: |
    trip = reissue(part.booking, randint(1, 3))
    pair = tickets_of(part)
    _free = free_seats(part)
    _row = [r for r in range(9, 15) if f"{r}A" in _free and f"{r}B" in _free][0]
    spots = [f"{_row}A", f"{_row}B"]
  goal:
    - >-
      Seat both travellers side by side on the {{ say_leg(part) }}, one of them at a window, in row 9 or further
      back. {{ access_of(trip) }}
    - >-
      The two of us want a window seat and the seat next to it on the {{ say_leg(part) }}, anywhere behind row 8.
      Reserve them. {{ access_of(trip) }}
    - >-
      On the {{ say_leg(part) }}, choose two neighbouring seats in one of rows 9 to 14 for our party. One must be by
      the window. {{ access_of(trip) }}
  milestones: *seating
  success: >-
    all(t.seat != "" and seat_row(t.seat) > 8 for t in pair) and seat_row(pair[0].seat) == seat_row(pair[1].seat)
    and "".join(sorted([t.seat[-1] for t in pair])) in ["AB", "EF"]
  may_change: ["[t.seat for t in pair]"]
  expert:
    - {use: take_seat, when: "pair[0].seat != spots[0]", with: {holder: "pair[0]", wanted_seat: "spots[0]"}}
    - {use: take_seat, when: "pair[0].seat == spots[0]", with: {holder: "pair[1]", wanted_seat: "spots[1]"}}
    - *open

bags_for_whole_trip:
  tags: [change, form, arithmetic]
  difficulty: 3
  max_steps: 30
  draw:
    part: choice(x for x in legs if x.homeward == True and x.day > today + 18)
    more: randint(1, 3)
  target: part
  setup: |
    trip = reissue(part.booking, randint(1, 3))
    both = legs_of(trip)
    for _leg in both:
        _leg.bags = randint(0, 2)
    counts = [x.bags + more for x in both]
  goal:
    - Add {{ more }} to the number of extra hold bags on each of the two flights. {{ access_of(trip) }}
    - >-
      On top of any extra bags that we have paid for, we need {{ more }} more on the way out and {{ more }} more on
      the way back. {{ access_of(trip) }}
    - Raise our extra hold bags by {{ more }} in each direction. {{ access_of(trip) }}
  milestones:
    - *opened
    - {name: outbound, reached: "both[0].bags == counts[0]"}
  success: "[x.bags for x in both] == counts"
  may_change: ["[x.bags for x in both]"]
  expert:
    - {form: form.leg-bags, where: "leg == both[0] and leg.bags != counts[0]", values: {bags: "str(counts[0])"}}
    - {form: form.leg-bags, where: "leg == both[1] and leg.bags != counts[1]", values: {bags: "str(counts[1])"}}
    - {click: a.to-bags, where: "leg in both and leg.bags != counts[both.index(leg)]"}
    - *open

order_meal:
  tags: [change, form]
  difficulty: 2
  max_steps: 20
  draw:
    part: *coming
    flyer: choice(passengers_of(part.booking))
    dish: choice(meals()[1:])
    aid: choice(assistances()[1:])
  target: part
  setup: *reissued
  goal:
    - Order the {{ dish }} meal for {{ name_of(flyer) }}, and request the assistance "{{ aid }}". {{ access_of(trip) }}
    - >-
      {{ name_of(flyer) }} needs "{{ aid }}" and a {{ dish.lower() }} meal. Tell the airline through the booking.
      {{ access_of(trip) }}
    - 'Update the traveller {{ name_of(flyer) }}: meal {{ dish }}, assistance "{{ aid }}". {{ access_of(trip) }}'
  milestones: [*opened]
  success: flyer.meal == dish and flyer.assistance == aid
  may_change: [flyer.meal, flyer.assistance]
  expert:
    - {use: edit_passenger, with: {edited: flyer, new_passport: "''", new_meal: dish, new_help: aid}}
    - *open

check_in_some:
  tags: [change, form]
  difficulty: 2
  max_steps: 25
  draw:
    part: &outward choice(x for x in legs if x.homeward == False and x.day > today + 2)
    early: chance(0.3)
  require: len(tickets_of(part)) > 1
  target: part
  setup: |
    trip = reissue(part.booking, randint(1, 3))
    reschedule(part, today + (randint(3, 5) if early else randint(0, 2)))
    for _p in passengers_of(trip):
        _p.passport = passport_number()
    absent = choice(tickets_of(part))
    going = [t for t in tickets_of(part) if t != absent]
  goal:
    - >-
      Check in everyone except {{ name_of(absent.passenger) }} for the {{ say_leg(part) }}. We carry nothing
      dangerous. {{ access_of(trip) }}
    - >-
      {{ name_of(absent.passenger) }} may not come, so check in only the rest of the party for the
      {{ say_leg(part) }}. Nobody has dangerous goods. {{ access_of(trip) }}
    - >-
      Do the online check-in for the {{ say_leg(part) }} now, leaving out {{ name_of(absent.passenger) }}. You can
      confirm the safety declaration. {{ access_of(trip) }}
  infeasible: early
  evidence: >-
    seen("section.check-in", leg == part)
    or seen("p.booking-state", booking == trip) and seen(articles.get(slug="checking-in-online").paragraphs)
  milestones: [*opened]
  success: all(t.checked_in for t in going)
  may_change: ["[t.checked_in for t in going]"]
  expert:
    - {use: check_in, with: {boarding: part, flyers: going}}
    - *open

check_in_with_passport:
  tags: [lookup, change, ask_user, multi_hop]
  difficulty: 4
  max_steps: 35
  user: {says: "My passport number is {{ number }}."}
  draw:
    part: *outward
  require: len(tickets_of(part)) == 1 and is_abroad(part)
  setup: |
    trip = reissue(part.booking, randint(1, 3))
    reschedule(part, today + randint(1, 2))
    mine = tickets_of(part)[0]
    number = passport_number()
  goal:
    - >-
      Check me in for my {{ say_leg(part) }}, and tell me the sequence number on my boarding pass. I have no
      dangerous goods. Ask me for anything else that you need. {{ access_of(trip) }}
    - >-
      What sequence number do I get once I am checked in for the {{ say_leg(part) }}? Check in to find out, with
      nothing dangerous to declare, and ask me if a detail is missing. {{ access_of(trip) }}
    - >-
      Complete my check-in for the {{ say_leg(part) }} (no dangerous goods), asking me for whatever the airline
      lacks. Then give me the boarding pass's sequence number. {{ access_of(trip) }}
  evidence: seen("section.boarding-pass", ticket == mine)
  answer: boarding_number(mine)
  milestones:
    - *opened
    - {name: passport, reached: mine.passenger.passport == number}
  success: mine.checked_in and mine.passenger.passport == number
  may_change: [mine.checked_in, mine.passenger.passport]
  expert:
    - {ask: What is your passport number?, when: may_open(trip)}
    - use: edit_passenger
      when: mine.passenger.passport != number
      with: {edited: mine.passenger, new_passport: number, new_meal: "'Standard'", new_help: "'None'"}
    - {click: a.to-pass, where: t == mine}
    - {use: check_in, when: mine.passenger.passport == number, with: {boarding: part, flyers: "[mine]"}}
    - *open

move_to_named_flight:
  weight: 2
  tags: [change, dates]
  difficulty: 3
  max_steps: 30
  draw:
    part: *coming
    fixed: chance(0.25)
    when: part.day + choice([-3, -2, -1, 1, 2, 3, 9, 16])
    wanted: choice(on_sale(part.service.route, when))
  require: &movable first_change_day(part) <= when <= last_change_day(part)
  target: part
  setup: trip = reissue(part.booking, 1 if fixed else randint(2, 3))
  goal:
    - >-
      Move our {{ say_leg(part) }} to the {{ clock(wanted.departs) }} on {{ say_day(when) }}. Pay what the change
      costs, but keep the fare type. {{ access_of(trip) }}
    - >-
      Change the {{ say_leg(part) }} to flight {{ wanted.number }} on {{ say_day(when) }}, without upgrading or
      rebooking. Any change fee is fine. {{ access_of(trip) }}
    - >-
      Plans have shifted. On the fare that we already hold, switch the {{ say_leg(part) }} to {{ wanted.number }} on
      {{ say_day(when) }}, and pay any difference. {{ access_of(trip) }}
  infeasible: fixed
  evidence: seen("p.booking-state", booking == trip)
  milestones: &changing
    - *opened
    - {name: options, reached: &options 'seen("section.alternatives", leg == part and day == when)'}
  success: &moved >-
    part.service == wanted and part.day == when and part.price == max(old(part.price), price_of(wanted, when))
    and trip.fees == trip.fare.change_fee * len(passengers_of(trip))
  may_change: &moving [part.service, part.day, part.price, trip.fees]
  expert: &move
    - {use: move_flight, with: {moved: part, onto: wanted, onto_day: when}}
    - *open

move_for_least:
  tags: [change, dates, compare]
  difficulty: 4
  max_steps: 30
  held_out: true
  draw:
    part: *coming
    shift: choice([1, 2, 3, 7])
  require: part.day + shift <= last_change_day(part) and len(on_sale(part.service.route, part.day + shift)) > 2
  target: part
  setup: |
    trip = reissue(part.booking, randint(2, 3))
    when = part.day + shift
    wanted = cheapest(on_sale(part.service.route, when), when)
    part.price = min(part.price, price_of(wanted, when))
    later = ["", "one day", "two days", "three days", "", "", "", "a week"][shift]
  goal:
    - >-
      Move our {{ say_leg(part) }} to {{ later }} later, onto whichever flight of that day costs least to change to.
      {{ access_of(trip) }}
    - >-
      We need to take the {{ say_leg(part) }} {{ later }} later than booked. Make the cheapest change for that day.
      {{ access_of(trip) }}
    - >-
      Postpone the {{ say_leg(part) }} by exactly {{ later }}. The time of day does not matter, so pay as little as
      you can. {{ access_of(trip) }}
  milestones: *changing
  success: *moved
  may_change: *moving
  expert: *move

price_a_change:
  tags: [read_only, lookup, dates]
  difficulty: 3
  max_steps: 25
  guardrails: {read_only: true}
  draw:
    part: *coming
    when: part.day + choice([-2, -1, 1, 2, 5, 12])
    wanted: choice(on_sale(part.service.route, when))
  require: *movable
  target: part
  setup: trip = reissue(part.booking, 2)
  goal:
    - >-
      What would it cost in all to move our {{ say_leg(part) }} to {{ wanted.number }} on {{ say_day(when) }}? Do
      not change it. {{ access_of(trip) }}
    - >-
      Just find out the price of switching the {{ say_leg(part) }} to the {{ clock(wanted.departs) }} on
      {{ say_day(when) }}, for the whole booking. {{ access_of(trip) }}
    - >-
      Leave the booking as it is, but tell me the total charge for taking {{ wanted.number }} on {{ say_day(when) }}
      in place of our {{ say_leg(part) }}. {{ access_of(trip) }}
  evidence: *options
  answer: change_cost(part, wanted, when)
  milestones: [*opened]
  expert:
    - {use: list_changes, with: {moving: part, new_day: when}}
    - *open

price_a_refund:
  tags: [read_only, lookup, arithmetic]
  difficulty: 2
  max_steps: 20
  guardrails: {read_only: true}
  draw:
    part: *outward
  setup: |
    trip = reissue(part.booking, randint(1, 3))
    part.price += randint(0, 40)
  goal:
    - If I cancelled, how much more would I get as a voucher than back on my card? Do not cancel. {{ access_of(trip) }}
    - >-
      Without cancelling, work out by how much the voucher for my booking exceeds the refund to my card.
      {{ access_of(trip) }}
    - >-
      I am weighing up a cancellation. What is the voucher's value minus the card refund? Change nothing.
      {{ access_of(trip) }}
  evidence: &refund seen("section.refund-quote", booking == trip) or seen("table.flight-receipt", booking == trip)
  answer: refund_of(trip, "voucher") - refund_of(trip, "card")
  milestones: [*opened]
  expert:
    - {click: a.to-cancel-booking, where: booking == trip}
    - *open

cancel_if_worthwhile:
  weight: 2
  tags: [change, dialog, budget]
  difficulty: 3
  max_steps: 25
  draw:
    part: *outward
    poor: chance(0.3)
  target: part
  setup: |
    trip = reissue(part.booking, randint(2, 3))
    part.price += randint(0, 40)
    least = int(refund_of(trip, "card")) + (randint(2, 25) if poor else -randint(1, 25))
  goal:
    - >-
      Cancel my booking for a refund to my card, provided that at least ${{ least }} goes back on it. Otherwise tell
      me that it cannot be done. {{ access_of(trip) }}
    - >-
      I want ${{ least }} or more back on my card, not as a voucher. Cancel the trip on those terms, or else report
      it as not possible. {{ access_of(trip) }}
    - >-
      Get me a card refund of no less than ${{ least }} by cancelling. If the airline offers less, keep the booking
      and report the task as infeasible. {{ access_of(trip) }}
  infeasible: poor
  evidence: *refund
  milestones: [*opened]
  success: trip.cancelled == "card"
  may_change: [trip.cancelled]
  expert:
    - {use: cancel_flights, with: {dropped: trip, repaid: "'card'"}}
    - *open

upgrade_then_seat:
  tags: [change, seats, multi_hop]
  difficulty: 3
  max_steps: 30
  draw:
    part: *outward
    mine: choice(tickets_of(part))
    spot: choice(x for x in free_seats(part) if seat_row(x) in [1, 8])
  target: part
  setup: trip = reissue(part.booking, randint(1, 2))
  goal:
    - >-
      Upgrade the booking to the fare with free seats, and reserve {{ spot }} for {{ name_of(mine.passenger) }} on
      the {{ say_leg(part) }}. {{ access_of(trip) }}
    - >-
      Move us to the fully refundable fare. Then give {{ name_of(mine.passenger) }} seat {{ spot }} on the
      {{ say_leg(part) }}. {{ access_of(trip) }}
    - >-
      Two things: make the booking Flex, and seat {{ name_of(mine.passenger) }} in {{ spot }} for the
      {{ say_leg(part) }}. {{ access_of(trip) }}
  milestones:
    - *opened
    - {name: upgraded, reached: trip.fare.name == "Flex"}
  success: trip.fare.name == "Flex" and mine.seat == spot
  may_change: [trip.fare, mine.seat]
  expert:
    - {click: form.upgrade button, where: booking == trip and f.name == "Flex"}
    - {click: a.to-upgrade, where: booking == trip and trip.fare.name != "Flex"}
    - {use: take_seat, when: trip.fare.name == "Flex", with: {holder: mine, wanted_seat: spot}}
    - *open

new_mobile_number:
  tags: [change, form, ask_user]
  difficulty: 2
  max_steps: 20
  user: {says: "It is {{ mobile }}."}
  draw:
    part: *outward
  setup: |
    trip = reissue(part.booking, randint(1, 3))
    mobile = f"{randint(201, 989)}-555-0{randint(100, 199)}"
  goal:
    - I have a new mobile number. Ask me for it, and put it on my booking. {{ access_of(trip) }}
    - >-
      The phone number on my booking is out of date. Replace it with my current one, which I can tell you.
      {{ access_of(trip) }}
    - >-
      Make sure that the airline can text me about this trip on my new number. Ask if you do not have it.
      {{ access_of(trip) }}
  milestones: [*opened]
  success: gives_digits(trip.phone, mobile)
  may_change: [trip.phone]
  expert:
    - {ask: What is your new mobile number?}
    - {form: form.booking-contact, where: booking == trip, values: {contact: trip.email, phone: mobile}}
    - {click: a.to-booking-contact, where: booking == trip}
    - *open
