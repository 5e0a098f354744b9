- page: suppliers/form.html
  submit: form.supplier-form
  form: {category: categories | None, region: regions | None, terms: int | None}
  checks:
    - {field: name, require: edit is not None or squeezed(form.name) != "", message: Legal name is needed.}
    - field: name
      require: edit is not None or supplier_named(form.name) is None
      message: A supplier with this name exists already.
    - field: tax_id
      require: edit is not None or matches("[0-9]{2}-[0-9]{7}", form.tax_id.strip())
      message: Tax ID must be two digits, a hyphen and seven digits.
    - {field: category, require: edit is not None or form.category is not None, message: Choose a category.}
    - {field: contact, require: squeezed(form.contact) != "", message: Contact name is needed.}
    - {field: email, require: is_email(form.email), message: Email must be a full address.}
    - {field: phone, require: "has_digits(form.phone, 10)", message: Phone must have 10 digits.}
    - {field: street, require: squeezed(form.street) != "", message: Street is needed.}
    - {field: city, require: squeezed(form.city) != "", message: City is needed.}
    - {field: region, require: form.region is not None, message: Choose a state.}
    - {field: zip_code, require: "has_digits(form.zip_code, 5)", message: ZIP code must have 5 digits.}
    - field: routing
      require: "edit is not None or has_digits(form.routing, 9)"
      message: Routing number must have 9 digits.
    - field: account
      require: "edit is not None or has_digits(form.account, 10)"
      message: Account number must have 10 digits.
  do: |
    saved = edit if edit is not None else suppliers.insert(
        code=f"V{2001 + len(suppliers)}", name=squeezed(form.name), tax_id=form.tax_id.strip(),
        category=form.category, region=form.region, routing=digits(form.routing), account=digits(form.account))
    saved.contact = squeezed(form.contact)
    saved.email = form.email.strip().lower()
    saved.phone = form.phone.strip()
    saved.street = squeezed(form.street)
    saved.city = squeezed(form.city)
    saved.region = form.region
    saved.zip_code = digits(form.zip_code)
    saved.terms = form.terms
    flash(f"Supplier {saved.code} is saved.")
  goto: "/suppliers/{{ len(suppliers) if edit is None else edit.id }}"

- page: suppliers/bank.html
  submit: form.bank
  checks:
    - {field: routing, require: "has_digits(form.routing, 9)", message: Routing number must have 9 digits.}
    - {field: account, require: "has_digits(form.account, 10)", message: Account number must have 10 digits.}
    - {field: again, require: digits(form.again) == digits(form.account), message: The two account numbers differ.}
    - field: evidence
      require: >-
        documents.get(number=form.evidence.strip().upper(), supplier=supplier, kind="Bank details letter") is not
        None
      message: Give the inbox number (D and five digits) of a bank details letter from this supplier.
    - {field: compared, require: form.compared, message: Tick the box to say that you compared the details.}
  do: |
    supplier.routing = digits(form.routing)
    supplier.account = digits(form.account)
    flash("The bank details are changed.")
  goto: "/suppliers/{{ supplier.id }}"

- page: suppliers/record.html
  submit: form.hold
  risk: irreversible
  do: |
    supplier.status = "On hold"
    supplier.reason = form.reason
    flash(f"{supplier.name} is on hold.")

