secrets:  # off until a task or a user writes `secrets: true`
  response: "off"
  values:
    bank password: customer.password
