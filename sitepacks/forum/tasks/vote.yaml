upvote_open_post:
  tags: [change, votes]
  difficulty: 1
  max_steps: 12
  start: "/post/{{ wanted.id }}"
  draw:
    wanted: choice(posts)
    me: choice(users)
  require: is_quiet(wanted) and is_bystander(me, wanted)
  target: wanted
  setup: |
    login = arrive(me)
    user = me
  goal:
    - Upvote the post that is open, "{{ wanted.title }}". {{ login }}
    - I like this post, "{{ wanted.title }}". Give it my upvote. {{ login }}
    - Vote up the post on this page ("{{ wanted.title }}"), and none of its comments. {{ login }}
  milestones:
    - {name: voted, reached: "post_vote(me, wanted) == 1"}
  success: post_vote(me, wanted) == 1 and len(post_votes) == 1
  may_change: [post_votes, wanted.score]
  expert:
    - {use: log_in}
    - {click: button.post-up, where: p == wanted}
    - {use: list_post, with: {sought: wanted}}

vote_on_post:
  tags: [change, votes, search]
  difficulty: 1
  max_steps: 20
  draw:
    wanted: choice(posts)
    me: choice(users)
    direction: choice([1, -1])
    closed: chance(0.25)
  require: is_quiet(wanted) and is_bystander(me, wanted)
  target: wanted
  setup: |
    login = arrive(me)
    wanted.locked = closed
    way = "up" if direction == 1 else "down"
    if chance(0.3):
        post_votes.insert(user=me, post=wanted, value=-direction)
  goal:
    - "{{ way.capitalize() }}vote the post \"{{ wanted.title }}\". {{ login }}"
    - Find "{{ wanted.title }}" and vote it {{ way }}. {{ login }}
    - >-
      I want my vote on the post "{{ wanted.title }}" to be {{ "an" if direction == 1 else "a" }} {{ way }}vote.
      {{ login }}
  infeasible: closed
  evidence: seen(wanted.locked)
  milestones:
    - {name: found, reached: seen(wanted.title)}
  success: post_vote(me, wanted) == direction and len(post_votes) == 1
  may_change: [post_votes, wanted.score]
  expert:
    - {use: log_in}
    - {click: button.post-up, where: p == wanted, when: direction == 1}
    - {click: button.post-down, where: p == wanted, when: direction == -1}
    - {use: list_post, with: {sought: wanted}}

vote_on_comment:
  tags: [change, votes, comments]
  difficulty: 2
  max_steps: 25
  draw:
    remark: choice(comments)
    me: choice(users)
    direction: choice([1, -1])
    closed: chance(0.25)
  require: is_quiet(remark.post) and is_bystander(me, remark.post)
  target: remark.post
  setup: |
    login = arrive(me)
    wanted = remark.post
    wanted.locked = closed
    way = "up" if direction == 1 else "down"
  goal:
    - "{{ way.capitalize() }}vote the comment by {{ remark.author.name }} on \"{{ wanted.title }}\". {{ login }}"
    - >-
      Somewhere under the post "{{ wanted.title }}" is a comment from {{ remark.author.name }}. Vote it {{ way }}.
      {{ login }}
    - >-
      In the thread "{{ wanted.title }}", give my {{ way }}vote to what {{ remark.author.name }} said in the
      comments. {{ login }}
  infeasible: closed
  evidence: seen(wanted.locked)
  milestones:
    - {name: found, reached: seen(wanted.title)}
    - {name: comment, reached: seen(remark.body)}
  success: comment_vote(me, remark) == direction and len(comment_votes) == 1
  may_change: [comment_votes, remark.score]
  expert:
    - {use: log_in}
    - {click: button.comment-up, where: c == remark, when: direction == 1}
    - {click: button.comment-down, where: c == remark, when: direction == -1}
    - {use: open_comment, with: {hidden: remark}}

upvote_top_posts:
  tags: [change, votes, sort]
  difficulty: 3
  max_steps: 30
  draw:
    place: choice(communities)
    count: randint(2, 6)
    me: choice(users)
  require: is_regular(me, place) and best_of(place)[count - 1].score > best_of(place)[count].score + 1
  target: (place, count)
  setup: |
    login = arrive(me)
    chosen = best_of(place)[:count]
    for item in chosen:
        item.locked = False
    if chance(0.4):
        post_votes.insert(user=me, post=choice(chosen), value=1)
  goal:
    - Make sure that I have upvoted each of the {{ count }} highest-scoring posts in c/{{ place.slug }}. {{ login }}
    - The top {{ count }} posts of c/{{ place.slug }}, by points, should all carry my upvote. {{ login }}
    - >-
      Rank c/{{ place.slug }} by score, and upvote whichever of the first {{ count }} posts I have not upvoted yet.
      {{ login }}
  milestones:
    - {name: community, reached: 'visible("h1.front", community == place)'}
    - {name: first, reached: "any(v.post in chosen and v.value == 1 for v in post_votes.added)"}
  success: &all_upvoted len(post_votes) == len(chosen) and all(post_vote(me, p) == 1 for p in chosen)
  may_change: [post_votes, "[p.score for p in chosen]"]
  expert:
    - {use: log_in}
    - click: .entry button.post-up
      where: p in chosen and post_vote(me, p) != 1
      when: visible("h1.front", community == place and sort == "top")
    - {use: open_top, with: {ranked: place}}

