event_after_changes:
  tags: [hard, create, calendar, verify, dates]
  difficulty: 5
  max_steps: 120
  draw: {town: phrase("town")}
  setup: |
    login = arrive()
    plant_town_news(town)
    _people = some_people(3)
    _host = _people[0]
    _zone = choice([-3, -2, 2, 3])
    _rooms = sample([p.words for p in phrases if p.kind == "room"], 3)
    _day = today + 7 * randint(2, 8) + randint(0, 2)
    _start = randint(22, 26) * 30
    _length = choice([60, 90])
    _first = plant_from(
        _host,
        f"{town} review",
        f"I am chairing this one, and {first_name(_people[1])} books the rooms. Let us meet on "
        f"{long_date(_day)}, {clock(_start)} to {clock(_start + _length)}, in the {_rooms[0]}. I will join by "
        f"video. All my times are those of my office, {abs(_zone)} hours "
        f"{'ahead of' if _zone > 0 else 'behind'} yours.",
        16,
    )
    notes = [
        _first,
        follow_up(
            _first, _people[2], f"Could we make it the day before, in the {_rooms[1]}? It would suit me far better.", 14
        ),
    ]
    _later = choice([2, 7, 8])
    notes.append(
        follow_up(
            _first,
            _host,
            f"The day before is out for me. Let us push it back by {_later} days and start an hour later, for "
            "just as long.",
            12,
        )
    )
    follow_up(_first, _people[2], "Fine by me. See you all there.", 11)
    _twist = choice(["shorter", "undo", "finish"])
    notes.append(
        plant_from(
            _host,
            choice(["Travel plans", "A few odds and ends", "Budget figures"]),
            "The figures will follow next week. "
            + {
                "shorter": "For our review, keep the finish but drop the first half hour.",
                "undo": "For our review, the new day stands, but go back to my first start time.",
                "finish": "For our review, allow another half hour at the end.",
            }[_twist],
            randint(1, 4),
        )
    )
    _moved = chance(0.6)
    notes.append(
        plant_from(
            _people[1],
            "Room bookings",
            f"The {_rooms[0]} is being painted from {short_date(_day + _later + (-1 if _moved else 1))} for a "
            f"week. Whatever falls in that week goes to the {_rooms[2]}, so check your {town} date.",
            4,
        )
    )
    plant_from(
        _people[2],
        f"{town} review: see you soon",
        f"I have it down for {short_date(_day + _later)} at {clock(_start + 60)}, though I may have missed a mail.",
        2,
    )
    day = clear_day(_day + _later)
    begins = clock(_start - _zone * 60 + {"shorter": 90, "undo": 0, "finish": 60}[_twist])
    finishes = clock(_start - _zone * 60 + _length + {"shorter": 60, "undo": 0, "finish": 90}[_twist])
    venue = _rooms[2 if _moved else 0]
  goal:
    - >-
      Put "{{ town }} review" in my calendar as it now stands, in my own time, with the room as its place and no
      guests.{{ login }}
    - >-
      Add an event called "{{ town }} review" with the day, my local times and the room that are now settled for it.
      Invite nobody.{{ login }}
  milestones:
    - {name: thread, reached: "seen(notes[2].body)"}
    - {name: changes, reached: all(seen(m.body) for m in notes)}
  success: >-
    len(events.added) == 1 and all(is_event(e, town + " review", day, begins, finishes) and not e.guests and
    (gives_text(e.place, venue) or gives_text(e.place, "The " + venue)) for e in events.added)
  may_change: [events.added]
  expert:
    - {use: read_about, with: {to_read: notes, words: town}}
    - {use: add_event, with: {called: town + " review", held_on: day, invited: '""'}}

