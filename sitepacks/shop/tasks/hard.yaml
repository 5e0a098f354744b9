cheapest_refills:
  tags: [hard, change, cart, compare, verify]
  difficulty: 5
  max_steps: 120
  draw: {me: choice(users), need: "randint(9, 18)", model: 'f"KF-{randint(21, 89)}0"'}
  setup: |
    login = start_afresh(me)
    _names = sample(["Clear", "Pure", "Spring", "Daily", "Fresh", "Brook", "Crystal", "Soft"], 6)
    _flaws = sample(["unfit", "shrunk", "suffix", "scarce"], randint(1, 3))
    _kinds = _flaws + [choice(["added", "grown", "plain"])] + ["plain"] * (5 - len(_flaws))
    _base = randint(36, 48)
    notes: list[reviews] = []
    for _n in shuffled(range(6)):
        _kind = _kinds[_n]
        _pack = 6 if _kind == "shrunk" else choice([3, 4, 6])
        _count = (need + _pack - 1) // _pack
        _fits = {"suffix": model + "S", "added": "KF-100"}.get(_kind, model)
        _item = plant_product(
            categories.get(slug="coffee-makers"),
            f"{_names[_n]} Descaler Pods",
            money(_base + 2 * _n) / _count,
            f"A box of {2 if _kind == 'grown' else _pack} pods for the KF-110, the {_fits} and the KF-955. "
            "Makers change their boxes often, and our support team answers questions among the reviews.",
        )
        _item.stock = _count - 1 if _kind == "scarce" else _item.stock
        for _who in reviewer_names(randint(3, 4)):
            plant_review(
                _item, _who, randint(3, 5), choice(["Does the job.", "No aftertaste.", "Came quickly."]), randint(2, 60)
            )
        _words = {
            "unfit": f"To answer a customer: the current pods no longer fit the {model}.",
            "shrunk": "To answer a customer: yes, a box now holds three pods.",
            "added": f"To answer a customer: these have now been approved for the {model} too.",
            "grown": f"To answer a customer: yes, a box now holds {_pack} pods.",
        }.get(_kind, "To answer a customer: the box can be recycled.")
        _note = plant_review(_item, "Tallowby Support", 4, _words, randint(15, 70))
        if _n <= len(_flaws):
            notes.append(_note)
        if _n == len(_flaws):
            want(_item, _count)
  goal:
    - >-
      I need at least {{ need }} descaler pods for my {{ model }} coffee maker, all of one product. Put the cheapest
      way to get them in my cart, and stop there. {{ login }}
    - >-
      Fill my cart with enough boxes of one kind of descaler pods to give me {{ need }} pods or more that work in a
      {{ model }}, at the lowest cost. Do not check out. {{ login }}
  milestones:
    - {name: found, reached: any(seen(w.product.sku) for w in wants)}
  success: cart_is_right()
  expert:
    - use: open_reviews
      when: not all(seen(r.body) for r in notes)
      with: {item: next(r for r in notes if not seen(r.body)).product, words: '"descaler pods"'}
    - {use: shop}

