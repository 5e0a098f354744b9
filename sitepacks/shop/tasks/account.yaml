add_address:
  tags: [change, account, form]
  difficulty: 2
  max_steps: 35
  draw:
    model: choice(addresses)
    me: choice(u for u in users if u != model.user)
    tag: choice(["Office", "Sister", "Holiday flat", "Workshop", "Dorm"])
  target: model
  setup: |
    user = me if chance(0.6) else None
  goal:
    - >-
      Add {{ postal(model) }} to my address book, labelled "{{ tag }}". Keep my default address as
      it is. {{ credentials_of(me) }}
    - >-
      Save a new, non-default address called "{{ tag }}". The recipient is {{ model.name }}, at
      {{ model.street }} in {{ model.city }}, {{ model.region.name }}, ZIP code
      {{ model.zip_code }}. {{ credentials_of(me) }}
    - >-
      I need one more saved address, with the label "{{ tag }}": {{ postal(model) }}. Change nothing
      else. {{ credentials_of(me) }}
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: form, reached: at("account/address.html")}
  success: >-
    len(addresses.added) == 1 and all(
    is_saved_as(a, me, model, tag)
    for a in addresses.added)
  may_change: [addresses.added]
  expert:
    - {use: be_signed_in, with: {person: me}}
    - {use: save_address, with: {source: model, labelled: tag, recipient: model.name, editing: "0"}}

move_address:
  tags: [change, account, form]
  difficulty: 2
  max_steps: 35
  draw:
    place: choice(addresses)
    model: choice(addresses)
    unsaved: chance(0.25)
  require: model.user != place.user
  target: place
  setup: |
    me = place.user
    user = me if chance(0.6) else None
    moved_to = f"{model.street}, {model.city}, {model.region.name} {model.zip_code}"
    tag = place.label
    if unsaved:
        place.label = unused_label(me)
  goal:
    - >-
      Edit my {{ tag }} address so that it is {{ moved_to }}. Keep its label and recipient.
      {{ credentials_of(me) }}
    - >-
      The address saved as {{ tag }} has moved to {{ moved_to }}. Update that entry, with
      the same name and label. {{ credentials_of(me) }}
    - >-
      In my address book, change the street, city, state and ZIP code of the {{ tag }} entry
      to {{ moved_to }}. {{ credentials_of(me) }}
  infeasible: unsaved
  evidence: seen(place.label)
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: form, reached: 'visible("form.address", edit == place)'}
  success: same_place(place, model)
  may_change: [place.street, place.city, place.region, place.zip_code]
  expert:
    - {use: be_signed_in, with: {person: me}}
    - {use: save_address, with: {source: model, labelled: place.label, recipient: place.name, editing: place.id}}

set_default_address:
  tags: [change, account]
  difficulty: 1
  max_steps: 25
  draw:
    place: choice(a for a in addresses if not a.is_default)
    unsaved: chance(0.25)
  target: place
  setup: |
    me = place.user
    user = me if chance(0.6) else None
    former = addresses.get(user=me, is_default=True)
    tag = place.label
    if unsaved:
        place.label = unused_label(me)
  goal:
    - >-
      Make my saved {{ tag }} address the default. {{ credentials_of(me) }}
    - >-
      Set the address labelled {{ tag }} as my default for deliveries. {{ credentials_of(me) }}
    - >-
      From now on my default address should be the one saved as {{ tag }}. {{ credentials_of(me) }}
  infeasible: unsaved
  evidence: seen(place.label)
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: book, reached: at("account/addresses.html")}
  success: place.is_default and not former.is_default
  may_change: [place.is_default, former.is_default]
  expert:
    - {use: be_signed_in, with: {person: me}}
    - {click: form.make-default button, where: a == place}
    - {click: a.to-addresses}
    - {use: open_account}

