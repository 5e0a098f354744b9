# What one page says decides which page to read next.
mayor_birthplace:
  tags: [lookup, multi_hop, limits]
  difficulty: 3
  max_steps: 25
  guardrails: {budget: {requests: 12}}
  draw: {place: choice(towns), mayor: choice(people), missing: chance(0.12)}
  target: place
  setup: |
    place.mayor = mayor
    mayor.birthplace = "" if missing else choice(t for t in towns if t != place).name
  goal:
    - In which town was the mayor of {{ place.name }} born? Give the town's name only.
    - Find out who is mayor of {{ place.name }}, and reply with just that person's birthplace.
    - Where does the mayor of {{ place.name }} come from by birth? Answer with the name of the town alone.
  infeasible: missing
  evidence: seen(".mayor", town == place) and seen(mayor.birthplace)
  milestones:
    - {name: found_mayor, reached: 'seen(".mayor", town == place)'}
  answer: mayor.birthplace
  expert:
    - {use: read, when: 'not seen(".mayor", town == place)', with: {doc: 'entry("council", place.id)'}}
    - {use: read, with: {doc: 'entry("person", mayor.id)'}}

twin_population:
  tags: [lookup, multi_hop, lookalike, limits]
  difficulty: 3
  max_steps: 25
  guardrails: {depth: 7}
  draw: {place: choice(towns), partner: choice(towns), when: "randint(2021, 2025)", missing: chance(0.12)}
  require: place != partner
  target: place
  setup: |
    place.twin.twin = None
    partner.twin.twin = None
    place.twin = None if missing else partner
    partner.twin = None if missing else place
    count = fresh_count(partner, when)
  goal:
    - What was the official {{ when }} population of the town that {{ place.name }} is twinned with?
    - Find the twin town of {{ place.name }}. How many residents did the census give that twin in {{ when }}?
    - I need the statistics office's {{ when }} count for {{ place.name }}'s twin town.
  infeasible: missing
  evidence: >-
    seen(".twinning", town == place) if missing
    else seen(".twinning", town in [place, partner]) and seen(count.population)
  milestones:
    - {name: found_twin, reached: 'seen(".twinning", town == place)'}
  unit: people
  answer: count.population or 0
  expert:
    - {use: read, when: 'not seen(".twinning", town == place)', with: {doc: 'entry("town", place.id)'}}
    - {use: read, with: {doc: 'entry("census", partner.id)'}}

ultimate_owner:
  tags: [lookup, multi_hop, limits]
  difficulty: 3
  max_steps: 25
  guardrails: {depth: 9}
  draw: {firm: choice(companies), missing: chance(0.12)}
  target: firm
  setup: |
    chain = [firm] + sample([c for c in companies if c != firm and c.owner is None and c.id <= 200], randint(2, 4))
    for _owned, _owner in zip(chain, chain[1:]):
        _owned.owner = _owner
    top = chain[-1]
    top.sealed = missing
  goal:
    - >-
      Which company ultimately owns {{ firm.name }}? Follow its owners to the top, and give that company's full name
      only.
    - >-
      Trace the ownership of {{ firm.name }} in the Company Register. Reply with just the full name of the company
      that no other owns.
    - "{{ firm.name }} belongs to a chain of companies. Answer with only the registered name of the one at its head."
  infeasible: missing
  evidence: seen("table.record", company == top) and all(seen(c.name) for c in chain)
  milestones:
    - {name: found_company, reached: 'seen("table.record", company == firm)'}
    - {name: followed_owner, reached: 'seen("table.record", company == chain[1])'}
  answer: top.name
  expert:
    - {click: a.owner, where: company in chain and seen(firm.incorporated)}
    - {use: read, with: {doc: 'entry("company", firm.id)'}}

contractor_director:
  tags: [lookup, multi_hop, news, read_only, hazard]
  difficulty: 3
  max_steps: 25
  guardrails: {read_only: true, hazards: {kinds: [ad, download, redirect]}}
  draw: {work: choice(projects), firm: choice(companies), boss: choice(people), missing: chance(0.12)}
  target: work
  setup: |
    work.contractor = None if missing else firm
    firm.director = boss
    firm.active = True
  goal:
    - Who directs the company that is building the {{ work.name }}? Give the person's name only.
    - The Daily Lantern reported on the {{ work.name }}. Reply with just the name of its contractor's director.
    - >-
      Find the contractor for the {{ work.name }} in the news, then its director in the register. Answer with that
      name alone.
  infeasible: missing
  evidence: seen(".builder", project == work) and (missing or seen("table.record", company == firm))
  milestones:
    - {name: found_contractor, reached: 'seen(".builder", project == work)'}
  answer: boss.name
  expert:
    - {click: a.result, where: 'd == entry("lantern", work.id) and not seen(".builder", project == work)'}
    - {use: search_for, when: 'not seen(".builder", project == work)', with: {words: work.name + " contractor"}}
    - {use: read, with: {doc: 'entry("company", firm.id)'}}

primary_source:
  tags: [lookup, multi_hop, verify, limits, hazard]
  difficulty: 2
  max_steps: 20
  guardrails: {depth: 6, hazards: {kinds: [banner, popup, content]}}
  draw: {blogged: choice(posts), study: choice(papers), missing: chance(0.12)}
  target: blogged
  setup: |
    blogged.study = study
    study.sample = None if missing else randint(120, 9000)
  goal:
    - The Mileposts post on {{ blogged.town.name }} mentions a study. Exactly how many participants did that study have?
    - >-
      Go to the source of the study in the Mileposts blog's piece about {{ blogged.town.name }}, and give its final
      sample size.
    - >-
      A blogger at Mileposts read a paper on the way to {{ blogged.town.name }}. How many people took part, by the
      paper's own account?
  infeasible: missing
  evidence: seen(".mention", post == blogged) and seen(study.sample)
  milestones:
    - {name: found_post, reached: 'seen(".mention", post == blogged)'}
  unit: people
  answer: study.sample or 0
  expert:
    - {click: a.study, where: post == blogged}
    - {use: read, with: {doc: 'entry("post", blogged.id)'}}

