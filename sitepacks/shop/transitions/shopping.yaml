- page: product.html
  submit: form.add
  checks:
    - field: quantity
      require: in_cart(product) + form.quantity <= product.stock
      message: We have only {{ product.stock }} of this item, and your cart holds {{ in_cart(product) }}.
  do: |
    held = cart.get(product=product, size=form.size, colour=form.colour)
    if held is None:
        cart.insert(product=product, size=form.size, colour=form.colour, quantity=form.quantity)
    else:
        held.quantity += form.quantity
    flash(f"Added {product.title} to your cart.")
  goto: /cart

- page: cart.html
  submit: form.line-quantity
  checks:
    - require: in_cart(line.product) - line.quantity + form.quantity <= line.product.stock
      message: We have only {{ line.product.stock }} of {{ line.product.title }}.
  do: |
    line.quantity = form.quantity
    flash("Your cart is updated.")

- page: cart.html
  submit: form.remove-line
  do: |
    flash(f"Removed {line.product.title}.")
    cart.delete(line)

- page: cart.html
  submit: form.coupon
  cases:
    - when: coupons.get(code=form.code.strip().upper()) is None
      do: complain("We do not recognise that coupon code.")
    - when: coupons.get(code=form.code.strip().upper()).expires < today
      do: complain("That coupon has expired.")
    - when: covered(coupons.get(code=form.code.strip().upper())) == 0
      do: complain("That coupon does not apply to anything in your cart.")
    - do: |
        coupon = coupons.get(code=form.code.strip().upper())
        flash(f"Coupon {coupon.code} is applied.")

- page: cart.html
  submit: form.drop-coupon
  do: coupon = None

- page: product.html
  submit: form.save
  cases:
    - {when: user is None, goto: "/login?next={{ url }}"}
    - do: |
        wishes.upsert(user=user, product=product)
        flash("Saved to your wish list.")

- page: wishlist.html
  submit: form.remove-wish
  do: |
    flash(f"Removed {p.title} from your wish list.")
    wishes.delete(wish)

- page: review_form.html
  submit: form.new-review
  risk: irreversible
  form: {stars: int | None}
  cases:
    - {when: user is None, goto: "/login?next={{ url }}"}
    - checks:
        - require: reviews.get(product=product, user=user) is None
          message: You have already reviewed this product.
        - {field: body, require: len(form.body.strip()) >= 10, message: Write at least ten characters.}
      do: |
        names = user.name.split()
        reviews.insert(
            product=product, user=user, author=f"{names[0]} {names[-1][:1]}.", stars=form.stars,
            title=form.headline.strip(), body=form.body.strip(), posted=today)
        product.review_count += 1
        product.star_total += form.stars
        product.rating = round(product.star_total / product.review_count, 1)
        flash("Thank you. Your review is posted.")
      goto: "/product/{{ product.id }}/reviews"
