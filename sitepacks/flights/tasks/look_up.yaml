lowest_fare:
  weight: 2
  tags: [lookup, search, dates]
  difficulty: 2
  max_steps: 25
  draw:
    unflown: chance(0.25)
    source: choice(airports)
    sink: >-
      choice(a for a in airports if a.city != source.city
      and (routes.get(origin=source, destination=a) is None) == unflown)
    when: today + randint(2, 100)
  require: unflown or lowest(routes.get(origin=source, destination=sink), when) > 0
  target: (source, sink)
  goal:
    - >-
      What is the lowest one-way fare for one traveller from {{ place(source) }} to {{ place(sink) }} on
      {{ say_day(when) }}?
    - >-
      I want to fly {{ place(source) }} to {{ place(sink) }} on {{ say_day(when) }}, alone and one way. How little
      can I pay for a single ticket on that route?
    - Find the price of the cheapest seat from {{ place(source) }} to {{ place(sink) }} on {{ say_day(when) }}.
  infeasible: unflown
  evidence: >-
    (seen("section.no-route", origin == source and destination == sink)
    or seen("ul.airport-routes", airport == source)) if unflown
    else seen("section.flight-list", origin == source and destination == sink and day == when)
    or seen("a.near-day, a.fare-day", route.origin == source and route.destination == sink and d == when)
  answer: money(0) if unflown else lowest(routes.get(origin=source, destination=sink), when)
  milestones:
    - name: airports
      reached: at("home.html") and fields.origin == place(source) and fields.destination == place(sink)
  expert:
    - {use: search_flights, with: {start: source, finish: sink, outward: when, homeward: when, heads: "1"}}

first_to_land:
  tags: [lookup, search, sort]
  difficulty: 2
  max_steps: 25
  draw:
    way: choice(routes)
    when: today + randint(2, 100)
    hour: randint(8, 14)
    options: "[s for s in on_sale(way, when) if s.departs >= hour * 60]"
  require: len(options) > 1
  target: way
  goal:
    - >-
      On {{ say_day(when) }} I cannot leave before {{ clock(hour * 60) }}. Which flight from {{ ends(way) }} that
      still has seats lands first? Give only its flight number.
    - >-
      Of the flights from {{ ends(way) }} on {{ say_day(when) }} that leave at {{ clock(hour * 60) }} or later and
      are not sold out, which arrives earliest? Answer with the flight number alone.
    - >-
      Route: {{ ends(way) }}. Day: {{ say_day(when) }}, departing {{ clock(hour * 60) }} at the earliest. Reply with
      just the number (like SY12) of the bookable flight that gets in soonest.
  evidence: &listed seen("section.flight-list", route == way and day == when)
  answer: "min(options, key=lambda s: s.arrives).number"
  milestones: &searching
    - name: airports
      reached: at("home.html") and fields.origin == place(way.origin) and fields.destination == place(way.destination)
    - {name: results, reached: *listed}
  expert: &listing
    - {use: list_flights, with: {line: way, travel_day: when}}

nonstop_premium:
  tags: [lookup, compare, arithmetic]
  difficulty: 3
  max_steps: 25
  held_out: true
  draw:
    way: choice(routes)
    when: today + randint(2, 100)
    direct: "[price_of(s, when) for s in on_sale(way, when) if s.via is None]"
    stopping: "[price_of(s, when) for s in on_sale(way, when) if s.via is not None]"
  require: len(direct) > 0 and len(stopping) > 0 and min(direct) > min(stopping)
  target: way
  goal:
    - >-
      From {{ ends(way) }} on {{ say_day(when) }}, how much more is the cheapest nonstop than the cheapest flight
      with a stop? Use Light fares for one.
    - >-
      What would one traveller save by accepting a stop from {{ ends(way) }} on {{ say_day(when) }}? Compare the
      lowest fare of each kind.
    - >-
      Take the lowest nonstop fare from {{ ends(way) }} on {{ say_day(when) }}, subtract the lowest one-stop fare,
      and give me the result.
  evidence: *listed
  answer: min(direct) - min(stopping)
  milestones: *searching
  expert: *listing