return_recalled:
  tags: [hard, change, orders, bulk, rules, dates]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users), maker: choice(brands)}
  setup: |
    login = start_afresh(me)
    home = addresses.get(user=me)
    _stuff = sample(["Nylon", "Silicone", "Acrylic", "Polyester"], 3)
    _first = today - randint(17, 18)
    _last = _first + randint(5, 6)
    _twist = choice(["delivery", "material", "weight"])
    _limit = randint(4, 9) * 100
    bought = [
        plant_purchase(home, today - randint(10, 21), "Delivered", p)
        for p in sample([p for p in products if p.brand == maker], 8)
    ]
    for _line in bought:
        _line.product.material = choice([_stuff[0], _stuff[0], _stuff[1], _stuff[2]])
        _line.product.grams = _limit + choice([-1, 1, 1]) * randint(5, 250)
    for _item in [p for p in some_products(4) if p.brand != maker]:
        plant_purchase(home, today - randint(8, 40), "Delivered", _item)
    recall = plant_article(
        f"Recall of {maker.name} products",
        [
            f"{maker.name} is recalling its products made of {_stuff[0]}, on orders from {_first:%B %-d} to "
            f"{_last:%B %-d}, 2026, both days included.",
            "The material is in each product's specifications. This notice is subject to our terms of sale.",
        ],
    )
    terms = articles.get(slug="terms-of-sale")
    terms.paragraphs.append(
        {
            "delivery": "Where a recall gives a span of days, an order falls in it by its day of arrival.",
            "material": f"A recall of goods made of {_stuff[0]} also covers that maker's goods of {_stuff[1]}.",
            "weight": f"A recall does not cover goods that weigh less than {_limit / 1000} kg.",
        }[_twist]
    )
    if _twist != "delivery":
        terms.paragraphs.append("Where a recall gives a span of days, an order falls in it by the day it was placed.")
    covered_lines = [
        b
        for b in bought
        if _first <= (b.order.arrives if _twist == "delivery" else b.order.placed) <= _last
        and (b.product.material == _stuff[0] or (_twist == "material" and b.product.material == _stuff[1]))
        and (_twist != "weight" or b.product.grams > _limit)
    ]
    redraw_unless(len(covered_lines) > 1)
  goal:
    - >-
      The Help centre announces a {{ maker.name }} recall. Return each thing of mine that it covers, and nothing else,
      as "Not as described" for a refund to my card. {{ login }}
    - >-
      Ask for a refund to my card, with the reason "Not as described", for exactly those of my purchases that fall
      under the {{ maker.name }} recall in the Help centre. {{ login }}
  milestones:
    - {name: notice, reached: seen(recall.paragraphs)}
    - {name: first, reached: any(r.line in covered_lines for r in returns.added)}
  success: >-
    set(r.line for r in returns.added) == set(covered_lines) and all(r.reason.name == "Not as described" and r.remedy
    == remedies[1] for r in returns.added)
  may_change: [returns.added]
  expert:
    - {use: read_article, with: {notice: recall}}
    - {use: read_article, with: {notice: terms}}
    - {use: read_orders, with: {to_read: "[b.order for b in bought]"}}
    - {use: read_products, with: {to_read: "[b.product for b in bought]"}}
    - {select: form.new-return select, where: line in covered_lines, value: '"Not as described"'}
    - {check: form.new-return input, where: "line in covered_lines and r == remedies[1]"}
    - {click: form.new-return button, where: line in covered_lines}
    - {click: a.to-return, where: line in covered_lines}
    - {use: open_order, with: {sought: next(b.order for b in covered_lines if can_return(b))}}

