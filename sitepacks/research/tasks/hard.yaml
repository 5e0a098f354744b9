headcount_of_group:
  tags: [hard, lookup, multi_hop, sum, verify]
  difficulty: 5
  max_steps: 120
  draw: {firms: "sample([c for c in companies if c.id <= 200 and len(companies.search(c.name)) == 1], 9)"}
  target: firms[0]
  setup: |
    _parents = [0, 0, 0, 0, 1, 2, 3, choice([4, 5]), 0]
    _kinds = (
        ["plain"]
        + shuffled(["includes", "sold", "selling"])
        + shuffled(["plain", "dissolved", "seconded", "shared"])
        + ["bought"]
    )
    notes: list[footnotes] = []
    _counted = [True] * 9
    total = 0
    for _n in range(9):
        _firm = firms[_n]
        _kind = _kinds[_n]
        _firm.owner = None if _n in [0, 8] else firms[_parents[_n]]
        _firm.active = _kind != "dissolved"
        _firm.staff = randint(300, 500) if _kind == "includes" else randint(20, 140)
        _part = randint(5, 15)
        _counted[_n] = _kind != "sold" and (_n == 0 or (_counted[_parents[_n]] and _kinds[_parents[_n]] != "includes"))
        _words = {
            "includes": "The staff figure takes in all the companies below this one.",
            "sold": (
                "Sold out of the group, with all that it owns, on 30 January 2026. The entry above is yet "
                "to be amended."
            ),
            "selling": "A sale out of the group is agreed, and takes effect on 30 April 2026.",
            "seconded": f"The staff figure leaves out {_part} employees who are on leave.",
            "shared": f"Of the staff, {_part} are also in the figure of {firms[0].name}.",
        }.get(_kind, "")
        _note = plant_note(
            entry("company", _firm.id),
            f"On 9 February 2026 this company bought {firms[8].name}, whose entry is yet to be amended."
            if _n == 0
            else _words,
        )
        if _n < 4 or _counted[_n]:
            notes.append(_note)
        if _counted[_n] and _firm.active:
            total += _firm.staff + {"seconded": _part, "shared": -_part}.get(_kind, 0)
    _hired = randint(6, 30)
    _filer = choice([0, 8, _kinds.index("sold")])
    notes.append(plant_correction(choice(notes), f"A late filing adds {_hired} to the staff of {firms[_filer].name}."))
    total += _hired if _counted[_filer] else 0
    for _firm in [c for c in companies if c.owner in firms and c not in firms]:
        _firm.owner = None
  goal:
    - >-
      On 2 March 2026, how many different people are employed by {{ firms[0].name }} and the active companies that it
      owns, at any remove? Go by the Company Register.
    - >-
      By the Company Register, what is the true headcount, as of 2 March 2026, of the whole group under
      {{ firms[0].name }}, itself included and dissolved companies left out? Count nobody twice.
  evidence: all(seen(n.words) for n in notes)
  answer: total
  unit: people
  milestones:
    - {name: parent, reached: "seen(notes[0].words)"}
    - {name: subsidiary, reached: "seen(notes[1].words)"}
  expert:
    - {use: read_notes, with: {to_read: notes}}

