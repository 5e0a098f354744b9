open_merge_request:
  tags: [change, create, form, merge_requests]
  difficulty: 3
  max_steps: 25
  draw:
    home: choice(projects)
    piece: choice(home.parts)
    subject: choice(wordings("title")) + " " + piece
    me: choice(outsiders(home))
    mate: choice(team(home, 3))
    unready: chance(0.5)
    barred: chance(0.33)
  target: subject
  setup: |
    login = arrive_as(me, home, "Reporter" if barred else "Developer")
    work = branches.insert(project=home, name=subject.lower().replace(" ", "-"), author=me, updated=today)
    manner = "as a draft" if unready else "not as a draft"
    for _title in sample([t for t in wordings("title") if not subject.startswith(t)], randint(1, 4)):
        branches.insert(
            project=home,
            name=f"{_title} {choice(home.parts)}".lower().replace(" ", "-"),
            author=mate,
            updated=today - randint(0, 5),
        )
  goal:
    - >-
      In {{ home.slug }}, open a merge request from the branch {{ work.name }}, {{ manner }}, titled
      "{{ subject }}", with {{ mate.name }} as reviewer. {{ login }}
    - >-
      Ask {{ mate.name }} to review my {{ home.slug }} branch {{ work.name }} in a new merge request called
      "{{ subject }}". Open it {{ manner }}. {{ login }}
    - >-
      Create a merge request in {{ home.slug }}, {{ manner }}. Source: {{ work.name }}. Title: "{{ subject }}".
      Reviewer: {{ mate.name }}. {{ login }}
  infeasible: barred
  evidence: &role_shown seen("p.my-role", project == home)
  milestones:
    - {name: form, reached: 'visible("form.new-request", project == home)'}
  success: >-
    len(requests.added) == 1 and all(
    r.source == work and r.author == me and r.reviewer == mate and r.draft == unready and r.state == "open"
    and gives_text(r.title, subject) for r in requests.added)
  may_change: [requests.added]
  expert:
    - {use: authenticate}
    - form: form.new-request
      where: project == home
      values: {source: work.name, title: subject, draft: unready, reviewer: mate.name}
    - {click: a.new-request-link, where: project == home}
    - {use: open_section, with: {place: home, area: "'Merge requests'"}}

approve_or_object:
  tags: [change, reasoning, merge_requests]
  difficulty: 3
  max_steps: 25
  draw:
    patch: &open_request choice(r for r in requests if r.state == "open")
    me: &outsider choice(outsiders(patch.project))
  target: patch
  setup: |
    login = arrive_as(me, patch.project, "Developer")
    for item in [e for e in edits if e.request == patch and e.path.startswith("tests/")]:
        edits.delete(item)
    tested = chance(0.5)
    edits.insert(
        request=patch, path="tests/regressions.txt" if tested else "docs/upgrading.md", insertions=randint(3, 40)
    )
  goal:
    - >-
      Review the merge request "{{ patch.title }}". If it changes a file under tests/, approve it. If not, start a
      thread that says "Please add a test." {{ login }}
    - >-
      Approve the merge request "{{ patch.title }}" only if it touches the tests/ folder. Otherwise open a thread on
      it with the words "Please add a test." {{ login }}
    - >-
      Does the merge request "{{ patch.title }}" change anything in tests/? Then give it my approval. If it does
      not, write "Please add a test." in a new thread instead. {{ login }}
  evidence: &diffed seen("h1.request-title", request == patch and tab == "changes")
  milestones:
    - {name: changes, reached: *diffed}
  success: >-
    [(a.request, a.user) for a in approvals.added] == [(patch, me)] and len(threads.added) == 0 if tested
    else len(approvals.added) == 0 and len(threads.added) == 1 and all(
    t.request == patch and t.author == me and not t.resolved and gives_message(t.body, "Please add a test")
    for t in threads.added)
  may_change: [approvals.added, threads.added]
  expert:
    - {use: authenticate}
    - use: open_request
      when: not seen("h1.request-title", request == patch and tab == "changes")
      with: {change: patch, pane: "'changes'"}
    - {click: button.toggle-approval, where: request == patch and tested}
    - {form: form.new-thread, where: request == patch, values: {words: "'Please add a test.'"}}
    - {use: open_request, with: {change: patch, pane: "'overview'"}}

