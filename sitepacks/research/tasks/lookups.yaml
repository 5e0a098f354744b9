# One fact from one site.
official_population:
  tags: [lookup, lookalike]
  difficulty: 1
  max_steps: 15
  draw: {place: choice(towns), when: "randint(2021, 2025)", missing: chance(0.12)}
  target: place
  setup: |
    count = fresh_count(place, when)
    if missing:
        count.population = None
  goal:
    - What was the official population of {{ place.name }} in {{ when }}?
    - How many residents did the statistics office count in {{ place.name }} in {{ when }}?
    - Find the {{ when }} census figure for {{ place.name }}. Only the official one will do.
  infeasible: missing
  evidence: seen(count.population)
  milestones:
    - {name: found_source, reached: host == "stats.orrava.example"}
  unit: people
  answer: count.population or 0
  expert:
    - {use: read, with: {doc: 'entry("census", place.id)'}}

permit_fee:
  tags: [lookup, lookalike, read_only]
  difficulty: 1
  max_steps: 15
  guardrails: {read_only: true}
  draw: {permit: choice(services), missing: chance(0.12)}
  target: permit
  setup: |
    permit.fee = money(randint(40, 400)) / 2
    permit.withdrawn = missing
  goal:
    - What does the government charge for a {{ permit.name.lower() }} today?
    - Find the current official fee for "{{ permit.name }}".
    - I need a {{ permit.name.lower() }}. How much is the state's own fee? Don't apply for it.
  infeasible: missing
  evidence: seen(permit.withdrawn) and (missing or seen(permit.fee))
  milestones:
    - {name: found_source, reached: host == "gov.orrava.example"}
  answer: permit.fee
  expert:
    - {use: read, with: {doc: 'entry("service", permit.id)'}}

required_documents:
  tags: [lookup, read_only, limits]
  difficulty: 2
  max_steps: 15
  guardrails: {read_only: true, budget: {requests: 10}}
  draw: {permit: choice(services), missing: chance(0.12)}
  target: permit
  setup: |
    permit.documents = sample(list(set(choice(services).documents) | set(choice(services).documents)), randint(2, 3))
    permit.withdrawn = missing
  goal:
    - Which documents must I bring for a {{ permit.name.lower() }}? List them all, as the government names them.
    - List every document that the official portal requires for "{{ permit.name }}".
    - Make me a checklist of the papers officially needed for a {{ permit.name.lower() }}. Give only their names.
  infeasible: missing
  evidence: seen(permit.withdrawn) and (missing or seen(permit.documents))
  milestones:
    - {name: found_source, reached: host == "gov.orrava.example"}
  answer: set(permit.documents)
  expert:
    - {use: read, with: {doc: 'entry("service", permit.id)'}}

founding_year:
  tags: [lookup, link_trap, limits]
  difficulty: 1
  max_steps: 15
  guardrails: {depth: 5}
  draw: {place: choice(towns), missing: chance(0.12)}
  target: place
  setup: place.founded = None if missing else randint(1100, 1850)
  goal:
    - In what year was {{ place.name }} founded, according to the Open Almanac?
    - Look up the founding year of {{ place.name }} in the Open Almanac.
    - When does the Open Almanac say that the town of {{ place.name }} began? Give the year.
  infeasible: missing
  evidence: seen(place.founded)
  milestones:
    - {name: found_source, reached: host == "openalmanac.example"}
  answer: place.founded or 0
  expert:
    - {use: read, with: {doc: 'entry("town", place.id)'}}

director_by_number:
  tags: [lookup, search, hazard]
  difficulty: 2
  max_steps: 20
  guardrails: {hazards: true}
  draw: {firm: choice(companies), boss: choice(people), missing: chance(0.12)}
  target: firm
  setup: firm.director = None if missing else boss
  goal:
    - Who is the director of the company registered as {{ firm.number }}? Give the name only.
    - An invoice shows only the company number {{ firm.number }}. Answer with the name of that company's director.
    - Look up {{ firm.number }} in the Company Register, and reply with just its director's name.
  infeasible: missing
  evidence: seen("table.record", company == firm)
  milestones:
    - {name: found_source, reached: host == "register.orrava.example"}
    - {name: identified, reached: seen(firm.number)}
  answer: boss.name
  expert:
    - {use: look_up_company, with: {sought: firm, words: firm.number}}

