# Takes `visitor`. Acts until someone is signed in.
be_guest:
  - {use: clear_overlays}
  - {use: sign_in, with: {who: visitor}}
  - {click: a.guest-sign-in}
  - {goto: "https://stays.example/login", when: user is None}

# Takes `owner`, and `entry`: a path in the menu.
open_menu:
  - {use: be_guest, with: {visitor: owner}}
  - {click: a.menu-link, where: link == entry}
  - {click: button.guest-menu}
  - {use: go_home}

# Takes `holder`, and `section`: a path under /account.
open_settings:
  - {click: a.account-link, where: link == section}
  - {use: open_menu, with: {owner: holder, entry: "'/account'"}}

# Takes `sought`, a reservation.
open_stay:
  - {click: a.to-this-stay, where: reservation == sought and not at("trips/trip.html")}
  - {click: a.to-stay, where: b == sought}
  - {click: a.trips-tab, where: k == state_of(sought)}
  - {use: open_menu, with: {owner: sought.user, entry: "'/trips'"}}

# Takes `dropped`, a reservation, and `excuse`.
cancel_stay:
  - {form: form.cancel-stay, where: reservation == dropped, values: {why: excuse}}
  - {click: button.press-on, when: 'at("trips/cancel.html") and path == f"/trips/{dropped.id}/cancel"'}
  - {click: a.to-cancel-stay, where: b == dropped}
  - {click: details.more-options summary, where: b == dropped}
  - {use: open_stay, with: {sought: dropped}}

# Takes `moving`, a reservation, `new_in` and `new_out`.
try_dates:
  - {use: pick_date, when: 'visible("form.try-dates", b == moving)', with: {picker: "'in'", to_pick: new_in}}
  - {use: pick_date, when: 'visible("form.try-dates", b == moving)', with: {picker: "'out'", to_pick: new_out}}
  - {click: button.check-dates, where: b == moving}
  - {click: a.to-dates, where: b == moving}
  - {use: open_stay, with: {sought: moving}}

# Takes `into`, a shortlist, and `liked_place`.
save_place:
  - {use: be_guest, with: {visitor: into.user}}
  - {click: button.toggle-save, where: p == liked_place and own == into}
  - {click: button.save-place, where: p == liked_place}
  - {use: find_place, with: {wanted_place: liked_place}}
