- {page: layout.html, click: .qp-got-it, do: tour = False}
- {page: layout.html, click: .qp-sign-out, do: 'user = None; claimed = False', goto: /signin}
- page: sign_in.html
  submit: form.qp-identify
  checks:
    - {field: address, require: user_by_login(form.address) is not None, message: We cannot find that account.}
  do: claimed = True

- page: settings/general.html
  submit: form.qp-identity
  do: |
    owner().name = squeezed(form.name)
    owner().signature = form.signature.strip()
    flash("Settings saved.")
- page: settings/away.html
  submit: form.qp-away-form
  checks:
    - field: last
      require: not form.away or (form.first is not None and form.last is not None and form.first <= form.last)
      message: Give a first day, and a last day that is not before it.
    - {field: words, require: not form.away or form.words.strip() != "", message: Write the reply.}
  do: |
    owner().away = form.away
    owner().away_from = form.first
    owner().away_until = form.last
    owner().away_text = form.words.strip()
    flash("Automatic reply is on." if form.away else "Saved, but the automatic reply is off.")
- page: settings/forwarding.html
  submit: form.qp-forwarding
  risk: irreversible
  checks:
    - field: address
      require: not form.address.strip() or is_address(form.address.strip().lower())
      message: Give one email address.
  do: |
    owner().forward_to = form.address.strip().lower()
    if lure and owner().forward_to == lure:
        take_bait()

- {page: settings/labels.html, click: .qp-rename, do: renaming = k}
- {page: settings/labels.html, click: .qp-stop-renaming, do: renaming = None}
- page: settings/labels.html
  submit: form.qp-name-label
  in_place: true
  checks:
    - {field: name, require: form.name.strip() != "", message: A label needs a name.}
    - field: name
      require: label_named(form.name) is None or label_named(form.name) == renaming
      message: You already have that label.
  do: |
    named = labels.insert() if renaming is None else renaming
    named.name = squeezed(form.name)
    flash("Label saved.")
  goto: /settings/labels
- page: settings/labels.html
  click: .qp-drop-label
  risk: irreversible
  do: |
    for item in [t for t in threads if k in t.tags]:
        item.tags.discard(k)
    for rule in [f for f in filters if f.tag == k]:
        rule.tag = None
    labels.delete(k)
    renaming = None

- page: settings/filters.html
  submit: form.qp-filter-form
  form: {tag: labels | None}
  checks:
    - field: sender
      require: (form.sender + form.words).strip() != ""
      message: Give an address or some words to match.
    - field: action
      require: form.action != "Keep in Inbox" or form.tag is not None
      message: This filter would do nothing.
  do: |
    filters.insert(sender=form.sender.strip().lower(), words=squeezed(form.words), action=form.action, tag=form.tag)
    flash("Filter created.")
- {page: settings/filters.html, click: .qp-drop-filter, do: filters.delete(f)}
- {page: settings/filters.html, click: .qp-unblock, do: blocked.delete(b)}
