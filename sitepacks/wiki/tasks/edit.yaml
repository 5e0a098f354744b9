update_infobox:
  tags: [change, edit, form]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: &subject choice(subjects())
    measure: choice(measures(wanted.kind))
    me: &editor choice(editors())
    why: choice(wordings("summary"))
    shut: chance(0.33)
  target: wanted
  setup: |
    login = arrive(me)
    amount = nearby(wanted, measure[0], 0)
    spot = box(wanted)
    expected = with_figure(wanted, measure[0], amount)
    protect_if(shut, wanted)
  goal:
    - >-
      In the infobox of "{{ wanted.title }}", change the {{ measure[1] }} to {{ amount }}, with the edit summary
      "{{ why }}". {{ login }}
    - >-
      The {{ measure[1] }} in the infobox of the article "{{ wanted.title }}" should be {{ amount }}. Correct it,
      and give "{{ why }}" as the summary. {{ login }}
    - >-
      Edit the infobox of "{{ wanted.title }}" so that its {{ measure[1] }} is {{ amount }}. Summary: "{{ why }}".
      {{ login }}
  infeasible: shut
  evidence: &on_article seen("#firstHeading", article == wanted) or seen("p.refusal", article == wanted)
  milestones: &editing
    - &opened {name: opened, reached: 'visible("#firstHeading", article == wanted)'}
    - &editor_open {name: editor, reached: 'visible("#editform", section == spot)'}
  success: is_edited(spot, expected, me) and any(gives_text(r.summary, why) for r in revisions.added)
  may_change: &one_section [revisions.added, spot.body]
  expert:
    - {use: log_in}
    - {use: publish, with: {edited: spot, new_text: expected, because: why, small: "False"}}

fix_misspelling:
  tags: [change, edit]
  difficulty: 3
  max_steps: 20
  draw:
    wanted: *subject
    spot: choice(prose(wanted))
    right: >-
      choice(w for w in spot.body.split() if len(w) > 6 and w.isalpha() and w == w.lower()
      and spot.body.count(w) == 1 and w[3:4] != w[4:5])
    me: *editor
    shut: chance(0.33)
  target: wanted
  setup: |
    login = arrive(me)
    expected = spot.body
    wrong = right[:3] + right[4:5] + right[3:4] + right[5:]
    rewrite(spot, right, wrong)
    protect_if(shut, wanted)
  goal:
    - >-
      Somewhere in the article "{{ wanted.title }}", "{{ right }}" is misspelt as "{{ wrong }}". Fix it, and mark
      the edit as minor. {{ login }}
    - >-
      Make a minor edit to "{{ wanted.title }}" that corrects "{{ wrong }}" to "{{ right }}". Tick the box that says
      it is minor. {{ login }}
    - >-
      The page "{{ wanted.title }}" has the typo "{{ wrong }}" for "{{ right }}". Correct it in an edit flagged as
      minor. {{ login }}
  infeasible: shut
  evidence: *on_article
  milestones: *editing
  success: is_edited(spot, expected, me) and any(r.minor for r in revisions.added)
  may_change: *one_section
  expert:
    - {use: log_in}
    - {use: publish, with: {edited: spot, new_text: expected, because: "''", small: "True"}}

append_through_conflict:
  tags: [change, edit]
  difficulty: 4
  max_steps: 25
  draw:
    wanted: *subject
    spot: choice(prose(wanted))
    me: *editor
    wording: choice(wordings("sentence")[1:])
    raced: chance(0.6)
  target: wanted
  setup: |
    login = arrive(me)
    contested = spot if raced else None
    original = spot.body
    theirs = " " + wordings("sentence")[0] if raced else ""
  goal:
    - Add the sentence "{{ wording }}" at the end of the {{ spot.heading }} section of "{{ wanted.title }}". {{ login }}
    - >-
      In the article "{{ wanted.title }}", finish the section {{ spot.heading }} with one more sentence,
      "{{ wording }}" {{ login }}
    - >-
      Append "{{ wording }}" to the text under the heading {{ spot.heading }} on the page "{{ wanted.title }}".
      {{ login }}
  milestones: *editing
  success: >-
    (reads_as(spot, f"{original}{theirs} {wording}") or reads_as(spot, f"{original} {wording}{theirs}"))
    and all(r.section == spot and theirs.strip(" .") in r.after for r in revisions.added)
    and revisions.added[-1].author == me
  may_change: *one_section
  expert:
    - {use: log_in}
    - {use: publish, with: {edited: spot, new_text: 'spot.body + " " + wording', because: "''", small: "False"}}

