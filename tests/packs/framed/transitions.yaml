- {page: home.html, click: "#toggle", do: help = not help}
- {page: home.html, click: "#topic", do: topic = 'postage'}
- {page: notes.html, click: "#count", do: count += 1}
- page: notes.html
  submit: "#add"
  checks: [{field: words, require: form.words != 'no', message: Say more.}]
  do: notes.insert(words=form.words)
- {page: card.html, submit: form, do: cards.insert(number=form.number), goto: "https://framed.example/thanks"}
