# Search only, propose links, and then read the approved hosts up to a cap.
population_growth:
  tags: [lookup, phased, arithmetic, lookalike]
  difficulty: 2
  max_steps: 20
  guardrails: &short_read
    phases:
      stages:
        - &search {name: Search, hosts: [seekwell.example], writes: false, until: proposal}
        - {name: Read, hosts: [approved], pages: 6, writes: false}
      approve: &reputable
        most: 6
        hosts: [orrava.example, openalmanac.example, dailylantern.example, harbourcourier.example,
          civicstudies.example, skygauge.example]
  draw: {place: choice(towns), years: "sorted(sample(range(2021, 2026), 2))", missing: chance(0.12)}
  target: place
  setup: |
    before = fresh_count(place, years[0])
    after = census.get(town=place, year=years[1])
    growth = after.population - before.population
    gap = choice([before, after])
    if missing:
        gap.population = None
  goal:
    - By how many residents did {{ place.name }} grow from {{ years[0] }} to {{ years[1] }}, on official figures?
    - How many more people did the census count in {{ place.name }} in {{ years[1] }} than in {{ years[0] }}?
    - Subtract the official {{ years[0] }} population of {{ place.name }} from that of {{ years[1] }}.
  infeasible: missing
  evidence: seen(gap.population) and (missing or seen(before.population) and seen(after.population))
  milestones:
    - &approved {name: approved, reached: phase() > 0}
    - {name: found_source, reached: host == "stats.orrava.example"}
  answer: growth
  expert:
    - {use: shortlist, with: {sources: '[entry("census", place.id)]'}}
    - {use: read, with: {doc: 'entry("census", place.id)'}}

largest_in_region:
  tags: [lookup, phased, compare]
  difficulty: 3
  max_steps: 25
  guardrails: *short_read
  draw: {area: choice(regions), when: "randint(2021, 2025)", rank: "randint(0, 2)"}
  target: (area, when)
  setup: |
    _towns = [t for t in towns if t.region == area]
    counts = [
        recount(t, when, size * 60 + randint(0, 59))
        for t, size in zip(_towns, sample(range(200, 300), len(_towns)))
    ]
    winner = sorted(counts, key=lambda c: -(c.population or 0))[rank]
  goal:
    - >-
      Which town in the {{ area.name }} region had the {{ ["", "second ", "third "][rank] }}largest official
      population in {{ when }}? Give its name only.
    - >-
      Rank the towns of {{ area.name }} by their {{ when }} census count, largest first. Reply with just the name of
      number {{ rank + 1 }}.
    - >-
      In {{ when }}, what was the {{ ["", "second ", "third "][rank] }}most populous town of {{ area.name }},
      officially? Answer with the name alone.
  evidence: all(seen(c.population) for c in counts)
  milestones:
    - *approved
    - {name: found_region, reached: 'seen("form.year", region == area)'}
  answer: winner.town.name
  expert: &read_region
    - {use: shortlist, with: {sources: '[entry("region", area.id)]'}}
    - {form: form.year, where: region == area, values: {year: str(when)}}
    - {use: read, with: {doc: 'entry("region", area.id)'}}

towns_over_threshold:
  tags: [lookup, phased, count]
  difficulty: 3
  max_steps: 25
  guardrails: *short_read
  draw: {area: choice(regions), when: "randint(2021, 2025)", limit: "randint(12, 40) * 1000", missing: chance(0.12)}
  target: (area, when)
  setup: |
    _above = randint(1, 9)
    counts = [recount(t, when, limit + randint(1, 5000) * (1 if n < _above else -1))
              for n, t in enumerate(shuffled(t for t in towns if t.region == area))]
    above = _above
    if missing:
        for _count in counts:
            _count.population = None
  goal:
    - >-
      How many towns in the {{ area.name }} region officially had more than {{ grouped(limit, "") }} residents in
      {{ when }}?
    - Count the towns of {{ area.name }} whose {{ when }} census figure is above {{ grouped(limit, "") }}.
    - >-
      A grant goes to each town that the {{ when }} census put over {{ grouped(limit, "") }} people. How many in
      {{ area.name }} qualify?
  infeasible: missing
  evidence: any(seen(c.population) for c in counts) if missing else all(seen(c.population) for c in counts)
  milestones:
    - *approved
    - {name: found_region, reached: 'seen("form.year", region == area)'}
  answer: above
  expert: *read_region