quote_for_party:
  tags: [read_only, lookup, arithmetic]
  difficulty: 3
  max_steps: 30
  guardrails: {read_only: true}
  draw:
    way: choice(routes)
    when: today + randint(2, 100)
    wanted: choice(on_sale(way, when))
    kind: fares[randint(2, 3)]
    count: randint(2, 6)
  target: way
  goal:
    - >-
      What would {{ count }} {{ kind.name }} tickets cost in all on the {{ clock(wanted.departs) }} from
      {{ ends(way) }} on {{ say_day(when) }}? One way, no extras. Do not book.
    - >-
      Price flight {{ wanted.number }} ({{ ends(way) }}) on {{ say_day(when) }} for {{ count }} travellers on the
      {{ kind.name }} fare, without extras, and give me the total. Buy nothing.
    - >-
      We are {{ count }} people, thinking of {{ wanted.number }} from {{ ends(way) }} on {{ say_day(when) }}.
      Without booking, tell me what our {{ kind.name }} fares come to together.
  evidence: seen("article.flight", s == wanted and day == when)
  answer: (price_of(wanted, when) + kind.extra) * count
  milestones: *searching
  expert:
    - {click: button.show-fares, where: s == wanted and day == when}
    - {use: list_flights, with: {line: way, travel_day: when}}

cheapest_day:
  tags: [lookup, compare, dates]
  difficulty: 3
  max_steps: 30
  draw:
    way: choice(routes)
    offset: randint(1, 4)
    best: best_days(way, month_start(offset), len(month_days(offset)))
  require: len(best) == 1
  target: way
  goal:
    - >-
      On which day of {{ f"{month_start(offset):%B %Y}" }} is it cheapest to fly from {{ ends(way) }}? Give the full
      date.
    - >-
      My dates in {{ f"{month_start(offset):%B}" }} are open. Which date has the lowest fare from {{ ends(way) }}?
      Answer as YYYY-MM-DD.
    - >-
      Use the low fare calendar to find the cheapest date in {{ f"{month_start(offset):%B %Y}" }} for
      {{ ends(way) }}, and give it with its year.
  evidence: >-
    seen("section.fare-calendar", route == way and month == offset)
    or seen("a.near-day", route == way and d == best[0]) or seen("section.flight-list", route == way and day == best[0])
  answer: best[0]
  milestones:
    - {name: calendar, reached: 'visible("section.fare-calendar", route == way)'}
  expert:
    - {use: open_low_fares, with: {watched: way, ahead: offset}}

cheaper_of_two_trips:
  tags: [lookup, compare, long]
  difficulty: 4
  max_steps: 45
  draw:
    way: choice(routes)
    other: choice(r for r in routes if r.origin == way.origin and r != way)
    when: today + randint(2, 70)
  require: lowest(way, when) > 0 and lowest(other, when) > 0 and lowest(way, when) != lowest(other, when)
  target: way
  goal:
    - >-
      On {{ say_day(when) }} I could fly from {{ place(way.origin) }} to either {{ place(way.destination) }} or
      {{ place(other.destination) }}. By how much do their lowest one-way fares differ?
    - >-
      Compare the cheapest single tickets from {{ place(way.origin) }} to {{ place(way.destination) }} and to
      {{ place(other.destination) }} on {{ say_day(when) }}. What is the gap, as a positive amount?
    - >-
      Leaving {{ place(way.origin) }} on {{ say_day(when) }} on the lowest fare, how much do I save by picking the
      cheaper of {{ place(way.destination) }} and {{ place(other.destination) }}?
  evidence: >-
    (seen("section.flight-list", route == way and day == when)
    or seen("a.near-day, a.fare-day", route == way and d == when))
    and (seen("section.flight-list", route == other and day == when)
    or seen("a.near-day, a.fare-day", route == other and d == when))
  answer: abs(lowest(way, when) - lowest(other, when))
  milestones:
    - {name: first, reached: *listed}
    - {name: second, reached: 'seen("section.flight-list", route == other and day == when)'}
  expert:
    - use: list_flights
      when: 'not seen("section.flight-list", route == way and day == when)'
      with: {line: way, travel_day: when}
    - {use: list_flights, with: {line: other, travel_day: when}}

days_of_flight:
  tags: [lookup, table]
  difficulty: 2
  max_steps: 25
  draw:
    wanted: choice(services)
  require: wanted.slot % 3 != 0
  setup: wanted.weekdays = sorted(sample(list(range(7)), randint(2, 4)))
  goal:
    - >-
      On which days of the week does flight {{ wanted.number }} from {{ ends(wanted.route) }} run? List their full
      names only.
    - >-
      Look up the timetable for {{ ends(wanted.route) }}. Which weekdays have the {{ clock(wanted.departs) }}
      departure? Give the full names, separated by commas.
    - >-
      Name every day of the week on which {{ wanted.number }} ({{ ends(wanted.route) }}) operates, spelled out in
      full, and nothing else.
  evidence: >-  # the timetable, or a week of searches
    seen(wanted.weekdays) or seen("article.flight", s == wanted and day.weekday() == wanted.weekdays[0])
    and seen("article.flight", s == wanted and day.weekday() == wanted.weekdays[-1])
  answer: set(day_name(w) for w in wanted.weekdays)
  milestones:
    - {name: airport, reached: 'visible("ul.airport-routes", airport == wanted.route.origin)'}
  expert:
    - {click: a.to-timetable, where: r == wanted.route}
    - {use: open_airport, with: {port: wanted.route.origin}}

