# Acts in that reservation's wizard.
finish_wizard:
  takes: {order: briefs}
  rules:
    - {click: button.step-back, when: not guest_is(order) or (step == 4 and not extras_are(order))}
    - {form: form.lead-guest, values: {guest: order.guest, arrival: order.arrival, request: order.request}}
    - {click: button.keep-room}
    - {uncheck: "form.stay-extras [name=trial]"}
    - {form: form.stay-extras, values: {breakfast: order.breakfast, protect: "False"}}
    - {use: decline_extra}
    - {use: give_card, with: {given_card: order.card, from_saved: order.saved}}
    - {click: form.pay-stay button}

# Acts from the page of its room, priced for its dates, to the end.
reserve:
  takes: {chosen_brief: briefs}
  rules:
    - {use: clear_overlays}
    - {use: sign_in, with: {who: chosen_brief.card.user}}
    - use: finish_wizard
      when: visible("h1.reserving", is_brief(chosen_brief, room, checkin, checkout, adults, flexible != 0))
      with: {order: chosen_brief}
    - {click: a.reserve-room, where: "is_brief(chosen_brief, r, checkin, checkout, adults, terms == 1)"}

# The whole of a reservation, from any page.
book_stay:
  takes: {wanted_brief: briefs}
  rules:
    - {use: reserve, with: {chosen_brief: wanted_brief}}
    - use: price_rooms
      with:
        asked_place: wanted_brief.room.property
        night_in: wanted_brief.checkin
        day_out: wanted_brief.checkout
        party_size: wanted_brief.adults
