# Acts until `customer` is signed on and the bank is on screen. The rules that navigate start with it.
get_in:
  - {use: dismiss_cookies, when: host == "harrowmere.example"}
  - {form: form.hb-sign-on, values: {login: customer.login, password: customer.password}}
  - {click: a.hb-to-sign-on}
  - {goto: "https://harrowmere.example/", when: host != "harrowmere.example" or not visible("a.hb-rates")}

# Takes `ledger`, an account. Acts until one of its pages shows.
open_account:
  - {use: get_in}
  - {click: a.hb-account, where: a == ledger}
  - {click: a.hb-overview, when: 'not visible("a.hb-activity", account == ledger)'}

# Takes `ledger` and `sought`, words to filter by. Acts until the results show.
filter_activity:
  - {use: open_account}
  - form: form.hb-filter
    where: q != sought or category != "" or since is not None or until is not None
    values: {q: sought, category: "'All'", since: "''", until: "''"}
  - {click: a.hb-activity, when: not visible("form.hb-filter")}

# Takes `charge`, an entry.
open_entry:
  - {use: get_in}
  - {click: a.hb-entry, where: e == charge}
  - {use: filter_activity, with: {ledger: charge.account, sought: charge.description}}

# Takes `ledger` and `period`, the first day of a month.
open_statement:
  - {use: open_account}
  - {click: a.hb-statement, where: m == period}
  - {click: a.hb-statements}

# Takes `ledger`.
open_details:
  - {use: open_account}
  - {click: a.hb-details}

# Takes `whom`, a payee.
open_payee:
  - {use: get_in}
  - {click: a.hb-payee, where: p == whom}
  - {click: a.hb-payees}

# Takes `plastic`, a card.
open_card:
  - {use: get_in}
  - {click: a.hb-card, where: c == plastic}
  - {click: a.hb-cards}

# Takes `order`, a payment that is scheduled or recent.
open_payment:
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

# Takes `debited`, `whom`, `figure`, `note`, `on_day` and `often` (Once, Weekly or Monthly).
pay:
  - use: confirm
    when: >-
      request is not None and request.kind == "payment" and request.source == debited and request.payee == whom
      and request.amount == figure and request.memo == note and request.day == on_day and request.repeat == often
      and not request.add_on
  - {use: get_in}
  - form: form.hb-pay-form
    values: {source: str(debited.id), payee: str(whom.id), amount: str(figure), memo: note, day: on_day, repeat: often}
  - {click: a.hb-pay}

# Takes `debited`, `credited` and `figure`.
transfer:
  - use: confirm
    when: >-
      request is not None and request.source == debited and request.target == credited
      and request.amount == figure and request.day == today and request.memo == ""
  - {use: get_in}
  - form: form.hb-transfer-form
    values: {source: str(debited.id), target: str(credited.id), amount: str(figure), memo: "''", day: today, repeat: "'Once'"}
  - {click: a.hb-transfer}

# Takes `whom` (a payee to change, or None to add one), `called`, `routing_number` and `account_number`.
save_payee:
  - use: confirm
    when: request is not None and request.payee == whom and request.details == [called, routing_number, account_number]
  - {use: get_in}
  - form: form.hb-payee-form
    where: payee == whom
    values: {name: called, routing: routing_number, number: account_number, again: account_number}
  - {click: a.hb-new-payee, when: whom is None}
  - {click: a.hb-edit-payee, where: payee == whom}
  - {use: open_payee}
