- {page: home.html, submit: form, do: link = form.link}
- page: choices.html
  submit: form
  checks: [{field: size, require: form.size != 'Small', message: Small is sold out.}]
  do: sent = f"{form.size} {form.speed} {', '.join(form.extras)} {form.terms}"
- {page: moments.html, submit: form, do: 'sent = f"{form.day} {form.count} {form.proof}"', goto: /}
- {page: panels.html, click: .onward, do: step += 1}
- {page: lists.html, click: .edit, do: editing = not editing}
- {page: lists.html, click: .last, do: "order = [c for c in order if c != colour] + [colour]"}
- {page: lists.html, hover: .menu, do: menu = True}
- {page: lists.html, leave: .menu, do: menu = False}
- {page: lists.html, input: "#find", do: typed = value}
- {page: lists.html, press: "#find", keys: [ArrowDown], do: cursor = (cursor + 1) % 3}
- {page: lists.html, input: "#echo", do: echoed = value}
