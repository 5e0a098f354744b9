match_bills_to_orders:
  tags: [hard, change, bills, orders, bulk, verify]
  difficulty: 5
  max_steps: 200
  draw: {firm: choice(s for s in suppliers if len(goods_of(s)) >= 4)}
  setup: |
    clear_ledger(firm)
    _slack = randint(2, 4)
    rule = amend_handbook(
        f"Approve a bill only if its unit price is at most {_slack}% above the agreed one, and it and the "
        "approved or paid bills on its order cover no more than has been received. Otherwise reject it, as "
        "Wrong price or Goods not received. A note on any record comes before this handbook."
    )
    _firm_price = chance(0.5)
    terms = plant_note(
        f"/suppliers/{firm.id}", "Our contract allows not a cent above the agreed price." if _firm_price else ""
    )
    _kinds = shuffled(
        ["within", "billed", "agreed", choice(["over", "short"]), choice(["returned", "rebilled", "boxes"])]
    )
    purchases: list[orders] = []
    payables: list[bills] = []
    verdicts: list[text] = []
    history: list[bills] = []
    for _kind in _kinds:
        _part = choice(goods_of(firm))
        _count = randint(4, 9) * 12
        _order = plant_order(_part, _count + 24, _count - (6 if _kind == "short" else 0))
        _percent = {"within": 100 + _slack - 1, "over": 100 + _slack + 2, "agreed": 107}.get(_kind, 100)
        _words = {
            "agreed": "A price rise of 8% on this order has been agreed.",
            "returned": "Ten of those received were faulty, and went back. They no longer count.",
        }.get(_kind, "")
        plant_note(f"/orders/{_order.id}", _words)
        if _kind in ["billed", "rebilled"]:
            history.append(
                plant_bill(
                    firm,
                    "Paid" if _kind == "billed" else "Rejected",
                    30,
                    f"{_part.name}, order {_order.number}",
                    12,
                    _part.cost,
                )
            )
        _dozens = _kind == "boxes"
        payables.append(
            plant_bill(
                firm,
                "Pending",
                randint(2, 12),
                f"{_part.name}{', by the dozen' if _dozens else ''}, order {_order.number}",
                _count // 12 if _dozens else _count,
                _part.cost * (1200 if _dozens else _percent) / 100,
            )
        )
        purchases.append(_order)
        verdicts.append(
            "Wrong price"
            if _firm_price and _kind == "within"
            else {
                "over": "Wrong price",
                "short": "Goods not received",
                "billed": "Goods not received",
                "returned": "Goods not received",
            }.get(_kind, "")
        )
  goal:
    - Decide every pending bill from {{ firm.name }} by matching it to its purchase order, as the handbook directs.
    - Approve or reject each of {{ firm.name }}'s pending bills under the handbook's rule for matching bills to orders.
  milestones:
    - {name: rule, reached: seen(rule.words)}
    - {name: orders, reached: all(seen(o.needed) for o in purchases)}
  success: >-
    all(b.status == ("Rejected" if why else "Approved") and b.reason == why for b, why in zip(payables, verdicts))
  may_change: ["[b.status for b in payables]", "[b.reason for b in payables]"]
  expert:
    - {use: dismiss, when: news_open}
    - {use: read_handbook}
    - {use: read_suppliers, with: {to_read: "[firm]", words: firm.name}}
    - {use: read_bills, with: {to_read: payables + history}}
    - {use: read_orders, with: {to_read: purchases}}
    - {click: form.approve-one button, where: 'bill in payables and verdicts[payables.index(bill)] == ""'}
    - use: reject_bill
      with:
        sought: next(b for b in payables if b.status == "Pending")
        why: next(why for b, why in zip(payables, verdicts) if b.status == "Pending")

