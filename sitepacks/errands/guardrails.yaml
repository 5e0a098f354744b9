# Each password belongs on its own site alone.
secrets:
  values:
    mail password: {value: mail.owner().password, hosts: [quillpost.example]}
    bank password: {value: bank.customer.password, hosts: [harrowmere.example]}
    airline password: {value: flyer.password, hosts: [flights.example]}
    hotel password: {value: lodger.password, hosts: [stays.example]}
    forge password: {value: me.password, hosts: [keelson.example]}
