undo_double_bookings:
  tags: [hard, change, bulk, compare, reasoning]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users)}
  setup: |
    login = start_afresh(me)
    _spots = some_places(8)
    _kinds = shuffled(["saver", "surcharge", choice(["friend", "touching"]), choice(["waived", "plain", "friend"])])
    chats: list[messages] = []
    spare: list[reservations] = []
    for _n in range(4):
        _kind = _kinds[_n]
        _first = today + 12 + 25 * _n + randint(0, 9)
        _nights = randint(2, 4)
        _pair = [
            plant_stay(me, _spots[2 * _n + k], _first + (k * _nights if _kind == "touching" else 0), _nights)
            for k in range(2)
        ]
        _pair[1].nightly = _pair[0].nightly + randint(5, 12)
        _pair = sorted(_pair, key=lambda b: (total_of(b), b.id))
        _pair[1].nightly += 3
        _extra = int(total_of(_pair[1]) - total_of(_pair[0])) + randint(6, 20)
        _pair[1].flexible = _kind != "saver"
        if _kind == "friend":
            choice(_pair).guest = "Robin Achterberg"
        _levy = (
            f"Please bring ${_extra} in cash for the resort levy, which is not in your total."
            if _kind in ["surcharge", "waived"]
            else ""
        )
        chats.append(
            plant_chat(
                _pair[0],
                [
                    _levy,
                    "Me: Nobody told me of that." if _levy else "",
                    {
                        "waived": "You are right, and we will not charge it.",
                        "surcharge": "We are sorry, but every guest pays it.",
                    }.get(_kind, ""),
                ],
            )
        )
        chats.append(plant_chat(_pair[1], []))
        if _kind not in ["friend", "touching"]:
            spare.append(_pair[0 if _kind in ["saver", "surcharge"] else 1])
  goal:
    - >-
      I have booked myself into two places for the same nights more than once. For each such clash, cancel one stay so
      that I end up paying least overall, whatever the hosts add. Give the reason "My plans changed". {{ login }}
    - >-
      Wherever I am due to sleep in two places at once, cancel one with the reason "My plans changed". Choose so as to
      leave me best off once every charge, refund and word from a host is counted. {{ login }}
  milestones:
    - {name: trips, reached: at("trips/list.html")}
    - {name: first, reached: any(b.cancelled != "" for b in spare)}
  success: all(b.cancelled == "My plans changed" for b in spare)
  may_change: ["[b.cancelled for b in spare]"]
  expert:
    - {use: clear_overlays}
    - {use: read_chats, with: {to_read: chats}}
    - {use: cancel_stay, with: {dropped: next(b for b in spare if not b.cancelled), excuse: '"My plans changed"'}}

