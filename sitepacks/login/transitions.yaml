# Typing, Enter and links work as in a browser. Only the server's reply to the form needs a rule.
- page: login_page.html
  submit: form
  cases:  # the first whose `when` holds
    - when: users.get(username=form.username, password=form.password) is not None
      do: user = users.get(username=form.username)
      goto: /
    - do: refused = True
      goto: /login/failed