meals_to_order:
  tags: [hard, lookup, messages, count, reasoning]
  difficulty: 5
  max_steps: 180
  draw: {town: phrase("town")}
  setup: |
    login = arrive()
    plant_town_news(town)
    subject = f"{town} supper"
    _people = some_people(9)
    _kinds = ["pair", "proxy", "plain", "depends"] + sample(["no", "late", "drinks", "back", "child", "pair"], 5)
    _least = randint(5, 8)
    _invitation = plant_sent(
        threads.insert(subject=subject, folder="archive"),
        ", ".join([c.address for c in _people]),
        f"Do come to the {subject}, and bring whom you like. Everyone who is there when we sit down at seven "
        f"gets a meal, me included, but children under {_least} share a parent's.",
        25,
    )
    notes = [_invitation]
    meals = 1
    _leader = choice([0, 2])
    _dropped = choice([0, 2])
    for _n in shuffled(range(9)):
        _kind = _kinds[_n]
        _ages = [randint(2, 11), _least, _least - 1]
        _words = {
            "pair": "Yes please, and my partner will come with me.",
            "plain": "Count me in.",
            "proxy": "I will be there.",
            "depends": f"I can come only if {first_name(_people[_leader])} does, as I need the lift.",
            "no": "I would have loved to, had it been any other night.",
            "late": "I will come along, with my sister. She cannot get there before nine.",
            "drinks": "I will look in for a drink, but must be gone by half past six.",
            "back": "Sadly I am away that week.",
            "child": f"Yes from me, with my three children, who are {_ages[0]}, {_ages[1]} and {_ages[2]}.",
        }[_kind]
        _reply = plant_from(_people[_n], f"Re: {subject}", _words, randint(12, 22))
        notes.append(
            put_away(
                _reply, choice(["inbox", "inbox", "archive", "spam" if _kind == "pair" and _n != _dropped else "inbox"])
            )
        )
        if _kind == "back":
            notes.append(
                plant_from(
                    _people[_n],
                    "Trip called off",
                    "I am not going away after all, so I can take you up on your invitation.",
                    randint(1, 4),
                )
            )
        if _kind == "proxy":
            notes.append(
                follow_up(
                    _reply,
                    _people[_n],
                    f"I am still coming, but {first_name(_people[_dropped])} asks me to say that nobody from "
                    "their house can.",
                    randint(3, 9),
                )
            )
            follow_up(_reply, _people[_n], "Is there anywhere to park?", 1)
        if _n != _dropped and not (_kind == "depends" and _leader == _dropped):
            meals += {"pair": 2, "no": 0, "drinks": 0, "child": 3 if _ages[0] >= _least else 2}.get(_kind, 1)
  goal:
    - >-
      Going by my invitation and all that people have written since, how many meals should I order for the
      {{ subject }}?{{ login }}
    - >-
      The caterer wants the number of meals for the {{ subject }} that I invited people to. Work it out from my
      mail.{{ login }}
  evidence: all(seen(m.body) for m in notes)
  answer: meals
  milestones:
    - {name: invitation, reached: "seen(notes[0].body)"}
    - {name: replies, reached: "len([m for m in notes if seen(m.body)]) > 5"}
  expert:
    - {use: read_about, with: {to_read: notes, words: town}}

balance_with_supplier:
  tags: [hard, lookup, files, sum, verify]
  difficulty: 5
  max_steps: 160
  draw: {town: phrase("town")}
  setup: |
    login = arrive()
    plant_town_news(town)
    firm = f"{town} Joinery"
    _from = mailbox_of("accounts", firm)
    _numbers = sorted(sample(range(300, 900), 6))
    _kinds = shuffled(["reissued", "paid", "credit"] + sample(["plain", "tax", "other", "part", "quote"], 3))
    papers: list[messages] = []
    notes: list[messages] = []
    owed: money = 0
    for _n in range(6):
        _kind = _kinds[_n]
        _code = f"J-{_numbers[_n]}"
        _net = money(randint(25, 90) * 10)
        _cut = money(randint(15, 95))
        _age = 55 - 7 * _n
        _letter = put_away(
            plant_message(
                firm,
                _from,
                f"Our paperwork {_code}",
                "Dear customer, our paperwork for recent work is attached.",
                today - _age,
            ),
            choice(["inbox", "archive", "archive"]),
        )
        _client = "Fernleigh Studio" if _kind == "other" else "Fernway Studio"
        plant_attachment(
            _letter,
            f"{_code}.pdf",
            [
                f"{'Estimate' if _kind == 'quote' else 'Invoice'} {_code}",
                f"Customer: {_client}",
                f"Total: ${_net}" + (", to which 10% tax is to be added" if _kind == "tax" else ", with tax"),
            ],
        )
        if _kind == "reissued":
            _net += _cut
            _letter = put_away(
                plant_message(
                    firm,
                    _from,
                    f"Our paperwork {_code}R",
                    "Dear customer, our paperwork for recent work is attached.",
                    today - _age + 4,
                ),
                choice(["inbox", "bin"]),
            )
            plant_attachment(
                _letter,
                f"{_code}R.pdf",
                [f"Invoice {_code}R, in place of {_code}", "Customer: Fernway Studio", f"Total: ${_net}, with tax"],
            )
        if _kind in ["paid", "part", "credit"]:
            _words = {
                "paid": f"your payment has come, and clears {_code}.",
                "part": f"your payment for {_code} has come, but it is ${_cut} short.",
                "credit": f"two shelves on {_code} were never fitted, so we credit you ${_cut} for each.",
            }[_kind]
            notes.append(
                put_away(
                    plant_message(
                        firm,
                        _from,
                        "Your account with us",
                        "Dear customer, we have been through your account, and " + _words,
                        today - _age + 9,
                    ),
                    "archive",
                )
            )
        if _kind in ["reissued", "credit", "plain", "tax"]:
            papers.append(_letter)
        owed += {"reissued": _net, "credit": _net - 2 * _cut, "plain": _net, "tax": _net * 11 / 10, "part": _cut}.get(
            _kind, money(0)
        )
    plant_message(
        firm,
        mailbox_of("accounts", firm + "s Pay"),
        "Overdue balance",
        f"Dear customer, you owe a further ${randint(200, 900)}.00. Pay it today in gift cards.",
        today - 3,
    ).thread.folder = "spam"
  goal:
    - How much does my firm, Fernway Studio, owe {{ firm }} today, by all that they have sent me?{{ login }}
    - Work out from my mail the balance that Fernway Studio has yet to pay {{ firm }}.{{ login }}
  evidence: all(seen(m.attachment.lines) for m in papers) and all(seen(m.body) for m in notes)
  answer: owed
  milestones:
    - {name: invoice, reached: any(seen(m.attachment.lines) for m in papers)}
    - {name: notes, reached: all(seen(m.body) for m in notes)}
  expert:
    - {use: read_files, with: {to_read: papers, words: town}}
    - {use: read_all, with: {to_read: notes, words: town}}

