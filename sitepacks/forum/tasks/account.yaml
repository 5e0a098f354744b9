join_community_of_post:
  tags: [change, communities, search]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: choice(posts)
    me: choice(users)
  require: is_quiet(wanted) and is_bystander(me, wanted) and not has_joined(me, wanted.community)
  target: wanted
  setup: |
    login = arrive(me)
    place = wanted.community
  goal:
    - Join the community in which "{{ wanted.title }}" was posted. {{ login }}
    - I enjoyed the post "{{ wanted.title }}". Make me a member of its community. {{ login }}
    - Find out where the post "{{ wanted.title }}" lives, and subscribe me there. {{ login }}
  milestones:
    - {name: found, reached: seen(wanted.title)}
  success: has_joined(me, place) and len(subscriptions.added) == 1
  may_change: [subscriptions.added, place.members]
  expert:
    - {use: log_in}
    - {click: button.join, where: k == place, when: seen(wanted.title)}
    - {use: open_post, with: {thread: wanted}}

leave_topic:
  tags: [change, communities]
  difficulty: 2
  max_steps: 25
  draw:
    me: choice(users)
    theme: choice(topics)
    left: "[s.community for s in subscriptions if s.user == me and s.community.topic == theme]"
  require: len(left) >= 1
  target: me
  setup: login = arrive(me)
  goal:
    - Leave every community of mine that is listed under the topic {{ theme.name }}. {{ login }}
    - Unsubscribe me from all communities in the {{ theme.name }} topic, and keep the others. {{ login }}
    - I no longer want to belong to any community whose topic is {{ theme.name }}. {{ login }}
  milestones:
    - {name: directory, reached: at("community/directory.html") and user == me}
    - {name: first, reached: "any(not has_joined(me, k) for k in left)"}
  success: len(subscriptions.removed) == len(left) and not any(has_joined(me, k) for k in left)
  may_change: [subscriptions.removed, "[k.members for k in left]"]
  expert:
    - {use: log_in}
    - {click: button.join, where: "k in left and has_joined(me, k)"}
    - {use: open_directory}

start_community:
  tags: [change, communities, form]
  difficulty: 2
  max_steps: 25
  draw:
    model: choice(communities)
    handle: choice(users).town.split()[0].lower() + model.slug
    me: choice(users)
    only_mods: chance(0.4)
  require: len(handle) <= 24
  target: handle
  setup: |
    login = arrive(me)
    theme = model.topic
    blurb = f"Local talk about {choice(model.subjects)}."
    posters = "only moderators" if only_mods else "anyone"
  goal:
    - >-
      Start a community named {{ handle }} under {{ theme.name }}, where {{ posters }} may post, described as
      "{{ blurb }}" {{ login }}
    - >-
      Create a new community. Name: {{ handle }}. Topic: {{ theme.name }}. Who may post: {{ posters }}.
      Description: "{{ blurb }}" {{ login }}
    - >-
      Set up the community {{ handle }} in the topic {{ theme.name }}. Let {{ posters }} post, and make its
      description "{{ blurb }}" {{ login }}
  milestones:
    - {name: form, reached: at("community/create.html")}
  success: >-
    len(communities.added) == 1 and all(
    k.slug == handle and k.topic == theme and gives_text(k.about, blurb) and k.restricted == only_mods
    and moderates(me, k) for k in communities.added)
  may_change: [communities.added, moderators.added]
  expert:
    - {use: log_in}
    - {form: form.create, values: {slug: handle, about: blurb, topic: str(theme.id), restricted: only_mods}}
    - {click: a.to-create}
    - {use: open_directory}

save_comment:
  tags: [change, saved, comments]
  difficulty: 2
  max_steps: 25
  draw:
    remark: choice(comments)
    me: choice(users)
  require: is_quiet(remark.post) and is_bystander(me, remark.post)
  target: remark.post
  setup: |
    login = arrive(me)
    wanted = remark.post
  goal:
    - Save the comment that says "{{ remark.body }}" It is under the post "{{ wanted.title }}". {{ login }}
    - >-
      In the thread "{{ wanted.title }}", someone wrote "{{ remark.body }}" Add that comment to my saved items.
      {{ login }}
    - >-
      I want to keep the comment by {{ remark.author.name }} on "{{ wanted.title }}". Save it, but not the post.
      {{ login }}
  milestones:
    - {name: opened, reached: 'visible("h1.post", post == wanted)'}
  success: len(saved_comments) == 1 and saved_comments.get(user=me, comment=remark) is not None
  may_change: [saved_comments.added]
  expert:
    - {use: log_in}
    - {click: button.save-comment, where: c == remark}
    - {use: open_comment, with: {hidden: remark}}

