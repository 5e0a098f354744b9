book_cheapest:
  tags: [book]
  difficulty: 4
  weight: 2
  draw:
    source: choice(airports)
    sink: choice(a for a in airports if a != source)
    travel_day: today + randint(1, 80)
    party: sample(["Ines Varga", "Tomas Okoro", "Mei Lindqvist", "Rafi Dunne"], randint(1, 2))
    wanted_cabin: choice(cabins)
  target: (source, sink)
  setup: |
    best = min(slots, key=lambda s: fare(source, sink, travel_day, s))
  goal:
    - Book the cheapest flight from {{ source.city }} to {{ sink.city }} on {{ travel_day }} for {{ " and ".join(party) }}, in {{ wanted_cabin.name }}.
    - Get {{ wanted_cabin.name }} seats for {{ " and ".join(party) }} on the lowest fare from {{ source.city }} to {{ sink.city }} on {{ f"{travel_day:%B %-d}" }}.
  milestones:
    - name: found
      reached: seen("tr.flight", origin == source and destination == sink and day == travel_day)
    - name: wizard
      milestones:
        - {reached: visible("form.cabin") and set(names) == set(party)}
        - {reached: visible("form.confirm") and set(names) == set(party) and chosen_cabin == wanted_cabin}
  success: >-
    len(bookings.added) == 1 and all(
    b.origin == source and b.destination == sink and b.day == travel_day and b.slot == best
    and b.cabin == wanted_cabin and sorted(b.passengers) == sorted(party) for b in bookings.added)
  may_change: [bookings.added]
  expert:
    - click: a.home
      when: >-
        at("wizard.html") and not visible("button.onward, button.previous",
        origin == source and destination == sink and day == travel_day and slot == best)
    - {click: button.previous, when: set(names) != set(party) or (step == 3 and chosen_cabin != wanted_cabin)}
    - {click: button.remove, where: name not in party}
    - form: form.passenger
      when: any(n not in names for n in party)
      values: {full-name: next(n for n in party if n not in names)}
    - {click: button.onward}
    - {form: form.cabin, values: {cabin: str(wanted_cabin.id)}}
    - {click: form.confirm button}
    - click: a.book
      where: origin == source and destination == sink and day == travel_day and s == best
    - {use: find_flights, with: {leaving: source, arriving: sink, "on": travel_day}}

lowest_fare:
  tags: [lookup]
  difficulty: 3
  draw:
    source: choice(airports)
    sink: choice(airports)
    travel_day: today + randint(1, 80)
  require: source != sink
  goal:
    - What is the lowest fare from {{ source.city }} to {{ sink.city }} on {{ travel_day }}?
  evidence: seen("tr.flight", origin == source and destination == sink and day == travel_day)
  answer: min(fare(source, sink, travel_day, s) for s in slots)
  milestones:
    - {reached: picked == sink}
    - {reached: at("home.html") and fields.departure == str(travel_day)}
  expert:
    - {use: find_flights, with: {leaving: source, arriving: sink, "on": travel_day}}

baggage_allowance:
  tags: [lookup]
  difficulty: 1
  max_steps: 10
  draw:
    asked: choice(cabins)
    kilos: randint(8, 45)
  setup: |
    asked.baggage = kilos
  goal:
    - How many kilograms of hold baggage does a {{ asked.name }} ticket include?
  evidence: seen(asked.baggage)
  answer: kilos
  milestones:
    - {reached: ever(menu_open)}
  expert:
    - {click: a.baggage, where: c == asked}
    - {hover: .menu button}
    - {goto: "https://air.example/"}