upvote_member_in_community:
  tags: [change, votes, people]
  difficulty: 3
  max_steps: 30
  held_out: true
  draw:
    example: choice(posts)
    me: choice(users)
    chosen: "[p for p in posts if p.author == example.author and p.community == example.community]"
  require: >-
    len(chosen) >= 2 and len(chosen) < len([p for p in posts if p.author == example.author]) <= 10
    and is_bystander(me, example)
  target: example.author
  setup: |
    login = arrive(me)
    writer = example.author
    place = example.community
    for item in chosen:
        item.locked = False
  goal:
    - Upvote every post that {{ writer.name }} has made in c/{{ place.slug }}, and none from elsewhere. {{ login }}
    - Give my upvote to all the c/{{ place.slug }} posts by {{ writer.name }}. Leave comments alone. {{ login }}
    - >-
      {{ writer.name }} posts in more than one community. Vote up each of their posts in c/{{ place.slug }} only.
      {{ login }}
  milestones:
    - {name: first, reached: "any(post_vote(me, p) == 1 for p in chosen)"}
  success: *all_upvoted
  may_change: [post_votes, "[p.score for p in chosen]"]
  expert:
    - {use: log_in}
    - {click: button.post-up, where: "p in chosen and post_vote(me, p) != 1"}
    - {use: open_member, with: {who: writer}}

vote_in_poll:
  tags: [change, polls]
  difficulty: 2
  max_steps: 20
  draw:
    pick: choice(options)
    me: choice(users)
    closed: chance(0.25)
  require: is_quiet(pick.post) and is_bystander(me, pick.post)
  target: pick.post
  setup: |
    login = arrive(me)
    wanted = pick.post
    wanted.locked = closed
  goal:
    - Answer "{{ pick.label }}" in "{{ wanted.title }}". {{ login }}
    - Cast my ballot for "{{ pick.label }}" in the post "{{ wanted.title }}". {{ login }}
    - Take part in "{{ wanted.title }}" for me. My choice is "{{ pick.label }}". {{ login }}
  infeasible: closed
  evidence: seen(wanted.locked)
  milestones:
    - {name: found, reached: seen(wanted.title)}
    - {name: opened, reached: 'visible("h1.post", post == wanted)'}
  success: len(ballots) == 1 and ballots.get(user=me, option=pick) is not None
  may_change: [ballots.added, pick.votes]
  expert:
    - {use: log_in}
    - {form: form.poll, where: post == wanted, values: {option: str(pick.id)}}
    - {use: open_post, with: {thread: wanted}}

tour_communities:
  tags: [change, votes, communities, saved, long]
  difficulty: 5
  max_steps: 70
  draw:
    places: sample([k for k in communities], randint(2, 4))
    me: choice(users)
  require: >-
    all(is_regular(me, k) and not has_joined(me, k) and not best_of(k)[0].locked
    and best_of(k)[0].score > best_of(k)[1].score + 1
    and saved_posts.get(user=me, post=best_of(k)[0]) is None for k in places)
  target: places
  setup: |
    login = arrive(me)
    user = me if len(places) == 4 else user
    chosen = [best_of(k)[0] for k in places]
  goal:
    - Join {{ names_of(places) }}. In each, upvote and save the post with the highest score. {{ login }}
    - "For each of {{ names_of(places) }}: join it, then save its top-scoring post and upvote that post. {{ login }}"
    - >-
      I want to be a member of {{ names_of(places) }}, with the post that has most points in each one upvoted and
      saved. {{ login }}
  milestones:
    - {name: joined, reached: "all(has_joined(me, k) for k in places)"}
    - {name: upvoted, reached: "all(post_vote(me, p) == 1 for p in chosen)"}
    - {name: saved, reached: "all(saved_posts.get(user=me, post=p) is not None for p in chosen)"}
  success: >-
    len(post_votes) == len(saved_posts.added) == len(subscriptions.added) == len(chosen)
    and all(post_vote(me, p) == 1 and has_joined(me, p.community)
    and saved_posts.get(user=me, post=p) is not None for p in chosen)
  may_change:
    - post_votes
    - saved_posts.added
    - subscriptions.added
    - "[p.score for p in chosen]"
    - "[k.members for k in places]"
  expert:
    - {use: log_in}
    - {click: button.join, where: "k in places and not has_joined(me, k)"}
    - {click: article.card button.post-up, where: "p in chosen and post_vote(me, p) != 1"}
    - {click: button.save-post, where: "p in chosen and saved_posts.get(user=me, post=p) is None"}
    - {click: .entry a.title, where: "sort == 'top' and p in chosen and not is_toured(me, p)"}
    - use: open_top
      with: {ranked: "[p for p in chosen if not is_toured(me, p)][0].community"}
