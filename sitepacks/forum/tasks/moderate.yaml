# In a draw with `outsider`, the member moderates another community, so the task cannot be done.

lock_post:
  tags: [change, moderation]
  difficulty: 2
  max_steps: 25
  draw:
    wanted: choice(posts)
    me: choice(users)
    locking: chance(0.7)
    outsider: chance(0.25)
  require: &free is_quiet(wanted) and is_bystander(me, wanted)
  target: wanted
  setup: |
    login = arrive(me)
    place = wanted.community
    appoint(me, place, outsider)
    wanted.locked = not locking
  goal:
    - "{{ 'Lock' if locking else 'Unlock' }} the post \"{{ wanted.title }}\". {{ login }}"
    - >-
      As a moderator, {{ "close" if locking else "reopen" }} the thread "{{ wanted.title }}" to comments and votes.
      {{ login }}
    - The post "{{ wanted.title }}" should be {{ "locked" if locking else "unlocked" }}. See to it. {{ login }}
  infeasible: outsider
  evidence: &standing_over_post >-
    seen("p.standing", community == place and user == me) or seen("h1.about", community == place)
    or (seen("h1.desk", user == me) and seen(wanted.title))
  milestones:
    - &found {name: found, reached: seen(wanted.title)}
    - &opened {name: opened, reached: 'visible("h1.post", post == wanted)'}
  success: wanted.locked == locking
  may_change: [wanted.locked]
  expert:
    - {use: log_in}
    - {click: button.lock, where: post == wanted}
    - {use: open_tools, with: {subject: wanted}}

change_flair:
  tags: [change, moderation]
  difficulty: 2
  max_steps: 25
  draw:
    wanted: choice(posts)
    me: choice(users)
    label: choice(f for f in flairs if f != wanted.flair)
    outsider: chance(0.25)
  require: *free
  target: wanted
  setup: &over_post |
    login = arrive(me)
    place = wanted.community
    appoint(me, place, outsider)
  goal:
    - Change the flair of "{{ wanted.title }}" to {{ label.name }}. {{ login }}
    - The post "{{ wanted.title }}" has the wrong flair. As a moderator, make it {{ label.name }}. {{ login }}
    - Use my moderator tools to flair "{{ wanted.title }}" as {{ label.name }}. {{ login }}
  infeasible: outsider
  evidence: *standing_over_post
  milestones: [*found, *opened]
  success: wanted.flair == label
  may_change: [wanted.flair]
  expert:
    - {use: log_in}
    - {form: form.reflair, where: post == wanted, values: {flair: str(label.id)}}
    - {use: open_tools, with: {subject: wanted}}

replace_pin:
  tags: [change, moderation]
  difficulty: 4
  max_steps: 35
  draw:
    wanted: choice(posts)
    me: choice(users)
    former: posts.get(community=wanted.community, pinned=True)
    outsider: chance(0.25)
  require: *free
  target: wanted
  setup: *over_post
  goal:
    - Pin "{{ wanted.title }}" in c/{{ place.slug }}, in place of whatever is pinned now. {{ login }}
    - Make "{{ wanted.title }}" the only pinned post of c/{{ place.slug }}. {{ login }}
    - In c/{{ place.slug }}, unpin the current pinned post and pin "{{ wanted.title }}" instead. {{ login }}
  infeasible: outsider
  evidence: &standing >-
    seen("p.standing", community == place and user == me) or seen("h1.about", community == place)
    or seen("h1.desk", user == me)
  milestones:
    - {name: community, reached: 'visible("p.standing", community == place)'}
    - {name: unpinned, reached: not former.pinned and former.gone == ""}
  success: wanted.pinned and not former.pinned
  may_change: [wanted.pinned, former.pinned]
  expert:
    - {use: log_in}
    - {click: button.pin, where: post == (former if former.pinned else wanted)}
    - {use: open_tools, when: not former.pinned, with: {subject: wanted}}
    - {click: .tools summary, where: post == former}
    - {click: a.title, where: p == former}
    - {use: open_community, with: {home: place}}

