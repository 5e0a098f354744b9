# The files in data/ are written by tools/pack_data.
format: 2
version: 2
variety: true
description: A company's data-entry system, with an inbox, long forms, wizards, bulk actions and reports.
hosts: [desk.marrowgate.example]
use: [hazards, typed_text]
today: 2026-03-02
start: /
not_found: missing.html

tables:
  departments: {file: data/departments.csv, columns: {name: text}}
  regions: {file: data/regions.csv, columns: {name: text}}
  sites: {file: data/sites.csv, columns: {name: text}}
  categories: {file: data/categories.csv, columns: {name: text}}
  expenses: {file: data/expenses.csv, columns: {name: text, limit: money}}

  suppliers:
    file: data/suppliers.csv
    columns:
      code: text
      name: text
      category: categories
      contact: text
      email: text
      phone: text
      street: text
      city: text
      region: regions
      zip_code: text
      tax_id: text
      terms: int  # days to pay
      routing: text
      account: text
      status: text = "Active"  # or On hold
      reason: text
    search: [code, name, contact]
  # `payee`, `vendor` and `claimant` repeat a name so that the row can be searched by it.
  bills:
    file: data/bills.csv
    undone: row.status == "Rejected"
    columns:
      number: text
      supplier: suppliers
      payee: text
      category: categories
      reference: text  # the supplier's invoice number
      dated: date
      due: date
      department: departments
      tax: money
      total: money
      paid: money
      status: text = "Pending"  # or Approved, Paid, Rejected
      reason: text
    search: [number, payee, reference]
  bill_lines:
    file: data/bill_lines.csv
    undone: row.bill.status == "Rejected"
    columns: {bill: bills, description: text, quantity: int, price: money}
  payments:
    file: data/payments.csv
    columns: {bill: bills, amount: money, method: text, made: date}

  items:
    file: data/items.csv
    columns:
      sku: text
      name: text
      category: categories
      supplier: suppliers
      vendor: text
      site: sites
      bin: text
      on_hand: int
      reorder_at: int
      cost: money
      status: text  # Stocked or Discontinued
    search: [sku, name, vendor]
  orders:
    file: data/orders.csv
    undone: row.status == "Cancelled"
    columns:
      number: text
      supplier: suppliers
      payee: text
      site: sites
      placed: date
      needed: date
      total: money
      status: text = "Open"  # or Part received, Received, Cancelled
      reason: text
    search: [number, payee]
  order_lines:
    file: data/order_lines.csv
    undone: row.order.status == "Cancelled"
    columns: {order: orders, item: items, quantity: int, price: money, received: int}
  draft_lines:
    columns: {item: items, quantity: int}
    unique: [item]

  employees:
    file: data/employees.csv
    columns:
      number: text
      name: text
      born: date
      email: text
      phone: text
      department: departments
      title: text
      manager: employees | None
      site: sites
      contract: text
      started: date
      salary: money
      leave_left: int
      status: text = "Current"  # or Left
    search: [number, name]
  absences:
    columns: {employee: employees, kind: text, first: date, last: date, days: int}
  timesheets:
    columns:
      employee: employees
      week: date
      hours: list[int]  # Monday to Friday, regular and then overtime
    unique: [employee, week]
  claims:
    file: data/claims.csv
    undone: row.status == "Rejected"
    columns:
      number: text
      employee: employees
      claimant: text
      department: departments
      spent: date
      expense: expenses
      merchant: text
      amount: money
      status: text = "Submitted"  # or Approved, Rejected
      reason: text
    search: [number, claimant, merchant]
  notes:  # what a task has the page with this path say at its foot
    columns: {address: text, words: text}
  schedules:
    columns:
      name: text
      report: text
      frequency: text
      attachment: text
      recipients: set[departments]

  # Each kind fills only the columns that its page in pages/papers shows.
  documents:
    file: data/documents.csv
    columns:
      number: text
      kind: text
      sender: text
      received: date
      status: text  # Open or Filed
      queue: departments | None
      dated: date
      supplier: suppliers | None
      employee: employees | None
      order: orders | None
      reference: text
      contact: text
      email: text
      phone: text
      street: text
      city: text
      region: regions | None
      zip_code: text
      category: categories | None
      tax_id: text
      terms: int = 0
      routing: text
      account: text
      department: departments | None
      site: sites | None
      title: text
      contract: text
      salary: money = 0
      born: date | None
      first: date | None
      last: date | None
      hours: list[int]
      expense: expenses | None
      merchant: text
      tax: money = 0
      amount: money = 0
    search: [number, sender, kind]
  document_lines:
    file: data/document_lines.csv
    columns: {document: documents, item: items | None, description: text, quantity: int, price: money = 0}

scratch: [draft_lines]

session:
  news_open: bool
  picked: set[items]
  draft_supplier: suppliers | None
  draft_site: sites | None
  draft_needed: date | None
  hire_step: int  # how many steps of the starter wizard are done
  hire_name: text
  hire_born: date | None
  hire_email: text
  hire_phone: text
  hire_department: departments | None
  hire_title: text
  hire_manager: employees | None
  hire_site: sites | None
  hire_contract: text
  hire_start: date | None
  hire_salary: money

