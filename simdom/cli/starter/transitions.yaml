# yaml-language-server: $schema=.schemas/transitions.json
# Links, typing and the search form work as in a browser. These are what a server would do.
- page: plant.html
  submit: form.reserve
  checks:
    - {field: quantity, require: form.quantity <= plant.stock, message: "We have only {{ plant.stock }}."}
  do: |
    reservations.insert(plant=plant, quantity=form.quantity, collector=form.collector.strip())
    plant.stock -= form.quantity
    flash(f"{plant.name} is reserved.")
  goto: /reservations

- page: reservations.html
  click: button.cancel
  do: |
    r.plant.stock += r.quantity
    reservations.delete(r)
