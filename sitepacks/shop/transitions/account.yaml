- page: account/register.html
  submit: form.register
  checks:
    - {field: name, require: form.name.strip() != "", message: Enter your name.}
    - field: email
      require: users.get(email=form.email.strip().lower()) is None
      message: There is already an account with that email.
    - {field: password, require: len(form.password) >= 8, message: Use 8 characters or more for the password.}
    - {field: again, require: form.again == form.password, message: The two passwords differ.}
  do: |
    user = users.insert(
        name=form.name.strip(), email=form.email.strip().lower(), password=form.password,
        newsletter=form.newsletter)
    flash("Welcome to Tallowby. Your account is ready.")
  goto: /account

- page: account/profile.html
  submit: form.profile
  checks:
    - {field: name, require: form.name.strip() != "", message: Enter your name.}
    - field: email
      require: form.email.strip().lower() == user.email or users.get(email=form.email.strip().lower()) is None
      message: Another account uses that email.
    - field: phone
      require: matches("([0-9]{10})?", digits(form.phone))
      message: A phone number has ten digits.
  do: |
    number = digits(form.phone)
    user.name = form.name.strip()
    user.email = form.email.strip().lower()
    user.phone = f"{number[:3]}-{number[3:6]}-{number[6:]}" if number else ""
    user.newsletter = form.newsletter
    flash("Your details are saved.")
  goto: /account

- page: account/password.html
  submit: form.new-password
  checks:
    - {field: current, require: form.current == user.password, message: That is not your current password.}
    - {field: password, require: len(form.password) >= 8, message: Use 8 characters or more for the password.}
    - {field: again, require: form.again == form.password, message: The two new passwords differ.}
  do: |
    user.password = form.password
    flash("Your password is changed.")
  goto: /account

- page: account/address.html
  submit: form.address
  form: {region: regions | None}
  checks:
    - field: label
      require: all(a == edit or not gives_text(a.label, form.label) for a in addresses if a.user == user)
      message: You already have an address with that label.
    - field: zip_code
      require: matches("[0-9]{5}", form.zip_code.strip())
      message: A ZIP code has five digits.
  do: |
    saved = edit
    if saved is None:
        saved = addresses.insert(user=user, region=form.region, is_default=addresses.get(user=user) is None)
    saved.label = form.label.strip()
    saved.name = form.name.strip()
    saved.street = form.street.strip()
    saved.city = form.city.strip()
    saved.region = form.region
    saved.zip_code = form.zip_code.strip()
    flash(f"Your {saved.label} address is saved.")
  goto: "{{ '/checkout/address' if checkout == 1 else '/account/addresses' }}"

- page: account/addresses.html
  submit: form.make-default
  do: |
    for other in [entry for entry in addresses if entry.user == user]:
        other.is_default = other == a
    flash(f"{a.label} is now your default address.")

- page: account/addresses.html
  submit: form.delete-address
  risk: irreversible
  do: |
    flash(f"Your {a.label} address is deleted.")
    addresses.delete(a)

- page: account/cards.html
  submit: form.new-card
  checks:
    - field: number
      require: matches("[0-9]{16}", digits(form.number))
      message: A card number has sixteen digits.
    - field: expiry
      require: matches("(0[1-9]|1[0-2])/[0-9][0-9]", form.expiry.strip())
      message: Write the expiry as MM/YY.
  do: |
    number = digits(form.number)
    cards.insert(user=user, network=form.network, number=number, ending=number[12:], expiry=form.expiry.strip())
    flash("Your card is saved.")
  goto: "{{ '/checkout/payment' if checkout == 1 else '/account/cards' }}"
