def digits(raw: text) -> text:
    bare = raw
    for mark in [" ", "-", ".", "(", ")"]:
        if mark in bare:
            bare = bare.replace(mark, "")
    return bare


def amount_in(raw: text) -> money | None:
    return money(raw.replace("$", "") if "$" in raw else raw)


def at_least(raw: text, least: money) -> bool:
    return amount_in(raw) is not None and least <= amount_in(raw) <= 1000000


def whole(raw: text, least: int, most: int) -> bool:
    return int(raw) is not None and least <= int(raw) <= most


def is_email(raw: text) -> bool:
    return matches("[^@ ]+@[^@ ]+[.][^@ ]+", raw.strip())


def has_digits(raw: text, count: int) -> bool:
    return len(digits(raw)) == count and digits(raw).isdigit()


def supplier_named(raw: text) -> suppliers | None:
    return next(
        (s for s in suppliers.search(raw) if gives_text(s.name, raw) or gives_text(s.code, raw)),
        None,
    )


def employee_named(raw: text) -> employees | None:
    return next(
        (e for e in employees.search(raw) if gives_text(e.name, raw) or gives_text(e.number, raw)),
        None,
    )


def line_is_valid(description: text, quantity: text, price: text) -> bool:
    if (description + quantity + price).strip() == "":
        return True
    return description.strip() != "" and whole(quantity, 1, 9999) and at_least(price, money(0.01))


def line_total(description: text, quantity: text, price: text) -> money:
    if description.strip() == "" or not line_is_valid(description, quantity, price):
        return money(0)
    return amount_in(price) * int(quantity)


def add_line(target: bills, description: text, quantity: text, price: text) -> bills:
    if description.strip() != "":
        bill_lines.insert(
            bill=target,
            description=squeezed(description),
            quantity=int(quantity),
            price=amount_in(price),
        )
    return target


def pay(target: bills, amount: money, method: text) -> payments:
    target.paid += amount
    if target.paid == target.total:
        target.status = "Paid"
    return payments.insert(bill=target, amount=amount, method=method, made=today)


def working_days(first: date, last: date) -> int:
    return len([n for n in range(min(last - first, 366) + 1) if (first + n).weekday() < 5])


def draft_total() -> money:
    return sum(line.item.cost * line.quantity for line in draft_lines)


# The rest serve tasks and experts.


def lines_of(source: documents) -> list[document_lines]:
    return [line for line in document_lines if line.document == source]


def bill_cell(lines: list[document_lines], n: int, part: int) -> text:
    if n >= len(lines):
        return ""
    return (
        lines[n].description
        if part == 0
        else str(lines[n].quantity)
        if part == 1
        else str(lines[n].price)
    )


def reprice_invoice(source: documents, salt: int) -> list[document_lines]:
    for line in lines_of(source):
        line.quantity = 1 + noise(salt, line.id) % 24
    net = sum(line.price * line.quantity for line in lines_of(source))
    source.tax = net * 6 / 100
    source.amount = net + source.tax
    return lines_of(source)


def inflate(target: bills, extra: int) -> bills:
    line = bill_lines.get(bill=target)
    line.price += extra
    target.total += extra * line.quantity
    return target


def bill_matches(entered: bills, source: documents) -> bool:
    lines = [line for line in bill_lines if line.bill == entered]
    return (
        gives_text(entered.payee, source.sender)
        and gives_code(entered.reference, source.reference)
        and entered.dated == source.dated
        and entered.department == source.department
        and entered.tax == source.tax
        and entered.status == "Pending"
        and len(lines) == len(lines_of(source))
        and all(
            any(
                gives_text(line.description, want.description)
                and line.quantity == want.quantity
                and line.price == want.price
                for line in lines
            )
            for want in lines_of(source)
        )
    )


def address_matches(entered: suppliers, source: documents) -> bool:
    return (
        gives_text(entered.street, source.street)
        and gives_text(entered.city, source.city)
        and entered.region == source.region
        and entered.zip_code == source.zip_code
        and gives_digits(entered.phone, source.phone)
    )


def supplier_matches(entered: suppliers, source: documents) -> bool:
    return (
        gives_text(entered.name, source.sender)
        and entered.category == source.category
        and gives_text(entered.contact, source.contact)
        and entered.email == source.email
        and address_matches(entered, source)
        and entered.tax_id == source.tax_id
        and entered.terms == source.terms
        and entered.routing == source.routing
        and entered.account == source.account
        and entered.status == "Active"
    )


def draft_matches(parts: list[items], counts: list[int]) -> bool:
    return len(draft_lines) == len(parts) and all(
        draft_lines.get(item=part, quantity=count) is not None for part, count in zip(parts, counts)
    )


def order_matches(entered: orders, parts: list[items], counts: list[int]) -> bool:
    lines = [line for line in order_lines if line.order == entered]
    return (
        entered.status == "Open"
        and len(lines) == len(parts)
        and all(
            any(line.item == part and line.quantity == count for line in lines)
            for part, count in zip(parts, counts)
        )
    )
