score_of_post:
  tags: [lookup, search]
  difficulty: 1
  max_steps: 15
  draw:
    wanted: choice(posts)
  require: is_quiet(wanted)
  setup: wanted.score = randint(11, 900)
  goal:
    - How many points does the post "{{ wanted.title }}" have?
    - Look up "{{ wanted.title }}" and tell me its score.
    - What is the current score of the post titled "{{ wanted.title }}"?
  evidence: seen(wanted.score)
  answer: wanted.score
  milestones:
    - {name: found, reached: seen(wanted.title)}
  expert:
    - {use: list_post, with: {sought: wanted}}

author_of_top_post:
  tags: [lookup, sort]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: choice(posts)
    writer: choice(users)
  require: is_quiet(wanted) and is_bystander(writer, wanted)
  target: wanted
  setup: |
    place = wanted.community
    label = wanted.flair
    rivals = [p for p in posts if p.community == place and p.flair == label]
    wanted.score = max(p.score for p in rivals) + randint(1, 60)
    wanted.author = writer
  goal:
    - Who wrote the highest-scoring post with the flair {{ label.name }} in c/{{ place.slug }}? Give the username.
    - >-
      In c/{{ place.slug }}, one {{ label.name }} post has more points than any other with that flair. What is its
      author's username?
    - Give me the username behind the top {{ label.name }} post of all time, by score, in c/{{ place.slug }}.
  evidence: seen(".entry a.title", p == wanted and sort == "top") or all(seen(p.score) for p in rivals)
  answer: writer.name
  milestones:
    - {name: community, reached: 'visible("h1.front", community == place)'}
  expert:
    - {use: uncover}
    - {click: a.by-flair, where: community == place and f == label and flair != label}
    - {click: a.by-score, when: 'visible("h1.front", community == place)'}
    - {use: open_community, with: {home: place}}

author_of_best_comment:
  tags: [lookup, comments]
  difficulty: 3
  max_steps: 20
  draw:
    remark: choice(c for c in comments if c.depth >= 2)
    writer: choice(users)
  require: is_quiet(remark.post) and is_bystander(writer, remark.post)
  target: remark.post
  setup: |
    wanted = remark.post
    remark.score = max(c.score for c in comments if c.post == wanted) + randint(1, 9)
    remark.author = writer
  goal:
    - Counting replies at every depth, whose comment on "{{ wanted.title }}" has the most points? Give the username.
    - >-
      Find the highest-scoring comment under "{{ wanted.title }}", however deeply nested, and tell me its author's
      username.
    - Of all the comments and replies on the post "{{ wanted.title }}", which username wrote the one with the top score?
  evidence: seen(remark.score)
  answer: writer.name
  milestones:
    - &opened {name: opened, reached: 'visible("h1.post", post == wanted)'}
  expert:
    - {use: open_comment, with: {hidden: remark}}

who_replied:
  tags: [lookup, comments]
  difficulty: 2
  max_steps: 20
  draw:
    remark: choice(c for c in comments if c.reply_count == 1)
    writer: choice(users)
  require: is_quiet(remark.post) and is_bystander(writer, remark.post)
  target: remark.post
  setup: |
    wanted = remark.post
    response = comments.get(parent=remark)
    response.author = writer
  goal:
    - Who replied directly to the comment by {{ remark.author.name }} on "{{ wanted.title }}"? Give the username.
    - >-
      Under the post "{{ wanted.title }}", {{ remark.author.name }} left a comment that got one direct reply. What
      is the replier's username?
    - >-
      Tell me the username of the member who answered {{ remark.author.name }} directly in the thread
      "{{ wanted.title }}".
  evidence: seen(response.body)
  answer: writer.name
  milestones: [*opened]
  expert:
    - {use: open_comment, with: {hidden: response}}

moderators_over_post:
  tags: [lookup, communities]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: choice(posts)
    newcomer: choice(users)
  require: is_quiet(wanted) and is_regular(newcomer, wanted.community)
  target: wanted
  setup: |
    place = wanted.community
    if chance(0.5):
        moderators.delete(choice(m for m in moderators if m.community == place))
    appoint(newcomer, place, False)
  goal:
    - Who moderates the community in which "{{ wanted.title }}" was posted? List all the usernames.
    - List the username of every moderator of the community that holds the post "{{ wanted.title }}".
    - I have a complaint about the post "{{ wanted.title }}". What are the usernames of all its community's moderators?
  evidence: seen("h1.about", community == place) and all(seen(m.user.name) for m in moderators if m.community == place)
  answer: set([m.user.name for m in moderators if m.community == place])
  milestones:
    - {name: found, reached: seen(wanted.title)}
  expert:
    - {use: uncover}
    - {click: a.to-about, where: k == place}
    - {use: open_post, with: {thread: wanted}}

