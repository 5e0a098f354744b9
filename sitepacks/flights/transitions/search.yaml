# The autocomplete
- page: airport_fields.html
  input: input.airport-box
  do: &suggest |
    typing = box
    typed = (fields.origin if box == "origin" else fields.destination).strip()
    cursor = 0
- {page: airport_fields.html, click: input.airport-box, do: *suggest}
- page: airport_fields.html
  press: input.airport-box
  keys: [ArrowDown, ArrowUp, Enter, Escape]
  cases:
    - {when: key == "Escape", do: typing = ""}
    - when: key == "Enter" and typing == box and len(suggestions()) > 0
      do: take_suggestion(suggestions()[cursor])
    - when: typing == box and len(suggestions()) > 0
      do: cursor = (cursor + (1 if key == "ArrowDown" else -1)) % len(suggestions())
- {page: suggestions.html, click: li.airport, do: take_suggestion(a)}

- {page: home.html, change: input.trip-type, do: round_trip = value == "return"}
- page: home.html
  submit: form.flight-search
  in_place: true
  checks:
    - field: origin
      require: airport_of(form.origin) is not None
      message: Choose the airport that you fly from among the suggestions.
    - field: destination
      require: airport_of(form.destination) is not None
      message: Choose the airport that you fly to among the suggestions.
    - {require: 'picked_date("depart", None) is not None', message: Choose a departure date.}
    - require: 'not round_trip or picked_date("return", today) > picked_date("depart", today)'
      message: Choose a return date after your departure, or search one way.
  goto: >-
    /flights/{{ airport_of(form.origin).id }}/{{ airport_of(form.destination).id }}?day={{ picked_date("depart",
    None) }}&back={{ picked_date("return", None) if round_trip else None }}&adults={{ form.adults }}

- {page: results.html, click: button.show-fares, do: unfolded = None if unfolded == s else s}
- page: results.html
  submit: form.take-fare
  cases:
    - when: returning != 0
      checks:
        - require: out_flight is not None and day > out_day
          message: The return flight must be on a later day than the outbound one.
      do: |
        back_flight = s
        back_day = day
      goto: /book
    - when: back is None
      do: start_basket(s, day, f, adults, back)
      goto: /book
    - do: start_basket(s, day, f, adults, back)
      goto: "/flights/{{ destination.id }}/{{ origin.id }}?day={{ back }}&adults={{ adults }}&returning=1"
