infobox_figure:
  tags: [lookup, search]
  difficulty: 1
  max_steps: 12
  draw:
    wanted: choice(subjects())
    measure: choice(measures(wanted.kind))
    absent: chance(0.3)
  target: wanted
  setup: |
    amount = vary(wanted, measure[0])
    if absent:
        box(wanted).body = tidied(box(wanted).body.replace(fact_line(wanted, measure[0]), ""))
    trail = [box(wanted)]
  goal:
    - What {{ measure[1] }} does Cartulary's article "{{ wanted.title }}" give for its subject?
    - Look up "{{ wanted.title }}" in the encyclopedia, and tell me the {{ measure[1] }} in its infobox.
    - According to the infobox of the article "{{ wanted.title }}", what is the {{ measure[1] }}?
  infeasible: absent
  evidence: &last_read seen(trail[-1].body)
  answer: amount
  milestones:
    - &first {name: first, reached: "seen(trail[0].body)"}
  expert: &reading
    - {use: read_in_turn, with: {route: trail}}

figure_in_prose:
  tags: [lookup, search]
  difficulty: 2
  max_steps: 12
  draw:
    riddle: choice(riddles)
    wanted: choice(every(riddle.kind))
  target: wanted
  setup: |
    trail = [part(wanted, riddle.heading)]
    amount = randint(riddle.low, riddle.high)
    _was = trail[0].body.split(" " + riddle.tail)[0].split()[-1]
    rewrite(trail[0], f"{_was} {riddle.tail}", f"{amount} {riddle.tail}")
    question = riddle.question.replace("#", wanted.title)
  goal:
    - "{{ question }}"
    - "Use the encyclopedia to answer this: {{ question }}"
    - "{{ question }} Cartulary should say."
  evidence: *last_read
  answer: amount
  milestones: [*first]
  expert: *reading

namesake:
  tags: [lookup, search, people]
  difficulty: 2
  max_steps: 12
  draw:
    wanted: choice(a for a in every("scholar") if a.title.endswith(")"))
    event: choice([("Born", "birth"), ("Died", "death")])
  setup: |
    plain = wanted.title.split(" (")[0]
    trade = fact(wanted, "Occupation").lower()
    amount = vary(wanted, event[0])
    trail = [part(resolve(plain), "People"), box(wanted)]
  goal:
    - What is the year of {{ event[1] }} of {{ plain }}? I mean the {{ trade }}.
    - More than one person is called {{ plain }}. Give the year of the {{ trade }}'s {{ event[1] }}.
    - Find the {{ trade }} {{ plain }}, and tell me the year of their {{ event[1] }}.
  evidence: *last_read
  answer: amount
  milestones: [*first]
  expert: *reading

birthplace_figure:
  tags: [lookup, multi_hop, people]
  difficulty: 2
  max_steps: 15
  draw:
    wanted: choice(every("scholar") + every("ruler"))
    measure: choice(measures("city"))
  target: wanted
  setup: |
    _town = set_link(wanted, "Birthplace", choice(every("city")))
    amount = vary(_town, measure[0])
    trail = [box(wanted), box(_town)]
  goal:
    - What is the {{ measure[1] }} of the city where {{ wanted.title }} was born?
    - Find the birthplace of {{ wanted.title }}, and give me its {{ measure[1] }}.
    - "{{ wanted.title }} was born in a certain city. What {{ measure[1] }} does the encyclopedia give for it?"
  evidence: *last_read
  answer: amount
  milestones: [*first]
  expert: *reading