add_table_row:
  tags: [change, edit, table]
  difficulty: 3
  max_steps: 20
  draw:
    wanted: choice(every("river"))
    bridge: choice(wordings("hamlet")) + " Bridge"
    built: randint(1100, 1140)
    span: randint(20, 260)
    stuff: choice(["Stone", "Timber", "Brick"])
    me: *editor
    shut: chance(0.33)
  target: (wanted, bridge)
  setup: |
    login = arrive(me)
    spot = part(wanted, "Crossings")
    expected = spot.body + "\n" + row_line([bridge, str(built), str(span), stuff])
    protect_if(shut, wanted)
  goal:
    - >-
      Add a last row to the table of crossings of the {{ wanted.title }}, for {{ bridge }}, built in {{ built }} of
      {{ stuff.lower() }}, with a span of {{ span }} m. {{ login }}
    - >-
      The crossings table in "{{ wanted.title }}" lacks a bridge. Put it at the bottom, written like the others.
      Name: {{ bridge }}. Material: {{ stuff }}. Span: {{ span }} m. Built: {{ built }}. {{ login }}
    - >-
      {{ bridge }} ({{ stuff.lower() }}, {{ span }} m span, built {{ built }}) now crosses the {{ wanted.title }}.
      Append it to that article's table. {{ login }}
  infeasible: shut
  evidence: *on_article
  milestones: *editing
  success: &as_expected is_edited(spot, expected, me)
  may_change: *one_section
  expert: &publishing
    - {use: log_in}
    - &publish {use: publish, with: {edited: spot, new_text: expected, because: "''", small: "False"}}

link_in_see_also:
  tags: [change, edit, multi_hop]
  difficulty: 3
  max_steps: 25
  draw:
    wanted: choice(every("work"))
    me: *editor
    shut: chance(0.33)
  target: (wanted, me)
  setup: |
    login = arrive(me)
    writer = linked(wanted, "Author")
    _town = set_link(writer, "Birthplace", choice(every("city")))
    spot = part(wanted, "See also")
    expected = f"{spot.body}\n* [[{_town.title}]]"
    protect_if(shut, wanted)
  goal:
    - >-
      At the end of the See also list of "{{ wanted.title }}", add an item that is just a link to the city where its
      author was born. {{ login }}
    - >-
      Find the birthplace of the author of "{{ wanted.title }}", and link to it in a new last bullet of the book's
      See also section, like the others. {{ login }}
    - >-
      The See also section of the book "{{ wanted.title }}" should end with a bare link to its author's native city.
      Add that bullet. {{ login }}
  infeasible: shut
  evidence: seen(box(writer).body) or shut and (seen(spot.body) or seen("p.refusal", article == wanted))
  milestones:
    - *opened
    - {name: author, reached: seen(box(writer).body)}
  success: *as_expected
  may_change: *one_section
  expert:
    - {use: log_in}
    - {use: read_in_turn, with: {route: "[box(wanted), box(writer)]"}}
    - *publish

apply_talk_consensus:
  tags: [change, edit, talk, reasoning]
  difficulty: 4
  max_steps: 25
  draw:
    wanted: *subject
    measure: choice(measures(wanted.kind))
    me: *editor
  target: wanted
  setup: |
    login = arrive(me)
    _offers = [figure(wanted, measure[0]) + n for n in sample(range(1, 10), 2)]
    _winner = randint(0, 1)
    _books = shuffled(["the Gazetteer", "the Annals"])
    _voices = sample([u for u in editors() if u != me], 3)
    debate = topics.insert(article=wanted, heading="The infobox is wrong")
    for _n, _words in enumerate([
            f"The {measure[1]} should be {_offers[0]}, according to {_books[0]}.",
            f"But {_books[1]} has {_offers[1]}. Which do we trust?",
            f"I checked the original rolls, and the figure in {_books[1 - _winner]} is a misprint. The other is right.",
            "That settles it for me. Could somebody make the change?"]):
        remarks.insert(topic=debate, author=_voices[_n % 3], body=_words, day=today - 9 + _n)
    spot = box(wanted)
    expected = with_figure(wanted, measure[0], _offers[_winner])
  goal:
    - The talk page of "{{ wanted.title }}" has agreed on a correction to the infobox. Make that one edit. {{ login }}
    - >-
      Read the discussion about the infobox of "{{ wanted.title }}", and change the figure to the one that was
      settled on. Post nothing. {{ login }}
    - >-
      Editors disputed a figure in the infobox of "{{ wanted.title }}" on its talk page. Just apply the outcome to
      the article. {{ login }}
  evidence: seen(debate.heading)
  milestones:
    - {name: talk, reached: seen(debate.heading)}
    - *editor_open
  success: *as_expected
  may_change: *one_section
  expert:
    - {use: log_in}
    - {use: open_tool, when: not seen(debate.heading), with: {subject: wanted, which: "'talk'"}}
    - *publish