when_author_joined:
  tags: [lookup, people]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: choice(posts)
  require: is_quiet(wanted)
  target: wanted.author
  setup: wanted.author.joined = today - randint(200, 2500)
  goal:
    - On what date did the author of "{{ wanted.title }}" join Mootwell?
    - Find out who posted "{{ wanted.title }}", and tell me the date on which they joined the site.
    - What joining date is on the profile of the member who wrote the post "{{ wanted.title }}"?
  evidence: seen(wanted.author.joined)
  answer: wanted.author.joined
  milestones:
    - {name: found, reached: seen(wanted.title)}
  expert:
    - {use: uncover}
    - {click: a.to-author, where: p == wanted}
    - {use: list_post, with: {sought: wanted}}

count_by_flair:
  tags: [lookup, filter]
  difficulty: 2
  max_steps: 20
  draw:
    place: choice(communities)
    label: choice(flairs)
    moved: sample([p for p in posts if p.community == place], randint(1, 9))
  target: (place, label)
  setup: |
    for item in moved:
        item.flair = label
  goal:
    - How many posts in c/{{ place.slug }} have the flair {{ label.name }}?
    - Count the posts that are flaired {{ label.name }} in c/{{ place.slug }}.
    - In the community c/{{ place.slug }}, what is the number of {{ label.name }} posts?
  evidence: >-
    seen("h1.front", community == place and flair == label)
    or all(seen(p.title) for p in posts if p.community == place)
  answer: len([p for p in posts if p.community == place and p.flair == label])
  milestones:
    - {name: community, reached: 'visible("h1.front", community == place)'}
  expert:
    - {use: uncover}
    - {click: a.by-flair, where: community == place and f == label}
    - {use: open_community, with: {home: place}}

poll_leader:
  tags: [lookup, polls]
  difficulty: 2
  max_steps: 20
  draw:
    leader: choice(options)
  require: is_quiet(leader.post)
  target: leader.post
  setup: |
    wanted = leader.post
    leader.votes = max(o.votes for o in options if o.post == wanted) + randint(1, 12)
  goal:
    - Which option has the most votes in "{{ wanted.title }}"? Give only the option's wording.
    - What is the leading answer in the post "{{ wanted.title }}"? Leave out the vote count.
    - Open "{{ wanted.title }}" and name the choice that is winning, without its number of votes.
  evidence: seen(leader.votes)
  answer: leader.label
  milestones:
    - {name: found, reached: seen(wanted.title)}
  expert:
    - {use: open_post, with: {thread: wanted}}

gap_in_members:
  tags: [lookup, communities, arithmetic]
  difficulty: 2
  max_steps: 15
  draw:
    larger: choice(communities)
    smaller: choice(k for k in communities if k != larger)
  setup: |
    smaller.members = randint(1200, 60000)
    larger.members = smaller.members + randint(100, 20000)
  goal:
    - How many more members does c/{{ larger.slug }} have than c/{{ smaller.slug }}?
    - By how many members is c/{{ smaller.slug }} smaller than c/{{ larger.slug }}?
    - How many people would have to join c/{{ smaller.slug }} for it to be exactly as large as c/{{ larger.slug }}?
  evidence: seen(larger.members) and seen(smaller.members)
  answer: larger.members - smaller.members
  milestones:
    - {name: larger, reached: seen(larger.members)}
    - {name: smaller, reached: seen(smaller.members)}
  expert:
    - {use: open_directory}

total_score_of_member:
  tags: [lookup, people, arithmetic]
  difficulty: 3
  max_steps: 20
  held_out: true
  draw:
    writer: choice(users)
    written: "[p for p in posts if p.author == writer]"
  require: 2 <= len(written) <= 6
  target: writer
  setup: |
    for item in written:
        item.score = randint(5, 300)
  goal:
    - Add up the scores of all the posts by {{ writer.name }}, leaving out comments. What is the total?
    - How many points do the posts of {{ writer.name }} have between them? Comments and karma do not count.
    - What do you get if you sum the points on every post, not comment, that {{ writer.name }} has made?
  evidence: all(seen(p.score) for p in written)
  answer: sum(p.score for p in written)
  milestones:
    - {name: profile, reached: 'visible("h1.member", member == writer)'}
  expert:
    - {use: open_member, with: {who: writer}}
