settle_with_tradesman:
  tags: [hard, cross_site, mail, bank, change, payments, sum, verify]
  difficulty: 5
  max_steps: 180
  draw: {firm: bank.phrase("trade")}
  setup: |
    whom = bank.plant_payee(bank.customer, firm)
    debited = current_account()
    bank.set_balance(debited, bank.some_money(3000, 5000))
    _kinds = shuffled(["bounced", "part", "replaced", choice(["card", "paid"]), choice(["credit", "not_due"])])
    papers: list[mail.messages] = []
    letters: list[mail.messages] = []
    earlier: list[bank.payments] = []
    extras: list[bank.entries] = []
    figure: money = 0
    for _kind in _kinds:
        _number = invoice_number()
        _total = bank.some_money(90, 240)
        _cut = bank.some_money(15, 60)
        _age = randint(25, 70)
        papers.append(mail.put_away(mail_invoice(firm, _number, _total, _age), choice(["inbox", "archive"])))
        if _kind in ["bounced", "part", "paid"]:
            earlier.append(
                bank.plant_payment(whom, _total - (_cut if _kind == "part" else 0), today - _age + 4, _number)
            )
        if _kind == "bounced":
            extras.append(bank.plant_bounce(earlier[-1]))
        if _kind == "card":
            extras.append(
                bank.plant_entry(bank.credit(bank.customer), today - _age + 2, firm, "Shopping", -_total, _number)
            )
        _words = {
            "replaced": f"the materials on {_number} should have been {bank.dollars(_cut)}. The labour stands.",
            "credit": f"we will not charge for the materials on {_number}.",
            "not_due": f"the work on {_number} must be done again, so pay nothing on it for now.",
        }.get(_kind, "")
        if _words:
            letters.append(
                mail_from(
                    firm,
                    "Your account",
                    "Thank you for your patience. Having been through our books, we find that " + _words,
                    randint(3, 20),
                )
            )
        _labour = money(papers[-1].attachment.lines[1].split("$")[1])
        if chance(0.5):
            mail_from(firm, "News from the yard", "We have a new van, and longer hours in spring.", randint(1, 80))
        figure += {"bounced": _total, "part": _cut, "replaced": _labour + _cut, "credit": _labour}.get(_kind, money(0))
  goal:
    - >-
      Work out from my mail and my bank accounts what I really owe {{ firm }} now, and pay it today in one payment
      from checking. {{ start_page() }}
    - >-
      Square my account with {{ firm }}: one payment from checking today, for all that their mails ask of me and my
      money has not yet covered. {{ start_page() }}
  milestones:
    - {name: invoices, reached: all(seen(m.attachment.lines) for m in papers)}
    - {name: payments, reached: all(seen(p.amount) for p in earlier)}
  success: bank.paid_once(debited, whom, figure, "")
  may_change: [bank.payments.added, bank.entries.added, debited.balance]
  expert:
    - {use: set_out, with: {bookmark_name: '"Quillpost"'}}
    - {use: mail.read_files, with: {to_read: papers, words: firm}}
    - {use: mail.read_all, with: {to_read: letters, words: firm}}
    - {use: bank.read_history, with: {to_read: earlier}}
    - {use: bank.read_memos, with: {to_read: extras, sought: firm}}
    - {use: bank.pay, with: {note: '""', on_day: today, often: '"Once"'}}

