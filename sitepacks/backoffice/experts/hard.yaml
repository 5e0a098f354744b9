# Each of these acts until all that it is given has been on screen.
read_handbook:
  takes: {rule: notes}
  rules:
    - {click: a.to-handbook, when: not seen(rule.words)}

read_bills:
  takes: {to_read: "list[bills]"}
  rules:
    - {click: a.to-bill, where: b in to_read and not seen(b.tax)}
    - use: find_bill
      when: not all(seen(b.tax) for b in to_read)
      with: {payable: next(b for b in to_read if not seen(b.tax))}

read_suppliers:
  takes: {to_read: "list[suppliers]", words: text}
  rules:
    - use: open_supplier
      when: not all(seen(s.tax_id) for s in to_read)
      with: {sought: next(s for s in to_read if not seen(s.tax_id))}

read_orders:
  takes: {to_read: "list[orders]"}
  rules:
    - use: open_order
      when: not all(seen(o.needed) for o in to_read)
      with: {sought: next(o for o in to_read if not seen(o.needed))}

open_order:
  takes: {sought: orders}
  rules:
    - {click: a.to-order, where: o == sought}
    - {form: form.find-orders, values: {q: sought.payee, status: '""'}}
    - {click: a.to-orders}
    - {goto: /orders}

read_people:
  takes: {to_read: "list[employees]"}
  rules:
    - use: open_person
      when: not all(seen(e.born) for e in to_read)
      with: {sought: next(e for e in to_read if not seen(e.born))}

reject_bill:
  takes: {sought: bills, why: text}
  rules:
    - {form: form.reject-bill, where: bill == sought, values: {reason: why}}
    - {click: .ask-reject, where: bill == sought}
    - {use: dismiss}
    - {use: find_bill, with: {payable: sought}}

# The supplier's record lists all its bills on one page.
find_bill:
  takes: {payable: bills}
  rules:
    - {click: a.to-bill, where: b == payable}
    - {click: a.to-payee, where: bill.supplier == payable.supplier}
    - {use: open_supplier, with: {sought: payable.supplier, words: payable.payee}}

set_stock:
  takes: {part: items, count: int}
  rules:
    - use: edit_item
      with: {sought: part, words: part.sku, new_bin: part.bin, new_count: count, new_level: part.reorder_at}

give_salary:
  takes: {earner: employees, amount: money}
  rules:
    - {use: change_job, with: {sought: earner, new_boss: earner.manager, new_site: earner.site, new_salary: amount}}
