write_stub:
  tags: [change, create, categories, edit]
  difficulty: 4
  max_steps: 30
  draw:
    hamlet: choice(wordings("hamlet")) + " " + choice(["Cross", "End", "Ferry", "Green", "Hollow", "Mill"])
    town: choice(every("city"))
    flag: choice(c for c in categories if c.name.startswith("Articles "))
    me: &editor choice(editors())
    barred: chance(0.33)
  target: hamlet
  setup: |
    login = arrive(me)
    me.blocked = barred
    expected = f"{hamlet} is a village near [[{town.title}]]."
  goal:
    - >-
      Create the article "{{ hamlet }}" with the text "{{ hamlet }} is a village near {{ town.title }}." Make the
      city's name a link, and file the page under "{{ flag.name }}". {{ login }}
    - >-
      Start a page titled "{{ hamlet }}" whose source is "{{ expected }}" Then add it to the category
      "{{ flag.name }}". {{ login }}
    - >-
      Write a new article, "{{ hamlet }}", in the category "{{ flag.name }}". It should say only "{{ hamlet }} is a
      village near {{ town.title }}.", with {{ town.title }} linked. {{ login }}
  infeasible: barred
  evidence: &may_create >-
    seen("#createform") or seen("p.blocked") or seen("p.refusal") or seen("h1.user-heading", member == me)
  milestones:
    - {name: created, reached: resolve(hamlet) is not None}
  success: >-
    len(articles.added) == 1 and len(names.added) == 1 and len(sections.added) == 1
    and resolve(hamlet) is not None and resolve(hamlet).cats == {flag}
    and gives_edit(sections.added[0].body, "", expected) and all(r.author == me and r.article in articles.added
    for r in revisions.added)
  may_change: [articles.added, names.added, sections.added, revisions.added]
  expert:
    - {use: log_in}
    - {use: create_page, when: resolve(hamlet) is None, with: {new_title: hamlet, new_text: expected}}
    - {use: add_category, with: {filed: resolve(hamlet), label: flag}}

create_redirect:
  tags: [change, create]
  difficulty: 2
  max_steps: 20
  draw:
    wanted: choice(every("city"))
    byname: choice(["Old ", "Port ", "Free City of ", "Greater "]) + wanted.title
    me: *editor
    barred: chance(0.33)
  target: wanted
  setup: |
    login = arrive(me)
    me.blocked = barred
  goal:
    - Make "{{ byname }}" a redirect to the article {{ wanted.title }}. {{ login }}
    - >-
      Readers who look up "{{ byname }}" should land on {{ wanted.title }}. Create the redirect, without renaming
      anything. {{ login }}
    - Create a redirect page titled "{{ byname }}" that leads to {{ wanted.title }}. {{ login }}
  infeasible: barred
  evidence: *may_create
  milestones:
    - {name: form, reached: at("editing/create.html")}
  success: "[(n.key, n.article) for n in names.added] == [(byname.lower(), wanted)]"
  may_change: [names.added]
  expert:
    - {use: log_in}
    - {use: create_page, with: {new_title: byname, new_text: 'f"#REDIRECT [[{wanted.title}]]"'}}

empty_category:
  tags: [change, categories, bulk, long]
  difficulty: 5
  max_steps: 70
  draw:
    flag: choice(c for c in categories if c.name.startswith("Articles "))
    batch: sample(subjects(), randint(3, 4))
    me: *editor
  target: batch[0]
  setup: |
    login = arrive(me)
    good = categories.get(name="Good articles")
    after = [a.cats | {good} for a in batch]
    for _entry in batch:
        _entry.cats.add(flag)
  goal:
    - >-
      Every page in the category "{{ flag.name }}" has been dealt with. Take each out of it, and put it in "Good
      articles". {{ login }}
    - >-
      Empty the category "{{ flag.name }}" by moving all of its pages to the category "Good articles". Their other
      categories stay. {{ login }}
    - On each article that is filed under "{{ flag.name }}", replace that category with "Good articles". {{ login }}
  evidence: &listed seen("h1.category-heading", category == flag)
  milestones:
    - {name: category, reached: *listed}
    - {name: one, reached: "any(a.cats == want for a, want in zip(batch, after))"}
  success: >-
    [a.cats for a in batch] == after and all(r.article in batch and r.author == me and r.section is None
    for r in revisions.added)
  may_change: [revisions.added, "[a.cats for a in batch]"]
  expert:
    - {use: log_in}
    - {use: open_category, when: 'not seen("h1.category-heading", category == flag)', with: {group: flag}}
    - {click: button.drop-category, where: c == flag and good in article.cats}
    - {use: add_category, with: {filed: next(a for a in batch if flag in a.cats), label: good}}

reply_on_talk:
  tags: [change, talk, comments]
  difficulty: 2
  max_steps: 20
  draw:
    debate: choice(t for t in topics if t.article is not None)
    wording: choice(wordings("reply"))
    me: *editor
  target: debate
  setup: |
    login = arrive(me)
    wanted = debate.article
  goal:
    - On the talk page of "{{ wanted.title }}", reply "{{ wording }}" in the topic "{{ debate.heading }}". {{ login }}
    - >-
      Answer the discussion "{{ debate.heading }}" about the article "{{ wanted.title }}" with the words
      "{{ wording }}" {{ login }}
    - Post "{{ wording }}" under the existing heading "{{ debate.heading }}" at Talk:{{ wanted.title }}. {{ login }}
  milestones:
    - {name: talk, reached: 'visible("h1.talk-heading", article == wanted)'}
  success: is_only_remark(me, wording) and remarks.added[0].topic == debate
  may_change: [remarks.added]
  expert:
    - {use: log_in}
    - {form: form.talk-reply, where: t == debate, values: {words: wording}}
    - {click: button.open-reply, where: t == debate}
    - {use: open_tool, with: {subject: wanted, which: "'talk'"}}

