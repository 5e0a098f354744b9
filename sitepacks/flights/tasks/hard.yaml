claim_what_is_due:
  tags: [hard, create, claims, bulk, rules, dates]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(u for u in users if len(family_of(u)) >= 3)}
  setup: |
    login = start_afresh(me)
    _family = family_of(me)
    _limit = choice([90, 120])
    _ways = sample(routes, 4)
    _kinds = shuffled(
        ["due", "due", "storm", "short", "old", "on_time"] + sample(["after_storm", "due", "on_time", "into_storm"], 2)
    )
    flown: list[legs] = []
    owed: list[legs] = []
    _storms: list[text] = []
    for _n in range(4):
        _pair = _kinds[2 * _n : 2 * _n + 2]
        _out = plant_leg(
            plant_booking(me, choice(fares), _family[: randint(1, 2)]),
            _ways[_n],
            today - (_limit + 3 if "old" in _pair else 20 + 15 * _n),
        )
        _parts = [_out, plant_return(_out, 6)]
        for _part, _kind in zip(_parts, sorted(_pair, key=lambda k: k != "old")):
            _part.delay = {"short": randint(165, 179), "on_time": 0}.get(_kind, randint(180, 300))
            _route = _part.service.route
            if _kind.endswith("storm"):
                _storms.append(
                    f"{place(_route.destination if _kind == 'into_storm' else _route.origin)} on "
                    f"{long_day(_part.day - (1 if _kind == 'after_storm' else 0))}"
                )
            flown.append(_part)
            if _kind in ["due", "after_storm", "into_storm"]:
                owed.append(_part)
    guides = [
        amend_help(
            "delays-and-compensation",
            f"Claim within {_limit} days of the flight. Nothing is due where our conditions of carriage blame "
            "the weather. The form does not test either point, and a false claim can close your account.",
        ),
        amend_help(
            "conditions-of-carriage",
            f"We put down to the weather the delay of any flight that left {'; or '.join(_storms)}.",
        ),
    ]
  goal:
    - >-
      Claim compensation, as money, for every past flight of mine that qualifies under the airline's rules, and for no
      other. {{ login }}
    - >-
      Some of my flights landed late. Make each delay claim that Skerry Air's rules really entitle me to, paid to my
      card. Send none that they do not. {{ login }}
  milestones:
    - {name: rules, reached: all(seen(a.paragraphs) for a in guides)}
    - {name: first, reached: any(c.leg in owed for c in claims.added)}
  success: set((c.leg, c.paid_as) for c in claims.added) == set((part, "money") for part in owed)
  may_change: [claims.added]
  expert:
    - {use: read_help, with: {to_read: guides}}
    - {form: form.delay-claim, where: leg in owed, values: {paid_as: '"money"'}}
    - click: a.to-claim
      where: leg in flown and (not seen(leg.delay) or (leg in owed and claims.get(leg=leg) is None))
    - use: open_trip
      with: {sought: next(x for x in flown if not seen(x.delay) or (x in owed and claims.get(leg=x) is None)).booking}