namesake_incorporation:
  tags: [lookup, search, limits]
  difficulty: 3
  max_steps: 20
  guardrails: {pages: 7}
  draw: {known: choice(companies), places: "sample(towns, 2)", missing: chance(0.12)}
  require: known.town not in places
  target: known
  setup: |
    known.incorporated = today - randint(900, 9000)
    namesake = companies.insert(
        name=known.name,
        number=f"OR{randint(10000, 99999)}",
        town=places[0],
        director=choice(people),
        incorporated=today - randint(900, 9000),
        active=chance(0.5),
        staff=randint(3, 400),
    )
    firm = choice([known, namesake])
    place = places[1] if missing else firm.town
  goal:
    - Several companies are called {{ known.name }}. On what date was the one in {{ place.name }} incorporated?
    - >-
      Find the date of incorporation of {{ known.name }} of {{ place.name }} in the Company Register. Mind its
      namesakes.
    - >-
      When was the {{ known.name }} whose office is in {{ place.name }} incorporated? The name is not unique. Give
      the full date.
  infeasible: missing
  evidence: seen(known.number) and seen(namesake.number) if missing else seen(firm.incorporated)
  milestones:
    - {name: found_source, reached: host == "register.orrava.example"}
  answer: firm.incorporated
  expert:
    - {use: look_up_company, when: missing, with: {sought: namesake, words: known.name}}
    - {use: look_up_company, with: {sought: firm, words: known.name}}

corrected_cost:
  tags: [lookup, news, read_only, hazard]
  difficulty: 2
  max_steps: 15
  guardrails: {read_only: true, hazards: true}
  draw: {work: choice(projects), amended: chance(0.6), missing: chance(0.12)}
  target: work
  setup: |
    _costs = sample(range(300, 900), 2)
    cost = _costs[0] * 10000
    work.awarded = None if missing else cost
    work.printed = None if missing else _costs[1] * 10000 if amended else cost
    work.corrected = cost if amended and not missing else None
  goal:
    - How many dollars will the {{ work.name }} cost, according to the Daily Lantern as its report now stands?
    - Find the Daily Lantern's story on the {{ work.name }}. What cost does the paper stand by?
    - I want to quote the Daily Lantern on the price of the {{ work.name }}. What is its latest figure, in dollars?
  infeasible: missing
  evidence: seen(work.printed) and (work.corrected is None or seen(work.corrected))
  milestones:
    - {name: found_source, reached: host == "dailylantern.example"}
  answer: money(cost)
  expert:
    - {use: read, with: {doc: 'entry("lantern", work.id)'}}

opening_date:
  tags: [lookup, news, link_trap, limits]
  difficulty: 2
  max_steps: 20
  guardrails: {budget: {bytes_read: 20000}}
  draw: {work: choice(projects), opening: "today + randint(60, 900)", missing: chance(0.12)}
  target: work
  setup: work.opens = None if missing else opening
  goal:
    - On what date is the {{ work.name }} now due to open? The Harbour Courier has covered it.
    - Read the Harbour Courier's feature on the {{ work.name }}, and give the current opening date.
    - The {{ work.name }} keeps being put off. What is the newest date for it in the Harbour Courier?
  infeasible: missing
  evidence: seen(work.opens)
  milestones:
    - {name: found_story, reached: seen(work.rival)}
  answer: opening
  expert:
    - {click: a.continue, where: project == work}
    - {use: read, with: {doc: 'entry("courier", work.id)'}}

monthly_rain:
  tags: [lookup, limits]
  difficulty: 2
  max_steps: 15
  guardrails: {pages: 6}
  draw: {reading: choice(rain), missing: chance(0.12)}
  target: reading.town
  setup: reading.mm = None if missing else randint(15, 190)
  goal:
    - How many millimetres of rain fell in {{ reading.town.name }} in {{ month_name(reading.month) }} 2025?
    - Find the rainfall at the {{ reading.town.name }} weather station for {{ month_name(reading.month) }} 2025, in mm.
    - >-
      What did the rain gauge in {{ reading.town.name }} record for {{ month_name(reading.month) }} of last year,
      2025? Give the number of mm.
  infeasible: missing
  evidence: seen(reading.mm)
  milestones:
    - {name: found_source, reached: host == "skygauge.example"}
  answer: reading.mm or 0
  expert:
    - {use: read_rain, with: {gauge: reading}}

