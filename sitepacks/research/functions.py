def hits(q: text) -> list[docs]:
    sites = [word[5:].lower() for word in q.split() if word.startswith("site:")]
    words = " ".join(word for word in q.split() if not word.startswith("site:"))
    if sites:
        return [
            d
            for d in docs.search(words, match="any")[:300]
            if f".{d.site}".endswith(f".{sites[0]}")
        ][:30]
    found = docs.search(words, match="any")[:30]
    return sorted(found[:3], key=lambda d: noise(d.url)) + found[3:]


def entry(kind: text, number: int) -> docs:
    return docs[f"{kind}/{number}"]


def grouped(n: int | None, otherwise: text) -> text:
    return otherwise if n is None else f"{n:,}"


def dollars(n: int | None, otherwise: text) -> text:
    return otherwise if n is None else f"${n:,}"


def long_date(day: date) -> text:
    return f"{day:%-d %B %Y}"


def month_name(month: int) -> text:
    return f"{date(2025, month, 1):%B}"


def months_ahead(day: date) -> int:
    return (day.year - today.year) * 12 + day.month - today.month


def some_town(a: int, b: int) -> towns:
    return towns[1 + noise(a, b) % len(towns)]


def cites(source: text, kind: text, number: int) -> bool:
    return (
        len(source.split()) == 1
        and source.strip().lower().split("?")[0].split("#")[0].rstrip("/").split("://")[-1]
        == entry(kind, number).url[8:]
    )


def recount(place: towns, year: int, size: int) -> census:
    growth = 20 + noise(place.id) % 200
    for row in [c for c in census if c.town == place]:
        row.population = (
            size + (row.year - year) * growth + noise(row.id) % 15 * abs(row.year - year)
        )
    return census.get(town=place, year=year)


def fresh_count(place: towns, year: int) -> census:
    return recount(place, year, place.rumour * (5500 + noise(place.id, year) % 3500) // 10000)