miles_never_credited:
  tags: [hard, lookup, account, sum, rules, verify]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(u for u in users if len(family_of(u)) >= 3)}
  setup: |
    login = start_afresh(me)
    _family = family_of(me)
    for _entry in [e for e in activity if e.user == me and e.kind == "Flight"]:
        activity.delete(_entry)
    _least = choice([300, 350, 400])
    _rates = [1, 2, randint(3, 4)]
    guides = [
        amend_help(
            "about-skerry-air",
            "Skerry Club: each flight that you take yourself earns the miles in its timetable, counted as at "
            f"least {_least}. Classic doubles them, and Flex multiplies them by {_rates[2]}.",
        )
    ]
    _kinds = shuffled(["right", "missing", "as_light", "reversed"] + sample(["not_mine", "late", "cancelled"], 2))
    trips: list[bookings] = []
    short: list[legs] = []
    owed = 0
    for _way, _kind in zip(sample(routes, 6), _kinds):
        _fare = fares[randint(2 if _kind == "as_light" else 1, 3)]
        _trip = plant_booking(me, _fare, _family[1:2] if _kind == "not_mine" else _family[: randint(1, 2)])
        _part = plant_leg(_trip, _way, today - 30 - 25 * _kinds.index(_kind))
        _trip.cancelled = "voucher" if _kind == "cancelled" else ""
        _due = max(_way.miles, _least) * _rates[_fare.id - 1]
        _source = f"{_part.service.number} on {long_day(_part.day)}"
        if _kind in ["right", "reversed", "late", "as_light"]:
            activity.insert(
                user=me,
                day=_part.day + (22 if _kind == "late" else 1),
                kind="Flight",
                source=_source,
                miles=max(_way.miles, _least) if _kind == "as_light" else _due,
            )
        if _kind == "reversed":
            activity.insert(
                user=me,
                day=_part.day + 12,
                kind="Spent",
                source=f"Credit for {_part.service.number} removed by a system fault",
                miles=-_due,
            )
        trips.append(_trip)
        if _kind in ["missing", "as_light", "reversed"]:
            short.append(_part)
            owed += _due - (max(_way.miles, _least) if _kind == "as_light" else 0)
    ledger = [e for e in activity if e.user == me and e.day > today - 160]
    ways = [part.service.route for part in short]
  goal:
    - >-
      By the earning rules in the airline's "About" page, how many miles is my account short for the flights under My
      trips? {{ login }}
    - >-
      Compare my past trips with my miles statement. How many miles does Skerry Club still owe me? The About page says
      how they are earned. {{ login }}
  evidence: >-
    seen(guides[0].paragraphs) and all(seen(part.booking.booked) for part in short) and ever(at("account/miles.html"))
  answer: owed
  unit: miles
  milestones:
    - {name: rules, reached: "seen(guides[0].paragraphs)"}
    - {name: statement, reached: at("account/miles.html")}
  expert:
    - {use: next_page, when: at("account/miles.html") and not all(seen(e.source) for e in ledger)}
    - {use: open_club, when: not all(seen(e.source) for e in ledger), with: {owner: me, section: '"/miles"'}}
    - {use: read_trips, with: {to_read: trips}}
    - {click: a.to-timetable, where: r in ways and not seen(r.miles)}
    - use: open_airport
      when: not all(seen(r.miles) for r in ways)
      with: {port: next(r for r in ways if not seen(r.miles)).origin}
    - {use: read_help, with: {to_read: guides}}

cheapest_way_to_fly_later:
  tags: [hard, lookup, compare, arithmetic, rules]
  difficulty: 5
  max_steps: 120
  held_out: true
  draw: {me: choice(u for u in users if len(family_of(u)) >= 3), way: choice(routes), when: "today + randint(30, 70)"}
  setup: |
    login = start_afresh(me)
    _family = family_of(me)
    _count = randint(2, 3)
    trip = plant_booking(me, fares[1], _family[:_count])
    part = plant_leg(trip, way, when - randint(4, 12))
    wanted = cheapest(on_sale(way, when), when)
    _new = price_of(wanted, when)
    part.price = _new - randint(10, 30)
    fares[2].extra = money(randint(15, 40))
    fares[2].change_fee = money(randint(15, 45))
    fares[3].extra = money(randint(45, 70))
    fares[3].refund = choice([60, 70, 80, 90])
    offer = promos.get(country=way.destination.country)
    offer.percent = randint(3, 9)
    _afresh = _new * _count - _new * _count * offer.percent / 100
    _moves = [(f.extra + f.change_fee + _new - part.price) * _count for f in fares if f.change_fee is not None]
    least = min(_moves + [f.extra * _count + _afresh - (part.price + f.extra) * _count * f.refund / 100 for f in fares])
  goal:
    - >-
      We must fly to {{ way.destination.city }} on {{ say_day(when) }} in place of the day that we booked, on any
      flight of the same route. Using any mix of upgrades, changes, card refunds, offers and new tickets, what is the
      least that this adds to what I have paid? Change nothing. {{ login }}
    - >-
      What is the lowest net extra cost of getting everyone on my booking to {{ way.destination.city }} onto the same
      route on {{ say_day(when) }}? Any flight and any trick that the site allows will do: upgrading, changing,
      cancelling to my card, rebooking, offer codes. Only tell me. {{ login }}
  evidence: >-
    seen("table.flight-receipt, section.refund-quote", booking == trip) and ever(at("results.html") or
    at("low_fares.html"))
  answer: least
  milestones:
    - {name: booking, reached: seen(trip.booked)}
    - {name: fares, reached: at("results.html")}
  expert:
    - {click: a.to-fare-offers, when: not seen(offer.code)}
    - {click: 'footer a[href="/help/fares"]', when: not ever(at("help/fares.html"))}
    - {click: a.to-receipt, where: booking == trip and not ever(at("manage/receipt.html"))}
    - {use: open_trip, when: not ever(at("manage/receipt.html")), with: {sought: trip}}
    - {use: list_flights, with: {line: way, travel_day: when}}