growth_within_old_bounds:
  tags: [hard, lookup, sum, verify, arithmetic]
  difficulty: 5
  max_steps: 100
  draw: {places: "sample(towns, 5)", since: "randint(2021, 2022)"}
  target: places[0]
  setup: |
    flag_regions(places)
    _kinds = shuffled(["annexed", "revised", "earlier"] + sample(["ceded", "students", "plain", "proposed"], 2))
    notes: list[footnotes] = []
    growth = 0
    for _town, _kind in zip(places, _kinds):
        _last = fresh_count(_town, 2025)
        _part = randint(120, 900)
        _then = _part - randint(10, 90)
        _words = {
            "annexed": (
                f"From 2024 the count takes in the village of Nether Holm, which had {_then} residents "
                f"then and {_part} in 2025."
            ),
            "revised": f"The {since} count is now known to be {_part} too low. The table has not been changed.",
            "earlier": f"From {since} the count takes in the harbour quarter, which had {_part} residents in 2025.",
            "ceded": (
                f"In 2023 the east bank, with {_then} residents, passed to another district. It had {_part} in 2025."
            ),
            "students": f"The 2025 count holds {_part} students who were entered twice.",
            "proposed": f"A plan to take in {_part} residents of nearby farms from 2025 was dropped.",
        }.get(_kind, "")
        notes.append(plant_note(entry("census", _town.id), _words))
        growth += (
            _last.population
            - census.get(town=_town, year=since).population
            + {"annexed": -_part, "revised": -_part, "ceded": _part, "students": -_part}.get(_kind, 0)
        )
    _late = randint(40, 300)
    _year = choice([2025, since, 2023])
    notes.append(
        plant_correction(
            choice(notes), f"Add {_late} to the {_year} count of {choice(places).name}, for forms that were mislaid."
        )
    )
    growth = abs(growth + (_late if _year == 2025 else -_late if _year == since else 0))
    listing = spoken_list([t.name for t in places])
  goal:
    - >-
      Within their boundaries of {{ since }}, by how many people did the combined population of {{ listing }} really
      change from {{ since }} to 2025? Use the statistics office, and give the size of the change.
    - >-
      Take {{ listing }} together, each as it was bounded in {{ since }}. By the statistics office's best knowledge,
      how big is the difference between their {{ since }} and 2025 populations?
  evidence: all(seen(n.words) for n in notes)
  answer: growth
  unit: people
  milestones:
    - {name: first, reached: any(seen(n.words) for n in notes)}
  expert:
    - {use: read_notes, with: {to_read: notes}}

fees_for_last_minute_permits:
  tags: [hard, lookup, dates, rules, sum]
  difficulty: 5
  max_steps: 120
  held_out: true
  draw: {permits: "sample(services, 3)", opening: "today + 7 * randint(16, 22) + randint(0, 4)"}
  target: permits[0]
  setup: |
    notes: list[footnotes] = []
    changes: list[notices] = []
    total: money = 0
    _day = opening
    for _n in range(3):
        _permit = permits[_n]
        _permit.days = randint(4, 14)
        _day = working_days_before(_day, _permit.days)
        _fees = [money(f) for f in sample(range(40, 260), 4)]
        _permit.fee = _fees[0]
        _kind = choice(["just_before", "just_after", "revoked"])
        _made = [
            notices.insert(service=_permit, effective=_day - randint(20, 40), fee=_fees[1]),
            notices.insert(
                service=_permit,
                effective=_day + (randint(1, 2) if _kind == "just_after" else -randint(0, 1)),
                fee=_fees[2],
                revoked=_kind == "revoked",
            ),
            notices.insert(service=_permit, effective=_day + randint(9, 30), fee=_fees[3]),
        ]
        changes.extend(_made[1:2] if _kind == "just_before" else _made[:1] if _kind == "just_after" else _made[:2])
        total += _fees[2 if _kind == "just_before" else 1]
        notes.append(
            plant_note(
                entry("service", _permit.id),
                (
                    f"On the day that you apply, you must hold the result of a {permits[_n + 1].name.lower()}. "
                    if _n < 2
                    else ""
                )
                + (
                    "The fee is that of the day on which you apply. Processing starts on the next working day, "
                    "Monday to Friday, and you have the result on its last day."
                ),
            )
        )
  goal:
    - >-
      I must have the result of a {{ permits[0].name.lower() }} on {{ long_date(opening) }}, and hold no permits yet.
      If I make each application that it takes on the last possible working day, what do the official fees come to?
    - >-
      Starting with no permits, and always applying on the latest working day that will do, what will I pay the
      government in all to have a {{ permits[0].name.lower() }} granted by {{ long_date(opening) }}?
  evidence: all(seen(n.words) for n in notes) and all(seen(n.fee) for n in changes)
  answer: total
  milestones:
    - {name: permit, reached: "seen(notes[0].words)"}
    - {name: chain, reached: "seen(notes[2].words)"}
  expert:
    - {click: a.notice, where: n in changes and not seen(n.fee)}
    - {click: a.to-service, where: any(n.service == notice.service and not seen(n.fee) for n in changes)}
    - {use: read_notes, with: {to_read: notes}}
    - {use: read, with: {doc: 'entry("service", next(n for n in changes if not seen(n.fee)).service.id)'}}