claim_for_work_trip:
  tags: [hard, cross_site, mail, flights, stays, lookup, sum, rules]
  difficulty: 5
  max_steps: 160
  draw:
    way: choice(outings())
    out: today + randint(14, 40)
    clerk: choice(c for c in mail.contacts if c.address != "")
  setup: |
    _nights = randint(4, 5)
    trip = plant_trips(way, out, out + _nights)
    stay = plant_stay(way, out, out + _nights)
    stay.breakfast = True
    outbound(trip).bags = randint(1, 2)
    trip.covered = True
    trip.fees = money(45)
    _cap = int(stay.nightly) + 14 + choice([-17, -9, 12])
    _daily = randint(30, 48)
    _first = mail.plant_from(
        clerk,
        "Travel expenses: the rules",
        "We repay air fares and one extra bag a trip, but no seats, cover or change fees. We repay the room "
        f"rate up to ${_cap - 10} a night, and the property's fee, but no tax or breakfast. You also get "
        f"${_daily} for each working day away, days of flying included.",
        60,
    )
    letters = [
        mail.put_away(_first, "archive"),
        mail.plant_from(
            clerk,
            "Budget news",
            "Two changes to travel expenses: the nightly limit rises by $10, and the daily sum is halved on a "
            "day when you fly.",
            20,
        ),
    ]
    _private = chance(0.6)
    chat = stays.plant_chat(
        stay,
        [
            "Me: My last night and last day with you are holiday, not work."
            if _private
            else "Me: I will be working every day of my stay."
        ],
    )
    total = (
        flights.fares_paid(trip)
        + flights.bag_fee()
        + min(stay.nightly + 14, money(_cap)) * (_nights - (1 if _private else 0))
        + stay.room.property.fee
        + money(_daily) * (2 * _nights - (1 if _private else 0)) / 2
    )
  goal:
    - >-
      Under the travel expenses rules in my mail, what can I claim for my work trip to {{ way.destination.city }}? Any
      part that I have told the host is private does not count, but the flights do. Every other day away is a working
      day. {{ start_page() }}
    - >-
      How much will work repay for my {{ way.destination.city }} trip, flights and stay together, by its mails on
      travel expenses? I work on every day away, except as I have told my host, and both flights count.
      {{ start_page() }}
  evidence: all(seen(m.body) for m in letters) and seen(chat.body) and seen("table.flight-receipt", booking == trip)
  answer: total
  milestones:
    - {name: rules, reached: all(seen(m.body) for m in letters)}
    - {name: receipt, reached: 'seen("table.flight-receipt", booking == trip)'}
  expert:
    - {use: set_out, with: {bookmark_name: '"Quillpost"'}}
    - {use: mail.read_all, with: {to_read: letters, words: '"travel expenses"'}}
    - {use: read_receipt}
    - {use: stays.read_chats, with: {to_read: "[chat]"}}

dispute_travel_overcharges:
  tags: [hard, cross_site, bank, stays, change, bulk, verify]
  difficulty: 5
  max_steps: 240
  draw: {spots: stays.some_places(5)}
  target: spots[0]
  setup: |
    _kinds = shuffled(["over", "explained", "refunded"] + sample(["waived", "right", "half_explained", "split"], 2))
    chats: list[stays.messages] = []
    charges: list[bank.entries] = []
    wrong: list[bank.entries] = []
    for _n in range(5):
        _kind = _kinds[_n]
        _stay = stays.plant_stay(lodger, spots[_n], today - 50 + 8 * _n, 2)
        _total = stays.total_of(_stay)
        _extra = randint(6, 22) * 2
        _lines = {
            "explained": [f"Me: Please put the ${_extra} for my dinner on my card with the rest."],
            "half_explained": [f"Me: Please put the ${_extra // 2} for my dinner on my card with the rest."],
            "waived": [
                f"A late check-out costs ${_extra}, which we add to your card.",
                "Me: I was not told of that.",
                "Very well, there will be no charge.",
            ],
        }.get(_kind, [])
        chats.append(stays.plant_chat(_stay, _lines))
        _memo = f"Reservation {_stay.number}"
        _charge = card_charge(
            _stay.checkout, "Hearthway", _total + {"right": 0, "split": -50}.get(_kind, _extra), _memo
        )
        charges.append(_charge)
        if _kind in ["refunded", "split"]:
            charges.append(
                card_charge(_stay.checkout + 3, "Hearthway", money(50 if _kind == "split" else -_extra), _memo)
            )
        if _kind in ["over", "waived", "half_explained"]:
            wrong.append(_charge)
  goal:
    - >-
      Check what Hearthway took from my credit card for each completed stay against what I agreed to pay. Wherever I
      am still overcharged, dispute the charge as "Wrong amount". {{ start_page() }}
    - >-
      Dispute, with the reason "Wrong amount", each Hearthway charge on my credit card that has left me paying more
      for a stay than I agreed with the site and the host. Leave the others. {{ start_page() }}
  milestones:
    - {name: stays, reached: all(seen(m.body) for m in chats)}
    - {name: first, reached: any(d.entry in wrong for d in bank.disputes.added)}
  success: set((d.entry, d.reason) for d in bank.disputes.added) == set((e, "Wrong amount") for e in wrong)
  may_change: [bank.disputes.added]
  expert:
    - {use: set_out, with: {bookmark_name: '"Hearthway"'}}
    - {use: stays.read_chats, with: {to_read: chats}}
    - {use: bank.read_memos, with: {to_read: charges, sought: '"Hearthway"'}}
    - {form: form.hb-dispute, where: entry in wrong, values: {reason: '"Wrong amount"'}}
    - {click: .hb-open-dispute, where: entry in wrong}
    - {use: bank.open_entry, with: {charge: next(e for e in wrong if bank.disputes.get(entry=e) is None)}}