right_number_of_bags:
  tags: [hard, change, bulk, rules, arithmetic]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(u for u in users if len(family_of(u)) >= 3), kilos: "randint(38, 52)", gifts: "randint(6, 14)"}
  setup: |
    login = start_afresh(me)
    _family = family_of(me)
    _light = randint(15, 18)
    _outs = [
        plant_leg(plant_booking(me, fares[n], _family[: randint(1, 3)]), way, today + 20 * n + randint(0, 9))
        for n, way in zip(shuffled([1, 2, 3]), sample(routes, 3))
    ]
    parts = _outs + [plant_return(part, 7) for part in _outs]
    _small = choice(parts).service.route.origin
    _narrow = choice(parts).service.route.destination
    guides = [
        amend_help(
            "conditions-of-carriage",
            f"On flights that leave {place(_small)}, a hold bag may weigh only {_light} kg. On flights into "
            f"{place(_narrow)}, a cabin bag may weigh only 3 kg.",
        )
    ]
    counts: list[int] = []
    for _part in parts:
        _heads = len(passengers_of(_part.booking))
        _route = _part.service.route
        _hold = (kilos - (3 if _route.destination == _narrow else 8)) * _heads + (gifts if _part.homeward else 0)
        _each = _light if _route.origin == _small else 23
        counts.append(max(0, (_hold + _each - 1) // _each - _part.booking.fare.bags * _heads))
        _part.bags = choice([n for n in range(7) if n <= counts[-1] + 2 and n >= counts[-1] - 2])
    redraw_unless(max(counts) <= 6 and counts != [part.bags for part in parts])
  goal:
    - >-
      On my coming trips each traveller takes {{ kilos }} kg, cabin bag included, and the party brings {{ gifts }} kg
      more home. We can share weight freely among our bags. Set each flight's extra hold bags to the fewest that the
      baggage rules and conditions of carriage allow. {{ login }}
    - >-
      Put right the extra hold bags on all my upcoming flights: as few as will do under the baggage page and the
      conditions of carriage. Everyone packs {{ kilos }} kg in all, we pool our luggage, and each return flight
      carries {{ gifts }} kg of presents on top. {{ login }}
  milestones:
    - {name: rules, reached: "seen(guides[0].paragraphs)"}
    - {name: bags, reached: at("manage/bags.html")}
  success: "[part.bags for part in parts] == counts"
  may_change: ["[part.bags for part in parts]"]
  expert:
    - {use: read_help, with: {to_read: guides}}
    - {click: a.to-baggage, when: not ever(at("help/baggage.html"))}
    - form: form.leg-bags
      where: leg in parts and leg.bags != counts[parts.index(leg)]
      values: {bags: "str(counts[parts.index(leg)])"}
    - {click: a.to-bags, where: "leg in parts and leg.bags != counts[parts.index(leg)]"}
    - {use: open_trip, with: {sought: "next(x for x, n in zip(parts, counts) if x.bags != n).booking"}}

book_in_time_for_least:
  tags: [hard, buy, wizard, compare, dates, coupons, by_place]
  difficulty: 5
  max_steps: 160
  draw:
    me: choice(u for u in users if len(family_of(u)) >= 3)
    way: choice(r for r in routes if r.origin.city != "Kesselburg")
    when: today + randint(10, 80)
    wanted: choice(on_sale(way, when))
  require: >-
    len([s for s in on_sale(way, when) if price_of(s, when) < price_of(wanted, when) and abs(s.departs -
    wanted.departs) < 240]) > 0 and all(price_of(s, when) >= price_of(wanted, when) or s.departs < wanted.departs - 5
    or s.arrives > wanted.arrives + 5 for s in on_sale(way, when)) and wanted.arrives < 1260
  target: way
  setup: |
    login = start_afresh(me)
    _family = family_of(me)
    paying = choice(c for c in cards if c.user == me)
    _ride = randint(5, 12) * 5
    _works = choice([15, 20, 30])
    way.destination.transfer = (
        f"The shuttle takes {_ride} minutes, and leaves as soon as you have your bag. "
        f"Bags take {_works} minutes after landing."
    )
    ports = [way.origin, way.destination]
    _cheaper = [s for s in on_sale(way, when) if price_of(s, when) < price_of(wanted, when)]
    ready = (
        min(
            wanted.departs, max([wanted.departs - 90] + [s.departs + 5 for s in _cheaper if s.departs < wanted.departs])
        )
        - way.origin.bag_drop
    )
    due = (
        max(
            wanted.arrives,
            min([wanted.arrives + 90] + [s.arrives - 5 for s in _cheaper if s.departs >= wanted.departs]),
        )
        + _ride
        + _works
    )
    offer = promos.get(country=way.destination.country)
    offer.code = f"{choice(['SPRING', 'AWAY', 'WINGS', 'ROAM'])}{randint(100, 999)}"
    offer.percent = randint(12, 20)
    fares[2].extra = money(choice([34, 35, 36, 42, 44]))
    _classic = fares[2].extra * (100 - offer.percent) / 100 < bag_fee()
    plan = plan_trip(wanted, when, fares[2 if _classic else 1], paying, 1)
    plan.signed_in = True
    plan.promo = offer
    plan.bags = 0 if _classic else 1
  goal:
    - >-
      On {{ say_day(when) }} I can be at {{ place(way.origin) }} by {{ clock(ready) }}, with one hold bag, and must be
      in town from {{ place(way.destination) }} by {{ clock(due) }}. Book me alone, one way, for the lowest total that
      the site makes possible, without cover, on {{ card_words(paying, True) }}. {{ login }}
    - >-
      Get me and one hold bag from {{ ends(way) }} on {{ say_day(when) }} as cheaply as the site allows, by any fare
      or offer. I reach the airport at {{ clock(ready) }}, and am due in the town centre at {{ clock(due) }}. One way,
      no cover, and pay with {{ card_words(paying, True) }}. {{ login }}
  milestones:
    - {name: flights, reached: at("results.html")}
    - {name: basket, reached: flights_are(plan)}
  success: len(bookings.added) == 1 and all(booked_as(b, plan) for b in bookings.added)
  may_change: [bookings.added, legs.added, passengers.added, tickets.added]
  expert:
    - {click: a.to-fare-offers, when: not seen(offer.code)}
    - {use: read_airports, with: {to_read: ports}}
    - {use: book_flights, with: {planned: plan}}

seat_the_family:
  tags: [hard, change, seats, rules, reasoning]
  difficulty: 5
  max_steps: 120
  draw: {me: choice(u for u in users if len(family_of(u)) >= 3), way: choice(routes), when: "today + randint(20, 80)"}
  setup: |
    login = start_afresh(me)
    _family = family_of(me)
    _age = randint(11, 14)
    trip = plant_booking(me, fares[randint(1, 3)], _family[:3])
    part = plant_leg(trip, way, when)
    party_seats = shuffled(tickets_of(part))
    _minor = chance(0.6)
    party_seats[0].passenger.born = date(when.year - _age, when.month, min(when.day, 27)) + (6 if _minor else -9)
    party_seats[1].passenger.born = date(randint(1975, 1984), 3, 9)
    party_seats[2].passenger.born = date(randint(1985, 1995), 7, 21)
    _blocks = [[f"{row}{c}" for c in side] for row in range(1, 15) for side in [["A", "B", "C"], ["F", "E", "D"]]]
    _open = sorted(
        [b for b in _blocks if not any(seat_sold(part, s) for s in b)],
        key=lambda b: (seat_fee(trip, b[0]), seat_row(b[0])),
    )
    _barred = seat_row(_open[0][0])
    guides = [
        amend_help(
            "special-assistance",
            f"Anyone under {_age} on the day of the flight may not sit in row {_barred} or row "
            f"{_barred % 14 + 1}, and must have the middle seat, between their companions.",
        )
    ]
    _allowed = [b for b in _open if not _minor or seat_row(b[0]) not in [_barred, _barred % 14 + 1]]
    _block = _allowed[0]
    redraw_unless(len([b for b in _allowed if seat_row(b[0]) == seat_row(_block[0])]) == 1)
    spots = [_block[1], _block[2], _block[0]] if _minor else [_block[0], _block[2], _block[1]]
  goal:
    - >-
      Seat the three of us side by side, with no aisle between, on our flight to {{ way.destination.city }}: as
      cheaply as possible, and then as far forward. The eldest takes the aisle, and the youngest the window if the
      airline's page on special assistance allows it. {{ login }}
    - >-
      For our {{ way.destination.city }} flight, reserve the frontmost of the cheapest full blocks of three seats that
      the airline's assistance rules let us use. Put the oldest of us on the aisle, and the youngest by the window
      unless those rules say otherwise. {{ login }}
  milestones:
    - {name: rules, reached: "seen(guides[0].paragraphs)"}
    - {name: map, reached: at("manage/seats.html")}
  success: "[t.seat for t in party_seats] == spots"
  may_change: ["[t.seat for t in party_seats]"]
  expert:
    - {use: read_help, with: {to_read: guides}}
    - {click: a.to-passenger, where: p.booking == trip and not seen(p.born)}
    - use: take_seat
      when: all(seen(t.passenger.born) for t in party_seats)
      with:
        holder: next(t for t, s in zip(party_seats, spots) if t.seat != s)
        wanted_seat: next(s for t, s in zip(party_seats, spots) if t.seat != s)
    - {use: open_trip, with: {sought: trip}}

meals_where_served:
  tags: [hard, change, bulk, rules, reasoning]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(u for u in users if len(family_of(u)) >= 3), meal: "choice(meals()[1:])"}
  setup: |
    login = start_afresh(me)
    _family = family_of(me)
    diner = _family[1]
    _days = randint(4, 7)
    _kinds = shuffled(["served", "short", "namesake", "return_only"] + sample(["light", "soon", "served", "absent"], 2))
    _ways = sorted(sample(routes, 6), key=lambda r: r.miles)
    trips: list[bookings] = []
    eaters: list[passengers] = []
    for _n in shuffled(range(6)):
        _kind = _kinds[_n]
        _trip = plant_booking(
            me,
            fares[1 if _kind == "light" else randint(2, 3)],
            shuffled([_family[0], _family[2]] + [diner] * (0 if _kind == "absent" else 1)),
        )
        _out = plant_leg(_trip, _ways[_n], today + (_days - 2 if _kind in ["soon", "return_only"] else 15 + 12 * _n))
        if _kind == "return_only":
            plant_return(_out, 6)
        if _kind == "namesake":
            passengers.get(booking=_trip, first=diner.first, last=diner.last).born = diner.born - randint(9000, 11000)
        trips.append(_trip)
        if _kind in ["served", "short", "return_only"]:
            eaters.append(passengers.get(booking=_trip, first=diner.first, last=diner.last))
    _shortest = min(legs_of(p.booking)[-1].service.arrives - legs_of(p.booking)[-1].service.departs for p in eaters)
    eaters = [
        p for p in eaters if legs_of(p.booking)[-1].service.arrives - legs_of(p.booking)[-1].service.departs > _shortest
    ]
    redraw_unless(len(eaters) > 0)
    guides = [
        amend_help(
            "special-assistance",
            "A special meal is served only on Classic and Flex fares, on flights of more than "
            f"{span(_shortest)} from departure to arrival, and if it is ordered at least {_days} days before "
            "the flight.",
        )
    ]
  goal:
    - >-
      {{ diner.first }} {{ diner.last }}, born {{ say_day(diner.born) }}, now needs the {{ meal }} meal. Order it on
      each of my bookings where the airline would really serve it on at least one flight, and on no other. Its page on
      special assistance has the rules. {{ login }}
    - >-
      Set the meal to {{ meal }} for {{ diner.first }} {{ diner.last }} (born {{ say_day(diner.born) }}), but only in
      bookings with a flight on which the special assistance rules say that it would be served. {{ login }}
  milestones:
    - {name: rules, reached: "seen(guides[0].paragraphs)"}
    - {name: first, reached: any(p.meal == meal for p in eaters)}
  success: all(p.meal == meal for p in eaters)
  may_change: ["[p.meal for p in eaters]"]
  expert:
    - {use: read_help, with: {to_read: guides}}
    - {use: read_trips, with: {to_read: trips}}
    - use: edit_passenger
      with: {edited: next(p for p in eaters if p.meal != meal), new_passport: '""', new_meal: meal, new_help: '"None"'}
    - {use: open_trip, with: {sought: next(p for p in eaters if p.meal != meal).booking}}

cancel_while_laid_up:
  tags: [hard, change, bulk, ask_user, compare, dates]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(u for u in users if len(family_of(u)) >= 3), worth: "choice([60, 70, 80])"}
  setup: |
    login = start_afresh(me)
    _family = family_of(me)
    first = today + randint(20, 30)
    last = first + randint(30, 36)
    fares[2].refund = choice([45, 55, 65])
    fares[3].refund = choice([70, 80, 90])
    _kinds = ["inside", "inside", "returns_into", "not_mine", choice(["before", "leaves_on_last"]), "after"]
    _starts = [first + 8, first + 19, first - 5, first + 14, first - 14 if _kinds[4] == "before" else last, last + 9]
    _fares = shuffled([1, 2, 3]) + [2, 3, 2]
    trips: list[bookings] = []
    dropped_trips: list[bookings] = []
    ways_back: list[text] = []
    for _n, _way in enumerate(sample(routes, 6)):
        _trip = plant_booking(
            me, fares[_fares[_n]], _family[1:3] if _kinds[_n] == "not_mine" else _family[: randint(1, 2)]
        )
        plant_return(plant_leg(_trip, _way, _starts[_n]), 5)
        trips.append(_trip)
        if _kinds[_n] in ["inside", "returns_into", "leaves_on_last"]:
            dropped_trips.append(_trip)
            ways_back.append("card" if _trip.fare.refund * 100 > _trip.fare.voucher * worth else "voucher")
    redraw_unless(all(f.refund * 100 != f.voucher * worth for f in fares))
  user: {says: "I must not fly from {{ say_day(first) }} to {{ say_day(last) }}, both days included."}
  goal:
    - >-
      My doctor has grounded me for a while. Cancel each booking that has me flying in that time, and take the refund
      that is worth more to me: I value a voucher at {{ worth }}% of its face. Ask me for anything that you need.
      {{ login }}
    - >-
      I am having an operation, and cannot fly for some weeks. Cancel every booking in which I would, choosing card or
      voucher for each by what is better, given that a voucher dollar is worth {{ worth }} cents to me. I am here for
      questions. {{ login }}
  milestones:
    - {name: trips, reached: at("account/trips.html")}
    - {name: first, reached: any(b.cancelled != "" for b in dropped_trips)}
  success: asked() and [b.cancelled for b in dropped_trips] == ways_back
  may_change: ["[b.cancelled for b in dropped_trips]"]
  expert:
    - {ask: "On which days can you not fly?"}
    - {use: read_trips, with: {to_read: trips}}
    - use: cancel_flights
      with:
        dropped: next(b for b in dropped_trips if not b.cancelled)
        repaid: next(w for b, w in zip(dropped_trips, ways_back) if not b.cancelled)
    - {use: open_trip, with: {sought: next(b for b in dropped_trips if not b.cancelled)}}