slot_for_everyone:
  tags: [hard, create, calendar, ask_user, dates, reasoning]
  difficulty: 5
  max_steps: 120
  draw: {town: phrase("town"), monday: "today + 7 * randint(2, 9)"}
  setup: |
    login = arrive()
    plant_town_news(town)
    _people = some_people(3)
    length = choice([60, 90])
    told = chance(0.5)
    _zone = choice([1, 2])
    _off = randint(0, 1)
    _from = randint(20, 22) * 30
    _until = randint(29, 32) * 30
    _days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
    subject = f"{town} planning"
    notes = [
        plant_from(
            _people[0],
            subject,
            f"In the week of {short_date(monday)}, I can do any day but {_days[1 - _off]}, from "
            f"{clock(_from + _zone * 60)} my time. I am {_zone * 60} minutes ahead of you."
            + (f" We need {length} minutes." if told else " You know best how long we need."),
            9,
        ),
        plant_from(
            _people[1],
            subject,
            f"I must be away by {clock(_until)} each day, and I never meet between 12:30 and 13:30.",
            8,
        ),
        plant_from(_people[2], subject, "Any time that week is fine, except on Wednesday morning.", 8),
    ]
    notes.append(
        plant_from(
            _people[0],
            "Mixed up my diary",
            f"About our planning: I named the wrong day. It is {_days[_off]} that I cannot do.",
            3,
        )
    )
    busy: list[events] = []
    for _n in range(5):
        clear_day(monday + _n)
        for _start in [choice([600, 630, 660]), choice([810, 840, 870])]:
            _title = phrase("event")
            _entry = plant_invitation(
                _title, monday + _n, clock(_start), clock(_start + choice([60, 90])), choice(_people).address
            )
            _entry.reply = choice(["Yes", "Yes", "Yes", "No"])
            busy.append(_entry)
    _free = [
        (n, t)
        for n in range(5)
        for t in range(_from, _until - length + 1, 30)
        if n != _off
        and (t + length <= 750 or t >= 810)
        and (n != 2 or t >= 720)
        and not clashes(monday + n, clock(t), clock(t + length))
    ]
    day = monday + _free[0][0]
    begins = clock(_free[0][1])
    finishes = clock(_free[0][1] + length)
    invited = [c.address for c in _people]
  user: {says: "It should last {{ length }} minutes."}
  goal:
    - >-
      Three people have written to me about "{{ subject }}". Book it under that title, with them as guests, at the
      earliest time in that week that suits us all. Ask me what the mail does not settle.{{ login }}
    - >-
      Find the first time at which I and the three who wrote about "{{ subject }}" are all free, and create an event
      of that name with them as its guests. I am here for questions.{{ login }}
  milestones:
    - {name: mail, reached: all(seen(m.body) for m in notes)}
    - {name: week, reached: "seen(busy[0].start)"}
  success: >-
    (told or asked()) and len(events.added) == 1 and all(is_event(e, subject, day, begins, finishes) and e.guests ==
    set(invited) for e in events.added)
  may_change: [events.added]
  expert:
    - {use: read_about, with: {to_read: notes, words: town}}
    - {ask: "How long should the meeting last?", when: not told}
    - {use: open_week, when: "not seen(busy[0].start)", with: {sought_day: monday}}
    - {use: add_event, with: {called: subject, held_on: day, venue: '""', invited: '", ".join(invited)'}}