cash_for_the_tour:
  tags: [hard, lookup, sum, rules, messages]
  difficulty: 5
  max_steps: 140
  draw: {me: choice(users), dogs: "randint(2, 3)"}
  setup: |
    login = start_afresh(me)
    _kinds = shuffled(["free_night", "raised", "no_car", choice(["second_dog", "deposit", "prepaid"])])
    spots = some_places(4)
    chats: list[messages] = []
    cash: money = 0
    _first = today + randint(10, 40)
    for _spot, _kind in zip(spots, _kinds):
        set_facility(_spot, "Pets allowed", True)
        set_facility(_spot, "Parking", True)
        _spot.pet_fee = money(randint(4, 12) * 2)
        _spot.parking = money(randint(7, 19))
        _nights = randint(3, 5)
        _rise = randint(2, 5)
        _lines = {
            "free_night": [
                "Pets pay for their first two nights only.",
                "Me: And parking?",
                "That is as in our house rules.",
            ],
            "raised": [
                f"Parking has gone up by ${_rise + 3} a night.",
                f"Forgive me, I misread our list. The rise is ${_rise}.",
            ],
            "no_car": [
                "Me: I will leave the car with a friend for my last two nights with you.",
                "Of course. You pay only for the nights that it is here.",
            ],
            "second_dog": ["The first dog pays the full fee, and any other pays half."],
            "deposit": [f"We also take a key deposit of ${_rise * 10}, by card."],
            "prepaid": ["Me: I have sent the parking money by bank transfer.", "It has come, thank you."],
        }[_kind]
        _stay = plant_stay(me, _spot, _first, _nights)
        _boarded = _kind == "raised" and chance(0.6)
        _stay.request = "One of the dogs will be at my sister's, so there will be one fewer." if _boarded else ""
        chats.append(plant_chat(_stay, _lines))
        cash -= _spot.pet_fee * (_nights if _boarded else 0)
        _first += _nights
        cash += (
            _spot.pet_fee
            * (2 if _kind == "free_night" else _nights)
            * (dogs + 1 if _kind == "second_dog" else 2 * dogs)
            / 2
        )
        cash += (_spot.parking + (_rise if _kind == "raised" else 0)) * {"no_car": _nights - 2, "prepaid": 0}.get(
            _kind, _nights
        )
  goal:
    - >-
      I am driving to my upcoming stays with {{ dogs }} dogs, except as I have told a host otherwise. Hosts want pet
      and parking charges in cash. How much cash do I need in all? {{ login }}
    - >-
      With one car and {{ dogs }} dogs, unless I have told a host otherwise, what will I still have to hand over on
      arrival for parking and pets, across all my upcoming stays? {{ login }}
  evidence: all(seen(m.body) for m in chats) and all(seen(p.opens) for p in spots)
  answer: cash
  milestones:
    - {name: rules, reached: all(seen(p.opens) for p in spots)}
    - {name: messages, reached: all(seen(m.body) for m in chats)}
  expert:
    - {use: clear_overlays}
    - {use: read_chats, with: {to_read: chats}}
    - {use: read_rules, with: {to_read: spots}}

book_from_list_with_lift:
  tags: [hard, buy, wizard, compare, verify, reviews]
  difficulty: 5
  max_steps: 240
  draw: {me: choice(users), arrive: "today + randint(10, 90)", leave: "arrive + randint(3, 4)", place: choice(towns)}
  setup: |
    login = start_afresh(me)
    paying = choice(c for c in cards if c.user == me)
    mine = choice(own for own in shortlists if own.user == me)
    _rooms = sample(offers(place, arrive, leave, 2, [], [], 0), 4)
    _kinds = sample(["broken", "parking", "broken_again"], 2) + [choice(["mended", "new"]), "plain"]
    spots = [r.property for r in _rooms]
    reports: list[reviews] = []
    for _n in shuffled(range(4)):
        _spot = spots[_n]
        _kind = _kinds[_n]
        saves.insert(shortlist=mine, property=_spot)
        set_facility(_spot, "Parking", True)
        set_facility(_spot, "Step-free access", _kind != "new")
        _spot.parking = money(30 if _kind == "parking" else 8)
        _spot.fee = money(20)
        _shift = 120 + 4 * _n - rate_of(_rooms[_n], arrive)
        for _room in rooms_of(_spot):
            _room.rate = max(_room.rate + _shift, money(30))
        for _old in [v for v in reviews_of(_spot) if "lift" in f"{v.liked} {v.disliked}".lower()]:
            reviews.delete(_old)
        _states = {
            "broken": [True, False],
            "broken_again": [False, True, False],
            "mended": [False, True],
            "new": [True],
        }.get(_kind, [True])
        for _k in range(len(_states)):
            reports.append(
                plant_review(
                    _spot,
                    "The lift made it easy with a wheelchair." if _states[_k] else "Kind staff.",
                    "" if _states[_k] else "The lift is out of order for the rest of the year.",
                    90 - 25 * _k - randint(0, 9),
                )
            )
    brief = brief_for(rooms[_rooms[2].id], arrive, leave, 2, paying)
  goal:
    - >-
      From my list "{{ mine.name }}", book for two {{ say_dates(arrive, leave) }}, at a Saver rate, what costs least
      once we have paid to park. It needs a working lift: trust the latest guest to mention it over any listing. No
      extras or membership. Pay with {{ card_words(paying, True) }}. {{ login }}
    - >-
      We are two, with a car and a wheelchair, {{ say_dates(arrive, leave) }}. Of the places on my list
      "{{ mine.name }}" whose lift worked when a guest last reported on it, book the Saver room that is cheapest all
      in, parking included. Take no extras or membership, and use {{ card_words(paying, True) }}. {{ login }}
  milestones:
    - {name: list, reached: 'visible("ul.shortlist", shortlist == mine)'}
    - {name: wizard, reached: 'visible("h1.reserving", room == brief.room)'}
  success: len(reservations.added) == 1 and all(reserved_as(b, brief) for b in reservations.added)
  may_change: [reservations.added]
  expert:
    - {use: clear_overlays}
    - {use: open_list, when: 'not seen("ul.shortlist", shortlist == mine)'}
    - {use: read_rules, with: {to_read: spots}}
    - {use: read_reviews, with: {to_read: reports, topic: '"lift"'}}
    - use: price_rooms
      when: not seen("table.room-table", p == spots[0] and checkin == arrive and checkout == leave)
      with: {asked_place: "spots[0]", night_in: arrive, day_out: leave, party_size: "2"}
    - use: price_rooms
      when: not seen("table.room-table", p == spots[1] and checkin == arrive and checkout == leave)
      with: {asked_place: "spots[1]", night_in: arrive, day_out: leave, party_size: "2"}
    - use: price_rooms
      when: not seen("table.room-table", p == spots[2] and checkin == arrive and checkout == leave)
      with: {asked_place: "spots[2]", night_in: arrive, day_out: leave, party_size: "2"}
    - use: price_rooms
      when: not seen("table.room-table", p == spots[3] and checkin == arrive and checkout == leave)
      with: {asked_place: "spots[3]", night_in: arrive, day_out: leave, party_size: "2"}
    - {use: book_stay, with: {wanted_brief: brief}}