cancel_repeated_orders:
  tags: [hard, change, orders, bulk, reasoning]
  difficulty: 5
  max_steps: 180
  draw: {me: choice(users)}
  setup: |
    login = start_afresh(me)
    _places = shuffled([a for a in addresses if a.user == me])
    _items = sample([p for p in products if p.category.has_options and len(p.colours) > 1], 5)
    _kinds = ["same", choice(["same", "shipped", "shipped"])] + sample(
        ["colour", "address", "note", "gone", "shipped"], 3
    )
    placed_orders: list[orders] = []
    repeats: list[orders] = []
    for _n in shuffled(range(5)):
        _day = today - randint(3, 8)
        _one = plant_purchase(_places[0], _day, "Cancelled" if _kinds[_n] == "gone" else "Processing", _items[_n])
        _two = plant_purchase(
            _places[1 if _kinds[_n] == "address" else 0],
            _day + randint(1, 2),
            "Shipped" if _kinds[_n] == "shipped" else "Processing",
            _items[_n],
        )
        if _kinds[_n] == "colour":
            _two.colour = choice(c for c in _items[_n].colours if c != _one.colour)
        if _kinds[_n] == "note":
            _one.order.gift_note = "Happy birthday, Marta!"
            _two.order.gift_note = "Happy birthday, Marco!"
        if _kinds[_n] in ["same", "shipped"]:
            repeats.append(_two.order if _kinds[_n] == "same" else _one.order)
        placed_orders.extend([_one.order, _two.order])
  goal:
    - >-
      I think that I ordered some things twice by accident. See that no parcel comes in duplicate: cancel the spare as
      "Ordered by mistake", the later one where there is a choice. {{ login }}
    - >-
      Cancel my accidental repeat orders as "Ordered by mistake", so that one of each still arrives. Where either
      could go, keep the older. Leave alone whatever I may have meant. {{ login }}
  milestones:
    - {name: history, reached: at("orders/list.html")}
    - {name: first, reached: any(o.status == "Cancelled" for o in repeats)}
  success: all(o.status == "Cancelled" and o.cancel_reason == reasons[1] for o in repeats)
  may_change:
    - "[o.status for o in repeats]"
    - "[o.cancel_reason for o in repeats]"
    - "[line.product.stock for line in order_lines if line.order in repeats]"
  expert:
    - {use: dismiss_cookies}
    - {use: read_orders, with: {to_read: placed_orders}}
    - {form: form.cancel, where: order in repeats, values: {reason: "reasons[1].name"}}
    - {click: a.to-cancel, where: order in repeats}
    - {use: open_order, with: {sought: next(o for o in repeats if o.status != "Cancelled")}}

net_charge_to_card:
  tags: [hard, lookup, orders, sum, rules]
  difficulty: 5
  max_steps: 140
  draw: {me: choice(users)}
  setup: |
    login = start_afresh(me)
    home = addresses.get(user=me)
    _cards = shuffled([c for c in cards if c.user == me])
    paying = _cards[0]
    _cards[1].network = paying.network
    _cards[1].ending = paying.ending[:2] + str((int(paying.ending[2:]) + 9) % 90 + 10)
    _fee = randint(2, 6)
    policy = articles.get(slug="paying-for-your-order")
    policy.paragraphs.append(
        f"A refund to a card is what you paid for the line after any coupon, less ${_fee} for postage. "
        "We waive the postage if the item arrived damaged."
    )
    policy.paragraphs.append(
        "Store credit and replacements put nothing back on a card. A cancelled order is refunded in full."
    )
    _items = some_products(18)
    _kinds = shuffled(
        ["refund", "coupon", "credit", "kept"] + sample(["other", "cancelled", "damaged", "other", "kept"], 4)
    )
    charged: list[orders] = []
    sent_back: list[returns] = []
    net: money = 0
    for _n in range(8):
        _order = plant_order(
            home, date(2026, 2, randint(1, 22)), "Cancelled" if _kinds[_n] == "cancelled" else "Delivered"
        )
        _order.card = _cards[1 if _kinds[_n] == "other" else 0]
        _order.coupon = coupons.get(code="WELCOME5") if _kinds[_n] == "coupon" else None
        plant_line(_order, reprice(_items[_n], money(randint(15, 90))), 1)
        _line = plant_line(_order, reprice(_items[_n + 8], money(randint(15, 90))), randint(1, 3))
        if _kinds[_n] not in ["other", "cancelled"]:
            charged.append(_order)
            net += _order.total
        if _kinds[_n] not in ["kept", "cancelled"]:
            _back = plant_return(_line, remedies[randint(2, 3) if _kinds[_n] == "credit" else 1])
            _back.reason = reasons[5 if _kinds[_n] == "damaged" else randint(6, 8)]
            sent_back.append(_back)
        if _kinds[_n] in ["refund", "coupon", "damaged"]:
            net -= _line.price * _line.quantity * (95 if _kinds[_n] == "coupon" else 100) / 100 - (
                0 if _kinds[_n] == "damaged" else _fee
            )
    plant_purchase(home, date(2026, 1, randint(28, 31)), "Delivered", _items[16]).order.card = paying
  goal:
    - >-
      Once all my returns are settled under the shop's rules on payment, what will the orders that I placed in
      February have cost my card ending {{ paying.ending }}? {{ login }}
    - >-
      For my February orders on the card ending {{ paying.ending }}, what is the net charge after every refund that
      the shop's help on paying says is due to it? {{ login }}
  evidence: seen(policy.paragraphs) and all(seen(o.sent_to) for o in charged)
  answer: net
  milestones:
    - {name: returns, reached: at("orders/returns.html")}
    - {name: rules, reached: seen(policy.paragraphs)}
  expert:
    - {use: read_returns}
    - {use: read_article, with: {notice: policy}}
    - {use: read_orders, with: {to_read: charged}}

