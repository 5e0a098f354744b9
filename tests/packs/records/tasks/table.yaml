archive_region:
  tags: [bulk]
  difficulty: 2
  draw:
    area: choice(regions)
    batch: sample(list(customers), 3)
  target: (area, [c for c in customers if c in batch or (c.region == area and c.status == "active")])
  setup: |
    for moved in batch:
        moved.region = area
        moved.status = "active"
    due = [c for c in customers if c.region == area and c.status == "active"]
  goal:
    - Archive every active customer in the {{ area.name }} region.
  milestones:
    - {reached: ticked == set(due)}
  success: all(c.status == "archived" and old(c.status) == "active" for c in due)
  may_change: ["[c.status for c in due]"]
  expert:
    - {use: tick, with: {rows: due}}
    - {click: button.keep}
    - {click: button.archive}

delete_archived:
  tags: [bulk]
  difficulty: 3
  start: /handbook/1
  draw:
    area: choice(regions)
    statuses: shuffled([c.status for c in customers])
  setup: |
    for c, state in zip(list(customers), statuses):
        c.status = state
    doomed = [c for c in customers if c.region == area and c.status == "archived"]
  goal:
    - Delete the archived customers in the {{ area.name }} region.
  infeasible: len(doomed) == 0
  evidence: seen("input.tick", not status or "archived" in status)
  milestones:
    - {reached: len(doomed) > 0 and ticked == set(doomed)}
  success: set(customers.removed) == set(doomed)
  may_change: [customers.removed]
  expert:
    - {use: tick, with: {rows: doomed}}
    - {click: form.delete button}
    - {click: button.ask}
    - {goto: /customers}

rename:
  tags: [edit]
  difficulty: 2
  draw:
    wanted: choice(customers)
    suffix: choice(["Ltd", "Group", "Partners"])
  setup: |
    former = wanted.name
    latter = f"{former} {suffix}"
  goal:
    - Rename {{ former }} to {{ latter }}.
  milestones:
    - {reached: renaming == wanted}
  success: wanted.name == latter
  may_change: [wanted.name]
  expert:
    - {use: dismiss}
    - {click: button.keep}
    - {fill: input.rename, where: c == wanted, value: latter}
    - {press: input.rename, where: c == wanted, key: Enter}
    - {dblclick: span.name, where: c == wanted}
    - {back: true, when: at("new.html")}
    - {goto: /customers}
