secrets:
  values:
    password: me.password
    new password: fresh