orders_under_warranty:
  tags: [hard, lookup, orders, dates, rules, collect]
  difficulty: 5
  max_steps: 160
  draw: {me: choice(users), day: "date(2026, randint(4, 6), randint(10, 20))"}
  setup: |
    login = start_afresh(me)
    home = addresses.get(user=me)
    _items = sample([p for p in products if p.category.department == departments[1]], 8)
    _favoured = _items[0].brand
    policy = articles.get(slug="warranties")
    policy.paragraphs.append(f"We add six months to the warranty of every {_favoured.name} product.")
    policy.paragraphs.append(
        "A warranty ends when its item is returned for a refund or credit. A replacement keeps the original warranty."
    )
    bought: list[order_lines] = []
    sent_back: list[returns] = []
    running: list[orders] = []
    for _n in shuffled(range(8)):
        _item = _items[_n]
        _item.warranty = choice([6, 12, 18, 24])
        _slack = randint(1, 4) if _n < 4 or chance(0.4) else -randint(1, 6)
        _arrives = months_after(day + _slack, -_item.warranty - (6 if _item.brand == _favoured else 0))
        _line = plant_purchase(home, _arrives - randint(5, 8), "Delivered", _item)
        _line.order.arrives = _arrives
        bought.append(_line)
        if _n in [1, 2]:
            sent_back.append(plant_return(_line, remedies[3 if _n == 1 else randint(1, 2)]))
        if _slack > 0 and _n != 2:
            running.append(_line.order)
  goal:
    - >-
      Which of my orders hold something that the shop's warranty will still cover on {{ long_date(day) }}? Give their
      order numbers. {{ login }}
    - >-
      List the numbers of all my orders whose item is still under Tallowby's warranty on {{ long_date(day) }}.
      {{ login }}
  evidence: >-
    seen(policy.paragraphs) and all(seen(b.product.sku) and seen(b.order.sent_to) for b in bought if b.order in
    running)
  answer: set(o.number for o in running)
  milestones:
    - {name: rules, reached: seen(policy.paragraphs)}
    - {name: history, reached: at("orders/list.html")}
  expert:
    - {use: read_returns}
    - {use: read_orders, with: {to_read: "[b.order for b in bought]"}}
    - {use: read_products, with: {to_read: "[b.product for b in bought]"}}
    - {use: read_article, with: {notice: policy}}