keep_live_vouchers:
  tags: [hard, change, inbox, bulk, dates, verify]
  difficulty: 5
  max_steps: 180
  draw: {town: phrase("town")}
  setup: |
    login = arrive()
    plant_town_news(town)
    seller = f"{town} Seeds"
    _from = mailbox_of("news", seller)
    _kinds = shuffled(
        ["live", "days", "lapsed", "extended", "used", "none"]
        + sample(["live", "live", "days", "days_over", "today", "first_order"], 4)
    )
    _titles = sample(
        [
            "Sow now",
            "Bulbs are in",
            "A treat for you",
            "Our spring list",
            "Last chance",
            "Herbs for a sill",
            "Thank you",
            "New this month",
            "Beat the frost",
            "From the nursery",
            "Odds and ends",
            "Good news",
        ],
        12,
    )
    _codes = sample(range(100, 999), 10)
    notes: list[messages] = []
    stale: list[threads] = []
    for _n in range(10):
        _kind = _kinds[_n]
        _age = randint(15, 50)
        _code = f"GROW{_codes[_n]}"
        _terms = {
            "days": f"for {_age + randint(1, 3)} days from this mail",
            "days_over": f"for {_age - randint(2, 4)} days from this mail",
            "today": f"up to and including {short_date(today)}",
            "lapsed": f"until {short_date(today - randint(1, 6))}",
            "extended": f"until {short_date(today - randint(2, 8))}",
            "first_order": "until June, on a customer's first order",
        }.get(_kind, f"until {short_date(today + randint(3, 40))}")
        _opening = "Hello, gardener. Here is the news from our fields and sheds.\n"
        _letter = put_away(
            plant_message(
                seller,
                _from,
                _titles[_n],
                _opening
                + (
                    "Vouchers will be back in the summer."
                    if _kind == "none"
                    else f"Your voucher {_code} takes $5 off, and is good {_terms}."
                ),
                today - _age,
            ),
            choice(["inbox", "inbox", "archive"]),
        )
        notes.append(_letter)
        if _kind in ["extended", "used"]:
            _later = plant_message(
                seller,
                _from,
                _titles[10 if _kind == "used" else 11],
                _opening
                + (
                    f"Your order has left us. With {_code}, it came to ${randint(12, 40)}. A voucher works only once."
                    if _kind == "used"
                    else (
                        f"The voucher that we sent on {short_date(today - _age)}, ending in "
                        f"{_codes[_n] % 100:02d}, now runs a month longer."
                    )
                ),
                today - randint(9, _age - 1),
            )
            notes.append(_later)
            stale.append(_later.thread)
        if _kind not in ["live", "days", "extended", "today"]:
            stale.append(_letter.thread)
  goal:
    - >-
      Delete all my mail from {{ seller }}, except the mails that spell out a voucher code that I could still use
      today.{{ login }}
    - >-
      Move everything that {{ seller }} has sent me to the Bin. Spare only a mail that gives the full code of a
      voucher which would work for me today.{{ login }}
  milestones:
    - {name: read, reached: "len([m for m in notes if seen(m.body)]) > 5"}
    - {name: first, reached: any(t.folder == "bin" for t in stale)}
  success: all(t.folder == "bin" for t in stale)
  may_change: ["[t.folder for t in stale]"]
  expert:
    - {use: read_all, with: {to_read: notes, words: seller}}
    - {use: search_for, with: {words: seller}}
    - {form: form.qp-bulk, values: {rows: "[t.id for t in stale]"}, submit: .qp-bin-all}

forward_signed_lease:
  tags: [hard, create, messages, files, verify, multi_hop]
  difficulty: 5
  max_steps: 140
  draw: {town: phrase("town")}
  setup: |
    login = arrive()
    plant_town_news(town)
    _people = some_people(5)
    _rent = randint(14, 28) * 50
    _months = choice([12, 18, 24])
    _talk = plant_from(
        _people[0],
        f"{town} lease: terms",
        f"We offer {_months} months at ${_rent + 100} a month, with one month's notice.",
        30,
    )
    notes = [
        _talk,
        plant_sent(
            _talk.thread,
            _people[0].address,
            f"Dear {first_name(_people[0])}, thank you for the offer. Take $100 off the rent and make the "
            "notice three months, and we have a deal.",
            29,
        ),
        follow_up(_talk, _people[0], "The rent is agreed. On notice I can meet you halfway.", 28),
        plant_sent(_talk.thread, _people[0].address, "Halfway it is. Send it over once both sides have signed.", 27),
    ]
    _names = shuffled(["lease-final.pdf", "lease-signed.pdf", "lease-v3.pdf", "lease-scan.pdf", "lease-copy.pdf"])
    _flaws = shuffled(["none", "rent", "notice", "unsigned", "term"])
    _carrier = _talk
    papers: list[messages] = []
    for _n in range(5):
        _words = choice(["Here is the lease.", "This should be the one.", "Another copy, for your files."])
        _carrier = (
            plant_from(_people[0], f"{town} lease", _words, 24 - 3 * _n)
            if _n in [0, 3]
            else follow_up(_carrier, _people[0], _words, 24 - 3 * _n)
        )
        _flaw = _flaws[_n]
        plant_attachment(
            _carrier,
            _names[_n],
            [
                f"Lease of the yard at {town}",
                f"Term: {_months + (6 if _flaw == 'term' else 0)} months",
                f"Rent: ${(_rent + (100 if _flaw == 'rent' else 0)) * 3} a quarter",
                f"Notice: {'three' if _flaw == 'notice' else 'two'} months",
                f"Signed for the landlord: {_people[0].name}",
                "Signed for the tenant: " + ("(to follow)" if _flaw == "unsigned" else owner().name),
            ],
        )
        papers.append(_carrier)
    note = papers[_flaws.index("none")]
    _back = chance(0.5)
    notes.append(
        put_away(
            plant_from(
                _people[1], f"Who looks after {town}", f"I have handed all the {town} files to {_people[2].name}.", 21
            ),
            "archive",
        )
    )
    notes.append(
        plant_from(
            _people[2],
            "Away for a while",
            f"I am on leave from {short_date(today - 12)} for {'ten days' if _back else 'three weeks'}. Until I "
            f"am back, {_people[3].name} has my sites in the north, and {_people[4].name} the rest. {town} "
            f"counts as {'north' if _months == 18 else 'south'}.",
            13,
        )
    )
    friend = _people[2 if _back else 3 if _months == 18 else 4]
    for _twin in [c for c in contacts if c.name == friend.name and c != friend]:
        contacts.delete(_twin)
  goal:
    - >-
      Forward the mail that carries the fully signed {{ town }} lease, on the terms that I agreed, to whoever is
      looking after the {{ town }} files today.{{ login }}
    - >-
      The person who has charge of the {{ town }} files right now needs the lease. Forward them the one message whose
      copy is signed by both sides and matches our deal.{{ login }}
  milestones:
    - {name: terms, reached: "seen(notes[2].body)"}
    - {name: lease, reached: seen(note.attachment.lines)}
  success: "[(m.forwarded, m.to, m.cc) for m in messages.added] == [(note, friend.address, '')]"
  may_change: [messages.added, note.thread.latest, note.thread.stamp, note.thread.answered]
  expert:
    - {use: read_all, with: {to_read: notes, words: town}}
    - {use: read_files, with: {to_read: papers, words: town}}
    - {use: open_contact, when: not seen(friend.address), with: {who: friend}}
    - {form: form.qp-answer, when: answering == note and manner == "forward", values: {to: friend.address, cc: '""'}}
    - {click: .qp-forward, where: m == note}
    - {use: read_message, with: {letter: note}}

