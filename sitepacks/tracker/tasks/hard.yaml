close_unanswered:
  tags: [hard, change, issues, bulk, rules, dates]
  difficulty: 5
  max_steps: 160
  draw: {me: choice(users), slug: choice(wordings("project")) + "-" + choice(wordings("purpose"))}
  setup: |
    login = arrive(me)
    home = plant_project(slug, me)
    _team = shuffled(developers(home))
    _wait = choice([10, 14, 21])
    _longer = _wait + 10
    _changed = chance(0.65)
    proposal = plant_proposal(
        home, f"On needs-info issues with no customer waiting, allow {_wait if _changed else _wait + 9} days.", _changed
    )
    rules = [
        plant_file(
            home,
            "CONTRIBUTING.md",
            [
                "# Issues that need information",
                "We close a needs-info issue once our last question to its author has gone more than "
                f"{_wait + 9 if _changed else _wait} days without their answer.",
                "A promise to answer is no answer. Only a project member's question counts.",
                f"Allow {_longer} days where a customer is waiting. Never close an issue that has an open merge "
                "request.",
            ],
        )
    ]
    _kinds = shuffled(
        ["silent", "promise", "bystander", "answered", "asked_again"]
        + sample(["customer", "customer_late", "request", "closed_request", "outsider", "edge", "reasked_old"], 4)
    )
    _strangers = sample(outsiders(home), 10)
    asked_on: list[issues] = []
    batch: list[issues] = []
    for _n in range(9):
        _kind = _kinds[_n]
        _item = plant_issue(home, "It goes wrong now and then.", 66 - _n)
        _item.author = _strangers[_n]
        _item.tags.add(label_in(home, "needs-info"))
        _age = {"edge": _wait, "customer_late": _longer + 2, "reasked_old": _wait + 15}.get(
            _kind, _wait + randint(4, 8)
        )
        plant_note(_item, _team[_n % 8], "Which version are you running?", _age)
        if _kind.startswith("customer"):
            _item.tags.add(label_in(home, "customer"))
        if _kind in ["answered", "asked_again", "reasked_old", "outsider", "promise"]:
            plant_note(
                _item,
                _item.author,
                "I will look that up and tell you." if _kind == "promise" else "The one from January, 1.8.",
                _age - 2,
            )
        if _kind in ["asked_again", "reasked_old", "outsider"]:
            plant_note(
                _item,
                _strangers[9] if _kind == "outsider" else _team[0],
                "Thanks. Can you attach the log?",
                5 if _kind == "asked_again" else _wait + 1,
            )
        if _kind == "bystander":
            plant_note(_item, _strangers[9], "I do not know about theirs, but mine is 1.8.", 3)
        if _kind.endswith("request"):
            _patch = plant_request(home, _team[1], 9)
            _patch.fixes = _item
            _patch.state = "open" if _kind == "request" else "closed"
        asked_on.append(_item)
        if _kind in ["silent", "promise", "bystander", "customer_late", "closed_request", "reasked_old"]:
            batch.append(_item)
  goal:
    - >-
      In {{ slug }}, close the needs-info issues that the project's own rules say should be closed by today, March 2.
      Add no comments. {{ login }}
    - >-
      It is March 2. Apply the policy of {{ slug }} to its issues labelled needs-info, and close those that it
      condemns, without commenting. {{ login }}
  milestones:
    - {name: rules, reached: "seen(rules[0].body)"}
    - {name: read, reached: all(seen(i.spent) for i in batch)}
  success: not any(i.is_open for i in batch)
  may_change: ["[i.is_open for i in batch]"]
  expert:
    - {use: authenticate}
    - {use: read_files, with: {to_read: rules}}
    - {use: read_issues, with: {to_read: "asked_on + [proposal]"}}
    - {use: close_all}