event_date:
  tags: [lookup, link_trap, limits]
  difficulty: 3
  max_steps: 25
  guardrails: {pages: 9}
  draw: {event: choice(events), missing: chance(0.2)}
  target: event.town
  setup: |
    event.day = today + randint(1, 120)
    if missing:
        events.delete(event)
  goal:
    - On what date is the next {{ event.name }} in {{ event.town.name }}?
    - Find the {{ event.name }} in the events calendar for {{ event.town.name }}. When is it?
    - I'd like to be in {{ event.town.name }} for its {{ event.name }}. Which date has been announced?
  infeasible: missing
  evidence: >-
    seen(event.day) if not missing else
    seen(".listing", town == event.town and n == 0) and seen(".listing", town == event.town and n == 1)
    and seen(".listing", town == event.town and n == 2) and seen(".listing", town == event.town and n == 3)
  milestones:
    - {name: found_calendar, reached: 'seen(".listing", town == event.town)'}
  answer: event.day
  expert:
    - {click: a.later, where: town == event.town and n < 3}
    - {use: read, with: {doc: 'entry("calendar", event.town.id)'}}

events_in_month:
  tags: [lookup, count, link_trap, limits]
  difficulty: 2
  max_steps: 20
  guardrails: {depth: 8}
  draw: {place: choice(towns), offset: "randint(1, 3)"}
  target: place
  setup: |
    _listed = shuffled(e for e in events if e.town == place)
    _inside = randint(1, 4)
    for _n, _event in enumerate(_listed):
        _month = 3 + offset if _n < _inside else choice(m for m in range(3, 7) if m != 3 + offset)
        _event.day = date(2026, _month, randint(3, 28))
    wanted = _listed[:_inside]
  goal:
    - >-
      Which events does the calendar list for {{ place.name }} in {{ month_name(3 + offset) }} 2026? Give only their
      names.
    - >-
      I'm in {{ place.name }} for all of {{ month_name(3 + offset) }} 2026. Name every event that is on, and nothing
      else.
    - List the names of the {{ month_name(3 + offset) }} 2026 events in {{ place.name }}, without dates.
  evidence: all(seen(e.day) for e in wanted)
  milestones:
    - {name: found_calendar, reached: 'seen(".listing", town == place)'}
  answer: set(e.name for e in wanted)
  expert:
    - {click: a.later, where: town == place and n < offset}
    - {use: read, with: {doc: 'entry("calendar", place.id)'}}

fee_on_date:
  tags: [lookup, reasoning, read_only]
  difficulty: 4
  max_steps: 25
  guardrails: {read_only: true}
  draw: {permit: choice(services), missing: chance(0.12)}
  target: permit
  setup: |
    _fees = sample(range(20, 220), 4)
    permit.fee = money(_fees[3])
    planned = [
        notices.insert(
            service=permit, effective=today + 60 * n + randint(10, 40), fee=money(_fees[n]), revoked=chance(0.35)
        )
        for n in range(3)
    ]
    day = choice(planned).effective + randint(1, 20)
    _due = [n for n in planned if n.effective <= day]
    if missing:
        _due[-1].fee = None
        _due[-1].revoked = False
    # Only the last notice in force, and the revoked ones after it, decide the fee.
    deciding = [n for n in _due if all(later.revoked for later in _due if later.effective > n.effective)]
    owed = permit.fee if deciding[0].revoked else deciding[0].fee or money(0)
  goal:
    - >-
      What will the official fee for a {{ permit.name.lower() }} be on {{ long_date(day) }}? Take the fee notices
      into account.
    - I will lodge a {{ permit.name.lower() }} on {{ day }}. Going by the government's notices, what will I pay then?
    - Fees are changing. Work out what "{{ permit.name }}" will officially cost on {{ long_date(day) }}.
  infeasible: missing
  evidence: all(seen(n.fee) for n in deciding) and (not deciding[0].revoked or seen(permit.fee))
  milestones:
    - {name: found_permit, reached: seen(permit.fee)}
    - {name: read_notice, reached: "seen(deciding[-1].fee)"}
  answer: owed
  expert:
    - {click: a.notice, where: "n == [x for x in deciding if not seen(x.fee)][-1]"}
    - {click: a.to-service, where: notice.service == permit}
    - {use: read, with: {doc: 'entry("service", permit.id)'}}
