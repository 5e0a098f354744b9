record_payment:
  tags: [change, bills, form]
  difficulty: 2
  max_steps: 25
  draw:
    payable: choice(b for b in bills if b.status == "Approved" and b.total > 100)
    refused: chance(0.25)
  target: payable
  setup: |
    part_paid = payable.total * randint(20, 80) / 100
    way = choice(["Bank transfer", "Check", "Company card"])
    if refused:
        payable.status = "Rejected"
        payable.reason = "Wrong price"
  goal:
    - >-
      Record one payment of ${{ part_paid }} by {{ way.lower() }} against invoice {{ payable.reference }} from
      {{ payable.payee }}.
    - >-
      We paid {{ payable.payee }} ${{ part_paid }} by {{ way.lower() }} today, towards its invoice
      {{ payable.reference }}. Enter that payment on the bill.
    - >-
      Add a part payment to the bill of {{ payable.payee }} with invoice number {{ payable.reference }}:
      ${{ part_paid }}, method {{ way }}.
  infeasible: refused
  evidence: seen(payable.status)
  milestones:
    - {name: listed, reached: seen(payable.status)}
  success: >-
    len(payments.added) == 1 and all(p.bill == payable and p.amount == part_paid and p.method == way
    for p in payments.added)
  may_change: [payments.added, payable.paid]
  expert:
    - {form: form.payment, where: bill == payable, values: {amount: part_paid, method: way}}
    - {use: open_bill, with: {sought: payable}}

reject_duplicate:
  tags: [change, bills, compare]
  difficulty: 3
  max_steps: 25
  draw:
    payable: choice(b for b in bills if b.status == "Pending")
    original: >-
      choice(b for b in bills if b.supplier == payable.supplier and b.id < payable.id and b.status != "Rejected")
  target: payable.supplier
  setup: |
    for entry in [line for line in bill_lines if line.bill == payable]:
        bill_lines.delete(entry)
    for entry in [line for line in bill_lines if line.bill == original]:
        bill_lines.insert(bill=payable, description=entry.description, quantity=entry.quantity, price=entry.price)
    payable.dated = original.dated
    payable.due = original.due
    payable.tax = original.tax
    payable.total = original.total
  goal:
    - >-
      Two bills from {{ payable.payee }} have the same total. Reject the one with the higher bill number, with the
      reason "Duplicate".
    - >-
      {{ payable.payee }} charged us twice: two of its bills are for the same amount. Keep the lower bill number and
      reject the other as a duplicate.
    - >-
      Find the pair of bills with equal totals for {{ payable.payee }}, and reject the later-numbered one. The
      reason is "Duplicate".
  evidence: seen(payable.total) and seen(original.total)
  milestones:
    - {name: listed, reached: seen(payable.total) and seen(original.total)}
    - {name: bill, reached: 'visible("h1.bill", bill == payable)'}
  success: payable.status == "Rejected" and payable.reason == "Duplicate"
  may_change: [payable.status, payable.reason]
  expert:
    - use: filter_bills
      when: not (seen(payable.total) and seen(original.total))
      with: {words: payable.payee, state: "''", team_id: "''", last_day: "''"}
    - {form: form.reject-bill, where: bill == payable, values: {reason: "'Duplicate'"}}
    - {click: .ask-reject, where: bill == payable}
    - {use: open_bill, with: {sought: payable}}

hold_supplier:
  tags: [change, suppliers, dialog]
  difficulty: 2
  max_steps: 20
  draw:
    firm: choice(s for s in suppliers if s.status == "Active")
    why: choice(["Insurance expired", "Late deliveries", "Quality dispute", "Suspected fraud", "Under audit"])
  target: firm
  goal:
    - Put the supplier whose contact is {{ firm.contact }} on hold, with the reason "{{ why }}".
    - I forget the firm's name, but our contact there is {{ firm.contact }}. Put that supplier on hold for "{{ why }}".
    - Find which supplier {{ firm.contact }} is the contact for, and place a hold on it. The reason is "{{ why }}".
  evidence: seen(firm.contact)
  milestones:
    - {name: record, reached: 'visible("h1.supplier", supplier == firm)'}
  success: firm.status == "On hold" and firm.reason == why
  may_change: [firm.status, firm.reason]
  expert:
    - {form: form.hold, where: supplier == firm, values: {reason: why}}
    - {click: .ask-hold, where: supplier == firm}
    - {use: open_supplier, with: {sought: firm, words: firm.contact}}