close_true_duplicates:
  tags: [hard, change, issues, bulk, reasoning]
  difficulty: 5
  max_steps: 160
  draw: {me: choice(users), slug: choice(wordings("project")) + "-" + choice(wordings("purpose"))}
  setup: |
    login = arrive(me)
    home = plant_project(slug, me)
    _team = shuffled(developers(home))
    _codes = sample(range(110, 980, 7), 5)
    _faults = shuffled([0, 0, 0, 1, 1, 1, 2, 2, 3, 4])
    _misread = sample(range(10), 2)
    reports: list[issues] = []
    for _n in range(10):
        _told = _codes[(_faults[_n] + randint(1, 2)) % 3] if _n in _misread else _codes[_faults[_n]]
        _item = plant_issue(home, f"When I try this, the run stops with error E{_told}.", 60 - 4 * _n)
        _item.tags.add(label_in(home, "bug"))
        plant_note(_item, _team[0], choice(wordings("comment")), 18)
        if _n in _misread:
            plant_note(
                _item, _item.author, f"I pasted that from the wrong terminal. Mine says E{_codes[_faults[_n]]}.", 12
            )
        reports.append(_item)
    _patch = plant_request(home, _team[1], 6)
    _patch.fixes = [i for i, f in zip(reports, _faults) if f == 0][randint(1, 2)]
    _dropped = plant_request(home, _team[2], 9)
    _dropped.fixes = [i for i, f in zip(reports, _faults) if f == 1][randint(1, 2)]
    _dropped.state = "closed"
    _alias = choice([1, 2])
    rules = [
        plant_file(
            home,
            "docs/errors.md",
            [
                "# Error codes",
                "Each code is a fault of its own, but for these.",
                f"E{_codes[3]} is what E{_codes[_alias]} was called before version 1.8.",
                f"E{_codes[4]} often follows E{_codes[0]}, and has another cause.",
            ],
        )
    ]
    _faults = [_alias if f == 3 else f for f in _faults]
    batch = [
        reports[n]
        for n in range(10)
        if reports[n] != (_patch.fixes if _faults[n] == 0 else reports[_faults.index(_faults[n])])
    ]
  goal:
    - >-
      The bug reports in {{ slug }} repeat each other, whatever their titles say. Leave one open for each underlying
      fault: the one with an open merge request, or else the oldest. Close the rest without comment. The repository
      explains the error codes. {{ login }}
    - >-
      Close the duplicate bugs in {{ slug }}, judging by the fault behind each as the repository's docs define it. Of
      each group, keep the issue that an open merge request is fixing, or failing that the first filed. Write no
      comments. {{ login }}
  milestones:
    - {name: rules, reached: "seen(rules[0].body)"}
    - {name: read, reached: all(seen(i.spent) for i in reports)}
  success: not any(i.is_open for i in batch)
  may_change: ["[i.is_open for i in batch]"]
  expert:
    - {use: authenticate}
    - {use: read_files, with: {to_read: rules}}
    - {use: read_issues, with: {to_read: reports}}
    - {use: close_all}

