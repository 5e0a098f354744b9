secrets:
  values: {password: secret}