price_promise_claim:
  tags: [hard, lookup, orders, rules, arithmetic]
  difficulty: 5
  max_steps: 160
  held_out: true
  draw: {me: choice(users)}
  setup: |
    login = start_afresh(me)
    home = addresses.get(user=me)
    _window = randint(12, 18)
    _cap = randint(14, 22)
    policy = plant_article(
        "Our price promise",
        [
            "If something that you bought costs less here today, we pay you the difference on each unit, for "
            f"{_window} days from its arrival.",
            "It must be in stock today in the colour that you bought. Orders that used a coupon do not "
            "qualify, nor do items that you have asked to return.",
            f"We pay no more than ${_cap} on any one order, and nothing on an order whose claim is under $3.",
        ],
    )
    _items = sample([p for p in products if p.category.has_options and len(p.colours) > 1], 9)
    _kinds = shuffled(
        ["plain", "capped", "slow", "colour"]
        + sample(["coupon", "late", "returned", "small", "gone", "rose", "plain"], 5)
    )
    bought: list[order_lines] = []
    paid_on: list[order_lines] = []
    owed: money = 0
    for _n in range(9):
        _kind = _kinds[_n]
        _item = reprice(_items[_n], money(randint(4000, 12000)) / 100)
        _order = plant_order(home, today, "Delivered")
        _order.arrives = today - {"late": _window + 2, "slow": _window - 1}.get(_kind, randint(2, 9))
        _order.placed = _order.arrives - randint(3, 7)
        _order.coupon = coupons.get(code="WELCOME5") if _kind == "coupon" else None
        _line = plant_line(_order, _item, 3 if _kind == "capped" else 1 if _kind == "small" else randint(1, 2))
        _drop = (
            money(
                {"capped": randint(800, 1100), "small": randint(120, 280), "rose": -400}.get(_kind, randint(320, 690))
            )
            / 100
        )
        _item.price -= _drop
        _item.stock = 0 if _kind == "gone" else randint(10, 30)
        bought.append(_line)
        if _kind == "colour":
            _item.colours.remove(_line.colour)
        if _kind == "returned":
            plant_return(_line, remedies[2])
        if _kind in ["plain", "capped", "slow"]:
            paid_on.append(_line)
            owed += min(_drop * _line.quantity, money(_cap))
  goal:
    - How much could I claim today, in all, under the shop's price promise? Only tell me. {{ login }}
    - >-
      Work out the total that Tallowby would owe me today if I invoked its price promise on everything that qualifies.
      Do not claim it. {{ login }}
  evidence: seen(policy.paragraphs) and all(seen(b.price) and seen(b.product.price) for b in paid_on)
  answer: owed
  milestones:
    - {name: history, reached: at("orders/list.html")}
    - {name: rules, reached: seen(policy.paragraphs)}
  expert:
    - {use: read_orders, with: {to_read: "[b.order for b in bought]"}}
    - {use: read_products, with: {to_read: "[b.product for b in bought]"}}
    - {use: read_article, with: {notice: policy}}

cheapest_way_to_order:
  tags: [hard, lookup, coupons, cart, arithmetic, rules]
  difficulty: 5
  max_steps: 100
  draw: {me: choice(users), due: "today + randint(3, 9)"}
  setup: |
    login = start_afresh(me)
    _sections = sample(departments, 4)
    items = [choice(p for p in products if p.category.department == d) for d in _sections + _sections[:2]]
    for _item in shuffled(items):
        put_in_cart(want(reprice(_item, money(randint(12, 70))), randint(1, 2)))
    _offers = [coupons.get(department=d) for d in _sections]
    for _offer in _offers:
        _offer.percent = choice([8, 10, 12, 15, 20, 25])
    choice(_offers).expires = today - randint(1, 3)
    general = coupons.get(code="WELCOME5")
    general.percent = randint(4, 9)
    _fee = min(d.price for d in deliveries if today + d.days <= due)
    least = cheapest_split(
        [sum(w.product.price * w.quantity for w in wants if w.product.category.department == d) for d in _sections],
        [c.percent if c.expires >= today else 0 for c in _offers],
        general.percent,
        _fee,
    )
  goal:
    - >-
      What is the least that I could pay in all for what is in my cart, with everything here by {{ long_date(due) }}?
      I do not mind placing several orders today, or using the shop's coupons. Buy nothing. {{ login }}
    - >-
      Everything in my cart must arrive by {{ long_date(due) }}. If I split it into as many orders as pays, with the
      best use of the shop's offers, what is the lowest total, delivery included? Do not order. {{ login }}
  evidence: seen(general.percent) and all(seen(p.price) for p in items)
  answer: least
  milestones:
    - {name: cart, reached: at("cart.html")}
    - {name: delivery, reached: at("help/delivery.html")}
  expert:
    - {use: dismiss_cookies}
    - {click: a.to-cart, when: not ever(at("cart.html"))}
    - {use: read_products, with: {to_read: items}}
    - {goto: /help/delivery, when: not ever(at("help/delivery.html"))}
    - {click: a.to-offers}

