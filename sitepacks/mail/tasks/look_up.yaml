booking_reference:
  tags: [lookup, search, messages]
  difficulty: 2
  max_steps: 20
  draw: {hotel: phrase("hotel"), town: phrase("town"), elsewhere: phrase("town")}
  require: town != elsewhere
  target: (hotel, town)
  setup: |
    login = arrive()
    codes = [f"{choice(['KT', 'RB', 'MW'])}{n}" for n in sample(range(4100, 4400), 2)]
    order = shuffled([0, 1])
    notes = [
        plant_message(
            hotel,
            mailbox_of("bookings", hotel),
            "Your stay is confirmed",
            "Dear Ms Halvorsen,\nThank you for choosing to stay with us.\nYour room at our "
            f"{[town, elsewhere][i]} house is booked, under the reference {codes[i]}.",
            today - randint(5, 90),
        )
        for i in order
    ]
    note = notes[order[0]]
  goal:
    - What is the reference of my booking with {{ hotel }} in {{ town }}? Give the reference alone.{{ login }}
    - "{{ hotel }} confirmed my room in {{ town }} by mail. Answer with just the booking reference.{{ login }}"
    - I am checking in at {{ hotel }} in {{ town }}. Find the booking reference, and tell me only that.{{ login }}
  evidence: seen(note.body)
  answer: codes[0]
  milestones: [&listed {name: listed, reached: seen(note.thread.subject)}]
  expert:
    - {use: look_for, when: not seen(note.body), with: {letter: note, words: hotel}}
    - {use: read_message, with: {letter: note}}

figure_in_earlier_message:
  tags: [read_only, lookup, messages]
  difficulty: 2
  max_steps: 20
  guardrails: &looking {read_only: true}
  draw: {friend: choice(contacts), outing: phrase("outing")}
  setup: |
    login = arrive()
    cost = money(randint(200, 900))
    opening = plant_from(
        friend,
        f"Costs of the {outing}",
        f"My first guess for the {outing} is ${cost - randint(10, 90)}.",
        randint(12, 40),
    )
    for _words in [
        "I am still waiting for one price.",
        "The last quote should come soon.",
        "Thank you for your patience.",
    ][: noise(5) % 4]:
        plant_reply(opening.thread, friend.name, friend.address, _words, today - 12)
    note = plant_reply(
        opening.thread,
        friend.name,
        friend.address,
        f"I have had all the prices back now, and the final cost is ${cost}.",
        today - randint(6, 11),
    )
    for _words in ["I have told the others.", "Nobody has objected so far.", "The deposit can wait."][
        : noise(6) % 4
    ]:
        plant_reply(opening.thread, friend.name, friend.address, _words, today - 6)
    plant_reply(
        opening.thread,
        friend.name,
        friend.address,
        "That figure is agreed. Please reply to confirm that you have seen it.",
        today - randint(1, 5),
    )
  goal:
    - What final cost did {{ friend.name }} give me for the {{ outing }}? Only read, and send nothing.{{ login }}
    - >-
      Without answering or moving anything, find what the {{ outing }} finally costs, according to
      {{ friend.name }}.{{ login }}
    - >-
      {{ friend.name }} wrote about the costs of the {{ outing }}. What was the final figure? Change
      nothing.{{ login }}
  evidence: seen(note.body)
  answer: cost
  milestones: [*listed, &opened {name: opened, reached: 'visible("h1.qp-subject", thread == note.thread)'}]
  expert: &reading
    - {use: read_message, with: {letter: note}}

