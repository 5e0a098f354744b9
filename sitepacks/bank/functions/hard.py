# What the tasks tagged `hard` plant and test.


def plant_letter(who: users, subject: text, body: text, age: int) -> letters:
    return letters.insert(user=who, subject=subject, body=body, day=today - age)


# Leaves the balance alone, so that it cannot run out. Money out is negative.
def plant_entry(
    account: accounts, day: date, description: text, category: text, amount: money, memo: text
) -> entries:
    return entries.insert(
        account=account,
        day=day,
        description=description,
        category=category,
        amount=amount,
        memo=memo,
    )


def plant_bounce(made: payments) -> entries:
    return plant_entry(
        made.source,
        made.day + 1,
        f"Returned: {made.payee.name}",
        "Payments",
        made.amount,
        made.memo,
    )


def some_phrases(kind: text, count: int) -> list[text]:
    return sample([p.words for p in phrases if p.kind == kind], count)


def clear_scheduled(who: users) -> None:
    for waiting in scheduled_for(who):
        payments.delete(waiting)


def paid_each(source: accounts, owed: list[bills], amounts: list[money]) -> bool:
    return len(payments.added) == len(owed) and all(
        any(
            is_payment(p, source, b.payee, amount, today)
            and gives_reference(p.memo, b.invoice, b.payee.name)
            for p in payments.added
        )
        for b, amount in zip(owed, amounts)
    )


# `require` cannot see what `setup` works out, but a fault in `setup` draws again.
def redraw_unless(fit: bool) -> bool:
    return next(ok for ok in [fit] if ok)


def times_due(order: payments, last: date) -> int:
    if last < order.day:
        return 0
    return (last - order.day) // 7 + 1 if order.repeat == "Weekly" else 1
