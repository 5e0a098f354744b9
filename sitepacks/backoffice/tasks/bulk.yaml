approve_bills:
  tags: [change, bills, bulk]
  difficulty: 3
  max_steps: 30
  draw:
    firm: choice(s for s in suppliers if s.status == "Active")
    waiting: 'sorted((b for b in bills if b.supplier == firm and b.status == "Pending"), key=lambda b: b.total)'
  require: len(waiting) > 2
  target: firm
  setup: |
    wanted = waiting[:randint(2, len(waiting) - 1)]
    cap = choice(range(int(wanted[-1].total) + 2, int(waiting[len(wanted)].total) - 1))
  goal:
    - Approve every pending bill from {{ firm.name }} whose total is under ${{ cap }}.
    - >-
      I may sign off bills below ${{ cap }}. Approve all such pending bills of {{ firm.name }}, and leave its larger
      ones.
    - >-
      For {{ firm.name }}, approve the bills that are still pending and come to less than ${{ cap }} each. Do not
      pay them.
  milestones:
    - {name: listed, reached: "seen(wanted[0].total) and seen(wanted[1].total)"}
  success: all(b.status == "Approved" for b in wanted)
  may_change: ["[b.status for b in wanted]"]
  expert:
    - use: tick_bills
      with:
        due: '[b for b in wanted if b.status == "Pending"]'
        verb: "'approve'"
        words: firm.name
        state: "'Pending'"
        team_id: "''"
        last_day: "''"

payment_run:
  tags: [change, bills, bulk, filter]
  difficulty: 4
  max_steps: 50
  draw:
    team: choice(departments)
    cutoff: today - randint(0, 130)
    wanted: '[b for b in bills if b.department == team and b.status == "Approved" and b.due <= cutoff]'
  require: 3 <= len(wanted) <= 18
  target: (team, len(wanted))
  goal:
    - Pay in full, by bank transfer, every approved bill of {{ team.name }} that was due on or before {{ cutoff }}.
    - >-
      Do a payment run for the {{ team.name }} department: all its approved bills due by
      {{ f"{cutoff:%B %-d, %Y}" }}, that day included, in full by bank transfer.
    - >-
      Settle the bills charged to {{ team.name }} that are Approved and have a due date no later than {{ cutoff }}.
      Use one bank transfer for each.
  milestones:
    - {name: filtered, reached: 'visible("form.find-bills", department == team and due_by == cutoff)'}
  success: >-
    all(b.status == "Paid" for b in wanted) and len(payments.added) == len(wanted)
    and all(p.method == "Bank transfer" for p in payments.added)
  may_change: [payments.added, "[b.status for b in wanted]", "[b.paid for b in wanted]"]
  expert:
    - use: tick_bills
      with:
        due: '[b for b in wanted if b.status == "Approved"]'
        verb: "'pay'"
        words: "''"
        state: "'Approved'"
        team_id: str(team.id)
        last_day: str(cutoff)

route_documents:
  tags: [change, inbox, bulk]
  difficulty: 2
  max_steps: 30
  draw:
    worker: choice(employees)
    team: choice(departments)
    wanted: '[d for d in documents if d.sender == worker.name and d.status == "Open"]'
  require: len(wanted) > 1
  target: worker
  goal:
    - Route every open inbox document from {{ worker.name }} to {{ team.name }}.
    - >-
      {{ team.name }} will deal with whatever {{ worker.name }} has sent in. Route all that person's open documents
      there.
    - In the inbox, route the open documents whose sender is {{ worker.name }} to the {{ team.name }} department.
  milestones:
    - {name: listed, reached: 'visible("form.find-documents", worker.name.lower() in q.lower())'}
  success: all(d.queue == team for d in wanted)
  may_change: ["[d.queue for d in wanted]"]
  expert:
    - click: .go-documents
      when: 'action == "route" and destination == team and all(documents[n] in wanted for n in ticked)'
    - form: form.bulk-documents
      where: q == worker.name and status == "Open" and not kind and page == 1
      values: {rows: "[row.id for row in wanted]", queue: team.name}
      submit: button.route
    - {use: filter_inbox, with: {words: worker.name, of_kind: "''", ordering: "'newest'"}}

file_documents:
  tags: [change, inbox, bulk, paging]
  difficulty: 4
  max_steps: 55
  draw:
    paper: choice(d for d in documents if d.status == "Open")
    wanted: '[d for d in documents if d.kind == paper.kind and d.received == paper.received and d.status == "Open"]'
  require: len(wanted) > 1
  target: (paper.kind, paper.received)
  setup: |
    first_shown = "oldest" if today - paper.received > 6 else "newest"
  goal:
    - File every open document of the kind "{{ paper.kind }}" that was received on {{ paper.received }}.
    - >-
      The "{{ paper.kind }}" documents received on {{ f"{paper.received:%B %-d, %Y}" }} have all been dealt with.
      File those that are still open.
    - >-
      In the inbox, file all open documents with the kind "{{ paper.kind }}" and the received date
      {{ paper.received }}, and no others.
  milestones:
    - {name: filtered, reached: 'visible("form.find-documents", kind == paper.kind)'}
    - {name: listed, reached: seen(paper.received)}
  success: all(d.status == "Filed" for d in wanted)
  may_change: ["[d.status for d in wanted]"]
  expert:
    - {click: .go-documents, when: 'action == "file" and all(documents[n] in wanted for n in ticked)'}
    - form: form.bulk-documents
      where: not q and status == "Open" and kind == paper.kind
      when: visible(".tick-document", d in wanted)
      values: {rows: "[row.id for row in wanted]"}
      submit: button.file
    - click: .pager a.next
      when: 'visible("form.find-documents", not q and status == "Open" and kind == paper.kind and sort == first_shown)'
    - {use: filter_inbox, with: {words: "''", of_kind: paper.kind, ordering: first_shown}}

