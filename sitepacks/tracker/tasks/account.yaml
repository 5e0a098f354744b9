set_status:
  tags: [change, account, settings]
  difficulty: 1
  max_steps: 15
  draw:
    me: choice(users)
    wording: choice(wordings("status"))
    alerts: choice(["Watch", "On mention", "Disabled"])
  setup: login = arrive(me)
  goal:
    - Set my status message to "{{ wording }}", and my notification level to {{ alerts }}. {{ login }}
    - In my preferences, choose the notification level {{ alerts }} and the status "{{ wording }}". {{ login }}
    - My status should read "{{ wording }}". Switch my notifications to {{ alerts }} too. {{ login }}
  milestones:
    - {name: form, reached: at("account/settings.html")}
  success: gives_text(me.status, wording) and me.notify == alerts
  may_change: [me.status, me.notify]
  expert:
    - {use: authenticate}
    - {form: form.preferences, values: {status: wording, busy: me.busy, job: me.job, office: me.office, notify: alerts}}
    - {click: a.nav-settings}
    - {use: go_home}

rotate_token:
  tags: [change, account, form]
  difficulty: 4
  max_steps: 25
  draw:
    me: choice(users)
    names: sample(wordings("token"), 4)
    last_day: today + randint(30, 300)
  target: (me, names[0])
  setup: |
    login = arrive(me)
    for _name in sorted(names):
        _scopes = sample(["api", "read_api", "read_user", "read_repository", "write_repository"], randint(1, 3))
        tokens.insert(
            user=me, name=_name, scopes=set(_scopes), expires=today + randint(2, 200), used=today - randint(0, 60)
        )
    leaked = tokens.get(name=names[0])
    fresh = leaked.name + "-2"
  goal:
    - >-
      My access token {{ leaked.name }} has leaked. Revoke it, and create "{{ fresh }}" with the same scopes,
      expiring on {{ last_day }}. {{ login }}
    - >-
      Replace my token {{ leaked.name }} with one named "{{ fresh }}" that has identical scopes and expires on
      {{ on(last_day) }}. The old one must be revoked. {{ login }}
    - >-
      Make an access token "{{ fresh }}" that expires on {{ on(last_day) }} and copies the scopes of
      {{ leaked.name }}, then revoke {{ leaked.name }}. {{ login }}
  evidence: seen(leaked.name)
  milestones:
    - {name: listed, reached: seen(leaked.name)}
    - {name: revoked, reached: leaked.revoked}
  success: >-
    leaked.revoked and
    [(t.user, gives_text(t.name, fresh), t.scopes, t.expires, t.revoked) for t in tokens.added] ==
    [(me, True, leaked.scopes, last_day, False)]
  may_change: [tokens.added, leaked.revoked]
  expert:
    - {use: authenticate}
    - form: form.new-token
      when: len(tokens.added) == 0
      values: {name: fresh, expires: last_day, scopes: list(leaked.scopes)}
    - {click: button.revoke-token, where: t == leaked}
    - {use: open_tokens}

clear_finished_todos:
  tags: [change, bulk, account]
  difficulty: 2
  max_steps: 20
  draw:
    me: choice(users)
    finished: sample([i for i in issues if i.is_open == False], randint(2, 4))
  target: finished[0]
  setup: |
    login = arrive(me)
    for _issue in shuffled(finished + sample([i for i in issues if i.is_open == True], 4)):
        todos.insert(user=me, issue=_issue, sender=choice(u for u in team(_issue.project, 3) if u != me))
    batch = [t for t in todos if not t.issue.is_open]
  goal:
    - On my to-do list, mark as done every item whose issue is closed. {{ login }}
    - Some of my to-dos are about issues that have since been closed. Mark those done, and leave the others. {{ login }}
    - Tick off my to-do items for closed issues only. {{ login }}
  milestones:
    - {name: list, reached: at("account/todos.html")}
  success: all(t.done for t in batch)
  may_change: ["[t.done for t in batch]"]
  expert:
    - {use: authenticate}
    - {click: button.toggle-todo, where: t in batch and not t.done}
    - {click: a.nav-todos}
    - {use: go_home}