merge_with_options:
  tags: [change, form, merge_requests]
  difficulty: 2
  max_steps: 20
  draw:
    patch: *open_request
    me: *outsider
    tidy_up: chance(0.5)
    one_commit: chance(0.5)
    clash: chance(0.3)
  target: patch
  setup: |
    login = arrive_as(me, patch.project, "Maintainer")
    clear_the_way(patch)
    patch.conflicts = clash
    manner = (
        ("Squash the commits" if one_commit else "Do not squash")
        + (", and delete" if tidy_up else ", and keep")
        + " the source branch."
    )
  goal:
    - Merge the merge request "{{ patch.title }}". {{ manner }} {{ login }}
    - Get the merge request "{{ patch.title }}" into main. {{ manner }} {{ login }}
    - It is time to land the merge request "{{ patch.title }}" in {{ patch.project.slug }}. {{ manner }} {{ login }}
  infeasible: clash
  evidence: seen(".merge-box", request == patch)
  milestones:
    - &request {name: request, reached: 'visible("h1.request-title", request == patch)'}
  success: patch.state == "merged" and patch.squashed == one_commit and patch.source.deleted == tidy_up
  may_change: [patch.state, patch.squashed, patch.source.merged, patch.source.deleted, patch.fixes.is_open]
  expert:
    - {use: authenticate}
    - {use: merge, with: {landing: patch, tidied: tidy_up, as_one: one_commit}}

unblock_and_merge:
  tags: [change, long, merge_requests]
  difficulty: 5
  max_steps: 40
  draw:
    patch: *open_request
    me: *outsider
  target: patch
  setup: |
    login = arrive_as(me, patch.project, "Maintainer")
    clear_the_way(patch)
    patch.draft = chance(0.7)
    talks = [t for t in threads if t.request == patch]
    for item in talks:
        item.resolved = False
    _surplus = len(approvers(patch)) - patch.project.approvals_needed + 1
    for _who in approvers(patch)[:_surplus]:
        approvals.delete(approvals.get(request=patch, user=_who))
    lost = choice(j for j in jobs if j.request == patch)
    lost.failure = "The runner stopped responding"
    lost.flaky = True
    patch.pipeline = "failed"
  goal:
    - >-
      Merge "{{ patch.title }}", unsquashed, and delete its branch. You may mark it ready, resolve its threads,
      retry jobs and approve it as me, but leave the project's settings alone. {{ login }}
    - >-
      The merge request "{{ patch.title }}" is stuck. Clear whatever blocks it without changing project settings,
      approving as me if needed, then merge with no squash and delete the branch. {{ login }}
    - >-
      Everything in the merge request "{{ patch.title }}" has been agreed, and I approve. Deal with each thing that
      blocks it, not by changing settings, and merge it. Delete the branch and do not squash. {{ login }}
  milestones:
    - *request
    - {name: green, reached: patch.pipeline == "passed"}
    - {name: approved, reached: me in approvers(patch)}
  success: >-
    patch.state == "merged" and not patch.squashed and patch.source.deleted
    and [(a.request, a.user) for a in approvals.added] == [(patch, me)]
  may_change:
    - patch
    - patch.source.merged
    - patch.source.deleted
    - patch.fixes.is_open
    - lost.failure
    - approvals.added
    - "[t.resolved for t in talks]"
  expert:
    - {use: authenticate}
    - {click: button.toggle-draft, where: request == patch and patch.draft}
    - {click: button.toggle-thread, where: request == patch and not t.resolved}
    - {click: button.toggle-approval, where: request == patch and me not in given}
    - {click: button.retry-job, where: job == lost}
    - {use: open_job, when: lost.failure != "", with: {run: lost}}
    - {use: merge, with: {landing: patch, tidied: "True", as_one: "False"}}

prune_branches:
  tags: [change, bulk, dates, repository]
  difficulty: 3
  max_steps: 25
  draw:
    home: choice(projects)
    me: choice(outsiders(home))
    cutoff: today - randint(40, 90)
  target: (home, cutoff)
  setup: |
    login = arrive_as(me, home, "Developer")
    _merged = shuffled([b for b in branches if b.project == home and b.merged])
    batch = _merged[: randint(2, 4)]
    for _n, _branch in enumerate(_merged):
        _branch.deleted = _n >= 7
        _branch.updated = cutoff - randint(1, 50) if _branch in batch else cutoff + randint(1, 35)
    branches.insert(
        project=home, name="experiment-new-layout", author=choice(team(home, 3)), updated=cutoff - randint(1, 50)
    )
  goal:
    - In {{ home.slug }}, delete every merged branch that was last updated before {{ on(cutoff) }}. {{ login }}
    - >-
      Tidy up the branches of {{ home.slug }} by deleting those that are merged and have had no update since
      {{ on(cutoff) }}. {{ login }}
    - >-
      Remove the old merged branches from {{ home.slug }}, meaning all last updated before {{ cutoff }}. Keep the
      rest. {{ login }}
  milestones:
    - {name: branches, reached: 'visible("h1.branches-title", project == home)'}
  success: all(b.deleted for b in batch)
  may_change: ["[b.deleted for b in batch]"]
  expert:
    - {use: authenticate}
    - {click: button.delete-branch, where: b in batch}
    - {use: open_section, with: {place: home, area: "'Branches'"}}
