sign_in:
  takes: {who: users | None}
  rules:
    - form: form.sign-in
      values: {email: who.email, password: who.password}
