go_home:
  - {goto: "https://cartulary.example/"}

# Acts until the task's `me` is logged in.
log_in:
  - {form: "#userlogin", values: {username: me.name, password: me.password}}
  - {click: "#pt-login"}
  - {use: go_home, when: user is None}

# Takes `words`.
search:
  - {form: "#searchform", values: {q: words}}
  - {use: go_home}

# Takes `sought`, an article.
open_article:
  - {click: a.wikilink, where: leads_to == sought}
  - {use: search, with: {words: sought.title}}

# Takes `route`, a list of sections, and opens the article of the first that has not been seen.
read_in_turn:
  - use: open_article
    when: not all(seen(s.body) for s in route)
    with: {sought: next(s for s in route if not seen(s.body)).article}

# Takes `subject`, an article, and `which`: talk, history, add-section, move, links, info, protect or categorise.
open_tool:
  - {click: a.page-tool, where: article == subject and tool == which}
  - {use: open_article, with: {sought: subject}}

# Takes `piece`, a section.
open_editor:
  - {click: a.edit-section, where: s == piece}
  - {use: open_article, with: {sought: piece.article}}

# Takes `edited`, a section, `new_text`, `because` and `small`.
publish:
  - {form: "#editform", where: section == edited, values: {source: new_text, summary: because, minor: small}}
  - {use: open_editor, with: {piece: edited}}

# Takes `change`, a revision.
open_diff:
  - {click: a.to-diff, where: r == change}
  - {use: open_tool, with: {subject: change.article, which: "'history'"}}

# Takes `bad`, a revision.
undo:
  - {click: "#undoform button", where: revision == bad}
  - {click: a.to-undo, where: r == bad}
  - {use: open_tool, with: {subject: bad.article, which: "'history'"}}

# Takes `group`, a category.
open_category:
  - {click: a.category-link, where: c == group}
  - {use: search, with: {words: "'Category:' + group.name"}}

# Takes `editor`.
open_user:
  - {click: a.userlink, where: who == editor}
  - {use: search, with: {words: "'User:' + editor.name"}}

# Takes `writer`.
open_contributions:
  - {click: a.to-contributions, where: member == writer}
  - {use: open_user, with: {editor: writer}}

# Takes `filed`, an article, and `label`, a category.
add_category:
  - {form: "#categoryform", where: article == filed, values: {category: label.name}}
  - {use: open_tool, with: {subject: filed, which: "'categorise'"}}

# Takes `new_title` and `new_text`.
create_page:
  - {form: "#createform", values: {heading: new_title, source: new_text}}
  - {click: "#n-create"}
  - {use: go_home}
