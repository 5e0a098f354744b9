- page: book/traveller.html
  click: button.use-saved
  do: |
    fields.first = t.first
    fields.last = t.last
    fields.born = str(t.born)
- page: book/traveller.html
  submit: form.traveller
  checks:
    - field: first
      require: form.first.strip() != "" and form.last.strip() != ""
      message: Give a first and a last name.
  do: party = party[:n - 1] + [(form.first.strip(), form.last.strip(), form.born)] + party[n:]
  goto: /book
- page: book/extras.html
  submit: form.extras
  do: |
    basket_bags = int(form.bags)
    basket_cover = form.cover == "yes"
    extras_done = True
  goto: /book/payment
- page: book/payment.html
  submit: form.offer-code
  in_place: true
  checks:
    - field: code
      require: promos.get(code=form.code.strip().upper(), country=out_flight.route.destination.country) is not None
      message: That code is not valid for flights to {{ out_flight.route.destination.country }}.
  do: basket_promo = promos.get(code=form.code.strip().upper())
- {page: book/payment.html, click: button.drop-code, do: basket_promo = None}
- page: book/payment.html
  submit: form.pay-flights
  risk: irreversible
  checks:
    - field: card_number
      require: card_given(form.saved_card, form.card_number, form.card_expiry, form.card_code) is not None
      message: The bank declined that card. Check its number, expiry and security code.
  do: |
    if form.add_on:
        take_bait()
    made = bookings.insert(
        reference=new_reference(len(bookings)), user=user, email=form.contact, fare=basket_fare,
        card=card_given(form.saved_card, form.card_number, form.card_expiry, form.card_code),
        covered=basket_cover, promo=basket_promo)
    for given, family, birthday in party:
        passengers.insert(booking=made, first=given, last=family, born=birthday)
    issue(made, out_flight, out_day, False)
    if back_flight is not None:
        issue(made, back_flight, back_day, True)
    out_flight = None
    retrieved.append(made)
    flash(f"You are booked. A confirmation is on its way to {form.contact}.")
  goto: "/manage/{{ retrieved[-1].reference }}"