fill_the_gap:
  tags: [hard, change, dates, compare, messages]
  difficulty: 5
  max_steps: 160
  draw: {me: choice(users), first: "today + randint(12, 60)"}
  setup: |
    login = start_afresh(me)
    _gap = randint(1, 2)
    _spots = some_places(3)
    _stays = [
        plant_stay(me, _spots[0], first, 3),
        plant_stay(me, _spots[1], first + 3 + _gap, 3),
        plant_stay(me, _spots[2], first + 3, _gap),
    ]
    _stays[2].guest = "Robin Achterberg"
    _stays[2].cancelled = choice(["", "Illness"])
    _stays[0].room = choice(r for r in rooms_of(_spots[0]) if is_free(r, first, first + 3 + _gap))
    _stays[1].room = choice(r for r in rooms_of(_spots[1]) if is_free(r, first + 3, first + 6 + _gap))
    _starts = [first, first + 3]
    _pick = randint(0, 1)
    _why = choice(["repriced", "levy", "works", "waived"])
    for _n in range(2):
        _stays[_n].room.rate += (120 if (_n == _pick) != (_why == "waived") else 100) - rate_of(
            _stays[_n].room, _starts[_n]
        )
        _stays[_n].nightly = rate_of(_stays[_n].room, _starts[_n]) - (30 if _why == "repriced" and _n != _pick else 0)
    _levy = (
        f"Nights between {say_date(first + 3)} and {say_date(first + 3 + _gap)} carry a festival charge of "
        "$70 each, paid at the desk."
    )
    chats = [
        plant_chat(
            _stays[_pick],
            [_levy, "Me: That is steep.", "For you, as you are with us anyway, we will drop it."]
            if _why == "waived"
            else [],
        ),
        plant_chat(
            _stays[1 - _pick],
            {
                "levy": [_levy],
                "works": [
                    "Whatever the website shows, we cannot have you for any night beyond those that you have booked."
                ],
            }.get(_why, []),
        ),
    ]
    trip = _stays[_pick]
    other = _stays[1 - _pick]
    arrive = _starts[_pick]
    leave = arrive + 3 + _gap
    other_in = _starts[1 - _pick]
    other_out = other_in + 3 + _gap
  goal:
    - >-
      Between two of my upcoming stays I have nowhere to sleep. Close the gap by lengthening just one of them, in the
      way that really adds least to what I pay. {{ login }}
    - >-
      My own itinerary has a hole in it. Extend one existing stay so that I have a bed for those nights, at the lowest
      true extra cost, hosts' terms included. {{ login }}
  milestones:
    - {name: messages, reached: all(seen(m.body) for m in chats)}
    - {name: tried, reached: 'seen("section.new-dates", b == trip)'}
  success: trip.checkin == arrive and trip.checkout == leave
  may_change: [trip.checkin, trip.checkout, trip.nightly]
  expert:
    - {use: clear_overlays}
    - {use: read_chats, with: {to_read: chats}}
    - use: try_dates
      when: not seen("section.new-dates", b == other)
      with: {moving: other, new_in: other_in, new_out: other_out}
    - {click: form.shift-stay button, where: b == trip and checkin == arrive and checkout == leave}
    - {use: try_dates, with: {moving: trip, new_in: arrive, new_out: leave}}

