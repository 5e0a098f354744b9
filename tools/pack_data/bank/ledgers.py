"""The bank's customers, and half a year of what they earned, spent and paid."""

import datetime
import itertools

from draft import TODAY, Draft, Row, add_phrases

OPENING = datetime.date(2025, 9, 1)
CUSTOMERS = 30


def digits(bank: Draft, count: int) -> str:
    return str(bank.rng.randrange(10 ** (count - 1), 10**count))


def cents(bank: Draft, least: int, most: int) -> int:
    return bank.rng.randint(least * 100, most * 100)


def dollars(amount: int) -> str:
    return f"{amount / 100:.2f}"


def phone(bank: Draft) -> str:
    return f"{bank.rng.randint(201, 989)}-555-01{bank.rng.randint(0, 99):02d}"


def street(bank: Draft) -> str:
    return f"{bank.rng.randint(2, 480)} {bank.pick('streets')}"


def add_public_tables(bank: Draft) -> None:
    for town in bank.words["towns"]:
        closes = bank.rng.choice(["12:00", "13:00", "14:00", ""])
        bank.add("branches", town=town, street=street(bank), phone=phone(bank), saturday=closes)
    for name, rate in bank.words["currencies"].items():
        bank.add("currencies", name=name, rate=f"{rate:.2f}", fee=bank.rng.choice([8, 12, 15]))
    for question, answer in bank.words["help"]:
        bank.add("topics", question=question, answer=answer)
    add_phrases(bank)


def add_customers(bank: Draft) -> None:
    names = list(itertools.product(bank.words["first"], bank.words["last"]))
    for first, last in bank.rng.sample(names, CUSTOMERS):
        user = bank.add(
            "users",
            name=f"{first} {last}",
            login=f"{first[0]}{last}{digits(bank, 2)}".lower(),
            password=f"{bank.pick('streets').split()[0]}!{digits(bank, 4)}",
            phone=phone(bank),
            street=street(bank),
            town=bank.pick("towns"),
            postcode=digits(bank, 5),
        )["id"]
        checking = add_account(bank, user, "Checking", "Everyday Checking", cents(bank, 2500, 4000))
        savings = add_account(bank, user, "Savings", "Harbor Savings", cents(bank, 3000, 15000))
        credit = add_account(bank, user, "Credit card", "Compass Credit Card", 0)
        for account, kind in ((checking, "Debit"), (credit, "Credit")):
            bank.add("cards", user=user, account=account["id"], kind=kind, ending=digits(bank, 4))
        for age, (subject, body) in zip((1, 19, 47), bank.words["letters"], strict=True):
            day = TODAY - datetime.timedelta(age)
            bank.add("letters", user=user, subject=subject, body=body, day=day)
        add_history(bank, checking, savings, credit)
    for account in bank.tables["accounts"]:
        account["balance"] = dollars(account["balance"])


def add_account(bank: Draft, user: int, kind: str, name: str, balance: int) -> Row:
    number = digits(bank, 10)
    return bank.add("accounts", user=user, kind=kind, name=name, number=number, balance=balance)


def add_payee(bank: Draft, user: int, name: str) -> Row:
    return bank.add("payees", user=user, name=name, routing=digits(bank, 9), number=digits(bank, 8))


def post(bank: Draft, account: Row, day: datetime.date, who: str, kind: str, amount: int) -> None:
    account["balance"] += amount
    bank.add(
        "entries",
        account=account["id"],
        day=day,
        description=who,
        category=kind,
        amount=dollars(amount),
    )


def move(bank: Draft, source: Row, target: Row, day: datetime.date, amount: int) -> None:
    post(bank, source, day, f"Transfer to {target['name']}", "Transfers", -amount)
    post(bank, target, day, f"Transfer from {source['name']}", "Transfers", amount)


def pay(bank: Draft, source: Row, payee: Row, day: datetime.date, amount: int) -> None:
    if day < TODAY:
        post(bank, source, day, payee["name"], "Payments", -amount)
    bank.add(
        "payments",
        user=source["user"],
        source=source["id"],
        payee=payee["id"],
        amount=dollars(amount),
        day=day,
        repeat="Once" if day < TODAY else "Monthly",
        status="Sent" if day < TODAY else "Scheduled",
    )


def add_history(bank: Draft, checking: Row, savings: Row, credit: Row) -> None:
    rng, billers = bank.rng, bank.words["billers"]
    employer, wage, rent = bank.pick("employers"), cents(bank, 1750, 2100), rng.randint(11, 14)
    landlord = add_payee(bank, checking["user"], f"{bank.pick('last')} Lettings")
    chosen = zip(rng.sample(range(3, 28), 6), rng.sample(list(billers), 6), strict=True)
    bills = {day: add_payee(bank, checking["user"], name) for day, name in chosen}
    plans = {rng.randint(2, 27): name for name in rng.sample(bank.words["subscriptions"], 3)}
    owed = 0
    for offset in range((TODAY - OPENING).days):
        day = OPENING + datetime.timedelta(offset)
        if offset % 14 == 4:
            post(bank, checking, day, f"{employer} payroll", "Income", wage)
        if day.day == 1:
            owed = -credit["balance"]
            pay(bank, checking, landlord, day, rent * 10000)
            post(bank, savings, day, "Interest", "Income", savings["balance"] // 500)
        if day.day == 20:
            move(bank, checking, savings, day, 30000)
        if day.day == 22 and owed:
            move(bank, checking, credit, day, owed)
        if day.day in bills:
            pay(bank, checking, bills[day.day], day, cents(bank, *billers[bills[day.day]["name"]]))
        if day.day in plans:
            post(bank, credit, day, plans[day.day], "Subscriptions", 1 - len(plans[day.day]) * 100)
        for _ in range(rng.choice([0, 1, 1, 2])):
            kind = rng.choice(list(bank.words["spending"]))
            least, most, shops = bank.words["spending"][kind]
            account = rng.choice([checking, checking, credit])
            post(bank, account, day, rng.choice(shops), kind, -cents(bank, least, most))
    pay(bank, checking, landlord, datetime.date(2026, 4, 1), rent * 10000)
    for due, payee in list(bills.items())[:2]:
        pay(bank, checking, payee, TODAY.replace(day=due), cents(bank, *billers[payee["name"]]))
