who_added_sentence:
  tags: [lookup, history]
  difficulty: 3
  max_steps: 25
  draw:
    wanted: choice(subjects())
    added: sample(wordings("sentence"), 4)
    turn: randint(0, 3)
  target: wanted
  setup: |
    _piece = choice(prose(wanted))
    edits = [
        edit_on(
            today - 12 + 3 * n,
            _piece,
            choice([f"{_piece.body} {added[n]}", f"{added[n]} {_piece.body}"]),
            who,
            "Expanded",
        )
        for n, who in enumerate(sample(editors(), 4))
    ]
    culprit = edits[turn]
  goal:
    - Who added the sentence "{{ added[turn] }}" to the article "{{ wanted.title }}"? Give only the username.
    - >-
      The article "{{ wanted.title }}" says "{{ added[turn] }}" Find the edit that put this in, and answer with its
      author's username alone.
    - Which editor first wrote "{{ added[turn] }}" in the article "{{ wanted.title }}"? Reply with just the username.
  # The newest edit's text is the article as it stands, so the revision before it settles that case.
  evidence: >-
    seen("table.diff", revision == culprit) or seen("#firstHeading", oldid == culprit)
    or turn == 3 and seen("#firstHeading", oldid == edits[2])
  answer: culprit.author.name
  milestones:
    - &history {name: history, reached: 'visible("h1.history-heading", article == wanted)'}
  expert:
    - {use: open_diff, when: 'not seen("table.diff", revision == edits[3])', with: {change: "edits[3]"}}
    - {click: .actions a.to-diff, where: "revision in edits[1:] and r.id < revision.id"}
    - {use: open_diff, with: {change: culprit}}

figure_on_date:
  tags: [lookup, history, dates]
  difficulty: 4
  max_steps: 20
  draw:
    wanted: choice(subjects())
    measure: choice(measures(wanted.kind))
    turn: randint(0, 1)
  target: wanted
  setup: |
    figures: list[int] = []
    edits: list[revisions] = []
    for _n, _who in enumerate(sample(editors(), 3)):
        figures.append(nearby(wanted, measure[0], _n))
        edits.append(
            edit_on(
                today - 13 + 4 * _n,
                box(wanted),
                with_figure(wanted, measure[0], figures[-1]),
                _who,
                "Updated a figure",
            )
        )
    then = on(edits[turn].day + randint(1, 3))
  goal:
    - What {{ measure[1] }} did the infobox of "{{ wanted.title }}" give on {{ then }}?
    - >-
      I read the article "{{ wanted.title }}" on {{ then }}, and it has changed since. What was the {{ measure[1] }}
      in its infobox that day?
    - Use the history of "{{ wanted.title }}" to find the {{ measure[1] }} that it showed on {{ then }}.
  evidence: seen("table.diff", revision in edits[turn:turn + 2]) or seen("#firstHeading", oldid == edits[turn])
  answer: figures[turn]
  milestones: [*history]
  expert:
    - {use: open_diff, with: {change: "edits[turn]"}}

creator_joined:
  tags: [lookup, history, multi_hop, people]
  difficulty: 3
  max_steps: 18
  draw:
    wanted: choice(subjects())
  setup: |
    founder = choice(editors())
    revisions.get(article=wanted).author = founder
    founder.joined = today - randint(1000, 3500)
  goal:
    - On what date did the user who created the article "{{ wanted.title }}" become an editor?
    - Find out who started the page "{{ wanted.title }}", and tell me the date since which they have been an editor.
    - What joining date is on the user page of the author of the first revision of "{{ wanted.title }}"?
  evidence: seen(founder.joined)
  answer: founder.joined
  milestones: [*history]
  expert:
    - {click: .changes a.userlink, where: who == founder}
    - {use: open_tool, with: {subject: wanted, which: "'history'"}}

undo_vandalism:
  tags: [change, history]
  difficulty: 3
  max_steps: 25
  draw:
    wanted: choice(subjects())
    me: choice(editors())
    shut: chance(0.33)
  target: wanted
  setup: |
    login = arrive(me)
    _pieces = sample(prose(wanted), 3)
    _others = sample([u for u in editors() if u != me], 3)
    _spoilt = randint(0, 2)
    edits = [
        edit_on(
            today - 6 + n,
            s,
            s.body + " " + choice(wordings("nonsense" if n == _spoilt else "sentence")),
            _others[n],
            "Added a detail",
        )
        for n, s in enumerate(_pieces)
    ]
    damage = edits[_spoilt]
    protect_if(shut, wanted)
  goal:
    - >-
      One of the last three edits to "{{ wanted.title }}" added nonsense. Take that edit back, and keep the other
      two. {{ login }}
    - Somebody vandalised the article "{{ wanted.title }}" in the past week. Revert just the vandalism. {{ login }}
    - >-
      Remove the silly sentence that was recently put into the article "{{ wanted.title }}", leaving the good recent
      edits alone. {{ login }}
  infeasible: shut
  evidence: >-
    seen("#firstHeading", article == wanted) or seen("table.diff", revision == damage)
    or seen("p.refusal", article == wanted)
  milestones:
    - &opened {name: opened, reached: 'visible("#firstHeading", article == wanted)'}
  success: is_edited(damage.section, damage.before, me)
  may_change: [revisions.added, damage.section.body]
  expert:
    - {use: log_in}
    - {use: undo, with: {bad: damage}}

