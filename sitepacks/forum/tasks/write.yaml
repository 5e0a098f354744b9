write_post:
  tags: [change, posts, form]
  difficulty: 2
  max_steps: 25
  draw:
    place: choice(communities)
    headline: choice(d for d in drafts if d.kind == "title").words + " " + choice(place.subjects)
    wording: &comment choice(d for d in drafts if d.kind == "comment").words
    label: choice(flairs)
    me: choice(users)
    closed: chance(0.25)
  require: is_regular(me, place)
  target: headline
  setup: |
    login = arrive(me)
    place.restricted = closed
  goal:
    - >-
      Post "{{ headline }}" in c/{{ place.slug }} with the flair {{ label.name }} and the text "{{ wording }}"
      {{ login }}
    - >-
      Start a thread in c/{{ place.slug }}. Title: "{{ headline }}". Flair: {{ label.name }}.
      Text: "{{ wording }}" {{ login }}
    - >-
      Publish a post flaired {{ label.name }} to c/{{ place.slug }}, titled "{{ headline }}" and saying
      "{{ wording }}" {{ login }}
  infeasible: closed
  # On the form, a community that the member may not post in is a disabled option that says why.
  evidence: seen("form.new-post") or seen("p.standing", community == place)
  milestones:
    - &form {name: form, reached: at("post/submit.html")}
  success: >-
    len(posts.added) == 1 and all(
    p.author == me and p.community == place and p.flair == label and gives_text(p.title, headline)
    and gives_message(p.body, wording) and p.link == "" and p.score == 0 and p.gone == "" for p in posts.added)
  may_change: [posts.added]
  expert:
    - {use: log_in}
    - form: form.new-post
      values: {where: str(place.id), headline: headline, words: wording, link: "''", flair: str(label.id)}
    - {use: open_submit}

share_link_from_message:
  tags: [change, posts, messages, form]
  difficulty: 4
  max_steps: 35
  held_out: true
  draw:
    place: choice(communities)
    headline: '"An album of " + choice(place.subjects)'
    me: choice(users)
    friend: choice(users)
  require: is_regular(me, place) and friend != me
  target: (headline, me)
  setup: |
    login = arrive(me)
    address = f"https://snaps.example/a/{randint(10000, 99999)}"
    note = plant_message(
        friend, me, "The album is up", today - randint(0, 20),
        f"It is at {address} and you are welcome to share it.")
  goal:
    - >-
      {{ friend.name }} messaged me a link to an album. Post it in c/{{ place.slug }} as a Showcase
      titled "{{ headline }}", with the address in the link field and no text. {{ login }}
    - >-
      Make a Showcase post called "{{ headline }}" in c/{{ place.slug }}. It has no text, and its link
      is the album address that {{ friend.name }} sent to my inbox. {{ login }}
    - >-
      Take the album link from the message by {{ friend.name }}, and share it as a link post without
      text in c/{{ place.slug }}: title "{{ headline }}", flair Showcase. {{ login }}
  evidence: seen(note.body)
  milestones:
    - {name: read, reached: seen(note.body)}
    - *form
  success: >-
    len(posts.added) == 1 and all(
    p.author == me and p.community == place and p.flair.name == "Showcase" and gives_text(p.title, headline)
    and p.body == "" and p.link == address and p.score == 0 and p.gone == "" for p in posts.added)
  may_change: [posts.added]
  expert:
    - {use: log_in}
    - {use: open_message, when: not seen(note.body), with: {letter: note}}
    - form: form.new-post
      values:
        where: str(place.id)
        headline: headline
        words: "''"
        link: address
        flair: str(flairs.get(name="Showcase").id)
    - {use: open_submit}

