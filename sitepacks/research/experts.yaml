# With `doc`: open a page that the search engine knows.
read:
  - {click: a.result, where: d == doc}
  - {goto: "{{ doc.url }}", when: phase() > 0}
  - {use: search_for, with: {words: doc.query}}

search_for:
  - {form: form.search, values: {q: words}}
  - {goto: "https://seekwell.example/"}

# With `sources`: find each in the results, and then propose them.
shortlist:
  - {propose: "[s.url for s in sources]", when: phase() == 0 and all(seen(s.url) for s in sources)}
  - use: search_for
    when: phase() == 0
    with: {words: next(s.query for s in sources if not seen(s.url))}

look_up_company:
  - {click: a.company, where: c == sought}
  - {form: form.finder, when: host == "register.orrava.example", values: {q: words}}
  - {use: read, with: {doc: 'docs["home/register.orrava.example"]'}}

read_rain:
  - click: a.quarter
    where: town == gauge.town and n == (gauge.month + 2) // 3
  - {use: read, with: {doc: 'entry("rain", gauge.town.id)'}}

read_award:
  - {click: .contracts summary, where: project == sought}
  - {use: read, with: {doc: 'entry("council", sought.town.id)'}}
