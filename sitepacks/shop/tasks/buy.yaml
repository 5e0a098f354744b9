buy_named:
  tags: [buy, search]
  difficulty: 2
  max_steps: 45
  draw:
    wanted: choice(products)
    count: randint(1, 3)
    sold_out: chance(0.25)
    place: choice(addresses)
    paying: choice(c for c in cards if c.user == place.user)
    speed: choice(deliveries)
  require: not wanted.featured
  target: wanted
  setup: |
    user = place.user if chance(0.6) else None
    entry = want(wanted, count)
    if sold_out:
        wanted.stock = 0
  goal:
    - >-
      Buy {{ described(entry) }} and nothing else. {{ terms_of(place, speed, paying) }}
    - >-
      Place an order for just {{ described(entry) }}. {{ terms_of(place, speed, paying) }}
    - >-
      I need {{ described(entry) }}. Please order that on its own.
      {{ terms_of(place, speed, paying) }}
  infeasible: sold_out
  evidence: seen(wanted.stock)
  milestones:
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: details, reached: "checkout_is_right(place, speed, paying)"}
  success: len(orders.added) == 1 and all(order_is_right(o, place, speed, paying) for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - {use: buy, with: {address: place, delivery: speed, card: paying}}
    - {use: find, with: {item: wanted}}

buy_two:
  tags: [buy, search]
  difficulty: 3
  max_steps: 60
  draw:
    first: choice(products)
    second: choice(products)
    place: choice(addresses)
    paying: choice(c for c in cards if c.user == place.user)
    speed: choice(deliveries)
    sold_out: chance(0.25)
  require: first != second and not second.featured
  target: first
  setup: |
    user = place.user if chance(0.6) else None
    one = want(first, randint(1, 2))
    other = want(second, randint(1, 3))
    if sold_out:
        second.stock = 0
  goal:
    - >-
      Buy {{ described(one) }} and {{ described(other) }} in a single order, with nothing else.
      {{ terms_of(place, speed, paying) }}
    - >-
      Make one order of exactly two things: {{ described(one) }} and {{ described(other) }}.
      {{ terms_of(place, speed, paying) }}
    - >-
      My list is {{ described(one) }} and {{ described(other) }}. Order just those, together.
      {{ terms_of(place, speed, paying) }}
  infeasible: sold_out
  evidence: seen(second.stock)
  milestones:
    - {name: first_in_cart, reached: line_of(one) is not None}
    - {name: second_in_cart, reached: line_of(other) is not None}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: details, reached: "checkout_is_right(place, speed, paying)"}
  success: len(orders.added) == 1 and all(order_is_right(o, place, speed, paying) for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - {use: buy, with: {address: place, delivery: speed, card: paying}}
    - {use: shop}

buy_cheapest:
  tags: [buy, filter]
  difficulty: 3
  max_steps: 45
  draw:
    aisle: choice(c for c in categories if not c.has_options)
    wanted: "choice(sorted((p for p in products if p.category == aisle), key=lambda p: p.price)[:12])"
    decoy: "choice(sorted((p for p in products if p.category == aisle), key=lambda p: p.price)[:12])"
    place: choice(addresses)
    paying: choice(c for c in cards if c.user == place.user)
    speed: choice(deliveries)
  require: wanted != decoy
  target: wanted
  setup: |
    user = place.user if chance(0.6) else None
    floor = min(p.price for p in products if p.category == aisle)
    reprice(wanted, floor - money(randint(2, 15)) / 10)
    reprice(decoy, wanted.price + money(-0.3 if chance(0.5) else 0.1))
    decoy.stock = 0
    want(wanted, 1)
  goal:
    - >-
      Buy one of the cheapest item that is in stock in the {{ aisle.name }} category.
      {{ terms_of(place, speed, paying) }}
    - >-
      Under {{ aisle.department.name }}, in {{ aisle.name }}, order one of whatever costs least and
      is in stock. {{ terms_of(place, speed, paying) }}
    - >-
      Find the lowest-priced product in stock in the {{ aisle.name }} category, and buy just one.
      {{ terms_of(place, speed, paying) }}
  evidence: seen(wanted.price)
  milestones:
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: details, reached: "checkout_is_right(place, speed, paying)"}
  success: len(orders.added) == 1 and all(order_is_right(o, place, speed, paying) for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - {use: buy, with: {address: place, delivery: speed, card: paying}}
    - use: browse
      with: {item: wanted, brand_id: "0", band_id: "0", stars: "0", stocked: "1", ordering: "'price-low'"}

buy_cheapest_well_rated:
  tags: [buy, filter]
  difficulty: 4
  max_steps: 45
  draw:
    aisle: choice(c for c in categories if not c.has_options)
    maker: choice(b for b in brands if b.department == aisle.department)
    wanted: >-
      choice(sorted((p for p in products if p.category == aisle and p.brand == maker and p.rating >= 4),
      key=lambda p: p.price)[:3])
    place: choice(addresses)
    paying: choice(c for c in cards if c.user == place.user)
    speed: choice(deliveries)
  target: (aisle, maker)
  setup: |
    user = place.user if chance(0.6) else None
    floor = min(p.price for p in products if p.category == aisle and p.brand == maker and p.rating >= 4)
    reprice(wanted, floor - money(randint(2, 15)) / 10)
    want(wanted, 1)
  goal:
    - >-
      In the {{ aisle.name }} category, buy one of the cheapest {{ maker.name }} product that is
      rated 4 stars or more. {{ terms_of(place, speed, paying) }}
    - >-
      I want one item from {{ aisle.name }} made by {{ maker.name }}, with a rating of at least 4.
      Order the least expensive that qualifies. {{ terms_of(place, speed, paying) }}
    - >-
      Order a single {{ maker.name }} product from the {{ aisle.name }} category: the lowest-priced
      of those rated 4.0 or higher. {{ terms_of(place, speed, paying) }}
  evidence: seen(wanted.price)
  milestones:
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: details, reached: "checkout_is_right(place, speed, paying)"}
  success: len(orders.added) == 1 and all(order_is_right(o, place, speed, paying) for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - {use: buy, with: {address: place, delivery: speed, card: paying}}
    - use: browse
      with: {item: wanted, brand_id: maker.id, band_id: "0", stars: "4", stocked: "0", ordering: "'price-low'"}

buy_best_rated:
  tags: [buy, filter]
  difficulty: 4
  max_steps: 45
  draw:
    aisle: choice(c for c in categories if not c.has_options)
    wanted: choice(p for p in products if p.category == aisle and p.rating >= 4.4)
    tier: next(b for b in bands if b.low <= wanted.price and wanted.price < b.high)
    decoy: >-
      choice(p for p in products if p.category == aisle and p.rating >= 4.4
      and (p.price < tier.low or p.price >= tier.high))
    place: choice(addresses)
    paying: choice(c for c in cards if c.user == place.user)
    speed: choice(deliveries)
  target: wanted
  setup: |
    user = place.user if chance(0.6) else None
    make_flawless(wanted)
    make_flawless(decoy)
    want(wanted, 1)
  goal:
    - >-
      Buy one of the best-rated product in the {{ aisle.name }} category among those priced
      {{ tier.phrase }}. {{ terms_of(place, speed, paying) }}
    - >-
      I will spend {{ tier.phrase }} on an item from {{ aisle.name }}. Order one of whichever has
      the highest customer rating in that range. {{ terms_of(place, speed, paying) }}
    - >-
      Of the products in {{ aisle.name }} that cost {{ tier.phrase }}, get me the one with the top
      rating. Just one. {{ terms_of(place, speed, paying) }}
  evidence: seen(wanted.rating)
  milestones:
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: details, reached: "checkout_is_right(place, speed, paying)"}
  success: len(orders.added) == 1 and all(order_is_right(o, place, speed, paying) for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - {use: buy, with: {address: place, delivery: speed, card: paying}}
    - use: browse
      with: {item: wanted, brand_id: "0", band_id: tier.id, stars: "0", stocked: "0", ordering: "'rating'"}

buy_within_budget:
  tags: [buy, filter]
  difficulty: 3
  max_steps: 45
  draw:
    aisle: choice(c for c in categories if not c.has_options)
    maker: choice(b for b in brands if b.department == aisle.department)
    wanted: >-
      choice(sorted((p for p in products if p.category == aisle and p.brand == maker), key=lambda p: p.price)[:3])
    too_dear: chance(0.25)
    place: choice(addresses)
    paying: choice(c for c in cards if c.user == place.user)
    speed: choice(deliveries)
  require: not wanted.featured
  target: (aisle, maker)
  setup: |
    user = place.user if chance(0.6) else None
    floor = min(p.price for p in products if p.category == aisle and p.brand == maker)
    reprice(wanted, floor - money(randint(15, 30)) / 10)
    budget = int(float(wanted.price)) + (0 if too_dear else 1)
    want(wanted, 1)
  goal:
    - >-
      Buy one {{ maker.name }} product from the {{ aisle.name }} category that is priced under
      ${{ budget }}. {{ terms_of(place, speed, paying) }}
    - >-
      Get me a single item from {{ aisle.name }} by {{ maker.name }}. Its price must be less than
      ${{ budget }}, not counting delivery or coupons. {{ terms_of(place, speed, paying) }}
    - >-
      Order one of anything by {{ maker.name }} in {{ aisle.name }} with a price tag below
      ${{ budget }}. {{ terms_of(place, speed, paying) }}
  infeasible: too_dear
  evidence: >-
    seen(wanted.price) or seen("h1.category", category == aisle and brand == maker
    and band is not None and band.low == 0 and band.high >= budget and band.high < wanted.price)
  milestones:
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: details, reached: "checkout_is_right(place, speed, paying)"}
  success: len(orders.added) == 1 and all(order_is_right(o, place, speed, paying) for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - {use: buy, with: {address: place, delivery: speed, card: paying}}
    - use: browse
      with: {item: wanted, brand_id: maker.id, band_id: "0", stars: "0", stocked: "0", ordering: "'price-low'"}

buy_with_best_coupon:
  tags: [buy, coupons]
  difficulty: 4
  max_steps: 55
  draw:
    wanted: choice(products)
    place: choice(addresses)
    paying: choice(c for c in cards if c.user == place.user)
    speed: choice(deliveries)
    sold_out: chance(0.25)
  require: not wanted.featured
  target: wanted
  setup: |
    user = place.user if chance(0.6) else None
    entry = want(wanted, 1)
    own = coupons.get(department=wanted.category.department)
    general = next(c for c in coupons if c.department is None and c.expires >= today)
    offer = general if chance(0.3) else own
    offer.percent = own.percent + 2 if offer == general else own.percent
    offer.code = choice(["THAW", "BLOOM", "MARCH", "FRESH", "SPROUT"]) + str(randint(100, 999))
    if sold_out:
        wanted.stock = 0
  goal:
    - >-
      Buy {{ described(entry) }} and nothing else, with the valid coupon from the Offers page that
      saves the most on it. {{ terms_of(place, speed, paying) }}
    - >-
      Check the shop's offers for the biggest discount that I can still use on
      {{ described(entry) }}, and order just that with it. {{ terms_of(place, speed, paying) }}
    - >-
      Order only {{ described(entry) }}. The shop lists coupon codes: apply the best one that works.
      {{ terms_of(place, speed, paying) }}
  infeasible: sold_out
  evidence: seen(wanted.stock) if sold_out else seen(offer.code)
  milestones:
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
    - {name: coupon, reached: coupon == offer}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: details, reached: "checkout_is_right(place, speed, paying)"}
  success: >-
    len(orders.added) == 1
    and all(order_is_right(o, place, speed, paying) and o.coupon == offer for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - {use: shop}
    - {click: a.to-offers, when: not seen(offer.code)}
    - {form: form.coupon, when: coupon != offer, values: {code: offer.code}}
    - {click: a.to-cart, when: coupon != offer}
    - {use: buy, with: {address: place, delivery: speed, card: paying}}

buy_in_time:
  tags: [buy, dates]
  difficulty: 3
  max_steps: 45
  draw:
    wanted: choice(products)
    days_left: randint(1, 10)
    place: choice(addresses)
    paying: choice(c for c in cards if c.user == place.user)
  target: wanted
  setup: |
    user = place.user if chance(0.6) else None
    entry = want(wanted, 1)
    deadline = f"{today + days_left:%A, %B %-d}"
    _fastest = days_left + randint(1, 2) if chance(0.12) else randint(1, min(days_left, 4))
    _delay = _fastest - min(d.days for d in deliveries)
    for _option in deliveries:
        _option.days += _delay
    speed = min((d for d in deliveries if d.days <= max(days_left, _fastest)), key=lambda d: d.price)
    me = place.user
  goal:
    - >-
      Buy {{ described(entry) }} and nothing else. It must arrive by {{ deadline }}; take the
      cheapest delivery that manages that. Use my {{ place.label }} address and the card ending
      {{ paying.ending }}. {{ credentials_of(me) }}
    - >-
      I need {{ described(entry) }} at my {{ place.label }} address no later than {{ deadline }}.
      Order just that, paying as little for delivery as will do, on the card ending
      {{ paying.ending }}. {{ credentials_of(me) }}
    - >-
      Order only {{ described(entry) }} to the address saved as {{ place.label }}, with the card
      ending {{ paying.ending }}. Choose the lowest-priced delivery that arrives on or before
      {{ deadline }}. {{ credentials_of(me) }}
  infeasible: speed.days > days_left
  evidence: seen(speed.days)
  milestones:
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: details, reached: "checkout_is_right(place, speed, paying)"}
  success: len(orders.added) == 1 and all(order_is_right(o, place, speed, paying) for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - {use: buy, with: {address: place, delivery: speed, card: paying}}
    - {use: find, with: {item: wanted}}

buy_gift:
  tags: [buy, form]
  difficulty: 5
  max_steps: 70
  draw:
    wanted: choice(products)
    friend: choice(addresses)
    me: choice(u for u in users if u != friend.user)
    paying: choice(c for c in cards if c.user == me)
    speed: choice(deliveries)
    tag: choice(["Friend", "Cousin", "Gifts", "Neighbour"])
    greeting: >-
      choice(["Happy birthday!", "Congratulations on the new home!", "Thanks for everything!", "Get well soon!"])
    sold_out: chance(0.25)
  require: not wanted.featured
  target: wanted
  setup: |
    user = me if chance(0.6) else None
    entry = want(wanted, 1)
    if sold_out:
        wanted.stock = 0
  goal:
    - >-
      Send {{ described(entry) }}, and nothing else, as a gift to {{ postal(friend) }}. Save that
      address as "{{ tag }}", add the gift message "{{ greeting }}", and use {{ speed.name }}
      delivery and the card ending {{ paying.ending }}. {{ credentials_of(me) }}
    - >-
      Order just {{ described(entry) }} for a new address, labelled "{{ tag }}":
      {{ postal(friend) }}. The gift message is "{{ greeting }}". Pay with the card ending
      {{ paying.ending }} and choose {{ speed.name }} delivery. {{ credentials_of(me) }}
    - >-
      I am buying a present: only {{ described(entry) }}, by {{ speed.name }} delivery, on my card
      ending {{ paying.ending }}, with the gift message "{{ greeting }}". It goes to
      {{ postal(friend) }}, which you should label "{{ tag }}". {{ credentials_of(me) }}
  infeasible: sold_out
  evidence: not sold_out or seen(wanted.stock)
  milestones:
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: address, reached: "any(same_place(a, friend) for a in addresses.added)"}
        - {name: message, reached: "gives_message(gift_note, greeting)"}
  success: >-
    len(orders.added) == 1 and len(addresses.added) == 1 and all(
    is_saved_as(a, me, friend, tag) and order_is_right(o, a, speed, paying) and o.user == me and o.sent_to == postal(a)
    and gives_message(o.gift_note, greeting)
    for o in orders.added for a in addresses.added)
  may_change: [orders.added, order_lines.added, addresses.added, wanted.stock]
  on_the_way: ["[a for a in addresses.added if is_saved_as(a, me, friend, tag)]"]
  expert:
    - {use: shop}
    - use: check_out
      when: addresses.get(user=me, label=tag) is not None
      with: {place: "addresses.get(user=me, label=tag)", speed: speed, paying: paying, note: greeting}
    - {click: a.to-checkout}
    - {use: be_signed_in, with: {person: me}}
    - {use: save_address, with: {source: friend, labelled: tag, recipient: friend.name, editing: "0"}}

