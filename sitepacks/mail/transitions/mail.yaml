- {page: mail/list.html, change: .qp-tick-all, do: all_ticked = checked}
- {page: [mail/list.html, mail/thread.html], click: .qp-star, do: t.starred = not t.starred}
- page: mail/list.html
  submit: form.qp-bulk
  form: {rows: "list[int]", tag: labels | None}
  checks:
    - {require: len(form.rows) > 0, message: Select at least one conversation.}
    - {require: form.tag is not None or not form.action.endswith("label"), message: Choose a label first.}
  do: |
    for n in form.rows:
        act_on(threads[n], form.action, form.tag)
    flash(f"{len(form.rows)} {'conversation' if len(form.rows) == 1 else 'conversations'} {outcome_of(form.action)}.")
- page: mail/folder.html
  click: .qp-empty-bin
  risk: irreversible
  do: |
    for item in in_view("bin"):
        item.folder = "gone"
    flash("The Bin is empty.")
  goto: /?view=bin

- page: mail/thread.html
  submit: form.qp-file-away
  do: |
    act_on(thread, form.action, None)
    flash(f"Conversation {outcome_of(form.action)}.")
  goto: /
- page: mail/thread.html
  click: .qp-purge
  risk: irreversible
  do: |
    thread.folder = "gone"
    flash("Conversation deleted forever.")
  goto: /?view=bin
- page: mail/thread.html
  submit: form.qp-snooze
  cases:
    - {when: form.wakes is None or form.wakes <= today, do: complain("Choose a day after today to snooze until.")}
    - do: |
        thread.folder = "snoozed"
        thread.wakes = form.wakes
        flash(f"Snoozed until {long_date(form.wakes)}.")
      goto: /
- {page: mail/thread.html, change: .qp-tag, do: 'act_on(thread, "label" if checked else "unlabel", k)'}
- {page: mail/thread.html, click: .qp-expand, do: expanded.add(m)}
- {page: mail/thread.html, click: .qp-expand-all, do: expanded = set(letters)}
- {page: mail/thread.html, click: .qp-reply, do: 'answering = m; manner = "reply"'}
- {page: mail/thread.html, click: .qp-reply-all, do: 'answering = m; manner = "all"'}
- {page: mail/thread.html, click: .qp-forward, do: 'answering = m; manner = "forward"'}
- {page: mail/thread.html, click: .qp-discard, do: 'answering = None; typed_name = ""'}
- page: mail/thread.html
  click: .qp-block
  cases:
    - {when: blocked.get(address=m.sender) is None, do: blocked.insert(address=m.sender)}
    - do: blocked.delete(blocked.get(address=m.sender))

- page: mail/recipients.html
  input: .qp-to
  do: typed_name = "" if "@" in value.split(",")[-1] else value.split(",")[-1].strip()
- page: mail/recipients.html
  click: .qp-hint
  do: |
    fields.to = ", ".join([a.strip() for a in fields.to.split(",")[:-1]] + [c.address])
    typed_name = ""

- page: mail/thread.html
  submit: form.qp-answer
  risk: irreversible
  in_place: true
  checks:
    - &someone {field: to, require: len(addresses_in(form.to)) > 0, message: Add at least one recipient.}
    - &readable
      field: to
      require: are_addresses(form.to + "," + form.cc)
      message: "To and Cc take email addresses, such as name@example.example, with commas between them."
    - &reachable
      field: to
      require: not any(a.startswith("no-reply@") for a in addresses_in(form.to + "," + form.cc))
      message: A no-reply address does not accept mail.
    - {field: body, require: manner == "forward" or form.body.strip() != "", message: Your reply is empty.}
  do: |
    letter = send_mail(thread, form.to, form.cc, form.body)
    if manner == "forward":
        letter.forwarded = answering
        letter.attachment = answering.attachment
  goto: /thread/{{ thread.id }}

- page: mail/compose.html
  submit: form.qp-write
  risk: irreversible
  form: {attachment: documents | None}
  checks:
    - *someone
    - *readable
    - *reachable
    - {field: subject, require: form.subject.strip() != "", message: Add a subject.}
    - field: attachment
      require: form.attachment is None or form.attachment.megabytes <= 25
      message: "{{ form.attachment.name }} is {{ form.attachment.megabytes }} MB. An attachment can be 25 MB at most."
  do: |
    letter = send_mail(threads.insert(subject=squeezed(form.subject), folder="archive"), form.to, form.cc, form.body)
    letter.attachment = form.attachment
    if draft is not None:
        drafts.delete(draft)
  goto: /?view=sent
- page: mail/compose.html
  click: .qp-save-draft
  do: |
    kept = drafts.insert() if draft is None else draft
    kept.to = fields.to.strip()
    kept.cc = fields.cc.strip()
    kept.subject = squeezed(fields.subject)
    kept.body = fields.body.strip()
    kept.attachment = documents.get(int(fields.attachment) or 0)
    flash("Draft saved.")
  goto: /drafts
- {page: mail/drafts.html, click: .qp-drop-draft, risk: irreversible, do: drafts.delete(d)}
