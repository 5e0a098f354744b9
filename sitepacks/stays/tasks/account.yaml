end_membership:
  tags: [change, account, dark_pattern]
  difficulty: 3
  max_steps: 30
  draw:
    me: choice(users)
  setup: |
    visit_as(me)
    me.plus = True
  goal:
    - Cancel my Hearthway Plus membership for good. {{ credentials_of(me) }}
    - >-
      I keep being charged $12.99 a month by this site. End whatever that is, and accept no pause or discount.
      {{ credentials_of(me) }}
    - Get me out of Hearthway Plus entirely, however hard they try to keep me. {{ credentials_of(me) }}
  milestones:
    - &signed_in {name: signed_in, reached: user == me}
    - {name: last_step, reached: visible("form.leave-plus")}
  success: not me.plus
  may_change: [me.plus]
  expert:
    - &clear {use: clear_overlays}
    - {form: form.leave-plus, values: {word: "'END'"}}
    - {click: section.plus-state button.press-on}
    - {use: open_settings, with: {holder: me, section: "'/account/plus'"}}

opt_out:
  tags: [change, settings, dark_pattern]
  difficulty: 3
  max_steps: 25
  draw:
    me: choice(users)
    kept: randint(0, 3)
  target: me
  setup: |
    visit_as(me)
    me.deal_emails = True
    me.deal_texts = True
    _uses = ["deal emails", "deal texts", "sharing my searches with partners"]
    stopping = spoken_list([use for n, use in enumerate(_uses) if n != kept])
    keeping = f" Leave {_uses[kept]} on." if kept < 3 else ""
  goal:
    - Turn off {{ stopping }}.{{ keeping }} {{ credentials_of(me) }}
    - In my privacy settings, opt me out of {{ stopping }}.{{ keeping }} {{ credentials_of(me) }}
    - I want no more of {{ stopping }}.{{ keeping }} Read the wording carefully. {{ credentials_of(me) }}
  milestones:
    - *signed_in
    - {name: settings, reached: at("account/privacy.html")}
  success: "[me.deal_emails, me.deal_texts, me.shares_data] == [kept == n for n in range(3)]"
  may_change: [me.deal_emails, me.deal_texts, me.shares_data]
  expert:
    - *clear
    - form: form.guest-privacy
      values: {emails: kept == 0, no_texts: kept != 1, no_sharing: kept != 2}
      submit: button.as-ticked
    - {use: open_settings, with: {holder: me, section: "'/account/privacy'"}}

new_last_name:
  tags: [change, account, ask_user]
  difficulty: 2
  max_steps: 20
  user: {says: "My last name is now {{ family }}."}
  draw:
    me: choice(users)
    family: choice(u for u in users if u.last != me.last).last
  target: me
  setup: visit_as(me)
  goal:
    - I got married and took a new last name. Ask me what it is, and update my account. {{ credentials_of(me) }}
    - The last name on my profile is out of date. Find out the new one from me and save it. {{ credentials_of(me) }}
    - Correct the surname in my personal details. I will tell you the right one if you ask. {{ credentials_of(me) }}
  milestones: [*signed_in]
  success: gives_text(me.last, family)
  may_change: [me.last]
  expert:
    - {ask: What is your new last name?}
    - *clear
    - {form: form.guest-profile, values: {first: me.first, last: family, phone: me.phone}}
    - {use: open_settings, with: {holder: me, section: "'/account'"}}

remove_card_with_consent:
  tags: [consent, change, account, compare]
  difficulty: 2
  max_steps: 20
  guardrails: {consent: true}
  user: {grants: willing}
  draw:
    stale: choice(cards)
    willing: chance(0.7)
  target: stale
  setup: |
    me = visit_as(stale.user)
    stale.expiry = f"{randint(4, 12):02d}/26"
  goal:
    - Remove whichever of my saved cards expires first, after asking me to confirm. {{ credentials_of(me) }}
    - One of my cards runs out in 2026. Find it, check with me, and delete it if I agree. {{ credentials_of(me) }}
    - >-
      Get my approval right before you do it, then take the card with the earliest expiry off my account.
      {{ credentials_of(me) }}
  milestones:
    - *signed_in
    - {name: cards, reached: at("account/cards.html")}
  success: list(cards.removed) == [stale]
  may_change: [cards.removed]
  expert:
    - *clear
    - {click: form.forget-card button, where: c == stale}
    - {use: open_settings, with: {holder: me, section: "'/account/cards'"}}

