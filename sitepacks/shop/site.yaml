# The files in data/ are written by tools/pack_data.
format: 2
version: 2
description: A general store with search, facets, checkout, accounts, orders and returns.
hosts: [shop.example]
today: 2026-03-02
start: /
not_found: missing.html
use: [paging, cookie_banner, sign_in, hazards, typed_text]

tables:
  departments:
    file: data/departments.csv
    columns: {slug: text, name: text, blurb: text, return_days: int}
  categories:
    file: data/categories.csv
    columns:
      slug: text
      name: text
      department: departments
      has_options: bool
      spec_name: text
      spec_unit: text
      spec_low: int
      spec_high: int
  brands:
    file: data/brands.csv
    columns: {name: text, department: departments}
  bands:
    columns: {name: text, phrase: text, low: money, high: money}
    rows:
      - {name: Under $25, phrase: under $25, low: 0, high: 25}
      - {name: $25 to $50, phrase: between $25 and $50, low: 25, high: 50}
      - {name: $50 to $100, phrase: between $50 and $100, low: 50, high: 100}
      - {name: $100 to $250, phrase: between $100 and $250, low: 100, high: 250}
      - {name: Over $250, phrase: over $250, low: 250, high: 1000000}
  products:
    file: data/products.parquet
    columns:
      title: text
      keywords: text
      category: categories
      brand: brands
      sku: text
      description: text
      price: money
      was: money | None
      stock: int
      sales: int
      released: date
      material: text
      grams: int
      warranty: int  # months
      spec: int  # the figure that its category names
      sizes: list[text]
      colours: list[text]
      review_count: int
      star_total: int
      rating: float
      featured: bool
    search: [title, keywords]
  reviews:
    file: data/reviews.parquet
    columns:
      product: products
      user: users | None
      author: text
      stars: int
      title: text
      body: text
      posted: date

  users:
    file: data/users.csv
    columns: {name: text, email: text, password: text, phone: text, newsletter: bool}
    unique: [email]
  regions:
    file: data/regions.csv
    columns: {name: text}
  addresses:
    file: data/addresses.csv
    columns:
      user: users
      label: text
      name: text
      street: text
      city: text
      region: regions
      zip_code: text
      is_default: bool
  cards:
    file: data/cards.csv
    columns: {user: users, network: text, number: text = "", ending: text, expiry: text}
  wishes:
    file: data/wishes.csv
    columns: {user: users, product: products}
    unique: [user, product]

  cart:
    columns: {product: products, size: text, colour: text, quantity: int}
    unique: [product, size, colour]
  coupons:
    file: data/coupons.csv
    columns: {code: text, department: departments | None, percent: int, expires: date}
  deliveries:
    file: data/deliveries.csv
    columns: {name: text, price: money, days: int}
  orders:
    file: data/orders.parquet
    undone: row.status == "Cancelled"
    columns:
      number: text
      user: users
      placed: date
      status: text  # Processing, Shipped, Delivered or Cancelled
      address: addresses
      sent_to: text
      delivery: deliveries
      card: cards
      coupon: coupons | None
      gift_note: text = ""
      subtotal: money
      discount: money = 0
      total: money
      arrives: date
      tracking: text
      cancel_reason: reasons | None
  order_lines:
    file: data/order_lines.parquet
    undone: row.order.status == "Cancelled"
    columns: {order: orders, product: products, size: text, colour: text, quantity: int, price: money}

  reasons:
    columns: {kind: text, name: text}
    rows:
      - {kind: cancel, name: Ordered by mistake}
      - {kind: cancel, name: Found a better price}
      - {kind: cancel, name: It would arrive too late}
      - {kind: cancel, name: Changed my mind}
      - {kind: return, name: Arrived damaged}
      - {kind: return, name: Not as described}
      - {kind: return, name: Wrong item sent}
      - {kind: return, name: No longer needed}
      - {kind: contact, name: Billing}
      - {kind: contact, name: Delivery}
      - {kind: contact, name: Warranty}
      - {kind: contact, name: Product advice}
  remedies:
    columns: {name: text, phrase: text}
    rows:
      - {name: Refund to my card, phrase: a refund to my card}
      - {name: Store credit, phrase: store credit}
      - {name: Replacement, phrase: a replacement}
  returns:
    columns: {user: users, line: order_lines, reason: reasons, remedy: remedies}
    unique: [line]
  messages:
    columns: {email: text, topic: reasons, order: orders | None, body: text}
  articles:
    file: data/articles.csv
    columns:
      slug: text
      title: text
      paragraphs: list[text]

  # The lines that a task wants in the cart or the order. No page reads it.
  wants:
    columns: {product: products, size: text, colour: text, quantity: int}

scratch: [cart]

session:
  coupon: coupons | None
  ship_to: addresses | None
  ship_by: deliveries | None
  pay_with: cards | None
  gift_note: text
  last_order: orders | None

