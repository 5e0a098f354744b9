secrets:
  values:
    supplier's account number: {value: firm.account, fields: [account, again]}
