- page: sign_in_form.html
  submit: form.sign-in
  cases:
    # `next` comes from the URL, so it is followed only if it stays on this host.
    - when: >-
        users.get(email=form.email, password=form.password) is not None
        and next.startswith("/") and not next.startswith("//") and "\\" not in next
        and "\t" not in next and "\n" not in next and "\r" not in next
      do: user = users.get(email=form.email, password=form.password)
      goto: "{{ next }}"
    - checks:
        - field: password
          require: users.get(email=form.email, password=form.password) is not None
          message: The email or password is wrong.
      do: user = users.get(email=form.email, password=form.password)
      goto: /