merge_what_policy_allows:
  tags: [hard, change, merge_requests, bulk, rules, verify]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users), slug: choice(wordings("project")) + "-" + choice(wordings("purpose"))}
  setup: |
    login = arrive(me)
    home = plant_project(slug, me)
    _team = shuffled(developers(home))
    _most = randint(20, 40) * 10
    _changed = chance(0.65)
    proposal = plant_proposal(
        home, f"Ask for a second approval only above {_most if _changed else 90} lines.", _changed
    )
    rules = [
        plant_file(
            home,
            "CONTRIBUTING.md",
            [
                "# Merging",
                "Keelson does not enforce these rules, so the Maintainer who merges must.",
                "Each changed file needs the approval of its owner in CODEOWNERS, unless the owner wrote the change.",
                f"A change of more than {90 if _changed else _most} lines, added and removed together, needs "
                "two approvals. Files under tests/ do not count towards that.",
                "Honour any request by an approver to wait.",
            ],
        ),
        plant_file(
            home,
            "CODEOWNERS",
            [
                "# The last line that matches a file decides.",
                f"* @{_team[0].username}",
                f"src/api/ @{_team[1].username}",
                f"src/api/auth/ @{_team[2].username}",
                f"*.sql @{_team[3].username}",
                f"tests/ @{_team[0].username}",
            ],
        ),
    ]
    _kinds = shuffled(["own", "tests", "nested"] + sample(["sql", "large", "wait", "waited", "plain", "second"], 4))
    patches: list[requests] = []
    batch: list[requests] = []
    diffs: list[edits] = []
    for _kind in _kinds:
        _patch = plant_request(home, _team[2 if _kind == "own" else randint(5, 7)], randint(5, 12))
        approvals.insert(request=_patch, user=_team[0 if _kind in ["tests", "large", "second"] else 1])
        _paths = {
            "own": ["src/api/routes.go", "src/api/auth/keys.go"],
            "nested": ["src/api/routes.go", "src/api/auth/keys.go"],
            "sql": ["src/api/users.go", "src/api/users.sql"],
            "tests": ["src/core/plan.go", "tests/plan.go"],
            "large": ["src/core/plan.go", "src/core/tests.go"],
            "second": ["src/core/plan.go", "src/api/plan.go"],
        }.get(_kind, ["src/api/routes.go", "src/api/author.go"])
        for _path in shuffled(_paths):
            _size = _most // 2 + randint(2, 9) if _kind in ["tests", "large"] else randint(20, 80)
            diffs.append(edits.insert(request=_patch, path=_path, insertions=_size - 15, deletions=15))
        plant_thread(_patch, _team[4], "A small point of style, now fixed.", 4)
        if _kind.startswith("wait"):
            plant_thread(
                _patch,
                _team[1],
                f"Fine by me, but keep it out of main until {on(today + (3 if _kind == 'wait' else -2))}.",
                4,
            )
        patches.append(_patch)
        if _kind in ["own", "tests", "waited", "plain"]:
            batch.append(_patch)
  goal:
    - >-
      It is March 2. Merge every open merge request in {{ slug }} that the project's rules allow as it stands, and no
      other. Approve nothing, do not squash, and let the source branches be deleted. {{ login }}
    - >-
      Today is March 2. Without adding approvals, merge those open requests of {{ slug }} that meet its contribution
      rules. Keep the default merge options. {{ login }}
  milestones:
    - {name: rules, reached: all(seen(f.body) for f in rules)}
    - {name: first, reached: any(r.state == "merged" for r in batch)}
  success: all(r.state == "merged" and r.source.deleted and not r.squashed for r in batch)
  may_change: ["[r.state for r in batch]", "[r.source.merged for r in batch]", "[r.source.deleted for r in batch]"]
  expert:
    - {use: authenticate}
    - {use: read_files, with: {to_read: rules}}
    - {use: read_issues, with: {to_read: "[proposal]"}}
    - click: a.request-tab
      where: word == "changes" and any(e.request == request and not seen(e.path) for e in diffs) and seen(request.body)
    - {use: read_requests, with: {to_read: patches}}
    - use: open_request
      when: not all(seen(e.path) for e in diffs)
      with: {change: next(e for e in diffs if not seen(e.path)).request, pane: '"changes"'}
    - {use: merge, with: {landing: next(r for r in batch if r.state == "open"), tidied: "True", as_one: "False"}}

hand_over_by_area:
  tags: [hard, change, issues, people, bulk, rules]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users), slug: choice(wordings("project")) + "-" + choice(wordings("purpose"))}
  setup: |
    login = arrive(me)
    home = plant_project(slug, me)
    _team = shuffled(developers(home))
    leaver = _team[7]
    _areas = shuffled(["billing", "search", "storage"])
    rules = [
        plant_file(
            home,
            "OWNERS.md",
            [
                "# Who takes what",
                "An issue goes to the first person on its area's line who is not away on the day that it is "
                "due. Profiles tell of absences.",
                "But anyone who has offered to take an issue, and not taken that back, gets it.",
            ]
            + [f"{_areas[n]}: {_team[2 * n].name}, {_team[2 * n + 1].name}" for n in range(3)],
        )
    ]
    _back = today + randint(12, 18)
    _team[0].status = f"Away now, and back at work on {on(_back)}"
    _team[2].status = f"Away from {on(_back)} until the summer"
    _team[4].status = "Heads down on the release"
    _team[4].busy = True
    owners = [_team[0], _team[2], _team[4]]
    _kinds = shuffled(["moved", "offer", "withdrawn", "plain", "plain", choice(["asked", "moved"])])
    batch: list[issues] = []
    takers: list[users] = []
    for _n in range(6):
        _kind = _kinds[_n]
        _area = [0, 1, 0, 1, 2, randint(0, 2)][_n]
        if chance(0.5):
            plant_issue(home, f"Area: {choice(_areas)}", 40 - _n).assignee = choice(_team[:7])
        _item = plant_issue(home, f"Area: {_areas[(_area + 1) % 3 if _kind == 'moved' else _area]}", 40 - _n)
        _item.assignee = leaver
        _item.due = _back + randint(-3, 2)
        if _kind == "moved":
            plant_note(_item, leaver, f"I have traced this, and it belongs to {_areas[_area]} after all.", 9)
        if _kind in ["offer", "withdrawn"]:
            plant_note(_item, _team[6], "I can pick this up when you go.", 9)
        if _kind == "asked":
            plant_note(_item, _team[5], f"Perhaps {_team[6].name} would like this one?", 9)
        if _kind == "withdrawn":
            plant_note(_item, _team[6], "I spoke too soon. My plate is full.", 6)
        plant_note(_item, _team[3], choice(wordings("comment")[:1] + ["Thanks for the update."]), 4)
        _away = (_area == 0 and _item.due < _back) or (_area == 1 and _item.due >= _back)
        batch.append(_item)
        takers.append(_team[6 if _kind == "offer" else 2 * _area + (1 if _away else 0)])
  goal:
    - >-
      {{ leaver.name }} is leaving {{ slug }}. Reassign each of their open issues there as the project's OWNERS.md
      says. {{ login }}
    - >-
      Hand over every open issue that {{ leaver.name }} holds in {{ slug }}, following the rules in OWNERS.md.
      {{ login }}
  milestones:
    - {name: rules, reached: "seen(rules[0].body)"}
    - {name: first, reached: "any(i.assignee == u for i, u in zip(batch, takers))"}
  success: all(i.assignee == u for i, u in zip(batch, takers))
  may_change: ["[i.assignee for i in batch]"]
  expert:
    - {use: authenticate}
    - {use: read_files, with: {to_read: rules}}
    - {use: read_profiles, with: {to_read: owners, into: home}}
    - {use: read_issues, with: {to_read: batch}}
    - use: assign_issue
      with:
        ticket: next(i for i, u in zip(batch, takers) if i.assignee != u)
        taker: next(u for i, u in zip(batch, takers) if i.assignee != u)

