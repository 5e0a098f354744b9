- {page: layout.html, click: button.hide-broadcast, do: broadcast = False}
- {page: account/todos.html, click: button.toggle-todo, do: t.done = not t.done}

- page: account/settings.html
  submit: form.preferences
  do: |
    user.status = form.status.strip()
    user.busy = form.busy
    user.job = form.job.strip()
    user.office = form.office.strip()
    user.notify = form.notify
    flash("Preferences were saved.")

- page: account/tokens.html
  submit: form.elevate
  checks:
    - {field: password, require: form.password == user.password, message: Password is wrong.}
  do: elevated = True
- page: account/tokens.html
  submit: form.new-token
  form: {scopes: "list[text]"}
  checks:
    - {field: name, require: form.name.strip() != "", message: Name can't be blank.}
    - {field: scopes, require: len(form.scopes) > 0, message: Select at least one scope.}
    - field: expires
      require: today < form.expires <= today + 365
      message: A token must expire within a year from today.
  do: |
    made = tokens.insert(user=user, name=form.name.strip(), scopes=set(form.scopes), expires=form.expires)
    flash(f"Your new token is kls-{noise(made.id)}. It will not be shown again.")
- {page: account/tokens.html, click: button.revoke-token, risk: irreversible, do: t.revoked = True}
