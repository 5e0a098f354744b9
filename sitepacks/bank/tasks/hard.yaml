settle_amended_bills:
  tags: [hard, change, bills, bulk, verify, dates]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(users), last: "today + randint(10, 18)"}
  setup: |
    login = arrive(me)
    debited = checking(me)
    set_balance(debited, some_money(3000, 4000))
    clear_scheduled(me)
    _kinds = shuffled(
        ["part", "twice"] + sample(["slip", "earlier", "later", "credit", "next", "bounced"], 4) + ["far"]
    )
    _billers = sample(payees_of(me), 7)
    notices: list[letters] = []
    earlier: list[payments] = []
    owed: list[bills] = []
    amounts: list[money] = []
    for _kind, _biller in zip(_kinds, _billers):
        _bill = plant_bill(
            _biller, some_money(70, 180), last + randint(2, 9) if _kind in ["earlier", "far"] else last - randint(0, 7)
        )
        _left = _bill.amount
        _cut = some_money(9, 40)
        if _kind in ["part", "slip", "bounced"]:
            _typo = _bill.invoice[:-1] + str((int(_bill.invoice[-1]) + 1) % 10)
            earlier.append(
                plant_payment(
                    _biller,
                    _left - (_cut if _kind == "part" else 0),
                    today - randint(4, 12),
                    _typo if _kind == "slip" else _bill.invoice,
                )
            )
            _left = _cut if _kind == "part" else _left
        if _kind == "bounced":
            plant_bounce(earlier[-1])
        if _kind == "twice":
            notices.append(
                plant_letter(
                    me,
                    f"Notice from {_biller.name}",
                    f"Invoice {_bill.invoice} should have been {dollars(_left + _cut)}.",
                    randint(6, 9),
                )
            )
        _words = {
            "twice": (
                f"We are sorry: our last notice added {dollars(_cut)} to your invoice where it should have "
                "taken it off."
            ),
            "slip": "Your recent payment had a wrong reference, but we have matched it to your open invoice.",
            "earlier": f"Invoice {_bill.invoice} was misprinted. It falls due ten days before the date shown.",
            "later": f"You have two more weeks to pay invoice {_bill.invoice}.",
            "credit": f"For last month's outage, please take {dollars(_cut)} off invoice {_bill.invoice}.",
            "next": (
                f"Thank you for your patience over {_bill.invoice}. We will take {dollars(_cut)} off the "
                "invoice after it."
            ),
            "bounced": (
                "A payment of yours arrived while our account was frozen, and went back to you. It is open again."
            ),
        }.get(_kind, "")
        if _words:
            notices.append(plant_letter(me, f"Notice from {_biller.name}", _words, randint(0, 2)))
        if _kind not in ["slip", "later", "far"]:
            owed.append(_bill)
            amounts.append(_left - (_cut if _kind in ["twice", "credit"] else 0))
    plant_notices(me)
  goal:
    - >-
      Going by everything that my billers have told me, I must owe nothing on invoices that fall due by
      {{ us_date(last) }}. Pay what is needed today from checking, one payment an invoice, with its number as the
      memo. {{ login }}
    - >-
      From checking, pay today whatever is really outstanding on each invoice due by {{ us_date(last) }}, and no more.
      Billers write to me at the bank. Make one payment for each, quoting the invoice number. {{ login }}
  milestones:
    - {name: bills, reached: at("pay/bills.html")}
    - {name: notices, reached: all(seen(m.body) for m in notices)}
  success: paid_each(debited, owed, amounts)
  may_change: [payments.added, entries.added, debited.balance]
  expert:
    - {use: read_bills, with: {to_read: owed}}
    - {use: read_letters, with: {to_read: notices}}
    - {use: read_history, with: {to_read: earlier}}
    - use: pay
      with:
        whom: owed[len(payments.added)].payee
        figure: amounts[len(payments.added)]
        note: owed[len(payments.added)].invoice
        on_day: today
        often: '"Once"'

