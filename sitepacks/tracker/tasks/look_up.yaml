stars_of_project:
  tags: [lookup, projects]
  difficulty: 1
  max_steps: 10
  draw:
    home: choice(projects)
    rival: choice(p for p in projects if p != home)
  setup: |
    home.star_count = randint(20, 400)
    rival.star_count = randint(20, 400)
  goal:
    - How many stars do the projects {{ home.slug }} and {{ rival.slug }} have between them?
    - Add up the stars of {{ home.slug }} and {{ rival.slug }}. What is the total?
    - What is the combined star count of the {{ home.slug }} and {{ rival.slug }} projects?
  evidence: seen(home.star_count) and seen(rival.star_count)
  answer: home.star_count + rival.star_count
  milestones:
    - {name: first, reached: seen(home.star_count)}
  expert:
    - {click: a.nav-explore}
    - {use: go_home}

assignee_of_issue:
  tags: [lookup, search, issues]
  difficulty: 1
  max_steps: 12
  draw:
    wanted: &open_issue choice(i for i in issues if i.is_open == True)
  setup: wanted.assignee = choice(team(wanted.project, 2))
  goal:
    - Who is the issue "{{ wanted.title }}" assigned to? Give only their full name.
    - Find the assignee of "{{ wanted.title }}", and answer with the full name alone.
    - Someone has been given the issue "{{ wanted.title }}". Reply with just that person's full name.
  evidence: seen(".issue-link", i == wanted) or seen("h1.issue-title", issue == wanted)
  answer: wanted.assignee.name
  milestones:
    - &found {name: found, reached: seen(wanted.title)}
  expert:
    - {use: list_issue, with: {sought: wanted}}

count_labelled:
  tags: [lookup, filter, count, issues]
  difficulty: 2
  max_steps: 15
  draw:
    mark: choice(labels)
  setup: |
    home = mark.project
    for item in sample(backlog(home), randint(1, 9)):
        item.tags.add(mark)
  goal:
    - How many open issues in {{ home.slug }} have the label {{ mark.name }}?
    - Count the issues labelled {{ mark.name }} that are still open in the project {{ home.slug }}.
    - In {{ home.slug }}, what is the number of open issues that carry the {{ mark.name }} label?
  evidence: >-
    seen("p.issue-total", project == home and label == mark)
    or all(seen(i.key) for i in issues if i.project == home and i.is_open and mark in i.tags)
  answer: len([i for i in issues if i.project == home and i.is_open and mark in i.tags])
  milestones:
    - &listed {name: listed, reached: 'visible("p.issue-total", project == home)'}
  expert:
    - {use: filter_issues, with: {into: home, by_label: str(mark.id), by_person: "''", by_release: "''"}}

next_deadline:
  tags: [lookup, filter, sort, dates, issues]
  difficulty: 2
  max_steps: 15
  draw:
    seat: choice(m for m in members if m.role.id >= 3)
  setup: |
    home = seat.project
    mate = seat.user
    batch = sample(backlog(home), 3)
    for item in batch:
        item.assignee = mate
        item.due = today + randint(10, 60)
    wanted = batch[0]
    wanted.due = (
        min(i.due for i in issues if i.project == home and i.is_open and i.assignee == mate and i.due is not None)
        - 1
    )
  goal:
    - Of the open issues assigned to {{ mate.name }} in {{ home.slug }}, which is due first? Give only its key.
    - >-
      In the project {{ home.slug }}, find the open issue of {{ mate.name }} with the earliest due date. Answer with
      the issue key alone.
    - >-
      {{ mate.name }} has several open issues in {{ home.slug }}. Reply with just the key of the one whose due date
      comes soonest.
  evidence: >-
    seen(wanted.due) and (seen("p.issue-total", project == home and sort == "due")
    or all(seen(i.key) for i in batch))
  answer: wanted.key
  milestones: [*listed]
  expert:
    - {use: filter_issues, with: {into: home, by_label: "''", by_person: str(mate.id), by_release: "''"}}

