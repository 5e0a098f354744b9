secrets:
  values:
    bank password: customer.password