dispute_true_duplicates:
  tags: [hard, change, bulk, reasoning, filter]
  difficulty: 5
  max_steps: 200
  draw: {me: choice(users)}
  setup: |
    login = arrive(me)
    for _entry in [e for e in entries if e.account.user == me and e.category == "Shopping"]:
        entries.delete(_entry)
    _kinds = shuffled(
        ["plain", choice(["across", "renamed"]), "orders"]
        + sample(["refunded", "plain", "halves", "other_refund", "across"], 3)
    )
    pairs: list[entries] = []
    doubles: list[entries] = []
    for _kind, _shop in zip(_kinds, some_phrases("shop", 6)):
        _day = today - randint(14, 50)
        _price = some_money(30, 240)
        _receipt = randint(10000, 98000)
        _memo = f"Receipt {_receipt}"
        _first = plant_entry(
            credit(me), _day, _shop, "Shopping", -_price, _memo + (", part 1 of 2" if _kind == "halves" else "")
        )
        _second = plant_entry(
            checking(me) if _kind == "across" else credit(me),
            _day + randint(1, 4),
            f"PAYLINK*{_shop.split()[0].upper()}" if _kind == "renamed" else _shop,
            "Shopping",
            -_price,
            {"orders": f"Receipt {_receipt + 90}", "halves": _memo + ", part 2 of 2"}.get(_kind, _memo),
        )
        pairs.extend([_first, _second])
        if _kind == "other_refund":
            plant_entry(credit(me), _day - randint(20, 40), _shop, "Shopping", -_price, f"Receipt {_receipt - 900}")
        if _kind in ["refunded", "other_refund"]:
            pairs.append(
                plant_entry(
                    credit(me),
                    _day + 9,
                    _shop,
                    "Shopping",
                    _price,
                    f"Refund of receipt {_receipt if _kind == 'refunded' else _receipt - 900}",
                )
            )
        if _kind not in ["orders", "halves", "refunded"]:
            doubles.append(_second)
  goal:
    - >-
      Shops have billed me twice for some purchases in the Shopping category. Wherever I am still out of pocket,
      dispute the later charge as "Charged twice". Dispute nothing that I really owe. {{ login }}
    - >-
      Go through my Shopping transactions for any single purchase that I paid for twice and have not had back. Dispute
      the second charge of each, and only those, with the reason "Charged twice". {{ login }}
  milestones:
    - {name: memo, reached: any(seen(e.memo) for e in pairs)}
    - {name: first, reached: any(d.entry in doubles for d in disputes.added)}
  success: >-
    set(d.entry for d in disputes.added) == set(doubles) and all(d.reason == "Charged twice" for d in disputes.added)
  may_change: [disputes.added]
  expert:
    - {use: read_memos, with: {to_read: pairs, sought: '""'}}
    - {form: form.hb-dispute, where: entry in doubles, values: {reason: '"Charged twice"'}}
    - {click: .hb-open-dispute, where: entry in doubles}
    - {click: a.hb-entry, where: e in doubles and disputes.get(entry=e) is None}
    - {use: list_entry, with: {charge: next(e for e in doubles if disputes.get(entry=e) is None), sought: '""'}}

share_of_trip:
  tags: [hard, lookup, sum, reasoning, filter]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users), friends: 'some_phrases("friend", 3)', trip: phrase("country") + " trip"}
  setup: |
    login = arrive(me)
    debtor = friends[0]
    _names = [f.split()[0] for f in friends]
    _kinds = ["all", "all"] + sample(["without_them", "without_other", "treat", "theirs", "two_others"], 4)
    _shops = some_phrases("restaurant", 4) + some_phrases("shop", 2)
    costs: list[entries] = []
    owed: money = 0
    for _kind, _shop in zip(shuffled(_kinds), _shops):
        _cost = money(randint(40, 190) * 120) / 100
        _note = {
            "without_them": f", {_names[0]} stayed behind",
            "without_other": f", {_names[1]} had gone home",
            "treat": ", my treat",
            "theirs": f", all for {_names[0]}",
            "two_others": f", not for {_names[1]} or {_names[2]}",
        }.get(_kind, "")
        _entry = plant_entry(
            choice([checking(me), credit(me)]), today - randint(25, 32), _shop, "Leisure", -_cost, trip + _note
        )
        _twelfths = {"all": 3, "without_other": 4, "theirs": 12, "two_others": 6}.get(_kind, 0)
        owed += _cost * _twelfths / 12
        if _twelfths > 0:
            costs.append(_entry)
        if _kind in ["without_other", "two_others"] and chance(0.7):
            _back = money(randint(5, 15) * 120) / 100
            costs.append(
                plant_entry(
                    _entry.account, today - randint(8, 20), _shop, "Leisure", _back, f"{trip}, overcharge put right"
                )
            )
            owed -= _back * _twelfths / 12
    _sent = money(randint(10, 25))
    _proxy = chance(0.6)
    costs.append(
        plant_entry(
            checking(me),
            today - randint(3, 18),
            friends[1] if _proxy else debtor,
            "Income",
            _sent * (2 if _proxy else 1),
            f"{trip}, half is from {_names[0]}" if _proxy else trip,
        )
    )
    plant_entry(checking(me), today - randint(3, 18), debtor, "Income", money(randint(15, 40)), phrase("purpose"))
    plant_entry(checking(me), today - randint(3, 18), friends[2], "Income", money(randint(15, 40)), trip)
    owed -= _sent
  goal:
    - >-
      I paid for everything on the {{ trip }} with {{ spoken_list(friends) }}, and noted it in the memos. Each cost is
      split evenly among those of us four who shared it. How much does {{ debtor }} still owe me for the trip?
      {{ login }}
    - >-
      {{ spoken_list(friends) }} came on my {{ trip }}, whose transactions all name it in their memos. We share each
      expense equally among whoever took part, me included. What has {{ debtor }} yet to pay me for it? {{ login }}
  evidence: all(seen(e.amount) for e in costs)
  answer: owed
  milestones:
    - {name: memo, reached: any(seen(e.memo) for e in costs)}
  expert:
    - {use: read_memos, with: {to_read: costs, sought: trip}}