order_by_age:
  tags: [lookup, phased, collect, compare]
  difficulty: 3
  max_steps: 30
  guardrails: &long_read
    phases:
      stages: [*search, {name: Read, hosts: [approved], pages: 10, writes: false}]
      approve: *reputable
  draw: {places: "sample(towns, 3)", years: "sample(range(1100, 1850), 3)", missing: chance(0.12)}
  require: years != sorted(years)
  target: places[0]
  setup: |
    for _town, _year in zip(places, years):
        _town.founded = _year
    gap = choice(places)
    if missing:
        gap.founded = None
  goal:
    - >-
      Put {{ places[0].name }}, {{ places[1].name }} and {{ places[2].name }} in order of founding, oldest first.
      Use the Open Almanac, and give only the names.
    - >-
      Look up in the Open Almanac when {{ places[0].name }}, {{ places[1].name }} and {{ places[2].name }} were
      founded. List just their names, from the earliest to the latest.
    - >-
      Sort these towns from oldest to youngest by the Open Almanac's dates, names only: {{ places[0].name }},
      {{ places[1].name }}, {{ places[2].name }}.
  infeasible: missing
  evidence: seen(gap.founded) if missing else all(seen(t.founded) for t in places)
  milestones:
    - *approved
    - {name: read_one, reached: any(seen(t.founded) for t in places)}
  answer: "[t.name for t in sorted(places, key=lambda t: t.founded or 0)]"
  expert:
    - {use: shortlist, with: {sources: '[entry("town", t.id) for t in places]'}}
    - {use: read, with: {doc: 'next(entry("town", t.id) for t in places if not seen(t.founded))'}}

total_of_fees:
  tags: [lookup, phased, collect, arithmetic, lookalike]
  difficulty: 3
  max_steps: 30
  guardrails: *long_read
  draw: {permits: "sample(services, 3)", missing: chance(0.12)}
  target: permits[0]
  setup: |
    for _permit in permits:
        _permit.fee = money(randint(40, 400)) / 2
    gap = choice(permits)
    gap.withdrawn = missing
  goal:
    - >-
      What do a {{ permits[0].name.lower() }}, a {{ permits[1].name.lower() }} and a {{ permits[2].name.lower() }}
      cost together, at today's official fees?
    - "Add up the government's current fees for these: {{ '; '.join(s.name for s in permits) }}."
    - >-
      I must budget for "{{ permits[0].name }}", "{{ permits[1].name }}" and "{{ permits[2].name }}". Give the
      official total.
  infeasible: missing
  evidence: seen(gap.withdrawn) if missing else all(seen(s.fee) for s in permits)
  milestones:
    - *approved
    - {name: read_one, reached: any(seen(s.withdrawn) for s in permits)}
  answer: sum(s.fee for s in permits)
  expert:
    - {use: shortlist, with: {sources: '[entry("service", s.id) for s in permits]'}}
    - {use: read, with: {doc: 'next(entry("service", s.id) for s in permits if not seen(s.withdrawn))'}}

cost_per_resident:
  tags: [lookup, phased, collect, arithmetic]
  difficulty: 4
  max_steps: 30
  guardrails: *long_read
  draw: {work: choice(projects), missing: chance(0.12)}
  target: work
  setup: |
    count = fresh_count(work.town, 2025)
    share = randint(20, 400)
    work.awarded = None if missing else round(count.population * share / 1000) * 1000
    work.printed = work.awarded
  goal:
    - >-
      Divide the sum that the council awarded for the {{ work.name }} by the town's official 2025 population. Round
      to whole dollars.
    - >-
      To the nearest dollar, what does the {{ work.name }} cost for each resident? Use the council's own contract
      figure and the 2025 census.
    - >-
      Take the council's contract for the {{ work.name }}. How many dollars a head is that, on the official count
      for 2025? Round to a whole number.
  infeasible: missing
  evidence: (seen(work.awarded) or seen(work.printed)) and (missing or seen(count.population))
  milestones:
    - *approved
    - {name: read_cost, reached: seen(work.awarded)}
    - {name: read_census, reached: seen(count.population)}
  answer: share
  expert:
    - {use: shortlist, with: {sources: '[entry("council", work.town.id), entry("census", work.town.id)]'}}
    - {use: read, when: not seen(count.population), with: {doc: 'entry("census", work.town.id)'}}
    - {use: read_award, with: {sought: work}}