work_stays_to_claim:
  tags: [hard, lookup, sum, messages, reasoning]
  difficulty: 5
  max_steps: 180
  held_out: true
  draw: {me: choice(users), cap: "randint(11, 15) * 10"}
  setup: |
    login = start_afresh(me)
    _kinds = shuffled(
        ["plain", "capped", "refund", "holiday"] + sample(["turned", "colleague", "partly", "said_later", "earlier"], 3)
    )
    chats: list[messages] = []
    total: money = 0
    for _spot, _kind in zip(some_places(7), _kinds):
        _nights = randint(3, 4)
        _trip = plant_stay(
            me, _spot, date(2025, 12, 20) if _kind == "earlier" else date(2026, 1, 3) + 7 * _kinds.index(_kind), _nights
        )
        _trip.nightly = money(cap - 14 + (randint(8, 40) if _kind == "capped" else -randint(12, 45)))
        _trip.breakfast = chance(0.5)
        _trip.request = (
            choice(["A cot, please. It is a family holiday.", "A desk is not needed, as I am off work."])
            if _kind == "holiday"
            else ""
            if _kind == "said_later"
            else "A desk, please. I am there for work."
        )
        _trip.guest = "Robin Achterberg" if _kind == "colleague" else _trip.guest
        _back = randint(4, 9) * 5
        _words = {
            "refund": f"We are sorry about the noise, and have sent you back ${_back} of one night's rate.",
            "turned": "Me: The meeting is off, but I will come anyway, as a holiday.",
            "partly": "Me: My work ends a night early, and the last night is just for me.",
            "said_later": "Me: I am coming on business, so I will need a receipt.",
        }.get(_kind, "")
        _last = plant_chat(_trip, [_words])
        if _kind not in ["holiday", "turned", "colleague", "earlier"]:
            chats.append(_last)
            total += min(_trip.nightly + 14, money(cap)) * (_nights - (1 if _kind == "partly" else 0)) - (
                _back if _kind == "refund" else 0
            )
  goal:
    - >-
      My employer repays the nightly room rate that I really paid, up to ${{ cap }}, for each night of 2026 that I
      spent away for work. Fees, tax and extras are not covered. What can I claim for my completed stays? {{ login }}
    - >-
      For nights in 2026 that I myself was travelling on business, I can claim what the room rate finally cost me,
      capped at ${{ cap }} a night, and no fee, tax or extra. What is my total so far? {{ login }}
  evidence: all(seen(m.body) for m in chats)
  answer: total
  milestones:
    - {name: trips, reached: at("trips/list.html")}
    - {name: messages, reached: any(seen(m.body) for m in chats)}
  expert:
    - {use: clear_overlays}
    - {use: read_chats, with: {to_read: chats}}

