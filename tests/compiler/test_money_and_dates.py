from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from random import Random
from types import SimpleNamespace


def cents(amount, unit="0.01"):
    return amount.quantize(Decimal(unit), ROUND_HALF_UP) + 0


def exact(number):
    return Decimal(repr(number))


MONEY = {
    "r.a + r.b - r.k": lambda r: r.a + r.b - r.k,
    "r.k * -r.a": lambda r: cents(r.k * -r.a),
    "r.a * r.f": lambda r: cents(r.a * exact(r.f)),
    "r.a / r.f": lambda r: cents(r.a / exact(r.f)),
    "r.a / r.k": lambda r: cents(r.a / r.k),
    "round(r.a / r.b, 6) == 0": lambda r: abs(r.a / r.b) < Decimal("5e-7"),
    "abs(r.a) // abs(r.b)": lambda r: abs(r.a) // abs(r.b),
    "abs(r.a) % abs(r.b)": lambda r: abs(r.a) % abs(r.b),
    "round(r.a)": lambda r: cents(r.a, "1"),
    "round(r.a, 1)": lambda r: cents(cents(r.a, "0.1")),
    "int(r.a)": lambda r: int(r.a),
    "float(r.a)": lambda r: float(r.a),
    "money(r.f)": lambda r: cents(exact(r.f)),
    "money(f'${r.a:,}')": lambda r: r.a,
    "sum([r.a, r.b, 9.99])": lambda r: r.a + r.b + Decimal("9.99"),
    "max(r.a, r.k)": lambda r: cents(max(r.a, Decimal(r.k))),
    "r.a <= r.k or r.b > 0.25": lambda r: r.a <= r.k or r.b > Decimal("0.25"),
    "r.a in [0, 1, r.k]": lambda r: r.a in [0, 1, r.k],
    "f'{r.a:,} {abs(r.a):.0f} {r.b:>12}'": lambda r: f"{r.a:,} {cents(abs(r.a), '1')} {r.b:>12}",
}
DATES = {
    "r.d + r.k": lambda r: r.d + timedelta(r.k),
    "r.d - r.k * 200_000 < today": lambda r: r.d - timedelta(r.k * 200_000) < date(2026, 3, 2),
    "r.d - today": lambda r: (r.d - date(2026, 3, 2)).days,
    "r.d.year * 100 + r.d.weekday()": lambda r: r.d.year * 100 + r.d.weekday(),
    "date(r.d.year + 1, r.d.month, r.d.day + r.k)": lambda r: r.d.replace(
        r.d.year + 1, day=r.d.day + r.k
    ),
    "date(str(r.d)) == r.d and date('2026-02-30') is None": lambda r: True,
    "min(r.d, today)": lambda r: min(r.d, date(2026, 3, 2)),
    "f'{r.d:%a %A %b %B %d %m %y %Y %%}'": lambda r: f"{r.d:%a %A %b %B %d %m %y %Y %%}",
    "f'{r.d:%-m/%-d}'": lambda r: f"{r.d.month}/{r.d.day}",
}


def test_money_equals_decimal_and_dates_equal_datetime(lab, in_python):
    random, cases = Random(3), MONEY | DATES

    def amount():
        size = 10 ** random.choice([1, 2, 3, 6, 9])
        return Decimal(random.randint(-size, size) * random.choice([1, 5, 50])).scaleb(-2)

    rows = [
        SimpleNamespace(
            a=amount(),
            b=amount(),
            k=random.randint(-8, 8),
            f=random.choice([random.randint(-2000, 2000) / 1000, 0.1, 0.08, 1.005, 0.0, 0.4]),
            d=date(2024, 2, 29) + timedelta(random.randint(-9, 9) ** random.choice([1, 3, 5])),
        )
        for _ in range(200)
    ]
    columns = {"a": "money", "b": "money", "k": "int", "f": "float", "d": "date"}
    data = [vars(r) | {"a": str(r.a), "b": str(r.b), "d": str(r.d)} for r in rows]
    bodies = [f"r = inputs[n]\nreturn str({expression})" for expression in cases]
    results = lab.results(bodies, len(rows), tables={"inputs": ({"columns": columns}, data)})
    for (expression, model), found in zip(cases.items(), results, strict=True):
        for row, text in zip(rows, found, strict=True):
            expected = str(in_python(partial(model, row)))
            assert ("!" if text[0] == "!" else text) == expected, (expression, row)


def test_unreadable_text_gives_none(lab):
    expected = {
        "int(' -1_2 ')": "-12",
        "int('１２')": "12",
        "int('1.0')": "",
        "int('9' * 30)": "",
        "float('1e3')": "1000.0",
        "float('nan')": "",
        "money('€ 1,234.5')": "1234.50",
        "money('1,23')": "",
        "money('1.005')": "",
        "money('.')": "",
        "money('007.05')": "7.05",
        "money('1.-5')": "",
        "money('9' * 15 + '.99')": "9" * 15 + ".99",
        "money('9' * 17)": "",
        "'a中，É'.upper() + 'B中，'.lower() + 'b中{`'.upper()": "A中，Éb中，B中{`",
        "date(' 2026-03-02')": "2026-03-02",
        "date('20260302')": "",
        r"matches(r'(?=.*\d)\w{3,}', 'ab1')": "True",
        r"matches(r'(?=.*\d)\w{3,}', 'abc')": "False",
        "matches('(a+)+b', 'a' * 5000)": "False",
    }
    results = lab.results([f"return str({expression})" for expression in expected])
    assert dict(zip(expected, (found for (found,) in results), strict=True)) == expected