comment_on_post:
  tags: [change, comments]
  difficulty: 2
  max_steps: 25
  draw:
    wanted: choice(posts)
    me: choice(users)
    wording: *comment
    closed: chance(0.25)
  require: is_quiet(wanted) and is_bystander(me, wanted)
  target: wanted
  setup: |
    login = arrive(me)
    wanted.locked = closed
  goal:
    - On the post "{{ wanted.title }}", comment "{{ wording }}" {{ login }}
    - Leave a top-level comment under "{{ wanted.title }}" that says "{{ wording }}" {{ login }}
    - Respond to the post "{{ wanted.title }}" itself with the words "{{ wording }}" {{ login }}
  infeasible: closed
  evidence: seen(wanted.locked)
  milestones:
    - &found {name: found, reached: seen(wanted.title)}
    - &opened {name: opened, reached: 'visible("h1.post", post == wanted)'}
  success: len(comments.added) == 1 and all(is_written(c, me, wanted, None, wording) for c in comments.added)
  may_change: [comments.added, wanted.comment_count]
  expert:
    - {use: log_in}
    - {form: form.new-comment, where: post == wanted, values: {words: wording}}
    - {use: open_post, with: {thread: wanted}}

reply_to_comment:
  tags: [change, comments]
  difficulty: 3
  max_steps: 30
  draw:
    remark: choice(comments)
    me: choice(users)
    wording: *comment
    closed: chance(0.25)
  require: is_quiet(remark.post) and is_bystander(me, remark.post)
  target: remark.post
  setup: &thread |
    login = arrive(me)
    wanted = remark.post
    wanted.locked = closed
  goal:
    - Reply to the comment by {{ remark.author.name }} on "{{ wanted.title }}" with "{{ wording }}" {{ login }}
    - >-
      In the thread "{{ wanted.title }}", answer the comment from {{ remark.author.name }} by saying "{{ wording }}"
      {{ login }}
    - >-
      {{ remark.author.name }} commented under "{{ wanted.title }}". Post this as a direct reply to them:
      "{{ wording }}" {{ login }}
  infeasible: closed
  evidence: seen(wanted.locked)
  milestones:
    - *found
    - {name: box, reached: 'visible("form.new-reply", c == remark)'}
  success: len(comments.added) == 1 and all(is_written(c, me, wanted, remark, wording) for c in comments.added)
  may_change: [comments.added, wanted.comment_count, remark.reply_count]
  expert:
    - {use: log_in}
    - {form: form.new-reply, where: c == remark, values: {words: wording}}
    - {click: button.reply, where: c == remark}
    - {use: open_comment, with: {hidden: remark}}

edit_comment:
  tags: [change, comments]
  difficulty: 2
  max_steps: 30
  draw:
    remark: choice(comments)
    me: remark.author
    wording: *comment
    closed: chance(0.25)
  require: is_quiet(remark.post) and is_regular(me, remark.post.community)
  target: remark.post
  setup: *thread
  goal:
    - Edit my comment on "{{ wanted.title }}" so that it says only "{{ wording }}" {{ login }}
    - I commented under "{{ wanted.title }}". Replace that comment's text with "{{ wording }}" {{ login }}
    - In the thread "{{ wanted.title }}", change the whole of my existing comment to "{{ wording }}" {{ login }}
  infeasible: closed
  evidence: seen(wanted.locked)
  milestones:
    - *found
    - {name: box, reached: 'visible("form.edit-comment", c == remark)'}
  success: gives_text(remark.body, wording)
  may_change: [remark.body]
  expert:
    - {use: log_in}
    - {form: form.edit-comment, where: c == remark, values: {words: wording}}
    - {click: button.edit, where: c == remark}
    - {use: open_comment, with: {hidden: remark}}

