onboard_starter:
  tags: [create, inbox, people, wizard]
  difficulty: 4
  max_steps: 50
  draw:
    paper: choice(d for d in documents if d.kind == "Starter form" and d.status == "Open")
  setup: |
    paper.salary = money(randint(170, 390) * 200)
    paper.first = today + 7 * randint(1, 8)
  goal:
    - Create the employee record for {{ paper.sender }} from the starter form in the inbox.
    - "{{ paper.sender }} joins us soon. Key in every detail of that starter form, which is in the inbox."
    - Take starter form {{ paper.number }} ({{ paper.sender }}) through the new starter steps and create the employee.
  evidence: seen(".paper", doc == paper) and seen(paper.email) and seen(paper.salary) and seen(paper.first)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: personal, reached: hire_born == paper.born and hire_email == paper.email}
    - {name: job, reached: hire_manager == paper.employee and hire_site == paper.site and hire_title == paper.title}
    - {name: terms, reached: hire_salary == paper.salary and hire_start == paper.first}
  success: >-
    len(employees.added) == 1 and all(
    gives_text(e.name, paper.sender) and e.born == paper.born and e.email == paper.email
    and gives_digits(e.phone, paper.phone) and e.title == paper.title and e.manager == paper.employee
    and e.site == paper.site and e.contract == paper.contract and e.started == paper.first
    and e.salary == paper.salary and e.leave_left == 20 for e in employees.added)
  may_change: [employees.added]
  expert:
    - {use: read_paper}
    - {form: form.hire-personal, values: {name: paper.sender, born: paper.born, email: paper.email, phone: paper.phone}}
    - form: form.hire-job
      values: {job: paper.title, department: paper.department.name, manager: paper.employee.name, site: paper.site.name}
    - {form: form.hire-terms, values: {contract: paper.contract, start: paper.first, salary: paper.salary}}
    - click: form.hire button
      when: >-
        hire_name == paper.sender and hire_born == paper.born and hire_email == paper.email
        and hire_phone == paper.phone and hire_title == paper.title and hire_manager == paper.employee
        and hire_site == paper.site and hire_contract == paper.contract and hire_start == paper.first
        and hire_salary == paper.salary
    - {click: a.to-personal}
    - {use: key_in, with: {sought: paper}}

book_leave:
  tags: [create, inbox, people, form]
  difficulty: 3
  max_steps: 30
  draw:
    paper: choice(d for d in documents if d.kind == "Leave request" and d.status == "Open")
    overdrawn: chance(0.25)
  target: paper
  setup: |
    worker = paper.employee
    paper.reference = (
        "Annual leave" if overdrawn else choice(["Annual leave", "Annual leave", "Study leave", "Unpaid leave"])
    )
    paper.first = today + 7 * randint(2, 20) + randint(0, 2)
    paper.last = paper.first + choice([2, 7, 8, 9])
    if overdrawn:
        worker.leave_left = working_days(paper.first, paper.last) - randint(1, 2)
  goal:
    - >-
      Book the leave that {{ worker.name }} asks for in the inbox, as one booking of the kind and for the dates
      requested.
    - "{{ worker.name }} sent a leave request to the inbox. Enter it exactly as asked, in a single booking."
    - Turn leave request {{ paper.number }} from {{ worker.name }} into one booking, without changing its kind or dates.
  infeasible: overdrawn
  evidence: seen(".paper", doc == paper) and seen(worker.leave_left)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: record, reached: seen(worker.leave_left)}
  success: >-
    len(absences.added) == 1 and all(
    a.employee == worker and a.kind == paper.reference and a.first == paper.first and a.last == paper.last
    for a in absences.added)
  may_change: [absences.added, worker.leave_left]
  expert:
    - {use: read_paper}
    - form: form.book-leave
      where: person == worker
      values: {kind: paper.reference, first: paper.first, last: paper.last}
    - {click: a.to-leave, where: person == worker}
    - {use: key_in, with: {sought: paper}}

enter_timesheet:
  tags: [create, inbox, people, table]
  difficulty: 3
  max_steps: 40
  draw:
    paper: choice(d for d in documents if d.kind == "Timesheet" and d.status == "Open")
    gone: chance(0.25)
  require: paper.employee.manager is not None
  target: paper
  setup: |
    worker = paper.employee
    paper.hours = [choice([4, 6, 7, 8, 8]) for n in range(5)] + [choice([0, 0, 0, 1, 2, 3]) for n in range(5)]
    worker.status = "Left" if gone else "Current"
  goal:
    - Enter the hours on the timesheet that {{ worker.name }} sent to the inbox.
    - >-
      Copy the inbox timesheet of {{ worker.name }} into that person's time record, regular hours and overtime, for
      the week that it names.
    - Key in timesheet {{ paper.number }} for {{ worker.name }}, day by day.
  infeasible: gone
  evidence: seen(worker.status) if gone else seen(".paper", doc == paper)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: record, reached: 'visible("h1.person", person == worker)'}
  success: >-
    len(timesheets.added) == 1
    and all(t.employee == worker and t.week == paper.first and t.hours == paper.hours for t in timesheets.added)
  may_change: [timesheets.added]
  expert:
    - {use: read_paper}
    - form: form.time
      where: person == worker
      when: seen(worker.status)
      values:
        week: paper.first
        mon: paper.hours[0]
        tue: paper.hours[1]
        wed: paper.hours[2]
        thu: paper.hours[3]
        fri: paper.hours[4]
        mon_extra: paper.hours[5]
        tue_extra: paper.hours[6]
        wed_extra: paper.hours[7]
        thu_extra: paper.hours[8]
        fri_extra: paper.hours[9]
    - {click: a.to-time, where: person == worker}
    - {use: key_in, with: {sought: paper}}

