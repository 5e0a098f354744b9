- page: manage/find.html
  submit: form.retrieve
  checks:
    - field: reference
      require: "booking_of(form.reference, form.surname) is not None"
      message: We cannot find a booking with that reference and last name.
  do: |
    found = booking_of(form.reference, form.surname)
    if found not in retrieved:
        retrieved.append(found)
  goto: "/manage/{{ form.reference.strip().upper() }}"
- page: manage/contact.html
  submit: form.booking-contact
  checks:
    - field: phone
      require: form.phone.strip() == "" or 7 <= len(digits_in(form.phone)) <= 15
      message: A mobile number has 7 to 15 digits.
  do: |
    booking.email = form.contact
    booking.phone = form.phone.strip()
    flash("Your contact details are saved.")
  goto: &booking "/manage/{{ held.reference }}"
- page: manage/upgrade.html
  submit: form.upgrade
  risk: irreversible
  do: |
    booking.fare = f
    flash(f"You now have the {f.name} fare.")
  goto: *booking
- page: manage/cancel.html
  submit: form.cancel-flights
  risk: irreversible
  do: |
    booking.cancelled = form.way
    flash(f"Your booking is cancelled, with ${refund_of(booking, form.way)} returned by {form.way}.")
  goto: *booking
- page: manage/passenger.html
  submit: form.passenger
  checks:
    - field: passport
      require: 'matches("([A-Za-z0-9]{6,10})?", form.passport.strip())'
      message: A passport number has 6 to 10 letters and digits.
  do: |
    passenger.passport = form.passport.strip().upper()
    passenger.meal = form.meal
    passenger.assistance = form.assistance
    flash(f"Details for {name_of(passenger)} are saved.")
  goto: *booking
- page: manage/bags.html
  submit: form.leg-bags
  do: |
    leg.bags = form.bags
    flash("Your bags are updated.")
  goto: *booking
- page: manage/check_in.html
  submit: form.check-in
  checks:
    - {field: who, require: len(form.who) > 0, message: Tick at least one traveller.}
    - require: not is_abroad(leg) or all(t.passenger.passport != "" for t in waiting if str(t.id) in form.who)
      message: >-
        This flight crosses a border. Go back to the booking and add each passport number under the traveller's
        details.
  do: |
    for t in waiting:
        if str(t.id) in form.who:
            t.checked_in = True
    flash("Check-in is complete. Boarding passes are below.")
  goto: *booking
- {page: manage/seats.html, click: button.seat, do: seat_pick = code}
- page: manage/seats.html
  submit: form.keep-seat
  checks:
    - {require: "tickets.get(leg=leg, seat=seat_pick) is None", message: That seat has just been taken.}
  do: |
    ticket.seat = seat_pick
    flash(f"Seat {seat_pick} is reserved for {name_of(ticket.passenger)}.")
  goto: *booking
- page: manage/change.html
  submit: form.new-day
  checks:
    - {require: 'picked_date("new", day) is not None', message: Choose a new date.}
  goto: '/flight/{{ leg.id }}/change?day={{ picked_date("new", day) }}'
- page: manage/confirm_change.html
  submit: form.move-flight
  risk: irreversible
  do: |
    held.fees += held.fare.change_fee * len(passengers_of(held))
    leg.price = max(leg.price, price_of(service, day))
    leg.service = service
    leg.day = day
    for t in tickets_of(leg):
        t.seat = ""
        t.checked_in = False
    flash("Your flight is changed.")
  goto: *booking
- page: manage/claim.html
  submit: form.delay-claim
  risk: irreversible
  checks:
    - {require: leg.delay >= 180, message: This flight was not late enough for compensation.}
    - {require: claims.get(leg=leg) is None, message: This flight has been claimed for already.}
  do: claims.insert(leg=leg, paid_as=form.paid_as)
