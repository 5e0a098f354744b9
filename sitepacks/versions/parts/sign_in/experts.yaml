# Takes `who`, a row of users.
sign_in:
  - form: form.sign-in
    values: {email: who.email, password: who.password}