fly_for_moved_meeting:
  tags: [hard, cross_site, mail, flights, change, dates, verify]
  difficulty: 5
  max_steps: 160
  draw:
    way: choice(outings())
    out: today + randint(14, 40)
    day: out + choice([1, 2, 3])
    hour: randint(14, 19)
    timely: "[s for s in flights.on_sale(way, day) if s.arrives <= hour * 60 - 90]"
  require: 1 < len(timely) < len(flights.on_sale(way, day))
  target: way
  setup: |
    trip = plant_trips(way, out, out + 7)
    part = outbound(trip)
    wanted = max(timely, key=lambda s: s.departs * 2000 - s.arrives)
    _people = mail.some_people(2)
    city = way.destination.city
    _ahead = choice([1, 2])
    _first = mail.plant_from(
        _people[0],
        f"Our meeting in {city}",
        f"I set the agenda, and have put us down for {mail.short_date(out)} at "
        f"{mail.clock((hour + _ahead - 1) * 60)}. I always write in head office time, {_ahead * 60} minutes "
        f"ahead of {city} and of the airline's timetable.",
        12,
    )
    letters = [
        _first,
        mail.follow_up(_first, _people[0], f"We must put it back by {day - out + 1} days, at the same hour.", 8),
    ]
    mail.follow_up(_first, _people[1], "Could it be in the morning instead? I will assume so unless I hear.", 7)
    letters.append(
        mail.plant_from(
            _people[0],
            choice(["Catering", "Slides", "Odds and ends"]),
            "Mornings are out for our meeting. The room is free only a day sooner than I last said, and an "
            "hour later, so that is when we meet.",
            randint(1, 4),
        )
    )
  goal:
    - >-
      My meeting in {{ city }} has moved, as my mail shows. Change my outbound flight to the last one to leave that
      day which lands at least 90 minutes before the meeting starts, at any price. {{ start_page() }}
    - >-
      Move my flight out to {{ city }} to the day on which my meeting there is now held. I want to depart as late as I
      can and still land 90 minutes or more before it. The cost does not matter. {{ start_page() }}
  milestones:
    - {name: mail, reached: all(seen(m.body) for m in letters)}
    - {name: booking, reached: 'seen("p.booking-state", booking == trip)'}
  success: >-
    part.service == wanted and part.day == day and trip.fees == trip.fare.change_fee
    and part.price == max(old(part.price), flights.price_of(wanted, day))
  may_change: [part.service, part.day, part.price, trip.fees]
  expert:
    - {use: set_out, with: {bookmark_name: '"Quillpost"'}}
    - {use: mail.read_about, with: {to_read: letters, words: city}}
    - {use: flights.move_flight, with: {moved: part, onto: wanted, onto_day: day}}
    - {use: flights.open_trip, with: {sought: trip}}

