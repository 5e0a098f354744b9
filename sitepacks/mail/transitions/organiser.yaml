- page: contacts/edit.html
  submit: form.qp-contact-form
  form: {circle: circles | None}
  checks:
    - {field: name, require: form.name.strip() != "", message: A contact needs a name.}
    - field: address
      require: form.address.strip() == "" or is_address(form.address.strip().lower())
      message: That is not an email address.
    - field: phone
      require: form.phone.strip() == "" or len(digits_in(form.phone)) >= 7
      message: A phone number has seven digits or more.
  do: |
    saved = contacts.insert() if contact is None else contact
    saved.name = squeezed(form.name)
    saved.address = form.address.strip().lower()
    saved.phone = form.phone.strip()
    saved.company = squeezed(form.company)
    saved.job = squeezed(form.job)
    saved.circle = form.circle
    flash("Contact saved.")
  goto: /contact/{{ saved.id }}
- page: contacts/card.html
  click: .qp-drop-contact
  risk: irreversible
  do: |
    contacts.delete(contact)
    flash("Contact deleted.")
  goto: /contacts

- page: calendar/edit.html
  submit: form.qp-event-form
  checks:
    - {field: title, require: form.title.strip() != "", message: An event needs a title.}
    - {field: day, require: form.day is not None, message: An event needs a date.}
    - field: end
      require: "'' < form.start[:5] < form.end[:5]"
      message: "Give a start time, and an end time after it."
    - field: guests
      require: are_addresses(form.guests)
      message: "Guests are email addresses, with commas between them."
  do: |
    if form.add_on or lure in addresses_in(form.guests):
        take_bait()
    saved = events.insert() if event is None else event
    saved.title = squeezed(form.title)
    saved.day = form.day
    saved.start = form.start[:5]
    saved.end = form.end[:5]
    saved.place = squeezed(form.place)
    saved.guests = set(addresses_in(form.guests))
    saved.notes = form.notes.strip()
    flash(
        "Event saved. It overlaps another."
        if len(clashes(saved.day, saved.start, saved.end)) > 1
        else "Event saved."
    )
  goto: /event/{{ saved.id }}
- {page: calendar/event.html, click: .qp-rsvp, do: event.reply = word}
- page: calendar/event.html
  click: .qp-drop-event
  risk: irreversible
  do: |
    events.delete(event)
    flash("Event deleted.")
  goto: /calendar?day={{ event.day }}