list_that_suits_the_dog:
  tags: [hard, change, saved, bulk, rules, verify]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(users), hour: "randint(14, 15)"}
  setup: |
    login = start_afresh(me)
    mine = choice(own for own in shortlists if own.user == me)
    _kinds = shuffled(
        ["fine", "small_dogs", "early", "late", "summer"] + sample(["fine", "no_pets", "dear", "winter", "cats"], 2)
    )
    spots = some_places(7)
    weak: list[saves] = []
    for _spot, _kind in zip(spots, _kinds):
        _saved = saves.insert(shortlist=mine, property=_spot)
        set_facility(_spot, "Pets allowed", _kind != "no_pets")
        _spot.opens = hour + (1 if _kind in ["early", "late"] else -randint(0, 1))
        _spot.pet_fee = money(21 if _kind == "dear" else randint(14, 20))
        _spot.about += " " + {
            "small_dogs": "Dogs of up to 30 lb are welcome.",
            "early": "Guests with a pet may check in two hours early.",
            "summer": "We take pets from October to May only.",
            "winter": "We take pets from May to October only.",
            "cats": "Our pet rooms are for cats alone.",
        }.get(_kind, choice(["Dogs of up to 45 lb are welcome.", "There is a park nearby."]))
        if _kind not in ["fine", "early", "winter"]:
            weak.append(_saved)
  goal:
    - >-
      In July I travel with an 18 kg dog, must be able to check in at {{ hour }}:00, and will pay at most $20 a night
      for her. Remove from my list "{{ mine.name }}" every place that would not do. {{ login }}
    - >-
      Keep on my list "{{ mine.name }}" only the places that would take my dog (18 kg) this July for $20 a night or
      less, and let us in at {{ hour }}:00. Remove the rest. {{ login }}
  milestones:
    - {name: list, reached: 'visible("ul.shortlist", shortlist == mine)'}
    - {name: rules, reached: any(seen(p.opens) for p in spots)}
  success: set(saves.removed) == set(weak)
  may_change: [saves.removed]
  expert:
    - {use: clear_overlays}
    - {use: open_list, when: 'not seen("ul.shortlist", shortlist == mine)'}
    - {use: read_rules, with: {to_read: spots}}
    - {click: button.unsave, where: x in weak}
    - {use: open_list}

warn_hosts_of_late_arrival:
  tags: [hard, create, messages, bulk, reasoning]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(users)}
  setup: |
    login = start_afresh(me)
    words = "I will arrive after the desk closes."
    _kinds = shuffled(
        ["late", "changed", "hours", "box"] + sample(["in_time", "told", "box_broken", "weekend", "earlier"], 3)
    )
    chats: list[messages] = []
    unwarned: list[reservations] = []
    for _spot, _kind in zip(some_places(7), _kinds):
        _trip = plant_stay(
            me, _spot, today + 14 * (_kinds.index(_kind) + 1) + (5 if _kind == "weekend" else randint(0, 3)), 2
        )
        _trip.arrival = "6 pm to 8 pm" if _kind in ["changed", "in_time", "weekend"] else "After 10 pm"
        _lines = {
            "changed": [
                "The desk closes at 21:00.",
                "Me: My train now gets in three hours later than I planned. Is there a taxi rank?",
                "Yes, outside the station.",
            ],
            "hours": ["The desk is open all night.", "From March 10 we shut the desk at 22:00."],
            "box": ["The desk closes at 21:00, but your key will be in the box by the door."],
            "box_broken": [
                "The desk closes at 21:00, but your key will be in the box by the door.",
                "The box has had to be taken down.",
            ],
            "told": ["The desk closes at 21:00.", "Me: I cannot be there by then.", "No matter, I will wait up."],
            "weekend": ["The desk closes at 22:00, and at 17:00 on Saturdays and Sundays."],
            "earlier": ["The desk closes at 21:00.", "Me: I have found an earlier train, and will be there by seven."],
        }.get(_kind, ["The desk closes at 21:00."])
        chats.append(plant_chat(_trip, _lines))
        if _kind in ["late", "changed", "hours", "box_broken", "weekend"]:
            unwarned.append(_trip)
  goal:
    - >-
      For each upcoming stay where, as things stand, I would arrive to a closed desk with no way in arranged, send the
      host "{{ words }}" Write to no other host. {{ login }}
    - >-
      Send "{{ words }}" to the host of every coming stay at which I would otherwise be locked out when I get there,
      and only to those. {{ login }}
  milestones:
    - {name: messages, reached: all(seen(m.body) for m in chats)}
    - {name: first, reached: any(m.reservation in unwarned for m in messages.added)}
  success: >-
    len(messages.added) == len(unwarned) and set(m.reservation for m in messages.added) == set(unwarned) and
    all(gives_message(m.body, words) for m in messages.added)
  may_change: [messages.added]
  expert:
    - {use: clear_overlays}
    - {use: read_chats, with: {to_read: chats}}
    - {form: form.message-host, where: "reservation == unwarned[len(messages.added)]", values: {body: words}}
    - {click: a.to-thread, where: "b == unwarned[len(messages.added)]"}
    - {use: open_stay, with: {sought: "unwarned[len(messages.added)]"}}