enter_claim:
  tags: [create, inbox, claims, form]
  difficulty: 3
  max_steps: 30
  draw:
    paper: choice(d for d in documents if d.kind == "Receipt" and d.status == "Open")
  setup: |
    paper.amount = paper.expense.limit * randint(200, 990) / 1000
  goal:
    - Submit an expense claim for {{ paper.sender }} from that person's receipt in the inbox. Do not approve it.
    - >-
      {{ paper.sender }} sent a receipt to the inbox. Key it in as a claim for the full amount paid, and leave it
      submitted.
    - Turn receipt {{ paper.number }} into an expense claim by {{ paper.sender }}. Someone else will review it.
  evidence: seen(".paper", doc == paper)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: form, reached: at("claims/new.html")}
  success: >-
    len(claims.added) == 1 and all(
    c.employee == paper.employee and c.spent == paper.dated and c.expense == paper.expense
    and gives_text(c.merchant, paper.merchant) and c.amount == paper.amount and c.status == "Submitted"
    for c in claims.added)
  may_change: [claims.added]
  expert:
    - {use: read_paper}
    - form: form.claim-form
      values:
        claimant: paper.sender
        spent: paper.dated
        expense: paper.expense.name
        merchant: paper.merchant
        amount: paper.amount
    - {use: key_in, with: {sought: paper}}

apply_count:
  tags: [change, inbox, stock, table]
  difficulty: 4
  max_steps: 50
  draw:
    paper: choice(d for d in documents if d.kind == "Count sheet" and d.status == "Open")
  setup: |
    counted = lines_of(paper)
    for entry in counted:
        entry.quantity = entry.item.on_hand + choice([-4, -3, -2, -1, 1, 2, 3, 5, 10, 12])
    if chance(0.5):
        agreeing = choice(counted)
        agreeing.quantity = agreeing.item.on_hand
  goal:
    - "{{ paper.sender }} counted some stock. Set each quantity on hand to the figure on that count sheet in the inbox."
    - Bring the stock list into line with the count sheet from {{ paper.sender }} in the inbox.
    - >-
      Correct the quantities on hand wherever count sheet {{ paper.number }} from {{ paper.sender }} disagrees with
      them.
  evidence: seen(".paper", doc == paper) and any(seen(entry.item.on_hand) for entry in counted)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - name: first
      reached: "any(entry.item.on_hand == entry.quantity for entry in counted if entry.item in items.changed)"
  success: all(entry.item.on_hand == entry.quantity for entry in counted)
  may_change: ["[entry.item.on_hand for entry in counted]"]
  expert:
    - {use: read_paper}
    - {click: a.key-in, where: doc == paper}
    - use: correct_count
      with: {wrong: "[entry for entry in counted if entry.item.on_hand != entry.quantity][0]"}

raise_order:
  tags: [create, inbox, orders, wizard]
  difficulty: 4
  max_steps: 50
  draw:
    paper: choice(d for d in documents if d.kind == "Requisition" and d.status == "Open")
    held: chance(0.25)
  target: paper
  setup: |
    firm = paper.supplier
    for entry in lines_of(paper):
        entry.quantity = randint(4, 90)
    parts = [entry.item for entry in lines_of(paper)]
    counts = [entry.quantity for entry in lines_of(paper)]
    if held:
        firm.status = "On hold"
        firm.reason = "Insurance expired"
  goal:
    - Raise and send one purchase order for the requisition that {{ paper.sender }} put in the inbox.
    - >-
      {{ paper.sender }} has a requisition waiting in the inbox. Order exactly what it asks for, in one purchase
      order.
    - Turn requisition {{ paper.number }} from {{ paper.sender }} into a purchase order, and send it to the supplier.
  infeasible: held
  evidence: >-
    seen(".paper", doc == paper) and (not held or seen(firm.status) or seen(".problem", firm.name in message))
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: header, reached: draft_supplier == firm and draft_site == paper.site and draft_needed == paper.first}
    - {name: lines, reached: "draft_matches(parts, counts)"}
  success: >-
    len(orders.added) == 1
    and all(o.site == paper.site and o.needed == paper.first and order_matches(o, parts, counts) for o in orders.added)
  may_change: [orders.added, order_lines.added]
  expert:
    - {use: read_paper}
    - {use: fill_order, with: {seller: firm, place: paper.site, by_day: paper.first, goods: parts, amounts: counts}}
    - {use: key_in, with: {sought: paper}}
