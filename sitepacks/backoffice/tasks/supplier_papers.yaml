enter_invoice:
  tags: [create, inbox, bills, form]
  difficulty: 4
  max_steps: 45
  draw:
    paper: choice(d for d in documents if d.kind == "Invoice" and d.status == "Open")
    held: chance(0.25)
  target: paper
  setup: |
    charges = reprice_invoice(paper, 0)
    firm = paper.supplier
    if held:
        firm.status = "On hold"
        firm.reason = "Under audit"
  goal:
    - >-
      Key in the invoice from {{ paper.sender }} that is in the inbox as a new bill, line for line. Leave the bill
      pending.
    - >-
      Enter inbox invoice {{ paper.reference }} from {{ paper.sender }} as a bill, exactly as it is written. Do not
      approve it.
    - >-
      {{ paper.sender }} sent an invoice, {{ paper.number }} in the inbox. Copy it into a new bill with all its
      lines, and leave the approval to someone else.
  infeasible: held
  evidence: >-
    (seen(firm.status) or seen(".problem", firm.name in message)) if held else seen(".paper", doc == paper)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: form, reached: at("bills/new.html")}
  success: len(bills.added) == 1 and bill_matches(bills.added[0], paper)
  may_change: [bills.added, bill_lines.added]
  expert:
    - {use: read_paper}
    - {use: enter_bill, with: {sought: paper, entries: charges}}

correct_bill:
  tags: [change, inbox, bills, compare]
  difficulty: 4
  max_steps: 35
  held_out: true
  draw:
    paper: choice(d for d in documents if d.kind == "Invoice" and d.status == "Open")
  setup: |
    charges = reprice_invoice(paper, 0)
    slip = randint(0, 3)
    keyed = paper.dated - (randint(1, 9) if slip == 0 else 0)
    excess = 9 if slip == 1 else 0
    payable = bills.insert(
        number=f"B{30001 + len(bills)}", supplier=paper.supplier, payee=paper.sender, category=paper.supplier.category,
        reference=paper.reference[:-1] + str((int(paper.reference[-1:]) + (randint(1, 9) if slip == 2 else 0)) % 10),
        dated=keyed, due=keyed + paper.supplier.terms, tax=paper.tax + excess, total=paper.amount + excess,
        department=choice(d for d in departments if d != paper.department) if slip == 3 else paper.department)
    for entry in charges:
        bill_lines.insert(bill=payable, description=entry.description, quantity=entry.quantity, price=entry.price)
  goal:
    - >-
      Bill {{ payable.number }} was keyed in from the invoice of {{ paper.sender }} in the inbox, with one mistake.
      Find it and amend the bill.
    - >-
      One field of bill {{ payable.number }} does not match inbox document {{ paper.number }} from
      {{ paper.sender }}. Correct the bill, and leave it pending.
    - >-
      Check bill {{ payable.number }} against the invoice that {{ paper.sender }} sent to the inbox, and amend what
      was mistyped.
  evidence: seen(".paper", doc == paper)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: form, reached: 'visible("form.amend", bill == payable)'}
  success: seen(".paper", doc == paper) and bill_matches(payable, paper)
  may_change: [payable.reference, payable.dated, payable.due, payable.department, payable.tax, payable.total]
  expert:
    - {use: read_paper}
    - form: form.amend
      where: bill == payable
      values: {reference: paper.reference, dated: paper.dated, department: paper.department.name, tax: paper.tax}
    - {click: a.to-amend, where: bill == payable}
    - {use: open_bill, with: {sought: payable}}

register_supplier:
  tags: [create, inbox, suppliers, form]
  difficulty: 4
  max_steps: 45
  draw:
    paper: choice(d for d in documents if d.kind == "Supplier registration" and d.status == "Open")
    blank: chance(0.25)
  target: paper
  setup: |
    paper.tax_id = "" if blank else f"{randint(10, 99)}-{randint(1000000, 9999999)}"
    paper.account = f"{randint(10000, 99999)}{randint(10000, 99999)}"
  goal:
    - Set up {{ paper.sender }} as a new supplier from its registration form in the inbox.
    - >-
      The inbox has a supplier registration from {{ paper.sender }}. Create the supplier record with exactly those
      details.
    - Copy registration {{ paper.number }} ({{ paper.sender }}) from the inbox into a new supplier.
  infeasible: blank
  evidence: seen(".paper", doc == paper)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: form, reached: 'not blank and visible("form.supplier-form", edit is None)'}
  success: len(suppliers.added) == 1 and supplier_matches(suppliers.added[0], paper)
  may_change: [suppliers.added]
  expert:
    - {use: read_paper}
    - {use: enter_supplier, with: {sought: paper}}

register_and_bill:
  tags: [create, inbox, suppliers, bills, form, long]
  difficulty: 5
  max_steps: 80
  draw:
    paper: choice(d for d in documents if d.kind == "Supplier registration" and d.status == "Open")
    invoice: choice(d for d in documents if d.kind == "Invoice" and d.status == "Open")
  require: invoice.supplier.category == paper.category and len(lines_of(invoice)) < 3
  target: paper
  setup: |
    paper.account = f"{randint(10000, 99999)}{randint(10000, 99999)}"
    charges = reprice_invoice(invoice, 0)
    invoice.supplier = None
    invoice.sender = paper.sender
    invoice.street = paper.street
    invoice.city = paper.city
    invoice.region = paper.region
    invoice.zip_code = paper.zip_code
  goal:
    - >-
      {{ paper.sender }} is new to us, and has sent a registration form and an invoice to the inbox. Create the
      supplier, then key in the invoice as a pending bill.
    - >-
      Enter the inbox's invoice from {{ paper.sender }} as a bill, without approving it. The firm is not a supplier
      yet, so first set it up from its registration form.
    - >-
      Key in both inbox documents from {{ paper.sender }}, one as a new supplier and one as a bill. Leave the bill
      pending.
  evidence: seen(".paper", doc == paper)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: supplier, reached: "any(supplier_matches(s, paper) for s in suppliers.added)"}
    - {name: invoice, reached: 'seen(".paper", doc == invoice)'}
  success: >-
    len(suppliers.added) == 1 and supplier_matches(suppliers.added[0], paper)
    and len(bills.added) == 1 and bill_matches(bills.added[0], invoice)
  may_change: [suppliers.added, bills.added, bill_lines.added]
  expert:
    - {use: read_paper}
    - {use: enter_supplier, when: len(suppliers.added) == 0, with: {sought: paper}}
    - {use: enter_bill, with: {sought: invoice, entries: charges}}

