- page: sign_in_form.html
  submit: form.sign-in
  checks:
    - field: password
      require: user_signing_in(form.username, form.password) is not None
      message: "{{ sign_in_refusal() }}"
  do: user = user_by_login(form.username)
  goto: "{{ page_after_sign_in(next) }}"