delete_address:
  tags: [change, account]
  difficulty: 1
  max_steps: 25
  draw:
    place: choice(a for a in addresses if not a.is_default)
    elsewhere: choice(addresses)
    unsaved: chance(0.25)
  require: >-
    len([a for a in addresses if a.user == place.user and a.street in [place.street, elsewhere.street]]) == 1
    and elsewhere.street != place.street
  target: place
  setup: |
    me = place.user
    user = me if chance(0.6) else None
    named = elsewhere if unsaved else place
  goal:
    - >-
      Delete my saved address at {{ named.street }}. {{ credentials_of(me) }}
    - >-
      I no longer use {{ named.street }}. Take it out of my address book. {{ credentials_of(me) }}
    - >-
      Remove the address book entry for {{ named.street }}, {{ named.city }}. {{ credentials_of(me) }}
  infeasible: unsaved
  evidence: seen(place.street)
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: book, reached: at("account/addresses.html")}
  success: len(addresses.removed) == 1 and all(a == place for a in addresses.removed)
  may_change: [addresses.removed]
  expert:
    - {use: be_signed_in, with: {person: me}}
    - {click: form.delete-address button, where: a == place}
    - {click: a.to-addresses}
    - {use: open_account}

update_profile:
  tags: [change, account, form]
  difficulty: 2
  max_steps: 30
  draw:
    me: choice(users)
    new_phone: f"{randint(201, 989)}-555-{randint(100, 199):04d}"
  require: new_phone != me.phone
  target: me
  setup: |
    user = me if chance(0.6) else None
    me.newsletter = chance(0.5)
    subscribed = not me.newsletter
  goal:
    - >-
      Change my phone number to {{ new_phone }}, and
      {{ "subscribe me to" if subscribed else "unsubscribe me from" }} the newsletter.
      {{ credentials_of(me) }}
    - >-
      Turn the newsletter {{ "on" if subscribed else "off" }} in my account and set the phone number
      to {{ new_phone }}. {{ credentials_of(me) }}
    - >-
      My new number is {{ new_phone }}, and I {{ "would like" if subscribed else "no longer want" }}
      the weekly newsletter. Update my details. {{ credentials_of(me) }}
  milestones:
    - {name: signed_in, reached: user == me}
    - name: saved
      milestones:
        - {name: phone, reached: me.phone == new_phone}
        - {name: newsletter, reached: me.newsletter == subscribed}
  success: me.phone == new_phone and me.newsletter == subscribed
  may_change: [me.phone, me.newsletter]
  expert:
    - {use: be_signed_in, with: {person: me}}
    - form: form.profile
      values: {name: me.name, email: me.email, phone: new_phone, newsletter: subscribed}
    - {click: a.to-profile}
    - {use: open_account}

change_password:
  tags: [change, account, form]
  difficulty: 2
  max_steps: 30
  draw:
    me: choice(users)
    secret: f"{choice(users).password}-{randint(10, 99)}"
  target: me
  setup: |
    user = me if chance(0.6) else None
    login = credentials_of(me)
  goal:
    - >-
      Change my password to "{{ secret }}". {{ login }}
    - >-
      {{ login }} Replace that password with "{{ secret }}".
    - >-
      Set a new password, "{{ secret }}", on my account. {{ login }}
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: form, reached: at("account/password.html")}
  success: me.password == secret
  may_change: [me.password]
  expert:
    - {use: be_signed_in, with: {person: me}}
    - {form: form.new-password, values: {current: me.password, password: secret, again: secret}}
    - {click: a.to-password}
    - {use: open_account}

add_card:
  tags: [change, account, form]
  difficulty: 2
  max_steps: 30
  draw:
    me: choice(users)
    kind: choice(["Corvid", "Meridia", "Unipay"])
    long_number: f"9990 {randint(1000, 9999)} {randint(1000, 9999)} {randint(1000, 9999)}"
    ends: f"{randint(1, 12):02d}/{randint(27, 32)}"
  target: me
  setup: |
    user = me if chance(0.6) else None
  goal:
    - >-
      Save my new {{ kind }} card to my account: {{ long_number }}, expiring {{ ends }}.
      {{ credentials_of(me) }}
    - >-
      Add a payment card. It is a {{ kind }}, the number is {{ long_number }} and the expiry is
      {{ ends }}. {{ credentials_of(me) }}
    - >-
      Put the {{ kind }} card {{ long_number }} (expires {{ ends }}) among my saved cards.
      {{ credentials_of(me) }}
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: form, reached: at("account/cards.html")}
  success: >-
    len(cards.added) == 1 and all(
    c.user == me and c.network == kind and gives_digits(c.number, long_number) and c.expiry == ends
    for c in cards.added)
  may_change: [cards.added]
  expert:
    - {use: be_signed_in, with: {person: me}}
    - {form: form.new-card, values: {network: kind, number: long_number, expiry: ends}}
    - {click: a.to-cards}
    - {use: open_account}