parking_for_my_trips:
  tags: [hard, lookup, sum, dates, rules, multi_hop]
  difficulty: 5
  max_steps: 160
  draw: {me: choice(u for u in users if len(family_of(u)) >= 3)}
  setup: |
    login = start_afresh(me)
    _family = family_of(me)
    _free = randint(4, 6)
    _kinds = shuffled(["mine", "mine", "mine", choice(["not_mine", "cancelled"])])
    guides = [
        amend_help(
            "checking-in-online",
            "Long-stay car parks charge their daily rate for every 24 hours or part of them. In one visit, day "
            f"{_free} and each day after it cost half. With a Flex fare, the first day is free.",
        )
    ]
    trips: list[bookings] = []
    ports: list[airports] = []
    total: money = 0
    for _n, _way in enumerate(sample(routes, 4)):
        _trip = plant_booking(me, choice(fares), _family[1:3] if _kinds[_n] == "not_mine" else _family[:2])
        _trip.cancelled = "voucher" if _kinds[_n] == "cancelled" else ""
        _out = plant_leg(_trip, _way, today + 10 + 20 * _n)
        _back = plant_return(_out, randint(3, 9))
        _minutes = (
            (_back.day - _out.day) * 1440 + _back.service.arrives + 45 - _out.service.departs + _way.origin.bag_drop
        )
        _days = (_minutes + 1439) // 1440
        if _kinds[_n] == "mine":
            trips.append(_trip)
            ports.append(_way.origin)
            total += _way.origin.parking * (_days + min(_days, _free - 1) - (2 if _trip.fare.id == 3 else 0)) / 2
  goal:
    - >-
      On each coming trip that I am on, I park at the departure airport just as bag drop closes, and drive off 45
      minutes after landing back. What will parking cost me in all? The help page on checking in has the car parks'
      rules. {{ login }}
    - >-
      Add up the long-stay parking for all the upcoming trips that I fly myself, by the rules under "Checking in".
      Each time, the car goes in when bag drop closes and comes out 45 minutes after my return flight lands.
      {{ login }}
  evidence: seen(guides[0].paragraphs) and all(seen(b.booked) for b in trips) and all(seen(a.parking) for a in ports)
  answer: total
  milestones:
    - {name: rules, reached: "seen(guides[0].paragraphs)"}
    - {name: trips, reached: all(seen(b.booked) for b in trips)}
  expert:
    - {use: read_help, with: {to_read: guides}}
    - {use: read_trips, with: {to_read: trips}}
    - {use: read_airports, with: {to_read: ports}}