unsave_community:
  tags: [change, saved]
  difficulty: 2
  max_steps: 25
  draw:
    me: choice(users)
    place: choice(communities)
  target: me
  setup: |
    login = arrive(me)
    for item in sample([p for p in posts if p.community == place], randint(1, 4)):
        saved_posts.upsert(user=me, post=item)
    dropped = [s for s in saved_posts if s.user == me and s.post.community == place]
  goal:
    - Unsave all my saved posts from c/{{ place.slug }}, and keep the rest. {{ login }}
    - Clear the c/{{ place.slug }} posts out of my saved items. {{ login }}
    - My saved list should hold no posts from c/{{ place.slug }}. Take those off it. {{ login }}
  milestones:
    - {name: list, reached: at("account/saved.html")}
    - {name: first, reached: any(s in dropped for s in saved_posts.removed)}
  success: set(saved_posts.removed) == set(dropped)
  may_change: [saved_posts.removed]
  expert:
    - {use: log_in}
    - {click: div.card button.save-post, where: p.community == place}
    - {click: a.to-saved}
    - {goto: /saved}

update_profile:
  tags: [change, people, form]
  difficulty: 1
  max_steps: 20
  draw:
    me: choice(users)
    blurb: choice(d for d in drafts if d.kind == "bio").words
    home: choice(users).town
  require: home != me.town
  target: me
  setup: login = arrive(me)
  goal:
    - Set the town on my profile to {{ home }}, and replace my bio with "{{ blurb }}" {{ login }}
    - I have moved to {{ home }}. Put that as my town, and make my whole bio "{{ blurb }}" {{ login }}
    - 'Update my public profile. Town: {{ home }}. Bio: "{{ blurb }}" {{ login }}'
  milestones:
    - &settings {name: settings, reached: at("account/settings.html")}
    - {name: town, reached: "gives_text(me.town, home)"}
    - {name: bio, reached: "gives_text(me.bio, blurb)"}
  success: gives_text(me.town, home) and gives_text(me.bio, blurb)
  may_change: [me.town, me.bio]
  expert:
    - {use: log_in}
    - {form: form.profile, values: {bio: blurb, town: home}}
    - {use: open_settings}

set_notifications:
  tags: [change, settings]
  difficulty: 2
  max_steps: 20
  draw:
    me: choice(users)
    replies: chance(0.5)
    mentions: chance(0.5)
    rhythm: choice(["Never", "Daily", "Weekly", "Monthly"])
  require: rhythm != me.digest
  target: me
  setup: |
    login = arrive(me)
    me.reply_alerts = not replies
    me.mention_alerts = chance(0.5)
  goal:
    - >-
      I want reply alerts {{ "on" if replies else "off" }}, mention alerts
      {{ "on" if mentions else "off" }}, and the email digest set to {{ rhythm }}. {{ login }}
    - >-
      Set my email digest to {{ rhythm }}. I {{ "want" if mentions else "do not want" }} alerts for
      mentions, and I {{ "want" if replies else "do not want" }} them for replies. {{ login }}
    - >-
      Make my notification settings match this. Replies: {{ "yes" if replies else "no" }}. Mentions:
      {{ "yes" if mentions else "no" }}. Digest: {{ rhythm }}. {{ login }}
  milestones:
    - *settings
    - {name: replies, reached: me.reply_alerts == replies}
    - {name: digest, reached: me.digest == rhythm}
  success: me.reply_alerts == replies and me.mention_alerts == mentions and me.digest == rhythm
  may_change: [me.reply_alerts, me.mention_alerts, me.digest]
  expert:
    - {use: log_in}
    - {click: "#reply-alerts", when: me.reply_alerts != replies}
    - {click: "#mention-alerts", when: me.mention_alerts != mentions}
    - {select: "#digest", value: rhythm}
    - {use: open_settings}
