add_to_cart:
  tags: [change, cart, search]
  difficulty: 1
  max_steps: 25
  draw:
    aisle: choice(c for c in categories if c.has_options)
    wanted: choice(p for p in products if p.category == aisle)
    count: randint(1, 4)
    not_made: chance(0.25)
  target: wanted
  setup: |
    entry = want(wanted, count)
    if not_made:
        wanted.colours = [colour for colour in wanted.colours if colour != entry.colour]
  goal:
    - >-
      Put {{ described(entry) }} in the cart, and nothing else. Do not check out.
    - >-
      I want the cart to hold just {{ described(entry) }}. I will pay later.
    - >-
      Find and add {{ described(entry) }} to the cart, with nothing else, and stop there.
  infeasible: not_made
  evidence: seen("h1.product", product == wanted)
  milestones:
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
  success: cart_is_right()
  expert:
    - {use: shop}

edit_cart:
  tags: [cart, change]
  difficulty: 2
  max_steps: 35
  draw:
    first: choice(products)
    second: choice(products)
    third: choice(products)
    count: randint(3, 5)
  require: first != second and second != third and third != first
  target: first
  setup: |
    for each in shuffled([first, second, third]):
        put_in_cart(want(each, randint(1, 2)))
    wants.get(product=first).quantity = count
    wants.delete(wants.get(product=second))
  goal:
    - >-
      In my cart, change the quantity of "{{ first.title }}" to {{ count }} and remove
      "{{ second.title }}". Leave the rest alone, and do not check out.
    - >-
      Take "{{ second.title }}" out of the cart, and make it {{ count }} of "{{ first.title }}".
      Change nothing else.
    - >-
      I no longer want "{{ second.title }}", and I need {{ count }} of "{{ first.title }}" in all.
      Update the cart, but do not order yet.
  milestones:
    - {name: quantity, reached: in_cart(first) == count}
    - {name: removed, reached: in_cart(second) == 0 and in_cart(third) > 0}
  success: cart_is_right()
  expert:
    - {use: shop}

swap_size:
  tags: [cart, change]
  difficulty: 3
  max_steps: 35
  draw:
    aisle: choice(c for c in categories if c.has_options)
    wanted: choice(p for p in products if p.category == aisle)
    bystander: choice(products)
    not_made: chance(0.25)
  require: len(wanted.sizes) > 1 and bystander != wanted
  target: wanted
  setup: |
    entry = want(wanted, randint(1, 2))
    cart.insert(
        product=wanted, size=choice([size for size in wanted.sizes if size != entry.size]),
        colour=entry.colour, quantity=entry.quantity)
    put_in_cart(want(bystander, 1))
    if not_made:
        wanted.sizes = [size for size in wanted.sizes if size != entry.size]
  goal:
    - >-
      The "{{ wanted.title }}" in my cart is the wrong size. Replace it with size {{ entry.size }},
      in the same colour and quantity. Leave the rest, and do not check out.
    - >-
      Swap the "{{ wanted.title }}" in the cart for size {{ entry.size }}. Keep its colour and
      quantity, and everything else, as they are.
    - >-
      I picked the wrong size of "{{ wanted.title }}". Fix the cart so that it is size
      {{ entry.size }}, with no other change. I will order later.
  infeasible: not_made
  evidence: seen("h1.product", product == wanted)
  milestones:
    - {name: cart, reached: at("cart.html")}
    - {name: new_size, reached: line_of(entry) is not None}
  success: cart_is_right()
  expert:
    - {use: find, when: 'not seen("h1.product", product == wanted)', with: {item: wanted}}
    - {use: shop}
