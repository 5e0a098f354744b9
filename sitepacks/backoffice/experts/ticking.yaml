# `due` are the bills still to do.
tick_bills:
  takes: {due: "list[bills]", verb: text, words: text, state: text, team_id: text, last_day: text}
  rules:
    - {click: .go-bills, when: "action == verb and all(bills[n] in due for n in ticked)"}
    - use: tick_listed_bills
      when: >-
        visible("form.find-bills", q == words and status == state
        and ("" if department is None else str(department.id)) == team_id
        and ("" if due_by is None else str(due_by)) == last_day)
    - {use: filter_bills}

tick_listed_bills:
  takes: {verb: text, due: "list[bills]"}
  rules:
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
  takes: {goods: "list[items]"}
  rules:
    - {use: dismiss}
    - {click: .unpick, when: any(row not in goods for row in picked)}
    - {check: .pick, where: i in goods}