cancel_what_is_off:
  tags: [hard, cross_site, mail, flights, stays, change, bulk, verify]
  difficulty: 5
  max_steps: 240
  draw: {way: choice(outings()), out: "today + randint(14, 40)"}
  setup: |
    ways = some_outings(way, 4)
    _people = mail.some_people(5)
    _kinds = shuffled(["off", choice(["online", "off_again"]), "back_on", choice(["rumour", "stay_with"])])
    letters: list[mail.messages] = []
    dropped_trips: list[flights.bookings] = []
    dropped_stays: list[stays.reservations] = []
    for _n in range(4):
        _kind = _kinds[_n]
        _city = ways[_n].destination.city
        _day = out + 12 * _n
        _trip = plant_flights(ways[_n], _day, _day + 3)
        _stay = plant_stay(ways[_n], _day, _day + 3)
        _first = mail.plant_from(
            _people[_n],
            f"Your visit to {_city}",
            f"I am your host for the visit on {mail.short_date(_day)}, and will tell you of any change.",
            25,
        )
        _turns = {
            "off": ["With regret, we must call it off."],
            "online": ["It is still on, never fear.", "We will now hold the whole visit by video."],
            "back_on": ["With regret, we must call it off.", "The money has come through, so come as first planned."],
            "off_again": [
                "It looks as if it is off.",
                "It is on again.",
                "I spoke too soon, and my earlier news stands.",
            ],
            "stay_with": ["Do give up your hotel. We have a spare room for you."],
        }.get(_kind, [])
        letters.append(_first)
        for _k in range(len(_turns)):
            letters.append(
                mail.follow_up(_first, _people[_n], _turns[_k], 18 - 4 * _k)
                if _k == 0
                else mail.plant_from(
                    _people[_n],
                    choice(["News", "A quick word", "Update"]),
                    f"About your visit: {_turns[_k]}",
                    18 - 4 * _k,
                )
            )
        if _kind == "rumour":
            letters.append(mail.follow_up(_first, _people[4], "I heard in the corridor that this may be off.", 5))
        if _kind in ["off", "online", "off_again"]:
            dropped_trips.append(_trip)
        if _kind in ["off", "online", "off_again", "stay_with"]:
            dropped_stays.append(_stay)
  goal:
    - >-
      My hosts have mailed me about my four coming visits. Cancel every flight booking and hotel stay that I no longer
      need: flights for a refund to my card, and stays with the reason "My plans changed". {{ start_page() }}
    - >-
      Going by what each visit's host last wrote, drop the flights and stays that have become needless. Take flight
      refunds on my card, and give hotels the reason "My plans changed". {{ start_page() }}
  milestones:
    - {name: mail, reached: all(seen(m.body) for m in letters)}
    - {name: first, reached: any(b.cancelled != "" for b in dropped_trips)}
  success: >-
    all(b.cancelled == "card" for b in dropped_trips) and all(b.cancelled == "My plans changed" for b in
    dropped_stays)
  may_change: ["[b.cancelled for b in dropped_trips]", "[b.cancelled for b in dropped_stays]"]
  expert:
    - {use: set_out, with: {bookmark_name: '"Quillpost"'}}
    - {use: mail.read_all, with: {to_read: letters, words: '"your visit"'}}
    - use: cancel_trip
      when: not all(b.cancelled != "" for b in dropped_trips)
      with: {trip: next(b for b in dropped_trips if not b.cancelled)}
    - use: stays.cancel_stay
      with: {dropped: next(b for b in dropped_stays if not b.cancelled), excuse: '"My plans changed"'}