hours_to_invoice:
  tags: [hard, lookup, issues, sum, rules]
  difficulty: 5
  max_steps: 160
  draw:
    me: choice(users)
    slug: choice(wordings("project")) + "-" + choice(wordings("purpose"))
    client: choice(["Harbrook", "Ostler", "Penhale", "Quarrie"])
  setup: |
    login = arrive(me)
    home = plant_project(slug, me)
    _team = shuffled(developers(home))
    _day = choice([6, 7, 8])
    _cap = randint(14, 18)
    _changed = chance(0.65)
    proposal = plant_proposal(
        home,
        f"Bill at most {_cap if _changed else _cap - 4} hours for one issue, on all work not yet invoiced.",
        _changed,
    )
    rules = [
        plant_file(
            home,
            "docs/billing.md",
            [
                "# Billing",
                "We bill a customer for the time spent on each of their finished issues, as its comments correct it.",
                "Bugs are free, unless the customer caused them. One issue is billed for "
                f"{_cap - 4 if _changed else _cap} hours at most.",
                f"A working day is {_day} hours.",
            ],
        )
    ]
    _kinds = shuffled(
        ["plain", "days", "shifted", "their_bug"] + sample(["bug", "open", "other", "long", "unlogged", "dropped"], 5)
    )
    worked = [
        plant_issue(home, f"Asked for by {client} {'Freight' if k == 'other' else 'Foods'}.", randint(30, 60))
        for k in _kinds
    ]
    _plain = worked[_kinds.index("plain")]
    billed: list[issues] = []
    _hours: list[int] = []
    _shift = randint(2, 4)
    for _item, _kind in zip(worked, _kinds):
        _item.tags.add(label_in(home, "customer"))
        _item.tags.add(label_in(home, "bug" if _kind.endswith("bug") else "feature"))
        _item.is_open = _kind == "open"
        _item.spent = {"days": 2, "long": _cap + randint(3, 9), "plain": _cap - randint(1, 6)}.get(
            _kind, randint(5, 11)
        )
        _words = {
            "days": "I logged that as days, by mistake.",
            "shifted": f"{_shift} of the hours here were really spent on {_plain.key}.",
            "their_bug": "It came from an edit that they made to their own settings.",
            "bug": "They suspected their own settings, but the slip was ours.",
            "unlogged": "I also spent a day on this that I never logged.",
            "dropped": "Closing this unfinished, as they no longer want it.",
        }.get(_kind, "Thanks, all.")
        plant_note(_item, _team[0], _words, 12)
        if _kind not in ["bug", "open", "other", "dropped"]:
            billed.append(_item)
            _hours.append(
                min(
                    _cap,
                    _item.spent
                    + {"days": 2 * _day - 2, "shifted": -_shift, "plain": _shift, "unlogged": _day}.get(_kind, 0),
                )
            )
    plant_issue(home, f"Asked for by {client} Foods.", 5).tags.add(label_in(home, "customer"))
    total = sum(_hours)
  goal:
    - >-
      By the billing rules of {{ slug }}, how many hours can we bill {{ client }} Foods for that project's issues?
      {{ login }}
    - >-
      Work out the billable hours for the customer {{ client }} Foods in {{ slug }}. The project has rules for this.
      {{ login }}
  evidence: seen(rules[0].body) and all(seen(i.spent) for i in billed)
  answer: total
  unit: hours
  milestones:
    - {name: rules, reached: "seen(rules[0].body)"}
    - {name: first, reached: any(seen(i.spent) for i in billed)}
  expert:
    - {use: authenticate}
    - {use: read_files, with: {to_read: rules}}
    - {use: read_issues, with: {to_read: "[proposal]"}}
    - {use: read_issues, with: {to_read: billed}}

