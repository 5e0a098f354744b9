price_of:
  tags: [lookup, search]
  difficulty: 1
  max_steps: 15
  draw:
    wanted: choice(products)
  require: not wanted.featured
  setup: |
    reprice(wanted, wanted.price + randint(0, 9))
  goal:
    - >-
      How much does "{{ wanted.title }}" cost?
    - >-
      What is the current price of "{{ wanted.title }}"?
    - >-
      Look up "{{ wanted.title }}" and tell me its price.
  evidence: seen(wanted.price)
  answer: wanted.price
  milestones:
    - {name: found, reached: seen(wanted.price)}
  expert:
    - {use: find, with: {item: wanted}}

spec_of:
  tags: [lookup, search]
  difficulty: 1
  max_steps: 15
  draw:
    wanted: choice(products)
  setup: |
    aisle = wanted.category
    wanted.spec = randint(max(aisle.spec_low, 5), aisle.spec_high)
  goal:
    - >-
      What figure does the shop give for the {{ aisle.spec_name.lower() }} of "{{ wanted.title }}"?
      Answer in {{ aisle.spec_unit }}.
    - >-
      Find "{{ aisle.spec_name }}" in the specifications of "{{ wanted.title }}", and tell me the
      number.
    - >-
      For "{{ wanted.title }}", what number is listed under "{{ aisle.spec_name }}"
      ({{ aisle.spec_unit }})?
  evidence: seen(wanted.spec)
  unit: "{{ aisle.spec_unit }}"
  answer: wanted.spec
  milestones:
    - {name: listed, reached: seen(wanted.title)}
  expert:
    - {use: find, with: {item: wanted}}

colours_of:
  tags: [lookup, search]
  difficulty: 1
  max_steps: 15
  draw:
    aisle: choice(c for c in categories if c.has_options)
    wanted: choice(p for p in products if p.category == aisle)
  target: wanted
  setup: |
    palette = ["Black", "White", "Navy", "Charcoal", "Olive", "Sand", "Teal", "Mustard", "Plum"]
    wanted.colours = sample(palette, randint(2, 5))
  goal:
    - >-
      Which colours does "{{ wanted.title }}" come in? List them all.
    - >-
      List every colour offered for "{{ wanted.title }}".
    - >-
      What are my colour choices for "{{ wanted.title }}"?
  evidence: seen("h1.product", product == wanted)
  answer: set(wanted.colours)
  milestones:
    - {name: listed, reached: seen(wanted.title)}
  expert:
    - {use: find, with: {item: wanted}}

name_of_dearest:
  tags: [lookup, filter]
  difficulty: 2
  max_steps: 25
  draw:
    aisle: choice(categories)
    maker: choice(b for b in brands if b.department == aisle.department)
    wanted: >-
      choice(sorted((p for p in products if p.category == aisle and p.brand == maker), key=lambda p: -p.price)[:4])
  require: not wanted.featured
  target: (aisle, maker)
  setup: |
    ceiling = max(p.price for p in products if p.category == aisle and p.brand == maker)
    reprice(wanted, ceiling + randint(1, 15))
  goal:
    - >-
      What is the full name of the most expensive {{ maker.name }} product in the {{ aisle.name }}
      category, in stock or not?
    - >-
      In {{ aisle.name }}, which product by {{ maker.name }} has the highest price? Count sold-out
      ones too, and give its full name.
    - >-
      Give me the full title of the priciest item that {{ maker.name }} has in the {{ aisle.name }}
      category, whether or not it is in stock.
  evidence: seen(wanted.price)
  answer: wanted.title
  milestones:
    - {name: listed, reached: 'visible("h1.category", category == aisle)'}
  expert:
    - use: browse
      with: {item: wanted, brand_id: maker.id, band_id: "0", stars: "0", stocked: "0", ordering: "'price-high'"}

