read_invoice:
  tags: [lookup, inbox]
  difficulty: 1
  max_steps: 8
  start: "/inbox/{{ paper.id }}"
  draw:
    paper: choice(d for d in documents if d.kind == "Invoice")
  setup: |
    news_open = False
    reprice_invoice(paper, 0)
  goal:
    - How much sales tax does invoice {{ paper.reference }}, which is on screen, charge?
    - Tell me the sales tax on this invoice from {{ paper.sender }}.
    - What is the tax amount on the open document, {{ paper.number }}?
  evidence: seen(".paper", doc == paper)
  answer: paper.tax
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
  expert:
    - {use: read_paper}

tax_id_of:
  tags: [lookup, suppliers]
  difficulty: 1
  max_steps: 15
  draw:
    firm: choice(suppliers)
  setup: |
    firm.tax_id = f"{randint(10, 99)}-{randint(1000000, 9999999)}"
  goal:
    - What tax ID do we hold for {{ firm.name }}?
    - Look up the supplier {{ firm.name }} and give me its tax ID.
    - The auditor wants the tax ID on the supplier record of {{ firm.name }}. What is it?
  evidence: seen(firm.tax_id)
  answer: firm.tax_id
  milestones:
    - {name: listed, reached: seen(firm.code)}
  expert:
    - {use: open_supplier, with: {sought: firm, words: firm.name}}

due_date_of:
  tags: [lookup, bills]
  difficulty: 1
  max_steps: 15
  draw:
    payable: choice(b for b in bills if b.status == "Approved")
    absent: chance(0.25)
  target: payable
  setup: |
    earlier = randint(0, 20)
    payable.dated = payable.dated - earlier
    payable.due = payable.due - earlier
    quoted = (
        f"{payable.reference[:-5]}{10000 + (int(payable.reference[-5:]) + randint(1, 899)) % 90000}"
        if absent
        else payable.reference
    )
  goal:
    - On what date is our bill for invoice {{ quoted }} from {{ payable.payee }} due?
    - "{{ payable.payee }} asks about its invoice {{ quoted }}. What due date do we have for that bill?"
    - Find the bill with the invoice number {{ quoted }} ({{ payable.payee }}) and tell me its due date.
  infeasible: absent
  evidence: >-
    (all(seen(b.reference) for b in bills if b.supplier == payable.supplier)
    or seen("form.find-bills", quoted[-5:] in q and not status and department is None and due_by is None))
    if absent else seen(payable.due)
  answer: payable.due
  milestones:
    - {name: bills, reached: at("bills/list.html")}
  expert:
    - {use: filter_bills, with: {words: quoted, state: "''", team_id: "''", last_day: "''"}}

phone_of_manager:
  tags: [lookup, people]
  difficulty: 2
  max_steps: 20
  draw:
    on_top: chance(0.25)
    worker: choice(e for e in employees if e.manager is not None)
  target: worker
  setup: |
    if on_top:
        worker.manager = None
    boss = worker if on_top else worker.manager
    boss.phone = f"{randint(201, 989)}-555-01{randint(0, 99):02d}"
  goal:
    - What is the phone number of the person whom {{ worker.name }} reports to?
    - I need to ring the manager of {{ worker.name }}. Give me that manager's phone number.
    - Find out who manages {{ worker.name }}, and answer with that person's phone number only.
  infeasible: on_top
  evidence: seen("h1.person", person == worker) and seen(boss.phone)
  answer: boss.phone
  milestones:
    - {name: employee, reached: 'seen("h1.person", person == worker)'}
  expert:
    - {click: a.to-manager, where: person == worker}
    - {use: open_person, with: {sought: worker}}

owed_to_supplier:
  tags: [lookup, suppliers, sum]
  difficulty: 2
  max_steps: 20
  draw:
    firm: choice(suppliers)
    unpaid: '[b for b in bills if b.supplier == firm and b.status in ["Pending", "Approved"]]'
  require: len(unpaid) > 1
  target: firm
  setup: |
    inflate(choice(unpaid), randint(1, 30))
  goal:
    - How much do the pending and approved bills from {{ firm.name }} come to in all?
    - Add up the totals of every bill from {{ firm.name }} that is neither paid nor rejected.
    - What do we still owe {{ firm.name }}? Count its bills that are Pending or Approved, and nothing in the inbox.
  evidence: all(seen(b.total) for b in unpaid)
  answer: sum(b.total for b in unpaid)
  milestones:
    - {name: listed, reached: seen(firm.code)}
  expert:
    - {use: open_supplier, with: {sought: firm, words: firm.name}}

