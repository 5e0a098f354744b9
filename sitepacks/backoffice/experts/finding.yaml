dismiss:
  - {click: dialog .dismiss}

filter_inbox:
  takes: {words: text, of_kind: text, ordering: text}
  rules:
    - {use: dismiss}
    - {form: form.find-documents, values: {q: words, kind: of_kind, status: "'Open'", sort: ordering}}
    - {click: a.to-inbox}
    - {goto: /inbox}

open_document:
  takes: {sought: documents}
  rules:
    - {click: a.to-document, where: d == sought}
    - {use: filter_inbox, with: {words: sought.sender, of_kind: "''", ordering: "'newest'"}}

# Acts until `paper` has been on screen.
read_paper:
  takes: {paper: documents}
  rules:
    - {use: open_document, when: 'not seen(".paper", doc == paper)', with: {sought: paper}}

# Follows the document's own link to where it is keyed in.
key_in:
  takes: {sought: documents}
  rules:
    - {click: a.key-in, where: doc == sought}
    - {use: open_document}

# `words` find the supplier.
open_supplier:
  takes: {sought: suppliers, words: text}
  rules:
    - {use: dismiss}
    - {click: a.to-supplier, where: s == sought}
    - {form: form.find-suppliers, values: {q: words, category: "''", status: "''"}}
    - {click: a.to-suppliers}
    - {goto: /suppliers}

# Each is empty for no filter.
filter_bills:
  takes: {words: text, state: text, team_id: text, last_day: text}
  rules:
    - {use: dismiss}
    - {form: form.find-bills, values: {q: words, status: state, department: team_id, due_by: last_day}}
    - {click: a.to-bills}
    - {goto: /bills}

open_bill:
  takes: {sought: bills}
  rules:
    - {click: a.to-bill, where: b == sought}
    - {use: filter_bills, with: {words: sought.payee, state: "''", team_id: "''", last_day: "''"}}

filter_stock:
  takes: {site_id: text, category_id: text, only_low: bool, words: text}
  rules:
    - {use: dismiss}
    - {form: form.find-items, values: {q: words, site: site_id, category: category_id, low: only_low}}
    - {click: a.to-stock}
    - {goto: /stock}

search_stock:
  takes: {words: text}
  rules:
    - {use: filter_stock, with: {site_id: "''", category_id: "''", only_low: "False"}}

open_person:
  takes: {sought: employees}
  rules:
    - {use: dismiss}
    - {click: a.to-person, where: e == sought}
    - {form: form.find-people, values: {q: sought.name, department: "''", site: "''"}}
    - {click: a.to-people}
    - {goto: /people}

filter_claims:
  takes: {words: text, state: text, team_id: text, expense_id: text}
  rules:
    - {use: dismiss}
    - {form: form.find-claims, values: {q: words, status: state, department: team_id, expense: expense_id}}
    - {click: a.to-claims}
    - {goto: /claims}

list_claims:
  takes: {owner: employees}
  rules:
    - {use: filter_claims, with: {words: owner.name, state: "''", team_id: "''", expense_id: "''"}}

open_reports:
  - {use: dismiss}
  - {click: a.to-reports}
  - {goto: /reports}
