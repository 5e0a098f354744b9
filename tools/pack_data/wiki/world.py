"""The invented world: what exists, and the facts about each thing."""

from dataclasses import dataclass, field
from itertools import product

from draft import Draft

REALMS, CITIES_EACH, RIVERS_EACH, PEAKS_EACH, RULERS_EACH = 8, 8, 3, 3, 8
SCHOLARS, NAMESAKES, WORKS, BATTLES = 80, 10, 48, 28


@dataclass
class Subject:
    kind: str
    title: str
    realm: str
    categories: list[str]
    facts: dict[str, object]  # the infobox
    slots: dict[str, object] = field(default_factory=dict)  # what its prose may mention
    tables: dict[str, list[list[object]]] = field(default_factory=dict)  # headings come first
    years: range = range(905, 1130)  # when the events in its prose happen

    @property
    def link(self) -> str:
        return f"[[{self.title}]]"


class World:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.rng = draft, draft.rng
        self.places = self.names("place_starts", "place_ends", "")
        self.people = self.names("given_names", "family_names", " ")
        self.subjects: list[Subject] = []
        for realm in draft.words["realms"][:REALMS]:
            self.add_land(realm)
            self.add_realm(realm)
        self.add_scholars()
        self.add_works()
        self.add_battles()

    def names(self, firsts: str, seconds: str, joint: str) -> list[str]:
        pairs = product(self.draft.words[firsts], self.draft.words[seconds])
        names = [joint.join(pair) for pair in pairs]
        return self.rng.sample(names, len(names))

    def every(self, kind: str, realm: str = "") -> list[Subject]:
        return [s for s in self.subjects if s.kind == kind and realm in ("", s.realm)]

    def one(self, kind: str, realm: str = "") -> Subject:
        return self.rng.choice(self.every(kind, realm))

    def add(self, kind: str, title: str, realm: str, group: str, **facts: object) -> Subject:
        labelled = {label.replace("_", " "): value for label, value in facts.items()}
        self.subjects.append(Subject(kind, title, realm, [f"{group} of {realm}"], labelled))
        return self.subjects[-1]

    def figure(self, low: int, high: int) -> str:
        return f"{self.rng.randint(low, high):,}"

    def add_land(self, realm: str) -> None:
        for _ in range(PEAKS_EACH):
            self.add(
                "peak",
                f"Mount {self.places.pop()}",
                realm,
                "Peaks",
                Realm=f"[[{realm}]]",
                Height=f"{self.figure(1200, 4800)} m",
                Prominence=f"{self.figure(200, 1100)} m",
                Rock=self.draft.pick("rock").capitalize(),
                First_ascent=self.rng.randint(700, 900),
            )
        for _ in range(RIVERS_EACH):
            self.add_river(realm)
        for _ in range(CITIES_EACH):
            self.add_city(realm)

    def add_river(self, realm: str) -> None:
        river = self.add(
            "river",
            f"River {self.places.pop()}",
            realm,
            "Rivers",
            Realm=f"[[{realm}]]",
            Source=self.one("peak", realm).link,
            Mouth=self.draft.pick("sea"),
            Length=f"{self.figure(90, 900)} km",
            Tributaries=self.rng.randint(4, 40),
        )
        bridges = self.rng.sample(self.draft.words["bridges"], self.rng.randint(6, 10))
        spans = self.rng.sample(range(20, 240), len(bridges))
        river.tables["Crossings"] = [["Bridge", "Built", "Span (m)", "Material"]] + [
            [name, self.rng.randint(700, 1130), span, self.draft.pick("material")]
            for name, span in zip(bridges, spans, strict=True)
        ]

    def add_city(self, realm: str) -> None:
        city = self.add(
            "city",
            self.places.pop(),
            realm,
            "Cities",
            Realm=f"[[{realm}]]",
            River=self.one("river", realm).link,
            Founded=self.rng.randint(310, 820),
            Population=self.figure(9000, 90000),
            Elevation=f"{self.figure(5, 900)} m",
            Market_day=self.draft.pick("weekday"),
        )
        city.slots["former"] = self.places.pop()
        city.categories.append(self.draft.pick("city_categories"))
        city.tables["Hearth counts"] = [["Year", "Hearths", "Workshops"]] + [
            [year, self.figure(year * 3 - 1900, year * 3 - 1500), self.rng.randint(40, 400)]
            for year in range(960, 1140, 25)
        ]

    def add_realm(self, name: str) -> None:
        cities, year = self.every("city", name), self.rng.randint(890, 905)
        reigns: list[list[object]] = [["Ruler", "From", "Until"]]
        style, before = self.draft.pick("ruler_styles"), "None"
        for _ in range(RULERS_EACH):
            end = year + self.rng.randint(18, 29)
            ruler = self.add(
                "ruler",
                self.people.pop(),
                name,
                "Rulers",
                Title=f"{style} of [[{name}]]",
                Reign=f"{year} to {end}",
                Predecessor=before,
                Born=year - self.rng.randint(22, 40),
                Birthplace=self.rng.choice(cities).link,
                Died=end,
            )
            ruler.years, ruler.slots["style"] = range(year, end), style
            reigns.append([ruler.link, year, end])
            year, before = end + 1, ruler.link
        realm = self.add(
            "realm",
            name,
            name,
            "Realms",
            Capital=cities[0].link,
            Head_of_state=style,
            Currency=self.draft.pick("coin").capitalize(),
            Area=f"{self.figure(20000, 190000)} km²",
            Founded=self.rng.randint(420, 860),
        )
        realm.categories = ["Realms"]
        realm.tables["Rulers"] = reigns
        realm.tables["Cities"] = [["City", "River"], *([c.link, c.facts["River"]] for c in cities)]
        realm.tables["Provinces"] = [["Province", "Parishes", "Mills", "Chief export"]] + [
            [self.places.pop(), self.figure(12, 140), self.figure(5, 90), self.draft.pick("goods")]
            for _ in range(self.rng.randint(7, 11))
        ]

    def add_scholars(self) -> None:
        names = [self.people.pop() for _ in range(SCHOLARS - NAMESAKES)]
        names = self.rng.sample(names + names[:NAMESAKES], SCHOLARS)
        trades = {name: self.rng.sample(self.draft.words["trades"], 2) for name in sorted(names)}
        for index, name in enumerate(names):
            trade, realm = trades[name].pop(), self.one("realm").title
            born, elders = 870 + 2 * index, self.every("scholar")[max(0, index - 20) :][:10]
            scholar = self.add(
                "scholar",
                f"{name} ({trade})" if names.count(name) > 1 else name,
                realm,
                "Scholars",
                Occupation=trade.capitalize(),
                Born=born,
                Birthplace=self.one("city").link,
                Died=born + self.rng.randint(62, 85),
                Teacher=self.rng.choice(elders).link if index >= 20 else "Self-taught",
            )
            scholar.categories.append(f"{trade.capitalize()}s")
            scholar.slots |= {"trade": trade, "name": name}
            scholar.years = range(born + 22, born + 55)

    def add_works(self) -> None:
        for title in self.names("work_starts", "work_ends", " ")[:WORKS]:
            author = self.one("scholar")
            work = self.add(
                "work",
                title,
                author.realm,
                "Books",
                Author=author.link,
                Completed=self.rng.choice(author.years),
                Chapters=self.rng.randint(8, 70),
                Surviving_copies=self.rng.randint(2, 60),
                Kept_at=self.one("city").link,
            )
            work.years = range(author.years.stop, 1135)

    def add_battles(self) -> None:
        for city in self.rng.sample(self.every("city"), BATTLES):
            victor = self.rng.choice([r for r in self.every("ruler") if r.realm != city.realm])
            year = self.rng.choice(victor.years)
            battle = self.add(
                "battle",
                f"Battle of {city.title}",
                city.realm,
                "Battles",
                Year=year,
                Place=city.link,
                Victor=f"[[{victor.realm}]]",
                Defeated=f"[[{city.realm}]]",
                Victorious_commander=victor.link,
                Soldiers=self.figure(3000, 40000),
            )
            battle.years = range(year + 1, year + 9)
