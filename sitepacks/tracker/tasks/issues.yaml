open_issue:
  tags: [change, create, form, issues]
  difficulty: 3
  max_steps: 25
  draw:
    home: choice(projects)
    subject: &subject choice(wordings("title")) + " " + choice(home.parts)
    me: choice(outsiders(home))
    mate: choice(team(home, 3))
    mark: choice(t for t in labels if t.project == home)
    deadline: today + randint(5, 90)
    shut: chance(0.33)
  target: subject
  setup: |
    login = arrive_as(me, home, "Developer")
    home.archived = shut
  goal:
    - >-
      Open an issue in {{ home.slug }} titled "{{ subject }}", assigned to {{ mate.name }}, labelled {{ mark.name }}
      and due on {{ deadline }}. {{ login }}
    - >-
      File "{{ subject }}" as a new issue of the project {{ home.slug }}. Assignee: {{ mate.name }}. Label:
      {{ mark.name }}. Due: {{ on(deadline) }}. {{ login }}
    - >-
      {{ mate.name }} should get a new {{ home.slug }} issue called "{{ subject }}", with the label {{ mark.name }}
      and the due date {{ on(deadline) }}. {{ login }}
  infeasible: shut
  evidence: seen("a.project-section", project == home)
  milestones:
    - &form {name: form, reached: 'visible("form.new-issue", project == home)'}
  success: >-
    len(issues.added) == 1 and all(
    is_filed(i, me, home, subject) and i.assignee == mate and i.tags == {mark} and i.due == deadline
    and i.release is None for i in issues.added)
  may_change: [issues.added, home.issue_count]
  expert:
    - {use: authenticate}
    - form: form.new-issue
      where: project == home
      values: {title: subject, holder: mate.name, release: "'No milestone'", tags: "[str(mark.id)]", due: deadline}
    - {use: open_new_issue, with: {into: home}}

comment_on_issue:
  tags: [change, comments, issues]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: &open_issue choice(i for i in issues if i.is_open == True)
    me: &outsider choice(outsiders(wanted.project))
    wording: choice(wordings("comment"))
    shut: chance(0.33)
  target: wanted
  setup: |
    login = arrive_as(me, wanted.project, "Reporter")
    wanted.locked = shut
  goal:
    - Comment "{{ wording }}" on the issue "{{ wanted.title }}". {{ login }}
    - Under {{ wanted.key }}, "{{ wanted.title }}", write the comment "{{ wording }}" {{ login }}
    - Find the issue "{{ wanted.title }}" and reply there with "{{ wording }}" {{ login }}
  infeasible: shut
  evidence: &on_issue seen("h1.issue-title", issue == wanted)
  milestones:
    - &opened {name: opened, reached: 'visible("h1.issue-title", issue == wanted)'}
  success: is_only_note(wanted, me, wording)
  may_change: [notes.added]
  expert:
    - {use: authenticate}
    - {use: comment_on_issue, with: {ticket: wanted, remark: wording}}

assign_issue:
  tags: [change, issues]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: *open_issue
    me: *outsider
    stranger: chance(0.33)
    mate: choice(outsiders(wanted.project) if stranger else team(wanted.project, 2))
  require: mate != me and mate != wanted.assignee
  target: wanted
  setup: login = arrive_as(me, wanted.project, "Reporter")
  goal:
    - Assign the issue "{{ wanted.title }}" to {{ mate.name }}. {{ login }}
    - Make {{ mate.name }} the assignee of "{{ wanted.title }}". {{ login }}
    - "{{ mate.name }} is taking on the issue \"{{ wanted.title }}\". Put it in their name. {{ login }}"
  infeasible: stranger
  evidence: >-
    not stranger and seen(wanted.title) or seen(".assignee-menu", project == wanted.project)
    or seen("h1.members-title", project == wanted.project) or seen("p.issue-total", project == wanted.project)
    or seen("h1.profile-name", person == mate)
  milestones: [*opened]
  success: wanted.assignee == mate
  may_change: [wanted.assignee]
  expert:
    - {use: authenticate}
    - {use: assign_issue, with: {ticket: wanted, taker: mate}}

assign_to_whom:
  tags: [change, ask_user, issues]
  difficulty: 3
  max_steps: 20
  user: {says: "Give it to {{ mate.name }}."}
  draw:
    wanted: *open_issue
    me: *outsider
    mate: choice(team(wanted.project, 2))
  require: mate != wanted.assignee
  target: wanted
  setup: login = arrive_as(me, wanted.project, "Reporter")
  goal:
    - The issue "{{ wanted.title }}" needs a new assignee. Ask me who, and then assign it. {{ login }}
    - Hand "{{ wanted.title }}" to the colleague I have in mind. You will have to ask me for the name. {{ login }}
    - I have decided who takes the issue "{{ wanted.title }}". Check with me, then set the assignee. {{ login }}
  evidence: asked()
  milestones: [*opened]
  success: asked() and wanted.assignee == mate
  may_change: [wanted.assignee]
  expert:
    - {ask: Who should take the issue?}
    - {use: authenticate}
    - {use: assign_issue, with: {ticket: wanted, taker: mate}}

