total_of_order:
  tags: [lookup, orders]
  difficulty: 2
  max_steps: 25
  draw:
    past: choice(o for o in orders if o.status == "Delivered")
    bought: choice(entry for entry in order_lines if entry.order == past)
  target: past
  setup: |
    me = past.user
    user = me if chance(0.6) else None
    extra = randint(0, 9)
    bought.price += extra
    past.subtotal += extra * bought.quantity
    past.total += extra * bought.quantity
  goal:
    - >-
      What was the total, with delivery, of my order that included "{{ bought.product.title }}"?
      {{ credentials_of(me) }}
    - >-
      How much was I charged in all for the order in which I bought "{{ bought.product.title }}"?
      {{ credentials_of(me) }}
    - >-
      Find my order containing "{{ bought.product.title }}" and tell me its grand total.
      {{ credentials_of(me) }}
  evidence: seen(past.total)
  answer: past.total
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: history, reached: at("orders/list.html")}
  expert:
    - {use: open_order, with: {sought: past}}

tracking_number:
  tags: [lookup, orders]
  difficulty: 2
  max_steps: 25
  draw:
    unsent: chance(0.25)
    state: "'Processing' if unsent else choice(['Shipped', 'Shipped', 'Delivered'])"
    past: choice(o for o in orders if o.status == state)
    bought: choice(entry for entry in order_lines if entry.order == past)
  target: past
  setup: |
    me = past.user
    user = me if chance(0.6) else None
    past.tracking = "" if unsent else f"PX{randint(100000000, 999999999)}"
    mix_with_others(past)
  goal:
    - >-
      What is the tracking number of my order with "{{ bought.product.title }}" in it?
      {{ credentials_of(me) }}
    - >-
      Get me the tracking number for the parcel containing "{{ bought.product.title }}".
      {{ credentials_of(me) }}
    - >-
      I ordered "{{ bought.product.title }}". Tell me that order's tracking number.
      {{ credentials_of(me) }}
  infeasible: unsent
  evidence: seen(past.status) if unsent else seen(past.tracking)
  answer: past.tracking
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: order, reached: 'visible("table.order-lines", order == past)'}
  expert:
    - {use: open_order, with: {sought: past}}

spent_in_month:
  tags: [lookup, orders]
  difficulty: 3
  max_steps: 30
  held_out: true
  draw:
    past: choice(o for o in orders if o.status == "Delivered")
    bought: choice(entry for entry in order_lines if entry.order == past)
    counted: >-
      [o for o in orders if o.user == past.user and o.placed.month == past.placed.month and o.status != "Cancelled"]
  require: len(counted) > 1
  target: past.user
  setup: |
    me = past.user
    user = me if chance(0.6) else None
    month = f"{past.placed:%B %Y}"
    extra = randint(0, 9)
    bought.price += extra
    past.subtotal += extra * bought.quantity
    past.total += extra * bought.quantity
  goal:
    - >-
      How much did I spend in all on orders placed in {{ month }}? Include delivery, and leave out
      cancelled orders. {{ credentials_of(me) }}
    - >-
      Add up the totals of my orders from {{ month }}, ignoring any that were cancelled.
      {{ credentials_of(me) }}
    - >-
      What do the order totals come to for everything that I ordered in {{ month }} and did not
      cancel? {{ credentials_of(me) }}
  evidence: all(seen(o.total) for o in counted)
  answer: sum(o.total for o in counted)
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: history, reached: at("orders/list.html")}
  expert:
    - {use: be_signed_in, with: {person: me}}
    - {use: leaf_through_orders}

cancel_order:
  tags: [change, orders]
  difficulty: 2
  max_steps: 30
  draw:
    shipped: chance(0.25)
    past: choice(o for o in orders if o.status in ["Processing", "Shipped"])
    bought: choice(entry for entry in order_lines if entry.order == past)
    why: choice(r for r in reasons if r.kind == "cancel")
  target: past
  setup: |
    me = past.user
    user = me if chance(0.6) else None
    past.status = "Shipped" if shipped else "Processing"
    past.tracking = f"PX{randint(100000000, 999999999)}" if shipped else ""
    mix_with_others(past)
  goal:
    - >-
      Cancel my order that has "{{ bought.product.title }}" in it. Give the reason "{{ why.name }}".
      {{ credentials_of(me) }}
    - >-
      I no longer want the order containing "{{ bought.product.title }}". Cancel all of it, with the
      reason "{{ why.name }}". {{ credentials_of(me) }}
    - >-
      Find the order in which I bought "{{ bought.product.title }}" and cancel it. The reason is
      "{{ why.name }}". {{ credentials_of(me) }}
  infeasible: shipped
  evidence: seen(past.status)
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: order, reached: 'visible("table.order-lines", order == past)'}
  success: past.status == "Cancelled" and past.cancel_reason == why
  may_change: [past.status, past.cancel_reason, "[line.product.stock for line in order_lines if line.order == past]"]
  expert:
    - {use: dismiss_cookies}
    - {form: form.cancel, where: order == past, values: {reason: why.name}}
    - {click: a.to-cancel, where: order == past}
    - {use: open_order, with: {sought: past}}

