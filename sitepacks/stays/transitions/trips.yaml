- {page: [trips/cancel.html, account/plus.html], click: button.press-on, do: step += 1}
- page: trips/cancel.html
  submit: form.cancel-stay
  risk: irreversible
  do: |
    reservation.cancelled = form.why
    flash("Your stay is cancelled.")
  goto: &trip "/trips/{{ reservation.id }}"
- page: trips/trip.html
  submit: form.drop-protect
  do: |
    reservation.protected = False
    flash(f"Stay Protect is removed, and ${protect_fee()} is on its way back.")
- page: trips/messages.html
  submit: form.message-host
  do: messages.insert(reservation=reservation, body=form.body.strip())
- page: trips/dates.html
  submit: form.try-dates
  goto: "/trips/{{ b.id }}/dates?checkin={{ arrive }}&checkout={{ leave }}"
- page: trips/dates.html
  submit: form.shift-stay
  do: |
    b.nightly = rate_of(b.room, checkin)
    b.checkin = checkin
    b.checkout = checkout
    flash("Your dates are changed.")
  goto: *trip
- page: trips/review.html
  submit: form.stay-review
  risk: irreversible
  do: |
    reviews.insert(
        property=reservation.room.property, reservation=reservation, author=user.first, party=form.party,
        mark=int(form.mark), liked=form.liked.strip(), disliked=form.disliked.strip())
    flash("Thank you. Your review is published.")
  goto: *trip
