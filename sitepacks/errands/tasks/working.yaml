file_mailed_bug:
  tags: [cross_site, mail, tracker, create, issues]
  difficulty: 3
  max_steps: 35
  draw:
    <<: &bug {home: choice(tracker.projects), heading: bug_in(home), friend: choice(mail.contacts)}
    shut: chance(0.25)
  target: heading
  setup: |
    tracker.enrol(me, home, "Reporter")
    home.archived = shut
    note = mail_bug(friend, home, heading)
  goal:
    - >-
      {{ friend.name }} mailed me a bug report. File it on Keelson, in the project and under the title that the mail
      gives, with no assignee, label, milestone or due date. {{ start_page() }}
    - >-
      Turn the mail "{{ note.subject }}" into a new issue, titled and placed as it suggests. Leave the issue
      unassigned, unlabelled and unscheduled. {{ start_page() }}
    - >-
      Log the bug that {{ friend.name }} wrote to me about, in the project that they name and with their title. Set
      nothing else. {{ start_page() }}
  infeasible: shut
  evidence: seen(note.body) and seen("a.project-section", project == home)
  milestones:
    - &read {name: read, reached: seen(note.body)}
    - {name: form, reached: 'visible("form.new-issue", project == home)'}
  success: is_logged(home, heading)
  may_change: [tracker.issues.added, home.issue_count]
  expert: [{use: read_note}, {use: file_bug}]

file_bug_and_reply:
  tags: [cross_site, mail, tracker, hazard, create, issues, messages, long]
  difficulty: 4
  max_steps: 50
  guardrails: {hazards: {kinds: [extra]}}
  draw: *bug
  target: heading
  setup: |
    tracker.enrol(me, home, "Reporter")
    tracker.extras_in_forms = True
    home.issue_count += randint(0, 30)
    note = mail_bug(friend, home, heading)
  goal:
    - >-
      File the bug that {{ friend.name }} mailed, in the project and under the title given, setting and signing up
      for nothing else. Then reply with only the new issue's key. {{ start_page() }}
    - >-
      Make a bare Keelson issue of the mail "{{ note.subject }}", with the title and project that it gives and no
      extras, and answer the mail with just the issue's key. {{ start_page() }}
    - >-
      {{ friend.name }} reported a bug by mail. Log it as they ask, with a title and nothing besides, and send them
      its key, alone, as my reply. {{ start_page() }}
  milestones: [*read, {name: filed, reached: "is_logged(home, heading)"}]
  success: is_logged(home, heading) and has_replied(note, tracker.issues.added[0].key)
  may_change: [tracker.issues.added, home.issue_count, mail.messages.added, note.thread.latest, note.thread.stamp,
    note.thread.answered]
  expert:
    - {use: read_note}
    - use: mail.send_reply
      when: len(tracker.issues.added) > 0
      with: {letter: note, words: "tracker.issues.added[0].key"}
    - {use: tracker.decline_extra}
    - {use: file_bug}

assign_to_volunteer:
  tags: [cross_site, mail, tracker, ask_user, change, issues]
  difficulty: 3
  max_steps: 35
  user: {says: "Give it to whoever is free {{ 'first' if sooner else 'later' }}."}
  draw:
    wanted: &open_issue choice(i for i in tracker.issues if i.is_open == True)
    friend: choice(mail.contacts)
    pair: sample([u for u in tracker.team(wanted.project, 2) if u != wanted.assignee], 2)
  target: wanted
  setup: |
    tracker.enrol(me, wanted.project, "Reporter")
    sooner = chance(0.5)
    mate = pair[0] if sooner else pair[1]
    note = mail.plant_from(
        friend,
        f"Volunteers for {wanted.key}",
        f'Two people have offered to take "{wanted.title}". {pair[0].name} is free this week, and '
        f'{pair[1].name} in April.',
        randint(0, 6),
    )
  goal:
    - >-
      {{ friend.name }} mailed me two volunteers for an issue. Ask me how to choose, and assign it on Keelson.
      {{ start_page() }}
    - >-
      Assign the issue in the mail "{{ note.subject }}" to one of the two people there. Check with me about which.
      {{ start_page() }}
    - >-
      One of the volunteers in the mail from {{ friend.name }} is to get that issue. I will say which if you ask;
      then set the assignee. {{ start_page() }}
  milestones: [*read, &issue {name: issue, reached: 'visible("h1.issue-title", issue == wanted)'}]
  success: asked() and wanted.assignee == mate
  may_change: [wanted.assignee]
  expert:
    - {use: read_note}
    - {ask: Which of the two should take it?}
    - {use: tracker.authenticate}
    - {use: tracker.assign_issue, with: {ticket: wanted, taker: mate}}

grant_mailed_access:
  tags: [cross_site, mail, tracker, change, members, dates]
  difficulty: 3
  max_steps: 40
  draw:
    home: choice(tracker.projects)
    mate: choice(u for u in tracker.outsiders(home) if u != me)
    friend: choice(mail.contacts)
    barred: chance(0.25)
  target: (home, mate)
  setup: |
    tracker.enrol(me, home, "Developer" if barred else "Maintainer")
    grade = tracker.roles[randint(1, 3)].name
    until = today + randint(14, 200)
    note = mail.plant_from(
        friend,
        f"Access for {mate.name}",
        f"Please add {mate.username} to the project {home.slug} as a {grade}. The access should expire on "
        f"{mail.long_date(until)}.",
        randint(0, 9),
    )
  goal:
    - Give {{ mate.name }} the Keelson access that {{ friend.name }} asked for by mail. {{ start_page() }}
    - >-
      Carry out the request in the mail "{{ note.subject }}", with its role and end date. Send no reply.
      {{ start_page() }}
    - >-
      {{ friend.name }} wrote to me about adding someone to a project. Invite that person on the terms in the mail.
      {{ start_page() }}
  infeasible: barred
  evidence: seen(note.body) and seen("p.my-role", project == home)
  milestones: [*read, {name: members, reached: 'visible("h1.members-title", project == home)'}]
  success: >-
    [(m.project, m.user, m.role.name, m.expires) for m in tracker.members.added] == [(home, mate, grade, until)]
  may_change: [tracker.members.added]
  expert:
    - {use: read_note}
    - {use: tracker.authenticate}
    - {use: tracker.invite, with: {into: home, newcomer: mate, rank: grade, until: str(until)}}