earliest_finish:
  tags: [hard, lookup, issues, dates, reasoning, multi_hop]
  difficulty: 5
  max_steps: 160
  held_out: true
  draw: {me: choice(users), slug: choice(wordings("project")) + "-" + choice(wordings("purpose"))}
  setup: |
    login = arrive(me)
    home = plant_project(slug, me)
    _team = shuffled(developers(home))
    _order = shuffled(range(9))
    _made = [plant_issue(home, "Part of the launch.", 50 - n) for n in range(9)]
    work = [_made[n] for n in _order]
    wanted = work[0]
    _parents = [0, 0, 1, 2, 0, 4, 1, 6, 4]
    _days = [randint(1, 6) for n in range(9)]
    _done = choice([3, 5, 7])
    _freed = choice([4, 6])
    _revised = sample([n for n in range(9) if n != _done], 3)
    for _n in range(9):
        work[_n].weight = _days[_n]
        if _n in [1, 2, 3, 5, 7]:
            work[_parents[_n]].blocker = work[_n]
        elif _n > 0:
            plant_note(
                work[_parents[_n]], choice(_team), f"This cannot start before {work[_n].key} is done, either.", 14
            )
    plant_note(
        work[_parents[_freed]],
        choice(_team),
        f"Good news: we found a way round {work[_freed].key}, and need not wait for it.",
        8,
    )
    for _n, _change in zip(_revised, [2, 3, 0]):
        plant_note(
            work[_n],
            choice(_team),
            f"This needs {_change} days more than its weight says."
            if _change
            else "This will take twice what its weight says.",
            6,
        )
        _days[_n] += _change if _change else _days[_n]
    work[_done].is_open = False
    _days[_done] = 0
    for _n in reversed(list(range(9))):
        _days[_n] += max([0] + [_days[k] for k in range(_n + 1, 9) if _parents[k] == _n and k != _freed])
    _holiday = today + choice([2, 3, 4, 7])
    _short = chance(0.65)
    proposal = plant_proposal(home, "From March on, let us stop working on Fridays.", _short)
    rules = [
        plant_file(
            home,
            "PLANNING.md",
            [
                "# Planning",
                "An issue's weight is its working days, unless a comment revises it. It starts on the working "
                "day after all that it waits for is done. Any number can run at once.",
                f"We work Monday to Friday, except on {on(_holiday)}.",
            ],
        )
    ]
    finish = [today + n for n in range(120) if (today + n).weekday() < (4 if _short else 5) and today + n != _holiday][
        _days[0] - 1
    ]
    needed = [work[n] for n in range(9) if n not in [_freed, _done] and _parents[n] != _freed]
  goal:
    - >-
      If work starts this morning, Monday March 2, 2026, on what date at the earliest is the last day's work on
      {{ wanted.key }} done? Use the planning rules of {{ slug }}. {{ login }}
    - >-
      Starting on Monday, March 2, 2026, and going by how {{ slug }} plans its work, what is the earliest date on
      which {{ wanted.key }} can be finished? {{ login }}
  evidence: seen(rules[0].body) and all(seen(i.spent) for i in needed)
  answer: finish
  milestones:
    - {name: rules, reached: "seen(rules[0].body)"}
    - {name: issue, reached: seen(wanted.spent)}
  expert:
    - {use: authenticate}
    - {use: read_files, with: {to_read: rules}}
    - {use: read_issues, with: {to_read: "[proposal]"}}
    - {use: read_issues, with: {to_read: needed}}