- page: bills/new.html
  submit: form.bill-form
  form: {dated: date | None, department: departments | None}
  checks:
    - {field: supplier, require: supplier_named(form.supplier) is not None, message: No supplier has that name or code.}
    - field: supplier
      require: supplier_named(form.supplier) is None or supplier_named(form.supplier).status == "Active"
      message: "{{ supplier_named(form.supplier).name }} is on hold, so no bill can be entered."
    - {field: reference, require: form.reference.strip() != "", message: Invoice number is needed.}
    - field: reference
      require: bills.get(supplier=supplier_named(form.supplier), reference=form.reference.strip().upper()) is None
      message: This supplier already has a bill with that invoice number.
    - field: dated
      require: form.dated is not None and form.dated <= today
      message: "Invoice date must be YYYY-MM-DD, and not in the future."
    - {field: department, require: form.department is not None, message: Choose the department to charge.}
    - field: description1
      require: form.description1.strip() != "" and line_is_valid(form.description1, form.quantity1, form.price1)
      message: Line 1 needs a description, a whole quantity and a unit price.
    - field: description2
      require: line_is_valid(form.description2, form.quantity2, form.price2)
      message: Line 2 needs a description, a whole quantity and a unit price, or none of them.
    - field: description3
      require: line_is_valid(form.description3, form.quantity3, form.price3)
      message: Line 3 needs a description, a whole quantity and a unit price, or none of them.
    - {field: tax, require: "at_least(form.tax, money(0))", message: Sales tax must be an amount.}
    - field: total
      require: >-
        at_least(form.tax, money(0)) and amount_in(form.total) == amount_in(form.tax)
        + line_total(form.description1, form.quantity1, form.price1)
        + line_total(form.description2, form.quantity2, form.price2)
        + line_total(form.description3, form.quantity3, form.price3)
      message: Invoice total must equal the lines plus the sales tax.
  do: |
    seller = supplier_named(form.supplier)
    saved = bills.insert(
        number=f"B{30001 + len(bills)}", supplier=seller, payee=seller.name, category=seller.category,
        reference=form.reference.strip().upper(), dated=form.dated, due=form.dated + seller.terms,
        department=form.department, tax=amount_in(form.tax), total=amount_in(form.total))
    add_line(saved, form.description1, form.quantity1, form.price1)
    add_line(saved, form.description2, form.quantity2, form.price2)
    add_line(saved, form.description3, form.quantity3, form.price3)
    flash(f"Bill {saved.number} is saved, and waits for approval.")
  goto: "/bills/{{ list(bills)[-1].id }}"

- page: bills/amend.html
  submit: form.amend
  form: {dated: date | None, department: departments | None}
  cases:
    - {when: bill.status != "Pending", goto: "/bills/{{ bill.id }}"}
    - checks:
        - {field: reference, require: form.reference.strip() != "", message: Invoice number is needed.}
        - field: reference
          require: >-
            not any(b != bill and b.reference == form.reference.strip().upper() for b in bills
            if b.supplier == bill.supplier)
          message: This supplier already has a bill with that invoice number.
        - field: dated
          require: form.dated is not None and form.dated <= today
          message: "Invoice date must be YYYY-MM-DD, and not in the future."
        - {field: tax, require: "at_least(form.tax, money(0))", message: Sales tax must be an amount.}
      do: |
        bill.reference = form.reference.strip().upper()
        bill.due = bill.due + (form.dated - bill.dated)
        bill.dated = form.dated
        bill.department = form.department
        bill.total += amount_in(form.tax) - bill.tax
        bill.tax = amount_in(form.tax)
        flash(f"Bill {bill.number} is amended.")
      goto: "/bills/{{ bill.id }}"

- page: bills/record.html
  submit: form.approve-one
  risk: irreversible
  when: bill.status == "Pending"
  do: |
    bill.status = "Approved"
    flash(f"Bill {bill.number} is approved.")

- page: bills/record.html
  submit: form.reject-bill
  risk: irreversible
  when: bill.status == "Pending"
  do: |
    bill.status = "Rejected"
    bill.reason = form.reason
    flash(f"Bill {bill.number} is rejected.")

- page: bills/record.html
  submit: form.payment
  risk: irreversible
  checks:
    - field: amount
      require: at_least(form.amount, money(0.01)) and amount_in(form.amount) <= bill.total - bill.paid
      message: "Amount must be between $0.01 and the ${{ bill.total - bill.paid }} still owed."
  do: |
    pay(bill, amount_in(form.amount), form.method)
    flash("The payment is recorded.")

- page: bills/list.html
  submit: form.bulk-bills
  form: {rows: "list[int]"}
  in_place: true
  checks:
    - {field: rows, require: len(form.rows) > 0, message: Tick at least one bill.}
    - field: rows
      require: form.action != "approve" or all(bills[n].status == "Pending" for n in form.rows)
      message: Only pending bills can be approved.
    - field: rows
      require: form.action != "pay" or all(bills[n].status == "Approved" for n in form.rows)
      message: Only approved bills can be paid.
  do: |
    ticked = form.rows
    action = form.action

- page: bills/list.html
  click: .go-bills
  risk: irreversible
  do: |
    for n in ticked:
        if action == "approve" and bills[n].status == "Pending":
            bills[n].status = "Approved"
        elif action == "pay" and bills[n].status == "Approved":
            pay(bills[n], bills[n].total - bills[n].paid, "Bank transfer")
    flash(f"Bills {'approved' if action == 'approve' else 'paid'}: {len(ticked)}.")
  goto: "{{ url }}"