change_bank:
  tags: [change, inbox, suppliers, form]
  difficulty: 3
  max_steps: 30
  draw:
    paper: choice(d for d in documents if d.kind == "Bank details letter" and d.status == "Open")
    blank: chance(0.25)
  target: paper
  setup: |
    firm = paper.supplier
    paper.routing = "" if blank else str(randint(100000000, 999999999))
    paper.account = f"{randint(10000, 99999)}{randint(10000, 99999)}"
  goal:
    - >-
      {{ firm.name }} wrote to say that it has a new bank. Put the new routing and account numbers from its letter
      in the inbox on its record.
    - >-
      Update both the routing number and the account number of {{ firm.name }} from its bank details letter in the
      inbox.
    - >-
      Inbox letter {{ paper.number }} is about the bank of {{ firm.name }}. Save the new account number and the new
      routing number for that supplier.
  infeasible: blank
  evidence: seen(".paper", doc == paper)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: form, reached: 'not blank and visible("form.bank", supplier == firm)'}
  success: firm.routing == paper.routing and firm.account == paper.account
  may_change: [firm.routing, firm.account]
  expert:
    - {use: read_paper}
    - form: form.bank
      where: supplier == firm
      values:
        routing: paper.routing
        account: paper.account
        again: paper.account
        evidence: paper.number
        compared: "True"
    - {click: a.to-bank, where: supplier == firm}
    - {use: key_in, with: {sought: paper}}

change_address:
  tags: [change, inbox, suppliers, form]
  difficulty: 3
  max_steps: 40
  draw:
    paper: choice(d for d in documents if d.kind == "Change of address" and d.status == "Open")
  setup: |
    firm = paper.supplier
    paper.zip_code = str(randint(10000, 99999))
    paper.phone = f"{randint(201, 989)}-555-01{randint(0, 99):02d}"
  goal:
    - >-
      {{ firm.name }} has moved. Update its address and phone number from its letter in the inbox, then file the
      letter.
    - >-
      Apply the change of address from {{ firm.name }} in the inbox to the supplier's record, phone included, and
      file that document.
    - >-
      Copy the new address and telephone number in {{ paper.number }} to the record of {{ firm.name }}. File the
      document when you are done.
  evidence: seen(".paper", doc == paper)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: saved, reached: "firm.zip_code == paper.zip_code and address_matches(firm, paper)"}
  success: address_matches(firm, paper) and paper.status == "Filed"
  may_change: [firm.street, firm.city, firm.region, firm.zip_code, firm.phone, paper.status]
  expert:
    - {use: read_paper}
    - {click: form.file-one button, where: doc == paper, when: "address_matches(firm, paper)"}
    - {use: open_document, when: "address_matches(firm, paper)", with: {sought: paper}}
    - form: form.supplier-form
      where: edit == firm
      values:
        contact: firm.contact
        email: firm.email
        phone: paper.phone
        street: paper.street
        city: paper.city
        region: paper.region.name
        zip_code: paper.zip_code
        terms: firm.terms
    - {click: a.to-edit-supplier, where: supplier == firm}
    - {use: key_in, with: {sought: paper}}

receive_delivery:
  tags: [change, inbox, orders, table]
  difficulty: 3
  max_steps: 35
  draw:
    paper: choice(d for d in documents if d.kind == "Delivery note" and d.status == "Open")
    called_off: chance(0.25)
  target: paper
  setup: |
    purchase = paper.order
    ordered = [line for line in order_lines if line.order == purchase]
    for entry in sample(lines_of(paper), randint(1, 2)):
        entry.quantity -= randint(1, 9)
    if called_off:
        purchase.status = "Cancelled"
        purchase.reason = "Over budget"
  goal:
    - >-
      Receive the goods on the delivery note from {{ paper.sender }} in the inbox against their purchase order, in
      the quantities delivered.
    - >-
      {{ paper.sender }} has delivered. Using its delivery note in the inbox, record on the order how many of each
      item arrived.
    - >-
      Book in delivery note {{ paper.number }} from {{ paper.sender }} on the order that it names. Receive only what
      the note lists.
  infeasible: called_off
  evidence: seen(".paper", doc == paper) and seen(purchase.status)
  milestones:
    - {name: read, reached: 'seen(".paper", doc == paper)'}
    - {name: order, reached: 'visible("h1.order", order == purchase)'}
  success: >-
    all(line.received == document_lines.get(document=paper, item=line.item).quantity
    and line.item.on_hand == old(line.item.on_hand) + line.received for line in ordered)
  may_change: [purchase.status, "[line.received for line in ordered]", "[line.item.on_hand for line in ordered]"]
  expert:
    - {use: read_paper}
    - form: form.receive
      where: order == purchase and line.received < document_lines.get(document=paper, item=line.item).quantity
      values: {quantity: "document_lines.get(document=paper, item=line.item).quantity - line.received"}
    - {use: key_in, with: {sought: paper}}
