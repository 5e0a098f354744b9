# Acts until both airport boxes name them.
fill_airports:
  takes: {from_port: airports, to_port: airports}
  rules:
    - {click: li.airport, where: 'a == (from_port if box == "origin" else to_port)'}
    - {fill: "#origin", value: from_port.city, when: fields.origin != place(from_port)}
    - {click: "#origin", when: fields.origin != place(from_port)}
    - {fill: "#destination", value: to_port.city, when: fields.destination != place(to_port)}
    - {click: "#destination", when: fields.destination != place(to_port)}

go_home:
  - {click: a.skerry-home, when: not at("home.html")}
  - {goto: "https://flights.example/"}

# Searches from any page. For one way, `homeward` is `outward` again.
search_flights:
  takes: {start: airports, finish: airports, outward: date, homeward: date | None, heads: int}
  rules:
    - {check: "input.trip-type[value=one-way]", when: homeward == outward}
    - {check: "input.trip-type[value=return]", when: homeward != outward}
    - {use: fill_airports, when: at("home.html"), with: {from_port: start, to_port: finish}}
    - {use: pick_date, with: {picker: "'depart'", to_pick: outward}}
    - {use: pick_date, with: {picker: "'return'", to_pick: homeward}}
    - {select: "#adults", value: str(heads)}
    - {click: button.find-flights}
    - {use: go_home}

list_flights:
  takes: {line: routes, travel_day: date}
  rules:
    - use: search_flights
      with: {start: line.origin, finish: line.destination, outward: travel_day, homeward: travel_day, heads: "1"}

open_airport:
  takes: {port: airports}
  rules:
    - {click: a.to-airport, where: a == port}
    - {click: a.country, where: o.country == port.country and (country != port.country or page != 1)}
    - {click: a.to-destinations}
    - {use: go_home}

# `ahead` is a month, counted from this one.
open_low_fares:
  takes: {watched: routes, ahead: int}
  rules:
    - {click: a.fare-month, where: route == watched and m == ahead}
    - {click: a.to-route-fares, where: r == watched}
    - {use: open_airport, with: {port: watched.origin}}

open_status:
  takes: {tracked: services, status_day: date}
  rules:
    - {form: form.flight-status, values: {flight: tracked.number, day: str(status_day)}}
    - {click: a.to-status}
    - {use: go_home}

# `place_in_party` counts from 1.
enter_traveller:
  takes: {person: travellers, place_in_party: int}
  rules:
    - {click: button.use-saved, where: n == place_in_party and t == person and fields.first != t.first}
    - form: form.traveller
      where: n == place_in_party
      values: {first: person.first, last: person.last, born: person.born}
    - {click: a.to-traveller, where: k == place_in_party}

# Pays for the flights in the basket.
check_out_flights:
  takes: {order: plans}
  rules:
    - use: enter_traveller
      when: entered(order) < len(order.people)
      with: {person: "order.people[entered(order)]", place_in_party: entered(order) + 1}
    - {form: form.extras, values: {bags: str(order.bags), cover: '"yes" if order.covered else "no"'}}
    - {click: a.to-extras, when: not extras_are(order)}
    - {click: button.drop-code, when: basket_promo != order.promo}
    - {form: form.offer-code, when: order.promo is not None, values: {code: order.promo.code}}
    - {use: decline_extra}
    - {use: give_card, with: {given_card: order.card, from_saved: order.signed_in}}
    - {form: form.pay-flights, values: {contact: order.card.user.email, terms: "True"}}
    - {click: a.to-basket}
    - {use: go_home}

# The whole of a booking, from any page.
book_flights:
  takes: {planned: plans}
  rules:
    - {use: join_club, when: planned.signed_in and user is None, with: {member: planned.card.user}}
    - {use: check_out_flights, when: flights_are(planned), with: {order: planned}}
    - click: form.take-fare button
      where: f == planned.fare and fits_search(planned, s, day, back, adults, returning)
    - click: button.show-fares
      where: unfolded != s and fits_search(planned, s, day, back, adults, returning)
    - use: search_flights
      with:
        start: planned.out.route.origin
        finish: planned.out.route.destination
        outward: planned.out_day
        homeward: planned.out_day if planned.back_day is None else planned.back_day
        heads: len(planned.people)