access_review:
  tags: [hard, change, members, bulk, rules, paging]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users), slug: choice(wordings("project")) + "-" + choice(wordings("purpose"))}
  setup: |
    login = arrive(me)
    home = plant_project(slug, me)
    _team = shuffled(developers(home))
    _days = choice([45, 60])
    _changed = chance(0.65)
    proposal = plant_proposal(
        home, f"Let the access review look back {_days if _changed else _days + 25} days.", _changed
    )
    rules = [
        plant_file(
            home,
            "ACCESS.md",
            [
                "# Access review",
                "A Developer who has neither written nor co-written a commit on main in the last "
                f"{_days + 25 if _changed else _days} days becomes a Reporter. If their profile says that they "
                "are a contractor, they are removed instead.",
                "A commit that was reverted does not count, and nor does the revert. Anyone whose status says "
                "that they are on leave is left alone.",
            ],
        )
    ]
    _kinds = ["busy", "idle", "co", "reverted", "contractor"] + sample(["leave", "back", "once", "idle", "working"], 3)
    _log = [(randint(1, 90), 0, some_title(n)) for n in range(30)]
    for _n in range(1, 8):
        _kind = _kinds[_n]
        _who = _team[_n]
        _who.job = "Contractor" if _kind in ["contractor", "working"] else _who.job
        _who.status = {"leave": "On parental leave", "back": "Back from leave since December"}.get(_kind, "")
        _log.append((_days + randint(2, 20), _n, some_title(_n)))
        if _kind in ["once", "working"]:
            _log.append((_days - randint(2, 6), _n, some_title(_n)))
        if _kind == "co":
            _log.append((randint(20, _days - 2), 0, f"Tidy the start-up code (co-written with {_who.name})"))
        if _kind == "reverted":
            _log.extend(
                [
                    (randint(22, _days - 2), _n, "Raise the pool size"),
                    (randint(5, 20), 0, "Revert: Raise the pool size"),
                ]
            )
    history = [plant_commit(home, _team[entry[1]], entry[2], entry[0]) for entry in reversed(sorted(_log))]
    staff = _team[1:]
    leaver = _team[4]
    demoted = [members.get(project=home, user=u) for u, k in zip(_team, _kinds) if k in ["idle", "reverted", "back"]]
    seat = members.get(project=home, user=leaver)
  goal:
    - Today is March 2, 2026. Carry out the access review of {{ slug }} by the project's rules. {{ login }}
    - >-
      Review who has the Developer role in {{ slug }} as of March 2, 2026, and make the changes that the project's
      rules call for. {{ login }}
  milestones:
    - {name: rules, reached: "seen(rules[0].body)"}
    - {name: first, reached: any(m.role.id == 2 for m in demoted)}
  success: members.removed == [seat] and all(m.role.id == 2 for m in demoted)
  may_change: [members.removed, "[m.role for m in demoted]"]
  expert:
    - {use: authenticate}
    - {use: read_files, with: {to_read: rules}}
    - {use: read_issues, with: {to_read: "[proposal]"}}
    - {use: next_page, when: 'at("code/commits.html") and not seen(history[0].sha)'}
    - {use: open_section, when: "not seen(history[0].sha)", with: {place: home, area: '"Commits"'}}
    - {use: read_profiles, with: {to_read: staff, into: home}}
    - {select: select.member-role, where: m in demoted, value: '"Reporter"'}
    - {use: remove_member, with: {into: home}}

