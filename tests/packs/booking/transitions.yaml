- {page: layout.html, hover: .menu, do: menu_open = True}
- {page: layout.html, hover: main, do: menu_open = False}

# The autocomplete
- page: home.html
  input: "#to"
  do: |
    typed = value.strip()
    cursor = 0
    picked = None
- page: home.html
  press: "#to"
  keys: [ArrowDown, ArrowUp, Enter]
  cases:
    - when: key == "Enter" and len(suggestions()) > 0
      do: |
        picked = suggestions()[cursor]
        fields.to = picked.city
        typed = ""
    - when: len(suggestions()) > 0
      do: cursor = (cursor + (1 if key == "ArrowDown" else -1)) % len(suggestions())
- page: home.html
  click: "[role=option]"
  do: |
    picked = a
    fields.to = a.city
    typed = ""

# The date picker
- {page: home.html, focus: "#departure", do: calendar_open = True}
- {page: home.html, click: button.calendar, do: calendar_open = not calendar_open}
- {page: home.html, click: button.earlier, do: months_ahead -= 1}
- {page: home.html, click: button.later, do: months_ahead += 1}
- page: home.html
  click: button.day
  do: |
    fields.departure = str(d)
    calendar_open = False

- page: home.html
  submit: form.trip
  risk: read
  form: {origin: airports | None, departure: date | None}
  checks:
    - {field: to, require: picked is not None, message: Choose a destination from the list.}
    - {field: to, require: picked != form.origin, message: Choose two different airports.}
    - {field: departure, require: form.departure is not None, message: Choose a date.}
  goto: "/flights/{{ form.origin.id }}/{{ picked.id }}?day={{ form.departure }}"

# The wizard
- page: wizard.html
  submit: form.passenger
  in_place: true
  checks:
    - field: full-name
      require: form["full-name"].strip() not in names
      message: That passenger is already on the booking.
  do: |
    names.append(form["full-name"].strip())
    fields["full-name"] = ""
- {page: wizard.html, click: button.remove, do: names.remove(name)}
- {page: wizard.html, click: button.onward, do: step = 2}
- {page: wizard.html, click: button.previous, do: step -= 1}
- page: wizard.html
  submit: form.cabin
  form: {cabin: cabins | None}
  in_place: true
  do: |
    chosen_cabin = form.cabin
    step = 3
- page: wizard.html
  submit: form.confirm
  risk: irreversible
  do: |
    total = fare(origin, destination, day, slot) * len(names)
    bookings.insert(origin=origin, destination=destination, day=day, slot=slot,
                    cabin=chosen_cabin, passengers=names, total=total)
    flash("Your flight is booked.")
  goto: /trips
