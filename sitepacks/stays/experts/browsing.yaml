# Goes first in every expert, since both overlays refuse clicks behind them.
clear_overlays:
  - {use: dismiss_cookies}
  - {click: button.nag-no}

go_home:
  - {click: a.hearthway, when: not at("home.html")}
  - {goto: "https://stays.example/"}

# Opens its page of rooms.
find_place:
  takes: {wanted_place: properties}
  rules:
    - {click: a.to-overview, where: p == wanted_place and not at("place/overview.html")}
    - {click: a.to-place, where: p == wanted_place}
    - {form: form.by-name, values: {q: wanted_place.name}}
    - {use: go_home}

price_rooms:
  takes: {asked_place: properties, night_in: date, day_out: date, party_size: int}
  rules:
    - form: form.room-dates
      where: property == asked_place
      values: {checkin: night_in, checkout: day_out, adults: str(party_size)}
    - {use: find_place, with: {wanted_place: asked_place}}

sift_reviews:
  takes: {reviewed: properties, of_party: text, mentioning: text, ordering: text}
  rules:
    - form: form.sift-reviews
      where: property == reviewed
      values: {party: of_party, words: mentioning, order: ordering}
    - {click: a.to-guest-reviews, where: p == reviewed}
    - {use: find_place, with: {wanted_place: reviewed}}

# `ahead` is a month, counted from this one.
open_calendar:
  takes: {watched: rooms, ahead: int}
  rules:
    - {click: a.month-link, where: room == watched and abs(m - ahead) < abs(month - ahead)}
    - {click: a.to-calendar, where: r == watched}
    - {use: find_place, with: {wanted_place: watched.property}}

# `top_rate` is 0 for no limit.
search_stays:
  takes:
    in_town: towns
    from_day: date
    to_day: date
    guests: int
    of_kinds: list[text]
    having: list[text]
    least_score: int
    top_rate: int
    sorting: text
    whole_price: bool
  rules:
    - form: form.stay-filters
      values:
        town: str(in_town.id)
        checkin: from_day
        checkout: to_day
        adults: str(guests)
        kind: of_kinds
        amenity: having
        score: str(least_score)
        most: str(top_rate) if top_rate else ""
        sort: sorting
        totals: whole_price
    - form: form.stay-search
      values: {town: str(in_town.id), checkin: from_day, checkout: to_day, adults: str(guests)}
    - {use: go_home}
