- page: layout.html
  click: .hb-sign-off
  do: |
    user = None
    request = None
    flash("You have signed off.")
  goto: https://harrowmere.example/signon

- {page: accounts/details.html, click: .hb-reveal, do: revealed = True}
- page: accounts/details.html
  submit: form.hb-preferences
  checks:
    - {field: nickname, require: form.nickname.strip() != "", message: Give the account a name.}
    - field: alert
      require: form.alert.strip() == "" or amount_in(form.alert) > 0
      message: "Enter an amount for the alert, or leave it empty."
  do: |
    account.name = squeezed(form.nickname)
    account.alert_below = amount_in(form.alert) if form.alert.strip() else None
    account.paperless = form.paperless
    flash("Your settings have been saved.")
- page: accounts/close.html
  submit: form.hb-close
  risk: irreversible
  checks:
    - require: not any(p.source == account or p.target == account for p in scheduled_for(account.user))
      message: Cancel the payments scheduled for this account first.
  do: |
    move_between(account, checking(account.user), account.balance)
    account.closed = True
    request = None
    flash(f"{account.name} is closed.")
  goto: /
- page: accounts/transaction.html
  submit: form.hb-dispute
  risk: irreversible
  do: disputes.insert(entry=entry, reason=form.reason)

- {page: cards/card.html, change: .hb-frozen, do: card.frozen = checked}
- {page: cards/card.html, change: .hb-online, do: card.online = checked}
- {page: cards/card.html, change: .hb-abroad, do: card.abroad = checked}
- page: cards/card.html
  submit: form.hb-limit
  checks:
    - field: limit
      require: form.limit is not None and form.limit <= card.most_cash
      message: "This card's cash limit cannot go above ${{ card.most_cash }}."
  do: |
    card.cash_limit = form.limit
    flash("The limit has been set.")
- {page: cards/card.html, submit: form.hb-report, risk: irreversible, do: card.reported = form.reason}
- page: cards/travel.html
  submit: form.hb-trip
  form: {taken: "list[int]"}
  checks:
    - {field: taken, require: len(form.taken) > 0, message: Choose at least one card.}
    - field: leaving
      require: form.leaving is not None and form.returning is not None and today <= form.leaving <= form.returning
      message: Give both dates. Leave today or later, and return no earlier than you leave.
  do: |
    for n in form.taken:
        trips.insert(card=cards[n], country=squeezed(form.country), leaving=form.leaving, returning=form.returning)
    flash("Your travel notice is in place.")
- {page: cards/travel.html, click: .hb-drop-trip, do: trips.delete(t)}

- page: profile/messages.html
  submit: form.hb-write
  risk: irreversible
  do: |
    letters.insert(user=user, subject=form.subject, body=form.body.strip(), day=today, outgoing=True)
    flash("Thank you. We answer within two working days.")