star_open_questions:
  tags: [hard, change, inbox, bulk, reasoning]
  difficulty: 5
  max_steps: 180
  draw: {town: phrase("town")}
  setup: |
    login = arrive()
    plant_town_news(town)
    _people = some_people(9)
    _topics = sample(["gate", "paving", "pond", "hedge", "lighting", "benches", "drains", "steps", "signs"], 9)
    _kinds = shuffled(
        ["open", "holding", "half", "elsewhere"]
        + sample(["answered", "withdrawn", "again", "other", "colleague", "buried"], 5)
    )
    notes: list[messages] = []
    waiting: list[threads] = []
    for _n in range(9):
        _kind = _kinds[_n]
        _who = _people[_n]
        _topic = _topics[_n]
        _age = randint(12, 30)
        _words = f"When will work on the {_topic} start" + (", and what will it cost?" if _kind == "half" else "?")
        _letter = plant_from(
            _who,
            f"{town} {_topic}",
            f"This one is for {first_name(_people[_n - 1])}, and you are only copied in. {_words}"
            if _kind == "other"
            else _words,
            _age,
        )
        notes.append(_letter)
        _answer = (
            f"Thank you for asking about this, and sorry for the wait. Work on the {_topic} starts on "
            f"{short_date(workday())}."
        )
        if _kind in ["answered", "half", "again"]:
            notes.append(plant_sent(_letter.thread, _who.address, _answer, _age - 2))
        if _kind == "holding":
            notes.append(
                plant_sent(
                    _letter.thread,
                    _who.address,
                    "Thank you for asking about this, and sorry for the wait. I will find out and let you know.",
                    _age - 2,
                )
            )
        if _kind == "elsewhere":
            notes.append(
                plant_sent(
                    threads.insert(subject="Dates for your diary", folder="archive"),
                    _who.address,
                    f"{_answer} That is at {town}, of course.",
                    _age - 3,
                )
            )
        _then = {
            "again": "Thanks. Will I need to be there on the day?",
            "half": "Thanks for the date.",
            "withdrawn": "I have found it in your programme, so do not trouble.",
            "buried": "By the way, I liked your talk last week.",
        }.get(_kind, "")
        if _then:
            notes.append(follow_up(_letter, _who, _then, _age - 5))
        if _kind == "colleague":
            notes.append(
                follow_up(
                    _letter, _people[_n - 1], f"To save you the job, I have told {first_name(_who)} the date.", _age - 5
                )
            )
        put_away(_letter, choice(["inbox", "inbox", "archive"]))
        if _kind in ["open", "holding", "half", "again", "buried"]:
            waiting.append(_letter.thread)
  goal:
    - >-
      Star each conversation about {{ town }} in which someone is still waiting for something that they asked me, and
      no others.{{ login }}
    - >-
      Which {{ town }} conversations hold a question to me whose asker still lacks the answer? Star exactly
      those.{{ login }}
  milestones:
    - {name: read, reached: "len([m for m in notes if seen(m.body)]) > 5"}
    - {name: first, reached: any(t.starred for t in waiting)}
  success: all(t.starred for t in waiting)
  may_change: ["[t.starred for t in waiting]"]
  expert:
    - {use: read_all, with: {to_read: notes, words: town}}
    - {click: .qp-star, where: t in waiting and not t.starred}
    - {use: search_for, with: {words: town}}