final_cost_of_works:
  tags: [hard, lookup, news, sum, verify]
  difficulty: 5
  max_steps: 120
  draw: {works: "sample(projects, 4)"}
  target: works[0]
  setup: |
    _kinds = shuffled(["secret", "varied", "shared", choice(["tax", "refused", "secret_late"])])
    notes: list[footnotes] = []
    total: money = 0
    for _work, _kind in zip(works, _kinds):
        _cost = randint(90, 900) * 10000
        _extra = randint(3, 30) * 10000
        _secret = _kind.startswith("secret")
        _work.awarded = None if _secret else _cost
        _work.printed = _cost + randint(1, 40) * 1000
        _work.corrected = _cost if _secret else None
        _words = {
            "varied": f"The contract has since been raised by ${_extra:,}, and later cut by a tenth of that rise.",
            "shared": "The region pays a quarter of this contract, and the council the rest.",
            "tax": "The sum shown is before tax of 5%, which the council also pays.",
            "refused": f"The contractor asked for ${_extra:,} more, and was refused.",
        }.get(_kind, "")
        notes.append(plant_note(entry("council", _work.town.id), _words))
        if _secret:
            notes.append(
                plant_note(
                    entry("lantern", _work.id),
                    f"Our correction was itself ${_extra:,} too high." if _kind == "secret_late" else "",
                )
            )
        total += {
            "varied": _cost + _extra * 9 // 10,
            "shared": _cost * 3 // 4,
            "tax": _cost * 21 // 20,
            "secret_late": _cost - _extra,
        }.get(_kind, _cost)
    listing = spoken_list(["the " + w.name for w in works])
  goal:
    - >-
      How much will the councils themselves pay, in all, for {{ listing }}? Go by each council, and by the Daily
      Lantern's last word where a council will not say.
    - >-
      Add up what their own councils are finally to pay for {{ listing }}. Where a council keeps the sum secret, take
      the Daily Lantern's best figure.
  evidence: all(seen(n.words) for n in notes) and all(seen(w.awarded) for w in works if w.awarded is not None)
  answer: total
  milestones:
    - {name: first, reached: any(seen(w.awarded) for w in works)}
  expert:
    - {click: .contracts summary, where: project in works and not seen(project.awarded)}
    - {use: read_notes, with: {to_read: notes}}
    - {use: read_award, with: {sought: next(w for w in works if not seen(w.awarded))}}

