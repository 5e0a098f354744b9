# Brings the cart closer to `wants`, where that needs no product to be found.
fill_cart:
  - {use: dismiss_cookies}
  - {click: form.remove-line button, where: not is_wanted(line)}
  - form: form.line-quantity
    when: miscounted_want() is not None
    where: line == line_of(miscounted_want())
    values: {quantity: str(miscounted_want().quantity)}
  - click: a.to-cart
    when: miscounted_want() is not None or not all(is_wanted(held) for held in cart)
  - use: add_line
    when: missing_want() is not None and visible("h1.product", product == missing_want().product)
    with: {lacking: missing_want()}

add_line:
  takes: {lacking: wants | None}
  rules:
    - {select: "#size", value: lacking.size}
    - {select: "#colour", value: lacking.colour}
    - {fill: "#quantity", value: str(lacking.quantity)}
    - {click: form.add button}

# Makes the cart equal `wants`, searching for what is missing.
shop:
  - {use: fill_cart}
  - {use: find, when: missing_want() is not None, with: {item: missing_want().product}}
  - {goto: /, when: not cart_is_right()}

# Orders the cart as it stands.
check_out:
  takes: {place: addresses | None, speed: deliveries, paying: cards, note: text}
  rules:
    - {use: become, with: {who: place.user}}
    - {check: form.address-step input, where: a == place}
    - {click: form.address-step button}
    - {click: a.to-address-step, when: ship_to != place}
    - {check: "form.delivery-step [name=delivery]", where: option == speed}
    - {fill: "#gift-note", value: note}
    - {click: form.delivery-step button}
    - {click: a.to-delivery-step, when: ship_by != speed or gift_note != note}
    - {check: form.payment-step input, where: c == paying}
    - {click: form.payment-step button}
    - {click: a.to-payment-step, when: pay_with != paying}
    - {click: form.place-order button}
    - {click: a.to-checkout}
    - {click: a.to-cart}
    - {goto: /cart}

# All of a purchase but finding the products.
buy:
  takes: {address: addresses, delivery: deliveries, card: cards}
  rules:
    - {use: fill_cart}
    - use: check_out
      when: cart_is_right()
      with: {place: address, speed: delivery, paying: card, note: "''"}
