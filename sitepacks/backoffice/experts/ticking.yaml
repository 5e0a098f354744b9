# Takes `due`, the bills still to do, `verb`, and what `filter_bills` takes.
tick_bills:
  - {click: .go-bills, when: "action == verb and all(bills[n] in due for n in ticked)"}
  - use: tick_listed_bills
    when: >-
      visible("form.find-bills", q == words and status == state
      and ("" if department is None else str(department.id)) == team_id
      and ("" if due_by is None else str(due_by)) == last_day)
  - {use: filter_bills}

tick_listed_bills:
  - form: form.bulk-bills
    when: verb == "approve" and visible(".tick-bill", b in due)
    values: {rows: "[row.id for row in due]"}
    submit: button.approve
  - form: form.bulk-bills
    when: verb == "pay" and visible(".tick-bill", b in due)
    values: {rows: "[row.id for row in due]"}
    submit: button.pay
  - {click: .pager a.next}

# Selects the items in `goods` that are on this page, and no others.
pick_items:
  - {use: dismiss}
  - {click: .unpick, when: any(row not in goods for row in picked)}
  - {check: .pick, where: i in goods}