append_to_post:
  tags: [change, posts]
  difficulty: 3
  max_steps: 25
  draw:
    wanted: choice(posts)
    me: wanted.author
    wording: >-
      choice(["Update: this is solved.", "Edit: thanks for all the replies.", "Update: part two is on its way."])
    closed: chance(0.25)
  require: is_quiet(wanted) and is_regular(me, wanted.community)
  target: wanted
  setup: |
    login = arrive(me)
    wanted.locked = closed
    longer = wanted.body + " " + wording
  goal:
    - Edit my post "{{ wanted.title }}". Keep its text, and after it add "{{ wording }}" {{ login }}
    - At the end of the text of my post "{{ wanted.title }}", append the sentence "{{ wording }}" {{ login }}
    - >-
      The text of my post "{{ wanted.title }}" should stay as it is, but be followed by "{{ wording }}" Edit it so.
      {{ login }}
  infeasible: closed
  evidence: seen(wanted.locked)
  milestones:
    - *found
    - {name: form, reached: 'visible("form.edit-post", post == wanted)'}
  success: gives_edit(wanted.body, old(wanted.body), longer)
  may_change: [wanted.body]
  expert:
    - {use: log_in}
    - {form: form.edit-post, where: post == wanted, values: {words: longer}}
    - {click: a.to-edit, where: post == wanted}
    - {use: open_post, with: {thread: wanted}}

delete_comment:
  tags: [change, comments]
  difficulty: 2
  max_steps: 25
  draw:
    remark: choice(comments)
    me: remark.author
  require: is_quiet(remark.post)
  target: remark.post
  setup: |
    login = arrive(me)
    wanted = remark.post
  goal:
    - Delete my comment on "{{ wanted.title }}". {{ login }}
    - I regret my comment under the post "{{ wanted.title }}". Get rid of it. {{ login }}
    - Find the comment that I left in the thread "{{ wanted.title }}", and delete it. {{ login }}
  milestones:
    - *opened
    - {name: asked, reached: 'visible("button.really-delete", c == remark)'}
  success: remark.gone != ""
  may_change: [remark.gone]
  expert:
    - {use: log_in}
    - {click: button.really-delete, where: c == remark}
    - {click: button.delete-comment, where: c == remark}
    - {use: open_comment, with: {hidden: remark}}

delete_worst_post:
  tags: [change, posts, people]
  difficulty: 3
  max_steps: 25
  draw:
    wanted: choice(posts)
    me: wanted.author
  require: >-
    is_quiet(wanted) and is_regular(me, wanted.community) and 3 <= len([p for p in posts if p.author == me]) <= 10
  target: me
  setup: |
    login = arrive(me)
    wanted.score = min(p.score for p in posts if p.author == me) - randint(1, 4)
  goal:
    - Delete the lowest-scoring of my posts. {{ login }}
    - Of all the posts that I have made, delete the one with the fewest points. {{ login }}
    - One of my posts has a worse score than all my others. Delete it. {{ login }}
  evidence: seen(wanted.score)
  milestones:
    - {name: profile, reached: 'visible("h1.member", member == me)'}
    - *opened
  success: wanted.gone != ""
  may_change: [wanted.gone]
  expert:
    - {click: dialog button.delete, where: post == wanted}
    - {use: log_in}
    - {click: button.ask-delete, where: post == wanted}
    - {click: a.title, where: p == wanted}
    - {click: a.to-me}
    - {goto: /}

report_comment:
  tags: [change, comments, moderation]
  difficulty: 2
  max_steps: 25
  draw:
    remark: choice(comments)
    me: choice(users)
    why: choice(reasons)
  require: is_quiet(remark.post) and is_bystander(me, remark.post)
  target: remark.post
  setup: |
    login = arrive(me)
    wanted = remark.post
  goal:
    - Report the comment by {{ remark.author.name }} on "{{ wanted.title }}" for "{{ why.name }}". {{ login }}
    - >-
      Under "{{ wanted.title }}", flag the comment from {{ remark.author.name }} to the moderators. The reason is
      "{{ why.name }}". {{ login }}
    - >-
      File a report, with the reason "{{ why.name }}", about the comment that {{ remark.author.name }} left in the
      thread "{{ wanted.title }}". {{ login }}
  milestones:
    - *opened
    - {name: form, reached: 'visible("form.report", comment == remark)'}
  success: >-
    len(reports.added) == 1 and all(r.comment == remark and r.reporter == me and r.reason == why
    for r in reports.added)
  may_change: [reports.added]
  expert:
    - {use: log_in}
    - {form: form.report, where: comment == remark, values: {reason: str(why.id)}}
    - {click: a.to-report, where: c == remark}
    - {use: open_comment, with: {hidden: remark}}