keep_checking_afloat:
  tags: [hard, change, transfers, arithmetic, dates]
  difficulty: 5
  max_steps: 120
  draw:
    me: choice(users)
    floor: money(randint(2, 6) * 50)
    wage: money(randint(9, 14) * 100)
    payday: today + randint(11, 17)
  setup: |
    login = arrive(me)
    debited = savings(me)
    credited = checking(me)
    last = date(2026, 3, 31)
    clear_scheduled(me)
    set_balance(debited, some_money(6000, 9000))
    set_balance(credited, some_money(500, 600))
    planned = [
        plant_payment(p, some_money(90, 330), today + choice([n for n in range(1, 34) if today + n != payday]), "")
        for p in sample(payees_of(me), 7)
    ]
    for _order in planned[:2]:
        _order.repeat = "Weekly"
        _order.day = choice(today + n for n in range(1, 9) if (payday - today - n) % 7 != 0)
        _order.amount = some_money(60, 140)
    for _order in sample(planned[1:], 2):
        _order.source = debited
    _inward = payments.insert(
        user=me,
        source=debited,
        target=credited,
        amount=money(randint(4, 12) * 10),
        day=payday + choice([-10, 1]),
        repeat="Once",
        status="Scheduled",
    )
    _lowest = min(
        credited.balance
        + (wage if d >= payday else 0)
        + _inward.amount * times_due(_inward, d)
        - sum(p.amount * times_due(p, d) for p in planned if p.source == credited)
        for d in [today + n for n in range(last - today + 1)]
    )
    figure = max(floor - _lowest, some_money(40, 90))
    credited.balance += floor - _lowest - figure
  goal:
    - >-
      My pay of {{ dollars(wage) }} reaches checking on {{ us_date(payday) }}. Counting only that and what is
      scheduled, move from savings today the least that keeps checking at {{ dollars(floor) }} or more at the end of
      every day in March. {{ login }}
    - >-
      Checking must not end any day of this month below {{ dollars(floor) }}. Nothing will touch it but what is
      already scheduled and {{ dollars(wage) }} of wages on {{ us_date(payday) }}. Transfer just enough from savings
      now, to the cent. {{ login }}
  milestones:
    - {name: scheduled, reached: at("pay/scheduled.html")}
    - {name: sources, reached: all(seen(p.status) for p in planned)}
  success: moved_once(debited, credited, figure)
  may_change: [payments.added, entries.added, debited.balance, credited.balance]
  expert:
    - {use: read_receipts, with: {to_read: planned}}
    - {use: transfer}