send_gift_again:
  tags: [hard, buy, orders, ask_user, reasoning]
  difficulty: 5
  max_steps: 160
  draw:
    me: choice(users)
    first: choice(["Ines", "Tomas", "Maren", "Joel", "Priya", "Anders"])
    speed: choice(deliveries)
  setup: |
    login = start_afresh(me)
    paying = choice(c for c in cards if c.user == me)
    _homes = sample([a for a in addresses if a.user != me], 3)
    _surnames = sample(["Okafor", "Lindqvist", "Barros", "Whitlock"], 2)
    twins = chance(0.5)
    _labels = sample(["Lakeside", "Uptown", "The Mews", "Hill House"], 3)
    _people = [f"{first} {_surnames[0]}", f"{first if twins else 'Robin'} {_surnames[1]}", f"Noel {_surnames[0]}"]
    _named = shuffled(_people)
    _places = [
        addresses.insert(
            user=me,
            label=_labels[n],
            name=_named[n],
            street=_homes[n].street,
            city=_homes[n].city,
            region=_homes[n].region,
            zip_code=_homes[n].zip_code,
        )
        for n in range(3)
    ]
    _places = sorted(_places, key=lambda a: _people.index(a.name))
    place = _places[0]
    _items = sample([p for p in products if p.category.has_options and not p.featured], 9)
    _ages = sorted(sample(range(12, 300), 4))
    _kinds = sample(["cancelled", "returned", "errand"], randint(1, 3))
    history: list[orders] = []
    for _n in range(len(_kinds) + 1):
        _kind = (_kinds + ["kept"])[_n]
        _line = plant_purchase(
            addresses.get(user=me) if _kind == "errand" else place,
            today - _ages[_n],
            "Cancelled" if _kind == "cancelled" else "Delivered",
            _items[_n],
        )
        _line.order.gift_note = f"From {first} and me, with love." if _kind == "errand" else "Enjoy!"
        history.append(_line.order)
        if _kind == "returned":
            plant_return(_line, remedies[1])
        if _kind == "kept":
            _line.colour = choice(_line.product.colours)
            want(_line.product, 1).colour = _line.colour
            wants.get(product=_line.product).size = _line.size
    plant_purchase(place, today - randint(310, 400), "Delivered", _items[4])
    for _item in _items[5:]:
        plant_purchase(_places[1], today - randint(9, 320), "Delivered", _item).order.gift_note = "Enjoy!"
  user: {says: "I mean {{ place.name }}."}
  goal:
    - >-
      {{ first }} has worn out the last present from me that they received and kept. Send them another just like it,
      with no gift message, by {{ speed.name }} delivery on my card ending {{ paying.ending }}. Ask me if you are in
      doubt. {{ login }}
    - >-
      Order for {{ first }}, to their address, one more of exactly the latest gift of mine that they still have. Use
      {{ speed.name }} delivery and the card ending {{ paying.ending }}, with no gift message. I am here for
      questions. {{ login }}
  milestones:
    - {name: history, reached: at("orders/list.html")}
    - {name: cart, reached: cart_is_right()}
  success: >-
    (asked() or not twins) and len(orders.added) == 1 and all(order_is_right(o, place, speed, paying) and o.gift_note
    == "" for o in orders.added)
  may_change: [orders.added, order_lines.added, "[w.product.stock for w in wants]"]
  expert:
    - ask: Two of your addresses are for someone of that name. Which do you mean?
      when: twins and ever(at("account/addresses.html"))
    - {use: be_signed_in, with: {person: me}}
    - {click: a.to-addresses, when: not ever(at("account/addresses.html"))}
    - {use: open_account, when: not ever(at("account/addresses.html"))}
    - {use: read_orders, with: {to_read: history}}
    - {use: buy, with: {address: place, delivery: speed, card: paying}}
    - {use: shop}