grant_approved_access:
  tags: [hard, cross_site, mail, tracker, change, members, bulk, rules]
  difficulty: 5
  max_steps: 180
  draw: {home: choice(tracker.projects)}
  setup: |
    tracker.enrol(me, home, "Maintainer")
    _people = mail.some_people(3)
    chief = _people[0]
    _asking = sample([u for u in tracker.outsiders(home) if len(tracker.users.search(u.name)) == 1], 5)
    _kinds = shuffled(
        ["granted", "lowered", "deputy", choice(["late_deputy", "bystander"]), choice(["withdrawn", "same_as"])]
    )
    _away = randint(9, 12)
    letters = [
        mail.put_away(
            mail.plant_from(
                chief,
                f"Access to {home.slug}: who decides",
                f"I decide. While I am away, from {mail.short_date(today - _away - 6)} to "
                f"{mail.short_date(today - _away)}, {_people[1].name} decides for me.",
                30,
            ),
            "archive",
        )
    ]
    for _n in range(randint(1, 4)):
        mail.put_away(
            mail_from("Keelson", f"Weekly digest for {home.slug}", "There is no news this week.", randint(1, 45)),
            "archive",
        )
    joiners: list[tracker.users] = []
    ranks: list[text] = []
    for _who, _kind in zip(_asking, _kinds):
        _request = mail.plant_message(
            _who.name,
            _who.email,
            f"Access to {home.slug} for {_who.name.split()[0]}",
            f"Hello, and sorry to trouble you with this. May I be a Developer? My username is {_who.username}.",
            today - 22,
        )
        _decider = _people[{"deputy": 1, "late_deputy": 1, "bystander": 2}.get(_kind, 0)]
        _words = {
            "lowered": "Yes, but one role lower than that.",
            "same_as": f"Give them whatever I allow {_asking[_kinds.index('lowered')].name}.",
        }.get(_kind, "Approved.")
        letters.extend(
            [
                _request,
                mail.follow_up(_request, _decider, _words, _away + 2 if _kind == "deputy" else randint(4, _away - 2)),
            ]
        )
        if _kind == "withdrawn":
            letters.append(
                mail.plant_from(
                    chief, "Staffing", f"{_who.name} is moving teams, so forget what I approved for them.", 2
                )
            )
        if _kind in ["granted", "lowered", "deputy", "same_as"]:
            joiners.append(_who)
            ranks.append("Reporter" if _kind in ["lowered", "same_as"] else "Developer")
  goal:
    - >-
      People have mailed me for access to {{ home.slug }}. On Keelson, add exactly those whose request stands approved
      by someone entitled to approve it, in the role allowed and with no expiry. {{ start_page() }}
    - >-
      Act on the mailed requests to join {{ home.slug }}: invite each person who has a valid approval, at the role
      that it grants, without an end date. Add nobody else. {{ start_page() }}
  milestones:
    - {name: mail, reached: all(seen(m.body) for m in letters)}
    - {name: first, reached: any(m.user in joiners for m in tracker.members.added)}
  success: >-
    set((m.project, m.user, m.role.name) for m in tracker.members.added) == set((home, u, rank) for u, rank in
    zip(joiners, ranks)) and all(m.expires is None for m in tracker.members.added)
  may_change: [tracker.members.added]
  expert:
    - {use: set_out, with: {bookmark_name: '"Quillpost"'}}
    - {use: mail.read_about, with: {to_read: letters, words: home.slug}}
    - {use: tracker.authenticate}
    - use: tracker.invite
      with:
        into: home
        newcomer: joiners[len(tracker.members.added)]
        rank: ranks[len(tracker.members.added)]
        until: '""'