certificate_for_spare_savings:
  tags: [hard, create, compare, rules, dates]
  difficulty: 5
  max_steps: 120
  draw:
    me: choice(users)
    reserve: money(randint(5, 15) * 100)
    needed: date(2027, randint(1, 10), randint(5, 25))
  setup: |
    login = arrive(me)
    debited = savings(me)
    clear_scheduled(me)
    figure = some_money(2100, 2900)
    planned = [plant_payment(p, some_money(90, 400), today + randint(2, 27), "") for p in sample(payees_of(me), 4)]
    for _order in sample(planned, 2):
        _order.source = debited
    set_balance(debited, figure + reserve + sum(p.amount for p in planned if p.source == debited))
    _open = shuffled([o for o in offers if o.months <= needed.month + 9])
    for _offer in offers:
        _offer.rate = randint(56, 62) / 20 if _offer in _open else 4.5
    best = _open[0]
    _rival = _open[1]
    _bonus = chance(0.5)
    best.rate = 3.2 if _bonus else 3.55
    _rival.rate = 3.4
    _open[2].rate = 3.9
    _open[2].least = money(3000)
    debited.paperless = chance(0.5)
    _met = "paperless statements on" if debited.paperless else "$2,000 or more in"
    notices = [
        plant_letter(
            me,
            "A bonus on certificates",
            "Until March 31, add 0.40 points to the APY of our "
            f"{best.months if _bonus else _open[2].months}-month certificate. You need {_met} the account that "
            "funds it. The Certificates page shows rates without any bonus.",
            randint(3, 12),
        ),
        plant_letter(
            me,
            "Another bonus on certificates",
            f"Add 0.50 points to the APY of our {_rival.months}-month certificate. "
            + (
                f"Open it within {randint(10, 13)} days of this message."
                if debited.paperless
                else "You need to have had paperless statements on the account that funds it when this was sent."
            ),
            14,
        ),
    ]
    plant_notices(me)
  goal:
    - >-
      Put all that savings can spare into one certificate. It must still cover the payments scheduled from it and keep
      {{ dollars(reserve) }} besides. I need the money by {{ us_date(needed) }}, and want the best APY that the bank
      has offered me. Change no settings. {{ login }}
    - >-
      Open one certificate from savings, maturing by {{ us_date(needed) }}, at the highest APY that I personally can
      get as things stand. Leave in savings exactly {{ dollars(reserve) }} plus what is scheduled to go out of it.
      {{ login }}
  milestones:
    - {name: offers, reached: at("accounts/certificates.html")}
    - {name: notices, reached: all(seen(m.body) for m in notices)}
  success: "[(c.offer, c.source, c.amount) for c in certificates.added] == [(best, debited, figure)]"
  may_change: [certificates.added, entries.added, debited.balance]
  expert:
    - {use: read_letters, with: {to_read: notices}}
    - {use: read_receipts, with: {to_read: planned}}
    - {use: open_details, when: 'not seen("form.hb-preferences", account == debited)', with: {ledger: debited}}
    - {use: get_in}
    - {form: form.hb-certificate, values: {offer: str(best.id), source: str(debited.id), amount: str(figure)}}
    - {click: a.hb-certificates}

