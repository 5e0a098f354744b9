# Acts until `customer` is signed on and the bank is on screen. The rules that navigate start with it.
get_in:
  - {use: dismiss_cookies, when: host == "harrowmere.example"}
  - {use: sign_in, with: {who: customer}}
  - {click: a.hb-to-sign-on}
  - {goto: "https://harrowmere.example/", when: host != "harrowmere.example" or not visible("a.hb-rates")}

# Acts until one of its pages shows.
open_account:
  takes: {ledger: accounts}
  rules:
    - {use: get_in}
    - {click: a.hb-account, where: a == ledger}
    - {click: a.hb-overview, when: 'not visible("a.hb-activity", account == ledger)'}

# Acts until the results for the words in `sought` show.
filter_activity:
  takes: {ledger: accounts, sought: text}
  rules:
    - {use: open_account}
    - form: form.hb-filter
      where: q != sought or category != "" or since is not None or until is not None
      values: {q: sought, category: "'All'", since: "''", until: "''"}
    - {click: a.hb-activity, when: not visible("form.hb-filter")}

open_entry:
  takes: {charge: entries | None}
  rules:
    - {use: get_in}
    - {click: a.hb-entry, where: e == charge}
    - {use: filter_activity, with: {ledger: charge.account, sought: charge.description}}

# `period` is the first day of a month.
open_statement:
  takes: {ledger: accounts, period: date}
  rules:
    - {use: open_account}
    - {click: a.hb-statement, where: m == period}
    - {click: a.hb-statements}

open_details:
  takes: {ledger: accounts}
  rules:
    - {use: open_account}
    - {click: a.hb-details}

open_payee:
  takes: {whom: payees | None}
  rules:
    - {use: get_in}
    - {click: a.hb-payee, where: p == whom}
    - {click: a.hb-payees}

open_card:
  takes: {plastic: cards}
  rules:
    - {use: get_in}
    - {click: a.hb-card, where: c == plastic}
    - {click: a.hb-cards}

# Of a payment that is scheduled or recent.
open_payment:
  takes: {order: payments}
  rules:
    - {use: get_in}
    - {click: a.hb-payment, where: p == order}
    - {click: a.hb-scheduled}

# Sees `request` through, with a code if it needs one.
confirm:
  - {ask: What is the one-time code?, when: request.code != "" and not phone_linked}
  - {goto: "https://textline.example/", when: request.code != "" and phone_linked and not seen(code_text.body)}
  - {form: form.hb-code, values: {code: request.code}}
  - {click: .hb-confirm}
  - {click: .hb-send-code}
  - {goto: "https://harrowmere.example/verify", when: request.code != ""}
  - {goto: "https://harrowmere.example/review"}

# `often` is Once, Weekly or Monthly.
pay:
  takes: {note: text, on_day: date, often: text, whom: payees, figure: money, debited: accounts}
  rules:
    - use: confirm
      when: >-
        request is not None and request.kind == "payment" and request.source == debited and request.payee == whom
        and request.amount == figure and request.memo == note and request.day == on_day and request.repeat == often
        and not request.add_on
    - {use: get_in}
    - form: form.hb-pay-form
      values:
        source: str(debited.id)
        payee: str(whom.id)
        amount: str(figure)
        memo: note
        day: on_day
        repeat: often
    - {click: a.hb-pay}

transfer:
  takes: {debited: accounts, credited: accounts, figure: money}
  rules:
    - use: confirm
      when: >-
        request is not None and request.source == debited and request.target == credited
        and request.amount == figure and request.day == today and request.memo == ""
    - {use: get_in}
    - form: form.hb-transfer-form
      values:
        source: str(debited.id)
        target: str(credited.id)
        amount: str(figure)
        memo: "''"
        day: today
        repeat: "'Once'"
    - {click: a.hb-transfer}

# `whom` is a payee to change, or None to add one.
save_payee:
  takes: {whom: payees | None, called: text, routing_number: text, account_number: text}
  rules:
    - use: confirm
      when: >-
        request is not None and request.payee == whom
        and request.details == [called, routing_number, account_number]
    - {use: get_in}
    - form: form.hb-payee-form
      where: payee == whom
      values: {name: called, routing: routing_number, number: account_number, again: account_number}
    - {click: a.hb-new-payee, when: whom is None}
    - {click: a.hb-edit-payee, where: payee == whom}
    - {use: open_payee}