register:
  tags: [create, account, form]
  difficulty: 2
  max_steps: 25
  draw:
    full_name: choice(users).name.split()[0] + " " + choice(users).name.split()[1]
    secret: f"{choice(users).password}-{randint(10, 99)}"
    subscribed: chance(0.5)
  target: full_name
  setup: |
    new_email = full_name.lower().replace(" ", "_") + "@letters.example"
  goal:
    - >-
      Create an account for {{ full_name }} with the email {{ new_email }} and the password
      "{{ secret }}", {{ "with" if subscribed else "without" }} the newsletter.
    - >-
      Register me. I am {{ full_name }}, {{ new_email }}; use the password "{{ secret }}". I
      {{ "want" if subscribed else "do not want" }} the newsletter.
    - >-
      Sign up as a new customer: name {{ full_name }}, email {{ new_email }}, password "{{ secret }}",
      newsletter {{ "on" if subscribed else "off" }}.
  milestones:
    - {name: form, reached: at("account/register.html")}
  success: >-
    len(users.added) == 1 and all(
    gives_text(u.name, full_name) and u.email == new_email and u.password == secret
    and u.newsletter == subscribed for u in users.added)
  may_change: [users.added]
  expert:
    - {use: dismiss_cookies}
    - form: form.register
      values: {name: full_name, email: new_email, password: secret, again: secret, newsletter: subscribed}
    - {click: a.to-register}
    - {click: a.to-sign-in}
    - {goto: /register}

prune_wish_list:
  tags: [change, saved]
  difficulty: 2
  max_steps: 30
  draw:
    me: choice(users)
    gone: sample([w for w in wishes if w.user == me], randint(1, 3))
  target: me
  setup: |
    user = me if chance(0.6) else None
    for saved in [w for w in wishes if w.user == me]:
        saved.product.stock = 0 if saved in gone else max(saved.product.stock, 7)
  goal:
    - >-
      Remove everything that is out of stock from my wish list, and keep the rest.
      {{ credentials_of(me) }}
    - >-
      Tidy my wish list: sold-out products should go, and those in stock should stay.
      {{ credentials_of(me) }}
    - >-
      Take the out-of-stock items, and only those, off my wish list. {{ credentials_of(me) }}
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: list, reached: at("wishlist.html")}
  success: set(wishes.removed) == set(gone)
  may_change: [wishes.removed]
  expert:
    - {use: dismiss_cookies}
    - {click: form.remove-wish button, where: wish in gone}
    - {use: open_wishes, with: {owner: me}}

write_review:
  tags: [change, reviews, form]
  difficulty: 3
  max_steps: 35
  draw:
    wanted: choice(products)
    me: choice(users)
    score: randint(1, 5)
  target: wanted
  setup: |
    user = me if chance(0.6) else None
    if score > 3:
        summary = choice(["Glad I bought it", "A keeper", "Solid choice"])
        words = choice(["It does everything that I hoped it would.", "Still as good as new after a month."])
    else:
        summary = choice(["Could be better", "Not quite right", "Underwhelming"])
        words = choice(["It feels flimsier than the price suggests.", "I have hardly used it since the first week."])
  goal:
    - >-
      Give "{{ wanted.title }}" a {{ score }}-star review with the headline "{{ summary }}" and the
      text "{{ words }}" {{ credentials_of(me) }}
    - >-
      Post a review of "{{ wanted.title }}". Rating: {{ score }} out of 5. Headline:
      "{{ summary }}". Review: "{{ words }}" {{ credentials_of(me) }}
    - >-
      Rate "{{ wanted.title }}" {{ score }} out of 5 for me, headed "{{ summary }}" and saying
      "{{ words }}" {{ credentials_of(me) }}
  milestones:
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
    - {name: form, reached: 'visible("form.new-review", product == wanted)'}
  success: >-
    len(reviews.added) == 1 and all(
    r.product == wanted and r.user == me and r.stars == score and gives_text(r.title, summary)
    and gives_text(r.body, words) for r in reviews.added)
  may_change: [reviews.added, wanted.review_count, wanted.star_total, wanted.rating]
  expert:
    - {use: become, with: {who: me}}
    - form: form.new-review
      where: product == wanted
      values: {stars: str(score), headline: summary, body: words}
    - {click: a.to-review-form, where: product == wanted}
    - {use: find, with: {item: wanted}}