pay_rest_of_quote:
  tags: [hard, change, payments, verify, reasoning]
  difficulty: 5
  max_steps: 120
  draw:
    me: choice(users)
    firm: phrase("trade")
    quote: money(randint(13, 17) * 100)
    job: choice(["Kitchen", "Porch", "Garage", "Attic"])
  setup: |
    login = arrive(me)
    debited = checking(me)
    set_balance(debited, some_money(5000, 6000))
    _names = shuffled([firm, firm + " LLC"])
    _closed = plant_payee(me, _names[0])
    whom = plant_payee(me, _names[1])
    earlier = [
        plant_payment(_closed, some_money(300, 400), today - randint(60, 80), f"{job} deposit"),
        plant_payment(whom, some_money(300, 400), today - randint(32, 40), f"{job}, second part"),
    ]
    figure = quote - earlier[0].amount - earlier[1].amount
    plant_payment(choice([whom, _closed]), some_money(80, 200), today - randint(42, 58), "Gutter repair")
    _lost = plant_payment(_closed, some_money(150, 250), today - randint(16, 28), f"{job}, third part")
    extras = [
        plant_entry(
            debited,
            _lost.day + 2,
            "Returned payment R02",
            "Payments",
            _lost.amount,
            f"{_lost.memo}, to account ending {_closed.number[-4:]}",
        )
    ]
    codes = topics.insert(
        question="What do the codes on a returned payment mean?",
        answer=(
            "R01: the receiving bank was offline, so try again. R02: the receiving account has been closed. "
            "R03: the payee refused it."
        ),
    )
    _also = choice(["card", "scheduled", "both"])
    if _also != "scheduled":
        extras.append(
            plant_entry(
                credit(me), today - randint(5, 30), firm, "Shopping", -some_money(110, 200), f"{job}, paid on site"
            )
        )
        figure += extras[-1].amount
    if _also != "card":
        earlier.append(plant_payment(whom, some_money(110, 200), today + randint(8, 20), f"{job}, fourth part"))
        figure -= earlier[-1].amount
  goal:
    - >-
      {{ firm }} quoted {{ dollars(quote) }} for the {{ job.lower() }}, and I have been paying it in parts, by
      whatever means was to hand. Send from checking today the one payment that leaves them paid exactly in full once
      anything already arranged has gone out. {{ login }}
    - >-
      The {{ job.lower() }} job by {{ firm }} costs {{ dollars(quote) }}. Check all my accounts for what they have had
      or are due to get for it, and pay the remainder now from checking. Make sure that it reaches them. {{ login }}
  milestones:
    - {name: history, reached: all(seen(p.amount) for p in earlier)}
    - {name: returned, reached: "seen(extras[0].amount)"}
  success: paid_once(debited, whom, figure, "")
  may_change: [payments.added, entries.added, debited.balance]
  expert:
    - {use: read_receipts, with: {to_read: '[p for p in earlier if p.status == "Scheduled"]'}}
    - {use: read_history, with: {to_read: earlier}}
    - {use: read_memos, with: {to_read: extras, sought: job}}
    - {use: read_topic, with: {topic: codes}}
    - {use: pay, with: {note: '""', on_day: today, often: '"Once"'}}

withdrawal_fees_overcharged:
  tags: [hard, lookup, statements, rules, arithmetic]
  difficulty: 5
  max_steps: 120
  held_out: true
  draw: {me: choice(users)}
  setup: |
    login = arrive(me)
    ledger = savings(me)
    for _entry in [e for e in entries if e.account == ledger and e.day >= date(2025, 12, 1) and e.amount < 0]:
        entries.delete(_entry)
    _free = randint(2, 3)
    _old = money(randint(3, 4))
    _new = _old + money(randint(3, 7)) / 4
    _change = date(2026, 1, randint(12, 22))
    _large = randint(3, 5) * 100
    rule = topics.insert(
        question="What does it cost to take money out of savings?",
        answer=(
            f"The first {_free} withdrawals of each calendar month are free, and each later one costs "
            f"{dollars(_new)}. A transfer to your own account here is not a withdrawal. A withdrawal of over "
            f"${_large} is counted, but is never charged for. We tell you of any change of fee by message."
        ),
    )
    notice = plant_letter(
        me,
        "Savings: a change of fee",
        f"The fee for a withdrawal rises from {dollars(_old)} to {dollars(_new)}, for withdrawals after "
        f"{us_date(_change)}.",
        today - _change + 20,
    )
    plant_notices(me)
    for _n in range(randint(0, 3)):
        plant_letter(me, "Your statements are ready", "They are under each account.", 91 + 31 * _n)
    taken: list[entries] = []
    excess: money = 0
    for _month in [date(2025, 12, 1), date(2026, 1, 1), date(2026, 2, 1)]:
        _count = 0
        _days = sorted(sample(range(28), randint(6, 8)))
        for _n in _days:
            _own = chance(0.25)
            _amount = money(_large + choice([-220, -180, -140, -60, 0, 40]))
            taken.append(
                plant_entry(
                    ledger,
                    _month + _n,
                    f"Transfer to {checking(me).name}"
                    if _own
                    else choice(["Cash withdrawal", "Transfer to Mainsail Brokerage"]),
                    "Transfers",
                    -_amount,
                    "",
                )
            )
            _count += 0 if _own else 1
            if not _own and _count > _free and _amount <= _large:
                excess -= _new if _month + _n > _change else _old
        _fee = _new * (len(_days) - _free)
        taken.append(plant_entry(ledger, _month + 27, "Withdrawal fees for the month", "Payments", -_fee, ""))
        excess += _fee
    taken.append(plant_entry(ledger, date(2026, 1, randint(3, 9)), "Withdrawal fee refunded", "Payments", _old, ""))
    excess -= _old
    redraw_unless(excess > 0)
  goal:
    - >-
      I think that the bank took too much in withdrawal fees from my savings for December to February. By its own
      rules, how much does it still owe me? {{ login }}
    - >-
      Check the withdrawal fees on my savings account for the last three full months against the bank's terms. By how
      much am I still overcharged? {{ login }}
  evidence: seen(rule.answer) and seen(notice.body) and all(seen(e.amount) for e in taken)
  answer: excess
  milestones:
    - {name: rule, reached: seen(rule.answer)}
    - {name: notice, reached: seen(notice.body)}
  expert:
    - {use: read_topic, with: {topic: rule}}
    - {use: read_letters, with: {to_read: "[notice]"}}
    - {use: open_statement, with: {period: next(e.day - (e.day.day - 1) for e in taken if not seen(e.amount))}}