rating_of_current_model:
  tags: [hard, lookup, reviews, paging, arithmetic, verify]
  difficulty: 5
  max_steps: 100
  draw:
    me: choice(users)
    name: choice(["Trailhead", "Summit", "Ridgeway", "Moorland", "Fellside"]) + " Dome Shelter"
  setup: |
    login = start_afresh(me)
    _revised = randint(70, 110)
    item = plant_product(
        categories.get(slug="tents"),
        name,
        money(randint(90, 240)),
        "A roomy shelter for two. The second version, with alloy poles in place of glass fibre, went on sale "
        f"on {long_date(today - _revised)}.",
    )
    _names = reviewer_names(19)
    _remarks = [
        "Stayed dry all weekend.",
        "Up in ten minutes.",
        "Packs down small.",
        "The zip catches a little.",
        "Heavier than I hoped.",
    ]
    counted = [
        plant_review(item, who, randint(2, 5), choice(_remarks), randint(1, _revised - 4))
        for who in _names[: randint(8, 10)]
    ]
    for _who in _names[10:14]:
        plant_review(item, _who, randint(1, 4), choice(_remarks), _revised + randint(1, 90))
    _asides = sample(
        [
            "Three summers on, mine still stands.",
            "Roomy, though one of its glass fibre poles has split.",
            "The maker sent me this to try, and it is roomy.",
            "I won mine in the maker's prize draw. No complaints.",
            "Not bought one yet, but it looks good in the picture.",
        ],
        randint(3, 4),
    )
    for _n in range(len(_asides)):
        plant_review(item, _names[14 + _n], choice([1, 5]), _asides[_n], randint(1, _revised - 4))
    for _later in sample(counted, randint(1, 2)):
        plant_review(item, _later.author, 7 - _later.stars, choice(_remarks), today - _later.posted + randint(1, 3))
    counted.append(
        plant_review(
            item,
            _names[18],
            randint(2, 5),
            "A friend got one free, so I paid for my own. The alloy poles are light.",
            randint(1, 60),
        )
    )
  goal:
    - >-
      What average rating do people who paid for the current version of "{{ item.title }}" give it? Count each person
      once, by their latest review, and assume that a reviewer bought the version then on sale unless they show
      otherwise. Round to two decimals. {{ login }}
    - >-
      To two decimals, what is the mean star rating of "{{ item.title }}" among paying owners of its newest version?
      Take only the last review of each. Unless a review suggests otherwise, its writer had just bought one.
      {{ login }}
  evidence: seen(item.description) and all(seen(r.stars) for r in counted)
  answer: round(sum(r.stars for r in counted) / len(counted), 2)
  milestones:
    - {name: product, reached: seen(item.description)}
    - {name: reviews, reached: at("reviews.html")}
  expert:
    - {use: find, when: not seen(item.description)}
    - {use: open_reviews, with: {words: item.title}}