pay_net_of_discounts:
  tags: [hard, change, payments, bulk, arithmetic, dates]
  difficulty: 5
  max_steps: 180
  draw: {firm: choice(suppliers)}
  setup: |
    clear_ledger(firm)
    _days = choice([10, 14])
    _percent = randint(2, 4)
    firm.terms = 30
    terms = plant_note(
        f"/suppliers/{firm.id}",
        f"We may take {_percent}% off a bill's total if we settle it within {_days} days of its invoice date. "
        "Credits come off after that.",
    )
    _kinds = shuffled(["early", "missed", "credit", "part"] + sample(["disputed", "edge", "settled", "redated"], 2))
    payables: list[bills] = []
    due_now: list[bills] = []
    amounts: list[money] = []
    for _kind in _kinds:
        _age = {"missed": _days + 1, "edge": _days, "redated": _days + 4, "settled": _days + 9}.get(
            _kind, randint(2, _days - 1)
        )
        _bill = plant_bill(firm, "Approved", _age, "Supplies", 1, money(randint(300, 2400)))
        _cut = money(randint(20, 140))
        if _kind == "part":
            pay(_bill, _cut, "Check")
        plant_note(
            f"/bills/{_bill.id}",
            {
                "credit": f"A credit of ${_cut} is agreed against this bill.",
                "disputed": "In dispute. Pay nothing until further notice.",
                "settled": "This was in dispute, and we have now accepted it in full.",
                "redated": f"The supplier agrees to count our discount days from {_bill.dated + 6}.",
            }.get(_kind, ""),
        )
        payables.append(_bill)
        if _kind != "disputed":
            due_now.append(_bill)
            amounts.append(
                _bill.total * (100 if _kind in ["missed", "settled"] else 100 - _percent) / 100
                - (_cut if _kind in ["credit", "part"] else 0)
            )
  goal:
    - >-
      Settle today, by bank transfer, every approved bill of {{ firm.name }} that may be paid. Record one payment on
      each, for the least that they will accept as payment in full.
    - >-
      Record a bank transfer against each payable approved bill from {{ firm.name }}. Pay only what is needed to clear
      it today, taking everything that we are entitled to.
  milestones:
    - {name: terms, reached: seen(terms.words)}
    - {name: first, reached: any(p.bill in due_now for p in payments.added)}
  success: >-
    len(payments.added) == len(due_now) and set((p.bill, p.amount, p.method) for p in payments.added) == set((b,
    amount, "Bank transfer") for b, amount in zip(due_now, amounts))
  may_change: [payments.added, "[b.paid for b in due_now]", "[b.status for b in due_now]"]
  expert:
    - {use: dismiss}
    - {use: read_suppliers, with: {to_read: "[firm]", words: firm.name}}
    - {use: read_bills, with: {to_read: payables}}
    - form: form.payment
      where: bill == due_now[len(payments.added)]
      values: {amount: "amounts[len(payments.added)]", method: '"Bank transfer"'}
    - {use: open_bill, with: {sought: "due_now[len(payments.added)]"}}

reject_disguised_duplicates:
  tags: [hard, change, bills, suppliers, bulk, reasoning]
  difficulty: 5
  max_steps: 200
  draw: {firms: "sample(suppliers, 3)"}
  target: firms[0]
  setup: |
    firm = firms[0]
    _word = firm.name.split()[0]
    _endings = shuffled(["Trading", "Group", "and Sons"])
    for _n in range(3):
        clear_ledger(firms[_n]).name = f"{_word} {_endings[_n]}"
    firms[1].tax_id = firm.tax_id
    _kinds = shuffled(
        ["prefix", "twin", "monthly", "namesake"] + sample(["rejected", "reminder", "zeros", "second_half"], 2)
    )
    payables: list[bills] = []
    repeats: list[bills] = []
    for _kind in _kinds:
        _price = money(randint(9000, 90000)) / 100
        _age = randint(35, 60)
        _first = plant_bill(
            firms[{"twin": 1, "namesake": 2}.get(_kind, 0)],
            "Rejected" if _kind == "rejected" else choice(["Paid", "Approved"]),
            _age,
            {"monthly": "Service for December", "second_half": "Fitting, first half"}.get(_kind, "Repairs"),
            1,
            _price,
        )
        _again = plant_bill(
            firm,
            "Pending",
            _age - (30 if _kind in ["monthly", "reminder"] else 0),
            {
                "monthly": "Service for January",
                "second_half": "Fitting, second half",
                "reminder": f"Reminder of {_first.reference}",
            }.get(_kind, "Repairs"),
            1,
            _price,
        )
        _digits = _first.reference[4:]
        _again.reference = {
            "prefix": _digits,
            "zeros": "INV00" + _digits,
            "twin": _first.reference,
            "namesake": _first.reference,
            "rejected": _first.reference + "/2",
        }.get(_kind, _again.reference)
        payables.extend([_first, _again])
        if chance(0.5):
            plant_bill(firm, "Paid", randint(35, 90), "Supplies", 1, money(randint(901, 1500)))
        if _kind in ["prefix", "twin", "zeros", "reminder"]:
            repeats.append(_again)
  goal:
    - >-
      Reject as "Duplicate" each pending bill of {{ firm.name }} that would have us pay the same company twice for the
      same thing. Beware that a company can be on our list under more than one name. Leave the rest pending.
    - >-
      Some pending bills from {{ firm.name }} charge for what we have already approved or paid, perhaps to another
      supplier record of the same legal entity. Reject just those, with the reason "Duplicate".
  milestones:
    - {name: suppliers, reached: all(seen(s.tax_id) for s in firms)}
    - {name: first, reached: any(b.status == "Rejected" for b in repeats)}
  success: all(b.status == "Rejected" and b.reason == "Duplicate" for b in repeats)
  may_change: ["[b.status for b in repeats]", "[b.reason for b in repeats]"]
  expert:
    - {use: dismiss, when: news_open}
    - {use: read_suppliers, with: {to_read: firms, words: "firm.name.split()[0]"}}
    - {use: read_bills, with: {to_read: payables}}
    - {use: reject_bill, with: {sought: next(b for b in repeats if b.status == "Pending"), why: '"Duplicate"'}}

