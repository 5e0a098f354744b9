go_home:
  - {goto: "https://cartulary.example/"}

# Acts until `me` is logged in.
log_in:
  takes: {me: users}
  rules:
    - {use: sign_in, with: {who: me}}
    - {click: "#pt-login"}
    - {use: go_home, when: user is None}

search:
  takes: {words: text}
  rules:
    - {form: "#searchform", values: {q: words}}
    - {use: go_home}

open_article:
  takes: {sought: articles | None}
  rules:
    - {click: a.wikilink, where: leads_to == sought}
    - {use: search, with: {words: sought.title}}

# Opens the article of the first section that has not been seen.
read_in_turn:
  takes: {route: "list[sections]"}
  rules:
    - use: open_article
      when: not all(seen(s.body) for s in route)
      with: {sought: next(s for s in route if not seen(s.body)).article}

# `which` is talk, history, add-section, move, links, info, protect or categorise.
open_tool:
  takes: {subject: articles | None, which: text}
  rules:
    - {click: a.page-tool, where: article == subject and tool == which}
    - {use: open_article, with: {sought: subject}}

open_editor:
  takes: {piece: sections}
  rules:
    - {click: a.edit-section, where: s == piece}
    - {use: open_article, with: {sought: piece.article}}

publish:
  takes: {edited: sections, new_text: text, because: text, small: bool}
  rules:
    - {form: "#editform", where: section == edited, values: {source: new_text, summary: because, minor: small}}
    - {use: open_editor, with: {piece: edited}}

open_diff:
  takes: {change: revisions}
  rules:
    - {click: a.to-diff, where: r == change}
    - {use: open_tool, with: {subject: change.article, which: "'history'"}}

undo:
  takes: {bad: revisions}
  rules:
    - {click: "#undoform button", where: revision == bad}
    - {click: a.to-undo, where: r == bad}
    - {use: open_tool, with: {subject: bad.article, which: "'history'"}}

open_category:
  takes: {group: categories}
  rules:
    - {click: a.category-link, where: c == group}
    - {use: search, with: {words: "'Category:' + group.name"}}

open_user:
  takes: {editor: users}
  rules:
    - {click: a.userlink, where: who == editor}
    - {use: search, with: {words: "'User:' + editor.name"}}

open_contributions:
  takes: {writer: users}
  rules:
    - {click: a.to-contributions, where: member == writer}
    - {use: open_user, with: {editor: writer}}

add_category:
  takes: {filed: articles | None, label: categories | None}
  rules:
    - {form: "#categoryform", where: article == filed, values: {category: label.name}}
    - {use: open_tool, with: {subject: filed, which: "'categorise'"}}

create_page:
  takes: {new_title: text, new_text: text}
  rules:
    - {form: "#createform", values: {heading: new_title, source: new_text}}
    - {click: "#n-create"}
    - {use: go_home}