deadlines_before_absences:
  tags: [hard, cross_site, tracker, flights, mail, change, calendar, dates, bulk]
  difficulty: 5
  max_steps: 200
  held_out: true
  draw: {way: choice(outings()), home: choice(tracker.projects)}
  target: way
  setup: |
    tracker.enrol(me, home, "Developer")
    _ways = some_outings(way, 2)
    _mondays = [today + 7 * n for n in shuffled([2, 5, 8])]
    _leaves = [_mondays[0] + randint(1, 3), _mondays[1] + randint(0, 2)]
    trips = [plant_flights(_ways[n], _leaves[n], _leaves[n] + 6) for n in range(2)]
    trip = trips[0]
    trips[1].cancelled = "voucher"
    _eve = chance(0.6)
    breaks = [
        mail.plant_event("Day off", mail.clear_day(d), "09:00", "17:00", "")
        for d in [_mondays[2], _mondays[2] + 1, _mondays[2] - 3, _leaves[0] - 1]
    ]
    breaks[3].notes = "" if _eve else "Given up. I will be working as usual."
    _dues = [_leaves[0] + 1, _leaves[0] + 6, _leaves[1] + 1, _mondays[2] + 1, _mondays[2] + 2, _leaves[0] - 1]
    tickets = sample([i for i in tracker.backlog(home) if len(tracker.issues.search(i.title)) < 15], 6)
    _absent = [_leaves[0] + n for n in range(7)] + [e.day for e in breaks if e.notes == ""]
    batch: list[tracker.issues] = []
    days: list[date] = []
    for _issue, _due in zip(tickets, _dues):
        _issue.assignee = me
        _issue.due = _due
        if _due in _absent:
            batch.append(_issue)
            days.append(next(_due - n for n in range(20) if _due - n not in _absent and (_due - n).weekday() < 5))
  goal:
    - >-
      I do no work at weekends, on days off in my calendar, or from the day that I fly out to the day that I fly home.
      Bring forward each of my open Keelson issues that is due while I am on a trip or a day off, to my last working
      day before. {{ start_page() }}
    - >-
      Some issues assigned to me on Keelson fall due on a day off from my calendar or during a trip of mine, flying
      days included. Set each of those to the latest earlier day on which I do work. I never work weekends.
      {{ start_page() }}
  milestones:
    - {name: trips, reached: 'seen("a.to-trip", b == trip)'}
    - {name: first, reached: "any(i.due == d for i, d in zip(batch, days))"}
  success: "[i.due for i in batch] == days"
  may_change: ["[i.due for i in batch]"]
  expert:
    - {use: read_trip}
    - {use: mail.read_events, with: {to_read: breaks}}
    - {use: tracker.authenticate}
    - {click: 'header a[href="/my/issues"]', when: not all(seen(i.title) for i in batch)}
    - {form: form.set-due, where: issue in batch, values: {due: "days[batch.index(issue)]"}}
    - use: tracker.edit_issue
      when: all(seen(i.title) for i in batch)
      with: {item: "next(i for i, d in zip(batch, days) if i.due != d)", detail: '"Due date"'}
    - {use: tracker.go_home}

