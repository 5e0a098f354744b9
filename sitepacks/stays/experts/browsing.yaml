# Goes first in every expert, since both overlays refuse clicks behind them.
clear_overlays:
  - {use: dismiss_cookies}
  - {click: button.nag-no}

go_home:
  - {click: a.hearthway, when: not at("home.html")}
  - {goto: "https://stays.example/"}

# Takes `wanted_place`, and opens its page of rooms.
find_place:
  - {click: a.to-overview, where: p == wanted_place and not at("place/overview.html")}
  - {click: a.to-place, where: p == wanted_place}
  - {form: form.by-name, values: {q: wanted_place.name}}
  - {use: go_home}

# Takes `asked_place`, `night_in`, `day_out` and `party_size`.
price_rooms:
  - form: form.room-dates
    where: property == asked_place
    values: {checkin: night_in, checkout: day_out, adults: str(party_size)}
  - {use: find_place, with: {wanted_place: asked_place}}

# Takes `reviewed`, `of_party`, `mentioning` and `ordering`.
sift_reviews:
  - form: form.sift-reviews
    where: property == reviewed
    values: {party: of_party, words: mentioning, order: ordering}
  - {click: a.to-guest-reviews, where: p == reviewed}
  - {use: find_place, with: {wanted_place: reviewed}}

# Takes `watched`, a room, and `ahead`, a month counted from this one.
open_calendar:
  - {click: a.month-link, where: room == watched and abs(m - ahead) < abs(month - ahead)}
  - {click: a.to-calendar, where: r == watched}
  - {use: find_place, with: {wanted_place: watched.property}}

# Takes `in_town`, `from_day`, `to_day`, `guests`, `of_kinds`, `having`, `least_score`, `top_rate` (or 0),
# `sorting` and `whole_price`.
search_stays:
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
  - {form: form.stay-search, values: {town: str(in_town.id), checkin: from_day, checkout: to_day, adults: str(guests)}}
  - {use: go_home}