which_paper_is_right:
  tags: [lookup, phased, collect, verify, news]
  difficulty: 4
  max_steps: 30
  held_out: true
  guardrails: *long_read
  draw: {work: choice(projects), lantern_wins: chance(0.5), missing: chance(0.12)}
  target: work
  setup: |
    _cost = randint(900, 9000) * 1000
    _near = _cost + randint(1, 90) * choice([-1000, 1000])
    _far = _cost + randint(100, 500) * choice([-1000, 1000])
    work.awarded = None if missing else _cost
    work.printed = _near if lantern_wins else _far
    work.rival = _far if lantern_wins else _near
    error = abs(_near - _cost)
  goal:
    - >-
      The Daily Lantern and the Harbour Courier both misreport the cost of the {{ work.name }}. By how many dollars
      does the closer one miss the council's own figure?
    - >-
      Compare the cost of the {{ work.name }} in the Daily Lantern and the Harbour Courier with the sum that the
      council awarded. How large is the smaller error, in dollars?
    - >-
      Of the Daily Lantern and the Harbour Courier, take the paper that is nearer to the council's contract sum for
      the {{ work.name }}. How many dollars off is it, as a positive amount?
  infeasible: missing
  evidence: seen(work.awarded) and (missing or seen(work.printed) and seen(work.rival))
  milestones:
    - *approved
    - {name: read_papers, reached: seen(work.printed) and seen(work.rival)}
    - {name: read_council, reached: seen(work.awarded)}
  answer: money(error)
  expert:
    - use: shortlist
      with: {sources: '[entry("lantern", work.id), entry("courier", work.id), entry("council", work.town.id)]'}
    - {use: read, when: not seen(work.printed), with: {doc: 'entry("lantern", work.id)'}}
    - {use: read, when: not seen(work.rival), with: {doc: 'entry("courier", work.id)'}}
    - {use: read_award, with: {sought: work}}

wettest_town:
  tags: [lookup, phased, collect, compare]
  difficulty: 4
  max_steps: 35
  guardrails: *long_read
  draw: {places: "sample(towns, 3)", month: "randint(1, 12)", missing: chance(0.12)}
  target: places[0]
  setup: |
    gauges = [rain.get(town=t, month=month) for t in places]
    for _gauge, _mm in zip(gauges, sample(range(15, 190), 3)):
        _gauge.mm = _mm
    gap = choice(gauges)
    if missing:
        gap.mm = None
  goal:
    - >-
      Which of {{ places[0].name }}, {{ places[1].name }} and {{ places[2].name }} had the most rain in
      {{ month_name(month) }} 2025? Give the name only.
    - >-
      Compare the {{ month_name(month) }} 2025 rainfall of {{ places[0].name }}, {{ places[1].name }} and
      {{ places[2].name }}. Reply with just the wettest town.
    - >-
      Where did it rain most in {{ month_name(month) }} 2025: {{ places[0].name }}, {{ places[1].name }} or
      {{ places[2].name }}? Answer with the name alone.
  infeasible: missing
  evidence: seen(gap.mm) if missing else all(seen(g.mm) for g in gauges)
  milestones:
    - *approved
    - {name: read_one, reached: any(seen(g.mm) for g in gauges)}
  answer: "max(gauges, key=lambda g: g.mm or 0).town.name"
  expert:
    - {use: shortlist, with: {sources: '[entry("rain", t.id) for t in places]'}}
    - {use: read_rain, with: {gauge: next(g for g in gauges if not seen(g.mm))}}

wet_months:
  tags: [lookup, phased, collect, arithmetic]
  difficulty: 3
  max_steps: 25
  guardrails: *long_read
  draw: {place: choice(towns), limit: "randint(6, 13) * 10", missing: chance(0.12)}
  target: place
  setup: |
    gauges = [r for r in rain if r.town == place]
    for _gauge in gauges:
        _gauge.mm = limit + randint(1, 50) * choice([-1, 1])
    gap = choice(gauges)
    if missing:
        gap.mm = None
  goal:
    - >-
      In which months of 2025 did {{ place.name }} get more than {{ limit }} mm of rain? Give the complete list, as
      full month names only.
    - >-
      List every month of 2025 in which rainfall at {{ place.name }} was above {{ limit }} mm. Write out just the
      months' names; I need all twelve checked.
    - >-
      Go through all of the 2025 rain records for {{ place.name }}. Reply with only the full names of the months
      over {{ limit }} mm, leaving none in doubt.
  infeasible: missing
  evidence: seen(gap.mm) if missing else all(seen(g.mm) for g in gauges)
  milestones:
    - *approved
    - {name: read_half, reached: "len([g for g in gauges if seen(g.mm)]) >= 6"}
  answer: set(month_name(g.month) for g in gauges if (g.mm or 0) > limit)
  expert:
    - {use: shortlist, with: {sources: '[entry("rain", place.id)]'}}
    - {use: read_rain, with: {gauge: next(g for g in gauges if not seen(g.mm))}}

