# `sought` is a supplier's registration.
enter_supplier:
  takes: {sought: documents}
  rules:
    - form: form.supplier-form
      where: edit is None
      values:
        name: sought.sender
        tax_id: sought.tax_id
        category: sought.category.name
        contact: sought.contact
        email: sought.email
        phone: sought.phone
        street: sought.street
        city: sought.city
        region: sought.region.name
        zip_code: sought.zip_code
        terms: sought.terms
        routing: sought.routing
        account: sought.account
    - {use: key_in}

# `sought` is an invoice, and `entries` are its lines.
enter_bill:
  takes: {sought: documents, entries: "list[document_lines]"}
  rules:
    - form: form.bill-form
      where: doc == sought
      values:
        supplier: sought.sender
        reference: sought.reference
        dated: sought.dated
        department: sought.department.name
        description1: bill_cell(entries, 0, 0)
        quantity1: bill_cell(entries, 0, 1)
        price1: bill_cell(entries, 0, 2)
        description2: bill_cell(entries, 1, 0)
        quantity2: bill_cell(entries, 1, 1)
        price2: bill_cell(entries, 1, 2)
        description3: bill_cell(entries, 2, 0)
        quantity3: bill_cell(entries, 2, 1)
        price3: bill_cell(entries, 2, 2)
        tax: sought.tax
        total: sought.amount
    - {use: key_in}

# Acts inside the order wizard.
fill_order:
  takes:
    seller: suppliers | None
    place: sites | None
    by_day: date | None
    goods: list[items]
    amounts: list[int]
  rules:
    - {form: form.order-header, values: {supplier: seller.name, site: place.name, needed: by_day}}
    - {click: a.to-order-header, when: draft_supplier != seller or draft_site != place or draft_needed != by_day}
    - {click: form.place-order button, when: "draft_matches(goods, amounts)"}
    - {click: a.to-order-review, when: "draft_matches(goods, amounts)"}
    - {click: .drop-line, where: line.item not in goods}
    - use: add_order_line
      with:
        n: "next((k for k in range(len(goods)) if draft_lines.get(item=goods[k], quantity=amounts[k]) is None), 0)"
    - {click: a.to-order-lines}

add_order_line:
  takes: {n: int, goods: "list[items]", amounts: "list[int]"}
  rules:
    - {form: form.add-line, values: {item: "goods[n].id", quantity: "amounts[n]"}}

# `words` find the item.
edit_item:
  takes: {sought: items | None, words: text, new_bin: text, new_count: int, new_level: int}
  rules:
    - form: form.quick-edit
      where: i == sought
      values: {bin: new_bin, on_hand: new_count, reorder_at: new_level, cost: sought.cost}
    - {click: .edit-item, where: i == sought}
    - {use: search_stock}

change_job:
  takes: {sought: employees, new_boss: employees | None, new_site: sites, new_salary: money}
  rules:
    - form: form.change-job
      where: person == sought
      values:
        department: new_boss.department.name
        manager: new_boss.name
        site: new_site.name
        contract: sought.contract
        salary: new_salary
    - {click: a.to-change, where: person == sought}
    - {use: open_person}

# `wrong` is a line of a count sheet.
correct_count:
  takes: {wrong: document_lines}
  rules:
    - use: edit_item
      with:
        sought: wrong.item
        words: wrong.item.sku
        new_bin: wrong.item.bin
        new_count: wrong.quantity
        new_level: wrong.item.reorder_at
