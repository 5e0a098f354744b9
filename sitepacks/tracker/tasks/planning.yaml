move_card:
  tags: [change, board]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: choice(i for i in issues if i.is_open == True)
    me: choice(outsiders(wanted.project))
    lane_to: choice(s for s in stages() if s != wanted.stage)
    barred: chance(0.33)
  target: wanted
  setup: |
    home = wanted.project
    login = arrive_as(me, home, "Guest" if barred else "Reporter")
  goal:
    - On the {{ home.slug }} board, move "{{ wanted.title }}" to {{ lane_to }}. {{ login }}
    - Put the card {{ wanted.key }} in the {{ lane_to }} list of the board of {{ home.slug }}. {{ login }}
    - Change the status of "{{ wanted.title }}", in the project {{ home.slug }}, to {{ lane_to }}. {{ login }}
  infeasible: barred
  evidence: &role_shown seen("p.my-role", project == home)
  milestones:
    - &board {name: board, reached: 'visible("div.board", project == home)'}
  success: wanted.stage == lane_to
  may_change: [wanted.stage]
  expert:
    - {use: authenticate}
    - {use: move_card, with: {ticket: wanted, column: lane_to}}

park_cards:
  tags: [change, bulk, board]
  difficulty: 4
  max_steps: 40
  draw:
    seat: &staff choice(m for m in members if m.role.id == 3)
    me: &outsider choice(outsiders(seat.project))
    lane_to: choice(["Backlog", "Ready"])
  target: seat
  setup: |
    home = seat.project
    mate = seat.user
    login = arrive_as(me, home, "Maintainer")
    for item in sample(backlog(home), 3):
        item.assignee = mate
        item.stage = choice(["In progress", "In review"])
    batch = [i for i in backlog(home) if i.assignee == mate and i.stage.startswith("In ")]
  goal:
    - >-
      {{ mate.name }} is off sick. On the {{ home.slug }} board, move all of their In progress and In review cards
      to {{ lane_to }}. {{ login }}
    - >-
      In {{ home.slug }}, every card of {{ mate.name }} that is In progress or In review should go back to
      {{ lane_to }}. {{ login }}
    - >-
      Clear the In progress and In review lists of the {{ home.slug }} board of cards assigned to {{ mate.name }},
      by moving them to {{ lane_to }}. {{ login }}
  milestones:
    - *board
    - {name: one, reached: any(i.stage == lane_to for i in batch)}
  success: all(i.stage == lane_to for i in batch)
  may_change: ["[i.stage for i in batch]"]
  expert:
    - {use: authenticate}
    - {use: move_card, with: {ticket: next(i for i in batch if i.stage != lane_to), column: lane_to}}

roll_over_milestone:
  tags: [change, bulk, long, milestones, by_place]
  difficulty: 5
  max_steps: 70
  draw:
    aim: choice(v for v in releases if v.is_open == True and v.due < today + 70 and len(open_in(v)) >= 7)
    later: choice(v for v in releases if v.project == aim.project and v.due > aim.due)
    me: choice(outsiders(aim.project))
    kept: sample(open_in(aim), randint(3, 7))
  target: kept[0]
  setup: |
    home = aim.project
    login = arrive_as(me, home, "Maintainer")
    for item in open_in(aim):
        item.is_open = item in kept
  goal:
    - >-
      In {{ home.slug }}, move every open issue of the milestone {{ aim.title }} to {{ later.title }}, and close
      {{ aim.title }}. {{ login }}
    - >-
      We are shipping {{ home.slug }} {{ aim.title }} as it is. Close that milestone, and put its open issues into
      {{ later.title }}. {{ login }}
    - >-
      Wrap up milestone {{ aim.title }} of {{ home.slug }}. Its unfinished issues go to {{ later.title }}, its
      closed ones stay, and it ends up closed. {{ login }}
  milestones:
    - {name: moved, reached: all(i.release == later for i in kept)}
    - {name: closed, reached: not aim.is_open}
  success: not aim.is_open and all(i.release == later for i in kept)
  may_change: [aim.is_open, "[i.release for i in kept]"]
  expert:
    - {use: authenticate}
    - {click: button.toggle-milestone, where: release == aim and aim.is_open}
    - {use: open_milestone, when: all(i.release == later for i in kept), with: {version: aim}}
    - form: form.bulk-update
      where: bulk and set(found) == set(kept)
      values:
        picked: "[str(i.id) for i in kept]"
        holder: "'Keep assignee'"
        release: later.title
        tag: "'Add no label'"
        verdict: "'Keep state'"
    - {click: button.toggle-bulk, where: set(found) == set(kept)}
    - {use: filter_issues, with: {into: home, by_label: "''", by_person: "''", by_release: str(aim.id)}}