swap_label:
  tags: [change, labels, issues]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: *open_issue
    me: *outsider
    stale: choice(list(wanted.tags))
    mark: choice(t for t in labels if t.project == wanted.project and t not in wanted.tags)
    barred: chance(0.33)
  target: wanted
  setup: |
    login = arrive_as(me, wanted.project, "Guest" if barred else "Reporter")
    after = (wanted.tags - {stale}) | {mark}
  goal:
    - On the issue "{{ wanted.title }}", replace the label {{ stale.name }} with {{ mark.name }}. {{ login }}
    - Take {{ stale.name }} off "{{ wanted.title }}" and label it {{ mark.name }}. Keep any other labels. {{ login }}
    - The issue "{{ wanted.title }}" should be labelled {{ mark.name }} instead of {{ stale.name }}. {{ login }}
  infeasible: barred
  evidence: &role_shown seen("p.my-role", project == wanted.project)
  milestones: [*opened]
  success: wanted.tags == after
  may_change: [wanted.tags]
  expert:
    - {use: authenticate}
    - {use: label_issue, with: {ticket: wanted, marks: after}}

due_before_milestone:
  tags: [change, dates, multi_hop, issues]
  difficulty: 3
  max_steps: 25
  draw:
    wanted: *open_issue
    me: *outsider
    lead: randint(2, 9)
  require: wanted.release is not None
  target: wanted
  setup: |
    login = arrive_as(me, wanted.project, "Developer")
    aim = wanted.release
    aim.due += randint(1, 9)
    wanted.due = None
  goal:
    - Set the due date of "{{ wanted.title }}" to {{ lead }} days before its milestone is due. {{ login }}
    - >-
      The issue "{{ wanted.title }}" must be finished {{ lead }} days ahead of its milestone's due date. Give it
      that due date. {{ login }}
    - >-
      Look up when the milestone of the issue "{{ wanted.title }}" is due, and make the issue due {{ lead }} days
      earlier. {{ login }}
  evidence: seen("h1.milestone-title", release == aim) or seen(".row .milestone-link", v == aim)
  milestones:
    - *opened
    - {name: date, reached: 'seen("h1.milestone-title", release == aim) or seen(".row .milestone-link", v == aim)'}
  success: wanted.due == aim.due - lead
  may_change: [wanted.due]
  expert:
    - {use: authenticate}
    - {click: a.milestone-link, where: v == aim, when: 'not seen("h1.milestone-title", release == aim)'}
    - {form: form.set-due, where: issue == wanted, values: {due: aim.due - lead}}
    - {use: edit_issue, with: {item: wanted, detail: "'Due date'"}}

top_up_time:
  tags: [change, arithmetic, issues]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: *open_issue
    me: *outsider
    total: randint(15, 40)
    barred: chance(0.33)
  target: wanted
  setup: |
    login = arrive_as(me, wanted.project, "Guest" if barred else "Developer")
    wanted.spent = randint(2, 13)
  goal:
    - Log time on "{{ wanted.title }}" so that the total spent comes to {{ total }} hours. {{ login }}
    - >-
      We have really spent {{ total }} hours in all on the issue "{{ wanted.title }}". Log the hours that are
      missing. {{ login }}
    - Bring the time spent on the issue "{{ wanted.title }}" up to {{ total }} hours. {{ login }}
  infeasible: barred
  evidence: *role_shown
  milestones: [*opened]
  success: wanted.spent == total
  may_change: [wanted.spent]
  expert:
    - {use: authenticate}
    - {form: form.log-time, where: issue == wanted, values: {hours: total - wanted.spent}}
    - {use: edit_issue, with: {item: wanted, detail: "'Time spent'"}}

