secrets:
  values:
    password: me.password