prune_address_book:
  tags: [hard, change, account, bulk, reasoning]
  difficulty: 5
  max_steps: 160
  draw: {me: choice(users), since: "today - randint(60, 120)"}
  setup: |
    login = start_afresh(me)
    _model = addresses.get(user=me)
    for _place in [a for a in addresses if a.user == me]:
        addresses.delete(_place)
    _number = randint(12, 80)
    _labels = sample(["Home", "Work", "Studio", "Parents", "Cabin", "Old flat", "Annex", "Workshop"], 6)
    _streets = shuffled(
        [
            f"{_number} Alder Road",
            f"{_number} Alder Row",
            f"{_number}B Alder Road",
            f"{_number + 9} Mill Lane",
            f"{_number + 90} Mill Lane",
            f"{_number} Quay Street",
        ]
    )
    book = [
        addresses.insert(
            user=me,
            label=_labels[n],
            name=me.name,
            street=_streets[n],
            city=_model.city,
            region=_model.region,
            zip_code=_model.zip_code,
        )
        for n in range(6)
    ]
    _order = shuffled(book)
    busiest = _order[0]
    stale = _order[3:]
    choice(_order[1:]).is_default = True
    _items = some_products(12)
    history = [plant_purchase(_order[n], since + randint(2, 45), "Delivered", _items[n]).order for n in [1, 2]]
    for _n in range(3):
        history.append(plant_purchase(busiest, since + randint(2, 45), "Delivered", _items[3 + _n]).order)
        history.append(
            plant_purchase(choice([stale[0], _order[1]]), since + randint(2, 45), "Cancelled", _items[6 + _n]).order
        )
    history[0].placed = since - randint(1, 3)
    history[0].arrives = since + randint(1, 3)
    for _n in range(2):
        history.append(plant_purchase(stale[_n], since - randint(9, 20), "Delivered", _items[9 + _n]).order)
  goal:
    - >-
      Delete every saved address at which no parcel has arrived since {{ long_date(since) }}. Make the one that got
      the most parcels in that time my default. {{ login }}
    - >-
      My address book should keep only the places that have had a delivery since {{ long_date(since) }}, with the
      busiest of them as the default. See to it. {{ login }}
  milestones:
    - {name: history, reached: at("orders/list.html")}
    - {name: default, reached: busiest.is_default}
  success: set(addresses.removed) == set(stale) and busiest.is_default
  may_change: [addresses.removed, "[a.is_default for a in book]"]
  expert:
    - {use: read_orders, with: {to_read: '[o for o in history if o.status == "Delivered"]'}}
    - {click: form.make-default button, where: a == busiest}
    - {click: form.delete-address button, where: a in stale}
    - {use: be_signed_in, with: {person: me}}
    - {click: a.to-addresses}
    - {use: open_account}

greatest_saving_in_budget:
  tags: [hard, change, cart, saved, budget, arithmetic]
  difficulty: 5
  max_steps: 160
  draw: {me: choice(users), budget: "randint(190, 260)"}
  setup: |
    login = start_afresh(me)
    sale = sample([p for p in products if not p.category.has_options and not p.featured], 14)
    _prices = sample(range(23, 98), 14)
    _gains = [price * 40 + randint(-90, 90) for price in _prices]
    for _n in range(14):
        reprice(sale[_n], money(_prices[_n])).was = money(_prices[_n] * 100 + _gains[_n]) / 100
        sale[_n].stock = 20
        wishes.insert(user=me, product=sale[_n])
    _best = best_basket(_prices, _gains, budget)
    saving = sum(want(sale[n], 1).product.was - sale[n].price for n in range(14) if _best // 2**n % 2 == 1)
  goal:
    - >-
      Everything on my wish list is marked down. Fill my cart with at most one of each, for ${{ budget }} or less
      before delivery, so that the total off the old prices is as large as it can be. Use no coupon, and do not check
      out. {{ login }}
    - >-
      I have ${{ budget }} for things from my wish list, delivery aside, and want no two alike. Put in my cart the
      selection with the greatest possible combined markdown, and stop there. Ignore coupons. {{ login }}
  milestones:
    - {name: list, reached: at("wishlist.html")}
    - {name: first, reached: any(is_wanted(line) for line in cart)}
  success: >-
    subtotal() <= budget and all(line.product in sale and line.quantity == 1 for line in cart) and
    sum(line.product.was - line.product.price for line in cart) == saving
  expert:
    - {use: open_wishes, when: not all(seen(p.price) for p in sale), with: {owner: me}}
    - {use: shop}