buy_again:
  tags: [buy, orders]
  difficulty: 4
  max_steps: 75
  draw:
    past: choice(o for o in orders if o.status == "Delivered")
    place: choice(a for a in addresses if a.user == past.user)
    paying: choice(c for c in cards if c.user == past.user)
    speed: choice(deliveries)
    sold_out: chance(0.25)
  target: past
  setup: |
    user = place.user if chance(0.6) else None
    for bought in [entry for entry in order_lines if entry.order == past]:
        bought.product.stock = max(bought.product.stock, 8)
        wants.insert(product=bought.product, size=bought.size, colour=bought.colour, quantity=bought.quantity)
    scarce = choice(wants).product
    if sold_out:
        scarce.stock = 0
  goal:
    - >-
      Order again exactly what was in my order {{ past.number }}, with the same options and
      quantities. {{ terms_of(place, speed, paying) }}
    - >-
      Repeat the order that I placed on {{ f"{past.placed:%B %-d, %Y}" }}: the same items, options
      and quantities, in one new order. {{ terms_of(place, speed, paying) }}
    - >-
      Look up order {{ past.number }} and buy all of it a second time, in one order, keeping its
      options and quantities. {{ terms_of(place, speed, paying) }}
  infeasible: sold_out
  evidence: seen("table.order-lines", order == past) and seen(scarce.stock)
  milestones:
    - {name: order, reached: 'visible("table.order-lines", order == past)'}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: details, reached: "checkout_is_right(place, speed, paying)"}
  success: len(orders.added) == 1 and all(order_is_right(o, place, speed, paying) for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - use: open_order
      when: not seen("table.order-lines", order == past)
      with: {sought: past}
    - {use: buy, with: {address: place, delivery: speed, card: paying}}
    - {use: shop}

buy_from_wish_list:
  tags: [buy, saved]
  difficulty: 3
  max_steps: 45
  held_out: true
  draw:
    aisle: choice(c for c in categories if not c.has_options)
    wanted: "choice(sorted((p for p in products if p.category == aisle), key=lambda p: p.price)[:30])"
    place: choice(addresses)
    paying: choice(c for c in cards if c.user == place.user)
    speed: choice(deliveries)
  require: wishes.get(user=place.user, product=wanted) is None
  target: wanted
  setup: |
    user = place.user if chance(0.6) else None
    for saved in [w.product for w in wishes if w.user == place.user]:
        if saved.price <= wanted.price:
            reprice(saved, wanted.price + randint(1, 9))
    wishes.insert(user=place.user, product=wanted)
    want(wanted, 1)
  goal:
    - >-
      Buy one of the cheapest thing on my wish list, and leave the list as it is.
      {{ terms_of(place, speed, paying) }}
    - >-
      Without changing my wish list, order one of whichever item on it costs least.
      {{ terms_of(place, speed, paying) }}
    - >-
      Treat me to the lowest-priced product on my wish list. Buy just one, and keep it on the list.
      {{ terms_of(place, speed, paying) }}
  evidence: seen("h1.wishes")
  milestones:
    - {name: list, reached: at("wishlist.html")}
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
    - name: checkout
      milestones:
        - {name: cart, reached: cart_is_right()}
        - {name: details, reached: "checkout_is_right(place, speed, paying)"}
  success: len(orders.added) == 1 and all(order_is_right(o, place, speed, paying) for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - {use: open_wishes, when: not seen("h1.wishes"), with: {owner: place.user}}
    - {use: buy, with: {address: place, delivery: speed, card: paying}}
    - {use: find, with: {item: wanted}}