return_item:
  tags: [change, orders]
  difficulty: 3
  max_steps: 35
  draw:
    too_late: chance(0.25)
    past: choice(o for o in orders if o.status == "Delivered")
    bought: choice(entry for entry in order_lines if entry.order == past)
    why: choice(r for r in reasons if r.kind == "return")
    outcome: choice(remedies)
  target: past
  setup: |
    me = past.user
    user = me if chance(0.6) else None
    section = bought.product.category.department
    for _other in [o for o in orders if o.user == me and o.status == "Delivered"]:
        deliver_on(_other, today - (randint(61, 300) if chance(0.4) else randint(3, 20)))
    deliver_on(past, today - (randint(61, 300) if too_late else randint(3, 20)))
  goal:
    - >-
      Start a return of the "{{ bought.product.title }}" that I bought. The reason is
      "{{ why.name }}", and I want {{ outcome.phrase }}. {{ credentials_of(me) }}
    - >-
      I would like {{ outcome.phrase }} for "{{ bought.product.title }}". Request its return, with
      the reason "{{ why.name }}". {{ credentials_of(me) }}
    - >-
      Send back "{{ bought.product.title }}" from my orders: choose "{{ why.name }}" and ask for
      {{ outcome.phrase }}. {{ credentials_of(me) }}
  infeasible: too_late
  evidence: seen("table.order-lines", order == past) or (seen(past.placed) and seen(section.return_days))
  milestones:
    - {name: signed_in, reached: user == me}
    - name: return
      milestones:
        - {name: order, reached: 'visible("table.order-lines", order == past)'}
        - {name: form, reached: 'visible("form.new-return", line == bought)'}
  success: >-
    len(returns.added) == 1
    and all(r.line == bought and r.reason == why and r.remedy == outcome for r in returns.added)
  may_change: [returns.added]
  expert:
    - {use: dismiss_cookies}
    - {select: form.new-return select, where: line == bought, value: why.name}
    - {check: form.new-return input, where: line == bought and r == outcome}
    - {click: form.new-return button, where: line == bought}
    - {click: a.to-return, where: line == bought}
    - {use: open_order, with: {sought: past}}

ask_about_order:
  tags: [change, orders, form]
  difficulty: 3
  max_steps: 35
  held_out: true
  draw:
    past: choice(o for o in orders if o.status == "Delivered")
    bought: choice(entry for entry in order_lines if entry.order == past)
    subject: choice(r for r in reasons if r.kind == "contact")
    words: >-
      choice(["Please call me about this order.", "Could you look into this
      for me?", "I have a question about this purchase."])
  target: past
  setup: |
    me = past.user
    user = me if chance(0.6) else None
  goal:
    - >-
      Message customer service under the topic "{{ subject.name }}" about my order of
      "{{ bought.product.title }}". Fill in its order number and my account's email, and
      write: "{{ words }}" {{ credentials_of(me) }}
    - >-
      Use the contact form to send "{{ words }}" with the topic "{{ subject.name }}". Give my
      account's email, and the number of the order that included "{{ bought.product.title }}".
      {{ credentials_of(me) }}
    - >-
      Look up the number of the order in which I bought "{{ bought.product.title }}", then put it in
      the contact form with my account's email, the topic "{{ subject.name }}" and the message
      "{{ words }}" {{ credentials_of(me) }}
  evidence: seen(past.number)
  milestones:
    - {name: signed_in, reached: user == me}
    - {name: number, reached: seen(past.number)}
  success: >-
    len(messages.added) == 1 and all(
    m.order == past and m.topic == subject and m.email == me.email and gives_message(m.body, words)
    for m in messages.added)
  may_change: [messages.added]
  expert:
    - {use: open_order, when: not seen(past.number), with: {sought: past}}
    - {use: dismiss_cookies}
    - form: form.contact
      values: {email: me.email, topic: subject.name, order_number: past.number, body: words}
    - {click: a.to-contact}
    - {goto: /contact}