hand_over_and_remove:
  tags: [change, bulk, long, members, issues]
  difficulty: 5
  max_steps: 70
  draw:
    seat: *staff
    me: *outsider
    heir: choice(u for u in team(seat.project, 3) if u != seat.user)
  target: (seat, heir)
  setup: |
    home = seat.project
    mate = seat.user
    login = arrive_as(me, home, "Maintainer")
    for item in sample(backlog(home), 2):
        item.assignee = mate
    batch = sorted((i for i in issues if i.project == home and i.is_open and i.assignee == mate), key=lambda i: -i.id)
  goal:
    - >-
      {{ mate.name }} is leaving {{ home.slug }}. Reassign their open issues there to {{ heir.name }}, and remove
      them from the project. {{ login }}
    - >-
      In {{ home.slug }}, give {{ heir.name }} every open issue that is assigned to {{ mate.name }}, then end the
      membership of {{ mate.name }}. {{ login }}
    - >-
      Take {{ mate.name }} off the members of {{ home.slug }}, after passing all their open issues in that project
      to {{ heir.name }}. {{ login }}
  milestones:
    - {name: handed, reached: all(i.assignee == heir for i in batch)}
    - {name: removed, reached: "level(mate, home) == 0"}
  success: members.removed == [seat] and all(i.assignee == heir for i in batch)
  may_change: [members.removed, "[i.assignee for i in batch]"]
  expert:
    - {use: authenticate}
    - {use: remove_member, when: all(i.assignee == heir for i in batch), with: {into: home, leaver: mate}}
    - form: form.bulk-update
      where: bulk and found == batch
      values:
        picked: "[str(i.id) for i in batch]"
        holder: heir.name
        release: "'Keep milestone'"
        tag: "'Add no label'"
        verdict: "'Keep state'"
    - {click: button.toggle-bulk, where: found == batch}
    - {use: filter_issues, with: {into: home, by_label: "''", by_person: str(mate.id), by_release: "''"}}

new_label_on_issue:
  tags: [change, create, labels]
  difficulty: 3
  max_steps: 30
  draw:
    wanted: choice(i for i in issues if i.is_open == True)
    me: choice(outsiders(wanted.project))
    word_for: choice(wordings("label"))
    tint: choice(["Red", "Orange", "Green", "Blue", "Purple"])
    barred: chance(0.33)
  target: wanted
  setup: |
    home = wanted.project
    login = arrive_as(me, home, "Developer" if barred else "Maintainer")
    before = wanted.tags
  goal:
    - >-
      Create the label "{{ word_for }}" in {{ home.slug }}, coloured {{ tint.lower() }}, and add it to the issue
      "{{ wanted.title }}". {{ login }}
    - >-
      The issue "{{ wanted.title }}" needs the label "{{ word_for }}", which {{ home.slug }} lacks. Make it in
      {{ tint.lower() }} and apply it. {{ login }}
    - >-
      Add a new {{ tint.lower() }} label named "{{ word_for }}" to the project {{ home.slug }}, then put it on
      "{{ wanted.title }}". {{ login }}
  infeasible: barred
  evidence: *role_shown
  milestones:
    - {name: created, reached: "labels.get(project=home, name=word_for, colour=tint) is not None"}
  success: >-
    [(t.project, t.name, t.colour) for t in labels.added] == [(home, word_for, tint)]
    and wanted.tags == before | set(labels.added)
  may_change: [labels.added, wanted.tags]
  expert:
    - {use: authenticate}
    - {use: create_label, when: len(labels.added) == 0, with: {into: home, caption: word_for, hue: tint}}
    - {use: label_issue, with: {ticket: wanted, marks: before | set(labels.added)}}

plan_next_milestone:
  tags: [change, create, dates, milestones]
  difficulty: 4
  max_steps: 30
  held_out: true
  draw:
    wanted: choice(i for i in issues if i.is_open == True)
    me: choice(outsiders(wanted.project))
    weeks: randint(2, 6)
    caption_for: choice(["Summer release", "Hardening", "Beta", "Clean-up", "Migration"])
  target: wanted
  setup: |
    home = wanted.project
    login = arrive_as(me, home, "Maintainer")
    last = max((v for v in releases if v.project == home), key=lambda v: v.due)
    last.due += randint(0, 20)
  goal:
    - >-
      In {{ home.slug }}, create the milestone "{{ caption_for }}", due {{ weeks }} weeks after the latest existing
      one, and put "{{ wanted.title }}" in it. {{ login }}
    - >-
      Move the issue "{{ wanted.title }}" to a new {{ home.slug }} milestone, "{{ caption_for }}". That is due
      exactly {{ weeks }} weeks after the last of the present milestones. {{ login }}
    - >-
      Add a milestone "{{ caption_for }}" to {{ home.slug }}, with a due date {{ weeks }} weeks beyond the furthest
      one so far, and plan the issue "{{ wanted.title }}" for it. {{ login }}
  evidence: seen(last.due)
  milestones:
    - {name: created, reached: "any(v.project == home and v.due == last.due + 7 * weeks for v in releases.added)"}
  success: >-
    len(releases.added) == 1 and all(
    v == wanted.release and v.is_open and v.due == last.due + 7 * weeks and gives_text(v.title, caption_for)
    for v in releases.added)
  may_change: [releases.added, wanted.release]
  expert:
    - {use: authenticate}
    - use: create_milestone
      when: len(releases.added) == 0
      with: {into: home, caption: caption_for, deadline: last.due + 7 * weeks}
    - {click: button.pick-milestone, where: issue == wanted and v in releases.added}
    - {use: edit_issue, with: {item: wanted, detail: "'Milestone'"}}