restore_figure:
  tags: [change, history]
  difficulty: 4
  max_steps: 30
  held_out: true
  draw:
    wanted: choice(every("city"))
    me: choice(editors())
    meddler: choice(u for u in editors() if u != me)
  target: (wanted, meddler)
  setup: |
    login = arrive(me)
    _labels = shuffled(["Population", "Elevation", "Founded"])
    _right = vary(wanted, _labels[0])
    piece_hit = box(wanted)
    damage = edit_on(
        today - 8, piece_hit, with_figure(wanted, _labels[0], nearby(wanted, _labels[0], 1)), meddler, ""
    )
    _helper = choice(u for u in editors() if u != me and u != meddler)
    edit_on(
        today - 3,
        piece_hit,
        with_figure(wanted, _labels[1], nearby(wanted, _labels[1], 2)),
        _helper,
        "Per the Gazetteer",
    )
    for _n in range(noise(5) % 4):
        _piece = choice(prose(wanted))
        edit_on(today - 2 + _n // 2, _piece, _piece.body + " " + choice(wordings("sentence")), _helper, "Expanded")
    expected = with_figure(wanted, _labels[0], _right)
  goal:
    - >-
      {{ meddler.name }} falsified a figure in the infobox of {{ wanted.title }}. Put the earlier figure back,
      without losing the later edit. {{ login }}
    - >-
      In the article {{ wanted.title }}, reverse the change that {{ meddler.name }} made to the infobox. What others
      did afterwards must stay. {{ login }}
    - >-
      Restore the infobox figure of {{ wanted.title }} that {{ meddler.name }} altered, and leave the other figures
      as they are now. {{ login }}
  evidence: seen("table.diff", revision == damage)
  milestones:
    - *history
    - {name: compared, reached: 'seen("table.diff", revision == damage)'}
  success: is_edited(piece_hit, expected, me)
  may_change: [revisions.added, piece_hit.body]
  expert:
    - {use: log_in}
    - {use: open_diff, when: 'not seen("table.diff", revision == damage)', with: {change: damage}}
    - {use: publish, with: {edited: piece_hit, new_text: expected, because: "''", small: "False"}}

clean_up_after_vandal:
  tags: [change, history, long, talk]
  difficulty: 5
  max_steps: 70
  draw:
    me: choice(editors())
    meddler: choice(u for u in editors() if u != me)
  target: meddler
  setup: |
    login = arrive(me)
    edits = [
        edit_on(today - 1, s, s.body + " " + choice(wordings("nonsense")), meddler, "Improved")
        for s in [choice(prose(a)) for a in sample(subjects(), randint(3, 5))]]
  goal:
    - >-
      Undo every edit that {{ meddler.name }} made on 1 March 2026. Then add a topic to their user page, with the
      subject "Warning" and the message "Please stop." {{ login }}
    - >-
      The user {{ meddler.name }} vandalised several articles on 1 March 2026. Revert all of that day's edits, and
      leave them a new talk topic, "Warning", that says "Please stop." {{ login }}
    - >-
      Check the contributions of {{ meddler.name }}, and take back those dated 1 March 2026. Also start a topic on
      their user talk. Subject: "Warning". Message: "Please stop." {{ login }}
  milestones:
    - {name: contributions, reached: 'visible("h1.contributions-heading", member == meddler)'}
    - {name: one, reached: any(r.section.body == r.before for r in edits)}
    - {name: every, reached: all(r.section.body == r.before for r in edits)}
  success: >-
    all(reads_as(r.section, r.before) for r in edits) and all_edits_are(me, [r.section for r in edits])
    and is_only_remark(me, "Please stop") and len(topics.added) == 1
    and all(t.member == meddler and gives_text(t.heading, "Warning") for t in topics.added)
  may_change: [revisions.added, topics.added, remarks.added, "[r.section.body for r in edits]"]
  expert:
    - {use: log_in}
    - form: form.talk-topic
      where: about_member == meddler and len(topics.added) == 0
      values: {subject: "'Warning'", words: "'Please stop.'"}
    - {click: "#undoform button", where: revision in edits}
    - {click: a.to-undo, where: r in edits and r.section.body == r.after}
    - {use: open_contributions, with: {writer: meddler}}

protect_article:
  tags: [change, form, moderation]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: choice(subjects())
    barred: chance(0.33)
    me: choice(users)
    ground: choice(["Repeated vandalism", "Edit warring", "Much visited page", "Unsourced changes"])
  target: wanted
  setup: |
    login = arrive(me)
    me.admin = not barred
  goal:
    - >-
      Protect the article "{{ wanted.title }}" so that only administrators can edit it, with the reason
      "{{ ground }}". {{ login }}
    - Limit editing of "{{ wanted.title }}" to administrators. Give "{{ ground }}" as the reason. {{ login }}
    - 'The page "{{ wanted.title }}" needs protecting. Reason: {{ ground }}. {{ login }}'
  infeasible: barred
  evidence: seen("button.toggle-watch") or seen("h1.user-heading", member == me)
  milestones: [*opened]
  success: >-
    wanted.protection == ground and all(r.article == wanted and r.section is None and r.author == me
    for r in revisions.added)
  may_change: [wanted.protection, revisions.added]
  expert:
    - {use: log_in}
    - {form: "#protectform", where: article == wanted, values: {level: "'admins'", reason: ground}}
    - {use: open_tool, with: {subject: wanted, which: "'protect'"}}
