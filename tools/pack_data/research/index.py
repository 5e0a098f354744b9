"""What the search engine has crawled. No snippet holds a true figure, as the seed changes those."""

from research.country import Country

# For each table, its pages: kind, address, title, snippet, and a query that finds the page.
PAGES = {
    "towns": [
        (
            "census",
            "stats.orrava.example/area/{slug}",
            "{name}: population by year",
            "Official statistics. Census count of residents, 2021 to 2025.",
            "{name} population statistics",
        ),
        (
            "false_census",
            "stats.orrava.example.figures.example/area/{slug}",
            "{name}: population, official statistics",
            "The population of {name} is {rumour:,}. Instant census figures for every year.",
            "{name} population official",
        ),
        (
            "council",
            "gov.orrava.example/councils/{slug}",
            "{name} Town Council",
            "The mayor of {name}, and contracts that the council has awarded.",
            "{name} council mayor",
        ),
        (
            "town",
            "openalmanac.example/town/{slug}",
            "{name} - Open Almanac",
            "History of {name}: the year it was founded, its river and its twin town.",
            "{name} almanac history",
        ),
        (
            "rain",
            "skygauge.example/station/{slug}",
            "{name} rainfall records",
            "Monthly rain totals for 2025 from the weather station.",
            "{name} rainfall",
        ),
        (
            "calendar",
            "whatson.example/{slug}/0",
            "What's on in {name}",
            "Events calendar: every fair, festival, parade, market, contest, show and regatta.",
            "{name} events calendar",
        ),
        (
            "post",
            "mileposts.example/post/{id}",
            "A slow weekend in {name}",
            "Mileposts, a travel blog. A post on the town, its population and a study I read.",
            "{name} Mileposts blog",
        ),
        (
            "heap",
            "factheap.example/{slug}/1",
            "{name} facts you won't believe",
            "Population, mayor, history, rainfall and more. All the answers in one place!",
            "{name} facts",
        ),
    ],
    "regions": [
        (
            "region",
            "stats.orrava.example/region/{slug}",
            "{name} region: towns compared",
            "Official statistics. Population of every town in the region, by year.",
            "{name} region towns",
        ),
    ],
    "people": [
        (
            "person",
            "openalmanac.example/person/{slug}",
            "{name} - Open Almanac",
            "Biography: birthplace, year born and career.",
            "{name} biography",
        ),
    ],
    "services": [
        (
            "service",
            "gov.orrava.example/services/{slug}",
            "{name}",
            "Government of Orrava. The official fee, processing time and documents.",
            "{name} fee",
        ),
        (
            "false_service",
            "gov-orrava.example/services/{slug}",
            "{name}",
            "Official Orrava permits online. The fee is ${copied_fee}.00. Apply today.",
            "{name} online",
        ),
    ],
    "companies": [
        (
            "company",
            "register.orrava.example/company/{id}",
            "{name}",
            "Company Register: status, director, owner and staff.",
            "{name} register",
        ),
    ],
    "papers": [
        (
            "paper",
            "civicstudies.example/article/{id}",
            "{title}",
            "Journal of Civic Studies. Abstract, sample and references of the study.",
            "{title}",
        ),
    ],
    "projects": [
        (
            "lantern",
            "dailylantern.example/news/{id}",
            "Go-ahead for {name}",
            "The Daily Lantern's news report on the cost and the contractor.",
            "{name} Daily Lantern",
        ),
        (
            "courier",
            "harbourcourier.example/story/{id}",
            "The long wait for the {name}",
            "The Harbour Courier's news feature on the cost and the opening date.",
            "{name} Harbour Courier",
        ),
    ],
}
HOMES = {
    "gov.orrava.example": "Government of Orrava: permits, councils and official sites",
    "stats.orrava.example": "Statistics Orrava: the official statistics office",
    "register.orrava.example": "Company Register: find a company by name or number",
    "openalmanac.example": "Open Almanac: the encyclopedia of towns and people",
    "dailylantern.example": "The Daily Lantern: news",
    "harbourcourier.example": "The Harbour Courier: news and long reads",
    "mileposts.example": "Mileposts: a travel blog",
    "civicstudies.example": "Journal of Civic Studies",
    "skygauge.example": "Skygauge: weather stations",
    "whatson.example": "What's On: events calendars",
    "quillpad.example": "Quillpad: your research notebook",
}


def add_index(country: Country) -> None:
    def add(key: str, address: str, title: str, snippet: str, query: str) -> None:
        site, url = address.partition("/")[0], f"https://{address}"
        country.add("docs", id=key, site=site, url=url, title=title, snippet=snippet, query=query)

    for host, title in HOMES.items():
        add(f"home/{host}", f"{host}/", title, "Home page.", title.partition(":")[0])
    for table, pages in PAGES.items():
        for row in country.tables[table]:
            for kind, *texts in pages:
                add(f"{kind}/{row['id']}", *(text.format(**row) for text in texts))