move_item:
  tags: [change, stock, table]
  difficulty: 2
  max_steps: 20
  draw:
    part: choice(i for i in items if i.status == "Stocked")
    retired: chance(0.25)
  target: part
  setup: |
    shelf = f"{choice(['A', 'B', 'C', 'D', 'E', 'F'])}{randint(50, 99)}"
    level = part.reorder_at + 5 * randint(1, 8)
    part.status = "Discontinued" if retired else "Stocked"
  goal:
    - Move "{{ part.name }}" from {{ part.vendor }} to bin {{ shelf }}, and set its reorder level to {{ level }}.
    - >-
      In the stock list, change the item "{{ part.name }}" supplied by {{ part.vendor }}: bin {{ shelf }}, reorder
      level {{ level }}.
    - >-
      The "{{ part.name }}" that we buy from {{ part.vendor }} is now kept in bin {{ shelf }}, and should be
      reordered at {{ level }}. Update its row.
  infeasible: retired
  evidence: seen(part.status)
  milestones:
    - {name: listed, reached: seen(part.status)}
  success: part.bin == shelf and part.reorder_at == level
  may_change: [part.bin, part.reorder_at]
  expert:
    - use: edit_item
      with: {sought: part, words: part.vendor, new_bin: shelf, new_count: part.on_hand, new_level: level}

top_up_item:
  tags: [create, stock, orders, wizard, sum]
  difficulty: 4
  max_steps: 40
  draw:
    part: choice(i for i in items if i.status == "Stocked")
    held: chance(0.25)
  require: part.supplier.status == "Active"
  target: part
  setup: |
    firm = part.supplier
    part.on_hand = randint(1, part.reorder_at)
    level = 10 * randint(8, 30)
    lacking = level - part.on_hand
    wanted_by = today + randint(7, 40)
    if held:
        firm.status = "On hold"
        firm.reason = "Late deliveries"
  goal:
    - >-
      Order just enough {{ part.sku }} from its supplier to bring the quantity on hand up to {{ level }}, ignoring
      other orders. Deliver it to the site that keeps it, needed by {{ wanted_by }}.
    - >-
      We want {{ level }} of {{ part.sku }} in stock. Send its supplier a purchase order for that less what is on
      hand now, to the item's own site, needed by {{ wanted_by }}.
    - >-
      Raise a purchase order for {{ part.sku }} alone. The quantity is {{ level }} minus the stock on hand; use the
      item's supplier and site, and {{ wanted_by }} as the date needed.
  infeasible: held
  evidence: seen(part.on_hand) and (not held or seen(firm.status) or seen(".problem", firm.name in message))
  milestones:
    - {name: stock, reached: seen(part.on_hand)}
    - {name: header, reached: draft_supplier == firm and draft_site == part.site and draft_needed == wanted_by}
    - {name: line, reached: "draft_matches([part], [lacking])"}
  success: >-
    seen(part.on_hand) and len(orders.added) == 1
    and all(o.site == part.site and o.needed == wanted_by and order_matches(o, [part], [lacking]) for o in orders.added)
  may_change: [orders.added, order_lines.added]
  expert:
    - {use: search_stock, when: not seen(part.on_hand), with: {words: part.sku}}
    - {use: dismiss}
    - use: fill_order
      with: {seller: firm, place: part.site, by_day: wanted_by, goods: "[part]", amounts: "[lacking]"}
    - {click: a.to-new-order}
    - {click: a.to-orders}
    - {goto: /orders}

cancel_order:
  tags: [change, orders, dialog]
  difficulty: 2
  max_steps: 20
  draw:
    arrived: chance(0.25)
    purchase: choice(o for o in orders if o.status == "Open")
    why: choice(["No longer needed", "Raised in error", "Over budget", "Supplier cannot deliver"])
  require: len([o for o in orders if o.supplier == purchase.supplier and o.placed == purchase.placed]) == 1
  target: purchase
  setup: |
    if arrived:
        purchase.status = "Received"
        for _line in [entry for entry in order_lines if entry.order == purchase]:
            _line.received = _line.quantity
  goal:
    - >-
      Cancel the purchase order that we placed with {{ purchase.payee }} on {{ purchase.placed }}. The reason is
      "{{ why }}".
    - >-
      Call off our order of {{ f"{purchase.placed:%B %-d, %Y}" }} with {{ purchase.payee }}, giving the reason
      "{{ why }}".
    - 'Find the order to {{ purchase.payee }} placed on {{ purchase.placed }} and cancel it as "{{ why }}".'
  infeasible: arrived
  evidence: seen(purchase.status)
  milestones:
    - {name: listed, reached: seen(purchase.status)}
  success: purchase.status == "Cancelled" and purchase.reason == why
  may_change: [purchase.status, purchase.reason]
  expert:
    - {form: form.cancel-order, where: order == purchase, values: {reason: why}}
    - {click: .ask-cancel, where: order == purchase}
    - {use: dismiss}
    - {click: a.to-order, where: o == purchase}
    - {form: form.find-orders, values: {q: purchase.payee, status: "''"}}
    - {click: a.to-orders}
    - {goto: /orders}