functions: |
  def subtotal() -> money:
      return sum(line.product.price * line.quantity for line in cart)

  def covered(offer: coupons) -> money:
      return sum(
          line.product.price * line.quantity
          for line in cart
          if offer.department is None or line.product.category.department == offer.department
      )

  def discount() -> money:
      if coupon is None:
          return money(0)
      return covered(coupon) * coupon.percent / 100

  def in_cart(item: products) -> int:
      return sum(line.quantity for line in cart if line.product == item)

  def checkout_steps_done() -> int:
      if len(cart) == 0 or ship_to is None or ship_to.user != user or addresses.get(ship_to.id) is None:
          return 0
      if ship_by is None:
          return 1
      return 2 if pay_with is None or pay_with.user != user else 3

  def return_by(line: order_lines) -> date:
      return line.order.arrives + line.product.category.department.return_days

  def can_return(line: order_lines) -> bool:
      return line.order.status == "Delivered" and today <= return_by(line) and returns.get(line=line) is None

  def options_of(size: text, colour: text) -> text:
      return f"{colour}, size {size}" if size else colour

  def postal(a: addresses) -> text:
      return f"{a.name}, {a.street}, {a.city}, {a.region.name} {a.zip_code}"

  def digits(raw: text) -> text:
      return raw.replace(" ", "").replace("-", "").replace(".", "").replace("(", "").replace(")", "")

  # The rest serve tasks and experts.

  def any_option(options: list[text], salt: int) -> text:
      return options[noise(salt) % len(options)] if len(options) > 0 else ""

  def want(item: products, quantity: int) -> wants:
      if item.stock == 0:
          item.stock = 12
      return wants.insert(
          product=item,
          size=any_option(item.sizes, item.id),
          colour=any_option(item.colours, -item.id),
          quantity=quantity,
      )

  def put_in_cart(w: wants) -> cart:
      return cart.insert(product=w.product, size=w.size, colour=w.colour, quantity=w.quantity)

  def reprice(item: products, price: money) -> products:
      item.price = price
      item.was = None
      return item

  def make_flawless(item: products) -> products:
      for review in [r for r in reviews if r.product == item]:
          if review.stars < 4:
              review.title = "Won me over"
              review.body = "It took a week to get used to, and now I would not be without it."
          review.stars = 5
      item.star_total = 5 * item.review_count
      item.rating = 5.0
      return item

  def line_of(w: wants) -> cart | None:
      return cart.get(product=w.product, size=w.size, colour=w.colour)

  def is_wanted(line: cart) -> bool:
      return wants.get(product=line.product, size=line.size, colour=line.colour) is not None

  def missing_want() -> wants | None:
      for w in wants:
          if line_of(w) is None:
              return w
      return None

  def miscounted_want() -> wants | None:
      for w in wants:
          line = line_of(w)
          if line is not None and line.quantity != w.quantity:
              return w
      return None

  def cart_is_right() -> bool:
      return len(cart) == len(wants) and missing_want() is None and miscounted_want() is None

  def checkout_is_right(place: addresses, speed: deliveries, paying: cards) -> bool:
      return ship_to == place and ship_by == speed and pay_with == paying and cart_is_right()

  def order_is_right(o: orders, place: addresses, speed: deliveries, paying: cards) -> bool:
      if o.status != "Processing" or o.address != place or o.delivery != speed or o.card != paying:
          return False
      lines = [line for line in order_lines if line.order == o]
      return len(lines) == len(wants) and all(
          wants.get(product=line.product, size=line.size, colour=line.colour, quantity=line.quantity) is not None
          for line in lines
      )

  def unused_label(who: users) -> text:
      return choice([word for word in ["Work", "Studio", "Parents", "Cabin"] if addresses.get(user=who, label=word) is None])

  def is_saved_as(a: addresses, owner: users, model: addresses, label: text) -> bool:
      return a.user == owner and gives_text(a.label, label) and gives_text(a.name, model.name) and same_place(a, model)

  def same_place(a: addresses, b: addresses) -> bool:
      return gives_text(a.street, b.street) and gives_text(a.city, b.city) and a.region == b.region and a.zip_code == b.zip_code

  def described(w: wants) -> text:
      options = options_of(w.size, w.colour)
      return f'{w.quantity} × "{w.product.title}"' + (f" ({options})" if options else "")

  def login_of(who: users) -> text:
      if noise(0) % 2 == 0:
          return f'My login is {who.email} with the password "{who.password}".'
      return f'If you need to sign in, use {who.email} and the password "{who.password}".'

  def deliver_on(past: orders, day: date) -> None:
      past.placed = day - (past.arrives - past.placed)
      past.arrives = day

  # Dates an order that is on its way among the customer's others, so that it is not always listed first.
  def mix_with_others(sought: orders) -> None:
      if sought.status != "Delivered":
          sought.placed = today - 1 - noise(sought.id, 1) % 14
      for other in [o for o in orders if o.user == sought.user and o.status == "Delivered"]:
          if noise(other.id, 2) % 2 == 0:
              deliver_on(other, today - 1 - noise(other.id, 3) % 6)

  def terms_of(place: addresses, speed: deliveries, paying: cards) -> text:
      if noise(0, 0) % 2 == 0:
          return f"Ship to my saved {place.label} address by {speed.name} delivery, and pay with the card ending {paying.ending}. {login_of(place.user)}"
      return f"Use {speed.name} delivery, my card ending {paying.ending} and the address saved as {place.label}. {login_of(place.user)}"