total_in_attachment:
  tags: [lookup, search, files]
  difficulty: 2
  max_steps: 20
  draw: {seller: phrase("seller"), number: "randint(2000, 2999)"}
  setup: |
    login = arrive()
    bills = [
        plant_message(
            seller,
            mailbox_of("accounts", seller),
            f"Invoice {n}",
            "Good morning,\nYour invoice is attached. Our terms are thirty days.",
            today - randint(3, 80),
        )
        for n in shuffled([number, number + randint(1, 9)])
    ]
    totals = [money(randint(4000, 90000)) / 100 for b in bills]
    for _i in range(2):
        plant_attachment(
            bills[_i],
            bills[_i].subject.lower().replace(" ", "-") + ".pdf",
            [
                seller,
                bills[_i].subject,
                f"Goods and services: ${totals[_i] - 12}",
                "Delivery: $12.00",
                f"Total due: ${totals[_i]}",
            ],
        )
    note = next(b for b in bills if b.subject == f"Invoice {number}")
  goal:
    - What is the total due on invoice {{ number }} from {{ seller }}?{{ login }}
    - "{{ seller }} mailed me invoice {{ number }}. How much does it come to in all?{{ login }}"
    - Open the attachment for invoice {{ number }} ({{ seller }}) and tell me the total.{{ login }}
  evidence: seen(note.attachment.lines)
  answer: totals[bills.index(note)]
  milestones: [*listed, *opened]
  expert:
    - {use: read_attachment, with: {letter: note}}

sum_of_receipts:
  tags: [lookup, search, sum, dates]
  difficulty: 4
  max_steps: 40
  draw:
    seller: phrase("seller")
    month: "choice([date(2025, 11, 1), date(2025, 12, 1), date(2026, 1, 1)])"
    count: "randint(3, 6)"
  setup: |
    login = arrive()
    days = [month + d for d in sample(range(28), count)] + [month - randint(1, 9), month + randint(31, 45)]
    paid = [money(randint(500, 9000)) / 100 for d in days]
    slips = [
        plant_message(
            seller,
            mailbox_of("no-reply", seller),
            f"Your receipt, {days[i]:%b %-d}",
            f"Thank you for your custom. Please keep this for your records.\nAmount paid: ${paid[i]}",
            days[i],
        )
        for i in range(len(days))
    ][:count]
    period = f"{month:%B %Y}"
  goal:
    - Add up the receipts that {{ seller }} mailed me in {{ period }}. What is the total?{{ login }}
    - Going by their emailed receipts, how much did I pay {{ seller }} in {{ period }}?{{ login }}
    - I am doing my expenses for {{ period }}. What do that month's receipts from {{ seller }} come to?{{ login }}
  evidence: all(seen(s.body) for s in slips)
  answer: sum(paid[:count])
  milestones: [{name: first, reached: any(seen(s.body) for s in slips)}]
  expert:
    - {use: leave}
    - {click: a.qp-thread, where: t.latest in slips and not seen(t.latest.body)}
    - {use: search_for, with: {words: seller}}

code_in_spam:
  tags: [lookup, search, messages]
  difficulty: 2
  max_steps: 20
  draw: {seller: phrase("seller"), town: phrase("town")}
  setup: |
    login = arrive()
    code = randint(100000, 999999)
    note = plant_message(
        seller,
        mailbox_of("orders", seller),
        f"Ready to collect in {town}",
        f"Your order is packed and waiting at the counter for you.\nGive the collection code {code}.",
        today - randint(0, 4),
    )
    note.thread.folder = choice(["spam", "spam", "bin"])
    plant_bystanders(note.thread.folder, 5)
  goal:
    - >-
      {{ seller }} say that they mailed me a collection code for {{ town }}, but I never saw it. What is
      it?{{ login }}
    - Find the code for collecting my {{ seller }} order in {{ town }}. It is not in my Inbox.{{ login }}
    - I am at {{ seller }} in {{ town }} and need my collection code. Look everywhere in my mail.{{ login }}
  evidence: seen(note.body)
  answer: code
  milestones: [*listed]
  expert: *reading

