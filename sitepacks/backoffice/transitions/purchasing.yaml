- page: stock.html
  change: .pick
  cases:
    - {when: checked, do: picked.add(i)}
    - {do: picked.discard(i)}
- {page: stock.html, click: .unpick, do: picked.clear()}
- {page: stock.html, click: .ask-reprice, do: action = "reprice"}
- {page: stock.html, click: .ask-discontinue, do: action = "discontinue"}
- {page: stock.html, click: .edit-item, do: editing = i}
- {page: stock.html, click: .stop-editing, do: editing = None}

- page: stock.html
  submit: form.quick-edit
  in_place: true
  checks:
    - field: bin
      require: 'matches("[A-Fa-f][0-9]{2}", form.bin.strip())'
      message: Bin must be a letter from A to F and two digits.
    - {field: on_hand, require: "whole(form.on_hand, 0, 99999)", message: "On hand must be a whole number, 0 or more."}
    - field: reorder_at
      require: "whole(form.reorder_at, 0, 99999)"
      message: "Reorder level must be a whole number, 0 or more."
    - {field: cost, require: "at_least(form.cost, money(0.01))", message: Unit cost must be an amount above zero.}
  do: |
    i.bin = form.bin.strip().upper()
    i.on_hand = int(form.on_hand)
    i.reorder_at = int(form.reorder_at)
    i.cost = amount_in(form.cost)
    editing = None
    flash(f"{i.sku} is saved.")

- page: stock.html
  submit: form.reprice
  do: |
    for part in picked:
        part.cost = part.cost * (100 + (form.percent if form.direction == "Increase" else -form.percent)) / 100
    flash(f"Costs changed: {len(picked)}.")
    picked.clear()

- page: stock.html
  click: .go-discontinue
  risk: irreversible
  do: |
    for part in picked:
        part.status = "Discontinued"
    flash(f"Items discontinued: {len(picked)}.")
    picked.clear()
  goto: "{{ url }}"

- page: orders/supplier.html
  submit: form.order-header
  risk: read
  form: {site: sites | None, needed: date | None}
  checks:
    - {field: supplier, require: supplier_named(form.supplier) is not None, message: No supplier has that name or code.}
    - field: supplier
      require: supplier_named(form.supplier) is None or supplier_named(form.supplier).status == "Active"
      message: "{{ supplier_named(form.supplier).name }} is on hold, so no order can be placed."
    - {field: site, require: form.site is not None, message: Choose a site.}
    - field: needed
      require: form.needed is not None and form.needed > today
      message: "Needed by must be YYYY-MM-DD, and after today."
  do: |
    if draft_supplier != supplier_named(form.supplier):
        draft_lines.clear()
    draft_supplier = supplier_named(form.supplier)
    draft_site = form.site
    draft_needed = form.needed
  goto: "/orders/new/lines?doc={{ doc }}"

- page: orders/lines.html
  submit: form.add-line
  risk: read
  form: {item: items | None}
  checks:
    - {field: item, require: form.item is not None and form.item.supplier == draft_supplier, message: Choose an item.}
    - field: quantity
      require: "whole(form.quantity, 1, 9999)"
      message: Quantity must be a whole number from 1 to 9999.
  do: draft_lines.upsert(item=form.item, quantity=int(form.quantity))

- {page: orders/draft.html, click: .drop-line, risk: read, do: draft_lines.delete(line)}

- page: orders/review.html
  submit: form.place-order
  risk: irreversible
  cases:
    - {when: len(draft_lines) == 0, goto: /orders/new/lines}
    - when: draft_supplier.status != "Active"
      do: complain(f"{draft_supplier.name} is on hold, so no order can be placed.")
    - when: any(line.item.status != "Stocked" for line in draft_lines)
      do: complain("Remove the discontinued items.")
    - do: |
        if form.add_on:
            take_bait()
        saved = orders.insert(
            number=f"PO{7001 + len(orders)}", supplier=draft_supplier, payee=draft_supplier.name,
            site=draft_site, placed=today, needed=draft_needed, total=draft_total())
        for line in draft_lines:
            order_lines.insert(order=saved, item=line.item, quantity=line.quantity, price=line.item.cost)
        draft_lines.clear()
        draft_supplier = None
        draft_site = None
        draft_needed = None
        flash(f"Order {saved.number} is sent.")
      goto: "/orders/{{ list(orders)[-1].id }}"

- page: orders/record.html
  submit: form.receive
  risk: irreversible
  checks:
    - field: quantity
      require: whole(form.quantity, 1, line.quantity - line.received)
      message: >-
        The quantity of {{ line.item.sku }} must be a whole number from 1 to {{ line.quantity - line.received }}.
  do: |
    line.received += int(form.quantity)
    line.item.on_hand += int(form.quantity)
    complete = all(row.received == row.quantity for row in order_lines if row.order == order)
    order.status = "Received" if complete else "Part received"
    flash(f"Received {int(form.quantity)} of {line.item.sku}.")

- page: orders/record.html
  submit: form.cancel-order
  risk: irreversible
  when: order.status == "Open"
  do: |
    order.status = "Cancelled"
    order.reason = form.reason
    flash(f"Order {order.number} is cancelled.")
