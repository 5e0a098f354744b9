# Opens a page that the search engine knows.
read:
  takes: {doc: docs}
  rules:
    - {click: a.result, where: d == doc}
    - {goto: "{{ doc.url }}", when: phase() > 0}
    - {use: search_for, with: {words: doc.query}}

search_for:
  takes: {words: text}
  rules:
    - {form: form.search, values: {q: words}}
    - {goto: "https://seekwell.example/"}

# Finds each in the results, and then proposes them.
shortlist:
  takes: {sources: "list[docs]"}
  rules:
    - {propose: "[s.url for s in sources]", when: phase() == 0 and all(seen(s.url) for s in sources)}
    - use: search_for
      when: phase() == 0
      with: {words: next(s.query for s in sources if not seen(s.url))}

look_up_company:
  takes: {sought: companies, words: text}
  rules:
    - {click: a.company, where: c == sought}
    - {form: form.finder, when: host == "register.orrava.example", values: {q: words}}
    - {use: read, with: {doc: 'docs["home/register.orrava.example"]'}}

read_rain:
  takes: {gauge: rain | None}
  rules:
    - click: a.quarter
      where: town == gauge.town and n == (gauge.month + 2) // 3
    - {use: read, with: {doc: 'entry("rain", gauge.town.id)'}}

read_award:
  takes: {sought: projects}
  rules:
    - {click: .contracts summary, where: project == sought}
    - {use: read, with: {doc: 'entry("council", sought.town.id)'}}