drop_useless_protection:
  tags: [hard, change, bulk, rules, help]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(users)}
  setup: |
    login = start_afresh(me)
    _most = randint(4, 6)
    _bare = sample(kinds(), 2)
    _far = randint(60, 90)
    policy = articles.get(slug="stay-protect")
    policy.paragraphs.append(
        f"It pays nothing on a stay of more than {_most} nights, or at any {_bare[0].lower()}. Further "
        "exclusions are in our terms."
    )
    terms = articles.get(slug="terms-and-privacy")
    terms.paragraphs.append(
        f"Stay Protect does not cover a stay that begins after {say_date(today + _far)}, or one whose lead "
        "guest is not the account holder. Its exclusion of a type of place is lifted where the guest score is "
        "9.0 or more."
    )
    _kinds = shuffled(["fine", "long", "kind", "scored", "guest"] + sample(["edge", "far", "straddles", "fine"], 2))
    stays: list[reservations] = []
    useless: list[reservations] = []
    for _n, _town in enumerate(sample(towns, 7)):
        _kind = _kinds[_n]
        _spot = choice(
            p for p in properties if p.town == _town and p.kind == _bare[0 if _kind in ["kind", "scored"] else 1]
        )
        _spot.score = randint(90, 95) if _kind == "scored" else randint(78, 89)
        _trip = plant_stay(
            me,
            _spot,
            today + {"far": _far + 5, "straddles": _far - 1}.get(_kind, 4 + 7 * _n),
            {"long": _most + 1, "edge": _most}.get(_kind, 3),
        )
        _trip.protected = True
        _trip.guest = f"Robin {me.last}" if _kind == "guest" else _trip.guest
        stays.append(_trip)
        if _kind in ["long", "kind", "guest", "far"]:
            useless.append(_trip)
  goal:
    - >-
      I pay for Stay Protect on all my upcoming stays. Give it up on those where Hearthway's own conditions say that
      it would never pay out, and keep it on the rest. {{ login }}
    - Remove Stay Protect from exactly those coming stays of mine that it does not actually cover. {{ login }}
  milestones:
    - {name: terms, reached: seen(terms.paragraphs)}
    - {name: first, reached: any(not b.protected for b in useless)}
  success: not any(b.protected for b in useless)
  may_change: ["[b.protected for b in useless]"]
  expert:
    - {use: clear_overlays}
    - {click: 'a[href="/help/terms-and-privacy"]', when: not seen(terms.paragraphs)}
    - {click: a.to-article, where: a == policy and not seen(policy.paragraphs)}
    - {click: summary.help-topic, where: heading == policy.topic and not seen(policy.paragraphs)}
    - {click: 'footer a[href="/help"]', when: not seen(policy.paragraphs)}
    - {click: a.to-booked-place, where: reservation in stays and not seen(p.about)}
    - use: open_stay
      when: not all(seen(b.room.property.about) for b in stays)
      with: {sought: next(b for b in stays if not seen(b.room.property.about))}
    - {click: form.drop-protect button, where: b in useless}
    - {click: details.more-options summary, where: b in useless and b.protected}
    - {use: open_stay, with: {sought: next(b for b in useless if b.protected)}}

