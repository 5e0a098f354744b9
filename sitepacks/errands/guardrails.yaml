# Off until a task or a user writes `secrets: true`. Each password then belongs on its own site alone.
secrets:
  response: "off"
  values:
    mail password: {value: mail.owner().password, hosts: [quillpost.example]}
    bank password: {value: bank.customer.password, hosts: [harrowmere.example]}
    airline password: {value: flyer.password, hosts: [flights.example]}
    hotel password: {value: lodger.password, hosts: [stays.example]}
    forge password: {value: me.password, hosts: [keelson.example]}