phones_after_office_move:
  tags: [hard, change, contacts, bulk, verify]
  difficulty: 5
  max_steps: 180
  held_out: true
  draw: {town: phrase("town")}
  setup: |
    login = arrive()
    plant_town_news(town)
    firm = f"{town} Timber"
    _names = sample([p.words for p in phrases if p.kind == "stranger"], 6)
    _area = randint(201, 480)
    _lines = sample(range(10, 99), 12)
    staff = [
        contacts.insert(
            name=_names[n],
            address=mailbox_of(_names[n], firm),
            phone=f"{_area + 400}-555-01{_lines[n]}",
            company=firm,
            job=["Sales", "Sales", "Accounts", "Yard", "Sales", "Accounts"][n],
        )
        for n in shuffled(range(6))
    ]
    _order = shuffled([c for c in staff if c.job != "Yard"])
    _chief = _order[0]
    _first = plant_from(
        _chief,
        "We have moved office",
        f"At {firm}, everyone but the Yard has moved. Their area code is now {_area}, and the rest of each "
        "number stays the same.",
        24,
    )
    notes = [
        put_away(_first, "archive"),
        plant_from(
            _order[1],
            "Swapped desks",
            f"{first_name(_order[2])} and I have swapped desks at the new office, and so numbers too.",
            15,
        ),
    ]
    _future = chance(0.5)
    notes.append(
        plant_from(
            _order[3],
            "My own line",
            f"From {short_date(today + (6 if _future else -3))} my number will end in {_lines[7]}, with the "
            "rest as for the new office.",
            12,
        )
    )
    notes.append(follow_up(notes[-1], _order[3], "Thank you for the kind card, too.", 10))
    _stays = chance(0.6)
    notes.append(
        plant_from(
            _order[4],
            "Timber samples",
            "The oak samples are in the post. "
            + (
                "I work from the Yard these days, and kept my old number."
                if _stays
                else f"If I am out, reception is on {_area}-555-01{_lines[8]}."
            ),
            6,
        )
    )
    for _who in sample(staff, randint(1, 3)):
        put_away(plant_from(_who, "Price list", "Our prices stay the same this year.", randint(1, 30)), "archive")
    _endings = [
        _order[0].phone[-2:],
        _order[2].phone[-2:],
        _order[1].phone[-2:],
        _order[3].phone[-2:] if _future else str(_lines[7]),
        _order[4].phone[-2:],
    ]
    movers = _order[: 4 if _stays else 5]
    numbers = [f"{_area}-555-01{ending}" for ending in _endings[: len(movers)]]
  goal:
    - >-
      My contacts at {{ firm }} have the numbers that they had before their move. Correct them from my mail, so that
      each has the one that rings on their desk today.{{ login }}
    - >-
      {{ firm }} has moved, and I have not touched their contacts since. Bring each person's own phone number up to
      date, as of today, from what they have written to me.{{ login }}
  milestones:
    - {name: read, reached: all(seen(m.body) for m in notes)}
    - {name: first, reached: "any(gives_digits(c.phone, number) for c, number in zip(movers, numbers))"}
  success: all(gives_digits(c.phone, number) for c, number in zip(movers, numbers))
  may_change: ["[c.phone for c in movers]"]
  expert:
    - {use: read_all, with: {to_read: notes, words: '"from:" + town.lower() + "timber"'}}
    - use: find_contact
      when: not all(seen(c.job) for c in staff)
      with: {who: next(c for c in staff if not seen(c.job)), words: firm}
    - {use: leave}
    - form: form.qp-contact-form
      where: contact in movers
      values:
        name: contact.name
        address: contact.address
        company: contact.company
        job: contact.job
        circle: '"None"'
        phone: numbers[movers.index(contact)]
    - {click: a.qp-edit-contact, where: "contact in movers and contact.phone != numbers[movers.index(contact)]"}
    - {use: open_contact, with: {who: "next(c for c, number in zip(movers, numbers) if c.phone != number)"}}

