- {click: button.dismiss, do: notice_open = False}

- page: customers.html
  change: input.tick
  do: |
    if checked:
        ticked.add(c)
    else:
        ticked.discard(c)
- page: customers.html
  click: button.archive
  do: |
    for chosen in ticked:
        chosen.status = "archived"
    flash(f"Archived {len(ticked)}.")
    ticked.clear()
- page: customers.html
  submit: form.delete
  risk: irreversible
  do: |
    for chosen in ticked:
        customers.delete(chosen)
    flash(f"Deleted {len(ticked)}.")

- {page: customers.html, dblclick: span.name, do: renaming = c}
- page: customers.html
  press: input.rename
  keys: [Enter, Escape]
  do: |
    if key == "Enter" and fields.new_name.strip() != "":
        c.name = fields.new_name.strip()
    renaming = None

- page: [customers.html]
  click: button.pin
  cases:
    - {when: pins.get(customer=c) is None, do: pins.insert(customer=c)}
    - {do: pins.delete(pins.get(customer=c))}
- {page: customers.html, click: button.unpin, do: pins.clear()}