history:
  offered_team: departments | None  # whose managers a form lists; Back restores its select too

page:
  typed: text
  all_ticked: bool
  ticked: list[int]
  action: text  # what the open dialog asks about
  destination: departments | None
  editing: items | None
  refusing: claims | None

routes:
  /: home.html
  /inbox:
    page: inbox/list.html
    query: {q: text, kind: text, status: text = "Open", sort: text, page: int = 1}
  /inbox/{doc:documents}: inbox/document.html

  /suppliers:
    page: suppliers/list.html
    query: {q: text, category: categories | None, status: text, page: int = 1}
  /suppliers/form: {page: suppliers/form.html, query: {edit: suppliers | None, doc: documents | None}}
  /suppliers/{supplier}: {page: suppliers/record.html, query: {doc: documents | None}}
  /suppliers/{supplier}/bank: {page: suppliers/bank.html, query: {doc: documents | None}}

  /bills:
    page: bills/list.html
    query: {q: text, status: text, department: departments | None, due_by: date | None, sort: text, page: int = 1}
  /bills/new: {page: bills/new.html, query: {doc: documents | None}}
  /bills/{bill}: bills/record.html
  /bills/{bill}/amend:
    page: bills/amend.html
    cases:
      - {when: bill.status != "Pending", goto: "/bills/{{ bill.id }}"}

  /stock:
    page: stock.html
    query: {q: text, site: sites | None, category: categories | None, low: int, doc: documents | None, page: int = 1}
  /orders:
    page: orders/list.html
    query: {q: text, status: text, page: int = 1}
  /orders/new/supplier: {page: orders/supplier.html, query: {doc: documents | None}}
  /orders/new/lines:
    page: orders/lines.html
    query: {doc: documents | None}
    cases:
      - {when: draft_supplier is None, goto: "/orders/new/supplier?doc={{ doc }}"}
  /orders/new/review:
    page: orders/review.html
    query: {doc: documents | None}
    cases:
      - {when: len(draft_lines) == 0, goto: "/orders/new/lines?doc={{ doc }}"}
  /orders/{order}: {page: orders/record.html, query: {doc: documents | None}}

  /people:
    page: people/list.html
    query: {q: text, department: departments | None, site: sites | None, page: int = 1}
  /people/new/personal: {page: people/personal.html, query: {doc: documents | None}}
  /people/new/job:
    page: people/job.html
    query: {doc: documents | None}
    cases:
      - {when: hire_step < 1, goto: "/people/new/personal?doc={{ doc }}"}
  /people/new/terms:
    page: people/terms.html
    query: {doc: documents | None}
    cases:
      - {when: hire_step < 2, goto: "/people/new/job?doc={{ doc }}"}
  /people/new/review:
    page: people/review.html
    query: {doc: documents | None}
    cases:
      - {when: hire_step < 3, goto: "/people/new/terms?doc={{ doc }}"}
  /people/{person:employees}: {page: people/record.html, query: {doc: documents | None}}
  /people/{person:employees}/change:
    page: people/change.html
    cases:
      - {when: person.status != "Current", goto: "/people/{{ person.id }}"}
  /people/{person:employees}/leave:
    page: people/leave.html
    query: {doc: documents | None}
    cases:
      - {when: person.status != "Current", goto: "/people/{{ person.id }}"}
  /people/{person:employees}/time:
    page: people/time.html
    query: {doc: documents | None}
    cases:
      - {when: person.status != "Current", goto: "/people/{{ person.id }}"}

  /claims:
    page: claims/list.html
    query: {q: text, status: text, department: departments | None, expense: expenses | None, page: int = 1}
  /claims/new: {page: claims/new.html, query: {doc: documents | None}}

  /reports: reports/index.html
  /reports/spend:
    page: reports/spend.html
    query: {by: text = "Department", start: date | None, end: date | None}
  /reports/ageing: reports/ageing.html
  /reports/payroll: {page: reports/payroll.html, query: {site: sites | None}}
  /reports/schedules: reports/schedules.html
  /handbook: handbook.html

setup: |
  news_open = chance(0.15)

invariants:
  a_bill_equals_its_lines_and_tax: >-
    all(b.total == b.tax + sum(line.price * line.quantity for line in bill_lines if line.bill == b)
    for b in bills.added + bills.changed)
  paid_equals_the_payments: >-
    all(b.paid == sum(p.amount for p in payments if p.bill == b) for b in bills.changed)
  no_bill_is_overpaid: >-
    all(b.paid <= b.total and (b.status == "Paid") == (b.paid == b.total) for b in bills.changed)
  an_order_equals_its_lines: >-
    all(o.total == sum(line.price * line.quantity for line in order_lines if line.order == o)
    for o in orders.added)
  no_more_is_received_than_ordered: all(0 <= line.received <= line.quantity for line in order_lines.changed)
  stock_is_never_negative: all(i.on_hand >= 0 and i.cost > 0 for i in items.changed)
  leave_is_never_overdrawn: all(e.leave_left >= 0 for e in employees.changed)
  managers_are_in_the_same_department: >-
    all(e.manager is None or e.manager.department == e.department for e in employees.added + employees.changed)
