format: 1
description: A page with frames, one of them nested and one on another host.
hosts: [framed.example, pay.example, ads.example]
outside: [ads.example]
tables:
  notes: {columns: {words: text}}
  cards: {columns: {number: text}}
page: {help: bool, topic: text = 'returns', count: int}
routes:
  /: home.html
  /notes: {page: notes.html, query: {q: text}}
  /help/{word:text}: help.html
  /moved: {goto: /help/moved}
  /thanks: thanks.html
  //pay.example/card: card.html