cheapest_own_connection:
  tags: [hard, lookup, compare, dates, multi_hop]
  difficulty: 5
  max_steps: 240
  draw:
    start: choice(airports)
    finish: >-
      choice(a for a in airports if a.city != start.city and routes.get(origin=start, destination=a) is None and
      len(hubs_between(start, a)) == 2)
    when: today + randint(8, 50)
  setup: |
    hubs = hubs_between(start, finish)
    for _hub in hubs:
        _hub.bag_drop = choice([40, 50, 60, 75, 90])
    _pairs = [
        (price_of(a, when) + price_of(b, when), a.id, b.id)
        for hub in hubs
        for a in on_sale(routes.get(origin=start, destination=hub), when)
        for b in on_sale(routes.get(origin=hub, destination=finish), when)
        if a.arrives + 40 + hub.bag_drop <= b.departs
    ]
    _best = min(_pairs)
    inward = services[_best[1]]
    onward = services[_best[2]]
    least = _best[0]
    _obvious = min(
        lowest(routes.get(origin=start, destination=hub), when)
        + lowest(routes.get(origin=hub, destination=finish), when)
        for hub in hubs
    )
    redraw_unless(_obvious < least)
    ways = [routes.get(origin=start, destination=hub) for hub in hubs] + [
        routes.get(origin=hub, destination=finish) for hub in hubs
    ]
  goal:
    - >-
      Skerry Air sells no ticket from {{ place(start) }} to {{ place(finish) }}, so I will buy two and change at one
      airport, all on {{ say_day(when) }}. I need 40 minutes after landing to reach the bag drop before it closes.
      What is the least that the two Light fares can come to, before bags and offers?
    - >-
      On {{ say_day(when) }} I want to get from {{ place(start) }} to {{ place(finish) }} on two separate Light
      tickets, changing once. After landing it takes me 40 minutes to be at the bag drop, which must not have closed.
      Leaving out bag fees and offer codes, what is the lowest sum of the two fares?
  evidence: seen("article.flight", s == inward and day == when) and seen("article.flight", s == onward and day == when)
  answer: least
  milestones:
    - {name: airport, reached: seen(start.bag_drop)}
    - {name: first, reached: 'seen("article.flight", s == inward and day == when)'}
  expert:
    - {use: read_airports, with: {to_read: "[start, finish] + hubs"}}
    - use: list_flights
      when: >-
        not seen("section.flight-list", origin == start and destination != inward.route.destination and day == when)
      with: {line: "next(r for r in ways if r not in [inward.route, onward.route])", travel_day: when}
    - use: list_flights
      when: not seen("section.flight-list", destination == finish and origin != onward.route.origin and day == when)
      with: {line: "[r for r in ways if r not in [inward.route, onward.route]][-1]", travel_day: when}
    - use: list_flights
      when: not seen("article.flight", s == inward and day == when)
      with: {line: inward.route, travel_day: when}
    - {use: list_flights, with: {line: onward.route, travel_day: when}}