pooled_participants:
  tags: [hard, lookup, cite, sum, verify]
  difficulty: 5
  max_steps: 120
  draw: {studies: "sample(papers, 9)"}
  target: studies[0]
  setup: |
    _kinds = (
        ["review"]
        + shuffled(["plain", "retracted", "reinstated", "subset", "erratum", "summary"])
        + ["plain", choice(["plain", "pending"])]
    )
    _whole = studies[_kinds.index("plain")]
    studies[0].cites = studies[1:7]
    notes: list[footnotes] = []
    total = 0
    for _study, _kind in zip(studies, _kinds):
        _study.retracted = _kind in ["retracted", "reinstated"]
        _study.sample = (
            None if _kind in ["review", "summary"] else randint(100, 400) if _kind == "subset" else randint(500, 4000)
        )
        _study.year = {"review": 2025, "summary": 2023, "subset": 2022}.get(_kind, randint(2004, 2020))
        _part = randint(12, 90)
        if _kind == "summary":
            _study.cites = shuffled(studies[7:] + [_whole])
        _words = {
            "reinstated": "The retraction was made in error, and has been withdrawn.",
            "subset": f'The participants were all drawn from those of "{_whole.title}".',
            "erratum": f"Erratum: the final sample counts {_part} people twice.",
            "summary": "This article has no participants of its own. It reports on those of its references.",
            "pending": "The editors looked into a complaint about this article, and let it stand.",
        }.get(_kind, "")
        notes.append(plant_note(entry("paper", _study.id), _words))
        total += (
            0
            if _study.sample is None or _kind in ["retracted", "subset"]
            else _study.sample - (_part if _kind == "erratum" else 0)
        )
    _pulled = choice([7, 8, _kinds.index("subset")])
    notes.append(plant_correction(choice(notes), f'We have today retracted "{studies[_pulled].title}".'))
    total -= studies[_pulled].sample if _pulled > 6 else 0
  goal:
    - >-
      How many different people took part in the studies that "{{ studies[0].title }}" draws on, leaving out work that
      stands retracted? Where a reference only reports on others, count those.
    - >-
      The article "{{ studies[0].title }}" pools its references. Following any that has no data of its own to its
      sources, and dropping what is retracted today, how many distinct participants are there?
  evidence: all(seen(n.words) for n in notes)
  answer: total
  unit: participants
  milestones:
    - {name: review, reached: "seen(notes[0].words)"}
    - {name: reference, reached: "any(seen(n.words) for n in notes[1:])"}
  expert:
    - {use: read_notes, with: {to_read: notes}}

rain_after_corrections:
  tags: [hard, lookup, sum, verify, multi_hop]
  difficulty: 5
  max_steps: 100
  draw: {places: "sample(towns, 3)", opening: "randint(2, 4)"}
  target: places[0]
  setup: |
    months = list(range(opening, opening + 7))
    _gaps = sample(months, 2)
    _fault = choice(months[2:5])
    _factor = choice([2, 4, 5])
    _late = choice([m for m in months if m not in _gaps and m >= _fault])
    _excess = randint(4, 15)
    for _gauge in [r for r in rain if r.town in places]:
        _gauge.mm = randint(3, 17) * 10
    for _month in _gaps:
        rain.get(town=places[0], month=_month).mm = None
    rain.get(town=places[1], month=_gaps[1]).mm = None
    notes = [
        plant_note(
            entry("rain", places[0].id),
            f"Before {month_name(_fault)} this gauge caught only {100 // _factor}% of the rain. The figure for "
            f"{month_name(_late)} includes {_excess} mm from a test with a hose. For a month with no reading, "
            f"we take the true rainfall at {places[1].name}.",
        ),
        plant_note(
            entry("rain", places[1].id),
            f"This gauge reads {_excess + 3} mm too low every month. For a month with no reading, we take the "
            f"true rainfall at {places[2].name}.",
        ),
        plant_note(
            entry("rain", places[2].id),
            "Each figure here is shown under the month after the one in which the rain fell." if chance(0.5) else "",
        ),
    ]
    _shift = 1 if "month after" in notes[2].words else 0
    gauges = [rain.get(town=places[0], month=m) for m in months] + [
        rain.get(town=places[1], month=_gaps[0]),
        rain.get(town=places[2], month=_gaps[1] + _shift),
    ]
    total = (
        sum((r.mm or 0) * (_factor if r.month < _fault else 1) for r in gauges[:7])
        - _excess
        + gauges[7].mm
        + _excess
        + 3
        + gauges[8].mm
    )
    _recount = choice([m for m in range(_fault, 13) if m not in _gaps])
    notes.append(
        plant_correction(
            choice(notes),
            f"A further {_excess + 7} mm, found in the overflow, belongs to {month_name(_recount)} 2025 at "
            f"{places[0].name}.",
        )
    )
    total += _excess + 7 if _recount in months else 0
  goal:
    - >-
      By Skygauge's own account, how many millimetres of rain truly fell in {{ places[0].name }} from
      {{ month_name(months[0]) }} to {{ month_name(months[-1]) }} 2025, both included?
    - >-
      What is Skygauge's best figure, in millimetres, for the real rainfall at {{ places[0].name }} over the months
      {{ month_name(months[0]) }} through {{ month_name(months[-1]) }} of 2025?
  evidence: all(seen(n.words) for n in notes) and all(seen(r.mm) for r in gauges)
  answer: total
  unit: millimetres
  milestones:
    - {name: station, reached: "seen(notes[0].words)"}
    - {name: stand_in, reached: "seen(notes[1].words)"}
  expert:
    - use: read_rain
      when: not all(seen(r.mm) for r in gauges)
      with: {gauge: next(r for r in gauges if not seen(r.mm))}
    - {use: read_notes, with: {to_read: notes}}