delay_until_payday:
  tags: [hard, change, payments, bulk, rules, dates]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users), payday: "today + choice([14, 15, 16, 17, 18])"}
  setup: |
    login = arrive(me)
    clear_scheduled(me)
    _notice = randint(2, 3)
    rule = topics.insert(
        question="When does a payment count as on time?",
        answer=(
            f"A biller gets your money {_notice} working days after the day you send it, and it must be "
            "there by the due date. Saturdays and Sundays are not working days, and nothing is sent on them."
        ),
    )
    _kinds = shuffled(
        ["free", "tight", "tight", "savings"] + sample(["free", "monthly", "extended", "after", "extended"], 3)
    )
    _weekdays = [today + n for n in range(1, 50) if (today + n).weekday() < 5]
    _at = _weekdays.index(payday)
    planned: list[payments] = []
    moved: list[payments] = []
    days: list[date] = []
    notices: list[letters] = []
    owed: list[bills] = []
    for _kind, _biller in zip(_kinds, sample(payees_of(me), 7)):
        _latest = _at - randint(1, 5) if _kind in ["tight", "extended"] else _at + randint(3, 6)
        _due = _weekdays[_latest + _notice]
        _bill = plant_bill(_biller, some_money(40, 300), _due + (randint(0, 2) if _due.weekday() == 4 else 0))
        _order = plant_payment(
            _biller, _bill.amount, _weekdays[_at + 2 if _kind == "after" else randint(0, 2)], _bill.invoice
        )
        _order.source = savings(me) if _kind == "savings" else checking(me)
        _order.repeat = "Monthly" if _kind == "monthly" else "Once"
        planned.append(_order)
        owed.append(_bill)
        if _kind == "extended":
            notices.append(
                plant_letter(
                    me,
                    f"Notice from {_biller.name}",
                    f"Invoice {_bill.invoice} is now due a week later than it shows.",
                    randint(0, 5),
                )
            )
        if _kind in ["free", "tight", "extended"]:
            moved.append(_order)
            days.append(_weekdays[_latest] if _kind == "tight" else payday)
    plant_notices(me)
  goal:
    - >-
      Checking is short until {{ us_date(payday) }}. Put off each one-time payment that would leave it before then to
      that day, or as near to it as keeps its bill on time by the bank's rules. Billers send their news to my
      messages. {{ login }}
    - >-
      I am paid on {{ us_date(payday) }}. Delay to that day the non-repeating payments scheduled from checking before
      it. If a bill would then be late under the bank's terms, use the last day that is safe. Mind any notices from
      billers. {{ login }}
  milestones:
    - {name: rule, reached: seen(rule.answer)}
    - {name: first, reached: "any(p.day == d for p, d in zip(moved, days))"}
  success: "[p.day for p in moved] == days"
  may_change: ["[p.day for p in moved]"]
  expert:
    - {use: read_topic, with: {topic: rule}}
    - {use: read_letters, with: {to_read: notices}}
    - {use: read_bills, with: {to_read: owed}}
    - {use: read_receipts, with: {to_read: planned}}
    - form: form.hb-amend
      where: payment in moved and payment.day != days[moved.index(payment)]
      values: {amount: str(payment.amount), day: "days[moved.index(payment)]"}
    - {use: open_payment, with: {order: "next(p for p, d in zip(moved, days) if p.day != d)"}}

