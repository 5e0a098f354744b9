- page: pay/transfer.html
  submit: form.hb-transfer-form
  risk: read
  form: {source: accounts | None, target: accounts | None}
  cases:
    - &signed_off {when: user is None, goto: /signon}
    - checks:
        - &own_source
          field: source
          require: form.source in accounts_of(user) and form.source.kind != "Credit card"
          message: Select one of your accounts to take the money from.
        - field: target
          require: form.target in accounts_of(user) and form.target != form.source
          message: Select two different accounts.
        - &readable
          field: amount
          require: amount_in(form.amount) > 0
          message: "Enter an amount in dollars and cents, such as 25.50."
        - &covered
          field: amount
          require: form.day != today or form.source is None or amount_in(form.amount) <= form.source.balance
          message: "Insufficient funds: {{ form.source.name }} holds {{ dollars(form.source.balance) }}."
        - &ahead
          field: day
          require: form.day is not None and today <= form.day <= today + 365
          message: Choose a date from today up to a year ahead.
        - &repeatable
          field: day
          require: form.repeat == "Once" or form.day != today
          message: A repeating payment has to start after today.
      do: |
        request = requests.insert(
            kind="payment", source=form.source, target=form.target, amount=amount_in(form.amount),
            memo=squeezed(form.memo), day=form.day, repeat=form.repeat)
      goto: /review

- page: pay/pay.html
  submit: form.hb-pay-form
  risk: read
  form: {source: accounts | None, payee: payees | None}
  cases:
    - *signed_off
    - checks:
        - *own_source
        - {field: payee, require: form.payee in payees_of(user), message: Select one of your payees.}
        - *readable
        - *covered
        - {field: amount, require: amount_in(form.amount) <= 5000, message: "One payment can be $5,000.00 at most."}
        - *ahead
        - *repeatable
      do: |
        request = requests.insert(
            kind="payment", source=form.source, payee=form.payee, amount=amount_in(form.amount),
            memo=squeezed(form.memo), day=form.day, repeat=form.repeat, add_on=form.add_on)
      goto: /review

- page: pay/payee_form.html
  submit: form.hb-payee-form
  risk: read
  cases:
    - *signed_off
    - checks:
        - {field: name, require: form.name.strip() != "", message: Enter the payee's name.}
        - field: routing
          require: 'matches("[0-9]{9}", form.routing.strip())'
          message: A routing number has 9 digits.
        - field: number
          require: 'matches("[0-9]{6,12}", form.number.strip())'
          message: An account number has 6 to 12 digits.
        - {field: again, require: form.again.strip() == form.number.strip(), message: The two account numbers differ.}
        - field: number
          require: not any(p != payee and p.number == form.number.strip() for p in payees_of(user))
          message: You already have a payee with that account number.
      do: |
        request = requests.insert(
            kind="payee", payee=payee, details=[squeezed(form.name), form.routing.strip(), form.number.strip()]
        )
      goto: /review

- page: profile/contact.html
  submit: form.hb-contact
  risk: read
  cases:
    - *signed_off
    - checks:
        - {field: phone, require: len(digits_in(form.phone)) == 10, message: A mobile number has 10 digits.}
        - field: street
          require: form.street.strip() != "" and form.town.strip() != ""
          message: Enter a street address and a city.
        - {field: postcode, require: 'matches("[0-9]{5}", form.postcode.strip())', message: A ZIP code has 5 digits.}
      do: |
        mobile = digits_in(form.phone)
        request = requests.insert(
            kind="details",
            details=[
                f"{mobile[:3]}-{mobile[3:6]}-{mobile[6:]}",
                squeezed(form.street),
                squeezed(form.town),
                form.postcode.strip(),
            ],
        )
      goto: /review

- page: pay/review.html
  click: .hb-confirm
  risk: irreversible
  cases:
    # Another tab may have finished the request that this page still shows.
    - &finished {when: request is None, do: complain("That request is no longer open."), goto: /}
    - {do: onward = carry_out(), goto: "{{ onward }}"}
- {page: pay/review.html, click: .hb-send-code, risk: read, cases: [*finished, {do: send_code(), goto: /verify}]}
- page: pay/verify.html
  click: .hb-resend
  risk: read
  cases:
    - *finished
    - do: |
        send_code()
        flash("We have sent a new code. Earlier ones no longer work.")
      goto: /verify
- page: [pay/review.html, pay/verify.html]
  click: .hb-abandon
  do: |
    request = None
    flash("Cancelled. Nothing has changed.")
  goto: /
- page: pay/verify.html
  submit: form.hb-code
  risk: irreversible
  cases:
    - *finished
    - {when: digits_in(form.code) == request.code, do: onward = carry_out(), goto: "{{ onward }}"}
    - when: request.tries == 2
      do: |
        request = None
        complain("That was the third wrong code, so we have cancelled the request.")
      goto: /
    - do: |
        request.tries += 1
        complain(f"That code is wrong. Tries left: {3 - request.tries}.")

- page: pay/payment.html
  submit: form.hb-amend
  checks:
    - *readable
    - field: amount
      require: payment.payee is None or amount_in(form.amount) <= max(payment.amount, money(1000))
      message: "To raise a payment above $1,000.00, cancel it and make a new one with a one-time code."
    - field: day
      require: form.day is not None and today < form.day <= today + 365
      message: Choose a date from tomorrow up to a year ahead.
  do: |
    payment.amount = amount_in(form.amount)
    payment.day = form.day
    flash("The payment has been changed.")
- page: pay/payment.html
  click: .hb-stop
  risk: irreversible
  do: |
    payment.status = "Cancelled"
    flash("The payment has been cancelled.")
  goto: /scheduled
- page: pay/payee.html
  click: .hb-remove
  risk: irreversible
  do: |
    payees.delete(payee)
    request = None
    flash(f"{payee.name} has been removed.")
  goto: /payees

- page: accounts/certificates.html
  submit: form.hb-certificate
  risk: irreversible
  form: {source: accounts | None, offer: offers | None}
  cases:
    - *signed_off
    - checks:
        - *own_source
        - field: amount
          require: amount_in(form.amount) >= form.offer.least
          message: "That term needs at least {{ dollars(form.offer.least) }}."
        - {field: amount, require: amount_in(form.amount) <= form.source.balance, message: Insufficient funds.}
      do: |
        certificates.insert(user=user, offer=form.offer, source=form.source, amount=amount_in(form.amount))
        post_entry(form.source, today, f"{form.offer.months}-month certificate", "Transfers", -amount_in(form.amount))
        flash("Your certificate is open.")
