# What the tasks tagged `hard` plant and test.


# Empties the customer's orders and wish list, and gives the sentence that the goal needs.
def start_afresh(who: users) -> text:
    user = who if chance(0.6) else None
    for past in [o for o in orders if o.user == who]:
        orders.delete(past)
    for saved in [w for w in wishes if w.user == who]:
        wishes.delete(saved)
    return credentials_of(who)


def plant_order(place: addresses, placed: date, status: text) -> orders:
    return orders.insert(
        number=f"TB-{randint(500000, 999999)}",
        user=place.user,
        placed=placed,
        status=status,
        address=place,
        sent_to=postal(place),
        delivery=deliveries[2],
        card=cards.get(user=place.user),
        total=deliveries[2].price,
        arrives=placed + (randint(2, 7) if status == "Delivered" else 9),
        tracking=f"PX{randint(100000000, 999999999)}" if status in ["Shipped", "Delivered"] else "",
    )


# Set the order's coupon first. It is taken to cover every line.
def plant_line(past: orders, item: products, quantity: int) -> order_lines:
    past.subtotal += item.price * quantity
    past.discount = money(0) if past.coupon is None else past.subtotal * past.coupon.percent / 100
    past.total = past.subtotal - past.discount + past.delivery.price
    return order_lines.insert(
        order=past,
        product=item,
        quantity=quantity,
        price=item.price,
        size=any_option(item.sizes, item.id),
        colour=any_option(item.colours, item.id),
    )


def plant_purchase(place: addresses, placed: date, status: text, item: products) -> order_lines:
    return plant_line(plant_order(place, placed, status), item, 1)


def plant_return(line: order_lines, remedy: remedies) -> returns:
    return returns.insert(user=line.order.user, line=line, reason=reasons[7], remedy=remedy)


def plant_review(item: products, author: text, stars: int, body: text, age: int) -> reviews:
    item.review_count += 1
    item.star_total += stars
    item.rating = round(item.star_total / item.review_count, 1)
    title = ["Poor", "Not for me", "Fair", "Good", "Excellent"][stars - 1]
    return reviews.insert(
        product=item, author=author, stars=stars, title=title, body=body, posted=today - age
    )


def plant_product(aisle: categories, name: text, price: money, description: text) -> products:
    maker = choice(b for b in brands if b.department == aisle.department)
    return products.insert(
        title=f"{maker.name} {name}",
        keywords=aisle.name,
        category=aisle,
        brand=maker,
        sku=f"TY-{randint(100000, 999999)}",
        description=description,
        price=price,
        stock=randint(12, 40),
        material="Mixed",
        grams=randint(150, 900),
        warranty=12,
        spec=aisle.spec_low,
    )


def plant_article(title: text, paragraphs: list[text]) -> articles:
    others = [
        ("Easter opening", ["We deliver as usual over the holiday."]),
        ("Gift wrapping", ["We no longer wrap gifts."]),
        ("Recycling our boxes", ["All our packaging can go out with your paper."]),
        ("Trade accounts", ["We do not offer trade prices."]),
    ]
    for heading, words in shuffled(sample(others, randint(1, 4)) + [(title, paragraphs)]):
        articles.insert(slug=f"notice-{randint(1000, 99999)}", title=heading, paragraphs=words)
    return articles.get(title=title)


def some_products(count: int) -> list[products]:
    return [products[n] for n in sample(range(1, 2400), count)]


def reviewer_names(count: int) -> list[text]:
    first = [
        "Ana",
        "Ben",
        "Cleo",
        "Dev",
        "Eli",
        "Fay",
        "Gus",
        "Hana",
        "Ivo",
        "Jo",
        "Kit",
        "Lena",
        "Max",
        "Nia",
        "Omar",
        "Pia",
        "Raj",
        "Sol",
        "Tess",
        "Uma",
    ]
    return [f"{name} {choice(['B', 'K', 'M', 'R', 'T'])}." for name in sample(first, count)]


# `require` cannot see what `setup` works out, but a fault in `setup` draws again.
def redraw_unless(fit: bool) -> bool:
    return next(ok for ok in [fit] if ok)


def long_date(day: date) -> text:
    return f"{day:%B %-d, %Y}"


def months_after(day: date, months: int) -> date:
    count = day.month - 1 + months
    return date(day.year + count // 12, count % 12 + 1, min(day.day, 28))


# The least that these subtotals cost, when each may be an order of its own with its own percentage
# off.
def cheapest_split(subtotals: list[money], percents: list[int], general: int, fee: money) -> money:
    least = sum(subtotals) + fee
    for mask in range(2 ** len(subtotals)):
        apart = [n for n in range(len(subtotals)) if mask // 2**n % 2 == 1]
        rest = sum(subtotals) - sum(subtotals[n] for n in apart)
        cost = sum(subtotals[n] * (100 - percents[n]) / 100 + fee for n in apart)
        least = min(least, cost + rest * (100 - general) / 100 + fee)
        if apart:
            least = min(least, cost + rest)
    return least


# Which of these give the greatest gain within the budget, as the bits of a number.
def best_basket(prices: list[int], gains: list[int], budget: int) -> int:
    best = [0] * (budget + 1)
    chosen = [0] * (budget + 1)
    for n in range(len(prices)):
        for spare in range(budget, prices[n] - 1, -1):
            if best[spare - prices[n]] + gains[n] > best[spare]:
                best[spare] = best[spare - prices[n]] + gains[n]
                chosen[spare] = chosen[spare - prices[n]] + 2**n
    return chosen[budget]
