# Takes `member`. Acts until someone is signed in.
join_club:
  - {use: sign_in, with: {who: member}}
  - {click: a.to-club, when: user is None}
  - {goto: "https://flights.example/login", when: user is None}

# Takes `owner`, and `section`: the path after /club.
open_club:
  - {use: join_club, with: {member: owner}}
  - {click: a.club-tab, where: tab == section}
  - {click: a.to-club}
  - {use: go_home}

# Takes `sought`, and opens it by reference and last name.
open_booking:
  - {click: a.back-to-booking, where: held == sought}
  - {form: form.retrieve, values: {reference: sought.reference, surname: "passengers_of(sought)[0].last"}}
  - {click: a.to-manage}
  - {use: go_home}

# Takes `sought`, and opens it from its owner's account.
open_trip:
  - {click: a.back-to-booking, where: held == sought}
  - {click: a.to-trip, where: b == sought}
  - {use: open_club, with: {owner: sought.user, section: "''"}}

# These go on from the booking's page.

# Takes `holder`, a ticket, and `wanted_seat`.
take_seat:
  - {click: form.keep-seat button, where: ticket == holder and seat_pick == wanted_seat}
  - {click: button.seat, where: ticket == holder and code == wanted_seat}
  - {click: a.to-seat, where: t == holder}

# Takes `moving`, a leg, and `new_day`.
list_changes:
  - {use: pick_date, when: 'visible("form.new-day", leg == moving)', with: {picker: "'new'", to_pick: new_day}}
  - {click: button.show-changes, where: leg == moving}
  - {click: a.to-change, where: leg == moving}

# Takes `moved`, a leg, `onto`, a service, and `onto_day`.
move_flight:
  - {click: form.move-flight button, where: leg == moved and service == onto and day == onto_day}
  - {click: a.to-move, where: leg == moved and s == onto and day == onto_day}
  - {use: list_changes, with: {moving: moved, new_day: onto_day}}

# Takes `dropped`, a booking, and `repaid`: "card" or "voucher".
cancel_flights:
  - {form: form.cancel-flights, where: booking == dropped, values: {way: repaid}}
  - {click: button.keep-booking}
  - {click: button.begin-cancel, where: booking == dropped}
  - {click: a.to-cancel-booking, where: booking == dropped}

# Takes `boarding`, a leg, and `flyers`, its tickets to check in.
check_in:
  - form: form.check-in
    where: leg == boarding
    values: {who: "[str(flyer.id) for flyer in flyers]", safe: "True"}
  - {click: a.to-check-in, where: leg == boarding}

# Takes `edited`, a passenger, with `new_passport`, `new_meal` and `new_help`.
edit_passenger:
  - form: form.passenger
    where: passenger == edited
    values: {passport: new_passport, meal: new_meal, assistance: new_help}
  - {click: a.to-passenger, where: p == edited}