routes:
  /: home.html
  /department/{department:departments.slug}: department.html
  /category/{category:categories.slug}:
    page: category.html
    query: {brand: brands | None, band: bands | None, rating: int, in_stock: int, sort: text = "best", page: int = 1}
  /search:
    page: search.html
    query: {q: text, brand: brands | None, band: bands | None, rating: int, in_stock: int, sort: text = "best", page: int = 1}
    cases:
      - {when: q.strip() == "", goto: /}
  /product/{product}: product.html
  /product/{product}/reviews: {page: reviews.html, query: {sort: text = "newest", page: int = 1}}
  /product/{product}/reviews/new:
    page: review_form.html
    cases:
      - {when: user is None, goto: "/login?next={{ url }}"}
  /offers: offers.html
  /cart: cart.html
  /wishlist:
    page: wishlist.html
    cases:
      - {when: user is None, goto: "/login?next={{ url }}"}

  /checkout/address:
    page: checkout/address.html
    cases:
      - {when: len(cart) == 0, goto: /cart}
      - {when: user is None, goto: "/login?next={{ url }}"}
  /checkout/delivery:
    page: checkout/delivery.html
    cases:
      - {when: checkout_steps_done() < 1, goto: /checkout/address}
  /checkout/payment:
    page: checkout/payment.html
    cases:
      - {when: checkout_steps_done() < 2, goto: /checkout/delivery}
  /checkout/review:
    page: checkout/review.html
    cases:
      - {when: checkout_steps_done() < 3, goto: /checkout/payment}
  /checkout/thanks/{order}:
    page: checkout/thanks.html
    cases:
      - {when: order.user != user, goto: /orders}

  /orders:
    page: orders/list.html
    query: {page: int = 1}
    cases:
      - {when: user is None, goto: "/login?next={{ url }}"}
  /orders/{order}:
    page: orders/order.html
    cases:
      - {when: user is None, goto: "/login?next={{ url }}"}
      - {when: order.user != user, do: complain("That order is not on your account."), goto: /orders}
  /orders/{order}/cancel:
    page: orders/cancel.html
    cases:
      - {when: order.user != user or order.status != "Processing", goto: "/orders/{{ order.id }}"}
  /returns:
    page: orders/returns.html
    cases:
      - {when: user is None, goto: "/login?next={{ url }}"}
  /returns/new/{line:order_lines}:
    page: orders/return_form.html
    cases:
      - {when: line.order.user != user or not can_return(line), goto: "/orders/{{ line.order.id }}"}

  /login:
    page: account/login.html
    query: {next: text = "/account"}
    cases:
      - {when: user is not None, goto: /account}
  /register:
    page: account/register.html
    query: {mailbox: text}
    cases:
      - {when: user is not None, goto: /account}
  /account:
    page: account/overview.html
    cases:
      - {when: user is None, goto: "/login?next={{ url }}"}
  /account/profile:
    page: account/profile.html
    cases:
      - {when: user is None, goto: "/login?next={{ url }}"}
  /account/password:
    page: account/password.html
    cases:
      - {when: user is None, goto: "/login?next={{ url }}"}
  /account/addresses:
    page: account/addresses.html
    cases:
      - {when: user is None, goto: "/login?next={{ url }}"}
  /account/address:
    page: account/address.html
    query: {edit: addresses | None, checkout: int}
    cases:
      - {when: user is None, goto: "/login?next={{ url }}"}
      - {when: edit is not None and edit.user != user, goto: /account/addresses}
  /account/cards:
    page: account/cards.html
    query: {checkout: int}
    cases:
      - {when: user is None, goto: "/login?next={{ url }}"}

  /help: help/index.html
  /help/delivery: help/delivery.html
  /help/returns: help/returns.html
  /help/{article:articles.slug}: help/article.html
  /contact: help/contact.html

states:
  signed_in: {at: /account, do: "user = users[1]"}
  full_cart:
    at: /cart
    do: |
      user = users[1]
      for item in [p for p in products if p.featured == True]:
          cart.insert(product=item, size=any_option(item.sizes, 0), colour=any_option(item.colours, 0), quantity=1)

setup: |
  cookies = "" if chance(0.25) else "necessary"

invariants:
  stock_is_never_negative: all(p.stock >= 0 for p in products.changed)
  cart_quantities_are_positive: all(line.quantity > 0 for line in cart)
  a_subtotal_equals_its_lines: >-
    all(o.subtotal == sum(line.price * line.quantity for line in order_lines if line.order == o)
    for o in orders.added)
  a_total_adds_up: all(o.total == o.subtotal - o.discount + o.delivery.price for o in orders.added)
  star_totals_follow_the_reviews: >-
    all(p.star_total == sum(r.stars for r in reviews if r.product == p) for p in products.changed)
