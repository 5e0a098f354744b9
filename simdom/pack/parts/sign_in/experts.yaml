sign_in:
  takes: {who: users | None}
  rules:
    - form: form.sign-in
      values: {username: login_of(who), password: who.password}