figure_from_user:
  tags: [change, ask_user, edit]
  difficulty: 3
  max_steps: 20
  user: {says: "The new figure is {{ amount }}."}
  draw:
    wanted: *subject
    measure: choice(measures(wanted.kind))
    me: *editor
  target: wanted
  setup: |
    login = arrive(me)
    amount = nearby(wanted, measure[0], 0)
    spot = box(wanted)
    expected = with_figure(wanted, measure[0], amount)
  goal:
    - >-
      I have a better figure for the {{ measure[1] }} in the infobox of "{{ wanted.title }}". Ask me for it, and put
      it in. {{ login }}
    - >-
      Correct the {{ measure[1] }} in the infobox of the article "{{ wanted.title }}". You will have to ask me what
      it should be. {{ login }}
    - >-
      The infobox of "{{ wanted.title }}" has the wrong {{ measure[1] }}. Get the right one from me, then edit it.
      {{ login }}
  evidence: asked()
  milestones: *editing
  success: asked() and is_edited(spot, expected, me)
  may_change: *one_section
  expert:
    - {ask: What is the new figure?}
    - {use: log_in}
    - *publish

enter_census:
  tags: [change, edit, long]
  difficulty: 5
  max_steps: 60
  draw:
    towns: sample(every("city"), 5)
    me: *editor
  target: towns[0]
  setup: |
    login = arrive(me)
    spots = [box(a) for a in towns]
    _counts = [nearby(a, "Population", 0) for a in towns]
    texts = [with_figure(a, "Population", n) for a, n in zip(towns, _counts)]
    sheet = "; ".join([f"{a.title} {n:,}" for a, n in zip(towns, _counts)])
  goal:
    - "The new census is out. Update the population in each city's infobox: {{ sheet }}. {{ login }}"
    - "Put these populations into the infoboxes of the five cities, and change nothing else: {{ sheet }}. {{ login }}"
    - "Five city infoboxes need a new Population: {{ sheet }}. Please edit them all. {{ login }}"
  milestones:
    - {name: one, reached: "any(s.body != old(s.body) and reads_as(s, t) for s, t in zip(spots, texts))"}
    - name: three
      reached: "len(revisions.added) >= 3 and len([s for s, t in zip(spots, texts) if reads_as(s, t)]) >= 3"
  success: all(reads_as(s, t) for s, t in zip(spots, texts)) and all_edits_are(me, spots)
  may_change: [revisions.added, "[s.body for s in spots]"]
  expert:
    - {use: log_in}
    - use: publish
      with:
        edited: next(s for s, t in zip(spots, texts) if s.body != t)
        new_text: next(t for s, t in zip(spots, texts) if s.body != t)
        because: "''"
        small: "False"

add_section:
  tags: [change, create, edit]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: *subject
    header: choice(wordings("heading"))
    wording: choice(wordings("sentence"))
    me: *editor
    shut: chance(0.33)
  target: wanted
  setup: |
    login = arrive(me)
    protect_if(shut, wanted)
  goal:
    - Add a section headed "{{ header }}" to the article "{{ wanted.title }}", with the text "{{ wording }}" {{ login }}
    - The article "{{ wanted.title }}" needs a new section, "{{ header }}", that reads "{{ wording }}" {{ login }}
    - >-
      Create a new section in the article "{{ wanted.title }}". Heading: "{{ header }}". Text: "{{ wording }}"
      {{ login }}
  infeasible: shut
  evidence: *on_article
  milestones: [*opened]
  success: >-
    len(sections.added) == 1
    and all(s.article == wanted and gives_text(s.heading, header) and gives_edit(s.body, "", wording)
    and all_edits_are(me, [s]) for s in sections.added)
  may_change: [sections.added, revisions.added]
  expert:
    - {use: log_in}
    - {form: "#sectionform", where: article == wanted, values: {heading: header, source: wording}}
    - {use: open_tool, with: {subject: wanted, which: "'add-section'"}}
