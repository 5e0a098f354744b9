# Acts until someone is signed in.
join_club:
  takes: {member: users | None}
  rules:
    - {use: sign_in, with: {who: member}}
    - {click: a.to-club, when: user is None}
    - {goto: "https://flights.example/login", when: user is None}

# `section` is the path after /club.
open_club:
  takes: {owner: users | None, section: text}
  rules:
    - {use: join_club, with: {member: owner}}
    - {click: a.club-tab, where: tab == section}
    - {click: a.to-club}
    - {use: go_home}

# By reference and last name.
open_booking:
  takes: {sought: bookings}
  rules:
    - {click: a.back-to-booking, where: held == sought}
    - {form: form.retrieve, values: {reference: sought.reference, surname: "passengers_of(sought)[0].last"}}
    - {click: a.to-manage}
    - {use: go_home}

# From its owner's account.
open_trip:
  takes: {sought: bookings}
  rules:
    - {click: a.back-to-booking, where: held == sought}
    - {click: a.to-trip, where: b == sought}
    - {use: open_club, with: {owner: sought.user, section: "''"}}

# These go on from the booking's page.

take_seat:
  takes: {holder: tickets, wanted_seat: text}
  rules:
    - {click: form.keep-seat button, where: ticket == holder and seat_pick == wanted_seat}
    - {click: button.seat, where: ticket == holder and code == wanted_seat}
    - {click: a.to-seat, where: t == holder}

list_changes:
  takes: {moving: legs, new_day: date}
  rules:
    - {use: pick_date, when: 'visible("form.new-day", leg == moving)', with: {picker: "'new'", to_pick: new_day}}
    - {click: button.show-changes, where: leg == moving}
    - {click: a.to-change, where: leg == moving}

move_flight:
  takes: {moved: legs, onto: services, onto_day: date}
  rules:
    - {click: form.move-flight button, where: leg == moved and service == onto and day == onto_day}
    - {click: a.to-move, where: leg == moved and s == onto and day == onto_day}
    - {use: list_changes, with: {moving: moved, new_day: onto_day}}

# `repaid` is "card" or "voucher".
cancel_flights:
  takes: {dropped: bookings, repaid: text}
  rules:
    - {form: form.cancel-flights, where: booking == dropped, values: {way: repaid}}
    - {click: button.keep-booking}
    - {click: button.begin-cancel, where: booking == dropped}
    - {click: a.to-cancel-booking, where: booking == dropped}

check_in:
  takes: {boarding: legs, flyers: "list[tickets]"}
  rules:
    - form: form.check-in
      where: leg == boarding
      values: {who: "[str(flyer.id) for flyer in flyers]", safe: "True"}
    - {click: a.to-check-in, where: leg == boarding}

edit_passenger:
  takes: {edited: passengers, new_passport: text, new_meal: text, new_help: text}
  rules:
    - form: form.passenger
      where: passenger == edited
      values: {passport: new_passport, meal: new_meal, assistance: new_help}
    - {click: a.to-passenger, where: p == edited}