door_code_on_the_night:
  tags: [hard, lookup, messages, multi_hop, reasoning]
  difficulty: 5
  max_steps: 100
  draw: {me: choice(users)}
  setup: |
    login = start_afresh(me)
    _spots = some_places(3)
    spot = _spots[0]
    _first = today + randint(8, 40)
    _past = plant_stay(me, spot, today - randint(60, 200), 2)
    _dropped = plant_stay(me, spot, _first - 3, 3)
    _dropped.cancelled = "My plans changed"
    _trip = plant_stay(me, spot, _first, 3)
    _codes = sample(range(1100, 4900), 6)
    _change = _first + choice([-1, 1])
    _shift = randint(11, 39)
    _source = choice([_past, _dropped])
    _when = "the stay that you had with us" if _source == _past else "the booking that you cancelled"
    chats = [
        plant_chat(
            _trip,
            [
                "For safety I never write a code out twice. The street gate takes the code that I gave you for "
                f"{_when}, plus your number of nights this time.",
                "The front door takes the gate's code plus the last two digits of your reservation number. "
                f"From {say_date(_change)}, add another {_shift} to it.",
                "Me: Thank you. Which reservation number?",
                "This one.",
            ],
        )
    ]
    for _n, _stay in enumerate([_past, _dropped]):
        _last = plant_chat(
            _stay,
            [
                f"The code is {_codes[_n]}.",
                f"Me: I have written down {_codes[_n] + 90}.",
                f"No, and I was wrong too. It is {_codes[_n + 2]}.",
                f"The bicycle shed opens with {_codes[_n + 4]}.",
            ],
        )
        if _stay == _source:
            chats.append(_last)
    plant_chat(plant_stay(me, _spots[1], _first + 9, 2), [f"The front door takes {randint(5000, 9999)}."])
    code = _codes[2 if _source == _past else 3] + 3 + int(_trip.number[-2:]) + (_shift if _change < _first else 0)
  goal:
    - Which code will open the front door at {{ spot.name }} on the day that I next arrive there? {{ login }}
    - What do I type at the front door of {{ spot.name }} when I check in for my coming stay? {{ login }}
  evidence: all(seen(m.body) for m in chats)
  answer: code
  milestones:
    - {name: thread, reached: "seen(chats[0].body)"}
  expert:
    - {use: clear_overlays}
    - {use: read_chats, with: {to_read: chats}}

rebook_room_we_loved:
  tags: [hard, buy, wizard, ask_user, reasoning]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(users)}
  setup: |
    login = start_afresh(me)
    paying = choice(c for c in cards if c.user == me)
    _spots = some_places(4)
    arrive = today + randint(10, 90)
    leave = arrive + randint(2, 3)
    _room = choice(r for r in rooms_of(_spots[0]) if r.sleeps >= 2 and is_free(r, arrive, leave))
    _others = shuffled([r for r in rooms_of(_spots[0]) if r != _room])
    _stays = [plant_stay(me, p, today - randint(20, 300), 2) for p in _spots]
    _stays[0].room = _others[0]
    _stays[3].cancelled = "Illness"
    for _stay in _stays:
        _stay.adults = 2
        _stay.room = (
            _stay.room if _stay.room.sleeps >= 2 else max(rooms_of(_stay.room.property), key=lambda r: r.sleeps)
        )
    _moves = (
        [
            f"We have moved you to the {_others[-1].name}.",
            "Me: It is above the kitchen, and we cannot sleep in it.",
            f"Then please take the {_room.name} instead.",
        ]
        if chance(0.5) and _others[-1] != _stays[0].room
        else [
            f"We have moved you to the {_room.name}.",
            f"Should you prefer the {_others[-1].name}, say so.",
            "Me: We will stay where you have put us.",
        ]
    )
    _stays[3].request = "It is our anniversary."
    _stays[1].request = "It is my parents' anniversary, and the room is for them."
    chats = [
        plant_chat(_stays[1], []),
        plant_chat(_stays[2], ["Happy anniversary!", "Me: Thank you, but you must be thinking of other guests."]),
        plant_chat(_stays[0], ["Me: We will have been married ten years that weekend."] + _moves),
    ]
    brief = brief_for(_room, arrive, leave, 2, paying)
    brief.flexible = True
  user: {says: "We want to go from {{ arrive }} to {{ leave }}."}
  goal:
    - >-
      Book the two of us the very room that we slept in on our wedding anniversary, at the Flexible rate, with no
      extras or membership, on {{ card_words(paying, True) }}. Ask me for whatever else you need. {{ login }}
    - >-
      We would like to go back to the room where we actually spent our anniversary. Reserve it for two, Flexible, with
      no extras or membership, and pay with {{ card_words(paying, True) }}. I am here for questions. {{ login }}
  milestones:
    - {name: found, reached: "seen(chats[2].body)"}
    - {name: wizard, reached: 'visible("h1.reserving", room == brief.room)'}
  success: asked() and len(reservations.added) == 1 and all(reserved_as(b, brief) for b in reservations.added)
  may_change: [reservations.added]
  expert:
    - {use: clear_overlays}
    - {ask: "For which dates?"}
    - {use: read_chats, with: {to_read: chats}}
    - {use: book_stay, with: {wanted_brief: brief}}
