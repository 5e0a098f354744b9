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
    if (
        len(cart) == 0
        or ship_to is None
        or ship_to.user != user
        or addresses.get(ship_to.id) is None
    ):
        return 0
    if ship_by is None:
        return 1
    return 2 if pay_with is None or pay_with.user != user else 3


def return_by(line: order_lines) -> date:
    return line.order.arrives + line.product.category.department.return_days


def can_return(line: order_lines) -> bool:
    return (
        line.order.status == "Delivered"
        and today <= return_by(line)
        and returns.get(line=line) is None
    )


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
        wants.get(product=line.product, size=line.size, colour=line.colour, quantity=line.quantity)
        is not None
        for line in lines
    )


def unused_label(who: users) -> text:
    return choice(
        [
            word
            for word in ["Work", "Studio", "Parents", "Cabin"]
            if addresses.get(user=who, label=word) is None
        ]
    )


def is_saved_as(a: addresses, owner: users, model: addresses, label: text) -> bool:
    return (
        a.user == owner
        and gives_text(a.label, label)
        and gives_text(a.name, model.name)
        and same_place(a, model)
    )


def same_place(a: addresses, b: addresses) -> bool:
    return (
        gives_text(a.street, b.street)
        and gives_text(a.city, b.city)
        and a.region == b.region
        and a.zip_code == b.zip_code
    )


def described(w: wants) -> text:
    options = options_of(w.size, w.colour)
    return f'{w.quantity} × "{w.product.title}"' + (f" ({options})" if options else "")


def credentials_of(who: users) -> text:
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
        return (
            f"Ship to my saved {place.label} address by {speed.name} delivery, and pay with "
            f"the card ending {paying.ending}. {credentials_of(place.user)}"
        )
    return (
        f"Use {speed.name} delivery, my card ending {paying.ending} and the address saved as "
        f"{place.label}. {credentials_of(place.user)}"
    )