remove_comment:
  tags: [change, moderation, comments]
  difficulty: 2
  max_steps: 25
  draw:
    remark: choice(comments)
    wanted: remark.post
    me: choice(users)
    outsider: chance(0.25)
  require: *free
  target: wanted
  setup: *over_post
  goal:
    - As a moderator, remove the comment by {{ remark.author.name }} on "{{ wanted.title }}". {{ login }}
    - >-
      Take down the comment that {{ remark.author.name }} left under "{{ wanted.title }}". Reporting it is not
      enough. {{ login }}
    - >-
      In the thread "{{ wanted.title }}", use my moderator rights to remove the comment from
      {{ remark.author.name }}, and no other. {{ login }}
  infeasible: outsider
  evidence: *standing_over_post
  milestones: [*found, *opened]
  success: remark.gone != ""
  may_change: [remark.gone]
  expert:
    - {use: log_in}
    - {click: button.remove-comment, where: c == remark}
    - {use: open_comment, with: {hidden: remark}}

ban_member:
  tags: [change, moderation, form]
  difficulty: 2
  max_steps: 25
  draw:
    place: choice(communities)
    me: choice(users)
    culprit: choice(users)
    why: choice(reasons)
    length: choice([0, 0, 1, 3, 7, 10, 14, 30, 90])
    outsider: chance(0.25)
  require: me != culprit and is_regular(me, place) and is_regular(culprit, place)
  target: culprit
  setup: |
    login = arrive(me)
    appoint(me, place, outsider)
    term = "permanently" if length == 0 else "for one day" if length == 1 else f"for {length} days"
  goal:
    - Ban {{ culprit.name }} from c/{{ place.slug }} {{ term }}, with the reason "{{ why.name }}". {{ login }}
    - >-
      In c/{{ place.slug }}, {{ culprit.name }} is to be banned {{ term }}. Give "{{ why.name }}" as the reason.
      {{ login }}
    - Citing "{{ why.name }}", put {{ culprit.name }} on the ban list of c/{{ place.slug }} {{ term }}. {{ login }}
  infeasible: outsider
  evidence: *standing
  milestones:
    - &desk {name: desk, reached: at("moderation/desk.html")}
    - &bans {name: bans, reached: 'visible("h1.bans", community == place)'}
  success: len(bans.added) == 1 and bans.get(community=place, user=culprit, reason=why, days=length) is not None
  may_change: [bans.added]
  expert:
    - {use: log_in}
    - form: form.ban
      where: community == place
      values: {who: culprit.name, reason: str(why.id), days: 'str(length) if length else ""'}
    - {use: open_bans}

lift_short_bans:
  tags: [change, moderation]
  difficulty: 3
  max_steps: 25
  held_out: true
  draw:
    place: choice(communities)
    me: choice(users)
    limit: choice([5, 7, 10, 14, 21])
    outsider: chance(0.1)
  require: is_regular(me, place)
  target: (place, limit)
  setup: |
    login = arrive(me)
    appoint(me, place, outsider)
    listed = shuffled([b for b in bans if b.community == place])
    for ban in listed:
        ban.days = choice([0, 2, 3, 7, 14, 30, 60])
    listed[0].days = randint(2, limit)
    listed[1].days = 0
    lifted = [b for b in listed if 0 < b.days <= limit]
  goal:
    - Lift every ban in c/{{ place.slug }} whose length is {{ limit }} days or fewer. {{ login }}
    - >-
      Declare an amnesty in c/{{ place.slug }} by unbanning all who were banned for at most {{ limit }} days.
      {{ login }}
    - >-
      In c/{{ place.slug }}, keep the permanent bans and those longer than {{ limit }} days, and lift the rest.
      {{ login }}
  infeasible: outsider
  evidence: *standing
  milestones: [*desk, *bans]
  success: set(bans.removed) == set(lifted)
  may_change: [bans.removed]
  expert:
    - {use: log_in}
    - {click: button.lift, where: b in lifted}
    - {use: open_bans}

