- page: account/travellers.html
  submit: form.save-traveller
  checks:
    - field: first
      require: form.first.strip() != "" and form.last.strip() != ""
      message: Give a first and a last name.
    - require: travellers.get(user=user, first=form.first.strip(), last=form.last.strip()) is None
      message: That traveller is saved already.
  do: |
    travellers.insert(user=user, first=form.first.strip(), last=form.last.strip(), born=form.born)
    flash("Traveller saved.")
- page: account/travellers.html
  submit: form.forget-traveller
  risk: irreversible
  do: |
    travellers.delete(t)
    flash(f"{t.first} {t.last} is no longer saved.")
- page: account/alerts.html
  submit: form.fare-alert
  checks:
    - field: origin
      require: airport_of(form.origin) is not None and airport_of(form.destination) is not None
      message: Choose both airports among the suggestions.
    - require: >-
        airport_of(form.origin) is None or airport_of(form.destination) is None
        or routes.get(origin=airport_of(form.origin), destination=airport_of(form.destination)) is not None
      message: We do not fly that route.
  do: |
    watched = routes.get(origin=airport_of(form.origin), destination=airport_of(form.destination))
    alerts.upsert(user=user, route=watched, below=form.below)
    flash("We will email you when the fare drops.")
- {page: account/alerts.html, submit: form.stop-alert, do: alerts.delete(w)}
- page: account/preferences.html
  submit: form.club-preferences
  do: |
    user.home = airports[form.home]
    user.seating = form.seating
    user.offers = form.offers
    flash("Preferences saved.")
- page: help/contact.html
  submit: form.write-to-airline
  do: |
    messages.insert(email=form.sender, topic=form.topic, reference=form.reference.strip().upper(), body=form.body)
    flash("Thank you. Your message has reached us.")
  goto: /help