river_of_author:
  tags: [lookup, multi_hop]
  difficulty: 3
  max_steps: 20
  draw:
    wanted: choice(every("work"))
    measure: choice(measures("river"))
  target: wanted
  setup: |
    _author = linked(wanted, "Author")
    _town = set_link(_author, "Birthplace", choice(every("city")))
    amount = vary(linked(_town, "River"), measure[0])
    trail = [box(wanted), box(_author), box(_town), box(linked(_town, "River"))]
  goal:
    - What is the {{ measure[1] }} of the river that runs through the birthplace of the author of "{{ wanted.title }}"?
    - The author of "{{ wanted.title }}" was born in a city on a river. Give that river's {{ measure[1] }}.
    - >-
      Start from the book "{{ wanted.title }}". Find who wrote it, where they were born, and which river that city
      is on. What is the river's {{ measure[1] }}?
  evidence: *last_read
  answer: amount
  milestones: &hops
    - *first
    - {name: third, reached: "seen(trail[2].body)"}
  expert: *reading

peak_behind_battle:
  tags: [lookup, multi_hop]
  difficulty: 4
  max_steps: 25
  held_out: true
  draw:
    wanted: choice(every("battle"))
    measure: choice(measures("peak"))
  target: wanted
  setup: |
    _victor = linked(wanted, "Victorious commander")
    _town = set_link(_victor, "Birthplace", choice(every("city")))
    _river = linked(_town, "River")
    amount = vary(linked(_river, "Source"), measure[0])
    trail = [box(a) for a in [wanted, _victor, _town, _river, linked(_river, "Source")]]
  goal:
    - >-
      The victorious commander at the {{ wanted.title }} was born in a city whose river rises on a mountain. What is
      that mountain's {{ measure[1] }}?
    - >-
      Who commanded the winners of the {{ wanted.title }}? Follow the river of their birthplace to its source, and
      give me only the {{ measure[1] }} of that peak.
    - >-
      Give the {{ measure[1] }} of the source peak of the river through the native city of the commander who won the
      {{ wanted.title }}.
  evidence: *last_read
  answer: amount
  milestones: *hops
  expert: *reading

first_teacher:
  tags: [lookup, multi_hop, people]
  difficulty: 4
  max_steps: 25
  draw:
    wanted: choice(every("scholar")[45:])
  setup: |
    _all = every("scholar")
    trail = [box(wanted)]
    _pupil = wanted
    for _turn in range(8):
        _at = _all.index(_pupil)
        if _at >= 20:
            _pupil = set_link(_pupil, "Teacher", _all[_at - randint(11, 20)])
            trail.append(box(_pupil))
    amount = set_figure(_pupil, "Born", figure(_pupil, "Born") - randint(0, 9))
  goal:
    - >-
      Follow the line of teachers back from {{ wanted.title }} until you reach someone who was self-taught. In which
      year was that person born?
    - >-
      {{ wanted.title }} had a teacher, who had a teacher, and so on. Give the year of birth of the self-taught
      scholar at the start of that line.
    - >-
      Trace who taught {{ wanted.title }}, who taught them, and so forth, to the one who had no teacher. What is
      that scholar's year of birth?
  evidence: *last_read
  answer: amount
  milestones: *hops
  expert: *reading

highest_of_three:
  tags: [lookup, compare]
  difficulty: 3
  max_steps: 20
  draw:
    rivals: sample(every("peak"), 3)
  setup: |
    heights = sample(range(1300, 4900, 7), 3)
    for _peak, _height in zip(rivals, heights):
        set_figure(_peak, "Height", _height)
    trail = [box(a) for a in rivals]
    listing = spoken_list([a.title for a in rivals])
  goal:
    - By how many metres does the highest of {{ listing }} exceed the lowest?
    - Compare the heights of {{ listing }}. What is the gap in metres between the highest and the lowest?
    - Of {{ listing }}, how many metres taller is the tallest than the shortest?
  evidence: &all_read all(seen(s.body) for s in trail)
  answer: max(heights) - min(heights)
  milestones: *hops
  expert: *reading