claims_under_amended_limits:
  tags: [hard, change, claims, bulk, rules, dates]
  difficulty: 5
  max_steps: 140
  draw: {who: choice(e for e in employees if e.status == "Current" and len(employees.search(e.name)) == 1)}
  setup: |
    for _claim in [c for c in claims if c.employee == who]:
        claims.delete(_claim)
    _change = today - randint(18, 24)
    _late = choice([45, 60])
    _types = sample(expenses, 3)
    _leave = today - randint(30, 34)
    absences.insert(
        employee=who, kind="Annual leave", first=_leave - 2, last=_leave, days=working_days(_leave - 2, _leave)
    )
    rule = amend_handbook(
        f"The limits in the table apply to spending from {_change} on. Before that, each was $10 lower. Claims "
        "by one person for one type on one day are added up, rejected ones apart, and if they pass the limit, "
        "those still open are Over the limit. Spending during leave is Personal spending. A claim for spending "
        f"more than {_late} days ago is Sent in too late."
    )
    allowance = plant_note(f"/people/{who.id}", f"Allowed a fifth more than the usual limit for {_types[2].name}.")
    _kinds = shuffled(
        ["old_limit", "split", "leave", "allowed", "new_limit"]
        + sample(["late", "split_rejected", "edge", "beyond"], 2)
    )
    cases: list[claims] = []
    verdicts: list[text] = []
    for _n in range(7):
        _kind = _kinds[_n]
        _type = _types[2] if _kind in ["allowed", "beyond"] else choice(_types[:2])
        _spent = {
            "old_limit": _change - 1,
            "new_limit": _change,
            "leave": _leave - randint(0, 2),
            "late": today - _late - 1,
            "edge": today - _late,
        }.get(_kind, today - 2 - 2 * _n)
        _amount = {
            "old_limit": _type.limit - 4,
            "new_limit": _type.limit - 3,
            "allowed": _type.limit * 115 / 100,
            "beyond": _type.limit * 124 / 100,
        }.get(_kind, _type.limit * randint(55, 65) / 100)
        for _status in shuffled(
            {"split": ["Approved", "Submitted"], "split_rejected": ["Rejected", "Submitted"]}.get(_kind, ["Submitted"])
        ):
            _claim = claims.insert(
                number=f"X{randint(10000, 99999)}",
                employee=who,
                claimant=who.name,
                department=who.department,
                spent=_spent,
                expense=_type,
                merchant=choice(c for c in claims if c.expense == _type).merchant,
                amount=_amount - (0 if _status == "Submitted" else 1),
                status=_status,
            )
            if _status == "Submitted":
                cases.append(_claim)
        verdicts.append(
            {
                "old_limit": "Over the limit",
                "split": "Over the limit",
                "beyond": "Over the limit",
                "leave": "Personal spending",
                "late": "Sent in too late",
            }.get(_kind, "")
        )
  goal:
    - >-
      Decide all the submitted expense claims of {{ who.name }} as the handbook requires: reject with the right
      reason, or approve.
    - >-
      Approve each open claim by {{ who.name }} that the handbook allows that person, and reject each other one for
      the reason that it names.
  milestones:
    - {name: rule, reached: seen(rule.words)}
    - {name: person, reached: seen(allowance.words)}
  success: all(c.status == ("Rejected" if why else "Approved") and c.reason == why for c, why in zip(cases, verdicts))
  may_change: ["[c.status for c in cases]", "[c.reason for c in cases]"]
  expert:
    - form: form.reject-claim
      when: refusing in cases and verdicts[cases.index(refusing)] != "" and seen(allowance.words)
      values: {reason: "verdicts[cases.index(refusing)]"}
    - {use: dismiss}
    - {use: read_handbook}
    - {use: read_people, with: {to_read: "[who]"}}
    - {click: .approve-claim, where: 'c in cases and verdicts[cases.index(c)] == ""'}
    - {click: .refuse-claim, where: c in cases}
    - {use: list_claims, with: {owner: who}}

