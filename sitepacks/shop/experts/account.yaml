# Acts only on the sign-in page, or while someone else is signed in.
become:
  takes: {who: users}
  rules:
    - {use: dismiss_cookies}
    - {click: a.to-sign-out, when: user != who}
    - {click: a.to-account, when: user != who}
    - {use: sign_in, with: {who: who}}

# Acts until that person is signed in.
be_signed_in:
  takes: {person: users}
  rules:
    - {use: become, with: {who: person}}
    - {click: a.to-sign-in}
    - {goto: /login, when: user is None}

open_account:
  - {click: a.to-account}
  - {goto: /account}

# Turns the pages of the order history, starting again after the last.
leaf_through_orders:
  - {use: next_page, when: at("orders/list.html")}
  - {click: a.to-orders}
  - {goto: /orders}

open_order:
  takes: {sought: orders}
  rules:
    - {use: be_signed_in, with: {person: sought.user}}
    - {click: a.to-order, where: o == sought}
    - {use: leaf_through_orders}

open_wishes:
  takes: {owner: users}
  rules:
    - {use: be_signed_in, with: {person: owner}}
    - {click: a.to-wishes}
    - {goto: /wishlist}

# Saves the place in `source` as `labelled`, for `recipient`. `editing` is the id of the address to change, or 0
# for a new one.
save_address:
  takes: {source: addresses, labelled: text, recipient: text, editing: int}
  rules:
    - form: form.address
      where: (0 if edit is None else edit.id) == editing
      values:
        label: labelled
        name: recipient
        street: source.street
        city: source.city
        region: source.region.name
        zip_code: source.zip_code
    - {click: a.to-edit-address, where: a.id == editing}
    - {click: a.to-new-address, when: editing == 0}
    - {click: a.to-addresses}
    - {use: open_account}