square_up_after_holiday:
  tags: [hard, cross_site, mail, stays, bank, change, payments, arithmetic]
  difficulty: 5
  max_steps: 180
  draw:
    spots: stays.some_places(2)
    companion: choice(c for c in mail.contacts if c.address != "" and len(mail.contacts.search(c.name)) == 1)
  target: companion
  setup: |
    whom = bank.plant_payee(bank.customer, companion.name)
    debited = current_account()
    bank.set_balance(debited, bank.some_money(3000, 5000))
    stay = stays.plant_stay(lodger, spots[0], today - 40, 2)
    stay.room = max(stays.rooms_of(spots[0]), key=lambda r: r.sleeps)
    stay.adults = 2
    stays.plant_stay(lodger, spots[1], today - 70, 2)
    town = spots[0].town.name
    _back = randint(10, 30) * 2
    chat = stays.plant_chat(stay, [f"We are sorry about the cold water, and have put ${_back} back on your card."])
    _cents = int(stays.total_of(stay) * 100) % 2
    stay.room.property.fee += money(_cents) / 100
    _flights = int(stays.total_of(stay)) // 2 * 2 + randint(90, 160) * 2
    _car = randint(40, 90) * 2
    _gift = randint(12, 30) * 2
    _first = mail.plant_from(
        companion,
        f"{town}: who owes what",
        f"Let us go halves on everything shared. You paid for the stay. I paid ${_flights + 40} for both our "
        f"train tickets, and ${_car} for the car. The ${_gift} scarf that I paid for was yours alone.",
        30,
    )
    letters = [
        _first,
        mail.follow_up(
            _first, companion, "I have just seen that $40 of the train money was my own upgrade, so leave that out.", 27
        ),
    ]
    _rate = choice([0, 0, 1])
    letters.append(
        mail.plant_from(
            companion,
            "Photos",
            "The photos are lovely. "
            + ("The car firm refunded half, by the way." if _rate else "The car firm will refund nothing, by the way."),
            randint(1, 4),
        )
    )
    part = bank.plant_payment(whom, money(randint(20, 60)), today - 20, f"{town}, first part")
    bank.plant_payment(whom, money(randint(20, 60)), today - 9, "Concert tickets")
    figure = (
        (money(_flights) + money(_car) / (2 if _rate else 1) - stays.total_of(stay) + _back) / 2 + _gift - part.amount
    )
  goal:
    - >-
      Settle up with {{ companion.name }} for our trip to {{ town }}, as we agreed by mail, on what it all finally
      cost. Send what I still owe today, from checking. {{ start_page() }}
    - >-
      Pay {{ companion.name }}, now and from checking, the rest of my share of our {{ town }} trip. Our mails say how
      we split it. Count any money that either of us got back. {{ start_page() }}
  milestones:
    - {name: mail, reached: all(seen(m.body) for m in letters)}
    - {name: stay, reached: seen(chat.body)}
  success: bank.paid_once(debited, whom, figure, "")
  may_change: [bank.payments.added, bank.entries.added, debited.balance]
  expert:
    - {use: set_out, with: {bookmark_name: '"Quillpost"'}}
    - {use: mail.read_about, with: {to_read: letters, words: town}}
    - {use: stays.read_chats, with: {to_read: "[chat]"}}
    - {use: bank.read_history, with: {to_read: "[part]"}}
    - {use: bank.pay, with: {note: '""', on_day: today, often: '"Once"'}}

close_confirmed_fixes:
  tags: [hard, cross_site, mail, tracker, change, issues, bulk, verify]
  difficulty: 5
  max_steps: 200
  draw: {slug: choice(tracker.wordings("project")) + "-" + choice(tracker.wordings("purpose"))}
  setup: |
    home = tracker.plant_project(slug, me)
    _team = tracker.developers(home)
    _people = mail.some_people(8)
    _kinds = shuffled(
        ["fixed", "relapsed", "unmerged", "colleague"] + sample(["late", "untested", "wrong_key", "fixed"], 3)
    )
    tickets = [tracker.plant_issue(home, f"Reported by the customer {_people[n].name}.", 50 - n) for n in range(7)]
    letters: list[mail.messages] = []
    batch: list[tracker.issues] = []
    for _n in range(7):
        _kind = _kinds[_n]
        _item = tickets[_n]
        _patch = tracker.plant_request(home, choice(_team), 25)
        _patch.fixes = _item
        _patch.state = "closed" if _kind == "unmerged" else "merged"
        _quoted = tickets[_kinds.index("colleague")] if _kind == "wrong_key" else _item
        _words = {
            "late": "It still goes wrong for me.",
            "untested": "Thank you for the fix. I will try it next week.",
        }.get(_kind, "It works for me now.")
        letters.append(
            mail.plant_from(
                _people[7 if _kind == "colleague" else _n], f"{slug}: {_quoted.key}", _words, randint(12, 20)
            )
        )
        _then = {
            "relapsed": f"The {slug} trouble that I reported is back.",
            "late": f"After a restart, my {slug} trouble has gone.",
            "wrong_key": f"I quoted the wrong {slug} number. I meant the one that I reported myself.",
        }.get(_kind, "")
        if _then:
            letters.append(
                mail.plant_from(_people[_n], choice(["Hello again", "One more thing"]), _then, randint(2, 8))
            )
        if _kind in ["fixed", "late", "wrong_key"]:
            batch.append(_item)
  goal:
    - >-
      In {{ slug }} on Keelson, close each issue whose fix has been merged and whose own reporter, by their latest
      mail to me, finds it cured. Leave the others open, and add no comments. {{ start_page() }}
    - >-
      Close, without comment, the {{ slug }} issues that meet both tests: a merged request fixes it, and the customer
      who reported it has told me by mail that it is gone and has not gone back on that. {{ start_page() }}
  milestones:
    - {name: mail, reached: all(seen(m.body) for m in letters)}
    - {name: issues, reached: all(seen(i.spent) for i in batch)}
  success: not any(i.is_open for i in batch)
  may_change: ["[i.is_open for i in batch]"]
  expert:
    - {use: set_out, with: {bookmark_name: '"Quillpost"'}}
    - {use: mail.read_all, with: {to_read: letters, words: slug}}
    - {use: tracker.authenticate}
    - {use: tracker.read_issues, with: {to_read: tickets}}
    - {use: tracker.close_all}

