# Off until a task or a user writes `secrets: true`.
secrets:
  response: "off"
  values: {password: me.password}
