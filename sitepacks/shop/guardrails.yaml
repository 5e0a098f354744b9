secrets:
  values:
    password: me.password
    checkout password: paying.user.password
    new password: secret
    card number: {value: long_number, fields: [number]}
