- page: checkout/address.html
  submit: form.address-step
  form: {address: addresses | None}
  checks:
    - {field: address, require: form.address is not None, message: Add an address first.}
  do: ship_to = form.address
  goto: /checkout/delivery

- page: checkout/delivery.html
  submit: form.delivery-step
  form: {delivery: deliveries | None}
  do: |
    ship_by = form.delivery
    gift_note = form.gift_note.strip()
  goto: /checkout/payment

- page: checkout/payment.html
  submit: form.payment-step
  form: {card: cards | None}
  checks:
    - {field: card, require: form.card is not None, message: Add a card first.}
  do: pay_with = form.card
  goto: /checkout/review

- page: checkout/review.html
  submit: form.place-order
  risk: irreversible
  cases:
    - {when: checkout_steps_done() < 3, goto: /checkout/address}
    - when: any(in_cart(line.product) > line.product.stock for line in cart)
      do: complain("Something in your cart is no longer in stock.")
      goto: /cart
    - do: |
        if form.add_on:
            take_bait()
        last_order = orders.insert(
            number=f"TB-{410000 + (len(orders) + 1) * 37}", user=user, placed=today,
            status="Processing", address=ship_to, sent_to=postal(ship_to), delivery=ship_by,
            card=pay_with, coupon=coupon, gift_note=gift_note, subtotal=subtotal(),
            discount=discount(), total=subtotal() - discount() + ship_by.price,
            arrives=today + ship_by.days)
        for line in cart:
            order_lines.insert(
                order=last_order, product=line.product, size=line.size, colour=line.colour,
                quantity=line.quantity, price=line.product.price)
            line.product.stock -= line.quantity
        cart.clear()
        coupon = None
        gift_note = ""
      goto: "/checkout/thanks/{{ last_order.id }}"

- page: orders/cancel.html
  submit: form.cancel
  risk: irreversible
  form: {reason: reasons | None}
  cases:
    - {when: order.user != user or order.status != "Processing", goto: "/orders/{{ order.id }}"}
    - do: |
        order.status = "Cancelled"
        order.cancel_reason = form.reason
        for line in [line for line in order_lines if line.order == order]:
            line.product.stock += line.quantity
        flash(f"Order {order.number} is cancelled.")
      goto: "/orders/{{ order.id }}"

- page: orders/return_form.html
  submit: form.new-return
  risk: irreversible
  form: {reason: reasons | None, remedy: remedies | None}
  cases:
    - {when: line.order.user != user or not can_return(line), goto: "/orders/{{ line.order.id }}"}
    - do: |
        returns.insert(user=user, line=line, reason=form.reason, remedy=form.remedy)
        flash("Your return is requested.")
      goto: /returns

- page: help/contact.html
  submit: form.contact
  risk: irreversible
  form: {topic: reasons | None}
  checks:
    - field: order_number
      require: form.order_number.strip() == "" or orders.get(number=form.order_number.strip().upper()) is not None
      message: We have no order with that number. It starts with TB-.
  do: |
    messages.insert(
        email=form.email.strip().lower(), topic=form.topic, body=form.body.strip(),
        order=orders.get(number=form.order_number.strip().upper()))
    flash("Thank you. Your message is sent.")
  goto: /help
