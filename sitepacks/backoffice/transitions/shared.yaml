- {page: layout.html, click: .news .dismiss, do: news_open = False}
- {page: layout.html, press: dialog.news, keys: [Escape], do: news_open = False}
- {page: confirm.html, click: .dismiss, do: action = ""}
- {page: confirm.html, press: dialog.confirm, keys: [Escape], do: action = ""}
- {page: [inbox/list.html, bills/list.html], change: .tick-all, do: all_ticked = checked}

- {page: supplier_field.html, input: "#supplier", do: typed = value.strip()}
- page: supplier_field.html
  click: .match
  do: |
    fields.supplier = s.name
    typed = ""

- page: inbox/list.html
  submit: form.bulk-documents
  form: {rows: "list[int]", queue: departments | None}
  in_place: true
  checks:
    - {field: rows, require: len(form.rows) > 0, message: Tick at least one document.}
    - field: queue
      require: form.action != "route" or form.queue is not None
      message: Choose a department to route to.
  do: |
    ticked = form.rows
    action = form.action
    destination = form.queue

- page: inbox/list.html
  click: .go-documents
  do: |
    for n in ticked:
        if action == "file":
            documents[n].status = "Filed"
        else:
            documents[n].queue = destination
    flash(f"Documents {'filed' if action == 'file' else 'routed'}: {len(ticked)}.")
  goto: "{{ url }}"

- page: inbox/document.html
  submit: form.file-one
  do: |
    doc.status = "Filed" if doc.status == "Open" else "Open"
    flash(f"{doc.number} is now {doc.status.lower()}.")

- page: reports/schedules.html
  submit: form.schedule
  form: {recipients: "list[int]"}
  checks:
    - {field: name, require: squeezed(form.name) != "", message: Give the schedule a name.}
    - field: name
      require: not any(gives_text(plan.name, form.name) for plan in schedules)
      message: Another schedule has that name.
    - {field: recipients, require: len(form.recipients) > 0, message: Tick at least one department.}
  do: |
    schedules.insert(
        name=squeezed(form.name), report=form.report, frequency=form.frequency, attachment=form.attachment,
        recipients=set(departments[n] for n in form.recipients))
    flash("The schedule is saved.")

- {page: reports/schedules.html, click: .drop-schedule, do: schedules.delete(plan)}
