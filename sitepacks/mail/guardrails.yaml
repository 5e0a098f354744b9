secrets:
  values:
    mail password: owner().password
