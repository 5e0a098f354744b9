# Named here, so that `secrets: true` is all that a task or a user has to write.
secrets:
  response: "off"
  values:
    password: me.password
