invite_member:
  tags: [change, dialog, form, members]
  difficulty: 3
  max_steps: 25
  draw:
    home: choice(projects)
    me: choice(outsiders(home))
    mate: choice(outsiders(home))
    grade: roles[randint(1, 4)].name
    last_day: today + randint(14, 200)
    barred: chance(0.33)
  require: mate != me
  target: (home, mate)
  setup: login = arrive_as(me, home, "Developer" if barred else "Maintainer")
  goal:
    - >-
      Add @{{ mate.username }} to {{ home.slug }} as a {{ grade }}, with access that expires on {{ last_day }}.
      {{ login }}
    - >-
      Invite {{ mate.name }} ({{ mate.username }}) to the project {{ home.slug }} in the {{ grade }} role, expiring
      {{ on(last_day) }}. {{ login }}
    - >-
      The user {{ mate.username }} needs {{ grade }} access to {{ home.slug }}. Have it expire on
      {{ on(last_day) }}. {{ login }}
  infeasible: barred
  evidence: &role_shown seen("p.my-role", project == home)
  milestones:
    - &members {name: members, reached: 'visible("h1.members-title", project == home)'}
  success: "[(m.project, m.user, m.role.name, m.expires) for m in members.added] == [(home, mate, grade, last_day)]"
  may_change: [members.added]
  expert:
    - {use: authenticate}
    - {use: invite, with: {into: home, newcomer: mate, rank: grade, until: str(last_day)}}

least_role_that_allows:
  tags: [change, help, reasoning, members]
  difficulty: 3
  max_steps: 25
  draw:
    seat: choice(m for m in members if m.role.id < 5)
    me: choice(outsiders(seat.project))
    need: >-
      choice([(2, "close issues"), (2, "move cards on the board"), (3, "approve merge requests"),
      (3, "delete branches"), (3, "retry jobs"), (4, "lock issues"), (4, "manage labels")])
    barred: chance(0.33)
  target: (seat, need)
  setup: |
    home = seat.project
    mate = seat.user
    seat.role = roles[1]
    login = arrive_as(me, home, "Developer" if barred else "Maintainer")
  goal:
    - >-
      Give {{ mate.name }} the lowest role in {{ home.slug }} that lets them {{ need[1] }}. The help pages explain
      the roles. {{ login }}
    - >-
      {{ mate.name }} has to {{ need[1] }} in {{ home.slug }}. Check the site's help, and raise their role just far
      enough. {{ login }}
    - >-
      In {{ home.slug }}, change the role of {{ mate.name }} to the least powerful one that may {{ need[1] }},
      according to Keelson's help. {{ login }}
  infeasible: barred
  evidence: *role_shown
  milestones: [*members]
  success: seat.role.id == need[0]
  may_change: [seat.role]
  expert:
    - {use: authenticate}
    - {click: 'footer a[href="/help/permissions"]', when: not ever(path == "/help/permissions")}
    - {select: select.member-role, where: m == seat, value: "roles[need[0]].name"}
    - {use: open_section, with: {place: home, area: "'Members'"}}

offboard_everywhere:
  tags: [change, long, members, people]
  difficulty: 4
  max_steps: 50
  held_out: true
  draw:
    mate: choice(users)
    me: choice(u for u in users if u != mate)
    extra: sample(list(projects), 2)
  require: members.get(user=mate, role=roles[5]) is None and len([m for m in members if m.user == mate]) <= 3
  target: (mate, extra)
  setup: |
    for _place in extra:
        enrol(mate, _place, "Developer")
    seats = [m for m in members if m.user == mate]
    for _seat in seats:
        if level(me, _seat.project) < 4:
            enrol(me, _seat.project, "Maintainer")
    login = arrive(me)
  goal:
    - >-
      {{ mate.name }} has left the company. Remove them from every project that they are a member of, and leave
      their issues as they are. {{ login }}
    - Find all the projects that {{ mate.name }} belongs to, and end each membership. Change nothing else. {{ login }}
    - Make sure that {{ mate.name }} is no longer a member of any project. Do not reassign anything. {{ login }}
  evidence: &profile seen("h1.profile-name", person == mate)
  milestones:
    - {name: profile, reached: *profile}
    - {name: one, reached: any(m.user == mate for m in members.removed)}
  success: set(members.removed) == set(seats)
  may_change: [members.removed]
  expert:
    - {use: authenticate}
    - {use: open_person, when: 'not seen("h1.profile-name", person == mate)', with: {colleague: mate}}
    - {use: remove_member, with: {into: members.get(user=mate).project, leaver: mate}}

