format: 1
description: Every kind of control, on small pages.
hosts: [widgets.example, other.example]
session: {sent: text, link: text, order: "list[text] = ['red', 'green', 'blue']"}
files: [receipt.pdf, photo.jpg]
history: {step: int = 1}
page: {menu: bool, editing: bool, typed: text, echoed: text, cursor: int}
routes:
  /: home.html
  /text: {page: text.html, query: {word: text, notes: text}}
  /choices: choices.html
  /moments: moments.html
  /panels: panels.html
  /lists: lists.html
  /moved: {goto: "/panels#end"}