recode_claim:
  tags: [change, claims, table]
  difficulty: 2
  max_steps: 20
  draw:
    settled: chance(0.25)
    spending: choice(c for c in claims if c.status == "Submitted")
  require: len([c for c in claims if c.employee == spending.employee and c.merchant == spending.merchant]) == 1
  target: spending
  setup: |
    heading = spending.expense
    spending.expense = choice(x for x in expenses if x != heading)
    if settled:
        spending.status = "Approved"
  goal:
    - >-
      The claim by {{ spending.claimant }} for {{ spending.merchant }} has the wrong type. Change it to
      {{ heading.name }}.
    - Set the type of the expense that {{ spending.claimant }} claimed at {{ spending.merchant }} to {{ heading.name }}.
    - >-
      {{ spending.claimant }} put a claim for {{ spending.merchant }} under {{ spending.expense.name }}. Move it to
      {{ heading.name }}.
  infeasible: settled
  evidence: seen(spending.status)
  milestones:
    - {name: listed, reached: seen(spending.status)}
  success: spending.expense == heading
  may_change: [spending.expense]
  expert:
    - {select: select.recode, where: c == spending, value: heading.name}
    - {use: list_claims, with: {owner: spending.employee}}

give_raise:
  tags: [change, people, form, sum]
  difficulty: 2
  max_steps: 20
  draw:
    worker: choice(e for e in employees if e.manager is not None)
    gone: chance(0.25)
  target: worker
  setup: |
    worker.salary = money(randint(170, 390) * 200)
    points = randint(2, 9)
    raised = worker.salary * (100 + points) / 100
    worker.status = "Left" if gone else "Current"
  goal:
    - Raise the yearly salary of {{ worker.name }} by {{ points }}%.
    - "{{ worker.name }} has been awarded a {{ points }} percent pay rise. Put the new salary on the record."
    - Work out {{ points }}% on top of what {{ worker.name }} earns a year, and save that as the salary.
  infeasible: gone
  evidence: seen(worker.status) if gone else seen(worker.salary)
  milestones:
    - {name: listed, reached: seen(worker.status)}
  success: worker.salary == raised
  may_change: [worker.salary]
  expert:
    - {use: change_job, with: {sought: worker, new_boss: worker.manager, new_site: worker.site, new_salary: raised}}

transfer_employee:
  tags: [change, people, form]
  difficulty: 3
  max_steps: 35
  held_out: true
  draw:
    worker: choice(e for e in employees if e.manager is not None)
    colleague: choice(e for e in employees if e.manager is not None)
  require: colleague.department != worker.department
  target: worker
  setup: |
    colleague.manager = choice(e for e in employees if e.department == colleague.department and e.manager is None)
    colleague.site = choice(s for s in sites if s != worker.site)
  goal:
    - Transfer {{ worker.name }} to the same department, manager and site as {{ colleague.name }}.
    - >-
      {{ worker.name }} is joining {{ colleague.name }}. Give the first the department, site and manager that the
      second has.
    - >-
      Look up the department, manager and site of {{ colleague.name }}, and move {{ worker.name }} to all three. Pay
      and contract stay as they are.
  evidence: seen("h1.person", person == colleague)
  milestones:
    - {name: colleague, reached: 'seen("h1.person", person == colleague)'}
    - {name: form, reached: 'visible("form.change-job", person == worker)'}
  success: >-
    seen("h1.person", person == colleague) and worker.manager == colleague.manager and worker.site == colleague.site
  may_change: [worker.department, worker.manager, worker.site]
  expert:
    - {use: open_person, when: 'not seen("h1.person", person == colleague)', with: {sought: colleague}}
    - use: change_job
      with: {sought: worker, new_boss: colleague.manager, new_site: colleague.site, new_salary: worker.salary}