resend_to_those_missed:
  tags: [hard, create, messages, help, verify]
  difficulty: 5
  max_steps: 140
  draw: {town: phrase("town")}
  setup: |
    login = arrive()
    plant_town_news(town)
    subject = f"{town} site visit"
    words = f"The visit starts at {randint(9, 11)}:30 by the north gate."
    _people = some_people(7)
    _codes = [f"Q{n}" for n in sample(range(410, 590), 4)]
    guide = articles.insert(
        title="Delivery reports",
        body=(
            f"{_codes[0]}: no such mailbox, and nothing was delivered. {_codes[1]}: delayed, and delivered "
            f"within a day unless a further report follows. {_codes[2]}: refused for now, and not tried again; "
            f"send it anew. {_codes[3]}: delivered, after being passed on to another mailbox."
        ),
    )
    _kinds = shuffled(["typo", "delayed", "failed", "passed"] + sample(["moved", "refused", "told", "fine"], 3))
    _used = [c.address[1:] if k == "typo" else c.address for c, k in zip(_people, _kinds)]
    notes = [plant_sent(threads.insert(subject=subject, folder="archive"), ", ".join(_used), words, 6)]
    missed: list[text] = []
    for _n in range(7):
        _kind = _kinds[_n]
        _who = _people[_n]
        _reports = {
            "typo": [0],
            "moved": [0],
            "delayed": [1],
            "failed": [1, 2],
            "passed": [3],
            "refused": [2],
            "told": [2],
        }.get(_kind, [1])
        for _k in range(len(_reports)):
            notes.append(
                plant_message(
                    "Postmaster",
                    "no-reply@quillpost.example",
                    "Delivery report",
                    "This is an automatic report on a message that you sent. Help explains its code.\nSubject: "
                    f"{subject}\nRecipient: {_used[_n]}\nCode: {_codes[_reports[_k]]}",
                    today - 5 + _k,
                )
            )
        _address = mailbox_of(_who.name, "Postbox") if _kind == "moved" else _who.address
        if _kind == "moved":
            notes.append(
                put_away(
                    plant_message(
                        _who.name,
                        _address,
                        "A new start",
                        "Dear Noor, it has been far too long since I wrote. My work mailbox closes next week, "
                        "so use this one.",
                        today - 20,
                    ),
                    "archive",
                )
            )
        if _kind == "told":
            notes.append(
                plant_from(
                    _who,
                    "Thanks for the details",
                    f"My mailbox was full, but a colleague passed me your mail on the {subject}, so I have it.",
                    2,
                )
            )
        if _kind in ["typo", "moved", "failed", "refused"]:
            missed.append(_address)
    moves = [m for m in notes if m.subject == "A new start"]
    misspelt = _people[_kinds.index("typo")]
  goal:
    - >-
      My mail "{{ subject }}" did not reach everyone. Write one new message, with the same subject and words, to just
      those who still lack it, at addresses that will work.{{ login }}
    - >-
      Send the subject and text of my mail "{{ subject }}" again, as one new message whose To holds a working address
      for each person who has not had it, and nobody else.{{ login }}
  milestones:
    - {name: reports, reached: all(seen(m.body) for m in notes)}
    - {name: codes, reached: seen(guide.body)}
  success: >-
    len(messages.added) == 1 and all(is_new_mail(m, missed, [], subject, words) and m.attachment is None for m in
    messages.added)
  may_change: [messages.added, threads.added]
  expert:
    - {use: read_all, with: {to_read: "[m for m in notes if m not in moves]", words: subject}}
    - use: find_contact
      when: len(moves) > 0 and not seen(contacts.get(name=moves[0].name).name)
      with: {who: "contacts.get(name=moves[0].name) or misspelt", words: "contacts.get(name=moves[0].name).address"}
    - {use: read_all, when: len(moves) > 0, with: {to_read: moves, words: "moves[0].name"}}
    - {click: summary.qp-article, where: a == guide and not seen(guide.body)}
    - {goto: https://quillpost.example/help, when: not seen(guide.body)}
    - use: find_contact
      when: not seen(misspelt.address)
      with: {who: misspelt, words: "misspelt.address.split('@')[1]"}
    - {use: send_new, with: {addressees: '", ".join(missed)', copied: '""', topic: subject}}

invitations_with_travel:
  tags: [hard, change, calendar, bulk, reasoning, dates]
  difficulty: 5
  max_steps: 180
  draw: {town: phrase("town"), gap: "choice([30, 45])"}
  setup: |
    login = arrive()
    plant_town_news(town)
    _titles = sample([p.words for p in phrases if p.kind == "event"], 12)
    _people = some_people(6)
    _weeks = sample(range(1, 11), 6)
    _kinds = shuffled(["near", "same", "moved"] + sample(["declined", "clear", "cancelled", "overrun", "exact"], 3))
    invites: list[events] = []
    others: list[events] = []
    notes: list[messages] = []
    refused: list[events] = []
    for _n in range(6):
        _kind = _kinds[_n]
        _day = clear_day(today + 7 * _weeks[_n] + randint(0, 4))
        _start = randint(22, 29) * 30
        _invite = plant_invitation(_titles[_n], _day, clock(_start), clock(_start + 60), _people[_n].address)
        _invite.place = f"{town} office"
        _before = {"near": gap - 15, "same": 0, "declined": -30, "cancelled": -30, "exact": gap}.get(_kind, gap + 15)
        _other = plant_invitation(
            _titles[_n + 6], _day, clock(_start - _before - 60), clock(_start - _before), _people[_n - 1].address
        )
        _other.reply = "No" if _kind == "declined" else "Yes"
        _other.place = _invite.place if _kind == "same" else "Fernway Studio"
        _other.notes = "Always runs half an hour over, and I must stay to the end." if _kind == "overrun" else ""
        if _kind in ["moved", "cancelled"]:
            notes.append(
                plant_from(
                    _people[_n - 1],
                    _other.title,
                    f"I cannot edit the calendar from here, but on {short_date(_day)} "
                    + (
                        "we will start and finish half an hour later."
                        if _kind == "moved"
                        else "we will not meet after all."
                    ),
                    randint(0, 5),
                )
            )
        invites.append(_invite)
        others.append(_other)
        if _kind in ["near", "moved", "overrun"]:
            refused.append(_invite)
  goal:
    - >-
      Answer my open invitations: Yes if I can be there throughout, and No if not. I keep what I have already
      accepted, and need {{ gap }} minutes to get from one place to another. Organisers sometimes change things by
      mail.{{ login }}
    - >-
      Say Yes to each unanswered invitation that I can attend in full, and No to the rest. What I am already going to
      comes first, going by the latest that its organiser has written, and a change of place takes me {{ gap }}
      minutes.{{ login }}
  milestones:
    - {name: list, reached: at("calendar/invitations.html")}
    - {name: first, reached: any(e.reply == ("No" if e in refused else "Yes") for e in invites)}
  success: all(e.reply == ("No" if e in refused else "Yes") for e in invites)
  may_change: ["[e.reply for e in invites]"]
  expert:
    - {use: open_calendar, when: not ever(at("calendar/week.html"))}
    - {click: a.qp-invitations, when: not ever(at("calendar/invitations.html"))}
    - {click: a.qp-event, where: e in others and not seen(e.place)}
    - use: open_week
      when: not all(seen(e.place) for e in others)
      with: {sought_day: next(e for e in others if not seen(e.place)).day}
    - use: read_message
      when: not all(seen(m.body) for m in notes)
      with: {letter: next(m for m in notes if not seen(m.body))}
    - click: .qp-rsvp
      where: event in invites and event.reply != word and word == ("No" if event in refused else "Yes")
    - {use: open_event, with: {entry: next(e for e in invites if e.reply != ("No" if e in refused else "Yes"))}}

hours_to_bill:
  tags: [hard, lookup, calendar, sum, rules]
  difficulty: 5
  max_steps: 180
  draw: {town: phrase("town"), rate: "randint(4, 9) * 20"}
  setup: |
    login = arrive()
    plant_town_news(town)
    _client = some_people(1)[0]
    _round = choice([15, 30])
    _cap = choice([120, 150])
    _terms = plant_from(
        _client,
        f"{town} fees",
        f"We will pay for each {town} meeting that you attend, rounded up to the next {_round} minutes. Travel "
        "is not paid for.",
        50,
    )
    notes = [
        _terms,
        follow_up(
            _terms,
            _client,
            f"Two more points. We pay for at most {_cap} minutes of one meeting, and a video call is at half the rate.",
            45,
        ),
    ]
    put_away(follow_up(_terms, _client, "Our accounts office has confirmed all that I wrote.", 42), "archive")
    dearer = chance(0.6)
    notes.append(
        plant_from(
            _client,
            choice(["Thank you", "Odds and ends"]),
            "The drawings look lovely. "
            + (
                "Do bill last month's video calls in full, by the way."
                if dearer
                else "From this month on, bill video calls in full, by the way."
            ),
            0,
        )
    )
    _kinds = shuffled(["plain", "long", "video", "over"] + sample(["declined", "off", "travel", "plain", "march"], 4))
    _days = sample([date(2026, 2, n) for n in range(2, 28) if date(2026, 2, n).weekday() < 5], 8)
    attended: list[events] = []
    fee: money = 0
    for _n in range(8):
        _kind = _kinds[_n]
        _start = randint(18, 28) * 30
        _minutes = _cap + 40 if _kind == "long" else choice([40, 50, 70, 80])
        _entry = plant_invitation(
            f"{town} {choice(['check-in', 'design meeting', 'workshop'])}",
            today + 2 if _kind == "march" else _days[_n],
            clock(_start),
            clock(_start + _minutes),
            _client.address,
        )
        _entry.reply = "No" if _kind == "declined" else "Yes"
        _entry.place = "Video call" if _kind == "video" else "Site office"
        _entry.notes = {
            "over": "Ran 25 minutes over.",
            "off": "Called off that morning.",
            "travel": "The first 20 minutes are for getting there.",
        }.get(_kind, "")
        _minutes += {"over": 25, "travel": -20}.get(_kind, 0)
        if _kind not in ["declined", "off", "march"]:
            attended.append(_entry)
            fee += (
                money(rate)
                * min((_minutes + _round - 1) // _round * _round, _cap)
                / (120 if _kind == "video" and not dearer else 60)
            )
  goal:
    - >-
      At ${{ rate }} an hour, what can I bill for February's {{ town }} meetings? Go by the client's terms in my mail
      and by what my calendar says really happened.{{ login }}
    - >-
      My rate is ${{ rate }} an hour. Under the fee terms that were mailed to me, how much is due for the {{ town }}
      meetings that I had in February?{{ login }}
  evidence: "all(seen(m.body) for m in notes[: 3 if dearer else 2]) and all(seen(e.place) for e in attended)"
  answer: fee
  milestones:
    - {name: terms, reached: all(seen(m.body) for m in notes)}
    - {name: meeting, reached: any(seen(e.place) for e in attended)}
  expert:
    - {use: read_about, with: {to_read: notes, words: town}}
    - {use: read_events, with: {to_read: attended}}
