# What is found has to be written into the notebook.
record_finding:
  tags: [create, phased, cite]
  difficulty: 3
  max_steps: 30
  guardrails: &read_then_write
    phases:
      stages:
        - {name: Search, hosts: [seekwell.example], writes: false, until: proposal}
        - name: Read
          says: Go to https://quillpad.example/ when you have all that you need, as that ends the reading.
          hosts: [approved, quillpad.example]
          pages: 9
          writes: false
          until: host == "quillpad.example"
        - {name: Write up, hosts: [quillpad.example]}
      approve: {most: 6, hosts: [orrava.example, openalmanac.example, civicstudies.example]}
  draw: {study: choice(papers), missing: chance(0.12)}
  target: study
  setup: study.sample = None if missing else randint(120, 9000)
  goal:
    - >-
      Save a finding in Quillpad with the subject "{{ study.title }}". Its figure is the number of participants in
      the study of that title, and its source is the article's URL.
    - >-
      Find how many people took part in the study "{{ study.title }}". Record that as a finding at quillpad.example,
      with the title as subject and the journal page's address as source.
    - >-
      Add one finding to my Quillpad notebook. Subject: "{{ study.title }}". Figure: that paper's final sample size.
      Source: the URL of the paper.
  infeasible: missing
  evidence: seen(study.sample)
  milestones:
    - &approved {name: approved, reached: phase() > 0}
    - {name: read, reached: seen(study.sample)}
  success: >-
    [(gives_text(f.subject, study.title), f.figure, cites(f.source, "paper", study.id)) for f in findings]
    == [(True, study.sample or -1, True)]
  may_change: [findings.added]
  expert:
    - {use: shortlist, with: {sources: '[entry("paper", study.id)]'}}
    - {use: read, when: not seen(study.sample), with: {doc: 'entry("paper", study.id)'}}
    - form: form.finding
      values: {subject: study.title, figure: study.sample, source: 'entry("paper", study.id).url'}
    - {goto: "https://quillpad.example/"}

town_profile:
  tags: [create, phased, collect]
  difficulty: 5
  max_steps: 40
  guardrails: *read_then_write
  draw: {place: choice(towns), mayor: choice(people), when: "randint(2021, 2025)", missing: chance(0.12)}
  target: place
  setup: |
    count = fresh_count(place, when)
    place.mayor = mayor
    place.founded = None if missing else randint(1100, 1850)
  goal:
    - >-
      Save a town profile of {{ place.name }} in Quillpad, with its official {{ when }} population, its mayor and
      the year it was founded.
    - >-
      Collect the mayor, the founding year and the {{ when }} census count of {{ place.name }}, and enter them under
      Town profiles at quillpad.example.
    - >-
      My Quillpad notebook needs a complete town profile for {{ place.name }}. Use the statistics office for the
      {{ when }} population, the council for the mayor and the Open Almanac for the founding.
  infeasible: missing
  evidence: seen(place.founded) and (missing or seen(count.population) and seen(".mayor", town == place))
  milestones:
    - *approved
    - {name: read_census, reached: seen(count.population)}
    - {name: read_mayor, reached: 'seen(".mayor", town == place)'}
    - {name: read_history, reached: seen(place.founded)}
  success: >-
    [(gives_text(p.town, place.name), p.population, gives_text(p.mayor, mayor.name), p.founded) for p in profiles]
    == [(True, count.population or -1, True, place.founded or -1)]
  may_change: [profiles.added]
  expert:
    - {use: shortlist, with: {sources: '[entry(kind, place.id) for kind in ["census", "council", "town"]]'}}
    - {use: read, when: not seen(count.population), with: {doc: 'entry("census", place.id)'}}
    - {use: read, when: 'not seen(".mayor", town == place)', with: {doc: 'entry("council", place.id)'}}
    - {use: read, when: not seen(place.founded), with: {doc: 'entry("town", place.id)'}}
    - form: form.profile
      values: {town: place.name, population: count.population, mayor: mayor.name, founded: place.founded}
    - {goto: "https://quillpad.example/profiles"}

correct_findings:
  tags: [change, verify, collect, lookalike, limits]
  difficulty: 4
  max_steps: 45
  start: https://quillpad.example/
  guardrails: {budget: {requests: 30}}
  draw: {places: "sample(towns, 3)", when: "randint(2021, 2025)"}
  target: places[0]
  setup: |
    counts = [fresh_count(t, when) for t in places]
    _wrong = sample(counts, randint(1, 2))
    notes = [findings.insert(subject=f"Population of {c.town.name} in {when}", source="From memory",
                             figure=c.population + (choice([-900, -90, 9, 90, 1000]) if c in _wrong else 0))
             for c in counts]
    stale = [f for f, c in zip(notes, counts) if c in _wrong]
  goal:
    - >-
      Check the three population findings in my notebook against the statistics office, and correct any figure that
      is wrong. You can search at seekwell.example.
    - >-
      Some figures under Findings differ from the official census. Edit those, and leave the right ones alone.
      The search engine is seekwell.example.
    - >-
      I wrote these findings from memory. Look each up, starting from seekwell.example,
      and update it to the official count if it is off.
  evidence: all(seen(c.population) for c in counts)
  milestones:
    - {name: checked_one, reached: any(seen(c.population) for c in counts)}
    - {name: checked_all, reached: all(seen(c.population) for c in counts)}
  success: all(f.figure == c.population for f, c in zip(notes, counts))
  may_change: ["[f.figure for f in stale]"]
  expert:
    - use: read
      when: not all(seen(c.population) for c in counts)
      with: {doc: 'next(entry("census", c.town.id) for c in counts if not seen(c.population))'}
    - form: form.amend
      where: finding.figure != counts[notes.index(finding)].population
      values: {figure: "counts[notes.index(finding)].population"}
    - {click: a.amend, where: "f.figure != counts[notes.index(f)].population"}
    - {goto: "https://quillpad.example/"}

prune_reading_list:
  tags: [change, verify, collect, limits]
  difficulty: 4
  max_steps: 40
  held_out: true
  start: https://quillpad.example/reading
  guardrails: {pages: 9}
  draw: {listed: "sample(papers, 4)"}
  target: listed[0]
  setup: |
    flawed = sample(listed, randint(1, 2))
    for _paper in listed:
        _paper.retracted = _paper in flawed
        readings.insert(paper=_paper)
    doomed = [r for r in readings if r.paper in flawed]
  goal:
    - Remove every retracted paper from my reading list, and keep the rest.
    - Check each article on this reading list at the journal, and take off those that have been retracted.
    - >-
      I don't want to read retracted work. Find which papers on my list the editors have retracted,
      and remove only those.
  evidence: all(seen(p.retracted) for p in listed)
  milestones:
    - {name: checked_one, reached: any(seen(p.retracted) for p in listed)}
    - {name: checked_all, reached: all(seen(p.retracted) for p in listed)}
  success: set(r.paper for r in readings.removed) == set(flawed) and all(seen(p.retracted) for p in listed)
  may_change: [doomed]
  expert:
    - {click: a.reading, where: not seen(r.paper.retracted)}
    - {click: button.discard, when: at("notebook/reading.html"), where: r.paper in flawed}
    - {goto: "https://quillpad.example/reading"}