prune_spent_branches:
  tags: [hard, change, repository, merge_requests, bulk, verify]
  difficulty: 5
  max_steps: 160
  draw: {me: choice(users), slug: choice(wordings("project")) + "-" + choice(wordings("purpose"))}
  setup: |
    login = arrive(me)
    home = plant_project(slug, me)
    _team = shuffled(developers(home))
    _kinds = shuffled(
        ["merged", "squashed", "pushed", "reverted"]
        + sample(["closed", "superseded", "deployed", "merged", "was_deployed"], 4)
    )
    patches = [plant_request(home, choice(_team), randint(30, 50)) for k in _kinds]
    _first = patches[_kinds.index("merged")]
    _pins = ["# Each line that is not a comment deploys a branch.", "production = main"]
    batch: list[branches] = []
    _log: list[tuple[int, text]] = []
    for _patch, _kind in zip(patches, _kinds):
        _age = randint(14, 25)
        _patch.state = "closed" if _kind in ["closed", "superseded"] else "merged"
        _patch.squashed = _kind == "squashed"
        _patch.source.merged = _patch.state == "merged" and not _patch.squashed
        _patch.source.updated = today - _age + (3 if _kind == "pushed" else -randint(1, 4))
        plant_thread(
            _patch,
            _team[0],
            {
                "closed": "Closing for now. We will come back to this.",
                "superseded": f"Closing, as all of this went into main with !{_first.id}.",
            }.get(_kind, "Merged just now."),
            _age,
        )
        if _patch.state == "merged":
            _log.append((_age, _patch.title))
        if _kind == "reverted":
            _log.append((_age - 2, "Revert: " + _patch.title))
            plant_thread(
                _patch, _team[1], "This broke the nightly run, so I have taken it out of main again.", _age - 2
            )
        if _kind.endswith("deployed"):
            _pins.append(("demo = " if _kind == "deployed" else "# preview = ") + _patch.source.name)
        if _kind in ["merged", "squashed", "superseded", "was_deployed"]:
            batch.append(_patch.source)
    for _entry in reversed(sorted(_log)):
        plant_commit(home, _team[0], _entry[1], _entry[0])
    rules = [
        plant_file(home, "deploy.conf", _pins),
        plant_file(
            home,
            "CONTRIBUTING.md",
            [
                "# Branches",
                "The list of branches says Merged once any of a branch has gone in, and never after a squash. "
                "The merge requests tell the whole story.",
            ],
        ),
    ]
  goal:
    - >-
      In {{ slug }}, delete every branch whose work is all in main today and which nothing deploys. Lose no work.
      {{ login }}
    - >-
      Tidy the branches of {{ slug }}: remove exactly those that hold nothing that main lacks and that are not being
      deployed. {{ login }}
  milestones:
    - {name: rules, reached: all(seen(f.body) for f in rules)}
    - {name: first, reached: any(b.deleted for b in batch)}
  success: all(b.deleted for b in batch)
  may_change: ["[b.deleted for b in batch]"]
  expert:
    - {use: authenticate}
    - {use: read_files, with: {to_read: rules}}
    - {use: read_requests, with: {to_read: patches}}
    - {click: button.delete-branch, where: b in batch}
    - {use: open_section, with: {place: home, area: '"Branches"'}}

revoke_idle_tokens:
  tags: [hard, change, account, ask_user, repository, verify]
  difficulty: 5
  max_steps: 120
  draw: {me: choice(users), slug: choice(wordings("project")) + "-" + choice(wordings("purpose"))}
  setup: |
    login = arrive(me)
    home = plant_project(slug, me)
    _team = shuffled(developers(home))
    _names = shuffled(
        [
            "nightly-backup",
            "release-bot",
            "metrics-export",
            "chat-bridge",
            "mirror-sync",
            "nightly-backup-2",
            "docs-publisher",
        ]
    )
    _laptops = shuffled(["laptop-grey", "laptop-blue"])
    kept_laptop = _laptops[0]
    _made = [
        tokens.insert(
            user=me, name=name, scopes=set(["api"]), expires=today + randint(40, 300), used=today - randint(20, 95)
        )
        for name in shuffled(_names + _laptops)
    ]
    _swap = chance(0.5)
    rules = [
        plant_file(
            home,
            "ci/jobs.conf",
            [
                "# A job uses the token that it names, or else the default. Only this file and those that it "
                "includes are read.",
                f"default_token = {_names[0]}",
                f"job build: token = {_names[1]}",
                f"# job lint: token = {_names[2]}",
                f"job audit: token = {_names[3]}, enabled = false",
                "job package:",
                f"include ci/{'extra' if _swap else 'site'}.conf",
            ],
        ),
        plant_file(
            home,
            "ci/extra.conf",
            [
                "# A line here replaces the same job's line in jobs.conf.",
                f"job build: token = {_names[4]}",
                f"job yearly: token = {_names[5]}",
            ],
        ),
        plant_file(
            home,
            "ci/site.conf",
            [
                "# A line here replaces the same job's line in jobs.conf.",
                f"job audit: token = {_names[3]}, enabled = true",
                f"job package: token = {_names[6]}",
            ],
        ),
    ]
    _live = [_names[n] for n in ([0, 4, 5] if _swap else [1, 3, 6])] + [kept_laptop]
    batch = [t for t in _made if t.name not in _live]
  user: {says: "I still have the machine that uses {{ kept_laptop }}. The other one is sold."}
  goal:
    - >-
      Revoke all my access tokens except that of the laptop that I still own and those that a running CI job of
      {{ slug }} needs. Ask me what you cannot find out. {{ login }}
    - >-
      Keep only the access tokens that my present laptop and the active jobs in {{ slug }} use, and revoke my others.
      Check with me rather than guess. {{ login }}
  milestones:
    - {name: rules, reached: "seen(rules[0].body)"}
    - {name: first, reached: any(t.revoked for t in batch)}
  success: asked() and all(t.revoked for t in batch)
  may_change: ["[t.revoked for t in batch]"]
  expert:
    - {use: authenticate}
    - {use: read_files, with: {to_read: rules}}
    - {ask: "There are two laptop tokens. Which machine do you still have?", when: visible("table.token-list")}
    - {click: button.revoke-token, where: t in batch}
    - {use: open_tokens}

