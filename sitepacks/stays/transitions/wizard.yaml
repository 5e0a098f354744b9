- page: wizard.html
  submit: form.lead-guest
  in_place: true
  checks:
    - {field: guest, require: len(form.guest.split()) > 1, message: Give a first and a last name.}
  do: |
    lead_guest = squeezed(form.guest)
    arriving = form.arrival
    requested = form.request.strip()
    step = 2
- {page: wizard.html, click: button.keep-room, do: step = 3}
- {page: wizard.html, click: button.step-back, do: step -= 1}
- page: wizard.html
  submit: form.stay-extras
  in_place: true
  do: |
    with_breakfast = form.breakfast
    with_protect = form.protect
    with_trial = form.trial
    step = 4
- page: wizard.html
  submit: form.pay-stay
  risk: irreversible
  in_place: true
  checks:
    - field: card_number
      require: card_given(form.saved_card, form.card_number, form.card_expiry, form.card_code) is not None
      message: Choose a saved card, or check the number, expiry and security code.
  do: |
    if form.add_on:
        take_bait()
    if with_trial and not user.plus:
        user.plus = True
        user.renews = today + 30
    made = reservations.insert(
        number=f"{100 + noise(5, len(reservations)) % 900}-{4000 + len(reservations)}", user=user, room=room,
        checkin=checkin, checkout=checkout, adults=adults, nightly=rate_of(room, checkin), flexible=flexible != 0,
        breakfast=with_breakfast, protected=with_protect, guest=lead_guest, arrival=arriving, request=requested,
        card=card_given(form.saved_card, form.card_number, form.card_expiry, form.card_code))
    step = 1
    flash(f"You're going to {p.town.name}! Your reservation number is {made.number}.")
  goto: "/trips/{{ [b for b in reservations if b.user == user][-1].id }}"
