format: 1
description: A table of customers with bulk actions, a confirming dialog, an overlay and a long form.
hosts: [records.example]
start: /customers

tables:
  regions:
    columns: {name: text}
    rows: [{name: North}, {name: South}, {name: Coast}]
  customers:
    file: data/customers.csv
    columns:
      name: text
      email: text
      region: regions
      status: text = "active"
      credit: money
      discount: float
      seats: int = 1
      since: date
      channels: set[text]
      products: list[text]
      newsletter: bool
      note: text | None
  pins:
    columns: {customer: customers}
    unique: [customer]
scratch: [pins]

session:
  notice_open: bool
  heading: text

page:
  ticked: set[customers]
  renaming: customers | None

functions: |
  def listed(statuses: list[text]) -> list[customers]:
      return sorted((c for c in customers if not statuses or c.status in statuses), key=lambda c: c.name.lower())

  def credit_range() -> tuple[money, money]:
      return (min(c.credit for c in customers), max(c.credit for c in customers))

routes:
  /: {goto: /customers}
  /customers: {page: customers.html, query: {status: "list[text]"}}
  /customers/new: new.html
  /customers/{customer}: customer.html
  /handbook/{chapter:int}: handbook.html

setup: |
  notice_open = chance(0.3)
  heading = choice(["Customers", "Accounts"])

invariants:
  credit_is_never_negative: all(c.credit >= 0 for c in customers)

rewards: {invalid_action: 0.02}