longest_wait_in_production:
  tags: [hard, lookup, repository, arithmetic, rules]
  difficulty: 5
  max_steps: 100
  draw:
    me: choice(users)
    slug: choice(wordings("project")) + "-" + choice(wordings("purpose"))
    region: choice(["east", "west"])
  setup: |
    login = arrive(me)
    home = plant_project(slug, me)
    _team = shuffled(developers(home))
    _timeouts = sample(range(4, 40), 5)
    _retries = sample(range(2, 7), 4)
    _pause = randint(2, 5)
    _limit = randint(9, 20)
    _expired = chance(0.5)
    _pinned = chance(0.5)
    _other = "west" if region == "east" else "east"
    rules = [
        plant_file(
            home,
            "docs/config.md",
            [
                "# Configuration",
                "A region reads base.conf, its own file and hotfix.conf, in that order. A later value wins, "
                "unless the earlier line ends in !final. Within a file, a [mail] value beats an [all] value "
                "for the mail sender. A line with until lapses after that day.",
                "A call is tried once and then retried. Each try may run for the whole timeout. The pause "
                "before the first retry doubles before each later one, up to max_pause.",
            ],
        ),
        plant_file(
            home,
            "config/base.conf",
            [
                "[all]",
                f"timeout = {_timeouts[0]}s",
                f"retries = {_retries[0]}" + (" !final" if _pinned else ""),
                f"pause = {_pause * 1000}ms",
                "max_pause = 1m",
            ],
        ),
        plant_file(
            home,
            f"config/{region}.conf",
            [
                "[mail]",
                f"timeout = {_timeouts[1]}s",
                "[all]",
                f"timeout = {_timeouts[2]}s",
                f"retries = {_retries[1]}",
                f"# pause = {_pause + 2}s",
                "[mailbox]",
                f"retries = {_retries[2]}",
            ],
        ),
        plant_file(
            home,
            "config/hotfix.conf",
            [
                "[all]",
                f"max_pause = {_limit}s until {today + 30}",
                "[mail]",
                f"timeout = {_timeouts[3]}s until {today + (-2 if _expired else 0)}",
            ],
        ),
    ]
    plant_file(home, f"config/{_other}.conf", ["[all]", f"timeout = {_timeouts[4]}s", f"retries = {_retries[3]}"])
    _count = _retries[0 if _pinned else 1]
    wait = _timeouts[1 if _expired else 3] * (_count + 1) + sum(min(_pause * 2**n, _limit) for n in range(_count))
  goal:
    - >-
      In the {{ region }} region of {{ slug }}, on March 2, 2026, how many seconds at most can one call by the mail
      sender take before it finally gives up? {{ login }}
    - >-
      With the configuration that {{ slug }} runs in the {{ region }} on March 2, 2026, what is the worst-case time in
      seconds for the mail sender to exhaust all its tries of a call? {{ login }}
  evidence: all(seen(f.body) for f in rules)
  answer: wait
  unit: seconds
  milestones:
    - {name: rules, reached: "seen(rules[0].body)"}
  expert:
    - {use: authenticate}
    - {use: read_files, with: {to_read: rules}}