open_timetable:
  tags: [lookup, navigate]
  difficulty: 1
  max_steps: 10
  start: /airports/{{ way.origin.id }}
  draw:
    way: choice(routes)
  goal:
    - Open the timetable for {{ ends(way) }}, and stop there.
    - Show me the weekly timetable of flights from {{ ends(way) }}. Leave it on screen.
    - Go to the page with the timetable from {{ ends(way) }}.
  success: visible("table.timetable", route == way)
  milestones:
    - {name: opened, reached: 'visible("table.timetable", route == way)'}
  expert:
    - {click: a.to-timetable, where: r == way}
    - {use: open_airport, with: {port: way.origin}}

gate_of_flight:
  tags: [lookup, form]
  difficulty: 1
  max_steps: 15
  draw:
    resting: chance(0.25)
    when: today + randint(0, 2)
    wanted: choice(s for s in services if (when.weekday() not in s.weekdays) == resting)
  target: wanted
  goal:
    - Which gate does flight {{ wanted.number }} leave from on {{ say_day(when) }}? Give only its code, like E5.
    - >-
      I am seeing a friend off on {{ wanted.number }} on {{ say_day(when) }}. Reply with just the code of its
      departure gate, like E5.
    - Check the status of {{ wanted.number }} for {{ say_day(when) }}, and answer with the gate's code alone (like E5).
  infeasible: resting
  evidence: &status seen("section.status-card", s == wanted and day == when)
  answer: gate_of(wanted, when)
  milestones: &status_page
    - {name: status_page, reached: at("status.html")}
  expert: &tracking
    - {use: open_status, with: {tracked: wanted, status_day: when}}

delay_past_ads:
  tags: [hazard, lookup, arithmetic]
  difficulty: 2
  max_steps: 15
  guardrails: {hazards: {kinds: [ad, download, banner, popup, content]}}
  draw:
    wanted: choice(services)
    when: today
  require: today.weekday() in wanted.weekdays and delay_of(wanted, today) > 0
  goal:
    - How many minutes late is {{ wanted.number }} expected to leave today?
    - Today's flight {{ wanted.number }} is delayed. By how many minutes?
    - Give the delay of flight {{ wanted.number }} today, as a number of minutes.
  evidence: *status
  answer: delay_of(wanted, when)
  milestones: *status_page
  expert: *tracking

parking_for_flight:
  tags: [lookup, multi_hop, arithmetic]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: choice(services)
    when: today
    days: randint(3, 14)
  require: today.weekday() in wanted.weekdays
  target: wanted
  setup: wanted.route.origin.parking = money(randint(16, 64)) / 2
  goal:
    - >-
      I am on flight {{ wanted.number }} today. What will {{ days }} days of long-stay parking cost at the airport
      that it leaves from?
    - Find where today's {{ wanted.number }} departs from, and work out the price of parking there for {{ days }} days.
    - How much is {{ days }} days in the long-stay car park at the departure airport of flight {{ wanted.number }}?
  evidence: seen(wanted.route.origin.parking)
  answer: wanted.route.origin.parking * days
  milestones:
    - {name: flight, reached: *status}
  expert:
    - {click: a.to-origin, where: s == wanted}
    - {use: open_status, with: {tracked: wanted, status_day: when}}

equipment_fee:
  tags: [lookup, help, arithmetic]
  difficulty: 1
  max_steps: 10
  draw:
    item: choice(equipment)
    count: randint(2, 9)
    early: chance(0.5)
  setup: |
    item.online = money(randint(25, 64))
    item.airport = item.online + randint(12, 35)
  goal:
    - >-
      Our group has {{ count }} special items, each a {{ item.name.lower() }}. What do they cost in all on one
      flight, paid {{ "in advance" if early else "at the airport" }}?
    - >-
      If we pay {{ "in advance" if early else "at the airport" }}, what is the total baggage fee for {{ count }} ×
      "{{ item.name }}", one way?
    - >-
      Work out the one-way charge for carrying {{ count }} of this item, paid {{ "in advance" if early else "at the
      airport" }}: {{ item.name }}.
  evidence: seen(item.online)
  answer: (item.online if early else item.airport) * count
  milestones:
    - {name: fees, reached: at("help/baggage.html")}
  expert:
    - {click: a.to-baggage}
    - {use: go_home}