largest_bill:
  tags: [lookup, bills, filter, sort]
  difficulty: 3
  max_steps: 25
  draw:
    team: choice(departments)
    stage: choice(["Pending", "Approved"])
    cutoff: today + randint(-20, 30)
    group: "[b for b in bills if b.department == team and b.status == stage and b.due <= cutoff]"
  require: len(group) > 12
  target: (team, stage, cutoff)
  setup: |
    payable = choice(group)
    inflate(
        payable,
        int(max(b.total for b in group) - payable.total) // bill_lines.get(bill=payable).quantity + randint(2, 9),
    )
  goal:
    - >-
      Among the {{ stage.lower() }} bills of {{ team.name }} that are due on or before {{ cutoff }}, which has the
      largest total? Give the supplier's invoice number.
    - >-
      Give me the supplier's invoice number on the biggest {{ stage }} bill charged to {{ team.name }} and due by
      {{ cutoff }}, that day included.
    - >-
      Department {{ team.name }}, status {{ stage }}, due no later than {{ cutoff }}: what is the supplier's invoice
      number of the bill with the highest total?
  evidence: >-
    seen(payable.reference) and (seen("form.find-bills", sort == "total") or all(seen(b.total) for b in group))
  answer: payable.reference
  milestones:
    - {name: filtered, reached: 'visible("form.find-bills", department == team and status == stage)'}
  expert:
    - click: a.by-total
      where: not q and department == team and status == stage and due_by == cutoff and (sort != "total" or page != 1)
    - {use: filter_bills, with: {words: "''", state: stage, team_id: str(team.id), last_day: str(cutoff)}}

low_stock_of:
  tags: [lookup, stock, filter]
  difficulty: 2
  max_steps: 20
  draw:
    firm: choice(suppliers)
  setup: |
    supplied = [i for i in items if i.supplier == firm]
    short = sample([i for i in supplied if i.status == "Stocked"], randint(1, 3))
    for part in supplied:
        part.on_hand = part.reorder_at - randint(0, 9) if part in short else part.reorder_at + randint(1, 60)
  goal:
    - Which items from {{ firm.name }} are at or below their reorder level? List their SKUs.
    - List the SKUs supplied by {{ firm.name }} whose quantity on hand is no more than the reorder level.
    - I am about to ring {{ firm.name }}. Give me the SKUs of all its items that count as low stock.
  evidence: all(seen(i.on_hand) for i in short)
  answer: set(i.sku for i in short)
  milestones:
    - {name: stock, reached: at("stock.html")}
  expert:
    - {use: search_stock, with: {words: firm.name}}

count_claims:
  tags: [lookup, claims, filter]
  difficulty: 3
  max_steps: 25
  draw:
    team: choice(departments)
    heading: choice(expenses)
    floor: int(heading.limit * randint(30, 70) / 100)
    group: '[c for c in claims if c.department == team and c.expense == heading and c.status == "Submitted"]'
  require: len(group) > 5 and floor > len(group)
  target: (team, heading, floor)
  setup: |
    for entry in group:
        entry.amount = heading.limit * randint(100, 1250) / 1000
    group[0].amount = heading.limit * randint(75, 125) / 100
  goal:
    - How many submitted {{ heading.name }} claims from the {{ team.name }} department are for more than ${{ floor }}?
    - >-
      Count the expense claims of type {{ heading.name }} in {{ team.name }} that are still Submitted and exceed
      ${{ floor }}.
    - In {{ team.name }}, how many {{ heading.name }} claims above ${{ floor }} have been neither approved nor rejected?
  evidence: all(seen(c.amount) for c in group)
  answer: len([c for c in group if c.amount > floor])
  milestones:
    - {name: filtered, reached: 'visible("form.find-claims", department == team and expense == heading)'}
  expert:
    - click: .pager a.next
      when: visible("form.find-claims", not q and department == team and expense == heading and status == "Submitted")
    - use: filter_claims
      with: {words: "''", state: "'Submitted'", team_id: str(team.id), expense_id: str(heading.id)}

short_delivery:
  tags: [lookup, inbox, orders, compare]
  difficulty: 3
  max_steps: 20
  held_out: true
  draw:
    paper: choice(d for d in documents if d.kind == "Delivery note" and d.status == "Open")
  setup: |
    missing = 0
    for entry in sample(lines_of(paper), 2):
        lack = randint(1, entry.quantity - 1)
        entry.quantity -= lack
        missing += lack
  goal:
    - >-
      Compare the delivery note from {{ paper.sender }} in the inbox with its purchase order. How many units are
      missing in all?
    - >-
      {{ paper.sender }} delivered less than we ordered. Going by its delivery note in the inbox, how many units
      short is the delivery, over all lines?
    - >-
      By how many units, all lines together, does the inbox's delivery note from {{ paper.sender }} fall short of
      the order? Change nothing.
  evidence: seen(".paper", doc == paper) and seen("table.ordered", order == paper.order)
  answer: missing
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
  expert:
    - {use: key_in, with: {sought: paper}}