count_matching:
  tags: [lookup, filter]
  difficulty: 2
  max_steps: 25
  draw:
    wanted: choice(p for p in products if p.stock >= 1)
    aisle: wanted.category
    maker: wanted.brand
    tier: next(b for b in bands if b.low <= wanted.price and wanted.price < b.high)
    flipped: >-
      choice(p for p in products if p.category == aisle and p.brand == maker and p.price >= tier.low
      and p.price < tier.high)
    other: >-
      choice(p for p in products if p.category == aisle and p.brand == maker and p.price >= tier.low
      and p.price < tier.high and p.stock >= 1)
  require: wanted != other and flipped != wanted and flipped != other
  target: (aisle, maker)
  setup: |
    before = len(
        [
            p
            for p in products
            if p.category == aisle
            and p.brand == maker
            and p.price >= tier.low
            and p.price < tier.high
            and p.stock >= 1
        ]
    )
    total = before - min(flipped.stock, 1)
    flipped.stock = 0 if chance(0.5) else 14
    total += min(flipped.stock, 1)
  goal:
    - >-
      How many {{ maker.name }} products in the {{ aisle.name }} category are in stock and cost
      {{ tier.phrase }}?
    - >-
      Count the in-stock items by {{ maker.name }} under {{ aisle.name }} that are priced
      {{ tier.phrase }}.
    - >-
      In {{ aisle.name }}, how many different products could I order today from {{ maker.name }} at
      a price {{ tier.phrase }}? Leave out sold-out ones.
  evidence: >-
    seen("p.count", brand == maker and band == tier and listed == total)
    or (seen(wanted.stock) and seen(other.stock) and seen(flipped.stock))
  answer: total
  milestones:
    - {name: listed, reached: 'visible("h1.category", category == aisle)'}
  expert:
    - use: browse
      with: {item: wanted, brand_id: maker.id, band_id: tier.id, stars: "0", stocked: "1", ordering: "'best'"}

date_of_worst_review:
  tags: [lookup, reviews]
  difficulty: 2
  max_steps: 25
  draw:
    wanted: choice(products)
    worst: "min((r for r in reviews if r.product == wanted), key=lambda r: r.stars)"
  require: >-
    wanted.review_count >= 5
    and len([r for r in reviews if r.product == wanted and r.stars == worst.stars]) == 1
  target: wanted
  setup: |
    worst.posted = today - randint(90, 265)
  goal:
    - >-
      On what date was the lowest-rated review of "{{ wanted.title }}" posted?
    - >-
      Find the review of "{{ wanted.title }}" with the fewest stars. When was it written?
    - >-
      Give me the date of the harshest review, by stars, of "{{ wanted.title }}".
  evidence: seen(worst.posted)
  answer: worst.posted
  milestones:
    - {name: found, reached: 'visible("h1.product", product == wanted)'}
    - {name: reviews, reached: 'visible("h1.reviews", product == wanted)'}
  expert:
    - {use: dismiss_cookies}
    - {form: form.review-order, where: product == wanted, values: {sort: "'lowest'"}}
    - {click: a.to-reviews, where: product == wanted}
    - {use: find, with: {item: wanted}}

return_window:
  tags: [lookup, help]
  difficulty: 2
  max_steps: 25
  draw:
    wanted: choice(products)
  setup: |
    section = wanted.category.department
    section.return_days = choice([14, 21, 28, 35, 40, 50, 60, 75, 90])
  goal:
    - >-
      If I buy "{{ wanted.title }}", how many days after delivery do I have to return it?
    - >-
      How long, in days, is the return period for "{{ wanted.title }}"?
    - >-
      By the shop's returns policy, within how many days can "{{ wanted.title }}" be sent back?
  evidence: seen(section.return_days)
  answer: section.return_days
  milestones:
    - {name: policy, reached: at("help/returns.html")}
  expert:
    - use: find
      when: not seen("h1.product", product == wanted)
      with: {item: wanted}
    - {use: dismiss_cookies}
    - {click: a.to-return-policy}
    - {goto: /help/returns}
