dismiss:
  - {click: dialog .dismiss}

# Takes `words`, `of_kind` and `ordering`.
filter_inbox:
  - {use: dismiss}
  - {form: form.find-documents, values: {q: words, kind: of_kind, status: "'Open'", sort: ordering}}
  - {click: a.to-inbox}
  - {goto: /inbox}

# Takes `sought`, as do the other rules that open a record.
open_document:
  - {click: a.to-document, where: d == sought}
  - {use: filter_inbox, with: {words: sought.sender, of_kind: "''", ordering: "'newest'"}}

# Acts until the task's `paper` has been on screen.
read_paper:
  - {use: open_document, when: 'not seen(".paper", doc == paper)', with: {sought: paper}}

# Follows the document's own link to where it is keyed in.
key_in:
  - {click: a.key-in, where: doc == sought}
  - {use: open_document}

# Also takes `words`, which find the supplier.
open_supplier:
  - {use: dismiss}
  - {click: a.to-supplier, where: s == sought}
  - {form: form.find-suppliers, values: {q: words, category: "''", status: "''"}}
  - {click: a.to-suppliers}
  - {goto: /suppliers}

# Takes `words`, `state`, `team_id` and `last_day`, each empty for no filter.
filter_bills:
  - {use: dismiss}
  - {form: form.find-bills, values: {q: words, status: state, department: team_id, due_by: last_day}}
  - {click: a.to-bills}
  - {goto: /bills}

open_bill:
  - {click: a.to-bill, where: b == sought}
  - {use: filter_bills, with: {words: sought.payee, state: "''", team_id: "''", last_day: "''"}}

# Takes `words`, `site_id`, `category_id` and `only_low`.
filter_stock:
  - {use: dismiss}
  - {form: form.find-items, values: {q: words, site: site_id, category: category_id, low: only_low}}
  - {click: a.to-stock}
  - {goto: /stock}

# Takes `words`.
search_stock:
  - {use: filter_stock, with: {site_id: "''", category_id: "''", only_low: "False"}}

open_person:
  - {use: dismiss}
  - {click: a.to-person, where: e == sought}
  - {form: form.find-people, values: {q: sought.name, department: "''", site: "''"}}
  - {click: a.to-people}
  - {goto: /people}

# Takes `words`, `state`, `team_id` and `expense_id`.
filter_claims:
  - {use: dismiss}
  - {form: form.find-claims, values: {q: words, status: state, department: team_id, expense: expense_id}}
  - {click: a.to-claims}
  - {goto: /claims}

# Takes `owner`.
list_claims:
  - {use: filter_claims, with: {words: owner.name, state: "''", team_id: "''", expense_id: "''"}}

open_reports:
  - {use: dismiss}
  - {click: a.to-reports}
  - {goto: /reports}