message_last_editor:
  tags: [change, talk, history, multi_hop]
  difficulty: 3
  max_steps: 25
  draw:
    wanted: choice(subjects())
    header: choice(wordings("topic"))
    me: *editor
  target: wanted
  setup: |
    login = arrive(me)
    _piece = choice(prose(wanted))
    latest = edit_on(
        today - 2,
        _piece,
        _piece.body + " " + choice(wordings("sentence")),
        choice(u for u in editors() if u != me),
        "Expanded",
    )
  goal:
    - >-
      Find who last edited "{{ wanted.title }}". On their user page, add the topic "{{ header }}" with the message
      "Which source did you use?" {{ login }}
    - >-
      Ask the most recent editor of the article "{{ wanted.title }}" "Which source did you use?" in a new topic on
      their user talk, with the subject "{{ header }}". {{ login }}
    - >-
      Leave a new topic on the user page of whoever made the latest edit to "{{ wanted.title }}". Subject:
      "{{ header }}". Message: "Which source did you use?" {{ login }}
  evidence: seen(latest.day)
  milestones:
    - {name: history, reached: seen(latest.day)}
  success: >-
    is_only_remark(me, "Which source did you use?") and len(topics.added) == 1
    and all(t.member == latest.author and gives_text(t.heading, header) for t in topics.added)
  may_change: [topics.added, remarks.added]
  expert:
    - {use: log_in}
    - {use: open_tool, when: not seen(latest.day), with: {subject: wanted, which: "'history'"}}
    - form: form.talk-topic
      where: about_member == latest.author
      values: {subject: header, words: "'Which source did you use?'"}
    - {use: open_user, with: {editor: latest.author}}

watch_cities_on_river:
  tags: [change, collect, table, account]
  difficulty: 4
  max_steps: 40
  draw:
    stream: choice(every("river"))
    me: *editor
    batch: '[a for a in every("city") if linked(a, "River") == stream]'
  require: 2 <= len(batch) <= 5
  target: (stream, me)
  setup: |
    login = arrive(me)
    gazetteer = part(linked(stream, "Realm"), "Cities")
  goal:
    - Add every city that stands on the {{ stream.title }} to my watchlist, and nothing else. {{ login }}
    - Watch the article of each city whose river is the {{ stream.title }}. {{ login }}
    - >-
      I want to follow all the cities on the {{ stream.title }}, going by their infoboxes. Put just those on my
      watchlist. {{ login }}
  milestones:
    - {name: one, reached: any(w.article in batch for w in watches.added)}
  success: set([w.article for w in watches.added]) == set(batch) and all(w.user == me for w in watches.added)
  may_change: [watches.added]
  expert:
    - {use: log_in}
    - {use: read_in_turn, with: {route: "[box(stream), gazetteer]"}}
    - {click: button.toggle-watch, where: "article in batch and watches.get(user=me, article=article) is None"}
    - {use: open_article, with: {sought: "next(a for a in batch if watches.get(user=me, article=a) is None)"}}

prune_watchlist:
  tags: [change, bulk, account]
  difficulty: 2
  max_steps: 20
  draw:
    me: *editor
    sort: >-
      choice([("city", "cities"), ("river", "rivers"), ("peak", "mountains"), ("work", "books"),
      ("battle", "battles")])
  setup: |
    login = arrive(me)
    batch = sample(every(sort[0]), randint(2, 4))
    for _entry in batch + sample([a for a in subjects() if a.kind != sort[0]], 8):
        watches.insert(user=me, article=_entry)
  goal:
    - Remove all the articles about {{ sort[1] }} from my watchlist, and keep the rest. {{ login }}
    - I have lost interest in {{ sort[1] }}. Stop watching every one that is on my watchlist. {{ login }}
    - My watchlist should no longer hold any {{ sort[1] }}. Take only those off it. {{ login }}
  milestones:
    - {name: list, reached: at("account/watchlist.html")}
  success: set([w.article for w in watches.removed]) == set(batch)
  may_change: [watches.removed]
  expert:
    - {use: log_in}
    - {form: "#watchform", values: {dropped: "[str(a.id) for a in batch]"}}
    - {click: "#pt-watchlist"}
    - {use: go_home}

set_preferences:
  tags: [change, account, settings]
  difficulty: 1
  max_steps: 15
  draw:
    me: *editor
    nickname: choice(wordings("hamlet")) + " of " + choice(every("realm")).title
    often: choice(["Daily", "Weekly", "Monthly"])
  setup: login = arrive(me)
  goal:
    - Set my signature to "{{ nickname }}", and have watchlist emails sent {{ often.lower() }}. {{ login }}
    - >-
      In my preferences, choose {{ often.lower() }} emails about my watchlist and the signature "{{ nickname }}".
      {{ login }}
    - I want to sign talk pages as "{{ nickname }}", and to hear about my watchlist {{ often.lower() }}. {{ login }}
  milestones:
    - {name: form, reached: at("account/preferences.html")}
  success: gives_text(me.signature, nickname) and me.digest == often
  may_change: [me.signature, me.digest]
  expert:
    - {use: log_in}
    - {form: "#preferences", values: {signature: nickname, about: me.about, digest: often, minor: "False"}}
    - {click: "#pt-preferences"}
    - {use: go_home}
