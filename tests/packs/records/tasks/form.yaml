add_customer:
  tags: [form]
  difficulty: 3
  draw:
    company: choice(["Juniper Metals", "Kittiwake Tours", "Larch Street Dental", "Medlar Foods"])
    area: choice(regions)
    limit: money(randint(2, 90) * 50)
    joined: today - randint(1, 700)
    ways: sorted(sample(["email", "phone", "post"], 2))
    subscribed: chance(0.5)
  setup: |
    address = "team@" + company.split()[0].lower() + ".example"
  goal:
    - >-
      Add {{ company }} ({{ address }}) in the {{ area.name }} region, a customer since
      {{ joined }} with a credit limit of ${{ limit }}. Contact is by {{ " and ".join(ways) }}, and
      they {{ "want" if subscribed else "do not want" }} the newsletter.
  milestones:
    - {reached: at("new.html") and fields.name == company}
  success: >-
    len(customers.added) == 1 and all(
    c.name == company and c.email == address and c.region == area and c.credit == limit
    and c.since == joined and c.channels == set(ways) and c.newsletter == subscribed
    and c.seats == 1
    for c in customers.added)
  may_change: [customers.added]
  expert:
    - {use: dismiss}
    - {click: button.keep}
    - form: form.customer
      values:
        name: company
        email: address
        region: area.name
        credit-limit: str(limit)
        seats: "'1'"
        discount: "''"
        since: str(joined)
        channels: ways
        newsletter: subscribed
    - {click: a.new}
    - {goto: /customers/new}
