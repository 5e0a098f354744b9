secrets:
  values:
    password: me.password
    card number: {value: paying.number, fields: [card_number]}
    security code: {value: paying.code, fields: [card_code]}