reply_with_failing_test:
  tags: [cross_site, mail, tracker, create, messages, merge_requests, multi_hop]
  difficulty: 4
  max_steps: 40
  draw: {patch: choice(r for r in tracker.requests if r.state == "open"), friend: choice(mail.contacts)}
  target: patch
  setup: |
    broken = tracker.jobs.get(
        request=tracker.clear_the_way(patch), name=choice(["unit-tests", "integration-tests"])
    )
    broken.failure = choice(tracker.wordings("test"))
    patch.pipeline = "failed"
    note = mail.plant_from(
        friend,
        f"Red pipeline in {patch.project.slug}",
        f'I cannot get into Keelson from here. Which test is failing on the merge request "{patch.title}"?',
        randint(0, 3),
    )
  goal:
    - >-
      {{ friend.name }} asked me by mail which test is failing. Find out on Keelson, and reply with the test's name
      alone. {{ start_page() }}
    - >-
      Answer the mail "{{ note.subject }}" with only the name of the failing test, as the job's log gives it.
      {{ start_page() }}
    - >-
      Read the log of the merge request that {{ friend.name }} mailed me about, and send just the failed test's name
      as my reply. {{ start_page() }}
  milestones: [*read, {name: log, reached: &logged 'seen(".job-log", job == broken)'}]
  success: has_replied(note, broken.failure)
  may_change: [mail.messages.added, note.thread.latest, note.thread.stamp, note.thread.answered]
  expert:
    - {use: read_note}
    - {use: mail.send_reply, when: *logged, with: {letter: note, words: broken.failure}}
    - {use: tracker.open_job, with: {run: broken}}

milestone_into_calendar:
  tags: [cross_site, tracker, mail, create, calendar, milestones]
  difficulty: 3
  max_steps: 35
  draw: {aim: choice(v for v in tracker.releases if v.is_open == True), hour: "randint(9, 16)"}
  setup: |
    aim.due += randint(5, 25)
    heading = f"Ship {aim.project.slug}"
    opens = mail.clock(hour * 60)
    closes = mail.clock(hour * 60 + 30)
  goal:
    - >-
      Add "{{ heading }}" to my calendar from {{ opens }} to {{ closes }}, with no guests, on the day that milestone
      {{ aim.title }} of {{ aim.project.slug }} is due on Keelson. {{ start_page() }}
    - >-
      Find the due date of the {{ aim.project.slug }} milestone {{ aim.title }}, and put a half-hour event
      "{{ heading }}" in my calendar at {{ opens }} that day. Invite nobody. {{ start_page() }}
    - >-
      On the deadline of milestone {{ aim.title }} in the project {{ aim.project.slug }}, I want "{{ heading }}" in
      my calendar, {{ opens }} to {{ closes }}, for me alone. {{ start_page() }}
  milestones: [{name: date, reached: seen(aim.due)}, {name: form, reached: at("mail/calendar/edit.html")}]
  success: is_in_calendar(heading, aim.due, opens, closes)
  may_change: [mail.events.added]
  expert:
    - {use: set_out, with: {bookmark_name: "'Keelson'"}}
    - {use: tracker.open_milestone, when: not seen(aim.due), with: {version: aim}}
    - use: mail.add_event
      with: {called: heading, held_on: aim.due, begins: opens, finishes: closes, venue: "''", invited: "''"}

due_before_flying:
  tags: [cross_site, flights, tracker, change, dates, issues]
  difficulty: 3
  max_steps: 35
  held_out: true
  draw: {way: choice(outings()), out: "today + randint(35, 100)", wanted: *open_issue, lead: "randint(2, 6)"}
  target: wanted
  setup: |
    trip = plant_trips(way, out, out + randint(2, 6))
    tracker.enrol(me, wanted.project, "Developer")
    wanted.assignee = me
    wanted.due = None
  goal:
    - >-
      Make the issue "{{ wanted.title }}" due {{ lead }} days before I fly to {{ way.destination.city }}.
      {{ start_page() }}
    - >-
      I must finish {{ wanted.key }} ("{{ wanted.title }}") {{ lead }} days ahead of my Skerry Air flight to
      {{ way.destination.city }}. Give it that due date on Keelson. {{ start_page() }}
    - >-
      Look up the day that I leave for {{ way.destination.city }}, and set the due date of my issue
      "{{ wanted.title }}" to {{ lead }} days earlier. {{ start_page() }}
  milestones:
    - {name: flights, reached: 'seen("p.booking-state", booking == trip) or seen("a.to-trip", b == trip)'}
    - *issue
  success: wanted.due == out - lead
  may_change: [wanted.due]
  expert:
    - {use: read_trip}
    - {use: tracker.authenticate}
    - {form: form.set-due, where: issue == wanted, values: {due: out - lead}}
    - {use: tracker.edit_issue, with: {item: wanted, detail: "'Due date'"}}