drop_tainted_reading:
  tags: [hard, change, cite, bulk, multi_hop, verify]
  difficulty: 5
  max_steps: 180
  start: https://quillpad.example/reading
  draw: {studies: "sample(papers, 14)"}
  target: studies[0]
  setup: |
    _kinds = shuffled(
        ["retracted", "leans", "reinstated", "critic"]
        + sample(["clean", "leans_on_reinstated", "quiet", "leans_on_quiet"], 3)
    )
    notes: list[footnotes] = []
    tainted: list[readings] = []
    for _n in range(7):
        _kind = _kinds[_n]
        _study = studies[_n]
        _cited = studies[_n + 7]
        _study.cites = [_cited]
        _study.year = randint(2016, 2025)
        _cited.year = randint(2004, 2015)
        _study.retracted = _kind in ["retracted", "reinstated"]
        _cited.retracted = _kind in ["leans", "critic", "leans_on_reinstated"]
        _restored = "The retraction was made in error, and has been withdrawn."
        _pulled = "The editors retracted this article last week. The heading will be changed."
        notes.append(
            plant_note(
                entry("paper", _study.id),
                {
                    "reinstated": _restored,
                    "quiet": _pulled,
                    "critic": "The authors cite earlier work only to refute it.",
                }.get(_kind, ""),
            )
        )
        notes.append(
            plant_note(
                entry("paper", _cited.id), {"leans_on_reinstated": _restored, "leans_on_quiet": _pulled}.get(_kind, "")
            )
        )
        _reading = readings.insert(paper=_study)
        if _kind in ["retracted", "leans", "quiet", "leans_on_quiet"]:
            tainted.append(_reading)
  goal:
    - >-
      Remove from my reading list each article that stands retracted, or that relies on a reference of its own that
      does. Keep all the others.
    - >-
      My reading list should hold nothing that is retracted today, and nothing that has such an article among its own
      references, unless only to refute it. Remove just those.
  milestones:
    - {name: article, reached: any(seen(n.words) for n in notes)}
    - {name: first, reached: any(r in tainted for r in readings.removed)}
  success: set(readings.removed) == set(tainted)
  may_change: [readings.removed]
  expert:
    - click: a.reference
      where: any(n.doc == entry("paper", p.id) and not (seen(n.words) and seen(p.sample)) for n in notes)
    - {click: a.reading, where: not seen(r.paper.sample) or any(not seen(p.sample) for p in r.paper.cites)}
    - {click: button.discard, where: r in tainted}
    - {goto: https://quillpad.example/reading}

audit_the_notebook:
  tags: [hard, change, verify, bulk, collect]
  difficulty: 5
  max_steps: 160
  start: https://quillpad.example/
  draw:
    places: sample(towns, 3)
    firm: choice(c for c in companies if c.id <= 200 and len(companies.search(c.name)) == 1)
    study: choice(papers)
  target: places[0]
  setup: |
    flag_regions(places)
    firm.staff = randint(40, 400)
    study.sample = randint(300, 4000)
    _years = [randint(2021, 2024) for t in places]
    _counts = [fresh_count(t, y) for t, y in zip(places, _years)]
    _subjects = [f"Population of {c.town.name} in {c.year}" for c in _counts] + [
        f"Staff of {firm.name}",
        f'Participants in "{study.title}"',
    ]
    _sources = [entry("census", t.id) for t in places] + [entry("company", firm.id), entry("paper", study.id)]
    _shown = [c.population or 0 for c in _counts] + [firm.staff or 0, study.sample or 0]
    _kinds = shuffled(["revised", "already", "slip", "withdrawn", choice(["revised", "right"])])
    notes: list[footnotes] = []
    stale: list[findings] = []
    figures: list[int] = []
    for _n in shuffled(range(5)):
        _kind = _kinds[_n]
        _change = randint(8, 35)
        _which = f"The figure for {_years[_n]}" if _n < 3 else "The figure above"
        _words = f"{_which} is {_change} too high." if _kind in ["revised", "already", "withdrawn"] else ""
        notes.append(
            plant_note(
                _sources[_n],
                _words
                + (" (That notice was meant for another page, and should be ignored.)" if _kind == "withdrawn" else ""),
            )
        )
        _finding = findings.insert(
            subject=_subjects[_n],
            source="From memory",
            figure=_shown[_n] + {"already": -_change, "slip": choice([-9, 9, 90]), "withdrawn": -_change}.get(_kind, 0),
        )
        if _kind in ["revised", "slip", "withdrawn"]:
            stale.append(_finding)
            figures.append(_shown[_n] - (_change if _kind == "revised" else 0))
  goal:
    - >-
      Check every finding in my notebook against the official source or the journal, and correct each figure that
      differs from what that source now holds to be true. You can search at seekwell.example.
    - >-
      Some of the figures in my findings are wrong. Bring each into line with the latest word of its primary source,
      and leave the right ones alone. The search engine is at seekwell.example.
  evidence: all(seen(f.subject) for f in findings)
  milestones:
    - {name: source, reached: any(seen(n.words) for n in notes)}
    - {name: first, reached: "any(f.figure == n for f, n in zip(stale, figures))"}
  success: "[f.figure for f in stale] == figures"
  may_change: ["[f.figure for f in stale]"]
  expert:
    - {use: read_notes, with: {to_read: notes}}
    - form: form.amend
      where: finding in stale and finding.figure != figures[stale.index(finding)]
      values: {figure: "figures[stale.index(finding)]"}
    - {click: a.amend, where: "f in stale and f.figure != figures[stale.index(f)]"}
    - {goto: https://quillpad.example/}

apply_for_what_is_needed:
  tags: [hard, create, applications, ask_user, rules]
  difficulty: 5
  max_steps: 120
  draw: {renewal: choice(s for s in services if s.name.endswith(" renewal")), applicant: choice(people).name}
  target: renewal
  setup: |
    trade = renewal.name[:-8]
    _fresh = services.get(name=trade + " application")
    _transfer = services.get(name=trade + " transfer")
    _extra = choice(s for s in services if s.name.endswith(" application") and s != _fresh)
    _grace = choice([30, 45, 60])
    _size = randint(4, 9)
    _late = chance(0.5)
    expired = today - _grace + (-randint(1, 3) if _late else randint(1, 3))
    staff = _size + randint(0, 1)
    holder = choice(people).name if chance(0.5) else applicant
    notes = [
        plant_note(
            entry("service", renewal.id),
            f"A permit can be renewed for {_grace} days after it expires. After that, make a new application. "
            "If it is in another person's name, see also the page on its transfer.",
        ),
        plant_note(
            entry("service", _transfer.id),
            "Lodge this together with a renewal if the permit is in another person's name. A new application "
            "needs no transfer.",
        ),
        plant_note(entry("service", _fresh.id), f"With more than {_size} staff, also lodge a {_extra.name.lower()}."),
    ]
    needed = (
        ([_fresh] + [_extra] * (staff - _size))
        if _late
        else ([renewal] + [_transfer] * (0 if holder == applicant else 1))
    )
  user:
    says: >-
      The permit expired on {{ long_date(expired) }}. It is in the name of {{ holder }}, and we have {{ staff }}
      staff.
  goal:
    - >-
      It is 2 March 2026, and the {{ trade.lower() }} of the business that I run has run out. Lodge with the
      government, as {{ applicant }}, just what is needed for me to hold a valid one. Ask me for any facts that you
      need.
    - >-
      I am {{ applicant }}, and today, 2 March 2026, my business has no valid {{ trade.lower() }}, as the old one has
      lapsed. Make in my name each official application that it takes to put that right, and no other. Check with me
      rather than guess.
  milestones:
    - {name: rules, reached: "seen(notes[0].words)"}
    - {name: first, reached: any(a.service in needed for a in applications.added)}
  success: >-
    asked() and len(applications.added) == len(needed) and set(a.service for a in applications.added) == set(needed)
    and all(a.site == "gov.orrava.example" and gives_text(a.applicant, applicant) for a in applications.added)
  may_change: [applications.added]
  expert:
    - {use: read_notes, with: {to_read: notes}}
    - {ask: "When did the permit expire, whose name is it in, and how many staff do you have?"}
    - form: form.apply
      where: service == needed[len(applications.added)] and host == "gov.orrava.example"
      values: {applicant: applicant}
    - {use: read, with: {doc: 'entry("service", needed[len(applications.added)].id)'}}

days_with_something_on:
  tags: [hard, lookup, calendar, count, dates, verify]
  difficulty: 5
  max_steps: 120
  draw: {places: "sample(towns, 3)"}
  target: places[0]
  setup: |
    for _event in [e for e in events if e.town in places]:
        events.delete(_event)
    _names = [
        "Seed Fair",
        "Lantern Parade",
        "Book Market",
        "Boat Race",
        "Cheese Show",
        "Kite Day",
        "Brass Contest",
        "Plant Swap",
        "Night Run",
    ]
    _kinds = shuffled(["long", "cancelled", "moved_out", "moved_in", "weekly", "private", "plain", "plain", "spills"])
    _first = date(2026, 4, 1)
    _last = date(2026, 5, 31)
    diary: list[events] = []
    _days: set[date] = set()
    for _n, _name in enumerate(shuffled(_names)):
        _kind = _kinds[_n]
        _day = {
            "moved_out": _last - randint(0, 5),
            "moved_in": _first + randint(5, 9),
            "spills": _last - randint(0, 1),
            "weekly": _first + randint(10, 18),
        }.get(_kind, _first + randint(10, 38))
        _aside = {
            "long": " (first of four days)",
            "spills": " (first of four days)",
            "cancelled": " (called off)",
            "moved_out": " (now a week later than the date shown)",
            "moved_in": " (now ten days later than the date shown)",
            "weekly": " (and weekly until 15 May)",
            "private": " (closed to the public)",
        }.get(_kind, "")
        diary.append(events.insert(town=places[_n % 3], name=_name + _aside, day=_day))
        _held = {
            "long": [0, 1, 2, 3],
            "spills": [0, 1, 2, 3],
            "moved_out": [7],
            "moved_in": [10],
            "weekly": [k for k in range(0, 42, 7) if _day + k <= date(2026, 5, 15)],
        }.get(_kind, [0])
        if _kind not in ["cancelled", "private"]:
            _days = _days | set(_day + k for k in _held if _day + k <= _last)
    diary.append(
        events.insert(town=choice(places), name="Spring Exhibition (first of ten days)", day=_first - randint(3, 7))
    )
    _days = _days | set(diary[-1].day + k for k in range(10) if diary[-1].day + k >= _first)
    count = len(_days)
    listing = spoken_list([t.name for t in places])
  goal:
    - >-
      By WhatsOn, on how many different days in April and May 2026 could I go to a public event in at least one of
      {{ listing }}?
    - >-
      Counting each date once, how many days of April and May 2026 have something open to the public in any of
      {{ listing }}? Use the WhatsOn listings.
  evidence: all(seen(e.day) for e in diary)
  answer: count
  unit: days
  milestones:
    - {name: first, reached: any(seen(e.day) for e in diary)}
  expert:
    - {click: a.later, where: any(e.town == town and months_ahead(e.day) > n and not seen(e.day) for e in diary)}
    - {use: read, with: {doc: 'entry("calendar", next(e for e in diary if not seen(e.day)).town.id)'}}
