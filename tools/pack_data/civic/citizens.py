"""Residents and their records. Their ID and phone numbers start with codes that nobody has."""

from datetime import timedelta

from draft import Row

from civic.city import City

CITIZENS = 110
LICENCES = ("居民身份证", "社会保障卡", "机动车驾驶证", "居住证", "公交优待卡", "健康证")
RELATIONS = {"父亲": (58, 85), "母亲": (58, 85), "配偶": (25, 55), "子女": (3, 20)}
DUE_IN = {"2025年11": "2025-12", "2025年12": "2026-01", "2026年1": "2026-02", "2026年2": "2026-03"}


def id_number(city: City, youngest: int, oldest: int) -> str:
    born = city.days_ago(youngest * 365, oldest * 365)
    return f"99010{city.rng.randint(1, 6)}{born:%Y%m%d}{city.digits(4)}"


def home(city: City) -> Row:
    number = city.rng.randint
    estate = city.rng.choice(city.words["estates"])
    detail = f"{estate}{number(1, 30)}栋{number(1, 18)}0{number(1, 4)}室"
    return {"street": city.any("streets")["id"], "detail": detail}


def add_users(city: City) -> None:
    for serial in city.rng.sample(range(10**7), CITIZENS):
        user = city.add(
            "users",
            name=city.person(),
            id_number=id_number(city, 25, 55),
            phone=f"1400{serial:07d}",
            password=f"{city.rng.choice(['Yt', 'Lan', 'He', 'Song'])}{city.digits(6)}",
            employer=city.rng.choice(city.words["employers"]),
            plate=f"汀{city.rng.choice('ABC')}{serial % 100:02d}{len(city.tables['users']):03d}",
            balance=city.rng.randint(50, 900),
        )
        mine = {"user": user["id"]}
        recipient = {"recipient": user["name"], "phone": user["phone"]}
        for place in range(2):
            city.add("addresses", **mine, **recipient, **home(city), is_default=not place)
        for relation in city.rng.sample([*RELATIONS], 2):
            number = id_number(city, *RELATIONS[relation])
            city.add("relatives", **mine, name=city.person(), relation=relation, id_number=number)
        for kind in LICENCES:
            number = user["id_number"] if kind == LICENCES[0] else f"YT{city.digits(9)}"
            city.add("licences", **mine, kind=kind, number=number, expires=city.days_ago(-3000, -9))


def add_cases(city: City) -> None:
    for user in city.tables["users"]:
        for service in city.rng.sample(city.tables["services"], city.rng.randint(5, 12)):
            status = city.rng.choice(["已办结"] * 4 + ["审核中", "待受理", "已撤回"])
            is_open = status in ("审核中", "待受理")
            filed = city.days_ago(0, 3) if is_open else city.days_ago(30, 700)
            city.add(
                "applications",
                user=user["id"],
                service=service["id"],
                number=f"BJ{filed:%Y%m%d}{len(city.tables['applications']):04d}",
                filed=filed,
                due=filed + timedelta(service["promised_days"] + 4),
                status=status,
                officer=city.person(),
            )
        for _ in range(2):
            day = city.days_ago(7, 200)
            city.add(
                "appointments",
                user=user["id"],
                service=city.any("services")["id"],
                hall=city.any("halls")["id"],
                day=day - timedelta(max(day.weekday() - 4, 0)),
                slot=city.rng.randrange(6),
                visitor=user["name"],
                status=city.rng.choice(["已办理", "已办理", "已取消"]),
            )


def add_bills(city: City) -> None:
    for user in city.tables["users"]:
        owner = {"owner": user["id"]}
        for place, kind in enumerate(["水费", "电费", "燃气费"], 1):
            account = f"{place}{user['id']:03d}{city.digits(6)}"
            for month, due in DUE_IN.items():
                bill = city.add(
                    "bills",
                    **owner,
                    kind=kind,
                    account=account,
                    title=f"{month}月{kind}",
                    amount=f"{city.rng.uniform(18, 260):.2f}",
                    due=f"{due}-25",
                    state="已缴" if month.startswith("2025") else "未缴",
                )
                if bill["state"] == "已缴":
                    method = city.rng.choice(["银行卡", "数字人民币", "云汀通钱包"])
                    cells = {"bill": bill["id"], "method": method, "day": f"{due}-1{place}"}
                    city.add("payments", user=user["id"], **cells)
        for road in city.rng.sample(city.words["roads"], 4):
            city.add(
                "bills",
                **owner,
                kind="交通罚款",
                account=user["plate"],
                title=road + city.rng.choice(["违规停车", "未按导向车道行驶", "超速行驶"]),
                amount=city.rng.choice(["50", "100", "150", "200"]),
                due=str(city.days_ago(-30, -1)),
                state="未缴",
            )


def add_letters(city: City) -> None:
    for topic in city.tables["topics"]:
        for street in city.rng.sample(city.tables["streets"], 6):
            city.add(
                "letters",
                user=city.any("users")["id"],
                subject=f"{street['name']}{topic['subject']}",
                **{key: topic[key] for key in ("kind", "theme", "body", "reply")},
                is_public=True,
                sent=(sent := city.days_ago(12, 200)),
                answered=sent + timedelta(city.rng.randint(1, 10)),
            )
