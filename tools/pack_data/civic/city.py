"""The tables as they grow, and the city's own: its places, services, policies and notices."""

from datetime import timedelta
from typing import Any

from draft import Draft, Row


class City(Draft):
    def any(self, table: str, **cells: Any) -> Row:
        rows = [row for row in self.tables[table] if cells.items() <= row.items()]
        return self.rng.choice(rows)

    def digits(self, count: int) -> str:
        return "".join(self.rng.choices("0123456789", k=count))

    def door(self) -> str:
        return f"{self.rng.choice(self.words['roads'])}{self.rng.randint(1, 399)}号"

    def landline(self) -> str:
        return f"0499-8{self.digits(6)}"

    def person(self) -> str:
        return self.rng.choice(self.words["surnames"]) + self.rng.choice(self.words["given"])


def add_places(city: City) -> None:
    for name, streets in city.words["districts"].items():
        district = city.add("districts", name=name)["id"]
        for street in streets:
            city.add("streets", name=street, district=district)
        for hall in [f"{name}政务服务中心", *(f"{street}便民服务中心" for street in streets[:3])]:
            city.add(
                "halls",
                name=hall,
                district=district,
                address=name + city.door(),
                phone=city.landline(),
                saturday=hall.startswith(name),
                windows=city.rng.randint(4, 30),
                waiting=city.rng.randint(3, 40),
            )
    for name, department in city.words["themes"].items():
        city.add("themes", name=name, department=department, phone=city.landline())


def add_policies(city: City) -> None:
    """Each subsidy has a repealed city rule, the one that replaced it, and one in each district."""
    serials = iter(city.rng.sample(range(1, 400), 399))
    for theme in city.tables["themes"]:
        for name, (purpose, audience) in city.words["programmes"][theme["name"]].items():
            cells = {"name": name, "theme": theme["id"], "purpose": purpose, "audience": audience}
            programme = city.add("programmes", **cells)["id"]
            versions = [(None, city.days_ago(1500, 2200)), (None, city.days_ago(500, 1100))]
            versions += [(row, city.days_ago(10, 490)) for row in city.tables["districts"]]
            for place, (district, issued) in enumerate(versions):
                city.add(
                    "policies",
                    title=f"{district['name']}{name}实施细则"
                    if district
                    else f"云汀市{name}管理办法（{issued.year}年版）",
                    number=f"{district['name'][0] if district else '汀'}政规"
                    f"〔{issued.year}〕{next(serials)}号",
                    summary=f"为{purpose}，向{audience}按月发放{name}。",
                    programme=programme,
                    district=district and district["id"],
                    issued=issued,
                    valid=place > 0,
                    successor=None if place else len(city.tables["policies"]) + 2,
                    amount=city.rng.randrange(100, 1500, 10),
                    months=city.rng.choice([6, 12, 18, 24, 36]),
                    deadline=city.days_ago(-300, -20) if place else issued + timedelta(300),
                )


def add_services(city: City) -> None:
    pick = city.rng.choice
    for theme in city.tables["themes"]:
        for name, (audience, questions, materials) in city.words["services"][theme["name"]].items():
            programme = city.any("programmes", theme=theme["id"])["id"]
            service = city.add(
                "services",
                name=name,
                theme=theme["id"],
                code=f"YT{city.digits(10)}",
                audience=audience,
                for_business=theme["name"] in ("企业经营", "农业农村") or "货车" in name,
                legal_days=pick([20, 30, 45, 60]),
                promised_days=city.rng.randint(1, 15),
                fee=pick([20, 40]) if "换领" in name or "补办" in name else 0,
                related=city.any("policies", programme=programme, district=None, valid=True)["id"],
            )["id"]
            for position, label in enumerate(questions.split()):
                kind, choices, *rule = city.words["questions"][label]
                pattern, hint = rule or ("", "")
                cells = {"kind": kind, "choices": choices, "pattern": pattern, "hint": hint}
                city.add("questions", service=service, position=position, label=label, **cells)
            needs = {"居民身份证": "免提交"} | dict.fromkeys(materials.split(), "必要")
            needs.setdefault("申请表", "容缺后补")
            for material, need in needs.items():
                file = city.words["materials"][material]
                city.add("materials", service=service, name=material, file=file, need=need)


def add_news(city: City) -> None:
    for hall in city.tables["halls"]:
        for title, body in city.rng.sample([*city.words["notices"].items()], 2):
            city.add(
                "notices",
                title=f"关于{hall['name']}{title}",
                body=body.format(hall=hall["name"]),
                issued=city.days_ago(1, 60),
                starts=city.days_ago(-60, -15),
            )
    for question, answer in city.words["faqs"].items():
        city.add("faqs", question=question, answer=answer)
    themes = [*city.words["themes"]]
    for subject, (kind, theme, body, reply) in city.words["topics"].items():
        cells = {"kind": kind, "theme": themes.index(theme) + 1, "body": body, "reply": reply}
        city.add("topics", subject=subject, **cells)