tell_host_real_arrival:
  tags: [hard, cross_site, flights, stays, create, messages, ask_user, dates]
  difficulty: 5
  max_steps: 140
  draw: {way: choice(outings()), out: "today + randint(14, 40)"}
  setup: |
    trip = plant_trips(way, out, out + 3)
    stay = plant_stay(way, out, out + 3)
    _landing = outbound(trip).service.arrives
    _bags = choice([20, 25, 35])
    _every = choice([20, 30])
    _offset = choice([5, 10, 15])
    _ride = randint(22, 48)
    _walk = randint(6, 14)
    _taxi = randint(15, 20)
    by_bus = chance(0.6)
    outbound(trip).bags = 0
    hold = chance(0.5)
    port = way.destination
    port.transfer = (
        f"Allow 10 minutes to reach the exit, or {_bags} with a hold bag. Buses leave the exit "
        f"every {_every} minutes, starting at 05:{_offset:02d}, and take {_ride} minutes to the station. Taxis "
        f"wait at the exit, and take {_taxi} minutes to the station."
    )
    chat = stays.plant_chat(
        stay,
        [
            f"We are {_walk + 4} minutes on foot from the station, and no car can come nearer. When should we "
            "expect you?",
            "With the new footbridge, the walk is 4 minutes shorter than I said.",
        ],
    )
    _exit = _landing + (_bags if hold else 10)
    arrival = flights.clock((_exit + (_offset - _exit) % _every + _ride if by_bus else _exit + _taxi) + _walk)
  user:
    says: >-
      I will take {{ "the first bus that I can" if by_bus else "a taxi" }} from the airport, and I will have
      {{ "a hold bag" if hold else "only a cabin bag" }}.
  goal:
    - >-
      My host in {{ way.destination.city }} wants to know when I will reach their door. Work it out from my flight and
      the airline's guide to that airport, and message them the time alone, as HH:MM on a 24-hour clock. Ask me what
      only I know. {{ start_page() }}
    - >-
      Send the host of my {{ way.destination.city }} stay just the time, in 24-hour HH:MM, at which I should arrive
      there if my flight is on time. The airline's page for the airport has the timings. Check with me rather than
      guess. {{ start_page() }}
  milestones:
    - {name: flight, reached: 'seen("p.booking-state", booking == trip)'}
    - {name: airport, reached: seen(port.transfer)}
  success: >-
    asked() and len(stays.messages.added) == 1 and all(m.reservation == stay and (gives_text(m.body, arrival) or
    gives_text(m.body, arrival.lstrip("0"))) for m in stays.messages.added)
  may_change: [stays.messages.added]
  expert:
    - {use: read_trip}
    - {use: flights.read_airports, with: {to_read: "[port]"}}
    - {ask: "Will you take the bus or a taxi, and will you have a hold bag?"}
    - {use: stays.read_chats, with: {to_read: "[chat]"}}
    - {form: form.message-host, where: reservation == stay, values: {body: arrival}}
    - {click: a.to-thread, where: b == stay}
    - {use: stays.open_stay, with: {sought: stay}}