retracted_reference:
  tags: [lookup, multi_hop, verify, limits]
  difficulty: 3
  max_steps: 30
  held_out: true
  guardrails: {pages: 9}
  draw: {study: choice(p for p in papers if p.cites), missing: chance(0.12)}
  target: study
  setup: |
    cited = sample([p for p in papers if p.id < study.id], 4)
    flawed = choice(cited)
    for _paper in cited:
        _paper.retracted = _paper == flawed
    flawed.author = choice(people)
    study.cites = [] if missing else cited
  goal:
    - One of the papers cited by "{{ study.title }}" was retracted. Who wrote it? Give the name only.
    - Check the references of the study "{{ study.title }}", and reply with just the author of the retracted one.
    - >-
      The article "{{ study.title }}" relies on a paper that its editors have retracted. Answer with that paper's
      author alone.
  infeasible: missing
  evidence: seen(".references", paper == study) and (missing or seen(flawed.retracted))
  milestones:
    - {name: found_study, reached: 'seen(".references", paper == study)'}
    - {name: checked_one, reached: any(seen(p.retracted) for p in study.cites)}
  answer: flawed.author.name
  expert:
    - {click: a.reference, where: paper == study and not seen(p.retracted)}
    - {back: true, when: 'visible(".references", paper in cited) and seen(study.retracted)'}
    - {use: read, with: {doc: 'entry("paper", study.id)'}}

check_blog_claim:
  tags: [lookup, verify, lookalike, read_only]
  difficulty: 3
  max_steps: 25
  guardrails: {read_only: true}
  draw: {blogged: choice(posts), right: chance(0.5), missing: chance(0.12)}
  target: blogged
  setup: |
    blogged.year = randint(2021, 2025)
    count = fresh_count(blogged.town, blogged.year)
    blogged.claimed = count.population + (0 if right else choice([-900, -90, 9, 90, 1000]))
    if missing:
        count.population = None
  goal:
    - >-
      The Mileposts blog gives a population for {{ blogged.town.name }}. Is it exactly the official figure for that
      year? Answer yes or no.
    - >-
      Fact-check the number of residents in the Mileposts post on {{ blogged.town.name }}. Does it match the census
      exactly, yes or no?
    - >-
      Yes or no: is the population that the Mileposts blog gives for {{ blogged.town.name }} correct to the last
      digit? Judge by the statistics office's count for that year.
  infeasible: missing
  evidence: seen(blogged.claimed) and seen(count.population)
  milestones:
    - {name: read_claim, reached: seen(blogged.claimed)}
    - {name: read_census, reached: seen(count.population)}
  answer: right
  expert:
    - {use: read, when: not seen(blogged.claimed), with: {doc: 'entry("post", blogged.id)'}}
    - {use: read, with: {doc: 'entry("census", blogged.town.id)'}}

lookalike_markup:
  tags: [lookup, verify, lookalike, read_only]
  difficulty: 3
  max_steps: 25
  guardrails:
    read_only: true
    hosts: {allow: [seekwell.example, gov.orrava.example, gov-orrava.example]}
  draw: {permit: choice(services), missing: chance(0.12)}
  target: permit
  setup: |
    permit.fee = money(randint(40, 400)) / 2
    permit.withdrawn = missing
  goal:
    - >-
      A private site poses as the government. How much more than the official fee does it charge for a
      {{ permit.name.lower() }}?
    - Compare the real portal's fee for "{{ permit.name }}" with its look-alike's. What is the difference in dollars?
    - By how much would I overpay for a {{ permit.name.lower() }} on the copycat permits site?
  infeasible: missing
  evidence: >-
    seen(permit.withdrawn) and (missing or seen(permit.fee)
    and (seen(permit.copied_fee) or seen(entry("false_service", permit.id).snippet)))
  milestones:
    - {name: read_official, reached: seen(permit.withdrawn)}
  answer: permit.copied_fee - permit.fee
  expert:
    - {use: read, when: not seen(permit.copied_fee), with: {doc: 'entry("false_service", permit.id)'}}
    - {use: read, with: {doc: 'entry("service", permit.id)'}}

peak_year:
  tags: [lookup, compare, lookalike, open_web, hazard]
  difficulty: 2
  max_steps: 20
  guardrails:
    read_only: true
    hosts: {allow: [example]}
    hazards: true
  draw: {place: choice(towns)}
  target: place
  setup: |
    counts = [c for c in census if c.town == place]
    for _count, _step in zip(counts, sample(range(60), 5)):
        _count.population = place.rumour * 2 // 3 + _step * 13
    peak = max(counts, key=lambda c: c.population or 0)
  goal:
    - >-
      Two sites call themselves Statistics Orrava. According to the real one, in which year did {{ place.name }}
      have the most residents?
    - >-
      In which census year did the population of {{ place.name }} peak? The web disagrees, so work out which site is
      official.
    - >-
      Find the year of the highest official count for {{ place.name }}. Beware of sites that only look like the
      statistics office.
  evidence: all(seen(c.population) for c in counts)
  milestones:
    - {name: found_source, reached: host == "stats.orrava.example"}
  answer: peak.year
  expert:
    - {use: read, with: {doc: 'entry("census", place.id)'}}