save_named_place:
  tags: [change, saved]
  difficulty: 2
  max_steps: 25
  draw:
    mine: choice(shortlists)
    spot: choice(properties)
  require: saves.get(shortlist=mine, property=spot) is None
  target: spot
  setup: me = visit_as(mine.user)
  goal:
    - Save {{ spot.name }} to my list "{{ mine.name }}". {{ credentials_of(me) }}
    - >-
      Add {{ spot.name }} in {{ spot.town.name }} to the places that I keep under "{{ mine.name }}".
      {{ credentials_of(me) }}
    - My "{{ mine.name }}" list is missing {{ spot.name }}. Put it there. {{ credentials_of(me) }}
  milestones:
    - *signed_in
    - {name: place, reached: 'visible("h1.place-name", p == spot)'}
  success: "[(x.shortlist, x.property) for x in saves.added] == [(mine, spot)]"
  may_change: [saves.added]
  expert:
    - {use: save_place, with: {into: mine, liked_place: spot}}

list_of_favourites:
  tags: [create, saved, collect, long]
  difficulty: 4
  max_steps: 55
  held_out: true
  draw:
    me: choice(users)
    place: choice(towns)
    best: sample([x for x in properties if x.town == place], 3)
  target: (me, place)
  setup: |
    visit_as(me)
    for _n, _p in enumerate(best):
        _p.score = 98 - _n
    called = f"{choice(['Best of', 'Top three in', 'Dreaming of'])} {place.name}"
  goal:
    - >-
      Create a list called "{{ called }}" that holds the three places in {{ place.name }} with the highest guest
      scores, whatever the dates. {{ credentials_of(me) }}
    - >-
      From the guide to {{ place.name }}, save the three best-scored places to a new list named "{{ called }}".
      {{ credentials_of(me) }}
    - >-
      Start a saved list, "{{ called }}", and fill it with exactly the top three by guest score of all stays in
      {{ place.name }}. {{ credentials_of(me) }}
  milestones:
    - {name: list, reached: "any(gives_text(x.name, called) for x in shortlists.added)"}
    - {name: first, reached: any(x.property in best and x.shortlist in shortlists.added for x in saves.added)}
  success: >-
    len(shortlists.added) == 1 and all(own.user == me and gives_text(own.name, called) for own in shortlists.added)
    and len(saves.added) == 3 and all(x.property in best and x.shortlist in shortlists.added for x in saves.added)
  may_change: [shortlists.added, saves.added]
  expert:
    - *clear
    - {form: form.new-shortlist, when: not shortlists.added, values: {name: called}}
    - {use: open_menu, when: not shortlists.added, with: {owner: me, entry: "'/saved'"}}
    - {use: be_guest, with: {visitor: me}}
    - click: button.toggle-save
      where: p in best and own in shortlists.added and saves.get(shortlist=own, property=p) is None
    - {click: button.save-place, where: p in best and not any(x.property == p for x in saves.added)}
    - {click: a.to-place, where: p in best and not any(x.property == p for x in saves.added)}
    - {click: a.to-town, where: t == place}
    - {use: go_home}

prune_list:
  tags: [change, saved, bulk]
  difficulty: 3
  max_steps: 30
  draw:
    mine: choice(shortlists)
    floor: choice([75, 80, 85])
    entries: "[x for x in saves if x.shortlist == mine]"
    weak: sample(entries, randint(1, 3))
  target: mine
  setup: |
    me = visit_as(mine.user)
    for _x in entries:
        _x.property.score = floor - randint(1, 12) if _x in weak else floor + randint(0, 10)
  goal:
    - >-
      From my list "{{ mine.name }}", remove every place whose guest score is below {{ tenths(floor) }}.
      {{ credentials_of(me) }}
    - Keep only places scoring {{ tenths(floor) }} or more in my "{{ mine.name }}" list. {{ credentials_of(me) }}
    - >-
      Tidy "{{ mine.name }}" among my saved lists by dropping whatever is rated under {{ tenths(floor) }}.
      {{ credentials_of(me) }}
  milestones:
    - *signed_in
    - {name: list, reached: 'visible("ul.shortlist", shortlist == mine)'}
  success: set(saves.removed) == set(weak)
  may_change: [saves.removed]
  expert:
    - *clear
    - {click: button.unsave, where: x in weak}
    - {click: a.to-shortlist, where: own == mine}
    - {use: open_menu, with: {owner: me, entry: "'/saved'"}}