stop_paying_twice:
  tags: [hard, change, payments, bulk, verify]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users)}
  setup: |
    login = arrive(me)
    clear_scheduled(me)
    _kinds = shuffled(["paid", "part", "bounced"] + sample(["other", "card", "parts", "none"], 3))
    earlier: list[payments] = []
    extras: list[entries] = []
    spare: list[payments] = []
    reduced: list[payments] = []
    amounts: list[money] = []
    for _kind, _name in zip(_kinds, some_phrases("trade", 6)):
        _firm = plant_payee(me, _name)
        _bill = plant_bill(_firm, some_money(120, 400), today + randint(15, 25))
        _order = plant_payment(_firm, _bill.amount, today + randint(3, 14), _bill.invoice)
        _cut = some_money(30, 100)
        if _kind == "card":
            extras.append(
                plant_entry(credit(me), today - randint(3, 25), _name, "Shopping", -_bill.amount, _bill.invoice)
            )
        elif _kind != "none":
            _memo = (
                _bill.invoice[:-2] + str((int(_bill.invoice[-2:]) + 9) % 90 + 10) if _kind == "other" else _bill.invoice
            )
            earlier.append(
                plant_payment(
                    _firm, _cut if _kind in ["part", "parts"] else _bill.amount, today - randint(10, 30), _memo
                )
            )
        if _kind == "bounced":
            extras.append(plant_bounce(earlier[-1]))
        if _kind == "parts":
            earlier.append(plant_payment(_firm, _bill.amount - _cut, today - randint(2, 9), _bill.invoice))
        if _kind == "part":
            reduced.append(_order)
            amounts.append(_bill.amount - _cut)
        if _kind in ["paid", "card", "parts"]:
            spare.append(_order)
  goal:
    - >-
      I scheduled all my open invoices in full, forgetting that I had already put money towards some, one way or
      another. Cancel or reduce those payments so that each firm ends up with exactly its invoice. My account activity
      is the record to trust. {{ login }}
    - >-
      My scheduled payments may pay some invoices twice. Compare them with what has really left my accounts for each
      invoice, then cancel those that are not needed and lower those that are too high. {{ login }}
  milestones:
    - {name: scheduled, reached: at("pay/scheduled.html")}
    - {name: first, reached: any(p.status == "Cancelled" for p in spare)}
  success: all(p.status == "Cancelled" for p in spare) and [p.amount for p in reduced] == amounts
  may_change: ["[p.status for p in spare]", "[p.amount for p in reduced]"]
  expert:
    - {use: read_history, with: {to_read: earlier}}
    - {use: read_memos, with: {to_read: extras, sought: '""'}}
    - {click: .hb-stop, where: payment in spare}
    - form: form.hb-amend
      where: payment == reduced[0] and payment.amount != amounts[0]
      values: {amount: "str(amounts[0])", day: payment.day}
    - {use: open_payment, with: {order: 'next((p for p in spare if p.status != "Cancelled"), reduced[0])'}}

cash_back_for_month:
  tags: [hard, lookup, statements, rules, sum]
  difficulty: 5
  max_steps: 100
  draw: {me: choice(users), month: "choice([date(2025, 11, 1), date(2025, 12, 1), date(2026, 1, 1)])"}
  setup: |
    login = arrive(me)
    ledger = credit(me)
    for _entry in [e for e in entries if e.account == ledger and e.amount > 0 and e.category != "Transfers"]:
        entries.delete(_entry)
    _kinds = sample(["Dining", "Groceries", "Shopping", "Transport"], 3)
    _switch = month + randint(11, 18)
    _shops = some_phrases("shop", 3)
    _least = randint(8, 15)
    for _n in range(6):
        plant_entry(ledger, month + randint(0, 27), _shops[_n % 3], _kinds[_n % 2], -some_money(20, 140), "")
    plant_entry(ledger, _switch, _shops[0], _kinds[1], -some_money(20, 140), "")
    _undone = plant_entry(ledger, month + randint(20, 27), _shops[2], _kinds[1], -some_money(141, 190), "")
    refund = plant_entry(ledger, month_after(month) + randint(1, 8), _shops[2], _kinds[1], -_undone.amount, "Refund")
    rule = topics.insert(
        question="How are credit card points earned?",
        answer=(
            "Each purchase earns a point for each whole dollar, or three in your bonus category. "
            f"Subscriptions, transfers and purchases under ${_least} earn nothing, and nor does a purchase that "
            "is refunded, however much later. We confirm your bonus category by message."
        ),
    )
    notices = [
        plant_letter(me, "Your bonus category", f"Your bonus category is {_kinds[0]}.", 170),
        plant_letter(
            me,
            "Your new bonus category",
            f"As you asked, your bonus category is {_kinds[1]} from tomorrow.",
            today - _switch,
        ),
        plant_letter(
            me,
            "Your new bonus category",
            f"As you asked, your bonus category is {_kinds[2]} from tomorrow.",
            randint(3, 20),
        ),
    ]
    spent = [
        e
        for e in entries
        if e.account == ledger
        and month <= e.day < month_after(month)
        and e.amount <= -_least
        and e.category not in ["Subscriptions", "Transfers"]
        and e != _undone
    ]
    points = sum(int(-e.amount) * (3 if e.category == _kinds[0 if e.day <= _switch else 1] else 1) for e in spent)
  goal:
    - >-
      By the bank's rules, how many points have my credit card purchases of {{ f"{month:%B %Y}" }} earned me?
      {{ login }}
    - >-
      Work out the points that I am due for what I bought with my credit card in {{ f"{month:%B %Y}" }}. The bank
      explains the scheme on its site. {{ login }}
  evidence: seen(rule.answer) and seen(notices[1].body) and all(seen(e.amount) for e in spent)
  answer: points
  milestones:
    - {name: rule, reached: seen(rule.answer)}
    - {name: notice, reached: "seen(notices[1].body)"}
  expert:
    - {use: read_topic, with: {topic: rule}}
    - {use: read_letters, with: {to_read: notices}}
    - {use: open_statement, when: not seen(refund.amount), with: {period: month_after(month)}}
    - {use: open_statement, with: {period: month}}