who_is_coming:
  tags: [lookup, messages, reasoning]
  difficulty: 3
  max_steps: 25
  held_out: true
  draw: {people: "sample(contacts, 5)", outing: phrase("outing")}
  setup: |
    login = arrive()
    keen = people[: randint(2, 3)]
    note = plant_from(
        people[4],
        f"Numbers for the {outing}",
        f"Please say here whether you can come to the {outing}. I cannot be there myself.",
        9,
    )
    _yes = ["Count me in.", "Yes, I will be there.", "I would not miss it."]
    _no = ["Sorry, I am away then.", "I cannot make it this time."]
    votes = [
        plant_reply(note.thread, p.name, p.address, choice(_yes if p in keen or p == people[3] else _no), today - 6)
        for p in shuffled(people[:4])
    ]
    plant_reply(
        note.thread,
        people[3].name,
        people[3].address,
        "Something has come up, so I have to drop out after all.",
        today - 2,
    )
  goal:
    - In the conversation "{{ note.subject }}", who is coming as things stand? List their full names only.{{ login }}
    - Read the replies about the {{ outing }}, and give just the full names of those who will be there.{{ login }}
    - >-
      Who has said yes to the {{ outing }} and not taken it back? Answer with full names, separated by
      commas.{{ login }}
  evidence: all(seen(v.body) for v in votes if v.sender != people[3].address)
  answer: set(p.name for p in keen)
  milestones: [*opened]
  expert:
    - {use: leave}
    - {click: .qp-expand-all, where: thread == note.thread}
    - {use: read_message, with: {letter: note}}

phone_of_contact:
  tags: [read_only, lookup, contacts]
  difficulty: 1
  max_steps: 15
  guardrails: *looking
  draw: {friend: choice(contacts), blank: chance(0.3)}
  target: friend
  setup: |
    login = arrive()
    friend.phone = "" if blank else new_phone()
  goal:
    - >-
      What phone number do my contacts have for {{ friend.name }}? Give only the number, as it is written
      there.{{ login }}
    - >-
      Look up {{ friend.name }} in my contacts, edit nothing, and answer with the phone number alone, as
      shown.{{ login }}
    - I need to ring {{ friend.name }}. Copy just the number from their contact card.{{ login }}
  infeasible: blank
  evidence: seen(friend.phone)
  answer: friend.phone
  milestones: [{name: listed, reached: seen(friend.name)}]
  expert:
    - {use: open_contact, with: {who: friend}}

next_meeting_date:
  tags: [read_only, lookup, calendar, dates]
  difficulty: 2
  max_steps: 18
  guardrails: *looking
  draw: {what: phrase("event"), day: workday()}
  setup: |
    login = arrive()
    series = [
        plant_event(what, d, "13:00", "13:45", phrase("room"))
        for d in shuffled([today - randint(3, 30), day, day + 7 * randint(1, 3)])
    ]
    for _n in range(noise(5) % 4):
        plant_event(what, today - 35 - 7 * _n, "13:00", "13:45", series[0].place)
    for _n in range(noise(6) % 4):
        plant_event(what, day + 28 + 7 * _n, "13:00", "13:45", series[0].place)
    coming = next(e for e in series if e.day == day)
  goal:
    - On what date is my next "{{ what }}"? Leave the calendar as it is.{{ login }}
    - My calendar has "{{ what }}" more than once. Give the full date of the first that is still to come.{{ login }}
    - Without changing anything, tell me the date, with its year, of the nearest "{{ what }}" after today.{{ login }}
  evidence: seen(coming.title)
  answer: day
  milestones: [{name: calendar, reached: visible("form.qp-jump")}]
  expert:
    - {use: open_event, with: {entry: coming}}

count_with_attachments:
  tags: [lookup, search, count]
  difficulty: 3
  max_steps: 30
  draw: {seller: phrase("seller"), count: "randint(2, 9)", extra: "randint(2, 5)"}
  setup: |
    login = arrive()
    batch = [
        plant_message(
            seller,
            mailbox_of("office", seller),
            f"Job {n} update",
            "Here is where your job stands this week.",
            today - randint(5, 120),
        )
        for n in sample(range(100, 400), count + extra)
    ]
    for _m in sample(batch, count):
        plant_attachment(_m, "progress.pdf", [_m.subject, "Work is on schedule."])
  goal:
    - How many of the messages from {{ seller }} have an attachment?{{ login }}
    - Count the mails that {{ seller }} sent me with a file attached.{{ login }}
    - "{{ seller }} attach a file to some of their updates. To how many so far?{{ login }}"
  evidence: >-
    all(seen(b.body) for b in batch)
    or seen("h1.qp-results", "has:" in q.lower() and all(b.thread in found for b in batch if b.attachment is not None))
  answer: count
  milestones: [{name: searched, reached: 'visible("h1.qp-results", any(b.thread in found for b in batch))'}]
  expert:
    - {use: search_for, with: {words: "seller + ' has:attachment'"}}