largest_in_category:
  tags: [lookup, compare, categories, long]
  difficulty: 4
  max_steps: 45
  draw:
    shelf: choice(c for c in categories if c.name.startswith("Cities of "))
    measure: choice([("Population", "population", 9000, 95000), ("Elevation", "elevation", 5, 990)])
    most: chance(0.5)
  setup: |
    towns = filed_under(shelf)
    figures = sample(range(measure[2], measure[3], measure[2] // 70 + 3), len(towns))
    for _town, _figure in zip(towns, figures):
        set_figure(_town, measure[0], _figure)
    trail = [box(a) for a in towns]
    extreme = "highest" if most else "lowest"
  goal:
    - >-
      Which article in the category "{{ shelf.name }}" gives the {{ extreme }} {{ measure[1] }}? Answer with the
      city's name alone.
    - >-
      Go through the category "{{ shelf.name }}", and reply with just the name of the city with the {{ extreme }}
      {{ measure[1] }}.
    - Of the cities filed under "{{ shelf.name }}", which has the {{ extreme }} {{ measure[1] }}? Give only its name.
  evidence: *all_read
  answer: towns[figures.index(max(figures) if most else min(figures))].title
  milestones: *hops
  expert:
    - {use: open_category, when: 'not seen("h1.category-heading", category == shelf)', with: {group: shelf}}
    - {use: read_in_turn, with: {route: trail}}

ruler_in_year:
  tags: [lookup, multi_hop, table, people]
  difficulty: 3
  max_steps: 15
  draw:
    land: choice(every("realm"))
    reign: choice(rows_of(part(land, "Rulers")))
    year: randint(int(reign[1]) + 1, int(reign[2]) - 1)
  target: reign[0]
  setup: |
    _ruler = resolve(reign[0].strip("[]"))
    amount = year - vary(_ruler, "Born")
    trail = [part(land, "Rulers"), box(_ruler)]
  goal:
    - What age did the ruler of {{ land.title }} turn in the year {{ year }}?
    - Find who ruled {{ land.title }} in {{ year }}. How many years after their birth was that?
    - In the year {{ year }}, how many years had passed since the birth of the person then ruling {{ land.title }}?
  evidence: *last_read
  answer: amount
  milestones: [*first]
  expert: *reading

longest_bridge:
  tags: [lookup, table, sort]
  difficulty: 2
  max_steps: 15
  draw:
    wanted: choice(every("river"))
    stuff: choice(rows_of(part(wanted, "Crossings")))[3]
  require: len([r for r in rows_of(part(wanted, "Crossings")) if r[3] == stuff]) > 1
  setup: |
    trail = [part(wanted, "Crossings")]
    _rows = rows_of(trail[0])
    for _row, _span in enumerate(sample(range(20, 300), len(_rows))):
        set_cell(trail[0], _row, 2, _span)
    winner = max([r for r in rows_of(trail[0]) if r[3] == stuff], key=lambda r: int(r[2]))[0]
  goal:
    - Which {{ stuff.lower() }} bridge over the {{ wanted.title }} has the longest span? Give only its full name.
    - >-
      Among the crossings of the {{ wanted.title }} whose material is {{ stuff.lower() }}, find the one with the
      greatest span. Answer with its full name alone.
    - >-
      Reply with just the full name of the longest-spanning bridge made of {{ stuff.lower() }} on the
      {{ wanted.title }}.
  evidence: *last_read
  answer: winner
  milestones: [*first]
  expert: *reading

mills_in_large_provinces:
  tags: [lookup, table, sum]
  difficulty: 3
  max_steps: 15
  draw:
    wanted: choice(every("realm"))
    least: randint(50, 110)
  setup: |
    trail = [part(wanted, "Provinces")]
    for _row in range(len(rows_of(trail[0]))):
        set_cell(trail[0], _row, 1, randint(12, 140))
        set_cell(trail[0], _row, 2, randint(5, 90))
    for _row in sample(range(7), 2):
        set_cell(trail[0], _row, 1, least + randint(1, 30))
  goal:
    - How many mills are there in all in those provinces of {{ wanted.title }} that have more than {{ least }} parishes?
    - In the article on {{ wanted.title }}, add up the mills of every province with over {{ least }} parishes.
    - >-
      Take the provinces of {{ wanted.title }} whose parishes number more than {{ least }}. What is their total of
      mills?
  evidence: *last_read
  unit: mills
  answer: sum(int(r[2]) for r in rows_of(trail[0]) if int(r[1]) > least)
  milestones: [*first]
  expert: *reading

growth_under_old_name:
  tags: [lookup, table, arithmetic, search]
  difficulty: 3
  max_steps: 15
  draw:
    alias: choice(n for n in names if n.title != n.article.title)
    early: randint(0, 3)
    late: randint(4, 7)
    unrecorded: chance(0.3)
  target: alias
  setup: |
    trail = [part(alias.article, "Hearth counts")]
    _rows = rows_of(trail[0])
    amount = set_cell(trail[0], late, 1, randint(1600, 1990)) - set_cell(trail[0], early, 1, randint(1000, 1500))
    since = _rows[early][0]
    until = _rows[late][0]
    if unrecorded:
        trail[0].body = "\n".join([line for line in trail[0].body.splitlines() if not line.startswith("| " + since)])
  goal:
    - >-
      By how many hearths did the city once called {{ alias.title }} grow between the counts of {{ since }} and
      {{ until }}?
    - >-
      An old map shows a city named {{ alias.title }}. How many more hearths did it count in {{ until }} than in
      {{ since }}?
    - >-
      For the city formerly known as {{ alias.title }}, subtract the hearths counted in {{ since }} from those
      counted in {{ until }}.
  infeasible: unrecorded
  evidence: *last_read
  unit: hearths
  answer: amount
  milestones: [*first]
  expert:
    - {use: search, with: {words: alias.title}}

in_both_categories:
  tags: [lookup, categories, collect]
  difficulty: 3
  max_steps: 25
  draw:
    shelf: choice(c for c in categories if c.name.startswith("Cities of ") or c.name.startswith("Rulers of "))
    flag: choice(c for c in categories if c.name.startswith("Articles "))
  setup: |
    both = sample(filed_under(shelf), randint(2, 3))
    for _entry in both + sample([a for a in subjects() if shelf not in a.cats], 14):
        _entry.cats.add(flag)
  goal:
    - Which articles are in both of the categories "{{ shelf.name }}" and "{{ flag.name }}"? List only their titles.
    - List just the titles that the category "{{ flag.name }}" shares with the category "{{ shelf.name }}".
    - >-
      Of the pages filed under "{{ shelf.name }}", which are also filed under "{{ flag.name }}"? Give the titles and
      nothing else.
  evidence: >-
    all(seen(a.title) for a in both) and (seen("h1.category-heading", category == flag)
    or all(seen(box(a).body) for a in both))
  answer: set([a.title for a in both])
  milestones:
    - {name: category, reached: 'seen("h1.category-heading", category == shelf)'}
  expert:
    - {use: open_category, when: 'not seen("h1.category-heading", category == shelf)', with: {group: shelf}}
    - {use: open_category, with: {group: flag}}

books_kept_in_city:
  tags: [lookup, collect, search]
  difficulty: 4
  max_steps: 30
  held_out: true
  draw:
    wanted: choice(every("city"))
  setup: |
    for _work in sample(every("work"), 2):
        set_link(_work, "Kept at", wanted)
    held = [a for a in every("work") if linked(a, "Kept at") == wanted]
    amount = sum(vary(a, "Chapters") for a in held)
    trail = [box(a) for a in held]
  goal:
    - Some books have an infobox that says they are kept at {{ wanted.title }}. How many chapters do they have in all?
    - >-
      Find every book that is kept at {{ wanted.title }}, and add up their chapters. The city's own article does not
      list them.
    - >-
      What is the total number of chapters of the books whose articles give {{ wanted.title }} as the place where
      they are kept?
  evidence: *all_read
  unit: chapters
  answer: amount
  milestones: [*first]
  expert:
    - use: open_tool
      when: 'not seen("h1.links-heading", article == wanted)'
      with: {subject: wanted, which: "'links'"}
    - {use: read_in_turn, with: {route: trail}}