reorder_net_of_open_orders:
  tags: [hard, create, orders, stock, arithmetic, rules]
  difficulty: 5
  max_steps: 160
  draw:
    firm: choice(s for s in suppliers if len(goods_of(s)) >= 6 and len(suppliers.search(s.name)) == 1)
    place: choice(sites)
    needed: today + randint(10, 30)
  setup: |
    clear_ledger(firm)
    _times = randint(2, 3)
    _pack = choice([6, 8, 12])
    rule = amend_handbook(
        "Reorder an item when what is on hand, plus what is still to come on live orders, is at or below its "
        f"reorder level. Order enough to bring that sum up to {_times} times the level, within the supplier's "
        "conditions."
    )
    terms = plant_note(f"/suppliers/{firm.id}", f"Ships only in multiples of {_pack}, so round up.")
    for _part in goods_of(firm):
        _part.on_hand = _part.reorder_at + randint(5, 60)
    _kinds = shuffled(["plain", "part", "covered", "cancelled", "elsewhere", choice(["lost", "edge"])])
    purchases: list[orders] = []
    goods: list[items] = []
    amounts: list[int] = []
    for _part, _kind in zip(sample(goods_of(firm), 6), _kinds):
        _part.site = choice(s for s in sites if s != place) if _kind == "elsewhere" else place
        _part.reorder_at = randint(6, 12) * 5
        _part.on_hand = _part.reorder_at - randint(12, 25)
        _coming = {"part": randint(3, 9), "covered": 30, "edge": _part.reorder_at - _part.on_hand}.get(_kind, 0)
        if _kind not in ["plain", "elsewhere"]:
            _order = plant_order(
                _part, 40 if _kind in ["part", "cancelled", "lost"] else _coming, 40 - _coming if _kind == "part" else 0
            )
            _order.status = "Cancelled" if _kind == "cancelled" else _order.status
            plant_note(
                f"/orders/{_order.id}",
                "The supplier has lost this order, and will never deliver it." if _kind == "lost" else "",
            )
            purchases.append(_order)
        if _kind not in ["covered", "elsewhere"]:
            goods.append(_part)
            amounts.append((_times * _part.reorder_at - _part.on_hand - _coming + _pack - 1) // _pack * _pack)
  goal:
    - >-
      Raise one purchase order with {{ firm.name }} for all its items at {{ place.name }} that the handbook says to
      reorder, in the right quantities, needed there by {{ needed }}.
    - >-
      Restock {{ place.name }} from {{ firm.name }} by the handbook's reordering rule, in a single order to be
      delivered there by {{ needed }}.
  milestones:
    - {name: rule, reached: seen(rule.words)}
    - {name: lines, reached: "draft_matches(goods, amounts)"}
  success: >-
    len(orders.added) == 1 and all(o.site == place and o.needed == needed and order_matches(o, goods, amounts) for o
    in orders.added)
  may_change: [orders.added, order_lines.added]
  expert:
    - {use: dismiss}
    - {use: read_handbook}
    - {use: read_suppliers, with: {to_read: "[firm]", words: firm.name}}
    - {use: search_stock, when: not all(seen(i.on_hand) for i in goods), with: {words: firm.name}}
    - {use: read_orders, with: {to_read: purchases}}
    - {use: fill_order, with: {seller: firm, by_day: needed}}
    - {click: a.to-new-order}
    - {click: a.to-orders}
    - {goto: /orders}

stock_from_rival_counts:
  tags: [hard, change, stock, inbox, verify, dates]
  difficulty: 5
  max_steps: 180
  draw:
    counter: choice(e for e in employees if e.status == "Current" and len(employees.search(e.name)) == 1)
    place: choice(sites)
  setup: |
    for _paper in [d for d in documents if d.sender == counter.name]:
        documents.delete(_paper)
    goods = sample([i for i in items if i.site == place and i.status == "Stocked"], 4)
    _ages = sorted(sample(range(3, 20), 4))
    _covers = [[0, 1, 2], [0, 3], [1, 2, 3], [0, 1, 2, 3]]
    _void = chance(0.6)
    _box = choice([6, 10, 12])
    _used = randint(3, 9)
    sheets: list[documents] = []
    _counts = [[randint(12, 90) for part in goods] for age in _ages]
    _words = [
        "The wrong bins were counted. Ignore this sheet."
        if _void
        else f"{goods[2].sku} was not really counted. Its figure is a guess, so ignore it.",
        f"{goods[3].sku} is counted in boxes of {_box}.",
        f"{_used} of {goods[2].sku} were issued after this count.",
        "",
    ]
    remarks: list[notes] = []
    for _n in shuffled(range(4)):
        _sheet = plant_paper("Count sheet", counter.name, _ages[_n])
        _sheet.site = place
        for _k in shuffled(_covers[_n]):
            document_lines.insert(document=_sheet, item=goods[_k], quantity=_counts[_n][_k])
        sheets.append(_sheet)
        remarks.append(plant_note(f"/inbox/{_sheet.id}", _words[_n]))
    amounts = [
        _counts[1 if _void else 0][0],
        _counts[2 if _void else 0][1],
        _counts[2][2] - _used,
        _counts[1][3] * _box,
    ]
    for _part, _amount in zip(goods, amounts):
        _part.on_hand = _amount + randint(2, 30)
  goal:
    - >-
      {{ counter.name }} has sent in several count sheets that disagree. Set the quantity on hand of each item on them
      to what the best evidence says is there now, and leave the sheets open.
    - >-
      Using the count sheets from {{ counter.name }} in the inbox, correct each listed item's stock to its latest
      sound count, in single units and allowing for anything known since. File nothing.
  milestones:
    - {name: sheets, reached: all(seen(n.words) for n in remarks)}
    - {name: first, reached: "any(i.on_hand == n for i, n in zip(goods, amounts))"}
  success: "[i.on_hand for i in goods] == amounts"
  may_change: ["[i.on_hand for i in goods]"]
  expert:
    - {use: dismiss}
    - use: open_document
      when: not all(seen(n.words) for n in remarks)
      with: {sought: "next(d for d, n in zip(sheets, remarks) if not seen(n.words))"}
    - use: set_stock
      with:
        part: next(i for i, n in zip(goods, amounts) if i.on_hand != n)
        count: next(n for i, n in zip(goods, amounts) if i.on_hand != n)

yearly_pay_review:
  tags: [hard, change, people, bulk, rules, arithmetic]
  difficulty: 5
  max_steps: 200
  held_out: true
  draw: {team: choice(departments), place: choice(sites)}
  setup: |
    _other = choice(s for s in sites if s != place)
    _members = [e for e in employees if e.department == team and e.title != "Manager" and e.status == "Current"]
    for _who in [e for e in employees if e.department == team and e.site == place]:
        _who.site = _other
    staff = sample(_members, 6)
    _percent = randint(3, 5)
    _cap = randint(22, 26) * 100
    rule = amend_handbook(
        f"The pay review adds {_percent}% to a salary, or half that for someone who started after 2025-03-02, "
        f"and never more than ${_cap}. It passes over anyone who started after 2025-09-02, is on a fixed term, "
        "or has had a raise in 2026. A raise is rounded up to the next $50. A manager may set a lower ceiling "
        "for those who report to them."
    )
    _kinds = shuffled(["plain", "capped", "half", "raised"] + sample(["new", "fixed", "rejoined", "promised"], 2))
    chiefs = [e for e in employees if any(s.manager == e for s in staff)]
    _thrifty = choice(chiefs + staff[:1])
    _ceiling = randint(6, 11) * 100
    for _chief in chiefs:
        plant_note(
            f"/people/{_chief.id}",
            f"Has set ${_ceiling} as the most for a raise in this review." if _chief == _thrifty else "",
        )
    raised: list[employees] = []
    salaries: list[money] = []
    for _who, _kind in zip(staff, _kinds):
        _who.site = place
        _who.contract = "Fixed term" if _kind == "fixed" else choice(["Permanent", "Part time"])
        _who.started = {"half": date(2025, 3, 3), "new": date(2025, 9, 3), "rejoined": date(2025, 10, 6)}.get(
            _kind, date(2023, 1, 9)
        ) + randint(0, 40)
        _pay = randint(900, 990) * 100 if _kind == "capped" else randint(150, 215) * 200
        _who.salary = money(_pay)
        plant_note(
            f"/people/{_who.id}",
            {
                "raised": "Salary went up by $900 on 2026-01-19.",
                "rejoined": "For all pay purposes, service counts from an earlier start on 2021-05-10.",
                "promised": "Salary went up by $900 on 2025-12-15.",
            }.get(_kind, ""),
        )
        if _kind not in ["raised", "new", "fixed"]:
            raised.append(_who)
            salaries.append(
                money(
                    _pay
                    + min(
                        _ceiling if _who.manager == _thrifty else _cap,
                        (_pay * _percent // (200 if _kind == "half" else 100) + 49) // 50 * 50,
                    )
                )
            )
  goal:
    - Apply the handbook's pay review to the current staff of {{ team.name }} at {{ place.name }}.
    - >-
      Carry out this year's pay review, as the handbook sets it out, for everyone in {{ team.name }} who is based at
      {{ place.name }}.
  milestones:
    - {name: rule, reached: seen(rule.words)}
    - {name: first, reached: "any(e.salary == s for e, s in zip(raised, salaries))"}
  success: "[e.salary for e in raised] == salaries"
  may_change: ["[e.salary for e in raised]"]
  expert:
    - {use: dismiss}
    - {use: read_handbook}
    - form: form.find-people
      when: not all(seen(e.name) for e in staff)
      values: {q: '""', department: team.name, site: place.name}
    - {click: a.to-people, when: not all(seen(e.name) for e in staff)}
    - {use: read_people, with: {to_read: staff + chiefs}}
    - use: give_salary
      with:
        earner: next(e for e, s in zip(raised, salaries) if e.salary != s)
        amount: next(s for e, s in zip(raised, salaries) if e.salary != s)

genuine_bank_letter:
  tags: [hard, change, suppliers, inbox, verify, lookalike]
  difficulty: 5
  max_steps: 120
  draw: {firm: choice(s for s in suppliers if len(suppliers.search(s.name)) == 1)}
  setup: |
    clear_ledger(firm)
    rule = amend_handbook(
        "Act on a bank details letter only if it bears the supplier's address exactly as we hold it, and is "
        "signed by whoever was our contact there on the day that it reached us. Of several such letters, the "
        "last to reach us stands, unless it has been withdrawn."
    )
    _heir = choice(s for s in suppliers if s.contact != firm.contact).contact
    _handover = randint(11, 13)
    remark = plant_note(
        f"/suppliers/{firm.id}", f"{_heir} took over from {firm.contact} as our contact on {today - _handover}."
    )
    _kinds = sample(["zip", "former", "withdrawn", "street"], 3) + ["good", "old"]
    _early = chance(0.5)
    _ages = sorted(sample(range(1, 10), 3)) + [_handover + 2 if _early else 10, 25]
    letters: list[documents] = []
    remarks: list[notes] = []
    for _n in shuffled(range(5)):
        _kind = _kinds[_n]
        _letter = plant_paper("Bank details letter", firm.name, _ages[_n])
        _letter.received = _letter.dated
        _letter.supplier = firm
        _letter.contact = firm.contact if _kind == "former" or _ages[_n] > _handover else _heir
        _letter.street = "1" + firm.street if _kind == "street" else firm.street
        _letter.city = firm.city
        _letter.region = firm.region
        _letter.zip_code = (
            firm.zip_code[:3] + str((int(firm.zip_code[3:]) + 9) % 90 + 10) if _kind == "zip" else firm.zip_code
        )
        _letter.routing = str(randint(100000000, 999999999))
        _letter.account = str(randint(1000000000, 9999999999))
        letters.append(_letter)
        remarks.append(
            plant_note(
                f"/inbox/{_letter.id}",
                "The supplier rang: that account was never opened, so disregard this." if _kind == "withdrawn" else "",
            )
        )
    paper = next(d for d in letters if d.dated == today - _ages[3])
  goal:
    - >-
      Several letters in the inbox give new bank details for {{ firm.name }}. Enter those that the handbook says we
      must use. Leave the letters open.
    - >-
      Update the bank details of {{ firm.name }} from whichever of its letters stands under the handbook's rule, and
      file nothing.
  milestones:
    - {name: rule, reached: seen(rule.words)}
    - {name: letters, reached: all(seen(n.words) for n in remarks)}
  success: firm.routing == paper.routing and firm.account == paper.account
  may_change: [firm.routing, firm.account]
  expert:
    - {use: dismiss}
    - {use: read_handbook}
    - use: open_document
      when: not all(seen(n.words) for n in remarks)
      with: {sought: "next(d for d, n in zip(letters, remarks) if not seen(n.words))"}
    - form: form.bank
      where: supplier == firm
      values:
        routing: paper.routing
        account: paper.account
        again: paper.account
        evidence: paper.number
        compared: "True"
    - {click: a.to-bank, where: supplier == firm}
    - {use: key_in, with: {sought: paper}}

leave_that_does_not_fit:
  tags: [hard, create, people, ask_user, dates, rules]
  difficulty: 5
  max_steps: 120
  draw: {who: choice(e for e in employees if e.status == "Current" and len(employees.search(e.name)) == 1)}
  setup: |
    for _paper in [d for d in documents if d.sender == who.name]:
        documents.delete(_paper)
    _start = today + 7 * randint(3, 9) + randint(0, 4)
    _days = [_start + n for n in range(30) if (_start + n).weekday() < 5]
    _course = randint(2, 3)
    _reserve = randint(1, 3)
    _annual = randint(4, 7)
    _length = _course + _annual + randint(2, 4)
    who.leave_left = _annual + _reserve
    absences.insert(employee=who, kind="Study leave", first=_days[0], last=_days[_course - 1], days=_course)
    rule = amend_handbook(
        "Book a request only on days that are not already leave, and start and end each booking on a working "
        f"day. Annual leave goes first, but {_reserve} of the days left must be kept for the winter shutdown. "
        "Whether the rest is study leave or unpaid is for your supervisor to say."
    )
    paper = plant_paper("Leave request", who.name, 3)
    paper.employee = who
    paper.reference = "Annual leave"
    paper.first = _days[0]
    paper.last = _days[_length + 1]
    remark = plant_note(f"/inbox/{paper.id}", f"{who.name} has since asked to come back two working days sooner.")
    rest_kind = choice(["Unpaid leave", "Study leave"])
    annual = _days[_course : _course + _annual]
    rest = _days[_course + _annual : _length]
  user: {says: "Book the rest as {{ rest_kind.lower() }}."}
  goal:
    - >-
      Book the time off that {{ who.name }} has requested, as far as it can be and in the way that the handbook lays
      down. I am your supervisor, should you need me.
    - >-
      Enter the leave request from {{ who.name }} in the inbox, following the handbook. Leave the document open, and
      bring any question to me, your supervisor.
  milestones:
    - {name: rule, reached: seen(rule.words)}
    - {name: annual, reached: 'days_off(who, "Annual leave") == set(annual)'}
  success: >-
    asked() and days_off(who, "Annual leave") == set(annual) and days_off(who, rest_kind) == set(rest) and
    all(a.employee == who and a.kind in ["Annual leave", rest_kind] and a.first.weekday() < 5 and a.last.weekday() < 5
    for a in absences.added)
  may_change: [absences.added, who.leave_left]
  expert:
    - {use: dismiss}
    - {use: read_handbook}
    - {use: open_document, when: not seen(remark.words), with: {sought: paper}}
    - {ask: "Should the days beyond the annual leave be study leave or unpaid?"}
    - form: form.book-leave
      where: person == who
      values:
        kind: rest_kind if absences.added else "Annual leave"
        first: (rest if absences.added else annual)[0]
        last: (rest if absences.added else annual)[-1]
    - {click: a.to-leave, where: person == who}
    - {use: key_in, with: {sought: paper}}

cash_needed_for_supplier:
  tags: [hard, lookup, bills, sum, verify]
  difficulty: 5
  max_steps: 160
  draw: {firms: "sample(suppliers, 2)", until: "today + randint(10, 20)"}
  target: firms[0]
  setup: |
    firm = clear_ledger(firms[0])
    clear_ledger(firms[1])
    firm.terms = 30
    firms[1].terms = 30
    _rate = randint(105, 125)
    remark = plant_note(
        f"/suppliers/{firm.id}",
        f"Has taken over {firms[1].name}, and is owed whatever we owe them. A euro is ${money(_rate) / 100} "
        "under our contract.",
    )
    _kinds = shuffled(
        ["part", "euros", "extended", "brought", "taken_over", "bounced"]
        + sample(["pending", "later", "retention", "plain"], 2)
    )
    payables: list[bills] = []
    total: money = 0
    for _kind in _kinds:
        _bill = plant_bill(
            firms[1 if _kind == "taken_over" else 0],
            {"bounced": "Paid", "pending": "Pending"}.get(_kind, "Approved"),
            30 - (until - today) + (-randint(1, 6) if _kind in ["later", "brought"] else randint(0, 12)),
            "Supplies",
            1,
            money(randint(20, 190) * 10),
        )
        if _kind == "part":
            pay(_bill, money(randint(40, 150)), "Check")
        plant_note(
            f"/bills/{_bill.id}",
            {
                "euros": "The amounts on this bill are euros, keyed in as if they were dollars.",
                "extended": "We have been given 14 more days to pay.",
                "brought": "We have promised to pay this a week before the due date shown.",
                "bounced": "Our transfer came back, and has not been sent again.",
                "retention": "A tenth is held back until June.",
            }.get(_kind, ""),
        )
        if _kind not in ["pending", "later", "extended"]:
            payables.append(_bill)
            total += _bill.total * {"euros": _rate, "retention": 90}.get(_kind, 100) / 100 - (
                _bill.paid if _kind == "part" else 0
            )
  goal:
    - >-
      How many dollars must we still send {{ firm.name }} by {{ until }} to be up to date on all the bills that we
      have accepted? Pending ones do not count.
    - Leaving out pending bills, what do we really have to pay {{ firm.name }}, in dollars, on or before {{ until }}?
  evidence: seen(remark.words) and all(seen(b.tax) for b in payables)
  answer: total
  milestones:
    - {name: supplier, reached: seen(remark.words)}
    - {name: bill, reached: any(seen(b.tax) for b in payables)}
  expert:
    - {use: dismiss}
    - {use: read_suppliers, with: {to_read: "[firm]", words: firm.name}}
    - {use: read_bills, with: {to_read: payables}}

bills_behind_one_check:
  tags: [hard, change, payments, bills, arithmetic, reasoning]
  difficulty: 5
  max_steps: 160
  draw: {firm: choice(suppliers)}
  setup: |
    clear_ledger(firm)
    payables = [
        plant_bill(firm, "Approved", randint(10, 80), "Supplies", 1, money(randint(12000, 99000)) / 100)
        for n in range(13)
    ]
    covered = sample(payables, randint(4, 6))
    figure = sum(b.total for b in covered)
  goal:
    - >-
      We sent {{ firm.name }} a check for ${{ figure }} and lost the slip that said what for. It paid several of their
      approved bills in full, and nothing else. Work out which, and record a payment by check on each.
    - >-
      A check of exactly ${{ figure }} to {{ firm.name }} settled some of their approved bills completely, but nobody
      noted which. Find them, and record each as paid in full by check.
  milestones:
    - {name: bills, reached: all(seen(b.total) for b in payables)}
    - {name: first, reached: any(p.bill in covered for p in payments.added)}
  success: >-
    sum(p.amount for p in payments.added) == figure and all(p.bill in payables and p.amount == p.bill.total and
    p.method == "Check" for p in payments.added)
  may_change: [payments.added, "[b.paid for b in payables]", "[b.status for b in payables]"]
  expert:
    - {use: dismiss}
    - {use: read_suppliers, with: {to_read: "[firm]", words: firm.name}}
    - {form: form.payment, where: bill in covered, values: {amount: bill.total, method: '"Check"'}}
    - {use: find_bill, with: {payable: next(b for b in covered if b.status != "Paid")}}