discontinue_items:
  tags: [change, stock, bulk]
  difficulty: 3
  max_steps: 30
  draw:
    firm: choice(suppliers)
  setup: |
    wanted = sample([i for i in items if i.supplier == firm and i.status == "Stocked"], randint(2, 3))
    for part in wanted:
        part.on_hand = 0
  goal:
    - Discontinue every item from {{ firm.name }} that has nothing on hand.
    - We will not restock what has run out from {{ firm.name }}. Discontinue its items whose quantity on hand is zero.
    - Of the stock supplied by {{ firm.name }}, mark the items that we have none of as discontinued.
  milestones:
    - {name: selected, reached: len(picked) == len(wanted) and picked == set(wanted)}
  success: all(i.status == "Discontinued" for i in wanted)
  may_change: ["[i.status for i in wanted]"]
  expert:
    - {click: .go-discontinue, when: picked == set(wanted)}
    - {use: pick_items, with: {goods: wanted}}
    - {click: .ask-discontinue, when: picked == set(wanted)}
    - {use: search_stock, with: {words: firm.name}}

change_costs:
  tags: [change, stock, bulk, paging]
  difficulty: 4
  max_steps: 50
  held_out: true
  draw:
    place: choice(sites)
    range_of: choice(categories)
    cap: randint(10, 28)
    wanted: >-
      [i for i in items if i.category == range_of and i.site == place and i.status == "Stocked" and i.cost < cap]
  require: 3 <= len(wanted) <= 12
  target: (place, range_of, cap)
  setup: |
    points = randint(2, 15)
    way = choice(["Increase", "Decrease"])
  goal:
    - >-
      {{ way }} by {{ points }}% the unit cost of every stocked {{ range_of.name }} item at {{ place.name }} that
      now costs less than ${{ cap }}.
    - >-
      At {{ place.name }}, {{ way.lower() }} the cost of the {{ range_of.name }} items under ${{ cap }} by
      {{ points }} percent. Skip discontinued ones.
    - >-
      Apply a {{ points }}% cost {{ way.lower() }} to these items: category {{ range_of.name }}, site
      {{ place.name }}, status Stocked, unit cost below ${{ cap }}.
  milestones:
    - {name: filtered, reached: 'visible("form.find-items", site == place and category == range_of)'}
    - {name: selected, reached: len(picked) == len(wanted) and picked == set(wanted)}
  success: all(i.cost == old(i.cost) * (100 + (points if way == "Increase" else -points)) / 100 for i in wanted)
  may_change: ["[i.cost for i in wanted]"]
  expert:
    - {form: form.reprice, when: picked == set(wanted), values: {direction: way, percent: points}}
    - {use: pick_items, with: {goods: wanted}}
    - {click: .ask-reprice, when: picked == set(wanted)}
    - click: .pager a.next
      when: 'visible("form.find-items", not q and site == place and category == range_of and not low)'
    - {use: filter_stock, with: {words: "''", site_id: str(place.id), category_id: str(range_of.id), only_low: "False"}}

review_claims:
  tags: [change, claims, table, rules]
  difficulty: 4
  max_steps: 40
  draw:
    worker: choice(employees)
    waiting: '[c for c in claims if c.employee == worker and c.status == "Submitted"]'
  require: len(waiting) > 1
  target: worker
  setup: |
    for heading in set(c.expense for c in waiting):
        heading.limit = money(int(heading.limit * randint(60, 150) / 500) * 5)
    over = sample(waiting, randint(1, len(waiting) - 1))
    for entry in waiting:
        entry.amount = entry.expense.limit * (randint(1020, 1300) if entry in over else randint(700, 1000)) / 1000
  goal:
    - >-
      Review the submitted claims of {{ worker.name }}. Approve those within the handbook's limit for their type,
      and reject the rest as "Over the limit".
    - >-
      Decide every submitted expense claim by {{ worker.name }}: reject it with the reason "Over the limit" if it
      exceeds the limit in the handbook, and otherwise approve it.
    - >-
      Using the expense limits in the handbook, approve each waiting claim from {{ worker.name }} that is at or
      under its limit. Reject the others, giving "Over the limit".
  evidence: seen("table.limits")
  milestones:
    - {name: limits, reached: seen("table.limits")}
    - {name: listed, reached: "seen(waiting[0].amount) and seen(waiting[1].amount)"}
  success: >-
    seen("table.limits")
    and all(c.status == "Rejected" and c.reason == "Over the limit" if c in over else c.status == "Approved"
    for c in waiting)
  may_change: ["[c.status for c in waiting]", "[c.reason for c in over]"]
  expert:
    - {form: form.reject-claim, when: seen("table.limits") and refusing in over, values: {reason: "'Over the limit'"}}
    - {use: dismiss}
    - {click: a.to-handbook, when: not seen("table.limits")}
    - {goto: /handbook, when: not seen("table.limits")}
    - {click: .approve-claim, where: c in waiting and c not in over}
    - {click: .refuse-claim, where: c in over}
    - {use: list_claims, with: {owner: worker}}