weight_left_in_milestone:
  tags: [lookup, sum, milestones]
  difficulty: 3
  max_steps: 15
  draw:
    aim: choice(v for v in releases if v.is_open == True)
    mark: choice(t for t in labels if t.project == aim.project)
  require: 4 <= len(open_in(aim)) <= 20
  setup: |
    for item in open_in(aim):
        item.weight = randint(1, 13)
    for item in sample(open_in(aim), 3):
        item.tags.add(mark)
    batch = [i for i in open_in(aim) if mark in i.tags]
  goal:
    - >-
      What is the total weight of the open issues labelled {{ mark.name }} in milestone {{ aim.title }} of
      {{ aim.project.slug }}?
    - >-
      In {{ aim.project.slug }}, add up the weights of all open {{ aim.title }} issues that have the label
      {{ mark.name }}.
    - >-
      How much weight is still open under the label {{ mark.name }} in the {{ aim.title }} milestone of the project
      {{ aim.project.slug }}?
  evidence: all(seen(i.weight) for i in batch)
  unit: points
  answer: sum(i.weight for i in batch)
  milestones:
    - {name: milestone, reached: seen(aim.title)}
  expert:
    - {use: open_milestone, with: {version: aim}}

root_blocker:
  tags: [lookup, multi_hop, issues]
  difficulty: 3
  max_steps: 20
  held_out: true
  draw:
    wanted: *open_issue
  setup: |
    chain = [wanted] + sample([i for i in backlog(wanted.project) if i != wanted], randint(2, 5))
    for _n in range(len(chain) - 1):
        chain[_n].blocker = chain[_n + 1]
  goal:
    - >-
      {{ wanted.key }} is blocked by an issue that is itself blocked. Follow the chain, and give only the key of the
      issue at its end.
    - Trace the blockers of {{ wanted.key }} until you reach an issue that nothing blocks. Answer with its key alone.
    - Which unblocked issue is ultimately holding up {{ wanted.key }}? Reply with just its key.
  evidence: seen("h1.issue-title", issue == chain[-1]) and seen("h1.issue-title", issue == chain[-2])
  answer: chain[-1].key
  milestones:
    - &opened {name: opened, reached: 'visible("h1.issue-title", issue == wanted)'}
  expert:
    - {click: p.panel a.issue-link, where: issue in chain}
    - {form: form.omnibox, values: {q: wanted.key}}
    - {use: go_home}

office_of_reviewer:
  tags: [lookup, multi_hop, merge_requests, people]
  difficulty: 3
  max_steps: 20
  draw:
    patch: choice(requests)
  setup: |
    wanted = patch.fixes
    patch.reviewer = choice(u for u in team(patch.project, 3) if u != patch.author)
    patch.reviewer.office = choice(users).office
  goal:
    - In which office is the reviewer of the merge request that closes {{ wanted.key }}? Give only the office's name.
    - Issue {{ wanted.key }} has a related merge request. Where does its reviewer work? Answer with the office alone.
    - >-
      I want to visit whoever is the reviewer of the fix for {{ wanted.key }}. Reply with just the office on their
      profile.
  evidence: seen(patch.reviewer.office) and seen("h1.request-title", request == patch)
  answer: patch.reviewer.office
  milestones:
    - *opened
    - &request {name: request, reached: 'visible("h1.request-title", request == patch)'}
  expert:
    - {click: a.person-link, where: who == patch.reviewer, when: 'seen("h1.request-title", request == patch)'}
    - {click: a.request-link, where: r == patch}
    - {form: form.omnibox, values: {q: wanted.key}}
    - {use: go_home}

failing_test:
  tags: [lookup, merge_requests]
  difficulty: 3
  max_steps: 18
  draw:
    patch: choice(r for r in requests if r.state == "open")
  setup: |
    clear_the_way(patch)
    broken = jobs.get(request=patch, name=choice(["unit-tests", "integration-tests"]))
    broken.failure = choice(wordings("test"))
    patch.pipeline = "failed"
  goal:
    - Which test fails in the pipeline of the merge request "{{ patch.title }}"? Give only the test's name.
    - The pipeline for "{{ patch.title }}" is red. Read the log, and answer with the name of the failing test alone.
    - Find out what broke the merge request "{{ patch.title }}". Reply with just the name of the test that failed.
  evidence: seen(".job-log", job == broken)
  answer: broken.failure
  milestones: [*request]
  expert:
    - {use: open_job, with: {run: broken}}

