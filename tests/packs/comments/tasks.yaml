upvote:
  tags: [vote]
  difficulty: 2
  state: signed_in
  draw:
    wanted: choice(comments)
  goal:
    - Under "{{ wanted.post.title }}", upvote the comment that says "{{ wanted.body }}"
  milestones:
    - {reached: seen(wanted.body)}
  success: "[(v.comment, v.direction) for v in votes if v.direction != 0] == [(wanted, 1)]"
  may_change: [votes]
  expert:
    - {click: a.sign-in}
    - {click: button.up, where: c == wanted and own_vote(c) != 1}
    - {click: button.up, where: c != wanted and own_vote(c) == 1}
    - {click: button.down, where: c != wanted and own_vote(c) == -1}
    - {use: reveal, with: {sought: wanted}}

reply:
  tags: [write]
  difficulty: 3
  state: signed_in
  draw:
    wanted: choice(comments)
    words: choice(["Thanks, that helps.", "I had the same luck.", "谢谢！"])
  target: wanted
  goal:
    - Under "{{ wanted.post.title }}", reply exactly "{{ words }}" to the comment that says "{{ wanted.body }}"
  milestones:
    - {reached: seen(wanted.body)}
    - {reached: replying_to == wanted, reward: 0.2}
  success: "[(r.parent, r.body) for r in comments.added] == [(wanted, words)]"
  may_change: [comments.added]
  expert:
    - {click: a.sign-in}
    - {form: form.reply-box, where: c == wanted, values: {body: words}, submit: "button[value=post]"}
    - {click: button.reply, where: c == wanted}
    - {use: reveal, with: {sought: wanted}}

count_replies:
  tags: [lookup]
  difficulty: 2
  held_out: true
  start: "/post/{{ root.post.slug }}"
  draw:
    root: choice(r for r in comments if r.parent is None)
    extra: randint(1, 5)
  setup: |
    first = comments.insert(post=root.post, parent=root, author=choice(users), body="Agreed.")
    for n in range(extra):
        comments.insert(post=root.post, parent=first, author=choice(users), body="Same here.")
    deepest = max((r for r in comments if root in ancestry(r)), key=lambda r: len(ancestry(r)))
  goal:
    - How many replies, at any depth, are there under "{{ root.body }}" in "{{ root.post.title }}"?
  evidence: seen(deepest.body)
  answer: descendants(root)
  expert:
    - {use: reveal, with: {sought: deepest}}
