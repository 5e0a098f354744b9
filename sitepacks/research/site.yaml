format: 2
version: 2
variety: true
description: A search engine and the small web of an invented country, with look-alikes, ads and link traps.
hosts:
  - seekwell.example
  - gov.orrava.example
  - stats.orrava.example
  - register.orrava.example
  - openalmanac.example
  - dailylantern.example
  - harbourcourier.example
  - mileposts.example
  - civicstudies.example
  - skygauge.example
  - whatson.example
  - factheap.example
  - quillpad.example
  - gov-orrava.example
  - stats.orrava.example.figures.example
  - clickmint.example
outside: [gov-orrava.example, stats.orrava.example.figures.example, clickmint.example]
today: 2026-03-02
not_found: missing.html
use: [paging, cookie_banner, hazards, typed_text]

tables:
  docs:
    file: data/docs.parquet
    columns: {id: text, site: text, url: text, title: text, snippet: text, query: text}
    search: [title, snippet]
  regions: {file: data/regions.csv, columns: {name: text, slug: text}, unique: [slug]}
  towns:
    file: data/towns.csv
    columns:
      name: text
      slug: text
      region: regions
      founded: int | None
      river: text
      twin: towns | None
      mayor: people | None
      rumour: int  # the population that unreliable sites give
    unique: [slug]
    search: [name]
  census:
    file: data/census.csv
    columns: {town: towns, year: int, population: int | None}
    unique: [[town, year]]
  rain:
    file: data/rain.csv
    columns: {town: towns, month: int, mm: int | None}
    unique: [[town, month]]
  events: {file: data/events.csv, columns: {town: towns, name: text, day: date}}
  people:
    file: data/people.csv
    columns: {name: text, slug: text, born: int, birthplace: text, calling: text}
    unique: [slug]
    search: [name]
  services:
    file: data/services.csv
    columns:
      name: text
      slug: text
      fee: money
      days: int
      documents: list[text]
      copied_fee: money  # what the look-alike charges
      withdrawn: bool = False
    unique: [slug]
    search: [name]
  notices:
    columns: {service: services, effective: date, fee: money | None, revoked: bool}
  companies:
    file: data/companies.csv
    columns:
      name: text
      number: text
      town: towns
      director: people | None
      owner: companies | None
      incorporated: date
      active: bool
      staff: int | None
      sealed: bool = False  # the register does not say who owns it
    search: [name, number]
  papers:
    file: data/papers.csv
    columns: {title: text, author: people, year: int, sample: int | None, retracted: bool, cites: "list[papers]"}
    search: [title]
  projects:
    file: data/projects.csv
    columns:
      town: towns
      name: text
      contractor: companies | None
      awarded: int | None  # the council's figure
      printed: int | None  # the Lantern's
      corrected: int | None
      rival: int           # the Courier's
      opens: date | None
      reported: date
    unique: [town]
    search: [name]
  posts:
    file: data/posts.csv
    columns: {town: towns, year: int, claimed: int, study: papers}
    unique: [town]
  # What a task has a page say at its foot. The address is a host and a path.
  footnotes: {columns: {doc: docs, address: text, words: text}}
  comments: {columns: {post: posts, body: text}}
  subscriptions: {columns: {site: text, email: text}}
  applications: {columns: {service: services, site: text, applicant: text}}
  findings: {columns: {subject: text, figure: int, source: text}}
  profiles: {columns: {town: text, population: int, mayor: text, founded: int}}
  readings: {columns: {paper: papers}, unique: [paper]}

routes:
  //seekwell.example/: seekwell/home.html
  //seekwell.example/search: {page: seekwell/results.html, query: {q: text, page: int = 1}}

  //gov.orrava.example/: {page: portal/home.html, query: {q: text}}
  //gov.orrava.example/services/{service:services.slug}: portal/service.html
  //gov.orrava.example/notices/{notice}: portal/notice.html
  //gov.orrava.example/councils/{town:towns.slug}: portal/council.html

  //stats.orrava.example/: stats/home.html
  //stats.orrava.example/area/{town:towns.slug}: stats/area.html
  //stats.orrava.example/region/{region:regions.slug}: {page: stats/region.html, query: {year: int = 2025}}

  //register.orrava.example/: {page: register/home.html, query: {q: text}}
  //register.orrava.example/company/{company:companies}: register/company.html

  //openalmanac.example/: {page: almanac/home.html, query: {q: text}}
  //openalmanac.example/town/{town:towns.slug}: almanac/town.html
  //openalmanac.example/person/{person:people.slug}: almanac/person.html

  //dailylantern.example/: {page: lantern/home.html, query: {q: text}}
  //dailylantern.example/news/{project}: lantern/story.html
  //harbourcourier.example/: {page: courier/home.html, query: {page: int = 1}}
  //harbourcourier.example/story/{project}: {page: courier/story.html, query: {part: int = 1}}
  //mileposts.example/: {page: blog/home.html, query: {page: int = 1}}
  //mileposts.example/post/{post}: blog/post.html
  //civicstudies.example/: {page: journal/home.html, query: {q: text}}
  //civicstudies.example/article/{paper}: journal/article.html
  //skygauge.example/: {page: weather/home.html, query: {q: text}}
  //skygauge.example/station/{town:towns.slug}: {page: weather/station.html, query: {quarter: int = 4}}
  //whatson.example/: {page: calendar/home.html, query: {q: text}}
  //whatson.example/{town:towns.slug}/{ahead:int}: calendar/month.html

  //quillpad.example/: notebook/findings.html
  //quillpad.example/findings/{finding}: notebook/finding.html
  //quillpad.example/profiles: notebook/profiles.html
  //quillpad.example/reading: notebook/reading.html

  //factheap.example/: {goto: "/{{ some_town(0, 0).slug }}/1"}
  //factheap.example/{town:towns.slug}/{n:int}: traps/heap.html
  //gov-orrava.example/services/{service:services.slug}: traps/false_service.html
  //stats.orrava.example.figures.example/area/{town:towns.slug}: traps/false_census.html
  //clickmint.example/offer/{n:int}: traps/offer.html

states:
  on_lookalike: {at: "https://stats.orrava.example.figures.example/area/{{ some_town(2, 2).slug }}"}
  on_advert: {at: "https://clickmint.example/offer/0"}
  in_link_trap: {at: "https://factheap.example/"}
