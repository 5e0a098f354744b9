# The files in data/, but for help.csv and riddles.csv, are written by tools/pack_data.
format: 2
version: 2
variety: true
description: An encyclopedia of an invented world, with long articles, edits, histories and talk pages.
hosts: [cartulary.example]
today: 2026-03-02
start: /
not_found: missing.html
use: [sign_in, hazards, plurals, typed_text]

tables:
  users:
    file: data/users.csv
    columns:
      name: text
      password: text
      about: text
      joined: date
      admin: bool
      blocked: bool = False
      signature: text = ""
      digest: text = "Never"
      minor_by_default: bool = False
    unique: [name]
  categories:
    file: data/categories.csv
    columns: {name: text, parent: categories | None}
  articles:
    file: data/articles.parquet
    columns:
      title: text
      kind: text
      summary: text
      cats: set[categories]
      views: int
      protection: text = ""  # why only administrators may edit it
    search: [title, summary]
  names:  # every title and redirect; the key is in lower case
    file: data/names.csv
    columns: {key: text, title: text, address: text, article: articles}
    unique: [key]
  sections:  # an empty one does not show
    file: data/sections.parquet
    columns: {article: articles, heading: text, nested: bool, shape: text, position: int, body: text}
    search: [body]
  revisions:  # those with no section changed no text
    file: data/revisions.parquet
    columns:
      article: articles
      section: sections | None
      before: text
      after: text
      author: users
      summary: text
      minor: bool
      day: date
  topics:
    file: data/topics.parquet
    columns: {article: articles | None, member: users | None, heading: text}
  remarks:
    file: data/remarks.parquet
    columns: {topic: topics, author: users, body: text, day: date}
  watches:
    columns: {user: users, article: articles}
    unique: [user, article]
  thanks:
    columns: {user: users, revision: revisions}
    unique: [user, revision]
  guides: {file: data/help.csv, columns: {slug: text, title: text, paragraphs: "list[text]"}}

  # No page reads these two: things to write, and figures in prose to ask for, by the words after them.
  phrases: {file: data/phrases.csv, columns: {kind: text, words: text}}
  riddles:
    file: data/riddles.csv
    columns: {kind: text, heading: text, tail: text, low: int, high: int, question: text}

session:
  appeal: bool
  contested: sections | None  # someone else saves this section just before the user first does

page:
  sorted_table: sections | None
  sorted_column: int
  descending: bool
  preview: text
  replying: topics | None
  thanking: bool

routes:
  /: main.html
  /wiki/{name:text}:
    page: article/read.html
    query: {oldid: revisions | None}
    cases:
      - {when: resolve(name) is None, goto: "/search?q={{ name.replace('_', ' ') }}"}
      - {when: oldid is not None and oldid.article != resolve(name), goto: "/wiki/{{ name }}"}
  /search:
    page: special/search.html
    query: {q: text, fulltext: bool, offset: int = 0}
    cases:
      - {when: not fulltext and resolve(q) is not None, goto: "/wiki/{{ slug(q) }}"}
      - {when: not fulltext and category_named(q) is not None, goto: "/category/{{ category_named(q).id }}"}
      - {when: not fulltext and user_named(q) is not None, goto: "/user/{{ user_named(q).name }}"}
      - {when: 'q.lower().startswith("talk:") and resolve(q[5:]) is not None', goto: "/talk/{{ resolve(q[5:]).id }}"}
  /category/{category}: {page: special/category.html, query: {offset: int = 0}}
  /all: {page: special/index.html, query: {letter: text = "A"}}
  /recent: {page: special/recent.html, query: {hide_minor: bool, offset: int = 0}}
  /help/{guide:guides.slug}: special/help.html

  /history/{article}: article/history.html
  /diff/{revision}: article/diff.html
  /talk/{article}: article/talk.html
  /links/{article}: {page: article/links.html, query: {offset: int = 0}}
  /info/{article}: article/info.html
  /edit/{section}:
    page: editing/section.html
    cases: [&log_in {when: user is None, goto: "/login?next={{ url }}"}]
  /add-section/{article}: {page: editing/new_section.html, cases: [*log_in]}
  /categorise/{article}: {page: editing/categories.html, cases: [*log_in]}
  /undo/{revision}:
    page: editing/undo.html
    cases: [*log_in, {when: revision.section is None, goto: "/diff/{{ revision.id }}"}]
  /move/{article}: {page: editing/move.html, cases: [*log_in]}
  /protect/{article}: {page: editing/protect.html, cases: [*log_in]}
  /create: {page: editing/create.html, query: {name: text}, cases: [*log_in]}

  /login: {page: account/login.html, query: {next: text}, cases: [{when: user is not None, goto: /}]}
  /user/{member:users.name}: account/user.html
  /contributions/{member:users.name}: {page: account/contributions.html, query: {offset: int = 0}}
  /watchlist: {page: account/watchlist.html, cases: [*log_in]}
  /preferences: {page: account/preferences.html, cases: [*log_in]}

states:
  signed_in: {at: /, do: "user = users[50]"}
  administrator: {at: /recent, do: "user = users[1]"}

setup: |
  appeal = chance(0.25)

invariants:
  the_last_revision_is_the_text: >-
    all(r.section is None or r.after == r.section.body
    or any(o.section == r.section and o.id > r.id for o in revisions.added)
    for r in revisions.added)
  no_text_changes_without_a_revision: >-
    all(any(r.section == s for r in revisions.added) for s in sections.changed + sections.added)
  a_title_leads_to_its_article: all(resolve(a.title) == a for a in articles.changed + articles.added)
