# The files in data/ are written by tools/pack_data.
format: 2
version: 2
variety: true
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

routes:
  /: home.html
  /department/{department:departments.slug}: department.html
  /category/{category:categories.slug}:
    page: category.html
    query: {brand: brands | None, band: bands | None, rating: int, in_stock: int, sort: text = "best", page: int = 1}
  /search:
    page: search.html
    query:
      q: text
      brand: brands | None
      band: bands | None
      rating: int
      in_stock: int
      sort: text = "best"
      page: int = 1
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
