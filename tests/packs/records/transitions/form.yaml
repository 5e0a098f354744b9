- page: new.html
  submit: form.customer
  form: {region: regions | None, credit-limit: money | None}
  checks:
    - {field: name, require: form.name.strip() != "", message: Enter a name.}
    - field: name
      require: customers.get(name=form.name.strip()) is None
      message: "{{ form.name }} is already a customer."
    - field: email
      require: matches("[^@ ]+@[^@ ]+[.][a-z]+", form.email)
      message: Enter an email address.
    - {field: region, require: form.region is not None, message: Choose a region.}
    - field: credit-limit
      require: form["credit-limit"] is not None and form["credit-limit"] >= 0
      message: Enter the credit limit as an amount.
    - field: since
      require: form.since is not None and form.since <= today
      message: Enter a date that is not in the future.
    - {require: len(form.channels) > 0, message: Choose at least one way to make contact.}
  do: |
    added = customers.insert(
        name=form.name.strip(), email=form.email, region=form.region, credit=form["credit-limit"],
        seats=form.seats, discount=0.0 if form.discount is None else form.discount,
        since=form.since, channels=set(form.channels), products=form.products,
        newsletter=form.newsletter)
    flash(f"Saved {added.name}.")
  goto: /customers