clear_queue:
  tags: [change, moderation, long]
  difficulty: 4
  max_steps: 40
  draw:
    place: choice(communities)
    me: choice(users)
    why: choice(reasons)
    outsider: chance(0.25)
  require: is_regular(me, place)
  target: (place, why)
  setup: |
    login = arrive(me)
    appoint(me, place, outsider)
    queue = shuffled(pending(place))
    upheld = queue[:randint(1, len(queue) - 2)]
    for report in queue:
        report.reason = why if report in upheld else choice(r for r in reasons if r != why)
  goal:
    - >-
      Clear the report queue of c/{{ place.slug }}: remove whatever was reported for "{{ why.name }}",
      and dismiss every other report. {{ login }}
    - >-
      Work through the reports in c/{{ place.slug }}. Where the reason is "{{ why.name }}", remove the
      post or comment. Dismiss the rest. {{ login }}
    - >-
      Leave no report open in c/{{ place.slug }}. Only the items reported as "{{ why.name }}" are to be
      removed; the other reports get dismissed. {{ login }}
  infeasible: outsider
  evidence: *standing
  milestones:
    - *desk
    - &queue {name: queue, reached: 'visible("h1.queue", community == place)'}
    - {name: removed, reached: all(is_gone(r) for r in upheld)}
  success: all(not r.is_open and is_gone(r) == (r in upheld) for r in queue)
  may_change:
    - "[r.is_open for r in queue]"
    - "[r.post.gone for r in upheld if r.comment is None]"
    - "[r.comment.gone for r in upheld if r.comment is not None]"
  expert:
    - {use: log_in}
    - {click: button.uphold, where: r in upheld}
    - {click: button.dismiss, where: r in queue}
    - {use: open_queue}

remove_and_ban:
  tags: [change, moderation, form]
  difficulty: 5
  max_steps: 40
  draw:
    case: choice(r for r in reports if r.comment is not None)
    place: case.community
    me: choice(users)
    culprit: choice(users)
    why: choice(reasons)
    length: choice([3, 5, 7, 14, 30])
    outsider: chance(0.25)
  require: >-
    me != culprit and is_bystander(me, case.post) and is_bystander(culprit, case.post)
    and len([r for r in pending(place) if r.reporter == case.reporter]) == 1
  target: case
  setup: |
    login = arrive(me)
    appoint(me, place, outsider)
    remark = case.comment
    remark.author = culprit
    case.reason = why
  goal:
    - >-
      {{ case.reporter.name }} reported a comment in c/{{ place.slug }}. Remove it, and ban its author
      there for {{ length }} days, for the same reason as the report gives. {{ login }}
    - >-
      In the c/{{ place.slug }} queue, act on the report from {{ case.reporter.name }}: remove the
      comment, then give whoever wrote it a ban of {{ length }} days with the report's reason. {{ login }}
    - >-
      Ban from c/{{ place.slug }}, for {{ length }} days, the writer of the comment that
      {{ case.reporter.name }} reported, using the reported reason. Remove the comment too. {{ login }}
  infeasible: outsider
  evidence: >-
    seen("h1.queue", community == place) or (outsider and (seen("p.standing", community == place and user == me)
    or seen("h1.about", community == place) or seen("h1.desk", user == me)))
  milestones:
    - *queue
    - {name: removed, reached: remark.gone != ""}
    - {name: banned, reached: "bans.get(community=place, user=culprit, reason=why, days=length) is not None"}
  success: >-
    remark.gone != "" and len(bans.added) == 1
    and bans.get(community=place, user=culprit, reason=why, days=length) is not None
  may_change: [remark.gone, case.is_open, bans.added]
  expert:
    - {use: log_in}
    - {click: button.uphold, where: r == case}
    - {use: open_queue, when: case.is_open}
    - {form: form.ban, where: community == place, values: {who: culprit.name, reason: str(why.id), days: str(length)}}
    - {use: open_bans}
