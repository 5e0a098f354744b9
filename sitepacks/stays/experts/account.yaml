# Acts until someone is signed in.
be_guest:
  takes: {visitor: users}
  rules:
    - {use: clear_overlays}
    - {use: sign_in, with: {who: visitor}}
    - {click: a.guest-sign-in}
    - {goto: "https://stays.example/login", when: user is None}

# `entry` is a path in the menu.
open_menu:
  takes: {owner: users, entry: text}
  rules:
    - {use: be_guest, with: {visitor: owner}}
    - {click: a.menu-link, where: link == entry}
    - {click: button.guest-menu}
    - {use: go_home}

# `section` is a path under /account.
open_settings:
  takes: {holder: users, section: text}
  rules:
    - {click: a.account-link, where: link == section}
    - {use: open_menu, with: {owner: holder, entry: "'/account'"}}

open_stay:
  takes: {sought: reservations}
  rules:
    - {click: a.to-this-stay, where: reservation == sought and not at("trips/trip.html")}
    - {click: a.to-stay, where: b == sought}
    - {click: a.trips-tab, where: k == state_of(sought)}
    - {use: open_menu, with: {owner: sought.user, entry: "'/trips'"}}

cancel_stay:
  takes: {dropped: reservations, excuse: text}
  rules:
    - {form: form.cancel-stay, where: reservation == dropped, values: {why: excuse}}
    - {click: button.press-on, when: 'at("trips/cancel.html") and path == f"/trips/{dropped.id}/cancel"'}
    - {click: a.to-cancel-stay, where: b == dropped}
    - {click: details.more-options summary, where: b == dropped}
    - {use: open_stay, with: {sought: dropped}}

try_dates:
  takes: {moving: reservations, new_in: date, new_out: date}
  rules:
    - {use: pick_date, when: 'visible("form.try-dates", b == moving)', with: {picker: "'in'", to_pick: new_in}}
    - {use: pick_date, when: 'visible("form.try-dates", b == moving)', with: {picker: "'out'", to_pick: new_out}}
    - {click: button.check-dates, where: b == moving}
    - {click: a.to-dates, where: b == moving}
    - {use: open_stay, with: {sought: moving}}

save_place:
  takes: {into: shortlists, liked_place: properties}
  rules:
    - {use: be_guest, with: {visitor: into.user}}
    - {click: button.toggle-save, where: p == liked_place and own == into}
    - {click: button.save-place, where: p == liked_place}
    - {use: find_place, with: {wanted_place: liked_place}}
