buy_highest_spec:
  tags: [compare, buy]
  difficulty: 5
  max_steps: 65
  draw:
    aisle: choice(c for c in categories if not c.has_options)
    first: choice(p for p in products if p.category == aisle)
    second: choice(p for p in products if p.category == aisle)
    third: choice(p for p in products if p.category == aisle)
    place: choice(addresses)
    paying: choice(c for c in cards if c.user == place.user)
    speed: choice(deliveries)
    sold_out: chance(0.25)
  require: first != second and second != third and third != first
  target: first
  setup: |
    user = place.user if chance(0.6) else None
    wanted = choice([first, second, third])
    best = randint((aisle.spec_low + aisle.spec_high) // 2, aisle.spec_high)
    for rival in [first, second, third]:
        rival.spec = best if rival == wanted else randint(aisle.spec_low, best - 1)
        rival.stock = max(rival.stock, 6)
    want(wanted, 1)
    if sold_out:
        wanted.stock = 0
  goal:
    - >-
      Compare "{{ first.title }}", "{{ second.title }}" and "{{ third.title }}". Buy one of
      whichever has the highest figure for {{ aisle.spec_name.lower() }}.
      {{ terms_of(place, speed, paying) }}
    - >-
      I have a shortlist of three: "{{ first.title }}", "{{ second.title }}" and
      "{{ third.title }}". Order one of the product whose "{{ aisle.spec_name }}" specification is
      greatest. {{ terms_of(place, speed, paying) }}
    - >-
      Check "{{ aisle.spec_name }}" in the specifications of "{{ first.title }}",
      "{{ second.title }}" and "{{ third.title }}", and get me just the one with the largest number.
      {{ terms_of(place, speed, paying) }}
  infeasible: sold_out
  evidence: seen(first.spec) and seen(second.spec) and seen(third.spec) and seen(wanted.stock)
  milestones:
    - name: compared
      milestones:
        - {reached: seen(first.spec)}
        - {reached: seen(second.spec)}
        - {reached: seen(third.spec)}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: details, reached: "checkout_is_right(place, speed, paying)"}
  success: len(orders.added) == 1 and all(order_is_right(o, place, speed, paying) for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - {use: find, when: not seen(first.spec), with: {item: first}}
    - {use: find, when: not seen(second.spec), with: {item: second}}
    - {use: find, when: not seen(third.spec), with: {item: third}}
    - {use: buy, with: {address: place, delivery: speed, card: paying}}
    - {use: find, with: {item: wanted}}

price_gap:
  tags: [compare, lookup]
  difficulty: 2
  max_steps: 25
  draw:
    first: choice(products)
    second: choice(p for p in products if p.category == first.category)
  require: first != second and not first.featured and not second.featured
  target: first
  setup: |
    reprice(first, first.price + money(randint(1, 60)) / 10)
    if first.price == second.price:
        reprice(first, first.price + 2)
  goal:
    - >-
      What is the difference in price between "{{ first.title }}" and "{{ second.title }}"?
    - >-
      How much would I save by buying the cheaper of "{{ first.title }}" and "{{ second.title }}"
      instead of the other?
    - >-
      By how many dollars and cents do the prices of "{{ first.title }}" and "{{ second.title }}"
      differ?
  evidence: seen(first.price) and seen(second.price)
  answer: abs(first.price - second.price)
  milestones:
    - name: compared
      milestones:
        - {reached: seen(first.price)}
        - {reached: seen(second.price)}
  expert:
    - {use: find, when: not seen(first.price), with: {item: first}}
    - {use: find, when: not seen(second.price), with: {item: second}}

item_number_of_lightest:
  tags: [compare, lookup]
  difficulty: 3
  max_steps: 35
  held_out: true
  draw:
    aisle: choice(categories)
    first: choice(p for p in products if p.category == aisle)
    second: choice(p for p in products if p.category == aisle)
    third: choice(p for p in products if p.category == aisle)
  require: first != second and second != third and third != first
  target: first
  setup: |
    wanted = choice([first, second, third])
    wanted.grams = min([first.grams, second.grams, third.grams]) - 5 * randint(1, 4)
  goal:
    - >-
      Which of "{{ first.title }}", "{{ second.title }}" and "{{ third.title }}" weighs least?
      Answer with its item number.
    - >-
      Give me the item number of the lightest of these three: "{{ first.title }}",
      "{{ second.title }}" and "{{ third.title }}".
    - >-
      Compare the weights of "{{ first.title }}", "{{ second.title }}" and "{{ third.title }}", and
      reply with only the item number of the lightest.
  evidence: seen(first.grams) and seen(second.grams) and seen(third.grams)
  answer: wanted.sku
  milestones:
    - name: compared
      milestones:
        - {reached: seen(first.grams)}
        - {reached: seen(second.grams)}
        - {reached: seen(third.grams)}
  expert:
    - {use: find, when: not seen(first.grams), with: {item: first}}
    - {use: find, when: not seen(second.grams), with: {item: second}}
    - {use: find, when: not seen(third.grams), with: {item: third}}

save_longer_warranty:
  tags: [change, compare, saved]
  difficulty: 3
  max_steps: 40
  draw:
    first: choice(products)
    second: choice(p for p in products if p.category == first.category)
    me: choice(users)
  require: >-
    first != second and wishes.get(user=me, product=first) is None
    and wishes.get(user=me, product=second) is None
  target: first
  setup: |
    user = me if chance(0.6) else None
    months = sample([6, 12, 18, 24, 36, 60], 2)
    first.warranty = months[0]
    second.warranty = months[1]
    wanted = first if months[0] > months[1] else second
  goal:
    - >-
      Of "{{ first.title }}" and "{{ second.title }}", save the one with the longer warranty to my
      wish list. {{ credentials_of(me) }}
    - >-
      Add either "{{ first.title }}" or "{{ second.title }}" to my wish list, whichever is under
      warranty for longer. {{ credentials_of(me) }}
    - >-
      Compare the warranties on "{{ first.title }}" and "{{ second.title }}", and put only the
      better-covered one on my wish list. {{ credentials_of(me) }}
  evidence: seen(first.warranty) and seen(second.warranty)
  milestones:
    - name: compared
      milestones:
        - {reached: seen(first.warranty)}
        - {reached: seen(second.warranty)}
    - {name: signed_in, reached: user == me}
  success: len(wishes.added) == 1 and all(w.user == me and w.product == wanted for w in wishes.added)
  may_change: [wishes.added]
  expert:
    - {use: find, when: not seen(first.warranty), with: {item: first}}
    - {use: find, when: not seen(second.warranty), with: {item: second}}
    - {use: become, with: {who: me}}
    - {click: form.save button, where: product == wanted}
    - {use: find, with: {item: wanted}}