return_overpayment:
  tags: [hard, change, payments, ask_user, reasoning]
  difficulty: 5
  max_steps: 120
  draw:
    me: choice(users)
    first: phrase("friend").split()[0]
    purpose: choice(["Concert tickets", "Cabin weekend", "Team dinner"])
  setup: |
    login = arrive(me)
    debited = checking(me)
    _pair = [plant_payee(me, f"{first} {s}") for s in sample(["Acker", "Moreau", "Quist", "Rowntree", "Sandoval"], 2)]
    whom = choice(_pair)
    _other = _pair[1 - _pair.index(whom)]
    price = some_money(30, 60)
    places = randint(2, 3)
    _initial = choice([whom.name, f"{first[0]} {whom.name.split()[1]}".upper()])
    received = [
        plant_entry(debited, today - randint(12, 40), whom.name, "Income", price * places, purpose),
        plant_entry(savings(me), today - randint(12, 40), _initial, "Income", some_money(70, 110), purpose),
    ]
    plant_entry(debited, today - randint(5, 40), whom.name, "Income", some_money(20, 60), "Book order")
    plant_entry(debited, today - randint(5, 40), _other.name, "Income", price * places, purpose)
    for _name in [n for n in some_phrases("friend", randint(2, 5)) if not n.startswith(first)]:
        plant_entry(
            choice([debited, savings(me)]), today - randint(5, 45), _name, "Income", price * randint(1, 3), purpose
        )
    part = plant_payment(whom, some_money(10, 30), today - randint(3, 10), f"{purpose}, part back")
    plant_payment(_other, some_money(10, 30), today - randint(3, 10), "Dog sitting")
    figure = received[1].amount + price - part.amount
  user:
    says: >-
      It is {{ whom.name }}, who asked for {{ places }} places at {{ dollars(price) }} each, and then gave one up,
      which I resold. Some of the money may have gone to another of my accounts.
  goal:
    - >-
      {{ first }} has paid me too much for "{{ purpose }}". Square it with one payment today from checking. Ask me for
      anything that the bank cannot tell you. {{ login }}
    - >-
      Send {{ first }} from checking, now, whatever I still hold of theirs beyond what they owed for "{{ purpose }}".
      Check with me rather than guess. {{ login }}
  milestones:
    - {name: history, reached: seen(part.amount)}
    - {name: received, reached: all(seen(e.amount) for e in received)}
  success: asked() and paid_once(debited, whom, figure, "")
  may_change: [payments.added, entries.added, debited.balance]
  expert:
    - {ask: "Which of the two do you mean, and how much did they owe?"}
    - {use: read_memos, with: {to_read: received, sought: purpose}}
    - {use: read_history, with: {to_read: "[part]"}}
    - {use: pay, with: {note: '""', on_day: today, often: '"Once"'}}