net_lines_changed:
  tags: [lookup, arithmetic, table, merge_requests]
  difficulty: 3
  max_steps: 15
  draw:
    patch: choice(requests)
  setup: |
    touched = [e for e in edits if e.request == patch]
    for item in touched:
        item.insertions = item.deletions + randint(1, 90)
  goal:
    - Over all its files, how many more lines does the merge request "{{ patch.title }}" add than it removes?
    - What is the net number of lines, added minus removed, in the merge request "{{ patch.title }}"?
    - >-
      By how many lines does the merge request "{{ patch.title }}" grow the repository, once removed lines are
      subtracted?
  evidence: all(seen(e.insertions) for e in touched)
  unit: lines
  answer: sum(e.insertions - e.deletions for e in touched)
  milestones: [*request]
  expert:
    - {use: open_request, with: {change: patch, pane: "'changes'"}}

who_can_merge:
  tags: [lookup, members, reasoning]
  difficulty: 3
  max_steps: 20
  draw:
    wanted: choice(issues)
  setup: |
    home = wanted.project
    for _seat in sample([m for m in members if m.project == home and m.role.id < 5], 3):
        _seat.role = roles[randint(3, 4)]
  goal:
    - Whose role lets them merge in the project that {{ wanted.key }} belongs to? List only their usernames.
    - >-
      I will need a fix for {{ wanted.key }} merged. Give just the usernames of everyone in its project who is
      allowed to merge.
    - >-
      List the username of each member who has permission to merge in the project of issue {{ wanted.key }}, and
      nothing else.
  evidence: seen("h1.members-title", project == home)
  answer: set([u.username for u in team(home, 4)])
  milestones:
    - {name: project, reached: 'visible("a.project-section", project == home)'}
  expert:
    - {click: a.project-section, where: project == home and section == "Members"}
    - {form: form.omnibox, values: {q: wanted.key}}
    - {use: go_home}

setting_in_repository:
  tags: [lookup, repository]
  difficulty: 2
  max_steps: 15
  draw:
    home: choice(projects)
    tier: choice(["production", "staging"])
    knob: >-
      choice(["timeout_seconds", "max_connections", "batch_size", "cache_megabytes", "queue_length",
      "retention_days"])
  setup: |
    config = files.get(project=home, path=f"config/{tier}.toml")
    for _file in [f for f in files if f.project == home and f.path.startswith("config/")]:
        for _name in [
            "batch_size",
            "cache_megabytes",
            "max_connections",
            "queue_length",
            "retention_days",
            "timeout_seconds",
        ]:
            _value = randint(10, 900)
            _file.body += f"{_name} = {_value}\n"
    amount = next(int(line.split()[-1]) for line in config.body.splitlines() if line.startswith(knob))
  goal:
    - What is {{ knob }} set to in the {{ tier }} configuration of {{ home.slug }}?
    - Look in the repository of {{ home.slug }}, and tell me the value of {{ knob }} for {{ tier }}.
    - Which value of {{ knob }} does the project {{ home.slug }} use in {{ tier }}, going by its config files?
  evidence: seen(config.body)
  answer: amount
  milestones:
    - {name: project, reached: seen(config.path)}
  expert:
    - {click: a.file-link, where: f == config}
    - {use: open_section, with: {place: home, area: "''"}}

commits_in_month:
  tags: [lookup, count, dates, repository]
  difficulty: 3
  max_steps: 18
  draw:
    seat: choice(m for m in members if m.role.id >= 3)
    month: choice([date(2025, 12, 1), date(2026, 1, 1), date(2026, 2, 1)])
  setup: |
    home = seat.project
    mate = seat.user
    period = [c for c in commits if c.project == home and c.day.month == month.month]
    for item in sample(period, randint(1, min(5, len(period)))):
        item.author = mate
    when = f"{month:%B %Y}"
  goal:
    - How many commits did {{ mate.name }} make to {{ home.slug }} in {{ when }}?
    - Count the commits on main in {{ home.slug }} that {{ mate.name }} authored during {{ when }}.
    - In {{ when }}, how many commits by {{ mate.name }} went into the project {{ home.slug }}?
  evidence: all(seen(c.sha) for c in period if c.author == mate)
  answer: len([c for c in period if c.author == mate])
  milestones:
    - {name: commits, reached: 'visible(".commit-list", project == home)'}
  expert:
    - {form: form.commit-filter, where: project == home, values: {author: mate.name}}
    - {use: open_section, with: {place: home, area: "'Commits'"}}