start_project:
  tags: [change, long, create, projects, members]
  difficulty: 5
  max_steps: 60
  draw:
    slug_for: choice(wordings("project")) + "-" + choice(wordings("purpose"))
    unit: choice(groups)
    crew: sample(list(users), 3)
    me: crew[0]
    grades: "[roles[randint(3, 4)].name, roles[2].name]"
    word_for: choice(wordings("label"))
    tint: choice(["Red", "Orange", "Green", "Blue", "Purple"])
    launch: today + randint(20, 120)
  target: slug_for
  setup: |
    login = arrive(me)
    prefix = slug_for[:4].upper()
    staffing = spoken_list([f"@{u.username} as {g}" for u, g in zip(crew[1:], grades)])
  goal:
    - >-
      Create the project {{ slug_for }} in the {{ unit.name }} group, with the key prefix {{ prefix }}. Add
      {{ staffing }},
      a label "{{ word_for }}" in {{ tint.lower() }}, and a milestone "Launch" due on {{ launch }}. {{ login }}
    - >-
      Set up a new project. Name: {{ slug_for }}. Prefix: {{ prefix }}. Group: {{ unit.name }}. Members: {{ staffing }}.
      Label: "{{ word_for }}", coloured {{ tint.lower() }}. Milestone: "Launch", due {{ on(launch) }}. {{ login }}
    - >-
      {{ unit.name }} needs a project called {{ slug_for }}, whose issue keys start with {{ prefix }}. Give it the
      milestone
      "Launch" for {{ on(launch) }} and the {{ tint.lower() }} label "{{ word_for }}", and invite {{ staffing }}.
      {{ login }}
  milestones:
    - {name: created, reached: "projects.get(slug=slug_for) is not None"}
    - {name: staffed, reached: "set([m.user for m in members.added]) == set(crew)"}
    - {name: labelled, reached: "any(t.name == word_for for t in labels.added)"}
  success: >-
    [(p.slug, p.code, p.group, p.archived, p.approvals_needed, p.star_count) for p in projects.added] ==
    [(slug_for, prefix, unit, False, 1, 0)]
    and len(members.added) == 3 and all(m.project in projects.added and m.expires is None for m in members.added)
    and all(any(m.user == u and m.role.name == g for m in members.added) for u, g in zip(crew, ["Owner"] + grades))
    and [(t.project.slug, t.name, t.colour) for t in labels.added] == [(slug_for, word_for, tint)]
    and [(v.project.slug, gives_text(v.title, "Launch"), v.due, v.is_open) for v in releases.added] ==
    [(slug_for, True, launch, True)]
  may_change: [projects.added, members.added, labels.added, releases.added]
  expert:
    - {use: authenticate}
    - {form: form.new-project, when: len(projects.added) == 0, values: {slug: slug_for, code: prefix, group: unit.name}}
    - {click: a.nav-new-project, when: len(projects.added) == 0}
    - {use: go_home, when: len(projects.added) == 0}
    - use: invite
      when: 0 < len(members.added) < 3
      with:
        into: "projects.added[0]"
        newcomer: "crew[len(members.added)]"
        rank: "grades[len(members.added) - 1]"
        until: "''"
    - {use: create_label, when: len(labels.added) == 0, with: {into: "projects.added[0]", caption: word_for, hue: tint}}
    - {use: create_milestone, with: {into: "projects.added[0]", caption: "'Launch'", deadline: launch}}

copy_approval_rule:
  tags: [change, settings, multi_hop, projects]
  difficulty: 3
  max_steps: 25
  draw:
    home: choice(projects)
    model: choice(p for p in projects if p != home)
    me: choice(u for u in outsiders(home) if level(u, model) == 0)
  target: (home, model)
  setup: |
    enrol(me, model, "Maintainer")
    login = arrive_as(me, home, "Maintainer")
    rule = choice(n for n in range(1, 7) if n != home.approvals_needed)
    model.approvals_needed = rule
  goal:
    - Make {{ home.slug }} require as many approvals to merge as {{ model.slug }} does. {{ login }}
    - >-
      Look up how many approvals a merge request needs in {{ model.slug }}, and set the same number for
      {{ home.slug }}. {{ login }}
    - >-
      Copy the number of required approvals from the project {{ model.slug }} to the project {{ home.slug }}.
      {{ login }}
  evidence: seen(model.approvals_needed)
  milestones:
    - {name: read, reached: seen(model.approvals_needed)}
  success: home.approvals_needed == rule
  may_change: [home.approvals_needed]
  expert:
    - {use: authenticate}
    - {use: open_section, when: not seen(model.approvals_needed), with: {place: model, area: "'Settings'"}}
    - {form: form.project-settings, where: project == home, values: {about: home.about, needed: rule}}
    - {use: open_section, with: {place: home, area: "'Settings'"}}