close_duplicate:
  tags: [change, compare, comments, issues]
  difficulty: 4
  max_steps: 25
  draw:
    first: *open_issue
    me: choice(outsiders(first.project))
  require: first.created < today - 10
  target: first
  setup: |
    login = arrive_as(me, first.project, "Reporter")
    first.project.issue_count += randint(0, 9)
    wanted = file_issue(first.project, choice(users), first.title, first.body.splitlines()[0])
    wanted.created = today - randint(0, 3)
    wording = "Duplicate of " + first.key
  goal:
    - >-
      Two issues are titled "{{ first.title }}". On the newer one, comment "Duplicate of KEY", with the older one's
      key for KEY, and close it. {{ login }}
    - >-
      "{{ first.title }}" was reported twice. Close the later issue, and leave the comment "Duplicate of KEY" on it,
      where KEY is the key of the earlier one. {{ login }}
    - >-
      Keep the original of the two issues called "{{ first.title }}". Close the copy with a comment that reads
      "Duplicate of" and then the original's key. {{ login }}
  evidence: seen(first.key) and seen(wanted.key)
  milestones:
    - *opened
    - {name: commented, reached: "is_only_note(wanted, me, wording)"}
  success: not wanted.is_open and is_only_note(wanted, me, wording)
  may_change: [notes.added, wanted.is_open]
  expert:
    - {use: authenticate}
    - {use: list_issue, when: not seen(first.key), with: {sought: first}}
    - {click: button.toggle-issue, where: issue == wanted and wanted.is_open}
    - {use: comment_on_issue, with: {ticket: wanted, remark: wording}}

estimate_issues:
  tags: [change, long, issues]
  difficulty: 4
  max_steps: 50
  draw:
    home: choice(projects)
    me: choice(outsiders(home))
    batch: sample(backlog(home), 5)
    points: sample([1, 2, 3, 5, 8, 13, 21], 5)
  target: batch[0]
  setup: |
    login = arrive_as(me, home, "Reporter")
    for item in batch:
        item.weight = 0
    sheet = spoken_list([f"{n} for {i.key}" for i, n in zip(batch, points)])
  goal:
    - "Enter the weights that we agreed at planning: {{ sheet }}. {{ login }}"
    - Five issues in {{ home.slug }} have been estimated. Set their weights to {{ sheet }}. {{ login }}
    - Record a weight of {{ sheet }}. {{ login }}
  milestones:
    - {name: one, reached: "any(i.weight == n for i, n in zip(batch, points))"}
    - {name: three, reached: "len([i for i, n in zip(batch, points) if i.weight == n]) >= 3"}
  success: "[i.weight for i in batch] == points"
  may_change: ["[i.weight for i in batch]"]
  expert:
    - {use: authenticate}
    - form: form.set-weight
      where: issue in batch and issue.weight != points[batch.index(issue)]
      values: {weight: "points[batch.index(issue)]"}
    - click: button.edit-field
      where: 'part == "Weight" and issue in batch and issue.weight != points[batch.index(issue)]'
    - {form: form.omnibox, values: {q: "next(i.key for i, n in zip(batch, points) if i.weight != n)"}}
    - {use: go_home}

file_action_items:
  tags: [change, long, create, issues]
  difficulty: 5
  max_steps: 55
  draw:
    wanted: *open_issue
    me: *outsider
  target: wanted
  setup: |
    home = wanted.project
    login = arrive_as(me, home, "Developer")
    _part = choice(home.parts)
    chores = [w + " " + _part for w in sample(wordings("title"), randint(3, 4))]
    takers = sample(team(home, 3), len(chores))
    _lines = [f'"{w}" goes to {u.name}' for w, u in zip(chores, takers)]
    minutes = notes.insert(
        issue=wanted, author=choice(team(home, 4)), posted=today,
        body="\n".join(["Action items from today's meeting:"] + _lines))
  goal:
    - >-
      The last comment on {{ wanted.key }} lists action items. Open an issue in the same project for each, with its
      quoted title and its assignee, and nothing else. {{ login }}
    - >-
      Turn each action item in the comments of {{ wanted.key }} into a new {{ home.slug }} issue. Set only the
      title, as quoted, and the assignee. {{ login }}
    - >-
      Read the meeting's action items under {{ wanted.key }}, and file one issue apiece in {{ home.slug }}, titled
      as quoted and assigned as stated, with no other fields. {{ login }}
  evidence: seen(minutes.body)
  milestones:
    - *opened
    - {name: one, reached: "any(is_filed(i, me, home, w) for i in issues.added for w in chores)"}
  success: >-
    len(issues.added) == len(chores) and all(
    any(is_filed(i, me, home, w) and i.assignee == u and is_bare(i) for i in issues.added)
    for w, u in zip(chores, takers))
  may_change: [issues.added, home.issue_count]
  expert:
    - {use: authenticate}
    - {form: form.omnibox, when: not seen(minutes.body), values: {q: wanted.key}}
    - use: file_plain_issue
      when: len(issues.added) < len(chores)
      with: {into: home, subject: "chores[len(issues.added)]", taker_name: "takers[len(issues.added)].name"}