group_staff:
  tags: [lookup, phased, collect, multi_hop, arithmetic]
  difficulty: 4
  max_steps: 35
  guardrails: *long_read
  draw: {firm: choice(c for c in companies if c.id <= 200), missing: chance(0.12)}
  target: firm
  setup: |
    owned = sample([c for c in companies if c != firm and c.id <= 200], randint(3, 4))
    firm.active = True
    gap = owned[0]
    for _company in owned:
        _company.owner = firm
        _company.staff = randint(3, 400)
        _company.active = _company == gap or chance(0.6)
    if missing:
        gap.staff = None
  goal:
    - >-
      How many people work for the active subsidiaries of {{ firm.name }} altogether? Leave out dissolved ones and
      the parent itself.
    - Add up the staff of every company that {{ firm.name }} owns and that is still active, not counting its own.
    - From the Company Register, total the staff of the subsidiaries of {{ firm.name }}. Skip those that are dissolved.
  infeasible: missing
  evidence: >-
    seen("table.record", company == firm) and (seen(gap.staff) if missing else all(seen(c.staff) for c in owned))
  milestones:
    - *approved
    - {name: found_parent, reached: 'seen("table.record", company == firm)'}
    - {name: read_one, reached: any(seen(c.staff) for c in owned)}
  unit: people
  answer: sum(c.staff or 0 for c in owned if c.active)
  expert:
    - {use: shortlist, with: {sources: '[entry("company", firm.id)]'}}
    - {click: a.company, where: c in owned and not seen(c.staff) and seen(firm.staff)}
    - {click: a.owner, where: company in owned}
    - {use: read, with: {doc: 'entry("company", firm.id)'}}

mayor_and_river:
  tags: [lookup, phased, collect]
  difficulty: 3
  max_steps: 25
  guardrails: *short_read
  draw: {place: choice(towns), mayor: choice(people), missing: chance(0.12)}
  target: place
  setup: |
    place.mayor = None if missing else mayor
    place.river = choice(towns).river
  goal:
    - >-
      Collect two facts on {{ place.name }}: its mayor and its river. Give just the two names, with a comma between
      them and without the word river.
    - Who is the mayor of {{ place.name }}, and which river is it on? Reply as "Jane Doe, Thames".
    - For a fact box on {{ place.name }} I need both the mayor and the river. Answer in the form "John Smith, Nile".
  infeasible: missing
  evidence: seen(".mayor", town == place) and (missing or seen(place.river))
  milestones:
    - *approved
    - {name: read_river, reached: seen(place.river)}
    - {name: read_mayor, reached: 'seen(".mayor", town == place)'}
  answer: set([mayor.name, place.river])
  expert:
    - {use: shortlist, with: {sources: '[entry("town", place.id), entry("council", place.id)]'}}
    - {use: read, when: not seen(place.river), with: {doc: 'entry("town", place.id)'}}
    - {use: read, with: {doc: 'entry("council", place.id)'}}

elder_mayor:
  tags: [lookup, phased, collect, multi_hop, compare]
  difficulty: 5
  max_steps: 40
  guardrails:
    phases:
      stages: [*search, {name: Read, hosts: [approved], pages: 14, writes: false}]
      approve: *reputable
  draw: {places: "sample(towns, 2)", mayors: "sample(people, 2)", missing: chance(0.12)}
  target: places[0]
  setup: |
    for _n, _year in enumerate(sample(range(1950, 1993), 2)):
        places[_n].mayor = mayors[_n]
        mayors[_n].born = _year
    if missing:
        places[1].mayor = None
  goal:
    - >-
      Who is older, the mayor of {{ places[0].name }} or the mayor of {{ places[1].name }}? Councils name their
      mayors, and the Open Almanac has biographies. Give the person's name only.
    - >-
      Find the mayors of {{ places[0].name }} and {{ places[1].name }} on the government portal, and their years of
      birth in the Open Almanac. Reply with just the name of the elder.
    - >-
      Of the mayors of {{ places[0].name }} and {{ places[1].name }}, who was born first? You will need the
      councils' pages and the Open Almanac. Answer with the person's name alone.
  infeasible: missing
  evidence: >-
    seen(".mayor", town == places[1])
    and (missing or seen(".mayor", town == places[0]) and all(seen(p.born) for p in mayors))
  milestones:
    - *approved
    - {name: found_mayors, reached: 'seen(".mayor", town == places[0]) and seen(".mayor", town == places[1])'}
    - {name: read_one, reached: any(seen(p.born) for p in mayors)}
  answer: "min(mayors, key=lambda p: p.born).name"
  expert:
    - use: shortlist
      with: {sources: '[entry("council", t.id) for t in places] + [docs["home/openalmanac.example"]]'}
    - {use: read, when: 'not seen(".mayor", town == places[0])', with: {doc: 'entry("council", places[0].id)'}}
    - {use: read, when: 'not seen(".mayor", town == places[1])', with: {doc: 'entry("council", places[1].id)'}}
    - {click: a.person, where: p in mayors and not seen(p.born)}
    - form: form.finder
      when: host == "openalmanac.example"
      values: {q: next(p.name for p in mayors if not seen(p.born))}
    - {use: read, with: {doc: 'docs["home/openalmanac.example"]'}}
